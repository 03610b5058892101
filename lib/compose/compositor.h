/* Draws the lines of a described picture: expand, sprites, merge, output, a band at a time. */
#ifndef SPRQI_COMPOSITOR_H
#define SPRQI_COMPOSITOR_H

#include "compose/merge.h"
#include "compose/strips.h"
#include "raster/enlarge.h"
#include "raster/output.h"

/* Where a call's pixels go. Only columns x_begin to before x_end of the picture are written. */
typedef struct sprqi_target {
    uint8_t *pixels;
    size_t pitch;
    int top; /* the row of the enlarged picture that `pixels` starts */
    sprq_pixel_format format;
    int scale, x_begin, x_end;
} sprqi_target;

typedef struct sprqi_compositor {
    /* What a front end keeps up to date. */
    sprqi_palette palette;
    sprqi_plan plan;
    sprqi_set hidden; /* sprites that count in every way but are not seen */

    /* What drawing finds. The front end clears them. */
    bool sprites_met;
    int hit_x, hit_line; /* where the watched sprite met the layer; the line is -1 until then */

    const sprqi_merge_kernels *merge;
    const sprqi_output_kernels *output;
    sprqi_enlarge_kernel *enlarge;
    const sprqi_sprite_kernels *sprites[2]; /* packed, planar */

    sprqi_layer_strips strips[2];
    sprqi_strips inset_strips;
    SPRQI_ALIGNED(64) uint8_t sprite_strip[SPRQI_BAND][SPRQI_SPRITE_PITCH];
    uint8_t indices[SPRQI_BAND][SPRQI_MAX_WIDTH];
    uint16_t wide_indices[SPRQI_MAX_WIDTH];
    sprqi_pixel unscaled[SPRQI_MAX_WIDTH];
    sprqi_sprite_job sprite_job;
    sprqi_zoom zoom;
} sprqi_compositor;

/* A compositor starts as all zeros, then gets this. `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE void sprqi_compositor_set_tier(sprqi_compositor *compositor, sprq_tier tier);

SPRQI_PRIVATE void sprqi_compose(sprqi_compositor *compositor, const sprqi_picture *picture,
                                 const sprqi_target *target, int first_line, int end_line);

#endif
