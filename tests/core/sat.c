#include "sprq/sat.h"
#include "support/random.h"
#include "support/test.h"

static uint8_t table[SPRQ_SAT_MAX_SIZE + 1];

static sprq_sat_desc console(sprq_system system, int size_mode) {
    return (sprq_sat_desc){
        .struct_size = sizeof(sprq_sat_desc), .system = system, .size_mode = size_mode};
}

static sprq_sat_counts pack(sprq_sat_desc desc, const sprq_sprite *sprites, size_t count) {
    sprq_sat_counts counts;
    sprq_sat_info info;
    memset(table, 0xAA, sizeof table);
    ASSERT_OK(sprq_sat_pack(&desc, sprites, count, SPRQ_BUFFER(table), &counts, &test_error));
    ASSERT_OK(sprq_sat_describe(&desc, &info, &test_error));
    ck_assert_int_eq(table[info.size], 0xAA);
    return counts;
}

static size_t unpack(sprq_sat_desc desc, sprq_sprite *sprites) {
    size_t count;
    ASSERT_OK(sprq_sat_unpack(&desc, SPRQ_BYTES(table), sprites, SPRQ_SAT_MAX_SPRITES, &count,
                              &test_error));
    return count;
}

#define ASSERT_BYTES(offset, bytes) ck_assert_mem_eq(table + (offset), bytes, sizeof(bytes) - 1)

TEST(one_sprite_gives_each_consoles_known_bytes) {
    sprq_sprite sprite = {16, 32, 8, 8, .tile = 2, .flags = SPRQ_SPRITE_FLIP_X, .palette = 1};
    pack(console(SPRQ_SYSTEM_NES, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x1F\x02\x41\x10\xFF");
    pack(console(SPRQ_SYSTEM_GB, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x30\x18\x02\x30\x00");
    pack(console(SPRQ_SYSTEM_CGB, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x30\x18\x02\x21\x00");
    pack(console(SPRQ_SYSTEM_MD, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x00\xA0\x00\x00\x28\x02\x00\x90");
    pack(console(SPRQ_SYSTEM_SNES, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x10\x20\x02\x42\x00\xE0");
    ASSERT_BYTES(512, "\x00");
    pack(console(SPRQ_SYSTEM_GBA, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x20\x00\x10\x10\x02\x10\xAA\xAA\x00\x02\x00\x00\x00\x00\xAA\xAA");
    pack(console(SPRQ_SYSTEM_JCAP, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x14\x18\x10\x02\x00\x00\x00\x00");
    sprite.width = sprite.height = 16;
    pack(console(SPRQ_SYSTEM_PCE, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x60\x00\x30\x00\x04\x00\x01\x08\x00\x00");
    sprite = (sprq_sprite){16, 32, 8, 8, .tile = 2};
    pack(console(SPRQ_SYSTEM_SMS, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x1F\xD0");
    ASSERT_BYTES(128, "\x10\x02");
    pack(console(SPRQ_SYSTEM_GG, 0), &sprite, 1);
    ASSERT_BYTES(0, "\x37\xD0");
    ASSERT_BYTES(128, "\x40\x02");
}

TEST(sizes_banks_and_priorities_give_known_bytes) {
    sprq_sprite two[2] = {{0, 1, 8, 16, .tile = 0x102, .flags = SPRQ_SPRITE_FLIP_Y, .priority = 1}};
    pack(console(SPRQ_SYSTEM_NES, 1), two, 1);
    ASSERT_BYTES(0, "\x00\x03\xA0\x00");
    pack(console(SPRQ_SYSTEM_CGB, 1), two, 1);
    ASSERT_BYTES(0, "\x11\x08\x02\xC8");
    pack(console(SPRQ_SYSTEM_GBA, 0), two, 1);
    ASSERT_BYTES(0, "\x01\x80\x00\x20\x02\x05");
    two[1] = (sprq_sprite){-5, -6, 32, 32, .tile = 4};
    pack(console(SPRQ_SYSTEM_MD, 0), two, 2);
    ASSERT_BYTES(0, "\x00\x81\x01\x01\x91\x02\x00\x80\x00\x7A\x0F\x00\x00\x04\x00\x7B");
    two[0].height = 8;
    pack(console(SPRQ_SYSTEM_SNES, 1), two, 2);
    ASSERT_BYTES(0, "\x00\x01\x02\x91\xFB\xFA\x04\x00");
    ASSERT_BYTES(512, "\x0C");
    pack(console(SPRQ_SYSTEM_PCE, 0), two + 1, 1);
    ASSERT_BYTES(0, "\x3A\x00\x1B\x00\x08\x00\x00\x11");
    two[1].flags = SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE | SPRQ_SPRITE_8BPP, two[1].matrix = 3;
    pack(console(SPRQ_SYSTEM_GBA, 0), two + 1, 1);
    ASSERT_BYTES(0, "\xFA\x23\xFB\x87\x04\x00");
}

TEST(jcap_puts_the_front_sprite_last) {
    const sprq_sprite sprites[] = {{0, 0, 16, 8, .tile = 1}, {0, 0, 8, 16, .tile = 2}};
    pack(console(SPRQ_SYSTEM_JCAP, 0), sprites, 2);
    ASSERT_BYTES(0, "\x01\x08\x08\x02\x02\x08\x08\x01");
}

TEST(edges_cull_each_piece_and_never_wrap) {
    const sprq_sprite column[] = {{9, -12, 8, 8, .tile = 0},     {9, -4, 8, 8, .tile = 1},
                                  {9, 209, 8, 8, .tile = 2},     {-3, 4, 8, 8, .tile = 3},
                                  {256 + 9, 4, 8, 8, .tile = 4}, {-128, 4, 8, 8, .tile = 5}};
    sprq_sat_desc sms = console(SPRQ_SYSTEM_SMS, 0);
    sprq_sat_counts counts = pack(sms, column, 6);
    ASSERT_BYTES(0, "\xFB\xD0");
    ck_assert(counts.packed == 1 && counts.off_screen == 4 && counts.at_edge == 1);
    sms.shift_left = true, sms.height = 224;
    pack(sms, column, 6);
    ASSERT_BYTES(0, "\xFB\xD0\x03\xDF"); /* with 224 lines $D0 is an ordinary Y */
    ASSERT_BYTES(128, "\x11\x01\x11\x02\x05\x03");
    ck_assert_uint_eq(pack(console(SPRQ_SYSTEM_NES, 0), column, 6).at_edge, 2);
    ck_assert_uint_eq(pack(console(SPRQ_SYSTEM_MD, 0), column + 5, 1).packed, 0);
    ASSERT_BYTES(0, "\0\0\0\0");
    const sprq_sprite tall[] = {{0, 200, 64, 64, .tile = 0}, {0, -40, 64, 64, .tile = 0}};
    ck_assert_uint_eq(pack(console(SPRQ_SYSTEM_SNES, 2), tall, 2).at_edge, 2);
}

TEST(a_full_table_loses_the_rearmost) {
    sprq_sprite sprites[70];
    for (int i = 0; i < 70; i++)
        sprites[i] = (sprq_sprite){1, 1, 8, 8, .tile = (uint16_t)i};
    sprq_sat_desc h32 = console(SPRQ_SYSTEM_MD, 0);
    h32.width = 256;
    ck_assert_uint_eq(pack(h32, sprites, 70).overflow, 6);
    ASSERT_BYTES(63 * 8 + 3, "\x00\x00\x3F");
}

TEST(what_a_console_lacks_is_named) {
    const struct {
        sprq_system system;
        int size_mode;
        sprq_sprite sprite;
        const char *words;
    } cases[] = {
        {SPRQ_SYSTEM_NES, 0, {0, 9, 16, 8, .object = 7}, "sprite 0 (object 7): size is 16x8"},
        {SPRQ_SYSTEM_MD, 0, {0, 9, 8, 12, .tile = 0}, "size is 8x12"},
        {SPRQ_SYSTEM_GBA, 0, {.x = 0}, "size is 0x0"},
        {SPRQ_SYSTEM_MD, 0, {0, 9, 8, 8, .tile = 2048}, "tile is 2048"},
        {SPRQ_SYSTEM_GB, 1, {0, 9, 8, 16, .tile = 3}, "tile is 3"},
        {SPRQ_SYSTEM_PCE, 0, {0, 9, 16, 64, .tile = 4}, "tile is 4"},
        {SPRQ_SYSTEM_GB, 0, {0, 9, 8, 8, .palette = 2}, "palette is 2"},
        {SPRQ_SYSTEM_JCAP, 0, {0, 9, 8, 8, .priority = 1}, "priority is 1"},
        {SPRQ_SYSTEM_SMS, 0, {0, 9, 8, 8, .flags = SPRQ_SPRITE_FLIP_X}, "flags"},
        {SPRQ_SYSTEM_GBA, 0, {0, 9, 8, 8, .flags = SPRQ_SPRITE_DOUBLE}, "flags"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprq_sat_desc desc = console(cases[i].system, cases[i].size_mode);
        table[0] = 0xAA;
        ASSERT_FAILS(
            sprq_sat_pack(&desc, &cases[i].sprite, 1, SPRQ_BUFFER(table), NULL, &test_error),
            SPRQ_ERROR_DATA, cases[i].words);
        ck_assert_int_eq(table[0], 0xAA);
    }
    sprq_sat_desc snes = console(SPRQ_SYSTEM_SNES, 0);
    ASSERT_FAILS(sprq_sat_pack(&snes, NULL, 0, (sprq_buffer){table, 512}, NULL, &test_error),
                 SPRQ_ERROR_ARGUMENT, "needs 544");
}

TEST(hidden_entries_unpack_to_nothing) {
    sprq_sprite sprites[SPRQ_SAT_MAX_SPRITES];
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        pack(console(system, 0), NULL, 0);
        ck_assert_uint_eq(unpack(console(system, 0), sprites), 0);
    }
    sprq_sat_desc overscan = console(SPRQ_SYSTEM_SNES, 5);
    overscan.height = 239;
    pack(overscan, NULL, 0);
    ASSERT_BYTES(0, "\x01\xEF");
    ASSERT_BYTES(512, "\x55");
    memset(table, 0xFF, sizeof table);
    ck_assert_uint_eq(unpack(console(SPRQ_SYSTEM_NES, 1), sprites), 0);
}

/* The sprites of a random table, so the console has them, moved about its edges. */
static size_t scatter(uint64_t *seed, sprq_sat_desc desc, sprq_sprite *sprites, size_t count) {
    sprq_sprite kinds[SPRQ_SAT_MAX_SPRITES];
    random_fill(seed, table, sizeof table);
    size_t kind_count = unpack(desc, kinds);
    for (size_t i = 0; i < count && kind_count > 0; i++) {
        sprites[i] = kinds[i % kind_count];
        sprites[i].flags &= random_next(seed) % 8 ? ~SPRQ_SPRITE_KEEP : ~0;
        sprites[i].x =
            random_next(seed) % 16 ? random_between(seed, -70, 330) : (int16_t)random_next(seed);
        sprites[i].y =
            random_next(seed) % 16 ? random_between(seed, -70, 250) : (int16_t)random_next(seed);
    }
    return kind_count > 0 ? count : 0;
}

TEST(every_tier_packs_and_refuses_the_same) {
    const int size_modes[SPRQ_SYSTEM_COUNT] = {2, 2, 2, 4, 4, 1, 8, 1, 1, 1};
    uint64_t seed = 5;
    size_t packed = 0, refused = 0;
    for (int round = 0; round < 1200; round++) {
        sprq_system system = round % SPRQ_SYSTEM_COUNT;
        sprq_sat_desc desc = console(system, random_next(&seed) % size_modes[system]);
        desc.shift_left = random_next(&seed) % 2;
        sprq_sprite sprites[300];
        size_t count =
            scatter(&seed, desc, sprites, random_between(&seed, 1, round % 7 ? 80 : 300));
        if (count > 0 && round % 3 == 0)
            ((uint8_t *)&sprites[random_next(&seed) % count])[random_between(&seed, 4, 14)] ^=
                1 << random_next(&seed) % 8;
        struct {
            size_t status;
            sprq_sat_counts counts;
            uint8_t table[SPRQ_SAT_MAX_SIZE];
        } expected, got;
        FOR_EACH_TIER (tier) {
            memset(&got, 0, sizeof got);
            desc.tier = tier;
            got.status =
                sprq_sat_pack(&desc, sprites, count, SPRQ_BUFFER(got.table), &got.counts, NULL);
            if (tier == SPRQ_TIER_SCALAR)
                memcpy(&expected, &got, sizeof got);
            else if (memcmp(&expected, &got, sizeof got) != 0)
                ck_abort_msg("round %d differs on %s", round, sprq_tier_name(tier));
        }
        packed += expected.counts.packed, refused += expected.status != SPRQ_OK;
    }
    ck_assert(packed > 10000 && refused > 100);
}

TEST(any_table_unpacks_to_sprites_that_pack_again) {
    const int size_modes[SPRQ_SYSTEM_COUNT] = {2, 2, 2, 4, 4, 1, 8, 1, 1, 1};
    sprq_sprite first[SPRQ_SAT_MAX_SPRITES], again[SPRQ_SAT_MAX_SPRITES];
    uint64_t seed = 4;
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        size_t total = 0;
        for (int round = 0; round < 40; round++) {
            sprq_sat_desc desc = console(system, round % size_modes[system]);
            random_fill(&seed, table, sizeof table);
            size_t count = unpack(desc, first);
            ck_assert_uint_eq(pack(desc, first, count).packed, count);
            ck_assert_uint_eq(unpack(desc, again), count);
            for (size_t i = 0; i < count; i++)
                again[i].object = first[i].object;
            ck_assert_mem_eq(first, again, count * sizeof *first);
            total += count;
        }
        ck_assert_int_gt(total, 20);
    }
}

TEST(a_tall_snes_sprite_is_not_flipped_in_halves_unless_asked) {
    sprq_sat_desc desc = console(SPRQ_SYSTEM_SNES, 6);
    for (uint16_t width = 16; width <= 32; width += 16) {
        sprq_sprite sprite = {.width = width, .height = 2 * width, .flags = SPRQ_SPRITE_FLIP_Y};
        FOR_EACH_TIER (tier) {
            desc.tier = tier;
            ASSERT_FAILS(sprq_sat_pack(&desc, &sprite, 1, SPRQ_BUFFER(table), NULL, &test_error),
                         SPRQ_ERROR_DATA, "each square half");
        }
        sprite.flags |= SPRQ_SPRITE_FLIP_HALVES;
        ck_assert_uint_eq(pack(desc, &sprite, 1).packed, 1);
        ck_assert_int_eq(table[3], 0x80);
    }
}

TEST(unpacking_stops_at_the_capacity) {
    sprq_sat_desc nes = console(SPRQ_SYSTEM_NES, 0);
    sprq_sprite three[] = {
        {1, 9, 8, 8, .tile = 1}, {2, 9, 8, 8, .tile = 2}, {3, 9, 8, 8, .tile = 3}};
    size_t count;
    pack(nes, three, 3);
    memset(three, 0, sizeof three);
    ASSERT_FAILS(sprq_sat_unpack(&nes, SPRQ_BYTES(table), three, 2, &count, &test_error),
                 SPRQ_ERROR_ARGUMENT, "holds 3 sprites");
    ck_assert(count == 2 && three[1].tile == 2 && three[2].tile == 0);
    ASSERT_OK(sprq_sat_unpack(&nes, SPRQ_BYTES(table), three, 3, &count, &test_error));
    ck_assert(count == 3 && three[2].tile == 3);
}
