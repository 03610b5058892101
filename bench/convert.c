#include "sprq/convert.h"

#include "harness.h"
#include "support/pictures.h"

typedef struct convert_case {
    sprq_image image;
    sprq_convert_desc desc;
    sprq_art *art;
} convert_case;

static void convert_once(void *context) {
    convert_case *job = context;
    sprq_art_destroy(job->art);
    bench_check(sprq_convert(&job->desc, &job->image, &job->art, &bench_error));
}

static void revert_once(void *context) {
    sprq_image image;
    bench_check(sprq_art_to_image(((convert_case *)context)->art, 0, &image, &bench_error));
    sprq_image_free(&image);
}

static void compare(sprq_system system, int side, int tiles) {
    convert_case job = {.desc = {.struct_size = sizeof job.desc, .system = system}};
    bench_check(sprq_image_create(side, side, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &job.image,
                                  &bench_error));
    picture_fill(&job.image, console_rules[system], tiles, 1);
    convert_once(&job);
    bench_add(convert_once, &job, "convert");
    bench_add(revert_once, &job, "revert");
    bench_compare(1, "%s, %dx%d RGBA, %d tiles in %d palettes", sprq_system_name(system), side,
                  side, tiles, console_rules[system].palettes);
    sprq_art_destroy(job.art);
    sprq_image_free(&job.image);
}

BENCH_GROUP(convert) {
    compare(SPRQ_SYSTEM_NES, 256, 256);
    compare(SPRQ_SYSTEM_CGB, 256, 256);
    compare(SPRQ_SYSTEM_MD, 256, 256);
    compare(SPRQ_SYSTEM_MD, 2048, 256);
    compare(SPRQ_SYSTEM_MD, 2048, 1792);
}
