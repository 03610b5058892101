/* Stage 2: a band's sprites into a strip, from back to front. */
#ifndef SPRQI_SPRITES_H
#define SPRQI_SPRITES_H

#include "compose/plan.h"

/* Sprites hang over the screen's edges into a margin, so they need no clipping. */
enum { SPRQI_MARGIN = 64, SPRQI_SPRITE_PITCH = SPRQI_MAX_WIDTH + 2 * SPRQI_MARGIN };

/* What is the same for every line. */
typedef struct sprqi_sprite_job {
    /* By flip_x, for each pixel of a packed row: its byte, and 1 if it is that byte's low half. */
    SPRQI_ALIGNED(64) uint8_t sources[2][32];
    uint8_t halves[2][32];
    uint8_t on_screen[SPRQI_SPRITE_PITCH]; /* 255 at each x on the screen, and 0 in the margins */
    uint16_t row_offsets[64];              /* of each row of a sprite, from the top of its column */
    const sprqi_plan *plan;
    const sprqi_tiles *tiles;
    int width;
} sprqi_sprite_job;

SPRQI_PRIVATE void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_plan *plan,
                                         const sprqi_picture *picture);

/* Draws `count` lines from `y`. Returns whether two packed sprites met on the screen. */
typedef bool sprqi_sprite_kernel(const sprqi_sprite_job *job, const sprqi_set *lines, int y,
                                 int count, uint8_t *strip);

typedef struct sprqi_sprite_kernels {
    sprqi_sprite_kernel *band, *line; /* the second needs a count of 1 */
} sprqi_sprite_kernels;

SPRQI_PRIVATE const sprqi_sprite_kernels *sprqi_packed_sprite_kernels_for(sprq_tier tier);
SPRQI_PRIVATE const sprqi_sprite_kernels *sprqi_planar_sprite_kernels_for(sprq_tier tier);

/* Draws the first `cells` of a packed sprite's row, and says whether they met another sprite. */
SPRQI_PRIVATE bool sprqi_sprite_draw_cells(const sprqi_sprite_job *job, const sprqi_sprite *sprite,
                                           int cells, int y, uint8_t *line);

/* Removes and returns the highest member; there must be one. */
SPRQI_INLINE size_t sprqi_take_last(uint64_t *members) {
    int member = sprqi_highest_bit(*members);
    *members ^= (uint64_t)1 << member;
    return (size_t)member;
}

/* Puts eight strip bytes where `opaque` has a 1, and returns what was there. */
SPRQI_INLINE uint64_t sprqi_put_opaque(uint8_t *pixels, uint64_t bytes, uint64_t opaque) {
    uint64_t before, mask = opaque * 255;
    memcpy(&before, pixels, sizeof before);
    uint64_t after = before ^ ((before ^ bytes) & mask);
    memcpy(pixels, &after, sizeof after);
    return before & mask;
}

#endif
