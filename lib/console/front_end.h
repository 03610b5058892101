/* What a console's front end gives the shared code, and gets from it. */
#ifndef SPRQI_FRONT_END_H
#define SPRQI_FRONT_END_H

#include "base/error.h"
#include "compose/compositor.h"
#include "sprite/sat_layouts.h"
#include "sprq/console.h"

typedef struct sprqi_front_end {
    sprq_system system;
    sprq_size (*size)(const sprq_console *console);
    /* Brings the palette and the plan up to date, describes the lines, and composes them. */
    void (*draw)(sprq_console *console, const sprqi_target *target, int first_line, int end_line);
} sprqi_front_end;

/* A front end's own struct starts with this. */
struct sprq_console {
    sprqi_compositor compositor;
    sprqi_picture picture;
    const sprqi_front_end *front_end;

    /* Saved with the state. A front end must accept any value in its latches. */
    uint16_t latches[8];
    int next_line, next_x;
    bool overflow;

    /* These say that the palette and the plan must be made afresh, whatever memory holds. */
    bool palette_is_stale, plan_is_stale;
    sprq_pixel_format format;

    int scale;
    sprq_sprite_filter filter;
    void *filter_user;
    bool filter_is_due;
};

/* Allocates a front end's struct of `size` bytes. */
SPRQI_PRIVATE sprq_status sprqi_console_create(const sprqi_front_end *front_end, size_t size,
                                               sprq_console **console, sprq_error *error);

/* Plans the lines for the sprites that a front end has just put in the plan. */
SPRQI_PRIVATE void sprqi_console_plan(sprq_console *console, int count, int width, int height);

/* Asks the filter which sprites to hide. */
SPRQI_PRIVATE void sprqi_console_ask_filter(sprq_console *console);

/* Composes lines of console->picture. */
SPRQI_INLINE void sprqi_console_compose(sprq_console *console, const sprqi_target *target,
                                        int first_line, int end_line) {
    if (console->filter_is_due && console->picture.sprite_tiles)
        sprqi_console_ask_filter(console);
    sprqi_compose(&console->compositor, &console->picture, target, first_line, end_line);
}

/* Sets the overflow flag if the plan gives any of these lines one of `flags`. */
SPRQI_INLINE void sprqi_console_note_overflow(sprq_console *console, unsigned flags, int first_line,
                                              int end_line) {
    const sprqi_plan *plan = &console->compositor.plan;
    for (int y = first_line; (plan->all_flags & flags) && y < end_line && !console->overflow; y++)
        console->overflow = plan->flags[y] & flags;
}

SPRQI_PRIVATE uint64_t sprqi_changed_of_four(uint8_t *copy, const uint8_t *memory);

/* The same for up to 64 words: returns a bit for each that differs, or with `stale` for all. */
SPRQI_INLINE uint64_t sprqi_changed_words(uint8_t *copy, const uint8_t *memory, int count,
                                          bool stale) {
    uint64_t changed = stale ? UINT64_MAX >> (64 - count) : 0;
    SPRQI_UNROLL
    for (int first = 0; first < count; first += 4)
        if (memcmp(copy + 2 * first, memory + 2 * first, 8) != 0)
            changed |= sprqi_changed_of_four(copy + 2 * first, memory + 2 * first) << first;
    return changed;
}

/* Fills in the fields that every console's sprites have, and returns the sprite. */
SPRQI_INLINE sprqi_sprite *sprqi_place_sprite(sprqi_plan *plan, int index, int slot,
                                              const sprqi_sat_layout *layout,
                                              const sprqi_sat_entry *entry, int size_mode) {
    sprqi_sprite *sprite = &plan->sprites[index];
    int cells = sprqi_sat_cells(layout, entry, size_mode);
    sprite->x = sprqi_sat_get(entry, layout->x) - layout->x_bias;
    sprqi_sprite_set_lines(sprite, sprqi_sat_get(entry, layout->y) - layout->y_bias,
                           (cells & 15) * 8, sprqi_sat_get(entry, layout->flip_y));
    sprite->cells = (uint8_t)(cells >> 4);
    sprite->slot = (uint8_t)slot;
    sprite->flip_x = sprqi_sat_get(entry, layout->flip_x);
    sprqi_claim claim = {(uint16_t)(cells >> 4), (uint8_t)index, false};
    plan->claims[index] = claim;
    return sprite;
}

/* Lists a sprite's columns from the screen's left. Those past its width are read, but not shown. */
SPRQI_INLINE void sprqi_set_columns(sprqi_sprite *sprite, int first_offset, int column_step) {
    int cells = sprite->cells, flipped = sprite->flip_x;
    int offset = first_offset + flipped * (cells - 1) * column_step;
    int step = (1 - 2 * flipped) * column_step;
    sprite->wraps = first_offset + cells * column_step > 0x10000;
    SPRQI_UNROLL
    for (int column = 0; column < 4; column++)
        sprite->columns[column] = (uint16_t)(offset + SPRQI_MIN(column, cells - 1) * step);
}

#define SPRQI_REQUIRE_MEMORY(desc, field, needed, error)                                           \
    SPRQI_TRY(sprqi_check_size(#field, (desc).field.data, (desc).field.size, needed, error))

#endif
