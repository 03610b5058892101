/** Reading whole files, and writing them whole or not at all.
 *
 * The library records each file that the process reads through it, and refuses with
 * SPRQ_ERROR_ARGUMENT to replace one by accident: by an output whose name is made from a prefix, or
 * by a picture or palette when the file was read as something else, such as part of a map. Saving
 * on purpose works: sprq_file_write replaces any file, a picture or palette may be saved where it
 * was loaded from, and the process may write again what it wrote itself.
 *
 * The path "-" means standard input or output.
 */
#ifndef SPRQ_IO_FILE_H
#define SPRQ_IO_FILE_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The largest file that is read unless the caller gives another limit. */
#define SPRQ_FILE_MAX_SIZE (1 << 30)

/** How many of the files that were read last are remembered. */
#define SPRQ_FILE_MAX_RECORDED 16384

/** A file to write. */
typedef struct sprq_file {
    const char *path;
    sprq_bytes content;
} sprq_file;

/** Reads a file or pipe of at most `max_size` bytes; 0 means SPRQ_FILE_MAX_SIZE. */
SPRQ_API sprq_status sprq_file_read(const char *path, size_t max_size SPRQ_OPTIONAL,
                                    sprq_blob *content, sprq_error *error) SPRQ_SLOW;

/** Replaces a file in one step, so that a failure leaves the old one as it was.
 *
 * Permissions are kept and symbolic links are followed. Pipes, devices and the files that standard
 * output and error go to are written directly.
 */
SPRQ_API sprq_status sprq_file_write(const char *path, sprq_bytes content, sprq_error *error)
    SPRQ_SLOW;

/** Writes several files like sprq_file_write, replacing none until all are written.
 *
 * Two paths to one file are refused. Meanwhile the calling thread holds back Ctrl-C and the other
 * signals that ask a program to stop.
 */
SPRQ_API sprq_status sprq_files_write(const sprq_file *files, size_t count, sprq_error *error)
    SPRQ_SLOW;

/** Records a file that was read by other means, so that it is protected and make rules list it. */
SPRQ_API sprq_status sprq_file_protect(const char *path, sprq_error *error);

/** Forgets that a file was read, so that any output may replace it. NULL forgets all files, as
 * between the jobs of a long-running program. */
SPRQ_API void sprq_file_release(const char *path SPRQ_OPTIONAL);

SPRQ_END_DECLS

#endif
