/* Decoding a row of map entries to a run of cells, for the kernels that then fetch them. */
#ifndef SPRQI_DECODE_H
#define SPRQI_DECODE_H

#include "raster/cells.h"
#include "simd/vector.h"

SPRQI_INLINE const uint8_t *decode_word_at(sprqi_map_row row, unsigned wrap, size_t column) {
    return (column & 32 ? row.tables[1] : row.tables[0]) + 2 * (column & wrap);
}

SPRQI_INLINE unsigned decode_entry(sprqi_decoding decoding, bool big_endian, sprqi_map_row row,
                                   unsigned wrap, size_t column) {
    if (decoding == SPRQI_DECODE_BYTES)
        return row.tables[0][column & wrap] | row.tables[1][column & wrap] << 8;
    return sprqi_load16(decode_word_at(row, wrap, column), big_endian);
}

/* Decodes the groups that hold `count` cells from `column`, for the line that is `row_offset` into
 * their tiles. Says whether all of their entries are the same. */
SPRQI_INLINE bool decode_cells_scalar(sprqi_decoding decoding, const sprqi_cell_format *given,
                                      sprqi_map_row row, unsigned row_offset, size_t column,
                                      size_t count, sprqi_cell_run *run) {
    SPRQI_ASSERT(column % SPRQI_CELL_GROUP == 0 && count > 0 &&
                 count <= SPRQI_MAX_CELLS - SPRQI_CELL_GROUP);
    const sprqi_cell_format format = *given;
    uint16_t first = (uint16_t)decode_entry(decoding, format.big_endian, row, format.wrap, column),
             others = 0;
    /* A group of 16-bit numbers at a time, which compilers make vectors of. */
    for (size_t start = 0; start < count; start += 16) {
        uint16_t entries[16], rows[16];
        for (size_t i = 0; i < 16; i++) {
            entries[i] =
                (uint16_t)decode_entry(decoding, format.big_endian, row, format.wrap, column++);
            rows[i] = format.row_offsets ? format.row_offsets[start + i] : (uint16_t)row_offset;
        }
        for (size_t i = 0; i < 16; i++) {
            uint16_t entry = entries[i], high = entry >> 8;
            uint16_t tile = entry & (uint16_t)format.tile_bits, bank = 0;
            bool flip_x = high & (uint16_t)format.attribute_bits;
            bool flip_y = high & (uint16_t)format.flip_y_bit;
            bool priority = high & (uint16_t)format.attribute_bits >> 8;
            if (decoding == SPRQI_DECODE_BYTES) {
                tile ^= (uint16_t)format.tile_toggle;
                bank = high & (uint16_t)format.bank_bit ? (uint16_t)format.bank_offset : 0;
            }
            uint16_t tag =
                (uint16_t)(priority ? format.attributes[1] : format.attributes[0]) & 0xFF00;
            uint16_t rank = (uint16_t)(priority ? format.ranks[1] : format.ranks[0]);
            tag |= (uint16_t)((high & format.palette_bits) * format.palette_factor);
            rank |= (uint16_t)((high & format.page_bits) * format.page_factor);
            run->offsets[start + i] =
                (uint16_t)(format.first_tile + bank + tile * format.tile_size +
                           (flip_y ? rows[i] ^ format.row_flip : rows[i]));
            run->attributes[start + i] = (uint16_t)(flip_x ? tag | SPRQI_CELL_FLIP : tag);
            if (decoding == SPRQI_DECODE_RANKED_WORDS)
                run->ranks[start + i] = tile > (uint16_t)format.last_tile ? 0 : rank;
            others |= entry ^ first;
        }
    }
    return others == 0;
}

#define SPRQI_KERNELS "raster/decode.inc"
#include "simd/each_tier.inc"

#endif
