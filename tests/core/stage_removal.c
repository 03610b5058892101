/* Removing layers and pictures, and the memory that a stage keeps. */
#include "stage/stage.h"
#include "stage_rig.h"

static int add_bitmap(sprq_stage *stage, uint32_t cell) {
    int layer;
    OK(add_layer, stage, NULL, &layer);
    OK(set_bitmap, stage, layer, cell);
    return layer;
}

TEST(a_layer_that_takes_a_freed_number_is_still_the_newest) {
    sprq_stage *stage = rig_stage();
    add_bitmap(stage, rig_picture(stage, 4, "1111"));
    add_bitmap(stage, rig_picture(stage, 3, "222"));
    OK(remove_layer, stage, 0);
    ASSERT_SHOWS(stage, "222... ...... ...... ......");
    REFUSED("layer 0 was removed", scroll, stage, 0, 0, 0);
    ck_assert_int_eq(add_bitmap(stage, rig_picture(stage, 1, "3")), 0);
    ASSERT_SHOWS(stage, "322... ...... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(a_picture_in_use_stays) {
    sprq_stage *stage = rig_stage();
    uint32_t a = rig_picture(stage, 1, "1"), b = rig_picture(stage, 2, "23"), moving;
    OK(add_animation, stage, &((sprq_stage_frame){a, 1}), 1, true, &moving);
    PUSH(stage, .cell = moving);
    add_bitmap(stage, b | SPRQ_CELL_FLIP_X);
    REFUSED("layer 0 still shows picture 2", remove_pictures, stage, b, 1);
    REFUSED("sprite 0 still shows picture 1", remove_pictures, stage, a, 1);
    sprq_stage_clear_sprites(stage);
    REFUSED("picture 1 is a part of picture 3", remove_pictures, stage, a, 1);
    REFUSED("no picture 4", remove_pictures, stage, moving, 2);
    OK(remove_pictures, stage, moving, 1);
    OK(remove_pictures, stage, a, 1);
    ASSERT_SHOWS(stage, "32.... ...... ...... ......");
    REFUSED("picture 1 was removed", push_sprites, stage, &((sprq_stage_sprite){.cell = a}), 1);
    ck_assert_int_eq(rig_picture(stage, 1, "1"), a);
    sprq_stage_destroy(stage);
}

static uint32_t add_large(sprq_stage *stage, int tile, uint32_t *count) {
    enum { SIDE = 1024 };
    static uint8_t pixels[SIDE * SIDE];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % tile == 0 ? 1 : i % tile == tile - 1U ? 2 : 3;
    sprq_image image = {SPRQ_BUFFER(pixels), SIDE, SIDE, .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .tile_width = tile, .tile_height = tile};
    uint32_t first;
    OK(add_sheet, stage, &image, &sheet, &first, count);
    return first;
}

TEST(changing_level_does_not_grow) {
    sprq_stage *stage = rig_stage();
    uint32_t count, first = add_large(stage, 64, &count);
    int layer = add_bitmap(stage, first);
    size_t settled = 0;
    for (int level = 0; level < 12; level++) {
        uint32_t next = add_large(stage, 64, &count);
        int next_layer = add_bitmap(stage, next | SPRQ_CELL_FLIP_X);
        OK(remove_layer, stage, layer);
        OK(remove_pictures, stage, first, count);
        ASSERT_SHOWS(stage, "233333 233333 233333 233333");
        first = next;
        layer = next_layer;
        size_t size = stage->pixel_capacity + stage->surface_capacity + stage->pictures.capacity +
                      stage->layers.count;
        settled = level < 2 ? size : settled;
        ck_assert_uint_eq(size, settled);
    }
    sprq_stage_destroy(stage);
}

TEST(flipped_copies_that_nothing_shows_are_dropped) {
    sprq_stage *stage = rig_stage();
    uint32_t count, first = add_large(stage, 256, &count), moving;
    add_large(stage, 256, NULL);
    sprq_stage_frame frames[] = {{first, 1}, {first + 1, 1}};
    OK(add_animation, stage, frames, 2, true, &moving);
    OK(add_layer, stage, NULL, NULL);
    OK(set_map, stage, 0, 256, 256, 1, &(uint32_t){moving | SPRQ_CELL_FLIP_X}, 1);
    for (uint32_t i = 0; i < 2 * count * 8; i++) {
        sprq_stage_clear_sprites(stage);
        OK(set_time, stage, i);
        PUSH(stage, .cell = (first + i / 8) | i % 8 << 29, .x = 3);
        ck_assert(stage->pixel_count < 7 << 20); /* all flips of both sheets take 16 MiB */
        if (i % 8 == 6)
            ASSERT_SHOWS(stage, "233233 233233 233233 233233");
    }
    sprq_stage_destroy(stage);
}
