/* The vector operations that only painting needs.
 *
 * paint_mix: sprqi_mix in each byte.
 * paint_scale: the high half of the product of each pair of 16-bit elements.
 * paint_weigh: in each 32-bit element, the product of the low halves plus that of the high halves.
 * paint_signs: all ones in each negative 32-bit element. */
#if VEC_IS_NEON
VECTOR_OP VEC_NATIVE(uint8x8_t)
    TIERED(paint_mix_half)(VEC_NATIVE(uint8x8_t) front, VEC_NATIVE(uint8x8_t) back,
                           VEC_NATIVE(uint8x8_t) amount) {
    VEC_NATIVE(uint16x8_t) sum = VEC_NATIVE(vmull_u8)(front, amount);
    sum = VEC_NATIVE(vmlal_u8)(sum, back, VEC_NATIVE(vmvn_u8)(amount));
    sum = VEC_NATIVE(vaddq_u16)(sum, VEC_NATIVE(vdupq_n_u16)(128));
    return VEC_NATIVE(vaddhn_u16)(sum, VEC_NATIVE(vshrq_n_u16)(sum, 8));
}

VECTOR_OP vec TIERED(paint_mix)(vec front, vec back, vec amount) {
    return VEC_NATIVE(vcombine_u8)(
        TIERED(paint_mix_half)(VEC_NATIVE(vget_low_u8)(front), VEC_NATIVE(vget_low_u8)(back),
                               VEC_NATIVE(vget_low_u8)(amount)),
        TIERED(paint_mix_half)(VEC_NATIVE(vget_high_u8)(front), VEC_NATIVE(vget_high_u8)(back),
                               VEC_NATIVE(vget_high_u8)(amount)));
}

VECTOR_OP vec TIERED(paint_scale)(vec first, vec second) {
    VEC_NATIVE(uint16x8_t) a = VEC_NATIVE(vreinterpretq_u16_u8)(first);
    VEC_NATIVE(uint16x8_t) b = VEC_NATIVE(vreinterpretq_u16_u8)(second);
    VEC_NATIVE(uint32x4_t)
    low = VEC_NATIVE(vmull_u16)(VEC_NATIVE(vget_low_u16)(a), VEC_NATIVE(vget_low_u16)(b));
    VEC_NATIVE(uint32x4_t) high = VEC_NATIVE(vmull_high_u16)(a, b);
    return VEC_NATIVE(vreinterpretq_u8_u16)(VEC_NATIVE(vuzp2q_u16)(
        VEC_NATIVE(vreinterpretq_u16_u32)(low), VEC_NATIVE(vreinterpretq_u16_u32)(high)));
}

VECTOR_OP vec TIERED(paint_weigh)(vec pairs, vec weights) {
    VEC_NATIVE(uint16x8_t) a = VEC_NATIVE(vreinterpretq_u16_u8)(pairs);
    VEC_NATIVE(uint16x8_t) b = VEC_NATIVE(vreinterpretq_u16_u8)(weights);
    return VEC_NATIVE(vreinterpretq_u8_u32)(VEC_NATIVE(vpaddq_u32)(
        VEC_NATIVE(vmull_u16)(VEC_NATIVE(vget_low_u16)(a), VEC_NATIVE(vget_low_u16)(b)),
        VEC_NATIVE(vmull_high_u16)(a, b)));
}

VECTOR_OP vec TIERED(paint_signs)(vec a) {
    VEC_NATIVE(int32x4_t) elements = VEC_NATIVE(vreinterpretq_s32_u8)(a);
    return VEC_NATIVE(vreinterpretq_u8_s32)(VEC_NATIVE(vshrq_n_s32)(elements, 31));
}
#else
VECTOR_OP vec TIERED(paint_scale)(vec first, vec second) {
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

/* One instruction multiplies and adds a pair, but takes the channels as signed: they are lowered by
 * 128, which lowers the sum by 128 * 255. That and the 128 for rounding come to 0x8000. */
VECTOR_OP vec TIERED(paint_mix_pairs)(vec channels, vec amounts) {
    vec sum = v_xor(X86(maddubs_epi16)(amounts, channels), v_splat16(0x8000));
    return TIERED(paint_scale)(sum, v_splat16(257));
}

VECTOR_OP vec TIERED(paint_mix)(vec front, vec back, vec amount) {
    vec rest = v_xor(amount, v_splat8(255));
    front = v_xor(front, v_splat8(128));
    back = v_xor(back, v_splat8(128));
    return v_pack16(TIERED(paint_mix_pairs)(v_zip8_low(front, back), v_zip8_low(amount, rest)),
                    TIERED(paint_mix_pairs)(v_zip8_high(front, back), v_zip8_high(amount, rest)));
}

VECTOR_OP vec TIERED(paint_weigh)(vec pairs, vec weights) {
    return X86(madd_epi16)(pairs, weights);
}

VECTOR_OP vec TIERED(paint_signs)(vec a) {
#if VEC_BYTES == 64 && SPRQI_EMULATED /* SIMDe lacks this shift */
    return X86(sub_epi32)(v_splat8(0), v_shr32(a, 31));
#else
    return X86(srai_epi32)(a, 31);
#endif
}
#endif
