/* Merging tiles, the strength of a dither, and cancelling. */
#include "core/convert_support.h"
#include "sprq/sheet.h"

/* Waves with grain, so that hardly two cells are alike. */
static sprq_image photograph(int width, int height) {
    sprq_image image = blank_picture(width, height);
    uint64_t seed = 1;
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width, wave = (x * x / 64 + 3 * y + x * y / 48) % 400;
        int level = (wave < 200 ? wave : 400 - wave) + random_between(&seed, 0, 40);
        *picture_pixel(&image, x, y) =
            (sprq_rgba){(uint8_t)level, (uint8_t)(level * y / height), (uint8_t)(x * 3 % 256), 255};
    }
    return image;
}

static sprq_rgba shown_at(const sprq_image *drawn, int x, int y) {
    const uint8_t *row = (const uint8_t *)drawn->pixels.data + y * drawn->pitch;
    return ((const sprq_rgba *)drawn->palette.data)[row[x]];
}

static int count_changed(const sprq_art *art, const sprq_image *image) {
    sprq_image drawn;
    int changed = 0;
    ASSERT_OK(sprq_art_to_image(art, 0, &drawn, &test_error));
    for (int i = 0; i < image->width * image->height; i++) {
        sprq_rgba want = *picture_pixel(image, i % image->width, i / image->width);
        sprq_rgba got = shown_at(&drawn, i % image->width, i / image->width);
        changed += want.a != got.a || (want.a != 0 && memcmp(&want, &got, sizeof got) != 0);
    }
    sprq_image_free(&drawn);
    return changed;
}

TEST(a_screen_of_photograph_fits_the_8_bit_consoles) {
    const int heights[] = {[SPRQ_SYSTEM_NES] = 240, 144, 144, 192};
    for (sprq_system system = 0; system <= SPRQ_SYSTEM_SMS; system += 1 + (system == 1)) {
        sprq_image image = photograph(system == SPRQ_SYSTEM_GB ? 160 : 256, heights[system]);
        sprq_art *art =
            convert(&image, DESC(.system = system, .reduce = true, .dither = SPRQ_DITHER_ORDERED));
        sprq_art_info info = info_of(art);
        ck_assert_int_gt(info.tiles_before_merging, info.tile_budget);
        ck_assert(info.tiles <= info.tile_budget && info.tiles > info.tile_budget - 8);
        ck_assert(info.changed > 0.1 && info.mean_error > 1 && info.mean_error < 64);
        sprq_art_destroy(art);
        sprq_image_free(&image);
    }
}

/* A few cells get a pixel of another's colour. With room for just the original tiles, the best
 * merging takes those pixels back, under whatever flip and palette. */
TEST(merging_undoes_small_changes_and_says_how_many) {
    enum { SIDE = 256, SPOILT = 12 };
    for (int trial = 0; trial < 10; trial++) {
        sprq_convert_desc desc = *DESC(.system = trial < 9 ? trial : SPRQ_SYSTEM_GBA);
        desc.depth = trial < 9 ? 0 : 8;
        sprq_image image = random_picture(desc.system, SIDE, SIDE, 32, trial);
        sprq_art *plain = convert(&image, &desc);
        for (int i = 0; i < SPOILT; i++) {
            sprq_rgba *row = picture_pixel(&image, 16 * i, 16 * i + i % 8), first = row[0];
            for (int x = 7; x > 0; x--)
                first = memcmp(&row[x], row, sizeof *row) != 0 ? row[x] : first;
            row[0] = first;
        }
        desc.max_tiles = info_of(plain).tiles;
        desc.reduce = true;
        sprq_art *merged = convert(&image, &desc);
        sprq_art_info info = info_of(merged);
        int spoilt = count_changed(plain, &image);
        ck_assert(spoilt > SPOILT / 2 && info.tiles <= desc.max_tiles);
        ck_assert_int_eq(count_changed(merged, &image), spoilt);
        ck_assert_int_eq((int)(info.changed * SIDE * SIDE + 0.5), spoilt);
        sprq_art_destroy(plain);
        sprq_art_destroy(merged);
        sprq_image_free(&image);
    }
}

TEST(merging_meets_any_budget_in_every_form) {
    for (int trial = 0; trial < 60; trial++) {
        uint64_t seed = (uint64_t)trial;
        sprq_convert_desc desc = *DESC(.system = trial % 9, .reduce = true, .pad = true);
        desc.unit_height = 8 * random_between(&seed, 0, 2);
        desc.no_flip_x = random_between(&seed, 0, 1);
        desc.omit = random_between(&seed, 0, 1);
        desc.max_tiles = random_between(&seed, 17, 40);
        sprq_image image = random_picture(desc.system, 76, 72, 96, trial);
        for (int i = 0; i < 76 * 20 * (trial % 2); i++)
            picture_pixel(&image, i % 76, i / 76)->a = 0;
        sprq_art *art = convert(&image, &desc);
        ck_assert_int_le(info_of(art).tiles, desc.max_tiles);
        ck_assert_int_lt(count_changed(art, &image), 76 * 72);
        sprq_art_destroy(art);
        sprq_image_free(&image);
    }
}

TEST(merging_keeps_given_palettes_and_tiles) {
    sprq_image image = random_picture(SPRQ_SYSTEM_GB, 128, 128, 100, 1), drawn;
    sprq_art *first = convert(&image, DESC(.system = SPRQ_SYSTEM_GB, .crop_height = 8));
    ASSERT_OK(sprq_art_to_image(first, 0, &drawn, &test_error));
    sprq_bytes given = sprq_art_tiles(first);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_GB, .reduce = true, .max_tiles = 40,
                                         .palette = drawn.palette, .tileset = given));
    ck_assert_int_eq(info_of(art).tiles, 40);
    ck_assert_mem_eq(sprq_art_tiles(art).data, given.data, given.size);
    ck_assert_mem_eq(sprq_art_map(art, 0).data, sprq_art_map(first, 0).data, 16);
    sprq_art_destroy(first);
    sprq_art_destroy(art);
    sprq_image_free(&image);
    sprq_image_free(&drawn);
}

TEST(reducing_leaves_room_for_a_chosen_backdrop) {
    sprq_image image = photograph(32, 32);
    sprq_art *art = convert(
        &image, DESC(.system = SPRQ_SYSTEM_CGB, .reduce = true, .backdrop = {0, 255, 0, 255}));
    ck_assert_mem_eq(sprq_art_palettes(art).data, "\xE0\x03", 2);
    sprq_art_destroy(art);
    sprq_image_free(&image);
}

TEST(a_weaker_dither_mixes_fewer_pixels) {
    sprq_image image = blank_picture(64, 16), reduced[3];
    for (int i = 0; i < 64 * 16; i++) {
        uint8_t level = (uint8_t)(i % 64 * 4);
        *picture_pixel(&image, i % 64, i / 64) = (sprq_rgba){level, level, level, 255};
    }
    for (sprq_dither dither = SPRQ_DITHER_ORDERED; dither < SPRQ_DITHER_COUNT; dither++) {
        int mixed[3] = {0};
        for (int i = 0; i < 3; i++) {
            sprq_reduce_desc desc = {.struct_size = sizeof desc,
                                     .colour_format = SPRQ_COLOURS_GB,
                                     .colours = 4,
                                     .dither = i ? dither : SPRQ_DITHER_NONE,
                                     .dither_strength = 50 * i};
            ASSERT_OK(sprq_reduce(&desc, &image, &reduced[i], &test_error));
            for (int at = 0; at < 64 * 16; at++)
                mixed[i] += ((const uint8_t *)reduced[i].pixels.data)[at] !=
                            ((const uint8_t *)reduced[0].pixels.data)[at];
        }
        ck_assert(mixed[1] > 0 && mixed[1] < mixed[2] * 3 / 4);
        for (int i = 0; i < 3; i++)
            sprq_image_free(&reduced[i]);
    }
    sprq_art *art;
    ASSERT_FAILS(
        sprq_convert(DESC(.reduce = true, .dither_strength = 5), &image, &art, &test_error),
        SPRQ_ERROR_ARGUMENT, "needs a dither");
    sprq_image_free(&image);
}

typedef struct listener {
    int calls_left;
    double done;
} listener;

static bool listen_until(double done, void *user) {
    listener *heard = user;
    ck_assert(done >= heard->done && done <= 1);
    heard->done = done;
    return heard->calls_left-- > 0;
}

static sprq_status run_job(int job, const sprq_image *image, listener *heard) {
    sprq_art *art = NULL;
    sprq_sheet *sheet = NULL;
    sprq_image reduced = {0};
    sprq_reduce_desc reduce = {
        .struct_size = sizeof reduce, .progress = listen_until, .user = heard};
    sprq_sheet_desc cut = {.struct_size = sizeof cut,
                           .system = SPRQ_SYSTEM_MD,
                           .frame_width = 16,
                           .max_palettes = 1,
                           .reduce = true,
                           .progress = listen_until,
                           .user = heard};
    sprq_status status = job == 0   ? sprq_reduce(&reduce, image, &reduced, &test_error)
                         : job == 1 ? sprq_sheet_cut(&cut, image, &sheet, &test_error)
                                    : sprq_convert(DESC(.reduce = true, .max_tiles = 16,
                                                        .progress = listen_until, .user = heard),
                                                   image, &art, &test_error);
    ck_assert_int_eq(art || sheet || reduced.pixels.data, status == SPRQ_OK);
    sprq_art_destroy(art);
    sprq_sheet_destroy(sheet);
    sprq_image_free(&reduced);
    return status;
}

TEST(each_long_call_can_be_cancelled_at_any_point) {
    sprq_image image = photograph(64, 48);
    for (int job = 0; job < 3; job++) {
        listener whole = {.calls_left = 1 << 20};
        ASSERT_OK(run_job(job, &image, &whole));
        int calls = (1 << 20) - whole.calls_left;
        ck_assert(calls > 10 && whole.done > 0.5);
        for (int left = calls - 1; left >= 0; left -= 1 + calls / 40)
            ASSERT_FAILS(run_job(job, &image, &(listener){.calls_left = left}),
                         SPRQ_ERROR_CANCELLED, "cancelled");
    }
    sprq_image_free(&image);
}
