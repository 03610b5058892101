/* Colour reduction, tile merging and sprite cutting, on a usual input and on one ten times as
 * large. */
#include "harness.h"
#include "sprq/convert.h"
#include "sprq/sheet.h"
#include "support/random.h"

#include <stdlib.h>

enum { FRAME = 48, FRAMES_ACROSS = 16 };

static sprq_image new_picture(int width, int height) {
    sprq_image picture;
    bench_check(sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &picture,
                                  &bench_error));
    return picture;
}

/* Gradients with grain, which have about as many colours as a photograph. */
static sprq_image paint_scene(int height) {
    sprq_image picture = new_picture(320, height);
    uint64_t seed = 1;
    for (int i = 0; i < 320 * height; i++) {
        int x = i % 320, y = i / 320 % 224;
        ((sprq_rgba *)picture.pixels.data)[i] =
            (sprq_rgba){(uint8_t)(x * 2 / 3 + random_between(&seed, 0, 31)),
                        (uint8_t)(y + random_between(&seed, 0, 31)),
                        (uint8_t)(abs(x - y) * 2 / 3 + random_between(&seed, 0, 31)), 255};
    }
    return picture;
}

/* Each figure is the trail of a brush that wanders from the middle of its frame. */
static sprq_image paint_sheet(int rows) {
    sprq_image picture = new_picture(FRAMES_ACROSS * FRAME, rows * FRAME);
    uint64_t seed = 2;
    for (int frame = 0; frame < FRAMES_ACROSS * rows; frame++)
        for (int step = 0, x = FRAME / 2, y = FRAME / 2; step < 100; step++) {
            x = abs(x + random_between(&seed, -3, 3)) % (FRAME - 4);
            y = abs(y + random_between(&seed, -3, 3)) % (FRAME - 4);
            int corner = (frame / FRAMES_ACROSS * FRAME + y) * picture.width +
                         frame % FRAMES_ACROSS * FRAME + x;
            for (int i = 0; i < 25; i++)
                ((sprq_rgba *)picture.pixels.data)[corner + i / 5 * picture.width + i % 5] =
                    (sprq_rgba){(uint8_t)(step % 8 * 32), 0, 0, 255};
        }
    return picture;
}

static void reduce(void *picture) {
    sprq_reduce_desc desc = {.struct_size = sizeof desc,
                             .colour_format = SPRQ_COLOURS_MD,
                             .palettes = 4,
                             .dither = SPRQ_DITHER_ORDERED};
    sprq_image reduced;
    bench_check(sprq_reduce(&desc, picture, &reduced, &bench_error));
    sprq_image_free(&reduced);
}

static void merge(void *picture) {
    sprq_convert_desc desc = {
        .struct_size = sizeof desc, .system = SPRQ_SYSTEM_SMS, .reduce = true};
    sprq_art *art;
    bench_check(sprq_convert(&desc, picture, &art, &bench_error));
    sprq_art_destroy(art);
}

static void cut(void *picture) {
    sprq_sheet_desc desc = {.struct_size = sizeof desc,
                            .system = SPRQ_SYSTEM_MD,
                            .frame_width = FRAME,
                            .frame_height = FRAME,
                            .dplc = true};
    sprq_sheet *sheet;
    bench_check(sprq_sheet_cut(&desc, picture, &sheet, &bench_error));
    sprq_sheet_destroy(sheet);
}

static void compare_sizes(void (*run)(void *), sprq_image usual, sprq_image large,
                          const char *job) {
    bench_add(run, &usual, "%dx%d", usual.width, usual.height);
    bench_add(run, &large, "%dx%d", large.width, large.height);
    bench_compare(1, "%s", job);
    sprq_image_free(&usual);
    sprq_image_free(&large);
}

BENCH_GROUP(reduce) {
    compare_sizes(reduce, paint_scene(224), paint_scene(2240),
                  "reduce to four Mega Drive palettes, dithered");
    compare_sizes(merge, paint_scene(160), paint_scene(1600),
                  "reduce colours and merge tiles for the Master System");
}

BENCH_GROUP(sheet) {
    compare_sizes(cut, paint_sheet(1), paint_sheet(10), "cut frames of 48x48 for the Mega Drive");
}
