/* The cells whose tiles are to be merged, and the limits of that job. */
#ifndef SPRQI_REDUCE_MERGE_JOB_H
#define SPRQI_REDUCE_MERGE_JOB_H

#include "asset/pixel_codes.h"
#include "base/progress.h"

/* With the weights of all cells together under SPRQI_MERGE_WEIGHT, a sum of errors fits 32 bits. */
enum {
    SPRQI_MERGE_CELL_PIXELS = 64 * 64,
    SPRQI_MERGE_CELLS = 1 << 16,
    SPRQI_MERGE_PIXELS = 64 * SPRQI_MERGE_CELLS,
    SPRQI_MERGE_WEIGHT = SPRQI_MERGE_CELLS * 3 / 2
};

/* One of the picture's distinct cells: a tile, with the flips and palette that it is shown in. */
typedef struct sprqi_merge_cell {
    int tile, flips, palette;
    int32_t weight; /* in step with how often it is used, and at least 1 */
} sprqi_merge_cell;

typedef struct sprqi_merge_job {
    int width, height; /* of a cell */
    int flips;         /* those that a map entry can ask for */
    int palette_count, palette_size;
    const sprq_rgba *colours; /* an entry with alpha 0 resembles no other */
    sprqi_merge_cell *cells;
    uint8_t *pixels; /* of each cell as it is shown, as palette entries */
    int cell_count, tile_count;
    int most_tiles;
    sprqi_progress *progress;
} sprqi_merge_job;

#endif
