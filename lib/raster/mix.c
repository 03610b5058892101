#include "raster/mix.h"

#include "simd/vector.h"

static bool mix_classify_scalar(const sprqi_mix_rules *rules, const uint8_t *front_ranks,
                                const uint8_t *back_ranks, const uint8_t *mask, int width,
                                uint8_t *cases) {
    SPRQI_ASSERT(width % 16 == 0);
    unsigned changes = 0;
    for (int x = 0; x < width; x++) {
        unsigned which = (front_ranks[x] & (SPRQI_MIX_FIRST | SPRQI_MIX_FORCED)) |
                         (back_ranks[x] & SPRQI_MIX_SECOND) |
                         (mask[x] & (SPRQI_MASK_FORCED | SPRQI_MASK_ALLOWED)) >> 3;
        changes |= (rules->front_weights[which] ^ 16U) | rules->back_weights[which];
        cases[x] = (uint8_t)which;
    }
    return changes != 0;
}

SPRQI_INLINE unsigned mix_channel(const sprqi_mix_rules *rules, unsigned which, unsigned front,
                                  unsigned back, int top) {
    int behind = (int)back * rules->back_weights[which];
    int sum = (int)front * rules->front_weights[which] + (rules->subtracts ? -behind : behind);
    return (unsigned)SPRQI_MIN(SPRQI_MAX(sum + rules->rounding, 0) / 16, top);
}

SPRQI_INLINE unsigned mix_long_green(unsigned code) {
    return (code >> 4 & 62) | code >> 15;
}

static void mix_colours_scalar(const sprqi_mix_rules *rules, const uint16_t *palette,
                               const uint16_t *front, const uint16_t *back, const uint8_t *cases,
                               int width, uint16_t *codes) {
    for (size_t x = 0; x < (size_t)width; x++) {
        unsigned which = cases[x], a = sprqi_code_at(palette, front[x]);
        if (rules->front_weights[which] != 16 || rules->back_weights[which] != 0) {
            unsigned b = rules->takes_fixed[which] ? rules->fixed : sprqi_code_at(palette, back[x]);
            unsigned green =
                rules->six_bit_green
                    ? mix_channel(rules, which, mix_long_green(a), mix_long_green(b), 63) / 2
                    : mix_channel(rules, which, a >> 5 & 31, b >> 5 & 31, 31);
            a = mix_channel(rules, which, a & 31, b & 31, 31) | green << 5 |
                mix_channel(rules, which, a >> 10 & 31, b >> 10 & 31, 31) << 10;
        }
        sprqi_code_put(codes, x, a & 0x7FFF);
    }
}

static void mix_encode_scalar(const sprqi_code_output *encoding, const uint16_t *codes,
                              const sprqi_output *output) {
    const sprqi_code_output kept = *encoding;
    SPRQI_ASSERT(kept.format <= SPRQ_PIXEL_NATIVE16 && kept.gain <= SPRQI_FULL_GAIN);
    uint8_t *pixels = output->pixels;
    for (size_t x = 0, size = (size_t)output->pixel_size; x < (size_t)output->width; x++) {
        unsigned stored = sprqi_code_at(codes, x), code = 0;
        uint8_t wide[3];
        SPRQI_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            unsigned level = ((stored >> 5 * channel & 31) * kept.gain + 1024) / SPRQI_FULL_GAIN;
            code |= level << 5 * channel;
            wide[channel] = (uint8_t)(level << 3 | level >> 2);
        }
        sprq_rgba colour = {wide[0], wide[1], wide[2], 255};
        sprqi_pixel pixel = sprqi_pixel_encode(
            kept.format, kept.colours ? sprqi_opaque_rgb(kept.colours[code]) : colour, code, 0);
        if (size == 4)
            memcpy(pixels + 4 * x, &pixel, 4);
        else
            memcpy(pixels + 2 * x, &pixel, 2);
    }
}

static const sprqi_mix_kernels mix_kernels_scalar = {
    .classify = mix_classify_scalar, .mix = mix_colours_scalar, .encode = mix_encode_scalar};

#define SPRQI_KERNELS "raster/mix.inc"
#include "simd/each_tier.inc"

const sprqi_mix_kernels *sprqi_mix_kernels_for(sprq_tier tier) {
    static const sprqi_mix_kernels *const kernels[] = SPRQI_BY_TIER(mix_kernels);
    return kernels[tier];
}
