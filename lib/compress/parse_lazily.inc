/* The lazy parse with matches measured by vectors, which takes no branch on most lengths. */
#define lz_measure_in_vectors TIERED(lz_measure_in_vectors)
#if VEC_BYTES <= 32

KERNEL inline size_t lz_measure_in_vectors(const uint8_t *a, const uint8_t *b, size_t limit) {
    uint64_t same = 0;
    SPRQI_UNROLL
    for (int i = 0; i < LZ_MEASURED_AT_ONCE; i += VEC_BYTES)
        same |= m_bits(m_equal(v_load(a + i), v_load(b + i))) << i;
    size_t length = (unsigned)sprqi_lowest_bit(~same);
    return length == LZ_MEASURED_AT_ONCE && length < limit ? sprqi_lz_common_length(a, b, limit)
                                                           : length;
}

KERNEL size_t TIERED(lz_parse_lazily)(sprqi_lz_finder *finder, size_t at, sprqi_lz_item *items) {
    return lz_parse_stretch(finder, at, items, lz_measure_in_vectors);
}

#endif
