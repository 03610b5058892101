/* Sampling a texture along a straight line, into a wide strip. */
#ifndef SPRQI_AFFINE_H
#define SPRQI_AFFINE_H

#include "raster/strip.h"

enum { SPRQI_MAX_WALK = 256 };

/* Pixel x shows texel ((u + x * du) >> fraction_bits, likewise for v). The sums wrap at 32 bits. */
typedef struct sprqi_affine {
    int32_t u, v, du, dv;
    int fraction_bits; /* up to 16 */
} sprqi_affine;

typedef enum sprqi_texels {
    SPRQI_TEXELS_MAPPED, /* bytes in tiles of 8x8, which a map of bytes names */
    SPRQI_TEXELS_BYTES,
    SPRQI_TEXELS_NIBBLES, /* the low one first */
    SPRQI_TEXELS_WORDS,   /* little-endian, and never clear */
    SPRQI_TEXEL_KINDS
} sprqi_texels;

/* A texture is made of blocks of 8x8. Counting texels or map entries, a block lies at
 * first + v / 8 * block_down + ((first_across + u / 8 * block_across) & across_mask), and a texel a
 * further (v % 8 * row_step + u % 8) * spacing on. All is in 16 bits. */
typedef struct sprqi_texture {
    const uint8_t *memory, *map;
    uint16_t width, height; /* powers of two, if it wraps */
    uint16_t first, block_down, first_across, block_across, across_mask, row_step, spacing;
    uint16_t offset_mask, least_offset; /* without a map: texels wrap, and lower ones are clear */
    bool wraps;
    bool fills; /* with a map: outside lies tile 0, and not clear pixels */
} sprqi_texture;

/* The pixels from the first to the last that is within the texture. */
typedef struct sprqi_span_inside {
    int begin, end;
} sprqi_span_inside;

/* Draws `width` pixels, and may run on to a multiple of 32. Words go to `codes`, and leave the
 * strip's indices alone. */
typedef sprqi_span_inside sprqi_sample_kernel(const sprqi_texture *texture,
                                              const sprqi_affine *walk, int width, unsigned rank,
                                              uint8_t *strip, uint16_t *codes);

SPRQI_PRIVATE sprqi_sample_kernel *sprqi_sample_kernel_for(sprqi_texels texels, sprq_tier tier);

#endif
