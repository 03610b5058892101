#include "sprq/reduce.h"

#include "sprq/colours.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { WIDTH = 68, HEIGHT = 52 };

static sprq_rgba pixels[HEIGHT][WIDTH];
static const sprq_image picture = {
    .pixels = {pixels, sizeof pixels}, .width = WIDTH, .height = HEIGHT};

static void paint_rainbow(void) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = (sprq_rgba){x * 255 / WIDTH, y * 255 / HEIGHT, abs(x - y) * 3, 255};
}

static sprq_image reduce(sprq_reduce_desc desc) {
    sprq_image reduced;
    desc.struct_size = sizeof desc;
    ASSERT_OK(sprq_reduce(&desc, &picture, &reduced, &test_error));
    return reduced;
}

static int index_at(const sprq_image *image, int x, int y) {
    return ((const uint8_t *)image->pixels.data)[y * WIDTH + x];
}

static sprq_rgba colour_at(const sprq_image *image, int x, int y) {
    return ((const sprq_rgba *)image->palette.data)[index_at(image, x, y)];
}

/* The mean squared error of a channel, seen from so far off that `blur` pixels a side merge. */
static double error_of(sprq_reduce_desc desc, int blur) {
    sprq_image reduced = reduce(desc);
    double sum = 0;
    for (int top = 0; top < HEIGHT; top += blur)
        for (int left = 0; left < WIDTH; left += blur) {
            double r = 0, g = 0, b = 0;
            for (int i = 0; i < blur * blur; i++) {
                int x = left + i % blur, y = top + i / blur;
                sprq_rgba got = colour_at(&reduced, x, y);
                r += got.r - pixels[y][x].r, g += got.g - pixels[y][x].g,
                    b += got.b - pixels[y][x].b;
            }
            sum += (r * r + g * g + b * b) / (blur * blur);
        }
    sprq_image_free(&reduced);
    return sum / (3 * WIDTH * HEIGHT);
}

TEST(the_result_keeps_every_rule) {
    paint_rainbow();
    for (int i = 0; i < SPRQ_COLOUR_FORMAT_COUNT * 3; i++) {
        int side = i % 2 ? 8 : 16;
        sprq_reduce_desc desc = {.colour_format = i / 3,
                                 .cell_width = side,
                                 .cell_height = side,
                                 .palettes = 3,
                                 .colours = 4,
                                 .zero = i % 3,
                                 .dither = (i + i / 3) % 3};
        sprq_image reduced = reduce(desc);
        const sprq_rgba *entries = reduced.palette.data;
        size_t count = reduced.palette.size / sizeof *entries;
        ck_assert(count <= 12 && count % 4 == 0);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH, y = at / WIDTH, index = index_at(&reduced, x, y);
            if (index >= (int)count || entries[index].a != 255 ||
                index / 4 != index_at(&reduced, x - x % side, y - y % side) / 4)
                ck_abort_msg("case %d: pixel (%d, %d) has index %d", i, x, y, index);
        }
        uint8_t stored[24];
        sprq_rgba again[12];
        ASSERT_OK(sprq_colours_encode(desc.colour_format, desc.nes_master, entries, count,
                                      SPRQ_BUFFER(stored), &test_error));
        ASSERT_OK(sprq_colours_decode(desc.colour_format, desc.nes_master, SPRQ_BYTES(stored),
                                      again, count, &test_error));
        for (size_t entry = 0; entry < count; entry++) {
            ck_assert_mem_eq(&again[entry], &entries[entry], 3);
            if (desc.zero == SPRQ_ZERO_SHARED && entry % 4 == 0)
                ck_assert_mem_eq(&entries[entry], entries, 4);
        }
        sprq_image_free(&reduced);
    }
}

TEST(more_palettes_lose_less) {
    paint_rainbow();
    double one = error_of((sprq_reduce_desc){.palettes = 1, .colours = 4}, 1);
    ck_assert(error_of((sprq_reduce_desc){.palettes = 8, .colours = 4}, 1) < one / 4);
    ck_assert(error_of((sprq_reduce_desc){.palettes = 1, .colours = 256}, 1) < one / 25);
}

TEST(dithering_brings_mean_colours_closer) {
    paint_rainbow();
    sprq_reduce_desc desc = {.colour_format = SPRQ_COLOURS_SMS, .palettes = 2};
    double plain = error_of(desc, 4);
    for (desc.dither = SPRQ_DITHER_ORDERED; desc.dither < SPRQ_DITHER_COUNT; desc.dither++)
        ck_assert(error_of(desc, 4) < plain / 2);
}

TEST(a_picture_that_fits_is_not_changed) {
    uint64_t seed = 5;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int group = (x / 8 + y / 8) % 3, entry = random_between(&seed, 0, 3);
            pixels[y][x] = (sprq_rgba){group * 85, entry * 85, 255, 255};
        }
    for (sprq_dither dither = 0; dither < SPRQ_DITHER_COUNT; dither++)
        ck_assert(error_of((sprq_reduce_desc){.colour_format = SPRQ_COLOURS_GG,
                                              .palettes = 4,
                                              .colours = 4,
                                              .dither = dither},
                           1) == 0);
}

TEST(muted_colours_keep_their_hue_on_the_nes) {
    const sprq_rgba grass = {64, 120, 80, 255}, water = {140, 168, 200, 255};
    const sprq_rgba earth = {111, 99, 64, 255}, stone = {78, 74, 78, 255};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = (sprq_rgba[]){grass, water, earth, stone}[x % 4];
    sprq_image reduced =
        reduce((sprq_reduce_desc){.colour_format = SPRQ_COLOURS_NES, .colours = 4});
    sprq_rgba shown[4];
    for (int x = 0; x < 4; x++)
        shown[x] = colour_at(&reduced, x, 0);
    sprq_image_free(&reduced);
    ck_assert(shown[0].g > shown[0].r && shown[0].g > shown[0].b);
    ck_assert(shown[1].b > shown[1].g && shown[1].g > shown[1].r);
    ck_assert(shown[2].r > shown[2].g && shown[2].g > shown[2].b);
    ck_assert(shown[3].r == shown[3].g && shown[3].g == shown[3].b);
}

TEST(transparent_pixels_take_entry_zero_alone) {
    paint_rainbow();
    for (int x = 0; x < WIDTH; x++)
        pixels[9][x].a = (uint8_t)(100 + x);
    sprq_image reduced = reduce((sprq_reduce_desc){.palettes = 2, .dither = SPRQ_DITHER_DIFFUSION});
    for (int x = 0; x < WIDTH; x++) {
        ck_assert_int_eq(index_at(&reduced, x, 9) % 16 == 0, x < 28);
        ck_assert_int_eq(colour_at(&reduced, x, 9).a, x < 28 ? 0 : 255);
    }
    sprq_image_free(&reduced);
    memset(pixels, 0, sizeof pixels);
    reduced = reduce((sprq_reduce_desc){.palettes = 2});
    ck_assert_int_eq(colour_at(&reduced, 5, 5).a, 0);
    sprq_image_free(&reduced);
}

TEST(more_than_256_entries_are_refused) {
    sprq_image reduced;
    sprq_reduce_desc desc = {.struct_size = sizeof desc, .palettes = 17};
    ASSERT_FAILS(sprq_reduce(&desc, &picture, &reduced, &test_error), SPRQ_ERROR_ARGUMENT,
                 "palettes is 17");
}
