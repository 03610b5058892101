#include "support/compressing.h"

#include <stdlib.h>

enum { N64_FORMATS = SPRQ_LZ_YAZ0 + 1 };

static sprq_bytes bytes_of(sprq_blob blob) {
    return (sprq_bytes){blob.data, blob.size};
}

static sprq_blob compress(int format, sprq_tier tier, bool optimal, const void *data, size_t size) {
    sprq_lz_desc desc = {
        .struct_size = sizeof desc, .format = format, .tier = tier, .optimal = optimal};
    sprq_blob stream;
    ASSERT_OK(sprq_lz_compress(&desc, (sprq_bytes){data, size}, &stream, &test_error));
    return stream;
}

static void assert_recognised(sprq_bytes stream, const void *data, size_t size) {
    sprq_blob output;
    sprq_lz_stream measured;
    ASSERT_OK(sprq_lz_decompress(stream, &output, &test_error));
    ck_assert_uint_eq(output.size, size);
    ck_assert(memcmp(output.data, data, size) == 0);
    ASSERT_OK(sprq_lz_measure(stream, &measured, &test_error));
    ck_assert_uint_eq(measured.size, stream.size);
    sprq_blob_free(&output);
}

static size_t plain_match(const uint8_t *data, size_t size, size_t at, size_t longest,
                          size_t *distance) {
    size_t best = 0;
    for (size_t from = at > 4096 ? at - 4096 : 0; from < at && best < longest; from++) {
        size_t length = 0;
        while (length < longest && at + length < size && data[from + length] == data[at + length])
            length++;
        if (length > best)
            best = length, *distance = at - from;
    }
    return best;
}

/* The reference encoder's rules, followed to the letter, written as Yaz0's body. */
static size_t plain_yaz0(const uint8_t *data, size_t size, uint8_t *body) {
    size_t written = 0, flags = 0, distance = 0, unused;
    bool deferred = false;
    for (size_t at = 0, items = 0; at < size; items++) {
        if (items % 8 == 0)
            body[flags = written++] = 0;
        size_t length = plain_match(data, size, at, 273, &distance);
        deferred =
            !deferred && length >= 3 && plain_match(data, size, at + 1, 273, &unused) >= length + 2;
        if (length < 3 || deferred) {
            body[flags] |= 0x80 >> items % 8;
            body[written++] = data[at++];
            continue;
        }
        body[written++] = (uint8_t)((length < 18 ? length - 2 : 0) << 4 | (distance - 1) >> 8);
        body[written++] = (uint8_t)(distance - 1);
        if (length >= 18)
            body[written++] = (uint8_t)(length - 18);
        at += length;
    }
    return written;
}

TEST(each_format_is_laid_out_as_documented) {
    static const char text[] = "abcabcabcabcabcabcabcabcd";
    static const struct {
        const char *bytes;
        size_t size;
    } expected[] = {
        {"MIO0\0\0\0\x19\0\0\0\x14\0\0\0\x18\xE4\0\0\0\xF0\x02\x00\x14"
         "abcd",
         28},
        {"Yay0\0\0\0\x19\0\0\0\x14\0\0\0\x16\xE8\0\0\0\x00\x02"
         "abc\x03"
         "d",
         27},
        {"Yaz0\0\0\0\x19\0\0\0\0\0\0\0\0\xE8"
         "abc\x00\x02\x03"
         "d",
         24},
    };
    for (int format = 0; format < N64_FORMATS; format++) {
        sprq_blob stream = compress(format, SPRQ_TIER_BEST, false, text, 25);
        ck_assert_uint_eq(stream.size, expected[format].size);
        ck_assert_mem_eq(stream.data, expected[format].bytes, stream.size);
        assert_recognised(bytes_of(stream), text, 25);
        sprq_blob_free(&stream);
    }
}

TEST(every_tier_follows_the_reference_rules) {
    static uint8_t data[70000], body[80000];
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        size_t size = round == 0 ? sizeof data : round < 8 ? 9000 : random_next(&seed) % 600;
        fill_mixed(&seed, data, size);
        size_t expected = plain_yaz0(data, size, body);
        FOR_EACH_TIER (tier) {
            sprq_blob stream = compress(SPRQ_LZ_YAZ0, tier, false, data, size);
            ck_assert_uint_eq(stream.size, 16 + expected);
            ck_assert(memcmp(stream.data + 16, body, expected) == 0);
            sprq_blob_free(&stream);
        }
    }
}

/* Tries every length of every match. */
static size_t fewest_yaz0_bits(const uint8_t *data, size_t size) {
    size_t bits[1001] = {0}, distance;
    for (size_t at = size; at-- > 0;) {
        bits[at] = 9 + bits[at + 1];
        for (size_t length = plain_match(data, size, at, 273, &distance); length >= 3; length--) {
            size_t total = bits[at + length] + (length < 18 ? 17 : 25);
            bits[at] = total < bits[at] ? total : bits[at];
        }
    }
    return bits[0];
}

TEST(the_optimal_parse_is_the_smallest_there_is) {
    uint8_t data[1000];
    uint64_t seed = 2;
    int smaller = 0;
    for (int round = 0; round < 40; round++) {
        size_t size = random_next(&seed) % sizeof data;
        fill_mixed(&seed, data, size);
        for (int format = 0; format < N64_FORMATS; format++) {
            sprq_blob lazy = compress(format, SPRQ_TIER_BEST, false, data, size);
            sprq_blob optimal = compress(format, SPRQ_TIER_BEST, true, data, size);
            assert_recognised(bytes_of(lazy), data, size);
            assert_recognised(bytes_of(optimal), data, size);
            ck_assert_int_le(optimal.size, lazy.size);
            smaller += optimal.size < lazy.size;
            if (format == SPRQ_LZ_YAZ0)
                ck_assert_uint_eq(optimal.size, 16 + (fewest_yaz0_bits(data, size) + 7) / 8);
            sprq_blob_free(&lazy);
            sprq_blob_free(&optimal);
        }
    }
    ck_assert_int_gt(smaller, 10);
}

static void assert_refused(const char *stream, size_t size, const char *words) {
    sprq_blob output;
    ASSERT_FAILS(sprq_lz_decompress((sprq_bytes){stream, size}, &output, &test_error),
                 SPRQ_ERROR_DATA, words);
    ck_assert_ptr_null(output.data);
}

TEST(faults_are_named_with_their_offset) {
    assert_refused("PK\3\4", 4, "no MIO0, Yay0 or Yaz0 header");
    assert_refused("MIO0\0\0", 6, "0x6, in its header");
    assert_refused("MIO0\0\0\0\1\0\0\0\x10\0\0\1\0", 16, "points to offset 0x100");
    assert_refused("Yaz0\x3F\0\0\0\0\0\0\0\0\0\0\0\xFFx", 18, "too soon");
    assert_refused("Yaz0\0\0\0\4\0\0\0\0\0\0\0\0\x80x\x10\x01", 20, "0x12 copies from before");
    assert_refused("Yaz0\0\0\0\4\0\0\0\0\0\0\0\0\x80x\x20\x00", 20, "0x12 copies past the end");
    assert_refused("Yaz0\0\0\0\4\0\0\0\0\0\0\0\0\xFFxy", 19, "ends at offset 0x13");
}

TEST(damaged_streams_stay_within_their_buffers) {
    uint8_t data[700];
    uint64_t seed = 3;
    for (int round = 0; round < 900; round++) {
        fill_mixed(&seed, data, sizeof data);
        sprq_blob stream = compress(round % 3, SPRQ_TIER_BEST, false, data, sizeof data), output;
        size_t size = round % 2 ? stream.size : 1 + random_next(&seed) % (stream.size - 1);
        uint8_t *exact = memcpy(malloc(size), stream.data, size);
        exact[random_next(&seed) % size] ^= (uint8_t)(round % 2 * random_next(&seed));
        sprq_lz_stream measured;
        sprq_status status = sprq_lz_decompress((sprq_bytes){exact, size}, &output, NULL);
        ck_assert_int_eq(status, sprq_lz_measure((sprq_bytes){exact, size}, &measured, NULL));
        ck_assert(size == stream.size || status == SPRQ_ERROR_DATA);
        sprq_blob_free(&output);
        sprq_blob_free(&stream);
        free(exact);
    }
}

TEST(streams_are_found_among_other_bytes) {
    static uint8_t rom[9000], data[1500];
    uint64_t seed = 4;
    size_t sizes[N64_FORMATS], count;
    random_fill(&seed, rom, sizeof rom);
    memcpy(rom + 40, "MIO0", sizeof "MIO0");
    fill_mixed(&seed, data, sizeof data);
    for (int format = 0; format < N64_FORMATS; format++) {
        sprq_blob stream = compress(format, SPRQ_TIER_BEST, false, data, sizeof data);
        memcpy(rom + 101 + 2500 * format, stream.data, sizes[format] = stream.size);
        sprq_blob_free(&stream);
    }
    sprq_lz_stream found[3];
    ASSERT_OK(sprq_lz_find(SPRQ_BYTES(rom), NULL, 0, &count, &test_error));
    ck_assert_uint_eq(count, 3);
    ASSERT_OK(sprq_lz_find(SPRQ_BYTES(rom), found, 3, &count, &test_error));
    for (int format = 0; format < N64_FORMATS; format++) {
        ck_assert_uint_eq(found[format].offset, 101 + 2500 * format);
        ck_assert_uint_eq(found[format].size, sizes[format]);
        ck_assert_uint_eq(found[format].decoded_size, sizeof data);
        ck_assert_int_eq(found[format].format, format);
    }
}

TEST(a_search_gives_up_on_endless_false_headers) {
    static const uint8_t header[] = {'Y', 'a', 'z', '0', 0, 1};
    static uint8_t rom[60000];
    size_t count;
    memset(rom, 0xFF, sizeof rom);
    for (int at = 0; at < 18000; at += 18) /* each reads the later ones as its literals */
        memcpy(rom + at + 2, header, sizeof header);
    ASSERT_FAILS(sprq_lz_find(SPRQ_BYTES(rom), NULL, 0, &count, &test_error), SPRQ_ERROR_LIMIT,
                 "false headers");
}
