/* Reporting failures, and the argument checks that every entry point shares. */
#ifndef SPRQI_ERROR_H
#define SPRQI_ERROR_H

#include "base/compiler.h"
#include "sprq/base.h"

/* Messages quote files and paths, but must stay one line of UTF-8 that cannot steer a terminal.
 * This puts a question mark for each byte that would spoil that. */
SPRQI_PRIVATE void sprqi_make_printable(char *text);

SPRQI_PRIVATE void sprqi_error_set(sprq_error *error, sprq_status status, const char *format, ...)
    SPRQI_PRINTF(3);

/* Puts "place: " before the message of a failure; passes any status through. */
SPRQI_PRIVATE sprq_status sprqi_error_at(sprq_error *error, sprq_status status, const char *format,
                                         ...) SPRQI_PRINTF(3);

/* For a failure whose arguments came from a file, and so are no fault of the caller. */
SPRQI_INLINE sprq_status sprqi_error_in_data(sprq_error *error) {
    if (error)
        error->status = SPRQ_ERROR_DATA;
    return SPRQ_ERROR_DATA;
}

/* Records a failure and yields its status. A macro, so that compilers see which status. */
#define SPRQI_FAIL(error, status, ...) (sprqi_error_set(error, status, __VA_ARGS__), status)
#define SPRQI_NO_MEMORY(error) SPRQI_FAIL(error, SPRQ_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define SPRQI_TRY(call)                                                                            \
    do {                                                                                           \
        sprq_status sprqi_tried = (call);                                                          \
        if (sprqi_tried != SPRQ_OK)                                                                \
            return sprqi_tried;                                                                    \
    } while (0)

/* Returns from the calling function if an argument is NULL. */
#define SPRQI_REQUIRE(pointer, error)                                                              \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is NULL", #pointer);                 \
    } while (0)

/* Checks that the range called `name` holds at least `needed` bytes. */
SPRQI_PRIVATE sprq_status sprqi_check_size(const char *name, const void *data, size_t size,
                                           size_t needed, sprq_error *error);

/* Checks that the argument called `name` lies from `least` to `most`. */
SPRQI_PRIVATE sprq_status sprqi_check_range(const char *name, long long value, long long least,
                                            long long most, sprq_error *error);

/* Copies a size-tagged descriptor: fields that an older caller lacks read as zero, and fields of a
 * newer caller must be zero. NULL gives all defaults. */
SPRQI_PRIVATE sprq_status sprqi_read_desc(void *copy, size_t copy_size, const void *desc,
                                          sprq_error *error);

#endif
