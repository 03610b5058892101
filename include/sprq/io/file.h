/** Reading whole files, and writing them completely or not at all.
 *
 * The library records each file that the process reads through it, so that an input is not
 * overwritten by accident. Two kinds of write to such a file fail with SPRQ_ERROR_ARGUMENT. One is
 * an output whose name is made from a prefix. The other is saving a picture or palette over a file
 * that was read as something else, such as part of a map.
 *
 * Saving on purpose still works. sprq_file_write replaces any file, a picture or palette may be
 * saved where it was loaded from, and the process may rewrite a file that it wrote itself.
 *
 * The path "-" means standard input or output.
 */
#ifndef SPRQ_IO_FILE_H
#define SPRQ_IO_FILE_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The largest file that is read unless the caller gives another limit. */
#define SPRQ_FILE_MAX_SIZE (1 << 30)

/** The library remembers this many of the most recently read files. */
#define SPRQ_FILE_MAX_RECORDED 16384

/** A file to write. */
typedef struct sprq_file {
    const char *path;
    sprq_bytes content;
} sprq_file;

/** Reads a whole file or pipe. Release the content with sprq_blob_free.
 *
 * More than `max_size` bytes is an error. A `max_size` of 0 means SPRQ_FILE_MAX_SIZE.
 */
SPRQ_API sprq_status sprq_file_read(const char *path, size_t max_size SPRQ_OPTIONAL,
                                    sprq_blob *content, sprq_error *error) SPRQ_SLOW;

/** Replaces a file in one step, so that a failure leaves the old one as it was.
 *
 * Permissions are kept and symbolic links are followed. Pipes, devices and the files that standard
 * output and error go to are written directly.
 */
SPRQ_API sprq_status sprq_file_write(const char *path, sprq_bytes content, sprq_error *error)
    SPRQ_SLOW;

/** Writes several files as sprq_file_write does, and replaces none until all are written.
 *
 * Two paths that lead to the same file are an error. During the call, the calling thread blocks
 * Ctrl-C and the other signals that ask a program to stop.
 */
SPRQ_API sprq_status sprq_files_write(const sprq_file *files, size_t count, sprq_error *error)
    SPRQ_SLOW;

/** Records a file that you read by other means. It is then protected from being overwritten, and is
 * listed in the make rules that sprq_output_write generates. */
SPRQ_API sprq_status sprq_file_protect(const char *path, sprq_error *error);

/** Forgets that a file was read, so that any output may replace it. A NULL path forgets all files,
 * which suits a long-running program between its jobs. */
SPRQ_API void sprq_file_release(const char *path SPRQ_OPTIONAL);

SPRQ_END_DECLS

#endif
