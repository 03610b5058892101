/* Text in bitmap fonts. */
#include "stage_rig.h"

#define FONT(...) (&(sprq_stage_font){.struct_size = sizeof(sprq_stage_font), __VA_ARGS__})
#define LAYOUT(...) (&(sprq_stage_text){.struct_size = sizeof(sprq_stage_text), __VA_ARGS__})

static uint32_t add_font(sprq_stage *stage, int width, const char *glyphs,
                         const sprq_stage_font *desc) {
    uint32_t first, count, font;
    OK(add_sheet, stage, rig_image(width, glyphs),
       &((sprq_stage_sheet){sizeof(sprq_stage_sheet), .tile_height = 1}), &first, &count);
    OK(add_font, stage, first, count, desc, &font);
    return font;
}

static void show(sprq_stage *stage, sprq_stage_sprite sprite, const char *text,
                 const sprq_stage_text *layout) {
    sprq_stage_clear_sprites(stage);
    OK(push_text, stage, &sprite, text, layout);
}

TEST(lines_break_wrap_and_align) {
    sprq_stage *stage = rig_stage();
    sprq_stage_sprite at = {.cell = add_font(stage, 1, "123", FONT(.characters = "ab\n\xC3\xA9"))};
    show(stage, at, "ab \xC3\xA9\r\n\nb\ra", NULL);
    ASSERT_SHOWS(stage, "12.3.. ...... 2..... 1.....");
    show(stage, at, "a b  aab bbbba", LAYOUT(.width = 4));
    ASSERT_SHOWS(stage, "1.2... 112... 2222.. 1.....");
    at.x = 3;
    show(stage, at, "ab\nabba", LAYOUT(.align = 0.5F));
    ASSERT_SHOWS(stage, "..12.. .1221. ...... ......");
    show(stage, at, "ab a", LAYOUT(.width = 3, .align = 1));
    ASSERT_SHOWS(stage, ".12... ..1... ...... ......");
    sprq_stage_rect bounds = {0}, expected = {-2, 0, 2, 2};
    OK(measure_text, stage, at.cell, "ab a", LAYOUT(.width = 3, .align = 1), &bounds);
    ck_assert(memcmp(&bounds, &expected, sizeof bounds) == 0);
    show(stage, at, "", NULL);
    ASSERT_SHOWS(stage, "...... ...... ...... ......");
    sprq_stage_destroy(stage);
}

TEST(a_proportional_font_drops_clear_columns) {
    sprq_stage *stage = rig_stage();
    sprq_stage_sprite at = {
        .cell = add_font(stage, 4, "......1..22.", FONT(.proportional = true, .line_height = 2))};
    show(stage, at, "!\"!\n! !", NULL);
    ASSERT_SHOWS(stage, "1.22.1 ...... 1....1 ......");
    sprq_stage_destroy(stage);
}

TEST(text_acts_as_one_sprite) {
    sprq_stage *stage = rig_stage();
    uint32_t font = add_font(stage, 2, "1233", FONT(.characters = "ab"));
    show(stage,
         (sprq_stage_sprite){
             .cell = font | SPRQ_CELL_FLIP_X, .x = 5, .scale_y = 2, .groups = 1, .id = 7},
         "ab", NULL);
    OK(push_text, stage, &((sprq_stage_sprite){.cell = font, .y = 1, .groups = 2, .id = 9}), "a",
       NULL);
    ASSERT_SHOWS(stage, ".3321. 12321. ...... ......");
    sprq_stage_hit hit;
    size_t count;
    OK(collide, stage, 1, 2, &hit, 1, &count);
    ck_assert(count == 1 && hit.id_a == 7 && hit.id_b == 9 && hit.x == 1 && hit.y == 1);
    sprq_stage_destroy(stage);
}

TEST(what_a_font_lacks_is_named_or_replaced) {
    sprq_stage *stage = rig_stage();
    sprq_stage_sprite at = {.cell = add_font(stage, 1, "12", FONT(.characters = "a?"))};
    uint32_t made;
    ASSERT_FAILS(sprq_stage_push_text(stage, &at, "aZ", NULL, &test_error), SPRQ_ERROR_DATA,
                 "no \"Z\" (U+005A)");
    ASSERT_FAILS(sprq_stage_push_text(stage, &at, "a\xC3", NULL, &test_error), SPRQ_ERROR_DATA,
                 "not UTF-8 at byte 1");
    static char endless[70000];
    memset(endless, 'a', sizeof endless - 1);
    ASSERT_FAILS(sprq_stage_push_text(stage, &at, endless, NULL, &test_error), SPRQ_ERROR_LIMIT,
                 "65536 pixels");
    ASSERT_SHOWS(stage, "...... ...... ...... ......");
    REFUSED("only text can show", push_sprites, stage, &at, 1);
    REFUSED("picture 1 is not a font", push_text, stage, &((sprq_stage_sprite){.cell = 1}), "a",
            NULL);
    REFUSED("more characters than the 2", add_font, stage, 1, 2, FONT(.characters = "abc"), &made);
    REFUSED("fallback is \"x\"", add_font, stage, 1, 2, FONT(.fallback = "x"), &made);
    OK(add_font, stage, 1, 2, FONT(.characters = "a?", .fallback = "?", .spacing = 1), &at.cell);
    show(stage, at, "aZa", NULL);
    ASSERT_SHOWS(stage, "1.2.1. ...... ...... ......");
    sprq_stage_destroy(stage);
}
