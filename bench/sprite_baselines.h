/* The engine's pipeline as a game would write it for one console: the usual settings and sizes,
 * and no checks. */
#ifndef SPRQ_SPRITE_BASELINES_H
#define SPRQ_SPRITE_BASELINES_H

#include "sprq/budget.h"
#include "sprq/metasprite.h"

typedef struct baseline_numbers {
    int count;
    uint32_t objects[63];
} baseline_numbers;

static inline void baseline_push(baseline_numbers *level, uint32_t object) {
    if (level->count < 63)
        level->objects[level->count++] = object;
}

/* Each returns how many sprites or drops it leaves in its output. */
size_t baseline_list(baseline_numbers *queue, const sprq_object *objects,
                     const sprq_mappings *mappings, sprq_camera camera, sprq_sprite *sprites);
size_t baseline_pack(sprq_system system, const sprq_sprite *sprites, size_t count, uint8_t *table);
size_t baseline_unpack(sprq_system system, const uint8_t *table, sprq_sprite *sprites);

/* These two take up to 256 sprites, each wholly on the screen. Flicker serves the list from `start`
 * round, so it knows nothing of levels, pins or whose turn it is. */
size_t baseline_flicker(const sprq_sat_info *info, size_t start, sprq_sprite *sprites,
                        size_t count);
size_t baseline_report(const sprq_sat_info *info, const sprq_sprite *sprites, size_t count,
                       sprq_line_load *lines, sprq_drop *drops);

#endif
