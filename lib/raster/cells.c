#include "raster/cells.h"

void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout, int depth,
                            int row_step) {
    unsigned palette = sprqi_field_mask(layout.palette) >> 8, shift = layout.palette.shift & 7;
    unsigned in_tag = palette & ((1U << (8 - depth)) - 1) << shift;
    memset(format, 0, sizeof *format);
    format->tile_bits = format->last_tile = sprqi_twice_of(sprqi_field_mask(layout.tile));
    format->tile_size = sprqi_twice_of(8U * (unsigned)depth);
    format->row_flip = sprqi_twice_of(7U * (unsigned)row_step);
    format->flip_y_bit = sprqi_twice_of((sprqi_field_mask(layout.flip_y) >> 8) * 0x101);
    format->attribute_bits =
        sprqi_twice_of(sprqi_field_mask(layout.priority) | sprqi_field_mask(layout.flip_x) >> 8);
    format->palette_bits = sprqi_twice_of(in_tag);
    format->palette_factor = sprqi_twice_of(256U << depth >> shift);
    format->page_bits = sprqi_twice_of(palette ^ in_tag);
    format->page_factor = sprqi_twice_of(1U << depth >> shift);
    format->bank_bit = sprqi_twice_of((sprqi_field_mask(layout.bank) >> 8) * 0x101);
    format->big_endian = layout.storage == SPRQI_MAP_BE_WORDS;
    format->wrap = 31;
    sprqi_cell_format_set_tags(format, 0, 0);
}
