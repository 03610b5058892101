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

sprq_status sprqi_sat_desc_check(const sprq_sat_desc **desc, sprq_sat_desc *room,
                                 sprq_error *error) {
    if (!*desc)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "desc is NULL");
    if ((*desc)->struct_size !=
        sizeof *room) { /* copying would be a tenth of a short list's time */
        SPRQI_TRY(sprqi_read_desc(room, sizeof *room, *desc, error));
        *desc = room;
    }
    return sat_check_settings(*desc, error);
}

sprq_status sprqi_sat_rules_read(const sprq_sat_desc *desc, sprqi_sat_rules *rules,
                                 sprq_error *error) {
    sprq_sat_desc room;
    SPRQI_TRY(sprqi_sat_desc_check(&desc, &room, error));
    sprqi_sat_rules_set(desc->system, desc, rules);
    return SPRQ_OK;
}

sprq_status sprq_sat_describe(const sprq_sat_desc *desc, sprq_sat_info *info, sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(info, error);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    *info = sprqi_sat_info(&rules);
    return SPRQ_OK;
}
