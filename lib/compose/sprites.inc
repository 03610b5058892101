/* sprites_draw_packed_scalar, a whole row of a sprite at a time. */
#if VEC_BYTES == 64
/* A row has at most 32 pixels, and a wider store would only delay the sprites beside it. */
#if SPRQI_EMULATED
#define sprites_draw_packed_avx512 sprites_draw_packed_simde
#else
#define sprites_draw_packed_avx512 sprites_draw_packed_avx2
#endif
#else
#define sprites_vector_rows TIERED(sprites_vector_rows)
#define sprites_vector_band TIERED(sprites_vector_band)

/* Returns a vector that is not zero if the sprite met another. */
KERNEL_INLINE vec sprites_vector_rows(const sprqi_sprite_job *job, const sprqi_sprite *sprite,
                                      int word, uint64_t member, bool one_line, sprites_walk walk) {
    enum { PARTS = 32 / VEC_BYTES };
    const uint8_t *columns[4];
    SPRQI_UNROLL
    for (int cell = 0; cell < 4; cell++)
        columns[cell] = job->tiles->banks[0] + sprite->columns[cell];
    /* For each pixel: the byte it comes from, whether from its top half, and whether it shows. */
    vec order = v_splat8(job->tiles->pixel_order ^ sprite->flip_x * 7U), sources[PARTS],
        shown[PARTS];
    vmask from_top = m_none(v_xor(v_load(sprites_pixel_numbers), order), v_splat8(1));
    SPRQI_UNROLL
    for (int part = 0; part < PARTS; part++) {
        int at = part * VEC_BYTES;
        sources[part] =
            v_and(v_shr16(v_xor(v_load(sprites_pixel_numbers + at), order), 1), v_splat8(15));
        shown[part] = v_and(v_load(sprites_width_masks + 32 - 8 * sprite->cells + at),
                            v_load(job->on_screen + SPRQI_MARGIN + sprite->x + at));
    }
    vec tag = v_splat8(sprite->tag), met = v_splat8(0);
    do {
        if (!one_line && !(walk.line->drawn.words[word] & member))
            continue;
        uint32_t cells[4];
        SPRQI_UNROLL
        for (int cell = 0; cell < 4; cell++)
            memcpy(&cells[cell], columns[cell] + *walk.row_offset, sizeof *cells);
        vec row = v_set32(cells[0], cells[1], cells[2], cells[3]);
        SPRQI_UNROLL
        for (int part = 0; part < PARTS; part++) {
            vec bytes = v_shuffle(row, sources[part]),
                before = v_load(walk.pixels + part * VEC_BYTES);
            vec values = v_and(v_select(from_top, v_shr16(bytes, 4), bytes), shown[part]);
            met = v_or(met, v_min8(values, before));
            v_store(walk.pixels + part * VEC_BYTES,
                    v_select(m_equal(values, v_splat8(0)), before, v_or(values, tag)));
        }
    } while (!one_line && sprites_walk_on(&walk));
    return met;
}

KERNEL_INLINE bool sprites_vector_band(const sprqi_sprite_job *job, const sprqi_line_plan *lines,
                                       int y, int count, bool one_line, uint8_t *strip) {
    vec met = v_splat8(0);
    bool wrapped_met = false;
    sprites_draw_cut(job, lines, y, count, strip);
    for (int word = 1; word >= 0; word--) {
        for (uint64_t left = sprites_in_band(lines, count, word); left != 0;) {
            int bit = sprites_take_last(&left);
            const sprqi_sprite *sprite = &job->sprites[word * 64 + bit];
            /* Rows that may wrap around the end of tile memory need more care. */
            if (SPRQI_MAX(sprite->columns[0], sprite->columns[3]) >= 0x10000 - 4 * 256)
                wrapped_met |= sprites_packed_rows(job, word * 64 + bit, lines, y, count, strip);
            else
                met = v_or(met, sprites_vector_rows(
                                    job, sprite, word, (uint64_t)1 << bit, one_line,
                                    sprites_walk_start(job, sprite, lines, y, count, strip)));
        }
    }
    return wrapped_met || m_bits(m_at_least(met, v_splat8(1))) != 0;
}

KERNEL bool TIERED(sprites_draw_packed)(const sprqi_sprite_job *job, const sprqi_line_plan *lines,
                                        int y, int count, uint8_t *strip) {
    return count == 1 ? sprites_vector_band(job, lines, y, 1, true, strip)
                      : sprites_vector_band(job, lines, y, count, false, strip);
}
#endif
