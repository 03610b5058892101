/* The parser finds small streams. */
#include "support/compressing.h"

static size_t common_length(const uint8_t *data, size_t size, size_t at, size_t distance) {
    size_t end = at;
    while (end < size && data[end] == data[end - distance])
        end++;
    return end - at;
}

static void lower(size_t *least, size_t value) {
    *least = value < *least ? value : *least;
}

/* Tries every item, with every number of flags left in the word. */
static size_t smallest_kosinski(const uint8_t *data, size_t size) {
    static size_t bytes[401][16];
    for (size_t at = size + 1; at-- > 0;)
        for (size_t used = 0; used < 16; used++) {
#define AFTER(length, flags)                                                                       \
    ((used + (flags)) / 16 * 2 + bytes[at + (length)][(used + (flags)) % 16])
            size_t *least = &bytes[at][used];
            *least = at == size ? 3 + (used + 2) / 16 * 2 : 1 + AFTER(1, 1);
            for (size_t distance = 1, tried = 1; distance <= at; distance++)
                for (size_t most = common_length(data, size, at, distance);
                     tried < most && tried < 256;) {
                    tried++;
                    if (tried <= 5 && distance <= 256)
                        lower(least, 1 + AFTER(tried, 4));
                    else if (tried >= 3)
                        lower(least, (tried <= 9 ? 2 : 3) + AFTER(tried, 2));
                }
        }
    return 2 + bytes[0][0];
}

/* The same for GBDK, or without copies and with longer runs for the GBA's RLE. */
static size_t smallest_runs(const uint8_t *data, size_t size, bool gbdk) {
    size_t bytes[401] = {0};
    for (size_t at = size; at-- > 0;) {
        size_t copy = 0, same = 1 + common_length(data, size, at + 1, 1);
        size_t pairs = at + 2 <= size ? 2 + common_length(data, size, at + 2, 2) : 0;
        for (size_t distance = 1; distance <= at; distance++)
            if (common_length(data, size, at, distance) > copy)
                copy = common_length(data, size, at, distance);
        bytes[at] = SIZE_MAX;
        for (size_t length = 1; at + length <= size; length++) {
            if (length <= (gbdk ? 64U : 128U))
                lower(&bytes[at], 1 + length + bytes[at + length]);
            if (length <= same && length >= 3U - gbdk && length <= (gbdk ? 64U : 130U))
                lower(&bytes[at], 2 + bytes[at + length]);
            if (gbdk && ((length <= copy && length <= 64) ||
                         (length <= pairs && length <= 128 && length % 2 == 0)))
                lower(&bytes[at], 3 + bytes[at + length]);
        }
    }
    return gbdk ? bytes[0] + 1 : (4 + bytes[0] + 3) / 4 * 4;
}

TEST(the_stream_is_the_smallest_there_is) {
    uint8_t data[400];
    uint64_t seed = 6;
    for (int round = 0; round < 60; round++) {
        size_t size = (size_t)random_between(&seed, 1, sizeof data);
        fill_mixed(&seed, data, size);
        if (round % 2 && size > 300)
            memset(data + random_between(&seed, 0, 30), 7, 128 + round % 5 + round / 30 * 130);
        ck_assert_uint_eq(compressed_size(DESC(.format = SPRQ_LZ_KOSINSKI), data, size),
                          smallest_kosinski(data, size));
        ck_assert_uint_eq(compressed_size(DESC(.format = SPRQ_LZ_GBDK), data, size),
                          smallest_runs(data, size, true));
        ck_assert_uint_eq(compressed_size(DESC(.format = SPRQ_LZ_GBA_RLE), data, size),
                          smallest_runs(data, size, false));
    }
}

/* Records that differ in every fourth byte cost a new distance each, unless it is repeated. */
TEST(zx0_and_aplib_repeat_a_distance) {
    static uint8_t data[4000];
    uint64_t seed = 7;
    random_fill(&seed, data, sizeof data);
    for (size_t at = 2000; at < sizeof data; at++)
        data[at] = data[at - 2000] ^ (at % 4 == 0);
    ck_assert_int_le(compressed_size(DESC(.format = SPRQ_LZ_ZX0), data, sizeof data),
                     2020 + 500 * 14 / 8);
    ck_assert_int_le(compressed_size(DESC(.format = SPRQ_LZ_APLIB), data, sizeof data),
                     2260 + 500 * 15 / 8);
}

/* Short copies save a few bits at once, and cost more than that in the length of the next literals.
 */
TEST(zx0_keeps_noise_as_one_run) {
    static uint8_t data[12000];
    uint64_t seed = 8;
    random_fill(&seed, data, sizeof data);
    ck_assert_int_le(compressed_size(DESC(.format = SPRQ_LZ_ZX0), data, sizeof data), 12006);
}
