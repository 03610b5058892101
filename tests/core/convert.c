#include "core/convert_support.h"

static void assert_draws_back(const sprq_art *art, int picture, const sprq_image *expected) {
    sprq_image drawn;
    ASSERT_OK(sprq_art_to_image(art, picture, &drawn, &test_error));
    assert_shows(&drawn, expected, 0xFF);
    sprq_image_free(&drawn);
}

static sprq_art_info round_trip(const sprq_image *image, const sprq_convert_desc *desc) {
    sprq_art *art = convert(image, desc);
    sprq_art_info info = info_of(art);
    assert_draws_back(art, 0, image);
    sprq_art_destroy(art);
    return info;
}

TEST(every_system_fits_a_picture_made_to_its_rules) {
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++)
        for (int seed = 0; seed < 3; seed++) {
            sprq_image image = random_picture(system, 168, 136, 192, seed);
            sprq_art_info info = round_trip(&image, DESC(.system = system));
            ck_assert_int_le(info.tiles, 192);
            ck_assert_int_le(info.palettes, console_rules[system].palettes);
            sprq_image_free(&image);
        }
}

TEST(every_form_of_the_data_draws_back) {
    for (int trial = 0; trial < 300; trial++) {
        uint64_t seed = (uint64_t)trial;
        sprq_convert_desc desc = *DESC(.system = trial % SPRQ_SYSTEM_COUNT, .pad = true);
        desc.unit_width = 8 * random_between(&seed, 0, 2);
        desc.unit_height = 8 * random_between(&seed, 0, 2);
        desc.column_order = random_between(&seed, 0, 1);
        desc.keep_duplicates = random_between(&seed, 0, 3) == 0;
        desc.no_flip_x = random_between(&seed, 0, 3) == 0;
        desc.tile_base = 2 * random_between(&seed, 0, 20);
        int blocks = random_between(&seed, 0, 2);
        desc.metatile_width = blocks == 1 ? 32 : 0, desc.metatile_height = blocks == 1 ? 16 : 0;
        desc.screen_width = blocks == 2 ? 48 : 0, desc.screen_height = blocks == 2 ? 32 : 0;
        sprq_image image = random_picture(desc.system, random_between(&seed, 1, 90),
                                          random_between(&seed, 1, 64), 32, trial);
        round_trip(&image, &desc);
        sprq_image_free(&image);
    }
}

TEST(other_depths_and_many_metatiles_draw_back) {
    sprq_image image = random_picture(SPRQ_SYSTEM_SNES, 320, 320, 64, 1);
    ck_assert_int_eq(round_trip(&image, DESC(.system = SPRQ_SYSTEM_SNES, .depth = 8)).palettes, 1);
    ck_assert_int_eq(round_trip(&image, DESC(.system = SPRQ_SYSTEM_GBA, .depth = 8)).palettes, 1);
    picture_fill(&image, console_rules[SPRQ_SYSTEM_MD], 64, 1);
    sprq_convert_desc *desc =
        DESC(.system = SPRQ_SYSTEM_MD, .metatile_width = 16, .metatile_height = 16);
    ck_assert_int_gt(round_trip(&image, desc).metatiles, 256);
    picture_fill(&image, (picture_rules){.palettes = 8, .colours = 4, .shares_first = true}, 64, 1);
    ck_assert_int_eq(round_trip(&image, DESC(.system = SPRQ_SYSTEM_SNES, .depth = 2)).palettes, 8);
    sprq_image_free(&image);
}

TEST(pictures_share_tiles_and_palettes) {
    sprq_picture pictures[] = {{.image = random_picture(SPRQ_SYSTEM_CGB, 160, 144, 64, 5)},
                               {.image = random_picture(SPRQ_SYSTEM_CGB, 96, 200, 64, 5)}};
    sprq_art *art;
    ASSERT_OK(
        sprq_convert_pictures(DESC(.system = SPRQ_SYSTEM_CGB), pictures, 2, &art, &test_error));
    ck_assert_int_le(info_of(art).tiles, 64);
    for (int i = 0; i < 2; i++) {
        assert_draws_back(art, i, &pictures[i].image);
        sprq_image_free(&pictures[i].image);
    }
    ck_assert_int_eq(sprq_art_map(art, 2).size, 0);
    sprq_art_destroy(art);
}

TEST(a_given_tileset_keeps_its_numbers_and_is_reused) {
    for (int unit = 8; unit <= 16; unit += 8) {
        sprq_image image = random_picture(SPRQ_SYSTEM_SNES, 96, 96, 40, 2);
        sprq_convert_desc *desc =
            DESC(.system = SPRQ_SYSTEM_SNES, .unit_width = unit, .unit_height = unit);
        sprq_art *first = convert(&image, desc);
        desc->tileset = sprq_art_tiles(first);
        desc->column_order = true;
        sprq_art *second = convert(&image, desc);
        ck_assert_int_eq(sprq_art_tiles(second).size, desc->tileset.size);
        ck_assert_mem_eq(sprq_art_tiles(second).data, desc->tileset.data, desc->tileset.size);
        assert_draws_back(second, 0, &image);
        sprq_art_destroy(first);
        sprq_art_destroy(second);
        sprq_image_free(&image);
    }
}

/* A colour of its own for each number up to 255. */
static sprq_rgba numbered_colour(int number) {
    return (sprq_rgba){(uint8_t)(number % 16 * 16), (uint8_t)(number / 16 * 16), 0, 255};
}

/* Paints a square with the numbered colours whose bits are set. */
static void paint_set(const sprq_image *image, int cell, int side, uint32_t set) {
    for (int i = 0, colour = 0; i < side * side; i++, colour = (colour + 1) % 32) {
        while (!(set >> colour & 1))
            colour = (colour + 1) % 32;
        *picture_pixel(image, cell * side + i % side, i / side) = numbered_colour(colour);
    }
}

static int count_bits(uint32_t bits) {
    return bits ? 1 + count_bits(bits & (bits - 1)) : 0;
}

static bool fits_by_trying_all(const uint32_t *sets, int count, uint32_t *palettes, int most) {
    for (int p = 0; p < most && count > 0; p++) {
        uint32_t before = palettes[p];
        palettes[p] |= sets[0];
        bool fits =
            count_bits(palettes[p]) <= 4 && fits_by_trying_all(sets + 1, count - 1, palettes, most);
        palettes[p] = before;
        if (fits)
            return true;
    }
    return count == 0;
}

static int fewest_palettes(const uint32_t *sets, int count, int colours, bool shared) {
    for (int most = 1; most <= 4; most++)
        for (int backdrop = 0; backdrop < (shared ? colours : 1); backdrop++) {
            uint32_t start = shared ? 1U << backdrop : 0, palettes[] = {start, start, start, start};
            if (fits_by_trying_all(sets, count, palettes, most))
                return most;
        }
    return 0;
}

TEST(the_packer_agrees_with_trying_every_way) {
    enum { CELLS = 10 };
    sprq_image image = blank_picture(16 * CELLS, 16);
    int impossible = 0;
    for (int trial = 0; trial < 300; trial++) {
        uint64_t seed = (uint64_t)trial;
        uint32_t sets[CELLS] = {0};
        int colours = random_between(&seed, 5, 10), shared = trial % 2;
        for (int cell = 0; cell < CELLS; cell++) {
            for (int i = random_between(&seed, 2, 4); i > 0; i--)
                sets[cell] |= 1U << random_between(&seed, 0, colours - 1);
            paint_set(&image, cell, 16, sets[cell]);
        }
        int fewest = fewest_palettes(sets, CELLS, colours, shared);
        sprq_convert_desc *desc = DESC(.system = shared ? SPRQ_SYSTEM_SNES : SPRQ_SYSTEM_CGB,
                                       .depth = 2, .max_palettes = 4);
        sprq_art *art;
        if (fewest == 0) {
            ASSERT_FAILS(sprq_convert(desc, &image, &art, &test_error), SPRQ_ERROR_DATA,
                         "impossible");
            impossible++;
            continue;
        }
        art = convert(&image, desc);
        ck_assert_int_eq(info_of(art).palettes, fewest);
        ck_assert(info_of(art).palettes_minimal);
        sprq_art_destroy(art);
    }
    ck_assert(impossible > 30 && impossible < 270);
    sprq_image_free(&image);
}

TEST(overlapping_palettes_are_found_from_small_sets_in_any_order) {
    enum { CELLS = 400, PALETTES = 4 };
    sprq_image image = blank_picture(8 * CELLS, 8);
    uint64_t seed = 7;
    uint32_t planted[PALETTES] = {0}, sets[CELLS] = {0};
    for (int p = 0; p < PALETTES; p++)
        while (count_bits(planted[p]) < 15)
            planted[p] |= 1U << random_between(&seed, 0, 31);
    for (int cell = 0; cell < CELLS; cell++)
        while (count_bits(sets[cell]) < 3)
            sets[cell] |= 1U << random_between(&seed, 0, 31) & planted[cell % PALETTES];
    sprq_art *arts[2];
    for (int order = 0; order < 2; order++) {
        for (int cell = 0; cell < CELLS; cell++)
            paint_set(&image, order ? cell * 7 % CELLS : cell, 8, sets[cell]);
        arts[order] = convert(&image, DESC(.system = SPRQ_SYSTEM_GBA));
        ck_assert_int_eq(info_of(arts[order]).palettes, PALETTES);
    }
    sprq_art_destroy(arts[0]);
    sprq_art_destroy(arts[1]);
    sprq_image_free(&image);
}

TEST(recoloured_tiles_are_one_tile_whatever_the_brightness) {
    static const int colours[2][4] = {{1, 2, 3, 4}, {40, 10, 80, 20}};
    sprq_image image = blank_picture(16, 8);
    for (int i = 0; i < 128; i++)
        *picture_pixel(&image, i % 16, i / 16) =
            numbered_colour(colours[i % 16 / 8][(i % 8 + i / 16 * (i % 8 / 3)) % 4]);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_CGB));
    ck_assert_int_eq(info_of(art).tiles, 1);
    ck_assert_int_eq(info_of(art).palettes, 2);
    sprq_art_destroy(art);
    sprq_image_free(&image);
}

TEST(entry_0_stays_clear_unless_that_costs_a_palette) {
    sprq_image image = blank_picture(8, 8);
    for (int colours = 15; colours <= 16; colours++) {
        paint_set(&image, 0, 8, (1U << colours) - 1);
        sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_GBA));
        const uint8_t *tile = sprq_art_tiles(art).data;
        bool uses_0 = false;
        for (int i = 0; i < 32; i++)
            uses_0 |= tile[i] >> 4 == 0 || (tile[i] & 15) == 0;
        ck_assert_int_eq(uses_0, colours == 16);
        sprq_art_destroy(art);
    }
    picture_pixel(&image, 0, 0)->a = 0;
    sprq_art *art;
    ASSERT_FAILS(sprq_convert(DESC(.system = SPRQ_SYSTEM_GBA), &image, &art, &test_error),
                 SPRQ_ERROR_DATA, "16 colours besides transparency");
    sprq_image_free(&image);
}

TEST(transparent_pixels_come_back_on_every_system) {
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        sprq_image image = blank_picture(32, 16);
        for (int i = 0; i < 100; i++)
            *picture_pixel(&image, i * 7 % 32, i % 13) =
                i % 2 ? (sprq_rgba){0, 0, 0, 255} : (sprq_rgba){255, 255, 255, 255};
        ck_assert(round_trip(&image, DESC(.system = system)).transparent);
        sprq_image_free(&image);
    }
}

TEST(reducing_makes_any_picture_fit) {
    sprq_image image = blank_picture(48, 32);
    for (int i = 0; i < 48 * 32; i++)
        *picture_pixel(&image, i % 48, i / 48) =
            (sprq_rgba){(uint8_t)(i % 48 * 21), (uint8_t)(i / 48 * 37), (uint8_t)(i * 5), 255};
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        sprq_art *art;
        ASSERT_FAILS(sprq_convert(DESC(.system = system), &image, &art, &test_error),
                     SPRQ_ERROR_DATA, "cell (0, 0) at pixel (0, 0) with #000000");
        art = convert(&image, DESC(.system = system, .reduce = true, .reserved = system % 3,
                                   .dither = system % SPRQ_DITHER_COUNT));
        ck_assert_int_gt(info_of(art).colours, 1);
        sprq_art_destroy(art);
    }
    sprq_image_free(&image);
}

TEST(reducing_leaves_a_picture_that_fits_alone) {
    sprq_image image = random_picture(SPRQ_SYSTEM_CGB, 160, 144, 200, 8);
    round_trip(&image,
               DESC(.system = SPRQ_SYSTEM_CGB, .reduce = true, .dither = SPRQ_DITHER_ORDERED));
    sprq_image_free(&image);
}

TEST(wrong_calls_are_refused) {
    sprq_image image = blank_picture(8, 8), drawn;
    sprq_art *art;
    const struct {
        const sprq_convert_desc *desc;
        const char *words;
    } cases[] = {
        {NULL, "desc is NULL"},
        {DESC(.system = SPRQ_SYSTEM_COUNT), "system is 10"},
        {DESC(.depth = 4), "nes has no tiles of 4 bits"},
        {DESC(.unit_width = 12), "multiple of 8"},
        {DESC(.metatile_width = 8), "multiple of 16"},
        {DESC(.unit_height = 16, .tile_base = 1), "even"},
        {DESC(.palette_base = 4), "palette base"},
        {DESC(.reserved = 4), "reserved"},
        {DESC(.priority = true), "no priority bit"},
        {DESC(.crop_x = 4, .crop_width = 8), "crop's width"},
        {DESC(.dither = SPRQ_DITHER_ORDERED), "not asked for"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ASSERT_FAILS(sprq_convert(cases[i].desc, &image, &art, &test_error), SPRQ_ERROR_ARGUMENT,
                     cases[i].words);
    ASSERT_FAILS(sprq_art_to_image(NULL, 0, &drawn, &test_error), SPRQ_ERROR_ARGUMENT, "art");
    sprq_image_free(&image);
}

TEST(any_bytes_revert_or_are_refused) {
    uint8_t bytes[1024];
    int drawn_count = 0;
    for (int trial = 0; trial < 2000; trial++) {
        uint64_t seed = (uint64_t)trial;
        for (size_t i = 0; i < 64; i++)
            bytes[i] = (uint8_t)(random_between(&seed, 0, 40) ? 0 : random_next(&seed));
        memset(bytes + 64, trial, sizeof bytes - 64);
        sprq_convert_desc *desc = DESC(.system = trial % SPRQ_SYSTEM_COUNT,
                                       .unit_height = 8 * random_between(&seed, 1, 2),
                                       .metatile_width = 16 * random_between(&seed, 0, 1));
        size_t map = 8 * (size_t)random_between(&seed, 0, 8);
        sprq_native_picture native = {
            SPRQ_BYTES(bytes), {bytes, 64},
            {bytes, map},      {bytes, desc->system <= SPRQ_SYSTEM_CGB ? map : 0},
            {bytes, 32},       random_between(&seed, 1, 4),
            trial % 3 == 0};
        sprq_image image;
        drawn_count += sprq_revert(desc, &native, &image, NULL) == SPRQ_OK;
        sprq_image_free(&image);
    }
    ck_assert(drawn_count > 100 && drawn_count < 1900);
}
