/* What the converter's tests share. */
#ifndef SPRQ_CONVERT_SUPPORT_H
#define SPRQ_CONVERT_SUPPORT_H

#include "sprq/convert.h"
#include "support/pictures.h"
#include "support/test.h"

#define DESC(...) (&(sprq_convert_desc){.struct_size = sizeof(sprq_convert_desc), __VA_ARGS__})

static inline sprq_image blank_picture(int width, int height) {
    sprq_image image;
    ASSERT_OK(
        sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image, &test_error));
    return image;
}

static inline sprq_image random_picture(sprq_system system, int width, int height, int tiles,
                                        int seed) {
    sprq_image image = blank_picture(width, height);
    picture_fill(&image, console_rules[system], tiles, (uint64_t)seed);
    return image;
}

static inline sprq_art *convert(const sprq_image *image, const sprq_convert_desc *desc) {
    sprq_art *art;
    ASSERT_OK(sprq_convert(desc, image, &art, &test_error));
    return art;
}

static inline sprq_art_info info_of(const sprq_art *art) {
    sprq_art_info info;
    ASSERT_OK(sprq_art_get_info(art, &info, &test_error));
    return info;
}

/* Compares as much as `expected` has, in the bits of each channel that `mask` keeps. */
static inline void assert_shows(const sprq_image *drawn, const sprq_image *expected, int mask) {
    ck_assert(drawn->width >= expected->width && drawn->height >= expected->height);
    for (int y = 0; y < expected->height; y++)
        for (int x = 0; x < expected->width; x++) {
            const uint8_t *row = (const uint8_t *)drawn->pixels.data + y * drawn->pitch;
            sprq_rgba want = *picture_pixel(expected, x, y);
            sprq_rgba got = drawn->format == SPRQ_PIXEL_INDEX8
                                ? ((const sprq_rgba *)drawn->palette.data)[row[x]]
                                : *picture_pixel(drawn, x, y);
            int differences = (got.r ^ want.r) | (got.g ^ want.g) | (got.b ^ want.b);
            if (got.a != want.a || (want.a != 0 && differences & mask))
                ck_abort_msg("pixel (%d, %d) differs", x, y);
        }
}

#endif
