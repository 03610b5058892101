/* The operations of vector.h in AArch64 NEON. */
#define v_mix_half TIERED(v_mix_half)
typedef VEC_NATIVE(uint8x16_t) vec;
typedef vec vmask;

/* A vector as unsigned elements of `bits` bits, and back. */
#define NEON_AS(bits, a) VEC_NATIVE(vreinterpretq_u##bits##_u8)(a)
#define NEON_BYTES(bits, a) VEC_NATIVE(vreinterpretq_u8_u##bits)(a)

#define NEON_BINARY(name, intrinsic)                                                               \
    VECTOR_OP vec name(vec a, vec b) {                                                             \
        return VEC_NATIVE(intrinsic)(a, b);                                                        \
    }
#define NEON_WIDE(name, intrinsic, bits)                                                           \
    VECTOR_OP vec name(vec a, vec b) {                                                             \
        return NEON_BYTES(bits, VEC_NATIVE(intrinsic##bits)(NEON_AS(bits, a), NEON_AS(bits, b)));  \
    }
#define NEON_SHIFT(name, bits, direction)                                                          \
    VECTOR_OP vec name(vec a, int count) {                                                         \
        return NEON_BYTES(bits, VEC_NATIVE(vshlq_u##bits)(                                         \
                                    NEON_AS(bits, a), VEC_NATIVE(vdupq_n_s##bits)(                 \
                                                          (int##bits##_t)((direction) * count)))); \
    }

/* clang-format off */
NEON_BINARY(v_and, vandq_u8)
NEON_BINARY(v_or, vorrq_u8)
NEON_BINARY(v_xor, veorq_u8)
NEON_BINARY(v_clear, vbicq_u8)
NEON_BINARY(v_add8, vaddq_u8)
NEON_BINARY(v_add8_saturated, vqaddq_u8)
NEON_BINARY(v_sub8_saturated, vqsubq_u8)
NEON_BINARY(v_min8, vminq_u8)
NEON_BINARY(v_max8, vmaxq_u8)
NEON_BINARY(v_shuffle, vqtbl1q_u8)
NEON_BINARY(v_zip8_low, vzip1q_u8)
NEON_BINARY(v_zip8_high, vzip2q_u8)
NEON_BINARY(v_pack16, vuzp1q_u8)
NEON_BINARY(m_equal, vceqq_u8)
NEON_BINARY(m_at_least, vcgeq_u8)
NEON_BINARY(m_greater, vcgtq_u8)
NEON_BINARY(m_and, vandq_u8)
NEON_BINARY(m_or, vorrq_u8)
NEON_BINARY(m_clear, vbicq_u8)
NEON_BINARY(v_keep, vandq_u8)
NEON_WIDE(v_add16, vaddq_u, 16)
NEON_WIDE(v_sub16, vsubq_u, 16)
NEON_WIDE(v_sub16_saturated, vqsubq_u, 16)
NEON_WIDE(v_min16, vminq_u, 16)
NEON_WIDE(v_mul16, vmulq_u, 16)
NEON_WIDE(v_add32, vaddq_u, 32)
NEON_WIDE(v_zip16_low, vzip1q_u, 16)
NEON_WIDE(v_zip16_high, vzip2q_u, 16)
NEON_WIDE(v_zip32_low, vzip1q_u, 32)
NEON_WIDE(v_zip32_high, vzip2q_u, 32)
NEON_WIDE(v_zip64_low, vzip1q_u, 64)
NEON_WIDE(v_zip64_high, vzip2q_u, 64)
NEON_SHIFT(v_shl16, 16, 1)
NEON_SHIFT(v_shr16, 16, -1)
NEON_SHIFT(v_shl32, 32, 1)
NEON_SHIFT(v_shr32, 32, -1)
NEON_SHIFT(v_shl64, 64, 1)
NEON_SHIFT(v_shr64, 64, -1)

VECTOR_OP vec v_load(const void *address) { return VEC_NATIVE(vld1q_u8)((const uint8_t *)address); }
VECTOR_OP vec v_load_lane(const void *address) { return v_load(address); }
VECTOR_OP vec v_load_lanes(const uint8_t *const *addresses) { return v_load(addresses[0]); }
VECTOR_OP void v_store(void *address, vec a) { VEC_NATIVE(vst1q_u8)((uint8_t *)address, a); }
VECTOR_OP void v_store_lanes(uint8_t *address, size_t stride, vec a) { (void)stride; v_store(address, a); }
VECTOR_OP vec v_splat8(unsigned value) { return VEC_NATIVE(vdupq_n_u8)((uint8_t)value); }
VECTOR_OP vec v_splat16(unsigned value) {
    return NEON_BYTES(16, VEC_NATIVE(vdupq_n_u16)((uint16_t)value));
}
VECTOR_OP vec v_splat32(uint32_t value) { return NEON_BYTES(32, VEC_NATIVE(vdupq_n_u32)(value)); }
VECTOR_OP vec v_set32(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t words[4] = {a, b, c, d};
    return v_load(words);
}
VECTOR_OP vec v_before_zip(vec a) { return a; }
VECTOR_OP vec v_before_zips(vec a) { return a; }
VECTOR_OP vec v_after_pack(vec a) { return a; }
VECTOR_OP void v_transpose_lanes(vec *vectors) { (void)vectors; }
VECTOR_OP vmask m_none(vec a, vec bits) { return m_equal(v_and(a, bits), v_splat8(0)); }
VECTOR_OP vec v_select(vmask m, vec a, vec b) { return VEC_NATIVE(vbslq_u8)(m, a, b); }
VECTOR_OP vec v_drop(vmask m, vec a) { return v_clear(a, m); }
/* clang-format on */

VECTOR_OP uint64_t m_bits(vmask m) {
    vec bits = v_and(m, v_set32(0x08040201, 0x80402010, 0x08040201, 0x80402010));
    return VEC_NATIVE(vaddv_u8)(VEC_NATIVE(vget_low_u8)(bits)) |
           (unsigned)VEC_NATIVE(vaddv_u8)(VEC_NATIVE(vget_high_u8)(bits)) << 8;
}

VECTOR_OP vec v_gather_lane(const uint8_t *const *at) {
    return v_set32(sprqi_load_le32(at[0]), sprqi_load_le32(at[1]), sprqi_load_le32(at[2]),
                   sprqi_load_le32(at[3]));
}
VECTOR_OP vec v_gather(const uint8_t *const *at) {
    return v_gather_lane(at);
}

VECTOR_OP vec v_gather16_lane(const uint8_t *const *at) {
    uint16_t words[8];
    SPRQI_UNROLL
    for (int i = 0; i < 8; i++)
        words[i] = sprqi_load_le16(at[i]);
    return v_load(words);
}
VECTOR_OP vec v_gather16(const uint8_t *const *at) {
    return v_gather16_lane(at);
}
VECTOR_OP vec v_gather8_lane(const uint8_t *const *at) {
    uint8_t bytes[16];
    SPRQI_UNROLL
    for (int i = 0; i < 16; i++)
        bytes[i] = *at[i];
    return v_load(bytes);
}

VECTOR_OP VEC_NATIVE(uint8x8_t) v_mix_half(VEC_NATIVE(uint8x8_t) front, VEC_NATIVE(uint8x8_t) back,
                                           VEC_NATIVE(uint8x8_t) amount) {
    VEC_NATIVE(uint16x8_t) sum = VEC_NATIVE(vmull_u8)(front, amount);
    sum = VEC_NATIVE(vmlal_u8)(sum, back, VEC_NATIVE(vmvn_u8)(amount));
    sum = VEC_NATIVE(vaddq_u16)(sum, VEC_NATIVE(vdupq_n_u16)(128));
    return VEC_NATIVE(vaddhn_u16)(sum, VEC_NATIVE(vshrq_n_u16)(sum, 8));
}

VECTOR_OP vec v_mix8(vec front, vec back, vec amount) {
    return VEC_NATIVE(vcombine_u8)(
        v_mix_half(VEC_NATIVE(vget_low_u8)(front), VEC_NATIVE(vget_low_u8)(back),
                   VEC_NATIVE(vget_low_u8)(amount)),
        v_mix_half(VEC_NATIVE(vget_high_u8)(front), VEC_NATIVE(vget_high_u8)(back),
                   VEC_NATIVE(vget_high_u8)(amount)));
}

VECTOR_OP vec v_mul16_high(vec first, vec second) {
    VEC_NATIVE(uint16x8_t) a = VEC_NATIVE(vreinterpretq_u16_u8)(first);
    VEC_NATIVE(uint16x8_t) b = VEC_NATIVE(vreinterpretq_u16_u8)(second);
    VEC_NATIVE(uint32x4_t)
    low = VEC_NATIVE(vmull_u16)(VEC_NATIVE(vget_low_u16)(a), VEC_NATIVE(vget_low_u16)(b));
    VEC_NATIVE(uint32x4_t) high = VEC_NATIVE(vmull_high_u16)(a, b);
    return VEC_NATIVE(vreinterpretq_u8_u16)(VEC_NATIVE(vuzp2q_u16)(
        VEC_NATIVE(vreinterpretq_u16_u32)(low), VEC_NATIVE(vreinterpretq_u16_u32)(high)));
}

VECTOR_OP vec v_dot8(vec a, vec b, vec weights) {
    return VEC_NATIVE(vpaddq_u8)(VEC_NATIVE(vmulq_u8)(a, weights),
                                 VEC_NATIVE(vmulq_u8)(b, weights));
}

VECTOR_OP vec v_dot16(vec pairs, vec weights) {
    VEC_NATIVE(uint16x8_t) a = VEC_NATIVE(vreinterpretq_u16_u8)(pairs);
    VEC_NATIVE(uint16x8_t) b = VEC_NATIVE(vreinterpretq_u16_u8)(weights);
    return VEC_NATIVE(vreinterpretq_u8_u32)(VEC_NATIVE(vpaddq_u32)(
        VEC_NATIVE(vmull_u16)(VEC_NATIVE(vget_low_u16)(a), VEC_NATIVE(vget_low_u16)(b)),
        VEC_NATIVE(vmull_high_u16)(a, b)));
}

VECTOR_OP vec v_pack32_signed(vec a, vec b) {
    return VEC_NATIVE(vreinterpretq_u8_s16)(
        VEC_NATIVE(vcombine_s16)(VEC_NATIVE(vqmovn_s32)(VEC_NATIVE(vreinterpretq_s32_u8)(a)),
                                 VEC_NATIVE(vqmovn_s32)(VEC_NATIVE(vreinterpretq_s32_u8)(b))));
}

VECTOR_OP vec v_signs32(vec a) {
    VEC_NATIVE(int32x4_t) elements = VEC_NATIVE(vreinterpretq_s32_u8)(a);
    return VEC_NATIVE(vreinterpretq_u8_s32)(VEC_NATIVE(vshrq_n_s32)(elements, 31));
}

VECTOR_OP vec v_wrap32(vec a, vec size) {
    return v_add32(a, v_and(v_signs32(a), size));
}

VECTOR_OP vec v_tops16(vec a, vec b) {
    return NEON_BYTES(16, VEC_NATIVE(vtrn2q_u16)(NEON_AS(16, a), NEON_AS(16, b)));
}

typedef struct vtable {
    VEC_NATIVE(uint8x16x4_t) parts[4];
} vtable;

VECTOR_OP void v_table_load(vtable *table, const uint8_t *bytes, int entries) {
    SPRQI_UNROLL
    for (int lane = 0; lane < (entries + 63) / 64 * 4; lane++)
        table->parts[lane / 4].val[lane % 4] = v_load(bytes + lane * 16);
}

VECTOR_OP vec v_lookup(const vtable *table, int entries, vec indices) {
    if (entries <= 16)
        return v_shuffle(table->parts[0].val[0], indices);
    vec found = VEC_NATIVE(vqtbl4q_u8)(table->parts[0], indices);
    SPRQI_UNROLL
    for (int part = 1; part * 64 < entries; part++)
        found = v_or(
            found, VEC_NATIVE(vqtbl4q_u8)(table->parts[part], v_xor(indices, v_splat8(part * 64))));
    return found;
}

#undef NEON_BINARY
#undef NEON_WIDE
#undef NEON_SHIFT
