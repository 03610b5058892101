#include "sprq/texture.h"
#include "sprq/stage.h"
#include "support/random.h"
#include "support/test.h"

static const sprq_bytes no_tlut;

static sprq_texture_desc describe(int format, int width, int height) {
    return (sprq_texture_desc){.struct_size = sizeof(sprq_texture_desc),
                               .format = (sprq_texture_format)format,
                               .width = width,
                               .height = height};
}

static sprq_image image_of(void *rgba, int width, int height) {
    return (sprq_image){{rgba, (size_t)width * height * 4}, .width = width, .height = height};
}

static int bits_of(int format) {
    return (int)sprq_texture_size((sprq_texture_format)format, 8, 1);
}

static unsigned code_at(const uint8_t *texels, int bits, int at) {
    unsigned code = bits == 4 ? texels[at / 2] >> (at % 2 ? 0 : 4) & 15 : 0;
    for (int byte = 0; byte < bits / 8; byte++)
        code = code << 8 | texels[at * bits / 8 + byte];
    return code;
}

static uint8_t five(unsigned level, bool hardware) {
    return (uint8_t)(hardware ? (level & 31) << 3 | (level & 31) >> 2 : (level & 31) * 255 / 31);
}

static sprq_rgba grey(unsigned level, unsigned alpha) {
    return (sprq_rgba){level, level, level, alpha};
}

static sprq_rgba plain_decode(int format, unsigned code, bool hardware) {
    unsigned three = code >> 1;
    switch (format) {
    case SPRQ_TEXTURE_RGBA16:
        return (sprq_rgba){five(code >> 11, hardware), five(code >> 6, hardware),
                           five(code >> 1, hardware), code % 2 * 255};
    case SPRQ_TEXTURE_IA4:
        return grey(hardware ? three << 5 | three << 2 | three >> 1 : three * 36, code % 2 * 255);
    case SPRQ_TEXTURE_IA8:
        return grey(code / 16 * 17, code % 16 * 17);
    case SPRQ_TEXTURE_IA16:
        return grey(code >> 8, code & 255);
    case SPRQ_TEXTURE_I4:
        return grey(code * 17, hardware ? code * 17 : 255);
    case SPRQ_TEXTURE_I8:
        return grey(code, hardware ? code : 255);
    default:
        return (sprq_rgba){code >> 24, code >> 16, code >> 8, code};
    }
}

static unsigned plain_encode(int format, sprq_rgba c) {
    unsigned i = (c.r + c.g + c.b + 1) / 3, opaque = c.a != 0;
    const unsigned codes[] = {
        [SPRQ_TEXTURE_RGBA16] = (c.r + 4) * 31 / 255 << 11 | (c.g + 4) * 31 / 255 << 6 |
                                (c.b + 4) * 31 / 255 << 1 | opaque,
        [SPRQ_TEXTURE_RGBA32] = (unsigned)c.r << 24 | c.g << 16 | c.b << 8 | c.a,
        [SPRQ_TEXTURE_IA4] = i / 36 << 1 | opaque,
        [SPRQ_TEXTURE_IA8] = i / 17 << 4 | c.a / 17,
        [SPRQ_TEXTURE_IA16] = i << 8 | c.a,
        [SPRQ_TEXTURE_I4] = i / 17,
        [SPRQ_TEXTURE_I8] = i};
    return codes[format];
}

enum { WIDTH = 301, HEIGHT = 9, COUNT = WIDTH * HEIGHT };

static void check_direct_format(const sprq_texture_desc *desc, sprq_rgba *noise) {
    int bits = bits_of(desc->format), wrong = 0;
    sprq_image decoded, source = image_of(noise, WIDTH, HEIGHT);
    sprq_blob encoded, again, tlut;
    ASSERT_OK(
        sprq_texture_decode(desc, (sprq_bytes){noise, COUNT * 4}, no_tlut, &decoded, &test_error));
    ASSERT_OK(sprq_texture_encode(desc, &source, &encoded, &tlut, &test_error));
    sprq_blob_free(&tlut);
    ASSERT_OK(sprq_texture_encode(desc, &decoded, &again, &tlut, &test_error));
    for (int at = 0; at < COUNT; at++) {
        unsigned code = code_at((const uint8_t *)noise, bits, at);
        sprq_rgba expected = plain_decode(desc->format, code, desc->hardware);
        wrong += memcmp((sprq_rgba *)decoded.pixels.data + at, &expected, 4) != 0;
        wrong += code_at(encoded.data, bits, at) != plain_encode(desc->format, noise[at]);
        wrong += code_at(again.data, bits, at) != code;
    }
    ck_assert_msg(wrong == 0, "%s on %s", sprq_texture_format_name(desc->format),
                  sprq_tier_name(desc->tier));
    sprq_image_free(&decoded);
    sprq_blob_free(&encoded);
    sprq_blob_free(&again);
    sprq_blob_free(&tlut);
}

TEST(direct_formats_follow_the_documented_arithmetic) {
    static sprq_rgba noise[COUNT];
    uint64_t seed = 1;
    random_fill(&seed, noise, sizeof noise);
    for (int sum = 0; sum <= 765; sum++)
        noise[sum] = (sprq_rgba){sum / 3, (sum + 1) / 3, (sum + 2) / 3, sum};
    for (int format = 0; format < SPRQ_TEXTURE_FORMAT_COUNT; format++) {
        sprq_texture_desc desc = describe(format, WIDTH, HEIGHT);
        if (format == SPRQ_TEXTURE_CI4 || format == SPRQ_TEXTURE_CI8)
            continue;
        FOR_EACH_TIER (tier) {
            desc.tier = tier;
            check_direct_format(&desc, noise);
            desc.hardware = !desc.hardware;
            check_direct_format(&desc, noise);
        }
    }
}

static const sprq_rgba red = {255, 0, 0, 255}, blue = {0, 0, 255, 255}, clear = {9, 9, 99, 0};

TEST(a_tlut_lists_colours_as_they_first_appear) {
    sprq_rgba pixels[17] = {blue, red, blue};
    sprq_image image = image_of(pixels, 3, 1);
    sprq_texture_desc desc = describe(SPRQ_TEXTURE_CI4, 0, 0);
    sprq_blob texels, tlut;
    ASSERT_OK(sprq_texture_encode(&desc, &image, &texels, &tlut, &test_error));
    ck_assert_uint_eq(texels.size, 2);
    ck_assert_mem_eq(texels.data, "\x01\x00", 2);
    ck_assert_uint_eq(tlut.size, 32);
    ck_assert_mem_eq(tlut.data, "\x00\x3F\xF8\x01\0\0", 6);
    sprq_blob_free(&texels);
    sprq_blob_free(&tlut);

    for (int i = 0; i < 17; i++)
        pixels[i] = grey(i * 15, 255);
    image = image_of(pixels, 17, 1);
    ASSERT_FAILS(sprq_texture_encode(&desc, &image, &texels, &tlut, &test_error), SPRQ_ERROR_DATA,
                 "pixel (16, 0) is #F0F0F0FF, one colour more than the 16");
}

TEST(a_given_tlut_is_matched_or_refused) {
    const uint8_t tlut[] = {0xF8, 0x01, 0x12, 0x34, 0xF8, 0x01};
    sprq_rgba pixels[] = {red, clear, blue};
    sprq_image image = image_of(pixels, 2, 1);
    sprq_texture_desc desc = describe(SPRQ_TEXTURE_CI8, 0, 0);
    sprq_blob texels;
    ASSERT_OK(sprq_texture_encode_for_tlut(&desc, &image, SPRQ_BYTES(tlut), &texels, &test_error));
    ck_assert_mem_eq(texels.data, "\0\1", 2);
    sprq_blob_free(&texels);
    image = image_of(pixels, 3, 1);
    ASSERT_FAILS(
        sprq_texture_encode_for_tlut(&desc, &image, SPRQ_BYTES(tlut), &texels, &test_error),
        SPRQ_ERROR_DATA, "pixel (2, 0) is #0000FFFF");
}

TEST(mirrored_indices_come_back_even_where_colours_repeat) {
    const uint8_t tlut[] = {0x80, 0xFF, 0x10, 0x00, 0x80, 0xFF}, indices[] = {0x01, 0x22};
    sprq_texture_desc desc = describe(SPRQ_TEXTURE_CI4, 2, 2);
    desc.tlut_format = SPRQ_TEXTURE_IA16;
    desc.mirror_x = desc.mirror_y = desc.indexed = true;
    sprq_image image;
    sprq_blob texels, colours;
    ASSERT_OK(
        sprq_texture_decode(&desc, SPRQ_BYTES(indices), SPRQ_BYTES(tlut), &image, &test_error));
    ck_assert_mem_eq(image.pixels.data, "\0\1\1\0\2\2\2\2\2\2\2\2\0\1\1\0", 16);
    ck_assert_mem_eq(image.palette.data, "\x80\x80\x80\xFF\x10\x10\x10\0", 8);
    ASSERT_OK(sprq_texture_encode(&desc, &image, &texels, &colours, &test_error));
    ck_assert_mem_eq(texels.data, indices, 2);
    ck_assert_mem_eq(colours.data, tlut, 6);
    sprq_blob_free(&texels);
    sprq_blob_free(&colours);
    ((uint8_t *)image.pixels.data)[15] = 1;
    ASSERT_FAILS(sprq_texture_encode(&desc, &image, &texels, &colours, &test_error),
                 SPRQ_ERROR_DATA, "pixel (3, 3) differs from (0, 0)");
    sprq_image_free(&image);
}

TEST(short_input_is_refused) {
    const uint8_t texels[] = {0, 1, 2, 0}, tlut[4] = {0};
    sprq_texture_desc desc = describe(SPRQ_TEXTURE_CI8, 2, 2);
    sprq_image image;
    ASSERT_FAILS(
        sprq_texture_decode(&desc, SPRQ_BYTES(texels), SPRQ_BYTES(tlut), &image, &test_error),
        SPRQ_ERROR_DATA, "texel (0, 1) has index 2");
    ASSERT_FAILS(sprq_texture_decode(&desc, SPRQ_BYTES(texels), no_tlut, &image, &test_error),
                 SPRQ_ERROR_ARGUMENT, "needs a TLUT");
    desc.format = SPRQ_TEXTURE_IA16;
    ASSERT_FAILS(sprq_texture_decode(&desc, SPRQ_BYTES(texels), no_tlut, &image, &test_error),
                 SPRQ_ERROR_DATA, "takes 8 bytes, but there are 4");
}

/* The piranha plant: nine left halves, which the game shows by its timer. */
TEST(a_half_texture_is_a_mirrored_and_animated_sprite) {
    static uint8_t halves[9][64][32], tlut[256][2];
    static sprq_rgba screen[64][64];
    uint64_t seed = 2;
    random_fill(&seed, halves, sizeof halves);
    random_fill(&seed, tlut, sizeof tlut);
    sprq_texture_desc desc = describe(SPRQ_TEXTURE_CI8, 32, 9 * 64);
    desc.mirror_x = true;
    sprq_image sheet, image = image_of(screen, 64, 64);
    ASSERT_OK(
        sprq_texture_decode(&desc, SPRQ_BYTES(halves), SPRQ_BYTES(tlut), &sheet, &test_error));

    sprq_stage *stage;
    sprq_stage_desc shape = {sizeof shape, .width = 64, .height = 64};
    sprq_stage_sheet cut = {sizeof cut, .tile_height = 64};
    sprq_stage_frame frames[9];
    sprq_stage_sprite plant = {0};
    uint32_t first;
    ASSERT_OK(sprq_stage_create(&shape, &stage, &test_error));
    ASSERT_OK(sprq_stage_add_sheet(stage, &sheet, &cut, &first, NULL, &test_error));
    for (uint32_t i = 0; i < 9; i++)
        frames[i] = (sprq_stage_frame){first + i, i < 8 ? 6 : 13};
    ASSERT_OK(sprq_stage_add_animation(stage, frames, 9, true, &plant.cell, &test_error));
    ASSERT_OK(sprq_stage_push_sprites(stage, &plant, 1, &test_error));
    int wrong = 0;
    for (uint32_t timer = 0; timer <= 60; timer++) {
        ASSERT_OK(sprq_stage_set_time(stage, timer, &test_error));
        ASSERT_OK(sprq_stage_draw(stage, &image, &test_error));
        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++) {
                const uint8_t *entry =
                    tlut[halves[timer < 48 ? timer / 6 : 8][y][x < 32 ? x : 63 - x]];
                sprq_rgba colour = plain_decode(SPRQ_TEXTURE_RGBA16, code_at(entry, 16, 0), false);
                colour = colour.a ? colour : grey(0, 255);
                wrong += memcmp(&screen[y][x], &colour, 4) != 0;
            }
    }
    ck_assert_int_eq(wrong, 0);
    sprq_stage_destroy(stage);
    sprq_image_free(&sheet);
}
