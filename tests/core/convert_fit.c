/* What the converter accepts is what the console can show. */
#include "core/convert_support.h"
#include "sprq/sheet.h"

static const sprq_rgba clear = {0, 0, 0, 0}, red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};

/* Converts, and cuts, a cell of two indices whose colours are given; all others are red. */
static sprq_status keep_pair(int first, sprq_rgba first_colour, int second, sprq_rgba second_colour,
                             bool *transparent) {
    uint8_t pixels[64];
    sprq_rgba palette[32];
    for (int i = 0; i < 64; i++) {
        pixels[i] = (uint8_t)(i % 2 ? second : first);
        palette[i / 2] = i / 2 == first ? first_colour : i / 2 == second ? second_colour : red;
    }
    sprq_image image = {.pixels = SPRQ_BUFFER(pixels),
                        .width = 8,
                        .height = 8,
                        .format = SPRQ_PIXEL_INDEX8,
                        .palette = SPRQ_BYTES(palette)};
    sprq_art *art;
    sprq_sheet *sheet;
    sprq_sheet_desc cut = {.struct_size = sizeof cut,
                           .system = SPRQ_SYSTEM_MD,
                           .keep_indices = true,
                           .frame_count = 1};
    sprq_status status = sprq_sheet_cut(&cut, &image, &sheet, NULL);
    ck_assert_int_eq(status, sprq_convert(DESC(.system = SPRQ_SYSTEM_MD, .keep_indices = true),
                                          &image, &art, &test_error));
    *transparent = art && info_of(art).transparent;
    sprq_art_destroy(art);
    sprq_sheet_destroy(sheet);
    return status;
}

TEST(kept_indices_keep_transparency_or_are_refused) {
    bool transparent;
    ASSERT_FAILS(keep_pair(0, blue, 3, clear, &transparent), SPRQ_ERROR_DATA,
                 "index 3 is transparent");
    ASSERT_FAILS(keep_pair(1, blue, 3, (sprq_rgba){0, 0, 0, 128}, &transparent), SPRQ_ERROR_DATA,
                 "index 3 is neither");
    ASSERT_FAILS(keep_pair(0, blue, 16, clear, &transparent), SPRQ_ERROR_DATA,
                 "both opaque and transparent");
    ASSERT_FAILS(keep_pair(17, red, 16, blue, &transparent), SPRQ_ERROR_DATA, "look like index 0");
    ASSERT_OK(keep_pair(17, blue, 16, clear, &transparent));
    ck_assert(transparent);
    ASSERT_OK(keep_pair(17, blue, 16, red, &transparent));
    ck_assert(!transparent);
}

TEST(the_tile_budget_leaves_room_for_a_map) {
    const struct {
        const sprq_convert_desc *desc;
        int budget;
    } cases[] = {
        {DESC(.system = SPRQ_SYSTEM_SMS), 448},
        {DESC(.system = SPRQ_SYSTEM_GG, .tile_base = 1), 447},
        {DESC(.system = SPRQ_SYSTEM_SMS, .tile_base = 256), 256},
        {DESC(.system = SPRQ_SYSTEM_MD), 1792},
        {DESC(.system = SPRQ_SYSTEM_SNES), 1024},
        {DESC(.system = SPRQ_SYSTEM_SNES, .depth = 8), 992},
        {DESC(.system = SPRQ_SYSTEM_GBA, .depth = 8), 992},
        {DESC(.system = SPRQ_SYSTEM_PCE), 1984},
        {DESC(.system = SPRQ_SYSTEM_PCE, .has_tile_base = true), 1984},
        {DESC(.system = SPRQ_SYSTEM_CGB), 512},
    };
    sprq_image image = blank_picture(8, 8);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprq_art *art = convert(&image, cases[i].desc);
        ck_assert_int_eq(info_of(art).tile_budget, cases[i].budget);
        sprq_art_destroy(art);
    }
    sprq_image_free(&image);
    sprq_art *art;
    image = blank_picture(8 * 16, 8 * 29);
    ASSERT_FAILS(sprq_convert(DESC(.system = SPRQ_SYSTEM_SMS, .keep_duplicates = true), &image,
                              &art, &test_error),
                 SPRQ_ERROR_DATA, "464 tiles are needed, but sms has room for 448");
    sprq_image_free(&image);
}

TEST(pc_engine_tiles_start_after_the_map_and_revert_from_either_base) {
    sprq_image image = random_picture(SPRQ_SYSTEM_PCE, 128, 128, 200, 1), drawn;
    for (int from_zero = 0; from_zero <= 1; from_zero++) {
        sprq_art *art =
            convert(&image, DESC(.system = SPRQ_SYSTEM_PCE, .has_tile_base = from_zero));
        sprq_native_picture native = {.tiles = sprq_art_tiles(art),
                                      .palettes = sprq_art_palettes(art),
                                      .map = sprq_art_map(art, 0),
                                      .width = 16};
        ck_assert_int_eq(*(const uint8_t *)native.map.data, from_zero ? 0 : 64);
        ASSERT_OK(sprq_revert(DESC(.system = SPRQ_SYSTEM_PCE), &native, &drawn, &test_error));
        assert_shows(&drawn, &image, 0xFF);
        sprq_image_free(&drawn);
        native.map = (sprq_bytes){"\x41\0", 2};
        native.width = 1;
        ASSERT_FAILS(sprq_revert(DESC(.system = SPRQ_SYSTEM_PCE), &native, &drawn, &test_error),
                     SPRQ_ERROR_DATA, "--tile-base");
        sprq_art_destroy(art);
    }
    sprq_image_free(&image);
}

TEST(affine_maps_have_a_byte_a_cell_and_no_flips) {
    sprq_image image = random_picture(SPRQ_SYSTEM_SNES, 128, 128, 40, 2);
    for (sprq_system system = SPRQ_SYSTEM_SNES; system <= SPRQ_SYSTEM_GBA; system++) {
        sprq_art *art = convert(&image, DESC(.system = system, .mode = SPRQ_MODE_AFFINE));
        const uint8_t *tiles = sprq_art_tiles(art).data, *map = sprq_art_map(art, 0).data;
        const uint8_t *palette = sprq_art_palettes(art).data;
        ck_assert(sprq_art_map(art, 0).size == 256 && sprq_art_palettes(art).size == 512);
        ck_assert_int_eq(info_of(art).tile_budget, 256);
        for (int i = 0; i < 128 * 128; i++) {
            int x = i % 128, y = i / 128;
            int index = tiles[64 * map[y / 8 * 16 + x / 8] + y % 8 * 8 + x % 8];
            sprq_rgba want = *picture_pixel(&image, x, y);
            if ((palette[2 * index] | palette[2 * index + 1] << 8) !=
                (want.r >> 3 | want.g >> 3 << 5 | want.b >> 3 << 10))
                ck_abort_msg("pixel (%d, %d)", x, y);
        }
        sprq_art_destroy(art);
    }
    sprq_art *art;
    ASSERT_FAILS(sprq_convert(DESC(.mode = SPRQ_MODE_AFFINE), &image, &art, &test_error),
                 SPRQ_ERROR_ARGUMENT, "nes has no affine maps");
    sprq_image_free(&image);
}

TEST(a_bitmap_is_rows_of_colours_or_of_indices) {
    sprq_image image = random_picture(SPRQ_SYSTEM_GBA, 240, 160, 2000, 3), drawn;
    sprq_convert_desc desc = *DESC(.system = SPRQ_SYSTEM_GBA, .mode = SPRQ_MODE_BITMAP);
    for (desc.depth = 0; desc.depth <= 8; desc.depth += 8) {
        sprq_art *art = convert(&image, &desc);
        const uint8_t *pixels = sprq_art_map(art, 0).data, *palette = sprq_art_palettes(art).data;
        ck_assert_uint_eq(sprq_art_map(art, 0).size, 240 * 160 * (desc.depth ? 1 : 2));
        ck_assert_uint_eq(sprq_art_tiles(art).size, 0);
        for (int i = 0; i < 240 * 160; i++) {
            const uint8_t *word = desc.depth ? palette + 2 * pixels[i] : pixels + 2 * i;
            sprq_rgba want = *picture_pixel(&image, i % 240, i / 240);
            if ((word[0] | word[1] << 8) != (want.r >> 3 | want.g >> 3 << 5 | want.b >> 3 << 10))
                ck_abort_msg("pixel %d", i);
        }
        ASSERT_OK(sprq_art_to_image(art, 0, &drawn, &test_error));
        assert_shows(&drawn, &image, 0xFF);
        sprq_image_free(&drawn);
        sprq_art_destroy(art);
    }
    sprq_art *art;
    desc.depth = 16;
    *picture_pixel(&image, 3, 2) = clear;
    ASSERT_FAILS(sprq_convert(&desc, &image, &art, &test_error), SPRQ_ERROR_DATA,
                 "pixel (3, 2): it is not opaque");
    sprq_image_free(&image);
}
