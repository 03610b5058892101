/** The picture unit of the NES (2C02), 256x240.
 *
 * Pass the CPU's register writes to sprq_nes_write, or set the registers directly if you keep your
 * own. Drawing moves the scroll address as the hardware does. The library never writes your memory.
 *
 * A native code is the colour number in bits 0-5 and PPUMASK's emphasis in bits 6-8, which
 * SPRQ_PIXEL_NATIVE8 leaves out. An index is the palette entry, 0 to 31.
 */
#ifndef SPRQ_NES_H
#define SPRQ_NES_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. A bank of patterns and a nametable are both one page. */
#define SPRQ_NES_PAGE_SIZE 1024
#define SPRQ_NES_CHR_SIZE 8192
#define SPRQ_NES_PALETTE_SIZE 32
#define SPRQ_NES_OAM_SIZE 256

/** Which pages stand behind nametables 0 to 3. */
typedef enum sprq_mirroring {
    SPRQ_MIRRORING_HORIZONTAL, /**< 0 0 1 1 */
    SPRQ_MIRRORING_VERTICAL,   /**< 0 1 0 1 */
    SPRQ_MIRRORING_SINGLE_A,   /**< 0 0 0 0 */
    SPRQ_MIRRORING_SINGLE_B,   /**< 1 1 1 1 */
    SPRQ_MIRRORING_FOUR_SCREEN /**< 0 1 2 3 */
} sprq_mirroring;

/** The registers that bear on the picture, by their CPU addresses. */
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
    sprq_bytes chr;        /**< Its first eight pages are mapped at the start. */
    sprq_bytes nametables; /**< Two pages, or four for SPRQ_MIRRORING_FOUR_SCREEN. */
    sprq_bytes palette;    /**< Keep entries 16, 20, 24 and 28 at 0, 4, 8 and 12. */
    sprq_bytes oam;
    sprq_mirroring mirroring;
    sprq_bytes nes_master; /**< As in sprq/colours.h. It is copied. */
} sprq_nes_desc;

/** The registers, as the picture unit keeps them. */
typedef struct sprq_nes_registers {
    uint8_t control, mask;
    uint16_t v, t; /**< The current and the pending address. PPUDATA goes to v & 0x3FFF. */
    uint8_t fine_x;
    bool second_write; /**< The toggle that PPUSCROLL and PPUADDR share. */
} sprq_nes_registers;

/** Makes a NES that draws from the memories in `desc`. */
SPRQ_API sprq_status sprq_nes_create(const sprq_nes_desc *desc, sprq_console **console,
                                     sprq_error *error) SPRQ_KEEPS;

/** Draws what the hardware has drawn by a dot, 0 to 340, of a line, and sets its flags to match.
 *
 * Call it before each access to the picture unit or its banks, and in every frame on line -1, the
 * pre-render line, after dot 0, and on line 240, which completes the picture. It takes the place of
 * sprq_console_begin_frame, sprq_console_draw_until and sprq_nes_latch_scroll. It also tells
 * sprq_nes_write where the fetches are, so that PPUADDR and the background's pattern table change
 * the picture two tiles later, and PPUDATA moves the scroll while rendering, as on the hardware.
 */
SPRQ_API sprq_status sprq_nes_catch_up(sprq_console *console, const sprq_image *image SPRQ_IN_OUT,
                                       int line, int dot, sprq_error *error);

/** Applies a CPU write to $2000-$3FFF. For PPUDATA, written or read, store or load the byte
 * yourself first: this only steps the address. Other registers are ignored. */
SPRQ_API void sprq_nes_write(sprq_console *console, unsigned address, uint8_t value);

/** Applies a CPU read of PPUSTATUS, and returns its overflow and sprite 0 bits. */
SPRQ_API uint8_t sprq_nes_read_status(sprq_console *console);

/** Reads a byte of patterns or nametables through the mappings, for a CPU read of PPUDATA.
 *
 * It moves the latches of sprq_nes_map_latched_chr as a fetch does. From $3F00 it gives the
 * nametable's byte, which the hardware puts in its read buffer.
 */
SPRQ_API uint8_t sprq_nes_read_memory(sprq_console *console, unsigned address);

/** Takes the next line's scroll from t now, as the hardware does at dot 257.
 *
 * Otherwise that happens when the line starts to be drawn, so every write before then counts.
 */
SPRQ_API void sprq_nes_latch_scroll(sprq_console *console);

/** Returns the registers. */
SPRQ_API sprq_nes_registers sprq_nes_get_registers(const sprq_console *console);

/** Sets the registers. */
SPRQ_API void sprq_nes_set_registers(sprq_console *console, sprq_nes_registers registers);

/** Maps whole pages of `chr`, which must outlive the mapping, from pattern page `first`, 0 to 7.
 *
 * Pages 8 to 15 are the same eight as sprites see them. Map those afterwards if the cartridge gives
 * sprites banks of their own, as MMC5 does.
 */
SPRQ_API sprq_status sprq_nes_map_chr(sprq_console *console, int first, sprq_bytes chr,
                                      sprq_error *error) SPRQ_KEEPS;

/** Maps two banks of 4 KiB to pattern table 0 or 1, as MMC2 and MMC4 do.
 *
 * Once the picture unit has fetched tile $FD or $FE of that table, the bank of that name is used.
 * With `top_row_only`, as for table 0 of MMC2, only the tile's first row counts. The banks must
 * outlive the mapping, which sprq_nes_map_chr ends.
 */
SPRQ_API sprq_status sprq_nes_map_latched_chr(sprq_console *console, int table, sprq_bytes fd,
                                              sprq_bytes fe, bool top_row_only, sprq_error *error)
    SPRQ_KEEPS;

/** Gives each cell of the background its own palette and bank, as MMC5's extended attributes do.
 *
 * `attributes` is one page, with a byte for each place in a nametable. Its top two bits are the
 * palette, and the others pick 4 KiB of `chr`. Both must outlive the mapping, which empty
 * attributes end.
 */
SPRQ_API sprq_status sprq_nes_map_attributes(sprq_console *console, sprq_bytes attributes,
                                             sprq_bytes chr, sprq_error *error) SPRQ_KEEPS;

/** Maps one page, which must outlive the mapping, as nametable 0 to 3. */
SPRQ_API sprq_status sprq_nes_map_nametable(sprq_console *console, int nametable, sprq_bytes page,
                                            sprq_error *error) SPRQ_KEEPS;

/** Maps all four nametables to pages of the descriptor's `nametables`. */
SPRQ_API sprq_status sprq_nes_set_mirroring(sprq_console *console, sprq_mirroring mirroring,
                                            sprq_error *error);

/** Returns a mirroring's name, such as "four_screen", or NULL if it is not one. */
SPRQ_API const char *sprq_mirroring_name(sprq_mirroring mirroring);

/** Finds a mirroring by name, in any letter case. */
SPRQ_API sprq_status sprq_mirroring_from_name(const char *name, sprq_mirroring *mirroring,
                                              sprq_error *error);

SPRQ_END_DECLS

#endif
