/* What a console's front end gives the shared code, and gets from it. */
#ifndef SPRQI_FRONT_END_H
#define SPRQI_FRONT_END_H

#include "base/error.h"
#include "compose/layer.h"
#include "compose/show.h"
#include "sprite/sat_layouts.h"
#include "sprq/console.h"

enum { SPRQI_MAX_LATCHES = 72 };

typedef struct sprqi_front_end {
    sprq_system system;
    size_t struct_size; /* of the front end's own struct, which starts with a sprq_console */
    void (*choose_kernels)(sprqi_kernels *kernels, sprq_tier tier);
    sprq_size (*size)(const sprq_console *console);
    /* Draws some lines, all of which are within the picture. */
    void (*draw)(sprq_console *console, sprqi_target *target, int first_line, int end_line);
    void (*note_write)(sprq_console *console, unsigned address); /* may be NULL */
    unsigned codes; /* every native code is below this */
    bool fits_native8, fits_index8;
    bool keeps_flags;                                              /* from one frame to the next */
    uint8_t overflow_bit, collision_bit, hit_bit, over_budget_bit; /* of the status register */
    /* Every saved state has this many latches, and at least 8. A whole one has the further ones. */
    int latches, further_latches;
} sprqi_front_end;

/* What must be worked out afresh, whatever memory holds. */
enum {
    SPRQI_STALE_REGISTERS = 1,
    SPRQI_STALE_PALETTE = 2,
    SPRQI_STALE_PLAN = 4,
    SPRQI_STALE_TABLE = 8,
    SPRQI_STALE_FILTER = 16,
    SPRQI_STALE_ALL = 31
};

struct sprq_console {
    const sprqi_front_end *front_end;
    unsigned stale;
    sprq_pixel_format format;
    sprq_image checked_image; /* the last that was fit, and its layout */
    size_t pitch;
    int pixel_size;
    int scale;
    int fields; /* the rows of the picture that make one line of the chip: 2 if interlaced */
    unsigned hidden_layers;

    /* Saved with the state. A front end must accept any value in its latches. */
    int next_line, next_x;
    bool overflow, collision, over_budget;
    int hit_x, hit_line; /* the line is -1 until there is a hit */
    uint16_t latches[SPRQI_MAX_LATCHES];
    sprq_buffer
        latched_table; /* the front end's copy of a sprite table that is read a line early */

    sprqi_rgb *colours; /* by native code, if they are not the front end's */
    void (*fill_usual_colours)(sprqi_rgb *colours); /* for a front end whose own are such a table */
    bool has_curves; /* those colours are of 15-bit codes, and no channel bears on another */
    sprqi_curves curves;
    sprq_sprite_filter filter;
    void *filter_user;

    sprqi_compositor compositor;
};

SPRQI_PRIVATE sprq_status sprqi_console_create(const sprqi_front_end *front_end,
                                               sprq_console **console, sprq_error *error);

/* Says whether something is stale, and takes it that the caller will now see to it. */
SPRQI_INLINE bool sprqi_take_stale(sprq_console *console, unsigned what) {
    if (!(console->stale & what))
        return false;
    console->stale &= ~what;
    return true;
}

/* Says whether memory differs from the copy that something was worked out from. */
SPRQI_INLINE bool sprqi_differs(const sprq_console *console, const void *copy, const void *memory,
                                size_t size) {
    if (size < 64)
        return memcmp(copy, memory, size) != 0;
    return !console->compositor.kernels.same((const uint8_t *)copy, (const uint8_t *)memory, size);
}

/* The same, and it brings the copy up to date. */
SPRQI_INLINE bool sprqi_changed(const sprq_console *console, void *copy, const void *memory,
                                size_t size) {
    if (!sprqi_differs(console, copy, memory, size))
        return false;
    memcpy(copy, memory, size);
    return true;
}

/* Brings a copy of up to 64 words, a multiple of 4, up to date. Returns a bit for each that
 * differed, or with `stale` for all. */
SPRQI_PRIVATE uint64_t sprqi_update_words(uint8_t *copy, const uint8_t *memory, int count,
                                          bool stale);

/* A palette entry in the output's format. `usual` is the colour unless the host has its own. */
SPRQI_INLINE sprqi_pixel sprqi_console_pixel(const sprq_console *console, sprq_rgba usual,
                                             unsigned code, unsigned index) {
    return sprqi_pixel_encode(console->format,
                              console->colours ? sprqi_opaque_rgb(console->colours[code]) : usual,
                              code, index);
}

/* How a front end with 15-bit codes shows them. */
SPRQI_INLINE sprqi_code_output sprqi_console_code_output(const sprq_console *console,
                                                         unsigned gain) {
    sprqi_code_output output = {.format = console->format,
                                .gain = gain,
                                .colours = console->colours,
                                .curves = console->has_curves ? &console->curves : NULL};
    return output;
}

/* For a chip that prepares each line's sprites during the line above. Returns the line before which
 * the front end must copy the sprite table, which may be the one after the call's last, or -1.
 * `differs` says that the table has changed since its last copy. */
SPRQI_INLINE int sprqi_console_latch_line(const sprq_console *console, const sprqi_target *target,
                                          int first_line, int width, bool differs) {
    if (console->stale & SPRQI_STALE_TABLE)
        return first_line;
    if (!differs)
        return -1;
    bool follows = (unsigned)(first_line - console->next_line) < (unsigned)console->fields;
    if (!follows || (first_line < console->fields && target->x_begin == 0))
        return first_line;
    return target->x_end == width ? first_line + 1 : -1;
}

/* Says that the front end has made that copy. */
SPRQI_INLINE void sprqi_console_latched(sprq_console *console) {
    console->stale = (console->stale & ~(unsigned)SPRQI_STALE_TABLE) | SPRQI_STALE_PLAN;
}

/* Plans the lines for the sprites that a front end has just put in the plan. */
SPRQI_INLINE void sprqi_console_plan(sprq_console *console, int count, int width, int height) {
    sprqi_sprites_plan(&console->compositor, count, width, height);
    console->stale |= SPRQI_STALE_FILTER;
}

/* Asks which sprites to hide. The picture's top left corner is at `left`, `top` of the plan. */
SPRQI_PRIVATE void sprqi_console_ask_filter(sprq_console *console, int left, int top);

/* Must come before a line's sprites are drawn. */
SPRQI_INLINE void sprqi_console_filter(sprq_console *console) {
    if (console->stale & SPRQI_STALE_FILTER)
        sprqi_console_ask_filter(console, 0, 0);
}

/* Fills in what every console's sprites have in the same way, and returns the sprite. */
SPRQI_INLINE sprqi_sprite *sprqi_place_sprite(sprqi_plan *plan, int index, sprqi_place place,
                                              bool flip_x, unsigned row_flip) {
    const sprqi_demand demand = {.cost = (uint16_t)(place.width / 8), .turn = (uint8_t)index};
    const sprqi_sprite sprite = {.x = place.x,
                                 .top = (uint8_t)place.y,
                                 .row_flip = (uint8_t)row_flip,
                                 .width = place.width,
                                 .flip_x = flip_x};
    plan->places[index] = place;
    plan->demands[index] = demand;
    plan->sprites[index] = sprite;
    return &plan->sprites[index];
}

/* Where an entry of the table puts its sprite, if positions do not wrap. */
SPRQI_INLINE sprqi_place sprqi_place_of(const sprqi_sat_layout *layout,
                                        const sprqi_sat_entry *entry, int slot, int size_mode) {
    int cells = sprqi_sat_cells(layout, entry, size_mode);
    sprqi_place place = {.x = (int16_t)(sprqi_sat_get(entry, layout->x) - layout->x_bias),
                         .y = (int16_t)(sprqi_sat_get(entry, layout->y) - layout->y_bias),
                         .width = (uint8_t)((cells >> 4) * 8),
                         .height = (uint8_t)((cells & 15) * 8),
                         .slot = (uint8_t)slot,
                         .cut_step = 8};
    return place;
}

#define SPRQI_REQUIRE_MEMORY(desc, field, needed, error)                                           \
    SPRQI_TRY(sprqi_check_size(#field, (desc).field.data, (desc).field.size, needed, error))

#endif
