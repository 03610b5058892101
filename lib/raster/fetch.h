/* Fetching the tile rows that a run of cells names, into a strip. */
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
    /* Where banks of tiles lie anywhere: each cell's tile, and the offset of the row in them all.
     */
    const uint8_t *const *banked;
    size_t banked_row;
    uint32_t value_mask;  /* the bits of a 4-bit value that count, in each byte */
    uint32_t clear_value; /* in each byte; one that no pixel has makes a wide strip opaque */
    unsigned pixel_order; /* as in sprqi_row_values */
    sprqi_fetching fetching;
} sprqi_tiles;

SPRQI_PRIVATE void sprqi_tiles_init(sprqi_tiles *tiles, sprqi_fetching fetching,
                                    unsigned pixel_order, const void *memory);

/* Draws `chunks` chunks of cells, from cell `first`. */
typedef void sprqi_fetch_kernel(const sprqi_tiles *tiles, const sprqi_cell_run *run, size_t first,
                                size_t chunks, uint8_t *strip);

SPRQI_PRIVATE sprqi_fetch_kernel *sprqi_fetch_kernel_for(sprqi_fetching fetching, sprq_tier tier);

/* The same for all eight rows of the cells, into strips SPRQI_STRIP_PITCH apart, from a run that
 * was decoded for the top row. It is NULL where that is no faster than eight fetches. */
SPRQI_PRIVATE sprqi_fetch_kernel *sprqi_band_kernel_for(sprqi_fetching fetching, sprq_tier tier);

#endif
