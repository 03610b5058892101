/* Painting indices onto a strip of colour numbers. */
#define paint_over TIERED(paint_over)
#define paint_stamp_vector TIERED(paint_stamp_vector)
#define paint_stamp_rows TIERED(paint_stamp_rows)
#define paint_lay_vector TIERED(paint_lay_vector)
#define paint_gather TIERED(paint_gather)
#define paint_lay_narrow TIERED(paint_lay_narrow)
#define paint_lay_broad TIERED(paint_lay_broad)
#define paint_lay_any TIERED(paint_lay_any)

/* `indices` over a strip, except where `clear` is true. */
KERNEL_INLINE void paint_over(uint8_t *strip, vmask clear, vec indices) {
    v_store(strip, v_select(clear, v_load(strip), indices));
}

/* `beyond` is 255 in the bytes that are past the block's edge. */
KERNEL_INLINE void paint_stamp_vector(const sprqi_block *block, const sprqi_strip *strip, bool wide,
                                      size_t from, size_t to, vec beyond) {
    vec indices = v_load(block->pixels + from);
    vmask clear = m_equal(v_clear(indices, beyond), v_splat8(0));
    paint_over(strip->low + to, clear, v_or(indices, v_splat8(block->base)));
    if (wide)
        paint_over(strip->high + to, clear,
                   block->high ? v_load(block->high + from) : v_splat8(block->base >> 8));
}

KERNEL_INLINE void paint_stamp_rows(sprqi_block block, sprqi_strip strip, bool wide) {
    size_t last = (size_t)(block.width - 1) / VEC_BYTES * VEC_BYTES;
    size_t end = block.rows * strip.pitch;
    vec beyond = v_load((const uint8_t *)(paint_edge + 16) - (block.width - last));
    for (size_t from = 0, to = 0; last > 0 && to < end; from += block.pitch, to += strip.pitch)
        for (size_t x = 0; x < last; x += VEC_BYTES)
            paint_stamp_vector(&block, &strip, wide, from + x, to + x, v_splat8(0));
    for (size_t from = last, to = last; to < end; from += block.pitch, to += strip.pitch)
        paint_stamp_vector(&block, &strip, wide, from, to, beyond);
}

KERNEL void TIERED(paint_stamp)(const sprqi_block *block, const sprqi_strip *strip) {
    /* Half-empty vectors would cross cache lines for nothing. */
    if (VEC_BYTES > 16 && block->width <= VEC_BYTES / 2)
        PAINT_NARROWER(paint_stamp)(block, strip);
    else if (strip->high)
        paint_stamp_rows(*block, *strip, true);
    else
        paint_stamp_rows(*block, *strip, false);
}

/* `plain` slivers have no bases, and their strip has one plane. */
KERNEL_INLINE void paint_lay_vector(const sprqi_slivers *slivers, const sprqi_strip *strip,
                                    bool plain, bool replace, size_t x, size_t to, vec indices) {
    vmask clear = m_equal(indices, v_splat8(0));
    vec low = plain ? indices : v_or(indices, v_load(slivers->base_low + x));
    if (replace)
        v_store(strip->low + to, plain ? low : v_drop(clear, low));
    else
        paint_over(strip->low + to, clear, low);
    if (plain || !strip->high)
        return;
    if (replace)
        v_store(strip->high + to, v_drop(clear, v_load(slivers->base_high + x)));
    else
        paint_over(strip->high + to, clear, v_load(slivers->base_high + x));
}

/* A lane from every `stride`th source. */
KERNEL_INLINE vec paint_gather(const uint8_t *const *sources, int stride, size_t offset) {
    const uint8_t *lanes[VEC_LANES];
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_LANES; lane++)
        lanes[lane] = sources[lane * stride] + offset;
    return v_load_lanes(lanes);
}

/* A lane holds two rows of a narrow sliver, so one zip of two slivers makes each row. */
KERNEL_INLINE void paint_lay_narrow(sprqi_slivers slivers, sprqi_strip strip, bool plain,
                                    bool replace) {
    size_t size = (size_t)slivers.rows * 8;
    for (size_t x = 0; x < (size_t)slivers.width; x += VEC_BYTES) {
        const uint8_t *sources[2 * VEC_LANES];
        SPRQI_UNROLL
        for (int i = 0; i < 2 * VEC_LANES; i++)
            sources[i] = slivers.sources[x / 8 + i];
        for (size_t from = 0, to = x; from < size; from += 16, to += 2 * strip.pitch) {
            vec left = paint_gather(sources, 2, from);
            vec right = paint_gather(sources + 1, 2, from);
            paint_lay_vector(&slivers, &strip, plain, replace, x, to, v_zip64_low(left, right));
            if (from + 8 < size)
                paint_lay_vector(&slivers, &strip, plain, replace, x, to + strip.pitch,
                                 v_zip64_high(left, right));
        }
    }
}

KERNEL_INLINE void paint_lay_broad(sprqi_slivers slivers, sprqi_strip strip, bool plain,
                                   bool replace) {
    size_t size = slivers.rows * slivers.pitch;
    for (size_t x = 0; x < (size_t)slivers.width; x += VEC_BYTES) {
        const uint8_t *sources[VEC_LANES];
        SPRQI_UNROLL
        for (int i = 0; i < VEC_LANES; i++)
            sources[i] = slivers.sources[x / 16 + i];
        for (size_t from = 0, to = x; from < size; from += slivers.pitch, to += strip.pitch)
            paint_lay_vector(&slivers, &strip, plain, replace, x, to,
                             paint_gather(sources, 1, from));
    }
}

KERNEL_INLINE void paint_lay_any(const sprqi_slivers *slivers, const sprqi_strip *strip, bool plain,
                                 bool replace) {
    if (slivers->pitch == 8)
        paint_lay_narrow(*slivers, *strip, plain, replace);
    else
        paint_lay_broad(*slivers, *strip, plain, replace);
}

KERNEL void TIERED(paint_lay)(const sprqi_slivers *slivers, const sprqi_strip *strip) {
    if (slivers->base_low)
        paint_lay_any(slivers, strip, false, slivers->replace);
    else if (slivers->replace)
        paint_lay_any(slivers, strip, true, true);
    else
        paint_lay_any(slivers, strip, true, false);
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
