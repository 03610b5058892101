/* A console's sprite rules under its settings: what packing, reports and flicker share. */
#ifndef SPRQI_SAT_RULES_H
#define SPRQI_SAT_RULES_H

#include "sprite/lines.h"
#include "sprite/sat_layouts.h"
#include "sprq/sat.h"

typedef struct sprqi_sat_rules {
    sprq_system system;
    int size_mode, entries, width, height, x_bias;
    size_t size;
    sprqi_line_rules line;
} sprqi_sat_rules;

SPRQI_PRIVATE sprq_status sprqi_sat_rules_read(const sprq_sat_desc *desc, sprqi_sat_rules *rules,
                                               sprq_error *error);

SPRQI_INLINE bool sprqi_sat_is_sms(sprq_system system) {
    return system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG;
}

/* These take positions modulo 512 and 256. */
SPRQI_INLINE bool sprqi_sat_wraps_x(sprq_system system) {
    return system == SPRQ_SYSTEM_SNES || system == SPRQ_SYSTEM_GBA;
}

SPRQI_INLINE bool sprqi_sat_wraps_y(sprq_system system) {
    return sprqi_sat_wraps_x(system) || sprqi_sat_is_sms(system);
}

/* The pixels that a sprite's width or height covers. */
SPRQI_INLINE int sprqi_sat_extent(sprq_system system, const sprq_sprite *sprite, int side) {
    return system == SPRQ_SYSTEM_GBA && sprite->flags & SPRQ_SPRITE_DOUBLE ? 2 * side : side;
}

typedef enum sprqi_sat_place {
    SPRQI_SAT_SHOWN,
    SPRQI_SAT_OFF_SCREEN,
    SPRQI_SAT_AT_EDGE
} sprqi_sat_place;

/* Whether a sprite gets an entry, given room. `system` is that of the rules, apart so it folds. */
SPRQI_INLINE sprqi_sat_place sprqi_sat_place_of(sprq_system system, const sprqi_sat_rules *rules,
                                                const sprq_sprite *sprite) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    int x = sprite->x, right = x + sprqi_sat_extent(system, sprite, sprite->width);
    int y = sprite->y, bottom = y + sprqi_sat_extent(system, sprite, sprite->height);
    bool keep = sprite->flags & SPRQ_SPRITE_KEEP, beside = right <= 0 || x >= rules->width;
    if (bottom <= 0 || y >= rules->height || (beside && !keep))
        return SPRQI_SAT_OFF_SCREEN;

    int stored_x = x + (sprqi_sat_wraps_x(system) ? 256 : rules->x_bias);
    if ((unsigned)stored_x >> (layout->x.bits + layout->x_high.bits))
        return beside ? SPRQI_SAT_OFF_SCREEN : SPRQI_SAT_AT_EDGE;
    if (!sprqi_sat_wraps_y(system))
        return y + layout->y_bias < 0 ? SPRQI_SAT_AT_EDGE : SPRQI_SAT_SHOWN;
    bool wraps = bottom > 256 || (system == SPRQ_SYSTEM_SNES && y + 256 < rules->height);
    return wraps && !keep ? SPRQI_SAT_AT_EDGE : SPRQI_SAT_SHOWN;
}

/* A sprite that has an entry, as the lines see it. */
typedef struct sprqi_sat_demand {
    int top, rows, cost;
} sprqi_sat_demand;

enum { SPRQI_SAT_LINES = 256 };

/* The line that a row is on. On the SNES, whose rows wrap, it may be below the screen. */
SPRQI_INLINE int sprqi_sat_line(sprqi_sat_demand demand, int row) {
    return (demand.top + row) & (SPRQI_SAT_LINES - 1);
}

SPRQI_PRIVATE sprqi_sat_demand sprqi_sat_demand_of(const sprqi_sat_rules *rules,
                                                   const sprq_sprite *sprite);

#endif
