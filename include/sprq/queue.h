/** The priority queue: which objects to show this frame, and in what order.
 *
 * A queue has several levels, and each holds object numbers in the order they were pushed. Level 0
 * is in front, and within a level the earlier push is in front. An object's number is whatever you
 * identify it by, usually an index. Only sprq_queue_create allocates.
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

/** The most levels in a queue, and the most objects in all its levels together. */
#define SPRQ_QUEUE_MAX_LEVELS 256
#define SPRQ_QUEUE_MAX_OBJECTS (1 << 26)

/** A queue. */
typedef struct sprq_queue sprq_queue;

/** A level. A pointer to one is a priority handle; the fields are only for the inline pushes.
 *
 * Its objects lie just before it, so a push reads one word and nothing else.
 */
typedef struct sprq_level {
    int64_t next; /**< The next free place, counted from here. From 0 up, it counts drops. */
    uint32_t number;
    bool spills; /**< When it is full, it passes objects to the next level. */
} sprq_level;

/** The ways to name a level with a number. In each of them, 0 means level 0. */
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
    int capacity;   /**< The most objects in each level; 63 by default. */
    bool spill;     /**< A full level passes an object on to the next, as in Sonic & Knuckles. */
    sprq_tier tier; /**< For sprq_sprites_build. */
} sprq_queue_desc;

/** What has happened since a queue was last cleared. */
typedef struct sprq_queue_counts {
    size_t queued;
    /** How many of the queued objects went to a later level than they asked for. */
    size_t spilled;
    size_t dropped;
} sprq_queue_counts;

/** Creates an empty queue. `desc` may be NULL. Release the queue with sprq_queue_destroy. */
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

/** Returns the number of the level that a handle points to, or -1 if it belongs to another queue. A
 * NULL handle means level 0. */
SPRQ_API int sprq_queue_level_number(const sprq_queue *queue, const sprq_level *level) SPRQ_C_ONLY;

/** Returns the objects in a level, front first, and sets `count`. The array is valid until the
 * queue is cleared. If there is no such level, it returns NULL and a count of 0. */
SPRQ_API const uint32_t *sprq_queue_objects(const sprq_queue *queue, int number, size_t *count);

/** Returns how many objects are queued, and how many did not fit. */
SPRQ_API sprq_queue_counts sprq_queue_get_counts(const sprq_queue *queue);

/** Pushes an object as sprq_queue_push does, but is not inline. */
SPRQ_API bool sprq_queue_push_call(sprq_queue *queue, sprq_level *level, uint32_t object)
    SPRQ_C_ONLY;

/** Pushes one object whose priority is a number of the given kind.
 *
 * A priority that names no level fails with SPRQ_ERROR_DATA. An object that finds no room is
 * dropped and counted, which is not an error.
 */
SPRQ_API sprq_status sprq_queue_push_priority(sprq_queue *queue, sprq_priority_kind kind,
                                              uint32_t priority, uint32_t object,
                                              sprq_error *error);

/** Pushes the objects `first`, `first` + 1 and so on, one for each of `priorities`.
 *
 * At a priority that names no level, it stops with an error that names the object. The objects
 * before that one stay in the queue.
 */
SPRQ_API sprq_status sprq_queue_push_all(sprq_queue *queue, sprq_priority_kind kind,
                                         const uint16_t *priorities, size_t count,
                                         uint32_t first SPRQ_OPTIONAL, sprq_error *error);

/** Pushes an object into a level, which must be this queue's. Returns false if there was no room.
 *
 * A NULL handle means level 0, so an object whose fields are all zero is safe to push.
 */
static inline bool sprq_queue_push(sprq_queue *queue, sprq_level *level, uint32_t object)
    SPRQ_C_ONLY {
    if (SPRQ_LIKELY(level && level->next < 0)) {
        ((uint32_t *)(void *)level)[level->next++] = object;
        return true;
    }
    if (!level || level->spills)
        return sprq_queue_push_call(queue, level, object);
    level->next++;
    return false;
}

/** Pushes an object whose priority is a Sonic 1 or 2 byte. This is the inline form of
 * sprq_queue_push_priority. */
static inline sprq_status sprq_queue_push_byte(sprq_queue *queue, uint8_t priority, uint32_t object,
                                               sprq_error *error) SPRQ_C_ONLY {
    static sprq_level *const no_levels[8] = {NULL}; /* so that a loop tests `queue` only once */
    sprq_level *level = (queue ? (sprq_level *const *)(void *)queue : no_levels)[priority & 7];
    if (!SPRQ_LIKELY(level != NULL))
        return sprq_queue_push_priority(queue, SPRQ_PRIORITY_BYTE, priority, object, error);
    sprq_queue_push(queue, level, object);
    return SPRQ_OK;
}

/** Pushes an object whose priority is a Sonic 3 & Knuckles word. This is the inline form of
 * sprq_queue_push_priority. */
static inline sprq_status sprq_queue_push_word(sprq_queue *queue, uint16_t priority,
                                               uint32_t object, sprq_error *error) SPRQ_C_ONLY {
    if (!SPRQ_LIKELY((priority & ~0x380) == 0))
        return sprq_queue_push_priority(queue, SPRQ_PRIORITY_WORD, priority, object, error);
    return sprq_queue_push_byte(queue, (uint8_t)(priority >> 7), object, error);
}

/** Converts a priority to another kind, so that it names the same level. It fails with
 * SPRQ_ERROR_DATA if the priority names no level, or one that the other kind lacks. */
SPRQ_API sprq_status sprq_priority_convert(sprq_priority_kind from, uint32_t priority,
                                           sprq_priority_kind to, uint32_t *converted,
                                           sprq_error *error);

/** Returns a kind's name, such as "word", or NULL for an unknown value. */
SPRQ_API const char *sprq_priority_kind_name(sprq_priority_kind kind);

/** Finds a kind of priority by name, in any letter case. */
SPRQ_API sprq_status sprq_priority_kind_from_name(const char *name, sprq_priority_kind *kind,
                                                  sprq_error *error);

SPRQ_END_DECLS

#endif
