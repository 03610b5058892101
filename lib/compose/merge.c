#include "compose/merge.h"

#include "simd/vector.h"

enum {
    MERGE_PRIORITY = 0x80,
    MERGE_SPRITE = 0x40,
    MERGE_BRIGHTEN = MERGE_SPRITE | 62, /* these two sprite colours light what is behind them */
    MERGE_DARKEN = MERGE_SPRITE | 63,
    MERGE_NEVER_SHADED = MERGE_SPRITE | 14 /* in any palette */
};

/* These two are shaped so that clang, like gcc, keeps them in vectors of bytes. */
SPRQI_INLINE uint8_t merge_max(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

SPRQI_INLINE uint8_t merge_light(uint8_t layers, uint8_t top, bool layers_lit) {
    uint8_t colour = top & ~MERGE_PRIORITY;
    bool darkens = colour == MERGE_DARKEN, brightens = colour == MERGE_BRIGHTEN;
    bool never_shaded = (top & (MERGE_SPRITE | 15)) == MERGE_NEVER_SHADED;
    uint8_t light = (layers_lit | (top >= MERGE_PRIORITY) | never_shaded) ? 0 : SPRQI_SHADOW;
    light = brightens ? (layers_lit ? SPRQI_HIGHLIGHT : 0) : light;
    light = darkens ? (uint8_t)SPRQI_SHADOW : light;
    return (((darkens | brightens) ? layers : top) & 63) | light;
}

/* A fixed count between buffers that cannot overlap, which compilers make good code of. */
SPRQI_INLINE void merge_sixteen(sprqi_merge_rules rules, bool lighting, const uint8_t *front,
                                const uint8_t *back, const uint8_t *sprites, uint8_t *indices) {
    uint8_t merged[16];
    for (int x = 0; x < 16; x++) {
        uint8_t a = front[x] & (front[x] & rules.value_mask ? 255 : rules.clear_mask);
        uint8_t b = back[x] & (back[x] & rules.value_mask ? 255 : rules.clear_mask);
        uint8_t layers = merge_max(a, b) & rules.layer_mask, top = merge_max(layers, sprites[x]);
        merged[x] = lighting ? merge_light(layers, top, (front[x] | back[x]) & MERGE_PRIORITY)
                             : top & rules.index_mask;
    }
    memcpy(indices, merged, sizeof merged);
}

static void merge_band_scalar(const sprqi_merge_job *job, const sprqi_output *output) {
    for (int line = 0; line < output->rows; line++) {
        const uint8_t *front = job->layers[0][line],
                      *back = job->layers[job->layer_count - 1][line];
        uint8_t *sprites = job->sprites + line * SPRQI_SPRITE_PITCH;
        uint8_t *indices = output->pixels + line * output->pitch;
        for (int x = 0; x < output->width; x += 16) {
            if (job->rules->lighting)
                merge_sixteen(*job->rules, true, front + x, back + x, sprites + x, indices + x);
            else
                merge_sixteen(*job->rules, false, front + x, back + x, sprites + x, indices + x);
        }
        memset(sprites, 0, (size_t)output->width);
    }
}

static void merge_widen_scalar(const uint8_t *indices, const uint8_t *tags, int width,
                               uint16_t *wide) {
    for (int x = 0; x < width; x++)
        wide[x] = (uint16_t)(indices[x] + (indices[x] < 16 ? 256 + tags[x] * 16 : 0));
}

static const sprqi_merge_kernels merge_kernels_scalar = {merge_band_scalar, NULL,
                                                         merge_widen_scalar};

#define SPRQI_KERNELS "compose/merge.inc"
#include "simd/each_tier.inc"

const sprqi_merge_kernels *sprqi_merge_kernels_for(sprq_tier tier) {
    static const sprqi_merge_kernels *const kernels[] = SPRQI_BY_TIER(merge_kernels);
    return kernels[tier];
}
