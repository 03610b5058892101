/* Stage 3: the strips of layers and sprites to palette indices. */
#ifndef SPRQI_MERGE_H
#define SPRQI_MERGE_H

#include "compose/sprites.h"

typedef struct sprqi_merge_job {
    const sprqi_merge_rules *rules;
    int layer_count, width, count;
    const uint8_t *layers[2][SPRQI_BAND];
    uint8_t *sprites; /* lines SPRQI_SPRITE_PITCH apart, which are left empty for the next band */
    uint8_t *indices; /* lines SPRQI_MAX_WIDTH apart */
} sprqi_merge_job;

typedef struct sprqi_merge_kernels {
    void (*merge)(const sprqi_merge_job *job);
    /* Indices below 16 become entries of the wide palette, in the palettes that `tags` number. */
    void (*widen)(const uint8_t *indices, const uint8_t *tags, int width, uint16_t *wide);
} sprqi_merge_kernels;

SPRQI_PRIVATE const sprqi_merge_kernels *sprqi_merge_kernels_for(sprq_tier tier);

#endif
