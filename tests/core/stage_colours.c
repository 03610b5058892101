/* Pictures that bring their own colours, and what reaches nothing. */
#include "stage_rig.h"

static const sprq_rgba red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255},
                       black = {0, 0, 0, 255}, clear = {9, 9, 9, 0};

static sprq_image coloured(const char *digits, sprq_bytes palette) {
    sprq_image image = *rig_image((int)strlen(digits), digits);
    image.palette = palette;
    return image;
}

static uint32_t add_coloured(sprq_stage *stage, const char *digits, sprq_bytes palette) {
    sprq_image image = coloured(digits, palette);
    uint32_t picture;
    OK(add_sheet, stage, &image, NULL, &picture, NULL);
    return picture;
}

/* The top row as letters: r, g or b, in capitals at full strength, and '.' for black. */
static const char *top_row(sprq_stage *stage) {
    static char text[RIG_WIDTH + 1];
    sprq_rgba pixels[RIG_PIXELS];
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_RGBA32);
    OK(draw, stage, &frame);
    for (int x = 0; x < RIG_WIDTH; x++) {
        sprq_rgba at = pixels[x];
        text[x] = (at.r + at.g + at.b == 255 ? ".RGB" : ".rgb")[at.r ? 1 : at.g ? 2 : at.b ? 3 : 0];
    }
    return text;
}

TEST(own_colours_outlast_every_change_to_the_stages) {
    sprq_stage *stage = rig_stage();
    const sprq_rgba first[] = {blue, red, green}, second[] = {clear, blue},
                    greens[] = {black, green, green, green, blue, blue, blue, blue};
    uint32_t picture = add_coloured(stage, "012", SPRQ_BYTES(first));
    PUSH(stage, .cell = picture);
    PUSH(stage, .cell = add_coloured(stage, "1", SPRQ_BYTES(second)), .x = 3);
    ck_assert_str_eq(top_row(stage), ".RGB..");
    OK(set_colours, stage, 0, SPRQ_BYTES(greens));
    OK(set_cycles, stage, &((sprq_stage_cycle){.first = 4, .count = 40, .duration = 1}), 1);
    OK(set_line_colours, stage, &((sprq_stage_line_colour){.number = 3, .colour = black}), 1);
    PUSH(stage, .cell = rig_picture(stage, 1, "1"), .x = 5);
    ck_assert_str_eq(top_row(stage), ".RGB.G");
    PUSH(stage, .cell = picture | 1 << SPRQ_CELL_PALETTE_SHIFT, .x = 3);
    ck_assert_str_eq(top_row(stage), ".RGBBB");
    sprq_stage_destroy(stage);
}

TEST(a_sheet_can_ask_for_the_stages_colours) {
    sprq_stage *stage = rig_stage();
    const sprq_rgba own[] = {black, red}, set[] = {black, green};
    sprq_image image = coloured("1", SPRQ_BYTES(own));
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .stage_colours = true};
    uint32_t picture;
    OK(set_colours, stage, 0, SPRQ_BYTES(set));
    OK(add_sheet, stage, &image, &sheet, &picture, NULL);
    PUSH(stage, .cell = picture);
    OK(add_atlas, stage, &image, 0, &((sprq_stage_rect){0, 0, 1, 1}), 1, &picture);
    PUSH(stage, .cell = picture, .x = 1);
    ck_assert_str_eq(top_row(stage), "GR....");
    image = coloured("2", SPRQ_BYTES(own));
    ASSERT_FAILS(sprq_stage_add_sheet(stage, &image, NULL, &picture, NULL, &test_error),
                 SPRQ_ERROR_DATA, "pixel (0, 0) is 2, but the size of its palette is 2");
    sprq_stage_destroy(stage);
}

TEST(a_palette_that_the_stage_is_given_too_is_shared_in_either_order) {
    const sprq_rgba own[] = {black, red, green}, later[] = {blue};
    for (int set_first = 0; set_first < 2; set_first++) {
        sprq_stage *stage = rig_stage();
        if (set_first)
            OK(set_colours, stage, 0, SPRQ_BYTES(own));
        OK(add_layer, stage, NULL, NULL);
        OK(set_bitmap, stage, 0, add_coloured(stage, "12", SPRQ_BYTES(own)));
        if (!set_first)
            OK(set_colours, stage, 0, SPRQ_BYTES(own));
        OK(set_colours, stage, 1, SPRQ_BYTES(later));
        ck_assert_str_eq(top_row(stage), "BG....");
        sprq_stage_destroy(stage);
    }
}

TEST(a_palettes_alpha_says_what_is_clear) {
    sprq_stage *stage = rig_stage();
    const sprq_rgba keyed[] = {red, green, clear, blue}, soft[] = {red, {0, 255, 0, 128}};
    OK(add_layer, stage, NULL, NULL);
    OK(set_bitmap, stage, 0, add_coloured(stage, "0123", SPRQ_BYTES(keyed)));
    PUSH(stage, .cell = add_coloured(stage, "01", SPRQ_BYTES(soft)), .x = 4);
    ck_assert_str_eq(top_row(stage), "RG.BRg");
    sprq_stage_sample sample;
    OK(sample_layer, stage, 0, 0, 0, &sample);
    ck_assert_mem_eq(&sample.colour, &red, sizeof red);
    sprq_stage_destroy(stage);
}

TEST(new_pixels_bring_their_palette_or_keep_the_old_one) {
    sprq_stage *stage = rig_stage();
    const sprq_rgba before[] = {red, clear, green}, after[] = {black, blue, red};
    uint32_t picture = add_coloured(stage, "00", SPRQ_BYTES(before));
    PUSH(stage, .cell = picture | SPRQ_CELL_FLIP_X);
    OK(set_picture, stage, picture, rig_image(2, "02"));
    ck_assert_str_eq(top_row(stage), "GR....");
    sprq_image image = coloured("12", SPRQ_BYTES(after));
    OK(set_picture, stage, picture, &image);
    ck_assert_str_eq(top_row(stage), "RB....");
    sprq_stage_destroy(stage);
}

TEST(any_number_of_sheets_keep_their_colours) {
    sprq_stage *stage = rig_stage();
    for (int i = 0; i < 300; i++) {
        const sprq_rgba own[] = {{i & 255, i >> 8, 0, 0}, i % 2 ? red : blue};
        sprq_stage_clear_sprites(stage);
        PUSH(stage, .cell = add_coloured(stage, "1", SPRQ_BYTES(own)));
        PUSH(stage, .cell = 1, .x = 1);
        ck_assert_str_eq(top_row(stage), i % 2 ? "RB...." : "BB....");
    }
    sprq_stage_destroy(stage);
}

TEST(a_scale_or_a_tint_reaches_nothing_without_a_jump) {
    sprq_stage *stage = rig_stage();
    const sprq_rgba own[] = {clear, red};
    uint32_t dot = add_coloured(stage, "1", SPRQ_BYTES(own));
    PUSH(stage, .cell = dot, .x = 0, .scale_x = 0, .scale_y = 1, .zero_hides = true);
    PUSH(stage, .cell = dot, .x = 1, .scale_x = -1e-30F);
    PUSH(stage, .cell = dot, .x = 2, .scale_x = 1, .scale_y = 1, .tint = {255, 255, 255, 0},
         .zero_hides = true);
    PUSH(stage, .cell = dot, .x = 3, .scale_x = 1, .scale_y = 1, .zero_hides = true, .z = 1);
    PUSH(stage, .cell = dot, .x = 4, .tint = {128, 255, 255, 255}, .z = 1);
    PUSH(stage, .cell = dot, .x = 5, .z = 1);
    ck_assert_str_eq(top_row(stage), "...RrR");
    sprq_stage_destroy(stage);
}
