/* What the vector kernels for layers and for sprites share. */
#define tiles_two_planes TIERED(tiles_two_planes)
#define tiles_swap_bits TIERED(tiles_swap_bits)
#define tiles_planes_to_nibbles TIERED(tiles_planes_to_nibbles)

/* Exchanges the bits of `mask` with those `distance` above them. */
KERNEL_INLINE vec tiles_swap_bits(vec bits, uint32_t mask, int distance) {
    vec changes = v_and(v_xor(bits, v_shr32(bits, distance)), v_splat32(mask));
    return v_xor(v_xor(bits, changes), v_shl32(changes, distance));
}

/* Each four bytes are the planes of a row, and become its nibbles: see sprqi_pixel_place. */
KERNEL_INLINE vec tiles_planes_to_nibbles(vec planes) {
    return tiles_swap_bits(tiles_swap_bits(planes, 0x00AA00AA, 7), 0x0000CCCC, 14);
}

/* Each pixel has its row's byte of both planes, and the bit that it shows. */
KERNEL_INLINE vec tiles_two_planes(vec low, vec high, vec bits) {
    return v_or(v_min8(v_and(low, bits), v_splat8(1)), v_drop(m_none(high, bits), v_splat8(2)));
}
