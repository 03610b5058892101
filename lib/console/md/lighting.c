#include "console/md/lighting.h"

#include "simd/vector.h"

enum {
    LIGHT_BRIGHTENS = MD_FRONT | 62, /* these two sprite colours light what is behind them */
    LIGHT_DARKENS = MD_FRONT | 63,
    LIGHT_NEVER_SHADED = MD_FRONT | 14 /* in any palette */
};

/* These are shaped so that clang, like gcc, keeps them in vectors of bytes. */
SPRQI_INLINE uint8_t light_greater(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

/* Planes are lit where either has priority, even at a clear pixel. */
SPRQI_INLINE uint8_t light_pixel(uint8_t planes, uint8_t top, bool planes_lit) {
    uint8_t colour = top & ~MD_PRIORITY;
    bool darkens = colour == LIGHT_DARKENS, brightens = colour == LIGHT_BRIGHTENS;
    bool never_shaded = (top & (MD_FRONT | 15)) == LIGHT_NEVER_SHADED;
    uint8_t light = (planes_lit | (top >= MD_PRIORITY) | never_shaded) ? 0 : MD_SHADOW;
    light = brightens ? (planes_lit ? MD_HIGHLIGHT : 0) : light;
    light = darkens ? (uint8_t)MD_SHADOW : light;
    return (((darkens | brightens) ? planes : top) & 63) | light;
}

static void light_line_scalar(const uint8_t *front, const uint8_t *back, uint8_t *sprites,
                              int width, uint8_t *indices) {
    for (int start = 0; start < width; start += 16) {
        uint8_t merged[16];
        for (int i = 0, x = start; i < 16; i++, x++) {
            uint8_t a = front[x] & (front[x] & 15 ? 255 : 0),
                    b = back[x] & (back[x] & 15 ? 255 : 0);
            uint8_t planes = light_greater(a, b) & ~MD_FRONT;
            merged[i] = light_pixel(planes, light_greater(planes, sprites[x]),
                                    (front[x] | back[x]) & MD_PRIORITY);
        }
        memcpy(indices + start, merged, sizeof merged);
        memset(sprites + start, 0, sizeof merged);
    }
}

#define SPRQI_KERNELS "console/md/lighting.inc"
#include "simd/each_tier.inc"

sprqi_md_light_kernel *sprqi_md_light_kernel_for(sprq_tier tier) {
    static sprqi_md_light_kernel *const kernels[] = SPRQI_BY_TIER(light_line);
    return kernels[tier];
}
