/* A console's sprite rules under its settings: what packing, reports and flicker share. */
#ifndef SPRQI_SAT_RULES_H
#define SPRQI_SAT_RULES_H

#include "sprite/lines.h"
#include "sprite/sat_layouts.h"
#include "sprq/sat.h"

typedef struct sprqi_sat_rules {
    sprq_system system;
    int size_mode, entries, width, height, x_bias;
    int least_x, most_x;      /* that an entry can hold */
    int least_y, most_bottom; /* past these a sprite wraps, or its Y cannot be stored */
    int plain_width;          /* the columns of the screen whose X an entry can hold */
    size_t size;
    sprq_tier tier; /* as asked for */
    sprqi_line_rules line;
} sprqi_sat_rules;

/* Checks a descriptor. One of another size than ours is replaced by a copy in `room`. */
SPRQI_PRIVATE sprq_status sprqi_sat_desc_check(const sprq_sat_desc **desc, sprq_sat_desc *room,
                                               sprq_error *error);

/* Checks a descriptor and gives its rules. */
SPRQI_PRIVATE sprq_status sprqi_sat_rules_read(const sprq_sat_desc *desc, sprqi_sat_rules *rules,
                                               sprq_error *error);

SPRQI_INLINE sprq_sat_info sprqi_sat_info(const sprqi_sat_rules *rules) {
    sprq_sat_info info = {.size = rules->size,
                          .entries = rules->entries,
                          .width = rules->width,
                          .height = rules->height,
                          .line_sprites = rules->line.sprites,
                          .line_budget = rules->line.budget};
    return info;
}

/* Fails as sprq_sat_pack would if the console lacks one of the sprites. */
SPRQI_PRIVATE sprq_status sprqi_sat_check(const sprqi_sat_rules *rules, const sprq_sprite *sprites,
                                          size_t count, sprq_error *error);

/* Returns function(system, ...) with a constant system, so that its layout folds into the code. The
 * system must have been checked, and the compiler warns of one that is not listed. */
/* clang-format off */
#define SPRQI_SAT_RETURN_FOR(system, function, ...) \
    do switch (system) { \
    case SPRQ_SYSTEM_NES: return function(SPRQ_SYSTEM_NES, __VA_ARGS__); \
    case SPRQ_SYSTEM_GB: return function(SPRQ_SYSTEM_GB, __VA_ARGS__); \
    case SPRQ_SYSTEM_CGB: return function(SPRQ_SYSTEM_CGB, __VA_ARGS__); \
    case SPRQ_SYSTEM_SMS: return function(SPRQ_SYSTEM_SMS, __VA_ARGS__); \
    case SPRQ_SYSTEM_GG: return function(SPRQ_SYSTEM_GG, __VA_ARGS__); \
    case SPRQ_SYSTEM_MD: return function(SPRQ_SYSTEM_MD, __VA_ARGS__); \
    case SPRQ_SYSTEM_SNES: return function(SPRQ_SYSTEM_SNES, __VA_ARGS__); \
    case SPRQ_SYSTEM_GBA: return function(SPRQ_SYSTEM_GBA, __VA_ARGS__); \
    case SPRQ_SYSTEM_PCE: return function(SPRQ_SYSTEM_PCE, __VA_ARGS__); \
    case SPRQ_SYSTEM_JCAP: return function(SPRQ_SYSTEM_JCAP, __VA_ARGS__); \
    case SPRQ_SYSTEM_COUNT: break; \
    } while (0); \
    SPRQI_UNREACHABLE
/* clang-format on */

SPRQI_INLINE bool sprqi_sat_is_sms(sprq_system system) {
    return system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG;
}

/* The SNES and GBA take X modulo 512. They and the Master System take Y modulo 256. */
SPRQI_INLINE bool sprqi_sat_wraps_x(sprq_system system) {
    return system == SPRQ_SYSTEM_SNES || system == SPRQ_SYSTEM_GBA;
}

SPRQI_INLINE bool sprqi_sat_wraps_y(sprq_system system) {
    return sprqi_sat_wraps_x(system) || sprqi_sat_is_sms(system);
}

/* The rules of a checked descriptor. `system` is its own, apart so that it folds. */
SPRQI_INLINE void sprqi_sat_rules_set(sprq_system system, const sprq_sat_desc *desc,
                                      sprqi_sat_rules *rules) {
    enum { GBA_CYCLES_WITHOUT_HBLANK = 954, NO_EDGE = 1 << 14 };
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    const sprqi_sprite_facts *facts = &sprqi_systems[system].sprites;
    bool has_widths = facts->other_width != layout->screen_width;
    bool has_heights = facts->other_height != layout->screen_height;
    int width = has_widths && desc->width ? desc->width : layout->screen_width;
    int height = has_heights && desc->height ? desc->height : layout->screen_height;
    int md_width = system == SPRQ_SYSTEM_MD ? width : 320; /* other consoles' limits never scale */
    rules->system = system;
    rules->size_mode = desc->size_mode;
    rules->width = width;
    rules->height = height;
    rules->entries = sprqi_md_scaled(layout->entries, md_width);
    rules->size = (size_t)sprqi_md_scaled(layout->size, md_width);
    rules->x_bias = layout->x_bias + (desc->shift_left && sprqi_sat_is_sms(system) ? 8 : 0);
    rules->tier = desc->tier;

    const sprqi_line_rules line = {.sprites = sprqi_md_scaled(layout->line_sprites, md_width),
                                   .budget = sprqi_md_scaled(layout->line_budget, md_width),
                                   .spend_backward = system == SPRQ_SYSTEM_SNES};
    rules->line = line;
    if (desc->free_hblank && system == SPRQ_SYSTEM_GBA)
        rules->line.budget = GBA_CYCLES_WITHOUT_HBLANK;

    rules->least_x = sprqi_sat_wraps_x(system) ? -256 : -rules->x_bias;
    rules->most_x = rules->least_x + (1 << (layout->x.bits + layout->x_high.bits)) - 1;
    rules->plain_width = SPRQI_MIN(width, rules->most_x + 1);
    rules->least_y = sprqi_sat_wraps_y(system) ? -NO_EDGE : -layout->y_bias;
    if (system == SPRQ_SYSTEM_SNES) /* which would show a higher sprite at the bottom too */
        rules->least_y = height - 256;
    rules->most_bottom = sprqi_sat_wraps_y(system) ? 256 : (int)NO_EDGE;
}

/* The pixels that a sprite's width or height covers. */
SPRQI_INLINE int sprqi_sat_extent(sprq_system system, const sprq_sprite *sprite, int side) {
    return system == SPRQ_SYSTEM_GBA && sprite->flags & SPRQ_SPRITE_DOUBLE ? 2 * side : side;
}

SPRQI_INLINE bool sprqi_sat_is_beside(const sprqi_sat_rules *rules, int left, int right) {
    return right <= 0 || left >= rules->width;
}

SPRQI_INLINE bool sprqi_sat_is_on_no_line(const sprqi_sat_rules *rules, int top, int bottom) {
    return bottom <= 0 || top >= rules->height;
}

SPRQI_INLINE bool sprqi_sat_is_past_y_range(const sprqi_sat_rules *rules, int top, int bottom) {
    return top < rules->least_y || bottom > rules->most_bottom;
}

typedef enum sprqi_sat_place {
    SPRQI_SAT_SHOWN,
    SPRQI_SAT_OFF_SCREEN,
    SPRQI_SAT_AT_EDGE
} sprqi_sat_place;

/* Whether a sprite gets an entry, given room. `system` is that of the rules, apart so it folds. */
SPRQI_INLINE sprqi_sat_place sprqi_sat_place_of(sprq_system system, const sprqi_sat_rules *rules,
                                                const sprq_sprite *sprite) {
    int x = sprite->x, right = x + sprqi_sat_extent(system, sprite, sprite->width);
    int y = sprite->y, bottom = y + sprqi_sat_extent(system, sprite, sprite->height);
    /* Most have their corner on the screen, and below line 0, which the NES cannot start on. */
    if (!SPRQI_UNLIKELY((unsigned)x >= (unsigned)rules->plain_width ||
                        (unsigned)(y - 1) >= (unsigned)(rules->height - 1) ||
                        bottom > rules->most_bottom))
        return SPRQI_SAT_SHOWN;
    bool keep = sprite->flags & SPRQ_SPRITE_KEEP, beside = sprqi_sat_is_beside(rules, x, right);
    if (sprqi_sat_is_on_no_line(rules, y, bottom) || (beside && !keep))
        return SPRQI_SAT_OFF_SCREEN;
    if (x < rules->least_x || x > rules->most_x)
        return beside ? SPRQI_SAT_OFF_SCREEN : SPRQI_SAT_AT_EDGE;
    if (sprqi_sat_is_past_y_range(rules, y, bottom) && !(keep && sprqi_sat_wraps_y(system)))
        return SPRQI_SAT_AT_EDGE;
    return SPRQI_SAT_SHOWN;
}

/* A sprite that has an entry, as the lines see it. */
typedef struct sprqi_sat_span {
    int top, rows, cost;
} sprqi_sat_span;

enum { SPRQI_SAT_LINES = 256 };

/* The line that a row is on. On the SNES, whose rows wrap, it may be below the screen. */
SPRQI_INLINE int sprqi_sat_line(sprqi_sat_span span, int row) {
    return (span.top + row) & (SPRQI_SAT_LINES - 1);
}

/* The SNES fetches only the strips that are on screen, except that X = -256 counts in full. */
SPRQI_INLINE int sprqi_sat_snes_strips(int x, int width) {
    if (x == -256)
        return width / 8;
    int strips = 0;
    for (int left = x; left < x + width; left += 8)
        strips += left > -8 && left < 256;
    return strips;
}

SPRQI_INLINE sprqi_sat_span sprqi_sat_span_of(const sprqi_sat_rules *rules,
                                              const sprq_sprite *sprite) {
    int width = sprqi_sat_extent(rules->system, sprite, sprite->width);
    sprqi_sat_span span = {.top = sprite->y,
                           .rows = sprqi_sat_extent(rules->system, sprite, sprite->height),
                           .cost = width / 8};
    /* The PC Engine's cells are 16 pixels wide. The GBA takes a cycle for each pixel, or two and
     * ten more to start if the sprite is affine. */
    if (rules->system == SPRQ_SYSTEM_PCE)
        span.cost = width / 16;
    else if (rules->system == SPRQ_SYSTEM_GBA)
        span.cost = sprite->flags & SPRQ_SPRITE_AFFINE ? 10 + 2 * width : width;
    else if (rules->system == SPRQ_SYSTEM_SNES)
        span.cost = sprqi_sat_snes_strips(sprite->x, width);

    if (rules->system == SPRQ_SYSTEM_SNES) {
        span.rows = span.cost ? SPRQI_MIN(span.rows, (int)SPRQI_SAT_LINES) : 0;
    } else {
        int bottom = SPRQI_MIN(span.top + span.rows, rules->height);
        span.top = SPRQI_MAX(span.top, 0);
        span.rows = bottom - span.top;
    }
    return span;
}

#endif
