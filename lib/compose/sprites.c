#include "compose/sprites.h"

void sprqi_sprites_erase(sprqi_compositor *compositor) {
    memset(compositor->sprite_strip, 0, sizeof compositor->sprite_strip);
}

void sprqi_sprites_plan(sprqi_compositor *compositor, int count, int width, int height) {
    sprqi_plan *plan = &compositor->plan;
    sprqi_sprite_job *job = &compositor->sprite_job;
    if (width != plan->width) {
        memset(job->on_screen, 0, sizeof job->on_screen);
        memset(job->on_screen + SPRQI_MARGIN, 255, (size_t)width);
        sprqi_sprites_erase(compositor); /* what hung over the old edge may now be on the screen */
    }
    job->sprites = plan->sprites;
    plan->count = count;
    plan->width = width;
    plan->height = height;
    sprqi_plan_lines(plan);
}

bool sprqi_sprites_draw_set(sprqi_compositor *compositor, sprqi_set set, int line, unsigned y,
                            bool limited, bool watch, uint8_t *strip) {
    sprqi_plan *plan = &compositor->plan;
    const sprqi_sprite_job *job = &compositor->sprite_job;
    sprqi_cut cut = plan->cuts[line];
    sprqi_sprite *sprite = &plan->sprites[cut.sprite];
    uint8_t whole = sprite->width;
    if (limited && (plan->flags[line] & SPRQI_LINE_CUT)) {
        const sprqi_place *place = &plan->places[cut.sprite];
        int paid_for = place->x + place->cut_origin + place->cut_step * cut.paid - sprite->x;
        sprite->width = (uint8_t)SPRQI_MAX(SPRQI_MIN(paid_for, (int)whole), 0);
    }
    bool met = job->drawer->line[compositor->kernels.tier](job, set, y, watch, strip);
    sprite->width = whole;
    return met;
}

bool sprqi_sprites_draw_unusual(sprqi_compositor *compositor, int line, unsigned y, bool watch) {
    const sprqi_plan *plan = &compositor->plan;
    uint8_t *strip = sprqi_sprite_strip(compositor);
    bool met = false;
    if (watch || !compositor->sprites_altered)
        met = sprqi_sprites_draw_set(compositor, plan->drawn[line], line, y, true, watch, strip);
    if (!compositor->sprites_altered)
        return met;
    if (watch)
        sprqi_sprites_erase(compositor);
    sprqi_sprites_draw_set(compositor, sprqi_sprites_shown(compositor, line), line, y,
                           !plan->limits_lifted, false, strip);
    return met;
}
