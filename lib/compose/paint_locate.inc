/* Following a straight walk over a grid, a 32-bit element to a point. */

/* paint_weigh: each element's low half times that of `weights`, plus the same for the high halves.
 * paint_signs: all ones in each negative element. */
#if VEC_IS_NEON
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

/* Adds `size` to the elements that are negative. */
KERNEL_INLINE vec TIERED(paint_wrap)(vec at, uint32_t size) {
    return v_add32(at, v_and(TIERED(paint_signs)(at), v_splat32(size)));
}

/* The first points of a walk. `stride` moves them a vector on, and back by the whole size. */
KERNEL_INLINE vec TIERED(paint_first_points)(sprqi_axis axis, vec *stride) {
    uint32_t points[VEC_BYTES / 4];
    for (int i = 0; i < VEC_BYTES / 4; i++, paint_advance(&axis))
        points[i] = axis.at;
    *stride = v_splat32(axis.at - points[0] - (axis.at >= points[0] ? axis.size : 0));
    return v_load(points);
}

KERNEL_INLINE vec TIERED(paint_displace)(vec at, vec displacement, uint32_t size) {
    at = TIERED(paint_wrap)(v_add32(at, displacement), size);
    return TIERED(paint_wrap)(v_add32(at, v_splat32(0U - size)), size);
}

KERNEL void TIERED(paint_locate)(const sprqi_short_walk *walk, int count, uint32_t *cells,
                                 uint32_t *pixels) {
    const sprqi_short_walk at = *walk;
    const vec whole = v_splat32(0xFFFF0000);
    const vec within = v_splat32(((1U << at.x.cell_bits) - 1) | ((1U << at.y.cell_bits) - 1) << 16);
    vec stride_x, next_x = TIERED(paint_first_points)(at.x, &stride_x);
    vec stride_y, next_y = TIERED(paint_first_points)(at.y, &stride_y);
    for (int i = 0; i < count; i += VEC_BYTES / 4) {
        vec x = next_x, y = next_y;
        next_x = TIERED(paint_wrap)(v_add32(x, stride_x), at.x.size);
        next_y = TIERED(paint_wrap)(v_add32(y, stride_y), at.y.size);
        if (at.displacement) {
            vec pairs = v_load(at.displacement + 2 * i);
            x = TIERED(paint_displace)(x, v_shl32(pairs, 16), at.x.size);
            y = TIERED(paint_displace)(y, v_and(pairs, whole), at.y.size);
        }
        vec point = v_or(v_shr32(x, 16), v_and(y, whole));
        vec cell = v_or(v_shr32(x, 16 + at.x.cell_bits), v_and(v_shr32(y, at.y.cell_bits), whole));
        v_store(cells + i, TIERED(paint_weigh)(cell, v_splat32(1 | at.columns << 16)));
        v_store(pixels + i,
                TIERED(paint_weigh)(v_and(point, within), v_splat32(1 | at.cell_width << 16)));
    }
}

static const sprqi_paint_kernels TIERED(paint_kernels) = {TIERED(paint_stamp), TIERED(paint_lay),
                                                          TIERED(paint_widen), TIERED(paint_blend),
                                                          TIERED(paint_locate)};
