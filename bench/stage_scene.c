#include "stage_scene.h"

#include "harness.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SOLID_TILES = 350 };

const scene_kind scene_kinds[5] = {{"2 layers, 100 sprites", 2, 100, false, false},
                                   {"4 layers, 100 sprites", 4, 100, false, false},
                                   {"250 sprites", 0, 250, false, false},
                                   {"affine layer", 1, 0, true, false},
                                   {"2 layers, one blended", 2, 0, false, true}};

static uint8_t noise(uint64_t *seed, bool clear) {
    return clear ? 0 : (uint8_t)random_between(seed, 1, 255);
}

static void make_art(scene *drawn, uint64_t *seed) {
    random_fill(seed, drawn->colours, sizeof drawn->colours);
    for (int i = 0; i < 256; i++)
        drawn->colours[i].a = 255;
    for (int tile = 0; tile < SCENE_TILES; tile++) {
        for (int i = 0; i < SCENE_TILE * SCENE_TILE; i++) {
            int x = i % SCENE_TILE, y = i / SCENE_TILE;
            bool edge =
                tile >= SOLID_TILES && (tile % 2 ? x : SCENE_TILE - 1 - x) + tile / 2 % 2 > y;
            drawn->tiles[tile][y][x] = noise(seed, drawn->busy ? random_next(seed) % 4 == 0 : edge);
        }
    }
    for (int i = 0; i < SCENE_SHAPES * SCENE_SPRITE * SCENE_SPRITE; i++) {
        int x = i % SCENE_SPRITE * 2 + 1 - SCENE_SPRITE,
            y = i / SCENE_SPRITE % SCENE_SPRITE * 2 + 1 - SCENE_SPRITE;
        bool corner = x * x + y * y > SCENE_SPRITE * SCENE_SPRITE;
        ((uint8_t *)drawn->shapes)[i] =
            noise(seed, drawn->busy ? random_next(seed) % 4 == 0 : corner);
    }
}

scene *scene_create(scene_kind kind, bool busy, int width, int height) {
    uint64_t seed = 6;
    scene *drawn = malloc(sizeof *drawn);
    *drawn = (scene){.kind = kind, .busy = busy, .width = width, .height = height};
    drawn->screen = aligned_alloc(64, (size_t)width * height * 4);
    drawn->sprites = calloc((size_t)kind.sprites * SCENE_FRAMES + 1, sizeof *drawn->sprites);
    make_art(drawn, &seed);
    for (int layer = 0; layer < kind.layers; layer++) {
        for (int i = 0; i < SCENE_ROWS * SCENE_COLUMNS; i++) {
            int tile =
                random_between(&seed, 1, scene_is_solid(drawn, layer) ? SOLID_TILES : SCENE_TILES);
            bool blank = !busy && layer > 0 && random_next(&seed) % 2;
            drawn->maps[layer][i / SCENE_COLUMNS][i % SCENE_COLUMNS] = blank ? 0 : tile;
        }
    }
    for (int i = 0; i < kind.sprites; i++) {
        int x = random_between(&seed, 0, width), y = random_between(&seed, 0, height);
        for (int frame = 0; frame < SCENE_FRAMES; frame++)
            drawn->sprites[frame * kind.sprites + i] = (struct scene_sprite){
                i % SCENE_SHAPES, (x + frame * (1 + i % 5)) % width - SCENE_SPRITE / 2,
                (y + frame * (1 + i % 3)) % height - SCENE_SPRITE / 2};
    }
    return drawn;
}

void scene_destroy(scene *drawn) {
    free(drawn->sprites);
    free(drawn->screen);
    free(drawn);
}

uint32_t *scene_colour(const scene *drawn, const void *indices, size_t count) {
    uint32_t *pixels = aligned_alloc(64, count * 4);
    for (size_t i = 0; i < count; i++) {
        uint8_t index = ((const uint8_t *)indices)[i];
        sprq_rgba colour = drawn->colours[index];
        pixels[i] = index ? 0xFF000000 | colour.r << 16 | colour.g << 8 | colour.b : 0;
    }
    return pixels;
}

uint32_t *scene_colour_layer(const scene *drawn, int layer) {
    static uint8_t indices[SCENE_MAP_HEIGHT][SCENE_MAP_WIDTH];
    for (int y = 0; y < SCENE_MAP_HEIGHT; y++) {
        for (int x = 0; x < SCENE_MAP_WIDTH; x++) {
            uint32_t cell = drawn->maps[layer][y / SCENE_TILE][x / SCENE_TILE];
            indices[y][x] = cell ? drawn->tiles[cell - 1][y % SCENE_TILE][x % SCENE_TILE] : 0;
        }
    }
    return scene_colour(drawn, indices, sizeof indices);
}

static void add_column_of(sprq_stage *stage, const void *pixels, int side, int count) {
    sprq_image image = {.pixels = {(void *)pixels, (size_t)side * side * count},
                        .width = side,
                        .height = side * count,
                        .format = SPRQ_PIXEL_INDEX8};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet, .tile_height = side};
    uint32_t first;
    bench_check(sprq_stage_add_sheet(stage, &image, &sheet, &first, NULL, &bench_error));
}

scene_stage *scene_stage_open(const scene *drawn, sprq_tier tier) {
    static const sprq_rgba black[] = {{0, 0, 0, 255}};
    scene_stage *way = calloc(1, sizeof *way);
    way->drawn = drawn;
    way->sprites = calloc(drawn->kind.sprites + 1, sizeof *way->sprites);
    way->screen = (sprq_image){.pixels = {drawn->screen, (size_t)drawn->width * drawn->height * 4},
                               .width = drawn->width,
                               .height = drawn->height,
                               .format = SPRQ_PIXEL_BGRA32};
    sprq_stage_desc desc = {
        .struct_size = sizeof desc, .width = drawn->width, .height = drawn->height, .tier = tier};
    bench_check(sprq_stage_create(&desc, &way->stage, &bench_error));
    bench_check(sprq_stage_set_colours(way->stage, 0, SPRQ_BYTES(drawn->colours), &bench_error));
    bench_check(sprq_stage_set_colours(way->stage, 0, SPRQ_BYTES(black), &bench_error));
    add_column_of(way->stage, drawn->tiles, SCENE_TILE, SCENE_TILES);
    add_column_of(way->stage, drawn->shapes, SCENE_SPRITE, SCENE_SHAPES);
    for (int i = 0; i < drawn->kind.layers; i++) {
        sprq_stage_layer layer = {.struct_size = sizeof layer, .wrap_x = true, .wrap_y = true};
        layer.transparency =
            drawn->kind.blended && i == drawn->kind.layers - 1 ? SCENE_TRANSPARENCY : 0;
        bench_check(sprq_stage_add_layer(way->stage, &layer, NULL, &bench_error));
        bench_check(sprq_stage_set_map(way->stage, i, SCENE_TILE, SCENE_TILE, SCENE_COLUMNS,
                                       drawn->maps[i][0], SCENE_ROWS * SCENE_COLUMNS,
                                       &bench_error));
    }
    return way;
}

void scene_stage_move(scene_stage *way, int frame) {
    const scene_kind *kind = &way->drawn->kind;
    for (int i = 0; i < kind->layers; i++) {
        if (kind->affine) {
            sprq_stage_layer layer = {.struct_size = sizeof layer,
                                      .wrap_x = true,
                                      .wrap_y = true,
                                      .angle = scene_angle(frame),
                                      .scale_x = scene_scale(frame),
                                      .scale_y = scene_scale(frame)};
            bench_check(sprq_stage_set_layer(way->stage, i, &layer, &bench_error));
        }
        bench_check(sprq_stage_scroll(way->stage, i, scene_scroll_x(i, frame),
                                      scene_scroll_y(i, frame), &bench_error));
    }
    const struct scene_sprite *placed = way->drawn->sprites + frame * kind->sprites;
    for (int i = 0; i < kind->sprites; i++) {
        way->sprites[i] = way->model;
        way->sprites[i].cell |= 1 + SCENE_TILES + placed[i].shape;
        way->sprites[i].x += placed[i].x;
        way->sprites[i].y += placed[i].y;
    }
    sprq_stage_clear_sprites(way->stage);
    bench_check(sprq_stage_push_sprites(way->stage, way->sprites, kind->sprites, &bench_error));
}

void scene_stage_draw(void *context, int frame) {
    scene_stage *way = context;
    scene_stage_move(way, frame);
    bench_check(sprq_stage_draw(way->stage, &way->screen, &bench_error));
}

void scene_stage_close(void *context) {
    scene_stage *way = context;
    sprq_stage_destroy(way->stage);
    free(way->sprites);
    free(way);
}

typedef struct contender {
    scene_way way;
    void *context;
} contender;

static void draw_every_frame(void *context) {
    const contender *timed = context;
    for (int frame = 0; frame < SCENE_FRAMES; frame++)
        timed->way.draw(timed->context, frame);
}

/* Blends may round differently, and a turned layer's points may fall either side of an edge. */
static void check_picture(const scene *drawn, const contender *checked, const uint32_t *expected) {
    size_t count = (size_t)drawn->width * drawn->height, wrong = 0;
    memset(drawn->screen, 0x55, count * 4);
    checked->way.draw(checked->context, SCENE_FRAMES - 1);
    for (size_t i = 0; i < count; i++)
        for (int shift = 0; shift < 24; shift += 8)
            wrong += abs((int)(drawn->screen[i] >> shift & 255) -
                         (int)(expected[i] >> shift & 255)) > (drawn->kind.blended ? 2 : 0);
    if (wrong > (drawn->kind.affine ? count / 20 : 0)) {
        fprintf(stderr, "sprq-bench: %s draws another picture of %s\n", checked->way.name,
                drawn->kind.name);
        exit(EXIT_FAILURE);
    }
}

static void compare_on(const scene *drawn, const scene_way *const *peers, size_t peer_count) {
    contender *all = calloc(peer_count + SPRQ_TIER_COUNT, sizeof *all), *end = all;
    for (size_t i = 0; i < peer_count; i++) {
        *end = (contender){*peers[i], peers[i]->open(drawn)};
        end += end->context != NULL;
    }
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++)
        if (sprq_tier_available(tier))
            *end++ = (contender){{sprq_tier_name(tier), NULL, scene_stage_draw, scene_stage_close},
                                 scene_stage_open(drawn, tier)};

    size_t size = (size_t)drawn->width * drawn->height * 4;
    end[-1].way.draw(end[-1].context, SCENE_FRAMES - 1);
    uint32_t *expected = memcpy(malloc(size), drawn->screen, size);
    for (contender *each = all; each < end; each++) {
        check_picture(drawn, each, expected);
        bench_add(draw_every_frame, each, "%s", each->way.name);
    }
    bench_compare(SCENE_FRAMES, "%s, %s", drawn->kind.name, drawn->busy ? "busy" : "game");
    for (contender *each = all; each < end; each++)
        each->way.close(each->context);
    free(expected);
    free(all);
}

void scene_compare(const scene_way *const *peers, size_t count) {
    for (size_t i = 0; i < 2 * SPRQI_COUNT(scene_kinds); i++) {
        scene *drawn = scene_create(scene_kinds[i / 2], i % 2, 400, 240);
        compare_on(drawn, peers, count);
        scene_destroy(drawn);
    }
}
