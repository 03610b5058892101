/* Colours by byte shuffles: one lookup for each byte of a pixel, with the palette in registers. */

/* `planes` is how many bytes of a pixel are looked up; 3 leaves the fourth opaque. */
KERNEL_INLINE void TIERED(output_vector)(const vtable *tables, int entries, int planes, vec indices,
                                         uint8_t *pixels) {
    if (planes == 1) {
        v_store(pixels, v_lookup(&tables[0], entries, indices));
        return;
    }
    indices = planes == 2 ? v_before_zip(indices) : v_before_zips(indices);
    vec first = v_lookup(&tables[0], entries, indices);
    vec second = v_lookup(&tables[1], entries, indices);
    vec front_low = v_zip8_low(first, second), front_high = v_zip8_high(first, second);
    if (planes == 2) {
        v_store(pixels, front_low);
        v_store(pixels + VEC_BYTES, front_high);
        return;
    }
    vec third = v_lookup(&tables[2], entries, indices);
    vec fourth = planes == 4 ? v_lookup(&tables[3], entries, indices) : v_splat8(255);
    vec back_low = v_zip8_low(third, fourth), back_high = v_zip8_high(third, fourth);
    v_store(pixels, v_zip16_low(front_low, back_low));
    v_store(pixels + VEC_BYTES, v_zip16_high(front_low, back_low));
    v_store(pixels + 2 * VEC_BYTES, v_zip16_low(front_high, back_high));
    v_store(pixels + 3 * VEC_BYTES, v_zip16_high(front_high, back_high));
}

KERNEL_INLINE void TIERED(output_rows)(const sprqi_palette *palette, int entries, int planes,
                                       const uint8_t *indices, size_t index_pitch,
                                       sprqi_output output) {
    vtable tables[4];
    SPRQI_UNROLL
    for (int plane = 0; plane < planes; plane++)
        v_table_load(&tables[plane], palette->planes[plane], entries);
    size_t pixel_size = planes == 3 ? 4 : planes, last = (size_t)output.width - VEC_BYTES;
    for (; output.rows > 0; output.rows--, indices += index_pitch, output.pixels += output.pitch) {
        /* The last vector steps back to end with the row. */
        for (size_t x = 0;; x = SPRQI_MIN(x + VEC_BYTES, last)) {
            TIERED(output_vector)
            (tables, entries, planes, v_load(indices + x), output.pixels + x * pixel_size);
            if (x == last)
                break;
        }
    }
}

KERNEL_INLINE void TIERED(output_any_format)(const sprqi_palette *palette, int entries,
                                             const uint8_t *indices, size_t index_pitch,
                                             const sprqi_output *output) {
    if (output->pixel_size == 1)
        TIERED(output_rows)(palette, entries, 1, indices, index_pitch, *output);
    else if (output->pixel_size == 2)
        TIERED(output_rows)(palette, entries, 2, indices, index_pitch, *output);
    else if (!palette->has_alpha)
        TIERED(output_rows)(palette, entries, 3, indices, index_pitch, *output);
    else
        TIERED(output_rows)(palette, entries, 4, indices, index_pitch, *output);
}

#if VEC_BYTES == 32
KERNEL_INLINE vec output_entry(const sprqi_pixel *table, uint32_t index) {
    vec entry = v_splat32(table[index]);
#if defined(__clang__) /* which would otherwise turn the blends into slower inserts */
    __asm__("" : "+x"(entry));
#endif
    return entry;
}

/* Four entries, repeated in both lanes. A broadcast is only a load and a blend runs on any port,
 * which beats both a store for each pixel and the gather instruction. */
KERNEL_INLINE vec output_four_entries(const sprqi_pixel *table, const uint8_t *indices) {
    uint32_t word;
    memcpy(&word, indices, sizeof word);
    vec low = _mm256_blend_epi32(output_entry(table, word & 255),
                                 output_entry(table, word >> 8 & 255), 0x22);
    vec high = _mm256_blend_epi32(output_entry(table, word >> 16 & 255),
                                  output_entry(table, word >> 24), 0x88);
    return _mm256_blend_epi32(low, high, 0xCC);
}

KERNEL_INLINE void output_sixteen_entries(const sprqi_pixel *table, const uint8_t *indices,
                                          uint8_t *pixels) {
    SPRQI_UNROLL
    for (int x = 0; x < 16; x += 8)
        v_store(pixels + 4 * x,
                _mm256_blend_epi32(output_four_entries(table, indices + x),
                                   output_four_entries(table, indices + x + 4), 0xF0));
}

KERNEL void output_broadcast_rows(const sprqi_pixel *table, const uint8_t *indices,
                                  size_t index_pitch, sprqi_output output) {
    size_t last = (size_t)output.width - 16;
    for (; output.rows > 0; output.rows--, indices += index_pitch, output.pixels += output.pitch) {
        for (size_t x = 0; x < last; x += 16)
            output_sixteen_entries(table, indices + x, output.pixels + 4 * x);
        output_sixteen_entries(table, indices + last, output.pixels + 4 * last);
    }
}
#endif

KERNEL void TIERED(output_look_up)(const sprqi_palette *palette, const uint8_t *indices,
                                   size_t index_pitch, const sprqi_output *output) {
    /* Below 64 bytes, every 16 entries cost a shuffle, and plain loads win on large palettes. */
    enum { SMALL = VEC_BYTES == 64 ? 64 : 32, LARGE = VEC_BYTES == 64 ? 256 : 64 };
#if VEC_BYTES == 32
    if (output->width >= 16 && palette->entries > LARGE && output->pixel_size == 4) {
        output_broadcast_rows(palette->pixels, indices, index_pitch, *output);
        return;
    }
#endif
    if (output->width < VEC_BYTES || palette->entries > LARGE)
        output_look_up_scalar(palette, indices, index_pitch, output);
    else if (palette->entries > SMALL)
        TIERED(output_any_format)(palette, LARGE, indices, index_pitch, output);
    else if (palette->entries > 16 || VEC_BYTES == 64)
        TIERED(output_any_format)(palette, SMALL, indices, index_pitch, output);
    else
        TIERED(output_any_format)(palette, 16, indices, index_pitch, output);
}

KERNEL void TIERED(output_enlarge)(const uint8_t *pixels, int width, const sprqi_output *output) {
    size_t pixel_size = (size_t)output->pixel_size, size = width * pixel_size;
    if (output->rows != 2 || size < VEC_BYTES) {
        output_enlarge_scalar(pixels, width, output);
        return;
    }
    /* Each lane's low half with every pixel twice, for pixels of 1, 2 and 4 bytes. */
    static const uint8_t twice[3][16] = {{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7},
                                         {0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7},
                                         {0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 6, 7, 4, 5, 6, 7}};
    vec low_picks = v_load_lane(twice[pixel_size / 2]), high_picks = v_add8(low_picks, v_splat8(8));
    uint8_t *upper = output->pixels, *lower = upper + output->pitch;
    for (size_t next = 0; next < size; next += VEC_BYTES) {
        size_t at = SPRQI_MIN(next, size - VEC_BYTES);
        vec source = v_before_zip(v_load(pixels + at));
        vec low = v_shuffle(source, low_picks), high = v_shuffle(source, high_picks);
        v_store(upper + 2 * at, low);
        v_store(upper + 2 * at + VEC_BYTES, high);
        v_store(lower + 2 * at, low);
        v_store(lower + 2 * at + VEC_BYTES, high);
    }
}

KERNEL void TIERED(output_look_up_doubled)(const sprqi_pixel *table, const uint16_t *indices,
                                           int width, const sprqi_output *output) {
    enum { WORDS = VEC_BYTES / 4 };
    sprqi_output rest = *output;
    for (; width >= WORDS; width -= WORDS, indices += WORDS, rest.pixels += 2 * VEC_BYTES) {
        uint32_t words[WORDS];
        SPRQI_UNROLL
        for (int i = 0; i < WORDS; i++)
            words[i] = table[indices[VEC_BEFORE_ZIP(i)]];
        vec pixels = v_set_words(words), low = v_zip32_low(pixels, pixels),
            high = v_zip32_high(pixels, pixels);
        v_store(rest.pixels, low);
        v_store(rest.pixels + VEC_BYTES, high);
        v_store(rest.pixels + rest.pitch, low);
        v_store(rest.pixels + rest.pitch + VEC_BYTES, high);
    }
    output_look_up_doubled_scalar(table, indices, width, &rest);
}

static const sprqi_output_kernels TIERED(output_kernels) = {
    TIERED(output_look_up), TIERED(output_enlarge), TIERED(output_look_up_doubled)};
