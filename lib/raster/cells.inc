/* cells_decode_scalar in vectors, a chunk to a lane. */
#if VEC_BYTES <= 32
#define cells_load TIERED(cells_load)

KERNEL_INLINE vec cells_load(sprqi_decoding decoding, const sprqi_map_row *row, size_t column) {
    const uint8_t *chunks[4 * VEC_LANES];
    SPRQI_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++, column += 8) {
        if (decoding != SPRQI_DECODE_BYTES)
            chunks[lane] = cells_word_at(row, column);
        SPRQI_UNROLL
        for (size_t part = 0; decoding == SPRQI_DECODE_BYTES && part < 4; part++)
            chunks[4 * lane + part] = row->tables[part / 2] + (column & row->wrap) + part % 2 * 4;
    }
    return decoding == SPRQI_DECODE_BYTES ? v_gather(chunks) : v_load_lanes(chunks);
}

KERNEL_INLINE bool TIERED(cells_decode)(sprqi_decoding decoding, const sprqi_cell_format *format,
                                        const sprqi_map_row *row, size_t column, size_t count,
                                        sprqi_cell_run *run) {
    SPRQI_ASSERT(column % 8 == 0 && count > 0 && count <= SPRQI_MAX_CELLS - 16);
    /* These pick each entry, and its high byte twice, so that a test of bytes masks a word. */
    static const uint32_t picks[3][2][4] = {{{0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C},
                                             {0x03030101, 0x07070505, 0x0B0B0909, 0x0F0F0D0D}},
                                            {{0x02030001, 0x06070405, 0x0A0B0809, 0x0E0F0C0D},
                                             {0x02020000, 0x06060404, 0x0A0A0808, 0x0E0E0C0C}},
                                            {{0x09010800, 0x0B030A02, 0x0D050C04, 0x0F070E06},
                                             {0x09090808, 0x0B0B0A0A, 0x0D0D0C0C, 0x0F0F0E0E}}};
    const uint32_t (*order)[4] = picks[decoding == SPRQI_DECODE_BYTES ? 2 : format->big_endian];
    vec first = v_splat16(cells_entry(decoding, format->big_endian, row, column));
    vec rows = v_splat16(row->row_offset), others = v_splat8(0);
    for (size_t cell = 0; cell < (count + 15) / 16 * 16; cell += VEC_BYTES / 2) {
        vec stored = cells_load(decoding, row, column + cell);
        vec entries = v_shuffle(stored, v_load_lane(order[0]));
        vec high = v_shuffle(stored, v_load_lane(order[1]));
        others = v_or(others, v_xor(entries, first));

        vec tiles = v_and(entries, v_splat32(format->tile_bits));
        vec offsets = v_splat32(format->first_tile);
        if (decoding == SPRQI_DECODE_BYTES) {
            tiles = v_xor(tiles, v_splat32(format->tile_toggle));
            offsets = v_add16(offsets, v_drop(m_none(high, v_splat32(format->bank_bit)),
                                              v_splat32(format->bank_offset)));
        }
        if (row->row_offsets)
            rows = v_load(row->row_offsets + cell);
        vmask upright = m_none(high, v_splat32(format->flip_y_bit));
        offsets = v_add16(offsets, v_xor(rows, v_drop(upright, v_splat32(format->row_flip))));
        v_store(run->offsets + cell,
                v_add16(offsets, v_mul16(tiles, v_splat32(format->tile_size))));

        vmask plain = m_none(high, v_splat32(format->look_bits));
        vec palettes = v_mul16(v_and(high, v_splat32(format->palette_bits)),
                               v_splat32(format->palette_factor));
        v_store(run->looks + cell, v_or(palettes, v_select(plain, v_splat32(format->looks[0]),
                                                           v_splat32(format->looks[1]))));
        if (decoding != SPRQI_DECODE_RANKED_WORDS)
            continue;
        vec ranks = v_or(
            v_select(plain, v_splat32(format->ranks[0]), v_splat32(format->ranks[1])),
            v_mul16(v_and(high, v_splat32(format->page_bits)), v_splat32(format->page_factor)));
        vec within =
            v_sub16_saturated(v_splat16(1), v_sub16_saturated(tiles, v_splat32(format->last_tile)));
        v_store(run->ranks + cell, v_mul16(ranks, within));
    }
    return m_bits(m_at_least(others, v_splat8(1))) == 0;
}

CELLS_KERNELS(CELLS_VECTOR)
#endif
