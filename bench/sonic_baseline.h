/* Sonic 2's DisplaySprite and BuildSprites for ordinary objects, as a port would write them. */
#ifndef SPRQ_SONIC_BASELINE_H
#define SPRQ_SONIC_BASELINE_H

#include "sprq/sonic.h"

typedef struct baseline_level {
    int count;
    sprq_sonic_object *objects[63];
} baseline_level;

static inline void baseline_display(baseline_level *queue, sprq_sonic_object *object) {
    baseline_level *level = &queue[object->priority & 7];
    if (level->count < 63)
        level->objects[level->count++] = object;
}

/* Returns the count of sprites. Like the game it trusts the mappings, and may overrun the table. */
int baseline_build(baseline_level *queue, const uint8_t *mappings, int camera_x, int camera_y,
                   uint8_t *table);

#endif
