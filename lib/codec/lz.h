/* What the LZ encoder and decoder agree on. */
#ifndef SPRQI_LZ_H
#define SPRQI_LZ_H

#include "base/bytes.h"
#include "sprq/lz.h"

enum {
    LZ_HEADER_SIZE = 16,
    LZ_WINDOW = 4096,
    LZ_SHORTEST = 3,
    LZ_LONG = 18 /* from this length, Yay0 and Yaz0 spend a third byte */
};

typedef struct sprqi_lz_layout {
    const char *name, *magic;
    uint16_t longest;
    uint8_t length_bias; /* a reference's length, less its top four bits */
    bool interleaved;    /* flags, references and literals in one run of bytes rather than three */
} sprqi_lz_layout;

static const sprqi_lz_layout sprqi_lz_layouts[SPRQ_LZ_FORMAT_COUNT] = {
    {"mio0", "MIO0", 18, 3, false},
    {"yay0", "Yay0", 273, 2, false},
    {"yaz0", "Yaz0", 273, 2, true},
};

SPRQI_INLINE bool sprqi_lz_has_long_lengths(const sprqi_lz_layout *layout) {
    return layout->longest > LZ_LONG;
}

SPRQI_INLINE uint64_t sprqi_lz_load64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    if (sprqi_host_is_big_endian())
        word = (uint64_t)sprqi_load_le32(bytes + 4) << 32 | sprqi_load_le32(bytes);
    return word;
}

#endif
