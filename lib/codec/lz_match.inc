/* The match finder's kernels. lz_match.c has their specifications. */

KERNEL_INLINE vmask TIERED(lz_same)(const uint8_t *there, size_t offset, vec byte) {
    return m_equal(v_load(there + offset), byte);
}

/* Only distances that agree in a few telling bytes are measured: those at both ends of a better
 * match, and the one where the last candidate failed. */
KERNEL sprqi_lz_match TIERED(lz_scan)(const uint8_t *here, size_t farthest, size_t limit,
                                      sprqi_lz_match best) {
    const uint8_t *there = here - farthest;
    size_t failed = 1;
    while (there < here && best.length < limit) {
        size_t last = best.length, middle = last / 2;
        vec first_byte = v_splat8(here[0]), middle_byte = v_splat8(here[middle]);
        vec near_byte = v_splat8(here[last - 1]), last_byte = v_splat8(here[last]);
        vec failed_byte = v_splat8(here[failed]);
        uint64_t candidates = 0;
        for (; there < here && !candidates; there += VEC_BYTES) {
            vmask ends = m_and(TIERED(lz_same)(there, 0, first_byte),
                               TIERED(lz_same)(there, last, last_byte));
            vmask inside = m_and(TIERED(lz_same)(there, middle, middle_byte),
                                 TIERED(lz_same)(there, last - 1, near_byte));
            candidates =
                m_bits(m_and(m_and(ends, inside), TIERED(lz_same)(there, failed, failed_byte)));
        }
        const uint8_t *block = there - VEC_BYTES;
        while (candidates) {
            const uint8_t *candidate = block + sprqi_lowest_bit(candidates);
            if (candidate >= here)
                break;
            size_t length = sprqi_lz_common_length(candidate, here, limit);
            if (length > best.length) {
                best.length = length;
                best.distance = (size_t)(here - candidate);
            } else {
                failed = length;
            }
            if (length == limit)
                break;
            candidates &= m_bits(TIERED(lz_same)(block, length, v_splat8(here[length])));
        }
    }
    return best;
}

KERNEL void TIERED(lz_hash)(const uint8_t *bytes, size_t count, unsigned second_mask, int bits,
                            uint16_t *hashes) {
    for (size_t at = 0; at < count; at += VEC_BYTES) {
        vec pairs[2];
        SPRQI_UNROLL
        for (int odd = 0; odd < 2; odd++) {
            vec second = v_and(v_load(bytes + at + odd + 2), v_splat16(second_mask));
            vec sum =
                v_add16(v_mul16(v_load(bytes + at + odd), v_splat16(LZ_HASH_FIRST)),
                        v_mul16(v_xor(second, v_shr16(second, 7)), v_splat16(LZ_HASH_SECOND)));
            pairs[odd] = v_before_zip(v_shr16(sum, 16 - bits));
        }
        v_store(hashes + at, v_zip16_low(pairs[0], pairs[1]));
        v_store(hashes + at + VEC_BYTES / 2, v_zip16_high(pairs[0], pairs[1]));
    }
}

KERNEL void TIERED(lz_mark)(const uint16_t *first, size_t count, uint8_t *recurs) {
    uint16_t ramp[VEC_BYTES / 2];
    for (int i = 0; i < VEC_BYTES / 2; i++)
        ramp[i] = (uint16_t)i;
    vec positions = v_load(ramp);
    for (size_t at = 0; at < count; at += VEC_BYTES) {
        vec distances[2];
        SPRQI_UNROLL
        for (int half = 0; half < 2; half++) {
            vec distance = v_sub16(positions, v_load(first + at + half * VEC_BYTES / 2));
            distances[half] = v_and(v_or(distance, v_shr16(distance, 8)), v_splat16(0xFF));
            positions = v_add16(positions, v_splat16(VEC_BYTES / 2));
        }
        vec folded = v_after_pack(v_pack16(distances[0], distances[1]));
        uint64_t bits = ~m_bits(m_equal(folded, v_splat8(0)));
        memcpy(recurs + at / 8, &bits, VEC_BYTES / 8);
    }
}
