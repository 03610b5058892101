/* expand_line_scalar in vectors, and the same for eight lines at once. */
#define expand_decode TIERED(expand_decode)
#define expand_style TIERED(expand_style)
#define expand_style_of TIERED(expand_style_of)
#define expand_stored_order TIERED(expand_stored_order)
#define expand_store_packed TIERED(expand_store_packed)
#define expand_planar TIERED(expand_planar)
#define expand_load_tiles TIERED(expand_load_tiles)
#define expand_load_halves TIERED(expand_load_halves)

/* The cells in one vector of pixels. */
#define VEC_CELLS (VEC_BYTES / 8)

/* Decodes the entries before `end`. Looks keep vertical flips for those who load whole tiles. */
KERNEL_INLINE void expand_decode(const sprqi_plane *plane, sprqi_cell_run *run, size_t end,
                                 unsigned row, bool planar, bool whole_tiles) {
    const sprqi_cell_format format = *plane->format;
    bool by_column = !whole_tiles && plane->column_y;
    vec entry_order = v_load_lane(plane->format->entry_order);
    vec row_offset = v_splat16(row * 4), row_flip = v_splat16((4U << format.height_bits) - 4);
    size_t cell = 0;
    do {
        vec entries = v_shuffle(v_load((const uint8_t *)run->chunks + cell * 2), entry_order);
        /* With the entry's high byte in both bytes, a byte test gives a mask for the whole word. */
        vec high = v_shuffle(entries, v_set32(0x03030101, 0x07070505, 0x0B0B0909, 0x0F0F0D0D));
        vec tiles = v_and(entries, v_splat16(format.tile_bits));
        vmask upright = m_none(high, v_splat8(format.flip_y_bit >> 8));
        if (by_column)
            row_offset = v_shl16(v_load(run->cell_rows + cell), 2);
        if (planar)
            v_store(run->places + cell,
                    v_shl16(v_or(tiles, v_shr16(v_and(entries, v_splat16(format.bank_bit)),
                                                format.bank_drop)),
                            2));
        else
            v_store(run->places + cell, v_or(v_shl16(tiles, format.height_bits + 2),
                                             v_xor(row_offset, v_drop(upright, row_flip))));

        vec looks = v_select(m_none(high, v_splat16(format.priority_bit | format.flip_x_bit >> 8)),
                             v_splat16(format.ranks[0] << 8),
                             v_splat16(format.ranks[1] << 8 | EXPAND_FLIP_X));
        looks = v_or(looks, v_mul16(v_and(high, v_splat16(format.palette_bits)),
                                    v_splat16(format.palette_factor)));
        v_store(run->looks + cell,
                whole_tiles ? v_or(looks, v_drop(upright, v_splat16(EXPAND_FLIP_Y))) : looks);
    } while ((cell += 8 * VEC_LANES) < end);
    /* Vectors run on past the last cell, and those cells must name some tile. */
    v_store(run->places + cell, v_splat8(0));
}

/* The looks of one vector's cells, repeated for each of their pixels. */
typedef struct expand_style {
    vec tags, flips;
} expand_style;

KERNEL_INLINE expand_style expand_style_of(const uint16_t *first_look) {
    vec looks = v_load_lane(first_look), words = v_load(expand_word_of_pixel);
    expand_style style = {v_shuffle(looks, v_or(words, v_splat8(1))), v_shuffle(looks, words)};
    return style;
}

/* Picks the pixels of two unflipped rows from their nibbles. */
KERNEL_INLINE vec expand_stored_order(const sprqi_tiles *tiles) {
    return v_xor(v_set32(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C),
                 v_splat8(tiles->pixel_order));
}

/* `rows` holds one packed row of each cell, arranged as by v_before_zip. */
KERNEL_INLINE void expand_store_packed(vec rows, const vec orders[2], const expand_style styles[2],
                                       uint8_t *line) {
    vec first = v_and(v_shr16(rows, 4), v_splat8(15)), second = v_and(rows, v_splat8(15));
    v_store(line, v_or(v_shuffle(v_zip8_low(first, second), orders[0]), styles[0].tags));
    v_store(line + VEC_BYTES,
            v_or(v_shuffle(v_zip8_high(first, second), orders[1]), styles[1].tags));
}

KERNEL_INLINE void TIERED(expand_packed_line)(const sprqi_tiles *tiles, const sprqi_cell_run *run,
                                              size_t first, size_t end, uint8_t *line) {
    const uint8_t *memory = tiles->banks[0];
    vec stored_order = expand_stored_order(tiles);
    for (size_t cell = first; cell < end; cell += 2 * VEC_CELLS, line += 2 * VEC_BYTES) {
        const uint8_t *rows[2 * VEC_CELLS];
        SPRQI_UNROLL
        for (size_t i = 0; i < 2 * VEC_CELLS; i++)
            rows[i] = memory + run->places[cell + VEC_BEFORE_ZIP(i)];
        expand_style styles[2] = {expand_style_of(run->looks + cell),
                                  expand_style_of(run->looks + cell + VEC_CELLS)};
        vec orders[2] = {v_xor(stored_order, styles[0].flips),
                         v_xor(stored_order, styles[1].flips)};
        expand_store_packed(v_gather(rows), orders, styles, line);
    }
}

/* Lane i gets the 16 bytes that hold the row of cell 2i, or with `other` the tile's other 16. */
KERNEL_INLINE vec expand_load_halves(const uint8_t *block, const uint16_t *places, size_t other) {
    const uint8_t *halves[VEC_LANES];
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_LANES; lane++)
        halves[lane] = block + (((size_t)places[2 * lane] & ~(size_t)15) ^ other);
    return v_load_lanes(halves);
}

/* Lane i gets the planar tile of cell 2i. */
KERNEL_INLINE vec expand_load_tiles(const sprqi_tiles *tiles, const uint16_t *places) {
    const uint8_t *found[VEC_LANES], *bytes = (const uint8_t *)places;
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_LANES; lane++)
        found[lane] = tiles->banks[bytes[4 * lane + 1]] + (size_t)bytes[4 * lane] * 4;
    return v_load_lanes(found);
}

/* Four rows of four tiles in each lane are transposed to one row of every tile in each vector. */
KERNEL_INLINE void TIERED(expand_packed_strip)(const sprqi_tiles *tiles, const sprqi_cell_run *run,
                                               size_t first, size_t end, uint8_t *strip) {
    const uint8_t *block = tiles->banks[0];
    vec stored_order = expand_stored_order(tiles), flip_x = v_splat8(EXPAND_FLIP_X);
    for (size_t cell = first; cell < end; cell += 2 * VEC_CELLS, strip += 2 * VEC_BYTES) {
        expand_style styles[2] = {expand_style_of(run->looks + cell),
                                  expand_style_of(run->looks + cell + VEC_CELLS)};
        vec orders[2] = {v_xor(stored_order, v_and(styles[0].flips, flip_x)),
                         v_xor(stored_order, v_and(styles[1].flips, flip_x))};
        vmask upright = m_none(v_pack16(v_shr16(styles[0].flips, 8), v_shr16(styles[1].flips, 8)),
                               v_splat8(EXPAND_FLIP_Y));
        SPRQI_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const uint16_t *places = run->places + cell;
            vec a = expand_load_halves(block, places, half * 16);
            vec b = expand_load_halves(block, places + 1, half * 16);
            vec c = expand_load_halves(block, places + VEC_CELLS, half * 16);
            vec d = expand_load_halves(block, places + VEC_CELLS + 1, half * 16);
            vec ab_low = v_zip32_low(a, b), ab_high = v_zip32_high(a, b);
            vec cd_low = v_zip32_low(c, d), cd_high = v_zip32_high(c, d);
            vec rows[4] = {v_zip64_low(ab_low, cd_low), v_zip64_high(ab_low, cd_low),
                           v_zip64_low(ab_high, cd_high), v_zip64_high(ab_high, cd_high)};
            SPRQI_UNROLL
            for (size_t row = 0; row < 4; row++)
                expand_store_packed(v_select(upright, rows[row], rows[3 - row]), orders, styles,
                                    strip + (half * 4 + row) * SPRQI_STRIP_PITCH);
        }
    }
}

/* A lane holds one whole plane of its two tiles, so a shuffle picks any row, flipped or not. */
KERNEL_INLINE void expand_planar(const sprqi_tiles *tiles, const sprqi_cell_run *run, size_t first,
                                 size_t end, unsigned first_row, unsigned row_count,
                                 uint8_t *strip) {
    vec plane_order = v_load_lane(tiles->plane_order);
    vec upright_top = v_or(v_set32(0, 0, 0x08080808, 0x08080808), v_splat8(first_row));
    for (size_t cell = first; cell < end; cell += VEC_CELLS, strip += VEC_BYTES) {
        expand_style style = expand_style_of(run->looks + cell);
        vec bits = v_select(m_none(style.flips, v_splat8(EXPAND_FLIP_X)),
                            v_set32(0x10204080, 0x01020408, 0x10204080, 0x01020408),
                            v_set32(0x08040201, 0x80402010, 0x08040201, 0x80402010));
        vec even = v_shuffle(expand_load_tiles(tiles, run->places + cell), plane_order);
        vec odd = v_shuffle(expand_load_tiles(tiles, run->places + cell + 1), plane_order);
        vec low = v_zip64_low(even, odd), high = v_zip64_high(even, odd);
        vec top = v_xor(upright_top, v_and(v_shr16(style.flips, 4), v_splat8(7)));
        SPRQI_UNROLL
        for (unsigned row = 0; row < row_count; row++) {
            vec picks = v_xor(top, v_splat8(row));
            vec ones = v_min8(v_and(v_shuffle(low, picks), bits), v_splat8(1));
            vec twos = v_drop(m_none(v_shuffle(high, picks), bits), v_splat8(2));
            v_store(strip + row * SPRQI_STRIP_PITCH, v_or(v_or(style.tags, ones), twos));
        }
    }
}

KERNEL void TIERED(expand_line)(const sprqi_plane *plane, sprqi_cell_run *run, size_t first,
                                size_t end, unsigned row, uint8_t *line) {
    if (plane->tiles->planar) {
        if (!run->is_decoded)
            expand_decode(plane, run, (end + 7) / 8 * 8, 0, true, true);
        run->is_decoded = true;
        expand_planar(plane->tiles, run, first, end, row, 1, line);
    } else {
        expand_decode(plane, run, end, row, false, false);
        TIERED(expand_packed_line)(plane->tiles, run, first, end, line);
    }
}

KERNEL void TIERED(expand_strip)(const sprqi_plane *plane, sprqi_cell_run *run, size_t first,
                                 size_t end, unsigned row, uint8_t *strip) {
    if (plane->tiles->planar) {
        expand_decode(plane, run, end, 0, true, true);
        expand_planar(plane->tiles, run, first, end, 0, 8, strip);
    } else {
        expand_decode(plane, run, end, row, false, true);
        TIERED(expand_packed_strip)(plane->tiles, run, first, end, strip);
    }
}

static const sprqi_expand_kernels TIERED(expand_kernels) = {TIERED(expand_line),
                                                            TIERED(expand_strip)};
