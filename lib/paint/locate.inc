/* Following a straight walk over a grid, a 32-bit element to a point. */
#define paint_count_from TIERED(paint_count_from)
#define paint_displace TIERED(paint_displace)
#define paint_first_points TIERED(paint_first_points)
#define paint_splat_xy TIERED(paint_splat_xy)

/* The first points of a walk. `stride` moves them a vector on, and back by the whole size. */
KERNEL_INLINE vec paint_first_points(sprqi_axis axis, vec *stride) {
    uint32_t points[VEC_BYTES / 4];
    for (int i = 0; i < VEC_BYTES / 4; i++, paint_advance(&axis))
        points[i] = axis.at;
    *stride = v_splat32(axis.at - points[0] - (axis.at >= points[0] ? axis.size : 0));
    return v_load(points);
}

KERNEL_INLINE vec paint_displace(vec at, vec displacement, uint32_t size) {
    at = v_wrap32(v_add32(at, displacement), v_splat32(size));
    return v_wrap32(v_add32(at, v_splat32(0U - size)), v_splat32(size));
}

KERNEL_INLINE vec paint_splat_xy(uint32_t x, uint32_t y) {
    return v_splat32(x | y << 16);
}

KERNEL void TIERED(paint_locate)(const sprqi_short_walk *walk, int count, uint32_t *cells,
                                 uint32_t *pixels) {
    const sprqi_short_walk at = *walk;
    vec reciprocals = paint_splat_xy(at.x.reciprocal, at.y.reciprocal);
    vec shifts = paint_splat_xy(65536 >> at.x.shift, 65536 >> at.y.shift);
    vec cell_sizes = paint_splat_xy(at.x.cell_size, at.y.cell_size);
    vec stride_x, next_x = paint_first_points(at.x, &stride_x);
    vec stride_y, next_y = paint_first_points(at.y, &stride_y);
    for (int i = 0; i < count; i += VEC_BYTES / 4) {
        vec x = next_x, y = next_y;
        next_x = v_wrap32(v_add32(x, stride_x), v_splat32(at.x.size));
        next_y = v_wrap32(v_add32(y, stride_y), v_splat32(at.y.size));
        if (at.displacement) {
            vec pairs = v_load(at.displacement + 2 * i);
            x = paint_displace(x, v_shl32(pairs, 16), at.x.size);
            y = paint_displace(y, v_and(pairs, v_splat32(0xFFFF0000)), at.y.size);
        }
        vec point = v_tops16(x, y);
        vec cell = v_mul16_high(v_mul16_high(v_shl16(point, 1), reciprocals), shifts);
        vec within = v_sub16(point, v_mul16(cell, cell_sizes));
        v_store(cells + i, v_dot16(cell, paint_splat_xy(1, at.columns)));
        v_store(pixels + i, v_dot16(within, paint_splat_xy(1, at.x.cell_size)));
    }
}

KERNEL_INLINE vec paint_count_from(int32_t first, int32_t step) {
    int32_t points[VEC_BYTES / 4];
    for (int i = 0; i < VEC_BYTES / 4; i++)
        points[i] = first + i * step;
    return v_load(points);
}

KERNEL void TIERED(paint_locate_patch)(const sprqi_patch *patch, uint32_t *places) {
    const sprqi_patch at = *patch;
    vec row_x = paint_count_from(at.x, at.across_x), row_y = paint_count_from(at.y, at.across_y);
    vec weights = paint_splat_xy(at.pixel_size, at.width * at.pixel_size);
    for (int row = 0; row < at.rows; row++) {
        vec x = row_x, y = row_y;
        for (int i = 0; i < at.columns; i += VEC_BYTES / 4, places += VEC_BYTES / 4) {
            /* Inside, a coordinate is not negative, but is once the size is taken off. */
            vec within_x = v_clear(v_add32(x, v_splat32(0U - (at.width << 16))), x);
            vec within_y = v_clear(v_add32(y, v_splat32(0U - (at.height << 16))), y);
            vec inside = v_signs32(v_and(within_x, within_y));
            vec pixel = v_and(inside, v_dot16(v_tops16(x, y), weights));
            v_store(places, v_add32(pixel, v_and(inside, v_splat32(at.start))));
            x = v_add32(x, v_splat32((uint32_t)at.across_x * (VEC_BYTES / 4)));
            y = v_add32(y, v_splat32((uint32_t)at.across_y * (VEC_BYTES / 4)));
        }
        row_x = v_add32(row_x, v_splat32((uint32_t)at.down_x));
        row_y = v_add32(row_y, v_splat32((uint32_t)at.down_y));
    }
}

static const sprqi_paint_kernels TIERED(paint_kernels) = {
    .blit = TIERED(paint_blit),
    .fetch = TIERED(paint_fetch),
    .widen = TIERED(paint_widen),
    .pair = TIERED(paint_pair),
    .blend = TIERED(paint_blend),
    .locate = TIERED(paint_locate),
    .locate_patch = TIERED(paint_locate_patch),
    .pack_rgb565 = TIERED(paint_pack_rgb565)};
