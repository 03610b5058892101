/* Stage 2: a band's sprites into a strip, from back to front. */
#ifndef SPRQI_SPRITES_H
#define SPRQI_SPRITES_H

#include "compose/plan.h"

/* Sprites hang over the screen's edges into a margin, so they need no clipping. */
enum { SPRQI_MARGIN = 64, SPRQI_SPRITE_PITCH = SPRQI_MAX_WIDTH + 2 * SPRQI_MARGIN };

/* What is the same for every line. */
typedef struct sprqi_sprite_job {
    const sprqi_sprite *sprites;
    const sprqi_tiles *tiles;
    int width;
    uint16_t row_offsets[64];              /* of each row of a sprite, from the top of its column */
    uint8_t on_screen[SPRQI_SPRITE_PITCH]; /* 255 at each x on the screen, and 0 in the margins */
} sprqi_sprite_job;

SPRQI_PRIVATE void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_sprite *sprites,
                                         const sprqi_picture *picture);

/* Draws `count` lines from `y`. Returns whether two packed sprites met on the screen. */
typedef bool sprqi_sprite_kernel(const sprqi_sprite_job *job, const sprqi_line_plan *lines, int y,
                                 int count, uint8_t *strip);

SPRQI_PRIVATE sprqi_sprite_kernel *sprqi_sprite_kernel_for(sprq_tier tier, bool planar);

#endif
