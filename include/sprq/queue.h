/** The priority queue: which objects to show this frame, and in what order.
 *
 * A queue has levels, and each holds object numbers in the order they were pushed. Level 0 is in
 * front, and within a level the earlier push is. An object's number is whatever its owner finds it
 * by, usually an index. Only sprq_queue_create allocates.
 */
#ifndef SPRQ_QUEUE_H
#define SPRQ_QUEUE_H

#include "sprq/base.h"

#if defined(__GNUC__) || defined(__clang__)
#define SPRQ_LIKELY(condition) __builtin_expect(condition, 1)
#else
#define SPRQ_LIKELY(condition) (condition)
#endif

SPRQ_BEGIN_DECLS

/** The most levels in a queue, and the most objects in all of them. */
#define SPRQ_QUEUE_MAX_LEVELS 256
#define SPRQ_QUEUE_MAX_OBJECTS (1 << 26)

/** A queue. */
typedef struct sprq_queue sprq_queue;

/** A level. A pointer to one is a priority handle; the fields are only for the inline pushes.
 *
 * Its objects lie just before it, so a push reads one word and nothing else.
 */
typedef struct sprq_level {
    int32_t next;       /**< The next free place, counted from here. From 0 up, it counts drops. */
    int32_t most_drops; /**< Where that count stops; 0 if the level spills. */
    uint32_t number;
} sprq_level;

/** The ways to name a level with a number. In each of them 0 is level 0. */
typedef enum sprq_priority_kind {
    SPRQ_PRIORITY_LEVEL,   /**< The level's own number. */
    SPRQ_PRIORITY_BYTE,    /**< Sonic 1 and 2: a byte whose low three bits are the level. */
    SPRQ_PRIORITY_WORD,    /**< Sonic 3 & Knuckles: $000 to $380, in steps of $80. */
    SPRQ_PRIORITY_POINTER, /**< S1Fixed: the level's address, $AC00 to $AF80 in steps of $80. */
    SPRQ_PRIORITY_KIND_COUNT
} sprq_priority_kind;

/** How to make a queue. */
typedef struct sprq_queue_desc {
    size_t struct_size;
    int levels;     /**< 8 by default. */
    int capacity;   /**< Objects in each level; 63 by default. */
    bool spill;     /**< A full level passes an object on to the next, as in Sonic & Knuckles. */
    sprq_tier tier; /**< For sprq_sprites_build. */
} sprq_queue_desc;

/** What has happened since a queue was last cleared. */
typedef struct sprq_queue_counts {
    size_t queued;
    size_t spilled; /**< Of those queued, how many are behind the level they asked for. */
    size_t dropped;
} sprq_queue_counts;

/** Makes an empty queue. `desc` may be NULL. */
SPRQ_API sprq_status sprq_queue_create(const sprq_queue_desc *desc, sprq_queue **queue,
                                       sprq_error *error);

/** Releases a queue, and with it its priority handles. */
SPRQ_API void sprq_queue_destroy(sprq_queue *queue);

/** Empties every level and zeroes the counts. */
SPRQ_API void sprq_queue_clear(sprq_queue *queue);

/** Returns the number of levels. */
SPRQ_API int sprq_queue_level_count(const sprq_queue *queue);

/** Returns the priority handle of a level, or NULL if there is no such level. */
SPRQ_API sprq_level *sprq_queue_level(sprq_queue *queue, int number) SPRQ_C_ONLY;

/** Returns the level that a handle names, or -1 if it is not this queue's. NULL is level 0. */
SPRQ_API int sprq_queue_level_number(const sprq_queue *queue, const sprq_level *level) SPRQ_C_ONLY;

/** Returns the objects in a level, front first, and sets `count`. They last until a clear. */
SPRQ_API const uint32_t *sprq_queue_objects(const sprq_queue *queue, int number, size_t *count);

/** Returns how many objects are queued, and how many did not fit. */
SPRQ_API sprq_queue_counts sprq_queue_get_counts(const sprq_queue *queue);

/** Does what sprq_queue_push does, out of line. */
SPRQ_API bool sprq_queue_push_call(sprq_queue *queue, sprq_level *level, uint32_t object)
    SPRQ_C_ONLY;

/** Pushes one object by a numbered priority. One that names no level is an error; a drop is not. */
SPRQ_API sprq_status sprq_queue_push_priority(sprq_queue *queue, sprq_priority_kind kind,
                                              uint32_t priority, uint32_t object,
                                              sprq_error *error);

/** Pushes the objects `first`, `first` + 1 and so on, one for each priority.
 *
 * It stops at a priority that names no level, with an error that names the object.
 */
SPRQ_API sprq_status sprq_queue_push_all(sprq_queue *queue, sprq_priority_kind kind,
                                         const uint16_t *priorities, size_t count,
                                         uint32_t first SPRQ_OPTIONAL, sprq_error *error);

/** Pushes an object by one of this queue's handles, and says whether there was room.
 *
 * A NULL handle is level 0, so a zeroed object is safe.
 */
static inline bool sprq_queue_push(sprq_queue *queue, sprq_level *level, uint32_t object)
    SPRQ_C_ONLY {
    if (SPRQ_LIKELY(level && level->next < 0)) {
        ((uint32_t *)(void *)level)[level->next++] = object;
        return true;
    }
    if (!level || level->next >= level->most_drops)
        return sprq_queue_push_call(queue, level, object);
    level->next++;
    return false;
}

/** Is sprq_queue_push_priority for SPRQ_PRIORITY_BYTE, inline. */
static inline sprq_status sprq_queue_push_byte(sprq_queue *queue, uint8_t priority, uint32_t object,
                                               sprq_error *error) SPRQ_C_ONLY {
    static sprq_level *const no_levels[8] = {NULL}; /* so that a loop tests `queue` only once */
    sprq_level *level = (queue ? (sprq_level *const *)(void *)queue : no_levels)[priority & 7];
    if (!SPRQ_LIKELY(level != NULL))
        return sprq_queue_push_priority(queue, SPRQ_PRIORITY_BYTE, priority, object, error);
    sprq_queue_push(queue, level, object);
    return SPRQ_OK;
}

/** Is sprq_queue_push_priority for SPRQ_PRIORITY_WORD, inline. */
static inline sprq_status sprq_queue_push_word(sprq_queue *queue, uint16_t priority,
                                               uint32_t object, sprq_error *error) SPRQ_C_ONLY {
    if (!SPRQ_LIKELY((priority & ~0x380) == 0))
        return sprq_queue_push_priority(queue, SPRQ_PRIORITY_WORD, priority, object, error);
    return sprq_queue_push_byte(queue, (uint8_t)(priority >> 7), object, error);
}

/** Turns a priority of one kind into the one of another kind that names the same level. */
SPRQ_API sprq_status sprq_priority_convert(sprq_priority_kind from, uint32_t priority,
                                           sprq_priority_kind to, uint32_t *converted,
                                           sprq_error *error);

/** Returns a kind's name, such as "word", or NULL if it is not one. */
SPRQ_API const char *sprq_priority_kind_name(sprq_priority_kind kind);

/** Finds a kind of priority by name, in any letter case. */
SPRQ_API sprq_status sprq_priority_kind_from_name(const char *name, sprq_priority_kind *kind,
                                                  sprq_error *error);

SPRQ_END_DECLS

#endif
