/** The picture unit of the NES, the 2C02.
 *
 * The picture is 256x240. Pass the CPU's register writes to sprq_nes_write or, if you keep the
 * registers yourself, pass them to sprq_nes_set_registers. Drawing advances the scroll address as
 * the hardware does. The library never writes to your memory.
 *
 * A native code has the colour number in bits 0-5, and PPUMASK's emphasis bits in bits 6-8.
 * SPRQ_PIXEL_NATIVE8 leaves the emphasis out. An index is the palette entry, from 0 to 31.
 */
#ifndef SPRQ_NES_H
#define SPRQ_NES_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. Patterns and nametables are mapped in pages of 1 KiB. */
#define SPRQ_NES_PAGE_SIZE 1024
#define SPRQ_NES_CHR_SIZE 8192
#define SPRQ_NES_PALETTE_SIZE 32
#define SPRQ_NES_OAM_SIZE 256

/** Which page of memory each of the nametables 0 to 3 shows. */
typedef enum sprq_mirroring {
    SPRQ_MIRRORING_HORIZONTAL, /**< 0 0 1 1 */
    SPRQ_MIRRORING_VERTICAL,   /**< 0 1 0 1 */
    SPRQ_MIRRORING_SINGLE_A,   /**< 0 0 0 0 */
    SPRQ_MIRRORING_SINGLE_B,   /**< 1 1 1 1 */
    SPRQ_MIRRORING_FOUR_SCREEN /**< 0 1 2 3 */
} sprq_mirroring;

/** The registers that affect the picture, by their CPU addresses. */
typedef enum sprq_nes_port {
    SPRQ_PPUCTRL = 0x2000,
    SPRQ_PPUMASK = 0x2001,
    SPRQ_PPUSTATUS = 0x2002,
    SPRQ_PPUSCROLL = 0x2005,
    SPRQ_PPUADDR = 0x2006,
    SPRQ_PPUDATA = 0x2007
} sprq_nes_port;

/** Where a NES's memories are. */
typedef struct sprq_nes_desc {
    size_t struct_size;
    sprq_bytes chr;        /**< Pattern memory. Its first eight pages are mapped at the start. */
    sprq_bytes nametables; /**< Two pages, or four for SPRQ_MIRRORING_FOUR_SCREEN. */
    /** Entries 16, 20, 24 and 28 mirror 0, 4, 8 and 12, so store writes to them there. */
    sprq_bytes palette;
    sprq_bytes oam;
    sprq_mirroring mirroring;
    sprq_bytes nes_master; /**< The master palette, as in sprq/colours.h. It is copied. */
} sprq_nes_desc;

/** The registers, as the picture unit keeps them. */
typedef struct sprq_nes_registers {
    uint8_t control, mask;
    uint16_t v, t; /**< The current and the pending address. PPUDATA goes to v & 0x3FFF. */
    uint8_t fine_x;
    bool second_write; /**< The toggle that PPUSCROLL and PPUADDR share. */
} sprq_nes_registers;

/** Creates a NES that draws from the memories in `desc`, which must outlive it. A memory that is
 * missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_nes_create(const sprq_nes_desc *desc, sprq_console **console,
                                     sprq_error *error) SPRQ_KEEPS;

/** Draws all that the hardware would have drawn by `dot` (0 to 340) of `line`, and sets the flags.
 *
 * Call it before each access to the picture unit and before each bank switch. Also call it twice in
 * every frame: on the pre-render line, which is -1, after dot 0; and on line 240, which completes
 * the picture. It replaces sprq_console_begin_frame, sprq_console_draw_until and
 * sprq_nes_latch_scroll.
 *
 * It also tells sprq_nes_write how far the fetches have got. So, as on the hardware, a change of
 * PPUADDR or of the background's pattern table shows two tiles later, and an access to PPUDATA
 * during rendering moves the scroll.
 */
SPRQ_API sprq_status sprq_nes_catch_up(sprq_console *console, const sprq_image *image SPRQ_IN_OUT,
                                       int line, int dot, sprq_error *error);

/** Applies a CPU write to an address from $2000 to $3FFF.
 *
 * For PPUDATA it only advances the address. So store or load the byte yourself first, and call this
 * after a read as well as a write. Registers that are not in sprq_nes_port are ignored.
 */
SPRQ_API void sprq_nes_write(sprq_console *console, unsigned address, uint8_t value);

/** Applies a CPU read of PPUSTATUS, and returns its overflow and sprite 0 bits. */
SPRQ_API uint8_t sprq_nes_read_status(sprq_console *console);

/** Reads a byte of pattern memory or a nametable through the mappings, for a CPU read of PPUDATA.
 *
 * It moves the latches of sprq_nes_map_latched_chr as a fetch does. From $3F00 up it returns the
 * nametable byte that lies under the palette, which the hardware puts in its read buffer.
 */
SPRQ_API uint8_t sprq_nes_read_memory(sprq_console *console, unsigned address);

/** Takes the next line's scroll from the register t now, as the hardware does at dot 257.
 *
 * Without this call the scroll is taken when that line starts to be drawn, so every write until
 * then affects it.
 */
SPRQ_API void sprq_nes_latch_scroll(sprq_console *console);

/** Returns the registers. */
SPRQ_API sprq_nes_registers sprq_nes_get_registers(const sprq_console *console);

/** Sets the registers. */
SPRQ_API void sprq_nes_set_registers(sprq_console *console, sprq_nes_registers registers);

/** Maps the whole pages of `chr` into the pattern tables, starting at page `first`.
 *
 * Pages 0 to 7 serve both the background and the sprites. Pages 8 to 15 are the same eight as only
 * the sprites see them. Map those afterwards if the cartridge gives sprites banks of their own, as
 * MMC5 does. `chr` must hold at least one page, and must outlive the mapping. Whatever would go
 * past page 7, or past page 15, is ignored.
 */
SPRQ_API sprq_status sprq_nes_map_chr(sprq_console *console, int first, sprq_bytes chr,
                                      sprq_error *error) SPRQ_KEEPS;

/** Maps two alternative banks of 4 KiB to pattern table 0 or 1, as MMC2 and MMC4 do.
 *
 * After the picture unit fetches tile $FD of that table, it uses the bank `fd`. After tile $FE, it
 * uses `fe`. With `top_row_only`, only the tile's first row switches banks, as in table 0 of MMC2.
 * The banks must outlive the mapping, which lasts until sprq_nes_map_chr replaces it.
 */
SPRQ_API sprq_status sprq_nes_map_latched_chr(sprq_console *console, int table, sprq_bytes fd,
                                              sprq_bytes fe, bool top_row_only, sprq_error *error)
    SPRQ_KEEPS;

/** Gives each cell of the background its own palette and bank, as MMC5's extended attributes do.
 *
 * `attributes` is one page, with a byte for each cell of a nametable. The byte's top two bits are
 * the palette, and the others pick a bank of 4 KiB from `chr`. Both must outlive the mapping. Pass
 * empty `attributes` to end it.
 */
SPRQ_API sprq_status sprq_nes_map_attributes(sprq_console *console, sprq_bytes attributes,
                                             sprq_bytes chr, sprq_error *error) SPRQ_KEEPS;

/** Maps one page as the given nametable, from 0 to 3. The page must outlive the mapping. */
SPRQ_API sprq_status sprq_nes_map_nametable(sprq_console *console, int nametable, sprq_bytes page,
                                            sprq_error *error) SPRQ_KEEPS;

/** Maps all four nametables to pages of the descriptor's `nametables`. */
SPRQ_API sprq_status sprq_nes_set_mirroring(sprq_console *console, sprq_mirroring mirroring,
                                            sprq_error *error);

/** Returns a mirroring's name, such as "four_screen", or NULL for an unknown value. */
SPRQ_API const char *sprq_mirroring_name(sprq_mirroring mirroring);

/** Finds a mirroring by name, in any letter case. */
SPRQ_API sprq_status sprq_mirroring_from_name(const char *name, sprq_mirroring *mirroring,
                                              sprq_error *error);

SPRQ_END_DECLS

#endif
