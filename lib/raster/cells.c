#include "raster/cells.h"

#include "simd/vector.h"

void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout, int depth,
                            int row_step) {
    unsigned palette = sprqi_field_mask(layout.palette) >> 8, shift = layout.palette.shift & 7;
    unsigned in_tag = palette & ((1U << (8 - depth)) - 1) << shift;
    memset(format, 0, sizeof *format);
    format->tile_bits = format->last_tile = sprqi_twice_of(sprqi_field_mask(layout.tile));
    format->tile_size = sprqi_twice_of(8U * (unsigned)depth);
    format->row_flip = sprqi_twice_of(7U * (unsigned)row_step);
    format->flip_y_bit = sprqi_twice_of((sprqi_field_mask(layout.flip_y) >> 8) * 0x101);
    format->look_bits =
        sprqi_twice_of(sprqi_field_mask(layout.priority) | sprqi_field_mask(layout.flip_x) >> 8);
    format->palette_bits = sprqi_twice_of(in_tag);
    format->palette_factor = sprqi_twice_of(256U << depth >> shift);
    format->page_bits = sprqi_twice_of(palette ^ in_tag);
    format->page_factor = sprqi_twice_of(1U << depth >> shift);
    format->bank_bit = sprqi_twice_of((sprqi_field_mask(layout.bank) >> 8) * 0x101);
    format->big_endian = layout.storage == SPRQI_MAP_BE_WORDS;
    sprqi_cell_format_set_tags(format, 0, 0);
}

SPRQI_INLINE const uint8_t *cells_word_at(const sprqi_map_row *row, size_t column) {
    return row->tables[column / 32 % 2] + 2 * (column & row->wrap);
}

SPRQI_INLINE unsigned cells_entry(sprqi_decoding decoding, bool big_endian,
                                  const sprqi_map_row *row, size_t column) {
    if (decoding == SPRQI_DECODE_BYTES)
        return row->tables[0][column & row->wrap] | row->tables[1][column & row->wrap] << 8;
    return sprqi_load16(cells_word_at(row, column), big_endian);
}

SPRQI_INLINE bool cells_decode_scalar(sprqi_decoding decoding, sprqi_cell_format format,
                                      sprqi_map_row row, size_t column, size_t count,
                                      sprqi_cell_run *run) {
    SPRQI_ASSERT(column % 8 == 0 && count > 0 && count <= SPRQI_MAX_CELLS - 16);
    uint16_t first = (uint16_t)cells_entry(decoding, format.big_endian, &row, column), others = 0;
    /* Sixteen cells of 16 bits at a time, which compilers make vectors of. */
    for (size_t start = 0; start < count; start += 16) {
        uint16_t entries[16], rows[16];
        for (size_t i = 0; i < 16; i++) {
            entries[i] = (uint16_t)cells_entry(decoding, format.big_endian, &row, column++);
            rows[i] = row.row_offsets ? row.row_offsets[start + i] : (uint16_t)row.row_offset;
        }
        for (size_t i = 0; i < 16; i++) {
            uint16_t entry = entries[i], high = entry >> 8;
            uint16_t tile = entry & (uint16_t)format.tile_bits, bank = 0;
            bool flip_x = high & (uint16_t)format.look_bits;
            bool flip_y = high & (uint16_t)format.flip_y_bit;
            bool priority = high & (uint16_t)format.look_bits >> 8;
            if (decoding == SPRQI_DECODE_BYTES) {
                tile ^= (uint16_t)format.tile_toggle;
                bank = high & (uint16_t)format.bank_bit ? (uint16_t)format.bank_offset : 0;
            }
            uint16_t tag = (uint16_t)(priority ? format.looks[1] : format.looks[0]) & 0xFF00;
            uint16_t rank = (uint16_t)(priority ? format.ranks[1] : format.ranks[0]);
            tag |= (uint16_t)((high & format.palette_bits) * format.palette_factor);
            rank |= (uint16_t)((high & format.page_bits) * format.page_factor);
            run->offsets[start + i] =
                (uint16_t)(format.first_tile + bank + tile * format.tile_size +
                           (flip_y ? rows[i] ^ format.row_flip : rows[i]));
            run->looks[start + i] = (uint16_t)(flip_x ? tag | SPRQI_LOOK_FLIP : tag);
            if (decoding == SPRQI_DECODE_RANKED_WORDS)
                run->ranks[start + i] = tile > (uint16_t)format.last_tile ? 0 : rank;
            others |= entry ^ first;
        }
    }
    return others == 0;
}

#define CELLS_KERNEL(declared, name, body)                                                         \
    declared bool name(const sprqi_cell_format *format, const sprqi_map_row *row, size_t column,   \
                       size_t count, sprqi_cell_run *run) {                                        \
        return body;                                                                               \
    }
#define CELLS_SCALAR(name, decoding)                                                               \
    CELLS_KERNEL(static, name##_scalar,                                                            \
                 cells_decode_scalar(decoding, *format, *row, column, count, run))
#define CELLS_VECTOR(name, decoding)                                                               \
    CELLS_KERNEL(KERNEL, TIERED(name),                                                             \
                 TIERED(cells_decode)(decoding, format, row, column, count, run))
#define CELLS_KERNELS(each)                                                                        \
    each(cells_bytes, SPRQI_DECODE_BYTES) each(cells_words, SPRQI_DECODE_WORDS)                    \
        each(cells_ranked_words, SPRQI_DECODE_RANKED_WORDS)

CELLS_KERNELS(CELLS_SCALAR)

#define SPRQI_KERNELS "raster/cells.inc"
#include "simd/each_tier.inc"

sprqi_decode_kernel *sprqi_decode_kernel_for(sprqi_decoding decoding, sprq_tier tier) {
#define CELLS_ROW(name, decoding) SPRQI_BY_TIER_UP_TO_32_BYTES(name),
    static sprqi_decode_kernel *const kernels[][SPRQ_TIER_COUNT] = {CELLS_KERNELS(CELLS_ROW)};
    return kernels[decoding][sprqi_tier_up_to_32_bytes(tier)];
}
