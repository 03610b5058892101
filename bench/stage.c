/* The stage beside its peers, what each effect costs, and how time grows with the work. */
#include "harness.h"
#include "stage_scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

BENCH_GROUP(stage) {
    static const scene_way *const peers[] = {
#ifdef BENCH_PIXMAN
        &scene_pixman,
#endif
#ifdef BENCH_SDL2
        &scene_sdl_layers, &scene_sdl_tiles,
#endif
        NULL};
    size_t count = 0;
    while (peers[count])
        count++;
    scene_compare(peers, count);
}

enum { WIDTH = 400, HEIGHT = 240, CELLS = SCENE_ROWS * SCENE_COLUMNS };

/* A variation on the two-layer game scene. Most change its front layer. */
typedef struct effect {
    const char *name;
    void (*set_up)(scene_stage *way);
    sprq_stage_layer layer;
    sprq_stage_sprite sprite;
    sprq_stage_callback callback;
} effect;

typedef struct variation {
    const effect *effect;
    scene_stage *way;
} variation;

static int32_t wave(int at) {
    return (int32_t)lround(6 * sin(at / 5.0));
}

static void set_wave(scene_stage *way, sprq_stage_table table) {
    int32_t values[HEIGHT];
    for (int i = 0; i < HEIGHT; i++)
        values[i] = wave(i);
    bench_check(sprq_stage_set_table(way->stage, 1, table, values, HEIGHT, &bench_error));
}

static void line_x(scene_stage *way) {
    set_wave(way, SPRQ_TABLE_LINE_X);
}

static void line_y(scene_stage *way) {
    set_wave(way, SPRQ_TABLE_LINE_Y);
}

static void column_y(scene_stage *way) {
    set_wave(way, SPRQ_TABLE_COLUMN_Y);
}

static void round_window(scene_stage *way) {
    int32_t edges[HEIGHT][2];
    for (int y = 0; y < HEIGHT; y++) {
        int32_t half = (int32_t)sqrt(y * (HEIGHT - y));
        edges[y][0] = WIDTH / 2 - half;
        edges[y][1] = 2 * half;
    }
    bench_check(
        sprq_stage_set_table(way->stage, 1, SPRQ_TABLE_WINDOW, edges[0], 2 * HEIGHT, &bench_error));
}

static void displacement(scene_stage *way) {
    int16_t pairs[32][32][2];
    for (int i = 0; i < 32 * 32; i++) {
        pairs[i / 32][i % 32][0] = (int16_t)wave(i / 32);
        pairs[i / 32][i % 32][1] = (int16_t)wave(i % 32);
    }
    bench_check(
        sprq_stage_set_displacement(way->stage, 1, 32, pairs[0][0], 32 * 32 * 2, &bench_error));
}

static void gradient(scene_stage *way) {
    sprq_stage_line_colour changes[HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        changes[y] = (sprq_stage_line_colour){y, 0, {0, 0, (uint8_t)y, 255}};
    bench_check(sprq_stage_set_line_colours(way->stage, changes, HEIGHT, &bench_error));
}

/* Gives the front layer tiles of another size or format, and varied `bits` in its cells. */
static void retile(scene_stage *way, int side, bool true_colour, uint32_t bits) {
    const scene *drawn = way->drawn;
    int count = (int)sizeof drawn->tiles / (side * side);
    uint32_t *colours = scene_colour(drawn, drawn->tiles, sizeof drawn->tiles), first, cells[CELLS];
    sprq_image image = {.pixels = {true_colour ? colours : (void *)drawn->tiles,
                                   sizeof drawn->tiles * (true_colour ? 4 : 1)},
                        .width = side,
                        .height = side * count,
                        .format = true_colour ? SPRQ_PIXEL_RGBA32 : SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .tile_height = side};
    bench_check(sprq_stage_add_sheet(way->stage, &image, &sheet, &first, NULL, &bench_error));
    for (uint32_t i = 0; i < CELLS; i++) {
        uint32_t cell = drawn->maps[1][i / SCENE_COLUMNS][i % SCENE_COLUMNS];
        cells[i] = cell ? (first + cell % count) | (i * 2654435761U & bits) : 0;
    }
    bench_check(
        sprq_stage_set_map(way->stage, 1, side, side, SCENE_COLUMNS, cells, CELLS, &bench_error));
    free(colours);
}

static void flips(scene_stage *way) {
    retile(way, 8, false, SPRQ_CELL_FLIP_D | SPRQ_CELL_FLIP_Y | SPRQ_CELL_FLIP_X);
}

static void priorities(scene_stage *way) {
    retile(way, 8, false, SPRQ_CELL_PRIORITY);
}

static void palettes(scene_stage *way) {
    retile(way, 8, false, 7 << SPRQ_CELL_PALETTE_SHIFT);
}

static void tiles_12(scene_stage *way) {
    retile(way, 12, false, 0);
}

static void tiles_16(scene_stage *way) {
    retile(way, 16, false, 0);
}

static void true_colour_8(scene_stage *way) {
    retile(way, 8, true, 0);
}

static void true_colour_16(scene_stage *way) {
    retile(way, 16, true, 0);
}

/* A tall level, in the order of y as Tiled draws it. None is in view. */
static void distant_objects(scene_stage *way) {
    static sprq_stage_sprite objects[100000];
    for (int i = 0; i < (int)SPRQI_COUNT(objects); i++)
        objects[i] = (sprq_stage_sprite){.cell = 1, .x = i * 97 % 8000, .y = 10000 + i / 8};
    bench_check(sprq_stage_set_objects(way->stage, 1, objects, SPRQI_COUNT(objects), &bench_error));
}

static void rgb565(scene_stage *way) {
    way->screen.format = SPRQ_PIXEL_RGB565;
}

static void scroll_each_line(sprq_stage *stage, int line, void *user) {
    (void)user;
    bench_check(sprq_stage_scroll(stage, 1, line * 3 % 13, 0, &bench_error));
}

static void colour_each_line(sprq_stage *stage, int line, void *user) {
    (void)user;
    const sprq_rgba sky[] = {{0, 0, (uint8_t)line, 255}};
    bench_check(sprq_stage_set_colours(stage, 0, SPRQ_BYTES(sky), &bench_error));
}

static void camera_each_line(sprq_stage *stage, int line, void *user) {
    (void)user;
    bench_check(sprq_stage_set_camera(stage, line * 3 % 13, 0, &bench_error));
}

static void turn_each_line(sprq_stage *stage, int line, void *user) {
    (void)user;
    sprq_stage_layer layer = {
        .struct_size = sizeof layer, .wrap_x = true, .wrap_y = true, .angle = (float)line / 8};
    bench_check(sprq_stage_set_layer(stage, 1, &layer, &bench_error));
}

/* Once a frame, as a fade does. */
static void colour_each_frame(sprq_stage *stage, int line, void *user) {
    if (line == 0)
        colour_each_line(stage, line, user);
}

static const effect effects[] = {
    {.name = "none"},
    {.name = "flipped cells", .set_up = flips},
    {.name = "priority cells", .set_up = priorities},
    {.name = "2,048 colours", .set_up = palettes},
    {.name = "12x12 tiles", .set_up = tiles_12},
    {.name = "16x16 tiles", .set_up = tiles_16},
    {.name = "true-colour 8x8 tiles", .set_up = true_colour_8},
    {.name = "true-colour 16x16 tiles", .set_up = true_colour_16},
    {.name = "true-colour tiles, turned", .set_up = true_colour_16, .layer = {.angle = 20}},
    {.name = "x scroll by line", .set_up = line_x},
    {.name = "x scroll by line, in a callback", .callback = scroll_each_line},
    {.name = "y scroll by line", .set_up = line_y},
    {.name = "y scroll by column", .set_up = column_y},
    {.name = "a colour by line", .set_up = gradient},
    {.name = "a colour by line, in a callback", .callback = colour_each_line},
    {.name = "the camera by line, in a callback",
     .layer = {.parallax_x = 1},
     .callback = camera_each_line},
    {.name = "an angle by line, in a callback", .callback = turn_each_line},
    {.name = "round window", .set_up = round_window},
    {.name = "scaled", .layer = {.scale_x = 1.5F, .scale_y = 1.5F}},
    {.name = "turned", .layer = {.angle = 20}},
    {.name = "12x12 tiles, turned", .set_up = tiles_12, .layer = {.angle = 20}},
    {.name = "displaced", .set_up = displacement},
    {.name = "mosaic", .layer = {.mosaic_width = 4, .mosaic_height = 4}},
    {.name = "added", .layer = {.blend = SPRQ_BLEND_ADD}},
    {.name = "half transparent, x scroll by line",
     .set_up = line_x,
     .layer = {.transparency = 128}},
    {.name = "half transparent, colours changing",
     .layer = {.transparency = 128},
     .callback = colour_each_frame},
    {.name = "half-transparent sprites", .sprite = {.transparency = 128}},
    {.name = "tinted sprites", .sprite = {.tint = {255, 128, 128, 255}}},
    {.name = "turned sprites",
     .sprite = {.x = 16, .y = 16, .pivot_x = 16, .pivot_y = 16, .angle = 20}},
    {.name = "100,000 objects out of view", .set_up = distant_objects},
    {.name = "RGB565", .set_up = rgb565},
    {.name = "RGB565, half transparent", .set_up = rgb565, .layer = {.transparency = 128}},
};

static void draw_variation(void *context) {
    const variation *timed = context;
    scene_stage *way = timed->way;
    for (int frame = 0; frame < SCENE_FRAMES; frame++) {
        scene_stage_move(way, frame);
        sprq_stage_callback callback = timed->effect->callback;
        bench_check(
            callback ? sprq_stage_draw_lines(way->stage, &way->screen, callback, NULL, &bench_error)
                     : sprq_stage_draw(way->stage, &way->screen, &bench_error));
    }
}

static void compare_effects(sprq_tier tier) {
    scene *drawn = scene_create(scene_kinds[0], false, WIDTH, HEIGHT);
    variation all[SPRQI_COUNT(effects)];
    for (size_t i = 0; i < SPRQI_COUNT(all); i++) {
        all[i] = (variation){&effects[i], scene_stage_open(drawn, tier)};
        sprq_stage_layer layer = effects[i].layer;
        layer.struct_size = sizeof layer;
        layer.wrap_x = layer.wrap_y = true;
        bench_check(sprq_stage_set_layer(all[i].way->stage, 1, &layer, &bench_error));
        all[i].way->model = effects[i].sprite;
        if (effects[i].set_up)
            effects[i].set_up(all[i].way);
        bench_add(draw_variation, &all[i], "%s", effects[i].name);
    }
    bench_compare(SCENE_FRAMES, "%s, game, with one effect, %s", drawn->kind.name,
                  sprq_tier_name(tier));
    for (size_t i = 0; i < SPRQI_COUNT(all); i++)
        scene_stage_close(all[i].way);
    scene_destroy(drawn);
}

BENCH_GROUP(stage_effects) {
    if (sprq_tier_best() == SPRQ_TIER_AVX512)
        compare_effects(SPRQ_TIER_AVX2);
    compare_effects(sprq_tier_best());
}

BENCH_GROUP(stage_scaling) {
    static const int sizes[][3] = {{400, 240, 0},     {960, 540, 0},      {1920, 1080, 0},
                                   {1920, 1080, 100}, {1920, 1080, 1000}, {1920, 1080, 10000}};
    scene *drawn[SPRQI_COUNT(sizes)];
    variation all[SPRQI_COUNT(sizes)];
    for (size_t i = 0; i < SPRQI_COUNT(sizes); i++) {
        const int *size = sizes[i];
        drawn[i] =
            scene_create((scene_kind){.layers = 2, .sprites = size[2]}, false, size[0], size[1]);
        all[i] = (variation){&effects[0], scene_stage_open(drawn[i], SPRQ_TIER_BEST)};
        bench_add(draw_variation, &all[i], "%dx%d, %d sprites", size[0], size[1], size[2]);
    }
    bench_compare(SCENE_FRAMES, "2 layers, game");
    for (size_t i = 0; i < SPRQI_COUNT(sizes); i++) {
        scene_stage_close(all[i].way);
        scene_destroy(drawn[i]);
    }
}
