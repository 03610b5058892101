#include "paint/kernels.h"

#include "simd/vector.h"

/* The plain kernels go through a row in groups of a fixed size, which compilers make vectors of. */
enum { PAINT_GROUP = 16 };

/* Clang would unroll some of those loops first, and then make no vectors of them. */
#if defined(__clang__)
#define PAINT_KEEP_ROLLED _Pragma("clang loop unroll(disable)")
#else
#define PAINT_KEEP_ROLLED
#endif

/* Paints a group of `size` pixels, of which only the first `count` lie within the block. Where the
 * index is not clear, the strip takes the byte of `values` with `base` ORed in. */
SPRQI_INLINE void paint_over_group(uint8_t *strip, const uint8_t *indices, const uint8_t *values,
                                   uint8_t base, uint8_t count, int size) {
    static const uint8_t places[PAINT_GROUP] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    uint8_t group[PAINT_GROUP];
    PAINT_KEEP_ROLLED
    for (int i = 0; i < size; i++) {
        uint8_t front = values[i] | base, back = strip[i];
        group[i] = ((indices[i] != 0) & (places[i] < count)) ? front : back;
    }
    memcpy(strip, group, size);
}

SPRQI_INLINE void paint_blit_groups(sprqi_block from, sprqi_strip to, int size) {
    static const uint8_t zeros[PAINT_GROUP] = {0};
    for (int x = 0; x < from.width; x += size) {
        uint8_t count = (uint8_t)SPRQI_MIN(from.width - x, size);
        for (size_t row = 0; row < (size_t)from.rows; row++) {
            size_t source = row * from.pitch + x, target = row * to.pitch + x;
            const uint8_t *indices = from.pixels + source;
            paint_over_group(to.low + target, indices, indices, (uint8_t)from.base, count, size);
            if (to.high)
                paint_over_group(to.high + target, indices, from.high ? from.high + source : zeros,
                                 (uint8_t)(from.base >> 8), count, size);
        }
    }
}

static void paint_blit_scalar(const sprqi_block *block, const sprqi_strip *strip) {
    paint_blit_groups(*block, *strip, PAINT_GROUP);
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
        sprqi_block block = {
            .pixels = slices->sources[i],
            .pitch = slices->pitch,
            .width = width,
            .rows = slices->rows,
            .base = slices->base_low ? (unsigned)(slices->base_low[x] | slices->base_high[x] << 8)
                                     : 0U};
        if (width == 8)
            paint_blit_groups(block, sprqi_strip_at(*strip, x, 0), 8);
        else
            paint_blit_groups(block, sprqi_strip_at(*strip, x, 0), 16);
    }
}

static void paint_widen_scalar(const sprqi_block *block, uint16_t *numbers) {
    static const uint8_t zeros[PAINT_GROUP] = {0};
    const sprqi_block from = *block;
    for (int x = 0; x < from.width; x += PAINT_GROUP) {
        const uint8_t *low = from.pixels + x, *high = from.high ? from.high + x : zeros;
        uint16_t group[PAINT_GROUP];
        for (int i = 0; i < PAINT_GROUP; i++) {
            uint16_t number = (uint16_t)(from.base | high[i] << 8 | low[i]);
            group[i] = low[i] != 0 ? number : 0;
        }
        memcpy(numbers + x, group, sizeof group);
    }
}

static void paint_pair_scalar(const uint8_t *front, const uint8_t *back, int width,
                              uint16_t *pairs) {
    for (int x = 0; x < width; x += PAINT_GROUP) {
        uint16_t group[PAINT_GROUP];
        PAINT_KEEP_ROLLED
        for (int i = 0; i < PAINT_GROUP; i++)
            group[i] = (uint16_t)(256 * (front + x)[i] + (back + x)[i]);
        memcpy(pairs + x, group, sizeof group);
    }
}

/* Covers `amount` 255ths of a pixel with the colour of another. */
SPRQI_INLINE void paint_mix_pixel(const uint8_t *front, uint8_t *back, uint8_t amount) {
    static const uint8_t opaque[4] = {0, 0, 0, 255};
    uint8_t mixed[4];
    for (int i = 0; i < 4; i++)
        mixed[i] = sprqi_mix(front[i] | opaque[i], back[i], amount);
    memcpy(back, mixed, sizeof mixed);
}

static void paint_blend_scalar(const sprqi_blend_source *source, const sprqi_output *output) {
    const sprqi_blend_mode mode = source->mode;
    const sprqi_output to = *output;
    bool swap = source->swap, only_mixes = sprqi_blend_only_mixes(&mode);
    for (int row = 0; row < to.rows; row++) {
        const uint8_t *front = source->pixels + row * source->pitch;
        uint8_t *back = to.pixels + row * to.pitch;
        for (int x = 0; x < to.width; x++, front += 4, back += 4) {
            uint8_t amount = sprqi_multiply(front[3], mode.tint.a);
            if (only_mixes && !swap) {
                paint_mix_pixel(front, back, amount);
                continue;
            }
            sprq_rgba colour = {front[swap ? 2 : 0], front[1], front[swap ? 0 : 2], 255};
            if (!only_mixes) {
                colour.r = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.r, mode.tint.r), back[0]);
                colour.g = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.g, mode.tint.g), back[1]);
                colour.b = sprqi_combine(mode.blend, mode.table,
                                         sprqi_multiply(colour.b, mode.tint.b), back[2]);
            }
            sprqi_pixel pixel = sprqi_pixel_encode(SPRQ_PIXEL_RGBA32, colour, 0, 0);
            if (amount == 255)
                memcpy(back, &pixel, sizeof pixel);
            else if (amount > 0)
                paint_mix_pixel((const uint8_t *)&pixel, back, amount);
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
            bool inside = (across < at.width) & (down < at.height);
            uint32_t place = at.start + (down * at.width + across) * at.pixel_size;
            *places++ = inside ? place : 0;
        }
    }
}

static const sprqi_paint_kernels paint_kernels_scalar = {.blit = paint_blit_scalar,
                                                         .fetch = paint_fetch_scalar,
                                                         .widen = paint_widen_scalar,
                                                         .pair = paint_pair_scalar,
                                                         .blend = paint_blend_scalar,
                                                         .locate = paint_locate_scalar,
                                                         .locate_patch = paint_locate_patch_scalar,
                                                         .pack_rgb565 = paint_pack_rgb565_scalar};

/* Masks for the end of a row. A vector loaded from n bytes before the middle of this has n zeros
 * and then all ones. */
static const uint32_t paint_edge[32] = {0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,
                                        0,   0,   0,   0,   0,   ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
                                        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};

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
