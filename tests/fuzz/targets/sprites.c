/* Sonic scenes, mappings, DPLCs and sprite tables. */
#include "fuzz/target.h"

static void report(trial *t, sprq_sprite_table *table) {
    sprq_blob text;
    for (sprq_report_style style = SPRQ_REPORT_TEXT; style <= SPRQ_REPORT_JSON; style++)
        if (ok(t, sprq_sprite_table_report(table, style, &text, &t->error)))
            keep_blob(t, &text);
    keep(t, table->bytes.data, table->bytes.size);
    sprq_sprite_table_free(table);
}

static void read_scene(trial *t) {
    sprq_sonic_scene scene;
    sprq_sprite_table table;
    take_folder(t);
    if (!ok(t, sprq_sonic_scene_load(t->folder.text, &scene, &t->error)))
        return;
    if (ok(t, sprq_sprite_table_build(&scene, &table, &t->error)))
        report(t, &table);
    sprq_sonic_scene_free(&scene);
}

static void read_mappings(trial *t, unsigned format, size_t offset, size_t frames,
                          sprq_bytes data) {
    sprq_mappings mappings;
    sprq_blob written;
    if (!ok(t, sprq_mappings_read(format % 3, data, offset, frames, &mappings, &t->error)))
        return;
    if (ok(t, sprq_mappings_write(format / 3 % 3, &mappings, &written, &t->error)))
        keep_blob(t, &written);
    if (ok(t, sprq_mappings_write_asm(format / 3 % 3, &mappings, "Map", &written, &t->error)))
        keep_blob(t, &written);
    sprq_mappings_free(&mappings);
}

static void read_dplc(trial *t, unsigned format, size_t offset, size_t frames, sprq_bytes data) {
    sprq_dplc dplc;
    sprq_blob written;
    sprq_tile_copy copies[8];
    size_t count;
    if (!ok(t, sprq_dplc_read(format % 3, data, offset, frames, &dplc, &t->error)))
        return;
    ok(t, sprq_dplc_copies(&dplc, 0, 0, copies, SPRQI_COUNT(copies), &count, &t->error));
    if (ok(t, sprq_dplc_write(format / 3 % 3, &dplc, &written, &t->error)))
        keep_blob(t, &written);
    if (ok(t, sprq_dplc_write_asm(format / 3 % 3, &dplc, "Dplc", &written, &t->error)))
        keep_blob(t, &written);
    sprq_dplc_free(&dplc);
}

static void read_table(trial *t, unsigned system, size_t offset, unsigned options,
                       sprq_bytes data) {
    sprq_sat_desc desc = {sizeof desc, system % SPRQ_SYSTEM_COUNT, (int)options % 8,
                          .shift_left = options & 8, .free_hblank = options & 16};
    sprq_sprite_table table;
    sprq_flicker *flicker;
    sprq_image picture;
    uint8_t packed[SPRQ_SAT_MAX_SIZE] = {0};
    size_t kept;
    put_file(t, "table", data);
    if (!ok(t, sprq_sprite_table_load(path_of(t, "table").text, &desc, offset, &table, &t->error)))
        return;
    ok(t, sprq_sat_pack(&desc, table.sprites, table.sprite_count, SPRQ_BUFFER(packed), NULL,
                        &t->error));
    if (options & 32 &&
        ok(t, sprq_budget_draw(&desc, table.sprites, table.sprite_count, &picture, &t->error)))
        keep_image(t, &picture);
    if (ok(t, sprq_flicker_create(&desc, SPRQ_SAT_MAX_SPRITES, &flicker, &t->error))) {
        ok(t, sprq_flicker_schedule(flicker, table.sprites, table.sprite_count, &kept, &t->error));
        sprq_flicker_destroy(flicker);
    }
    report(t, &table);
}

void fuzz_sprites(trial *t) {
    unsigned kind = take_byte(t), format = take_byte(t), offset = take_byte(t), more = take_byte(t);
    if (kind > 2) {
        read_scene(t);
        return;
    }
    sprq_buffer data = take_rest(t);
    if (kind == 0)
        read_mappings(t, format, offset, more, BYTES(data));
    else if (kind == 1)
        read_dplc(t, format, offset, more, BYTES(data));
    else
        read_table(t, format, offset, more, BYTES(data));
    free(data.data);
}
