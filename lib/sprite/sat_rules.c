#include "sprite/sat_rules.h"

#include "base/error.h"

static SPRQI_NOINLINE sprq_status sat_refuse_side(const char *name, int side, int usual, int other,
                                                  sprq_error *error) {
    if (usual == other)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %d, but must be %d", name, side,
                          usual);
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %d, but must be %d or %d", name, side,
                      usual, other);
}

static sprq_status sat_check_settings(const sprq_sat_desc *desc, sprq_error *error) {
    if ((unsigned)desc->system >= SPRQ_SYSTEM_COUNT)
        return sprqi_check_range("system", desc->system, 0, SPRQ_SYSTEM_COUNT - 1, error);
    const sprqi_sat_layout *layout = &sprqi_systems[desc->system].sat;
    const sprqi_sprite_facts *facts = &sprqi_systems[desc->system].sprites;
    int width = desc->width, height = desc->height;
    if (desc->size_mode < 0 || desc->size_mode > facts->last_size_mode)
        return sprqi_check_range("size_mode", desc->size_mode, 0, facts->last_size_mode, error);
    /* A PC Engine program sets the width of its own screen. */
    bool any_width = desc->system == SPRQ_SYSTEM_PCE && width >= 8 && width <= facts->other_width;
    if (width != 0 && width != layout->screen_width && width != facts->other_width && !any_width)
        return sat_refuse_side("width", width, layout->screen_width, facts->other_width, error);
    if (height != 0 && height != layout->screen_height && height != facts->other_height)
        return sat_refuse_side("height", height, layout->screen_height, facts->other_height, error);
    return SPRQ_OK;
}

/* The SNES shows a sprite above the screen by wrapping from line 255, so one that starts too far up
 * would also show at the bottom. */
static void sat_find_edges(sprqi_sat_rules *rules) {
    enum { NO_EDGE = 1 << 14 };
    const sprqi_sat_layout *layout = &sprqi_systems[rules->system].sat;
    bool wraps_y = sprqi_sat_wraps_y(rules->system);
    rules->least_x = sprqi_sat_wraps_x(rules->system) ? -256 : -rules->x_bias;
    rules->most_x = rules->least_x + (1 << (layout->x.bits + layout->x_high.bits)) - 1;
    rules->least_y = rules->system == SPRQ_SYSTEM_SNES ? rules->height - 256
                     : wraps_y                         ? -NO_EDGE
                                                       : -layout->y_bias;
    rules->most_bottom = wraps_y ? 256 : (int)NO_EDGE;
}

sprq_status sprqi_sat_rules_read(const sprq_sat_desc *desc, sprqi_sat_rules *rules,
                                 sprq_error *error) {
    enum { GBA_CYCLES_WITHOUT_HBLANK = 954 };
    sprq_sat_desc copy;
    SPRQI_REQUIRE(desc, error);
    if (desc->struct_size != sizeof copy) { /* copying would be a tenth of a short list's time */
        SPRQI_TRY(sprqi_read_desc(&copy, sizeof copy, desc, error));
        desc = &copy;
    }
    SPRQI_TRY(sat_check_settings(desc, error));

    sprq_system system = desc->system;
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int width = desc->width ? desc->width : layout->screen_width;
    int md_width = system == SPRQ_SYSTEM_MD ? width : 320; /* other consoles' limits never scale */
    rules->system = system;
    rules->size_mode = desc->size_mode;
    rules->width = width;
    rules->height = desc->height ? desc->height : layout->screen_height;
    rules->entries = sprqi_md_scaled(layout->entries, md_width);
    rules->size = (size_t)sprqi_md_scaled(layout->size, md_width);
    rules->x_bias = layout->x_bias + (desc->shift_left && sprqi_sat_is_sms(system) ? 8 : 0);
    const sprqi_line_rules line = {.sprites = sprqi_md_scaled(layout->line_sprites, md_width),
                                   .budget = sprqi_md_scaled(layout->line_budget, md_width),
                                   .spend_backward = system == SPRQ_SYSTEM_SNES};
    rules->line = line;
    if (desc->free_hblank && system == SPRQ_SYSTEM_GBA)
        rules->line.budget = GBA_CYCLES_WITHOUT_HBLANK;
    rules->tier = desc->tier;
    sat_find_edges(rules);
    return SPRQ_OK;
}

sprq_status sprq_sat_describe(const sprq_sat_desc *desc, sprq_sat_info *info, sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(info, error);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    *info = sprqi_sat_info(&rules);
    return SPRQ_OK;
}
