/* The consoles' driver. A front end takes each line through the same steps:
 *
 *     compose/layer.h     each layer into a strip
 *     compose/sprites.h   the line's sprites into one more
 *     compose/show.h      the strips to the caller's pixels
 *
 * Between the steps it may change a strip, which is where a console's quirks go.
 */
#ifndef SPRQI_COMPOSITOR_H
#define SPRQI_COMPOSITOR_H

#include "compose/plan.h"
#include "raster/affine.h"
#include "raster/compare.h"
#include "raster/enlarge.h"
#include "raster/fetch.h"
#include "raster/merge.h"
#include "raster/mix.h"

/* One tier's kernels, apart from those that a layer or the sprites' job names. */
typedef struct sprqi_kernels {
    sprq_tier tier;
    sprqi_same_kernel *same;
    sprqi_look_up_kernel *look_up;
    sprqi_enlarge_kernel *enlarge;
    sprqi_narrow_kernel *merge_narrow;
    sprqi_to_pixels_kernel *merge_to_pixels[2]; /* for one layer and two; either may be NULL */
    sprqi_wide_kernels wide;
    sprqi_look_up_wide_kernel *look_up_wide;
    sprqi_look_up_doubled_kernel *look_up_doubled;
    sprqi_mix_kernels mix;
    sprqi_sample_kernel *sample[SPRQI_TEXEL_KINDS];
} sprqi_kernels;

/* Each of these sets the kernels that one kind of console needs, so that a program compiles no
 * others. `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE void sprqi_choose_one_layer_kernels(sprqi_kernels *kernels, sprq_tier tier);
SPRQI_PRIVATE void sprqi_choose_two_layer_kernels(sprqi_kernels *kernels, sprq_tier tier);
SPRQI_PRIVATE void sprqi_choose_wide_kernels(sprqi_kernels *kernels, sprq_tier tier);
SPRQI_PRIVATE void sprqi_choose_blending_kernels(sprqi_kernels *kernels, sprq_tier tier);

/* The members that every line uses come first, so that they take few lines of the cache. */
typedef struct sprqi_compositor {
    sprqi_kernels kernels;
    sprqi_set hidden;                         /* sprites that count in every way but are not seen */
    size_t sprite_plane;                      /* from the first strip to the one in use */
    int sprite_rows_shown, sprite_rows_drawn; /* of the band */
    bool sprites_altered;                     /* some are hidden, or the limits are lifted */

    SPRQI_ALIGNED(64) uint8_t sprite_strip[3][SPRQI_STRIP_PITCH]; /* each starts with a margin */
    uint8_t indices[SPRQI_MAX_WIDTH];
    sprqi_palette palette; /* for narrow strips */
    sprqi_sprite_job sprite_job;
    sprqi_plan plan;

    sprqi_band sprite_band;
    sprqi_pixel unscaled[SPRQI_MAX_WIDTH];
    sprqi_zoom zoom;
} sprqi_compositor;

#endif
