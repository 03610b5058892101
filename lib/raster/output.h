/* The last step of drawing: palette indices to the caller's pixels. */
#ifndef SPRQI_OUTPUT_H
#define SPRQI_OUTPUT_H

#include "raster/palette.h"

/* A rectangle of pixels to write. Nothing outside it is touched. */
typedef struct sprqi_output {
    uint8_t *pixels;
    size_t pitch;
    int pixel_size, width, rows;
} sprqi_output;

typedef void sprqi_look_up_kernel(const sprqi_palette *palette, const uint8_t *indices,
                                  size_t index_pitch, const sprqi_output *output);

/* Looks one row up in a table of any length. */
typedef void sprqi_look_up_wide_kernel(const sprqi_pixel *table, const uint16_t *indices,
                                       const sprqi_output *output);

/* The same for 32-bit pixels at twice the size. In one pass, the loads hide the wait for an output
 * that is too large for the cache. */
typedef void sprqi_look_up_doubled_kernel(const sprqi_pixel *table, const uint16_t *indices,
                                          int width, const sprqi_output *output);

/* `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE sprqi_look_up_kernel *sprqi_look_up_kernel_for(sprq_tier tier);
/* The same, without the code that is quicker for palettes of up to 32 entries. */
SPRQI_PRIVATE sprqi_look_up_kernel *sprqi_look_up_many_kernel_for(sprq_tier tier);
SPRQI_PRIVATE sprqi_look_up_wide_kernel *sprqi_look_up_wide_kernel_for(sprq_tier tier);
SPRQI_PRIVATE sprqi_look_up_doubled_kernel *sprqi_look_up_doubled_kernel_for(sprq_tier tier);

#endif
