/* The kernels of output.c in vectors. A small palette stays in registers, and takes a byte shuffle
 * for each byte of a pixel. A large one is gathered from memory. */
#define output_rows TIERED(output_rows)
#define output_any_format TIERED(output_any_format)
#define output_gather TIERED(output_gather)
#define output_gather_pixels TIERED(output_gather_pixels)
#define output_gather_rows TIERED(output_gather_rows)
#define output_gather_any TIERED(output_gather_any)
#define output_look_up_large TIERED(output_look_up_large)

KERNEL_INLINE void output_rows(const sprqi_palette *palette, int entries, int planes,
                               const uint8_t *indices, size_t index_pitch, sprqi_output output) {
    vtable tables[4];
    SPRQI_UNROLL
    for (int plane = 0; plane < planes; plane++)
        v_table_load(&tables[plane], palette->planes[plane], entries);
    size_t pixel_size = planes == 3 ? 4 : planes, last = (size_t)output.width - VEC_BYTES;
    for (; output.rows > 0; output.rows--, indices += index_pitch, output.pixels += output.pitch) {
        /* The last vector steps back to end with the row. */
        for (size_t x = 0;; x = SPRQI_MIN(x + VEC_BYTES, last)) {
            output_vector(tables, entries, planes, v_load(indices + x),
                          output.pixels + x * pixel_size);
            if (x == last)
                break;
        }
    }
}

KERNEL_INLINE void output_any_format(const sprqi_palette *palette, int entries,
                                     const uint8_t *indices, size_t index_pitch,
                                     const sprqi_output *output) {
    if (output->pixel_size == 1)
        output_rows(palette, entries, 1, indices, index_pitch, *output);
    else if (output->pixel_size == 2)
        output_rows(palette, entries, 2, indices, index_pitch, *output);
    else if (!palette->has_alpha)
        output_rows(palette, entries, 3, indices, index_pitch, *output);
    else
        output_rows(palette, entries, 4, indices, index_pitch, *output);
}

/* The entries for a vector's worth of 32-bit pixels, or with `for_zip` as by v_before_zip. */
KERNEL_INLINE vec output_gather(const sprqi_pixel *table, const uint8_t *indices, bool wide,
                                bool for_zip) {
    const uint8_t *entries[VEC_BYTES / 4];
    SPRQI_UNROLL
    for (int i = 0; i < VEC_BYTES / 4; i++) {
        int at = for_zip ? VEC_BEFORE_ZIP(i) : i;
        /* Bytes are cut from words, which leaves the load ports to the table. */
        size_t index = wide ? ((const uint16_t *)indices)[at]
                            : sprqi_load_le32(indices + at / 4 * 4) >> at % 4 * 8 & 255;
        entries[i] = (const uint8_t *)&table[index];
    }
    return v_gather(entries);
}

/* Palettes too large to shuffle. Only AVX2 gathers faster than plain C stores single pixels. */
#define OUTPUT_GATHERS(output)                                                                     \
    (VEC_BYTES == 32 && (output)->pixel_size > 1 && (output)->width >= 16)

/* Two vectors' worth of entries. */
KERNEL_INLINE void output_gather_pixels(const sprqi_pixel *table, const uint8_t *indices, bool wide,
                                        uint8_t *pixels, size_t pixel_size) {
    vec left = output_gather(table, indices, wide, false);
    vec right = output_gather(table, indices + (VEC_BYTES / 4 << wide), wide, false);
    if (pixel_size == 4) {
        v_store(pixels, left);
        v_store(pixels + VEC_BYTES, right);
        return;
    }
    vec halves = v_set32(0x05040100, 0x0D0C0908, 0, 0);
    v_store(pixels, v_after_pack(v_zip64_low(v_shuffle(left, halves), v_shuffle(right, halves))));
}

KERNEL_INLINE void output_gather_rows(const sprqi_pixel *table, const uint8_t *indices, bool wide,
                                      size_t index_pitch, size_t size, sprqi_output output) {
    size_t last = (size_t)output.width - VEC_BYTES / 2;
    for (; output.rows > 0; output.rows--, indices += index_pitch, output.pixels += output.pitch) {
        for (size_t x = 0;; x = SPRQI_MIN(x + VEC_BYTES / 2, last)) {
            output_gather_pixels(table, indices + (x << wide), wide, output.pixels + x * size,
                                 size);
            if (x == last)
                break;
        }
    }
}

KERNEL_INLINE void output_gather_any(const sprqi_pixel *table, const uint8_t *indices, bool wide,
                                     size_t index_pitch, const sprqi_output *output) {
    if (output->pixel_size == 4)
        output_gather_rows(table, indices, wide, index_pitch, 4, *output);
    else
        output_gather_rows(table, indices, wide, index_pitch, 2, *output);
}

KERNEL SPRQI_NOINLINE void output_look_up_large(const sprqi_palette *palette,
                                                const uint8_t *indices, size_t index_pitch,
                                                const sprqi_output *output) {
    /* Pixels of one byte need a single plane, so shuffles pay for a larger palette. */
    enum { MOST_SHUFFLED = 192 };
    if (OUTPUT_GATHERS(output))
        output_gather_any(palette->pixels, indices, false, index_pitch, output);
    else if (output->pixel_size == 1 && output->width >= VEC_BYTES &&
             palette->entries <= MOST_SHUFFLED)
        output_rows(palette, MOST_SHUFFLED, 1, indices, index_pitch, *output);
    else
        output_look_up_scalar(palette, indices, index_pitch, output);
}

KERNEL SPRQI_NOINLINE void TIERED(output_look_up_many)(const sprqi_palette *palette,
                                                       const uint8_t *indices, size_t index_pitch,
                                                       const sprqi_output *output) {
    /* Below 64 bytes, every 16 entries cost a shuffle, and plain loads win on large palettes. */
    if (output->width < VEC_BYTES || (VEC_BYTES < 64 && palette->entries > 64))
        output_look_up_large(palette, indices, index_pitch, output);
    else if (VEC_BYTES == 64 && palette->entries > 64)
        output_any_format(palette, 256, indices, index_pitch, output);
    else
        output_any_format(palette, 64, indices, index_pitch, output);
}

KERNEL void TIERED(output_look_up)(const sprqi_palette *palette, const uint8_t *indices,
                                   size_t index_pitch, const sprqi_output *output) {
    if (VEC_BYTES == 64 || output->width < VEC_BYTES || palette->entries > 32)
        TIERED(output_look_up_many)(palette, indices, index_pitch, output);
    else if (palette->entries > 16)
        output_any_format(palette, 32, indices, index_pitch, output);
    else
        output_any_format(palette, 16, indices, index_pitch, output);
}

#if VEC_BYTES <= 32
KERNEL void TIERED(output_look_up_wide)(const sprqi_pixel *table, const uint16_t *indices,
                                        const sprqi_output *output) {
    if (OUTPUT_GATHERS(output))
        output_gather_any(table, (const uint8_t *)indices, true, 0, output);
    else
        output_look_up_wide_scalar(table, indices, output);
}

KERNEL void TIERED(output_look_up_doubled)(const sprqi_pixel *table, const uint16_t *indices,
                                           int width, const sprqi_output *output) {
    enum { WORDS = VEC_BYTES / 4 };
    sprqi_output rest = *output;
    for (; width >= WORDS; width -= WORDS, indices += WORDS, rest.pixels += 2 * VEC_BYTES) {
        vec pixels = output_gather(table, (const uint8_t *)indices, true, true);
        vec low = v_zip32_low(pixels, pixels), high = v_zip32_high(pixels, pixels);
        v_store(rest.pixels, low);
        v_store(rest.pixels + VEC_BYTES, high);
        v_store(rest.pixels + rest.pitch, low);
        v_store(rest.pixels + rest.pitch + VEC_BYTES, high);
    }
    output_look_up_doubled_scalar(table, indices, width, &rest);
}
#endif
