/* The formats without a signature. lz.c has the Nintendo 64's. */
#include "support/compressing.h"

#include <stdlib.h>

#define TEXT(literal) {literal, sizeof(literal) - 1}

static sprq_status decode(int format, const void *data, size_t size) {
    sprq_blob output;
    sprq_status status = sprq_lz_decode(DESC(.format = format), (sprq_bytes){data, size}, &output,
                                        NULL, &test_error);
    ck_assert((status == SPRQ_OK) == (output.data != NULL));
    sprq_blob_free(&output);
    return status;
}

/* Fills `data` with up to `most` bytes that the format can hold, and returns how many. */
static size_t fill_for(int format, uint64_t *seed, uint8_t *data, size_t most) {
    size_t multiple = format == SPRQ_LZ_NEMESIS ? 32 : format == SPRQ_LZ_GBA_HUFFMAN ? 4 : 1;
    if (format == SPRQ_LZ_KOSINSKI_M || format == SPRQ_LZ_ENIGMA || format == SPRQ_LZ_GBA_LZ77)
        multiple = 2;
    size_t size = multiple * (size_t)random_between(seed, 1, (int)(most / multiple));
    fill_mixed(seed, data, size);
    for (size_t at = 0; format == SPRQ_LZ_NESLIB_RLE && at < size; at++)
        data[at] -= data[at] == 77;
    return size;
}

TEST(streams_made_from_the_rules_decode) {
    static const struct {
        sprq_lz_format format;
        sprq_bytes stream, output;
    } cases[] = {
        /* XOR mode; an escaped run of eight 1s, then the code 0 for eight 0s seven times. */
        {SPRQ_LZ_NEMESIS, TEXT("\x80\x01\x80\x71\x00\xFF\xFF\x88\x00"),
         TEXT("\21\21\21\21\21\21\21\21\21\21\21\21\21\21\21\21"
              "\21\21\21\21\21\21\21\21\21\21\21\21\21\21\21\21")},
        /* Two literals, a short copy, an item that does nothing, a long copy and the end. */
        {SPRQ_LZ_KOSINSKI,
         TEXT("\xA3\x0A"
              "ab\xFE\0\0\x01\xFF\xF9\0\xF0\0"),
         TEXT("ababaaaa")},
        /* The header's size wins over the module's. */
        {SPRQ_LZ_KOSINSKI_M, TEXT("\0\x02\x17\0abc\0\xF0\0"), TEXT("ab")},
        /* Counter twice, common once, falling twice from 0x8003, counter once. */
        {SPRQ_LZ_ENIGMA, TEXT("\x02\x10\0\x05\x12\x34\x05\x0C\x3C\x0F\xE0"),
         TEXT("\0\5\0\6\x12\x34\x80\3\x80\2\0\7")},
        {SPRQ_LZ_GBA_LZ77,
         TEXT("\x10\x07\0\0\x20"
              "ab\x10\x01z"),
         TEXT("abababz")},
        {SPRQ_LZ_GBA_RLE, TEXT("\x30\x06\0\0\x01xy\x81z"), TEXT("xyzzzz")},
        {SPRQ_LZ_GBA_HUFFMAN, TEXT("\x28\x04\0\0\x01\xC0xy\0\0\0\x60"), TEXT("xyyx")},
        {SPRQ_LZ_GBA_HUFFMAN, TEXT("\x24\x04\0\0\x01\xC0\1\4\0\0\0\x6C"), TEXT("\x41\x14\x44\x11")},
        /* A literal, a repeat of three, and the end in each version. */
        {SPRQ_LZ_ZX0, TEXT("\x9Dz\x55\x56"), TEXT("zzzz")},
        {SPRQ_LZ_ZX0_CLASSIC, TEXT("\x9Cz\x00\x02"), TEXT("zzzz")},
        /* Two literals, a short copy of three, a zero byte and the end. */
        {SPRQ_LZ_APLIB, TEXT("x\x6Ey\x05\x18\0"), TEXT("xyxyx\0")},
        {SPRQ_LZ_LZ4W, TEXT("\x21\x01wxyz\0\x01\x7F\xFF\0\0\x80!"), TEXT("wxyzwxyzwxyzwx!")},
        {SPRQ_LZ_NESLIB_RLE, TEXT("#x#\2#\1y#\0"), TEXT("xxxxy")},
        {SPRQ_LZ_GBDK, TEXT("\x01x\x41yz\x82\xFB\xFF\xC0!\0"), TEXT("xxyzyzxyz!")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_uint_eq(assert_decodes_to(cases[i].format, cases[i].stream, cases[i].output),
                          cases[i].stream.size);
}

TEST(every_format_gives_its_input_back_from_among_other_bytes) {
    static uint8_t data[20000], rom[30000];
    uint64_t seed = 1;
    for (int format = SPRQ_LZ_NEMESIS; format < SPRQ_LZ_FORMAT_COUNT; format++) {
        for (int round = 0; round < 40; round++) {
            size_t size = fill_for(format, &seed, data,
                                   round < 2    ? sizeof data
                                   : round < 30 ? 700
                                                : 40);
            sprq_blob stream = round_trip(DESC(.format = format), data, size);
            random_fill(&seed, rom + stream.size, 99);
            memcpy(rom, stream.data, stream.size);
            size_t read = assert_decodes_to(format, SPRQ_BYTES(rom), (sprq_bytes){data, size});
            ck_assert(read <= stream.size && read + 4 > stream.size);
            sprq_blob_free(&stream);
        }
    }
}

TEST(every_tier_writes_the_same_stream) {
    static uint8_t data[2500];
    uint64_t seed = 2;
    for (int format = SPRQ_LZ_NEMESIS; format < SPRQ_LZ_FORMAT_COUNT; format++) {
        for (int round = 0; round < 4; round++) {
            size_t size = fill_for(format, &seed, data, sizeof data);
            sprq_blob best = round_trip(DESC(.format = format), data, size);
            FOR_EACH_TIER (tier) {
                sprq_blob stream = round_trip(DESC(.format = format, .tier = tier), data, size);
                ck_assert(stream.size == best.size && !memcmp(stream.data, best.data, best.size));
                sprq_blob_free(&stream);
            }
            sprq_blob_free(&best);
        }
    }
}

TEST(a_damaged_stream_fails_with_an_offset) {
    uint8_t data[400];
    uint64_t seed = 3;
    for (int format = SPRQ_LZ_NEMESIS; format < SPRQ_LZ_FORMAT_COUNT; format++) {
        size_t size = fill_for(format, &seed, data, sizeof data);
        sprq_blob stream = round_trip(DESC(.format = format), data, size);
        size_t read = assert_decodes_to(format, (sprq_bytes){stream.data, stream.size},
                                        (sprq_bytes){data, size});
        for (size_t at = 0; at < read; at++) {
            ASSERT_FAILS(decode(format, stream.data, at), SPRQ_ERROR_DATA, "ends at offset");
            stream.data[at] ^= (uint8_t)random_between(&seed, 1, 255);
            if (decode(format, stream.data, stream.size) != SPRQ_OK)
                ck_assert(strstr(test_error.message, "offset") != NULL);
            sprq_blob_free(&stream);
            stream = round_trip(DESC(.format = format), data, size);
        }
        sprq_blob_free(&stream);
    }
}

TEST(each_fault_is_named_where_it_is) {
    static const struct {
        sprq_lz_format format;
        sprq_bytes stream;
        const char *words;
    } cases[] = {
        {SPRQ_LZ_NEMESIS, TEXT("\x20\x01\xFF"), "more than 8192 tiles"},
        {SPRQ_LZ_NEMESIS, TEXT("\0\1\x80\x01\0\x12\1\xFF"),
         "0x5 the nemesis stream has a code that overlaps"},
        {SPRQ_LZ_NEMESIS, TEXT("\0\1\x80\x01\0\xFF\0\x40\0"),
         "0x7 the nemesis stream has a code that is not"},
        {SPRQ_LZ_KOSINSKI, TEXT("\x01\0x\xFE"), "0x3 the kosinski stream copies from before"},
        {SPRQ_LZ_KOSINSKI_M, TEXT("\0\4\x0B\0xy\0\xF0\0"), "too few bytes"},
        {SPRQ_LZ_ENIGMA, TEXT("\0\0\0\0\0\0\x80\0"), "0 bits"},
        {SPRQ_LZ_GBA_LZ77, TEXT("\x30\1\0\0\0x"), "type 0x30, which is not gba-lz77"},
        {SPRQ_LZ_GBA_LZ77, TEXT("\x10\3\0\0\x40x\0\0"), "0x6 copies past the end"},
        {SPRQ_LZ_GBA_RLE, TEXT("\x30\2\0\0\x80x"), "0x4 the gba-rle stream runs past"},
        {SPRQ_LZ_GBA_RLE, TEXT("\x30\xFF\xFF\xFF\x80x"), "too soon to hold 16777215"},
        {SPRQ_LZ_GBA_HUFFMAN, TEXT("\x28\4\0\0\1\xC1xy\0\0\0\0"), "leads out of its tree"},
        {SPRQ_LZ_ZX0, TEXT("\xE0z\xFD"), "0x2 the zx0 stream copies from before"},
        {SPRQ_LZ_APLIB, TEXT("x\x80"), "a copy with no distance"},
        {SPRQ_LZ_LZ4W, TEXT("\x10\1xy\xFF\xFF"), "from the ROM before it"},
        {SPRQ_LZ_NESLIB_RLE, TEXT("##\2"), "a repeat before any literal"},
        {SPRQ_LZ_GBDK, TEXT("\1x\x80\xFD\xFF\0"), "0x2 the gbdk stream copies from before"},
        {SPRQ_LZ_YAY0, TEXT("Yaz0\0\0\0\0\0\0\0\0\0\0\0\0"), "a Yaz0 header, not Yay0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ASSERT_FAILS(decode(cases[i].format, cases[i].stream.data, cases[i].stream.size),
                     SPRQ_ERROR_DATA, cases[i].words);
}

TEST(output_is_capped) {
    static const uint8_t zeros[4096];
    sprq_blob output;
    for (int format = 0; format < SPRQ_LZ_FORMAT_COUNT; format++) {
        sprq_blob stream = round_trip(DESC(.format = format), zeros, sizeof zeros);
        const sprq_bytes bytes = {stream.data, stream.size};
        ASSERT_FAILS(sprq_lz_decode(DESC(.format = format, .max_size = 4095), bytes, &output, NULL,
                                    &test_error),
                     SPRQ_ERROR_LIMIT, "limit of 4095");
        ASSERT_OK(sprq_lz_decode(DESC(.format = format, .max_size = 4096), bytes, &output, NULL,
                                 &test_error));
        sprq_blob_free(&output);
        sprq_blob_free(&stream);
    }
    /* A literal, and a repeat of 2^27 bytes. */
    ASSERT_FAILS(decode(SPRQ_LZ_ZX0, "\x80z\0\0\0\0\0\0\x80", 9), SPRQ_ERROR_LIMIT,
                 "limit of 16777215");
}

TEST(input_that_a_format_cannot_hold_is_refused_by_name) {
    static const struct {
        sprq_lz_format format;
        size_t size;
        const char *words;
    } cases[] = {
        {SPRQ_LZ_NEMESIS, 0, "nemesis cannot hold empty"},
        {SPRQ_LZ_NEMESIS, 48, "nemesis needs a multiple of 32"},
        {SPRQ_LZ_NEMESIS, 8193 * 32, "limit of 262144 for nemesis"},
        {SPRQ_LZ_KOSINSKI_M, 0, "kosinski-m cannot hold empty"},
        {SPRQ_LZ_KOSINSKI_M, 7, "kosinski-m needs a multiple of 2"},
        {SPRQ_LZ_KOSINSKI_M, 0xA000, "kosinski-m cannot hold exactly 40960"},
        {SPRQ_LZ_KOSINSKI_M, 0x10000, "limit of 65534 for kosinski-m"},
        {SPRQ_LZ_ENIGMA, 3, "enigma needs a multiple of 2"},
        {SPRQ_LZ_GBA_LZ77, 5, "gba-lz77 needs a multiple of 2"},
        {SPRQ_LZ_GBA_RLE, 1 << 24, "limit of 16777215 for gba-rle"},
        {SPRQ_LZ_GBA_HUFFMAN, 6, "gba-huffman needs a multiple of 4"},
        {SPRQ_LZ_ZX0, 0, "zx0 cannot hold empty"},
        {SPRQ_LZ_APLIB, 0, "aplib cannot hold empty"},
        {SPRQ_LZ_NESLIB_RLE, 256, "neslib-rle needs one unused byte value"},
    };
    uint8_t *data = calloc(1, 1 << 24);
    for (int at = 0; at < 256; at++)
        data[at] = (uint8_t)at;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprq_blob stream;
        ASSERT_FAILS(sprq_lz_compress(DESC(.format = cases[i].format),
                                      (sprq_bytes){data, cases[i].size}, &stream, &test_error),
                     strstr(cases[i].words, "limit") ? SPRQ_ERROR_LIMIT : SPRQ_ERROR_DATA,
                     cases[i].words);
    }
    compressed_size(DESC(.format = SPRQ_LZ_NEMESIS), data, 262144);
    compressed_size(DESC(.format = SPRQ_LZ_KOSINSKI_M), data, 65534);
    for (int format = SPRQ_LZ_NEMESIS; format < SPRQ_LZ_FORMAT_COUNT; format++) {
        sprq_blob stream;
        if (sprq_lz_compress(DESC(.format = format), (sprq_bytes){NULL, 0}, &stream, NULL) ==
            SPRQ_OK)
            assert_decodes_to(format, (sprq_bytes){stream.data, stream.size}, (sprq_bytes){"", 0});
        sprq_blob_free(&stream);
    }
    free(data);
}

static bool copies_the_byte_before(sprq_blob lz77, size_t size) {
    const uint8_t *at = lz77.data + 4;
    for (size_t done = 0, item = 0, flags = 0; done < size; item++) {
        flags = item % 8 ? flags << 1 : *at++;
        if (flags & 0x80 && (at[0] & 15) == 0 && at[1] == 0)
            return true;
        done += flags & 0x80 ? (at[0] >> 4) + 3 : 1;
        at += flags & 0x80 ? 2 : 1;
    }
    return false;
}

TEST(lz77_is_safe_for_video_memory_by_default) {
    static uint8_t data[3000];
    uint64_t seed = 4;
    for (size_t at = 0; at < sizeof data; at += 10)
        memset(data + at, (uint8_t)random_next(&seed), 10);
    sprq_blob safe = round_trip(DESC(.format = SPRQ_LZ_GBA_LZ77), data, sizeof data);
    sprq_blob wram = round_trip(DESC(.format = SPRQ_LZ_GBA_LZ77, .wram = true), data, 2999);
    ck_assert(!copies_the_byte_before(safe, sizeof data) && copies_the_byte_before(wram, 2999));
    sprq_blob_free(&safe);
    sprq_blob_free(&wram);
}

TEST(a_window_keeps_copies_near) {
    static const sprq_lz_format formats[] = {
        SPRQ_LZ_YAZ0,  SPRQ_LZ_KOSINSKI, SPRQ_LZ_GBA_LZ77, SPRQ_LZ_ZX0_CLASSIC,
        SPRQ_LZ_APLIB, SPRQ_LZ_LZ4W,     SPRQ_LZ_GBDK};
    static uint8_t data[2 * 2052];
    uint64_t seed = 5;
    random_fill(&seed, data, 2052);
    memcpy(data + 2052, data, 2052);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        ck_assert(compressed_size(DESC(.format = formats[i], .window = 2051), data, sizeof data) >
                  4000);
        ck_assert(compressed_size(DESC(.format = formats[i], .window = 2052), data, sizeof data) <
                  2700);
    }
}

TEST(wide_huffman_trees_keep_their_children_in_reach) {
    static uint8_t data[40000];
    uint64_t seed = 8;
    for (int round = 0; round < 60; round++) {
        /* Common symbols have equal nibbles, which makes bytes the better symbols. */
        int spread = random_between(&seed, 1, 256);
        for (size_t at = 0; at < sizeof data; at++) {
            int rank = random_between(&seed, 0, spread - 1) >> random_between(&seed, 0, round % 8);
            data[at] = (uint8_t)(at < 256 ? (int)at : 17 * (at % 2 ? rank % 16 : rank));
        }
        sprq_blob stream = round_trip(DESC(.format = SPRQ_LZ_GBA_HUFFMAN), data, sizeof data);
        ck_assert(stream.data[0] == 0x28 && stream.data[4] == 255);
        sprq_blob_free(&stream);
    }
}

TEST(input_is_parsed_across_blocks) {
    const size_t size = (1 << 21) + 1000;
    uint8_t *data = calloc(1, size);
    uint64_t seed = 9;
    fill_mixed(&seed, data + size - 5000, 5000);
    compressed_size(DESC(.format = SPRQ_LZ_GBDK), data, size);
    compressed_size(DESC(.format = SPRQ_LZ_LZ4W), data, size);
    compressed_size(DESC(.format = SPRQ_LZ_MIO0, .optimal = true), data, size);
    free(data);
}

static bool go_on_until_half(double done, void *user) {
    *(double *)user = done;
    return done < 0.5;
}

TEST(a_long_search_can_be_cancelled) {
    static const sprq_lz_format formats[] = {SPRQ_LZ_MIO0,     SPRQ_LZ_KOSINSKI_M, SPRQ_LZ_ENIGMA,
                                             SPRQ_LZ_GBA_LZ77, SPRQ_LZ_ZX0,        SPRQ_LZ_LZ4W};
    static const uint8_t zeros[65000];
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        sprq_blob stream;
        double done = 0;
        ASSERT_FAILS(sprq_lz_compress(
                         DESC(.format = formats[i], .progress = go_on_until_half, .user = &done),
                         SPRQ_BYTES(zeros), &stream, &test_error),
                     SPRQ_ERROR_CANCELLED, "cancelled");
        ck_assert(done >= 0.5 && done < 0.8 && stream.data == NULL);
    }
}
