/* Inside a queue, for the code that empties one. */
#ifndef SPRQI_QUEUE_H
#define SPRQI_QUEUE_H

#include "base/compiler.h"
#include "sprq/queue.h"

#include <assert.h>

enum { SPRQI_QUEUE_ADDRESS = 0xAC00 }; /* where the Sonic games keep their queue in RAM */

struct sprq_queue {
    sprq_level *levels[SPRQ_QUEUE_MAX_LEVELS]; /* those past level_count are NULL */
    int level_count, capacity;
    sprq_tier tier;
    size_t spilled;
    uint32_t *storage; /* each level's objects, then the level */
};

/* The inline pushes read this from inside users' programs, so mk/abi.mk records it too. */
static_assert(offsetof(sprq_queue, levels) == 0 && SPRQI_COUNT(((sprq_queue *)0)->levels) >= 8,
              "sprq_queue_push_byte takes a queue for an array of eight priority handles");

/* Level n is base + (n << shift), whatever the `ignored` bits hold. */
typedef struct sprqi_priority_coding {
    const char *name;
    uint32_t base, shift, ignored, levels;
} sprqi_priority_coding;

static const sprqi_priority_coding sprqi_priority_codings[SPRQ_PRIORITY_KIND_COUNT] = {
    {.name = "level", .levels = SPRQ_QUEUE_MAX_LEVELS},
    {.name = "byte", .ignored = 0xF8, .levels = 8},
    {.name = "word", .shift = 7, .levels = 8},
    {.name = "pointer", .base = SPRQI_QUEUE_ADDRESS, .shift = 7, .levels = 8},
};

/* A rotation, so that a priority between two levels comes out far past the last. */
SPRQI_INLINE uint32_t sprqi_priority_decode(sprqi_priority_coding coding, uint32_t priority) {
    uint32_t offset = (priority & ~coding.ignored) - coding.base;
    return offset >> coding.shift | offset << (-coding.shift & 31);
}

SPRQI_INLINE uint32_t *sprqi_queue_first(const sprq_queue *queue, int level) {
    return (uint32_t *)(void *)queue->levels[level] - queue->capacity;
}

SPRQI_INLINE int sprqi_queue_length(const sprq_queue *queue, int level) {
    return queue->capacity + (int)SPRQI_MIN(queue->levels[level]->next, 0);
}

SPRQI_INLINE size_t sprqi_queue_dropped(const sprq_queue *queue, int level) {
    return (size_t)SPRQI_MAX(queue->levels[level]->next, 0);
}

/* The level that a priority names among `levels`, in a queue at the 68000 address `address`. */
SPRQI_PRIVATE sprq_status sprqi_priority_level(sprq_priority_kind kind, uint32_t priority,
                                               uint32_t address, int levels, int *level,
                                               sprq_error *error);

/* Fails because a queued number is not one of the `count` objects. */
SPRQI_PRIVATE sprq_status sprqi_queue_unknown_object(uint32_t object, size_t count,
                                                     sprq_error *error);

#endif
