/* The record of the files that the process has read, which keeps outputs from replacing them. */
#ifndef SPRQI_RECORD_H
#define SPRQI_RECORD_H

#include "base/memory.h"
#include "sprq/io/file.h"

/* What a file is read or written as. sprq/io/file.h says which may replace which. */
typedef enum sprqi_file_role {
    SPRQI_FILE_BYTES = 1,   /* whatever the caller makes of it */
    SPRQI_FILE_PICTURE = 2, /* a picture that the caller named */
    SPRQI_FILE_PALETTE = 4, /* a palette that the caller named */
    SPRQI_FILE_OUTPUT = 8,  /* converted data, under a name made from a prefix */
    SPRQI_FILE_MEMBER = 16, /* read as part of a map, scene, pack or course */
    /* A cache, note or manifest that the library keeps up to date. Reading one is not recorded,
     * and writing one is never refused. */
    SPRQI_FILE_UPKEEP = 32
} sprqi_file_role;

/* These are sprq_file_read and sprq_files_write in another role than SPRQI_FILE_BYTES. */
sprq_status sprqi_file_read_as(sprqi_file_role role, const char *path, size_t max_size,
                               sprq_blob *content, sprq_error *error);
sprq_status sprqi_files_write_as(sprqi_file_role role, const sprq_file *files, size_t count,
                                 sprq_error *error);

/* Whether a file has been written to standard output, which nothing else should then follow. */
bool sprqi_file_took_stdout(void);

/* Only regular files are recorded. */
sprq_status sprqi_record_read(sprqi_file_role role, const char *path, sprq_error *error);
void sprqi_record_written(sprqi_file_role role, const char *path);

/* Fails if writing or removing `path` in this role would lose an input. */
sprq_status sprqi_record_check(sprqi_file_role role, const char *path, sprq_error *error);

/* Declares that the process does a single job, as the command does. It then replaces no input in
 * any role, and forgets none. */
void sprqi_record_single_job(void);

/* Appends the name of each input that still exists and is not one of `outputs`, in the order of
 * reading, each with its terminating zero. */
sprq_status sprqi_record_list(const sprq_file *outputs, size_t count, sprqi_builder *names,
                              sprq_error *error);

#endif
