/* Decoding and encoding a run of tiles that follow each other in a console's layout. */
#ifndef SPRQI_TILE_RUNS_H
#define SPRQI_TILE_RUNS_H

#include "codec/layouts.h"

/* The tiles that the widest kernel takes at once. */
enum { SPRQI_TILE_BATCH = 8 };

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

SPRQI_PRIVATE sprq_status sprqi_tile_plan_make(sprq_tile_format format, sprq_tier tier,
                                               bool encoding, sprqi_tile_plan *plan,
                                               sprq_error *error);

/* Returns false if an index was too large to encode. */
SPRQI_PRIVATE bool sprqi_tile_run_convert(const sprqi_tile_plan *plan, const sprqi_tile_run *run);

SPRQI_INLINE void sprqi_copy_square(size_t side, uint8_t *to, size_t to_pitch, const uint8_t *from,
                                    size_t from_pitch) {
    if (side == 8) {
        SPRQI_UNROLL
        for (size_t y = 0; y < 8; y++)
            memcpy(to + y * to_pitch, from + y * from_pitch, 8);
    } else {
        for (size_t y = 0; y < 16; y++)
            memcpy(to + y * to_pitch, from + y * from_pitch, 16);
    }
}

#endif
