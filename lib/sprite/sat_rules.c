#include "sprite/sat_rules.h"

#include "base/error.h"

static sprq_status sat_choose_side(const char *name, int wanted, int usual, int other, int *side,
                                   sprq_error *error) {
    *side = wanted ? wanted : usual;
    if (*side == usual || *side == other)
        return SPRQ_OK;
    if (usual == other)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %d, but must be %d", name, wanted,
                          usual);
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %d, but must be %d or %d", name, wanted,
                      usual, other);
}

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
    sprq_sat_desc wanted;
    SPRQI_REQUIRE(desc, error);
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    SPRQI_TRY(sprqi_check_range("system", wanted.system, 0, SPRQ_SYSTEM_COUNT - 1, error));
    const sprqi_sat_layout *layout = &sprqi_systems[wanted.system].sat;
    sprqi_sprite_facts settings = sprqi_systems[wanted.system].sprites;
    SPRQI_TRY(sprqi_check_range("size_mode", wanted.size_mode, 0, settings.last_size_mode, error));
    if (wanted.system == SPRQ_SYSTEM_PCE && wanted.width >= 8 && wanted.width <= 512)
        settings.other_width = wanted.width;
    SPRQI_TRY(sat_choose_side("width", wanted.width, layout->screen_width, settings.other_width,
                              &rules->width, error));
    SPRQI_TRY(sat_choose_side("height", wanted.height, layout->screen_height, settings.other_height,
                              &rules->height, error));

    int width = wanted.system == SPRQ_SYSTEM_MD ? rules->width : 320; /* others never scale */
    rules->system = wanted.system;
    rules->size_mode = wanted.size_mode;
    rules->entries = sprqi_md_scaled(layout->entries, width);
    rules->size = (size_t)sprqi_md_scaled(layout->size, width);
    rules->x_bias = layout->x_bias + (wanted.shift_left && sprqi_sat_is_sms(wanted.system) ? 8 : 0);
    const sprqi_line_rules line = {.sprites = sprqi_md_scaled(layout->line_sprites, width),
                                   .budget = sprqi_md_scaled(layout->line_budget, width),
                                   .spend_backward = wanted.system == SPRQ_SYSTEM_SNES};
    rules->line = line;
    if (wanted.free_hblank && wanted.system == SPRQ_SYSTEM_GBA)
        rules->line.budget = 954;
    rules->tier = wanted.tier;
    sat_find_edges(rules);
    return SPRQ_OK;
}

sprq_status sprq_sat_describe(const sprq_sat_desc *desc, sprq_sat_info *info, sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(info, error);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    sprq_sat_info described = {rules.size,   rules.entries,      rules.width,
                               rules.height, rules.line.sprites, rules.line.budget};
    *info = described;
    return SPRQ_OK;
}
