/** The tile and sprite video of JCAP, an arcade board on the Parallax Propeller.
 *
 * The board shows 320x240 pixels doubled to 640x480: see sprq_console_set_scale. Words are
 * little-endian. Native codes and indices are both the colour byte, RRRGGGBB.
 */
#ifndef SPRQ_JCAP_H
#define SPRQ_JCAP_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes: 256 tiles, the 273 cells that sprites reach, 64 sprites. */
#define SPRQ_JCAP_TILES_SIZE 8192
#define SPRQ_JCAP_CELLS_SIZE 8736
#define SPRQ_JCAP_SAT_SIZE 256

/** Where JCAP's memories are, and its sizes. */
typedef struct sprq_jcap_desc {
    size_t struct_size;
    sprq_bytes tiles, cells, map, sat;
    /** Up to 256 and up to 8 palettes of 16 bytes. One that is left out is black. */
    sprq_bytes tile_palettes, sprite_palettes;
    /** Up to 256 words of X, Y and first line. Line 255 marks an unused one. It may be empty. */
    sprq_bytes parallax;
    int width, height;         /**< 320x240 by default, and at most 640x480. */
    int map_columns, map_rows; /**< 56x34 by default, and at most 512 each. */
    bool late_parallax;        /**< As on the board: from line 6, entries start one line late. */
    size_t end_padding;        /**< Unused. */
} sprq_jcap_desc;

/** Makes a JCAP that draws from the memories in `desc`. */
SPRQ_API sprq_status sprq_jcap_create(const sprq_jcap_desc *desc, sprq_console **console,
                                      sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
