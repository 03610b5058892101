/* What the comparisons with mGBA's two renderers share. */
#ifndef SPRQ_BENCH_MGBA_PEER_H
#define SPRQ_BENCH_MGBA_PEER_H

#include "harness.h"
#include "scenes.h"
#include "sprq/io/file.h"
#include "sprq/io/png.h"

#include <mgba/flags.h> /* first, since it decides the layout of mGBA's structs */

#include <jansson.h>
#include <mgba/core/interface.h>

static inline void mgba_read_file(const char *scene, const char *file, void *memory, size_t size) {
    sprq_blob content;
    bench_check(sprq_file_read(bench_scene_file(scene, file), size, &content, &bench_error));
    memcpy(memory, content.data, content.size);
    sprq_blob_free(&content);
}

/* mGBA differs on a few object pixels, so this only makes sure that it does the same job. A
 * channel may be `steps` out, since it works out the GBA's effects in 8 bits. */
static inline void mgba_check_picture(const char *scene, const color_t *pixels, int steps) {
    sprq_image expected;
    bench_check(sprq_png_load(bench_scene_file(scene, "frame.png"), SPRQ_PNG_CODES, &expected,
                              &bench_error));
    const uint16_t *codes = expected.pixels.data;
    int count = expected.width * expected.height, wrong = 0;
    for (int i = 0; i < count; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= abs((int)(pixels[i] >> (8 * channel + 3) & 31) -
                           (codes[i] >> 5 * channel & 31)) > steps;
        wrong += differs;
    }
    sprq_image_free(&expected);
    if (wrong > count / 100) {
        fprintf(stderr, "sprq-bench: mGBA draws %d pixels of %s wrongly\n", wrong, scene);
        exit(EXIT_FAILURE);
    }
}

#endif
