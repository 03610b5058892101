#include "raster/enlarge.h"

#include "simd/vector.h"

SPRQI_INLINE void enlarge_row(const uint8_t *pixels, int width, size_t size, int scale,
                              uint8_t *row) {
    for (int x = 0; x < width; x++)
        for (int copy = 0; copy < scale; copy++, row += size)
            memcpy(row, pixels + x * size, size);
}

static void enlarge_line_scalar(const sprqi_zoom *zoom, const uint8_t *pixels, int width,
                                const sprqi_output *output) {
    uint8_t *row = output->pixels;
    if (zoom->pixel_size == 4)
        enlarge_row(pixels, width, 4, zoom->scale, row);
    else if (zoom->pixel_size == 2)
        enlarge_row(pixels, width, 2, zoom->scale, row);
    else
        enlarge_row(pixels, width, 1, zoom->scale, row);
    for (int copy = 1; copy < zoom->scale; copy++)
        memcpy(row + copy * output->pitch, row, (size_t)output->width * output->pixel_size);
}

void sprqi_zoom_init(sprqi_zoom *zoom, int scale, int pixel_size) {
    zoom->scale = scale;
    zoom->pixel_size = pixel_size;
    for (int byte = 0; byte < 64 * scale; byte++) {
        int source = byte / pixel_size / scale * pixel_size + byte % pixel_size;
        zoom->picks[byte / 16][byte % 16] = (uint8_t)(source % 16);
        zoom->sources[byte / 16] = (uint8_t)(source / 16 * 16);
    }
}

#define SPRQI_KERNELS "raster/enlarge.inc"
#include "simd/each_tier.inc"

sprqi_enlarge_kernel *sprqi_enlarge_kernel_for(sprq_tier tier) {
    static sprqi_enlarge_kernel *const kernels[] = SPRQI_BY_TIER(enlarge_line);
    return kernels[tier];
}
