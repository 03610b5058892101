/* sprites_any_width_scalar, 32 pixels of a sprite at a time. A wider store would only delay the
 * sprites beside it. */
#if VEC_BYTES <= 32
#define sprites_gather TIERED(sprites_gather)
#define sprites_fetch TIERED(sprites_fetch)
#define sprites_store TIERED(sprites_store)
#define sprites_draw TIERED(sprites_draw)
#define SPRITES_PARTS (32 / VEC_BYTES)

/* The nibbles of four cells, or with SPRQI_PACKED_8 their four bytes from `skip`, in every lane. */
KERNEL_INLINE vec sprites_gather(sprqi_row_layout layout, const sprqi_sprite_job *job,
                                 const sprqi_sprite *sprite, uint64_t offsets, size_t skip) {
    const uint8_t *rows[8];
    SPRQI_UNROLL
    for (int cell = 0; cell < 4; cell++) {
        if (layout <= SPRQI_PACKED_8) {
            rows[cell] = sprites_cell(layout, sprite, offsets, cell) + skip;
        } else if (layout == SPRQI_PLANAR_4_PAIRED) {
            rows[2 * cell] = sprites_cell(layout, sprite, offsets, cell);
            rows[2 * cell + 1] = rows[2 * cell] + 16;
        } else {
            rows[2 * cell] = sprites_cell(layout, sprite, offsets & ~SPRQI_EACH_WORD, cell & 2) +
                             cell % 2 * job->upper_planes;
            rows[2 * cell + 1] = rows[2 * cell] + 32;
        }
    }
    if (layout <= SPRQI_PACKED_8)
        return v_gather_lane(rows);
    vec planes = v_gather16_lane(rows);
    if (layout == SPRQI_PLANAR_4_APART) /* a word's left cell is its second byte */
        planes = v_and(v_shuffle(planes, v_set32(0x07050301, 0x06040200, 0x0F0D0B09, 0x0E0C0A08)),
                       v_splat32(job->upper_planes ? UINT32_MAX : UINT16_MAX));
    return tiles_planes_to_nibbles(planes);
}

/* Values of 4 bits may have others above them. */
KERNEL_INLINE void sprites_fetch(sprqi_sprite_drawing drawing, sprqi_row_layout layout,
                                 const sprqi_sprite_job *job, const sprqi_sprite *sprite,
                                 unsigned y, int half, vec values[SPRITES_PARTS]) {
    bool deep = layout == SPRQI_PACKED_8;
    uint64_t offsets = sprites_offsets(drawing, layout, job, sprite, y, half);
    vec odd = sprites_gather(layout, job, sprite, offsets, deep ? 4 : 0);
    vec even = deep ? sprites_gather(layout, job, sprite, offsets, 0) : v_shr16(odd, 4);
    const uint8_t (*sources)[32] = job->sources[deep][sprite->flip_x];
    SPRQI_UNROLL
    for (int part = 0; part < SPRITES_PARTS; part++) {
        values[part] = v_or(v_shuffle(even, v_load(sources[0] + part * VEC_BYTES)),
                            v_shuffle(odd, v_load(sources[1] + part * VEC_BYTES)));
        if (drawing == SPRQI_SPRITES_BY_RANK && !deep)
            values[part] = v_and(values[part], v_splat8(15));
    }
}

/* Returns the lesser of each value and what it covers. */
KERNEL_INLINE vec sprites_store(sprqi_sprite_drawing drawing, vec tag, vec rank, vec values,
                                vec within, uint8_t *pixels) {
    uint8_t *ranks = pixels + SPRQI_CLASS_PLANE;
    values = drawing == SPRQI_SPRITES_BY_RANK ? values : v_and(values, within);
    vmask clear = m_equal(values, v_splat8(0));
    vec before = v_load(pixels), covered = before;
    if (drawing == SPRQI_SPRITES_BY_RANK) {
        covered = v_load(ranks);
        vmask counts = m_greater(v_and(v_and(rank, v_splat8(SPRQI_RANK_ORDER)), within), covered);
        vec changes = v_clear(v_keep(counts, v_xor(covered, rank)),
                              v_keep(clear, v_splat8(~SPRQI_RANK_LIFTED & 255)));
        v_store(ranks, v_xor(covered, changes));
        v_store(pixels, v_select(m_clear(counts, clear), v_or(values, tag), before));
        return covered;
    }
    v_store(pixels, v_select(clear, before, v_or(values, tag)));
    if (drawing != SPRQI_SPRITES_PACKED_4) {
        covered = v_load(ranks);
        v_store(ranks, v_select(clear, covered, rank));
    }
    return v_min8(values, covered);
}

/* Draws 32 pixels from `at`. `usual` says that the sprite is tiled, and its opaque pixels count. */
KERNEL_INLINE void sprites_draw(sprqi_sprite_drawing drawing, bool usual,
                                const sprqi_sprite_job *job, const sprqi_sprite *sprite, unsigned y,
                                ptrdiff_t at, uint8_t *strip, bool watch, vec *met) {
    vec tag = v_splat8(sprite->tag), rank = v_splat8(sprite->rank), values[SPRITES_PARTS];
    if (!usual && sprite->kind == SPRQI_SPRITE_SAMPLED) {
        SPRQI_UNROLL
        for (int part = 0; part < SPRITES_PARTS; part++)
            values[part] = v_load(sprite->memory + at + part * VEC_BYTES);
    } else if (!usual && sprite->kind == SPRQI_SPRITE_DEEP) {
        sprites_fetch(drawing, SPRQI_PACKED_8, job, sprite, y, at != 0, values);
    } else {
        sprites_fetch(drawing, sprites_layout(drawing), job, sprite, y, at != 0, values);
    }
    const uint8_t *widths = job->within + SPRQI_MAX_SPRITE_WIDTH - sprite->width;
    ptrdiff_t x = sprite->x;
    SPRQI_UNROLL
    for (int part = 0; part < SPRITES_PARTS; part++, at += VEC_BYTES) {
        vec within = v_load(widths + at);
        if (!usual && sprite->clear_only)
            within = v_keep(m_equal(values[part], v_splat8(0)), within);
        vec under = sprites_store(drawing, tag, rank, values[part], within, strip + x + at);
        if (watch)
            *met = v_or(*met, v_and(under, v_load(job->on_screen + SPRQI_MARGIN + x + at)));
    }
}

KERNEL_INLINE bool TIERED(sprites_any_width)(sprqi_sprite_drawing drawing,
                                             const sprqi_sprite_job *job, sprqi_set set, unsigned y,
                                             bool watch, uint8_t *strip) {
    bool by_rank = drawing == SPRQI_SPRITES_BY_RANK;
    bool any_width = by_rank || drawing == SPRQI_SPRITES_WIDE_PLANAR_4_PAIRED;
    /* Nothing asks whether sprites met in the two kinds that can be 64 pixels wide. */
    SPRQI_ASSERT(!any_width || !watch);
    watch &= !any_width;
    uint64_t left = set.words[!by_rank], later = set.words[by_rank];
    const sprqi_sprite *sprites = job->sprites + (by_rank ? 0 : 64);
    vec met = v_splat8(0);
    for (;; left = later, later = 0, sprites += by_rank ? 64 : -64) {
        while (left != 0) {
            const sprqi_sprite *sprite = &sprites[sprites_take(drawing, &left)];
            ptrdiff_t width = sprite->width;
            SPRQI_ASSERT(sprite->x >= -SPRQI_MARGIN && width <= (any_width ? 128 : 32));
            if (by_rank && (sprite->kind | sprite->clear_only) != SPRQI_SPRITE_TILED) {
                for (ptrdiff_t at = 0; at < width; at += 32)
                    sprites_draw(drawing, false, job, sprite, y, at, strip, watch, &met);
                continue;
            }
            sprites_draw(drawing, true, job, sprite, y, 0, strip, watch, &met);
            if (any_width && width > 32)
                sprites_draw(drawing, true, job, sprite, y, 32, strip, watch, &met);
        }
        if (later == 0)
            return watch && m_bits(m_at_least(met, v_splat8(1))) != 0;
    }
}

SPRITES_KERNELS(SPRITES_VECTOR)
#endif
