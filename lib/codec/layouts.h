/* The one table each of tile layouts, colour formats and map entries, in the order of their enums.
 * They are in a header so that a constant format folds into the code that reads it. A field of bits
 * is written {shift, bits}. */
#ifndef SPRQI_LAYOUTS_H
#define SPRQI_LAYOUTS_H

#include "base/bytes.h"
#include "sprq/formats.h"
#include "sprq/image.h"

/* Planar: row y of plane p starts at plane_start[p] + y * row_step[p], one bit a pixel.
 * Packed: a row is `side` fields of `bits` bits, and rows follow each other.
 * Either way pixel x is bit or field x ^ pixel_order, counting from the top of the first byte. */
typedef struct sprqi_tile_layout {
    const char *name;
    uint8_t bits, side;
    bool planar;
    uint8_t pixel_order;
    uint8_t plane_start[8], row_step[8];
} sprqi_tile_layout;

/* clang-format off */
static const sprqi_tile_layout sprqi_tile_layouts[SPRQ_TILE_FORMAT_COUNT] = {
    {.name = "1bpp", .bits = 1, .side = 8, .planar = true, .row_step = {1}},
    {.name = "nes", .bits = 2, .side = 8, .planar = true, .plane_start = {0, 8},
     .row_step = {1, 1}},
    {.name = "gb", .bits = 2, .side = 8, .planar = true, .plane_start = {0, 1}, .row_step = {2, 2}},
    {.name = "snes3", .bits = 3, .side = 8, .planar = true, .plane_start = {0, 1, 16},
     .row_step = {2, 2, 1}},
    {.name = "snes4", .bits = 4, .side = 8, .planar = true, .plane_start = {0, 1, 16, 17},
     .row_step = {2, 2, 2, 2}},
    {.name = "snes8", .bits = 8, .side = 8, .planar = true,
     .plane_start = {0, 1, 16, 17, 32, 33, 48, 49}, .row_step = {2, 2, 2, 2, 2, 2, 2, 2}},
    {.name = "sms", .bits = 4, .side = 8, .planar = true, .plane_start = {0, 1, 2, 3},
     .row_step = {4, 4, 4, 4}},
    {.name = "pce_sprite", .bits = 4, .side = 16, .planar = true, .pixel_order = 8,
     .plane_start = {0, 32, 64, 96}, .row_step = {2, 2, 2, 2}},
    {.name = "md", .bits = 4, .side = 8},
    {.name = "gba4", .bits = 4, .side = 8, .pixel_order = 1},
    {.name = "gba8", .bits = 8, .side = 8},
    {.name = "vb", .bits = 2, .side = 8, .pixel_order = 3},
    {.name = "ngp", .bits = 2, .side = 8, .pixel_order = 4},
    {.name = "jcap", .bits = 4, .side = 8, .pixel_order = 6},
};
/* clang-format on */

SPRQI_INLINE int sprqi_tile_bytes(const sprqi_tile_layout *layout) {
    return layout->side * layout->side * layout->bits / 8;
}

/* A grey is one field for all three channels. The NES has no channels: see nes_palette.h. */
typedef struct sprqi_colour_layout {
    const char *name;
    uint8_t bytes;
    bool big_endian;
    sprqi_field red, green, blue;
    uint8_t per_unit; /* colours that share those bytes, from the low bits up */
    uint8_t inverted; /* the bits that count from light to dark */
} sprqi_colour_layout;

/* clang-format off */
static const sprqi_colour_layout sprqi_colour_layouts[SPRQ_COLOUR_FORMAT_COUNT] = {
    {.name = "bgr555", .bytes = 2, .red = {0, 5}, .green = {5, 5}, .blue = {10, 5}, .per_unit = 1},
    {.name = "sms", .bytes = 1, .red = {0, 2}, .green = {2, 2}, .blue = {4, 2}, .per_unit = 1},
    {.name = "gg", .bytes = 2, .red = {0, 4}, .green = {4, 4}, .blue = {8, 4}, .per_unit = 1},
    {.name = "wsc", .bytes = 2, .red = {8, 4}, .green = {4, 4}, .blue = {0, 4}, .per_unit = 1},
    {.name = "md", .bytes = 2, .big_endian = true, .red = {1, 3}, .green = {5, 3}, .blue = {9, 3},
     .per_unit = 1},
    {.name = "pce", .bytes = 2, .red = {3, 3}, .green = {6, 3}, .blue = {0, 3}, .per_unit = 1},
    {.name = "jcap", .bytes = 1, .red = {5, 3}, .green = {2, 3}, .blue = {0, 2}, .per_unit = 1},
    {.name = "nes", .bytes = 1, .per_unit = 1},
    {.name = "gb", .bytes = 1, .red = {0, 2}, .green = {0, 2}, .blue = {0, 2}, .per_unit = 4,
     .inverted = 3},
    {.name = "ws", .bytes = 1, .red = {0, 4}, .green = {0, 4}, .blue = {0, 4}, .per_unit = 2,
     .inverted = 15},
    {.name = "ngp", .bytes = 1, .red = {0, 3}, .green = {0, 3}, .blue = {0, 3}, .per_unit = 1,
     .inverted = 7},
    {.name = "vb", .bytes = 1, .red = {0, 2}, .per_unit = 4},
};
/* clang-format on */

/* Widens a channel of 2 to 8 bits to 8 by repeating its bits. */
SPRQI_INLINE uint8_t sprqi_channel_widen(sprqi_field channel, uint32_t code) {
    uint32_t level = sprqi_field_get(channel, code) << (8 - channel.bits);
    level |= level >> channel.bits;
    return (uint8_t)(level | level >> 2 * channel.bits);
}

SPRQI_INLINE sprq_rgba sprqi_colour_widen(const sprqi_colour_layout *layout, uint32_t code) {
    code ^= layout->inverted;
    sprq_rgba colour = {.r = sprqi_channel_widen(layout->red, code),
                        .g = sprqi_channel_widen(layout->green, code),
                        .b = sprqi_channel_widen(layout->blue, code),
                        .a = 255};
    return colour;
}

SPRQI_INLINE uint32_t sprqi_channel_narrow(sprqi_field channel, unsigned level) {
    return sprqi_field_put(channel, level >> (8 - channel.bits));
}

SPRQI_INLINE unsigned sprqi_colour_brightness(sprq_rgba colour) {
    return 77U * colour.r + 150U * colour.g + 29U * colour.b;
}

SPRQI_INLINE uint8_t sprqi_colour_grey(sprq_rgba colour) {
    return (uint8_t)(sprqi_colour_brightness(colour) >> 8);
}

/* Drops low bits, which undoes every usual way of widening them; rounding would not. */
SPRQI_INLINE uint32_t sprqi_colour_narrow(const sprqi_colour_layout *layout, sprq_rgba colour) {
    if (layout->inverted)
        return layout->inverted ^ sprqi_channel_narrow(layout->red, sprqi_colour_grey(colour));
    return sprqi_channel_narrow(layout->red, colour.r) |
           sprqi_channel_narrow(layout->green, colour.g) |
           sprqi_channel_narrow(layout->blue, colour.b);
}

/* Where the 16 bits of a map entry are kept. */
typedef enum sprqi_map_storage {
    SPRQI_MAP_LE_WORDS,
    SPRQI_MAP_BE_WORDS,
    SPRQI_MAP_BYTES,        /* the high byte is zero */
    SPRQI_MAP_TWO_TABLES,   /* the high bytes are in a second table */
    SPRQI_MAP_NES_QUADRANTS /* the high byte is two bits that each 2x2 cells share */
} sprqi_map_storage;

/* `bank` is a further, top bit of the tile number. */
typedef struct sprqi_map_layout {
    const char *name;
    sprqi_map_storage storage;
    sprqi_field tile, bank, palette, flip_x, flip_y, priority;
} sprqi_map_layout;

/* clang-format off */
static const sprqi_map_layout sprqi_map_layouts[SPRQ_MAP_FORMAT_COUNT] = {
    {.name = "byte", .storage = SPRQI_MAP_BYTES, .tile = {0, 8}},
    {.name = "nes", .storage = SPRQI_MAP_NES_QUADRANTS, .tile = {0, 8}, .palette = {8, 2}},
    {.name = "cgb", .storage = SPRQI_MAP_TWO_TABLES, .tile = {0, 8}, .bank = {11, 1},
     .palette = {8, 3}, .flip_x = {13, 1}, .flip_y = {14, 1}, .priority = {15, 1}},
    {.name = "sms", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 9}, .palette = {11, 1},
     .flip_x = {9, 1}, .flip_y = {10, 1}, .priority = {12, 1}},
    {.name = "md", .storage = SPRQI_MAP_BE_WORDS, .tile = {0, 11}, .palette = {13, 2},
     .flip_x = {11, 1}, .flip_y = {12, 1}, .priority = {15, 1}},
    {.name = "snes", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 10}, .palette = {10, 3},
     .flip_x = {14, 1}, .flip_y = {15, 1}, .priority = {13, 1}},
    {.name = "gba", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 10}, .palette = {12, 4},
     .flip_x = {10, 1}, .flip_y = {11, 1}},
    {.name = "pce", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 12}, .palette = {12, 4}},
    {.name = "ws", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 9}, .bank = {13, 1},
     .palette = {9, 4}, .flip_x = {14, 1}, .flip_y = {15, 1}},
    {.name = "ngp", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 9}, .palette = {13, 1},
     .flip_x = {15, 1}, .flip_y = {14, 1}},
    {.name = "ngpc", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 9}, .palette = {9, 4},
     .flip_x = {15, 1}, .flip_y = {14, 1}},
    {.name = "vb", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 11}, .palette = {14, 2},
     .flip_x = {13, 1}, .flip_y = {12, 1}},
    {.name = "jcap", .storage = SPRQI_MAP_LE_WORDS, .tile = {0, 8}, .palette = {8, 8}},
};
/* clang-format on */

/* A NES nametable: 32x30 tile bytes, then a byte of four palette numbers for each 4x4 cells. */
SPRQI_INLINE int sprqi_nes_attribute_offset(int column, int row) {
    return 960 + row / 4 * 8 + column / 4;
}

SPRQI_INLINE int sprqi_nes_attribute_shift(int column, int row) {
    return (row & 2) * 2 + (column & 2);
}

#endif
