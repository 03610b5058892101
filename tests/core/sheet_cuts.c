/* The aims of a cut, the constraints on it, and what a flipbook adds. */
#include "core/convert_support.h"
#include "sprq/sheet.h"

#define CUT(...) ((sprq_sheet_desc){.struct_size = sizeof(sprq_sheet_desc), __VA_ARGS__})

static sprq_rgba shade(int level) {
    return (sprq_rgba){255, (uint8_t)(level % 3 * 255 / 2 & 0xE0), 0, 255};
}

static void paint(const sprq_image *image, int left, int top, int width, int height,
                  uint64_t seed) {
    for (int i = 0; i < width * height; i++)
        *picture_pixel(image, left + i % width, top + i / width) =
            shade(random_between(&seed, 0, 2));
}

/* Frames of 48x48 with one body, whose limbs move. */
static sprq_image walker(int frames, uint64_t seed) {
    sprq_image image = blank_picture(48 * frames, 48);
    for (int frame = 0; frame < frames; frame++) {
        paint(&image, 48 * frame + 11, 5, 27, 29, 1);
        for (int limb = 0; limb < 3; limb++)
            paint(&image, 48 * frame + random_between(&seed, 0, 42), random_between(&seed, 0, 38),
                  6, 10, seed);
    }
    return image;
}

static sprq_sheet *cut(const sprq_image *image, sprq_sheet_desc desc, sprq_sheet_info *info) {
    sprq_sheet *sheet;
    sprq_image drawn;
    ASSERT_OK(sprq_sheet_cut(&desc, image, &sheet, &test_error));
    ASSERT_OK(sprq_sheet_get_info(sheet, info, &test_error));
    ASSERT_OK(sprq_sheet_to_image(sheet, &drawn, &test_error));
    if (desc.system > SPRQ_SYSTEM_GB)
        assert_shows(&drawn, image, 0xC0);
    sprq_image_free(&drawn);
    return sheet;
}

static sprq_sheet_info measure(const sprq_image *image, sprq_sheet_desc desc) {
    sprq_sheet_info info;
    sprq_sheet_destroy(cut(image, desc, &info));
    return info;
}

TEST(a_wedge_keeps_the_line_limit_and_a_wider_one_is_refused) {
    sprq_image image = blank_picture(72, 16);
    for (int y = 0; y < 16; y++)
        paint(&image, 0, y, y < 15 ? 4 * y + 5 : 64, 1, (uint64_t)y);
    for (int fewest_tiles = 0; fewest_tiles <= 1; fewest_tiles++)
        ck_assert_int_eq(measure(&image, CUT(.fewest_tiles = fewest_tiles)).line_sprites, 8);
    sprq_sheet *sheet;
    paint(&image, 64, 15, 1, 1, 1);
    ASSERT_FAILS(sprq_sheet_cut(&CUT(.system = SPRQ_SYSTEM_NES), &image, &sheet, &test_error),
                 SPRQ_ERROR_DATA, "any cut has at least 9 sprites on a line, but nes shows 8");
    sprq_image_free(&image);
}

/* Sprites are scattered so that no line has more than eight, so a cut that fits exists. */
TEST(the_line_limit_is_kept_where_no_grid_keeps_it) {
    for (uint64_t trial = 0; trial < 12; trial++) {
        sprq_image image = blank_picture(128, 40);
        uint64_t seed = trial;
        int on_line[40] = {0};
        for (int i = 0; i < 200; i++) {
            int x = random_between(&seed, 0, 120), y = random_between(&seed, 0, 32), most = 0;
            for (int row = y; row < y + 8; row++)
                most = on_line[row] > most ? on_line[row] : most;
            for (int row = y; row < y + 8 && most < 8; row++) {
                on_line[row]++;
                paint(&image, x, row, 8, 1, seed + (uint64_t)row);
            }
        }
        ck_assert_int_le(measure(&image, CUT(.system = SPRQ_SYSTEM_SMS)).line_sprites, 8);
        sprq_image_free(&image);
    }
}

TEST(the_cells_of_a_line_are_a_limit_too) {
    sprq_image image = blank_picture(256, 16);
    for (int i = 0; i < 256 * 16; i++)
        *picture_pixel(&image, i % 256, i / 256) =
            (sprq_rgba){(uint8_t)(i % 4 * 64), (uint8_t)(i / 256 % 4 * 64), 0, 255};
    sprq_sheet *sheet;
    ASSERT_FAILS(
        sprq_sheet_cut(&CUT(.system = SPRQ_SYSTEM_PCE, .grid = true), &image, &sheet, &test_error),
        SPRQ_ERROR_DATA, "512 pixels of sprites on a line, but pce shows 256");
    sprq_image_free(&image);
}

TEST(a_cut_needs_no_more_of_anything_than_the_grid) {
    int tiles_saved = 0, line_saved = 0;
    for (int trial = 0; trial < 24; trial++) {
        sprq_image image = walker(2 + trial % 3, (uint64_t)trial);
        sprq_sheet_desc desc = CUT(.system = trial % 8, .frame_width = 48);
        desc.size_mode = desc.system <= SPRQ_SYSTEM_GG && trial >= 8;
        sprq_sheet_info found = measure(&image, desc);
        desc.fewest_tiles = true;
        ck_assert_int_le(measure(&image, desc).tiles, found.tiles);
        desc.grid = true;
        sprq_sheet_info grid = measure(&image, desc);
        ck_assert(found.tiles <= grid.tiles && found.sprites <= grid.sprites &&
                  found.line_sprites <= grid.line_sprites);
        tiles_saved += grid.tiles - found.tiles;
        line_saved += grid.line_sprites - found.line_sprites;
        sprq_image_free(&image);
    }
    ck_assert(tiles_saved > 200 && line_saved > 0);
}

TEST(a_cut_obeys_each_constraint) {
    sprq_image image = walker(3, 5);
    sprq_sheet_info info;
    sprq_sheet *sheet = cut(&image,
                            CUT(.system = SPRQ_SYSTEM_MD, .frame_width = 48, .has_pivot = true,
                                .within_frame = true, .keep_duplicates = true, .two_player = true,
                                .fewest_tiles = true, .max_sprites = 5),
                            &info);
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    for (size_t i = 0, next = 0; i < mappings->piece_count; i++) {
        sprq_piece piece = mappings->pieces[i];
        ck_assert(piece.x >= 0 && piece.x + piece.width <= 48);
        ck_assert(piece.y >= 0 && piece.y + piece.height <= 48);
        ck_assert(piece.tile == next && piece.flags == 0 && piece.height % 16 == 0);
        next += (size_t)piece.width * piece.height / 64;
    }
    ck_assert_int_le(info.sprites, 5);
    sprq_sheet_destroy(sheet);

    info = measure(&image, CUT(.system = SPRQ_SYSTEM_GBA, .frame_width = 48, .grid = true,
                               .keep_blank = true, .keep_duplicates = true, .sprite_width = 8,
                               .sprite_height = 16));
    ck_assert(info.sprites == 18 && info.tiles == 3 * 36);
    for (int i = 0; i < 48 * 48; i++)
        *picture_pixel(&image, 95 - i % 48, i / 48) = *picture_pixel(&image, i % 48, i / 48);
    sprq_sheet_desc desc = CUT(.system = SPRQ_SYSTEM_CGB, .frame_width = 48, .no_flips = true);
    int unflipped = measure(&image, desc).tiles;
    desc.no_flips = false;
    ck_assert_int_lt(measure(&image, desc).tiles, unflipped - 10);

    *picture_pixel(&image, 20, 20) = (sprq_rgba){0, 0, 255, 255};
    ck_assert_int_eq(measure(&image, desc).palettes, 2);
    desc.no_overlays = true;
    ASSERT_FAILS(sprq_sheet_cut(&desc, &image, &sheet, &test_error), SPRQ_ERROR_DATA,
                 "frame 0 at pixel (0, 0): no one palette");
    sprq_image_free(&image);
}

TEST(sprites_leave_room_for_a_map_in_video_memory) {
    sprq_image image = walker(1, 1);
    ck_assert_int_eq(measure(&image, CUT(.system = SPRQ_SYSTEM_MD)).tile_budget, 1792);
    ck_assert_int_eq(measure(&image, CUT(.system = SPRQ_SYSTEM_PCE)).tile_budget, 496);
    ck_assert_int_eq(measure(&image, CUT(.system = SPRQ_SYSTEM_GBA)).tile_budget, 1024);
    sprq_image_free(&image);
}

TEST(the_pivot_is_the_middle_unless_it_is_given) {
    sprq_image image = blank_picture(8, 8);
    paint(&image, 0, 0, 8, 8, 1);
    for (int given = 0; given <= 1; given++) {
        sprq_sheet_info info;
        sprq_sheet *sheet = cut(&image, CUT(.has_pivot = given), &info);
        sprq_piece piece = sprq_sheet_mappings(sheet)->pieces[0];
        ck_assert(piece.x == (given ? 0 : -4) && piece.y == piece.x && info.pivot_x == -piece.x);
        sprq_sheet_destroy(sheet);
    }
    sprq_image_free(&image);
}

TEST(a_streamed_snes_frame_copies_a_run_for_each_row_of_tiles) {
    sprq_image image = blank_picture(32, 16);
    sprq_sheet_info info;
    sprq_blob table;
    paint(&image, 0, 0, 32, 16, 1);
    sprq_sheet *sheet =
        cut(&image, CUT(.system = SPRQ_SYSTEM_SNES, .frame_width = 16, .dplc = true), &info);
    ASSERT_OK(sprq_sheet_write_loads(sheet, &table, &test_error));
    const uint8_t words[] = {4, 18, 2, 0, 0, 2, 2, 16, 2, 2, 4, 0, 2, 6, 16, 2};
    ck_assert_uint_eq(table.size, 2 * sizeof words);
    for (size_t i = 0; i < table.size; i++)
        ck_assert_int_eq(((const uint8_t *)table.data)[i], i % 2 ? 0 : words[i / 2]);
    sprq_blob_free(&table);
    sprq_sheet_destroy(sheet);
    sprq_image_free(&image);
}

TEST(a_flipbook_keeps_its_pivots_and_animations) {
    const sprq_flipbook_frame frames[] = {{.pivot_x = 2, .pivot_y = 8, .has_pivot = true},
                                          {.pivot_x = 5, .pivot_y = 7, .has_pivot = true},
                                          {.duration = 0}};
    sprq_animation_step steps[] = {{1, 50}, {2, 70}, {0, 90}};
    sprq_flipbook flipbook = {.image = blank_picture(16, 16),
                              .frame_width = 8,
                              .frame_height = 8,
                              .frames = frames,
                              .frame_count = 3,
                              .animations = &(sprq_animation){"jump", steps, 3, false},
                              .animation_count = 1};
    paint(&flipbook.image, 0, 0, 16, 8, 1);
    sprq_sheet *sheet;
    sprq_animation kept;
    ASSERT_OK(sprq_sheet_cut_flipbook(&CUT(.system = SPRQ_SYSTEM_MD), &flipbook, &sheet, NULL));
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    ck_assert(mappings->frame_count == 3 && mappings->frames[2].count == 0);
    ck_assert(mappings->pieces[0].x == -2 && mappings->pieces[0].y == -8);
    ck_assert(mappings->pieces[1].x == -5 && mappings->pieces[1].y == -7);
    ASSERT_OK(sprq_sheet_get_animation(sheet, 0, &kept, &test_error));
    ck_assert(strcmp(kept.name, "jump") == 0 && !kept.loops && kept.step_count == 3);
    ck_assert_mem_eq(kept.steps, steps, sizeof steps);
    sprq_sheet_destroy(sheet);
    ASSERT_FAILS(sprq_sheet_cut_flipbook(&CUT(.frame_count = 2), &flipbook, &sheet, &test_error),
                 SPRQ_ERROR_ARGUMENT, "\"jump\" shows frame 2");
    ASSERT_FAILS(sprq_sheet_cut_flipbook(&CUT(.frame_width = 4), &flipbook, &sheet, &test_error),
                 SPRQ_ERROR_ARGUMENT, "3 frames of 8x8");

    sprq_sheet_info info;
    paint(&flipbook.image, 0, 8, 8, 8, 2);
    sheet = cut(&flipbook.image,
                CUT(.frame_width = 8, .frame_height = 8, .row_animations = true, .duration = 40),
                &info);
    ASSERT_OK(sprq_sheet_get_animation(sheet, 1, &kept, &test_error));
    ck_assert(info.animations == 2 && strcmp(kept.name, "row1") == 0 && kept.step_count == 1);
    ck_assert(kept.loops && kept.steps[0].frame == 2 && kept.steps[0].duration == 40);
    sprq_sheet_destroy(sheet);
    sprq_image_free(&flipbook.image);
}
