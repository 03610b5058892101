/* What all consoles share: their life, their settings and their flags. */
#include "base/memory.h"
#include "base/tier.h"
#include "console/front_end.h"

#include <assert.h>

static_assert(SPRQ_CONSOLE_MAX_SCALE <= SPRQI_MAX_SCALE, "the compositor must reach every scale");

sprq_status sprqi_console_create(const sprqi_front_end *front_end, sprq_console **console,
                                 sprq_error *error) {
    *console = (sprq_console *)sprqi_alloc_aligned(front_end->struct_size);
    if (!*console)
        return SPRQI_NO_MEMORY(error);
    (*console)->front_end = front_end;
    (*console)->scale = (*console)->fields = (*console)->compositor.plan.line_above = 1;
    front_end->choose_kernels(&(*console)->compositor.kernels, sprq_tier_best());
    sprq_console_reset(*console);
    return SPRQ_OK;
}

void sprq_console_destroy(sprq_console *console) {
    if (console)
        sprqi_free(console->colours);
    sprqi_free_aligned(console);
}

void sprq_console_reset(sprq_console *console) {
    if (!console)
        return;
    memset(console->latches, 0, sizeof console->latches);
    console->stale = SPRQI_STALE_ALL;
    sprq_console_begin_frame(console);
    sprq_console_clear_flags(console);
}

sprq_size sprq_console_size(const sprq_console *console) {
    sprq_size none = {0, 0};
    return console ? console->front_end->size(console) : none;
}

sprq_status sprq_console_set_tier(sprq_console *console, sprq_tier tier, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    SPRQI_TRY(sprqi_tier_resolve(&tier, error));
    console->front_end->choose_kernels(&console->compositor.kernels, tier);
    return SPRQ_OK;
}

sprq_status sprq_console_set_scale(sprq_console *console, int scale, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    SPRQI_TRY(sprqi_check_range("scale", scale, 1, SPRQ_CONSOLE_MAX_SCALE, error));
    console->scale = scale;
    return SPRQ_OK;
}

void sprq_console_lift_limits(sprq_console *console, bool lifted) {
    if (!console)
        return;
    console->compositor.plan.limits_lifted = lifted;
    console->stale |= SPRQI_STALE_PLAN;
}

void sprq_console_filter_sprites(sprq_console *console, sprq_sprite_filter filter, void *user) {
    if (!console)
        return;
    console->filter = filter;
    console->filter_user = user;
    console->stale |= SPRQI_STALE_FILTER;
}

void sprq_console_hide_layers(sprq_console *console, unsigned layers) {
    if (!console)
        return;
    console->hidden_layers = layers;
    console->stale |= SPRQI_STALE_FILTER | SPRQI_STALE_REGISTERS;
}

/* Most hosts' tables are a curve for each channel, which blended lines need no loads for. */
static bool console_find_curves(const sprqi_rgb *table, sprqi_curves *curves) {
    uint8_t *red = curves->channels[0], *green = curves->channels[1], *blue = curves->channels[2];
    for (int level = 0; level < 32; level++) {
        red[level] = table[level].r;
        green[level] = table[level << 5].g;
        blue[level] = table[level << 10].b;
    }
    for (int code = 0; code < 1 << 15; code++)
        if (table[code].r != red[code & 31] || table[code].g != green[code >> 5 & 31] ||
            table[code].b != blue[code >> 10])
            return false;
    return true;
}

sprq_status sprq_console_set_colours(sprq_console *console, sprq_bytes colours, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    size_t count = console->front_end->codes;
    bool given = colours.size > 0;
    sprqi_rgb *table = NULL;
    SPRQI_TRY(sprqi_check_size("colours", colours.data, colours.size,
                               given ? count * sizeof(sprq_rgba) : 0, error));
    if (given || console->fill_usual_colours) {
        table = SPRQI_NEW(sprqi_rgb, count + 1);
        if (!table)
            return SPRQI_NO_MEMORY(error);
        for (size_t code = 0; given && code < count; code++)
            memcpy(table + code, (const sprq_rgba *)colours.data + code, sizeof *table);
        if (!given)
            console->fill_usual_colours(table);
    }
    sprqi_free(console->colours);
    console->colours = table;
    console->has_curves = table && count == 1 << 15 && console_find_curves(table, &console->curves);
    console->stale |= SPRQI_STALE_PALETTE;
    return SPRQ_OK;
}

void sprq_console_note_write(sprq_console *console, unsigned address) {
    if (console && console->front_end->note_write)
        console->front_end->note_write(console, address);
}

sprq_console_flags sprq_console_get_flags(const sprq_console *console) {
    sprq_console_flags flags = {.overflow = false};
    if (!console)
        return flags;
    const sprqi_front_end *bits = console->front_end;
    flags.overflow = console->overflow;
    flags.collision = console->collision;
    flags.hit = console->hit_line >= 0;
    if (flags.hit)
        flags.hit_x = console->hit_x, flags.hit_line = console->hit_line;
    flags.status = (uint32_t)(flags.overflow * bits->overflow_bit | flags.hit * bits->hit_bit |
                              flags.collision * bits->collision_bit |
                              console->over_budget * bits->over_budget_bit);
    return flags;
}

void sprq_console_clear_flags(sprq_console *console) {
    if (!console)
        return;
    console->overflow = console->collision = console->over_budget = false;
    console->hit_line = -1;
}

uint64_t sprqi_update_words(uint8_t *copy, const uint8_t *memory, int count, bool stale) {
    SPRQI_ASSERT(count > 0 && count <= 64 && count % 4 == 0);
    uint64_t changed = stale ? UINT64_MAX >> (64 - count) : 0;
    for (int first = 0; first < count; first += 4, copy += 8, memory += 8) {
        if (memcmp(copy, memory, 8) == 0)
            continue;
        SPRQI_UNROLL
        for (int word = 0; word < 4; word++)
            changed |= (uint64_t)(memcmp(copy + 2 * word, memory + 2 * word, 2) != 0)
                       << (first + word);
        memcpy(copy, memory, 8);
    }
    return changed;
}

void sprqi_console_ask_filter(sprq_console *console, int left, int top) {
    sprqi_compositor *compositor = &console->compositor;
    sprqi_set hidden = {{0, 0}};
    int height = console->filter ? console->front_end->size(console).height : 0;
    height = SPRQI_MIN(height, compositor->plan.height);
    for (int i = 0; console->filter && i < compositor->plan.count; i++) {
        sprqi_place place = compositor->plan.places[i];
        int y = place.y - top;
        if (place.height > 0 && y < height && y + place.height > 0 &&
            console->filter(place.slot, place.x - left, y, console->filter_user))
            sprqi_set_add(&hidden, i);
    }
    if (console->hidden_layers & SPRQ_HIDE_SPRITES)
        hidden.words[0] = hidden.words[1] = UINT64_MAX;
    compositor->hidden = hidden;
    compositor->sprites_altered = compositor->plan.limits_lifted || !sprqi_set_is_empty(hidden);
    console->stale &= ~(unsigned)SPRQI_STALE_FILTER;
}
