/* What all consoles share: settings, checking a call, and handing its lines to the front end. */
#include "base/memory.h"
#include "base/pixels.h"
#include "base/tier.h"
#include "console/front_end.h"

#include <assert.h>

static_assert(SPRQ_CONSOLE_MAX_SCALE <= SPRQI_MAX_SCALE, "the compositor must reach every scale");

sprq_status sprqi_console_create(const sprqi_front_end *front_end, size_t size,
                                 sprq_console **console, sprq_error *error) {
    *console = (sprq_console *)sprqi_alloc_aligned(size);
    if (!*console)
        return SPRQI_NO_MEMORY(error);
    (*console)->front_end = front_end;
    (*console)->scale = 1;
    (*console)->compositor.plan.fields = 1;
    sprqi_compositor_set_tier(&(*console)->compositor, sprq_tier_best());
    sprq_console_reset(*console);
    return SPRQ_OK;
}

void sprq_console_destroy(sprq_console *console) {
    sprqi_free_aligned(console);
}

void sprq_console_reset(sprq_console *console) {
    if (!console)
        return;
    memset(console->latches, 0, sizeof console->latches);
    console->palette_is_stale = console->plan_is_stale = true;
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
    sprqi_compositor_set_tier(&console->compositor, tier);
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
    console->plan_is_stale = true;
}

void sprq_console_filter_sprites(sprq_console *console, sprq_sprite_filter filter, void *user) {
    if (!console)
        return;
    console->filter = filter;
    console->filter_user = user;
    console->filter_is_due = true;
}

sprq_console_flags sprq_console_get_flags(const sprq_console *console) {
    sprq_console_flags flags = {false, false, false, 0, 0};
    if (!console)
        return flags;
    flags.overflow = console->overflow;
    flags.collision = console->compositor.sprites_met;
    flags.hit = console->compositor.hit_line >= 0;
    if (flags.hit)
        flags.hit_x = console->compositor.hit_x, flags.hit_line = console->compositor.hit_line;
    return flags;
}

void sprq_console_clear_flags(sprq_console *console) {
    if (!console)
        return;
    console->overflow = console->compositor.sprites_met = false;
    console->compositor.hit_line = -1;
}

uint64_t sprqi_changed_of_four(uint8_t *copy, const uint8_t *memory) {
    uint64_t changed = 0;
    SPRQI_UNROLL
    for (int word = 0; word < 4; word++)
        changed |= (uint64_t)(memcmp(copy + 2 * word, memory + 2 * word, 2) != 0) << word;
    memcpy(copy, memory, 8);
    return changed;
}

void sprqi_console_plan(sprq_console *console, int count, int width, int height) {
    sprqi_plan *plan = &console->compositor.plan;
    plan->count = count;
    plan->width = width;
    plan->height = height;
    sprqi_plan_lines(plan);
    console->plan_is_stale = false;
    console->filter_is_due = true;
}

void sprqi_console_ask_filter(sprq_console *console) {
    const sprqi_plan *plan = &console->compositor.plan;
    sprqi_set hidden = {{0, 0}};
    int height = console->front_end->size(console).height;
    for (int i = 0; console->filter && i < plan->count; i++) {
        const sprqi_sprite *sprite = &plan->sprites[i];
        if (sprite->y < height && sprite->y + sprite->height > 0 &&
            console->filter(sprite->slot, sprite->x, sprite->y, console->filter_user))
            sprqi_set_add(&hidden, i);
    }
    console->compositor.hidden = hidden;
    console->filter_is_due = false;
}

static sprq_status console_use_format(sprq_console *console, sprq_pixel_format format,
                                      sprq_error *error) {
    sprq_system system = console->front_end->system;
    if (format == SPRQ_PIXEL_NATIVE8 && (system == SPRQ_SYSTEM_MD || system == SPRQ_SYSTEM_CGB))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s colours do not fit native8; use native16 or index8",
                          sprq_system_name(system));
    console->format = format;
    console->palette_is_stale = true;
    return SPRQ_OK;
}

/* Draws columns x_begin to x_end of some lines, all of which are within the picture. */
SPRQI_INLINE sprq_status console_draw(sprq_console *console, const sprq_image *image,
                                      sprq_size size, int first_line, int end_line, int x_begin,
                                      int x_end, sprq_error *error) {
    SPRQI_TRY(sprqi_image_check(image, error));
    if (first_line == end_line || x_begin == x_end)
        return SPRQ_OK;
    int scale = console->scale;
    if (image->width < size.width * scale || image->top < 0 || image->top > first_line * scale ||
        end_line * scale - image->top > image->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %dx%d from row %d, but must hold %dx%d from row %d",
                          image->width, image->height, image->top, size.width * scale,
                          (end_line - first_line) * scale, first_line * scale);
    if (image->format != console->format)
        SPRQI_TRY(console_use_format(console, image->format, error));

    if (first_line < console->compositor.plan.fields && x_begin == 0) {
        console->filter_is_due = true;
        if (console->front_end->system != SPRQ_SYSTEM_MD)
            sprq_console_clear_flags(console);
    }
    sprqi_target target = {(uint8_t *)image->pixels.data,
                           sprqi_image_pitch(image),
                           image->top,
                           image->format,
                           scale,
                           x_begin,
                           x_end};
    console->front_end->draw(console, &target, first_line, end_line);
    console->next_line = x_end == size.width ? end_line : first_line;
    console->next_x = x_end == size.width ? 0 : x_end;
    return SPRQ_OK;
}

sprq_status sprq_console_draw_frame(sprq_console *console, const sprq_image *image,
                                    sprq_error *error) {
    return sprq_console_draw_lines(console, image, 0, sprq_console_size(console).height, error);
}

sprq_status sprq_console_draw_lines(sprq_console *console, const sprq_image *image, int first,
                                    int count, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    if (first < 0 || count < 0 || count > size.height - first)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%d lines from line %d are not all within the picture's %d", count, first,
                          size.height);
    return console_draw(console, image, size, first, first + count, 0, size.width, error);
}

static SPRQI_NOINLINE sprq_status console_draw_part(sprq_console *console, const sprq_image *image,
                                                    sprq_size size, int line, int x_begin,
                                                    int x_end, sprq_error *error) {
    return console_draw(console, image, size, line, line + 1, x_begin, x_end, error);
}

sprq_status sprq_console_draw_part(sprq_console *console, const sprq_image *image, int line,
                                   int x_begin, int x_end, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    SPRQI_TRY(sprqi_check_range("line", line, 0, size.height - 1, error));
    SPRQI_TRY(sprqi_check_range("x_begin", x_begin, 0, size.width, error));
    SPRQI_TRY(sprqi_check_range("x_end", x_end, x_begin, size.width, error));
    return console_draw_part(console, image, size, line, x_begin, x_end, error);
}

void sprq_console_begin_frame(sprq_console *console) {
    if (console)
        console->next_line = console->next_x = 0;
}

sprq_status sprq_console_draw_until(sprq_console *console, const sprq_image *image, int line, int x,
                                    sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    if (line >= size.height || x >= size.width)
        line = SPRQI_MIN(line, size.height - 1) + 1, x = 0;
    if (console->next_x > 0 && console->next_line < line) {
        int unfinished = console->next_line, from = SPRQI_MIN(console->next_x, size.width);
        SPRQI_TRY(console_draw_part(console, image, size, unfinished, from, size.width, error));
        console->next_line = unfinished + 1;
        console->next_x = 0;
    }
    if (console->next_line < line)
        SPRQI_TRY(
            console_draw(console, image, size, console->next_line, line, 0, size.width, error));
    if (console->next_line == line && console->next_x < x)
        return console_draw_part(console, image, size, line, console->next_x, x, error);
    return SPRQ_OK;
}
