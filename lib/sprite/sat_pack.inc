/* sat_decide on vectors, with a sprite in each 16-bit word. It leaves undecided those that are
 * wrong, affine, flipped in halves or marked SPRQ_SPRITE_KEEP. */
#define sat_columns TIERED(sat_columns)
#define sat_load_columns TIERED(sat_load_columns)
#define sat_check_columns TIERED(sat_check_columns)
#define sat_place_columns TIERED(sat_place_columns)
#define sat_put_column TIERED(sat_put_column)
#define sat_encode_columns TIERED(sat_encode_columns)
#define sat_store_entries TIERED(sat_store_entries)
#define sat_encode_batch_as TIERED(sat_encode_batch_as)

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
    sat_columns columns = {v_zip64_low(fours[0], fours[1]),
                           v_zip64_high(fours[0], fours[1]),
                           v_zip64_low(fours[4], fours[5]),
                           v_zip64_high(fours[4], fours[5]),
                           v_zip64_low(fours[2], fours[3]),
                           v_zip64_high(fours[2], fours[3]),
                           v_and(palette_and_priority, v_splat16(0xFF)),
                           v_shr16(palette_and_priority, 8),
                           v_and(v_zip64_high(fours[6], fours[7]), v_splat16(0xFF))};
    return columns;
}

/* Not zero in a sprite that is left undecided. Also looks up the sizes. */
KERNEL_INLINE vec sat_check_columns(sprq_system system, const sat_packer *packer,
                                    const sat_columns *sprite, vec *size) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    vtable sizes;
    v_table_load(&sizes, packer->sizes, sizeof packer->sizes);
    vec across = v_sub16(sprite->width, v_splat16(8)), down = v_sub16(sprite->height, v_splat16(8));
    *size = v_lookup(&sizes, sizeof packer->sizes,
                     v_and(v_or(across, v_shr16(down, 3)), v_splat16(63)));
    vec faults = v_or(v_clear(v_or(across, down), v_splat16(SAT_SIDE_BITS)),
                      v_clear(v_splat16(SAT_SIZE_EXISTS), *size));
    vec ignored = v_and(v_shr16(*size, SAT_SIZE_IGNORED_SHIFT), v_splat16(7));
    faults = v_or(faults, v_and(sprite->tile, ignored));
    faults = v_or(faults, v_shr16(sprite->tile, sat_tile_bits(system, packer->rules.size_mode)));
    faults = v_or(faults, v_shr16(sprite->palette, layout->palette.bits));
    faults = v_or(faults, v_shr16(sprite->priority, layout->priority.bits));
    if (system == SPRQ_SYSTEM_GBA)
        faults = v_or(faults, v_shr16(sprite->matrix, sprqi_sat_gba_matrix.bits));
    if (system == SPRQ_SYSTEM_SNES) { /* a tall sprite's sides differ in bit 4 or 5 */
        vec tall = v_xor(across, down);
        faults = v_or(faults, v_and(v_and(sprite->flags, v_splat16(SPRQ_SPRITE_FLIP_Y)),
                                    v_or(v_shr16(tall, 3), v_shr16(tall, 4))));
    }
    unsigned plain_flags = (unsigned)sat_allowed_flags(system, false) & ~(unsigned)SPRQ_SPRITE_KEEP;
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

/* sprqi_sat_put, on an entry's four little-endian words. */
KERNEL_INLINE void sat_put_column(const sprqi_sat_layout *layout, vec *words, sprqi_sat_field field,
                                  vec value) {
    int at = field.unit * (sat_has_words(layout) ? 16 : 8) + field.shift;
    if (field.bits == 0)
        return;
    value = v_and(value, v_splat16((1U << field.bits) - 1));
    words[at / 16] = v_or(words[at / 16], v_shl16(value, at % 16));
    if (at % 16 + field.bits > 16)
        words[at / 16 + 1] = v_or(words[at / 16 + 1], v_shr16(value, 16 - at % 16));
}

KERNEL_INLINE void sat_encode_columns(sprq_system system, const sprqi_sat_rules *rules,
                                      const sat_columns *sprite, vec size, vec *words) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    vec x = v_add16(sprite->x, v_splat16((unsigned)rules->x_bias)), tile = sprite->tile;
    if (system == SPRQ_SYSTEM_NES) /* only tall sprites have such a bit */
        tile = v_or(tile, v_shr16(tile, 8));
    words[0] = words[1] = words[2] = words[3] = v_splat8(0);
    sat_put_column(layout, words, layout->x, x);
    sat_put_column(layout, words, layout->x_high, v_shr16(x, 8));
    sat_put_column(layout, words, layout->y,
                   v_add16(sprite->y, v_splat16((unsigned)layout->y_bias)));
    sat_put_column(layout, words, layout->tile, tile);
    sat_put_column(layout, words, layout->bank, v_shr16(tile, layout->tile.bits));
    sat_put_column(layout, words, layout->palette, sprite->palette);
    sat_put_column(layout, words, layout->flip_x, sprite->flags);
    sat_put_column(layout, words, layout->flip_y, v_shr16(sprite->flags, 1));
    sat_put_column(layout, words, layout->priority, sprite->priority);
    sat_put_column(layout, words, layout->width, v_shr16(size, layout->height.bits));
    sat_put_column(layout, words, layout->height, size);
    if (system == SPRQ_SYSTEM_GBA)
        words[0] = v_or(words[0], v_shl16(v_and(sprite->flags, v_splat16(SPRQI_SAT_GBA_FLAGS)),
                                          SPRQI_SAT_GBA_FLAG_SHIFT));
}

KERNEL_INLINE void sat_store_entries(sprq_system system, vec *words, sat_bytes *entries) {
    SPRQI_UNROLL
    for (int i = 0; i < 4; i++) {
        if (sprqi_systems[system].sat.storage == SPRQI_SAT_BE_WORDS)
            words[i] = v_shuffle(words[i], v_set32(0x02030001, 0x06070405, 0x0A0B0809, 0x0E0F0C0D));
        words[i] = v_before_zips(words[i]);
    }
    vec heads = v_zip16_low(words[0], words[1]), tails = v_zip16_low(words[2], words[3]);
    v_store(entries, v_zip32_low(heads, tails));
    v_store(entries + VEC_BYTES / 8, v_zip32_high(heads, tails));
    heads = v_zip16_high(words[0], words[1]), tails = v_zip16_high(words[2], words[3]);
    v_store(entries + 2 * VEC_BYTES / 8, v_zip32_low(heads, tails));
    v_store(entries + 3 * VEC_BYTES / 8, v_zip32_high(heads, tails));
}

KERNEL_INLINE sat_batch sat_encode_batch_as(sprq_system system, const sat_packer *packer,
                                            const sprq_sprite *sprites, size_t count,
                                            sat_bytes *entries) {
    enum { STEP = VEC_BYTES / 2 };
    const uint64_t step_bits = UINT64_MAX >> (64 - STEP);
    const sprqi_sat_rules rules = packer->rules;
    sat_batch batch = {0, 0, 0};
    for (size_t next = 0; next < count; next += STEP) {
        size_t i = count < STEP ? 0 : SPRQI_MIN(next, count - STEP);
        sat_columns columns = sat_load_columns(sprites + i);
        vec size, words[4], faults = sat_check_columns(system, packer, &columns, &size);
        sat_encode_columns(system, &rules, &columns, size, words);
        sat_store_entries(system, words, entries + i);

        /* A byte for each sprite's place, and then one for its faults. */
        vec notes = v_after_pack(v_pack16(sat_place_columns(&rules, &columns),
                                          v_shr16(v_or(faults, v_shl16(faults, 8)), 8)));
        uint64_t decided = m_bits(m_equal(notes, v_splat8(0))) >> STEP;
        batch.off_screen |= (m_bits(m_equal(notes, v_splat8(1))) & decided) << i;
        batch.at_edge |= (m_bits(m_equal(notes, v_splat8(2))) & decided) << i;
        batch.undecided |= (decided ^ step_bits) << i;
    }
    return batch;
}

/* The last step goes back over the one before it, or if it is the only one works on a copy. */
KERNEL sat_batch TIERED(sat_encode_batch)(const sat_packer *packer, const sprq_sprite *sprites,
                                          size_t count, sat_bytes *entries) {
    sprq_sprite padded[VEC_BYTES / 2];
    if (count < SPRQI_COUNT(padded)) {
        for (size_t i = 0; i < SPRQI_COUNT(padded); i++)
            padded[i] = sprites[SPRQI_MIN(i, count - 1)];
        sprites = padded;
    }
    SPRQI_SAT_RETURN_FOR(packer->rules.system, sat_encode_batch_as, packer, sprites, count,
                         entries);
}
