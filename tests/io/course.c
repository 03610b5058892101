/* The smallest ROM that holds a course. tests/cli/test_course.py has a fuller one. */
#include "sprq/io/course.h"
#include "base/bytes.h"
#include "sprq/lz.h"
#include "support/files.h"
#include "support/random.h"
#include "support/test.h"

enum { ENTRY = 0x122390 + 48, BLOCKS = 0x641F70, BYTECODE = BLOCKS + 0x200 };
static uint8_t rom[BLOCKS + 0x600];

static void put_stream(size_t offset, const void *data, size_t size) {
    sprq_blob stream;
    ASSERT_OK(sprq_lz_compress(NULL, sprqi_bytes(data, size), &stream, &test_error));
    memcpy(rom + offset, stream.data, stream.size);
    sprq_blob_free(&stream);
}

static void make_rom(const char *bytecode, size_t size) {
    static const uint8_t texels[0x800];
    static const uint8_t vertices[3][14] = {{0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0xFD, 0x82, 0x33}, {1}};
    const uint32_t entry[] = {BLOCKS + 0x500, BLOCKS + 0x600,
                              BLOCKS + 0x180, BLOCKS + 0x400,
                              BLOCKS + 0x400, BLOCKS + 0x420,
                              0x0F000000,     3,
                              0x0F000080,     0,
                              0x09000000};
    sprqi_store_be32(rom, 0x80371240);
    for (size_t i = 0; i < SPRQI_COUNT(entry); i++)
        sprqi_store_be32(rom + ENTRY + 4 * i, entry[i]);
    put_stream(BLOCKS, texels, sizeof texels);
    put_stream(BLOCKS + 0x180, vertices, sizeof vertices);
    memcpy(rom + BYTECODE, bytecode, size);
    sprqi_store_be32(rom + BLOCKS + 0x400, 0x0F000000);
    sprqi_store_be32(rom + BLOCKS + 0x408, sizeof texels);
    put_stream(BLOCKS + 0x500, texels, 64);
}

TEST(bytecode_and_vertices_unpack_to_the_documented_words) {
    static const char bytecode[] =
        "\x02\x15\x2E\x55\x27\x2D\x57\x1E\x61\x52\x2C\x50\x50\x25\x03\x09"
        "\x71\x28\x01\x01\x03\x02\x52\x02\x00\x29\x41\x0C\x58\x41\x0C\xFF"
        "\x7F\x30\x41\x8C\x02\x2B\x03\x01\x2A\xFF";
    /* clang-format off */
    static const uint32_t expected[] = {
        0xBC000002, 0x80000040, 0x03860010, 0x09000038, 0x03880010, 0x09000030,
        0xFC121824, 0xFF33FFFF, 0xFC127E24, 0xFFFFF3F9, 0xB900031D, 0x00404DD8,
        0xBB000000, 0x00010001, 0xBE000000, 0x00000140, 0xB6000000, 0x00002000,
        0xE8000000, 0, 0xF5702000, 0x00094160, 0xF2000000, 0x000FC07C,
        0xE8000000, 0, 0xF5101100, 0x00014050, 0xF2000000, 0x0007C07C,
        0xFD700000, 0x05001800, 0xE8000000, 0, 0xF5700001, 0x07000000, 0xE6000000, 0,
        0xF3000000, 0x077FF100,
        0x04040C2F, 0x04001010, 0x040081FF, 0x04000020,
        0xBF000000, 0x00020406, 0xB1020406, 0x003E3E3E, 0xB5000000, 0x0A020406,
        0x06000000, 0x07000818, 0xB8000000, 0};
    /* clang-format on */
    uint8_t unpacked[sizeof expected], vertex[16];
    sprq_segments *segments;
    make_rom(bytecode, sizeof bytecode);
    ASSERT_OK(sprq_course_segments(SPRQ_BYTES(rom), "choco_mountain", &segments, &test_error));
    ASSERT_OK(sprq_segments_read(segments, 0x07000000, SPRQ_BUFFER(unpacked), &test_error));
    for (size_t i = 0; i < SPRQI_COUNT(expected); i++)
        ck_assert_uint_eq(sprqi_load_be32(unpacked + 4 * i), expected[i]);
    ASSERT_OK(sprq_segments_read(segments, 0x04000000, SPRQ_BUFFER(vertex), &test_error));
    ck_assert_mem_eq(vertex, "\0\1\0\2\0\3\0\x09\0\4\0\5\xFC\x80\x33\xFF", 16);
    sprq_segments_destroy(segments);
}

TEST(a_damaged_course_is_refused_or_comes_back_the_same) {
    static const char bytecode[] =
        "\x1A\x50\x50\x20\0\0\x70\x35\0\0\x29\x20\x08\x2A\x2B\0\0\x2A\xFF";
    const size_t places[] = {ENTRY, ENTRY + 20, BYTECODE, BLOCKS + 0x400, BLOCKS + 0x180};
    uint64_t seed = 5;
    int extracted = 0;
    for (int round = 0; round < 40; round++) {
        make_rom(bytecode, sizeof bytecode);
        size_t place = places[round % 5] + random_next(&seed) % 20;
        rom[place] ^= (uint8_t)((round > 0) << random_next(&seed) % 8);
        const char *folder = scratch_path("course%d", round);
        if (sprq_course_extract(SPRQ_BYTES(rom), "choco_mountain", NULL, folder, NULL) != SPRQ_OK)
            continue;
        sprq_blob built;
        ASSERT_OK(sprq_course_build(SPRQ_BYTES(rom), NULL, folder, &built, &test_error));
        ck_assert(built.size == sizeof rom && memcmp(built.data, rom, sizeof rom) == 0);
        sprq_blob_free(&built);
        extracted++;
    }
    ck_assert(extracted > 0 && extracted < 40);
}
