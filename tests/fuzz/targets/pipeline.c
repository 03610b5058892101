/* The sprite pipeline on any objects, mappings and game RAM. None of it may allocate. */
#include "fuzz/target.h"

enum { MOST_SPRITES = 64 };

static void run_sonic(trial *t, sprq_sonic *sonic, sprq_buffer records, sprq_buffer ram) {
    uint8_t table[SPRQ_SONIC_TABLE_SIZE] = {0};
    sprq_sonic_view view = {.y_wrap = 0xFFFF, .reserved = (uint16_t)take_byte(t)};
    sprq_sonic_child children[] = {{140, 150, 0}, {0, 0, 1}};
    ok(t, sprq_sonic_build_all(sonic, view, records.data, records.size / sizeof(sprq_sonic_object),
                               children, 2, SPRQ_BUFFER(table), NULL, &t->error));
    keep(t, table, sizeof table);
    for (unsigned count = take_byte(t); count > 0; count--)
        ok(t, sprq_sonic_display_ram(sonic, ram, take_word(t), -1, NULL, &t->error));
    ok(t, sprq_sonic_build_ram(sonic, view, ram, SPRQ_BUFFER(table), NULL, &t->error));
    keep(t, table, sizeof table);
}

static void run_queue(trial *t, sprq_queue *queue, const sprq_mappings *mappings,
                      const sprq_sat_desc *desc, sprq_flicker *flicker) {
    sprq_object objects[8] = {{0}};
    sprq_sprite sprites[MOST_SPRITES];
    uint8_t table[SPRQ_SAT_MAX_SIZE] = {0};
    size_t count;
    for (uint32_t i = 0; i < SPRQI_COUNT(objects); i++) {
        objects[i].x = (int32_t)(take_word(t) << take_byte(t) % 17);
        objects[i].y = (int16_t)take_word(t);
        objects[i].frame = take_byte(t);
        objects[i].flags = (uint16_t)take_word(t);
        ok(t, sprq_queue_push_byte(queue, (uint8_t)take_byte(t), i, &t->error));
    }
    if (ok(t, sprq_sprites_build(queue, objects, SPRQI_COUNT(objects), mappings,
                                 (sprq_camera){0, 0, 320, 224}, sprites, MOST_SPRITES, &count,
                                 &t->error)) &&
        ok(t, sprq_flicker_schedule(flicker, sprites, count, &count, &t->error)) &&
        ok(t, sprq_sat_pack(desc, sprites, count, SPRQ_BUFFER(table), NULL, &t->error)))
        keep(t, table, sizeof table);
}

void fuzz_pipeline(trial *t) {
    sprq_sonic_desc game = {sizeof game, .game = take_byte(t) % SPRQ_SONIC_GAME_COUNT};
    sprq_sat_desc console = {sizeof console, .system = take_byte(t) % SPRQ_SYSTEM_COUNT};
    sprq_buffer data = take_block(t), records = take_block(t), start = take_block(t);
    sprq_buffer ram = spare(65536);
    memcpy((char *)ram.data + 0xAC00, start.data, SPRQI_MIN(start.size, ram.size - 0xAC00));
    game.mappings = BYTES(data);
    sprq_sonic *sonic = NULL;
    sprq_queue *queue = NULL;
    sprq_flicker *flicker = NULL;
    sprq_mappings mappings = {0};
    if (ok(t, sprq_sonic_create(&game, &sonic, &t->error)) &&
        ok(t, sprq_queue_create(NULL, &queue, &t->error)) &&
        ok(t, sprq_flicker_create(&console, MOST_SPRITES, &flicker, &t->error))) {
        bool read =
            ok(t, sprq_mappings_read(SPRQ_MAPPINGS_S2, BYTES(data), 0, 0, &mappings, &t->error));
        size_t before = bytes_allocated;
        run_sonic(t, sonic, records, ram);
        if (read)
            run_queue(t, queue, &mappings, &console, flicker);
        REQUIRE(bytes_allocated == before);
    }
    sprq_mappings_free(&mappings);
    sprq_flicker_destroy(flicker);
    sprq_queue_destroy(queue);
    sprq_sonic_destroy(sonic);
    free(data.data), free(records.data), free(start.data), free(ram.data);
}
