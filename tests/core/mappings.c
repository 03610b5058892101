#include "sprq/mappings.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

#define TEXT(bytes) ((sprq_bytes){bytes, sizeof(bytes) - 1})

static const sprq_piece pieces[] = {{-8, -16, 16, 32, 0x123, SPRQ_SPRITE_FLIP_X, 2, 1, 0}};
static const sprq_frame frames[] = {{0, 1}, {0, 0}, {0, 1}};
static const sprq_mappings sample = {frames, 3, pieces, 1};

static void assert_blob(sprq_blob *blob, sprq_bytes expected) {
    ck_assert_uint_eq(blob->size, expected.size);
    ck_assert_mem_eq(blob->data, expected.data, expected.size);
    sprq_blob_free(blob);
}

TEST(mappings_have_known_bytes_in_each_format) {
    const sprq_bytes stored[] = {
        TEXT("\0\x06\0\x0C\0\x06\x01\xF0\x07\xC9\x23\xF8\0\0"),
        TEXT("\0\x06\0\x10\0\x06\0\x01\xF0\x07\xC9\x23\xC8\x91\xFF\xF8\0\0"),
        TEXT("\0\x06\0\x0E\0\x06\0\x01\xF0\x07\xC9\x23\xFF\xF8\0\0")};
    for (sprq_mappings_format from = 0; from < SPRQ_MAPPINGS_FORMAT_COUNT; from++) {
        sprq_mappings read;
        ASSERT_OK(sprq_mappings_read(from, stored[from], 0, 0, &read, &test_error));
        ck_assert_uint_eq(read.frame_count, 3);
        ck_assert_uint_eq(read.piece_count, 1);
        ck_assert(memcmp(read.pieces, pieces, sizeof pieces) == 0);
        for (sprq_mappings_format to = 0; to < SPRQ_MAPPINGS_FORMAT_COUNT; to++) {
            sprq_blob written;
            ASSERT_OK(sprq_mappings_write(to, &read, &written, &test_error));
            assert_blob(&written, stored[to]);
        }
        sprq_mappings_free(&read);
    }
}

TEST(mappings_print_as_macros) {
    sprq_blob text;
    ASSERT_OK(sprq_mappings_write_asm(SPRQ_MAPPINGS_S2, &sample, "Map", &text, &test_error));
    assert_blob(&text, TEXT("; For SonicMappingsVer = 2\nMap:\tmappingsTable\n"
                            "\tmappingsTableEntry.w\tMap_0006\n\tmappingsTableEntry.w\tMap_0010\n"
                            "\tmappingsTableEntry.w\tMap_0006\n\nMap_0006:\tspriteHeader\n"
                            "\tspritePiece\t-8, -16, 2, 4, $123, 1, 0, 2, 1\nMap_0006_End\n\n"
                            "Map_0010:\tspriteHeader\nMap_0010_End\n\n\teven\n"));
    ASSERT_FAILS(
        sprq_mappings_write_asm(SPRQ_MAPPINGS_S2, &sample, "a\n\tinclude b", &text, &test_error),
        SPRQ_ERROR_ARGUMENT, "label");
}

TEST(an_unusual_two_player_attribute_survives) {
    sprq_bytes stored = TEXT("\0\x02\0\x01\0\0\0\x04\x28\x07\0\0");
    sprq_mappings read;
    sprq_blob written;
    ASSERT_OK(sprq_mappings_read(SPRQ_MAPPINGS_S2, stored, 0, 0, &read, &test_error));
    ASSERT_OK(sprq_mappings_write(SPRQ_MAPPINGS_S2, &read, &written, &test_error));
    assert_blob(&written, stored);
    ASSERT_OK(sprq_mappings_write_asm(SPRQ_MAPPINGS_S2, &read, "M", &written, &test_error));
    ck_assert_ptr_nonnull(
        strstr((char *)written.data, "2P\t0, 0, 1, 1, $4, 0, 0, 0, 0, $7, 1, 0, 1, 0\n"));
    sprq_blob_free(&written);
    sprq_mappings_free(&read);
}

TEST(a_set_within_a_file_may_point_backward) {
    sprq_bytes stored = TEXT("\0\x01\x05\0\0\x09\0\0\xFF\xF8\x77\x77");
    sprq_mappings read;
    ASSERT_OK(sprq_mappings_read(SPRQ_MAPPINGS_S3K, stored, 8, 1, &read, &test_error));
    ck_assert(read.frame_count == 1 && read.pieces[0].y == 5 && read.pieces[0].tile == 9);
    sprq_mappings_free(&read);
}

TEST(damaged_mappings_give_the_offset) {
    const struct {
        sprq_bytes stored;
        const char *words;
    } cases[] = {{TEXT(""), "offset 0: frame 0's entry runs past"},
                 {TEXT("\0\0\0\0"), "offset 0: frame 0 points into its own table"},
                 {TEXT("\0\x04\0\x02\0\0"), "offset 2: frame 1 points into its own table"},
                 {TEXT("\0\x04\xFF\xFE\0\0"), "offset 2: frame 1 points before"},
                 {TEXT("\0\x04\0\x05\0\0\0\0"), "offset 2: frame 1 points at an odd"},
                 {TEXT("\0\x04\0\x40\0\0"), "offset 64: frame 1's count"},
                 {TEXT("\0\x02\0\x02\0\0\0\0\0\0"), "offset 2: frame 0's body"},
                 {TEXT("\0\x02\0\x01\0\x10\0\0\0\0"), "offset 4: frame 0: a piece's size"}};
    sprq_mappings read;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ASSERT_FAILS(
            sprq_mappings_read(SPRQ_MAPPINGS_S3K, cases[i].stored, 0, 0, &read, &test_error),
            SPRQ_ERROR_DATA, cases[i].words);
}

TEST(what_a_format_cannot_hold_is_named) {
    static const sprq_piece wide[] = {{0, 0, 8, 8, .tile = 0}, {128, 0, 8, 8, .tile = 0}};
    const sprq_frame both[] = {{0, 1}, {0, 2}};
    sprq_blob written;
    ASSERT_FAILS(sprq_mappings_write(SPRQ_MAPPINGS_S1, &(sprq_mappings){both, 2, wide, 2}, &written,
                                     &test_error),
                 SPRQ_ERROR_DATA, "frame 1: piece 1: x is 128");
    const sprq_tile_run runs[] = {{2048, 1}, {0, 16 * 129}};
    ASSERT_FAILS(
        sprq_dplc_write(SPRQ_DPLC_S1, &(sprq_dplc){both, 1, runs, 2}, &written, &test_error),
        SPRQ_ERROR_DATA, "first tile is 2048");
}

TEST(dplcs_have_known_bytes_and_copies) {
    const sprq_tile_run runs[] = {{0x120, 18}, {5, 1}};
    const sprq_frame frame = {0, 2};
    const sprq_dplc dplc = {&frame, 1, runs, 2};
    const sprq_bytes stored[] = {TEXT("\0\x02\x03\xF1\x20\x11\x30\0\x05\0"),
                                 TEXT("\0\x02\0\x03\xF1\x20\x11\x30\0\x05"),
                                 TEXT("\0\x02\0\x02\x12\x0F\x13\x01\0\x50")};
    const sprq_tile_copy expected[] = {{0x2400, 0xF000, 18 * 32}, {160, 0xF240, 32}};
    for (sprq_dplc_format format = 0; format < SPRQ_DPLC_FORMAT_COUNT; format++) {
        sprq_blob written;
        sprq_dplc read;
        sprq_tile_copy copies[3];
        size_t count;
        ASSERT_OK(sprq_dplc_write(format, &dplc, &written, &test_error));
        assert_blob(&written, stored[format]);
        ASSERT_OK(sprq_dplc_write_asm(format, &dplc, "Plc", &written, &test_error));
        ck_assert_ptr_nonnull(strstr((char *)written.data,
                                     "dplcHeader\n\tdplcEntry\t16, $120\n\tdplcEntry\t2, $130\n"));
        sprq_blob_free(&written);
        ASSERT_OK(sprq_dplc_read(format, stored[format], 0, 0, &read, &test_error));
        ASSERT_OK(sprq_dplc_copies(&read, 0, 0xF000, copies, 3, &count, &test_error));
        ck_assert_uint_eq(count, 2);
        ck_assert(memcmp(copies, expected, sizeof expected) == 0);
        ASSERT_FAILS(sprq_dplc_copies(&read, 1, 0, copies, 3, &count, &test_error), SPRQ_ERROR_DATA,
                     "no frame 1");
        sprq_dplc_free(&read);
    }
}

TEST(any_bytes_are_read_or_refused) {
    uint64_t seed = 7;
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
        size_t size = (size_t)random_between(&seed, 1, 40);
        uint8_t *stored = malloc(size);
        for (size_t i = 0; i < size; i++)
            stored[i] = (uint8_t)(i % 2 ? random_between(&seed, 0, 4) * 2 : 0);
        stored[random_next(&seed) % size] = (uint8_t)random_next(&seed);
        sprq_mappings read;
        sprq_blob written;
        sprq_status status =
            sprq_mappings_read(round % 3, (sprq_bytes){stored, size}, 0, 0, &read, &test_error);
        if (status == SPRQ_OK) {
            ASSERT_OK(sprq_mappings_write(round % 3, &read, &written, &test_error));
            sprq_blob_free(&written);
            accepted++;
        } else {
            ASSERT_FAILS(status, SPRQ_ERROR_DATA, "offset");
        }
        sprq_mappings_free(&read);
        free(stored);
    }
    ck_assert_int_gt(accepted, 50);
}
