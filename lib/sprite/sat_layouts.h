/* Reading and writing the entries of a sprite table by its layout:
 *
 *     const sprqi_sat_layout *nes = &sprqi_systems[SPRQ_SYSTEM_NES].sat;
 *     sprqi_sat_entry entry = sprqi_sat_load(nes, oam, 3);
 *     int top = sprqi_sat_get(&entry, nes->y) - nes->y_bias;
 */
#ifndef SPRQI_SAT_LAYOUTS_H
#define SPRQI_SAT_LAYOUTS_H

#include "base/bytes.h"
#include "codec/systems.h"

/* An entry, as the bytes, words or long that its console's manual speaks of. */
typedef struct sprqi_sat_entry {
    uint32_t units[5];
} sprqi_sat_entry;

/* The Mega Drive's table and limits at a width: at 256 pixels there are four fifths of each. */
SPRQI_INLINE int sprqi_md_scaled(int at_320, int width) {
    return width == 320 ? at_320 : at_320 / 5 * 4;
}

/* The Mega Drive's Y in double-height interlace, where the bias doubles too. */
static const sprqi_sat_field sprqi_sat_md_interlaced_y = {.unit = 0, .shift = 0, .bits = 10};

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
                                            size_t index) {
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

/* The width and height fields, side by side. */
SPRQI_INLINE int sprqi_sat_size_code(const sprqi_sat_layout *layout, const sprqi_sat_entry *entry) {
    sprqi_sat_field both = layout->height;
    both.bits += layout->width.bits;
    if (layout->width.unit == both.unit && layout->width.shift == both.shift + layout->height.bits)
        return sprqi_sat_get(entry, both);
    return sprqi_sat_get(entry, layout->width) << layout->height.bits |
           sprqi_sat_get(entry, layout->height);
}

/* Cells across << 4 | cells down. 0 is a size that the console does not define. */
SPRQI_INLINE int sprqi_sat_cells(const sprqi_sat_layout *layout, const sprqi_sat_entry *entry,
                                 int size_mode) {
    int code_bits = layout->width.bits + layout->height.bits;
    return layout->sizes[size_mode << code_bits | sprqi_sat_size_code(layout, entry)];
}

#endif
