/** Shadow OAM: a copy of the sprite table that you build at any time and commit between frames.
 *
 * You may write or reset the shadow table whenever you like. The real table is your own memory.
 * Change it only through these functions, which tell you if the picture is being drawn at that
 * moment. The Game Boy, Game Boy Color, NES and Mega Drive are supported.
 */
#ifndef SPRQ_OAM_H
#define SPRQ_OAM_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The shadow table's address is a multiple of this, as the source of a real DMA must be. */
#define SPRQ_OAM_ALIGNMENT 256

/** The bytes that sprq_oam_save_state writes. */
#define SPRQ_OAM_STATE_SIZE 12

/** A sprite table, its shadow and its DMA unit. */
typedef struct sprq_oam sprq_oam;

/** Returns the byte at a CPU address. sprq_oam_run_dma reads its source through this. */
typedef uint8_t (*sprq_bus_reader)(unsigned address, void *user) SPRQ_DEFAULT(0xFF);

/** Describes the table to manage. Everything that it points to must outlive the handle. */
typedef struct sprq_oam_desc {
    size_t struct_size;
    sprq_system system;
    /** The real table: OAM, or on the Mega Drive, VRAM from the start of the sprite table. */
    sprq_buffer table;
    int width; /**< Mega Drive: 320 for a table of 640 bytes, or 256 for one of 512. */
    /** If this is given, the picture counts as being drawn while this console is partway through a
     * frame. An emulator knows the timing exactly, and uses sprq_oam_set_drawing instead. */
    const sprq_console *console;
    /** Reads the DMA's source. If it is NULL, every DMA copies the shadow table. */
    sprq_bus_reader read;
    void *user;
} sprq_oam_desc;

/** Makes a handle whose shadow table hides every sprite. The real table is left as it is. */
SPRQ_API sprq_status sprq_oam_create(const sprq_oam_desc *desc, sprq_oam **oam, sprq_error *error)
    SPRQ_KEEPS;

/** Releases a handle and its shadow table. */
SPRQ_API void sprq_oam_destroy(sprq_oam *oam);

/** Returns the shadow table, to fill in directly or with sprq_sat_pack. The handle owns it. */
SPRQ_API sprq_buffer sprq_oam_shadow(sprq_oam *oam);

/** Hides every sprite in the shadow table. */
SPRQ_API void sprq_oam_reset_shadow(sprq_oam *oam);

/** Copies the whole shadow table to the real one immediately.
 *
 * While the picture is being drawn or a DMA is running, the call fails with SPRQ_ERROR_ARGUMENT and
 * changes nothing.
 */
SPRQ_API sprq_status sprq_oam_commit(sprq_oam *oam, sprq_error *error);

/** Hides every sprite in the real table. It fails whenever sprq_oam_commit would. */
SPRQ_API sprq_status sprq_oam_reset(sprq_oam *oam, sprq_error *error);

/** Writes one byte of the real table, as the CPU does. It fails whenever sprq_oam_commit would, and
 * if `offset` is outside the table. */
SPRQ_API sprq_status sprq_oam_write(sprq_oam *oam, int offset, uint8_t value, sprq_error *error);

/** Tells the handle whether the chip is reading the table, as the Game Boy does in modes 2 and
 * 3. */
SPRQ_API void sprq_oam_set_drawing(sprq_oam *oam, bool drawing);

/** Starts or restarts a DMA into the real table, which sprq_oam_run_dma then advances.
 *
 * `page` is the value written to FF46 on the Game Boy, or to $4014 on the NES. `offset` is where
 * the first byte goes: OAMADDR on the NES, and 0 on the Game Boy. Pages from E0 up mirror those
 * from C0 on the Game Boy, and read as FF on the Color. The Mega Drive has no such DMA, and fails
 * with SPRQ_ERROR_UNSUPPORTED.
 */
SPRQ_API sprq_status sprq_oam_start_dma(sprq_oam *oam, uint8_t page, int offset, sprq_error *error);

/** Advances the DMA, if one is running, by a number of machine cycles.
 *
 * A byte takes one cycle on the Game Boy, and two on the NES. As on the hardware, the DMA goes on
 * while the picture is being drawn. Returns how many bytes it wrote while the picture was being
 * drawn, which is 0 at other times.
 */
SPRQ_API int sprq_oam_run_dma(sprq_oam *oam, int cycles);

/** Returns true while a DMA holds the bus. During that time the Game Boy's CPU can reach no memory
 * but HRAM, and the NES's CPU is halted. */
SPRQ_API bool sprq_oam_bus_blocked(const sprq_oam *oam);

/** Saves the DMA's progress and the setting of sprq_oam_set_drawing, in a form that any machine can
 * load. `state` needs SPRQ_OAM_STATE_SIZE bytes. Neither table is included. */
SPRQ_API sprq_status sprq_oam_save_state(const sprq_oam *oam, sprq_buffer state, sprq_error *error);

/** Restores a saved state. Bytes that are not a state of the same system fail with SPRQ_ERROR_DATA,
 * and change nothing. */
SPRQ_API sprq_status sprq_oam_load_state(sprq_oam *oam, sprq_bytes state, sprq_error *error);

SPRQ_END_DECLS

#endif
