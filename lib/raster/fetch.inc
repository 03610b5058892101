/* fetch_cells_scalar in vectors. */
#define fetch_spread TIERED(fetch_spread)
#define fetch_store TIERED(fetch_store)
#define fetch_gather TIERED(fetch_gather)
#define fetch_nibbles TIERED(fetch_nibbles)
#define fetch_plane_bits TIERED(fetch_plane_bits)

/* The cells in one vector of pixels. */
#define VEC_CELLS (VEC_BYTES / 8)

/* The low or the high byte of each cell's word, for each of its pixels from `x` of a chunk. */
KERNEL_INLINE vec fetch_spread(vec words, size_t x, bool high) {
    return v_shuffle(words, v_or(v_load(fetch_word_of_pixel + x), v_splat8(high)));
}

/* The bit of a plane that each pixel shows. */
KERNEL_INLINE vec fetch_plane_bits(vec flips) {
    return v_shuffle(v_set32(0x10204080, 0x01020408, 0x10204080, 0x01020408),
                     v_xor(v_set32(0x03020100, 0x07060504, 0x03020100, 0x07060504), flips));
}

#if VEC_BYTES <= 32
/* Stores the values of the pixels from `x` of the chunk that starts at `cell`. */
KERNEL_INLINE void fetch_store(bool wide, vec values, vec clear, vec attributes,
                               const uint16_t *ranks, size_t x, uint8_t *strip) {
    v_store(strip + x, v_or(values, fetch_spread(attributes, x, true)));
    if (wide)
        v_store(strip + SPRQI_STRIP_PITCH + x,
                v_drop(m_equal(values, clear), fetch_spread(v_load_lane(ranks), x, true)));
}

/* Four bytes for each of two vectors' cells, arranged as by v_before_zip. */
KERNEL_INLINE vec fetch_gather(sprqi_row_layout layout, const uint8_t *memory,
                               const uint16_t *offsets) {
    bool paired = layout == SPRQI_PLANAR_4_PAIRED || layout == SPRQI_PLANAR_8_PAIRED;
    const uint8_t *rows[4 * VEC_CELLS];
    SPRQI_UNROLL
    for (size_t i = 0; i < 2 * VEC_CELLS; i++) {
        rows[i << paired] = memory + offsets[VEC_BEFORE_ZIP(i)];
        if (paired)
            rows[2 * i + 1] = rows[2 * i] + 16;
    }
    vec gathered = paired ? v_gather16(rows) : v_gather(rows);
    return layout <= SPRQI_PACKED_8 ? gathered : tiles_planes_to_nibbles(gathered);
}

/* The values at the even and at the odd places of those cells. */
KERNEL_INLINE void fetch_nibbles(sprqi_row_layout layout, const uint8_t *memory,
                                 const uint16_t *offsets, vec value_mask, vec *even, vec *odd) {
    vec low = fetch_gather(layout, memory, offsets);
    if (layout == SPRQI_PACKED_8) {
        *even = low;
        *odd = fetch_gather(layout, memory + 4, offsets);
    } else if (layout == SPRQI_PLANAR_8_PAIRED) {
        vec high = fetch_gather(layout, memory + 32, offsets), nibble = v_splat8(15);
        *even = v_or(v_and(v_shr16(low, 4), nibble), v_clear(high, nibble));
        *odd = v_or(v_and(low, nibble), v_clear(v_shl16(high, 4), nibble));
    } else {
        *even = v_and(v_shr16(low, 4), value_mask);
        *odd = v_and(low, value_mask);
    }
}

KERNEL_INLINE void TIERED(fetch_cells)(sprqi_row_layout layout, bool wide, sprqi_tile_layer *layer,
                                       unsigned row_offset, size_t first, size_t chunks) {
    const sprqi_tiles kept = layer->tiles;
    const sprqi_cell_run *run = &layer->run;
    vec places = v_load_lane(layer->tiles.places), value_mask = v_splat32(layer->tiles.value_mask);
    vec clear = v_splat32(layer->tiles.clear_value);
    uint8_t *strip = (uint8_t *)layer->strip, *end = strip + chunks * SPRQI_CHUNK;
    for (size_t cell = first; strip != end; cell += 8, strip += SPRQI_CHUNK) {
        vec attributes = v_load_lane(run->attributes + cell);
        if (sprqi_row_depth(layout) == 2) {
            bool apart = layout == SPRQI_PLANAR_2_APART;
            const uint8_t *rows[16];
            SPRQI_UNROLL
            for (size_t i = 0; i < 8; i++) {
                rows[i << apart] = apart ? kept.banked[cell + i] + row_offset
                                         : kept.memory + run->offsets[cell + i];
                if (apart)
                    rows[2 * i + 1] = rows[2 * i] + 8;
            }
            vec planes = apart ? v_gather8_lane(rows) : v_gather16_lane(rows);
            SPRQI_UNROLL
            for (size_t x = 0; x < SPRQI_CHUNK; x += VEC_BYTES) {
                vec bits =
                    fetch_plane_bits(apart ? v_splat8(0) : fetch_spread(attributes, x, false));
                vec values = tiles_two_planes(fetch_spread(planes, x, false),
                                              fetch_spread(planes, x, true), bits);
                fetch_store(wide, values, clear, attributes, run->ranks + cell, x, strip);
            }
            continue;
        }
        SPRQI_UNROLL
        for (size_t x = 0; x < SPRQI_CHUNK; x += 2 * VEC_BYTES) {
            vec even, odd;
            fetch_nibbles(layout, kept.memory, run->offsets + cell + x / 8, value_mask, &even,
                          &odd);
            SPRQI_UNROLL
            for (size_t at = x; at < x + 2 * VEC_BYTES; at += VEC_BYTES) {
                vec placed = at == x ? v_zip8_low(even, odd) : v_zip8_high(even, odd);
                vec values = v_shuffle(placed, v_xor(places, fetch_spread(attributes, at, false)));
                fetch_store(wide, values, clear, attributes, run->ranks + cell, at, strip);
            }
        }
    }
}

FETCH_KERNELS(FETCH_VECTOR)
#endif
