#include "sprite/queue.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/tier.h"

enum { QUEUE_USUAL_LEVELS = 8, QUEUE_USUAL_CAPACITY = 63 };

SPRQI_DEFINE_NAMES(sprq_priority_kind, kind, sprqi_priority_codings, "kind of priority")

static sprq_status priority_check_kind(sprq_priority_kind kind, sprq_error *error) {
    if ((unsigned)kind < SPRQ_PRIORITY_KIND_COUNT)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d is not a kind of priority", (int)kind);
}

sprq_status sprqi_priority_level(sprq_priority_kind kind, uint32_t priority, uint32_t address,
                                 int levels, int *level, sprq_error *error) {
    SPRQI_TRY(priority_check_kind(kind, error));
    sprqi_priority_coding coding = sprqi_priority_codings[kind];
    if (kind == SPRQ_PRIORITY_POINTER)
        coding.base = address;
    uint32_t number = priority ? sprqi_priority_decode(coding, priority) : 0;
    uint32_t last = SPRQI_MIN(coding.levels, (uint32_t)levels) - 1;
    if (number > last)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "priority $%X names no level: a %s is $%X to $%X in steps of $%X",
                          priority, coding.name, coding.base, coding.base + (last << coding.shift),
                          1U << coding.shift);
    *level = (int)number;
    return SPRQ_OK;
}

sprq_status sprq_priority_convert(sprq_priority_kind from, uint32_t priority, sprq_priority_kind to,
                                  uint32_t *converted, sprq_error *error) {
    int level;
    SPRQI_REQUIRE(converted, error);
    SPRQI_TRY(priority_check_kind(to, error));
    sprqi_priority_coding coding = sprqi_priority_codings[to];
    SPRQI_TRY(sprqi_priority_level(from, priority, SPRQI_QUEUE_ADDRESS, (int)coding.levels, &level,
                                   error));
    *converted = coding.base + ((uint32_t)level << coding.shift);
    return SPRQ_OK;
}

/* The words from one level to the next. An even number keeps each level's count aligned. */
SPRQI_INLINE size_t queue_stride(int capacity) {
    return (size_t)(capacity + capacity % 2) + sizeof(sprq_level) / sizeof(uint32_t);
}

sprq_status sprq_queue_create(const sprq_queue_desc *desc, sprq_queue **queue, sprq_error *error) {
    sprq_queue_desc wanted;
    SPRQI_REQUIRE(queue, error);
    *queue = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    int levels = wanted.levels ? wanted.levels : (int)QUEUE_USUAL_LEVELS;
    int capacity = wanted.capacity ? wanted.capacity : (int)QUEUE_USUAL_CAPACITY;
    SPRQI_TRY(sprqi_check_range("levels", levels, 1, SPRQ_QUEUE_MAX_LEVELS, error));
    SPRQI_TRY(sprqi_check_range("capacity", capacity, 1, SPRQ_QUEUE_MAX_OBJECTS / levels, error));
    SPRQI_TRY(sprqi_tier_resolve(&wanted.tier, error));

    size_t stride = queue_stride(capacity);
    sprq_queue *made = SPRQI_NEW(sprq_queue, 1);
    if (made)
        made->storage = SPRQI_NEW(uint32_t, (size_t)levels *stride);
    if (!made || !made->storage) {
        sprq_queue_destroy(made);
        return SPRQI_NO_MEMORY(error);
    }
    made->level_count = levels;
    made->capacity = capacity;
    made->tier = wanted.tier;
    for (int level = 0; level < levels; level++) {
        made->levels[level] = (sprq_level *)(void *)(made->storage + (level + 1) * stride) - 1;
        made->levels[level]->number = (uint32_t)level;
        made->levels[level]->spills = wanted.spill && level + 1 < levels;
    }
    sprq_queue_clear(made);
    *queue = made;
    return SPRQ_OK;
}

void sprq_queue_destroy(sprq_queue *queue) {
    if (queue)
        sprqi_free(queue->storage);
    sprqi_free(queue);
}

/* Stepping is quicker than reading each address, which the next pushes would wait for. */
SPRQI_INLINE void queue_empty_level(uint32_t *storage, size_t number, int capacity) {
    sprq_level *level = (sprq_level *)(void *)(storage + (number + 1) * queue_stride(capacity)) - 1;
    level->next = -capacity;
}

void sprq_queue_clear(sprq_queue *queue) {
    if (!queue)
        return;
    uint32_t *storage = queue->storage;
    int levels = queue->level_count, capacity = queue->capacity;
    if (SPRQ_LIKELY(levels == QUEUE_USUAL_LEVELS && capacity == QUEUE_USUAL_CAPACITY)) {
        SPRQI_UNROLL
        for (size_t number = 0; number < QUEUE_USUAL_LEVELS; number++)
            queue_empty_level(storage, number, QUEUE_USUAL_CAPACITY);
    } else {
        for (size_t number = 0; number < (size_t)levels; number++)
            queue_empty_level(storage, number, capacity);
    }
    queue->spilled = 0;
}

int sprq_queue_level_count(const sprq_queue *queue) {
    return queue ? queue->level_count : 0;
}

SPRQI_INLINE bool queue_has_level(const sprq_queue *queue, int number) {
    return queue && number >= 0 && number < queue->level_count;
}

sprq_level *sprq_queue_level(sprq_queue *queue, int number) {
    return queue_has_level(queue, number) ? queue->levels[number] : NULL;
}

SPRQI_INLINE int queue_level_number(const sprq_queue *queue, const sprq_level *level) {
    if (!queue || !level)
        return queue ? 0 : -1;
    return queue->levels[level->number % SPRQ_QUEUE_MAX_LEVELS] == level ? (int)level->number : -1;
}

int sprq_queue_level_number(const sprq_queue *queue, const sprq_level *level) {
    return queue_level_number(queue, level);
}

const uint32_t *sprq_queue_objects(const sprq_queue *queue, int number, size_t *count) {
    const uint32_t *first =
        queue_has_level(queue, number) ? sprqi_queue_first(queue, number) : NULL;
    if (count)
        *count = first ? (size_t)sprqi_queue_length(queue, number) : 0;
    return first;
}

sprq_queue_counts sprq_queue_get_counts(const sprq_queue *queue) {
    sprq_queue_counts counts = {.queued = 0};
    if (!queue)
        return counts;
    for (int level = 0; level < queue->level_count; level++) {
        counts.queued += (size_t)sprqi_queue_length(queue, level);
        counts.dropped += sprqi_queue_dropped(queue, level);
    }
    counts.spilled = queue->spilled;
    return counts;
}

SPRQI_INLINE bool queue_push(sprq_queue *queue, sprq_level *level, uint32_t object) {
    if (!SPRQ_LIKELY(level->next < 0)) {
        sprq_level *asked = level;
        while (level->spills && level->next >= 0)
            level = queue->levels[level->number + 1];
        if (level->next >= 0) {
            asked->next++;
            return false;
        }
        queue->spilled++;
    }
    ((uint32_t *)(void *)level)[level->next++] = object;
    return true;
}

bool sprq_queue_push_call(sprq_queue *queue, sprq_level *level, uint32_t object) {
    int number = queue_level_number(queue, level);
    return number >= 0 && queue_push(queue, queue->levels[number], object);
}

/* For a zero pointer and for mistakes. */
static sprq_status queue_push_unusual(sprq_queue *queue, sprq_priority_kind kind, uint32_t priority,
                                      uint32_t object, sprq_error *error) {
    int level;
    SPRQI_REQUIRE(queue, error);
    sprq_status status = sprqi_priority_level(kind, priority, SPRQI_QUEUE_ADDRESS,
                                              queue->level_count, &level, error);
    if (status == SPRQ_OK)
        queue_push(queue, queue->levels[level], object);
    return sprqi_error_at(error, status, "object %u", object);
}

sprq_status sprq_queue_push_priority(sprq_queue *queue, sprq_priority_kind kind, uint32_t priority,
                                     uint32_t object, sprq_error *error) {
    if (queue && (unsigned)kind < SPRQ_PRIORITY_KIND_COUNT) {
        uint32_t level = sprqi_priority_decode(sprqi_priority_codings[kind], priority);
        if (level < sprqi_priority_codings[kind].levels && level < (uint32_t)queue->level_count) {
            queue_push(queue, queue->levels[level], object);
            return SPRQ_OK;
        }
    }
    return queue_push_unusual(queue, kind, priority, object, error);
}

SPRQI_INLINE sprq_status queue_push_each(sprq_queue *queue, sprq_priority_kind kind,
                                         const uint16_t *priorities, size_t count, uint32_t first,
                                         sprq_error *error) {
    uint32_t levels = SPRQI_MIN(sprqi_priority_codings[kind].levels, (uint32_t)queue->level_count);
    for (size_t i = 0; i < count; i++) {
        uint32_t level = sprqi_priority_decode(sprqi_priority_codings[kind], priorities[i]);
        if (SPRQ_LIKELY(level < levels))
            queue_push(queue, queue->levels[level], first + (uint32_t)i);
        else
            SPRQI_TRY(queue_push_unusual(queue, kind, priorities[i], first + (uint32_t)i, error));
    }
    return SPRQ_OK;
}

sprq_status sprq_queue_push_all(sprq_queue *queue, sprq_priority_kind kind,
                                const uint16_t *priorities, size_t count, uint32_t first,
                                sprq_error *error) {
    SPRQI_REQUIRE(queue, error);
    if (count > 0)
        SPRQI_REQUIRE(priorities, error);
    switch (kind) {
    case SPRQ_PRIORITY_LEVEL:
        return queue_push_each(queue, SPRQ_PRIORITY_LEVEL, priorities, count, first, error);
    case SPRQ_PRIORITY_BYTE:
        return queue_push_each(queue, SPRQ_PRIORITY_BYTE, priorities, count, first, error);
    case SPRQ_PRIORITY_WORD:
        return queue_push_each(queue, SPRQ_PRIORITY_WORD, priorities, count, first, error);
    case SPRQ_PRIORITY_POINTER:
        return queue_push_each(queue, SPRQ_PRIORITY_POINTER, priorities, count, first, error);
    default:
        return priority_check_kind(kind, error);
    }
}

sprq_status sprqi_queue_unknown_object(uint32_t object, size_t count, sprq_error *error) {
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "object %u is queued, but there are only %zu",
                      object, count);
}
