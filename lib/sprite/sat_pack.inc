/* sat_decide on vectors, with a sprite in each 16-bit word. It leaves undecided those that are
 * wrong, affine, flipped in halves or marked SPRQ_SPRITE_KEEP. */
#define sat_columns TIERED(sat_columns)
#define sat_load_columns TIERED(sat_load_columns)
#define sat_check_columns TIERED(sat_check_columns)
#define sat_place_columns TIERED(sat_place_columns)
#define sat_encode_columns TIERED(sat_encode_columns)

typedef struct sat_columns {
    vec x, y, width, height, tile, flags, palette, priority, matrix;
} sat_columns;

KERNEL_INLINE sat_columns sat_load_columns(const sprq_sprite *sprites) {
    vec rows[8], pairs[8], fours[8];
    SPRQI_UNROLL
    for (int row = 0; row < 8; row++) {
        const uint8_t *addresses[VEC_LANES];
        SPRQI_UNROLL
        for (int lane = 0; lane < VEC_LANES; lane++)
            addresses[lane] = (const uint8_t *)&sprites[8 * lane + row];
        rows[row] = v_load_lanes(addresses);
    }
    SPRQI_UNROLL
    for (int i = 0; i < 4; i++) {
        pairs[i] = v_zip16_low(rows[2 * i], rows[2 * i + 1]);
        pairs[i + 4] = v_zip16_high(rows[2 * i], rows[2 * i + 1]);
    }
    SPRQI_UNROLL
    for (int i = 0; i < 4; i++) {
        fours[i] = v_zip32_low(pairs[2 * i], pairs[2 * i + 1]);
        fours[i + 4] = v_zip32_high(pairs[2 * i], pairs[2 * i + 1]);
    }
    vec palette_and_priority = v_zip64_low(fours[6], fours[7]);
    sat_columns columns = {.x = v_zip64_low(fours[0], fours[1]),
                           .y = v_zip64_high(fours[0], fours[1]),
                           .width = v_zip64_low(fours[4], fours[5]),
                           .height = v_zip64_high(fours[4], fours[5]),
                           .tile = v_zip64_low(fours[2], fours[3]),
                           .flags = v_zip64_high(fours[2], fours[3]),
                           .palette = v_and(palette_and_priority, v_splat16(0xFF)),
                           .priority = v_shr16(palette_and_priority, 8),
                           .matrix = v_and(v_zip64_high(fours[6], fours[7]), v_splat16(0xFF))};
    return columns;
}

/* Not zero in a sprite that is left undecided. Also looks up the sizes. */
KERNEL_INLINE vec sat_check_columns(const sat_packer *packer, const sat_columns *sprite,
                                    vec *size) {
    const sprqi_sat_layout *layout = packer->layout;
    vtable sizes;
    v_table_load(&sizes, packer->sizes, sizeof packer->sizes);
    vec across = v_sub16(sprite->width, v_splat16(8)), down = v_sub16(sprite->height, v_splat16(8));
    *size = v_lookup(&sizes, sizeof packer->sizes,
                     v_and(v_or(across, v_shr16(down, 3)), v_splat16(63)));
    vec faults = v_or(v_clear(v_or(across, down), v_splat16(SAT_SIDE_BITS)),
                      v_clear(v_splat16(SAT_SIZE_EXISTS), *size));
    vec ignored = v_and(v_shr16(*size, SAT_SIZE_IGNORED_SHIFT), v_splat16(7));
    faults = v_or(faults, v_and(sprite->tile, ignored));
    faults = v_or(faults, v_shr16(sprite->tile, packer->tile_bits));
    faults = v_or(faults, v_shr16(sprite->palette, layout->palette.bits));
    faults = v_or(faults, v_shr16(sprite->priority, layout->priority.bits));
    if (packer->rules->system == SPRQ_SYSTEM_GBA)
        faults = v_or(faults, v_shr16(sprite->matrix, sprqi_sat_gba_matrix.bits));
    if (packer->rules->system ==
        SPRQ_SYSTEM_SNES) { /* a tall sprite's sides differ in bit 4 or 5 */
        vec tall = v_xor(across, down);
        faults = v_or(faults, v_and(v_and(sprite->flags, v_splat16(SPRQ_SPRITE_FLIP_Y)),
                                    v_or(v_shr16(tall, 3), v_shr16(tall, 4))));
    }
    unsigned plain_flags = (unsigned)packer->flags & ~(unsigned)SPRQ_SPRITE_KEEP;
    return v_or(faults, v_clear(sprite->flags, v_splat16(plain_flags)));
}

/* sprqi_sat_place_of: bit 0 if off screen, and bit 1 if across an edge. A margin that is crossed is
 * negative. */
KERNEL_INLINE vec sat_place_columns(const sprqi_sat_rules *rules, const sat_columns *sprite) {
    vec x = sprite->x, last_x = v_add16(x, v_sub16(sprite->width, v_splat16(1)));
    vec y = sprite->y, last_y = v_add16(y, v_sub16(sprite->height, v_splat16(1)));
    vec screen = v_or(v_or(last_x, v_sub16(v_splat16((unsigned)rules->width - 1), x)),
                      v_or(last_y, v_sub16(v_splat16((unsigned)rules->height - 1), y)));
    vec edges = v_or(v_or(v_sub16(x, v_splat16((unsigned)rules->least_x)),
                          v_sub16(v_splat16((unsigned)rules->most_x), x)),
                     v_or(v_sub16(y, v_splat16((unsigned)rules->least_y)),
                          v_sub16(v_splat16((unsigned)rules->most_bottom - 1), last_y)));
    return v_or(v_shr16(screen, 15), v_shl16(v_shr16(v_clear(edges, screen), 15), 1));
}

KERNEL_INLINE void sat_encode_columns(const sat_packer *packer, const sat_columns *sprite, vec size,
                                      uint64_t *entries) {
    vec values[SAT_VALUES], words[4] = {v_splat8(0), v_splat8(0), v_splat8(0), v_splat8(0)};
    values[SAT_X] = v_add16(sprite->x, v_splat16((unsigned)packer->rules->x_bias));
    values[SAT_Y] = v_add16(sprite->y, v_splat16((unsigned)packer->layout->y_bias));
    values[SAT_TILE] = sprite->tile;
    values[SAT_FLAGS] = sprite->flags;
    values[SAT_PALETTE] = sprite->palette;
    values[SAT_PRIORITY] = sprite->priority;
    values[SAT_SIZE] = size;
    for (const sat_move *move = packer->moves; move < packer->moves + packer->move_count; move++) {
        vec bits = v_and(v_shr16(values[move->value], move->from), v_splat16(move->mask));
        words[move->to / 16] = v_or(words[move->to / 16], v_shl16(bits, move->to % 16));
    }

    vec first = v_before_zips(words[0]), second = v_before_zips(words[1]);
    vec third = v_before_zips(words[2]), fourth = v_before_zips(words[3]);
    vec heads = v_zip16_low(first, second), tails = v_zip16_low(third, fourth);
    v_store(entries, v_zip32_low(heads, tails));
    v_store(entries + VEC_BYTES / 8, v_zip32_high(heads, tails));
    heads = v_zip16_high(first, second), tails = v_zip16_high(third, fourth);
    v_store(entries + 2 * VEC_BYTES / 8, v_zip32_low(heads, tails));
    v_store(entries + 3 * VEC_BYTES / 8, v_zip32_high(heads, tails));
}

/* The last step goes back over the one before it, or if it is the only one works on a copy. */
KERNEL sat_batch TIERED(sat_encode_batch)(sat_packer *packer, const sprq_sprite *sprites,
                                          size_t count) {
    enum { STEP = VEC_BYTES / 2 };
    const uint64_t step_bits = UINT64_MAX >> (64 - STEP);
    uint64_t *entries = packer->entries + packer->counts.packed;
    sprq_sprite padded[STEP];
    if (count < STEP) {
        for (size_t i = 0; i < STEP; i++)
            padded[i] = sprites[SPRQI_MIN(i, count - 1)];
        sprites = padded;
        count = STEP;
    }
    sat_batch batch = {.undecided = 0};
    for (size_t next = 0; next < count; next += STEP) {
        size_t i = SPRQI_MIN(next, count - STEP);
        sat_columns columns = sat_load_columns(sprites + i);
        vec size, faults = sat_check_columns(packer, &columns, &size);
        vec places = sat_place_columns(packer->rules, &columns);
        sat_encode_columns(packer, &columns, size, entries + i);

        /* A byte for each sprite's place, and then one for its faults. */
        vec results = v_after_pack(v_pack16(places, v_shr16(v_or(faults, v_shl16(faults, 8)), 8)));
        uint64_t decided = m_bits(m_equal(results, v_splat8(0))) >> STEP;
        batch.off_screen |= (m_bits(m_equal(results, v_splat8(1))) & decided) << i;
        batch.at_edge |= (m_bits(m_equal(results, v_splat8(2))) & decided) << i;
        batch.undecided |= (decided ^ step_bits) << i;
    }
    return batch;
}
