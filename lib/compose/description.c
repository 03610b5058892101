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

/* A chunk is eight words, or eight low bytes and then the high ones. Those of the NES are four. */
static int description_entry_byte(sprqi_map_storage storage, int cell, int high) {
    if (storage <= SPRQI_MAP_BE_WORDS)
        return 2 * cell + (high ^ (storage == SPRQI_MAP_BE_WORDS));
    if (high && storage == SPRQI_MAP_NES_QUADRANTS)
        return 8 + (cell & 2) + cell / 4;
    return 8 * high + cell;
}

void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout, int value_bits,
                            unsigned low_rank, unsigned high_rank) {
    format->storage = layout.storage;
    format->height_bits = 3;
    format->tile_bits = (uint16_t)sprqi_field_mask(layout.tile);
    format->bank_bit = (uint16_t)sprqi_field_mask(layout.bank);
    format->flip_x_bit = (uint16_t)sprqi_field_mask(layout.flip_x);
    format->flip_y_bit = (uint16_t)sprqi_field_mask(layout.flip_y);
    format->priority_bit = (uint16_t)sprqi_field_mask(layout.priority);
    format->bank_drop = (uint16_t)SPRQI_MAX(layout.bank.shift - layout.tile.bits, 0);
    format->palette_bits = (uint16_t)(sprqi_field_mask(layout.palette) >> 8);
    format->palette_factor = (uint16_t)(1 << (16 + value_bits - layout.palette.shift));
    format->ranks[0] = (uint8_t)low_rank;
    format->ranks[1] = (uint8_t)high_rank;
    for (int i = 0; i < 16; i++)
        format->entry_order[i] = (uint8_t)description_entry_byte(layout.storage, i / 2, i % 2);
}
