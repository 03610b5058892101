/* DisplaySprite: one push, by each way of naming a level and each way of calling. */
#include "sprq/queue.h"

#include "harness.h"
#include "support/random.h"

#include <assert.h>

enum { LEVELS = 8, CAPACITY = 63, MOST_PUSHES = 256 };

/* The queue as anyone would write it for one game. */
typedef struct plain_level {
    int count;
    uint32_t objects[CAPACITY], dropped;
} plain_level;

/* Each object's priority in every form. A variant reads the one it is about. */
static struct {
    uint32_t count;
    bool stays_full; /* nothing is cleared, so every level fills before timing starts */
    sprq_queue *queue;
    plain_level plain[LEVELS];
    plain_level *plain_pointers[MOST_PUSHES];
    sprq_level *handles[MOST_PUSHES];
    uint16_t bytes[MOST_PUSHES], words[MOST_PUSHES], addresses[MOST_PUSHES];
} job;

static void plain_push(plain_level *level, uint32_t object) {
    if (level->count < CAPACITY)
        level->objects[level->count++] = object;
}

static void counting_clear(void) {
    for (int level = 0; level < LEVELS; level++)
        job.plain[level].count = 0, job.plain[level].dropped = 0;
}

/* The library also counts what it drops. */
static void counting_push(plain_level *level, uint32_t object) {
    if (level->count < CAPACITY)
        level->objects[level->count++] = object;
    else
        level->dropped++;
}

static void plain_clear(void) {
    for (int level = 0; level < LEVELS; level++)
        job.plain[level].count = 0;
}

static void library_clear(void) {
    sprq_queue_clear(job.queue);
}

static struct variant {
    const char *name;
    void (*run)(void *unused);
} variants[32];
static int variant_count;

/* `push` is an expression on the object `i`, and may use the library's `queue`. `clear` empties the
 * queue after each frame. `memory` points to all that they write, lest it be optimised away. */
#define VARIANT(id, label, memory, clear, push)                                                    \
    __attribute__((aligned(64))) static void id(void *unused) {                                    \
        sprq_queue *queue = job.queue;                                                             \
        (void)unused, (void)queue;                                                                 \
        for (uint32_t i = 0, count = job.count; i < count; i++)                                    \
            (push);                                                                                \
        bench_keep(memory);                                                                        \
        if (!job.stays_full)                                                                       \
            clear();                                                                               \
    }                                                                                              \
    __attribute__((constructor(101 + __COUNTER__))) static void id##_register(void) {              \
        assert(variant_count < (int)SPRQI_COUNT(variants));                                        \
        variants[variant_count++] = (struct variant){label, id};                                   \
    }

/* A batch is one call for all the objects, which ends the loop. */
#define BATCH(kind, priorities)                                                                    \
    (sprq_queue_push_all(queue, kind, priorities, count, 0, NULL), i = count)

/* clang-format off */
VARIANT(plain_pointer, "pointer, hand-written (68000: 80 cycles)", &job, plain_clear, plain_push(job.plain_pointers[i], i))
VARIANT(counting_pointer, "pointer, hand-written, counting drops", &job, counting_clear, counting_push(job.plain_pointers[i], i))
VARIANT(inline_pointer, "pointer, inline", queue, library_clear, sprq_queue_push(queue, job.handles[i], i))
VARIANT(called_pointer, "pointer, shared library", queue, library_clear, sprq_queue_push_call(queue, job.handles[i], i))
VARIANT(batched_pointer, "pointer, batched", queue, library_clear, BATCH(SPRQ_PRIORITY_POINTER, job.addresses))

VARIANT(plain_word, "word, hand-written (68000: 92 cycles)", &job, plain_clear, plain_push(&job.plain[job.words[i] >> 7], i))
VARIANT(inline_word, "word, inline", queue, library_clear, sprq_queue_push_word(queue, job.words[i], i, NULL))
VARIANT(called_word, "word, shared library", queue, library_clear, sprq_queue_push_priority(queue, SPRQ_PRIORITY_WORD, job.words[i], i, NULL))
VARIANT(batched_word, "word, batched", queue, library_clear, BATCH(SPRQ_PRIORITY_WORD, job.words))

VARIANT(plain_byte, "byte, hand-written (68000: 112 cycles)", &job, plain_clear, plain_push(&job.plain[job.bytes[i] & 7], i))
VARIANT(inline_byte, "byte, inline", queue, library_clear, sprq_queue_push_byte(queue, job.bytes[i], i, NULL))
VARIANT(called_byte, "byte, shared library", queue, library_clear, sprq_queue_push_priority(queue, SPRQ_PRIORITY_BYTE, job.bytes[i], i, NULL))
VARIANT(batched_byte, "byte, batched", queue, library_clear, BATCH(SPRQ_PRIORITY_BYTE, job.bytes))
/* clang-format on */

/* Add your own here. docs/sprites.md has an example. */

static void compare(const char *levels, uint32_t count, bool full) {
    uint64_t seed = count;
    job.count = count;
    job.stays_full = full;
    for (uint32_t i = 0; i < count; i++) {
        int level = count == LEVELS ? (int)i : random_between(&seed, 0, LEVELS - 1);
        job.plain_pointers[i] = &job.plain[level];
        job.handles[i] = sprq_queue_level(job.queue, level);
        job.bytes[i] = level;
        job.words[i] = level * 0x80;
        job.addresses[i] = 0xAC00 + level * 0x80;
    }
    for (int i = 0; i < variant_count; i++)
        bench_add(variants[i].run, NULL, "%s", variants[i].name);
    bench_compare(count, "one push of %u, %s", count, levels);
}

BENCH_GROUP(queue) {
    bench_check(sprq_queue_create(NULL, &job.queue, &bench_error));
    compare("each into an empty level", LEVELS, false);
    compare("into typical levels", 45, false);
    compare("into crowded levels", MOST_PUSHES, false);
    compare("dropped by full levels (68000: 30 cycles fewer)", 45, true);
    sprq_queue_destroy(job.queue);
}
