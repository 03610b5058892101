/* Eight lines of sprites_one_cell at once: a sprite's 8 by 8 pixels of the band at a time. */
#define sprites_square TIERED(sprites_square)

/* `members` has each line's sprites. Sets `kept` to 255 where the sprite is clear or absent. */
KERNEL_INLINE void sprites_square(const sprqi_sprite *sprite, int index, vec by_plane,
                                  const uint64_t *members, unsigned y, uint64_t *bytes,
                                  uint64_t *kept) {
    static const uint8_t bit_of_pixel[2][16] = {
        {128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1},
        {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128}};
    vec upper = v_shuffle(v_load_lane(sprite->memory), by_plane);
    vec lower = v_shuffle(v_load_lane(sprite->memory + sprite->gap), by_plane);
    vec low = v_zip64_low(upper, lower), high = v_zip64_high(upper, lower);
    vec first_row = v_splat8((uint8_t)(y - sprite->top)),
        tag = v_splat8((uint8_t)sprite->columns[0]);
    SPRQI_UNROLL
    for (int at = 0; at < 64; at += VEC_BYTES) {
        vec present = v_shuffle(v_shr64(v_load(members + at / 8), index),
                                v_set32(0, 0, 0x08080808, 0x08080808));
        vec bits = v_drop(m_none(present, v_splat8(1)), v_load_lane(bit_of_pixel[sprite->flip_x]));
        vec rows =
            v_xor(v_add8(v_load(sprqi_row_of_pixel() + at), first_row), v_splat8(sprite->row_flip));
        vec values = tiles_two_planes(v_shuffle(low, rows), v_shuffle(high, rows), bits);
        vmask clear = m_equal(values, v_splat8(0));
        v_store(bytes + at / 8, v_drop(clear, v_or(values, tag)));
        v_store(kept + at / 8, v_keep(clear, v_splat8(255)));
    }
}

KERNEL void TIERED(sprites_band)(const sprqi_sprite_job *job, const sprqi_set *sets, unsigned y,
                                 int lines, uint8_t *strip) {
    SPRQI_ASSERT(job->drawer->drawing == SPRQI_SPRITES_PLANAR_2 ||
                 job->drawer->drawing == SPRQI_SPRITES_PLANAR_2_APART);
    SPRQI_ALIGNED(64) uint64_t members[8], bytes[8], kept[8];
    const sprqi_sprite *sprites = job->sprites;
    vec by_plane = job->drawer->drawing == SPRQI_SPRITES_PLANAR_2
                       ? v_set32(0x06040200, 0x0E0C0A08, 0x07050301, 0x0F0D0B09)
                       : v_set32(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C);
    uint64_t left = 0;
    SPRQI_UNROLL
    for (int line = 0; line < 8; line++)
        left |= members[line] = line < lines ? sets[line].words[0] : 0;
    while (left != 0) {
        int index = (int)sprites_take(SPRQI_SPRITES_PLANAR_2, &left);
        uint8_t *pixels = strip + sprites[index].x;
        sprites_square(&sprites[index], index, by_plane, members, y, bytes, kept);
        SPRQI_UNROLL
        for (int line = 0; line < 8; line++, pixels += SPRQI_STRIP_PITCH) {
            uint64_t row = (sprites_eight(pixels) & kept[line]) | bytes[line];
            memcpy(pixels, &row, sizeof row);
        }
    }
}
