/* The kernels of merge.c in vectors. They run on to the next whole vector. */

KERNEL_INLINE vec TIERED(merge_light)(vec layers, vec top, vec both_layers) {
    vec priority = v_splat8(MERGE_PRIORITY), colour = v_clear(top, priority);
    vmask darkens = m_equal(colour, v_splat8(MERGE_DARKEN));
    vmask lights = m_at_least(colour, v_splat8(MERGE_BRIGHTEN));
    vmask shaded =
        m_clear(m_none(v_or(both_layers, top), priority),
                m_equal(v_and(top, v_splat8(MERGE_SPRITE | 15)), v_splat8(MERGE_NEVER_SHADED)));
    /* SPRQI_HIGHLIGHT is the priority bit, so lit layers are highlighted by keeping it. */
    vec effect = v_select(darkens, v_splat8(SPRQI_SHADOW), v_and(both_layers, priority));
    return v_select(lights, v_or(v_and(layers, v_splat8(63)), effect),
                    v_or(v_and(top, v_splat8(63)), v_keep(shaded, v_splat8(SPRQI_SHADOW))));
}

/* Looks each index up in `entries` bytes of `codes`, unless that is 0. */
KERNEL_INLINE void TIERED(merge_lines)(const sprqi_merge_job *job, int layer_count, bool lighting,
                                       const uint8_t *codes, int entries, sprqi_output output) {
    vec value_mask = v_splat8(job->rules->value_mask),
        layer_mask = v_splat8(job->rules->layer_mask);
    vec index_mask = v_splat8(job->rules->index_mask), lost = v_splat8(~job->rules->clear_mask);
    vtable table;
    v_table_load(&table, codes, entries);
    uint8_t *sprites = job->sprites;
    size_t width = (size_t)output.width;
    for (int line = 0; line < output.rows; line++) {
        const uint8_t *front = job->layers[0][line], *back = job->layers[layer_count - 1][line];
        for (size_t x = 0; x < width; x += VEC_BYTES) {
            vec a = v_load(front + x), b = v_load(back + x), layers;
            if (layer_count == 1)
                layers = v_clear(a, v_keep(m_none(a, value_mask), lost));
            else
                layers = v_and(
                    v_max8(v_drop(m_none(a, value_mask), a), v_drop(m_none(b, value_mask), b)),
                    layer_mask);
            vec top = v_max8(layers, v_load(sprites + x));
            v_store(sprites + x, v_splat8(0));
            top = lighting ? TIERED(merge_light)(layers, top, v_or(a, b)) : v_and(top, index_mask);
            v_store(output.pixels + x, entries ? v_lookup(&table, entries, top) : top);
        }
        sprites += SPRQI_SPRITE_PITCH;
        output.pixels += output.pitch;
    }
}

KERNEL void TIERED(merge_band)(const sprqi_merge_job *job, const sprqi_output *output) {
    if (job->layer_count == 1)
        TIERED(merge_lines)(job, 1, false, NULL, 0, *output);
    else if (!job->rules->lighting)
        TIERED(merge_lines)(job, 2, false, NULL, 0, *output);
    else
        TIERED(merge_lines)(job, 2, true, NULL, 0, *output);
}

KERNEL void TIERED(merge_to_codes)(const sprqi_merge_job *job, const sprqi_palette *palette,
                                   const sprqi_output *output) {
    TIERED(merge_lines)(job, 1, false, palette->planes[0], SPRQI_MERGE_CODES, *output);
}

KERNEL void TIERED(merge_widen)(const uint8_t *indices, const uint8_t *tags, int width,
                                uint16_t *wide) {
    for (int x = 0; x < width; x += VEC_BYTES) {
        vec narrow = v_load(indices + x), palettes = v_load(tags + x);
        vmask banked = m_none(narrow, v_splat8(0xF0));
        vec low = v_keep(banked, v_and(v_shl16(palettes, 4), v_splat8(0xF0)));
        vec high = v_keep(banked, v_add8(v_and(v_shr16(palettes, 4), v_splat8(15)), v_splat8(1)));
        low = v_before_zip(v_or(low, narrow));
        high = v_before_zip(high);
        v_store(wide + x, v_zip8_low(low, high));
        v_store(wide + x + VEC_BYTES / 2, v_zip8_high(low, high));
    }
}

static const sprqi_merge_kernels TIERED(merge_kernels) = {
    TIERED(merge_band), TIERED(merge_to_codes), TIERED(merge_widen)};
