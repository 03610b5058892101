#include "io/course/course.h"

/* `texture` is the one that code loads before it calls the list. */
static sprq_status draw_model(const course_game *game, const profile_site *site, uint32_t texture,
                              course_triangles *model, sprq_error *error) {
    if (!site)
        return SPRQ_OK;
    sprq_mips_constant list;
    SPRQI_TRY(sprqi_site_read(game, site, &list, error));
    SPRQI_TRY(sprqi_course_draw(game, &list.value, 1, model, error));
    for (size_t i = 0; i < model->count; i++)
        if (model->items[i].texture.address == 0)
            model->items[i].texture.address = texture;
    return SPRQ_OK;
}

static sprq_status load_list(const course_game *game, course_list *list, sprq_error *error) {
    SPRQI_TRY(sprqi_list_locate(game, list, error));
    course_triangles drawn = {0};
    sprq_status status = sprqi_list_draw(game, list, course_records(game, list), &drawn, error);
    sprqi_free(drawn.items);
    SPRQI_TRY(status);
    return draw_model(game, list->profile->model, list->profile->texture, &list->model, error);
}

static sprq_status load_sign(const course_game *game, const profile_sign *sites, course_sign *sign,
                             sprq_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        sprq_mips_constant found;
        SPRQI_TRY(sprqi_site_read(game, sites->position[axis], &found, error));
        sign->position[axis] = found.as_float;
        if (!(found.as_float >= INT16_MIN && found.as_float <= INT16_MAX))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the site \"%s\" at 0x%zX holds %g, which is outside the world",
                              sites->position[axis]->name, found.high, found.as_float);
    }
    return draw_model(game, sites->model, 0, &sign->model, error);
}

sprq_status sprqi_course_open(sprq_bytes rom, const char *profile, int number, course_data **opened,
                              sprq_error *error) {
    course_data *course = *opened = SPRQI_NEW(course_data, 1);
    if (!course)
        return SPRQI_NO_MEMORY(error);
    const course_profile *known = &course->profile;
    SPRQI_TRY(sprqi_profile_load(&course->profile, profile, number, error));
    SPRQI_TRY(sprqi_game_load(&course->game, rom, known->number, error));
    for (size_t i = 0; i < known->list_count; i++) {
        course->lists[i].profile = &known->lists[i];
        SPRQI_TRY(sprqi_error_at(error, load_list(&course->game, &course->lists[i], error), "%s",
                                 known->lists[i].name));
    }
    for (size_t i = 0; i < known->sign_count; i++)
        SPRQI_TRY(load_sign(&course->game, &known->signs[i], &course->signs[i], error));
    SPRQI_TRY(sprqi_course_draw_scenery(course, error));
    return sprqi_course_find_textures(course, error);
}

void sprqi_course_close(course_data *course) {
    if (!course)
        return;
    for (size_t i = 0; i < PROFILE_MOST_ITEMS; i++) {
        sprqi_free(course->lists[i].model.items);
        sprqi_free(course->signs[i].model.items);
    }
    for (size_t i = 0; i < course->texture_count; i++)
        sprqi_free(course->textures[i].texels.data);
    sprqi_free(course->scenery.items);
    json_decref(course->profile.root);
    sprqi_game_release(&course->game);
    sprqi_free(course);
}
