/* Input and round trips for the tests of compression. */
#ifndef SPRQ_COMPRESSING_H
#define SPRQ_COMPRESSING_H

#include "sprq/lz.h"
#include "support/random.h"
#include "support/test.h"

#define DESC(...) (&(sprq_lz_desc){.struct_size = sizeof(sprq_lz_desc), __VA_ARGS__})

/* Stretches of noise from a small alphabet, runs, and copies from near the window's edge. */
static inline void fill_mixed(uint64_t *seed, uint8_t *data, size_t size) {
    int alphabet = 1 << random_between(seed, 1, 8), most = 1 << random_between(seed, 3, 9);
    for (size_t at = 0; at < size;) {
        int kind = random_between(seed, 0, 3);
        size_t back = kind == 1 ? random_between(seed, 1, 20) : random_between(seed, 4090, 4100);
        back = kind == 2 ? (size_t)random_between(seed, 1, 4096) : back;
        for (int count = random_between(seed, 1, most); count > 0 && at < size; count--, at++)
            data[at] = kind && back <= at ? data[at - back] : random_next(seed) % alphabet;
    }
}

/* Returns how many bytes were read. */
static inline size_t assert_decodes_to(int format, sprq_bytes stream, sprq_bytes expected) {
    sprq_blob output;
    size_t bytes_read;
    ASSERT_OK(sprq_lz_decode(DESC(.format = format), stream, &output, &bytes_read, &test_error));
    ck_assert_uint_eq(output.size, expected.size);
    ck_assert(memcmp(output.data, expected.data, expected.size) == 0);
    sprq_blob_free(&output);
    return bytes_read;
}

static inline sprq_blob round_trip(const sprq_lz_desc *desc, const void *data, size_t size) {
    sprq_blob stream;
    const sprq_bytes input = {data, size};
    ASSERT_OK(sprq_lz_compress(desc, input, &stream, &test_error));
    size_t read = assert_decodes_to(desc->format, (sprq_bytes){stream.data, stream.size}, input);
    bool padded = desc->format == SPRQ_LZ_GBA_LZ77 || desc->format == SPRQ_LZ_GBA_RLE;
    ck_assert_uint_eq(padded ? (read + 3) / 4 * 4 : read, stream.size);
    return stream;
}

static inline size_t compressed_size(const sprq_lz_desc *desc, const void *data, size_t size) {
    sprq_blob stream = round_trip(desc, data, size);
    size = stream.size;
    sprq_blob_free(&stream);
    return size;
}

#endif
