/* Stage 3: the strips of layers and sprites to palette indices. */
#ifndef SPRQI_MERGE_H
#define SPRQI_MERGE_H

#include "compose/sprites.h"
#include "raster/output.h"

enum { SPRQI_MERGE_CODES = 32 };

typedef struct sprqi_merge_job {
    const sprqi_merge_rules *rules;
    int layer_count;
    sprqi_lines layers[2];
    uint8_t *sprites; /* lines SPRQI_SPRITE_PITCH apart, which are left empty for the next band */
} sprqi_merge_job;

typedef struct sprqi_merge_kernels {
    /* May write on to the next multiple of 64 in each row. */
    void (*merge)(const sprqi_merge_job *job, const sprqi_output *output);
    /* For one layer and up to SPRQI_MERGE_CODES colours of one byte: the same and their lookup in
     * one pass, which wider pixels do not gain by. NULL in plain C. */
    void (*to_codes)(const sprqi_merge_job *job, const sprqi_palette *palette,
                     const sprqi_output *output);
    /* Indices below 16 become entries of the wide palette, in the palettes that `tags` number. */
    void (*widen)(const uint8_t *indices, const uint8_t *tags, int width, uint16_t *wide);
} sprqi_merge_kernels;

SPRQI_PRIVATE const sprqi_merge_kernels *sprqi_merge_kernels_for(sprq_tier tier);

#endif
