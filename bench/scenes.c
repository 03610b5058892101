#include "scenes.h"

#include "harness.h"
#include "support/files.h"

#include <string.h>
#include <unistd.h>

typedef struct drawing {
    sprq_scene *scene;
    const sprq_image *image;
    bool by_line;
} drawing;

static void draw(void *context) {
    const drawing *job = context;
    bench_check(sprq_scene_draw(job->scene, job->image, job->by_line, &bench_error));
}

static void fill(void *context) {
    const sprq_image *image = context;
    memset(image->pixels.data, 0x55, image->pixels.size);
    bench_keep(image->pixels.data);
}

const char *bench_scene_file(const char *name, const char *file) {
    const char *path = data_path("scenes/%s/%s", name, file);
    return access(path, R_OK) == 0 ? path : shared_path("vectors/%s/%s", name, file);
}

void bench_scene(const char *name, sprq_pixel_format format, int scale) {
    drawing drawings[SPRQ_TIER_COUNT][2] = {0};
    sprq_image image;
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
        if (!sprq_tier_available(tier))
            continue;
        sprq_scene_desc desc = {.struct_size = sizeof desc, .tier = tier, .scale = scale};
        sprq_scene *scene;
        bench_check(
            sprq_scene_load(bench_scene_file(name, "scene.json"), &desc, &scene, &bench_error));
        for (int by_line = 0; by_line < 2; by_line++) {
            drawings[tier][by_line] = (drawing){scene, &image, by_line};
            bench_add(draw, &drawings[tier][by_line], "%s%s", sprq_tier_name(tier),
                      by_line ? ", by line" : "");
        }
    }
    sprq_size size = sprq_scene_size(drawings[SPRQ_TIER_SCALAR][0].scene);
    bench_check(
        sprq_image_create(size.width, size.height, format, (sprq_bytes){0}, &image, &bench_error));
    bench_add(fill, &image, "memset of the output");
    bench_compare(1, "%s, %dx%d %s", name, size.width, size.height, sprq_pixel_format_name(format));
    sprq_image_free(&image);
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++)
        sprq_scene_destroy(drawings[tier][0].scene);
}

BENCH_GROUP(md) {
    static const char *const scenes[] = {"bench/md_game", "bench/md_busy", "md/raster_registers",
                                         "md/shadow_highlight", "md/random_1"};
    for (size_t i = 0; i < SPRQI_COUNT(scenes); i++)
        bench_scene(scenes[i], SPRQ_PIXEL_BGRA32, 1);
}

BENCH_GROUP(formats) {
    static const sprq_pixel_format formats[] = {SPRQ_PIXEL_RGBA32, SPRQ_PIXEL_RGB565,
                                                SPRQ_PIXEL_NATIVE16, SPRQ_PIXEL_INDEX8};
    for (size_t i = 0; i < SPRQI_COUNT(formats); i++)
        bench_scene("bench/md_game", formats[i], 1);
    for (int scale = 2; scale <= 4; scale++)
        bench_scene("bench/md_game", SPRQ_PIXEL_BGRA32, scale);
}

BENCH_GROUP(nes) {
    bench_scene("bench/nes_busy", SPRQ_PIXEL_BGRA32, 1);
    bench_scene("bench/nes_busy", SPRQ_PIXEL_NATIVE8, 1);
    if (bench_scene_file("nes/nrom_template", "scene.json"))
        bench_scene("nes/nrom_template", SPRQ_PIXEL_BGRA32, 1);
}

BENCH_GROUP(jcap) {
    bench_scene("jcap/bands", SPRQ_PIXEL_BGRA32, 2);
}

/* Each is among the public samples, if it is not in the tests' data. */
static void bench_scenes(const char *const *names) {
    for (; *names; names++)
        if (bench_scene_file(*names, "scene.json"))
            bench_scene(*names, SPRQ_PIXEL_BGRA32, 1);
}

BENCH_GROUP(sms) {
    bench_scenes((const char *const[]){"sms/sms_game", "sms/raster_registers", NULL});
}

BENCH_GROUP(pce) {
    bench_scenes((const char *const[]){"pce/pce_game", "pce/raster_scroll", NULL});
}

BENCH_GROUP(snes) {
    bench_scenes(
        (const char *const[]){"snes/snes_game", "snes/snes_busy", "snes/snes_mode7", NULL});
}
