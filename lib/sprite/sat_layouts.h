/* The one table of sprite table layouts, in the order of sprq_system. It is in a header so that a
 * constant system folds into the code that reads it:
 *
 *     const sprqi_sat_layout *nes = &sprqi_sat_layouts[SPRQ_SYSTEM_NES];
 *     sprqi_sat_entry entry = sprqi_sat_load(nes, oam, 3);
 *     int top = sprqi_sat_get(&entry, nes->y) - nes->y_bias;
 */
#ifndef SPRQI_SAT_LAYOUTS_H
#define SPRQI_SAT_LAYOUTS_H

#include "base/bytes.h"
#include "sprq/formats.h"

/* An entry, as the bytes, words or long that its console's manual speaks of. */
typedef struct sprqi_sat_entry {
    uint32_t units[5];
} sprqi_sat_entry;

typedef enum sprqi_sat_storage {
    SPRQI_SAT_BYTES,      /* four bytes */
    SPRQI_SAT_HIGH_TABLE, /* four bytes, and two bits in a table after them */
    SPRQI_SAT_SPLIT,      /* a byte in the table's first half, and two in the second */
    SPRQI_SAT_BE_WORDS,   /* four words */
    SPRQI_SAT_LE_WORDS,
    SPRQI_SAT_LE_LONG
} sprqi_sat_storage;

/* A console that lacks the field gives it no bits, and it reads as 0. */
typedef struct sprqi_sat_field {
    uint8_t unit, shift, bits;
} sprqi_sat_field;

typedef struct sprqi_sat_layout {
    sprqi_sat_storage storage;
    uint16_t size, entries, screen_width, screen_height;
    int16_t x_bias, y_bias;             /* stored position - screen position */
    uint16_t line_sprites, line_budget; /* 0 is no limit; the budget is in cells, or GBA cycles */
    /* x_high and bank are further, top bits of x and tile. */
    sprqi_sat_field x, x_high, y, tile, bank, palette, flip_x, flip_y, priority, width, height,
        link;
    /* Cells across << 4 | cells down, by the console's size mode, `width` and `height` side by
     * side. The SNES has only `width`; on the GBA the two are shape and size. */
    uint8_t sizes[16];
} sprqi_sat_layout;

/* clang-format off */
#define SPRQI_NO {0, 0, 0}
static const sprqi_sat_layout sprqi_sat_layouts[SPRQ_SYSTEM_COUNT] = {
    /* x         x_high     y           tile        bank       palette
     * flip_x    flip_y     priority    width       height     link */
    {SPRQI_SAT_BYTES, 256, 64, 256, 240, 0, -1, 8, 0, /* NES */
     {3, 0, 8},  SPRQI_NO,   {0, 0, 8},  {1, 0, 8},  SPRQI_NO,   {2, 0, 2},
     {2, 6, 1},  {2, 7, 1},  {2, 5, 1},  SPRQI_NO,   SPRQI_NO,   SPRQI_NO, {0x11, 0x12}},
    {SPRQI_SAT_BYTES, 160, 40, 160, 144, 8, 16, 10, 0, /* Game Boy */
     {1, 0, 8},  SPRQI_NO,   {0, 0, 8},  {2, 0, 8},  SPRQI_NO,   {3, 4, 1},
     {3, 5, 1},  {3, 6, 1},  {3, 7, 1},  SPRQI_NO,   SPRQI_NO,   SPRQI_NO, {0x11, 0x12}},
    {SPRQI_SAT_BYTES, 160, 40, 160, 144, 8, 16, 10, 0, /* Game Boy Color */
     {1, 0, 8},  SPRQI_NO,   {0, 0, 8},  {2, 0, 8},  {3, 3, 1},  {3, 0, 3},
     {3, 5, 1},  {3, 6, 1},  {3, 7, 1},  SPRQI_NO,   SPRQI_NO,   SPRQI_NO, {0x11, 0x12}},
    {SPRQI_SAT_SPLIT, 256, 64, 256, 192, 0, -1, 8, 0, /* Master System */
     {1, 0, 8},  SPRQI_NO,   {0, 0, 8},  {2, 0, 8},  SPRQI_NO,   SPRQI_NO,
     SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO, {0x11, 0x12, 0x22, 0x24}},
    {SPRQI_SAT_SPLIT, 256, 64, 160, 144, 48, 23, 8, 0, /* Game Gear */
     {1, 0, 8},  SPRQI_NO,   {0, 0, 8},  {2, 0, 8},  SPRQI_NO,   SPRQI_NO,
     SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO,   SPRQI_NO, {0x11, 0x12, 0x22, 0x24}},
    {SPRQI_SAT_BE_WORDS, 640, 80, 320, 224, 128, 128, 20, 40, /* Mega Drive; H32 has 4/5 of each */
     {3, 0, 9},  SPRQI_NO,   {0, 0, 9},  {2, 0, 11}, SPRQI_NO,   {2, 13, 2},
     {2, 11, 1}, {2, 12, 1}, {2, 15, 1}, {1, 10, 2}, {1, 8, 2},  {1, 0, 7},
     {0x11, 0x12, 0x13, 0x14, 0x21, 0x22, 0x23, 0x24, 0x31, 0x32, 0x33, 0x34, 0x41, 0x42, 0x43, 0x44}},
    {SPRQI_SAT_HIGH_TABLE, 544, 128, 256, 224, 0, 0, 32, 34, /* SNES */
     {0, 0, 8},  {4, 0, 1},  {1, 0, 8},  {2, 0, 8},  {3, 0, 1},  {3, 1, 3},
     {3, 6, 1},  {3, 7, 1},  {3, 4, 2},  {4, 1, 1},  SPRQI_NO,   SPRQI_NO,
     {0x11, 0x22, 0x11, 0x44, 0x11, 0x88, 0x22, 0x44, 0x22, 0x88, 0x44, 0x88, 0x24, 0x48, 0x24, 0x44}},
    {SPRQI_SAT_LE_WORDS, 1024, 128, 240, 160, 0, 0, 0, 1210, /* GBA */
     {1, 0, 9},  SPRQI_NO,   {0, 0, 8},  {2, 0, 10}, SPRQI_NO,   {2, 12, 4},
     {1, 12, 1}, {1, 13, 1}, {2, 10, 2}, {0, 14, 2}, {1, 14, 2}, SPRQI_NO,
     {0x11, 0x22, 0x44, 0x88, 0x21, 0x41, 0x42, 0x84, 0x12, 0x14, 0x24, 0x48}},
    {SPRQI_SAT_LE_WORDS, 512, 64, 256, 240, 32, 64, 0, 16, /* PC Engine */
     {1, 0, 10}, SPRQI_NO,   {0, 0, 10}, {2, 1, 10}, SPRQI_NO,   {3, 0, 4},
     {3, 11, 1}, {3, 15, 1}, {3, 7, 1},  {3, 8, 1},  {3, 12, 2}, SPRQI_NO,
     {0x22, 0x24, 0x28, 0x28, 0x42, 0x44, 0x48, 0x48}},
    {SPRQI_SAT_LE_LONG, 256, 64, 320, 240, 16, 16, 0, 0, /* JCAP */
     {0, 15, 9}, SPRQI_NO,   {0, 7, 8},  {0, 24, 8}, SPRQI_NO,   {0, 4, 3},
     {0, 2, 1},  {0, 3, 1},  SPRQI_NO,   {0, 1, 1},  {0, 0, 1},  SPRQI_NO, {0x11, 0x12, 0x21, 0x22}},
};
#undef SPRQI_NO
/* clang-format on */

/* The Mega Drive's Y in double-height interlace, where the bias doubles too. */
static const sprqi_sat_field sprqi_sat_md_interlaced_y = {0, 0, 10};

SPRQI_INLINE int sprqi_sat_get(const sprqi_sat_entry *entry, sprqi_sat_field field) {
    return (int)(entry->units[field.unit] >> field.shift & ((1U << field.bits) - 1));
}

/* The field must still be zero. */
SPRQI_INLINE void sprqi_sat_put(sprqi_sat_entry *entry, sprqi_sat_field field, int value) {
    entry->units[field.unit] |= ((uint32_t)value & ((1U << field.bits) - 1)) << field.shift;
}

/* Two words from `head` and two from `tail`: the Mega Drive caches the first two on the chip. */
SPRQI_INLINE sprqi_sat_entry sprqi_sat_load_words(const uint8_t *head, const uint8_t *tail,
                                                  bool big_endian) {
    sprqi_sat_entry entry = {{sprqi_load16(head, big_endian), sprqi_load16(head + 2, big_endian),
                              sprqi_load16(tail, big_endian), sprqi_load16(tail + 2, big_endian),
                              0}};
    return entry;
}

SPRQI_INLINE sprqi_sat_entry sprqi_sat_load(const sprqi_sat_layout *layout, const uint8_t *table,
                                            int index) {
    sprqi_sat_entry entry = {{0, 0, 0, 0, 0}};
    uint32_t *units = entry.units;
    if (layout->storage == SPRQI_SAT_BE_WORDS || layout->storage == SPRQI_SAT_LE_WORDS)
        return sprqi_sat_load_words(table + 8 * index, table + 8 * index + 4,
                                    layout->storage == SPRQI_SAT_BE_WORDS);
    if (layout->storage == SPRQI_SAT_LE_LONG) {
        units[0] = sprqi_load_le32(table + 4 * index);
    } else if (layout->storage == SPRQI_SAT_SPLIT) {
        units[0] = table[index];
        units[1] = table[128 + 2 * index], units[2] = table[129 + 2 * index];
    } else {
        units[0] = table[4 * index], units[1] = table[4 * index + 1];
        units[2] = table[4 * index + 2], units[3] = table[4 * index + 3];
        if (layout->storage == SPRQI_SAT_HIGH_TABLE)
            units[4] = table[512 + index / 4] >> index % 4 * 2 & 3;
    }
    return entry;
}

/* Cells across << 4 | cells down. 0 is a size that the console does not define. */
SPRQI_INLINE int sprqi_sat_cells(const sprqi_sat_layout *layout, const sprqi_sat_entry *entry,
                                 int size_mode) {
    int code = size_mode << layout->width.bits | sprqi_sat_get(entry, layout->width);
    return layout->sizes[code << layout->height.bits | sprqi_sat_get(entry, layout->height)];
}

#endif
