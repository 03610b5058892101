/* The compositor's last stage: palette indices to the caller's pixels. */
#ifndef SPRQI_OUTPUT_H
#define SPRQI_OUTPUT_H

#include "compose/palette.h"
#include "sprq/console.h"

/* A rectangle of pixels to write. Nothing outside it is touched. */
typedef struct sprqi_output {
    uint8_t *pixels;
    size_t pitch;
    int pixel_size, width, rows;
} sprqi_output;

/* How to repeat the pixels of a vector: for each lane of the result, the lane that it shuffles. */
typedef struct sprqi_zoom {
    SPRQI_ALIGNED(64) uint8_t picks[4 * SPRQ_CONSOLE_MAX_SCALE][16];
    uint8_t sources[4 * SPRQ_CONSOLE_MAX_SCALE];
    int scale, pixel_size;
} sprqi_zoom;

SPRQI_PRIVATE void sprqi_zoom_init(sprqi_zoom *zoom, int scale, int pixel_size);

typedef struct sprqi_output_kernels {
    void (*look_up)(const sprqi_palette *palette, const uint8_t *indices, size_t index_pitch,
                    const sprqi_output *output);
    /* One row, from a table of any length. */
    void (*look_up_wide)(const sprqi_pixel *table, const uint16_t *indices,
                         const sprqi_output *output);
    /* Writes each of `width` pixels as a square. */
    void (*enlarge)(const sprqi_zoom *zoom, const uint8_t *pixels, int width,
                    const sprqi_output *output);
    /* look_up_wide for 32-bit pixels at twice the size. In one pass, the loads hide the wait for an
     * output too large for the cache. */
    void (*look_up_doubled)(const sprqi_pixel *table, const uint16_t *indices, int width,
                            const sprqi_output *output);
} sprqi_output_kernels;

/* `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE const sprqi_output_kernels *sprqi_output_kernels_for(sprq_tier tier);

#endif
