/* The operations of vector.h in x86 intrinsics, for vectors of 16, 32 and 64 bytes. */
#define v_repeat TIERED(v_repeat)
#define v_word_at TIERED(v_word_at)
#define v_words_at TIERED(v_words_at)
#define v_bytes_at TIERED(v_bytes_at)
#define v_mix_pairs TIERED(v_mix_pairs)
#define m_bit16 TIERED(m_bit16)
#define v_by_bit TIERED(v_by_bit)
#define v_lookup_page TIERED(v_lookup_page)
#if VEC_BYTES == 16
typedef VEC_NATIVE(__m128i) vec;
#elif VEC_BYTES == 32
typedef VEC_NATIVE(__m256i) vec;
#else
typedef VEC_NATIVE(__m512i) vec;
#endif

#define X86_BINARY(name, intrinsic)                                                                \
    VECTOR_OP vec name(vec a, vec b) {                                                             \
        return intrinsic(a, b);                                                                    \
    }
#define X86_SHIFT(name, intrinsic)                                                                 \
    VECTOR_OP vec name(vec a, int bits) {                                                          \
        return intrinsic(a, VEC_NATIVE(_mm_cvtsi32_si128)(bits));                                  \
    }
#define X86_LANE(address) VEC_NATIVE(_mm_loadu_si128)((const VEC_NATIVE(__m128i) *)(address))

/* clang-format off */
X86_BINARY(v_and, X86_SI(and))
X86_BINARY(v_or, X86_SI(or))
X86_BINARY(v_xor, X86_SI(xor))
X86_BINARY(v_add8, X86(add_epi8))
X86_BINARY(v_add8_saturated, X86(adds_epu8))
X86_BINARY(v_sub8_saturated, X86(subs_epu8))
X86_BINARY(v_min8, X86(min_epu8))
X86_BINARY(v_max8, X86(max_epu8))
X86_BINARY(v_add16, X86(add_epi16))
X86_BINARY(v_sub16, X86(sub_epi16))
X86_BINARY(v_sub16_saturated, X86(subs_epu16))
X86_BINARY(v_min16, X86(min_epi16))
X86_BINARY(v_mul16, X86(mullo_epi16))
X86_BINARY(v_add32, X86(add_epi32))
X86_BINARY(v_zip8_low, X86(unpacklo_epi8))
X86_BINARY(v_zip8_high, X86(unpackhi_epi8))
X86_BINARY(v_zip16_low, X86(unpacklo_epi16))
X86_BINARY(v_zip16_high, X86(unpackhi_epi16))
X86_BINARY(v_zip32_low, X86(unpacklo_epi32))
X86_BINARY(v_zip32_high, X86(unpackhi_epi32))
X86_BINARY(v_zip64_low, X86(unpacklo_epi64))
X86_BINARY(v_zip64_high, X86(unpackhi_epi64))
X86_BINARY(v_pack16, X86(packus_epi16))
X86_BINARY(v_pack32_signed, X86(packs_epi32))
X86_SHIFT(v_shl16, X86(sll_epi16))
X86_SHIFT(v_shr16, X86(srl_epi16))
X86_SHIFT(v_shl32, X86(sll_epi32))
X86_SHIFT(v_shr32, X86(srl_epi32))
X86_SHIFT(v_shl64, X86(sll_epi64))
X86_SHIFT(v_shr64, X86(srl_epi64))

VECTOR_OP vec v_shuffle(vec a, vec picks) {
#if defined(__clang__) && SPRQI_HAS_X86 && !SPRQI_HAS_SIMDE && VEC_BYTES <= 32
    __asm__("" : "+x"(picks)); /* or clang turns constant picks into several slower shuffles */
#endif
    return X86(shuffle_epi8)(a, picks);
}
VECTOR_OP vec v_clear(vec a, vec b) { return X86_SI(andnot)(b, a); }
VECTOR_OP vec v_load(const void *address) { return X86_SI(loadu)((const vec *)address); }
VECTOR_OP void v_store(void *address, vec a) { X86_SI(storeu)((vec *)address, a); }
VECTOR_OP vec v_splat8(unsigned value) { return X86(set1_epi8)((char)value); }
VECTOR_OP vec v_splat16(unsigned value) { return X86(set1_epi16)((short)value); }
VECTOR_OP vec v_splat32(uint32_t value) { return X86(set1_epi32)((int)value); }

#if VEC_BYTES == 16
VECTOR_OP vec v_repeat(VEC_NATIVE(__m128i) lane) { return lane; }
VECTOR_OP vec v_load_lanes(const uint8_t *const *addresses) { return v_load(addresses[0]); }
VECTOR_OP vec v_before_zip(vec a) { return a; }
VECTOR_OP vec v_before_zips(vec a) { return a; }
VECTOR_OP vec v_after_pack(vec a) { return a; }
#elif VEC_BYTES == 32
VECTOR_OP vec v_repeat(__m128i lane) { return _mm256_broadcastsi128_si256(lane); }
VECTOR_OP vec v_load_lanes(const uint8_t *const *addresses) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(X86_LANE(addresses[0])),
                                   X86_LANE(addresses[1]), 1);
}
VECTOR_OP vec v_before_zip(vec a) { return _mm256_permute4x64_epi64(a, 0xD8); }
VECTOR_OP vec v_before_zips(vec a) {
    return _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}
VECTOR_OP vec v_after_pack(vec a) { return v_before_zip(a); }
#else
VECTOR_OP vec v_repeat(VEC_NATIVE(__m128i) lane) { return X86(broadcast_i32x4)(lane); }
VECTOR_OP vec v_load_lanes(const uint8_t *const *addresses) {
    vec lanes = v_repeat(X86_LANE(addresses[0]));
    lanes = X86(mask_broadcast_i32x4)(lanes, 0x00F0, X86_LANE(addresses[1]));
    lanes = X86(mask_broadcast_i32x4)(lanes, 0x0F00, X86_LANE(addresses[2]));
    return X86(mask_broadcast_i32x4)(lanes, 0xF000, X86_LANE(addresses[3]));
}
VECTOR_OP vec v_before_zip(vec a) {
    return X86(permutexvar_epi64)(X86(set_epi64)(7, 3, 6, 2, 5, 1, 4, 0), a);
}
VECTOR_OP vec v_before_zips(vec a) {
    return X86(permutexvar_epi32)(
        X86(set_epi32)(15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0), a);
}
VECTOR_OP vec v_after_pack(vec a) {
    return X86(permutexvar_epi64)(X86(set_epi64)(7, 5, 3, 1, 6, 4, 2, 0), a);
}
#endif

VECTOR_OP vec v_load_lane(const void *address) { return v_repeat(X86_LANE(address)); }
VECTOR_OP vec v_set32(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
#if VEC_BYTES == 32 /* gcc makes this one constant, but not a broadcast */
    return _mm256_setr_epi32((int)a, (int)b, (int)c, (int)d, (int)a, (int)b, (int)c, (int)d);
#else
    return v_repeat(VEC_NATIVE(_mm_setr_epi32)((int)a, (int)b, (int)c, (int)d));
#endif
}

#if VEC_BYTES == 32
/* A broadcast is only a load and a blend runs on any port, which beats inserts and the gather. */
VECTOR_OP vec v_word_at(const uint8_t *address) {
    vec word = v_splat32(sprqi_load_le32(address));
#if defined(__clang__) /* which would otherwise turn the blends back into inserts */
    __asm__("" : "+x"(word));
#endif
    return word;
}
VECTOR_OP vec v_gather_lane(const uint8_t *const *at) {
    return _mm256_blend_epi32(
        _mm256_blend_epi32(v_word_at(at[0]), v_word_at(at[1]), 0x22),
        _mm256_blend_epi32(v_word_at(at[2]), v_word_at(at[3]), 0x88), 0xCC);
}
VECTOR_OP vec v_gather(const uint8_t *const *at) {
    return _mm256_blend_epi32(v_gather_lane(at), v_gather_lane(at + 4), 0xF0);
}
#else
VECTOR_OP vec v_gather_lane(const uint8_t *const *at) {
    return v_set32(sprqi_load_le32(at[0]), sprqi_load_le32(at[1]), sprqi_load_le32(at[2]),
                   sprqi_load_le32(at[3]));
}
VECTOR_OP vec v_gather(const uint8_t *const *at) {
#if VEC_BYTES == 16
    return v_gather_lane(at);
#else
    int w[16];
    SPRQI_UNROLL
    for (int i = 0; i < 16; i++)
        w[i] = (int)sprqi_load_le32(at[i]);
    return X86(set_epi32)(w[15], w[14], w[13], w[12], w[11], w[10], w[9], w[8], w[7], w[6], w[5],
                          w[4], w[3], w[2], w[1], w[0]);
#endif
}
#endif

#define X86_WORD(i) lane = VEC_NATIVE(_mm_insert_epi16)(lane, (short)sprqi_load_le16(at[i]), i)
VECTOR_OP VEC_NATIVE(__m128i) v_words_at(const uint8_t *const *at) {
    VEC_NATIVE(__m128i) lane = VEC_NATIVE(_mm_setzero_si128)();
    X86_WORD(0), X86_WORD(1), X86_WORD(2), X86_WORD(3);
    X86_WORD(4), X86_WORD(5), X86_WORD(6), X86_WORD(7);
    return lane;
}
#if VEC_BYTES == 16 /* SSSE3 cannot insert a byte */
#define X86_PAIR(i) lane = VEC_NATIVE(_mm_insert_epi16)(lane, (short)(*at[2 * (i)] | *at[2 * (i) + 1] << 8), i)
#else
#define X86_PAIR(i) lane = VEC_NATIVE(_mm_insert_epi8)(VEC_NATIVE(_mm_insert_epi8)(lane, (char)*at[2 * (i)], 2 * (i)), (char)*at[2 * (i) + 1], 2 * (i) + 1)
#endif
VECTOR_OP VEC_NATIVE(__m128i) v_bytes_at(const uint8_t *const *at) {
    VEC_NATIVE(__m128i) lane = VEC_NATIVE(_mm_setzero_si128)();
    X86_PAIR(0), X86_PAIR(1), X86_PAIR(2), X86_PAIR(3);
    X86_PAIR(4), X86_PAIR(5), X86_PAIR(6), X86_PAIR(7);
    return lane;
}
#if VEC_BYTES == 16
#define X86_EACH_LANE(lane_at, step) lane_at(at)
#elif VEC_BYTES == 32
#define X86_EACH_LANE(lane_at, step) \
    _mm256_inserti128_si256(_mm256_castsi128_si256(lane_at(at)), lane_at(at + (step)), 1)
#else
#define X86_EACH_LANE(lane_at, step) \
    X86(inserti32x4)(X86(inserti32x4)(X86(inserti32x4)(X86(castsi128_si512)(lane_at(at)), \
        lane_at(at + (step)), 1), lane_at(at + 2 * (step)), 2), lane_at(at + 3 * (step)), 3)
#endif
VECTOR_OP vec v_gather16(const uint8_t *const *at) { return X86_EACH_LANE(v_words_at, 8); }
VECTOR_OP vec v_gather16_lane(const uint8_t *const *at) { return v_repeat(v_words_at(at)); }
VECTOR_OP vec v_gather8_lane(const uint8_t *const *at) { return v_repeat(v_bytes_at(at)); }
#undef X86_WORD
#undef X86_PAIR
#undef X86_EACH_LANE

#if VEC_BYTES == 64
typedef VEC_NATIVE(__mmask64) vmask;
VECTOR_OP vmask m_equal(vec a, vec b) { return X86(cmpeq_epi8_mask)(a, b); }
VECTOR_OP vmask m_at_least(vec a, vec b) { return X86(cmpge_epu8_mask)(a, b); }
VECTOR_OP vmask m_greater(vec a, vec b) { return X86(cmpgt_epi8_mask)(a, b); }
#if SPRQI_EMULATED /* SIMDe lacks testn */
VECTOR_OP vmask m_none(vec a, vec bits) { return m_equal(v_and(a, bits), v_splat8(0)); }
#else
VECTOR_OP vmask m_none(vec a, vec bits) { return _mm512_testn_epi8_mask(a, bits); }
#endif
VECTOR_OP vmask m_and(vmask m, vmask n) { return m & n; }
VECTOR_OP vmask m_or(vmask m, vmask n) { return m | n; }
VECTOR_OP vmask m_clear(vmask m, vmask n) { return m & ~n; }
VECTOR_OP uint64_t m_bits(vmask m) { return m; }
VECTOR_OP vec v_select(vmask m, vec a, vec b) { return X86(mask_blend_epi8)(m, b, a); }
VECTOR_OP vec v_keep(vmask m, vec a) { return X86(maskz_mov_epi8)(m, a); }
VECTOR_OP vec v_drop(vmask m, vec a) { return v_select(m, v_splat8(0), a); }
#else
typedef vec vmask;
VECTOR_OP vmask m_equal(vec a, vec b) { return X86(cmpeq_epi8)(a, b); }
VECTOR_OP vmask m_greater(vec a, vec b) { return X86(cmpgt_epi8)(a, b); }
VECTOR_OP vmask m_at_least(vec a, vec b) { return m_equal(v_max8(a, b), a); }
VECTOR_OP vmask m_none(vec a, vec bits) { return m_equal(v_and(a, bits), v_splat8(0)); }
VECTOR_OP vmask m_and(vmask m, vmask n) { return v_and(m, n); }
VECTOR_OP vmask m_or(vmask m, vmask n) { return v_or(m, n); }
VECTOR_OP vmask m_clear(vmask m, vmask n) { return v_clear(m, n); }
VECTOR_OP uint64_t m_bits(vmask m) { return (uint32_t)X86(movemask_epi8)(m); }
VECTOR_OP vec v_keep(vmask m, vec a) { return v_and(a, m); }
VECTOR_OP vec v_drop(vmask m, vec a) { return v_clear(a, m); }
#if VEC_BYTES == 32
VECTOR_OP vec v_select(vmask m, vec a, vec b) { return _mm256_blendv_epi8(b, a, m); }
#else
VECTOR_OP vec v_select(vmask m, vec a, vec b) { return v_or(v_keep(m, a), v_drop(m, b)); }
#endif
#endif
/* clang-format on */

VECTOR_OP vec v_mul16_high(vec first, vec second) {
#if VEC_BYTES == 64 && SPRQI_EMULATED /* SIMDe lacks this multiplication */
    uint16_t a[32], b[32];
    v_store(a, first);
    v_store(b, second);
    for (int i = 0; i < 32; i++)
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return v_load(a);
#else
    return X86(mulhi_epu16)(first, second);
#endif
}

VECTOR_OP void v_store_lanes(uint8_t *address, size_t stride, vec a) {
#if VEC_BYTES == 16
    (void)stride;
    v_store(address, a);
#elif VEC_BYTES == 32
    _mm256_storeu2_m128i((__m128i *)(address + stride), (__m128i *)address, a);
#else
#define X86_STORE_LANE(lane)                                                                       \
    VEC_NATIVE(_mm_storeu_si128)                                                                   \
    ((VEC_NATIVE(__m128i) *)(address + (lane) * stride), X86(maskz_extracti32x4_epi32)(15, a, lane))
    X86_STORE_LANE(0), X86_STORE_LANE(1), X86_STORE_LANE(2), X86_STORE_LANE(3);
#undef X86_STORE_LANE
#endif
}

VECTOR_OP void v_transpose_lanes(vec *v) {
#if VEC_BYTES == 16
    (void)v;
#elif VEC_BYTES == 32
    vec first = _mm256_inserti128_si256(v[0], _mm256_castsi256_si128(v[1]), 1);
    v[1] = _mm256_permute2x128_si256(v[0], v[1], 0x31);
    v[0] = first;
#else
    vec a = X86(shuffle_i32x4)(v[0], v[1], 0x44), b = X86(shuffle_i32x4)(v[0], v[1], 0xEE);
    vec c = X86(shuffle_i32x4)(v[2], v[3], 0x44), d = X86(shuffle_i32x4)(v[2], v[3], 0xEE);
    v[0] = X86(shuffle_i32x4)(a, c, 0x88), v[1] = X86(shuffle_i32x4)(a, c, 0xDD);
    v[2] = X86(shuffle_i32x4)(b, d, 0x88), v[3] = X86(shuffle_i32x4)(b, d, 0xDD);
#endif
}

VECTOR_OP vec v_dot8(vec a, vec b, vec weights) {
    return v_pack16(X86(maddubs_epi16)(a, weights), X86(maddubs_epi16)(b, weights));
}

VECTOR_OP vec v_dot16(vec a, vec b) {
    return X86(madd_epi16)(a, b);
}

VECTOR_OP vec v_signs32(vec a) {
#if VEC_BYTES == 64 && SPRQI_EMULATED /* SIMDe lacks this shift */
    return X86(sub_epi32)(v_splat8(0), v_shr32(a, 31));
#else
    return X86(srai_epi32)(a, 31);
#endif
}

VECTOR_OP vec v_wrap32(vec a, vec size) {
#if VEC_BYTES > 16
    return X86(min_epu32)(a, v_add32(a, size));
#else
    return v_add32(a, v_and(v_signs32(a), size));
#endif
}

VECTOR_OP vec v_tops16(vec a, vec b) {
#if VEC_BYTES == 32
    return _mm256_blend_epi16(v_shr32(a, 16), b, 0xAA);
#else
    return v_or(v_shr32(a, 16), v_and(b, v_splat32(0xFFFF0000)));
#endif
}

/* One instruction multiplies and adds a pair, but takes the bytes as signed: they are lowered by
 * 128, which lowers the sum by 128 * 255. That and the 128 for rounding come to 0x8000. */
VECTOR_OP vec v_mix_pairs(vec pairs, vec amounts) {
    vec sum = v_xor(X86(maddubs_epi16)(amounts, pairs), v_splat16(0x8000));
    return v_mul16_high(sum, v_splat16(257));
}

VECTOR_OP vec v_mix8(vec a, vec b, vec amount) {
    vec rest = v_xor(amount, v_splat8(255));
    a = v_xor(a, v_splat8(128));
    b = v_xor(b, v_splat8(128));
    return v_pack16(v_mix_pairs(v_zip8_low(a, b), v_zip8_low(amount, rest)),
                    v_mix_pairs(v_zip8_high(a, b), v_zip8_high(amount, rest)));
}

#if VEC_BYTES == 64
typedef struct vtable {
    vec parts[4];
} vtable;

VECTOR_OP void v_table_load(vtable *table, const uint8_t *bytes, int entries) {
    SPRQI_UNROLL
    for (int part = 0; part * 64 < entries; part++)
        table->parts[part] = v_load(bytes + part * 64);
}

VECTOR_OP vec v_lookup(const vtable *table, int entries, vec indices) {
    const vec *parts = table->parts;
    if (entries <= 64)
        return X86(permutexvar_epi8)(indices, parts[0]);
    vec low = X86(permutex2var_epi8)(parts[0], indices, parts[1]);
    if (entries <= 128)
        return low;
    vec high = entries <= 192 ? X86(permutexvar_epi8)(indices, parts[2])
                              : X86(permutex2var_epi8)(parts[2], indices, parts[3]);
    return v_select(X86(movepi8_mask)(indices), high, low);
}

VECTOR_OP uint32_t m_bit16(vec words, int bit) {
#if SPRQI_EMULATED /* SIMDe's test overflows an int */
    return X86(movepi16_mask)(v_shl16(words, 15 - bit));
#else
    return X86(test_epi16_mask)(words, v_splat16(1U << bit));
#endif
}

/* Bit `bit` of each word picks between two results. */
VECTOR_OP vec v_by_bit(vec indices, int bit, vec clear, vec set) {
    return X86(mask_blend_epi16)(m_bit16(indices, bit), clear, set);
}

VECTOR_OP vec v_lookup_page(const uint16_t *words, vec indices) {
    vec found[4];
    SPRQI_UNROLL
    for (int part = 0; part < 4; part++)
        found[part] = X86(permutex2var_epi16)(v_load(words + 64 * part), indices,
                                              v_load(words + 64 * part + 32));
    return v_by_bit(indices, 7, v_by_bit(indices, 6, found[0], found[1]),
                    v_by_bit(indices, 6, found[2], found[3]));
}

VECTOR_OP vec v_lookup16(const uint16_t *words, vec indices) {
    vec found =
        v_by_bit(indices, 8, v_lookup_page(words, indices), v_lookup_page(words + 256, indices));
    if (m_bit16(indices, 9) == 0)
        return found;
    return v_by_bit(indices, 9, found, v_lookup_page(words + 512, indices));
}
#else
/* Each part is kept XORed with the one before it in its half of the table. An index then picks from
 * its own part and all earlier ones, which cancel out; in later ones it is negative and picks 0. */
typedef struct vtable {
    vec parts[16];
} vtable;

VECTOR_OP void v_table_load(vtable *table, const uint8_t *bytes, int entries) {
    SPRQI_UNROLL
    for (int part = 0; part * 16 < entries; part++) {
        table->parts[part] = v_load_lane(bytes + part * 16);
        if (part % 8 != 0)
            table->parts[part] = v_xor(table->parts[part], v_load_lane(bytes + part * 16 - 16));
    }
}

VECTOR_OP vec v_lookup(const vtable *table, int entries, vec indices) {
    vec found = v_splat8(0), picks = indices;
    SPRQI_UNROLL
    for (int part = 0; part * 16 < entries; part++) {
        if (part == 8)
            picks = v_xor(indices, v_splat8(128));
        found = v_xor(found, v_shuffle(table->parts[part], picks));
        picks = X86(subs_epi8)(picks, v_splat8(16));
    }
    return found;
}
#endif

#undef X86_BINARY
#undef X86_SHIFT
#undef X86_LANE
