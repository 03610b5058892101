/* Painting indices onto a strip of colour numbers. */
#define paint_over TIERED(paint_over)
#define paint_blit_vector TIERED(paint_blit_vector)
#define paint_blit_rows TIERED(paint_blit_rows)
#define paint_fetch_vector TIERED(paint_fetch_vector)
#define paint_gather TIERED(paint_gather)
#define paint_fetch_narrow TIERED(paint_fetch_narrow)
#define paint_fetch_broad TIERED(paint_fetch_broad)
#define paint_fetch_any TIERED(paint_fetch_any)

/* `indices` over a strip, except where `clear` is true. */
KERNEL_INLINE void paint_over(uint8_t *strip, vmask clear, vec indices) {
    v_store(strip, v_select(clear, v_load(strip), indices));
}

/* `beyond` is 255 in the bytes that are past the block's edge. */
KERNEL_INLINE void paint_blit_vector(const sprqi_block *block, const sprqi_strip *strip, bool wide,
                                     size_t from, size_t to, vec beyond) {
    vec indices = v_load(block->pixels + from);
    vmask clear = m_equal(v_clear(indices, beyond), v_splat8(0));
    paint_over(strip->low + to, clear, v_or(indices, v_splat8(block->base)));
    if (wide)
        paint_over(strip->high + to, clear,
                   block->high ? v_load(block->high + from) : v_splat8(block->base >> 8));
}

KERNEL_INLINE void paint_blit_rows(sprqi_block block, sprqi_strip strip, bool wide) {
    size_t last = (size_t)(block.width - 1) / VEC_BYTES * VEC_BYTES;
    size_t end = block.rows * strip.pitch;
    vec beyond = v_load((const uint8_t *)(paint_edge + 16) - (block.width - last));
    for (size_t from = 0, to = 0; last > 0 && to < end; from += block.pitch, to += strip.pitch)
        for (size_t x = 0; x < last; x += VEC_BYTES)
            paint_blit_vector(&block, &strip, wide, from + x, to + x, v_splat8(0));
    for (size_t from = last, to = last; to < end; from += block.pitch, to += strip.pitch)
        paint_blit_vector(&block, &strip, wide, from, to, beyond);
}

KERNEL void TIERED(paint_blit)(const sprqi_block *block, const sprqi_strip *strip) {
    /* Half-empty vectors would cross cache lines for nothing. */
    if (VEC_BYTES > 16 && block->width <= VEC_BYTES / 2)
        PAINT_NARROWER(paint_blit)(block, strip);
    else if (strip->high)
        paint_blit_rows(*block, *strip, true);
    else
        paint_blit_rows(*block, *strip, false);
}

/* `plain` slices have no bases, and their strip has one plane. */
KERNEL_INLINE void paint_fetch_vector(const sprqi_slices *slices, const sprqi_strip *strip,
                                      bool plain, bool replace, size_t x, size_t to, vec indices) {
    vmask clear = m_equal(indices, v_splat8(0));
    vec low = plain ? indices : v_or(indices, v_load(slices->base_low + x));
    if (replace)
        v_store(strip->low + to, plain ? low : v_drop(clear, low));
    else
        paint_over(strip->low + to, clear, low);
    if (plain || !strip->high)
        return;
    if (replace)
        v_store(strip->high + to, v_drop(clear, v_load(slices->base_high + x)));
    else
        paint_over(strip->high + to, clear, v_load(slices->base_high + x));
}

/* A lane from every `stride`th source. */
KERNEL_INLINE vec paint_gather(const uint8_t *const *sources, int stride, size_t offset) {
    const uint8_t *lanes[VEC_LANES];
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_LANES; lane++)
        lanes[lane] = sources[lane * stride] + offset;
    return v_load_lanes(lanes);
}

/* A lane holds two rows of a narrow slice, so one zip of two slices makes each row. */
KERNEL_INLINE void paint_fetch_narrow(sprqi_slices slices, sprqi_strip strip, bool plain,
                                      bool replace) {
    size_t size = (size_t)slices.rows * 8;
    for (size_t x = 0; x < (size_t)slices.width; x += VEC_BYTES) {
        const uint8_t *sources[2 * VEC_LANES];
        SPRQI_UNROLL
        for (int i = 0; i < 2 * VEC_LANES; i++)
            sources[i] = slices.sources[x / 8 + i];
        for (size_t from = 0, to = x; from < size; from += 16, to += 2 * strip.pitch) {
            vec left = paint_gather(sources, 2, from);
            vec right = paint_gather(sources + 1, 2, from);
            paint_fetch_vector(&slices, &strip, plain, replace, x, to, v_zip64_low(left, right));
            if (from + 8 < size)
                paint_fetch_vector(&slices, &strip, plain, replace, x, to + strip.pitch,
                                   v_zip64_high(left, right));
        }
    }
}

KERNEL_INLINE void paint_fetch_broad(sprqi_slices slices, sprqi_strip strip, bool plain,
                                     bool replace) {
    size_t size = slices.rows * slices.pitch;
    for (size_t x = 0; x < (size_t)slices.width; x += VEC_BYTES) {
        const uint8_t *sources[VEC_LANES];
        SPRQI_UNROLL
        for (int i = 0; i < VEC_LANES; i++)
            sources[i] = slices.sources[x / 16 + i];
        for (size_t from = 0, to = x; from < size; from += slices.pitch, to += strip.pitch)
            paint_fetch_vector(&slices, &strip, plain, replace, x, to,
                               paint_gather(sources, 1, from));
    }
}

KERNEL_INLINE void paint_fetch_any(const sprqi_slices *slices, const sprqi_strip *strip, bool plain,
                                   bool replace) {
    if (slices->pitch == 8)
        paint_fetch_narrow(*slices, *strip, plain, replace);
    else
        paint_fetch_broad(*slices, *strip, plain, replace);
}

KERNEL void TIERED(paint_fetch)(const sprqi_slices *slices, const sprqi_strip *strip) {
    if (slices->base_low)
        paint_fetch_any(slices, strip, false, slices->replace);
    else if (slices->replace)
        paint_fetch_any(slices, strip, true, true);
    else
        paint_fetch_any(slices, strip, true, false);
}

KERNEL void TIERED(paint_widen)(const sprqi_block *block, uint16_t *numbers) {
    const sprqi_block from = *block;
    for (int x = 0; x < from.width; x += VEC_BYTES) {
        vec low = v_before_zip(v_load(from.pixels + x));
        vec high = from.high ? v_before_zip(v_load(from.high + x)) : v_splat8(from.base >> 8);
        vmask clear = m_equal(low, v_splat8(0));
        low = v_drop(clear, v_or(low, v_splat8(from.base)));
        high = v_drop(clear, high);
        v_store(numbers + x, v_zip8_low(low, high));
        v_store(numbers + x + VEC_BYTES / 2, v_zip8_high(low, high));
    }
}

KERNEL void TIERED(paint_pair)(const uint8_t *front, const uint8_t *back, int width,
                               uint16_t *pairs) {
    for (int x = 0; x < width; x += VEC_BYTES) {
        vec low = v_before_zip(v_load(back + x)), high = v_before_zip(v_load(front + x));
        v_store(pairs + x, v_zip8_low(low, high));
        v_store(pairs + x + VEC_BYTES / 2, v_zip8_high(low, high));
    }
}
