/* Includes tiles.inc for every tier, once. */
#ifndef SPRQI_TILES_VECTOR_H
#define SPRQI_TILES_VECTOR_H

#include "raster/tiles.h"
#include "simd/vector.h"

#define SPRQI_KERNELS "raster/tiles.inc"
#include "simd/each_tier.inc"

#endif
