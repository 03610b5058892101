#include "io/file/path.h"

#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool sprqi_path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *sprqi_path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void sprqi_path_copy_stem(const char *path, char *stem, size_t size) {
    const char *name = sprqi_path_file_name(path), *dot = strrchr(name, '.');
    snprintf(stem, size, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

sprq_status sprqi_path_format(sprqi_path *path, sprq_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length >= sizeof path->text)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the path %.200s... is longer than %zu bytes",
                          path->text, sizeof path->text - 1);
    return SPRQ_OK;
}

sprq_status sprqi_path_beside(const char *file, const char *name, sprqi_path *path,
                              sprq_error *error) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - file) : 0;
    if (folder_length == 0 && sprqi_path_is_standard(name))
        name = "./-"; /* a file that another names is never standard input */
    return sprqi_path_format(path, error, "%.*s%s", folder_length, file, name);
}

sprq_status sprqi_path_of_file(const char *given, const char *name, sprqi_path *path,
                               sprq_error *error) {
    struct stat about;
    if (stat(given, &about) != 0 || !S_ISDIR(about.st_mode))
        return sprqi_path_format(path, error, "%s", given);
    return sprqi_path_format(path, error, "%s%s%s", given, sprqi_ends_with(given, "/") ? "" : "/",
                             name);
}

sprq_status sprqi_path_make_folder(const char *folder, sprq_error *error) {
    sprqi_path path;
    if (!*folder)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the folder has no name");
    if (sprqi_path_is_standard(folder))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a folder cannot go to standard output");
    SPRQI_TRY(sprqi_path_format(&path, error, "%s/", folder));
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST)
            return sprqi_path_fail("make the folder", path.text, error);
    }
    return SPRQ_OK;
}

sprq_status sprqi_path_fail(const char *verb, const char *path, sprq_error *error) {
    sprq_status status = errno == ENOMEM ? SPRQ_ERROR_MEMORY : SPRQ_ERROR_FILE;
    return SPRQI_FAIL(error, status, "cannot %s %s: %s", verb, path, strerror(errno));
}
