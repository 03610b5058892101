/* Each wrong call is refused by name, and changes nothing. */
#include "stage_rig.h"

#include <math.h>

#define DESC(...) (&(sprq_stage_desc){.struct_size = sizeof(sprq_stage_desc), __VA_ARGS__})
#define LAYER(...) (&(sprq_stage_layer){.struct_size = sizeof(sprq_stage_layer), __VA_ARGS__})
#define SHEET(...) (&(sprq_stage_sheet){.struct_size = sizeof(sprq_stage_sheet), __VA_ARGS__})
#define SECOND_SPRITE(...) ((sprq_stage_sprite[]){{.cell = 1}, {__VA_ARGS__}}), 2

static const char nothing[] = "...... ...... ...... ......";

TEST(descriptors) {
    sprq_stage *stage;
    REFUSED("desc is NULL", create, NULL, &stage);
    REFUSED("height is 0", create, DESC(.width = 1), &stage);
    REFUSED("power of two", create, DESC(.width = 1, .height = 1, .palette_size = 12), &stage);
    REFUSED("workers is -1", create, DESC(.width = 1, .height = 1, .workers = -1), &stage);
    ck_assert_ptr_null(stage);
    REFUSED("stage is NULL", set_time, NULL, 0);
}

TEST(pictures) {
    sprq_stage *stage = rig_stage();
    uint32_t first, animation;
    ASSERT_FAILS(sprq_stage_add_sheet(stage, rig_image(2, "1114"), SHEET(.tile_height = 1), &first,
                                      NULL, &test_error),
                 SPRQ_ERROR_DATA, "pixel (1, 1) is 4, but palette_size is 4");
    REFUSED("tile_width is 3", add_sheet, stage, rig_image(2, "11"), SHEET(.tile_width = 3), &first,
            NULL);
    REFUSED("rectangle 0: width is 2", add_atlas, stage, rig_image(2, "11"), 0,
            &((sprq_stage_rect){1, 0, 2, 1}), 1, &first);
    ck_assert_int_eq(rig_picture(stage, 1, "1"), 1);
    REFUSED("2x1 index8, but the picture is 1x1", set_picture, stage, 1, rig_image(2, "11"));
    REFUSED("frame 0: duration is 0", add_animation, stage, &((sprq_stage_frame){1, 0}), 1, true,
            &animation);
    REFUSED("frame 0: there is no picture 2", add_animation, stage, &((sprq_stage_frame){2, 1}), 1,
            true, &animation);
    OK(add_animation, stage, &((sprq_stage_frame){1, 1}), 1, true, &animation);
    REFUSED("itself an animation", add_animation, stage, &((sprq_stage_frame){animation, 1}), 1,
            true, &first);
    REFUSED("piece 0: picture 2 is not a still", add_metasprite, stage,
            &((sprq_stage_piece){animation, 0, 0}), 1, &first);
    sprq_stage_destroy(stage);
}

TEST(layers) {
    sprq_stage *stage = rig_stage();
    uint32_t dot = rig_picture(stage, 1, "1"), figure;
    sprq_stage_sample sample;
    OK(add_metasprite, stage, &((sprq_stage_piece){dot, 0, 0}), 1, &figure);
    REFUSED("no layer 0; the stage has 0", scroll, stage, 0, 0, 0);
    REFUSED("angle is", add_layer, stage, LAYER(.angle = NAN), NULL);
    REFUSED("scale_y is", add_layer, stage, LAYER(.scale_y = 5000), NULL);
    REFUSED("window: width is -1", add_layer, stage, LAYER(.window = {0, 0, -1, 1}), NULL);
    OK(add_layer, stage, NULL, NULL);
    REFUSED("layer 0 has no cells", sample_layer, stage, 0, 0, 0, &sample);
    OK(set_map, stage, 0, 1, 1, 2, (uint32_t[4]){0}, 4);
    REFUSED("3 cells are not whole rows of 2", set_map, stage, 0, 1, 1, 2, (uint32_t[3]){dot}, 3);
    REFUSED("cell (0, 1): there is no picture 9", set_cells, stage, 0, 0, 0, 1,
            (uint32_t[]){dot, 9}, 2);
    REFUSED("is a metasprite", set_cells, stage, 0, 0, 0, 1, &figure, 1);
    REFUSED("columns is 2", set_cells, stage, 0, 1, 0, 2, (uint32_t[]){dot, dot}, 2);
    REFUSED("affine table has 4 numbers", set_table, stage, 0, SPRQ_TABLE_AFFINE, (int32_t[3]){0},
            3);
    REFUSED("a row of 2 pairs", set_displacement, stage, 0, 2, (int16_t[2]){0}, 2);
    ASSERT_SHOWS(stage, nothing);
    sprq_stage_destroy(stage);
}

TEST(sprites) {
    sprq_stage *stage = rig_stage();
    rig_picture(stage, 1, "1");
    REFUSED("sprite 1: there is no picture 2", push_sprites, stage, SECOND_SPRITE(.cell = 2));
    REFUSED("sprite 1: z is 8", push_sprites, stage, SECOND_SPRITE(.z = 8));
    REFUSED("sprite 1: the position", push_sprites, stage, SECOND_SPRITE(.x = INT32_MIN));
    REFUSED("sprite 1: pivot_y", push_sprites, stage, SECOND_SPRITE(.pivot_y = NAN));
    REFUSED("sprite 1: blend is 9", push_sprites, stage, SECOND_SPRITE(.blend = 9));
    OK(push_sprites, stage, (sprq_stage_sprite[3]){{0}}, 3);
    ASSERT_FAILS(sprq_stage_push_sprites(stage, SECOND_SPRITE(0), &test_error), SPRQ_ERROR_LIMIT,
                 "sprite 1: z 0 already has 4");
    ASSERT_SHOWS(stage, nothing);
    OK(push_sprites, stage, SECOND_SPRITE(.z = 1));
    sprq_stage_destroy(stage);
}

TEST(colours) {
    sprq_stage *stage = rig_stage();
    uint8_t bytes[8] = {0};
    REFUSED("a colour is 4", set_colours, stage, 0, (sprq_bytes){bytes, 6});
    REFUSED("count of colours is 2", set_colours, stage, 65535, SPRQ_BYTES(bytes));
    REFUSED("cycle 0: duration is 0", set_cycles, stage, &((sprq_stage_cycle){.count = 2}), 1);
    REFUSED("change 1: line 1 is out of order", set_line_colours, stage,
            (sprq_stage_line_colour[]){{.line = 2}, {.line = 1}}, 2);
    REFUSED("needs 65536", set_blend_table, stage, SPRQ_BYTES(bytes));
    sprq_stage_destroy(stage);
}

static void draw_again(sprq_stage *stage, int line, void *frame) {
    (void)line;
    REFUSED("its own callback", draw, stage, frame);
}

TEST(drawing) {
    sprq_stage *stage = rig_stage();
    uint8_t pixels[RIG_PIXELS];
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_INDEX8);
    REFUSED("worker is 1", draw_band, stage, 1, &frame);
    OK(draw_lines, stage, &frame, draw_again, &frame);
    frame.top = 1;
    REFUSED("6x4 from row 1, but the screen is 6x4", draw, stage, &frame);
    sprq_stage_destroy(stage);
}

TEST(a_sprite_of_nothing_on_an_empty_stage) {
    sprq_stage *stage;
    uint8_t pixel[4] = {9, 9, 9, 9};
    sprq_image image = {SPRQ_BUFFER(pixel), 1, 1, .format = SPRQ_PIXEL_RGBA32};
    ASSERT_OK(sprq_stage_create(DESC(.width = 1, .height = 1), &stage, &test_error));
    ASSERT_OK(sprq_stage_push_sprites(stage, &(sprq_stage_sprite){0}, 1, &test_error));
    ASSERT_OK(sprq_stage_draw(stage, &image, &test_error));
    ck_assert_mem_eq(pixel, "\0\0\0\xFF", 4);
    sprq_stage_destroy(stage);
}

TEST(too_many_pixels_are_refused_before_any_are_copied) {
    enum { SIDE = 256, COUNT = 8192 };
    static sprq_rgba pixels[SIDE * SIDE];
    static sprq_stage_rect rects[COUNT];
    for (int i = 0; i < COUNT; i++)
        rects[i] = (sprq_stage_rect){0, 0, SIDE, SIDE};
    sprq_image image = {SPRQ_BUFFER(pixels), .width = SIDE, .height = SIDE};
    sprq_stage_desc desc = {.struct_size = sizeof desc, .width = 8, .height = 8};
    sprq_stage *stage;
    uint32_t first;
    ASSERT_OK(sprq_stage_create(&desc, &stage, &test_error));
    ASSERT_FAILS(sprq_stage_add_atlas(stage, &image, 0, rects, COUNT, &first, &test_error),
                 SPRQ_ERROR_LIMIT, "2 GiB");
    sprq_stage_destroy(stage);
}
