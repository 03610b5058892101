#include "paint/kernels.h"

#include "simd/vector.h"

/* Whatever is loaded from n bytes before the middle is zero in its first n bytes only. */
static const uint32_t paint_edge[32] = {0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,
                                        0,   0,   0,   0,   0,   ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
                                        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};

SPRQI_INLINE uint64_t paint_word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

SPRQI_INLINE void paint_put(uint8_t *strip, uint64_t mask, uint64_t bytes) {
    uint64_t word = (paint_word_at(strip) & ~mask) | (bytes & mask);
    memcpy(strip, &word, sizeof word);
}

/* Eight pixels at a time, and without branches, which clear pixels would make hard to predict. */
static void paint_blit_scalar(const sprqi_block *block, const sprqi_strip *strip) {
    const uint64_t ones = 0x0101010101010101, low_bits = 0x7F * ones;
    const sprqi_block from = *block;
    const sprqi_strip to = *strip;
    for (int x = 0; x < from.width; x += 8) {
        uint64_t within =
            ~paint_word_at((const uint8_t *)(paint_edge + 16) - SPRQI_MIN(from.width - x, 8));
        for (size_t row = 0, at = x; row < (size_t)from.rows; row++, at += from.pitch) {
            uint64_t indices = paint_word_at(from.pixels + at) & within;
            uint64_t solid = ((((indices & low_bits) + low_bits) | indices) >> 7 & ones) * 255;
            paint_put(to.low + row * to.pitch + x, solid, indices | (from.base & 255) * ones);
            if (to.high)
                paint_put(to.high + row * to.pitch + x, solid,
                          from.high ? paint_word_at(from.high + at) : (from.base >> 8) * ones);
        }
    }
}

static void paint_fetch_scalar(const sprqi_slices *slices, const sprqi_strip *strip) {
    int width = slices->pitch == 8 ? 8 : 16;
    for (int row = 0; slices->replace && row < slices->rows; row++) {
        sprqi_strip to = sprqi_strip_at(*strip, 0, row);
        memset(to.low, 0, slices->width);
        if (to.high)
            memset(to.high, 0, slices->width);
    }
    for (int x = 0, i = 0; x < slices->width; x += width, i++) {
        unsigned base = slices->base_low ? slices->base_low[x] | slices->base_high[x] << 8 : 0;
        sprqi_block block = {slices->sources[i], NULL, slices->pitch, width,
                             slices->rows,       base, false};
        sprqi_strip to = sprqi_strip_at(*strip, x, 0);
        paint_blit_scalar(&block, &to);
    }
}

static void paint_widen_scalar(const sprqi_block *block, uint16_t *numbers) {
    const sprqi_block from = *block;
    for (int x = 0; x < from.width; x++) {
        unsigned base = from.base | (from.high ? from.high[x] << 8 : 0);
        numbers[x] = (uint16_t)(from.pixels[x] | (base & (0U - (from.pixels[x] != 0))));
    }
}

/* sprqi_mix on the four channels of a pixel at once, each in 16 bits. */
SPRQI_INLINE void paint_mix_pixel(uint32_t front, uint8_t *pixel, unsigned amount) {
    const uint64_t bytes = 0x00FF00FF00FF00FF;
    uint32_t back;
    memcpy(&back, pixel, sizeof back);
    uint64_t sums = (((uint64_t)front << 24 | front) & bytes) * amount +
                    (((uint64_t)back << 24 | back) & bytes) * (255 - amount) + 0x0080008000800080;
    sums = (sums + (sums >> 8 & bytes)) >> 8 & bytes;
    back = (uint32_t)(sums | sums >> 24);
    memcpy(pixel, &back, sizeof back);
}

static void paint_blend_scalar(const sprqi_blend_source *source, const sprqi_output *output) {
    const sprqi_blend_mode mode = source->mode;
    const sprqi_output to = *output;
    bool swap = source->swap, only_mixes = sprqi_blend_only_mixes(&mode);
    for (int row = 0; row < to.rows; row++) {
        const uint8_t *front = source->pixels + row * source->pitch;
        uint8_t *back = to.pixels + row * to.pitch;
        for (int x = 0; x < to.width; x++, front += 4, back += 4) {
            sprq_rgba colour = {front[swap ? 2 : 0], front[1], front[swap ? 0 : 2], 255};
            if (!only_mixes) {
                colour.r = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.r, mode.tint.r), back[0]);
                colour.g = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.g, mode.tint.g), back[1]);
                colour.b = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.b, mode.tint.b), back[2]);
            }
            paint_mix_pixel(sprqi_pixel_encode(SPRQ_PIXEL_RGBA32, colour, 0, 0), back,
                            sprqi_multiply(front[3], mode.tint.a));
        }
    }
}

static void paint_pack_rgb565_scalar(const uint8_t *colours, int width, uint8_t *pixels) {
    for (int x = 0; x < width; x++) {
        sprq_rgba colour;
        memcpy(&colour, colours + 4 * x, sizeof colour);
        sprqi_pixel pixel = sprqi_pixel_encode(SPRQ_PIXEL_RGB565, colour, 0, 0);
        memcpy(pixels + 2 * x, &pixel, 2);
    }
}

SPRQI_INLINE void paint_advance(sprqi_axis *axis) {
    axis->at += axis->step;
    axis->at -= axis->at >= axis->size ? axis->size : 0;
}

SPRQI_INLINE uint32_t paint_displaced(const sprqi_axis *axis, int displacement) {
    int32_t size = (int32_t)(axis->size >> 16), at = (int32_t)(axis->at >> 16) + displacement;
    return (uint32_t)(at < 0 ? at + size : at >= size ? at - size : at);
}

static void paint_locate_scalar(const sprqi_short_walk *walk, int count, uint32_t *cells,
                                uint32_t *pixels) {
    sprqi_short_walk at = *walk;
    for (int i = 0; i < count; i++, paint_advance(&at.x), paint_advance(&at.y)) {
        uint32_t x =
            at.displacement ? paint_displaced(&at.x, at.displacement[2 * i]) : at.x.at >> 16;
        uint32_t y =
            at.displacement ? paint_displaced(&at.y, at.displacement[2 * i + 1]) : at.y.at >> 16;
        uint32_t column = x * at.x.reciprocal >> (15 + at.x.shift),
                 row = y * at.y.reciprocal >> (15 + at.y.shift);
        cells[i] = row * at.columns + column;
        pixels[i] = (y - row * at.y.cell_size) * at.x.cell_size + x - column * at.x.cell_size;
    }
}

static void paint_locate_patch_scalar(const sprqi_patch *patch, uint32_t *places) {
    const sprqi_patch at = *patch;
    for (int row = 0; row < at.rows; row++) {
        int32_t x = at.x + row * at.down_x, y = at.y + row * at.down_y;
        for (int i = 0; i < at.columns; i++, x += at.across_x, y += at.across_y) {
            uint32_t across = (uint32_t)x >> 16, down = (uint32_t)y >> 16;
            uint32_t inside = 0U - ((across < at.width) & (down < at.height));
            *places++ = (at.start + (down * at.width + across) * at.pixel_size) & inside;
        }
    }
}

static const sprqi_paint_kernels paint_kernels_scalar = {
    paint_blit_scalar,   paint_fetch_scalar,        paint_widen_scalar,      paint_blend_scalar,
    paint_locate_scalar, paint_locate_patch_scalar, paint_pack_rgb565_scalar};

/* The next tier down, which takes rows that are narrower than a vector. */
#define PAINT_NARROWER(name) SPRQI_JOIN(name, TIERED(PAINT_BELOW))
#define PAINT_BELOW_ssse3 scalar
#define PAINT_BELOW_avx2 ssse3
#if SPRQI_HAS_X86
#define PAINT_BELOW_avx512 avx2
#else
#define PAINT_BELOW_avx512 scalar
#endif
#define PAINT_BELOW_neon scalar
#define PAINT_BELOW_simde scalar

#define SPRQI_KERNELS "paint/index.inc"
#include "simd/each_tier.inc"
#define SPRQI_KERNELS "paint/blend.inc"
#include "simd/each_tier.inc"
#define SPRQI_KERNELS "paint/locate.inc"
#include "simd/each_tier.inc"

const sprqi_paint_kernels *sprqi_paint_kernels_for(sprq_tier tier) {
    static const sprqi_paint_kernels *const kernels[] = SPRQI_BY_TIER(paint_kernels);
    return kernels[tier];
}
