/* BuildSprites, in passes: cull every object, sort them into levels, place the pieces of those on
 * screen until the table is full, and store the entries. A level is a set of bits, so that objects
 * taken in array order are sorted without being moved. */
#include "simd/vector.h"
#include "sprite/sonic.h"

SPRQI_INLINE size_t sonic_group_count(const sprqi_sonic_job *job) {
    return (job->count + 63) / 64;
}

/* Every game's tests come to one: the far edge, from the camera, lies within the screen widened by
 * the object. Says whether each priority names a level. */
static bool sonic_cull_scalar(const sprqi_sonic_culler *culler, sprqi_sonic_job *job) {
    uint32_t levels = 0;
    for (size_t first = 0; first < job->count; first += 64) {
        sprqi_sonic_group group = {.on_screen = 0};
        for (size_t i = SPRQI_MIN(first + 64, job->count); i-- > first;) {
            sprq_sonic_object object = job->objects[sprqi_sonic_number(job, i)];
            int mode = culler->modes[sprqi_sonic_mode(object.flags)];
            const uint16_t *camera = culler->cameras[(mode & SPRQI_SONIC_CAMERA) / 4];
            int width = object.width, height = mode & SPRQI_SONIC_BY_HEIGHT ? object.height : 32;
            int right = (object.x - camera[0] + width) & 0xFFFF;
            int bottom = (object.y - camera[1] + height) &
                         (mode & SPRQI_SONIC_WRAPS ? culler->y_wrap : 0xFFFF);
            bool kept = (right < 320 + 2 * width && bottom < 224 + 2 * height) ||
                        mode & SPRQI_SONIC_NEVER_CULLED;
            if (kept) {
                job->keys[i] = sprqi_sonic_key(object.mappings, object.frame, object.flags);
                job->origins[i] =
                    sprqi_sonic_origin(&object, right - width + 128, bottom - height + 128);
            }
            group.on_screen = group.on_screen * 2 + kept;
            group.was_on_screen = group.was_on_screen * 2 + (object.flags >> 7);

            uint32_t level = sprqi_priority_decode(culler->priority, object.priority);
            SPRQI_UNROLL
            for (int bit = 0; bit < 3; bit++)
                group.level_bits[bit] = group.level_bits[bit] * 2 + (level >> bit & 1);
            levels |= level;
        }
        job->groups[first / 64] = group;
    }
    return levels < SPRQI_SONIC_LEVELS;
}

/* Leaves each level its first 63 objects, and drops the rest or passes them to the next. */
SPRQI_INLINE void sonic_limit_levels(sprqi_sonic_job *job, bool spills) {
    job->dropped = 0;
    for (int level = 0; level < SPRQI_SONIC_LEVELS; level++) {
        int room = SPRQI_SONIC_LEVEL_SIZE;
        for (size_t group = 0; group < sonic_group_count(job); group++) {
            uint64_t excess = job->levels[level][group];
            int count = sprqi_count_bits(excess);
            if (count <= room) {
                room -= count;
                continue;
            }
            for (; room > 0; room--, count--)
                excess &= excess - 1;
            job->levels[level][group] ^= excess;
            if (spills && level + 1 < SPRQI_SONIC_LEVELS)
                job->levels[level + 1][group] |= excess;
            else {
                job->groups[group].queued ^= excess;
                job->dropped += (size_t)count;
            }
        }
    }
}

/* Returns how many levels it filled in. Objects that have an order already are one level. */
SPRQI_INLINE int sonic_sort(sprqi_sonic_job *job, bool spills) {
    for (size_t number = 0; number < sonic_group_count(job); number++) {
        sprqi_sonic_group *group = &job->groups[number];
        uint64_t all = UINT64_MAX >> (64 - SPRQI_MIN(job->count - 64 * number, (size_t)64));
        uint64_t ones = group->level_bits[0], twos = group->level_bits[1];
        uint64_t fours = group->level_bits[2];
        job->levels[0][number] = group->queued = all;
        if (job->order)
            continue;
        SPRQI_UNROLL
        for (int level = 0; level < SPRQI_SONIC_LEVELS; level++)
            job->levels[level][number] = all & (level & 4 ? fours : ~fours) &
                                         (level & 2 ? twos : ~twos) & (level & 1 ? ones : ~ones);
    }
    if (job->order)
        return 1;
    if (job->count > SPRQI_SONIC_LEVEL_SIZE)
        sonic_limit_levels(job, spills);
    return SPRQI_SONIC_LEVELS;
}

SPRQI_INLINE int sonic_place(sprq_sonic *sonic, int reserved, sprq_error *error) {
    sprqi_sonic_job *job = &sonic->job;
    size_t count = (size_t)reserved, groups = sonic_group_count(job);
    int levels = sonic_sort(job, sonic->game->spills);
    for (int level = 0; level < levels; level++)
        for (size_t group = 0; group < groups; group++)
            for (uint64_t left = job->levels[level][group] & job->groups[group].on_screen; left;
                 left &= left - 1) {
                if (count >= SPRQI_SONIC_ENTRIES)
                    return (int)count;
                size_t i = 64 * group + (unsigned)sprqi_lowest_bit(left);
                const sprqi_sonic_frame *frame = sprqi_sonic_slot(&sonic->cache, job->keys[i]);
                size_t pieces = frame->count;
                if (!SPRQ_LIKELY(frame->key == job->keys[i] && pieces <= SPRQI_SONIC_STRIDE)) {
                    count = (size_t)sprqi_sonic_place_object(sonic, i, (int)count, error);
                    continue;
                }
                sprqi_sonic_place_stride(job->entries + count, sonic->cache.pieces + frame->first,
                                         job->origins[i]);
                count += pieces;
            }
    return (int)count;
}

/* Stores the entries from `first` up to `end`, each linked to the next. X = 0 would mask other
 * sprites, so it becomes 1. */
static void sonic_store_scalar(const uint64_t *entries, int first, int end, uint8_t *table) {
    for (int i = first; i < end; i++) {
        uint64_t entry = entries[i];
        unsigned x = entry & 0x1FF, flips = entry >> SPRQI_SONIC_FLIPS_SHIFT & 3;
        sprqi_store_be16(table + 8 * i, (unsigned)(entry >> SPRQI_SONIC_Y_SHIFT));
        table[8 * i + 2] = (uint8_t)(entry >> SPRQI_SONIC_SIZE_SHIFT);
        table[8 * i + 3] = (uint8_t)(i + 1);
        sprqi_store_be16(table + 8 * i + 4,
                         (unsigned)(entry >> SPRQI_SONIC_ATTRIBUTE_SHIFT) ^ flips << 11);
        sprqi_store_be16(table + 8 * i + 6, x ? x : 1);
    }
}

typedef struct sonic_passes {
    bool (*cull)(const sprqi_sonic_culler *culler, sprqi_sonic_job *job);
    int (*place)(sprq_sonic *sonic, int reserved, sprq_error *error);
    void (*store)(const uint64_t *entries, int first, int end, uint8_t *table);
} sonic_passes;

static const sonic_passes sonic_passes_scalar = {
    .cull = sonic_cull_scalar, .place = sonic_place, .store = sonic_store_scalar};

#define SPRQI_KERNELS "sprite/sonic_build.inc"
#include "simd/each_tier.inc"

/* Few objects come or go in a frame, so only those are written to. */
static void sonic_update_flags(const sprqi_sonic_job *job) {
    for (size_t number = 0; number < sonic_group_count(job); number++) {
        const sprqi_sonic_group *group = &job->groups[number];
        for (uint64_t left = (group->on_screen ^ group->was_on_screen) & group->queued; left;
             left &= left - 1) {
            int bit = sprqi_lowest_bit(left);
            uint8_t *flags =
                &job->objects[sprqi_sonic_number(job, 64 * number + (size_t)bit)].flags;
            *flags = (uint8_t)((*flags & ~SPRQ_SONIC_ON_SCREEN) |
                               (uint8_t)(group->on_screen >> bit << 7));
        }
    }
}

/* Sonic 3 links all 80 entries, and hides the rest at Y = 0. The others end the list. */
static void sonic_end_list(const sprqi_sonic_game *game, int count, uint8_t *table) {
    if (game->is_s3k)
        for (int i = count; i < SPRQI_SONIC_ENTRIES; i++) {
            sprqi_store_be16(table + 8 * i, 0);
            table[8 * i + 3] = (uint8_t)(i + 1);
        }
    else if (count < SPRQI_SONIC_ENTRIES)
        memset(table + 8 * count, 0, 4);
    if (game->is_s3k || count == SPRQI_SONIC_ENTRIES)
        table[8 * (SPRQI_SONIC_ENTRIES - 1) + 3] = 0;
}

sprq_status sprqi_sonic_run(sprq_sonic *sonic, sprq_sonic_view view, uint8_t *table,
                            sprq_sonic_counts *counts, sprq_error *error) {
    static const sonic_passes *const tiers[SPRQ_TIER_COUNT] = SPRQI_BY_TIER(sonic_passes);
    const sonic_passes *passes = tiers[sonic->tier];
    const sprqi_sonic_game *game = sonic->game;
    sprqi_sonic_job *job = &sonic->job;
    const uint16_t cameras[4][2] = {{128, 128},
                                    {view.camera_x, view.camera_y},
                                    {view.background_x, view.background_y},
                                    {view.background2_x, view.background2_y}};
    memcpy(sonic->culler.cameras, cameras, sizeof cameras);
    sonic->culler.y_wrap = game->is_s3k ? view.y_wrap : game->y_wrap;
    if (!passes->cull(&sonic->culler, job) && !job->order)
        return SPRQ_ERROR_DATA;
    int count = passes->place(sonic, view.reserved, error);
    if (count == SPRQI_SONIC_FAILED)
        return SPRQ_ERROR_DATA;

    int stored = SPRQI_MIN(count, (int)SPRQI_SONIC_ENTRIES);
    count = game->overruns ? count : stored;
    sonic_update_flags(job);
    passes->store(job->entries, view.reserved, stored, table);
    sonic_end_list(game, count, table);
    if (counts) {
        counts->sprites = count;
        counts->dropped = job->dropped;
    }
    return SPRQ_OK;
}
