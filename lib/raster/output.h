/* The last step of drawing: palette indices to the caller's pixels. */
#ifndef SPRQI_OUTPUT_H
#define SPRQI_OUTPUT_H

#include "raster/palette.h"

/* A rectangle of pixels to write. Nothing outside it is touched. */
typedef struct sprqi_output {
    uint8_t *pixels;
    size_t pitch;
    int pixel_size, width, rows;
} sprqi_output;

typedef struct sprqi_output_kernels {
    void (*look_up)(const sprqi_palette *palette, const uint8_t *indices, size_t index_pitch,
                    const sprqi_output *output);
    /* One row, from a table of any length. */
    void (*look_up_wide)(const sprqi_pixel *table, const uint16_t *indices,
                         const sprqi_output *output);
    /* look_up_wide for 32-bit pixels at twice the size. In one pass, the loads hide the wait for an
     * output too large for the cache. */
    void (*look_up_doubled)(const sprqi_pixel *table, const uint16_t *indices, int width,
                            const sprqi_output *output);
} sprqi_output_kernels;

/* `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE const sprqi_output_kernels *sprqi_output_kernels_for(sprq_tier tier);

#endif
