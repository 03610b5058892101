#include "io/mod/folder.h"

#include "base/bytes.h"
#include "base/error.h"
#include "sprq/io/file.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool climbs_out(const char *name) {
    int depth = 0;
    if (name[0] == '/' || (name[0] && name[1] == ':'))
        return true;
    for (size_t length; *name && depth >= 0; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0)
            depth--;
        else if (length > 1 || (length == 1 && *name != '.'))
            depth++;
    }
    return depth < 0;
}

static sprq_status join(const sprqi_folder *folder, const char *name, sprqi_path *path,
                        sprq_error *error) {
    const char *slash = sprqi_ends_with(folder->path, "/") ? "" : "/";
    SPRQI_TRY(sprqi_path_format(path, error, "%s%s%s", folder->path, slash, name));
    char *inside = path->text + strlen(path->text) - strlen(name);
    for (char *at = inside; (at = strchr(at, '\\'));)
        *at = '/';
    if (climbs_out(inside))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "\"%s\" is outside the pack's folder", name);
    return SPRQ_OK;
}

/* A file that does not exist is judged by its folder, and is harmless if that does not either. */
static sprq_status confine(sprqi_folder *folder, const char *path, sprq_error *error) {
    sprqi_path parent, real;
    struct stat about;
    bool exists = stat(path, &about) == 0;
    SPRQI_TRY(sprqi_path_beside(path, ".", &parent, error));
    if (!exists && stat(parent.text, &about) != 0)
        return SPRQ_OK;
    if (!realpath(exists ? path : parent.text, real.text) ||
        (!folder->real.text[0] && !realpath(folder->path, folder->real.text)))
        return sprqi_path_fail("find", path, error);
    size_t length = strlen(folder->real.text);
    if (length > 1 && (strncmp(real.text, folder->real.text, length) != 0 ||
                       (real.text[length] != '/' && real.text[length] != 0)))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is a link to outside the pack's folder",
                          path);
    if (exists && !S_ISREG(about.st_mode))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is not an ordinary file", path);
    return SPRQ_OK;
}

sprq_status sprqi_folder_locate(sprqi_folder *folder, const char *name, sprqi_path *path,
                                sprq_error *error) {
    SPRQI_TRY(join(folder, name, path, error));
    return confine(folder, path->text, error);
}

bool sprqi_folder_has(sprqi_folder *folder, const char *name) {
    sprqi_path path;
    struct stat about;
    if (join(folder, name, &path, NULL) != SPRQ_OK)
        return false;
    if (lstat(path.text, &about) == 0)
        return true;
    /* Looking again closes the gap in which it could have come unnoticed. */
    return folder->watch && sprqi_watch_add(folder->watch, path.text, NULL) == SPRQ_OK &&
           lstat(path.text, &about) == 0;
}

sprq_bytes sprqi_folder_stamp(sprqi_folder *folder, const char *name) {
    sprqi_path path;
    bool watched = folder->watch && join(folder, name, &path, NULL) == SPRQ_OK &&
                   sprqi_watch_add(folder->watch, path.text, NULL) == SPRQ_OK;
    return watched ? sprqi_watch_last_stamp(folder->watch) : (sprq_bytes){0};
}

static sprq_status read_watched(sprqi_folder *folder, const char *path, bool confined,
                                size_t max_size, sprq_blob *content, sprq_error *error) {
    if (folder->watch)
        SPRQI_TRY(sprqi_watch_add(folder->watch, path, error));
    if (confined)
        SPRQI_TRY(confine(folder, path, error));
    SPRQI_TRY(sprq_file_read(path, max_size, content, error));
    if (folder->watch)
        sprqi_watch_note_content(folder->watch, sprqi_bytes(content->data, content->size));
    return SPRQ_OK;
}

sprq_status sprqi_folder_read(sprqi_folder *folder, const char *name, sprq_blob *content,
                              sprq_error *error) {
    sprqi_path path;
    *content = (sprq_blob){0};
    SPRQI_TRY(join(folder, name, &path, error));
    return read_watched(folder, path.text, true, SPRQI_FOLDER_MAX_FILE, content, error);
}

static sprq_status read_json(sprqi_folder *folder, const char *path, bool confined, json_t **root,
                             sprq_error *error) {
    sprq_blob text;
    SPRQI_TRY(read_watched(folder, path, confined, SPRQI_JSON_MAX_SIZE, &text, error));
    sprq_status status = sprqi_json_parse(sprqi_bytes(text.data, text.size), root, error);
    sprq_blob_free(&text);
    return sprqi_error_at(error, status, "%s", path);
}

sprq_status sprqi_folder_read_json(sprqi_folder *folder, const char *name, json_t **root,
                                   sprq_error *error) {
    sprqi_path path;
    SPRQI_TRY(join(folder, name, &path, error));
    return read_json(folder, path.text, true, root, error);
}

sprq_status sprqi_folder_read_json_at(sprqi_folder *folder, const char *path, json_t **root,
                                      sprq_error *error) {
    return read_json(folder, path, false, root, error);
}

void sprqi_folder_report(sprqi_folder *folder, sprq_status status, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sprqi_make_printable(message);
    folder->faults += status != SPRQ_OK;
    if (folder->report)
        folder->report(status, message, folder->user);
}

static int is_png(const struct dirent *entry) {
    return entry->d_name[0] != '.' && sprqi_ends_with(entry->d_name, ".png");
}

sprq_status sprqi_folder_each_png(sprqi_folder *folder,
                                  void (*visit)(sprqi_folder *, const char *name, void *context),
                                  void *context, sprq_error *error) {
    struct dirent **entries;
    int count = scandir(folder->path, &entries, is_png, alphasort);
    if (count < 0)
        return sprqi_path_fail("read", folder->path, error);
    for (int i = 0; i < count; i++) {
        visit(folder, entries[i]->d_name, context);
        free(entries[i]);
    }
    free(entries);
    return SPRQ_OK;
}
