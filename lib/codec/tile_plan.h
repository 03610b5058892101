/* What every tile kernel is given: the plan of a call, and one run of its tiles. */
#ifndef SPRQI_TILE_PLAN_H
#define SPRQI_TILE_PLAN_H

#include "codec/layouts.h"

/* What is worked out once for all the runs of a call. */
typedef struct sprqi_tile_plan {
    sprq_tile_format format;
    sprq_tier tier;
    bool encoding;
    int bits;             /* rounded up to a power of two */
    bool planes_in_pairs; /* 16 bytes are two planes of every row, not every plane of some rows */
    bool low_first;       /* a packed byte has its left pixel in the low bits */
    uint8_t picks[2][16]; /* shuffle even and odd 16-byte chunks to the order of rows, or back */
} sprqi_tile_plan;

/* The pixel (x, y) of tile t is at pixels[t * step + y * pitch + x]. A step of 8 puts tiles of 8x8
 * side by side, in `rows` rows of `count` each; any other run is one row, an array with no gaps. */
typedef struct sprqi_tile_run {
    const sprqi_tile_layout *layout;
    uint8_t *tiles, *pixels; /* only the destination is written */
    size_t count, rows, step, pitch;
} sprqi_tile_run;

SPRQI_INLINE sprqi_tile_run sprqi_tile_run_row(sprqi_tile_run run, size_t tile_size, size_t row) {
    run.tiles += row * run.count * tile_size;
    run.pixels += row * 8 * run.pitch;
    run.rows = 1;
    return run;
}

#endif
