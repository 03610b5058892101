/* The first step: a layer's line, from a row of its map or from a texture to a strip. */
#ifndef SPRQI_LAYER_H
#define SPRQI_LAYER_H

#include "compose/compositor.h"

/* Sets the layer's tiles. Cells that were decoded for other ones may not be safe in these. */
SPRQI_INLINE void sprqi_layer_set_tiles(sprqi_tile_layer *layer, const sprqi_fetcher *fetcher,
                                        unsigned pixel_order, const void *memory) {
    sprqi_tiles_init(&layer->tiles, fetcher, pixel_order, memory);
    memset(layer->run.offsets, 0, sizeof layer->run.offsets);
}

/* An empty narrow strip. */
SPRQI_INLINE uint8_t *sprqi_layer_clear(sprqi_tile_layer *layer, int width) {
    return (uint8_t *)memset(layer->strip, 0, (size_t)width);
}

/* See sprqi_fetch_kernel. */
SPRQI_INLINE uint8_t *sprqi_layer_draw(const sprqi_kernels *kernels, sprqi_tile_layer *layer,
                                       const uint8_t *first_table, const uint8_t *second_table,
                                       unsigned row_offset, size_t x, int width) {
    const sprqi_map_row row = {{first_table, second_table}};
    return layer->tiles.fetcher->line[kernels->tier](layer, row, row_offset, x, (size_t)width);
}

/* The lines of a narrow layer that were drawn with an earlier one of the same call. */
typedef struct sprqi_lines_ahead {
    uint8_t *latest;
    int count;
    sprqi_band band;
} sprqi_lines_ahead;

/* Says whether to draw ahead, when a call wants `lines` with the same scroll from row `tile_row` of
 * the tiles. A band costs about as much as three lines. */
SPRQI_INLINE bool sprqi_layer_draws_ahead(const sprqi_kernels *kernels,
                                          const sprqi_tile_layer *layer, unsigned tile_row,
                                          int lines) {
    return lines >= 3 && tile_row <= 8 - 3 && layer->tiles.fetcher->band[kernels->tier];
}

/* Is sprqi_layer_draw for row `tile_row` of eight that start at `row_offset`. It leaves those
 * below, up to `lines` in all, for sprqi_layer_next. */
SPRQI_INLINE uint8_t *sprqi_layer_draw_ahead(const sprqi_kernels *kernels, sprqi_tile_layer *layer,
                                             sprqi_lines_ahead *ahead, sprqi_map_row row,
                                             unsigned row_offset, unsigned tile_row, size_t x,
                                             int width, int lines) {
    uint8_t *top = layer->tiles.fetcher->band[kernels->tier](layer, &row, row_offset, x,
                                                             (size_t)width, &ahead->band);
    ahead->count = SPRQI_MIN(lines, 8 - (int)tile_row) - 1;
    return ahead->latest = top + tile_row * SPRQI_STRIP_PITCH;
}

/* Takes the next line that was drawn ahead; there must be one. */
SPRQI_INLINE uint8_t *sprqi_layer_next(sprqi_lines_ahead *ahead) {
    SPRQI_ASSERT(ahead->count > 0);
    ahead->count--;
    return ahead->latest += SPRQI_STRIP_PITCH;
}

/* Some pixels of a line. */
typedef struct sprqi_pixel_span {
    int begin, end;
} sprqi_pixel_span;

/* Narrows a span to where one coordinate of a walk is within `size` texels. */
SPRQI_INLINE sprqi_pixel_span sprqi_clip_axis(sprqi_pixel_span span, int64_t start, int32_t step,
                                              int size) {
    int64_t limit = (int64_t)size * 256;
    if (step < 0)
        start = limit - 1 - start, step = -step;
    int64_t first = start + (int64_t)span.begin * step,
            last = start + (int64_t)(span.end - 1) * step;
    if (first >= limit || last < 0 || span.begin >= span.end) {
        span.end = span.begin;
        return span;
    }
    if (step == 0)
        return span;
    if (first < 0)
        span.begin = (int)((uint32_t)(step - 1 - start) / (uint32_t)step);
    if (last >= limit)
        span.end = (int)((uint32_t)(limit + step - 1 - start) / (uint32_t)step);
    return span;
}

/* The pixels of a span at which a walk is within a texture. Its steps are of 18 bits at most. */
SPRQI_INLINE sprqi_pixel_span sprqi_clip_walk(const sprqi_texture *texture, sprqi_affine walk,
                                              sprqi_pixel_span span) {
    return sprqi_clip_axis(sprqi_clip_axis(span, walk.u, walk.du, texture->width), walk.v, walk.dv,
                           texture->height);
}

/* Samples a span of a walk, which starts `strip` and `codes`. */
SPRQI_INLINE void sprqi_sample_span(const sprqi_kernels *kernels, sprqi_texels texels,
                                    const sprqi_texture *texture, sprqi_affine walk,
                                    sprqi_pixel_span span, unsigned rank, uint8_t *strip,
                                    uint16_t *codes) {
    walk.u = (int32_t)((uint32_t)walk.u + (uint32_t)(span.begin * walk.du));
    walk.v = (int32_t)((uint32_t)walk.v + (uint32_t)(span.begin * walk.dv));
    if (span.begin < span.end)
        kernels->sample[texels](texture, &walk, span.end - span.begin, rank, strip, codes);
}

/* Draws a layer that is a texture, which is clear outside itself unless it wraps. */
SPRQI_INLINE void sprqi_layer_sample(const sprqi_kernels *kernels, sprqi_texels texels,
                                     const sprqi_texture *texture, bool wraps, sprqi_affine walk,
                                     int width, unsigned rank, uint8_t *strip, uint16_t *codes) {
    const sprqi_pixel_span whole = {0, width},
                           span = wraps ? whole : sprqi_clip_walk(texture, walk, whole);
    sprqi_sample_span(kernels, texels, texture, walk, span, rank, strip + span.begin,
                      codes + span.begin);
    for (int plane = 0; span.end - span.begin < width && plane < 2;
         plane++, strip += SPRQI_STRIP_PITCH) {
        memset(strip, 0, (size_t)span.begin);
        memset(strip + span.end, 0, (size_t)(width - span.end));
    }
}

#endif
