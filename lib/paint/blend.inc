/* Blending rows of 32-bit pixels. */
#define paint_blend_state TIERED(paint_blend_state)
#define paint_blend_vector TIERED(paint_blend_vector)
#define paint_blend_rows TIERED(paint_blend_rows)
#define paint_pack_vector TIERED(paint_pack_vector)

/* What a source does to every vector. */
typedef struct paint_blend_state {
    vec order, tint;
    sprq_blend blend;
    bool tinted, translucent, binary;
} paint_blend_state;

/* A `simple` source has no tint, and its pixels are solid or clear and in the output's order. */
KERNEL_INLINE vec paint_blend_vector(const paint_blend_state *state, bool simple, vec front,
                                     vec back) {
    /* A shuffle by `alphas` copies the alpha of each pixel to all four of its bytes. */
    const vec zero = v_splat8(0), alphas = v_set32(0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F);
    vec opacity = v_shuffle(state->tint, alphas), alpha = v_shuffle(front, alphas);
    if (!simple)
        front = v_shuffle(front, state->order);
    if (!simple && state->tinted)
        front = v_mix8(front, zero, state->tint);
    if (state->blend == SPRQ_BLEND_ADD)
        front = v_add8_saturated(front, back);
    else if (state->blend == SPRQ_BLEND_SUBTRACT)
        front = v_sub8_saturated(back, front);
    else if (state->blend == SPRQ_BLEND_MULTIPLY)
        front = v_mix8(front, zero, back);
    if (!simple || state->blend != SPRQ_BLEND_MIX)
        front = v_or(front, v_splat32(0xFF000000));
    /* Even in true colour, most art is solid or clear, which needs less arithmetic. */
    if (!simple && !state->binary &&
        m_bits(m_at_least(v_min8(alpha, v_xor(alpha, v_splat8(255))), v_splat8(1))))
        return v_mix8(front, back, state->translucent ? v_mix8(alpha, zero, opacity) : alpha);
    if (state->translucent)
        front = v_mix8(front, back, opacity);
    return v_select(m_equal(alpha, zero), back, front);
}

KERNEL_INLINE void paint_blend_rows(paint_blend_state state, bool simple, const uint8_t *front,
                                    size_t pitch, sprqi_output output) {
    size_t last = (size_t)output.width * 4 - VEC_BYTES;
    for (; output.rows > 0; output.rows--, front += pitch, output.pixels += output.pitch) {
        /* The last vector steps back to end with the row, so it is read before any is written. */
        vec last_back = v_load(output.pixels + last);
        for (size_t x = 0; x < last; x += VEC_BYTES)
            v_store(output.pixels + x, paint_blend_vector(&state, simple, v_load(front + x),
                                                          v_load(output.pixels + x)));
        v_store(output.pixels + last,
                paint_blend_vector(&state, simple, v_load(front + last), last_back));
    }
}

KERNEL void TIERED(paint_blend)(const sprqi_blend_source *source, const sprqi_output *output) {
    if (output->width * 4 < VEC_BYTES || source->mode.blend == SPRQ_BLEND_TABLE) {
        PAINT_NARROWER(paint_blend)(source, output);
        return;
    }
    sprq_rgba tint = source->mode.tint;
    /* The shuffle that puts the channels of each pixel in the order of the output. */
    vec order = v_add8(v_splat32(source->swap ? 0x03000102 : 0x03020100),
                       v_set32(0, 0x04040404, 0x08080808, 0x0C0C0C0C));
    paint_blend_state state = {.order = order,
                               .tint = v_splat32(sprqi_pixel_encode(SPRQ_PIXEL_RGBA32, tint, 0, 0)),
                               .blend = source->mode.blend,
                               .tinted = (tint.r & tint.g & tint.b) != 255,
                               .translucent = tint.a != 255,
                               .binary = source->binary};
    /* The usual blends get loops without tests. */
    bool simple = !state.tinted && source->binary && !source->swap;
    const paint_blend_state adding = {
        .order = order, .tint = state.tint, .blend = SPRQ_BLEND_ADD, .binary = true};
    if (simple && state.blend == SPRQ_BLEND_MIX)
        paint_blend_rows(state, true, source->pixels, source->pitch, *output);
    else if (simple && state.blend == SPRQ_BLEND_ADD && !state.translucent)
        paint_blend_rows(adding, true, source->pixels, source->pitch, *output);
    else
        paint_blend_rows(state, false, source->pixels, source->pitch, *output);
}

/* A vector of colours as RGB565, in the low half of each lane. */
KERNEL_INLINE vec paint_pack_vector(const uint8_t *colours) {
    vec rgba = v_load(colours);
    vec red = v_and(v_shl32(rgba, 8), v_splat32(0xF800)),
        green = v_and(v_shr32(rgba, 5), v_splat32(0x07E0));
    vec words = v_or(v_or(red, green), v_and(v_shr32(rgba, 19), v_splat32(0x001F)));
    return v_shuffle(words, v_set32(0x05040100, 0x0D0C0908, 0, 0));
}

KERNEL void TIERED(paint_pack_rgb565)(const uint8_t *colours, int width, uint8_t *pixels) {
    for (; width >= VEC_BYTES / 2;
         width -= VEC_BYTES / 2, colours += 2 * VEC_BYTES, pixels += VEC_BYTES)
        v_store(pixels, v_after_pack(v_zip64_low(paint_pack_vector(colours),
                                                 paint_pack_vector(colours + VEC_BYTES))));
    PAINT_NARROWER(paint_pack_rgb565)(colours, width, pixels);
}
