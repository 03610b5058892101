#include "sprq/maps.h"

#include "base/error.h"
#include "codec/layouts.h"

static bool maps_has_words(const sprqi_map_layout *layout) {
    return layout->storage == SPRQI_MAP_LE_WORDS || layout->storage == SPRQI_MAP_BE_WORDS;
}

size_t sprq_map_size(sprq_map_format format, size_t count) {
    if ((unsigned)format >= SPRQ_MAP_FORMAT_COUNT)
        return 0;
    return maps_has_words(&sprqi_map_layouts[format]) ? 2 * count : count;
}

size_t sprq_map_attributes_size(sprq_map_format format, size_t count, int width) {
    if (format == SPRQ_MAP_NES && width > 0)
        return ((size_t)width + 3) / 4 * ((count / (size_t)width + 3) / 4);
    return format == SPRQ_MAP_CGB ? count : 0;
}

static sprq_status maps_check(sprq_map_format format, const sprq_map_entry *entries, size_t count,
                              int width, sprq_bytes map, sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("format", format, 0, SPRQ_MAP_FORMAT_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_range("width", width, 1, INT32_MAX, error));
    if (count % (size_t)width != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%zu cells are not whole rows of %d", count,
                          width);
    SPRQI_TRY(sprqi_check_size("entries", entries, count, 0, error));
    return sprqi_check_size("map", map.data, map.size, sprq_map_size(format, count), error);
}

static sprq_status maps_check_entry(const sprqi_map_layout *layout, sprq_map_entry entry,
                                    sprq_error *error) {
    int tiles = 1 << (layout->tile.bits + layout->bank.bits), palettes = 1 << layout->palette.bits;
    if (entry.tile >= tiles)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "tile %d is past the last of a %s map, %d",
                          entry.tile, layout->name, tiles - 1);
    if (entry.palette >= palettes)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "palette %d is past the last of a %s map, %d",
                          entry.palette, layout->name, palettes - 1);
    if (entry.flip_x > layout->flip_x.bits || entry.flip_y > layout->flip_y.bits)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "a %s map cannot flip tiles", layout->name);
    if (entry.priority > layout->priority.bits)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "a %s map has no priority bit", layout->name);
    return SPRQ_OK;
}

static sprq_status maps_check_entries(const sprqi_map_layout *layout, const sprq_map_entry *entries,
                                      int width, int height, sprq_error *error) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            sprq_map_entry entry = entries[y * width + x];
            int area_palette = entries[(y & ~1) * width + (x & ~1)].palette;
            sprq_status status = maps_check_entry(layout, entry, error);
            if (layout->storage == SPRQI_MAP_NES_QUADRANTS && entry.palette != area_palette)
                status = SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                    "palette %d differs from palette %d in the same 16x16 area",
                                    entry.palette, area_palette);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "cell (%d, %d)", x, y);
        }
    return SPRQ_OK;
}

SPRQI_INLINE unsigned maps_join(const sprqi_map_layout *layout, sprq_map_entry entry) {
    return sprqi_field_put(layout->tile, entry.tile) |
           sprqi_field_put(layout->bank, (uint32_t)entry.tile >> layout->tile.bits) |
           sprqi_field_put(layout->palette, entry.palette) |
           sprqi_field_put(layout->flip_x, entry.flip_x) |
           sprqi_field_put(layout->flip_y, entry.flip_y) |
           sprqi_field_put(layout->priority, entry.priority);
}

SPRQI_INLINE void maps_split(const sprqi_map_layout *layout, unsigned word, sprq_map_entry *entry) {
    entry->tile = (uint16_t)(sprqi_field_get(layout->tile, word) |
                             sprqi_field_get(layout->bank, word) << layout->tile.bits);
    entry->palette = (uint8_t)sprqi_field_get(layout->palette, word);
    entry->flip_x = word & sprqi_field_mask(layout->flip_x);
    entry->flip_y = word & sprqi_field_mask(layout->flip_y);
    entry->priority = word & sprqi_field_mask(layout->priority);
}

SPRQI_INLINE size_t maps_quadrant_byte(int x, int y, int width) {
    return (size_t)(y / 4) * (((size_t)width + 3) / 4) + (size_t)(x / 4);
}

sprq_status sprq_map_pack(sprq_map_format format, const sprq_map_entry *entries, size_t count,
                          int width, sprq_buffer map, sprq_buffer attributes, sprq_error *error) {
    SPRQI_TRY(maps_check(format, entries, count, width, sprqi_bytes(map.data, map.size), error));
    size_t table_size = sprq_map_attributes_size(format, count, width);
    SPRQI_TRY(sprqi_check_size("attributes", attributes.data, attributes.size, table_size, error));
    const sprqi_map_layout layout = sprqi_map_layouts[format];
    int height = (int)count / width;
    SPRQI_TRY(maps_check_entries(&layout, entries, width, height, error));
    uint8_t *cells = (uint8_t *)map.data, *table = (uint8_t *)attributes.data;
    if (table_size > 0)
        memset(table, 0, table_size);
    size_t i = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, i++) {
            unsigned word = maps_join(&layout, entries[i]);
            if (maps_has_words(&layout))
                sprqi_store16(cells + 2 * i, word, layout.storage == SPRQI_MAP_BE_WORDS);
            else
                cells[i] = (uint8_t)word;
            if (layout.storage == SPRQI_MAP_TWO_TABLES)
                table[i] = (uint8_t)(word >> 8);
            else if (layout.storage == SPRQI_MAP_NES_QUADRANTS)
                table[maps_quadrant_byte(x, y, width)] |=
                    (uint8_t)(word >> 8 << sprqi_nes_attribute_shift(x, y));
        }
    return SPRQ_OK;
}

sprq_status sprq_map_unpack(sprq_map_format format, sprq_bytes map, sprq_bytes attributes,
                            int width, sprq_map_entry *entries, size_t count, sprq_error *error) {
    SPRQI_TRY(maps_check(format, entries, count, width, map, error));
    size_t table_size = attributes.size ? sprq_map_attributes_size(format, count, width) : 0;
    SPRQI_TRY(sprqi_check_size("attributes", attributes.data, attributes.size, table_size, error));
    const sprqi_map_layout layout = sprqi_map_layouts[format];
    const uint8_t *cells = (const uint8_t *)map.data, *table = (const uint8_t *)attributes.data;
    size_t i = 0;
    for (int y = 0; i < count; y++)
        for (int x = 0; x < width; x++, i++) {
            unsigned word = maps_has_words(&layout)
                                ? sprqi_load16(cells + 2 * i, layout.storage == SPRQI_MAP_BE_WORDS)
                                : cells[i];
            if (table_size > 0 && layout.storage == SPRQI_MAP_TWO_TABLES)
                word |= (unsigned)table[i] << 8;
            else if (table_size > 0)
                word |= (unsigned)table[maps_quadrant_byte(x, y, width)] >>
                        sprqi_nes_attribute_shift(x, y) << 8;
            maps_split(&layout, word, &entries[i]);
        }
    return SPRQ_OK;
}
