/* The kernels of mix.c in vectors, with a word for each pixel's channel. */
#define mix_changed TIERED(mix_changed)
#define mix_look_up TIERED(mix_look_up)
#define mix_field TIERED(mix_field)
#define mix_weigh TIERED(mix_weigh)
#define mix_encode_vector TIERED(mix_encode_vector)
#define mix_encode_row TIERED(mix_encode_row)
#define mix_widen TIERED(mix_widen)
#define mix_widen_row TIERED(mix_widen_row)
#define mix_to_rgb565 TIERED(mix_to_rgb565)
#define MIX_WORDS (VEC_BYTES / 2)

/* By case: other than 0 if it changes the front colour. */
KERNEL_INLINE vec mix_changed(const sprqi_mix_rules *rules) {
    return v_or(v_xor(v_load_lane(rules->front_weights), v_splat8(16)),
                v_load_lane(rules->back_weights));
}

KERNEL bool TIERED(mix_classify)(const sprqi_mix_rules *rules, const uint8_t *front_ranks,
                                 const uint8_t *back_ranks, const uint8_t *mask, int width,
                                 uint8_t *cases) {
    SPRQI_ASSERT(width % 16 == 0);
    vec changed = mix_changed(rules), changes = v_splat8(0), latest = v_splat8(0);
    for (size_t x = 0; x < (size_t)width; x += VEC_BYTES) {
        vec which = v_or(
            v_or(v_and(v_load(front_ranks + x), v_splat8(SPRQI_MIX_FIRST | SPRQI_MIX_FORCED)),
                 v_and(v_load(back_ranks + x), v_splat8(SPRQI_MIX_SECOND))),
            v_and(v_shr16(v_load(mask + x), 3), v_splat8(SPRQI_MIX_FORCED | SPRQI_MIX_ALLOWED)));
        changes = v_or(changes, latest);
        latest = v_shuffle(changed, which);
        v_store(cases + x, which);
    }
    uint64_t within = UINT64_MAX >> (63 - (width - 1) % VEC_BYTES);
    return (m_bits(m_at_least(changes, v_splat8(1))) |
            (m_bits(m_at_least(latest, v_splat8(1))) & within)) != 0;
}

KERNEL_INLINE vec mix_look_up(const uint16_t *palette, const uint16_t *entries) {
#if VEC_BYTES == 64
    return v_lookup16(palette, v_load(entries));
#else
    const uint8_t *colours[MIX_WORDS];
    SPRQI_UNROLL
    for (int i = 0; i < MIX_WORDS; i++)
        colours[i] = (const uint8_t *)&palette[entries[i]];
    return v_gather16(colours);
#endif
}

KERNEL_INLINE vec mix_field(vec codes, int shift) {
    return v_and(v_shr16(codes, shift), v_splat16(31));
}

/* `rounding` has 1024 added, which keeps a difference from going below 0 before it is clamped. */
KERNEL_INLINE vec mix_weigh(vec a, vec b, const vec weights[2], vec rounding, unsigned top) {
    vec sum = v_add16(v_add16(v_mul16(a, weights[0]), v_mul16(b, weights[1])), rounding);
    return v_min16(v_shr16(v_sub16_saturated(sum, v_splat16(1024)), 4), v_splat16(top));
}

KERNEL void TIERED(mix_colours)(const sprqi_mix_rules *rules, const uint16_t *palette,
                                const uint16_t *front, const uint16_t *back, const uint8_t *cases,
                                int width, uint16_t *codes) {
    const sprqi_mix_rules kept = *rules;
    vec rounding = v_splat16(1024U + kept.rounding), sign = v_splat16(kept.subtracts ? 0xFFFF : 1);
    vec changed = mix_changed(rules);
    vec needs_back = v_clear(v_load_lane(rules->back_weights), v_load_lane(rules->takes_fixed));
    for (size_t x = 0; x < (size_t)width; x += MIX_WORDS) {
        vec a = mix_look_up(palette, front + x), b = v_splat16(kept.fixed);
        vec bytes = v_before_zip(v_load(cases + x)), twice = v_zip8_low(bytes, bytes);
        if (m_bits(m_at_least(v_shuffle(changed, twice), v_splat8(1))) == 0) {
            v_store(codes + x, v_and(a, v_splat16(0x7FFF)));
            continue;
        }
        vmask reads_back = m_at_least(v_shuffle(needs_back, twice), v_splat8(1));
        if (m_bits(reads_back) != 0)
            b = v_select(reads_back, mix_look_up(palette, back + x), b);
        vec low = v_or(twice, v_splat16(0x8000));
        const vec weights[2] = {v_shuffle(v_load_lane(kept.front_weights), low),
                                v_mul16(v_shuffle(v_load_lane(kept.back_weights), low), sign)};
        vec greens[2] = {mix_field(a, 5), mix_field(b, 5)}, green;
        if (kept.six_bit_green)
            green = v_shr16(mix_weigh(v_or(v_add16(greens[0], greens[0]), v_shr16(a, 15)),
                                      v_or(v_add16(greens[1], greens[1]), v_shr16(b, 15)), weights,
                                      rounding, 63),
                            1);
        else
            green = mix_weigh(greens[0], greens[1], weights, rounding, 31);
        vec red = mix_weigh(mix_field(a, 0), mix_field(b, 0), weights, rounding, 31);
        vec blue = mix_weigh(mix_field(a, 10), mix_field(b, 10), weights, rounding, 31);
        v_store(codes + x, v_or(v_or(red, v_shl16(green, 5)), v_shl16(blue, 10)));
    }
}

/* The usual case, of 32-bit pixels at full gain. A channel is widened where it lies, times 33 / 4.
 */
KERNEL_INLINE void mix_widen(bool blue_first, vec codes, uint8_t *pixels) {
    codes = v_before_zip(codes);
    vec red = v_mul16_high(v_shl16(codes, 11), v_splat16(33 << 3));
    vec green = v_mul16_high(v_and(codes, v_splat16(31 << 5)), v_splat16(33 << 9));
    vec blue = v_mul16_high(v_and(codes, v_splat16(31 << 10)), v_splat16(33 << 4));
    vec low = v_or(blue_first ? blue : red, v_shl16(green, 8));
    vec high = v_or(blue_first ? red : blue, v_splat16(0xFF00));
    v_store(pixels, v_zip16_low(low, high));
    v_store(pixels + VEC_BYTES, v_zip16_high(low, high));
}

KERNEL_INLINE void mix_encode_vector(sprqi_code_output encoding, size_t size, vec codes,
                                     uint8_t *pixels) {
    codes = size == 4 ? v_before_zip(codes) : codes;
    vec channels[3];
    SPRQI_UNROLL
    for (int i = 0; i < 3; i++) {
        channels[i] = mix_field(codes, 5 * i);
        if (encoding.gain != SPRQI_FULL_GAIN)
            channels[i] = v_shr16(
                v_add16(v_mul16(channels[i], v_splat16(encoding.gain)), v_splat16(1024)), 11);
    }
    vec low = v_or(v_or(channels[0], v_shl16(channels[1], 5)), v_shl16(channels[2], 10));
    vec high = v_splat8(0);
    if (encoding.curves) {
        SPRQI_UNROLL
        for (int i = 0; i < 3; i++) {
            vtable curve;
            v_table_load(&curve, encoding.curves->channels[i], 32);
            channels[i] = v_and(v_lookup(&curve, 32, channels[i]), v_splat16(255));
        }
    } else if (encoding.colours && encoding.format != SPRQ_PIXEL_NATIVE16) {
        SPRQI_ALIGNED(64) uint16_t dimmed[MIX_WORDS];
        const uint8_t *colours[2][MIX_WORDS];
        v_store(dimmed, low);
        SPRQI_UNROLL
        for (int i = 0; i < MIX_WORDS; i++)
            colours[1][i] = (colours[0][i] = (const uint8_t *)&encoding.colours[dimmed[i]]) + 2;
        vec red_green = v_gather16(colours[0]);
        channels[0] = v_and(red_green, v_splat16(255));
        channels[1] = v_shr16(red_green, 8);
        channels[2] = v_and(v_gather16(colours[1]), v_splat16(255));
    } else {
        SPRQI_UNROLL
        for (int i = 0; i < 3; i++)
            channels[i] = v_shr16(v_mul16(channels[i], v_splat16(33)), 2);
    }
    if (encoding.format <= SPRQ_PIXEL_BGRA32) {
        bool blue_first = encoding.format == SPRQ_PIXEL_BGRA32;
        low = v_or(blue_first ? channels[2] : channels[0], v_shl16(channels[1], 8));
        high = v_or(blue_first ? channels[0] : channels[2], v_splat16(0xFF00));
    } else if (encoding.format == SPRQ_PIXEL_RGB565) {
        low = v_or(v_or(v_shl16(v_shr16(channels[0], 3), 11), v_shl16(v_shr16(channels[1], 2), 5)),
                   v_shr16(channels[2], 3));
    }
    v_store(pixels, size == 4 ? v_zip16_low(low, high) : low);
    if (size == 4)
        v_store(pixels + VEC_BYTES, v_zip16_high(low, high));
}

KERNEL_INLINE void mix_widen_row(bool blue_first, const uint16_t *codes, size_t last,
                                 uint8_t *pixels) {
    for (size_t x = 0; x < last; x += MIX_WORDS)
        mix_widen(blue_first, v_load(codes + x), pixels + 4 * x);
    mix_widen(blue_first, v_load(codes + last), pixels + 4 * last);
}

KERNEL_INLINE void mix_encode_row(sprqi_code_output encoding, size_t size, const uint16_t *codes,
                                  size_t last, uint8_t *pixels) {
    for (size_t next = 0; next < last + MIX_WORDS; next += MIX_WORDS) {
        size_t x = SPRQI_MIN(next, last);
        mix_encode_vector(encoding, size, v_load(codes + x), pixels + x * size);
    }
}

KERNEL_INLINE vec mix_to_rgb565(vec codes) {
    vec green = v_and(codes, v_splat16(31 << 5));
    vec long_green = v_or(v_add16(green, green), v_and(v_shr16(codes, 4), v_splat16(1 << 5)));
    return v_or(v_or(v_shl16(codes, 11), long_green), mix_field(codes, 10));
}

/* The last vector steps back to end with the row. */
KERNEL void TIERED(mix_encode)(const sprqi_code_output *given, const uint16_t *codes,
                               const sprqi_output *output) {
    const sprqi_code_output encoding = *given;
    size_t last = (size_t)output->width - MIX_WORDS, size = (size_t)output->pixel_size;
    bool usual = encoding.gain == SPRQI_FULL_GAIN && !encoding.colours;
    uint8_t *pixels = output->pixels;
    if (output->width < MIX_WORDS) {
        mix_encode_scalar(given, codes, output);
    } else if (usual && encoding.format == SPRQ_PIXEL_RGBA32) {
        mix_widen_row(false, codes, last, pixels);
    } else if (usual && encoding.format == SPRQ_PIXEL_BGRA32) {
        mix_widen_row(true, codes, last, pixels);
    } else if (usual && encoding.format == SPRQ_PIXEL_RGB565 && size == 2) {
        for (size_t x = 0; x < last; x += MIX_WORDS)
            v_store(pixels + 2 * x, mix_to_rgb565(v_load(codes + x)));
        v_store(pixels + 2 * last, mix_to_rgb565(v_load(codes + last)));
    } else if (encoding.gain == SPRQI_FULL_GAIN && encoding.curves &&
               encoding.format <= SPRQ_PIXEL_BGRA32) {
        mix_encode_row(encoding, 4, codes, last, pixels); /* compiled for just this case */
    } else {
        mix_encode_row(encoding, size, codes, last, pixels);
    }
}

#if VEC_BYTES == 64
KERNEL void TIERED(mix_codes_of)(const uint16_t *palette, const uint16_t *entries, int width,
                                 uint16_t *codes) {
    for (size_t x = 0; x < (size_t)width; x += MIX_WORDS)
        v_store(codes + x, mix_look_up(palette, entries + x));
}
#endif

static const sprqi_mix_kernels TIERED(mix_kernels) = {
    .classify = TIERED(mix_classify),
    .mix = TIERED(mix_colours),
    .encode = TIERED(mix_encode),
#if VEC_BYTES == 64
    .codes_of = TIERED(mix_codes_of),
#endif
};
