/* decode_cells_scalar in vectors. */
#if VEC_BYTES <= 32
#define decode_groups TIERED(decode_groups)

/* `unusual` allows for the cells' own rows, pages, and tiles past the last. */
KERNEL_INLINE bool decode_groups(sprqi_decoding decoding, bool unusual,
                                 const sprqi_cell_format *format, sprqi_map_row row,
                                 unsigned row_offset, size_t column, size_t count,
                                 sprqi_cell_run *run) {
    SPRQI_ASSERT(column % SPRQI_CELL_GROUP == 0 && count > 0 &&
                 count <= SPRQI_MAX_CELLS - SPRQI_CELL_GROUP);
    /* With an entry's high byte in both of its bytes, a test of bytes masks a whole word. */
    static const uint32_t picks[2][2][4] = {{{0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C},
                                             {0x03030101, 0x07070505, 0x0B0B0909, 0x0F0F0D0D}},
                                            {{0x02030001, 0x06070405, 0x0A0B0809, 0x0E0F0C0D},
                                             {0x02020000, 0x06060404, 0x0A0A0808, 0x0E0E0C0C}}};
    bool may_swap = decoding == SPRQI_DECODE_WORDS;
    const uint32_t (*order)[4] = picks[may_swap && format->big_endian];
    const vec entry_order = v_load_lane(order[0]), high_order = v_load_lane(order[1]);
    const vec tile_bits = v_splat32(format->tile_bits), tile_size = v_splat32(format->tile_size);
    const vec flip_y_bit = v_splat32(format->flip_y_bit), row_flip = v_splat32(format->row_flip);
    const vec attribute_bits = v_splat32(format->attribute_bits),
              palette_bits = v_splat32(format->palette_bits);
    const unsigned wrap = format->wrap;
    const vec first = v_splat16(decode_entry(decoding, false, row, wrap, column));
    vec rows = v_add16(v_splat16(row_offset), v_splat32(format->first_tile)), others = v_splat8(0);
    size_t start = 0;
    do {
        SPRQI_UNROLL
        for (size_t part = 0, cell = start; part < 32 / VEC_BYTES; part++, cell += VEC_BYTES / 2) {
            vec stored;
            if (decoding == SPRQI_DECODE_BYTES) {
                vec low = v_before_zip(v_load_lane(row.tables[0] + (column & wrap)));
                vec high = v_before_zip(v_load_lane(row.tables[1] + (column & wrap)));
                stored = part ? v_zip8_high(low, high) : v_zip8_low(low, high);
            } else {
                stored = v_load(decode_word_at(row, wrap, column) + part * VEC_BYTES);
            }
            others = v_or(others, v_xor(stored, first));
            vec tiles = v_and(may_swap ? v_shuffle(stored, entry_order) : stored, tile_bits);
            vec high = v_shuffle(stored, high_order);
            if (unusual && format->row_offsets)
                rows = v_add16(v_load(format->row_offsets + cell), v_splat32(format->first_tile));
            vec offsets = v_xor(rows, v_drop(m_none(high, flip_y_bit), row_flip));
            if (decoding == SPRQI_DECODE_BYTES) {
                tiles = v_xor(tiles, v_splat32(format->tile_toggle));
                offsets = v_add16(offsets, v_drop(m_none(high, v_splat32(format->bank_bit)),
                                                  v_splat32(format->bank_offset)));
            }
            vmask plain = m_none(high, attribute_bits);
            vec attributes =
                v_or(v_mul16(v_and(high, palette_bits), v_splat32(format->palette_factor)),
                     v_select(plain, v_splat32(format->attributes[0]),
                              v_splat32(format->attributes[1])));
            vec ranks = v_select(plain, v_splat32(format->ranks[0]), v_splat32(format->ranks[1]));
            if (unusual && decoding == SPRQI_DECODE_RANKED_WORDS) {
                vec pages = v_mul16(v_and(high, v_splat32(format->page_bits)),
                                    v_splat32(format->page_factor));
                vec beyond = v_sub16_saturated(tiles, v_splat32(format->last_tile));
                ranks = v_mul16(v_or(ranks, pages), v_sub16_saturated(v_splat16(1), beyond));
            }
            v_store(run->offsets + cell, v_add16(offsets, v_mul16(tiles, tile_size)));
            v_store(run->attributes + cell, attributes);
            if (decoding == SPRQI_DECODE_RANKED_WORDS)
                v_store(run->ranks + cell, ranks);
        }
        column += SPRQI_CELL_GROUP;
    } while ((start += SPRQI_CELL_GROUP) < count);
    return m_bits(m_equal(others, v_splat8(0))) == UINT64_MAX >> (64 - VEC_BYTES);
}

KERNEL_INLINE bool TIERED(decode_cells)(sprqi_decoding decoding, const sprqi_cell_format *format,
                                        sprqi_map_row row, unsigned row_offset, size_t column,
                                        size_t count, sprqi_cell_run *run) {
    bool has_odd_ranks = decoding == SPRQI_DECODE_RANKED_WORDS &&
                         (format->page_bits != 0 || format->last_tile < format->tile_bits);
    if (decoding != SPRQI_DECODE_BYTES && (format->row_offsets || has_odd_ranks))
        return decode_groups(decoding, true, format, row, row_offset, column, count, run);
    return decode_groups(decoding, false, format, row, row_offset, column, count, run);
}
#endif
