/* Files and flipbooks on a stage. */
#include "core/stage_rig.h"
#include "sprq/io/png.h"
#include "sprq/io/stage.h"
#include "support/files.h"

#include <stdio.h>

static const sprq_animation_step steps[] = {{1, 10}, {0, 5}};
static const sprq_animation animations[] = {{"Walk", steps, 2, true}, {"fall", steps, 2, false}};

static sprq_flipbook two_frames(const sprq_flipbook_frame *frames) {
    return (sprq_flipbook){.image = *rig_image(2, "1233"),
                           .frame_width = 2,
                           .frame_height = 1,
                           .frames = frames,
                           .frame_count = 2,
                           .animations = animations,
                           .animation_count = 2};
}

TEST(animations_are_found_by_name_and_removed_with_their_frames) {
    sprq_stage *stage = rig_stage();
    uint32_t gap = rig_picture(stage, 1, "1"), walk, fall;
    rig_picture(stage, 1, "1");
    OK(remove_pictures, stage, gap, 1);
    sprq_flipbook book = two_frames(NULL);
    sprq_stage_loaded loaded;
    OK(add_flipbook, stage, &book, NULL, &loaded);
    ck_assert(loaded.first == 3 && loaded.count == 4 && loaded.frame_count == 2 &&
              loaded.width == 2);
    OK(loaded_find, &loaded, "walk", &walk);
    OK(loaded_find, &loaded, "fall", &fall);
    REFUSED("Walk", loaded_find, &loaded, "wlak", &walk);
    PUSH(stage, .cell = walk);
    PUSH(stage, .cell = fall, .y = 1);
    OK(set_time, stage, 15);
    ASSERT_SHOWS(stage, "33.... 12.... ...... ......");
    sprq_stage_clear_sprites(stage);
    OK(remove_pictures, stage, loaded.first, loaded.count);
    sprq_stage_loaded_free(&loaded);
    sprq_stage_destroy(stage);
}

TEST(frames_stand_and_flip_on_their_pivots) {
    sprq_stage *stage = rig_stage();
    sprq_flipbook_frame frames[] = {{.pivot_x = 2, .pivot_y = 1, .has_pivot = true},
                                    {.pivot_x = 1 << 20, .has_pivot = true}};
    sprq_flipbook book = two_frames(frames);
    sprq_stage_loaded loaded;
    REFUSED("x is -1048576", add_flipbook, stage, &book, NULL, &loaded);
    frames[1].has_pivot = false;
    OK(add_flipbook, stage, &book, NULL, &loaded);
    ck_assert_int_eq(loaded.first, 1);
    PUSH(stage, .cell = loaded.first, .x = 3, .y = 1);
    PUSH(stage, .cell = loaded.first | SPRQ_CELL_FLIP_X, .x = 3, .y = 2);
    PUSH(stage, .cell = loaded.animations[0].picture, .x = 3, .y = 3);
    ASSERT_SHOWS(stage, ".12... ...21. .33... ......");
    sprq_stage_loaded_free(&loaded);
    sprq_stage_destroy(stage);
}

TEST(a_sheet_is_cut_and_keeps_its_colours) {
    const sprq_rgba palette[] = {{7, 8, 9, 255}, {1, 2, 3, 255}, {4, 5, 6, 255}};
    sprq_image image = *rig_image(4, "1120");
    image.palette = SPRQ_BYTES(palette);
    ASSERT_OK(sprq_png_save(scratch_path("sheet.png"), &image, &test_error));
    sprq_stage *stage = rig_stage();
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .tile_width = 2};
    sprq_stage_loaded loaded;
    OK(load, stage, scratch_path("sheet.png"), &sheet, &loaded);
    ck_assert(loaded.count == 2 && loaded.width == 2 && loaded.height == 1);
    PUSH(stage, .cell = loaded.first + 1);
    sprq_rgba pixels[RIG_PIXELS] = {{0}};
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_RGBA32);
    OK(draw, stage, &frame);
    ck_assert(memcmp(pixels, &palette[2], sizeof *pixels) == 0);
    ck_assert(memcmp(pixels + 1, &palette[0], sizeof *pixels) == 0);
    sprq_stage_loaded_free(&loaded);
    sprq_stage_destroy(stage);
}

SHARED_TEST(an_aseprite_file_plays_as_its_exported_sheet_shows, "samples/aseprite") {
    enum { SIDE = 16 };
    sprq_image sheet;
    ASSERT_OK(sprq_png_load(shared_path("samples/aseprite/16x16Deliveryman.png"), SPRQ_PNG_RGBA,
                            &sheet, &test_error));
    sprq_stage_desc desc = {.struct_size = sizeof desc, .width = SIDE, .height = SIDE};
    sprq_stage *stage;
    sprq_stage_loaded loaded;
    uint32_t walk;
    OK(create, &desc, &stage);
    OK(set_colours, stage, 0, SPRQ_BYTES((sprq_rgba[1]){{0}}));
    OK(load, stage, shared_path("samples/aseprite/16x16Deliveryman.aseprite"), NULL, &loaded);
    OK(loaded_find, &loaded, "walk", &walk);
    PUSH(stage, .cell = walk);
    for (int step = 0; step < 6; step++) {
        sprq_rgba pixels[SIDE * SIDE];
        OK(set_time, stage, 100 * step);
        OK(draw, stage,
           &((sprq_image){SPRQ_BUFFER(pixels), SIDE, SIDE, .format = SPRQ_PIXEL_RGBA32}));
        const sprq_rgba *frame = (const sprq_rgba *)sheet.pixels.data + (2 + step % 4) * SIDE;
        for (int i = 0; i < SIDE * SIDE; i++) {
            sprq_rgba wanted = frame[i / SIDE * sheet.width + i % SIDE];
            ck_assert(wanted.a ? memcmp(&pixels[i], &wanted, sizeof wanted) == 0
                               : pixels[i].a == 0);
        }
    }
    sprq_image_free(&sheet);
    sprq_stage_loaded_free(&loaded);
    sprq_stage_destroy(stage);
}

static sprq_status load_exported(sprq_stage *stage, int second_x, sprq_stage_loaded *loaded) {
    FILE *json = fopen(scratch_path("hero.json"), "wb");
    ck_assert_ptr_nonnull(json);
    fprintf(json, "\xEF\xBB\xBF{\"frames\": {\r\n");
    for (int i = 0; i < 2; i++)
        fprintf(
            json,
            "\"%s\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": %d, \"h\": 1}, \"duration\": 10, "
            "\"spriteSourceSize\": {\"x\": %d, \"y\": 0}, \"sourceSize\": {\"w\": 2, \"h\": 1}}%s",
            i ? "a" : "b", i * second_x, 2 - i, i, i ? "}," : ",");
    fprintf(json, "\"meta\": {\"image\": \"hero.png\", \"frameTags\": [{\"name\": \"back\", "
                  "\"from\": 0, \"to\": 1, \"direction\": \"reverse\", \"repeat\": \"1\"}], "
                  "\"slices\": [{\"keys\": [{\"frame\": 0, \"bounds\": {\"x\": -2, \"y\": 0}, "
                  "\"pivot\": {\"x\": 1, \"y\": 0}}]}]}}");
    fclose(json);
    return sprq_stage_load(stage, scratch_path("hero.json"), NULL, loaded, &test_error);
}

TEST(an_exported_sheet_brings_its_trims_tags_and_pivots) {
    const sprq_rgba palette[] = {{0, 0, 0, 0}, {1, 1, 1, 255}, {2, 2, 2, 255}, {3, 3, 3, 255}};
    sprq_image image = *rig_image(3, "123");
    image.palette = SPRQ_BYTES(palette);
    ASSERT_OK(sprq_png_save(scratch_path("hero.png"), &image, &test_error));
    sprq_stage *stage = rig_stage();
    sprq_stage_loaded loaded;
    uint32_t back;
    ASSERT_FAILS(load_exported(stage, 3, &loaded), SPRQ_ERROR_DATA, "frame 1: it lies outside");
    ASSERT_OK(load_exported(stage, 2, &loaded));
    OK(loaded_find, &loaded, "back", &back);
    OK(set_time, stage, 25);
    PUSH(stage, .cell = back, .start_time = 25);
    PUSH(stage, .cell = back, .y = 1);
    ASSERT_SHOWS(stage, "..3... .12... ...... ......");
    sprq_stage_loaded_free(&loaded);
    sprq_stage_destroy(stage);
}
