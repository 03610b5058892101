/** Reading whole files, and writing them whole or not at all. */
#ifndef SPRQ_IO_FILE_H
#define SPRQ_IO_FILE_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The largest file that is read unless the caller gives another limit. */
#define SPRQ_FILE_MAX_SIZE (1 << 30)

/** A file to write. */
typedef struct sprq_file {
    const char *path;
    sprq_bytes content;
} sprq_file;

/** Reads a file or pipe of at most `max_size` bytes; 0 means SPRQ_FILE_MAX_SIZE. */
SPRQ_API sprq_status sprq_file_read(const char *path, size_t max_size, sprq_blob *content,
                                    sprq_error *error);

/** Replaces a file in one step, so that a failure leaves the old one as it was.
 *
 * Permissions are kept and symbolic links are followed. Pipes, devices and the files that standard
 * output and error go to are written directly.
 */
SPRQ_API sprq_status sprq_file_write(const char *path, sprq_bytes content, sprq_error *error);

/** Writes several files like sprq_file_write, replacing none until all are written.
 *
 * Two paths to one file are refused. Meanwhile the calling thread holds back Ctrl-C and the other
 * signals that ask a program to stop.
 */
SPRQ_API sprq_status sprq_files_write(const sprq_file *files, size_t count, sprq_error *error);

SPRQ_END_DECLS

#endif
