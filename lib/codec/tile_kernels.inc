/* Tiles to pixels and back, two tiles to each lane. Decoding takes three steps, and encoding undoes
 * them:
 *
 * 1. Shuffle the tile's 16-byte chunks so that each row's bytes are together, top plane first.
 * 2. If it is planar, trade bits among those bytes so that each pixel's bits are together.
 * 3. Split each byte in two until it holds one pixel.
 *
 * `bits` and `planar` are constants here. The rest of the layout comes in a sprqi_tile_plan.
 */
#define tile_load_lanes TIERED(tile_load_lanes)
#define tile_zip TIERED(tile_zip)
#define tile_unzip TIERED(tile_unzip)
#define tile_trade_bits TIERED(tile_trade_bits)
#define tile_transpose_bits TIERED(tile_transpose_bits)
#define tile_split TIERED(tile_split)
#define tile_spread TIERED(tile_spread)
#define tile_join TIERED(tile_join)
#define tile_gather_rows TIERED(tile_gather_rows)
#define tile_scatter_rows TIERED(tile_scatter_rows)
#define tile_decode_pairs TIERED(tile_decode_pairs)
#define tile_encode_pairs TIERED(tile_encode_pairs)
#define tile_transpose_all TIERED(tile_transpose_all)
#define tile_array_order TIERED(tile_array_order)
#define tile_decode_stream TIERED(tile_decode_stream)
#define tile_test_bits TIERED(tile_test_bits)
#define tile_decode_1bpp TIERED(tile_decode_1bpp)
#define tile_decode_row TIERED(tile_decode_row)
#define tile_decode_run TIERED(tile_decode_run)
#define tile_encode_row TIERED(tile_encode_row)
#define tile_encode_run TIERED(tile_encode_run)

/* Lane i is the 16 bytes at address + i * stride. */
KERNEL_INLINE vec tile_load_lanes(const uint8_t *address, size_t stride) {
    const uint8_t *addresses[VEC_LANES];
    SPRQI_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++)
        addresses[lane] = address + lane * stride;
    return v_load_lanes(addresses);
}

/* Interleaves the `size`-byte elements of a and b within each lane. */
KERNEL_INLINE void tile_zip(int size, vec a, vec b, vec *zipped) {
    if (size == 1)
        zipped[0] = v_zip8_low(a, b), zipped[1] = v_zip8_high(a, b);
    else if (size == 2)
        zipped[0] = v_zip16_low(a, b), zipped[1] = v_zip16_high(a, b);
    else if (size == 4)
        zipped[0] = v_zip32_low(a, b), zipped[1] = v_zip32_high(a, b);
    else
        zipped[0] = v_zip64_low(a, b), zipped[1] = v_zip64_high(a, b);
}

/* Undoes tile_zip of 2, 4 or 8 bytes. */
KERNEL_INLINE void tile_unzip(int size, const vec *zipped, vec *a, vec *b) {
    vec low = zipped[0], high = zipped[1];
    if (size < 8) {
        vec evens_first = size == 2 ? v_set32(0x05040100, 0x0D0C0908, 0x07060302, 0x0F0E0B0A)
                                    : v_set32(0x03020100, 0x0B0A0908, 0x07060504, 0x0F0E0D0C);
        low = v_shuffle(low, evens_first), high = v_shuffle(high, evens_first);
    }
    *a = v_zip64_low(low, high), *b = v_zip64_high(low, high);
}

/* Trades the bits in `mask` with those `distance` above them. */
KERNEL_INLINE vec tile_trade_bits(vec rows, vec mask, int distance) {
    vec differing = v_and(v_xor(rows, v_shr64(rows, distance)), mask);
    return v_xor(v_xor(rows, differing), v_shl64(differing, distance));
}

/* Byte i of a row then holds pixels i, i + bits and so on. This is its own inverse. */
KERNEL_INLINE vec tile_transpose_bits(int bits, vec rows) {
    rows = tile_trade_bits(rows, v_splat16(0x55), 9);
    if (bits >= 4)
        rows = tile_trade_bits(rows, v_splat32(0x3333), 18);
    if (bits == 8)
        rows = tile_trade_bits(rows, v_set32(0x0F0F0F0F, 0, 0x0F0F0F0F, 0), 36);
    return rows;
}

/* Splits each byte into two fields of `width` bits, which doubles the vectors. */
KERNEL_INLINE void tile_split(int count, int width, int zip_size, bool low_first, vec *v) {
    vec mask = v_splat8((1U << width) - 1);
    SPRQI_UNROLL
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        vec high = v_and(v_shr16(v[i], width), mask), low = v_and(v[i], mask);
        tile_zip(zip_size, low_first ? low : high, low_first ? high : low, v + 2 * i);
    }
}

/* Splits `bits` vectors into eight of pixels. */
KERNEL_INLINE void tile_spread(int bits, bool planar, bool low_first, vec *v) {
    if (bits <= 4)
        tile_split(bits, 4, planar ? bits : 1, low_first, v);
    if (bits <= 2)
        tile_split(2 * bits, 2, planar ? bits : 1, low_first, v);
}

KERNEL_INLINE void tile_join(int count, int width, bool low_first, vec *v) {
    vec weights = v_splat16(low_first ? 256U << width | 1 : 1U << width | 256);
    SPRQI_UNROLL
    for (ptrdiff_t i = 0; i < count; i++)
        v[i] = v_dot8(v[2 * i], v[2 * i + 1], weights);
}

/* Turns a tile's chunks, each two planes of every row, into chunks of whole rows. */
KERNEL_INLINE void tile_gather_rows(int bits, vec *v) {
    vec top[2], bottom[2];
    if (bits == 4) {
        tile_zip(2, v[1], v[0], v);
        return;
    }
    tile_zip(2, v[3], v[2], top), tile_zip(2, v[1], v[0], bottom);
    tile_zip(4, top[0], bottom[0], v), tile_zip(4, top[1], bottom[1], v + 2);
}

KERNEL_INLINE void tile_scatter_rows(int bits, vec *v) {
    vec top[2], bottom[2];
    if (bits == 4) {
        tile_unzip(2, v, v + 1, v);
        return;
    }
    tile_unzip(4, v, top, bottom), tile_unzip(4, v + 2, top + 1, bottom + 1);
    tile_unzip(2, top, v + 3, v + 2), tile_unzip(2, bottom, v + 1, v);
}

/* Gives eight vectors of two rows: four of each lane's first tile, and four of its second. */
KERNEL_INLINE void tile_decode_pairs(int bits, bool planar, bool low_first,
                                     const sprqi_tile_plan *plan, const uint8_t *tiles, vec *v) {
    SPRQI_UNROLL
    for (ptrdiff_t i = 0; i < bits; i++)
        v[i] = v_shuffle(tile_load_lanes(tiles + 16 * i, 16 * (size_t)bits),
                         v_load_lane(plan->picks[bits == 4 ? i % 2 : 0]));
    if (planar && bits >= 4 && plan->planes_in_pairs)
        tile_gather_rows(bits, v), tile_gather_rows(bits, v + bits / 2);
    SPRQI_UNROLL
    for (int i = 0; i < bits; i++)
        v[i] = planar ? tile_transpose_bits(bits, v[i]) : v[i];
    tile_spread(bits, planar, low_first, v);
}

KERNEL_INLINE void tile_encode_pairs(int bits, bool planar, bool low_first,
                                     const sprqi_tile_plan *plan, vec *v, uint8_t *tiles) {
    vec byte_mates = bits == 2 ? v_set32(0x06040200, 0x07050301, 0x0E0C0A08, 0x0F0D0B09)
                               : v_set32(0x05010400, 0x07030602, 0x0D090C08, 0x0F0B0E0A);
    SPRQI_UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = planar && bits < 8 ? v_shuffle(v[i], byte_mates) : v[i];
    if (bits == 1)
        tile_join(4, 1, low_first, v);
    if (bits <= 2)
        tile_join(2 * bits, 2, low_first, v);
    if (bits <= 4)
        tile_join(bits, 4, low_first, v);
    SPRQI_UNROLL
    for (int i = 0; i < bits; i++)
        v[i] = planar ? tile_transpose_bits(bits, v[i]) : v[i];
    if (planar && bits >= 4 && plan->planes_in_pairs)
        tile_scatter_rows(bits, v), tile_scatter_rows(bits, v + bits / 2);
    SPRQI_UNROLL
    for (ptrdiff_t i = 0; i < bits; i++) {
        vec chunk = v_shuffle(v[i], v_load_lane(plan->picks[bits == 4 ? i % 2 : 0]));
        v_store_lanes(tiles + 16 * i, 16 * (size_t)bits, chunk);
    }
}

KERNEL_INLINE void tile_transpose_all(vec *v) {
    SPRQI_UNROLL
    for (size_t i = 0; i < 8; i += VEC_LANES)
        v_transpose_lanes(v + i);
}

/* Which of the eight vectors is the ith of an array, once their lanes are transposed. */
KERNEL_INLINE size_t tile_array_order(size_t i) {
    return i * VEC_LANES % 8 + i * VEC_LANES / 8;
}

/* An array whose rows are stored in order needs no pairs: one permute keeps it in order. */
KERNEL_INLINE void tile_decode_stream(int bits, bool planar, bool low_first,
                                      const sprqi_tile_plan *plan, sprqi_tile_run run) {
    vec picks = v_load_lane(plan->picks[0]);
    bool order_later = bits == 4 && VEC_LANES == 2; /* the same result, and quicker there */
    for (size_t done = 0; done < run.count; done += 2 * VEC_LANES) {
        vec v[8];
        SPRQI_UNROLL
        for (ptrdiff_t i = 0; i < bits; i++) {
            v[i] = v_shuffle(v_load(run.tiles + done * 8 * bits + i * VEC_BYTES), picks);
            v[i] = planar ? tile_transpose_bits(bits, v[i]) : v[i];
            v[i] = bits == 2 ? v_before_zips(v[i]) : order_later ? v[i] : v_before_zip(v[i]);
        }
        tile_spread(bits, planar, low_first, v);
        if (order_later)
            tile_transpose_all(v);
        SPRQI_UNROLL
        for (ptrdiff_t i = 0; i < 8; i++)
            v_store(run.pixels + done * 64 + i * VEC_BYTES, v[i]);
    }
}

/* One plane is quicker to test than to split. Each eight picks name the byte of a row. */
KERNEL_INLINE vec tile_test_bits(vec plane, vec picks, size_t first) {
    vec rows = v_shuffle(plane, v_add8(picks, v_splat8((unsigned)first)));
    return v_min8(v_and(rows, v_set32(0x10204080, 0x01020408, 0x10204080, 0x01020408)),
                  v_splat8(1));
}

KERNEL_INLINE void tile_decode_1bpp(sprqi_tile_run run) {
    for (size_t done = 0; run.step != 8 && done < run.count * 8; done += 16) {
        vec pair = v_load_lane(run.tiles + done);
        SPRQI_UNROLL
        for (size_t i = 0; i < 128; i += VEC_BYTES)
            v_store(run.pixels + done * 8 + i,
                    tile_test_bits(pair, v_load(sprqi_row_of_pixel()), i / 8));
    }
    for (size_t x = 0; run.step == 8 && x < run.count * 8; x += VEC_BYTES) {
        vec pairs = v_load(run.tiles + x), top_rows = v_set32(0, 0, 0x08080808, 0x08080808);
        SPRQI_UNROLL
        for (size_t y = 0; y < 8; y++)
            v_store(run.pixels + y * run.pitch + x, tile_test_bits(pairs, top_rows, y));
    }
}

KERNEL_INLINE void tile_decode_row(int bits, bool planar, bool low_first,
                                   const sprqi_tile_plan *plan, sprqi_tile_run run) {
    for (size_t done = 0; done < run.count; done += 2 * VEC_LANES) {
        const uint8_t *tiles = run.tiles + done * 8 * bits;
        uint8_t *pixels = run.pixels + done * run.step;
        vec v[8], rows[2];
        tile_decode_pairs(bits, planar, low_first, plan, tiles, v);
        if (run.step == 8) {
            SPRQI_UNROLL
            for (size_t i = 0; i < 4; i++) {
                tile_zip(8, v[i], v[i + 4], rows);
                v_store(pixels + 2 * i * run.pitch, rows[0]);
                v_store(pixels + (2 * i + 1) * run.pitch, rows[1]);
            }
            continue;
        }
        tile_transpose_all(v);
        SPRQI_UNROLL
        for (size_t i = 0; i < 8; i++)
            v_store(pixels + i * VEC_BYTES, v[tile_array_order(i)]);
    }
}

KERNEL_INLINE void tile_decode_run(int bits, bool planar, bool low_first,
                                   const sprqi_tile_plan *shared, sprqi_tile_run run) {
    const sprqi_tile_plan plan = *shared;
    bool in_order = !planar || bits == 2 || !plan.planes_in_pairs;
    for (size_t y = 0; y < run.rows; y++) {
        sprqi_tile_run row = sprqi_tile_run_row(run, 8 * (size_t)bits, y);
        if (bits == 1)
            tile_decode_1bpp(row);
        else if (run.step != 8 && in_order && bits < 8)
            tile_decode_stream(bits, planar, low_first, &plan, row);
        else
            tile_decode_row(bits, planar, low_first, &plan, row);
    }
}

/* Returns the bits that are set in some pixel. */
KERNEL_INLINE vec tile_encode_row(int bits, bool planar, bool low_first,
                                  const sprqi_tile_plan *plan, sprqi_tile_run run) {
    vec used = v_splat8(0);
    for (size_t done = 0; done < run.count; done += 2 * VEC_LANES) {
        uint8_t *tiles = run.tiles + done * 8 * bits;
        const uint8_t *pixels = run.pixels + done * run.step;
        vec v[8];
        if (run.step == 8) {
            SPRQI_UNROLL
            for (size_t i = 0; i < 4; i++) {
                vec rows[2] = {v_load(pixels + 2 * i * run.pitch),
                               v_load(pixels + (2 * i + 1) * run.pitch)};
                tile_unzip(8, rows, &v[i], &v[i + 4]);
            }
        } else {
            SPRQI_UNROLL
            for (size_t i = 0; i < 8; i++)
                v[tile_array_order(i)] = v_load(pixels + i * VEC_BYTES);
            tile_transpose_all(v);
        }
        SPRQI_UNROLL
        for (size_t i = 0; i < 4; i++)
            used = v_or(used, v_or(v[i], v[i + 4]));
        tile_encode_pairs(bits, planar, low_first, plan, v, tiles);
    }
    return used;
}

KERNEL_INLINE bool tile_encode_run(int bits, bool planar, bool low_first,
                                   const sprqi_tile_plan *shared, sprqi_tile_run run) {
    const sprqi_tile_plan plan = *shared;
    vec used = v_splat8(0);
    for (size_t y = 0; y < run.rows; y++) {
        sprqi_tile_run row = sprqi_tile_run_row(run, 8 * (size_t)bits, y);
        used = v_or(used, tile_encode_row(bits, planar, low_first, &plan, row));
    }
    vmask fits = m_none(used, v_splat8(0xFF00U >> (8 - run.layout->bits) & 0xFF));
    return m_bits(fits) == UINT64_MAX >> (64 - VEC_BYTES);
}

/* clang-format off */
#define TILE_SPECIALISE(kernel)                                                                    \
    (plan->bits == 1 ? kernel(1, false, false, plan, *run) :                                       \
     plan->bits == 8 ? kernel(8, true, false, plan, *run) :                                        \
     plan->bits == 2 ? (run->layout->planar ? kernel(2, true, false, plan, *run)                   \
                                            : kernel(2, false, plan->low_first, plan, *run)) :     \
     run->layout->planar ? kernel(4, true, false, plan, *run)                                      \
                         : kernel(4, false, plan->low_first, plan, *run))
/* clang-format on */

KERNEL void TIERED(tile_decode)(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    TILE_SPECIALISE(tile_decode_run);
}

KERNEL bool TIERED(tile_encode)(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    return TILE_SPECIALISE(tile_encode_run);
}

#undef TILE_SPECIALISE
