/* The inner loops of painting. Each has a plain version in kernels.c, which specifies it. */
#ifndef SPRQI_PAINT_KERNELS_H
#define SPRQI_PAINT_KERNELS_H

#include "raster/output.h"
#include "sprq/image.h"

/* Kernels read, and rewrite unchanged, up to this many bytes past a row of a strip or a surface. */
enum { SPRQI_PAINT_OVERRUN = 64 };

/* A colour number has two bytes. */
enum { SPRQI_PAINT_COLOURS = 1 << 16 };

/* Rows of colour numbers, where 0 is clear. Numbers past 255 need a plane of high bytes. */
typedef struct sprqi_strip {
    uint8_t *low, *high;
    size_t pitch;
} sprqi_strip;

/* A rectangle of pixels to paint. */
typedef struct sprqi_block {
    const uint8_t *pixels; /* sprq_rgba, or else indices, of which 0 is clear */
    const uint8_t *high;   /* if the indices come from a strip of two planes */
    size_t pitch;
    int width, rows;
    unsigned base; /* ORed into each index that is not clear */
    bool true_colour;
} sprqi_block;

/* Tiles side by side, as slices 8 pixels wide if the tiles are, and otherwise 16. */
typedef struct sprqi_slices {
    const uint8_t *const *sources; /* the first row of each; there are enough to fill a vector */
    /* The two bytes of each column's base. A strip of one plane may do without them. */
    const uint8_t *base_low, *base_high;
    size_t pitch;
    int width, rows;
    bool replace; /* what the strip held does not matter, so clear pixels are written too */
} sprqi_slices;

/* How pixels combine with those behind them. */
typedef struct sprqi_blend_mode {
    sprq_rgba tint; /* multiplies each channel; its alpha is the opacity */
    sprq_blend blend;
    const uint8_t *table; /* for SPRQ_BLEND_TABLE */
} sprqi_blend_mode;

/* Rows of 32-bit pixels, alpha last and not premultiplied, to blend. */
typedef struct sprqi_blend_source {
    const uint8_t *pixels;
    size_t pitch;
    bool swap;   /* the first and third channels change places */
    bool binary; /* every alpha is 0 or 255 */
    sprqi_blend_mode mode;
} sprqi_blend_source;

/* One coordinate of a walk over a grid, in 65536ths of a pixel. */
typedef struct sprqi_axis {
    uint32_t at, step, size; /* `at` and `step` are below `size`, at which the walk wraps */
    /* A pixel's cell is pixel * reciprocal >> (15 + shift), and `shift` is not 0. */
    uint32_t cell_size, reciprocal, shift;
} sprqi_axis;

/* A walk over a grid that is at most 32768 pixels a side. */
typedef struct sprqi_short_walk {
    sprqi_axis x, y;
    unsigned columns;            /* below 32768, as are the cells' sides */
    const int16_t *displacement; /* NULL, or pairs no larger than the grid, itself 16384 at most */
} sprqi_short_walk;

/* A rectangle of points over one picture, in 65536ths of a pixel. Every point is within 1 << 30. */
typedef struct sprqi_patch {
    int32_t x, y, across_x, across_y, down_x, down_y;
    int columns, rows; /* `columns` is a multiple of 16 */
    /* The picture's place in the atlas, and its size. Its rows are under 32768 bytes. */
    uint32_t start, width, height, pixel_size;
} sprqi_patch;

typedef struct sprqi_paint_kernels {
    void (*blit)(const sprqi_block *block, const sprqi_strip *strip);
    /* Writes whole vectors, so past slices->width. */
    void (*fetch)(const sprqi_slices *slices, const sprqi_strip *strip);
    /* Writes the colour numbers of a block's first row. */
    void (*widen)(const sprqi_block *block, uint16_t *numbers);
    /* Writes 256 * front + back for each of `width` pixels, and on to a whole vector. */
    void (*pair)(const uint8_t *front, const uint8_t *back, int width, uint16_t *pairs);
    /* The output is premultiplied, and nothing outside it is touched. */
    void (*blend)(const sprqi_blend_source *source, const sprqi_output *output);
    /* For each of `count` points: its cell, and its pixel within that cell. */
    void (*locate)(const sprqi_short_walk *walk, int count, uint32_t *cells, uint32_t *pixels);
    /* For each point: where its pixel is in the atlas, or 0 if it misses the picture. */
    void (*locate_patch)(const sprqi_patch *patch, uint32_t *places);
    /* From RGBA32. */
    void (*pack_rgb565)(const uint8_t *colours, int width, uint8_t *pixels);
} sprqi_paint_kernels;

/* `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE const sprqi_paint_kernels *sprqi_paint_kernels_for(sprq_tier tier);

/* `amount` 255ths of `front` and the rest of `back`, to the nearest. */
SPRQI_INLINE uint8_t sprqi_mix(unsigned front, unsigned back, unsigned amount) {
    uint16_t sum = (uint16_t)(front * amount + back * (255 - amount) + 128);
    return (uint8_t)((uint16_t)(sum + (sum >> 8)) >> 8); /* a division by 255 */
}

SPRQI_INLINE uint8_t sprqi_multiply(unsigned a, unsigned b) {
    return sprqi_mix(a, 0, b);
}

/* One channel under a blend, at full opacity. */
SPRQI_INLINE uint8_t sprqi_combine(sprq_blend blend, const uint8_t *table, int front, int back) {
    switch (blend) {
    case SPRQ_BLEND_ADD:
        return (uint8_t)SPRQI_MIN(front + back, 255);
    case SPRQ_BLEND_SUBTRACT:
        return (uint8_t)SPRQI_MAX(back - front, 0);
    case SPRQ_BLEND_MULTIPLY:
        return sprqi_multiply(front, back);
    case SPRQ_BLEND_TABLE:
        return table ? table[front * 256 + back] : (uint8_t)front;
    default:
        return (uint8_t)front;
    }
}

SPRQI_INLINE bool sprqi_blend_only_mixes(const sprqi_blend_mode *mode) {
    return mode->blend == SPRQ_BLEND_MIX && (mode->tint.r & mode->tint.g & mode->tint.b) == 255;
}

SPRQI_INLINE bool sprqi_blend_is_plain(const sprqi_blend_mode *mode) {
    return sprqi_blend_only_mixes(mode) && mode->tint.a == 255;
}

SPRQI_INLINE sprqi_block sprqi_strip_block(sprqi_strip strip, int width, int rows) {
    sprqi_block block = {.pixels = strip.low,
                         .high = strip.high,
                         .pitch = strip.pitch,
                         .width = width,
                         .rows = rows};
    return block;
}

SPRQI_INLINE sprqi_strip sprqi_strip_at(sprqi_strip strip, int x, int row) {
    ptrdiff_t offset = (ptrdiff_t)strip.pitch * row + x;
    strip.low += offset;
    if (strip.high)
        strip.high += offset;
    return strip;
}

#endif
