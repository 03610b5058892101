/* What each console's backgrounds allow, in the order of sprq_system. */
#ifndef SPRQI_TARGETS_H
#define SPRQI_TARGETS_H

#include "base/compiler.h"
#include "sprq/reduce.h"

/* Where the tiles of a unit larger than 8x8 lie, from its first. */
typedef enum sprqi_unit_order {
    SPRQI_UNIT_COLUMNS,
    SPRQI_UNIT_PAIRS, /* columns, and 8x16 sprites start at an even tile */
    SPRQI_UNIT_ROWS,
    SPRQI_UNIT_SHEET /* as on a sheet 16 tiles wide */
} sprqi_unit_order;

typedef struct sprqi_background {
    sprq_tile_format tile_format;
    sprq_colour_format colour_format;
    sprq_map_format map_format;
    int palettes, tiles, video_bytes;
    /* The aligned block of video memory that tiles must leave to the smallest map. On the Master
     * System and Mega Drive the sprite table lies in it too. 0 where maps have their own memory. */
    int map_bytes;
    sprq_entry_zero zero; /* behind all clear layers, entry 0 of palette 0 is shared too */
    sprqi_unit_order unit_order;
} sprqi_background;

/* How many tiles fit in video memory from a base on. The smallest map goes below them if the base
 * leaves room for it, and otherwise above them. */
SPRQI_INLINE int sprqi_tiles_beside_map(const sprqi_background *background, int tile_size,
                                        int base) {
    int map = background->map_bytes / tile_size;
    return background->video_bytes / tile_size - base - (base < map ? map : 0);
}

/* clang-format off */
static const sprqi_background sprqi_backgrounds[SPRQ_SYSTEM_COUNT] = {
    /* tile_format     colour_format        map_format  palettes tiles video  map   zero              unit_order */
    {SPRQ_TILES_NES,   SPRQ_COLOURS_NES,    SPRQ_MAP_NES,    4,  256, 10240,    0, SPRQ_ZERO_SHARED, SPRQI_UNIT_PAIRS},
    {SPRQ_TILES_GB,    SPRQ_COLOURS_GB,     SPRQ_MAP_BYTE,   1,  256,  8192,    0, SPRQ_ZERO_OWN,    SPRQI_UNIT_PAIRS},
    {SPRQ_TILES_GB,    SPRQ_COLOURS_BGR555, SPRQ_MAP_CGB,    8,  512, 16384,    0, SPRQ_ZERO_OWN,    SPRQI_UNIT_PAIRS},
    {SPRQ_TILES_SMS,   SPRQ_COLOURS_SMS,    SPRQ_MAP_SMS,    2,  512, 16384, 2048, SPRQ_ZERO_OWN,    SPRQI_UNIT_PAIRS},
    {SPRQ_TILES_SMS,   SPRQ_COLOURS_GG,     SPRQ_MAP_SMS,    2,  512, 16384, 2048, SPRQ_ZERO_OWN,    SPRQI_UNIT_PAIRS},
    {SPRQ_TILES_MD,    SPRQ_COLOURS_MD,     SPRQ_MAP_MD,     4, 2048, 65536, 8192, SPRQ_ZERO_CLEAR,  SPRQI_UNIT_COLUMNS},
    {SPRQ_TILES_SNES4, SPRQ_COLOURS_BGR555, SPRQ_MAP_SNES,   8, 1024, 65536, 2048, SPRQ_ZERO_CLEAR,  SPRQI_UNIT_SHEET},
    {SPRQ_TILES_GBA4,  SPRQ_COLOURS_BGR555, SPRQ_MAP_GBA,   16, 1024, 65536, 2048, SPRQ_ZERO_CLEAR,  SPRQI_UNIT_ROWS},
    {SPRQ_TILES_SNES4, SPRQ_COLOURS_PCE,    SPRQ_MAP_PCE,   16, 2048, 65536, 2048, SPRQ_ZERO_SHARED, SPRQI_UNIT_ROWS},
    {SPRQ_TILES_JCAP,  SPRQ_COLOURS_JCAP,   SPRQ_MAP_JCAP, 256,  256, 12000,    0, SPRQ_ZERO_OWN,    SPRQI_UNIT_SHEET},
};
/* clang-format on */

#endif
