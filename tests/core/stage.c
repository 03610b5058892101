/* Small frames, worked out from stage.h. */
#include "stage_rig.h"

#include <stdlib.h>

static int add_map(sprq_stage *stage, sprq_stage_layer settings, int side, int columns,
                   const uint32_t *cells, size_t count) {
    int layer;
    settings.struct_size = sizeof settings;
    OK(add_layer, stage, &settings, &layer);
    OK(set_map, stage, layer, side, side, columns, cells, count);
    return layer;
}

TEST(each_flip_is_its_own_and_the_diagonal_comes_first) {
    sprq_stage *stage = rig_stage();
    uint32_t f = rig_picture(stage, 2, "123."), h = SPRQ_CELL_FLIP_X, v = SPRQ_CELL_FLIP_Y,
             d = SPRQ_CELL_FLIP_D;
    uint32_t cells[] = {f, f | h, f | v, f | h | v, f | d, f | d | h};
    add_map(stage, (sprq_stage_layer){0}, 2, 3, cells, 6);
    ASSERT_SHOWS(stage, "12213. 3..312 .31331 212..2");
    sprq_stage_destroy(stage);
}

TEST(many_objects_show_as_the_same_sprites_do) {
    enum { COUNT = 100 };
    sprq_stage *stages[2];
    sprq_stage_sprite sprites[COUNT];
    uint32_t pictures[3];
    for (int i = 0; i < 2; i++) {
        sprq_stage_desc desc = {sizeof desc, .width = RIG_WIDTH, .height = RIG_HEIGHT};
        OK(create, &desc, &stages[i]);
        pictures[0] = rig_picture(stages[i], 3, "1231.2");
        OK(add_metasprite, stages[i], &((sprq_stage_piece){.cell = pictures[0], .x = -19, .y = 7}),
           1, &pictures[1]);
        sprq_stage_frame frames[] = {{pictures[0], 1}, {pictures[1], 1}};
        OK(add_animation, stages[i], frames, 2, true, &pictures[2]);
        OK(set_time, stages[i], 1);
    }
    for (int i = 0; i < COUNT; i++)
        sprites[i] = (sprq_stage_sprite){.cell = pictures[i % 3] | (uint32_t)(i % 8) << 29,
                                         .x = 3 * i,
                                         .y = i % 7,
                                         .pivot_x = i % 5 ? 0 : 11,
                                         .scale_x = i % 11 ? 0 : 3,
                                         .angle = i % 13 ? 0 : 45,
                                         .in_world = true};
    int layer;
    OK(add_layer, stages[0],
       &((sprq_stage_layer){sizeof(sprq_stage_layer), .parallax_x = 1, .parallax_y = 1}), &layer);
    OK(set_objects, stages[0], layer, sprites, COUNT);
    OK(push_sprites, stages[1], sprites, COUNT);
    for (int y = -40; y < 40; y += RIG_HEIGHT)
        for (int x = -60; x < 3 * COUNT + 60; x += RIG_WIDTH) {
            char expected[RIG_PIXELS + RIG_HEIGHT];
            OK(set_camera, stages[0], x, y);
            OK(set_camera, stages[1], x, y);
            memcpy(expected, rig_draw_lines(stages[1], NULL, NULL), sizeof expected);
            ASSERT_SHOWS(stages[0], expected);
        }
    sprq_stage_destroy(stages[0]);
    sprq_stage_destroy(stages[1]);
}

TEST(order_comes_from_z_in_each_frame) {
    sprq_stage *stage = rig_stage();
    uint32_t bars[] = {rig_picture(stage, 3, "111"), rig_picture(stage, 3, "222"),
                       rig_picture(stage, 3, "333")};
    for (int i = 0; i < 3; i++)
        PUSH(stage, .cell = bars[i], .x = i, .z = i);
    ASSERT_SHOWS(stage, "12333. ...... ...... ......");
    sprq_stage_clear_sprites(stage);
    for (int i = 0; i < 3; i++)
        PUSH(stage, .cell = bars[i], .x = i, .z = 2 - i);
    PUSH(stage, .cell = bars[0], .x = 4);
    ASSERT_SHOWS(stage, "111211 ...... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(a_sprite_sits_between_layers_and_behind_priority_cells) {
    sprq_stage *stage = rig_stage();
    uint32_t one = rig_picture(stage, 1, "1"), two = rig_picture(stage, 1, "2");
    add_map(stage, (sprq_stage_layer){.z = 1}, 1, 2, (uint32_t[]){0, two}, 2);
    add_map(stage, (sprq_stage_layer){0}, 1, 5,
            (uint32_t[]){one, one, one | SPRQ_CELL_PRIORITY, one, one}, 5);
    PUSH(stage, .cell = rig_picture(stage, 4, "3333"));
    ASSERT_SHOWS(stage, "32131. ...... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(a_metasprite_is_cut_by_the_edge_piece_by_piece) {
    sprq_stage *stage = rig_stage();
    uint32_t top = rig_picture(stage, 2, "1122"), foot = rig_picture(stage, 2, "3.33"), both;
    OK(add_metasprite, stage, (sprq_stage_piece[]){{top, 0, 0}, {foot, 0, 2}}, 2, &both);
    PUSH(stage, .cell = both, .y = -1);
    PUSH(stage, .cell = both | SPRQ_CELL_FLIP_X, .x = 6, .y = -3);
    ASSERT_SHOWS(stage, "22..33 3..... 33.... ......");
    sprq_stage_destroy(stage);
}

TEST(sprites_turn_clockwise_and_scale_about_their_pivot) {
    sprq_stage *stage = rig_stage();
    uint32_t arrow = rig_picture(stage, 2, "12");
    PUSH(stage, .cell = arrow, .x = 1, .angle = 90);
    PUSH(stage, .cell = arrow, .x = 4, .y = 4, .pivot_x = 1, .pivot_y = 1, .scale_x = 2,
         .scale_y = 2);
    ASSERT_SHOWS(stage, "1..... 2..... ..1122 ..1122");
    sprq_stage_destroy(stage);
}

TEST(a_sheet_loses_its_margin_once) {
    static uint8_t pixels[33][256];
    pixels[1][1 + 7 * 32] = 3;
    sprq_image image = {
        .pixels = SPRQ_BUFFER(pixels), .width = 256, .height = 33, .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet,
                              .tile_width = 31,
                              .tile_height = 31,
                              .margin = 1,
                              .spacing = 1,
                              .palette = 1};
    sprq_stage *stage = rig_stage();
    uint32_t first, count;
    OK(add_sheet, stage, &image, &sheet, &first, &count);
    ck_assert_int_eq(count, 8);
    PUSH(stage, .cell = first + 7);
    ASSERT_SHOWS(stage, "7..... ...... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(an_atlas_gives_pictures_of_any_size) {
    sprq_stage *stage = rig_stage();
    uint32_t first;
    OK(add_atlas, stage, rig_image(3, "123321"), 0, (sprq_stage_rect[]){{0, 0, 1, 2}, {1, 1, 2, 1}},
       2, &first);
    PUSH(stage, .cell = first);
    PUSH(stage, .cell = first + 1, .x = 2);
    ASSERT_SHOWS(stage, "1.21.. 3..... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(changes_to_cells_and_pictures_show_in_the_next_frame) {
    sprq_stage *stage = rig_stage();
    uint32_t tile = rig_picture(stage, 2, "1..."), flipped = tile | SPRQ_CELL_FLIP_X;
    int layer = add_map(stage, (sprq_stage_layer){.mosaic_width = 1, .angle = 360}, 2, 3,
                        (uint32_t[6]){tile}, 6);
    ASSERT_SHOWS(stage, "1..... ...... ...... ......");
    OK(set_cells, stage, layer, 2, 0, 1, (uint32_t[]){flipped, tile}, 2);
    OK(set_cells, stage, layer, 0, 0, 1, (uint32_t[]){0}, 1);
    OK(set_picture, stage, tile, rig_image(2, "23.."));
    ASSERT_SHOWS(stage, "....32 ...... ....23 ......");
    OK(set_bitmap, stage, layer, rig_picture(stage, 3, "123") | SPRQ_CELL_FLIP_D);
    OK(set_objects, stage, layer, &((sprq_stage_sprite){.cell = tile, .x = 2}), 1);
    ASSERT_SHOWS(stage, "1.23.. 2..... 3..... ......");
    OK(scroll, stage, layer, -1, 0);
    ASSERT_SHOWS(stage, ".1.23. .2.... .3.... ......");
    sprq_stage_destroy(stage);
}

TEST(settings_can_be_read_back) {
    sprq_stage *stage = rig_stage();
    int layer = add_map(stage, (sprq_stage_layer){.z = 3, .parallax_x = 0.5}, 1, 1, NULL, 0);
    OK(scroll, stage, layer, 7, -8);
    sprq_stage_layer read = {.struct_size = sizeof read};
    OK(get_layer, stage, layer, &read);
    ck_assert(read.z == 3 && read.parallax_x == 0.5 && read.scroll_x == 7 && read.scroll_y == -8);
    sprq_stage_destroy(stage);
}

TEST(a_sample_gives_the_tile_and_pixel) {
    sprq_stage *stage = rig_stage();
    uint32_t cell = rig_picture(stage, 2, "123.") | SPRQ_CELL_FLIP_Y | 2 << SPRQ_CELL_PALETTE_SHIFT;
    int layer = add_map(stage, (sprq_stage_layer){.wrap_x = true, .scroll_x = 99}, 2, 2,
                        (uint32_t[]){0, cell}, 2);
    OK(set_colours, stage, 2 * 4 + 2, SPRQ_BYTES(((sprq_rgba[]){{9, 8, 7, 0}})));
    sprq_stage_sample got = {0}, wanted = {1, 0, cell, 1, 1, 2, {9, 8, 7, 255}};
    OK(sample_layer, stage, layer, -1, 1, &got);
    ck_assert(memcmp(&got, &wanted, sizeof got) == 0);
    OK(sample_layer, stage, layer, 0, 2, &got);
    ck_assert(got.column == -1 && got.row == -1 && got.cell == 0);
    sprq_stage_destroy(stage);
}

TEST(boxes_may_overlap_without_a_hit) {
    sprq_stage *stage = rig_stage();
    uint32_t slash = rig_picture(stage, 2, ".11.");
    PUSH(stage, .cell = slash, .x = -50, .groups = 2);
    PUSH(stage, .cell = slash, .x = -49, .groups = 1);
    PUSH(stage, .cell = slash, .x = -51, .y = 1, .groups = 1);
    sprq_stage_hit hit, wanted = {.a = 2, .b = 0, .x = -50, .y = 1};
    size_t count;
    OK(collide, stage, 1, 2, &hit, 1, &count);
    ck_assert_int_eq(count, 1);
    ck_assert(memcmp(&hit, &wanted, sizeof hit) == 0);
    OK(collide, stage, 3, 3, NULL, 0, &count);
    ck_assert_int_eq(count, 1);
    sprq_stage_destroy(stage);
}

static void slant(sprq_stage *stage, int line, void *calls) {
    ck_assert_int_eq(line, (*(int *)calls)++);
    if (line != 1)
        OK(scroll, stage, 0, -line, 0);
    if (line == 3)
        sprq_stage_clear_sprites(stage);
}

TEST(a_callback_changes_only_the_lines_from_its_own_on) {
    sprq_stage *stage = rig_stage();
    uint32_t dot = rig_picture(stage, 1, "1");
    add_map(stage, (sprq_stage_layer){.wrap_y = true}, 1, 1, &dot, 1);
    PUSH(stage, .cell = rig_picture(stage, 1, "2222"), .x = 5);
    int calls = 0;
    ck_assert_str_eq(rig_draw_lines(stage, slant, &calls), "1....2 1....2 ..1..2 ...1..");
    ck_assert_int_eq(calls, RIG_HEIGHT);
    sprq_stage_destroy(stage);
}

static void fade(sprq_stage *stage, int line, void *user) {
    static const sprq_rgba grey[] = {{100, 100, 100, 255}}, red[] = {{200, 0, 0, 255}};
    (void)user;
    OK(set_colours, stage, 0, SPRQ_BYTES(grey));
    OK(blend_colours, stage, 0, 2, SPRQ_BYTES(red), (sprq_blend)line, line == 0 ? 51 : 255);
}

TEST(colours_fade_in_each_blend) {
    sprq_stage *stage = rig_stage();
    sprq_rgba pixels[RIG_HEIGHT][RIG_WIDTH];
    sprq_rgba wanted[] = {
        {120, 80, 80, 255}, {255, 100, 100, 255}, {0, 100, 100, 255}, {78, 0, 0, 255}};
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_RGBA32);
    OK(draw_lines, stage, &frame, fade, NULL);
    for (int line = 0; line < RIG_HEIGHT; line++)
        ck_assert_mem_eq(&pixels[line][5], &wanted[line], 4);
    sprq_stage_destroy(stage);
}

TEST(colour_numbers_past_255_need_sixteen_bits) {
    sprq_stage *stage = rig_stage();
    PUSH(stage, .cell = rig_picture(stage, 1, "3") | 100 << SPRQ_CELL_PALETTE_SHIFT, .x = 1);
    uint16_t pixels[RIG_PIXELS];
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_NATIVE16);
    OK(draw, stage, &frame);
    ck_assert(pixels[0] == 0 && pixels[1] == 403);
    frame.format = SPRQ_PIXEL_INDEX8;
    ASSERT_FAILS(sprq_stage_draw(stage, &frame, &test_error), SPRQ_ERROR_DATA, "colour 403");
    PUSH(stage, .cell = 1, .transparency = 9);
    ASSERT_FAILS(sprq_stage_draw(stage, &frame, &test_error), SPRQ_ERROR_DATA, "blending");
    sprq_stage_destroy(stage);
}

/* Either side of the sizes at which walks stop fitting the vector kernel. */
TEST(long_maps_scale_like_short_ones) {
    static const int lengths[] = {2, 8192, 8194, 16384, 16386, 70000};
    sprq_stage *stage = rig_stage();
    uint32_t tiles[] = {rig_picture(stage, 2, "1122"), rig_picture(stage, 2, "3.3.")};
    uint32_t *cells = malloc(70000 * sizeof *cells);
    for (int i = 0; i < 70000; i++)
        cells[i] = tiles[i % 2];
    int layer = add_map(stage, (sprq_stage_layer){.wrap_x = true, .scroll_x = -2, .scale_y = 2}, 2,
                        1, NULL, 0);
    for (int i = 0; i < 12; i++) {
        OK(set_map, stage, layer, 2, 2, lengths[i / 2], cells, lengths[i / 2]);
        OK(set_displacement, stage, layer, 1, (int16_t[]){4, 0}, i % 2 * 2);
        ASSERT_SHOWS(stage, "3.113. 3.113. 3.223. 3.223.");
    }
    free(cells);
    sprq_stage_destroy(stage);
}

TEST(the_limits_themselves_are_drawn) {
    const int far = SPRQ_STAGE_MAX_COORDINATE;
    const float most = SPRQ_STAGE_MAX_SCALE;
    sprq_stage *stage = rig_stage();
    uint32_t dot = rig_picture(stage, 1, "1");
    int32_t extremes[] = {INT32_MIN, INT32_MAX, INT32_MAX, INT32_MIN};
    sprq_stage_layer settings = {.wrap_x = true,
                                 .wrap_y = true,
                                 .scroll_x = far,
                                 .scroll_y = -far,
                                 .parallax_x = most,
                                 .parallax_y = -most,
                                 .pivot_x = -far,
                                 .pivot_y = far,
                                 .scale_x = 1 / most,
                                 .angle = 1e9F,
                                 .mosaic_width = 65536,
                                 .z = INT32_MIN,
                                 .priority_lift = INT32_MAX};
    int layer = add_map(stage, settings, 1, 1, &dot, 1);
    OK(set_camera, stage, far, far);
    OK(set_objects, stage, layer, &((sprq_stage_sprite){.cell = dot, .x = -far}), 1);
    PUSH(stage, .cell = dot, .x = -far, .y = far, .in_world = true, .scale_y = 1 / most,
         .angle = 33, .pivot_x = -65536);
    for (int table = 0; table < SPRQ_TABLE_WINDOW; table++) {
        ASSERT_SHOWS(stage, "111111 111111 111111 111111");
        OK(set_table, stage, layer, (sprq_stage_table)table, extremes, 4);
    }
    PUSH(stage, .cell = rig_picture(stage, 1, "2"), .x = 4 - 4096, .y = -9, .scale_x = most,
         .scale_y = most);
    ASSERT_SHOWS(stage, "222211 222211 222211 222211");
    OK(set_table, stage, layer, SPRQ_TABLE_WINDOW, extremes, 4);
    ASSERT_SHOWS(stage, "2222.. 2222.. 2222.. 2222..");
    sprq_stage_destroy(stage);
}
