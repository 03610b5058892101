/* Decoding and encoding a run of tiles that follow each other in a console's layout. */
#ifndef SPRQI_TILE_RUNS_H
#define SPRQI_TILE_RUNS_H

#include "codec/layouts.h"

/* The pixel (x, y) of tile t is at pixels[t * step + y * pitch + x]. */
typedef struct sprqi_tile_run {
    const sprqi_tile_layout *layout;
    uint8_t *tiles, *pixels; /* only the destination is written */
    size_t count, step, pitch;
} sprqi_tile_run;

/* The tier must be resolved. Encoding says whether every index fitted. */
SPRQI_PRIVATE void sprqi_tile_run_decode(sprq_tier tier, sprqi_tile_run run);
SPRQI_PRIVATE bool sprqi_tile_run_encode(sprq_tier tier, sprqi_tile_run run);

#endif
