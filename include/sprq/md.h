/** The Mega Drive's video chip.
 *
 * The picture is 256 or 320 pixels wide and 224 or 240 lines high. Interlace mode 2 doubles the
 * lines: draw them all for both fields woven together, or line 2 * y + field for one.
 *
 * A 21st sprite on a line (a 17th at 256 pixels) sets the overflow flag. Too many pixels do not.
 *
 * Layers 1 to 3 are plane A, plane B and the window.
 *
 * A console made with `mode_4` enters that mode when bit 2 of register 1 is clear and bit 2 of
 * register 0 is set. It then draws 256x192 pixels as sprq/sms.h describes, without the zoom. It
 * reads the first 16 KiB of VRAM as they lie in memory, and takes BBGGRR from the low six of each
 * CRAM word's nine bits.
 *
 * A native code is B << 8 | G << 4 | R, each a level from 0 to 14: 2c for a CRAM component c, c in
 * shadow and 7 + c highlighted. RGB follows the measured output of the chip. An index is the CRAM
 * entry, plus 64 in shadow or 128 highlighted.
 */
#ifndef SPRQ_MD_H
#define SPRQ_MD_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the chip's memories, in bytes. */
#define SPRQ_MD_VRAM_SIZE 65536
#define SPRQ_MD_CRAM_SIZE 128
#define SPRQ_MD_VSRAM_SIZE 80
#define SPRQ_MD_REGISTER_COUNT 24

/** Where a Mega Drive's memories are. Words are big-endian unless a field says otherwise. */
typedef struct sprq_md_desc {
    size_t struct_size;
    sprq_bytes vram, cram, vsram, registers;
    /** The chip's own copy of each sprite's Y, size and link, in the word order of VRAM. If it is
     * empty, they are read from the table in VRAM. */
    sprq_bytes sprite_cache;
    int sprite_cache_stride; /**< Bytes from one of its 80 entries to the next: 8, or 4. */
    bool vram_host_order;    /**< VRAM is an array of uint16_t. */
    bool cram_host_order;    /**< CRAM and VSRAM are arrays of uint16_t. */
    bool cram_packed;        /**< A CRAM word is the nine bits BBBGGGRRR, with no gaps. */
    bool mode_4;             /**< The registers may select the Master System's mode. */
    size_t end_padding;      /**< Unused. */
} sprq_md_desc;

/** Makes a Mega Drive that draws from the memories in `desc`. */
SPRQ_API sprq_status sprq_md_create(const sprq_md_desc *desc, sprq_console **console,
                                    sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
