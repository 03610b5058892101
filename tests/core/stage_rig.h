/* A small stage whose frames are colour numbers, so that tests can spell them as text. */
#ifndef SPRQ_STAGE_RIG_H
#define SPRQ_STAGE_RIG_H

#include "sprq/stage.h"
#include "support/test.h"

enum { RIG_WIDTH = 6, RIG_HEIGHT = 4, RIG_PIXELS = RIG_WIDTH * RIG_HEIGHT };

#define OK(function, ...) ASSERT_OK(sprq_stage_##function(__VA_ARGS__, &test_error))
#define REFUSED(words, function, ...)                                                              \
    ASSERT_FAILS(sprq_stage_##function(__VA_ARGS__, &test_error), SPRQ_ERROR_ARGUMENT, words)

#define PUSH(stage, ...) OK(push_sprites, stage, &((sprq_stage_sprite){__VA_ARGS__}), 1)

static inline sprq_stage *rig_stage(void) {
    sprq_stage_desc desc = {.struct_size = sizeof desc,
                            .width = RIG_WIDTH,
                            .height = RIG_HEIGHT,
                            .palette_size = 4,
                            .sprites = 4};
    sprq_stage *stage;
    OK(create, &desc, &stage);
    return stage;
}

/* Rows of digits, with '.' for 0. The image lasts until the next call. */
static inline const sprq_image *rig_image(int width, const char *digits) {
    static uint8_t pixels[64];
    static sprq_image image;
    size_t size = strlen(digits);
    for (size_t i = 0; i < size; i++)
        pixels[i] = digits[i] == '.' ? 0 : (uint8_t)(digits[i] - '0');
    image = (sprq_image){.pixels = {pixels, size},
                         .width = width,
                         .height = (int)size / width,
                         .format = SPRQ_PIXEL_INDEX8};
    return &image;
}

static inline uint32_t rig_picture(sprq_stage *stage, int width, const char *digits) {
    uint32_t picture;
    OK(add_sheet, stage, rig_image(width, digits), NULL, &picture, NULL);
    return picture;
}

static inline sprq_image rig_frame(void *pixels, sprq_pixel_format format) {
    return (sprq_image){.pixels = {pixels, (size_t)RIG_PIXELS * sprq_pixel_size(format)},
                        .width = RIG_WIDTH,
                        .height = RIG_HEIGHT,
                        .format = format};
}

/* The frame as digits, with a space between rows. */
static inline const char *rig_draw_lines(sprq_stage *stage, sprq_stage_callback callback,
                                         void *user) {
    static char text[RIG_PIXELS + RIG_HEIGHT];
    uint8_t pixels[RIG_PIXELS];
    sprq_image frame = rig_frame(pixels, SPRQ_PIXEL_INDEX8);
    if (callback)
        OK(draw_lines, stage, &frame, callback, user);
    else
        OK(draw, stage, &frame);
    memset(text, ' ', sizeof text - 1);
    for (int i = 0; i < RIG_PIXELS; i++)
        text[i + i / RIG_WIDTH] = (char)(pixels[i] ? '0' + pixels[i] : '.');
    return text;
}

#define ASSERT_SHOWS(stage, rows)                                                                  \
    ck_assert_msg(strcmp(rig_draw_lines(stage, NULL, NULL), rows) == 0, "it shows %s",             \
                  rig_draw_lines(stage, NULL, NULL))

#endif
