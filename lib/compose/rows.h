/* One row of a tile in plain C: its eight values, left to right in a word's bytes as they lie in
 * memory. */
#ifndef SPRQI_ROWS_H
#define SPRQI_ROWS_H

#include "compose/description.h"

#define SPRQI_EACH_BYTE UINT64_C(0x0101010101010101)

/* `order` is the tiles' pixel order, with 7 XORed in to flip. */
SPRQI_INLINE uint64_t sprqi_packed_row(const uint8_t *row, unsigned order) {
    /* Spread so that nibble n is in the word's byte n, then swap bytes as the order says. */
    uint64_t values = sprqi_load_le32(row);
    values = (values | values << 16) & UINT64_C(0x0000FFFF0000FFFF);
    values = (values | values << 8) & UINT64_C(0x00FF00FF00FF00FF);
    values = (values >> 4 | values << 8) & 15 * SPRQI_EACH_BYTE;
    static const uint64_t halves[3] = {UINT64_C(0x00FF00FF00FF00FF), UINT64_C(0x0000FFFF0000FFFF),
                                       UINT64_C(0x00000000FFFFFFFF)};
    order ^= sprqi_host_is_big_endian() ? 7 : 0;
    SPRQI_UNROLL
    for (int bit = 0; bit < 3; bit++) {
        unsigned shift = (order & 1U << bit) * 8;
        values = (values & halves[bit]) << shift | (values & ~halves[bit]) >> shift;
    }
    return values;
}

/* The eight bits of every byte, one to a byte: from the top, and flipped. */
#define ROWS_1(n, flip)                                                                            \
    {                                                                                              \
        (n) >> (7 ^ (flip)) & 1, (n) >> (6 ^ (flip)) & 1, (n) >> (5 ^ (flip)) & 1,                 \
            (n) >> (4 ^ (flip)) & 1, (n) >> (3 ^ (flip)) & 1, (n) >> (2 ^ (flip)) & 1,             \
            (n) >> (1 ^ (flip)) & 1, (n) >> (flip)&1                                               \
    }
#define ROWS_4(n, flip)                                                                            \
    ROWS_1(n, flip), ROWS_1((n) + 1, flip), ROWS_1((n) + 2, flip), ROWS_1((n) + 3, flip)
#define ROWS_16(n, flip)                                                                           \
    ROWS_4(n, flip), ROWS_4((n) + 4, flip), ROWS_4((n) + 8, flip), ROWS_4((n) + 12, flip)
#define ROWS_64(n, flip)                                                                           \
    ROWS_16(n, flip), ROWS_16((n) + 16, flip), ROWS_16((n) + 32, flip), ROWS_16((n) + 48, flip)
#define ROWS_256(flip)                                                                             \
    { ROWS_64(0, flip), ROWS_64(64, flip), ROWS_64(128, flip), ROWS_64(192, flip) }
static const uint8_t sprqi_spread_bits[2][256][8] = {ROWS_256(0), ROWS_256(7)};

/* One plane of a planar row. `spread` is one half of sprqi_spread_bits. */
SPRQI_INLINE uint64_t sprqi_plane_row(const uint8_t (*spread)[8], uint8_t plane) {
    uint64_t bits;
    memcpy(&bits, spread[plane], sizeof bits);
    return bits;
}

#endif
