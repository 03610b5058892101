/* Sampling a texture along a straight line, into a wide strip. */
#ifndef SPRQI_AFFINE_H
#define SPRQI_AFFINE_H

#include "raster/strip.h"

enum { SPRQI_MAX_WALK = 256 };

/* A walk through a texture: pixel x shows texel ((u + x * du) >> 8, likewise for v). */
typedef struct sprqi_affine {
    int32_t u, v, du, dv;
} sprqi_affine;

typedef enum sprqi_texels {
    SPRQI_TEXELS_MAPPED, /* bytes in tiles of 8x8, which a map of bytes names */
    SPRQI_TEXELS_BYTES,
    SPRQI_TEXELS_NIBBLES, /* the low one first */
    SPRQI_TEXELS_WORDS,   /* little-endian, and never clear */
    SPRQI_TEXEL_KINDS
} sprqi_texels;

/* A texture is made of blocks of 8x8, and all of its sums are in 16 bits. Counting texels or map
 * entries, a block lies at first + v / 8 * block_down + ((first_across + u / 8 * block_across) &
 * across_mask), and a texel a further v % 8 * row_step + u % 8 * spacing on.
 *
 * A map is square, its width is a power of two, and it wraps. It needs no first and no mask, has a
 * readable byte after it, and names tiles that are 8 * row_step apart. */
typedef struct sprqi_texture {
    const uint8_t *memory, *map;
    uint16_t width, height;
    uint16_t first, block_down, first_across, block_across, across_mask, row_step, spacing;
    /* Without a map: offsets wrap, then stop at the last, and those below the least are clear. */
    uint16_t offset_mask, last_offset, least_offset;
} sprqi_texture;

/* Draws `width` pixels, and may run on by 32. Words go to `codes`, and leave the strip's indices
 * alone. Nothing is clipped: any walk is safe, but only what is within the texture has a meaning.
 */
typedef void sprqi_sample_kernel(const sprqi_texture *texture, const sprqi_affine *walk, int width,
                                 unsigned rank, uint8_t *strip, uint16_t *codes);

SPRQI_PRIVATE sprqi_sample_kernel *sprqi_sample_kernel_for(sprqi_texels texels, sprq_tier tier);

#endif
