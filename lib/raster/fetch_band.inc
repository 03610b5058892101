/* Eight lines of fetch_cells_scalar at once, from whole tiles. A cell that is upside down is known
 * by its offset, which is that of its tile's last row. */
#define band_load TIERED(band_load)
#define band_packed TIERED(band_packed)
#define band_planar TIERED(band_planar)

/* Lane i gets the 16 bytes that hold the row of cell 2i, or with `other` the tile's other 16. */
KERNEL_INLINE vec band_load(sprqi_row_layout layout, const sprqi_tiles *tiles,
                            const sprqi_cell_run *run, size_t cell, size_t other) {
    const uint8_t *found[VEC_LANES];
    SPRQI_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++, cell += 2)
        found[lane] = layout == SPRQI_PLANAR_2_APART
                          ? tiles->banked[cell]
                          : tiles->memory + ((run->offsets[cell] & ~(size_t)15) ^ other);
    return v_load_lanes(found);
}

/* Four rows of four tiles in each lane are transposed to one row of every tile in each vector. */
KERNEL_INLINE void band_packed(sprqi_row_layout layout, const sprqi_tiles *tiles,
                               const sprqi_cell_run *run, size_t first, size_t cells,
                               uint8_t *strip) {
    const sprqi_tiles kept = *tiles;
    vec places = v_load_lane(tiles->places), nibble = v_splat8(15);
    for (size_t cell = first; cell < first + cells; cell += 2 * VEC_CELLS, strip += 2 * VEC_BYTES) {
        vec tags[2], orders[2], offsets[2];
        SPRQI_UNROLL
        for (size_t side = 0; side < 2; side++) {
            vec attributes = v_load_lane(run->attributes + cell + side * VEC_CELLS);
            tags[side] = fetch_spread(attributes, 0, true);
            orders[side] = v_xor(places, fetch_spread(attributes, 0, false));
            offsets[side] = v_shr16(
                fetch_spread(v_load_lane(run->offsets + cell + side * VEC_CELLS), 0, false), 8);
        }
        vmask upright = m_none(v_pack16(offsets[0], offsets[1]), v_splat8(4));
        SPRQI_UNROLL
        for (size_t half = 0; half < 2; half++) {
            vec a = band_load(layout, &kept, run, cell, half * 16);
            vec b = band_load(layout, &kept, run, cell + 1, half * 16);
            vec c = band_load(layout, &kept, run, cell + VEC_CELLS, half * 16);
            vec d = band_load(layout, &kept, run, cell + VEC_CELLS + 1, half * 16);
            vec ab_low = v_zip32_low(a, b), ab_high = v_zip32_high(a, b);
            vec cd_low = v_zip32_low(c, d), cd_high = v_zip32_high(c, d);
            vec rows[4] = {v_zip64_low(ab_low, cd_low), v_zip64_high(ab_low, cd_low),
                           v_zip64_low(ab_high, cd_high), v_zip64_high(ab_high, cd_high)};
            SPRQI_UNROLL
            for (size_t row = 0; row < 4; row++) {
                uint8_t *line = strip + (half * 4 + row) * SPRQI_STRIP_PITCH;
                vec shown = v_select(upright, rows[row], rows[3 - row]);
                vec even = v_and(v_shr16(shown, 4), nibble), odd = v_and(shown, nibble);
                v_store(line, v_or(v_shuffle(v_zip8_low(even, odd), orders[0]), tags[0]));
                v_store(line + VEC_BYTES,
                        v_or(v_shuffle(v_zip8_high(even, odd), orders[1]), tags[1]));
            }
        }
    }
}

/* A lane holds one whole plane of its two tiles, so a shuffle picks any row, flipped or not. */
KERNEL_INLINE void band_planar(sprqi_row_layout layout, const sprqi_tiles *tiles,
                               const sprqi_cell_run *run, size_t first, size_t cells,
                               uint8_t *strip) {
    const sprqi_tiles kept = *tiles;
    for (size_t cell = first; cell < first + cells; cell += VEC_CELLS, strip += VEC_BYTES) {
        vec attributes = v_load_lane(run->attributes + cell),
            tags = fetch_spread(attributes, 0, true);
        vec even = band_load(layout, &kept, run, cell, 0);
        vec odd = band_load(layout, &kept, run, cell + 1, 0);
        vec top = v_set32(0, 0, 0x08080808, 0x08080808), flips = v_splat8(0);
        if (layout == SPRQI_PLANAR_2) {
            vec by_plane = v_set32(0x06040200, 0x0E0C0A08, 0x07050301, 0x0F0D0B09);
            vec last_rows = v_shr16(v_load_lane(run->offsets + cell), 1);
            even = v_shuffle(even, by_plane);
            odd = v_shuffle(odd, by_plane);
            top = v_or(top, v_and(fetch_spread(last_rows, 0, false), v_splat8(7)));
            flips = fetch_spread(attributes, 0, false);
        }
        vec low = v_zip64_low(even, odd), high = v_zip64_high(even, odd);
        vec bits = fetch_plane_bits(flips);
        SPRQI_UNROLL
        for (unsigned row = 0; row < 8; row++) {
            vec picks = v_xor(top, v_splat8(row));
            v_store(
                strip + row * SPRQI_STRIP_PITCH,
                v_or(tags, tiles_two_planes(v_shuffle(low, picks), v_shuffle(high, picks), bits)));
        }
    }
}

/* A row of entries is too short for 64-byte vectors. */
#undef BAND_DECODE
#if VEC_BYTES <= 32
#define BAND_DECODE TIERED(decode_cells)
#elif SPRQI_EMULATED
#define BAND_DECODE decode_cells_scalar
#else
#define BAND_DECODE decode_cells_avx2
#endif

#define BAND_KERNEL(name, layout, draw)                                                            \
    KERNEL uint8_t *TIERED(name)(sprqi_tile_layer * layer, const sprqi_map_row *row,               \
                                 unsigned row_offset, size_t x, size_t width, sprqi_band *band) {  \
        SPRQI_ASSERT(!layer->format.row_offsets);                                                  \
        fetch_extent extent = fetch_extent_of(x, width);                                           \
        if ((layout) != SPRQI_PLANAR_2_APART)                                                      \
            BAND_DECODE(fetch_decoding(layout, false), &layer->format, *row, row_offset,           \
                        extent.column, extent.count, &layer->run);                                 \
        draw(layout, &layer->tiles, &layer->run, extent.first + extent.skipped / 8,                \
             (x % 8 + width + 7) / 8, (uint8_t *)band->rows);                                      \
        return (uint8_t *)band->rows + x % 8;                                                      \
    }

BAND_KERNEL(band_packed_4, SPRQI_PACKED_4, band_packed)
BAND_KERNEL(band_planar_2, SPRQI_PLANAR_2, band_planar)
BAND_KERNEL(band_planar_2_apart, SPRQI_PLANAR_2_APART, band_planar)
