/* The pipeline in place, on a game's queue and object records in 68000 RAM. */
#include "sprite/sonic.h"

enum {
    SONIC_RAM_SIZE = 0x10000,
    SONIC_RAM_LEVEL = SPRQ_SONIC_QUEUE_SIZE / SPRQI_SONIC_LEVELS,
    SONIC_RAM_LEVEL_FULL = 2 * SPRQI_SONIC_LEVEL_SIZE,
    SONIC_RAM_CHILD = 6
};

/* The queue keeps a word, which sign extension takes to RAM only from $8000 up. */
static sprq_status sonic_ram_check_object(const sprq_sonic *sonic, uint32_t address,
                                          sprq_error *error) {
    uint32_t bank = address >> 16, word = address & 0xFFFF;
    if ((bank == 0 || (bank & 0xFF) == 0xFF) && word % 2 == 0 && word >= 0x8000 &&
        word + sonic->game->record.size <= SONIC_RAM_SIZE)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "object $%04X: a record must be at an even address from $FF8000 to $FF%04X",
                      address, SONIC_RAM_SIZE - sonic->game->record.size);
}

/* A level starts with the number of bytes in use after that word. */
static sprq_status sonic_ram_level(const sprq_sonic *sonic, sprq_buffer ram, int number,
                                   uint8_t **level, unsigned *used, sprq_error *error) {
    *level = (uint8_t *)ram.data + sonic->queue_address + number * SONIC_RAM_LEVEL;
    *used = sprqi_load_be16(*level);
    if (*used <= SONIC_RAM_LEVEL_FULL && *used % 2 == 0)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "level %d of the queue, at $FF%04X, has a length of %u bytes", number,
                      sonic->queue_address + number * SONIC_RAM_LEVEL, *used);
}

static sprq_status sonic_ram_priority(const sprq_sonic *sonic, const uint8_t *record,
                                      int32_t priority, int *level, sprq_error *error) {
    const sprqi_sonic_game *game = sonic->game;
    const uint8_t *field = record + game->record.priority;
    if (priority == -1 && record[game->record.flags] & game->multi_flag && !game->is_s3k)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a multi-sprite record has no priority field, so pass its priority");
    if (priority == -1)
        priority = game->priority == SPRQ_PRIORITY_BYTE ? *field : sprqi_load_be16(field);
    return sprqi_priority_level(game->priority, (uint32_t)priority, sonic->queue_address,
                                SPRQI_SONIC_LEVELS, level, error);
}

sprq_status sprq_sonic_display_ram(const sprq_sonic *sonic, sprq_buffer ram, uint32_t object,
                                   int32_t priority, bool *queued, sprq_error *error) {
    int number;
    SPRQI_REQUIRE(sonic, error);
    SPRQI_TRY(sprqi_check_size("ram", ram.data, ram.size, SONIC_RAM_SIZE, error));
    SPRQI_TRY(sonic_ram_check_object(sonic, object, error));
    sprq_status status = sonic_ram_priority(sonic, (const uint8_t *)ram.data + (uint16_t)object,
                                            priority, &number, error);
    if (status != SPRQ_OK)
        return sprqi_error_at(error, status, "object $%04X", object & 0xFFFF);

    uint8_t *level;
    unsigned used;
    do
        SPRQI_TRY(sonic_ram_level(sonic, ram, number, &level, &used, error));
    while (used == SONIC_RAM_LEVEL_FULL && sonic->game->spills && ++number < SPRQI_SONIC_LEVELS);
    if (used < SONIC_RAM_LEVEL_FULL) {
        sprqi_store_be16(level, used + 2);
        sprqi_store_be16(level + used + 2, object);
    }
    if (queued)
        *queued = used < SONIC_RAM_LEVEL_FULL;
    return SPRQ_OK;
}

/* Copies a record into the job, unless the game would skip it. */
static void sonic_ram_add(sprq_sonic *sonic, const uint8_t *record) {
    const sprqi_sonic_game *game = sonic->game;
    sprqi_sonic_job *job = &sonic->job;
    uint8_t flags = record[game->record.flags];
    const sprqi_sonic_record *at = flags & game->multi_flag ? &game->multi_record : &game->record;
    uint32_t mappings = sprqi_load_be32(record + at->mappings);
    if ((!game->is_s3k && record[0] == 0) || (game->skips_unmapped && mappings == 0))
        return;

    sprq_sonic_object *object = &sonic->objects[job->count];
    object->x = sprqi_load_be16(record + at->x);
    object->y = sprqi_load_be16(record + (flags & game->world_flags ? at->y : at->screen_y));
    object->width = record[at->width];
    object->height = record[at->height];
    object->flags = flags;
    object->frame = record[at->frame];
    object->art_tile = sprqi_load_be16(record + at->art_tile);
    object->mappings = mappings & 0xFFFFFF;
    object->first_child = (uint16_t)job->child_count;
    object->child_count = flags & game->multi_flag ? record[at->child_count] : 0;
    for (int i = 0; i < object->child_count && i < SPRQ_SONIC_MAX_CHILDREN; i++) {
        const uint8_t *stored = record + at->children + i * SONIC_RAM_CHILD;
        sprq_sonic_child child = {
            .x = sprqi_load_be16(stored), .y = sprqi_load_be16(stored + 2), .frame = stored[5]};
        sonic->children[job->child_count++] = child;
    }
    sonic->order[job->count] = (uint32_t)job->count;
    job->count++;
}

sprq_status sprq_sonic_build_ram(sprq_sonic *sonic, sprq_sonic_view view, sprq_buffer ram,
                                 sprq_buffer table, sprq_sonic_counts *counts, sprq_error *error) {
    SPRQI_TRY(sprqi_sonic_check_build(sonic, view, table, error));
    SPRQI_TRY(sprqi_check_size("ram", ram.data, ram.size, SONIC_RAM_SIZE, error));
    uint8_t *memory = (uint8_t *)ram.data;
    uint16_t addresses[SPRQI_SONIC_QUEUED] = {0};
    sprqi_sonic_job *job = &sonic->job;
    job->objects = sonic->objects;
    job->children = sonic->children;
    job->order = sonic->order;
    job->count = job->child_count = job->dropped = 0;
    for (int number = 0; number < SPRQI_SONIC_LEVELS; number++) {
        uint8_t *level;
        unsigned used;
        SPRQI_TRY(sonic_ram_level(sonic, ram, number, &level, &used, error));
        for (unsigned at = 2; at <= used; at += 2) {
            uint16_t address = addresses[job->count] = sprqi_load_be16(level + at);
            SPRQI_TRY(sonic_ram_check_object(sonic, address, error));
            sonic_ram_add(sonic, memory + address);
        }
    }

    sprq_status status = sprqi_sonic_run(sonic, view, (uint8_t *)table.data, counts, error);
    if (status != SPRQ_OK)
        return sprqi_error_at(error, status, "object $%04X", addresses[job->failed]);
    for (size_t i = 0; i < job->count; i++)
        memory[addresses[i] + sonic->game->record.flags] = sonic->objects[i].flags;
    for (int number = 0; number < SPRQI_SONIC_LEVELS; number++)
        sprqi_store_be16(memory + sonic->queue_address + number * SONIC_RAM_LEVEL, 0);
    return SPRQ_OK;
}
