/* light_line_scalar in vectors. */

KERNEL void TIERED(light_line)(const uint8_t *front, const uint8_t *back, uint8_t *sprites,
                               int width, uint8_t *indices) {
    vec priority = v_splat8(MD_PRIORITY), values = v_splat8(15), entries = v_splat8(63);
    for (size_t x = 0; x < (size_t)width; x += VEC_BYTES) {
        vec a = v_load(front + x), b = v_load(back + x), either = v_or(a, b);
        vec planes = v_clear(v_max8(v_drop(m_none(a, values), a), v_drop(m_none(b, values), b)),
                             v_splat8(MD_FRONT));
        vec top = v_max8(planes, v_load(sprites + x)), colour = v_clear(top, priority);
        vmask darkens = m_equal(colour, v_splat8(LIGHT_DARKENS));
        vmask lights = m_at_least(colour, v_splat8(LIGHT_BRIGHTENS));
        vmask shaded =
            m_clear(m_none(v_or(either, top), priority),
                    m_equal(v_and(top, v_splat8(MD_FRONT | 15)), v_splat8(LIGHT_NEVER_SHADED)));
        /* MD_HIGHLIGHT is the priority bit, so lit planes are highlighted by keeping it. */
        vec effect = v_select(darkens, v_splat8(MD_SHADOW), v_and(either, priority));
        v_store(indices + x,
                v_select(lights, v_or(v_and(planes, entries), effect),
                         v_or(v_and(top, entries), v_keep(shaded, v_splat8(MD_SHADOW)))));
        v_store(sprites + x, v_splat8(0));
    }
}
