#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/file/record.h"
#include "sprq/io/sprites.h"

enum { SONIC_ENTRIES = SPRQ_SONIC_TABLE_SIZE / 8 };

/* Keeps a copy of the bytes, and lists their sprites. */
static sprq_status fill_table(sprq_sprite_table *table, sprq_bytes bytes, sprq_error *error) {
    sprqi_builder copy = {0};
    sprqi_builder_append(&copy, bytes.data, bytes.size);
    SPRQI_TRY(sprqi_builder_finish(&copy, &table->bytes, error));
    table->sprites = SPRQI_NEW(sprq_sprite, SPRQ_SAT_MAX_SPRITES);
    if (!table->sprites)
        return SPRQI_NO_MEMORY(error);
    return sprq_sat_unpack(&table->desc, bytes, table->sprites, SPRQ_SAT_MAX_SPRITES,
                           &table->sprite_count, error);
}

static sprq_status build_queued(sprq_sonic *sonic, sprq_sonic_scene *scene, sprq_buffer bytes,
                                sprq_sonic_counts *counts, sprq_error *error) {
    return sprq_sonic_build(sonic, scene->view, scene->objects, scene->object_count,
                            scene->children, scene->child_count, bytes, counts, error);
}

typedef struct queued_object {
    uint32_t number;
    uint8_t level;
} queued_object;

/* Displays every object, noting those that are dropped, and lists the queue. */
static sprq_status display_all(sprq_sonic *sonic, const sprq_sonic_scene *scene,
                               queued_object *order, size_t *count, sprq_sprite_table *table,
                               sprq_error *error) {
    sprq_queue *queue = sprq_sonic_queue(sonic);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        SPRQI_TRY(sprq_queue_push_priority(queue, sprq_sonic_priority_kind(scene->game),
                                           scene->objects[i].priority, i, error));
        if (sprq_queue_get_counts(queue).dropped > table->lost_count)
            table->lost[table->lost_count++] =
                (sprq_drop){.object = i, .reason = SPRQ_DROP_LEVEL_FULL};
    }
    for (int level = 0; level < sprq_queue_level_count(queue); level++) {
        size_t length;
        const uint32_t *numbers = sprq_queue_objects(queue, level, &length);
        for (size_t i = 0; i < length; i++)
            order[(*count)++] = (queued_object){numbers[i], level};
    }
    return SPRQ_OK;
}

/* The games do not record whose entry is whose, so each object is built alone to count its own. */
static sprq_status find_owners(sprq_sonic *sonic, sprq_sonic_scene *scene,
                               const queued_object *order, size_t count, sprq_sprite_table *table,
                               sprq_error *error) {
    queued_object owners[SONIC_ENTRIES] = {{0}};
    int entry = scene->view.reserved;
    for (size_t i = 0; i < count; i++) {
        uint8_t scratch[SPRQ_SONIC_TABLE_SIZE];
        sprq_sonic_counts own;
        sprq_queue_push(sprq_sonic_queue(sonic), NULL, order[i].number);
        SPRQI_TRY(build_queued(sonic, scene, SPRQ_BUFFER(scratch), &own, error));
        int left = own.sprites - scene->view.reserved;
        for (; left > 0 && entry < SONIC_ENTRIES; left--)
            owners[entry++] = order[i];
        if (left > 0)
            table->lost[table->lost_count++] =
                (sprq_drop){.object = order[i].number, .reason = SPRQ_DROP_TABLE_FULL};
    }
    for (size_t i = 0; i < table->sprite_count; i++) {
        queued_object owner = owners[table->sprites[i].object];
        table->sprites[i].object = owner.number;
        table->sprites[i].level = owner.level;
    }
    return SPRQ_OK;
}

static sprq_status build_table(sprq_sonic *sonic, sprq_sonic_scene *scene, sprq_sprite_table *table,
                               sprq_error *error) {
    uint8_t bytes[SPRQ_SONIC_TABLE_SIZE] = {0};
    queued_object order[SPRQ_SONIC_QUEUE_SIZE / 2];
    size_t count = 0;
    SPRQI_TRY(sprq_sonic_check(sonic, scene->objects, scene->object_count, scene->children,
                               scene->child_count, error));
    table->lost = SPRQI_NEW(sprq_drop, scene->object_count);
    if (!table->lost)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(display_all(sonic, scene, order, &count, table, error));
    SPRQI_TRY(build_queued(sonic, scene, SPRQ_BUFFER(bytes), NULL, error));
    SPRQI_TRY(fill_table(table, SPRQ_BYTES(bytes), error));
    return find_owners(sonic, scene, order, count, table, error);
}

sprq_status sprq_sprite_table_build(sprq_sonic_scene *scene, sprq_sprite_table *table,
                                    sprq_error *error) {
    SPRQI_REQUIRE(scene, error);
    SPRQI_REQUIRE(table, error);
    *table =
        (sprq_sprite_table){.desc = {.struct_size = sizeof table->desc, .system = SPRQ_SYSTEM_MD},
                            .from_objects = true};
    sprq_sonic_desc desc = {.struct_size = sizeof desc,
                            .game = scene->game,
                            .mappings = {scene->mappings.data, scene->mappings.size}};
    sprq_sonic *sonic;
    SPRQI_TRY(sprq_sonic_create(&desc, &sonic, error));
    sprq_status status = build_table(sonic, scene, table, error);
    sprq_sonic_destroy(sonic);
    if (status != SPRQ_OK)
        sprq_sprite_table_free(table);
    return status;
}

sprq_status sprq_sprite_table_load(const char *path, const sprq_sat_desc *desc, size_t offset,
                                   sprq_sprite_table *table, sprq_error *error) {
    sprq_sat_info info;
    sprq_blob file;
    SPRQI_REQUIRE(table, error);
    *table = (sprq_sprite_table){0};
    SPRQI_TRY(sprq_sat_describe(desc, &info, error));
    SPRQI_TRY(sprqi_read_desc(&table->desc, sizeof table->desc, desc, error));
    table->desc.struct_size = sizeof table->desc;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path, 0, &file, error));
    sprq_status status =
        offset <= file.size && info.size <= file.size - offset
            ? fill_table(table, sprqi_bytes(file.data + offset, info.size), error)
            : SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                         "%s has %zu bytes, but %s needs %zu from offset %zu", path, file.size,
                         sprq_system_name(table->desc.system), info.size, offset);
    sprq_blob_free(&file);
    if (status != SPRQ_OK)
        sprq_sprite_table_free(table);
    return status;
}

void sprq_sprite_table_free(sprq_sprite_table *table) {
    if (!table)
        return;
    sprq_blob_free(&table->bytes);
    sprqi_free(table->sprites);
    sprqi_free(table->lost);
    *table = (sprq_sprite_table){0};
}
