#include "compose/paint_kernels.h"

#include "simd/vector.h"

SPRQI_INLINE unsigned paint_number(const sprqi_block *block, size_t at) {
    unsigned index = block->pixels[at];
    return index == 0 ? 0 : index | block->base | (block->high ? block->high[at] << 8 : 0);
}

/* Without branches, which clear pixels would make hard to predict. */
SPRQI_INLINE void paint_put(uint8_t *pixel, unsigned index, unsigned value) {
    *pixel = (uint8_t)(*pixel ^ ((*pixel ^ value) & (0U - (index != 0))));
}

static void paint_stamp_scalar(const sprqi_block *block, const sprqi_strip *strip) {
    const sprqi_block from = *block;
    for (int row = 0; row < from.rows; row++) {
        sprqi_strip to = sprqi_strip_at(*strip, 0, row);
        size_t at = row * from.pitch;
        for (int x = 0; x < from.width; x++)
            paint_put(to.low + x, from.pixels[at + x], from.pixels[at + x] | from.base);
        for (int x = 0; to.high && x < from.width; x++)
            paint_put(to.high + x, from.pixels[at + x], paint_number(&from, at + x) >> 8);
    }
}

static void paint_lay_scalar(const sprqi_slivers *slivers, const sprqi_strip *strip) {
    int width = slivers->pitch == 8 ? 8 : 16;
    for (int row = 0; slivers->replace && row < slivers->rows; row++) {
        sprqi_strip to = sprqi_strip_at(*strip, 0, row);
        memset(to.low, 0, slivers->width);
        if (to.high)
            memset(to.high, 0, slivers->width);
    }
    for (int x = 0, i = 0; x < slivers->width; x += width, i++) {
        unsigned base = slivers->base_low ? slivers->base_low[x] | slivers->base_high[x] << 8 : 0;
        sprqi_block block = {slivers->sources[i], NULL, slivers->pitch, width,
                             slivers->rows,       base, false};
        sprqi_strip to = sprqi_strip_at(*strip, x, 0);
        paint_stamp_scalar(&block, &to);
    }
}

static void paint_widen_scalar(const sprqi_block *block, uint16_t *numbers) {
    for (int x = 0; x < block->width; x++)
        numbers[x] = (uint16_t)paint_number(block, x);
}

static void paint_blend_scalar(const sprqi_coat *coat, const sprqi_output *output) {
    const sprqi_ink ink = coat->ink;
    const uint8_t tint[3] = {ink.tint.r, ink.tint.g, ink.tint.b};
    for (int row = 0; row < output->rows; row++) {
        const uint8_t *front = coat->pixels + row * coat->pitch;
        uint8_t *back = output->pixels + row * output->pitch;
        for (int x = 0; x < output->width; x++, front += 4, back += 4) {
            unsigned alpha = sprqi_multiply(front[3], ink.tint.a);
            if (alpha == 0)
                continue;
            for (int i = 0; i < 3; i++) {
                int tinted = sprqi_multiply(front[coat->swap ? 2 - i : i], tint[i]);
                back[i] =
                    sprqi_mix(sprqi_combine(ink.blend, ink.table, tinted, back[i]), back[i], alpha);
            }
            back[3] = sprqi_mix(255, back[3], alpha);
        }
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
    uint32_t within_x = (1U << at.x.cell_bits) - 1, within_y = (1U << at.y.cell_bits) - 1;
    for (int i = 0; i < count; i++, paint_advance(&at.x), paint_advance(&at.y)) {
        uint32_t x =
            at.displacement ? paint_displaced(&at.x, at.displacement[2 * i]) : at.x.at >> 16;
        uint32_t y =
            at.displacement ? paint_displaced(&at.y, at.displacement[2 * i + 1]) : at.y.at >> 16;
        cells[i] = (y >> at.y.cell_bits) * at.columns + (x >> at.x.cell_bits);
        pixels[i] = (y & within_y) * at.cell_width + (x & within_x);
    }
}

static const sprqi_paint_kernels paint_kernels_scalar = {paint_stamp_scalar, paint_lay_scalar,
                                                         paint_widen_scalar, paint_blend_scalar,
                                                         paint_locate_scalar};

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

/* A vector loaded n bytes before the middle is zero in its first n bytes only. */
static const uint32_t paint_edge[32] = {0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,
                                        0,   0,   0,   0,   0,   ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
                                        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};

#define SPRQI_KERNELS "compose/paint_index.inc"
#include "simd/each_tier.inc"
#define SPRQI_KERNELS "compose/paint_blend.inc"
#include "simd/each_tier.inc"
#define SPRQI_KERNELS "compose/paint_locate.inc"
#include "simd/each_tier.inc"

const sprqi_paint_kernels *sprqi_paint_kernels_for(sprq_tier tier) {
    static const sprqi_paint_kernels *const kernels[] = SPRQI_BY_TIER(paint_kernels);
    return kernels[tier];
}
