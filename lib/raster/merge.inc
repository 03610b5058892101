/* The kernels of merge.c in vectors. */
#define merge_pixels TIERED(merge_pixels)
#define merge_take_greater TIERED(merge_take_greater)
#define merge_put TIERED(merge_put)
#define merge_each TIERED(merge_each)

KERNEL void TIERED(merge_narrow)(const sprqi_merge_rules *rules, const uint8_t *front,
                                 const uint8_t *back, uint8_t *sprites, int width,
                                 uint8_t *indices) {
    vec value_mask = v_splat32(rules->value_mask), index_mask = v_splat32(rules->index_mask);
    vec layer_mask = v_splat32(rules->layer_mask), lost = v_splat32(~rules->clear_mask);
    for (size_t x = 0; back && x < (size_t)width; x += VEC_BYTES) {
        vec a = v_load(front + x), b = v_load(back + x);
        vec layers = v_max8(v_drop(m_none(a, value_mask), a), v_drop(m_none(b, value_mask), b));
        v_store(indices + x,
                v_and(v_max8(v_and(layers, layer_mask), v_load(sprites + x)), index_mask));
        v_store(sprites + x, v_splat8(0));
    }
    for (size_t x = 0; !back && x < (size_t)width; x += VEC_BYTES) {
        vec a = v_load(front + x), layer = v_clear(a, v_keep(m_none(a, value_mask), lost));
        v_store(indices + x, v_and(v_max8(layer, v_load(sprites + x)), index_mask));
        v_store(sprites + x, v_splat8(0));
    }
}

typedef struct merge_pixels {
    vec indices, ranks;
} merge_pixels;

/* Leaves the greater of each pair of pixels in `kept`, and returns the lesser. */
KERNEL_INLINE merge_pixels merge_take_greater(merge_pixels *kept, merge_pixels other) {
    vec greater = v_max8(kept->ranks, other.ranks);
    vmask stays = m_equal(greater, kept->ranks);
    merge_pixels lesser = {v_select(stays, other.indices, kept->indices),
                           v_min8(kept->ranks, other.ranks)};
    kept->indices = v_select(stays, kept->indices, other.indices);
    kept->ranks = greater;
    return lesser;
}

KERNEL_INLINE void merge_put(merge_pixels pixels, int page_shift, vec page_mask, size_t x,
                             sprqi_winners *winners) {
    vec low = v_before_zip(pixels.indices);
    vec high = v_before_zip(v_and(v_shr16(pixels.ranks, page_shift), page_mask));
    v_store(winners->entries + x, v_zip8_low(low, high));
    v_store(winners->entries + x + VEC_BYTES / 2, v_zip8_high(low, high));
    v_store(winners->ranks + x, pixels.ranks);
}

/* A chunk at a time, to spread the cost of the loop over the sources. */
KERNEL_INLINE void merge_each(const sprqi_sources *sources, bool masked, size_t width,
                              sprqi_winners *first, bool both, sprqi_winners *second) {
    enum { PARTS = VEC_BYTES == 64 ? 1 : 2 };
    const merge_pixels backdrop = {v_splat8(0), v_splat8(sources->backdrop_rank)};
    const uint8_t *mask = sources->mask;
    vec page_mask = v_splat8(sources->page_mask);
    int page_shift = sources->page_shift, count = sources->count;
    for (size_t x = 0; x < width; x += PARTS * VEC_BYTES) {
        merge_pixels front[2] = {backdrop, backdrop}, behind[2] = {backdrop, backdrop};
        for (int which = 0; which < count; which++) {
            const uint8_t *strip = sources->strips[which] + x;
            SPRQI_UNROLL
            for (size_t part = 0, at = 0; part < PARTS; part++, at += VEC_BYTES) {
                merge_pixels source = {v_load(strip + at), v_load(strip + SPRQI_STRIP_PITCH + at)};
                if (masked)
                    source.ranks =
                        v_drop(m_none(v_load(mask + x + at), v_splat8(sources->bits[which])),
                               source.ranks);
                merge_pixels lesser = merge_take_greater(&front[part], source);
                if (both)
                    merge_take_greater(&behind[part], lesser);
            }
        }
        SPRQI_UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            merge_put(front[part], page_shift, page_mask, x + part * VEC_BYTES, first);
            if (both)
                merge_put(behind[part], page_shift, page_mask, x + part * VEC_BYTES, second);
        }
    }
}

KERNEL void TIERED(merge_wide)(const sprqi_sources *sources, int width, sprqi_winners *first,
                               sprqi_winners *second) {
    SPRQI_ASSERT(sources->count <= SPRQI_MAX_SOURCES && width <= SPRQI_MAX_WIDTH);
    if (sources->mask && second)
        merge_each(sources, true, (size_t)width, first, true, second);
    else if (sources->mask)
        merge_each(sources, true, (size_t)width, first, false, NULL);
    else if (second)
        merge_each(sources, false, (size_t)width, first, true, second);
    else
        merge_each(sources, false, (size_t)width, first, false, NULL);
}

KERNEL void TIERED(merge_rank)(const uint8_t table[16], uint8_t *classes, int width,
                               uint8_t *ranks) {
    vec by_class = v_load_lane(table);
    for (size_t x = 0; x < (size_t)width; x += VEC_BYTES) {
        v_store(ranks + x,
                v_shuffle(by_class, v_and(v_shr16(v_load(classes + x), 1), v_splat8(15))));
        v_store(classes + x, v_splat8(0));
    }
}

static const sprqi_merge_kernels TIERED(merge_kernels) = {TIERED(merge_narrow), TIERED(merge_wide),
                                                          TIERED(merge_rank)};
