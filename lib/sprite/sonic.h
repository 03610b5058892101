/* Inside the Sonic pipeline. One builder serves every game; a row of sonic_games is how they
 * differ. */
#ifndef SPRQI_SONIC_H
#define SPRQI_SONIC_H

#include "sprite/pieces.h"
#include "sprite/queue.h"
#include "sprq/sonic.h"

enum {
    SPRQI_SONIC_LEVELS = 8,
    SPRQI_SONIC_LEVEL_SIZE = 63,
    SPRQI_SONIC_ENTRIES = 80,
    SPRQI_SONIC_QUEUED = 512, /* the most objects in one job: a full queue, rounded up */
    SPRQI_SONIC_BLOCK = 16,   /* numbers that are taken from the queue together */
    SPRQI_SONIC_GROUPS = SPRQI_SONIC_QUEUED / 64
};

/* Where the fields of a record in RAM are. */
typedef struct sprqi_sonic_record {
    uint8_t size, flags, art_tile, mappings, x, y, screen_y, width, height, priority, frame;
    uint8_t child_count, children; /* the count's low byte */
} sprqi_sonic_record;

typedef struct sprqi_sonic_game {
    const char *name;
    sprq_priority_kind priority;
    sprq_mappings_format mappings;
    uint8_t frame_mask;
    uint8_t world_flags; /* any of these means world coordinates */
    uint8_t multi_flag;  /* or 0 */
    uint16_t y_wrap;     /* for objects of the assumed height, and for children */
    bool spills;
    bool has_backgrounds; /* flag 3 picks other cameras */
    bool overruns;        /* a frame begun in the table is counted to its end */
    bool skips_unmapped;  /* in RAM, mappings at address 0 mean no object */
    bool is_s3k;          /* wraps by the view, culls pieces, keeps its links, and has no ids */
    sprqi_sonic_record record, multi_record;
} sprqi_sonic_game;

/* How an object with given flags is placed and culled. */
enum {
    SPRQI_SONIC_CAMERA = 0x0C, /* 4 times the camera's number; 0 is the screen's */
    SPRQI_SONIC_BY_HEIGHT = 0x10,
    SPRQI_SONIC_WRAPS = 0x20,
    SPRQI_SONIC_NEVER_CULLED = 0x80
};

/* The flags that decide that, as a number below 16. */
SPRQI_INLINE int sprqi_sonic_mode(int flags) {
    return (flags >> 2 & 7) | (flags >> 3 & 8);
}

typedef struct sprqi_sonic_culler {
    uint8_t modes[16];
    uint16_t cameras[4][2];
    uint16_t y_wrap;
    sprqi_priority_coding priority;
} sprqi_sonic_culler;

/* A piece or an entry in the making is 64 bits, laid out so that one addition places it. A carry
 * out of Y lands in a spare bit. X is kept to 9 bits, so it has no carry. */
enum {
    SPRQI_SONIC_Y_SHIFT = 16,
    SPRQI_SONIC_FLIPS_SHIFT = 35, /* as in the attribute's top byte, which they are to toggle */
    SPRQI_SONIC_SIZE_SHIFT = 40,
    SPRQI_SONIC_ATTRIBUTE_SHIFT = 48,
    SPRQI_SONIC_STRIDE = 4 /* pieces that are placed together, so arrays have that many to spare */
};

/* A frame that has been checked and unpacked, under one pair of flips. */
typedef struct sprqi_sonic_frame {
    uint64_t key; /* 0 in a free slot */
    uint16_t first, count;
    uint32_t stored; /* where its pieces are in the mappings */
} sprqi_sonic_frame;

enum { SPRQI_SONIC_SLOT_BITS = 11, SPRQI_SONIC_CACHED_PIECES = 4096 };

typedef struct sprqi_sonic_cache {
    sprqi_sonic_frame slots[1 << SPRQI_SONIC_SLOT_BITS];
    uint64_t pieces[SPRQI_SONIC_CACHED_PIECES + (int)SPRQI_SONIC_STRIDE];
    int frame_count, piece_count;
} sprqi_sonic_cache;

/* 64 objects of a job, a bit each. */
typedef struct sprqi_sonic_group {
    uint64_t on_screen, was_on_screen;
    uint64_t level_bits[3];
    uint64_t queued;
} sprqi_sonic_group;

/* One build. */
typedef struct sprqi_sonic_job {
    /* For each object. Vector tiers keep what goes into the groups in `results` on the way. */
    SPRQI_ALIGNED(64) uint64_t keys[SPRQI_SONIC_QUEUED];
    uint64_t origins[SPRQI_SONIC_QUEUED]; /* what to add to its pieces */
    uint32_t results[SPRQI_SONIC_QUEUED];
    uint64_t entries[SPRQI_SONIC_ENTRIES + (int)SPRQI_SONIC_STRIDE];
    sprqi_sonic_group groups[SPRQI_SONIC_GROUPS];
    uint64_t levels[SPRQI_SONIC_LEVELS][SPRQI_SONIC_GROUPS]; /* the objects in each */

    sprq_sonic_object *objects;
    const sprq_sonic_child *children;
    size_t count, child_count, dropped;
    /* The objects from front to back, or NULL to take them all and sort them by priority. */
    const uint32_t *order;
    uint32_t failed; /* the object that an error is about */
} sprqi_sonic_job;

SPRQI_INLINE uint32_t sprqi_sonic_number(const sprqi_sonic_job *job, size_t i) {
    return job->order ? job->order[i] : (uint32_t)i;
}

struct sprq_sonic {
    const sprqi_sonic_game *game;
    sprq_tier tier;
    sprq_queue *queue;
    uint16_t queue_address;
    sprq_bytes mappings;
    sprqi_sonic_culler culler;
    sprqi_sonic_job job;
    sprqi_sonic_cache cache;
    uint32_t order[SPRQI_SONIC_QUEUED + SPRQI_SONIC_BLOCK];
    /* Records copied from RAM. */
    sprq_sonic_object objects[SPRQI_SONIC_QUEUED];
    sprq_sonic_child children[SPRQI_SONIC_QUEUED * SPRQ_SONIC_MAX_CHILDREN];
};

/* Checks the arguments that both kinds of build share. */
SPRQI_PRIVATE sprq_status sprqi_sonic_check_build(const sprq_sonic *sonic, sprq_sonic_view view,
                                                  sprq_buffer table, sprq_error *error);

/* Builds the table for sonic->job. A job with no order also fails, with no message, unless
 * every priority is one of the game's eight. */
SPRQI_PRIVATE sprq_status sprqi_sonic_run(sprq_sonic *sonic, sprq_sonic_view view, uint8_t *table,
                                          sprq_sonic_counts *counts, sprq_error *error);

/* Placing takes the count of entries so far, which is below 80, and returns the new one. That may
 * pass 80, and is SPRQI_SONIC_FAILED after an error. */
enum { SPRQI_SONIC_FAILED = 1 << 20 };

/* Places the job's i-th object, whatever it is and whether or not its frames are cached. */
SPRQI_PRIVATE int sprqi_sonic_place_object(sprq_sonic *sonic, size_t i, int count,
                                           sprq_error *error);

/* Most frames take one stride, so there is no branch on their length to mispredict. */
SPRQI_INLINE void sprqi_sonic_place_stride(uint64_t *entries, const uint64_t *pieces,
                                           uint64_t origin) {
    uint64_t a = pieces[0], b = pieces[1], c = pieces[2], d = pieces[3];
    entries[0] = a + origin, entries[1] = b + origin;
    entries[2] = c + origin, entries[3] = d + origin;
}

SPRQI_INLINE uint64_t sprqi_sonic_origin(const sprq_sonic_object *object, int x, int y) {
    return (uint64_t)object->art_tile << SPRQI_SONIC_ATTRIBUTE_SHIFT |
           (uint32_t)y << SPRQI_SONIC_Y_SHIFT | ((uint32_t)x & 0x1FF);
}

/* A key is the set, the frame and these flags, with a low bit so as never to be 0. No frame is
 * cached with SPRQ_SONIC_MULTI in a game that has it, so such an object always misses. */
enum {
    SPRQI_SONIC_FLIPS = SPRQ_SONIC_FLIP_X | SPRQ_SONIC_FLIP_Y,
    SPRQI_SONIC_KEY_FLAGS = SPRQI_SONIC_FLIPS | SPRQ_SONIC_STATIC | SPRQ_SONIC_MULTI
};

SPRQI_INLINE uint64_t sprqi_sonic_key(uint32_t mappings, unsigned frame, unsigned flags) {
    return (uint64_t)mappings << 32 | frame << 24 | (flags & SPRQI_SONIC_KEY_FLAGS) << 16 | 1;
}

/* The slot that holds a key, or the free one where it belongs. */
SPRQI_INLINE sprqi_sonic_frame *sprqi_sonic_slot(sprqi_sonic_cache *cache, uint64_t key) {
    size_t slot = (size_t)sprqi_hash(key, SPRQI_SONIC_SLOT_BITS);
    while (!SPRQ_LIKELY(cache->slots[slot].key == key) && cache->slots[slot].key != 0)
        slot = (slot + 1) % SPRQI_COUNT(cache->slots);
    return &cache->slots[slot];
}

#endif
