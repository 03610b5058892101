/* The Mega Drive's merge with shadow and highlight. */
#ifndef SPRQI_MD_LIGHTING_H
#define SPRQI_MD_LIGHTING_H

#include "raster/strip.h"

/* Plane A beats B by MD_FRONT, and loses it before it meets the sprites, which have it too. */
enum { MD_FRONT = 0x40, MD_PRIORITY = 0x80 };

/* What an index gains. */
enum { MD_SHADOW = 64, MD_HIGHLIGHT = 128 };

/* As sprqi_narrow_kernel. */
typedef void sprqi_md_light_kernel(const uint8_t *front, const uint8_t *back, uint8_t *sprites,
                                   int width, uint8_t *indices);

SPRQI_PRIVATE sprqi_md_light_kernel *sprqi_md_light_kernel_for(sprq_tier tier);

#endif
