/* The first step: a layer's line, from a row of its map to a strip. */
#ifndef SPRQI_LAYER_H
#define SPRQI_LAYER_H

#include "compose/compositor.h"

/* Eight lines of a narrow layer. */
typedef struct sprqi_band {
    SPRQI_ALIGNED(64) uint8_t rows[8][SPRQI_STRIP_PITCH];
} sprqi_band;

typedef struct sprqi_layer {
    sprqi_cell_format format;
    sprqi_tiles tiles;
    sprqi_band *band; /* lent by a front end that draws with sprqi_layer_draw_ahead */
    uint8_t *ahead;   /* the latest line that was taken from it */
    int lines_ahead;  /* those still to take, within this call */
    sprqi_cell_run run;
    SPRQI_ALIGNED(64) uint8_t strip[2][SPRQI_STRIP_PITCH];
} sprqi_layer;

/* Sets the layer's tiles. Cells that were decoded for other ones may not be safe in these. */
SPRQI_INLINE void sprqi_layer_set_tiles(sprqi_layer *layer, sprqi_fetching fetching,
                                        unsigned pixel_order, const void *memory) {
    sprqi_tiles_init(&layer->tiles, fetching, pixel_order, memory);
    memset(layer->run.offsets, 0, sizeof layer->run.offsets);
}

/* A narrow strip of one byte. */
SPRQI_INLINE uint8_t *sprqi_layer_fill(sprqi_layer *layer, unsigned byte, int width) {
    return (uint8_t *)memset(layer->strip, (int)byte, (size_t)width);
}

/* Whether the first cell's row is all of value 0. */
SPRQI_PRIVATE bool sprqi_layer_starts_blank(const sprqi_layer *layer);

/* Draws `width` pixels from pixel `skipped` of the layer's run, and returns the first. */
SPRQI_INLINE uint8_t *sprqi_layer_fetch(const sprqi_kernels *kernels, sprqi_layer *layer,
                                        size_t skipped, int width) {
    size_t cells = (skipped + (size_t)width + 7) / 8, first = skipped / 8;
    size_t chunks = (cells - first + 7) / 8;
    /* A load that straddles two of the decoder's stores has to wait for both. */
    first = 8 * chunks >= cells ? 0 : first;
    uint8_t *strip = (uint8_t *)layer->strip;
    kernels->fetch[layer->tiles.fetching](&layer->tiles, &layer->run, first, chunks, strip);
    return strip + skipped - 8 * first;
}

/* Draws `width` pixels from pixel `x` of a row of the map, and returns the first. A wide strip that
 * is found to be all clear is not drawn, and gives NULL. */
SPRQI_INLINE uint8_t *sprqi_layer_draw(const sprqi_kernels *kernels, sprqi_layer *layer,
                                       sprqi_decoding decoding, const sprqi_map_row *row, size_t x,
                                       int width) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WIDTH);
    size_t skipped = x % SPRQI_CHUNK;
    bool uniform = kernels->decode[decoding](&layer->format, row, x / SPRQI_CHUNK * 8,
                                             (skipped + (size_t)width + 7) / 8, &layer->run);
    if (!uniform || row->row_offsets || !sprqi_layer_starts_blank(layer))
        return sprqi_layer_fetch(kernels, layer, skipped, width);
    if (decoding == SPRQI_DECODE_RANKED_WORDS)
        return NULL;
    return sprqi_layer_fill(layer, layer->run.looks[0] >> 8, width);
}

/* Says whether a band is worth drawing, when `lines` from row `tile_row` of the tiles are wanted.
 * A band costs about as much as three lines. */
SPRQI_INLINE bool sprqi_layer_wants_band(const sprqi_kernels *kernels, const sprqi_layer *layer,
                                         unsigned tile_row, int lines) {
    return lines >= 3 && tile_row <= 8 - 3 && kernels->band[layer->tiles.fetching];
}

/* Is sprqi_layer_fetch for a run that holds the top row of its tiles. It draws row `tile_row`, and
 * leaves those below it, up to `lines` in all, for sprqi_layer_next. */
SPRQI_PRIVATE uint8_t *sprqi_layer_fetch_ahead(const sprqi_kernels *kernels, sprqi_layer *layer,
                                               size_t skipped, int width, unsigned tile_row,
                                               int lines);

/* Is sprqi_layer_draw for a narrow layer, of which the same call will want `lines` in a row with
 * the same x. The map's row is given for the top of its tiles, whose rows are `row_step` apart. */
SPRQI_INLINE uint8_t *sprqi_layer_draw_ahead(const sprqi_kernels *kernels, sprqi_layer *layer,
                                             sprqi_decoding decoding, sprqi_map_row *row,
                                             unsigned tile_row, unsigned row_step, size_t x,
                                             int width, int lines) {
    if (!sprqi_layer_wants_band(kernels, layer, tile_row, lines)) {
        row->row_offset += tile_row * row_step;
        return sprqi_layer_draw(kernels, layer, decoding, row, x, width);
    }
    size_t skipped = x % SPRQI_CHUNK;
    kernels->decode[decoding](&layer->format, row, x / SPRQI_CHUNK * 8,
                              (skipped + (size_t)width + 7) / 8, &layer->run);
    return sprqi_layer_fetch_ahead(kernels, layer, skipped, width, tile_row, lines);
}

/* Takes the next line that was drawn ahead; there must be one. */
SPRQI_INLINE uint8_t *sprqi_layer_next(sprqi_layer *layer) {
    SPRQI_ASSERT(layer->lines_ahead > 0);
    layer->lines_ahead--;
    return layer->ahead += SPRQI_STRIP_PITCH;
}

#endif
