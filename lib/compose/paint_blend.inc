/* Blending rows of 32-bit pixels. */

/* sprqi_mix in each byte. */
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
#else
/* One instruction multiplies and adds a pair, but takes the channels as signed: they are lowered by
 * 128, which lowers the sum by 128 * 255. That and the 128 for rounding come to 0x8000. */
VECTOR_OP vec TIERED(paint_mix_pairs)(vec channels, vec amounts) {
    vec sum = v_xor(X86(maddubs_epi16)(amounts, channels), v_splat16(0x8000));
#if VEC_BYTES == 64 && SPRQI_EMULATED /* SIMDe lacks this multiplication */
    return v_shr16(X86(adds_epu16)(sum, v_shr16(sum, 8)), 8);
#else
    return X86(mulhi_epu16)(sum, v_splat16(257));
#endif
}

VECTOR_OP vec TIERED(paint_mix)(vec front, vec back, vec amount) {
    vec rest = v_xor(amount, v_splat8(255));
    front = v_xor(front, v_splat8(128));
    back = v_xor(back, v_splat8(128));
    return v_pack16(TIERED(paint_mix_pairs)(v_zip8_low(front, back), v_zip8_low(amount, rest)),
                    TIERED(paint_mix_pairs)(v_zip8_high(front, back), v_zip8_high(amount, rest)));
}
#endif

/* A `plain` coat is mixed, and its tint can be applied with AND. */
KERNEL_INLINE vec TIERED(paint_blend_vector)(const sprqi_coat *coat, bool plain, vec order,
                                             vec tint, vec front, vec back) {
    const vec zero = v_splat8(0), opaque = v_splat32(0xFF000000);
    front = v_shuffle(front, order);
    front = plain ? v_and(front, tint) : TIERED(paint_mix)(front, zero, tint);
    vec alpha = v_shuffle(front, v_set32(0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F));
    if (plain) {
        /* Most art is either solid or clear, which needs no arithmetic. */
        if (coat->ink.tint.a == 255 && !m_bits(m_at_least(v_add8(alpha, v_splat8(1)), v_splat8(2))))
            return v_select(m_equal(alpha, zero), back, front);
    } else if (coat->ink.blend == SPRQ_BLEND_ADD) {
        front = v_add8_saturated(front, back);
    } else if (coat->ink.blend == SPRQ_BLEND_SUBTRACT) {
        front = v_sub8_saturated(back, front);
    } else if (coat->ink.blend == SPRQ_BLEND_MULTIPLY) {
        front = TIERED(paint_mix)(front, zero, back);
    }
    return TIERED(paint_mix)(v_or(front, opaque), back, alpha);
}

KERNEL_INLINE void TIERED(paint_blend_rows)(sprqi_coat coat, sprqi_output output, bool plain) {
    uint32_t word;
    memcpy(&word, &coat.ink.tint, sizeof word);
    vec tint = v_splat32(word);
    vec order = v_add8(v_splat32(coat.swap ? 0x03000102 : 0x03020100),
                       v_set32(0, 0x04040404, 0x08080808, 0x0C0C0C0C));
    size_t last = (size_t)output.width * 4 - VEC_BYTES;
    for (; output.rows > 0;
         output.rows--, coat.pixels += coat.pitch, output.pixels += output.pitch) {
        /* The last vector steps back to end with the row, so it is read before any is written. */
        vec last_back = v_load(output.pixels + last);
        for (size_t x = 0; x < last; x += VEC_BYTES)
            v_store(output.pixels + x,
                    TIERED(paint_blend_vector)(&coat, plain, order, tint, v_load(coat.pixels + x),
                                               v_load(output.pixels + x)));
        v_store(output.pixels + last,
                TIERED(paint_blend_vector)(&coat, plain, order, tint, v_load(coat.pixels + last),
                                           last_back));
    }
}

KERNEL void TIERED(paint_blend)(const sprqi_coat *coat, const sprqi_output *output) {
    sprq_rgba tint = coat->ink.tint;
    if (output->width * 4 < VEC_BYTES || coat->ink.blend == SPRQ_BLEND_TABLE)
        PAINT_NARROWER(paint_blend)(coat, output);
    else if (coat->ink.blend == SPRQ_BLEND_MIX && (tint.r & tint.g & tint.b) == 255 &&
             (coat->binary || tint.a == 255))
        TIERED(paint_blend_rows)(*coat, *output, true);
    else
        TIERED(paint_blend_rows)(*coat, *output, false);
}
