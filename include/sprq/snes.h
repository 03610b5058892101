/** The picture unit of the SNES.
 *
 * Pass the CPU's writes to sprq_snes_write, which keeps the registers and fills your memories. If
 * you decode the ports yourself, give whole values to sprq_snes_set_register instead. The library
 * then never writes to your memory.
 *
 * The picture has 224 lines, or 239 with overscan, and its line 0 is the chip's line 1. Interlace
 * doubles the number of lines. Draw them all to weave both fields together, or draw line 2 * y +
 * field for a single field. A line is 256 pixels wide, or 512 in modes 5 and 6 and with
 * pseudo-hires. Layers 1 to 4 are BG1 to BG4.
 *
 * A native code is the 15-bit colour, after colour maths and brightness. An index is the CGRAM
 * entry of the front pixel, without those effects, or 0 for a direct colour.
 *
 * In sprq_console_flags, `overflow` is the range-over flag (too many sprites on a line). The
 * time-over flag (too many sprite cells) appears only in `status`.
 */
#ifndef SPRQ_SNES_H
#define SPRQ_SNES_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. */
#define SPRQ_SNES_VRAM_SIZE 65536
#define SPRQ_SNES_CGRAM_SIZE 512
#define SPRQ_SNES_OAM_SIZE 544

/** The registers, each numbered by the low byte of its first port's address. A register holds its
 * whole value, however many writes make it up: a scroll has all its bits, and COLDATA is a 15-bit
 * colour. */
typedef enum sprq_snes_register {
    SPRQ_SNES_INIDISP = 0x00,
    SPRQ_SNES_OBSEL = 0x01,
    SPRQ_SNES_OAMADD = 0x02,
    SPRQ_SNES_BGMODE = 0x05,
    SPRQ_SNES_MOSAIC = 0x06,
    SPRQ_SNES_BG1SC = 0x07,
    SPRQ_SNES_BG2SC = 0x08,
    SPRQ_SNES_BG3SC = 0x09,
    SPRQ_SNES_BG4SC = 0x0A,
    SPRQ_SNES_BG12NBA = 0x0B,
    SPRQ_SNES_BG34NBA = 0x0C,
    SPRQ_SNES_BG1HOFS = 0x0D, /**< Setting this or BG1VOFS sets Mode 7's scroll too. */
    SPRQ_SNES_BG1VOFS = 0x0E,
    SPRQ_SNES_BG2HOFS = 0x0F,
    SPRQ_SNES_BG2VOFS = 0x10,
    SPRQ_SNES_BG3HOFS = 0x11,
    SPRQ_SNES_BG3VOFS = 0x12,
    SPRQ_SNES_BG4HOFS = 0x13,
    SPRQ_SNES_BG4VOFS = 0x14,
    SPRQ_SNES_VMAIN = 0x15,
    SPRQ_SNES_VMADD = 0x16,
    SPRQ_SNES_M7SEL = 0x1A,
    SPRQ_SNES_M7A = 0x1B,
    SPRQ_SNES_M7B = 0x1C,
    SPRQ_SNES_M7C = 0x1D,
    SPRQ_SNES_M7D = 0x1E,
    SPRQ_SNES_M7X = 0x1F,
    SPRQ_SNES_M7Y = 0x20,
    SPRQ_SNES_CGADD = 0x21,
    SPRQ_SNES_W12SEL = 0x23,
    SPRQ_SNES_W34SEL = 0x24,
    SPRQ_SNES_WOBJSEL = 0x25,
    SPRQ_SNES_WH0 = 0x26,
    SPRQ_SNES_WH1 = 0x27,
    SPRQ_SNES_WH2 = 0x28,
    SPRQ_SNES_WH3 = 0x29,
    SPRQ_SNES_WBGLOG = 0x2A,
    SPRQ_SNES_WOBJLOG = 0x2B,
    SPRQ_SNES_TM = 0x2C,
    SPRQ_SNES_TS = 0x2D,
    SPRQ_SNES_TMW = 0x2E,
    SPRQ_SNES_TSW = 0x2F,
    SPRQ_SNES_CGWSEL = 0x30,
    SPRQ_SNES_CGADSUB = 0x31,
    SPRQ_SNES_COLDATA = 0x32,
    SPRQ_SNES_SETINI = 0x33,
    SPRQ_SNES_M7HOFS = 0x34, /**< This and M7VOFS share their ports with BG1's scroll. */
    SPRQ_SNES_M7VOFS = 0x35
} sprq_snes_register;

/** Where a SNES's memories are, and how it is drawn. Words are little-endian. */
typedef struct sprq_snes_desc {
    size_t struct_size;
    bool wide; /**< Every line has 512 pixels, so that a frame has one width. */
    /** At a scale above 1, Mode 7 is sampled at the output's resolution. */
    bool sharp_affine;
    sprq_buffer vram, cgram, oam;
} sprq_snes_desc;

/** Creates a SNES that draws from the memories in `desc`, which must outlive it. A memory that is
 * missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_snes_create(const sprq_snes_desc *desc, sprq_console **console,
                                      sprq_error *error) SPRQ_KEEPS;

/** Applies a CPU write to an address from $2100 to $2133, and ignores other addresses.
 *
 * The real chip accepts VRAM data only while it is not drawing. The library has no clock, so do not
 * pass on the VRAM writes that come at other times.
 */
SPRQ_API void sprq_snes_write(sprq_console *console, unsigned address, uint8_t value);

/** Applies a CPU read of the multiplier, the three data ports or STAT77, and returns the bits that
 * the chip drives. Other addresses give 0. */
SPRQ_API uint8_t sprq_snes_read(sprq_console *console, unsigned address);

/** Returns a register's whole value, or 0 for an unknown register. */
SPRQ_API unsigned sprq_snes_get_register(const sprq_console *console, sprq_snes_register name);

/** Sets a register's whole value. */
SPRQ_API void sprq_snes_set_register(sprq_console *console, sprq_snes_register name,
                                     unsigned value);

SPRQ_END_DECLS

#endif
