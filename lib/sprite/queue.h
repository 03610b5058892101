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

#endif
