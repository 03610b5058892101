/* The one table each of tile layouts, colour formats and map entries, in the order of their enums.
 * They are in a header so that a constant format folds into the code that reads it. */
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
    {"1bpp",       1,  8, true,  0, {0},                            {1}},
    {"nes",        2,  8, true,  0, {0, 8},                         {1, 1}},
    {"gb",         2,  8, true,  0, {0, 1},                         {2, 2}},
    {"snes3",      3,  8, true,  0, {0, 1, 16},                     {2, 2, 1}},
    {"snes4",      4,  8, true,  0, {0, 1, 16, 17},                 {2, 2, 2, 2}},
    {"snes8",      8,  8, true,  0, {0, 1, 16, 17, 32, 33, 48, 49}, {2, 2, 2, 2, 2, 2, 2, 2}},
    {"sms",        4,  8, true,  0, {0, 1, 2, 3},                   {4, 4, 4, 4}},
    {"pce_sprite", 4, 16, true,  8, {0, 32, 64, 96},                {2, 2, 2, 2}},
    {"md",         4,  8, false, 0, {0},                            {0}},
    {"gba4",       4,  8, false, 1, {0},                            {0}},
    {"gba8",       8,  8, false, 0, {0},                            {0}},
    {"vb",         2,  8, false, 3, {0},                            {0}},
    {"ngp",        2,  8, false, 4, {0},                            {0}},
    {"jcap",       4,  8, false, 6, {0},                            {0}},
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
    {"bgr555", 2, false, {0, 5}, {5, 5}, {10, 5}, 1, 0},
    {"sms",    1, false, {0, 2}, {2, 2}, {4, 2},  1, 0},
    {"gg",     2, false, {0, 4}, {4, 4}, {8, 4},  1, 0},
    {"wsc",    2, false, {8, 4}, {4, 4}, {0, 4},  1, 0},
    {"md",     2, true,  {1, 3}, {5, 3}, {9, 3},  1, 0},
    {"pce",    2, false, {3, 3}, {6, 3}, {0, 3},  1, 0},
    {"jcap",   1, false, {5, 3}, {2, 3}, {0, 2},  1, 0},
    {"nes",    1, false, {0, 0}, {0, 0}, {0, 0},  1, 0},
    {"gb",     1, false, {0, 2}, {0, 2}, {0, 2},  4, 3},
    {"ws",     1, false, {0, 4}, {0, 4}, {0, 4},  2, 15},
    {"ngp",    1, false, {0, 3}, {0, 3}, {0, 3},  1, 7},
    {"vb",     1, false, {0, 2}, {0, 0}, {0, 0},  4, 0},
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
    sprq_rgba colour = {sprqi_channel_widen(layout->red, code),
                        sprqi_channel_widen(layout->green, code),
                        sprqi_channel_widen(layout->blue, code), 255};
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
    /*                                tile     bank     palette  flip_x   flip_y   priority */
    {"byte", SPRQI_MAP_BYTES,         {0, 8},  {0, 0},  {0, 0},  {0, 0},  {0, 0},  {0, 0}},
    {"nes",  SPRQI_MAP_NES_QUADRANTS, {0, 8},  {0, 0},  {8, 2},  {0, 0},  {0, 0},  {0, 0}},
    {"cgb",  SPRQI_MAP_TWO_TABLES,    {0, 8},  {11, 1}, {8, 3},  {13, 1}, {14, 1}, {15, 1}},
    {"sms",  SPRQI_MAP_LE_WORDS,      {0, 9},  {0, 0},  {11, 1}, {9, 1},  {10, 1}, {12, 1}},
    {"md",   SPRQI_MAP_BE_WORDS,      {0, 11}, {0, 0},  {13, 2}, {11, 1}, {12, 1}, {15, 1}},
    {"snes", SPRQI_MAP_LE_WORDS,      {0, 10}, {0, 0},  {10, 3}, {14, 1}, {15, 1}, {13, 1}},
    {"gba",  SPRQI_MAP_LE_WORDS,      {0, 10}, {0, 0},  {12, 4}, {10, 1}, {11, 1}, {0, 0}},
    {"pce",  SPRQI_MAP_LE_WORDS,      {0, 12}, {0, 0},  {12, 4}, {0, 0},  {0, 0},  {0, 0}},
    {"ws",   SPRQI_MAP_LE_WORDS,      {0, 9},  {13, 1}, {9, 4},  {14, 1}, {15, 1}, {0, 0}},
    {"ngp",  SPRQI_MAP_LE_WORDS,      {0, 9},  {0, 0},  {13, 1}, {15, 1}, {14, 1}, {0, 0}},
    {"ngpc", SPRQI_MAP_LE_WORDS,      {0, 9},  {0, 0},  {9, 4},  {15, 1}, {14, 1}, {0, 0}},
    {"vb",   SPRQI_MAP_LE_WORDS,      {0, 11}, {0, 0},  {14, 2}, {13, 1}, {12, 1}, {0, 0}},
    {"jcap", SPRQI_MAP_LE_WORDS,      {0, 8},  {0, 0},  {8, 8},  {0, 0},  {0, 0},  {0, 0}},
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
