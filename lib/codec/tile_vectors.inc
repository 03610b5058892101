/* The vector operations that only the tile kernels need. */

/* Lane i is the 16 bytes at address + i * stride. */
KERNEL_INLINE vec TIERED(tile_load_lanes)(const uint8_t *address, size_t stride) {
    const uint8_t *addresses[VEC_LANES];
    SPRQI_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++)
        addresses[lane] = address + lane * stride;
    return v_load_lanes(addresses);
}

VECTOR_OP void TIERED(tile_store_lanes)(uint8_t *address, size_t stride, vec a) {
#if VEC_BYTES == 16
    (void)stride;
    v_store(address, a);
#elif VEC_BYTES == 32
    _mm256_storeu2_m128i((__m128i *)(address + stride), (__m128i *)address, a);
#else
#define TILE_STORE_LANE(lane)                                                                      \
    VEC_NATIVE(_mm_storeu_si128)                                                                   \
    ((VEC_NATIVE(__m128i) *)(address + (lane) * stride), X86(maskz_extracti32x4_epi32)(15, a, lane))
    TILE_STORE_LANE(0), TILE_STORE_LANE(1), TILE_STORE_LANE(2), TILE_STORE_LANE(3);
#undef TILE_STORE_LANE
#endif
}

/* Among VEC_LANES vectors, lane i of vector j trades places with lane j of vector i. */
VECTOR_OP void TIERED(tile_transpose_lanes)(vec *v) {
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

/* Each two neighbouring bytes times their weights, summed to a byte: a's then b's in each lane. */
VECTOR_OP vec TIERED(tile_sum_pairs)(vec a, vec b, vec weights) {
#if VEC_IS_NEON
    return VEC_NATIVE(vpaddq_u8)(VEC_NATIVE(vmulq_u8)(a, weights),
                                 VEC_NATIVE(vmulq_u8)(b, weights));
#else
    return v_pack16(X86(maddubs_epi16)(a, weights), X86(maddubs_epi16)(b, weights));
#endif
}

/* Interleaves the `size`-byte elements of a and b within each lane. */
KERNEL_INLINE void TIERED(tile_zip)(int size, vec a, vec b, vec *zipped) {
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
KERNEL_INLINE void TIERED(tile_unzip)(int size, const vec *zipped, vec *a, vec *b) {
    vec low = zipped[0], high = zipped[1];
    if (size < 8) {
        vec evens_first = size == 2 ? v_set32(0x05040100, 0x0D0C0908, 0x07060302, 0x0F0E0B0A)
                                    : v_set32(0x03020100, 0x0B0A0908, 0x07060504, 0x0F0E0D0C);
        low = v_shuffle(low, evens_first), high = v_shuffle(high, evens_first);
    }
    *a = v_zip64_low(low, high), *b = v_zip64_high(low, high);
}
