/* The match finder's kernels. match.c has their specifications. */
#define lz_probe TIERED(lz_probe)
#define lz_same TIERED(lz_same)

/* A bit for each of 64 candidates that agrees with `here` at all the probes: three that the caller
 * keeps in registers, and any others. */
KERNEL_INLINE uint64_t lz_probe(const uint8_t *there, const uint8_t *here, size_t last,
                                const vec *bytes, const size_t *probes, int count) {
    vmask same[64 / VEC_BYTES];
    SPRQI_UNROLL
    for (int i = 0; i < 64 / VEC_BYTES; i++) {
        const uint8_t *from = there + i * VEC_BYTES;
        same[i] = m_and(
            m_and(m_equal(v_load(from), bytes[0]), m_equal(v_load(from + last - 1), bytes[1])),
            m_equal(v_load(from + last), bytes[2]));
    }
    for (const size_t *probe = probes; probe < probes + count; probe++) {
        vec byte = v_splat8(here[*probe]);
        SPRQI_UNROLL
        for (int i = 0; i < 64 / VEC_BYTES; i++)
            same[i] = m_and(same[i], m_equal(v_load(there + i * VEC_BYTES + *probe), byte));
    }
    uint64_t bits = 0;
    SPRQI_UNROLL
    for (int i = 0; i < 64 / VEC_BYTES; i++)
        bits |= m_bits(same[i]) << i * VEC_BYTES;
    return bits;
}

/* Only candidates that agree in a few telling bytes are measured: those at both ends of a better
 * match, and those where earlier candidates failed. */
KERNEL sprqi_lz_match TIERED(lz_scan)(const uint8_t *here, sprqi_lz_range range, size_t limit,
                                      sprqi_lz_match best) {
    size_t probes[LZ_MOST_PROBES];
    int failures = 0;
    const uint8_t *end = here - range.nearest + 1;
    const uint64_t allowed = range.even ? UINT64_MAX / 3 : UINT64_MAX;
    for (const uint8_t *there = here - range.farthest; there < end; there += 64) {
        size_t last = best.length;
        const vec bytes[] = {v_splat8(here[0]), v_splat8(here[last - 1]), v_splat8(here[last])};
        uint64_t candidates;
        while (!(candidates = allowed & lz_probe(there, here, last, bytes, probes,
                                                 SPRQI_MIN(failures, LZ_MOST_PROBES))))
            if ((there += 64) >= end)
                return best;
        do {
            const uint8_t *candidate = there + sprqi_lowest_bit(candidates);
            if (candidate >= end)
                return best;
            size_t length = sprqi_lz_common_length(candidate, here, limit);
            if (length > best.length) {
                best.length = length;
                best.distance = (size_t)(here - candidate);
                if (length == limit)
                    return best;
            } else {
                probes[failures++ % LZ_MOST_PROBES] = length;
            }
            candidates &= lz_probe(there, here, last, bytes, &length, 1);
        } while (candidates);
    }
    return best;
}

KERNEL_INLINE vmask lz_same(const uint8_t *there, const uint8_t *here, ptrdiff_t offset) {
    return m_equal(v_load(there + offset), v_splat8(here[offset]));
}

KERNEL size_t TIERED(lz_scan_breaks)(const uint8_t *here, sprqi_lz_range range,
                                     sprqi_lz_break wanted, uint16_t *distances, size_t room) {
    const size_t farthest = range.farthest, before = wanted.before;
    const ptrdiff_t last = (ptrdiff_t)wanted.after - 1;
    const vec bytes[] = {v_splat8(*(here - before)), v_splat8(here[-2]), v_splat8(here[-1])};
    size_t count = 0;
    for (size_t nearest = range.nearest; nearest <= farthest; nearest += VEC_BYTES) {
        const uint8_t *there = here - nearest - (VEC_BYTES - 1);
        vmask stops = m_and(
            m_and(m_equal(v_load(there - before), bytes[0]), m_equal(v_load(there - 2), bytes[1])),
            m_equal(v_load(there - 1), bytes[2]));
        if (!m_bits(stops))
            continue;
        vmask resumes = m_and(lz_same(there, here, 1), lz_same(there, here, 1 + last));
        SPRQI_UNROLL
        for (int gap = 2; gap <= LZ_BREAK_GAP; gap++)
            resumes =
                m_or(resumes, m_and(lz_same(there, here, gap), lz_same(there, here, gap + last)));
        uint64_t found = m_bits(m_and(m_clear(stops, lz_same(there, here, 0)), resumes));
        for (; found; found ^= (uint64_t)1 << sprqi_highest_bit(found)) {
            size_t distance = nearest + VEC_BYTES - 1 - (unsigned)sprqi_highest_bit(found);
            if (distance > farthest || count == room)
                return count;
            distances[count++] = (uint16_t)distance;
        }
    }
    return count;
}

KERNEL void TIERED(lz_hash)(const uint8_t *bytes, size_t count, size_t string, uint16_t *hashes) {
    const vec last_mask = v_splat16(string % 2 ? 0xFF : 0xFFFF), factor = v_splat16(LZ_HASH_FACTOR);
    for (size_t at = 0; at < count; at += VEC_BYTES) {
        vec even_odd[2] = {v_splat8(0), v_splat8(0)};
        for (size_t i = 0; i < string; i += 2) {
            SPRQI_UNROLL
            for (int odd = 0; odd < 2; odd++) {
                vec pair = v_load(bytes + at + odd + i), hash = even_odd[odd];
                pair = i + 2 < string ? pair : v_and(pair, last_mask);
                even_odd[odd] = v_mul16(v_xor(v_xor(hash, v_shr16(hash, 7)), pair), factor);
            }
        }
        vec even = v_before_zip(even_odd[0]), odd = v_before_zip(even_odd[1]);
        v_store(hashes + at, v_zip16_low(even, odd));
        v_store(hashes + at + VEC_BYTES / 2, v_zip16_high(even, odd));
    }
}

KERNEL void TIERED(lz_mark)(const uint16_t *first, size_t count, uint8_t *recurs) {
    uint16_t ramp[VEC_BYTES / 2];
    for (int i = 0; i < VEC_BYTES / 2; i++)
        ramp[i] = (uint16_t)i;
    for (size_t at = 0; at < count; at += VEC_BYTES) {
        vec differences[2];
        SPRQI_UNROLL
        for (int half = 0; half < 2; half++) {
            size_t start = at + (size_t)half * VEC_BYTES / 2;
            vec positions = v_or(v_splat16((unsigned)start), v_load(ramp));
            vec words = v_xor(positions, v_load(first + start));
            differences[half] = v_and(v_or(words, v_shr16(words, 8)), v_splat16(0xFF));
        }
        vec folded = v_after_pack(v_pack16(differences[0], differences[1]));
        uint64_t bits = ~m_bits(m_equal(folded, v_splat8(0)));
        memcpy(recurs + at / 8, &bits, VEC_BYTES / 8);
    }
}
