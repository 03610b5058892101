/* Nintendo's LZSS formats: MIO0, Yay0, Yaz0 and the GBA's LZ77. All have a flag for each item, and
 * references of 4 bits of length and 12 of distance. */
#ifndef SPRQI_COMPRESS_LZSS_H
#define SPRQI_COMPRESS_LZSS_H

#include "codec/words.h"
#include "sprq/lz.h"

enum {
    LZ_HEADER_SIZE = 16,
    LZ_WINDOW = 4096,
    LZ_LONG = 18 /* from this length, Yay0 and Yaz0 spend a third byte */
};

typedef struct sprqi_lz_layout {
    const char *magic;
    uint16_t longest;
    uint8_t length_bias;   /* a reference's length, less its top four bits */
    uint8_t literal_flags; /* the flags of eight literals */
    bool interleaved; /* flags, references and literals in one run of bytes rather than three */
} sprqi_lz_layout;

/* The formats with a signature, in the order of sprq_lz_format. */
static const sprqi_lz_layout sprqi_lz_layouts[] = {
    {.magic = "MIO0", .longest = 18, .length_bias = 3, .literal_flags = 0xFF},
    {.magic = "Yay0", .longest = 273, .length_bias = 2, .literal_flags = 0xFF},
    {.magic = "Yaz0", .longest = 273, .length_bias = 2, .literal_flags = 0xFF, .interleaved = true},
};

static const sprqi_lz_layout sprqi_gba_lz77_layout = {
    .longest = 18, .length_bias = 3, .literal_flags = 0, .interleaved = true};

SPRQI_INLINE bool sprqi_lz_has_long_lengths(const sprqi_lz_layout *layout) {
    return layout->longest > LZ_LONG;
}

#endif
