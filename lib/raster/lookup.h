/* Includes lookup.inc for every tier, once. */
#ifndef SPRQI_LOOKUP_H
#define SPRQI_LOOKUP_H

#include "simd/vector.h"

#define SPRQI_KERNELS "raster/lookup.inc"
#include "simd/each_tier.inc"

#endif
