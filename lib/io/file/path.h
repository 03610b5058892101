/* File names. */
#ifndef SPRQI_PATH_H
#define SPRQI_PATH_H

#include "base/names.h"

typedef struct sprqi_path {
    char text[4096];
} sprqi_path;

/* Whether the path is "-", which stands for standard input or output. */
bool sprqi_path_is_standard(const char *path);

/* What follows the last slash, or the whole path if it has none. */
const char *sprqi_path_file_name(const char *path);

/* Copies a file's name, without its folder and its extension. A long one is cut to fit. */
void sprqi_path_copy_stem(const char *path, char *stem, size_t size);

/* Formats a path, and fails if it is too long. */
sprq_status sprqi_path_format(sprqi_path *path, sprq_error *error, const char *format, ...)
    SPRQI_PRINTF(3);

/* Finds `name` from the folder that holds `file`; an absolute name stays as it is. */
sprq_status sprqi_path_beside(const char *file, const char *name, sprqi_path *path,
                              sprq_error *error);

/* Gives the file `name` in `given` if that is a folder, and otherwise `given` itself. */
sprq_status sprqi_path_of_file(const char *given, const char *name, sprqi_path *path,
                               sprq_error *error);

/* Makes a folder, and those on the way to it, if they are not there. */
sprq_status sprqi_path_make_folder(const char *folder, sprq_error *error);

/* Fails with "cannot `verb` `path`" and the reason in errno. */
sprq_status sprqi_path_fail(const char *verb, const char *path, sprq_error *error);

#endif
