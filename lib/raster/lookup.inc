/* Looking a vector of indices up in a small palette, by a byte shuffle for each byte of a pixel. */
#define output_vector TIERED(output_vector)

/* `planes` is how many bytes of a pixel are looked up; 3 leaves the fourth opaque. */
KERNEL_INLINE void output_vector(const vtable *tables, int entries, int planes, vec indices,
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
