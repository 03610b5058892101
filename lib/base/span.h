/* Reading text in memory: a line at a time, and hexadecimal. */
#ifndef SPRQI_SPAN_H
#define SPRQI_SPAN_H

#include "base/compiler.h"
#include "sprq/base.h"

#include <string.h>

/* The characters from `at` up to `end`. */
typedef struct sprqi_span {
    const char *at, *end;
} sprqi_span;

/* A whole text, without its byte order mark. */
SPRQI_INLINE sprqi_span sprqi_span_of_text(sprq_bytes text) {
    const char *start = text.size > 0 ? (const char *)text.data : "";
    sprqi_span span = {start, start + text.size};
    if (text.size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0)
        span.at += 3;
    return span;
}

/* Takes a line from the front of `text`, and drops its LF, CRLF or CR. */
SPRQI_INLINE sprqi_span sprqi_span_take_line(sprqi_span *text) {
    sprqi_span line = {text->at, text->at};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    text->at = line.end;
    text->at += text->at < text->end && *text->at == '\r';
    text->at += text->at < text->end && *text->at == '\n';
    return line;
}

/* Returns the length of the UTF-8 character at `text`, or 0 if it is not one. */
SPRQI_INLINE size_t sprqi_utf8_read(const char *text, uint32_t *character) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (bytes[0] == 0 || (bytes[0] >= 0x80 && bytes[0] < 0xC2) || bytes[0] > 0xF4)
        return 0;
    *character = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3F);
    }
    return length;
}

/* Skips spaces and tabs, and says whether anything follows them. */
SPRQI_INLINE bool sprqi_span_skip_blanks(sprqi_span *span) {
    while (span->at < span->end && (*span->at == ' ' || *span->at == '\t'))
        span->at++;
    return span->at < span->end;
}

/* Takes up to `most` hexadecimal digits into `value`, and returns how many there were. */
SPRQI_INLINE int sprqi_span_take_hex(sprqi_span *span, int most, unsigned *value) {
    int count = 0;
    for (*value = 0; count < most && span->at < span->end; count++, span->at++) {
        unsigned digit = (unsigned)(*span->at - '0'), letter = (unsigned)((*span->at | 0x20) - 'a');
        if (digit > 9 && letter > 5)
            break;
        *value = *value << 4 | (digit <= 9 ? digit : letter + 10);
    }
    return count;
}

#endif
