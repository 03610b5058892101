/* texels.c has the specifications. Each kernel returns how many texels it did. */
#define texels_swap TIERED(texels_swap)

KERNEL_INLINE vec texels_swap(vec words) {
    return v_or(v_shl16(words, 8), v_shr16(words, 8));
}

KERNEL size_t TIERED(texels_widen)(texel_channels channels, const uint8_t *words, size_t count,
                                   uint8_t *rgba) {
    size_t done = 0;
    for (; done + VEC_BYTES / 2 <= count; done += VEC_BYTES / 2) {
        vec codes = v_before_zip(texels_swap(v_load(words + 2 * done))), wide[4];
        SPRQI_UNROLL
        for (int i = 0; i < 4; i++) {
            sprqi_field field = channels.fields[i];
            vec level = v_and(v_shr16(codes, field.shift), v_splat16(sprqi_field_max(field)));
            wide[i] = v_shr16(v_mul16(level, v_splat16(channels.scales[i].widen)), 7);
        }
        vec alpha = v_or(wide[3], v_splat16(channels.least_alpha));
        vec red_green = v_or(wide[0], v_shl16(wide[1], 8));
        vec blue_alpha = v_or(wide[2], v_shl16(alpha, 8));
        v_store(rgba + 4 * done, v_zip16_low(red_green, blue_alpha));
        v_store(rgba + 4 * done + VEC_BYTES, v_zip16_high(red_green, blue_alpha));
    }
    return done;
}

KERNEL size_t TIERED(texels_narrow)(texel_channels channels, const uint8_t *rgba, size_t count,
                                    uint8_t *words) {
    const vec by_channel = v_set32(0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703);
    const vec zero = v_splat8(0), one = v_splat16(1);
    size_t done = 0;
    for (; done + VEC_BYTES / 2 <= count; done += VEC_BYTES / 2) {
        vec first = v_shuffle(v_load(rgba + 4 * done), by_channel);
        vec second = v_shuffle(v_load(rgba + 4 * done + VEC_BYTES), by_channel);
        vec red_green = v_zip32_low(first, second), blue_alpha = v_zip32_high(first, second);
        vec wide[4] = {v_zip8_low(red_green, zero), v_zip8_high(red_green, zero),
                       v_zip8_low(blue_alpha, zero), v_zip8_high(blue_alpha, zero)};
        if (channels.grey) { /* a third is 21 and 11/32, in 64ths */
            vec sum = v_add16(v_add16(wide[0], wide[1]), v_add16(wide[2], one));
            vec fraction = v_shr16(v_mul16(sum, v_splat16(11)), 5);
            wide[0] = wide[1] = wide[2] =
                v_shr16(v_add16(v_mul16(sum, v_splat16(21)), fraction), 6);
        }
        vec codes = zero;
        SPRQI_UNROLL
        for (int i = 0; i < 4; i++) {
            texel_scale scale = channels.scales[i];
            vec level = v_mul16(v_add16(wide[i], v_splat16(scale.bias)), v_splat16(scale.narrow));
            codes = v_or(codes, v_shl16(v_shr16(level, scale.shift), channels.fields[i].shift));
        }
        v_store(words + 2 * done, v_after_pack(texels_swap(codes)));
    }
    return done;
}
