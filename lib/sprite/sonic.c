#include "sprite/sonic.h"

#include "base/names.h"
#include "base/tier.h"

enum { SONIC_LARGEST_ROM = 1 << 24 };

/* clang-format off */
#define SONIC_RECORD(width_at) {                                                                   \
    .size = 0x40, .flags = 1, .art_tile = 2, .mappings = 4, .x = 8, .y = 0xC, .screen_y = 0xA,     \
    .width = (width_at), .height = 0x16, .priority = 0x18, .frame = 0x1A}
#define SONIC_MULTI_RECORD {                                                                       \
    .size = 0x40, .flags = 1, .art_tile = 2, .mappings = 4, .x = 8, .y = 0xC, .screen_y = 0xC,     \
    .width = 0xE, .height = 0x14, .priority = 0x18, .frame = 0xB, .child_count = 0xF,              \
    .children = 0x10}
#define SONIC_S3K_RECORD {                                                                         \
    .size = 0x4A, .flags = 4, .art_tile = 0xA, .mappings = 0xC, .x = 0x10, .y = 0x14,              \
    .screen_y = 0x14, .width = 7, .height = 6, .priority = 8, .frame = 0x22, .child_count = 0x17,  \
    .children = 0x18}
static const sprqi_sonic_game sonic_games[SPRQ_SONIC_GAME_COUNT] = {
    {.name = "s1", .priority = SPRQ_PRIORITY_BYTE, .mappings = SPRQ_MAPPINGS_S1,
     .frame_mask = 0x7F, .world_flags = 0x0C, .y_wrap = 0xFFFF, .has_backgrounds = true,
     .record = SONIC_RECORD(0x19), .multi_record = SONIC_RECORD(0x19)},
    {.name = "s2", .priority = SPRQ_PRIORITY_BYTE, .mappings = SPRQ_MAPPINGS_S2,
     .frame_mask = 0xFF, .world_flags = 0x4C, .multi_flag = 0x40, .y_wrap = 0x7FF, .overruns = true,
     .record = SONIC_RECORD(0x19), .multi_record = SONIC_MULTI_RECORD},
    {.name = "s3", .priority = SPRQ_PRIORITY_WORD, .mappings = SPRQ_MAPPINGS_S3K,
     .frame_mask = 0xFF, .world_flags = 0x04, .multi_flag = 0x40, .is_s3k = true,
     .record = SONIC_S3K_RECORD, .multi_record = SONIC_S3K_RECORD},
    {.name = "sk", .priority = SPRQ_PRIORITY_WORD, .mappings = SPRQ_MAPPINGS_S3K,
     .frame_mask = 0xFF, .world_flags = 0x04, .multi_flag = 0x40, .spills = true, .is_s3k = true,
     .record = SONIC_S3K_RECORD, .multi_record = SONIC_S3K_RECORD},
    {.name = "s1fixed", .priority = SPRQ_PRIORITY_POINTER, .mappings = SPRQ_MAPPINGS_S2,
     .frame_mask = 0xFF, .world_flags = 0x4C, .multi_flag = 0x40, .y_wrap = 0xFFFF,
     .skips_unmapped = true, .record = SONIC_RECORD(0x23), .multi_record = SONIC_MULTI_RECORD},
};
#undef SONIC_RECORD
#undef SONIC_MULTI_RECORD
#undef SONIC_S3K_RECORD
/* clang-format on */

SPRQI_DEFINE_NAMES(sprq_sonic_game, game, sonic_games, "game")

sprq_priority_kind sprq_sonic_priority_kind(sprq_sonic_game game) {
    return (unsigned)game < SPRQ_SONIC_GAME_COUNT ? sonic_games[game].priority
                                                  : SPRQ_PRIORITY_LEVEL;
}

static int sonic_mode_of(const sprqi_sonic_game *game, int flags) {
    int by_height = game->is_s3k || flags & SPRQ_SONIC_OWN_HEIGHT ? SPRQI_SONIC_BY_HEIGHT : 0;
    if (!(flags & game->world_flags))
        return flags & game->multi_flag ? by_height : (int)SPRQI_SONIC_NEVER_CULLED;
    int camera = game->has_backgrounds ? flags & SPRQI_SONIC_CAMERA : 4;
    return camera | by_height | (game->is_s3k || !by_height ? SPRQI_SONIC_WRAPS : 0);
}

sprq_status sprq_sonic_create(const sprq_sonic_desc *desc, sprq_sonic **sonic, sprq_error *error) {
    sprq_sonic_desc wanted;
    SPRQI_REQUIRE(sonic, error);
    *sonic = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    SPRQI_TRY(sprqi_check_range("game", wanted.game, 0, SPRQ_SONIC_GAME_COUNT - 1, error));
    SPRQI_TRY(sprqi_tier_resolve(&wanted.tier, error));
    SPRQI_TRY(sprqi_check_size("mappings", wanted.mappings.data, wanted.mappings.size, 0, error));
    if (wanted.mappings.size > SONIC_LARGEST_ROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the mappings are over the 68000's 16 MiB");
    uint16_t queue_address =
        (uint16_t)(wanted.queue_address ? wanted.queue_address : (unsigned)SPRQI_QUEUE_ADDRESS);
    if (queue_address % 2 || queue_address > 0x10000 - SPRQ_SONIC_QUEUE_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "queue_address $%X is odd or too near the end of RAM",
                          wanted.queue_address);

    sprq_sonic *made = (sprq_sonic *)sprqi_alloc_aligned(sizeof *made + wanted.mappings.size);
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->game = &sonic_games[wanted.game];
    made->tier = wanted.tier;
    made->queue_address = queue_address;
    made->mappings = sprqi_bytes(made + 1, wanted.mappings.size);
    if (wanted.mappings.size > 0)
        memcpy(made + 1, wanted.mappings.data, wanted.mappings.size);
    made->culler.priority = sprqi_priority_codings[made->game->priority];
    for (int flags = 0; flags < SPRQ_SONIC_ON_SCREEN; flags++)
        made->culler.modes[sprqi_sonic_mode(flags)] = (uint8_t)sonic_mode_of(made->game, flags);

    sprq_queue_desc queue = {.struct_size = sizeof queue,
                             .levels = SPRQI_SONIC_LEVELS,
                             .capacity = SPRQI_SONIC_LEVEL_SIZE,
                             .spill = made->game->spills,
                             .tier = wanted.tier};
    sprq_status status = sprq_queue_create(&queue, &made->queue, error);
    if (status == SPRQ_OK)
        *sonic = made;
    else
        sprq_sonic_destroy(made);
    return status;
}

void sprq_sonic_destroy(sprq_sonic *sonic) {
    if (sonic)
        sprq_queue_destroy(sonic->queue);
    sprqi_free_aligned(sonic);
}

sprq_queue *sprq_sonic_queue(sprq_sonic *sonic) {
    return sonic ? sonic->queue : NULL;
}

sprq_status sprqi_sonic_check_build(const sprq_sonic *sonic, sprq_sonic_view view,
                                    sprq_buffer table, sprq_error *error) {
    SPRQI_REQUIRE(sonic, error);
    if (!table.data || table.size < SPRQ_SONIC_TABLE_SIZE)
        return sprqi_check_size("table", table.data, table.size, SPRQ_SONIC_TABLE_SIZE, error);
    if (view.reserved > SPRQI_SONIC_ENTRIES)
        return sprqi_check_range("reserved", view.reserved, 0, SPRQI_SONIC_ENTRIES, error);
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status sonic_start_job(sprqi_sonic_job *job, sprq_sonic_object *objects,
                                         size_t object_count, const sprq_sonic_child *children,
                                         size_t child_count, sprq_error *error) {
    if (object_count > 0)
        SPRQI_REQUIRE(objects, error);
    if (child_count > 0)
        SPRQI_REQUIRE(children, error);
    job->objects = objects;
    job->count = object_count;
    job->order = NULL;
    job->children = children;
    job->child_count = child_count;
    job->dropped = 0;
    return SPRQ_OK;
}

/* Whether whole blocks of numbers are all below `limit`. Compilers vectorise this. */
static bool sonic_are_below(const uint32_t *numbers, size_t count, uint32_t limit) {
    enum { LANES = 4 };
    uint32_t too_large[LANES] = {0};
    for (size_t block = 0; block < count; block += SPRQI_SONIC_BLOCK) {
        SPRQI_UNROLL
        for (size_t first = 0; first < SPRQI_SONIC_BLOCK; first += LANES)
            for (size_t i = 0; i < LANES; i++)
                too_large[i] |= numbers[block + first + i] >= limit ? UINT32_MAX : 0;
    }
    return !(too_large[0] | too_large[1] | too_large[2] | too_large[3]);
}

/* Narrows a started job to those of its objects that are in the queue, front first. Numbers are
 * copied in whole blocks, so that few branches depend on the length of a level. The 64th number of
 * a level is the start of its sprq_level. */
static sprq_status sonic_take_queue(sprq_sonic *sonic, sprq_error *error) {
    enum { BLOCK = SPRQI_SONIC_BLOCK, REST = SPRQI_SONIC_LEVEL_SIZE + 1 - BLOCK };
    sprqi_sonic_job *job = &sonic->job;
    const sprq_queue *queue = sonic->queue;
    uint32_t *order = sonic->order;
    size_t queued = 0, dropped = 0;
    SPRQI_UNROLL
    for (int level = 0; level < SPRQI_SONIC_LEVELS; level++) {
        const uint32_t *numbers = sprqi_queue_first(queue, level);
        size_t length = (size_t)sprqi_queue_length(queue, level);
        dropped += sprqi_queue_dropped(queue, level);
        memcpy(order + queued, numbers, BLOCK * sizeof *order);
        if (length > BLOCK)
            memcpy(order + queued + BLOCK, numbers + BLOCK, REST * sizeof *order);
        queued += length;
    }
    memset(order + queued, 0, BLOCK * sizeof *order);
    if (!sonic_are_below(order, queued, (uint32_t)SPRQI_MIN(job->count, UINT32_MAX)))
        for (size_t i = 0; i < queued; i++)
            if (order[i] >= job->count)
                return sprqi_queue_unknown_object(order[i], job->count, error);
    job->order = order;
    job->count = queued;
    job->dropped = dropped;
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status sonic_run_queue(sprq_sonic *sonic, sprq_sonic_view view, sprq_buffer table,
                                         sprq_sonic_counts *counts, sprq_error *error) {
    SPRQI_TRY(sonic_take_queue(sonic, error));
    sprq_status status = sprqi_sonic_run(sonic, view, (uint8_t *)table.data, counts, error);
    if (status != SPRQ_OK)
        return sprqi_error_at(error, status, "object %u", sonic->job.failed);
    sprq_queue_clear(sonic->queue);
    return SPRQ_OK;
}

sprq_status sprq_sonic_build(sprq_sonic *sonic, sprq_sonic_view view, sprq_sonic_object *objects,
                             size_t object_count, const sprq_sonic_child *children,
                             size_t child_count, sprq_buffer table, sprq_sonic_counts *counts,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_sonic_check_build(sonic, view, table, error));
    SPRQI_TRY(sonic_start_job(&sonic->job, objects, object_count, children, child_count, error));
    return sonic_run_queue(sonic, view, table, counts, error);
}

static bool sonic_queue_is_empty(const sprq_queue *queue) {
    int64_t used = 0;
    SPRQI_UNROLL
    for (int level = 0; level < SPRQI_SONIC_LEVELS; level++)
        used |= queue->levels[level]->next ^ -SPRQI_SONIC_LEVEL_SIZE;
    return used == 0;
}

sprq_status sprq_sonic_build_all(sprq_sonic *sonic, sprq_sonic_view view,
                                 sprq_sonic_object *objects, size_t object_count,
                                 const sprq_sonic_child *children, size_t child_count,
                                 sprq_buffer table, sprq_sonic_counts *counts, sprq_error *error) {
    SPRQI_TRY(sprqi_sonic_check_build(sonic, view, table, error));
    SPRQI_TRY(sonic_start_job(&sonic->job, objects, object_count, children, child_count, error));
    if (object_count <= SPRQI_SONIC_QUEUED && sonic_queue_is_empty(sonic->queue) &&
        sprqi_sonic_run(sonic, view, (uint8_t *)table.data, counts, NULL) == SPRQ_OK)
        return SPRQ_OK;

    /* The long way takes any job, and explains any failure. */
    sprq_status status = SPRQ_OK;
    for (size_t i = 0; i < object_count && status == SPRQ_OK; i++)
        status = sprq_queue_push_priority(sonic->queue, sonic->game->priority, objects[i].priority,
                                          (uint32_t)i, error);
    if (status == SPRQ_OK)
        status = sonic_run_queue(sonic, view, table, counts, error);
    sprq_queue_clear(sonic->queue);
    return status;
}
