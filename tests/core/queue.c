#include "sprq/metasprite.h"
#include "support/random.h"
#include "support/test.h"

static sprq_queue *make_queue(int levels, int capacity, bool spill) {
    sprq_queue *queue;
    sprq_queue_desc desc = {sizeof desc, levels, capacity, .spill = spill};
    ASSERT_OK(sprq_queue_create(&desc, &queue, &test_error));
    return queue;
}

#define ASSERT_LEVEL(queue, level, ...)                                                            \
    do {                                                                                           \
        const uint32_t expected[] = {__VA_ARGS__};                                                 \
        size_t found;                                                                              \
        const uint32_t *numbers = sprq_queue_objects(queue, level, &found);                        \
        ck_assert_uint_eq(found, sizeof expected / sizeof *expected);                              \
        ck_assert_mem_eq(numbers, expected, sizeof expected);                                      \
    } while (0)

TEST(every_way_of_naming_a_level_agrees) {
    sprq_queue *queue = make_queue(0, 0, false);
    ck_assert(sprq_queue_push(queue, sprq_queue_level(queue, 5), 70000));
    ck_assert(sprq_queue_push_call(queue, sprq_queue_level(queue, 5), 1));
    ASSERT_OK(sprq_queue_push_byte(queue, 0xFD, 2, &test_error));
    ASSERT_OK(sprq_queue_push_word(queue, 0x280, 3, &test_error));
    ASSERT_OK(sprq_queue_push_priority(queue, SPRQ_PRIORITY_POINTER, 0xAE80, 4, &test_error));
    const uint16_t levels[] = {5, 7, 5};
    ASSERT_OK(sprq_queue_push_all(queue, SPRQ_PRIORITY_LEVEL, levels, 3, 5, &test_error));
    ASSERT_LEVEL(queue, 5, 70000, 1, 2, 3, 4, 5, 7);
    ASSERT_LEVEL(queue, 7, 6);
    ck_assert_int_eq(sprq_queue_level_number(queue, sprq_queue_level(queue, 5)), 5);
    ck_assert_ptr_null(sprq_queue_level(queue, 8));
    sprq_queue_destroy(queue);
}

/* Programs already compiled read these, and no ABI record can see into an opaque type. */
TEST(a_queue_starts_with_its_first_eight_levels) {
    sprq_queue *queue = make_queue(3, 0, false);
    for (int number = 0; number < 8; number++)
        ck_assert_ptr_eq(((sprq_level *const *)(void *)queue)[number],
                         sprq_queue_level(queue, number));
    sprq_queue_destroy(queue);
}

TEST(priorities_convert) {
    const uint32_t level_3[SPRQ_PRIORITY_KIND_COUNT] = {3, 3, 0x180, 0xAD80};
    uint32_t converted;
    for (sprq_priority_kind from = 0; from < SPRQ_PRIORITY_KIND_COUNT; from++)
        for (sprq_priority_kind to = 0; to < SPRQ_PRIORITY_KIND_COUNT; to++) {
            ASSERT_OK(sprq_priority_convert(from, level_3[from], to, &converted, &test_error));
            ck_assert_uint_eq(converted, level_3[to]);
        }
    ASSERT_FAILS(
        sprq_priority_convert(SPRQ_PRIORITY_LEVEL, 8, SPRQ_PRIORITY_WORD, &converted, &test_error),
        SPRQ_ERROR_DATA, "names no level");
}

TEST(a_zeroed_priority_is_level_0) {
    sprq_queue *queue = make_queue(0, 0, false);
    ck_assert(sprq_queue_push(queue, NULL, 9));
    for (sprq_priority_kind kind = 0; kind < SPRQ_PRIORITY_KIND_COUNT; kind++)
        ASSERT_OK(sprq_queue_push_priority(queue, kind, 0, kind, &test_error));
    ASSERT_LEVEL(queue, 0, 9, 0, 1, 2, 3);
    sprq_queue_destroy(queue);
}

TEST(a_bad_priority_names_its_object) {
    sprq_queue *queue = make_queue(4, 0, false);
    const uint16_t pointers[] = {0xAC00, 0xAC01};
    ASSERT_FAILS(sprq_queue_push_all(queue, SPRQ_PRIORITY_POINTER, pointers, 2, 10, &test_error),
                 SPRQ_ERROR_DATA, "object 11: priority $AC01");
    ASSERT_FAILS(sprq_queue_push_word(queue, 0x400, 12, &test_error), SPRQ_ERROR_DATA, "object 12");
    ASSERT_FAILS(sprq_queue_push_word(queue, 0x81, 13, &test_error), SPRQ_ERROR_DATA, "object 13");
    ASSERT_FAILS(sprq_queue_push_byte(queue, 4, 14, &test_error), SPRQ_ERROR_DATA, "object 14");
    ASSERT_FAILS(sprq_queue_push_byte(NULL, 0, 0, &test_error), SPRQ_ERROR_ARGUMENT, "queue");
    ck_assert_uint_eq(sprq_queue_get_counts(queue).queued, 1);
    sprq_queue_destroy(queue);
}

TEST(a_full_level_drops_or_spills) {
    for (int spill = 0; spill < 2; spill++) {
        sprq_queue *queue = make_queue(3, 2, spill);
        for (uint32_t object = 0; object < 5; object++)
            ck_assert_int_eq(sprq_queue_push(queue, sprq_queue_level(queue, 1), object),
                             object < (spill ? 4U : 2U));
        sprq_queue_counts counts = sprq_queue_get_counts(queue);
        ck_assert_uint_eq(counts.spilled, spill ? 2 : 0);
        ck_assert_uint_eq(counts.dropped, spill ? 1 : 3);
        ASSERT_LEVEL(queue, 1, 0, 1);
        if (spill)
            ASSERT_LEVEL(queue, 2, 2, 3);
        sprq_queue_clear(queue);
        counts = sprq_queue_get_counts(queue);
        ck_assert_uint_eq(counts.queued + counts.spilled + counts.dropped, 0);
        sprq_queue_destroy(queue);
    }
}

TEST(queue_sizes_are_limited) {
    sprq_queue *queue;
    sprq_queue_desc desc = {sizeof desc, 256, .capacity = 1 << 20};
    ASSERT_FAILS(sprq_queue_create(&desc, &queue, &test_error), SPRQ_ERROR_ARGUMENT, "capacity");
}

static const sprq_piece l_shape[] = {
    {.x = -8, .y = -16, .width = 8, .height = 16, .tile = 1},
    {.x = 0, .y = -8, .width = 16, .height = 8, .tile = 3, .flags = SPRQ_SPRITE_FLIP_X}};
static const sprq_frame l_frames[] = {{0, 2}, {1, 1}};
static const sprq_mappings l_mappings = {l_frames, 2, l_shape, 2};
static const sprq_camera camera = {100000, 50, 320, 224};

TEST(metasprites_are_ordered_mirrored_and_culled) {
    const sprq_object objects[] = {
        {.x = 100040, .y = 100, .tile = 100, .flags = 3 | SPRQ_SPRITE_PINNED, .palette = 2},
        {.x = 5, .y = 20, .frame = 1, .fixed = true},
        {.x = 100000, .y = 60}, /* only its second piece is in view */
        {.x = 100000 + 65536, .y = 60}};
    const uint16_t levels[] = {3, 0, 3, 1};
    sprq_queue *queue = make_queue(0, 0, false);
    sprq_sprite sprites[4];
    size_t count;
    ASSERT_OK(sprq_queue_push_all(queue, SPRQ_PRIORITY_LEVEL, levels, 4, 0, &test_error));
    ASSERT_FAILS(
        sprq_sprites_build(queue, objects, 4, &l_mappings, camera, sprites, 3, &count, &test_error),
        SPRQ_ERROR_LIMIT, "4 sprites");
    ASSERT_OK(sprq_sprites_build(queue, objects, 4, &l_mappings, camera, sprites, 4, &count,
                                 &test_error));
    const sprq_sprite expected[] = {{5, 12, 16, 8, 3, 1, 0, 0, 0, 0, 1},
                                    {40, 50, 8, 16, 101, 7, 2, 0, 0, 3, 0},
                                    {24, 50, 16, 8, 103, 6, 2, 0, 0, 3, 0},
                                    {0, 2, 16, 8, 3, 1, 0, 0, 0, 3, 2}};
    ck_assert_uint_eq(count, 4);
    ck_assert(memcmp(sprites, expected, sizeof expected) == 0);
    ck_assert_uint_eq(sprq_queue_get_counts(queue).queued, 0);
    sprq_queue_destroy(queue);
}

/* Mostly ordinary; one time in `rarity`, any 32 bits or a number near a power of two. */
static int32_t mostly(uint64_t *seed, int least, int most, uint32_t rarity) {
    if (random_next(seed) % rarity != 0)
        return random_between(seed, least, most);
    uint32_t near = (1U << random_next(seed) % 32) + random_between(seed, -9, 9);
    return (int32_t)(random_next(seed) % 3 == 0 ? random_next(seed)
                     : random_next(seed) % 2    ? near
                                                : -near);
}

TEST(every_tier_lists_the_same_sprites) {
    enum { PIECES = 150, FRAMES = 12, OBJECTS = 90, ROOM = 600 };
    static struct {
        size_t status, count;
        sprq_sprite sprites[ROOM];
    } expected, got;
    uint64_t seed = 6;
    size_t listed = 0;
    for (int round = 0; round < 600; round++) {
        uint32_t rarity = round % 2 ? 300 : UINT32_MAX;
        sprq_camera view = {mostly(&seed, -999, 999, 9), mostly(&seed, -999, 999, 9),
                            round % 50 ? 320 : 32767, 224};
        sprq_piece pieces[PIECES];
        sprq_frame frames[FRAMES];
        sprq_object objects[OBJECTS];
        for (int i = 0; i < PIECES; i++)
            pieces[i] = (sprq_piece){mostly(&seed, -40, 40, rarity),
                                     mostly(&seed, -40, 40, rarity),
                                     mostly(&seed, 0, 32, rarity),
                                     mostly(&seed, 0, 32, rarity),
                                     mostly(&seed, 0, 999, rarity),
                                     mostly(&seed, 0, 7, rarity),
                                     mostly(&seed, 0, 3, rarity),
                                     mostly(&seed, 0, 1, rarity),
                                     random_next(&seed)};
        for (int i = 0; i < FRAMES; i++) {
            uint32_t count = random_between(&seed, 0, i == 0 && round % 5 == 0 ? PIECES : 6);
            frames[i] = (sprq_frame){i < 3 ? PIECES - count : random_next(&seed) % 100, count};
        }
        for (int i = 0; i < OBJECTS; i++) {
            bool fixed = i % 5 == 0;
            objects[i] = (sprq_object){
                (int32_t)((fixed ? 0U : (uint32_t)view.x) + mostly(&seed, -50, 370, 9)),
                (int32_t)((fixed ? 0U : (uint32_t)view.y) + mostly(&seed, -50, 270, 9)),
                random_next(&seed) % FRAMES,
                mostly(&seed, 0, 999, rarity),
                mostly(&seed, 0, 7, rarity),
                mostly(&seed, 0, 3, rarity),
                mostly(&seed, 0, 1, rarity),
                random_next(&seed),
                fixed};
        }
        sprq_mappings set = {frames, FRAMES, pieces, PIECES};
        uint32_t count = random_between(&seed, 0, OBJECTS), room = round % 7 ? ROOM : 60;
        FOR_EACH_TIER (tier) {
            sprq_queue *queue;
            sprq_queue_desc desc = {sizeof desc, 200, OBJECTS, .tier = tier};
            ASSERT_OK(sprq_queue_create(&desc, &queue, &test_error));
            for (uint32_t i = 0; i < count; i++)
                sprq_queue_push(queue, sprq_queue_level(queue, i % 4 * 66), i);
            memset(&got, 0, sizeof got);
            got.status = sprq_sprites_build(queue, objects, OBJECTS, &set, view, got.sprites, room,
                                            &got.count, NULL);
            if (tier == SPRQ_TIER_SCALAR)
                memcpy(&expected, &got, sizeof got);
            else if (memcmp(&expected, &got, sizeof got) != 0)
                ck_abort_msg("round %d differs on %s", round, sprq_tier_name(tier));
            sprq_queue_destroy(queue);
        }
        listed += expected.count;
    }
    ck_assert(listed > 20000);
}

TEST(a_bad_frame_or_number_names_its_object) {
    const sprq_object objects[] = {{.frame = 0}, {.frame = 2}};
    sprq_queue *queue = make_queue(0, 0, false);
    size_t count;
    sprq_queue_push(queue, NULL, 1);
    ASSERT_FAILS(
        sprq_sprites_build(queue, objects, 2, &l_mappings, camera, NULL, 0, &count, &test_error),
        SPRQ_ERROR_DATA, "object 1: there is no frame 2");
    ASSERT_FAILS(
        sprq_sprites_build(queue, objects, 1, &l_mappings, camera, NULL, 0, &count, &test_error),
        SPRQ_ERROR_ARGUMENT, "object 1 is queued");
    sprq_queue_destroy(queue);
}
