/* The second step: the sprites that the plan gives a line, into their strip. */
#ifndef SPRQI_COMPOSE_SPRITES_H
#define SPRQI_COMPOSE_SPRITES_H

#include "compose/compositor.h"

SPRQI_INLINE uint8_t *sprqi_sprite_strip(sprqi_compositor *compositor) {
    return (uint8_t *)compositor + offsetof(sprqi_compositor, sprite_strip) + SPRQI_MARGIN +
           compositor->sprite_plane;
}

/* Plans the lines for the sprites that a front end has just put in the plan. */
SPRQI_PRIVATE void sprqi_sprites_plan(sprqi_compositor *compositor, int count, int width,
                                      int height);

/* The sprites that are seen on a line. */
SPRQI_INLINE sprqi_set sprqi_sprites_shown(const sprqi_compositor *compositor, int line) {
    const sprqi_plan *plan = &compositor->plan;
    if (!compositor->sprites_altered)
        return plan->drawn[line];
    return sprqi_set_without(plan->limits_lifted ? plan->unlimited[line] : plan->drawn[line],
                             compositor->hidden);
}

/* Draws a set of a line's sprites, and with `limited` the one that the budget cuts only in part. */
SPRQI_PRIVATE bool sprqi_sprites_draw_set(sprqi_compositor *compositor, sprqi_set set, int line,
                                          unsigned y, bool limited, bool watch, uint8_t *strip);

/* Empties the strip. */
SPRQI_PRIVATE void sprqi_sprites_erase(sprqi_compositor *compositor);

SPRQI_PRIVATE bool sprqi_sprites_draw_unusual(sprqi_compositor *compositor, int line, unsigned y,
                                              bool watch);

/* Draws the sprites that are seen on a line, at their rows for `y`. With `watch`, says whether two
 * met among those that the hardware draws. */
SPRQI_INLINE bool sprqi_sprites_draw(sprqi_compositor *compositor, int line, unsigned y,
                                     bool watch) {
    const sprqi_sprite_job *job = &compositor->sprite_job;
    sprqi_set set = compositor->plan.drawn[line];
    if (compositor->sprites_altered || (compositor->plan.flags[line] & SPRQI_LINE_CUT))
        return sprqi_sprites_draw_unusual(compositor, line, y, watch);
    return !sprqi_set_is_empty(set) && job->drawer->line[compositor->kernels.tier](
                                           job, set, y, watch, sprqi_sprite_strip(compositor));
}

/* Is sprqi_sprites_draw for sprites of two planes, when a call will show `lines` from this plan. */
SPRQI_INLINE void sprqi_sprites_draw_run(sprqi_compositor *compositor, int line, int lines) {
    if (compositor->sprite_rows_shown == compositor->sprite_rows_drawn) {
        sprqi_sprite_band_kernel *draw_band =
            compositor->sprite_job.drawer->band[compositor->kernels.tier];
        if (lines < 4 || compositor->sprites_altered || !draw_band) {
            sprqi_sprites_draw(compositor, line, (unsigned)line, false);
            return;
        }
        compositor->sprite_rows_shown = 0;
        compositor->sprite_rows_drawn = SPRQI_MIN(lines, 8);
        draw_band(&compositor->sprite_job, compositor->plan.drawn + line, (unsigned)line,
                  compositor->sprite_rows_drawn,
                  (uint8_t *)compositor->sprite_band.rows + SPRQI_MARGIN);
    }
    compositor->sprite_plane = offsetof(sprqi_compositor, sprite_band) -
                               offsetof(sprqi_compositor, sprite_strip) +
                               (size_t)compositor->sprite_rows_shown++ * SPRQI_STRIP_PITCH;
}

/* Four columns of a sprite from the screen's left, `step` apart unless it is flipped. Those past
 * its `cells` are read but not shown, so they repeat the last. */
SPRQI_INLINE uint64_t sprqi_sprite_columns(unsigned first, unsigned step, int cells, bool flip_x,
                                           int half) {
    /* By the cells from this half on, up to four: each column's number within it. */
    static const uint64_t numbers[5] = {0, 0, 0x0001000100010000, 0x0002000200010000,
                                        0x0003000200010000};
    uint64_t columns =
        numbers[SPRQI_MIN(cells - 4 * half, 4)] + 4 * (unsigned)half * SPRQI_EACH_WORD;
    columns = flip_x ? (unsigned)(cells - 1) * SPRQI_EACH_WORD - columns : columns;
    return first * SPRQI_EACH_WORD + columns * step;
}

#endif
