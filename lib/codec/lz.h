/* What the LZ encoder and decoder agree on. */
#ifndef SPRQI_LZ_H
#define SPRQI_LZ_H

#include "codec/words.h"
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

#endif
