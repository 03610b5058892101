#include "compose/description.h"

void sprqi_tiles_init(sprqi_tiles *tiles, sprq_tile_format format) {
    const sprqi_tile_layout *layout = &sprqi_tile_layouts[format];
    tiles->planar = layout->planar;
    tiles->pixel_order = layout->pixel_order;
    tiles->row_step = layout->planar ? layout->row_step[0] : layout->bits;
    tiles->second_plane = layout->plane_start[1];
    for (int i = 0; i < 16; i++)
        tiles->plane_order[i] = (uint8_t)(layout->plane_start[i / 8] + i % 8 * tiles->row_step);
}

void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout, int value_bits,
                            unsigned low_rank, unsigned high_rank) {
    format->layout = layout;
    format->height_bits = 3;
    format->value_bits = value_bits;
    format->ranks[0] = (uint8_t)low_rank;
    format->ranks[1] = (uint8_t)high_rank;
    for (int i = 0; i < 16; i++) {
        int in_words = i ^ (layout.storage == SPRQI_MAP_BE_WORDS), in_tables = i / 2 + i % 2 * 8;
        format->entry_order[i] =
            (uint8_t)(layout.storage <= SPRQI_MAP_BE_WORDS ? in_words : in_tables);
    }
}
