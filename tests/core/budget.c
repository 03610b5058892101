#include "sprq/budget.h"

#include "support/random.h"
#include "support/test.h"

static sprq_sprite sprites[200];

static sprq_sat_desc console(sprq_system system, int size_mode) {
    return (sprq_sat_desc){
        .struct_size = sizeof(sprq_sat_desc), .system = system, .size_mode = size_mode};
}

static void fill_row(int first, int count, int y, int width, int height) {
    for (int i = first; i < first + count; i++)
        sprites[i] = (sprq_sprite){8, y, width, height, .object = i};
}

/* Each drop is {sprite, first line, last line, reason}. */
#define ASSERT_DROPS(desc, count, ...)                                                             \
    assert_drops(desc, count, (const int[][4]){__VA_ARGS__},                                       \
                 sizeof((int[][4]){__VA_ARGS__}) / sizeof(int[4]))

static void assert_drops(sprq_sat_desc desc, size_t count, const int (*expected)[4], size_t drops) {
    sprq_budget budget;
    ASSERT_OK(sprq_budget_report(&desc, sprites, count, &budget, &test_error));
    ck_assert_uint_eq(budget.drop_count, drops);
    for (size_t i = 0; i < drops; i++) {
        sprq_drop drop = budget.drops[i];
        const int got[4] = {(int)drop.sprite, drop.first_line, drop.last_line, drop.reason};
        for (int field = 0; field < 4; field++)
            ck_assert_int_eq(got[field], expected[i][field]);
    }
    sprq_budget_free(&budget);
}

TEST(the_ninth_nes_sprite_drops_only_where_it_is_ninth) {
    fill_row(0, 8, 20, 8, 8), fill_row(8, 1, 25, 8, 8), fill_row(9, 1, -2, 8, 8);
    ASSERT_DROPS(console(SPRQ_SYSTEM_NES, 0), 10, {8, 25, 27, SPRQ_DROP_TOO_MANY},
                 {9, 0, 5, SPRQ_DROP_AT_EDGE});
}

TEST(the_mega_drive_cuts_then_drops_and_masks) {
    fill_row(0, 15, 10, 24, 8);
    ASSERT_DROPS(console(SPRQ_SYSTEM_MD, 0), 15, {13, 10, 17, SPRQ_DROP_CUT},
                 {14, 10, 17, SPRQ_DROP_OVER_BUDGET});
    sprites[1].x = -128, sprites[1].flags = SPRQ_SPRITE_KEEP, sprites[1].y = 14;
    ASSERT_DROPS(console(SPRQ_SYSTEM_MD, 0), 3, {2, 14, 17, SPRQ_DROP_MASKED});
}

TEST(the_snes_loses_its_front_sprites_and_counts_only_strips_in_view) {
    fill_row(0, 9, 10, 32, 32);
    ASSERT_DROPS(console(SPRQ_SYSTEM_SNES, 1), 9, {0, 10, 41, SPRQ_DROP_CUT});
    sprites[8].x = -24, fill_row(9, 1, 10, 8, 8), fill_row(10, 1, 11, 8, 8);
    ASSERT_DROPS(console(SPRQ_SYSTEM_SNES, 1), 11, {0, 11, 17, SPRQ_DROP_CUT});
}

TEST(a_kept_snes_sprite_also_loses_the_rows_that_wrap) {
    fill_row(0, 5, 220, 64, 64);
    for (int i = 0; i < 5; i++)
        sprites[i].flags = SPRQ_SPRITE_KEEP;
    ASSERT_DROPS(console(SPRQ_SYSTEM_SNES, 2), 5, {0, 0, 27, SPRQ_DROP_CUT},
                 {0, 220, 223, SPRQ_DROP_CUT});
}

TEST(other_consoles_spend_their_own_units) {
    fill_row(0, 9, 0, 32, 16);
    ASSERT_DROPS(console(SPRQ_SYSTEM_PCE, 0), 9, {8, 0, 15, SPRQ_DROP_OVER_BUDGET});
    fill_row(0, 5, 0, 64, 64);
    for (int i = 0; i < 5; i++)
        sprites[i].flags = SPRQ_SPRITE_AFFINE | SPRQ_SPRITE_DOUBLE;
    ASSERT_DROPS(console(SPRQ_SYSTEM_GBA, 0), 5, {4, 0, 127, SPRQ_DROP_CUT});
    fill_row(0, 65, 0, 8, 8);
    ASSERT_DROPS(console(SPRQ_SYSTEM_JCAP, 0), 65, {64, 0, 7, SPRQ_DROP_TABLE_FULL});
}

static sprq_rgba colour_at(const sprq_image *picture, int x, int y) {
    return ((const sprq_rgba *)
                picture->palette.data)[((uint8_t *)picture->pixels.data)[y * picture->width + x]];
}

TEST(the_picture_shows_lost_rows_in_red) {
    sprq_sat_desc nes = console(SPRQ_SYSTEM_NES, 0);
    sprq_image picture;
    fill_row(0, 9, 20, 8, 8);
    sprites[8].x = 100, sprites[8].y = 24;
    ASSERT_OK(sprq_budget_draw(&nes, sprites, 9, &picture, &test_error));
    ck_assert_int_eq(picture.height, 480);
    sprq_rgba lost = colour_at(&picture, 2 * 104, 2 * 26),
              shown = colour_at(&picture, 2 * 104, 2 * 29);
    ck_assert(lost.r > 2 * lost.b && shown.b > 2 * shown.r);
    sprq_image_free(&picture);
}

/* Counts the frames in which each sprite is shown, by its tile. No frame may overload the console.
 */
static void play(sprq_sat_desc desc, size_t count, int frames, int *shown) {
    sprq_flicker *flicker;
    ASSERT_OK(sprq_flicker_create(&desc, count, &flicker, &test_error));
    memset(shown, 0, count * sizeof *shown);
    for (int frame = 0; frame < frames; frame++) {
        sprq_sprite picked[200];
        sprq_budget budget;
        size_t kept;
        for (size_t i = 0; i < count; i++)
            picked[i] = sprites[i], picked[i].tile = (uint16_t)i;
        ASSERT_OK(sprq_flicker_schedule(flicker, picked, count, &kept, &test_error));
        ASSERT_OK(sprq_budget_report(&desc, picked, kept, &budget, &test_error));
        ck_assert_uint_eq(budget.drop_count, 0);
        sprq_budget_free(&budget);
        for (size_t i = 0; i < kept; i++) {
            if (i > 0 && picked[i - 1].tile > picked[i].tile)
                ck_abort_msg("the order changed");
            shown[picked[i].tile]++;
        }
    }
    sprq_flicker_destroy(flicker);
}

TEST(crowded_lines_each_rotate_fairly) {
    int shown[30];
    fill_row(0, 9, 20, 8, 8), fill_row(9, 20, 60, 8, 8), fill_row(29, 1, 100, 8, 8);
    for (int i = 9; i < 29; i++)
        sprites[i].object = i % 2; /* objects may have many sprites, and need not be together */
    play(console(SPRQ_SYSTEM_NES, 0), 30, 45, shown);
    for (int i = 0; i < 30; i++)
        ck_assert_int_eq(shown[i], i < 9 ? 45 * 8 / 9 : i < 29 ? 45 * 8 / 20 : 45);
}

TEST(pinned_sprites_and_front_levels_stay_steady) {
    int shown[13];
    fill_row(0, 13, 20, 8, 8);
    for (int i = 3; i < 13; i++)
        sprites[i].level = i < 11 ? 1 : 7;
    sprites[12].flags = SPRQ_SPRITE_PINNED;
    play(console(SPRQ_SYSTEM_NES, 0), 13, 8, shown);
    const int expected[13] = {8, 8, 8, 4, 4, 4, 4, 4, 4, 4, 4, 0, 8};
    ck_assert_mem_eq(shown, expected, sizeof expected);
}

TEST(no_sprite_starves_in_a_random_crowd) {
    const sprq_system systems[] = {SPRQ_SYSTEM_GB, SPRQ_SYSTEM_MD, SPRQ_SYSTEM_SNES};
    uint64_t seed = 3;
    int shown[200];
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 200; i++) {
            int side = round > 0 && i % 2 ? 32 : 8;
            fill_row(i, 1, random_between(&seed, 0, 60), side, side);
        }
        play(console(systems[round], round / 2), 200, 30, shown);
        for (int i = 0; i < 200; i++)
            ck_assert_int_gt(shown[i], 0);
    }
}

TEST(a_sprite_keeps_its_turn_while_others_come_and_go) {
    sprq_sat_desc nes = console(SPRQ_SYSTEM_NES, 0);
    sprq_flicker *flicker;
    int shown[12] = {0};
    ASSERT_OK(sprq_flicker_create(&nes, 20, &flicker, &test_error));
    for (int frame = 0; frame < 30; frame++) {
        int visitors = frame % 5; /* on lines of their own, in front of the crowd */
        size_t kept;
        fill_row(0, visitors, 100, 8, 8), fill_row(visitors, 12, 20, 8, 8);
        for (int i = 0; i < visitors + 12; i++) {
            sprites[i].object = i < visitors ? 100 + frame + i : (i - visitors) / 3;
            sprites[i].tile = (uint16_t)(i - visitors);
        }
        ASSERT_OK(sprq_flicker_schedule(flicker, sprites, visitors + 12, &kept, &test_error));
        ck_assert_uint_eq(kept, visitors + 8);
        for (size_t i = visitors; i < kept; i++)
            shown[sprites[i].tile]++;
    }
    for (int i = 0; i < 12; i++)
        ck_assert_int_eq(shown[i], 30 * 8 / 12);
    sprq_flicker_destroy(flicker);
}

TEST(a_sprite_wider_than_the_budget_is_refused_alone) {
    sprq_sat_desc md = console(SPRQ_SYSTEM_MD, 0);
    sprq_flicker *flicker;
    size_t kept;
    fill_row(0, 1, 20, 2048, 8), fill_row(1, 10, 20, 32, 8);
    ASSERT_OK(sprq_flicker_create(&md, 11, &flicker, &test_error));
    ASSERT_OK(sprq_flicker_schedule(flicker, sprites, 11, &kept, &test_error));
    ck_assert(kept == 10 && sprites[0].object == 1);
    sprq_flicker_destroy(flicker);
}

/* Walks the list for one line, as the chip does. A sprite that is not dropped has the reason -1. */
static void evaluate_md_line(int count, int line, int *reasons) {
    for (int i = 0, picked = 0, cells = 40; i < count; i++) {
        reasons[i] = -1;
        if (line < sprites[i].y || line >= sprites[i].y + sprites[i].height)
            continue;
        if (++picked > 20)
            reasons[i] = SPRQ_DROP_TOO_MANY;
        else if (cells <= 0)
            reasons[i] = SPRQ_DROP_OVER_BUDGET;
        else if ((cells -= sprites[i].width / 8) < 0)
            reasons[i] = SPRQ_DROP_CUT;
    }
}

TEST(the_report_of_a_random_crowd_agrees_with_each_line) {
    enum { COUNT = 80, LINES = 224 };
    sprq_sat_desc md = console(SPRQ_SYSTEM_MD, 0);
    uint64_t seed = 8;
    for (int round = 0; round < 20; round++) {
        int reported[LINES][COUNT], expected[COUNT];
        for (int i = 0; i < COUNT; i++)
            fill_row(i, 1, round % 2 * 160 + random_between(&seed, -7, 63),
                     8 * random_between(&seed, 1, 4), 8 * random_between(&seed, 1, 4));
        sprq_budget budget;
        ASSERT_OK(sprq_budget_report(&md, sprites, COUNT, &budget, &test_error));
        ck_assert_uint_gt(budget.drop_count, 10);
        memset(reported, -1, sizeof reported);
        for (size_t i = 0; i < budget.drop_count; i++)
            for (int line = budget.drops[i].first_line; line <= budget.drops[i].last_line; line++)
                reported[line][budget.drops[i].sprite] = budget.drops[i].reason;
        for (int line = 0; line < LINES; line++) {
            evaluate_md_line(COUNT, line, expected);
            if (memcmp(reported[line], expected, sizeof expected) != 0)
                ck_abort_msg("round %d differs on line %d", round, line);
        }
        sprq_budget_free(&budget);
    }
}
