/* Reading a course's folder for edits. */
#include "io/course/course.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <dirent.h>

typedef struct course_build {
    const char *folder;
    json_t *manifest, *read_only;
    course_data *course;
    course_patch patch;
    size_t objects, old_objects;
} course_build;

static sprq_status path_of(const course_build *job, const char *name, sprqi_path *path,
                           sprq_error *error) {
    return sprqi_path_format(path, error, "%s/%s", job->folder, name);
}

static sprq_status read_manifest(course_build *job, int *number, sprq_error *error) {
    static const char *const keys[] = {"version", "course", "read_only"};
    const char *course;
    int version;
    SPRQI_TRY(sprqi_json_get_int(job->manifest, "version", 1, 1, &version, error));
    SPRQI_TRY(sprqi_json_check_keys(job->manifest, SPRQI_NAMES(keys), error));
    SPRQI_TRY(sprqi_json_get_string(job->manifest, "course", &course, error));
    if (sprqi_course_number(course, number, NULL) != SPRQ_OK)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "\"%.40s\" is not a course", course);
    job->read_only = sprqi_json_get(job->manifest, "read_only");
    return sprqi_json_expect(job->read_only, "read_only", JSON_OBJECT, error);
}

static sprq_status check_read_only(const course_build *job, const char *name, const char *path,
                                   sprq_error *error) {
    uint32_t expected, found;
    sprq_blob content;
    SPRQI_TRY(sprqi_course_json_word(job->read_only, name, &expected, error));
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path, 0, &content, error));
    sprq_status status =
        sprqi_course_fingerprint(name, sprqi_bytes(content.data, content.size), &found, error);
    sprq_blob_free(&content);
    if (status == SPRQ_ERROR_MEMORY || (status == SPRQ_OK && found == expected))
        return status;
    return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                      "%s has been edited, but cannot be put back; restore it or remove it", path);
}

static bool is_editable(const course_data *course, const char *name) {
    bool found = sprqi_same_name(name, COURSE_MANIFEST_FILE) ||
                 (course->profile.sign_count > 0 && sprqi_same_name(name, COURSE_SIGNS_FILE));
    for (size_t i = 0; i < course->profile.list_count; i++)
        found |= strcmp(name, sprqi_list_file(&course->lists[i])) == 0;
    for (size_t i = 0; i < course->texture_count; i++)
        found |= strcmp(name, course->textures[i].file) == 0;
    return found;
}

/* Whether a name is that of a picture, a model or JSON. If the course has no such file, it is an
 * edit that would be lost. Other files, such as an editor's own, are ignored. */
static bool is_exported(const char *name) {
    static const char *const endings[] = {".json", ".png",  ".bmp", ".gif", ".jpeg", ".jpg", ".tga",
                                          ".webp", ".gltf", ".glb", ".dae", ".fbx",  ".obj"};
    bool found = false;
    for (size_t i = 0; i < SPRQI_COUNT(endings); i++)
        found |= sprqi_ends_with(name, endings[i]);
    return found;
}

static sprq_status check_file(const course_build *job, const char *name, sprq_error *error) {
    sprqi_path path;
    SPRQI_TRY(path_of(job, name, &path, error));
    if (json_object_get(job->read_only, name))
        return check_read_only(job, name, path.text, error);
    if (!is_exported(name) || is_editable(job->course, name))
        return SPRQ_OK;
    return SPRQI_FAIL(
        error, SPRQ_ERROR_UNSUPPORTED,
        "%s cannot be put back: with this ROM and profile, the course has no such file", path.text);
}

static sprq_status check_folder(const course_build *job, const char *prefix, sprq_error *error) {
    sprqi_path path;
    SPRQI_TRY(path_of(job, prefix, &path, error));
    DIR *folder = opendir(path.text);
    if (!folder)
        return job->course->texture_count ? sprqi_path_fail("read", path.text, error) : SPRQ_OK;
    sprq_status status = SPRQ_OK;
    for (const struct dirent *entry; status == SPRQ_OK && (entry = readdir(folder));) {
        status = sprqi_path_format(&path, error, "%s%s", prefix, entry->d_name);
        if (status == SPRQ_OK && entry->d_name[0] != '.')
            status = check_file(job, path.text, error);
    }
    closedir(folder);
    return status;
}

static sprq_status build_texture(course_build *job, const course_texture *texture,
                                 sprq_error *error) {
    sprqi_path path;
    sprq_blob texels;
    SPRQI_TRY(path_of(job, texture->file, &path, error));
    SPRQI_TRY(sprqi_course_texture_edit(texture, path.text, &texels, error));
    sprq_status status = texels.data
                             ? sprqi_patch_texture(&job->patch, texture,
                                                   sprqi_bytes(texels.data, texels.size), error)
                             : SPRQ_OK;
    sprq_blob_free(&texels);
    return sprqi_error_at(error, status, "%s", path.text);
}

static sprq_status build_records(course_build *job, const course_list *list, sprq_bytes records,
                                 sprq_error *error) {
    sprq_bytes old = course_records(&job->course->game, list);
    if (course_has_objects(list)) {
        job->objects += records.size / list->record_size;
        job->old_objects += list->count;
    }
    if (records.size == old.size && memcmp(records.data, old.data, old.size) == 0)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_list_check(job->course, list, records, error));
    return sprqi_patch_list(&job->patch, list, records, error);
}

static sprq_status build_list(course_build *job, const course_list *list, const json_t *root,
                              sprq_error *error) {
    const char *name = list->profile->name;
    sprqi_builder records = {0};
    sprq_status status = sprqi_list_parse(list, sprqi_json_get(root, name), &records, error);
    if (status == SPRQ_OK)
        status = sprqi_error_at(
            error, build_records(job, list, sprqi_bytes(records.data, records.size), error), "%s",
            name);
    sprqi_free(records.data);
    return status;
}

static sprq_status build_lists(course_build *job, const char *file, const json_t *root,
                               sprq_error *error) {
    const course_data *course = job->course;
    const char *names[PROFILE_MOST_ITEMS];
    sprqi_names keys = {.rows = names, .count = 0, .row_size = sizeof *names};
    for (size_t i = 0; i < course->profile.list_count; i++)
        if (strcmp(sprqi_list_file(&course->lists[i]), file) == 0)
            names[keys.count++] = course->lists[i].profile->name;
    SPRQI_TRY(sprqi_json_check_keys(root, keys, error));
    for (size_t i = 0; i < course->profile.list_count; i++)
        if (strcmp(sprqi_list_file(&course->lists[i]), file) == 0)
            SPRQI_TRY(build_list(job, &course->lists[i], root, error));
    if (job->objects > SPRQI_MAX(job->old_objects, (size_t)course->profile.most_objects))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "there are %zu objects, but the game has room for %d", job->objects,
                          course->profile.most_objects);
    return SPRQ_OK;
}

static sprq_status build_sign(course_build *job, size_t number, const json_t *given,
                              sprq_error *error) {
    static const char *const axes[] = {"x", "y", "z"};
    SPRQI_TRY(sprqi_json_check_keys(given, SPRQI_NAMES(axes), error));
    for (int axis = 0; axis < 3; axis++) {
        const json_t *value = sprqi_json_get(given, axes[axis]);
        double position = json_number_value(value);
        if (!json_is_number(value) || position < INT16_MIN || position > INT16_MAX)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s must be a number from %d to %d",
                              axes[axis], INT16_MIN, INT16_MAX);
        if ((float)position == job->course->signs[number].position[axis])
            continue;
        const profile_site *site = job->course->profile.signs[number].position[axis];
        sprq_buffer code = {job->course->game.rom.data, GAME_CODE_END};
        sprq_status status = sprq_mips_write_float(code, site->expected.high, site->expected.low,
                                                   (float)position, error);
        SPRQI_TRY(sprqi_error_at(error, status, "the site \"%s\"", site->name));
        job->patch.changed = true;
    }
    return SPRQ_OK;
}

static sprq_status build_signs(course_build *job, const json_t *root, sprq_error *error) {
    static const char *const keys[] = {"signs"};
    const json_t *signs = sprqi_json_get(root, "signs");
    size_t count = job->course->profile.sign_count;
    SPRQI_TRY(sprqi_json_check_keys(root, SPRQI_NAMES(keys), error));
    SPRQI_TRY(sprqi_json_expect(signs, "signs", JSON_ARRAY, error));
    if (json_array_size(signs) != count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "there are %zu signs, but the game's code places exactly %zu",
                          json_array_size(signs), count);
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(sprqi_error_at(error, build_sign(job, i, json_array_get(signs, i), error),
                                 "signs[%zu]", i));
    return SPRQ_OK;
}

static sprq_status build_json(course_build *job, const char *file, sprq_error *error) {
    if (!is_editable(job->course, file))
        return SPRQ_OK;
    sprqi_path path;
    json_t *root;
    SPRQI_TRY(path_of(job, file, &path, error));
    SPRQI_TRY(sprqi_json_load(path.text, &root, error));
    sprq_status status = strcmp(file, COURSE_SIGNS_FILE) == 0 ? build_signs(job, root, error)
                                                              : build_lists(job, file, root, error);
    json_decref(root);
    return sprqi_error_at(error, status, "%s", path.text);
}

static sprq_status build_course(course_build *job, sprq_bytes rom, const char *profile,
                                sprq_blob *new_rom, sprq_error *error) {
    sprqi_path path;
    int number = 0;
    SPRQI_TRY(path_of(job, COURSE_MANIFEST_FILE, &path, error));
    SPRQI_TRY(sprqi_json_load(path.text, &job->manifest, error));
    SPRQI_TRY(sprqi_error_at(error, read_manifest(job, &number, error), "%s", path.text));
    SPRQI_TRY(sprqi_course_open(rom, profile, number, &job->course, error));
    course_data *course = job->course;
    job->patch.game = &course->game;
    for (size_t i = 0; i < course->profile.site_count; i++) {
        sprq_mips_constant found;
        SPRQI_TRY(sprqi_site_read(&course->game, &course->profile.sites[i], &found, error));
    }
    SPRQI_TRY(check_folder(job, "", error));
    SPRQI_TRY(check_folder(job, COURSE_TEXTURE_FOLDER, error));
    for (size_t i = 0; i < course->texture_count; i++)
        SPRQI_TRY(build_texture(job, &course->textures[i], error));
    for (size_t i = 0; i < SPRQI_COUNT(course_list_files); i++)
        SPRQI_TRY(build_json(job, course_list_files[i], error));
    SPRQI_TRY(build_json(job, COURSE_SIGNS_FILE, error));
    return sprqi_patch_finish(&job->patch, new_rom, error);
}

sprq_status sprq_course_build(sprq_bytes rom, const char *profile, const char *folder,
                              sprq_blob *new_rom, sprq_error *error) {
    SPRQI_REQUIRE(new_rom, error);
    *new_rom = (sprq_blob){0};
    SPRQI_REQUIRE(folder, error);
    course_build job = {.folder = folder};
    sprq_status status = build_course(&job, rom, profile, new_rom, error);
    sprqi_course_close(job.course);
    json_decref(job.manifest);
    return status;
}
