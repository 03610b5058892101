/* Writing a course's folder. */
#include "io/course/course.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <unistd.h>

enum { MOST_FILES = COURSE_MOST_TEXTURES + 16 };

/* All the files are made in memory before any is written. */
typedef struct extraction {
    course_data *course;
    json_t *fingerprints;
    size_t count;
    const char *names[MOST_FILES];
    sprq_blob contents[MOST_FILES];
    sprqi_path paths[MOST_FILES];
    sprq_file missing[MOST_FILES];
} extraction;

/* Returns the place for a new file's content. */
static sprq_blob *add_file(extraction *job, const char *name) {
    job->names[job->count] = name;
    return &job->contents[job->count++];
}

/* Takes `root`. */
static sprq_status add_json(extraction *job, const char *name, json_t *root, sprq_error *error) {
    sprq_status status =
        root ? sprqi_json_format(root, add_file(job, name), error) : SPRQI_NO_MEMORY(error);
    json_decref(root);
    return status;
}

static sprq_status add_lists(extraction *job, const char *file, sprq_error *error) {
    const course_data *course = job->course;
    sprqi_builder text = {0};
    for (size_t i = 0; i < course->profile.list_count; i++)
        if (strcmp(sprqi_list_file(&course->lists[i]), file) == 0) {
            sprqi_builder_printf(&text, "%s", text.size ? ",\n" : "{\n");
            sprqi_list_print(course, &course->lists[i], &text);
        }
    if (text.size == 0 && !text.failed)
        return SPRQ_OK;
    sprqi_builder_printf(&text, "\n}\n");
    return sprqi_builder_finish(&text, add_file(job, file), error);
}

static json_t *describe_signs(const course_data *course) {
    json_t *list = json_array();
    for (size_t i = 0; i < course->profile.sign_count; i++) {
        const float *at = course->signs[i].position;
        list = sprqi_json_append(list, json_pack("{sf sf sf}", "x", at[0], "y", at[1], "z", at[2]));
    }
    return json_pack("{so}", "signs", list);
}

static json_t *describe_textures(const course_data *course) {
    json_t *list = json_array();
    for (size_t i = 0; i < course->texture_count; i++) {
        const course_texture *texture = &course->textures[i];
        list = sprqi_json_append(list,
                                 json_pack("{ss so ss si si sb}", "file", texture->file, "address",
                                           json_sprintf("0x%08X", texture->shape.address), "format",
                                           sprq_texture_format_name(texture->shape.format), "width",
                                           texture->shape.width, "height", texture->shape.height,
                                           "guessed", texture->guessed));
    }
    return json_pack("{so}", "textures", list);
}

static sprq_status add_views(extraction *job, sprq_error *error) {
    const course_data *course = job->course;
    sprq_blob *text = add_file(job, COURSE_MODEL_FILE);
    SPRQI_TRY(sprqi_course_model(course, text, add_file(job, COURSE_MESH_FILE), error));
    SPRQI_TRY(sprqi_course_map(course, add_file(job, "map.png"), error));
    SPRQI_TRY(add_json(job, "textures.json", describe_textures(course), error));
    if (course->profile.drawing_order)
        SPRQI_TRY(add_json(job, "drawing_order.json",
                           json_pack("{sO}", "drawing_order", course->profile.drawing_order),
                           error));
    job->fingerprints = json_object();
    for (size_t i = 0; i < job->count; i++) {
        uint32_t fingerprint;
        sprq_bytes content = {job->contents[i].data, job->contents[i].size};
        SPRQI_TRY(sprqi_course_fingerprint(job->names[i], content, &fingerprint, error));
        if (json_object_set_new(job->fingerprints, job->names[i],
                                json_sprintf("0x%08X", fingerprint)))
            return SPRQI_NO_MEMORY(error);
    }
    return add_json(job, COURSE_MANIFEST_FILE,
                    json_pack("{si ss sO}", "version", 1, "course",
                              sprq_course_name(course->game.number), "read_only",
                              job->fingerprints),
                    error);
}

static sprq_status add_editable_files(extraction *job, sprq_error *error) {
    const course_data *course = job->course;
    for (size_t i = 0; i < SPRQI_COUNT(course_list_files); i++)
        SPRQI_TRY(add_lists(job, course_list_files[i], error));
    if (course->profile.sign_count > 0)
        SPRQI_TRY(add_json(job, COURSE_SIGNS_FILE, describe_signs(course), error));
    for (size_t i = 0; i < course->texture_count; i++)
        SPRQI_TRY(sprqi_course_texture_png(&course->textures[i],
                                           add_file(job, course->textures[i].file), error));
    return SPRQ_OK;
}

static sprq_status check_unedited(const char *path, const sprq_blob *content, sprq_error *error) {
    sprq_blob old;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_UPKEEP, path, 0, &old, error));
    bool same = old.size == content->size && memcmp(old.data, content->data, old.size) == 0;
    sprq_blob_free(&old);
    return same ? SPRQ_OK
                : SPRQI_FAIL(error, SPRQ_ERROR_FILE,
                             "%s is there already and differs, so it may hold edits; remove it, or "
                             "extract to another folder",
                             path);
}

static sprq_status write_missing_files(extraction *job, const char *folder, sprq_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++) {
        sprqi_path *path = &job->paths[count];
        SPRQI_TRY(sprqi_path_format(path, error, "%s/%s", folder, job->names[i]));
        if (access(path->text, F_OK) == 0)
            SPRQI_TRY(check_unedited(path->text, &job->contents[i], error));
        else
            job->missing[count++] =
                (sprq_file){path->text, {job->contents[i].data, job->contents[i].size}};
    }
    sprqi_path textures;
    SPRQI_TRY(sprqi_path_format(&textures, error, "%s/" COURSE_TEXTURE_FOLDER, folder));
    SPRQI_TRY(sprqi_path_make_folder(textures.text, error));
    return sprq_files_write(job->missing, count, error);
}

sprq_status sprq_course_extract(sprq_bytes rom, const char *course, const char *profile,
                                const char *folder, sprq_error *error) {
    int number = -1;
    if (!folder || !*folder)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the folder has no name");
    if (course)
        SPRQI_TRY(sprqi_course_number(course, &number, error));
    extraction *job = SPRQI_NEW(extraction, 1);
    if (!job)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = sprqi_course_open(rom, profile, number, &job->course, error);
    if (status == SPRQ_OK)
        status = add_views(job, error);
    if (status == SPRQ_OK)
        status = add_editable_files(job, error);
    if (status == SPRQ_OK)
        status = write_missing_files(job, folder, error);
    for (size_t i = 0; i < job->count; i++)
        sprq_blob_free(&job->contents[i]);
    json_decref(job->fingerprints);
    sprqi_course_close(job->course);
    sprqi_free(job);
    return status;
}
