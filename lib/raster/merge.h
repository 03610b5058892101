/* Choosing the pixel in front among strips. These kernels may run on to the end of a chunk. */
#ifndef SPRQI_MERGE_H
#define SPRQI_MERGE_H

#include "raster/output.h"
#include "raster/strip.h"

/* For narrow strips; each mask is in every byte. A layer's byte counts where it has one of
 * value_mask's bits. The greater of two loses the bits outside layer_mask, then meets the sprites;
 * index_mask leaves the winner's palette index. */
typedef struct sprqi_merge_rules {
    uint32_t value_mask, layer_mask, index_mask;
    uint32_t clear_mask; /* what a lone layer keeps where it is clear */
} sprqi_merge_rules;

#define SPRQI_IN_EACH_BYTE(mask) ((mask) * 0x01010101U)

enum { SPRQI_MAX_SOURCES = 5 };

/* Wide strips, in any order. Some bits of a rank are the page, or high byte, of the index. */
typedef struct sprqi_sources {
    const uint8_t *strips[SPRQI_MAX_SOURCES];
    const uint8_t *mask; /* if given, a strip shows only where this has its bit */
    uint8_t bits[SPRQI_MAX_SOURCES];
    uint8_t backdrop_rank; /* of entry 0, which lies behind them all */
    uint8_t page_shift, page_mask;
    int count;
} sprqi_sources;

/* One pixel for each x. */
typedef struct sprqi_winners {
    SPRQI_ALIGNED(64) uint16_t entries[SPRQI_MAX_WIDTH];
    uint8_t ranks[SPRQI_MAX_WIDTH];
} sprqi_winners;

/* `back` may be NULL. The sprites' strip is left empty for the next line. */
typedef void sprqi_narrow_kernel(const sprqi_merge_rules *rules, const uint8_t *front,
                                 const uint8_t *back, uint8_t *sprites, int width,
                                 uint8_t *indices);

/* The same and the lookup in one pass, for a whole row of 64, 96 or more pixels, by 32s. The
 * palette is opaque and has up to 64 entries. */
typedef void sprqi_to_pixels_kernel(const sprqi_merge_rules *rules, const uint8_t *front,
                                    const uint8_t *back, uint8_t *sprites,
                                    const sprqi_palette *palette, const sprqi_output *row);

SPRQI_PRIVATE sprqi_narrow_kernel *sprqi_narrow_kernel_for(sprq_tier tier);

/* These are without and with a `back`. They are NULL in plain C, which gains nothing by them. */
SPRQI_PRIVATE sprqi_to_pixels_kernel *sprqi_one_layer_kernel_for(sprq_tier tier);
SPRQI_PRIVATE sprqi_to_pixels_kernel *sprqi_two_layer_kernel_for(sprq_tier tier);

typedef struct sprqi_wide_kernels {
    /* Finds the front pixels, and those just behind them unless `second` is NULL. */
    void (*merge)(const sprqi_sources *sources, int width, sprqi_winners *first,
                  sprqi_winners *second);
    /* Gives table[class / 2] for each of `classes`, which are below 32 and are left empty. */
    void (*rank)(const uint8_t table[16], uint8_t *classes, int width, uint8_t *ranks);
} sprqi_wide_kernels;

SPRQI_PRIVATE sprqi_wide_kernels sprqi_wide_kernels_for(sprq_tier tier);

/* Makes each pixel of a wide strip repeat the first of its block, of 2 to 16. Every tier has this
 * version, which takes one store a block. */
SPRQI_PRIVATE void sprqi_mosaic(uint8_t *strip, int width, int block);

#endif
