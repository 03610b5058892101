/* What is known of each console. The table is in a header so that a constant system folds into the
 * code that reads it. */
#ifndef SPRQI_SYSTEMS_H
#define SPRQI_SYSTEMS_H

#include "base/compiler.h"
#include "sprq/formats.h"

#include <assert.h>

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

typedef struct sprqi_sprite_facts {
    sprq_tile_format tile_format;
    int tile_columns;  /* across the sheet on which a sprite's tiles lie; 0 if they follow on */
    int budget_pixels; /* the width of sprite that spends one unit of a line's budget */
    int last_size_mode;
    int other_width, other_height; /* that the screen may have, beside the sprite table's own */
} sprqi_sprite_facts;

typedef enum sprqi_sat_storage {
    SPRQI_SAT_BYTES,      /* four bytes */
    SPRQI_SAT_HIGH_TABLE, /* four bytes, and two bits in a table after them */
    SPRQI_SAT_SPLIT,      /* a byte in the table's first half, and two in the second */
    SPRQI_SAT_BE_WORDS,   /* four words */
    SPRQI_SAT_LE_WORDS,
    SPRQI_SAT_LE_LONG
} sprqi_sat_storage;

/* Written {unit, shift, bits} below, where a unit is a byte or word of the entry. A console that
 * lacks the field gives it no bits, and it reads as 0. */
typedef struct sprqi_sat_field {
    uint8_t unit, shift, bits;
} sprqi_sat_field;

typedef struct sprqi_sat_layout {
    sprqi_sat_storage storage;
    uint16_t size, entries, screen_width, screen_height;
    /* The stored position less the screen's. The NES and Master System draw a sprite a line below
     * its y; most others put 0 beyond the top left corner, so that a sprite can slide in. */
    int16_t x_bias, y_bias;
    uint16_t line_sprites, line_budget; /* 0 is no limit; the budget is in cells, or GBA cycles */
    /* x_high and bank are further, top bits of x and tile. */
    sprqi_sat_field x, x_high, y, tile, bank, palette, flip_x, flip_y, priority, width, height,
        link;
    /* Cells across << 4 | cells down, by the console's size mode, `width` and `height` side by
     * side. The SNES has only `width`; on the GBA the two are shape and size. */
    uint8_t sizes[16];
} sprqi_sat_layout;

typedef struct sprqi_system {
    const char *name;
    sprqi_background background;
    sprqi_sprite_facts sprites;
    sprqi_sat_layout sat;
} sprqi_system;

/* clang-format off */
/* In the order of sprq_system. */
static const sprqi_system sprqi_systems[] = {
    {
        .name = "nes",
        .background = {
            .tile_format = SPRQ_TILES_NES, .colour_format = SPRQ_COLOURS_NES,
            .map_format = SPRQ_MAP_NES, .palettes = 4, .tiles = 256, .video_bytes = 10240,
            .zero = SPRQ_ZERO_SHARED, .unit_order = SPRQI_UNIT_PAIRS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_NES, .budget_pixels = 8, .last_size_mode = 1,
            .other_width = 256, .other_height = 240,
        },
        .sat = {
            .storage = SPRQI_SAT_BYTES, .size = 256, .entries = 64, .screen_width = 256,
            .screen_height = 240, .y_bias = -1, .line_sprites = 8,
            .x = {3, 0, 8}, .y = {0, 0, 8}, .tile = {1, 0, 8}, .palette = {2, 0, 2},
            .flip_x = {2, 6, 1}, .flip_y = {2, 7, 1}, .priority = {2, 5, 1},
            .sizes = {0x11, 0x12},
        },
    },
    {
        .name = "gb",
        .background = {
            .tile_format = SPRQ_TILES_GB, .colour_format = SPRQ_COLOURS_GB,
            .map_format = SPRQ_MAP_BYTE, .palettes = 1, .tiles = 256, .video_bytes = 8192,
            .zero = SPRQ_ZERO_OWN, .unit_order = SPRQI_UNIT_PAIRS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_GB, .budget_pixels = 8, .last_size_mode = 1,
            .other_width = 160, .other_height = 144,
        },
        .sat = {
            .storage = SPRQI_SAT_BYTES, .size = 160, .entries = 40, .screen_width = 160,
            .screen_height = 144, .x_bias = 8, .y_bias = 16, .line_sprites = 10,
            .x = {1, 0, 8}, .y = {0, 0, 8}, .tile = {2, 0, 8}, .palette = {3, 4, 1},
            .flip_x = {3, 5, 1}, .flip_y = {3, 6, 1}, .priority = {3, 7, 1},
            .sizes = {0x11, 0x12},
        },
    },
    {
        .name = "cgb",
        .background = {
            .tile_format = SPRQ_TILES_GB, .colour_format = SPRQ_COLOURS_BGR555,
            .map_format = SPRQ_MAP_CGB, .palettes = 8, .tiles = 512, .video_bytes = 16384,
            .zero = SPRQ_ZERO_OWN, .unit_order = SPRQI_UNIT_PAIRS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_GB, .budget_pixels = 8, .last_size_mode = 1,
            .other_width = 160, .other_height = 144,
        },
        .sat = {
            .storage = SPRQI_SAT_BYTES, .size = 160, .entries = 40, .screen_width = 160,
            .screen_height = 144, .x_bias = 8, .y_bias = 16, .line_sprites = 10,
            .x = {1, 0, 8}, .y = {0, 0, 8}, .tile = {2, 0, 8}, .bank = {3, 3, 1},
            .palette = {3, 0, 3}, .flip_x = {3, 5, 1}, .flip_y = {3, 6, 1}, .priority = {3, 7, 1},
            .sizes = {0x11, 0x12},
        },
    },
    {
        .name = "sms",
        .background = {
            .tile_format = SPRQ_TILES_SMS, .colour_format = SPRQ_COLOURS_SMS,
            .map_format = SPRQ_MAP_SMS, .palettes = 2, .tiles = 512, .video_bytes = 16384,
            .map_bytes = 2048, .zero = SPRQ_ZERO_OWN, .unit_order = SPRQI_UNIT_PAIRS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_SMS, .budget_pixels = 8, .last_size_mode = 3,
            .other_width = 256, .other_height = 224,
        },
        .sat = {
            .storage = SPRQI_SAT_SPLIT, .size = 256, .entries = 64, .screen_width = 256,
            .screen_height = 192, .y_bias = -1, .line_sprites = 8,
            .x = {1, 0, 8}, .y = {0, 0, 8}, .tile = {2, 0, 8},
            .sizes = {0x11, 0x12, 0x22, 0x24},
        },
    },
    {
        .name = "gg",
        .background = {
            .tile_format = SPRQ_TILES_SMS, .colour_format = SPRQ_COLOURS_GG,
            .map_format = SPRQ_MAP_SMS, .palettes = 2, .tiles = 512, .video_bytes = 16384,
            .map_bytes = 2048, .zero = SPRQ_ZERO_OWN, .unit_order = SPRQI_UNIT_PAIRS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_SMS, .budget_pixels = 8, .last_size_mode = 3,
            .other_width = 160, .other_height = 144,
        },
        .sat = {
            .storage = SPRQI_SAT_SPLIT, .size = 256, .entries = 64, .screen_width = 160,
            .screen_height = 144, .x_bias = 48, .y_bias = 23, .line_sprites = 8,
            .x = {1, 0, 8}, .y = {0, 0, 8}, .tile = {2, 0, 8},
            .sizes = {0x11, 0x12, 0x22, 0x24},
        },
    },
    {
        .name = "md",
        .background = {
            .tile_format = SPRQ_TILES_MD, .colour_format = SPRQ_COLOURS_MD,
            .map_format = SPRQ_MAP_MD, .palettes = 4, .tiles = 2048, .video_bytes = 65536,
            .map_bytes = 8192, .zero = SPRQ_ZERO_CLEAR, .unit_order = SPRQI_UNIT_COLUMNS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_MD, .budget_pixels = 8, .other_width = 256,
            .other_height = 240,
        },
        .sat = { /* at 320 pixels; see sprqi_md_scaled */
            .storage = SPRQI_SAT_BE_WORDS, .size = 640, .entries = 80, .screen_width = 320,
            .screen_height = 224, .x_bias = 128, .y_bias = 128, .line_sprites = 20,
            .line_budget = 40,
            .x = {3, 0, 9}, .y = {0, 0, 9}, .tile = {2, 0, 11}, .palette = {2, 13, 2},
            .flip_x = {2, 11, 1}, .flip_y = {2, 12, 1}, .priority = {2, 15, 1},
            .width = {1, 10, 2}, .height = {1, 8, 2}, .link = {1, 0, 7},
            .sizes = {0x11, 0x12, 0x13, 0x14, 0x21, 0x22, 0x23, 0x24,
                      0x31, 0x32, 0x33, 0x34, 0x41, 0x42, 0x43, 0x44},
        },
    },
    {
        .name = "snes",
        .background = {
            .tile_format = SPRQ_TILES_SNES4, .colour_format = SPRQ_COLOURS_BGR555,
            .map_format = SPRQ_MAP_SNES, .palettes = 8, .tiles = 1024, .video_bytes = 65536,
            .map_bytes = 2048, .zero = SPRQ_ZERO_CLEAR, .unit_order = SPRQI_UNIT_SHEET,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_SNES4, .tile_columns = 16, .budget_pixels = 8,
            .last_size_mode = 7, .other_width = 256, .other_height = 239,
        },
        .sat = {
            .storage = SPRQI_SAT_HIGH_TABLE, .size = 544, .entries = 128, .screen_width = 256,
            .screen_height = 224, .line_sprites = 32, .line_budget = 34,
            .x = {0, 0, 8}, .x_high = {4, 0, 1}, .y = {1, 0, 8}, .tile = {2, 0, 8},
            .bank = {3, 0, 1}, .palette = {3, 1, 3}, .flip_x = {3, 6, 1}, .flip_y = {3, 7, 1},
            .priority = {3, 4, 2}, .width = {4, 1, 1},
            .sizes = {0x11, 0x22, 0x11, 0x44, 0x11, 0x88, 0x22, 0x44,
                      0x22, 0x88, 0x44, 0x88, 0x24, 0x48, 0x24, 0x44},
        },
    },
    {
        .name = "gba",
        .background = {
            .tile_format = SPRQ_TILES_GBA4, .colour_format = SPRQ_COLOURS_BGR555,
            .map_format = SPRQ_MAP_GBA, .palettes = 16, .tiles = 1024, .video_bytes = 65536,
            .map_bytes = 2048, .zero = SPRQ_ZERO_CLEAR, .unit_order = SPRQI_UNIT_ROWS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_GBA4, .budget_pixels = 1, .other_width = 240,
            .other_height = 160,
        },
        .sat = {
            .storage = SPRQI_SAT_LE_WORDS, .size = 1024, .entries = 128, .screen_width = 240,
            .screen_height = 160, .line_budget = 1210,
            .x = {1, 0, 9}, .y = {0, 0, 8}, .tile = {2, 0, 10}, .palette = {2, 12, 4},
            .flip_x = {1, 12, 1}, .flip_y = {1, 13, 1}, .priority = {2, 10, 2},
            .width = {0, 14, 2}, .height = {1, 14, 2},
            .sizes = {0x11, 0x22, 0x44, 0x88, 0x21, 0x41, 0x42, 0x84,
                      0x12, 0x14, 0x24, 0x48},
        },
    },
    {
        .name = "pce",
        .background = {
            .tile_format = SPRQ_TILES_SNES4, .colour_format = SPRQ_COLOURS_PCE,
            .map_format = SPRQ_MAP_PCE, .palettes = 16, .tiles = 2048, .video_bytes = 65536,
            .map_bytes = 2048, .zero = SPRQ_ZERO_SHARED, .unit_order = SPRQI_UNIT_ROWS,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_PCE_SPRITE, .tile_columns = 2, .budget_pixels = 16,
            .other_width = 512, .other_height = 224,
        },
        .sat = {
            .storage = SPRQI_SAT_LE_WORDS, .size = 512, .entries = 64, .screen_width = 256,
            .screen_height = 240, .x_bias = 32, .y_bias = 64, .line_budget = 16,
            .x = {1, 0, 10}, .y = {0, 0, 10}, .tile = {2, 1, 10}, .palette = {3, 0, 4},
            .flip_x = {3, 11, 1}, .flip_y = {3, 15, 1}, .priority = {3, 7, 1}, .width = {3, 8, 1},
            .height = {3, 12, 2},
            .sizes = {0x22, 0x24, 0x28, 0x28, 0x42, 0x44, 0x48, 0x48},
        },
    },
    {
        .name = "jcap",
        .background = {
            .tile_format = SPRQ_TILES_JCAP, .colour_format = SPRQ_COLOURS_JCAP,
            .map_format = SPRQ_MAP_JCAP, .palettes = 256, .tiles = 256, .video_bytes = 12000,
            .zero = SPRQ_ZERO_OWN, .unit_order = SPRQI_UNIT_SHEET,
        },
        .sprites = {
            .tile_format = SPRQ_TILES_JCAP, .tile_columns = 16, .budget_pixels = 8,
            .other_width = 320, .other_height = 240,
        },
        .sat = {
            .storage = SPRQI_SAT_LE_LONG, .size = 256, .entries = 64, .screen_width = 320,
            .screen_height = 240, .x_bias = 16, .y_bias = 16,
            .x = {0, 15, 9}, .y = {0, 7, 8}, .tile = {0, 24, 8}, .palette = {0, 4, 3},
            .flip_x = {0, 2, 1}, .flip_y = {0, 3, 1}, .width = {0, 1, 1}, .height = {0, 0, 1},
            .sizes = {0x11, 0x12, 0x21, 0x22},
        },
    },
};
/* clang-format on */

static_assert(SPRQI_COUNT(sprqi_systems) == SPRQ_SYSTEM_COUNT, "every system needs its row");

#endif
