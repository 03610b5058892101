/* Fetching one line of a tiled layer into a strip. */
#ifndef SPRQI_FETCH_H
#define SPRQI_FETCH_H

#include "raster/cells.h"
#include "raster/tiles.h"

/* A row layout, and the kind of strip that it is drawn in. */
typedef enum sprqi_fetching {
    SPRQI_FETCH_PACKED_4,
    SPRQI_FETCH_PLANAR_2,
    SPRQI_FETCH_PLANAR_2_APART, /* from `banked` tiles, which do not flip */
    SPRQI_FETCH_PLANAR_4,
    SPRQI_FETCH_WIDE_PACKED_4,
    SPRQI_FETCH_WIDE_PACKED_8,
    SPRQI_FETCH_WIDE_PLANAR_2,
    SPRQI_FETCH_WIDE_PLANAR_4_PAIRED,
    SPRQI_FETCH_WIDE_PLANAR_8_PAIRED,
    SPRQI_FETCHINGS
} sprqi_fetching;

SPRQI_INLINE bool sprqi_fetch_is_wide(sprqi_fetching fetching) {
    return fetching >= SPRQI_FETCH_WIDE_PACKED_4;
}

SPRQI_INLINE sprqi_row_layout sprqi_fetch_layout(sprqi_fetching fetching) {
    static const sprqi_row_layout layouts[SPRQI_FETCHINGS] = {
        SPRQI_PACKED_4, SPRQI_PLANAR_2, SPRQI_PLANAR_2_APART,  SPRQI_PLANAR_4,       SPRQI_PACKED_4,
        SPRQI_PACKED_8, SPRQI_PLANAR_2, SPRQI_PLANAR_4_PAIRED, SPRQI_PLANAR_8_PAIRED};
    return layouts[fetching];
}

typedef struct sprqi_tiles {
    uint8_t places[16]; /* sprqi_pixel_place for two cells */
    const uint8_t *memory;
    const uint8_t *const *banked; /* where banks of tiles lie anywhere: each cell's tile */
    uint32_t value_mask;          /* the bits of a 4-bit value that count, in each byte */
    uint32_t clear_value; /* in each byte; one that no pixel has makes a wide strip opaque */
    unsigned pixel_order; /* as in sprqi_row_values */
    sprqi_fetching fetching;
} sprqi_tiles;

SPRQI_PRIVATE void sprqi_tiles_init(sprqi_tiles *tiles, sprqi_fetching fetching,
                                    unsigned pixel_order, const void *memory);

typedef struct sprqi_tile_layer {
    sprqi_cell_format format;
    sprqi_tiles tiles;
    sprqi_cell_run run;
    SPRQI_ALIGNED(64) uint8_t strip[2][SPRQI_STRIP_PITCH];
} sprqi_tile_layer;

/* Draws `width` pixels from pixel `x` of a row of the map, at `row_offset` into its tiles, and
 * returns the first. A wide strip that is found to be all clear is not drawn, and gives NULL.
 * Banked tiles have no map: the caller fills the run's looks, and x is below 8. */
typedef uint8_t *sprqi_fetch_kernel(sprqi_tile_layer *layer, sprqi_map_row row, unsigned row_offset,
                                    size_t x, size_t width);

SPRQI_PRIVATE sprqi_fetch_kernel *sprqi_fetch_kernel_for(sprqi_fetching fetching, sprq_tier tier);

/* Eight lines of a narrow layer. */
typedef struct sprqi_band {
    SPRQI_ALIGNED(64) uint8_t rows[8][SPRQI_STRIP_PITCH];
} sprqi_band;

/* The same for eight lines from a tile's top, into a band. */
typedef uint8_t *sprqi_band_kernel(sprqi_tile_layer *layer, const sprqi_map_row *row,
                                   unsigned row_offset, size_t x, size_t width, sprqi_band *band);

/* It is NULL where that is no faster than eight fetches. */
SPRQI_PRIVATE sprqi_band_kernel *sprqi_band_kernel_for(sprqi_fetching fetching, sprq_tier tier);

#endif
