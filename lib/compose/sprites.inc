/* sprites_draw_packed_scalar, a whole row of a sprite at a time. */
#if VEC_BYTES == 64
/* A row has at most 32 pixels, and a wider store would only delay the sprites beside it. */
#if SPRQI_HAS_X86 && !SPRQI_EMULATED
#define sprites_draw_packed_avx512 sprites_draw_packed_avx2
#else
#define sprites_draw_packed_avx512 sprites_draw_packed_simde
#endif
#else
KERNEL bool TIERED(sprites_draw_packed)(const sprqi_sprite_job *job, const sprqi_line_plan *lines,
                                        int y, int count, uint8_t *strip) {
    const sprqi_sprite *sprites = job->sprites;
    const uint8_t *memory = job->tiles->banks[0], *on_screen = job->on_screen;
    unsigned gap = (unsigned)job->lower_tile_gap;

    /* Unflipped and flipped: the byte that each pixel comes from, and whether from its top half. */
    vec sources[2][32 / VEC_BYTES];
    vmask from_top[2];
    for (unsigned flip = 0; flip < 2; flip++) {
        for (int part = 0; part < 32 / VEC_BYTES; part++) {
            vec nibbles = v_xor(v_load(sprites_pixel_numbers + part * VEC_BYTES),
                                v_splat8(job->tiles->pixel_order ^ flip * 7));
            sources[flip][part] = v_and(v_shr16(nibbles, 1), v_splat8(15));
            from_top[flip] = m_none(nibbles, v_splat8(1));
        }
    }

    vec met = v_splat8(0);
    for (; count > 0; count--, y++, lines++, strip += SPRQI_SPRITE_PITCH) {
        int cut = lines->cut;
        for (sprqi_set left = lines->drawn; !sprqi_set_is_empty(left);) {
            int index = sprqi_set_take(&left);
            const sprqi_sprite *sprite = &sprites[index];
            unsigned row = sprites_row_offset(sprite, y, 4, gap);
            uint32_t words[4];
            SPRQI_UNROLL
            for (int cell = 0; cell < 4; cell++)
                memcpy(&words[cell], memory + (uint16_t)(sprite->columns[cell] + row), 4);
            vec rows = v_set32(words[0], words[1], words[2], words[3]), tag = v_splat8(sprite->tag);
            ptrdiff_t x = sprite->x, width = 8 * (index == cut ? lines->cut_cells : sprite->cells);
            bool flip = sprite->flip_x;
            SPRQI_UNROLL
            for (int at = 0; at < 32; at += VEC_BYTES) {
                vec bytes = v_shuffle(rows, sources[flip][at / VEC_BYTES]);
                vec values = v_and(v_select(from_top[flip], v_shr16(bytes, 4), bytes),
                                   v_and(v_load(sprites_width_masks + 32 - width + at),
                                         v_load(on_screen + x + at)));
                vec pixels = v_load(strip + x + at);
                vec overlap = v_min8(values, pixels);
                vmask shown = m_clear(m_equal(pixels, v_splat8(0)), m_equal(values, v_splat8(0)));
                met = v_or(met, overlap);
                v_store(strip + x + at, v_or(pixels, v_keep(shown, v_or(values, tag))));
            }
        }
    }
    return m_bits(m_at_least(met, v_splat8(1))) != 0;
}
#endif
