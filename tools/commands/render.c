/* sprq render and sprq bench: the two commands that draw a scene. */
#include "base/bytes.h"
#include "commands/picture_options.h"
#include "io/picture/kind.h"
#include "sprq/io/file.h"
#include "sprq/io/png.h"
#include "sprq/io/scene.h"

#include <stdio.h>
#include <time.h>

#define SCENE_OPTIONS                                                                              \
    CLI_TIER_OPTION, CLI_SWITCH("by-line", "draw with one call for each line, as emulators do"),   \
        CLI_OPTION("scale", "N", "draw each pixel as a square of N by N"),                         \
        CLI_SWITCH("sharp", "sample affine layers at the resolution that --scale gives"),          \
        CLI_OPTION("hide", "1|2|3|4|sprites", "hide a console's layer; may be repeated"),          \
        CLI_SWITCH("lift-limits", "show the sprites that crowded lines drop")

typedef sprq_status scene_job(const cli_call *call, sprq_scene *scene, const sprq_image *image,
                              sprq_error *error);

static sprq_status read_hidden_layers(const cli_call *call, unsigned *layers, sprq_error *error) {
    static const char *const names[] = {"1", "2", "3", "4", "sprites"};
    for (int i = 0, row; i < call->use_count; i++) {
        if (strcmp(call->uses[i].option, "hide") != 0)
            continue;
        SPRQI_TRY(sprqi_name_find(SPRQI_NAMES(names), "layer", call->uses[i].value, &row, error));
        *layers |= (unsigned)SPRQ_HIDE_LAYER_1 << row;
    }
    return SPRQ_OK;
}

static sprq_status load_scene(const cli_call *call, sprq_scene **scene, sprq_error *error) {
    sprq_scene_desc desc = {.struct_size = sizeof desc,
                            .lift_limits = cli_value(call, "lift-limits"),
                            .lcd_colours = cli_value(call, "lcd"),
                            .sharp_affine = cli_value(call, "sharp"),
                            .truncates = cli_value(call, "truncate")};
    SPRQI_TRY(read_hidden_layers(call, &desc.hidden_layers, error));
    SPRQI_TRY(cli_tier(call, &desc.tier, error));
    SPRQI_TRY(cli_int(call, "scale", 1, SPRQ_CONSOLE_MAX_SCALE, &desc.scale, error));
    long long time = 0;
    SPRQI_TRY(cli_number(call, "time", 0, UINT32_MAX, &time, error));
    desc.time = (uint32_t)time;
    sprq_blob colours = {0};
    if (cli_value(call, "nes-palette"))
        SPRQI_TRY(sprq_file_read(cli_value(call, "nes-palette"), 1 << 16, &colours, error));
    desc.nes_master = sprqi_bytes(colours.data, colours.size);
    sprq_status status = sprq_scene_load(call->operands[0], &desc, scene, error);
    sprq_blob_free(&colours);
    return status;
}

static sprq_status with_scene(const cli_call *call, sprq_pixel_format format, scene_job *job,
                              sprq_error *error) {
    sprq_scene *scene;
    sprq_image image;
    SPRQI_TRY(load_scene(call, &scene, error));
    sprq_size size = sprq_scene_size(scene);
    sprq_status status =
        sprq_image_create(size.width, size.height, format, (sprq_bytes){0}, &image, error);
    if (status == SPRQ_OK)
        status = job(call, scene, &image, error);
    sprq_image_free(&image);
    sprq_scene_destroy(scene);
    return status;
}

static sprq_status save_picture(const cli_call *call, sprq_scene *scene, const sprq_image *image,
                                sprq_error *error) {
    SPRQI_TRY(sprq_scene_draw(scene, image, cli_value(call, "by-line"), error));
    return sprq_png_save(cli_value(call, "output"), image, error);
}

/* A picture file is saved as it is read, with its indices; without --frame, all frames are. */
static sprq_status render_picture(const cli_call *call, sprq_error *error) {
    static const char *const for_scenes[] = {"native", "nes-palette", "time",
                                             "lcd",    "scale",       "lift-limits",
                                             "sharp",  "hide",        "truncate"};
    for (size_t i = 0; i < SPRQI_COUNT(for_scenes); i++)
        if (cli_value(call, for_scenes[i]))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "--%s is not for a picture file, or with --frame or --layer",
                              for_scenes[i]);
    sprq_flipbook frames = {0};
    SPRQI_TRY(cli_value(call, "frame")
                  ? picture_options_load(call, call->operands[0], &frames.image, error)
                  : picture_options_load_frames(call, call->operands[0], &frames, error));
    sprq_status status = sprq_png_save(cli_value(call, "output"), &frames.image, error);
    sprq_flipbook_free(&frames);
    return status;
}

static sprq_status run_render(const cli_call *call, sprq_error *error) {
    sprqi_picture_kind kind;
    if (cli_value(call, "frame") || cli_value(call, "layer") || strcmp(call->operands[0], "-") == 0)
        return render_picture(call, error);
    SPRQI_TRY(sprqi_picture_kind_at(call->operands[0], &kind, error));
    if (kind != SPRQI_NO_PICTURE && kind != SPRQI_PICTURE_TILED)
        return render_picture(call, error);
    return with_scene(call, cli_value(call, "native") ? SPRQ_PIXEL_NATIVE16 : SPRQ_PIXEL_RGBA32,
                      save_picture, error);
}

CLI_COMMAND(render) = {
    .name = "render",
    .summary = "Draw a scene folder, a Tiled map or a picture file as a PNG",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "OUT.png", "the picture to write", .letter = 'o',
                       .required = true),
            CLI_SWITCH("native", "write the console's colour codes as 16-bit grey"),
            CLI_OPTION("nes-palette", "FILE.pal",
                       "the RGB of the NES's colours, as 192 or 1536 bytes"),
            CLI_OPTION("time", "MS", "show a map's animations at this time"),
            CLI_SWITCH("lcd", "mix Game Boy Color and GBA colours as their screens do"),
            CLI_SWITCH("truncate", "round the GBA's effects down, as most emulators do"),
            PICTURE_OPTIONS,
            SCENE_OPTIONS,
            {0}},
    .example = "sprq render scene -o scene.png",
    .run = run_render,
};

static sprq_status time_frames(const cli_call *call, sprq_scene *scene, const sprq_image *image,
                               sprq_error *error) {
    int frames = 10000;
    bool by_line = cli_value(call, "by-line");
    sprq_tier tier = SPRQ_TIER_BEST;
    SPRQI_TRY(cli_int(call, "frames", 1, INT32_MAX, &frames, error));
    SPRQI_TRY(cli_tier(call, &tier, error));
    clock_t start = clock();
    for (int frame = 0; frame < frames; frame++)
        SPRQI_TRY(sprq_scene_draw(scene, image, by_line, error));
    printf("%.2f us a frame (%d frames of %dx%d on %s%s)\n",
           (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / frames, frames, image->width,
           image->height, sprq_tier_name(tier == SPRQ_TIER_BEST ? sprq_tier_best() : tier),
           by_line ? ", by line" : "");
    return SPRQ_OK;
}

static sprq_status run_bench(const cli_call *call, sprq_error *error) {
    return with_scene(call, SPRQ_PIXEL_RGBA32, time_frames, error);
}

CLI_COMMAND(bench) = {
    .name = "bench",
    .summary = "Time the drawing of a scene, each frame from scratch",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){CLI_OPTION("frames", "N",
                                               "how many frames to draw; 10000 by default"),
                                    SCENE_OPTIONS,
                                    {0}},
    .example = "sprq bench scene --frames 1000 --by-line",
    .run = run_bench,
};
