/** The picture unit of the Game Boy Advance.
 *
 * The picture is 240x160. The registers are read in place, so store what the CPU writes even to the
 * write-only ones. A write to an affine reference point reloads it, so report those writes with
 * sprq_console_note_write. Layers 1 to 4 are BG0 to BG3.
 *
 * A native code is the 15-bit colour, after colour effects. An index is the palette entry of the
 * front pixel, without those effects, or 0 for a bitmap's direct colour. Indices run from 0 to 511,
 * so they need SPRQ_PIXEL_INDEX16.
 *
 * In sprq_console_flags, `overflow` means that a line ran out of time for drawing objects.
 */
#ifndef SPRQ_GBA_H
#define SPRQ_GBA_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. */
#define SPRQ_GBA_VRAM_SIZE 98304
#define SPRQ_GBA_PALETTE_SIZE 1024
#define SPRQ_GBA_OAM_SIZE 1024

/** The offset of each register from 0x04000000. The registers of the other layers and of the second
 * window follow those that are listed. */
typedef enum sprq_gba_register {
    SPRQ_GBA_DISPCNT = 0x00,
    SPRQ_GBA_GREENSWAP = 0x02,
    SPRQ_GBA_BG0CNT = 0x08,
    SPRQ_GBA_BG0HOFS = 0x10,
    SPRQ_GBA_BG0VOFS = 0x12,
    SPRQ_GBA_BG2PA = 0x20,
    SPRQ_GBA_BG2PB = 0x22,
    SPRQ_GBA_BG2PC = 0x24,
    SPRQ_GBA_BG2PD = 0x26,
    SPRQ_GBA_BG2X = 0x28,
    SPRQ_GBA_BG2Y = 0x2C,
    SPRQ_GBA_BG3PA = 0x30,
    SPRQ_GBA_WIN0H = 0x40,
    SPRQ_GBA_WIN0V = 0x44,
    SPRQ_GBA_WININ = 0x48,
    SPRQ_GBA_WINOUT = 0x4A,
    SPRQ_GBA_MOSAIC = 0x4C,
    SPRQ_GBA_BLDCNT = 0x50,
    SPRQ_GBA_BLDALPHA = 0x52,
    SPRQ_GBA_BLDY = 0x54,
    SPRQ_GBA_REGISTERS_SIZE = 0x56
} sprq_gba_register;

/** Where a GBA's memories are, and how it is drawn. Words are little-endian. */
typedef struct sprq_gba_desc {
    size_t struct_size;
    /** Makes colour effects round down and ignore bit 15 of a colour, as most emulators do. By
     * default they round to the nearest and take that bit as a sixth bit of green, as
     * NanoBoyAdvance does. */
    bool truncates;
    bool lcd_colours; /**< Darken and mix the channels as the screen does. */
    /** At a scale above 1, affine and bitmap layers are sampled at the output's resolution. */
    bool sharp_affine;
    sprq_bytes vram, palette, oam, registers;
} sprq_gba_desc;

/** Creates a GBA that draws from the memories in `desc`, which must outlive it. A memory that is
 * missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_gba_create(const sprq_gba_desc *desc, sprq_console **console,
                                     sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
