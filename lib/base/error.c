#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sprqi_error_set(sprq_error *error, sprq_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

sprq_status sprqi_error_at(sprq_error *error, sprq_status status, const char *format, ...) {
    if (!error || status == SPRQ_OK)
        return status;
    sprq_error cause = *error;
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return SPRQI_FAIL(error, status, "%s: %s", place, cause.message);
}

sprq_status sprqi_check_size(const char *name, const void *data, size_t size, size_t needed,
                             sprq_error *error) {
    if (!data && (size > 0 || needed > 0))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is NULL", name);
    if (size < needed)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s has %zu bytes, but needs %zu", name, size,
                          needed);
    return SPRQ_OK;
}

sprq_status sprqi_check_range(const char *name, long long value, long long least, long long most,
                              sprq_error *error) {
    if (value < least || value > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %lld, but must be from %lld to %lld",
                          name, value, least, most);
    return SPRQ_OK;
}

sprq_status sprqi_read_desc(void *copy, size_t copy_size, const void *desc, sprq_error *error) {
    enum { LARGEST_DESC = 4096 };
    memset(copy, 0, copy_size);
    if (!desc)
        return SPRQ_OK;
    size_t size;
    memcpy(&size, desc, sizeof size);
    if (size < sizeof size || size > LARGEST_DESC)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "struct_size is %zu; set it to the sizeof the descriptor", size);
    for (size_t at = copy_size; at < size; at++)
        if (((const uint8_t *)desc)[at] != 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                              "the descriptor sets a field at byte %zu, which libsprq %s lacks", at,
                              SPRQ_VERSION);
    memcpy(copy, desc, SPRQI_MIN(size, copy_size));
    return SPRQ_OK;
}
