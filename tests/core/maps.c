#include "sprq/maps.h"

#include "support/random.h"
#include "support/test.h"

static uint8_t map[960 * 2], attributes[960];

static sprq_status pack(sprq_map_format format, const sprq_map_entry *entries, size_t count,
                        int width) {
    return sprq_map_pack(format, entries, count, width, SPRQ_BUFFER(map), SPRQ_BUFFER(attributes),
                         &test_error);
}

TEST(worked_entries_give_known_bytes) {
    static const struct {
        sprq_map_format format;
        sprq_map_entry entry;
        uint8_t bytes[2];
    } rows[] = {
        {SPRQ_MAP_SMS, {.tile = 5, .palette = 1, .flip_x = true}, {0x05, 0x0A}},
        {SPRQ_MAP_MD, {.tile = 5, .palette = 1, .flip_x = true}, {0x28, 0x05}},
        {SPRQ_MAP_MD, {.tile = 0x7FF, .flip_y = true, .priority = true}, {0x97, 0xFF}},
        {SPRQ_MAP_SNES, {.tile = 5, .palette = 1, .flip_x = true}, {0x05, 0x44}},
        {SPRQ_MAP_GBA, {.tile = 5, .palette = 1, .flip_x = true}, {0x05, 0x14}},
        {SPRQ_MAP_PCE, {.tile = 0xABC, .palette = 9}, {0xBC, 0x9A}},
        {SPRQ_MAP_WS, {.tile = 517, .palette = 1, .flip_x = true}, {0x05, 0x62}},
        {SPRQ_MAP_NGP, {.tile = 5, .palette = 1, .flip_x = true}, {0x05, 0xA0}},
        {SPRQ_MAP_NGPC, {.tile = 5, .palette = 1, .flip_y = true}, {0x05, 0x42}},
        {SPRQ_MAP_VB, {.tile = 5, .palette = 1, .flip_x = true}, {0x05, 0x60}},
        {SPRQ_MAP_JCAP, {.tile = 5, .palette = 200}, {0x05, 200}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ASSERT_OK(pack(rows[i].format, &rows[i].entry, 1, 1));
        ck_assert_mem_eq(map, rows[i].bytes, 2);
    }
    ASSERT_OK(
        pack(SPRQ_MAP_CGB, &(sprq_map_entry){.tile = 261, .palette = 1, .flip_x = true}, 1, 1));
    ck_assert(map[0] == 0x05 && attributes[0] == 0x29);
}

TEST(a_nes_screen_makes_a_nametable) {
    sprq_map_entry entries[960] = {{0}};
    for (int i = 0; i < 4; i++)
        entries[(6 + i / 2) * 32 + 10 + i % 2].palette = 2,
                                            entries[(28 + i / 2) * 32 + 30 + i % 2].palette = 3;
    ck_assert_int_eq(sprq_map_attributes_size(SPRQ_MAP_NES, 960, 32), 64);
    ASSERT_OK(pack(SPRQ_MAP_NES, entries, 960, 32));
    ck_assert_mem_eq(attributes, ((uint8_t[64]){[10] = 0x80, [63] = 0x0C}), 64);
    entries[7 * 32 + 11].palette = 1;
    ASSERT_FAILS(pack(SPRQ_MAP_NES, entries, 960, 32), SPRQ_ERROR_DATA,
                 "cell (11, 7): palette 1 differs from palette 2");
}

TEST(any_map_survives_a_round_trip) {
    enum { WIDTH = 13, COUNT = WIDTH * 7 };
    uint64_t seed = 1;
    for (sprq_map_format format = 0; format < SPRQ_MAP_FORMAT_COUNT; format++) {
        sprq_map_entry entries[COUNT], again[COUNT];
        random_fill(&seed, map, sizeof map), random_fill(&seed, attributes, sizeof attributes);
        ASSERT_OK(sprq_map_unpack(format, SPRQ_BYTES(map), SPRQ_BYTES(attributes), WIDTH, entries,
                                  COUNT, &test_error));
        memset(map, 0xFF, sizeof map), memset(attributes, 0xFF, sizeof attributes);
        ASSERT_OK(pack(format, entries, COUNT, WIDTH));
        ASSERT_OK(sprq_map_unpack(format, SPRQ_BYTES(map), SPRQ_BYTES(attributes), WIDTH, again,
                                  COUNT, &test_error));
        ck_assert_mem_eq(entries, again, sizeof again);
    }
}

TEST(what_a_map_cannot_hold_is_refused_before_writing) {
    sprq_map_entry entries[2] = {{.tile = 1}, {.tile = 256}};
    map[0] = 0;
    ASSERT_FAILS(pack(SPRQ_MAP_BYTE, entries, 2, 2), SPRQ_ERROR_DATA, "cell (1, 0): tile 256");
    ck_assert_int_eq(map[0], 0);
    ASSERT_FAILS(pack(SPRQ_MAP_PCE, &(sprq_map_entry){.flip_y = true}, 1, 1), SPRQ_ERROR_DATA,
                 "cannot flip");
    ASSERT_FAILS(pack(SPRQ_MAP_GBA, &(sprq_map_entry){.priority = true}, 1, 1), SPRQ_ERROR_DATA,
                 "no priority");
    ASSERT_FAILS(pack(SPRQ_MAP_MD, &(sprq_map_entry){.palette = 4}, 1, 1), SPRQ_ERROR_DATA,
                 "palette 4");
    ASSERT_FAILS(pack(SPRQ_MAP_MD, entries, 2, 3), SPRQ_ERROR_ARGUMENT, "not whole rows");
}
