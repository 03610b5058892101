/* Making fewer tiles serve a picture's cells, with the least squared error that can be found. */
#ifndef SPRQI_REDUCE_MERGE_H
#define SPRQI_REDUCE_MERGE_H

#include "asset/pixel_codes.h"
#include "base/progress.h"

/* With the weights of all cells together under SPRQI_MERGE_WEIGHT, a sum of errors fits 32 bits. */
enum {
    SPRQI_MERGE_CELL_PIXELS = 64 * 64,
    SPRQI_MERGE_CELLS = 1 << 16,
    SPRQI_MERGE_PIXELS = 64 * SPRQI_MERGE_CELLS,
    SPRQI_MERGE_WEIGHT = SPRQI_MERGE_CELLS * 3 / 2
};

/* A different cell of the picture, which shows a tile under flips in a palette. */
typedef struct sprqi_merge_cell {
    int tile, flips, palette;
    int32_t weight; /* in step with how often it is used, and at least 1 */
} sprqi_merge_cell;

typedef struct sprqi_merge_job {
    int width, height; /* of a cell */
    int flips;         /* that the map has */
    int palette_count, palette_size;
    const sprq_rgba *colours; /* an entry with alpha 0 looks like no other */
    sprqi_merge_cell *cells;
    uint8_t *pixels; /* of each cell as it is shown, as palette entries */
    int cell_count, tile_count;
    int most_tiles;
    sprqi_progress *progress;
} sprqi_merge_job;

/* Changes the cells' pixels until `most_tiles` can show them all. Each cell keeps its palette. */
SPRQI_PRIVATE sprq_status sprqi_merge_tiles(const sprqi_merge_job *job, sprq_error *error);

#endif
