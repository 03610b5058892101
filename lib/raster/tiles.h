/* How the eight pixels of a cell's row lie in memory, and reading them in plain C. */
#ifndef SPRQI_TILES_H
#define SPRQI_TILES_H

#include "codec/spread.h"
#include "raster/strip.h"

typedef enum sprqi_row_layout {
    SPRQI_PACKED_4,        /* four bytes of two pixels */
    SPRQI_PACKED_8,        /* eight bytes */
    SPRQI_PLANAR_2,        /* a byte for each plane, side by side */
    SPRQI_PLANAR_2_APART,  /* the same, 8 bytes apart */
    SPRQI_PLANAR_4,        /* side by side */
    SPRQI_PLANAR_4_PAIRED, /* pairs of planes, 16 bytes apart */
    SPRQI_PLANAR_8_PAIRED,
    SPRQI_PLANAR_4_APART /* 32 bytes apart, in little-endian words that hold two cells */
} sprqi_row_layout;

SPRQI_INLINE int sprqi_row_depth(sprqi_row_layout layout) {
    return layout == SPRQI_PLANAR_2 || layout == SPRQI_PLANAR_2_APART    ? 2
           : layout == SPRQI_PACKED_8 || layout == SPRQI_PLANAR_8_PAIRED ? 8
                                                                         : 4;
}

SPRQI_INLINE int sprqi_plane_offset(sprqi_row_layout layout, int plane) {
    return layout == SPRQI_PLANAR_2_APART   ? 8 * plane
           : layout == SPRQI_PLANAR_4_APART ? 32 * plane
           : layout == SPRQI_PLANAR_4       ? plane
                                            : plane / 2 * 16 + plane % 2;
}

/* Rearranges the bytes of a word, so that the one at address x comes from x ^ order. */
SPRQI_INLINE uint64_t sprqi_reorder_row(uint64_t values, unsigned order) {
    static const uint64_t halves[3] = {UINT64_C(0x00FF00FF00FF00FF), UINT64_C(0x0000FFFF0000FFFF),
                                       UINT64_C(0x00000000FFFFFFFF)};
    SPRQI_UNROLL
    for (int bit = 0; bit < 3; bit++) {
        unsigned shift = (order & 1U << bit) * 8;
        values = (values & halves[bit]) << shift | (values & ~halves[bit]) >> shift;
    }
    return values;
}

/* The values of a row, left to right in a word's bytes as they lie in memory. Packed pixel x is
 * nibble x ^ pixel_order, counting from the top of the first byte. */
SPRQI_INLINE uint64_t sprqi_row_values(sprqi_row_layout layout, const uint8_t *row,
                                       unsigned pixel_order, bool flip) {
    uint64_t values = 0;
    if (layout == SPRQI_PACKED_4) {
        values = sprqi_load_le32(row);
        values = (values | values << 16) & UINT64_C(0x0000FFFF0000FFFF);
        values = (values | values << 8) & UINT64_C(0x00FF00FF00FF00FF);
        values = (values >> 4 | values << 8) & 15 * SPRQI_EACH_BYTE;
        return sprqi_reorder_row(values, pixel_order ^ (flip != sprqi_host_is_big_endian()) * 7U);
    }
    if (layout == SPRQI_PACKED_8) {
        memcpy(&values, row, sizeof values);
        return sprqi_reorder_row(values, flip * 7U);
    }
    SPRQI_UNROLL
    for (int plane = 0; plane < sprqi_row_depth(layout); plane++) {
        uint64_t bits;
        memcpy(&bits, sprqi_spread_bits[flip][row[sprqi_plane_offset(layout, plane)]], sizeof bits);
        values += bits << plane;
    }
    return values;
}

/* 255 for each byte of `values` that is not 0. */
SPRQI_INLINE uint64_t sprqi_row_opacity(uint64_t values, int depth) {
    const uint64_t low_bits = 127 * SPRQI_EACH_BYTE;
    uint64_t carries = depth < 8 ? values + low_bits : ((values & low_bits) + low_bits) | values;
    return (carries >> 7 & SPRQI_EACH_BYTE) * 255;
}

/* Vector kernels bring a row of any layout to eight nibbles, or to two runs of four bytes that they
 * interleave. This is the place that pixel x then has. Flipping is always ^ 7. */
SPRQI_INLINE unsigned sprqi_pixel_place(sprqi_row_layout layout, unsigned pixel_order, unsigned x) {
    return layout == SPRQI_PACKED_4   ? x ^ pixel_order
           : layout == SPRQI_PACKED_8 ? x % 4 * 2 + x / 4
                                      : (3 - x % 4) * 2 + x / 4;
}

#endif
