/* The kernels of merge.c in vectors. */
#define merge_masks TIERED(merge_masks)
#define merge_masks_of TIERED(merge_masks_of)
#define merge_bytes TIERED(merge_bytes)
#define merge_look_up TIERED(merge_look_up)
#define merge_any_format TIERED(merge_any_format)
#define merge_pixels TIERED(merge_pixels)
#define merge_take_greater TIERED(merge_take_greater)
#define merge_put TIERED(merge_put)
#define merge_each TIERED(merge_each)

typedef struct merge_masks {
    vec value, index, layer; /* for a lone layer, the last is what it loses where it is clear */
} merge_masks;

KERNEL_INLINE merge_masks merge_masks_of(const sprqi_merge_rules *rules, bool two) {
    merge_masks masks = {.value = v_splat32(rules->value_mask),
                         .index = v_splat32(rules->index_mask),
                         .layer = v_splat32(two ? rules->layer_mask : ~rules->clear_mask)};
    return masks;
}

KERNEL_INLINE vec merge_bytes(merge_masks masks, const uint8_t *front, bool two,
                              const uint8_t *back, const uint8_t *sprites, size_t x) {
    vec a = v_load(front + x), b = two ? v_load(back + x) : a;
    vec layers =
        two ? v_and(v_max8(v_drop(m_none(a, masks.value), a), v_drop(m_none(b, masks.value), b)),
                    masks.layer)
            : v_clear(a, v_keep(m_none(a, masks.value), masks.layer));
    return v_and(v_max8(layers, v_load(sprites + x)), masks.index);
}

KERNEL void TIERED(merge_narrow)(const sprqi_merge_rules *rules, const uint8_t *front,
                                 const uint8_t *back, uint8_t *sprites, int width,
                                 uint8_t *indices) {
    merge_masks masks = merge_masks_of(rules, back);
    for (size_t x = 0; x < (size_t)width; x += VEC_BYTES) {
        v_store(indices + x, merge_bytes(masks, front, back, back, sprites, x));
        v_store(sprites + x, v_splat8(0));
    }
}

/* A last vector that is not whole steps back, so it is merged before any sprites are emptied. */
KERNEL_INLINE void merge_look_up(const sprqi_merge_rules *rules, const uint8_t *front, bool two,
                                 const uint8_t *back, uint8_t *sprites,
                                 const sprqi_palette *palette, int entries, int planes,
                                 const sprqi_output *row) {
    merge_masks masks = merge_masks_of(rules, two);
    vtable tables[4];
    SPRQI_UNROLL
    for (int plane = 0; plane < planes; plane++)
        v_table_load(&tables[plane], palette->planes[plane], entries);
    size_t size = planes == 3 ? 4 : (size_t)planes, width = (size_t)row->width, x = 0;
    uint8_t *pixels = row->pixels;
    if (VEC_BYTES == 64 && width % VEC_BYTES != 0) {
        size_t last = width - VEC_BYTES;
        output_vector(tables, entries, planes, merge_bytes(masks, front, two, back, sprites, last),
                      pixels + last * size);
        memset(sprites + width - 32, 0, 32);
        width -= 32;
    }
    do {
        vec indices = merge_bytes(masks, front, two, back, sprites, x);
        v_store(sprites + x, v_splat8(0));
        output_vector(tables, entries, planes, indices, pixels + x * size);
    } while ((x += VEC_BYTES) < width);
}

KERNEL_INLINE void merge_any_format(const sprqi_merge_rules *rules, const uint8_t *front, bool two,
                                    const uint8_t *back, uint8_t *sprites,
                                    const sprqi_palette *palette, int entries,
                                    const sprqi_output *row) {
    SPRQI_ASSERT(row->width >= 64 && row->width % 32 == 0 && palette->entries <= entries &&
                 !palette->has_alpha && two == (back != NULL));
    if (row->pixel_size == 4)
        merge_look_up(rules, front, two, back, sprites, palette, entries, 3, row);
    else if (row->pixel_size == 2)
        merge_look_up(rules, front, two, back, sprites, palette, entries, 2, row);
    else
        merge_look_up(rules, front, two, back, sprites, palette, entries, 1, row);
}

KERNEL void TIERED(merge_one_to_pixels)(const sprqi_merge_rules *rules, const uint8_t *front,
                                        const uint8_t *back, uint8_t *sprites,
                                        const sprqi_palette *palette, const sprqi_output *row) {
    if (VEC_BYTES == 64 || palette->entries > 32)
        merge_any_format(rules, front, false, back, sprites, palette, 64, row);
    else if (palette->entries > 16)
        merge_any_format(rules, front, false, back, sprites, palette, 32, row);
    else
        merge_any_format(rules, front, false, back, sprites, palette, 16, row);
}

KERNEL void TIERED(merge_two_to_pixels)(const sprqi_merge_rules *rules, const uint8_t *front,
                                        const uint8_t *back, uint8_t *sprites,
                                        const sprqi_palette *palette, const sprqi_output *row) {
    merge_any_format(rules, front, true, back, sprites, palette, 64, row);
}

typedef struct merge_pixels {
    vec indices, ranks;
} merge_pixels;

/* Leaves the greater of each pair of pixels in `kept`, and returns the lesser. */
KERNEL_INLINE merge_pixels merge_take_greater(merge_pixels *kept, merge_pixels other) {
    vec greater = v_max8(kept->ranks, other.ranks);
    vmask stays = m_equal(greater, kept->ranks);
    merge_pixels lesser = {.indices = v_select(stays, other.indices, kept->indices),
                           .ranks = v_min8(kept->ranks, other.ranks)};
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
    const merge_pixels backdrop = {.indices = v_splat8(0),
                                   .ranks = v_splat8(sources->backdrop_rank)};
    const uint8_t *mask = sources->mask;
    vec page_mask = v_splat8(sources->page_mask);
    int page_shift = sources->page_shift, count = sources->count;
    for (size_t x = 0; x < width; x += PARTS * VEC_BYTES) {
        merge_pixels front[2] = {backdrop, backdrop}, behind[2] = {backdrop, backdrop};
        for (int which = 0; which < count; which++) {
            const uint8_t *strip = sources->strips[which] + x;
            SPRQI_UNROLL
            for (size_t part = 0, at = 0; part < PARTS; part++, at += VEC_BYTES) {
                merge_pixels source = {.indices = v_load(strip + at),
                                       .ranks = v_load(strip + SPRQI_STRIP_PITCH + at)};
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
    for (size_t start = 0; start < (size_t)width; start += SPRQI_CHUNK) {
        SPRQI_UNROLL
        for (size_t x = start; x < start + SPRQI_CHUNK; x += VEC_BYTES) {
            v_store(ranks + x,
                    v_shuffle(by_class, v_and(v_shr16(v_load(classes + x), 1), v_splat8(15))));
            v_store(classes + x, v_splat8(0));
        }
    }
}

static const sprqi_wide_kernels TIERED(wide_kernels) = {.merge = TIERED(merge_wide),
                                                        .rank = TIERED(merge_rank)};
