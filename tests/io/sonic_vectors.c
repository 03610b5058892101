/* The games' own routines, run on 68000 emulators, made the expected results. */
#include "base/bytes.h"
#include "sprq/io/file.h"
#include "sprq/io/png.h"
#include "sprq/io/sprites.h"
#include "sprq/mappings.h"
#include "sprq/md.h"
#include "support/files.h"
#include "support/test.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>

enum { ROM_START = 0x100, RECORDS = 0xB000, QUEUE = 0xAC00, TABLE = 0xF800 };

typedef struct vector {
    const char *folder;
    sprq_sonic_scene scene;
    const json_t *expected;
    sprq_blob sat;
} vector;

static sprq_blob read_in(const char *folder, const char *name) {
    char path[4096];
    sprq_blob content;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    ASSERT_OK(sprq_file_read(path, 0, &content, &test_error));
    return content;
}

static json_t *read_json(const char *folder) {
    sprq_blob text = read_in(folder, "scene.json");
    json_t *root = json_loads((char *)text.data, 0, NULL);
    sprq_blob_free(&text);
    return root;
}

static int number_at(const json_t *list, size_t index) {
    return (int)json_integer_value(json_array_get(list, index));
}

static const json_t *expected_level(const vector *v, int level) {
    return json_array_get(json_object_get(v->expected, "queue"), level);
}

static bool is_s3k(const vector *v) {
    return v->scene.game == SPRQ_SONIC_S3 || v->scene.game == SPRQ_SONIC_SK;
}

static void assert_table(const vector *v, const uint8_t *table, sprq_sonic_counts counts) {
    ck_assert_int_eq(counts.sprites, json_integer_value(json_object_get(v->expected, "count")));
    for (int at = 0; at < SPRQ_SONIC_TABLE_SIZE; at++) {
        /* The game leaves scraps of a culled piece in the first unused entry. */
        bool scrap = is_s3k(v) && at / 8 == counts.sprites && (at % 8 == 2 || at % 8 / 2 == 2);
        if (!scrap && table[at] != v->sat.data[at])
            ck_abort_msg("%s: byte %d is %02X, not %02X", v->folder, at, table[at],
                         v->sat.data[at]);
    }
}

static void assert_flag(const vector *v, size_t object, int flags) {
    if (flags >> 7 != number_at(json_object_get(v->expected, "on_screen"), object))
        ck_abort_msg("%s: object %zu has the wrong on-screen flag", v->folder, object);
}

static void push_and_check_queue(const vector *v, sprq_queue *queue) {
    for (size_t i = 0; i < v->scene.object_count; i++)
        ASSERT_OK(sprq_queue_push_priority(queue, sprq_sonic_priority_kind(v->scene.game),
                                           v->scene.objects[i].priority, i, &test_error));
    for (int level = 0; level < 8; level++) {
        size_t count;
        const uint32_t *objects = sprq_queue_objects(queue, level, &count);
        ck_assert_uint_eq(count, json_array_size(expected_level(v, level)));
        for (size_t i = 0; i < count; i++)
            ck_assert_int_eq(objects[i], number_at(expected_level(v, level), i));
    }
}

static void check_from_structs(const vector *v, sprq_tier tier, bool batched) {
    const sprq_sonic_scene *scene = &v->scene;
    sprq_sonic_desc desc = {sizeof desc, scene->game, tier,
                            .mappings = {scene->mappings.data, scene->mappings.size}};
    sprq_sonic *sonic;
    sprq_sonic_object objects[128];
    sprq_sonic_counts counts;
    uint8_t table[SPRQ_SONIC_TABLE_SIZE] = {0};
    ck_assert_int_le(scene->object_count, 128);
    memcpy(objects, scene->objects, scene->object_count * sizeof *objects);
    ASSERT_OK(sprq_sonic_create(&desc, &sonic, &test_error));
    if (!batched)
        push_and_check_queue(v, sprq_sonic_queue(sonic));
    ASSERT_OK((batched ? sprq_sonic_build_all : sprq_sonic_build)(
        sonic, scene->view, objects, scene->object_count, scene->children, scene->child_count,
        SPRQ_BUFFER(table), &counts, &test_error));
    assert_table(v, table, counts);
    for (size_t i = 0; i < scene->object_count; i++)
        assert_flag(v, i, objects[i].flags);
    sprq_sonic_destroy(sonic);
}

/* Lays an object out as the disassemblies do, and returns the priority for DisplaySprite. */
static int write_record(const vector *v, sprq_sonic_object object, uint8_t *record) {
    bool multi = object.flags & SPRQ_SONIC_MULTI && v->scene.game != SPRQ_SONIC_S1;
    for (int i = 0; multi && i < object.child_count; i++) {
        sprq_sonic_child child = v->scene.children[object.first_child + i];
        uint8_t *stored = record + (is_s3k(v) ? 0x18 : 0x10) + 6 * i;
        sprqi_store_be16(stored, child.x), sprqi_store_be16(stored + 2, child.y),
            stored[5] = child.frame;
    }
    if (is_s3k(v)) {
        record[4] = object.flags, record[6] = object.height, record[7] = object.width;
        sprqi_store_be16(record + 8, object.priority),
            sprqi_store_be16(record + 0xA, object.art_tile);
        sprqi_store_be32(record + 0xC, ROM_START + object.mappings);
        sprqi_store_be16(record + 0x10, object.x), sprqi_store_be16(record + 0x14, object.y);
        record[0x17] = object.child_count, record[0x22] = object.frame;
        return -1;
    }
    record[0] = 1, record[1] = object.flags;
    sprqi_store_be16(record + 2, object.art_tile),
        sprqi_store_be32(record + 4, ROM_START + object.mappings);
    sprqi_store_be16(record + 8, object.x);
    sprqi_store_be16(record + (multi || object.flags & 0xC ? 0xC : 0xA), object.y);
    if (multi) {
        record[0xB] = object.frame, record[0xE] = object.width, record[0xF] = object.child_count;
        record[0x14] = object.height; /* the first child's spare byte */
        return object.priority;
    }
    bool fixed = v->scene.game == SPRQ_SONIC_S1FIXED;
    sprqi_store_be16(record + 0x18, fixed ? object.priority : object.priority << 8);
    record[0x16] = object.height, record[fixed ? 0x23 : 0x19] = object.width,
    record[0x1A] = object.frame;
    return -1;
}

static void check_in_ram(const vector *v) {
    static uint8_t ram[0x10000], rom[0x10000];
    const sprq_sonic_scene *scene = &v->scene;
    size_t size = is_s3k(v) ? 0x4A : 0x40;
    memset(ram, 0, sizeof ram);
    memcpy(rom + ROM_START, scene->mappings.data, scene->mappings.size);
    sprq_sonic_desc desc = {sizeof desc, scene->game, .mappings = SPRQ_BYTES(rom)};
    sprq_sonic *sonic;
    ASSERT_OK(sprq_sonic_create(&desc, &sonic, &test_error));
    for (size_t i = 0; i < scene->object_count; i++) {
        int priority = write_record(v, scene->objects[i], ram + RECORDS + i * size);
        ASSERT_OK(sprq_sonic_display_ram(sonic, SPRQ_BUFFER(ram), 0xFFFF0000 + RECORDS + i * size,
                                         priority, NULL, &test_error));
    }
    for (int level = 0; level < 8; level++) {
        const uint8_t *words = ram + QUEUE + level * 0x80;
        ck_assert_uint_eq(sprqi_load_be16(words), 2 * json_array_size(expected_level(v, level)));
        for (size_t i = 0; i < json_array_size(expected_level(v, level)); i++)
            ck_assert_uint_eq(sprqi_load_be16(words + 2 + 2 * i),
                              RECORDS + size * number_at(expected_level(v, level), i));
    }

    sprq_sonic_counts counts;
    ASSERT_OK(sprq_sonic_build_ram(sonic, scene->view, SPRQ_BUFFER(ram),
                                   sprqi_buffer(ram + TABLE, 0x800), &counts, &test_error));
    assert_table(v, ram + TABLE, counts);
    ck_assert_uint_eq(sprqi_load_be32(ram + TABLE + SPRQ_SONIC_TABLE_SIZE), 0);
    for (size_t i = 0; i < scene->object_count; i++)
        assert_flag(v, i, ram[RECORDS + i * size + (is_s3k(v) ? 4 : 1)]);
    for (int level = 0; level < 8; level++)
        ck_assert_uint_eq(sprqi_load_be16(ram + QUEUE + level * 0x80), 0);
    sprq_sonic_destroy(sonic);
}

static void check_scene(const char *folder, const json_t *root) {
    vector v = {folder, .expected = json_object_get(root, "expected"),
                .sat = read_in(folder, "sat.bin")};
    ASSERT_OK(sprq_sonic_scene_load(folder, &v.scene, &test_error));
    FOR_EACH_TIER (tier)
        check_from_structs(&v, tier, false), check_from_structs(&v, tier, true);
    check_in_ram(&v);
    sprq_sonic_scene_free(&v.scene);
    sprq_blob_free(&v.sat);
}

static void check_dplc(const char *folder, const json_t *root) {
    const json_t *frames = json_object_get(root, "frames");
    sprq_blob stored = read_in(folder, "dplc.bin");
    sprq_dplc_format format;
    sprq_dplc dplc;
    ASSERT_OK(sprq_dplc_format_from_name(json_string_value(json_object_get(root, "format")),
                                         &format, &test_error));
    ASSERT_OK(
        sprq_dplc_read(format, sprqi_bytes(stored.data, stored.size), 0, 0, &dplc, &test_error));
    ck_assert_uint_eq(dplc.frame_count, json_array_size(frames));
    for (size_t frame = 0; frame < dplc.frame_count; frame++) {
        sprq_tile_copy copies[128];
        size_t count, tiles = 0;
        ASSERT_OK(sprq_dplc_copies(&dplc, frame, 0, copies, 128, &count, &test_error));
        for (size_t i = 0; i < count; i++)
            for (uint32_t at = 0; at < copies[i].size; at += 32, tiles++)
                ck_assert_int_eq(
                    (copies[i].source + at) / 32,
                    number_at(json_array_get(frames, frame), (copies[i].destination + at) / 32));
        ck_assert_uint_eq(tiles, json_array_size(json_array_get(frames, frame)));
    }
    sprq_dplc_free(&dplc);
    sprq_blob_free(&stored);
}

static void check_vectors(const char *folder) {
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        json_t *root = read_json(found.gl_pathv[i]);
        (json_object_get(root, "frames") ? check_dplc : check_scene)(found.gl_pathv[i], root);
        json_decref(root);
    }
    globfree(&found);
}

/* Replaces the table in a dump of video memory with one built from objects, and draws it. */
static void check_pixels(const char *objects, const char *dump) {
    json_t *root = read_json(dump);
    uint8_t registers[SPRQ_MD_REGISTER_COUNT];
    for (size_t i = 0; i < sizeof registers; i++)
        registers[i] = (uint8_t)number_at(json_object_get(root, "registers"), i);
    sprq_blob files[] = {read_in(dump, "vram.bin"), read_in(dump, "cram.bin"),
                         read_in(dump, "vsram.bin"), read_in(dump, "frame.png")};
    sprq_sonic_scene scene;
    sprq_sprite_table table;
    ASSERT_OK(sprq_sonic_scene_load(objects, &scene, &test_error));
    ASSERT_OK(sprq_sprite_table_build(&scene, &table, &test_error));
    memcpy(files[0].data + ((registers[5] & 0x7E) << 9), table.bytes.data, table.bytes.size);

    sprq_md_desc desc = {sizeof desc,
                         {files[0].data, files[0].size},
                         {files[1].data, files[1].size},
                         {files[2].data, files[2].size},
                         .registers = SPRQ_BYTES(registers)};
    sprq_console *console;
    sprq_image expected, drawn;
    ASSERT_OK(sprq_png_decode(sprqi_bytes(files[3].data, files[3].size), SPRQ_PNG_CODES, &expected,
                              &test_error));
    ASSERT_OK(
        sprq_image_create(320, 224, SPRQ_PIXEL_NATIVE16, (sprq_bytes){0}, &drawn, &test_error));
    ASSERT_OK(sprq_md_create(&desc, &console, &test_error));
    ASSERT_OK(sprq_console_draw_frame(console, &drawn, &test_error));
    ck_assert(memcmp(drawn.pixels.data, expected.pixels.data, drawn.pixels.size) == 0);

    memset(files[0].data + ((registers[5] & 0x7E) << 9), 0, table.bytes.size);
    ASSERT_OK(sprq_console_draw_frame(console, &drawn, &test_error));
    ck_assert_msg(memcmp(drawn.pixels.data, expected.pixels.data, drawn.pixels.size) != 0,
                  "the picture does not depend on that table");

    sprq_console_destroy(console);
    sprq_image_free(&drawn), sprq_image_free(&expected);
    sprq_sprite_table_free(&table), sprq_sonic_scene_free(&scene);
    for (size_t i = 0; i < SPRQI_COUNT(files); i++)
        sprq_blob_free(&files[i]);
    json_decref(root);
}

TEST(our_vectors_match_the_games) {
    check_vectors(data_path("sonic"));
}

TEST(objects_become_the_emulators_pixels) {
    check_pixels(data_path("sonic/s2_game"), data_path("scenes/md/sonic_s2_game"));
}

SHARED_TEST(the_public_vectors_match_too, "vectors/sonic") {
    check_vectors(shared_path("vectors/sonic"));
    check_pixels(shared_path("vectors/sonic/sk_game"), shared_path("vectors/md/sonic_sk_game"));
}
