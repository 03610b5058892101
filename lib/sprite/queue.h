/* Inside a queue, for the code that empties one. */
#ifndef SPRQI_QUEUE_H
#define SPRQI_QUEUE_H

#include "base/compiler.h"
#include "sprq/queue.h"

struct sprq_queue {
    /* First, for the inline pushes. Levels past level_count are always full. */
    sprq_level levels[SPRQ_QUEUE_MAX_LEVELS];
    int level_count, capacity;
    bool spill;
    size_t spilled, dropped;
    uint32_t *objects;
};

/* A level's objects run from here to its `next`. */
SPRQI_INLINE uint32_t *sprqi_queue_first(const sprq_queue *queue, int level) {
    return queue->levels[level].end - queue->capacity;
}

/* The level that a priority names among `levels`. */
SPRQI_PRIVATE sprq_status sprqi_priority_level(sprq_priority_kind kind, uint32_t priority,
                                               int levels, int *level, sprq_error *error);

/* sprq_queue_push_all, for priorities that lie `stride` bytes apart. */
SPRQI_PRIVATE sprq_status sprqi_queue_push_strided(sprq_queue *queue, sprq_priority_kind kind,
                                                   const uint16_t *priorities, size_t stride,
                                                   size_t count, uint32_t first, sprq_error *error);

/* Fails because a queued number is not one of the `count` objects. */
SPRQI_PRIVATE sprq_status sprqi_queue_stray(uint32_t object, size_t count, sprq_error *error);

#endif
