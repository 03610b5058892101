/* affine_sample_scalar in vectors. One pass works the offsets out in words, and further ones load a
 * pixel at a time, so that no load waits for the sums just before it. */
#if VEC_BYTES <= 32
#define affine_axis TIERED(affine_axis)
#define affine_axis_of TIERED(affine_axis_of)
#define affine_next TIERED(affine_next)
#define affine_locate TIERED(affine_locate)
#define affine_gather TIERED(affine_gather)
#define affine_bytes_of TIERED(affine_bytes_of)
#define AFFINE_WORDS (VEC_BYTES / 2)

/* One coordinate of a vector's pixels. Over 256 pixels, the fractions add up to less than a word.
 */
typedef struct affine_axis {
    vec wholes, fractions, whole_step, fraction_step;
} affine_axis;

KERNEL_INLINE affine_axis affine_axis_of(int32_t start, int32_t step) {
    static const uint16_t pixels[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vec whole = v_splat16((uint32_t)step >> 8), fraction = v_splat16((uint32_t)step & 255);
    affine_axis axis = {
        .wholes = v_add16(v_splat16((uint32_t)start >> 8), v_mul16(whole, v_load(pixels))),
        .fractions = v_add16(v_splat16((uint32_t)start & 255), v_mul16(fraction, v_load(pixels))),
        .whole_step = v_shl16(whole, 2 + VEC_LANES),
        .fraction_step = v_shl16(fraction, 2 + VEC_LANES)};
    return axis;
}

KERNEL_INLINE vec affine_next(affine_axis *axis) {
    vec texels = v_add16(axis->wholes, v_shr16(axis->fractions, 8));
    axis->wholes = v_add16(axis->wholes, axis->whole_step);
    axis->fractions = v_add16(axis->fractions, axis->fraction_step);
    return texels;
}

/* `loads` gets the offsets in memory or in the map, and `texels` those in a tile or in the texture.
 */
KERNEL_INLINE void affine_locate(sprqi_texels kind, const sprqi_texture *texture,
                                 const sprqi_affine *walk, size_t width, uint16_t *loads,
                                 uint16_t *texels) {
    affine_axis across = affine_axis_of(walk->u, walk->du),
                down = affine_axis_of(walk->v, walk->dv);
    const sprqi_texture kept = *texture;
    for (size_t x = 0; x < (width + 15) / 16 * 16; x += AFFINE_WORDS) {
        vec u = affine_next(&across), v = affine_next(&down), seven = v_splat16(7);
        vec texel = v_add16(v_mul16(v_and(v, seven), v_splat16(kept.row_step)),
                            v_mul16(v_and(u, seven), v_splat16(kept.spacing)));
        if (kind == SPRQI_TEXELS_MAPPED)
            u = v_and(u, v_splat16(kept.width - 1U)), v = v_and(v, v_splat16(kept.width - 1U));
        vec row = v_mul16(v_shr16(v, 3), v_splat16(kept.block_down));
        vec column = v_mul16(v_shr16(u, 3), v_splat16(kept.block_across));
        vec offset = v_add16(row, column);
        if (kind != SPRQI_TEXELS_MAPPED) {
            column =
                v_and(v_add16(column, v_splat16(kept.first_across)), v_splat16(kept.across_mask));
            offset = v_add16(v_add16(row, v_splat16(kept.first)), v_add16(column, texel));
            offset = v_and(offset, v_splat16(kept.offset_mask));
            texel = offset =
                v_sub16(offset, v_sub16_saturated(offset, v_splat16(kept.last_offset)));
        }
        v_store(loads + x, kind == SPRQI_TEXELS_NIBBLES ? v_shr16(offset, 1) : offset);
        v_store(texels + x, texel);
    }
}

KERNEL_INLINE vec affine_gather(const uint8_t *memory, const uint16_t *offsets, size_t size) {
    const uint8_t *words[AFFINE_WORDS];
    SPRQI_UNROLL
    for (int i = 0; i < AFFINE_WORDS; i++)
        words[i] = memory + size * offsets[i];
    return v_gather16(words);
}

/* For 16 words, in the first lane: their low bits, or with `least` whether they are below it. */
KERNEL_INLINE vec affine_bytes_of(const uint16_t *words, unsigned least) {
    vec halves[2] = {v_load(words), v_load(words + 16 - AFFINE_WORDS)}, one = v_splat16(1);
    SPRQI_UNROLL
    for (int i = 0; i < 2; i++)
        halves[i] = least
                        ? v_sub16_saturated(one, v_sub16_saturated(halves[i], v_splat16(least - 1)))
                        : v_and(halves[i], one);
    return v_after_pack(v_pack16(halves[0], halves[1]));
}

KERNEL_INLINE void TIERED(affine_sample)(sprqi_texels kind, const sprqi_texture *texture,
                                         const sprqi_affine *walk, size_t width, unsigned rank,
                                         uint8_t *strip, uint16_t *codes) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WALK);
    SPRQI_ALIGNED(32) uint16_t loads[SPRQI_MAX_WALK], texels[SPRQI_MAX_WALK];
    affine_locate(kind, texture, walk, width, loads, texels);
    const uint8_t *memory = texture->memory, *map = texture->map;
    unsigned least = kind == SPRQI_TEXELS_MAPPED ? 0 : texture->least_offset;
    vec zero = v_splat8(0), ranks = v_splat8(rank), tile_size = v_splat16(8U * texture->row_step);
    for (size_t x = 0; kind == SPRQI_TEXELS_MAPPED && x < (width + 15) / 16 * 16;
         x += AFFINE_WORDS) {
        vec tiles = v_and(affine_gather(map, loads + x, 1), v_splat16(255));
        v_store(loads + x, v_add16(v_mul16(tiles, tile_size), v_load(texels + x)));
    }
    for (size_t x = 0; kind == SPRQI_TEXELS_WORDS && x < width; x += AFFINE_WORDS) {
        v_store(codes + x, affine_gather(memory, loads + x, 2));
        v_store(strip + SPRQI_STRIP_PITCH + x, ranks);
    }
    for (size_t x = 0; kind != SPRQI_TEXELS_WORDS && x < width; x += 16) {
        const uint8_t *bytes[16];
        SPRQI_UNROLL
        for (size_t i = 0; i < 16; i++)
            bytes[i] = memory + loads[x + i];
        vec values = v_gather8_lane(bytes);
        if (kind == SPRQI_TEXELS_NIBBLES)
            values = v_and(
                v_select(m_equal(affine_bytes_of(texels + x, 0), zero), values, v_shr16(values, 4)),
                v_splat8(15));
        if (least > 0)
            values = v_keep(m_equal(affine_bytes_of(texels + x, least), zero), values);
        v_store(strip + x, values);
        v_store(strip + SPRQI_STRIP_PITCH + x, v_drop(m_equal(values, zero), ranks));
    }
}

AFFINE_KERNELS(AFFINE_VECTOR)
#endif
