#include "raster/compare.h"

#include "simd/vector.h"

static bool compare_same_scalar(const uint8_t *copy, const uint8_t *memory, size_t size) {
    return memcmp(copy, memory, size) == 0;
}

#define SPRQI_KERNELS "raster/compare.inc"
#include "simd/each_tier.inc"

sprqi_same_kernel *sprqi_same_kernel_for(sprq_tier tier) {
    static sprqi_same_kernel *const kernels[] = SPRQI_BY_TIER(compare_same);
    return kernels[tier];
}
