/* Random scenes against the model. */
#include "base/pixels.h"
#include "stage_model.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

#ifndef SCENES
#define SCENES 256
#endif

static void encode(sprq_rgba colour, sprq_pixel_format format, uint8_t *pixel) {
    uint8_t bytes[4] = {colour.r, colour.g, colour.b, colour.a};
    if (format == SPRQ_PIXEL_RGB565) {
        uint16_t word = (uint16_t)(colour.r >> 3 << 11 | colour.g >> 2 << 5 | colour.b >> 3);
        memcpy(pixel, &word, sizeof word);
        return;
    }
    for (int i = 0; i < 3; i++) {
        int straight = colour.a ? (bytes[i] * 255 + colour.a / 2) / colour.a : 0;
        pixel[format == SPRQ_PIXEL_BGRA32 ? 2 - i : i] = (uint8_t)(straight > 255 ? 255 : straight);
    }
    pixel[3] = colour.a;
}

/* With gaps between its rows, which must stay as they are. */
static sprq_image new_frame(const model *scene, sprq_pixel_format format) {
    size_t row = (size_t)scene->width * sprq_pixel_size(format), pitch = row + 3;
    size_t size = pitch * (scene->height - 1) + row;
    return (sprq_image){.pixels = {memset(malloc(size), 0xA5, size), size},
                        .width = scene->width,
                        .height = scene->height,
                        .format = format,
                        .pitch = pitch};
}

static sprq_image model_frame(const model *scene, sprq_pixel_format format) {
    sprq_image frame = new_frame(scene, format);
    for (int y = 0; y < scene->height; y++)
        for (int x = 0; x < scene->width; x++)
            encode(model_pixel(scene, x, y), format, sprqi_pixel_at(&frame, x, y));
    return frame;
}

static void draw_in_bands(sprq_stage *stage, const sprq_image *frame, int rows) {
    /* From the foot upward, which is the harder order for changes of colour. */
    for (int bottom = frame->height; bottom > 0; bottom -= rows) {
        sprq_image band = *frame;
        band.top = bottom > rows ? bottom - rows : 0;
        band.height = bottom - band.top;
        band.pixels.data = (uint8_t *)frame->pixels.data + band.top * frame->pitch;
        band.pixels.size -= band.top * frame->pitch;
        ASSERT_OK(sprq_stage_draw_band(stage, bottom / rows % 2, &band, &test_error));
    }
}

static void compare(sprq_image *frame, const sprq_image *expected, int seed, sprq_tier tier,
                    const char *how) {
    const uint8_t *got = frame->pixels.data, *wanted = expected->pixels.data;
    size_t at = 0;
    while (at < frame->pixels.size && got[at] == wanted[at])
        at++;
    ck_assert_msg(at == frame->pixels.size, "scene %d on %s, %s: pixel (%d, %d) differs", seed,
                  sprq_tier_name(tier), how,
                  (int)(at % frame->pitch) / sprq_pixel_size(frame->format),
                  (int)(at / frame->pitch));
    memset(frame->pixels.data, 0xA5, frame->pixels.size);
}

TEST(every_tier_draws_what_the_model_does) {
    for (int seed = 0; seed < SCENES; seed++) {
        const model *scene = model_random(seed);
        sprq_pixel_format format = (sprq_pixel_format)(seed % 3);
        sprq_image expected = model_frame(scene, format), frame = new_frame(scene, format);
        FOR_EACH_TIER (tier) {
            sprq_stage *stage =
                model_build(scene, tier, seed + 5 * (int)tier, (seed + tier) % 2 ? &frame : NULL);
            ASSERT_OK(sprq_stage_draw(stage, &frame, &test_error));
            compare(&frame, &expected, seed, tier, "whole");
            if ((seed + tier) % 2 == 0) {
                draw_in_bands(stage, &frame, 1 + seed % 7);
                compare(&frame, &expected, seed, tier, "in bands");
            }
            sprq_stage_destroy(stage);
        }
        free(expected.pixels.data);
        free(frame.pixels.data);
    }
}

typedef struct raster_effects {
    const model *scene;
    uint64_t seed;
} raster_effects;

static void change_something(sprq_stage *stage, int line, void *user) {
    raster_effects *effects = user;
    uint64_t *seed = &effects->seed;
    for (int i = random_between(seed, 0, 3); i > 0; i--) {
        int kind = random_between(seed, 0, 40), x = random_between(seed, -20, 20);
        sprq_rgba colours[3];
        random_fill(seed, colours, sizeof colours);
        if (kind < 5)
            ASSERT_OK(sprq_stage_set_camera(stage, x, line, &test_error));
        else if (kind % 3 == 0 || effects->scene->layer_count == 0)
            ASSERT_OK(sprq_stage_set_colours(stage, kind % 5, SPRQ_BYTES(colours), &test_error));
        else
            ASSERT_OK(sprq_stage_scroll(stage, kind % effects->scene->layer_count, x, kind / 30,
                                        &test_error));
    }
}

TEST(a_callback_draws_what_one_call_for_each_line_does) {
    for (int seed = 0; seed < SCENES; seed++) {
        const model *scene = model_random(seed);
        sprq_pixel_format format = (sprq_pixel_format)(seed % 3);
        sprq_image expected = new_frame(scene, format), frame = new_frame(scene, format);
        sprq_stage *by_line = model_build(scene, SPRQ_TIER_BEST, 1, NULL);
        sprq_stage *called = model_build(scene, SPRQ_TIER_BEST, 1, NULL);
        raster_effects effects = {scene, seed}, same = effects;
        for (int round = 0; round < 2; round++) {
            for (int y = 0; y < scene->height; y++) {
                sprq_image line = sprqi_image_view(&expected, 0, y, scene->width, 1);
                line.top = y;
                change_something(by_line, y, &effects);
                ASSERT_OK(sprq_stage_draw(by_line, &line, &test_error));
            }
            ASSERT_OK(sprq_stage_draw_lines(called, &frame, change_something, &same, &test_error));
            compare(&frame, &expected, seed, SPRQ_TIER_BEST, "with a callback");
        }
        sprq_stage_destroy(by_line);
        sprq_stage_destroy(called);
        free(expected.pixels.data);
        free(frame.pixels.data);
    }
}

/* Two layers of noise in 100 colours, the front one blended. */
static void make_blended(model *scene, uint64_t seed) {
    memset(scene, 0, sizeof *scene);
    scene->width = 150;
    scene->height = 20;
    scene->palette_size = 256;
    scene->picture_count = MODEL_PICTURES;
    random_fill(&seed, scene->colours, 256 * sizeof(sprq_rgba));
    random_fill(&seed, scene->blend_table, sizeof scene->blend_table);
    for (model_picture *tile = scene->pictures + 1; tile < scene->pictures + MODEL_PICTURES;
         tile++) {
        tile->width = tile->height = 8;
        for (int i = 0; i < 64; i++)
            tile->pixels[i] = random_next(&seed) % 4 ? random_next(&seed) % 100 : 0;
    }
    for (; scene->layer_count < 2; scene->layer_count++) {
        model_layer *layer = &scene->layers[scene->layer_count];
        layer->settings =
            (sprq_stage_layer){sizeof(sprq_stage_layer), .scroll_y = -3 * scene->layer_count};
        layer->cell_width = layer->cell_height = 8;
        layer->columns = 20;
        layer->rows = 2;
        for (int i = 0; i < 40; i++)
            layer->cells[i] = random_between(&seed, 0, MODEL_PICTURES - 1);
    }
    scene->sprites[scene->sprite_count++] = (sprq_stage_sprite){.cell = 1, .x = 30, .y = 15};
}

TEST(a_blend_that_lasts_for_many_frames_stays_exact) {
    static model scene;
    FOR_EACH_TIER (tier) {
        make_blended(&scene, tier);
        sprq_stage *stage = model_build(&scene, tier, 1, NULL);
        sprq_stage_layer *front = &scene.layers[1].settings;
        for (int step = 0; step < 2 * SPRQ_BLEND_COUNT; step++) {
            front->blend = (sprq_blend)(step / 2);
            front->tint = (sprq_rgba){255, 255, 255 - step / 4 * 40, 200};
            ASSERT_OK(sprq_stage_set_layer(stage, 1, front, &test_error));
            if (step % 2) {
                scene.colours[0].a = step % 4 == 1 ? 0 : 255;
                ASSERT_OK(
                    sprq_stage_set_colours(stage, 0, (sprq_bytes){scene.colours, 4}, &test_error));
            }
            sprq_image expected = model_frame(&scene, (sprq_pixel_format)(step / 2 % 3));
            sprq_image frame = new_frame(&scene, expected.format);
            for (int frames = 1; frames <= 64; frames *= 64) {
                for (int i = 0; i < frames; i++)
                    ASSERT_OK(sprq_stage_draw(stage, &frame, &test_error));
                compare(&frame, &expected, step, tier, "blended");
            }
            free(expected.pixels.data);
            free(frame.pixels.data);
        }
        sprq_stage_destroy(stage);
    }
}

TEST(samples_agree_with_the_model) {
    int solid = 0;
    for (int seed = 0; seed < SCENES / 2; seed++) {
        const model *scene = model_random(seed);
        sprq_stage *stage = model_build(scene, SPRQ_TIER_BEST, 0, NULL);
        for (int i = 0; i < 20 * scene->layer_count; i++) {
            int layer = i % scene->layer_count, x = i * 37 % scene->width,
                y = i * 11 % scene->height;
            if (scene->layers[layer].rows == 0)
                continue;
            sprq_stage_sample got, wanted = model_sample(scene, &scene->layers[layer], x, y);
            ASSERT_OK(sprq_stage_sample_screen(stage, layer, x, y, &got, &test_error));
            ck_assert_msg(memcmp(&got, &wanted, sizeof got) == 0,
                          "scene %d, layer %d, pixel (%d, %d)", seed, layer, x, y);
            solid += got.colour.a != 0;
        }
        sprq_stage_destroy(stage);
    }
    ck_assert(solid > 1000);
}

/* Which sprites meet on or near the screen: bit j of met[i]. */
static void model_meetings(const model *scene, unsigned met[MODEL_SPRITES]) {
    for (int y = -8; y < scene->height + 8; y++) {
        for (int x = -8; x < scene->width + 8; x++) {
            unsigned here = 0;
            for (int i = 0; i < scene->sprite_count; i++)
                here |= (unsigned)model_sprite_covers(scene, &scene->sprites[i], x, y) << i;
            for (int i = 0; i < scene->sprite_count; i++)
                met[i] |= here >> i & 1 ? here : 0;
        }
    }
}

TEST(collisions_agree_with_the_model) {
    enum { MOST = MODEL_SPRITES * MODEL_SPRITES };
    size_t total = 0;
    for (int seed = 0; seed < SCENES / 5; seed++) {
        const model *scene = model_random(seed);
        const sprq_stage_sprite *sprites = scene->sprites;
        sprq_stage *stage = model_build(scene, SPRQ_TIER_BEST, 0, NULL);
        sprq_stage_hit hits[MOST];
        size_t count;
        unsigned met[MODEL_SPRITES] = {0}, reported[MODEL_SPRITES] = {0};
        uint32_t groups_b = 2 + seed % 2;
        ASSERT_OK(sprq_stage_collide(stage, 1, groups_b, hits, MOST, &count, &test_error));
        for (const sprq_stage_hit *hit = hits; hit < hits + count; hit++) {
            ck_assert(hit->a != hit->b && !(reported[hit->a] >> hit->b & 1));
            ck_assert(sprites[hit->a].groups & 1 && sprites[hit->b].groups & groups_b);
            ck_assert(hit->id_a == sprites[hit->a].id && hit->id_b == sprites[hit->b].id);
            ck_assert(model_sprite_covers(scene, &sprites[hit->a], hit->x, hit->y));
            ck_assert(model_sprite_covers(scene, &sprites[hit->b], hit->x, hit->y));
            reported[hit->a] |= 1U << hit->b;
            reported[hit->b] |= 1U << hit->a;
        }
        model_meetings(scene, met);
        for (int a = 0; a < scene->sprite_count; a++)
            for (int b = 0; b < scene->sprite_count; b++)
                if (a != b && met[a] >> b & 1 && sprites[a].groups & 1 &&
                    sprites[b].groups & groups_b)
                    ck_assert_msg(reported[a] >> b & 1, "scene %d: sprites %d and %d met", seed, a,
                                  b);
        total += count;
        sprq_stage_destroy(stage);
    }
    ck_assert(total > 30);
}
