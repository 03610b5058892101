#include "raster/output.h"

#include "raster/lookup.h"

SPRQI_INLINE void output_copy_entries(const sprqi_pixel *table, const void *indices, bool wide,
                                      uint8_t *pixels, int pixel_size, int width) {
    const uint8_t *bytes = (const uint8_t *)indices;
    const uint16_t *words = (const uint16_t *)indices;
    size_t x = 0;
    for (; x + 8 <= (size_t)width; x += 8) {
        SPRQI_UNROLL
        for (size_t i = x; i < x + 8; i++)
            memcpy(pixels + i * pixel_size, &table[wide ? words[i] : bytes[i]], pixel_size);
    }
    for (; x < (size_t)width; x++)
        memcpy(pixels + x * pixel_size, &table[wide ? words[x] : bytes[x]], pixel_size);
}

SPRQI_INLINE void output_row(const sprqi_pixel *table, const void *indices, bool wide,
                             uint8_t *pixels, int pixel_size, int width) {
    if (pixel_size == 4)
        output_copy_entries(table, indices, wide, pixels, 4, width);
    else if (pixel_size == 2)
        output_copy_entries(table, indices, wide, pixels, 2, width);
    else
        output_copy_entries(table, indices, wide, pixels, 1, width);
}

static void output_look_up_wide_scalar(const sprqi_pixel *table, const uint16_t *indices,
                                       const sprqi_output *output) {
    output_row(table, indices, true, output->pixels, output->pixel_size, output->width);
}

static void output_look_up_scalar(const sprqi_palette *palette, const uint8_t *indices,
                                  size_t index_pitch, const sprqi_output *output) {
    for (int row = 0; row < output->rows; row++)
        output_row(palette->pixels, indices + row * index_pitch, false,
                   output->pixels + row * output->pitch, output->pixel_size, output->width);
}

static void output_look_up_doubled_scalar(const sprqi_pixel *table, const uint16_t *indices,
                                          int width, const sprqi_output *output) {
    uint8_t *upper = output->pixels, *lower = upper + output->pitch;
    for (size_t x = 0; x < (size_t)width; x++) {
        const sprqi_pixel pair[2] = {table[indices[x]], table[indices[x]]};
        memcpy(upper + x * sizeof pair, pair, sizeof pair);
        memcpy(lower + x * sizeof pair, pair, sizeof pair);
    }
}

#define SPRQI_KERNELS "raster/output.inc"
#include "simd/each_tier.inc"

sprqi_look_up_kernel *sprqi_look_up_kernel_for(sprq_tier tier) {
    static sprqi_look_up_kernel *const kernels[] = SPRQI_BY_TIER(output_look_up);
    return kernels[tier];
}

sprqi_look_up_kernel *sprqi_look_up_many_kernel_for(sprq_tier tier) {
    static sprqi_look_up_kernel *const kernels[] = SPRQI_TIERS(
        output_look_up_many, output_look_up_scalar, SPRQI_ON_AVX512(output_look_up_many));
    return kernels[tier];
}

sprqi_look_up_wide_kernel *sprqi_look_up_wide_kernel_for(sprq_tier tier) {
    static sprqi_look_up_wide_kernel *const kernels[] =
        SPRQI_BY_TIER_UP_TO_32_BYTES(output_look_up_wide);
    return kernels[tier];
}

sprqi_look_up_doubled_kernel *sprqi_look_up_doubled_kernel_for(sprq_tier tier) {
    static sprqi_look_up_doubled_kernel *const kernels[] =
        SPRQI_BY_TIER_UP_TO_32_BYTES(output_look_up_doubled);
    return kernels[tier];
}
