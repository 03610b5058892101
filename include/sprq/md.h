/** The Mega Drive's video chip.
 *
 * The picture is 256 or 320 pixels wide and 224 or 240 lines high. Interlace mode 2 doubles the
 * number of lines. Draw them all to weave both fields together, or draw line 2 * y + field for a
 * single field. Layers 1 to 3 are plane A, plane B and the window.
 *
 * A 21st sprite on a line sets the overflow flag, as does a 17th at a width of 256. Too many sprite
 * pixels on a line do not set it.
 *
 * A native code is B << 8 | G << 4 | R, where each channel is a level from 0 to 14. A CRAM
 * component c gives the level 2c normally, c in shadow, and 7 + c when highlighted. The RGB formats
 * follow the chip's measured output. An index is the CRAM entry, plus 64 in shadow or 128 when
 * highlighted.
 *
 * A console created with `mode_4` enters the Master System's mode when bit 2 of register 1 is clear
 * and bit 2 of register 0 is set. It then draws 256x192 pixels as sprq/sms.h describes, but without
 * zoomed sprites. It reads the first 16 KiB of VRAM in the order that they lie in memory, and takes
 * BBGGRR from the low six of each CRAM word's nine bits.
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
    /** The chip's internal copy of each sprite's Y, size and link, in the same byte order as VRAM.
     * If it is empty, those fields are read from the sprite table in VRAM. */
    sprq_bytes sprite_cache;
    /** The bytes from one of the cache's 80 entries to the next: 8 or 4. */
    int sprite_cache_stride;
    bool vram_host_order; /**< VRAM is an array of uint16_t. */
    bool cram_host_order; /**< CRAM and VSRAM are arrays of uint16_t. */
    bool cram_packed;     /**< A CRAM word is the nine bits BBBGGGRRR, with no gaps. */
    bool mode_4;          /**< The registers may select the Master System's mode. */
    size_t end_padding;   /**< Unused. */
} sprq_md_desc;

/** Creates a Mega Drive that draws from the memories in `desc`, which must outlive it. A memory
 * that is missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_md_create(const sprq_md_desc *desc, sprq_console **console,
                                    sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
