/* Stage 2: one line's sprites into a strip, where the first opaque pixel stays. */
#ifndef SPRQI_SPRITES_H
#define SPRQI_SPRITES_H

#include "compose/plan.h"

/* Sprites hang over the screen's edges into a margin, so they need no clipping. */
enum { SPRQI_MARGIN = 64, SPRQI_SPRITE_PITCH = SPRQI_MAX_WIDTH + 2 * SPRQI_MARGIN };

typedef struct sprqi_sprite_job {
    const sprqi_sprite *sprites;
    const sprqi_tiles *tiles;
    int lower_tile_gap;
    const uint8_t *on_screen; /* 255 at each x on the screen, and 0 in the margins */
} sprqi_sprite_job;

/* Draws `count` lines from `y`. Returns whether two packed sprites met on the screen. */
typedef bool sprqi_sprite_kernel(const sprqi_sprite_job *job, const sprqi_line_plan *lines, int y,
                                 int count, uint8_t *strip);

SPRQI_PRIVATE sprqi_sprite_kernel *sprqi_sprite_kernel_for(sprq_tier tier, bool planar);

#endif
