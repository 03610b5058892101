/* affine_sample_scalar in vectors: one pass works the offsets out in words, and further ones load
 * a pixel at a time. Words lie as v_pack16 takes them, so that bytes come out in order. */
#if VEC_BYTES <= 32
#define affine_axis TIERED(affine_axis)
#define affine_axis_of TIERED(affine_axis_of)
#define affine_next TIERED(affine_next)
#define affine_locate TIERED(affine_locate)
#define affine_gather TIERED(affine_gather)
#define affine_offsets TIERED(affine_offsets)
#define AFFINE_WORDS (VEC_BYTES / 2)
/* Where the word of pixel i is, among those of one vector of pixels. */
#define AFFINE_PLACE(i) ((i) / 8 % 2 * AFFINE_WORDS + (i) / 16 * 8 + (i) % 8)

/* One coordinate of the first four pixels of each lane. */
typedef struct affine_axis {
    vec at, four_steps, jump, mask;
} affine_axis;

KERNEL_INLINE affine_axis affine_axis_of(int32_t start, int32_t step, uint32_t mask) {
    static const uint32_t pixels[8] = {0, 1, 2, 3, 16, 17, 18, 19};
    uint32_t size = (uint32_t)step;
    /* The step is multiplied in three parts, since not every tier multiplies longs. */
    vec counts = v_load(pixels);
    vec steps = v_add32(v_mul16(counts, v_splat32(size & 0xFF)),
                        v_add32(v_shl32(v_mul16(counts, v_splat32(size >> 8 & 0xFF)), 8),
                                v_shl32(v_mul16(counts, v_splat32(size >> 16)), 16)));
    affine_axis axis = {v_add32(v_splat32((uint32_t)start), steps), v_splat32(4 * size),
                        v_splat32((VEC_BYTES - 12) * size), v_splat32(mask)};
    return axis;
}

/* The next eight pixels of each lane. One that is out of range stays so as a word, but `fine`, its
 * place within a block, is then right only with `fills`. */
KERNEL_INLINE vec affine_next(affine_axis *axis, int fraction_bits, bool second_half, bool fills,
                              vec *fine) {
    vec left = axis->at, right = v_add32(left, axis->four_steps);
    axis->at = v_add32(right, second_half ? axis->jump : axis->four_steps);
    left = v_and(v_shr32(left, fraction_bits), axis->mask);
    right = v_and(v_shr32(right, fraction_bits), axis->mask);
    vec words = v_pack32(left, right);
    *fine = fills ? v_pack32(v_and(left, v_splat32(7)), v_and(right, v_splat32(7)))
                  : v_and(words, v_splat16(7));
    return words;
}

typedef struct affine_offsets {
    SPRQI_ALIGNED(32) uint16_t loads[SPRQI_MAX_WALK]; /* 0 outside the texture */
    uint16_t texels[SPRQI_MAX_WALK];                  /* within a tile, or a byte */
    uint8_t shown[SPRQI_MAX_WALK];                    /* 1 or 0 */
} affine_offsets;

KERNEL_INLINE sprqi_span_inside affine_locate(sprqi_texels texels, const sprqi_texture *texture,
                                              const sprqi_affine *walk, size_t width,
                                              affine_offsets *found) {
    affine_axis across =
        affine_axis_of(walk->u, walk->du, texture->wraps ? texture->width - 1U : UINT32_MAX);
    affine_axis down =
        affine_axis_of(walk->v, walk->dv, texture->wraps ? texture->height - 1U : UINT32_MAX);
    const sprqi_texture kept = *texture;
    int fraction_bits = walk->fraction_bits;
    sprqi_span_inside span = {0, 0};
    for (size_t x = 0; x < width; x += VEC_BYTES) {
        vec inside[2], shown[2], one = v_splat16(1), fine_u, fine_v;
        bool fills = texels == SPRQI_TEXELS_MAPPED && kept.fills && !kept.wraps;
        SPRQI_UNROLL
        for (size_t half = 0, at = x; half < 2; half++, at += AFFINE_WORDS) {
            vec u = affine_next(&across, fraction_bits, half, fills, &fine_u);
            vec v = affine_next(&down, fraction_bits, half, fills, &fine_v);
            shown[half] = inside[half] =
                v_sub16_saturated(one, v_or(v_sub16_saturated(u, v_splat16(kept.width - 1U)),
                                            v_sub16_saturated(v, v_splat16(kept.height - 1U))));
            vec column = v_mul16(v_shr16(u, 3), v_splat16(kept.block_across));
            vec block = v_add16(
                v_add16(v_mul16(v_shr16(v, 3), v_splat16(kept.block_down)), v_splat16(kept.first)),
                v_and(v_add16(column, v_splat16(kept.first_across)), v_splat16(kept.across_mask)));
            vec texel = v_add16(v_mul16(fine_v, v_splat16(kept.row_step)), fine_u);
            texel = v_mul16(texel, v_splat16(kept.spacing));
            if (texels != SPRQI_TEXELS_MAPPED) {
                texel = block = v_and(v_add16(block, texel), v_splat16(kept.offset_mask));
                shown[half] = v_sub16_saturated(
                    inside[half], v_sub16_saturated(v_splat16(kept.least_offset), block));
                block = texels == SPRQI_TEXELS_NIBBLES ? v_shr16(block, 1) : block;
            }
            v_store(found->loads + at, v_mul16(block, inside[half]));
            if (texels == SPRQI_TEXELS_MAPPED || texels == SPRQI_TEXELS_NIBBLES)
                v_store(found->texels + at, texel);
        }
        v_store(found->shown + x, v_pack16(shown[0], shown[1]));
        uint64_t bits = m_bits(m_greater(v_pack16(inside[0], inside[1]), v_splat8(0)));
        bits &= ((uint64_t)1 << SPRQI_MIN(width - x, (size_t)VEC_BYTES)) - 1;
        if (bits != 0) {
            span.begin = span.end > 0 ? span.begin : (int)x + sprqi_lowest_bit(bits);
            span.end = (int)x + sprqi_highest_bit(bits) + 1;
        }
    }
    return span;
}

KERNEL_INLINE vec affine_gather(const uint8_t *memory, const uint16_t *offsets) {
    const uint8_t *bytes[VEC_BYTES];
    SPRQI_UNROLL
    for (int lane = 0; lane < VEC_BYTES; lane += 16) {
        SPRQI_UNROLL
        for (int i = lane; i < lane + 16; i++)
            bytes[i] = memory + offsets[AFFINE_PLACE(i)];
    }
    return v_gather8(bytes);
}

KERNEL_INLINE sprqi_span_inside TIERED(affine_sample)(sprqi_texels texels,
                                                      const sprqi_texture *texture,
                                                      const sprqi_affine *walk, int width,
                                                      unsigned rank, uint8_t *strip,
                                                      uint16_t *codes) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WALK && walk->fraction_bits <= 16);
    affine_offsets found;
    sprqi_span_inside span = affine_locate(texels, texture, walk, (size_t)width, &found);
    const uint8_t *memory = texture->memory;
    vec zero = v_splat8(0), tile_size = v_splat16(64U * texture->spacing);
    for (size_t x = 0; texels == SPRQI_TEXELS_MAPPED && x < (size_t)width; x += VEC_BYTES) {
        vec tiles = v_keep(m_greater(v_load(found.shown + x), zero),
                           affine_gather(texture->map, found.loads + x));
        SPRQI_UNROLL
        for (size_t at = x; at < x + VEC_BYTES; at += AFFINE_WORDS) {
            vec words = at == x ? v_zip8_low(tiles, zero) : v_zip8_high(tiles, zero);
            v_store(found.loads + at,
                    v_add16(v_mul16(words, tile_size), v_load(found.texels + at)));
        }
    }
    vec filled = v_splat8(texels == SPRQI_TEXELS_MAPPED && texture->fills);
    for (size_t x = 0; x < (size_t)width; x += VEC_BYTES) {
        vmask shown = m_greater(v_or(v_load(found.shown + x), filled), zero);
        vec values = zero;
        if (texels == SPRQI_TEXELS_WORDS) {
            const uint8_t *words[VEC_BYTES];
            for (int i = 0; i < VEC_BYTES; i++)
                words[i] = memory + 2 * found.loads[x + AFFINE_PLACE(i)];
            v_store(codes + x, v_gather16(words));
            v_store(codes + x + AFFINE_WORDS, v_gather16(words + AFFINE_WORDS));
            v_store(strip + SPRQI_STRIP_PITCH + x, v_keep(shown, v_splat8(rank)));
            continue;
        }
        if (m_bits(shown) != 0)
            values = v_keep(shown, affine_gather(memory, found.loads + x));
        if (texels == SPRQI_TEXELS_NIBBLES) {
            vec odd = v_pack16(v_and(v_load(found.texels + x), v_splat16(1)),
                               v_and(v_load(found.texels + x + AFFINE_WORDS), v_splat16(1)));
            values = v_and(v_select(m_equal(odd, zero), values, v_shr16(values, 4)), v_splat8(15));
        }
        v_store(strip + x, values);
        v_store(strip + SPRQI_STRIP_PITCH + x, v_drop(m_equal(values, zero), v_splat8(rank)));
    }
    return span;
}

AFFINE_KERNELS(AFFINE_VECTOR)
#endif
