#include "io/course/profile.h"

static const char *const registers[] = {"zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
                                        "t0",   "t1", "t2", "t3", "t4", "t5", "t6", "t7",
                                        "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                        "t8",   "t9", "k0", "k1", "gp", "sp", "s8", "ra"};

#define CHECK_KEYS(object, error, ...)                                                             \
    do {                                                                                           \
        static const char *const keys[] = {__VA_ARGS__};                                           \
        SPRQI_TRY(sprqi_json_check_keys(object, SPRQI_NAMES(keys), error));                        \
    } while (0)

sprq_status sprqi_course_json_word(const json_t *object, const char *key, uint32_t *word,
                                   sprq_error *error) {
    const json_t *value = sprqi_json_get(object, key);
    int64_t number;
    if (json_is_string(value))
        return sprqi_json_get_hex(object, key, UINT32_MAX, word, error);
    SPRQI_TRY(sprqi_json_integer(value, key, 0, UINT32_MAX, &number, error));
    *word = (uint32_t)number;
    return SPRQ_OK;
}

static sprq_status optional_word(const json_t *object, const char *key, uint32_t *word,
                                 sprq_error *error) {
    return sprqi_json_get(object, key) ? sprqi_course_json_word(object, key, word, error) : SPRQ_OK;
}

/* A name that is safe in a path and in JSON. */
static sprq_status plain_name(const json_t *object, const char **name, sprq_error *error) {
    SPRQI_TRY(sprqi_json_get_string(object, "name", name, error));
    size_t length = strspn(*name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length > 32 || (*name)[length] || **name < '_')
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "name must be up to 32 small letters, digits and underscores, and not "
                          "start with a digit");
    return SPRQ_OK;
}

static sprq_status find_site(course_profile *profile, const json_t *object, const char *key,
                             bool may_vary, const profile_site **site, sprq_error *error) {
    sprqi_names names = {
        .rows = profile->sites, .count = profile->site_count, .row_size = sizeof *profile->sites};
    int row;
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, key), key, names, &row, error));
    if (profile->sites[row].may_vary)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the site \"%s\" is in use already",
                          profile->sites[row].name);
    profile->sites[row].may_vary = may_vary;
    *site = &profile->sites[row];
    return SPRQ_OK;
}

static sprq_status find_model(course_profile *profile, const json_t *object,
                              const profile_site **model, sprq_error *error) {
    return sprqi_json_get(object, "model")
               ? find_site(profile, object, "model", false, model, error)
               : SPRQ_OK;
}

static sprq_status read_site(course_profile *profile, const json_t *object, sprq_error *error) {
    static const char *const kinds[] = {"lone", "ori", "addiu", "lw", "access", "word"};
    CHECK_KEYS(object, error, "name", "value", "at", "low", "kind", "register");
    profile_site *site = &profile->sites[profile->site_count++];
    uint32_t high, low;
    int kind;
    SPRQI_TRY(sprqi_json_get_string(object, "name", &site->name, error));
    SPRQI_TRY(sprqi_course_json_word(object, "value", &site->expected.value, error));
    SPRQI_TRY(sprqi_course_json_word(object, "at", &high, error));
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "kind"), "kind", SPRQI_NAMES(kinds), &kind,
                                error));
    site->is_word = kind == SPRQ_MIPS_KIND_COUNT;
    site->expected.kind = site->is_word ? SPRQ_MIPS_LONE : (sprq_mips_kind)kind;
    SPRQI_TRY(sprqi_course_json_word(object, site->expected.kind == SPRQ_MIPS_LONE ? "at" : "low",
                                     &low, error));
    site->expected.high = high;
    site->expected.low = low;
    if (SPRQI_MAX(high, low) > GAME_CODE_END - 4)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it lies past the game's code");
    return site->is_word ? SPRQ_OK
                         : sprqi_json_choice(sprqi_json_get(object, "register"), "register",
                                             SPRQI_NAMES(registers), &site->expected.target, error);
}

static sprq_status read_list(course_profile *profile, const json_t *object, sprq_error *error) {
    static const char *const kinds[] = {"objects", "wide_objects", "path", "surfaces", "sections"};
    CHECK_KEYS(object, error, "name", "kind", "site", "model", "texture", "most", "scan");
    profile_list *list = &profile->lists[profile->list_count++];
    int kind;
    SPRQI_TRY(plain_name(object, &list->name, error));
    for (const profile_list *other = profile->lists; other < list; other++)
        if (strcmp(other->name, list->name) == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the name %s is taken", list->name);
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "kind"), "kind", SPRQI_NAMES(kinds), &kind,
                                error));
    list->kind = (list_kind)kind;
    SPRQI_TRY(sprqi_json_get_switch(object, "scan", &list->scan, error));
    list->most = PROFILE_MOST_RECORDS;
    if (list->kind == LIST_SECTIONS || sprqi_json_get(object, "most"))
        SPRQI_TRY(sprqi_json_get_int(object, "most", 1, PROFILE_MOST_RECORDS, &list->most, error));
    SPRQI_TRY(find_site(profile, object, "site", true, &list->site, error));
    SPRQI_TRY(find_model(profile, object, &list->model, error));
    return optional_word(object, "texture", &list->texture, error);
}

static sprq_status read_sign(course_profile *profile, const json_t *object, sprq_error *error) {
    static const char *const keys[] = {"x", "y", "z", "model"};
    SPRQI_TRY(sprqi_json_check_keys(object, SPRQI_NAMES(keys), error));
    profile_sign *sign = &profile->signs[profile->sign_count++];
    for (int axis = 0; axis < 3; axis++) {
        SPRQI_TRY(find_site(profile, object, keys[axis], true, &sign->position[axis], error));
        if (sign->position[axis]->is_word)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s must be held by instructions",
                              keys[axis]);
    }
    return find_model(profile, object, &sign->model, error);
}

static sprq_status read_texture(course_profile *profile, const json_t *object, sprq_error *error) {
    CHECK_KEYS(object, error, "name", "pointer", "address", "format", "width", "height", "tlut");
    profile_texture *texture = &profile->textures[profile->texture_count++];
    const char *format;
    SPRQI_TRY(plain_name(object, &texture->name, error));
    for (const profile_texture *other = profile->textures; other < texture; other++)
        if (strcmp(other->name, texture->name) == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the name %s is taken", texture->name);
    SPRQI_TRY(sprqi_course_json_word(object, "pointer", &texture->pointer, error));
    SPRQI_TRY(sprqi_course_json_word(object, "address", &texture->shape.address, error));
    SPRQI_TRY(optional_word(object, "tlut", &texture->shape.tlut, error));
    SPRQI_TRY(sprqi_json_get_int(object, "width", 1, 1024, &texture->shape.width, error));
    SPRQI_TRY(sprqi_json_get_int(object, "height", 1, 1024, &texture->shape.height, error));
    SPRQI_TRY(sprqi_json_get_string(object, "format", &format, error));
    if (sprq_texture_format_from_name(format, &texture->shape.format, NULL) != SPRQ_OK)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "\"%.40s\" is not a texture format", format);
    return SPRQ_OK;
}

static sprq_status read_each(course_profile *profile, const char *key, size_t most,
                             sprq_status (*read)(course_profile *, const json_t *, sprq_error *),
                             sprq_error *error) {
    const json_t *items = sprqi_json_get(profile->root, key);
    if (items)
        SPRQI_TRY(sprqi_json_expect(items, key, JSON_ARRAY, error));
    if (json_array_size(items) > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "there are more than %zu %s", most, key);
    for (size_t i = 0; i < json_array_size(items); i++)
        SPRQI_TRY(sprqi_error_at(error, read(profile, json_array_get(items, i), error), "%s[%zu]",
                                 key, i));
    return SPRQ_OK;
}

static sprq_status read_profile(course_profile *profile, int number, sprq_error *error) {
    const json_t *root = profile->root;
    const char *course;
    int version;
    SPRQI_TRY(sprqi_json_get_int(root, "version", 1, 1, &version, error));
    CHECK_KEYS(root, error, "version", "course", "most_objects", "sites", "lists", "signs",
               "textures", "drawing_order");
    SPRQI_TRY(sprqi_json_get_string(root, "course", &course, error));
    if (sprqi_course_number(course, &profile->number, NULL) != SPRQ_OK)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "\"%.40s\" is not a course", course);
    if (number >= 0 && number != profile->number)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it is for %s, not %s", course,
                          sprq_course_name(number));
    if (sprqi_json_get(root, "most_objects"))
        SPRQI_TRY(sprqi_json_get_int(root, "most_objects", 0, PROFILE_MOST_RECORDS,
                                     &profile->most_objects, error));
    profile->drawing_order = sprqi_json_get(root, "drawing_order");
    SPRQI_TRY(read_each(profile, "sites", PROFILE_MOST_SITES, read_site, error));
    SPRQI_TRY(read_each(profile, "lists", PROFILE_MOST_ITEMS, read_list, error));
    SPRQI_TRY(read_each(profile, "signs", PROFILE_MOST_ITEMS, read_sign, error));
    return read_each(profile, "textures", PROFILE_MOST_ITEMS, read_texture, error);
}

sprq_status sprqi_profile_load(course_profile *profile, const char *path, int number,
                               sprq_error *error) {
    profile->most_objects = PROFILE_MOST_RECORDS;
    if (path) {
        SPRQI_TRY(sprqi_json_load(path, &profile->root, error));
        return sprqi_error_at(error, read_profile(profile, number, error), "%s", path);
    }
    json_t *all, *one;
    size_t i;
    profile->number = SPRQI_MAX(number, 0);
    const char *text = (const char *)sprqi_course_profiles;
    SPRQI_TRY(sprqi_json_parse(sprqi_bytes(text, strlen(text)), &all, error));
    json_array_foreach(all, i, one) {
        const char *course = json_string_value(json_object_get(one, "course"));
        if (!profile->root && course && strcmp(course, sprq_course_name(profile->number)) == 0)
            profile->root = json_incref(one);
    }
    json_decref(all);
    return profile->root ? read_profile(profile, profile->number, error) : SPRQ_OK;
}
