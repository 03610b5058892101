/* Eight bytes as one word, with the first lowest. */
#ifndef SPRQI_WORDS_H
#define SPRQI_WORDS_H

#include "base/bytes.h"

SPRQI_INLINE uint64_t sprqi_load_le64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    if (sprqi_host_is_big_endian())
        word = (uint64_t)sprqi_load_le32(bytes + 4) << 32 | sprqi_load_le32(bytes);
    return word;
}

SPRQI_INLINE void sprqi_store_le64(uint8_t *bytes, uint64_t word) {
    word = sprqi_load_le64((const uint8_t *)&word);
    memcpy(bytes, &word, sizeof word);
}

#endif
