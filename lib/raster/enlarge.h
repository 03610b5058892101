/* Drawing each pixel of a line as a square. */
#ifndef SPRQI_ENLARGE_H
#define SPRQI_ENLARGE_H

#include "raster/output.h"

enum { SPRQI_MAX_SCALE = 16 };

/* How to repeat the pixels of a vector: for each lane of the result, the lane that it shuffles. */
typedef struct sprqi_zoom {
    SPRQI_ALIGNED(64) uint8_t picks[4 * SPRQI_MAX_SCALE][16];
    uint8_t sources[4 * SPRQI_MAX_SCALE];
    int scale, pixel_size;
} sprqi_zoom;

SPRQI_PRIVATE void sprqi_zoom_init(sprqi_zoom *zoom, int scale, int pixel_size);

/* Enlarges `width` pixels to fill the output. */
typedef void sprqi_enlarge_kernel(const sprqi_zoom *zoom, const uint8_t *pixels, int width,
                                  const sprqi_output *output);

SPRQI_PRIVATE sprqi_enlarge_kernel *sprqi_enlarge_kernel_for(sprq_tier tier);

#endif
