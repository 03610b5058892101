/* One row of a tile in plain C: its eight values, left to right in a word's bytes as they lie in
 * memory. */
#ifndef SPRQI_ROWS_H
#define SPRQI_ROWS_H

#include "codec/spread.h"
#include "compose/description.h"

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

/* One plane of a planar row. `spread` is one half of sprqi_spread_bits. */
SPRQI_INLINE uint64_t sprqi_plane_row(const uint8_t (*spread)[8], uint8_t plane) {
    uint64_t bits;
    memcpy(&bits, spread[plane], sizeof bits);
    return bits;
}

#endif
