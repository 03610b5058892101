/* Decoding and encoding a run of tiles that follow each other in a console's layout. */
#ifndef SPRQI_TILE_RUNS_H
#define SPRQI_TILE_RUNS_H

#include "codec/tile_plan.h"

/* The tiles that the widest kernel takes at once. */
enum { SPRQI_TILE_BATCH = 8 };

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
