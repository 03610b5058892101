/* planar_sprites_scalar, a sprite's 8 by 8 pixels of the band at a time. */
#define planar_square TIERED(planar_square)

/* `lines` has each line's sprites. Sets `kept` to 255 where the sprite is clear or absent. */
KERNEL_INLINE void planar_square(const sprqi_sprite_job *job, const uint64_t *lines, size_t index,
                                 int y, uint64_t *bytes, uint64_t *kept) {
    const sprqi_sprite *sprite = &job->plan->sprites[index];
    const uint8_t *tile = sprqi_banked(job->tiles, sprite->columns[0]);
    vec order = v_load_lane(job->tiles->plane_order);
    vec upper = v_shuffle(v_load_lane(tile), order);
    vec lower = v_shuffle(v_load_lane(tile + (sprite->height & 16)), order);
    vec low = v_zip64_low(upper, lower), high = v_zip64_high(upper, lower);
    SPRQI_UNROLL
    for (int at = 0; at < 64; at += VEC_BYTES) {
        vec members = v_shuffle(v_shr64(v_load(lines + at / 8), (int)index),
                                v_set32(0, 0, 0x08080808, 0x08080808));
        vec bits =
            v_drop(m_none(members, v_splat8(1)), v_load_lane(planar_bit_of_pixel[sprite->flip_x]));
        vec ys = v_add8(v_load(sprqi_row_of_pixel() + at), v_splat8(y));
        vec rows = v_add8(v_xor(ys, v_splat8(sprite->row_flip)), v_splat8(sprite->row_origin));
        vec values = v_or(v_min8(v_and(v_shuffle(low, rows), bits), v_splat8(1)),
                          v_drop(m_none(v_shuffle(high, rows), bits), v_splat8(2)));
        vmask clear = m_equal(values, v_splat8(0));
        v_store(bytes + at / 8, v_drop(clear, v_or(values, v_splat8(sprite->tag))));
        v_store(kept + at / 8, v_keep(clear, v_splat8(255)));
    }
}

KERNEL bool TIERED(planar_sprites_band)(const sprqi_sprite_job *job, const sprqi_set *lines, int y,
                                        int count, uint8_t *strip) {
    SPRQI_ALIGNED(64) uint64_t members[SPRQI_BAND], bytes[SPRQI_BAND], kept[SPRQI_BAND];
    uint64_t left = 0;
    SPRQI_UNROLL
    for (int line = 0; line < SPRQI_BAND; line++)
        left |= members[line] = line < count ? lines[line].words[0] : 0;
    while (left != 0) {
        size_t index = sprqi_take_last(&left);
        uint8_t *pixels = strip + job->plan->sprites[index].x;
        planar_square(job, members, index, y, bytes, kept);
        SPRQI_UNROLL
        for (int line = 0; line < SPRQI_BAND; line++, pixels += SPRQI_SPRITE_PITCH) {
            uint64_t row;
            memcpy(&row, pixels, sizeof row);
            row = (row & kept[line]) | bytes[line];
            memcpy(pixels, &row, sizeof row);
        }
    }
    return false;
}

static const sprqi_sprite_kernels TIERED(planar_sprite_kernels) = {TIERED(planar_sprites_band),
                                                                   planar_sprites_line};
