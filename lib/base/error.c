#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The bytes in the printable character at `text`, or 0. */
static size_t error_printable_length(const uint8_t *text) {
    size_t length = text[0] < 0x80 ? 1 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    static const uint32_t least[] = {0, ' ', 0xA0, 0x800, 0x10000};
    uint32_t code = length == 1 ? text[0] : text[0] & (0xFFU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool starts_well = (text[0] & 0xC0) != 0x80 && text[0] < 0xF8 && text[0] != 0x7F;
    bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return starts_well && is_character && code >= least[length] ? length : 0;
}

void sprqi_make_printable(char *text) {
    for (size_t length; *text; text += SPRQI_MAX(length, 1))
        if ((length = error_printable_length((const uint8_t *)text)) == 0)
            *text = '?';
}

void sprqi_error_set(sprq_error *error, sprq_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    sprqi_make_printable(error->message);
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
    if (!data && size > 0)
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
