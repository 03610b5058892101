#include "compose/layer.h"

bool sprqi_layer_starts_blank(const sprqi_layer *layer) {
    const sprqi_tiles *tiles = &layer->tiles;
    const uint8_t *row = tiles->memory + layer->run.offsets[0];
    sprqi_row_layout layout = sprqi_fetch_layout(tiles->fetching);
    if (tiles->clear_value != 0)
        return false;
    if (layout == SPRQI_PACKED_4 || layout == SPRQI_PLANAR_4)
        return sprqi_load_le32(row) == 0;
    if (layout == SPRQI_PACKED_8)
        return (sprqi_load_le32(row) | sprqi_load_le32(row + 4)) == 0;
    unsigned bits = 0;
    for (int plane = 0; plane < sprqi_row_depth(layout); plane += 2)
        bits |= sprqi_load_le16(row + sprqi_plane_offset(SPRQI_PLANAR_8_PAIRED, plane));
    return bits == 0;
}

uint8_t *sprqi_layer_fetch_ahead(const sprqi_kernels *kernels, sprqi_layer *layer, size_t skipped,
                                 int width, unsigned tile_row, int lines) {
    SPRQI_ASSERT(layer->band && tile_row < 8 && width <= SPRQI_MAX_WIDTH);
    uint8_t *top = (uint8_t *)layer->band->rows;
    size_t chunks = (skipped % 8 + (size_t)width + SPRQI_CHUNK - 1) / SPRQI_CHUNK;
    kernels->band[layer->tiles.fetching](&layer->tiles, &layer->run, skipped / 8, chunks, top);
    layer->lines_ahead = SPRQI_MIN(lines, 8 - (int)tile_row) - 1;
    return layer->ahead = top + tile_row * SPRQI_STRIP_PITCH + skipped % 8;
}
