/* Stage 1: a row of map entries, and the tiles they name, to strip bytes. */
#ifndef SPRQI_EXPAND_H
#define SPRQI_EXPAND_H

#include "compose/description.h"

/* A chunk is eight cells, or 64 pixels. Vectors may run on to the next even number of chunks. */
enum { SPRQI_CHUNK = 64, SPRQI_MAX_CHUNKS = 14, SPRQI_STRIP_PITCH = 15 * SPRQI_CHUNK };

typedef struct sprqi_cell_run {
    const sprqi_tiles *tiles;
    const sprqi_cell_format *format;
    int chunk_count;
    const uint8_t *chunks[16]; /* 16 bytes each; valid up to the next multiple of four */
    int row;                   /* within the tiles */
    const uint16_t *cell_rows; /* if given, each cell's own row instead */
} sprqi_cell_run;

typedef struct sprqi_expand_kernels {
    void (*line)(const sprqi_cell_run *run, uint8_t *line);
    /* Eight lines from a row that is a multiple of 8. NULL where that is no faster than `line`. */
    void (*strip)(const sprqi_cell_run *run, uint8_t *strip);
} sprqi_expand_kernels;

SPRQI_PRIVATE const sprqi_expand_kernels *sprqi_expand_kernels_for(sprq_tier tier);

/* The values of a packed row, left to right; `order` is the tiles' pixel order, ^ 7 to flip. */
SPRQI_INLINE void sprqi_unpack_row(const uint8_t *row, int order, uint8_t values[8]) {
    uint32_t nibbles = sprqi_load_be32(row);
    if (order & 4)
        nibbles = nibbles << 16 | nibbles >> 16;
    if (order & 2)
        nibbles = (nibbles & 0x00FF00FF) << 8 | (nibbles >> 8 & 0x00FF00FF);
    if (order & 1)
        nibbles = (nibbles & 0x0F0F0F0F) << 4 | (nibbles >> 4 & 0x0F0F0F0F);
    SPRQI_UNROLL
    for (int x = 0; x < 8; x++)
        values[x] = nibbles >> (28 - 4 * x) & 15;
}

#define SPRQI_EACH_BYTE UINT64_C(0x0101010101010101)

/* The bit that each pixel has in a plane's byte, unflipped and flipped. */
static const uint8_t sprqi_pixel_bits[2][8] = {{128, 64, 32, 16, 8, 4, 2, 1},
                                               {1, 2, 4, 8, 16, 32, 64, 128}};

/* The values of a planar row, left to right in the bytes of the result as they lie in memory. */
SPRQI_INLINE uint64_t sprqi_spread_row(const sprqi_tiles *tiles, size_t offset, bool flip) {
    const uint8_t *row = sprqi_banked(tiles, offset);
    uint64_t bits;
    memcpy(&bits, sprqi_pixel_bits[flip], sizeof bits);
    /* Adding 127 carries a byte's one bit, wherever it is, into the top. */
    uint64_t low = (row[0] * SPRQI_EACH_BYTE & bits) + 127 * SPRQI_EACH_BYTE;
    uint64_t high = (row[tiles->second_plane] * SPRQI_EACH_BYTE & bits) + 127 * SPRQI_EACH_BYTE;
    return (low >> 7 & SPRQI_EACH_BYTE) | (high >> 6 & 2 * SPRQI_EACH_BYTE);
}

#endif
