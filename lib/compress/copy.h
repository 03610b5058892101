/* Repeating earlier output, which every LZ decoder does. */
#ifndef SPRQI_COMPRESS_COPY_H
#define SPRQI_COMPRESS_COPY_H

#include "base/bytes.h"

/* Copies move this many bytes at once where both sides have them to spare. */
enum { LZ_STRIDE = 16, LZ_SPARE = 2 * LZ_STRIDE };

SPRQI_INLINE void sprqi_lz_copy_stride(uint8_t *to, const uint8_t *from) {
    uint8_t bytes[LZ_STRIDE];
    memcpy(bytes, from, LZ_STRIDE);
    memcpy(to, bytes, LZ_STRIDE);
}

/* Like the next two functions, this may write up to LZ_SPARE bytes more than it is asked to. */
SPRQI_INLINE void sprqi_lz_copy_strides(uint8_t *to, const uint8_t *from, size_t length) {
    size_t at = 0;
    do {
        sprqi_lz_copy_stride(to + at, from + at);
        sprqi_lz_copy_stride(to + at + LZ_STRIDE, from + at + LZ_STRIDE);
    } while ((at += LZ_SPARE) < length);
}

SPRQI_INLINE void sprqi_lz_fill(uint8_t *to, unsigned even, unsigned odd, size_t length) {
    const uint8_t pair[2] = {(uint8_t)even, (uint8_t)odd};
    uint8_t pattern[LZ_STRIDE];
    for (size_t at = 0; at < LZ_STRIDE; at += 2)
        memcpy(pattern + at, pair, 2);
    for (size_t at = 0; at < length; at += LZ_STRIDE)
        memcpy(to + at, pattern, LZ_STRIDE);
}

/* Repeats the `distance` bytes before `to`, without reading back what it has just written. */
SPRQI_INLINE void sprqi_lz_repeat(uint8_t *to, size_t distance, size_t length) {
    if (distance <= 2) {
        sprqi_lz_fill(to, *(to - distance), to[-1], length);
        return;
    }
    uint8_t pattern[LZ_STRIDE];
    memcpy(pattern, to - distance, LZ_STRIDE);
    for (size_t at = 0; at < length; at += distance)
        memcpy(to + at, pattern, LZ_STRIDE);
}

/* The one copy loop. It may write anywhere in the `room` bytes at `to`. */
SPRQI_INLINE void sprqi_lz_copy_match(uint8_t *to, size_t distance, size_t length, size_t room) {
    const uint8_t *from = to - distance;
    if (SPRQI_UNLIKELY(room < length + LZ_SPARE)) {
        for (size_t at = 0; at < length; at++)
            to[at] = from[at];
    } else if (distance < SPRQI_MIN(length, (size_t)LZ_STRIDE)) {
        sprqi_lz_repeat(to, distance, length);
    } else {
        sprqi_lz_copy_strides(to, from, length);
    }
}

#endif
