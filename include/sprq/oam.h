/** Shadow OAM: build the sprite table at leisure, then commit it between frames.
 *
 * The shadow table may be written or reset at any time. The real table, which is your memory,
 * changes only through the calls here, and none of them changes it unnoticed while the picture is
 * being drawn. This serves the Game Boy, Game Boy Color, NES and Mega Drive.
 */
#ifndef SPRQ_OAM_H
#define SPRQ_OAM_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The shadow table's address is a multiple of this, as a DMA source's is. */
#define SPRQ_OAM_ALIGNMENT 256

/** The bytes that sprq_oam_save_state writes. */
#define SPRQ_OAM_STATE_SIZE 12

/** A sprite table, its shadow and its DMA unit. */
typedef struct sprq_oam sprq_oam;

/** Returns the byte at a CPU address, for the clocked DMA. */
typedef uint8_t (*sprq_bus_reader)(unsigned address, void *user) SPRQ_DEFAULT(0xFF);

/** Which table to look after. All that it points to must outlive the handle. */
typedef struct sprq_oam_desc {
    size_t struct_size;
    sprq_system system;
    sprq_buffer table; /**< OAM, or the Mega Drive's VRAM from the start of its table. */
    int width;         /**< Mega Drive: 320 for a table of 640 bytes, or 256 for one of 512. */
    /** If given, the picture counts as being drawn while this is part of the way through a frame.
     * Emulators, which know better, use sprq_oam_set_drawing instead. */
    const sprq_console *console;
    sprq_bus_reader read; /**< If it is NULL, every source page stands for the shadow table. */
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

/** Copies the shadow table to the real one at once.
 *
 * While the picture is being drawn or a clocked DMA is running, this changes nothing and fails with
 * SPRQ_ERROR_ARGUMENT. So do sprq_oam_reset and sprq_oam_write.
 */
SPRQ_API sprq_status sprq_oam_commit(sprq_oam *oam, sprq_error *error);

/** Hides every sprite in the real table. */
SPRQ_API sprq_status sprq_oam_reset(sprq_oam *oam, sprq_error *error);

/** Writes one byte of the real table, as the CPU does. */
SPRQ_API sprq_status sprq_oam_write(sprq_oam *oam, int offset, uint8_t value, sprq_error *error);

/** Says whether the chip is reading the table: on the Game Boy, in modes 2 and 3. */
SPRQ_API void sprq_oam_set_drawing(sprq_oam *oam, bool drawing);

/** Starts or restarts the clocked DMA, which the Mega Drive lacks.
 *
 * `page` is the value written to FF46, or to $4014 on the NES. `offset` is where the first byte
 * goes: OAMADDR on the NES, and 0 on the Game Boy. Pages from E0 repeat those from C0 on the Game
 * Boy, and read as FF on the Color.
 */
SPRQ_API sprq_status sprq_oam_start_dma(sprq_oam *oam, uint8_t page, int offset, sprq_error *error);

/** Runs any DMA for some machine cycles: a byte takes one on the Game Boy, and two on the NES.
 *
 * As on the hardware, it goes on while the picture is being drawn. It returns how many bytes it
 * wrote under that condition.
 */
SPRQ_API int sprq_oam_run_dma(sprq_oam *oam, int cycles);

/** Says whether a DMA has the bus. The Game Boy's CPU then has no memory but HRAM; the NES's halts.
 */
SPRQ_API bool sprq_oam_bus_blocked(const sprq_oam *oam);

/** Writes the DMA's progress and the drawing switch, in bytes that any machine can load. Neither
 * table is included. */
SPRQ_API sprq_status sprq_oam_save_state(const sprq_oam *oam, sprq_buffer state, sprq_error *error);

/** Restores a state saved for the same system. */
SPRQ_API sprq_status sprq_oam_load_state(sprq_oam *oam, sprq_bytes state, sprq_error *error);

SPRQ_END_DECLS

#endif
