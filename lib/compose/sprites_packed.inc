/* packed_sprites_scalar, a whole row of a sprite at a time. */
#if VEC_BYTES == 64
/* A row has at most 32 pixels, and a wider store would only delay the sprites beside it. */
#if SPRQI_EMULATED
#define packed_sprite_kernels_avx512 packed_sprite_kernels_simde
#else
#define packed_sprite_kernels_avx512 packed_sprite_kernels_avx2
#endif
#else
#define packed_pen TIERED(packed_pen)
#define packed_pen_for TIERED(packed_pen_for)
#define packed_draw_row TIERED(packed_draw_row)

/* What is the same for each row of a sprite. */
typedef struct packed_pen {
    size_t columns[4];
    vec tag, sources[32 / VEC_BYTES], shown[32 / VEC_BYTES];
    vmask from_top;
} packed_pen;

KERNEL_INLINE packed_pen packed_pen_for(const sprqi_sprite_job *job, const sprqi_sprite *sprite) {
    packed_pen pen;
    SPRQI_UNROLL
    for (int cell = 0; cell < 4; cell++)
        pen.columns[cell] = sprite->columns[cell];
    SPRQI_UNROLL
    for (int part = 0, at = 0; at < 32; part++, at += VEC_BYTES) {
        pen.sources[part] = v_load(job->sources[sprite->flip_x] + at);
        pen.shown[part] = v_and(v_load(packed_width_masks[sprite->cells] + at),
                                v_load(job->on_screen + SPRQI_MARGIN + sprite->x + at));
    }
    pen.tag = v_splat8(sprite->tag);
    pen.from_top = m_equal(v_load(job->halves[sprite->flip_x]), v_splat8(0));
    return pen;
}

/* Makes `met` other than zero if the row meets another sprite. */
KERNEL_INLINE void packed_draw_row(const packed_pen *pen, const uint8_t *row, uint8_t *pixels,
                                   vec *met) {
    const uint8_t *cells[4] = {row + pen->columns[0], row + pen->columns[1], row + pen->columns[2],
                               row + pen->columns[3]};
    vec stored = v_gather_lane(cells);
    SPRQI_UNROLL
    for (int part = 0, at = 0; at < 32; part++, at += VEC_BYTES) {
        vec bytes = v_shuffle(stored, pen->sources[part]), before = v_load(pixels + at);
        vec values = v_and(v_select(pen->from_top, v_shr16(bytes, 4), bytes), pen->shown[part]);
        *met = v_or(*met, v_min8(values, before));
        v_store(pixels + at,
                v_select(m_equal(values, v_splat8(0)), before, v_or(values, pen->tag)));
    }
}

KERNEL bool TIERED(packed_sprites_band)(const sprqi_sprite_job *job, const sprqi_set *lines, int y,
                                        int count, uint8_t *strip) {
    const uint8_t *tiles = job->tiles->banks[0];
    sprqi_set present = packed_sprites_in(lines, count);
    vec met = v_splat8(0);
    bool wrapped_met = false;
    for (int word = 1; word >= 0; word--) {
        for (uint64_t left = present.words[word]; left != 0;) {
            size_t bit = sprqi_take_last(&left);
            const sprqi_sprite *sprite = &job->plan->sprites[word * 64 + bit];
            if (sprite->wraps) {
                wrapped_met |= packed_sprite_rows(job, word * 64 + bit, lines, y, count, strip);
                continue;
            }
            packed_pen pen = packed_pen_for(job, sprite);
            int first = SPRQI_MAX(sprite->y - y, 0);
            const sprqi_set *end = lines + SPRQI_MIN(sprite->y - y + sprite->height, count);
            size_t row = sprqi_sprite_row(sprite, y + first), step = (size_t)(sprite->row_flip | 1);
            ptrdiff_t at = first * SPRQI_SPRITE_PITCH + sprite->x;
            for (const sprqi_set *line = lines + first; line < end; line++) {
                if (line->words[word] >> bit & 1)
                    packed_draw_row(&pen, tiles + job->row_offsets[row], strip + at, &met);
                row += step;
                at += SPRQI_SPRITE_PITCH;
            }
        }
    }
    return wrapped_met || m_bits(m_at_least(met, v_splat8(1))) != 0;
}

KERNEL bool TIERED(packed_sprites_line)(const sprqi_sprite_job *job, const sprqi_set *line, int y,
                                        int count, uint8_t *strip) {
    const uint8_t *tiles = job->tiles->banks[0];
    vec met = v_splat8(0);
    if ((line->words[0] & job->plan->wrapping.words[0]) |
        (line->words[1] & job->plan->wrapping.words[1]))
        return TIERED(packed_sprites_band)(job, line, y, count, strip);
    SPRQI_UNROLL
    for (int word = 1; word >= 0; word--) {
        const sprqi_sprite *sprites = job->plan->sprites + word * 64;
        for (uint64_t left = line->words[word]; left != 0;) {
            const sprqi_sprite *sprite = &sprites[sprqi_take_last(&left)];
            packed_pen pen = packed_pen_for(job, sprite);
            packed_draw_row(&pen, tiles + job->row_offsets[sprqi_sprite_row(sprite, y)],
                            strip + sprite->x, &met);
        }
    }
    return m_bits(m_at_least(met, v_splat8(1))) != 0;
}

static const sprqi_sprite_kernels TIERED(packed_sprite_kernels) = {TIERED(packed_sprites_band),
                                                                   TIERED(packed_sprites_line)};
#endif
