/* expand_line_scalar in vectors, and the same for eight lines at once. */
#define expand_decode TIERED(expand_decode)
#define expand_style TIERED(expand_style)
#define expand_style_of TIERED(expand_style_of)
#define expand_packed_order TIERED(expand_packed_order)
#define expand_planar_bits TIERED(expand_planar_bits)
#define expand_store_packed TIERED(expand_store_packed)
#define expand_planar TIERED(expand_planar)
#define expand_load_half TIERED(expand_load_half)

/* The cells in one vector of pixels. */
#define VEC_CELLS (VEC_BYTES / 8)

KERNEL_INLINE void expand_decode(const sprqi_cell_run *run, expand_cells *cells) {
    const sprqi_cell_format *format = run->format;
    const sprqi_map_layout *layout = &format->layout;
    unsigned row_step = run->tiles->row_step;
    vec row_flip = v_splat16(((1U << format->height_bits) - 1) * row_step);
    vec ranks = v_load_lane(format->ranks);
    for (int chunk = 0; chunk < run->chunk_count; chunk += VEC_LANES) {
        vec entries =
            v_shuffle(v_load_lanes(&run->chunks[chunk]), v_load_lane(format->entry_order));
#define FIELD(field)                                                                               \
    v_and(v_shr16(entries, layout->field.shift), v_splat16(sprqi_field_max(layout->field)))
        vec tile = v_or(FIELD(tile), v_shl16(FIELD(bank), layout->tile.bits));
        vec tag =
            v_or(v_shuffle(ranks, FIELD(priority)), v_shl16(FIELD(palette), format->value_bits));
        vec flip_x = v_sub16(v_splat16(0), FIELD(flip_x));
        vec flip_y = v_sub16(v_splat16(0), FIELD(flip_y));
#undef FIELD
        vec row = run->cell_rows ? v_mul16(v_load(run->cell_rows + chunk * 8), v_splat16(row_step))
                                 : v_splat16(run->row * row_step);
        v_store(cells->offsets + chunk * 8,
                v_or(v_shl16(tile, expand_size_bits(run)), v_xor(row, v_and(flip_y, row_flip))));
        v_store(cells->looks + chunk * 8,
                v_or(v_shl16(tag, 8), v_or(v_and(flip_x, v_splat16(EXPAND_FLIP_X)),
                                           v_and(flip_y, v_splat16(EXPAND_FLIP_Y)))));
    }
}

/* The looks of one vector's cells, repeated for each of their pixels. */
typedef struct expand_style {
    vec words; /* where each pixel's cell lies among the eight words of its chunk */
    vec tags, flips;
} expand_style;

KERNEL_INLINE expand_style expand_style_of(const expand_cells *cells, size_t first_cell) {
    vec looks = v_load_lane(cells->looks + first_cell / 8 * 8);
    expand_style style;
    style.words = v_load(expand_word_of_pixel + first_cell % 8 * 8);
    style.flips = v_shuffle(looks, style.words);
    style.tags = v_shuffle(looks, v_or(style.words, v_splat8(1)));
    return style;
}

/* Picks the pixels of each two rows' nibbles, in screen order. */
KERNEL_INLINE vec expand_packed_order(vec stored_order, expand_style style) {
    return v_xor(stored_order, v_and(style.flips, v_splat8(EXPAND_FLIP_X)));
}

/* `rows` holds one packed row of each cell, arranged as by v_before_zip. */
KERNEL_INLINE void expand_store_packed(vec rows, const vec orders[2], const expand_style styles[2],
                                       uint8_t *line) {
    vec first = v_and(v_shr16(rows, 4), v_splat8(15)), second = v_and(rows, v_splat8(15));
    v_store(line, v_or(v_shuffle(v_zip8_low(first, second), orders[0]), styles[0].tags));
    v_store(line + VEC_BYTES,
            v_or(v_shuffle(v_zip8_high(first, second), orders[1]), styles[1].tags));
}

KERNEL_INLINE vec expand_planar_bits(expand_style style) {
    vec columns = v_set32(0x03020100, 0x07060504, 0x03020100, 0x07060504);
    return v_shuffle(v_load_lane(sprqi_pixel_bits), expand_packed_order(columns, style));
}

/* `low` and `high` hold each pixel's byte of the two planes. */
KERNEL_INLINE vec expand_planar(vec low, vec high, vec bits, vec tags) {
    return v_or(v_or(tags, v_min8(v_and(low, bits), v_splat8(1))),
                v_drop(m_none(high, bits), v_splat8(2)));
}

KERNEL_INLINE vec TIERED(expand_stored_order)(const sprqi_tiles *tiles) {
    return v_xor(v_set32(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C),
                 v_splat8(tiles->pixel_order));
}

KERNEL_INLINE void TIERED(expand_packed_line)(const sprqi_tiles *tiles, const expand_cells *cells,
                                              size_t cell_count, uint8_t *line) {
    SPRQI_ALIGNED(64) uint32_t rows[16 * 8];
    const uint8_t *memory = tiles->banks[0];
    for (size_t first = 0; first < cell_count; first += 2 * VEC_CELLS) {
        SPRQI_UNROLL
        for (size_t cell = first; cell < first + 2 * VEC_CELLS; cell++)
            memcpy(&rows[cell], memory + cells->offsets[cell], sizeof *rows);
    }
    vec stored_order = TIERED(expand_stored_order)(tiles);
    for (size_t cell = 0; cell < cell_count; cell += 2 * VEC_CELLS) {
        expand_style styles[2] = {expand_style_of(cells, cell),
                                  expand_style_of(cells, cell + VEC_CELLS)};
        vec orders[2] = {expand_packed_order(stored_order, styles[0]),
                         expand_packed_order(stored_order, styles[1])};
        expand_store_packed(v_before_zip(v_load(&rows[cell])), orders, styles, line + cell * 8);
    }
}

KERNEL_INLINE void TIERED(expand_planar_line)(const sprqi_tiles *tiles, const expand_cells *cells,
                                              size_t cell_count, uint8_t *line) {
    SPRQI_ALIGNED(64) uint8_t rows[16 * 8][2];
    size_t second_plane = tiles->second_plane;
    for (size_t first = 0; first < cell_count; first += 8) {
        SPRQI_UNROLL
        for (size_t cell = first; cell < first + 8; cell++) {
            const uint8_t *row = sprqi_banked(tiles, cells->offsets[cell]);
            rows[cell][0] = row[0];
            rows[cell][1] = row[second_plane];
        }
    }
    for (size_t cell = 0; cell < cell_count; cell += VEC_CELLS) {
        expand_style style = expand_style_of(cells, cell);
        vec planes = v_load_lane(rows[cell / 8 * 8]);
        v_store(line + cell * 8, expand_planar(v_shuffle(planes, style.words),
                                               v_shuffle(planes, v_or(style.words, v_splat8(1))),
                                               expand_planar_bits(style), style.tags));
    }
}

KERNEL void TIERED(expand_line)(const sprqi_cell_run *run, uint8_t *line) {
    expand_cells cells;
    expand_decode(run, &cells);
    if (run->tiles->planar)
        TIERED(expand_planar_line)(run->tiles, &cells, (size_t)run->chunk_count * 8, line);
    else
        TIERED(expand_packed_line)(run->tiles, &cells, (size_t)run->chunk_count * 8, line);
}

/* Lane i gets 16 bytes of the tile of cell 2i: those that hold its row, or with `other` the rest.
 */
KERNEL_INLINE vec expand_load_half(const sprqi_tiles *tiles, bool planar, const uint16_t *offsets,
                                   size_t other) {
    const uint8_t *halves[VEC_LANES];
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_LANES; lane++) {
        size_t offset = ((size_t)offsets[2 * lane] & ~(size_t)15) ^ other;
        halves[lane] = planar ? sprqi_banked(tiles, offset) : tiles->banks[0] + offset;
    }
    return v_load_lanes(halves);
}

/* Four rows of four tiles in each lane are transposed to one row of all the tiles in each vector.
 */
KERNEL_INLINE void TIERED(expand_packed_strip)(const sprqi_tiles *tiles, const expand_cells *cells,
                                               size_t cell_count, uint8_t *strip) {
    vec stored_order = TIERED(expand_stored_order)(tiles);
    sprqi_tiles memory;
    memory.banks[0] = tiles->banks[0];
    for (size_t cell = 0; cell < cell_count; cell += 2 * VEC_CELLS) {
        expand_style styles[2] = {expand_style_of(cells, cell),
                                  expand_style_of(cells, cell + VEC_CELLS)};
        vec orders[2] = {expand_packed_order(stored_order, styles[0]),
                         expand_packed_order(stored_order, styles[1])};
        vmask upright = m_none(v_pack16(v_shr16(styles[0].flips, 8), v_shr16(styles[1].flips, 8)),
                               v_splat8(EXPAND_FLIP_Y));
        SPRQI_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const uint16_t *offsets = cells->offsets + cell;
            vec a = expand_load_half(&memory, false, offsets, half * 16);
            vec b = expand_load_half(&memory, false, offsets + 1, half * 16);
            vec c = expand_load_half(&memory, false, offsets + VEC_CELLS, half * 16);
            vec d = expand_load_half(&memory, false, offsets + VEC_CELLS + 1, half * 16);
            vec ab_low = v_zip32_low(a, b), ab_high = v_zip32_high(a, b);
            vec cd_low = v_zip32_low(c, d), cd_high = v_zip32_high(c, d);
            vec rows[4] = {v_zip64_low(ab_low, cd_low), v_zip64_high(ab_low, cd_low),
                           v_zip64_low(ab_high, cd_high), v_zip64_high(ab_high, cd_high)};
            SPRQI_UNROLL
            for (size_t row = 0; row < 4; row++)
                expand_store_packed(v_select(upright, rows[row], rows[3 - row]), orders, styles,
                                    strip + (half * 4 + row) * SPRQI_STRIP_PITCH + cell * 8);
        }
    }
}

/* A lane holds one whole plane of its two tiles, so a shuffle picks any row, flipped or not. */
KERNEL_INLINE void TIERED(expand_planar_strip)(const sprqi_tiles *tiles, const expand_cells *cells,
                                               size_t cell_count, uint8_t *strip) {
    vec plane_order = v_load_lane(tiles->plane_order);
    for (size_t cell = 0; cell < cell_count; cell += VEC_CELLS) {
        expand_style style = expand_style_of(cells, cell);
        vec bits = expand_planar_bits(style);
        vec even = v_shuffle(expand_load_half(tiles, true, cells->offsets + cell, 0), plane_order);
        vec odd =
            v_shuffle(expand_load_half(tiles, true, cells->offsets + cell + 1, 0), plane_order);
        vec low = v_zip64_low(even, odd), high = v_zip64_high(even, odd);
        vec top = v_or(v_set32(0, 0, 0x08080808, 0x08080808),
                       v_and(v_shr16(style.flips, 4), v_splat8(7)));
        SPRQI_UNROLL
        for (unsigned row = 0; row < 8; row++) {
            vec picks = v_xor(top, v_splat8(row));
            v_store(strip + row * SPRQI_STRIP_PITCH + cell * 8,
                    expand_planar(v_shuffle(low, picks), v_shuffle(high, picks), bits, style.tags));
        }
    }
}

KERNEL void TIERED(expand_strip)(const sprqi_cell_run *run, uint8_t *strip) {
    expand_cells cells;
    expand_decode(run, &cells);
    if (run->tiles->planar)
        TIERED(expand_planar_strip)(run->tiles, &cells, (size_t)run->chunk_count * 8, strip);
    else
        TIERED(expand_packed_strip)(run->tiles, &cells, (size_t)run->chunk_count * 8, strip);
}

static const sprqi_expand_kernels TIERED(expand_kernels) = {TIERED(expand_line),
                                                            TIERED(expand_strip)};
