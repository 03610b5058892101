#include "sprq/sonic.h"

#include "sprq/mappings.h"
#include "support/random.h"
#include "support/test.h"

enum { FRAMES = 128, MOST_OBJECTS = 600 };

typedef struct outcome {
    sprq_sonic_object objects[MOST_OBJECTS];
    uint8_t table[SPRQ_SONIC_TABLE_SIZE + 8];
    sprq_sonic_counts counts;
} outcome;

static sprq_sonic *make_sonic(sprq_sonic_game game, sprq_tier tier, sprq_bytes mappings) {
    sprq_sonic *sonic;
    sprq_sonic_desc desc = {sizeof desc, .game = game, .tier = tier, .mappings = mappings};
    ASSERT_OK(sprq_sonic_create(&desc, &sonic, &test_error));
    return sonic;
}

static sprq_blob random_mappings(uint64_t *seed, sprq_sonic_game game) {
    static const sprq_mappings_format formats[] = {
        SPRQ_MAPPINGS_S1, SPRQ_MAPPINGS_S2, SPRQ_MAPPINGS_S3K, SPRQ_MAPPINGS_S3K, SPRQ_MAPPINGS_S2};
    sprq_piece pieces[FRAMES + 8];
    sprq_frame frames[FRAMES];
    for (int i = 0; i < FRAMES + 8; i++)
        pieces[i] = (sprq_piece){random_between(seed, -128, 127),
                                 random_between(seed, -128, 127),
                                 8 + i % 4 * 8,
                                 8 + i % 3 * 8,
                                 random_between(seed, 0, 2047),
                                 i % 4,
                                 i % 3,
                                 i % 2,
                                 0};
    for (int i = 0; i < FRAMES; i++)
        frames[i] = (sprq_frame){i, i % 9 ? i % 3 : 7};
    sprq_blob stored;
    ASSERT_OK(sprq_mappings_write(
        formats[game], &(sprq_mappings){frames, FRAMES, pieces, FRAMES + 8}, &stored, &test_error));
    return stored;
}

static sprq_sonic_object random_object(uint64_t *seed, sprq_sonic_game game, int levels,
                                       int spread) {
    uint32_t priority;
    ASSERT_OK(sprq_priority_convert(SPRQ_PRIORITY_LEVEL, 7 - random_next(seed) % levels,
                                    sprq_sonic_priority_kind(game), &priority, &test_error));
    sprq_sonic_object object = {.priority = priority, .child_count = random_between(seed, 0, 8)};
    object.x = random_between(seed, -spread, spread),
    object.y = random_between(seed, -spread, spread);
    object.width = random_next(seed), object.height = random_next(seed);
    object.flags = random_next(seed) | (spread > 500 ? SPRQ_SONIC_WORLD : 0);
    object.frame = random_next(seed) % FRAMES, object.art_tile = random_next(seed);
    if ((object.flags & SPRQ_SONIC_STATIC) && !(object.flags & SPRQ_SONIC_MULTI))
        object.mappings = random_between(seed, 0, 1000); /* any bytes are a piece */
    return object;
}

static void build(sprq_sonic *sonic, sprq_sonic_game game, bool batched, size_t count,
                  outcome *result) {
    static const sprq_sonic_child children[8] = {
        {0, 0, 1}, {100, 50, 2}, {65500, 9, 9}, {300, 2100, 4}};
    sprq_sonic_view view = {65500, 65530, 20, 30, 65000, 0, 0x7FF, count % 3};
    for (uint32_t i = 0; i < count && !batched; i++)
        sprq_queue_push_priority(sprq_sonic_queue(sonic), sprq_sonic_priority_kind(game),
                                 result->objects[i].priority, i, NULL);
    ASSERT_OK((batched ? sprq_sonic_build_all : sprq_sonic_build)(
        sonic, view, result->objects, count, children, 8, SPRQ_BUFFER(result->table),
        &result->counts, &test_error));
}

/* The reference starts afresh each time, while the others' caches fill up and are emptied. */
TEST(every_tier_and_route_builds_the_same) {
    static outcome before, expected, got;
    uint64_t seed = 2;
    for (sprq_sonic_game game = 0; game < SPRQ_SONIC_GAME_COUNT; game++) {
        sprq_blob stored = random_mappings(&seed, game);
        sprq_bytes mappings = {stored.data, stored.size};
        sprq_sonic *tiers[SPRQ_TIER_COUNT] = {NULL};
        FOR_EACH_TIER (tier)
            tiers[tier] = make_sonic(game, tier, mappings);
        for (int round = 0; round < 30; round++) {
            size_t count =
                round < 4 ? 510 + round : random_between(&seed, 0, round % 2 ? 70 : MOST_OBJECTS);
            for (size_t i = 0; i < count; i++)
                before.objects[i] =
                    random_object(&seed, game, 8 - round % 8, round % 3 ? 400 : 2000);
            random_fill(&seed, before.table, sizeof before.table);
            expected = before;
            sprq_sonic *reference = make_sonic(game, SPRQ_TIER_SCALAR, mappings);
            build(reference, game, false, count, &expected);
            sprq_sonic_destroy(reference);
            ck_assert_mem_eq(expected.table, before.table, count % 3 * 8);
            ck_assert_mem_eq(expected.table + SPRQ_SONIC_TABLE_SIZE,
                             before.table + SPRQ_SONIC_TABLE_SIZE, 8);
            FOR_EACH_TIER (tier)
                for (int batched = 0; batched < 2; batched++) {
                    ASSERT_OK(sprq_sonic_check(tiers[tier], before.objects, count,
                                               (sprq_sonic_child[8]){{0}}, 8, &test_error));
                    got = before;
                    build(tiers[tier], game, batched, count, &got);
                    ck_assert(memcmp(got.table, expected.table, sizeof got.table) == 0);
                    ck_assert(memcmp(got.objects, expected.objects, sizeof got.objects) == 0);
                    ck_assert(got.counts.sprites == expected.counts.sprites &&
                              got.counts.dropped == expected.counts.dropped);
                }
        }
        FOR_EACH_TIER (tier)
            sprq_sonic_destroy(tiers[tier]);
        sprq_blob_free(&stored);
    }
}

/* Frame 0 has one piece, frame 1 points at the table, and frame 2 is cut short. */
static const uint8_t damaged[] = {0, 6, 0, 2, 0, 16, 0, 1, 0, 0, 0, 5, 0, 2, 0, 0, 0, 3};

TEST(a_bad_object_is_named_and_nothing_changes) {
    const struct {
        sprq_sonic_object object;
        const char *words;
    } cases[] = {
        {{.frame = 1}, "object 19: offset 2: frame 1 points into its own table"},
        {{.frame = 2}, "object 19: offset 16: frame 2's body runs past"},
        {{.frame = 3}, "object 19: offset 0: there is no frame 3 in a set of 3"},
        {{.mappings = 0xFFFFFFFF}, "object 19: offset 4294967295"},
        {{.flags = SPRQ_SONIC_STATIC, .mappings = 12}, "object 19: offset 12"},
        {{.flags = SPRQ_SONIC_MULTI, .child_count = 9}, "object 19: it has 9 children"},
        {{.flags = SPRQ_SONIC_MULTI, .child_count = 1}, "object 19: its children run past"},
        {{.priority = 0xAC40}, "object 19: priority $AC40"}};
    FOR_EACH_TIER (tier) {
        sprq_sonic *sonic = make_sonic(SPRQ_SONIC_S1FIXED, tier, SPRQ_BYTES(damaged));
        sprq_sonic_object objects[20];
        uint8_t table[SPRQ_SONIC_TABLE_SIZE] = {0};
        sprq_sonic_view view = {0};
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            for (int k = 0; k < 19; k++)
                objects[k] = (sprq_sonic_object){.y = 130, .priority = 0xAC00};
            objects[19] = cases[i].object;
            objects[19].priority |= 0xAC00;
            ASSERT_FAILS(sprq_sonic_build_all(sonic, view, objects, 20, NULL, 0, SPRQ_BUFFER(table),
                                              NULL, &test_error),
                         SPRQ_ERROR_DATA, cases[i].words);
            ck_assert(table[1] == 0 && objects[0].flags == 0);
        }
        objects[19] = (sprq_sonic_object){0};
        ASSERT_OK(sprq_sonic_build_all(sonic, view, objects, 20, NULL, 0, SPRQ_BUFFER(table), NULL,
                                       &test_error));
        ck_assert_mem_eq(table + 19 * 8, "\0\0\0\x14\0\x05\0\x01", 8);
        sprq_queue_push(sprq_sonic_queue(sonic), NULL, 20);
        ASSERT_FAILS(sprq_sonic_build(sonic, view, objects, 20, NULL, 0, SPRQ_BUFFER(table), NULL,
                                      &test_error),
                     SPRQ_ERROR_ARGUMENT, "object 20 is queued");
        sprq_sonic_destroy(sonic);
    }
}

TEST(ram_is_checked_and_dead_objects_are_skipped) {
    static uint8_t ram[0x10000];
    uint8_t table[SPRQ_SONIC_TABLE_SIZE];
    sprq_sonic *sonic = make_sonic(SPRQ_SONIC_S1FIXED, SPRQ_TIER_BEST, SPRQ_BYTES(damaged));
    sprq_sonic_view view = {0};
    sprq_sonic_counts counts;
    bool queued = false;
    ASSERT_OK(sprq_sonic_display_ram(sonic, SPRQ_BUFFER(ram), 0xD000, -1, &queued, &test_error));
    ck_assert(queued && ram[1] == 0); /* where the game's wild pointer would have written */
    ck_assert_mem_eq(ram + 0xAC00, "\0\x02\xD0\0", 4);
    ram[0xD001] = SPRQ_SONIC_ON_SCREEN | SPRQ_SONIC_WORLD, ram[0xD008] = 0x40;
    ASSERT_OK(sprq_sonic_build_ram(sonic, view, SPRQ_BUFFER(ram), SPRQ_BUFFER(table), &counts,
                                   &test_error));
    ck_assert(counts.sprites == 0 && ram[0xD001] & SPRQ_SONIC_ON_SCREEN);

    ASSERT_FAILS(sprq_sonic_display_ram(sonic, SPRQ_BUFFER(ram), 0x7000, -1, NULL, &test_error),
                 SPRQ_ERROR_DATA, "object $7000");
    ASSERT_FAILS(sprq_sonic_display_ram(sonic, SPRQ_BUFFER(ram), 0xFFFE, -1, NULL, &test_error),
                 SPRQ_ERROR_DATA, "object $FFFE");
    ASSERT_FAILS(sprq_sonic_display_ram(sonic, SPRQ_BUFFER(ram), 0xD000, 0x80, NULL, &test_error),
                 SPRQ_ERROR_DATA, "object $D000: priority $80");
    ram[0xAC81] = 0x80;
    ASSERT_FAILS(
        sprq_sonic_build_ram(sonic, view, SPRQ_BUFFER(ram), SPRQ_BUFFER(table), NULL, &test_error),
        SPRQ_ERROR_DATA, "level 1");
    sprq_sonic_destroy(sonic);
}
