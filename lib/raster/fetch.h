/* Fetching one line of a tiled layer into a strip. */
#ifndef SPRQI_FETCH_H
#define SPRQI_FETCH_H

#include "base/tier.h"
#include "raster/cells.h"
#include "raster/tiles.h"

typedef struct sprqi_fetcher sprqi_fetcher;

typedef struct sprqi_tiles {
    uint8_t places[16]; /* sprqi_pixel_place for two cells */
    const uint8_t *memory;
    const uint8_t *const *banked; /* where banks of tiles lie anywhere: each cell's tile */
    uint32_t value_mask;          /* the bits of a 4-bit value that count, in each byte */
    uint32_t clear_value; /* in each byte; one that no pixel has makes a wide strip opaque */
    unsigned pixel_order; /* as in sprqi_row_values */
    const sprqi_fetcher *fetcher;
} sprqi_tiles;

SPRQI_PRIVATE void sprqi_tiles_init(sprqi_tiles *tiles, const sprqi_fetcher *fetcher,
                                    unsigned pixel_order, const void *memory);

typedef struct sprqi_tile_layer {
    sprqi_cell_format format;
    sprqi_tiles tiles;
    sprqi_cell_run run;
    SPRQI_ALIGNED(64) uint8_t strip[2][SPRQI_STRIP_PITCH];
} sprqi_tile_layer;

/* Draws `width` pixels from pixel `x` of a row of the map, at `row_offset` into its tiles, and
 * returns the first. A wide strip that is found to be all clear is not drawn, and gives NULL.
 * Banked tiles have no map: the caller fills the run's attributes, and x is below 8. */
typedef uint8_t *sprqi_fetch_kernel(sprqi_tile_layer *layer, sprqi_map_row row, unsigned row_offset,
                                    size_t x, size_t width);

/* Eight lines of a narrow layer. */
typedef struct sprqi_band {
    SPRQI_ALIGNED(64) uint8_t rows[8][SPRQI_STRIP_PITCH];
} sprqi_band;

/* The same for eight lines from a tile's top, into a band. */
typedef uint8_t *sprqi_band_kernel(sprqi_tile_layer *layer, const sprqi_map_row *row,
                                   unsigned row_offset, size_t x, size_t width, sprqi_band *band);

/* Each tier's kernels for one layout of tile, and one kind of strip. */
struct sprqi_fetcher {
    sprqi_row_layout layout;
    bool wide;
    sprqi_fetch_kernel *line[SPRQ_TIER_COUNT];
    sprqi_band_kernel *band[SPRQ_TIER_COUNT]; /* NULL where that is no faster than eight lines */
};

/* These are functions and not a table, so that a program compiles only those that it reaches. */
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_packed_4(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_planar_2(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_planar_2_apart(void); /* `banked`, with no flips */
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_planar_4(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_wide_packed_4(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_wide_packed_8(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_wide_planar_2(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_wide_planar_4_paired(void);
SPRQI_PRIVATE const sprqi_fetcher *sprqi_fetch_wide_planar_8_paired(void);

#endif
