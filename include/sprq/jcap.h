/** The tile and sprite video of JCAP, an arcade board on the Parallax Propeller.
 *
 * The board shows 320x240 pixels, doubled to 640x480; sprq_console_set_scale does that doubling.
 * Words are little-endian. A native code and an index are both the colour byte, RRRGGGBB.
 */
#ifndef SPRQ_JCAP_H
#define SPRQ_JCAP_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. They hold 256 background tiles, the 273 cells of 8x8 pixels
 * that sprites can reach, and 64 sprites. */
#define SPRQ_JCAP_TILES_SIZE 8192
#define SPRQ_JCAP_CELLS_SIZE 8736
#define SPRQ_JCAP_SAT_SIZE 256

/** Where JCAP's memories are, and the sizes of its picture and map. */
typedef struct sprq_jcap_desc {
    size_t struct_size;
    sprq_bytes tiles, cells, map, sat;
    /** Up to 256 palettes for tiles and 8 for sprites, of 16 bytes each. Any others are black. */
    sprq_bytes tile_palettes, sprite_palettes;
    /** The parallax table, which may be empty. It has up to 256 entries of 32 bits, each with a
     * scroll X, a scroll Y and the first line that it applies to. Line 255 marks an unused
     * entry. */
    sprq_bytes parallax;
    int width, height;         /**< 320x240 by default, and at most 640x480. */
    int map_columns, map_rows; /**< 56x34 by default, and at most 512 each. */
    /** From line 6 on, parallax entries start one line late, as on the board. */
    bool late_parallax;
    size_t end_padding; /**< Unused. */
} sprq_jcap_desc;

/** Creates a JCAP that draws from the memories in `desc`, which must outlive it. A memory that is
 * missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_jcap_create(const sprq_jcap_desc *desc, sprq_console **console,
                                      sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
