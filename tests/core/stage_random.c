/* Random scenes against the model. */
#include "stage_model.h"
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
        sprq_image expected = new_frame(scene, format), frame = new_frame(scene, format);
        for (int y = 0; y < scene->height; y++)
            for (int x = 0; x < scene->width; x++)
                encode(model_pixel(scene, x, y), format,
                       (uint8_t *)expected.pixels.data + y * expected.pitch +
                           x * sprq_pixel_size(format));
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
