/* compare_same_scalar in vectors. The last 64 bytes may overlap the others. */
#define compare_bytes TIERED(compare_bytes)

KERNEL_INLINE vec compare_bytes(const uint8_t *copy, const uint8_t *memory, size_t size) {
    vec differences = v_xor(v_load(copy), v_load(memory));
    SPRQI_UNROLL
    for (size_t at = VEC_BYTES; at < size; at += VEC_BYTES)
        differences = v_or(differences, v_xor(v_load(copy + at), v_load(memory + at)));
    return differences;
}

KERNEL bool TIERED(compare_same)(const uint8_t *copy, const uint8_t *memory, size_t size) {
    SPRQI_ASSERT(size >= 64);
    vec differences = v_splat8(0);
    size_t at = 0;
    for (; at + 128 <= size; at += 128)
        differences = v_or(differences, compare_bytes(copy + at, memory + at, 128));
    for (; at < size; at += 64) {
        size_t from = SPRQI_MIN(at, size - 64);
        differences = v_or(differences, compare_bytes(copy + from, memory + from, 64));
    }
    return m_bits(m_at_least(differences, v_splat8(1))) == 0;
}
