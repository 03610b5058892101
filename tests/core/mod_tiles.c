#include "sprq/mod_tiles.h"
#include "support/random.h"
#include "support/test.h"

enum { SIZE = SPRQ_TILE_MODS_CHR_SIZE, STEP_32 = 4 };

static uint8_t chr[SIZE], other_chr[SIZE], noise[SIZE];
static sprq_tile_transfer last_seen;
static int transfers_seen;

static void observe(const sprq_tile_transfer *transfer, void *user) {
    (void)user;
    last_seen = *transfer;
    transfers_seen++;
}

static sprq_tile_mods *track(uint8_t *memory) {
    uint64_t seed = 1;
    sprq_tile_mods *mods;
    sprq_tile_mods_desc desc = {sizeof desc, {memset(memory, 0, SIZE), SIZE}, observe, NULL};
    random_fill(&seed, noise, sizeof noise);
    transfers_seen = 0;
    ASSERT_OK(sprq_tile_mods_create(&desc, &mods, &test_error));
    return mods;
}

static void replay(sprq_tile_mods *mods, const char *trace) {
    ASSERT_OK(sprq_tile_mods_replay(mods, (sprq_bytes){trace, strlen(trace)}, &test_error));
}

static void set_one(sprq_tile_mods *mods, int address, const char *replacement) {
    sprq_tile_override entry = {address, 0, 0, {replacement, strlen(replacement)}};
    ASSERT_OK(sprq_tile_mods_set(mods, &entry, 1, &test_error));
}

TEST(a_transfer_is_known_by_address_length_and_crc) {
    static const char pangram[] = "The quick brown fox jumps over the lazy dog";
    sprq_tile_mods *mods = track(chr);
    sprq_tile_mods_seek(mods, 0x4123, 0);
    ck_assert_int_eq(sprq_tile_mods_write_bytes(mods, 0x123, (sprq_bytes){pangram, 43}, 0), 0x14E);
    ck_assert_int_eq(transfers_seen, 0);
    sprq_tile_mods_flush(mods);
    ck_assert_int_eq(last_seen.address, 0x123);
    ck_assert_int_eq(last_seen.bytes.size, 43);
    ck_assert_uint_eq(last_seen.crc, 0x414FA339);
    sprq_tile_mods_destroy(mods);
}

TEST(every_way_that_a_transfer_ends) {
    static const struct {
        const char *trace;
        int transfers, last_address, last_length;
    } cases[] = {
        {"addr 0\ndata 01\nframe\ndata 0203\nframe", 2, 1, 2},
        {"addr 0\ndata 01\naddr 1\ndata 0203\nframe", 2, 1, 2},
        {"addr 0\ndata 01\nread\ndata 0203\nframe", 2, 2, 2},
        {"addr 0\ndata 01\nctrl 04\ndata 020304\nframe", 2, 0x21, 2},
        {"addr 0\nctrl 04\ndata 010203\nframe", 2, 0x20, 2},
        {"addr 1FFE\ndata 01020304\nframe", 1, 0x1FFE, 2},
        {"addr 3FFF\ndata 010203\nframe", 1, 0, 2},
        {"\xEF\xBB\xBF# typed\r\n\r\n ADDR 1f # here\r\ndata 0a 0B\rFrame", 1, 0x1F, 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprq_tile_mods *mods = track(chr);
        replay(mods, cases[i].trace);
        ck_assert_int_eq(transfers_seen, cases[i].transfers);
        ck_assert_int_eq(last_seen.address, cases[i].last_address);
        ck_assert_int_eq(last_seen.bytes.size, cases[i].last_length);
        sprq_tile_mods_destroy(mods);
    }
}

TEST(a_faulty_trace_changes_nothing) {
    static const char *const traces[] = {"data 11\ndata 123", "data 11\naddr 12345",
                                         "data 11\nfrme", "data 11\nread 2", "data 11\nctrl"};
    sprq_tile_mods *mods = track(chr);
    for (size_t i = 0; i < sizeof traces / sizeof *traces; i++)
        ASSERT_FAILS(
            sprq_tile_mods_replay(mods, (sprq_bytes){traces[i], strlen(traces[i])}, &test_error),
            SPRQ_ERROR_DATA, "line 2: ");
    ck_assert_int_eq(chr[0], 0);
    sprq_tile_mods_destroy(mods);
}

TEST(the_first_override_that_fits_is_applied) {
    const uint32_t crc = 0xCBF43926; /* of "123456789" */
    const sprq_tile_override entries[] = {{0, 8, 0, {"a", 1}},   {0, 9, 1, {"b", 1}},
                                          {0, 0, crc, {"c", 1}}, {0, 9, crc, {"d", 1}},
                                          {0, 0, 0, {"e", 1}},   {0, 9, 0, {"f", 1}}};
    sprq_tile_mods *mods = track(chr);
    replay(mods, "data 313233343536373839\nframe");
    for (size_t first = 0; first <= 6; first++) {
        ASSERT_OK(sprq_tile_mods_set(mods, entries + first, 6 - first, &test_error));
        ck_assert_int_eq(chr[0], "cccdef1"[first]);
        ck_assert_mem_eq(chr + 1, "23456789", 8);
    }
    sprq_tile_mods_destroy(mods);
}

TEST(bytes_go_where_the_games_went_with_step_32) {
    sprq_tile_mods *mods = track(chr);
    set_one(mods, 0x1FA0, "abcdef");
    replay(mods, "ctrl 04\naddr 1FA0\ndata 0102\nframe");
    memset(other_chr, 0, SIZE);
    other_chr[0x1FA0] = 'a', other_chr[0x1FC0] = 'b', other_chr[0x1FE0] = 'c';
    ck_assert_mem_eq(chr, other_chr, SIZE);
    sprq_tile_mods_destroy(mods);
}

TEST(bytes_go_where_the_games_went_after_a_read) {
    sprq_tile_mods *mods = track(chr);
    set_one(mods, 0x300, "ab");
    replay(mods, "addr 300\nread\ndata 0102");
    ck_assert_mem_eq(chr + 0x300, "\0\1\2", 3);
    sprq_tile_mods_flush(mods);
    ck_assert_int_eq(last_seen.address, 0x300);
    ck_assert_mem_eq(chr + 0x300, "\0ab", 3);
    sprq_tile_mods_destroy(mods);
}

TEST(ten_thousand_overrides_all_load) {
    enum { COUNT = 10000 };
    static sprq_tile_override entries[COUNT];
    sprq_tile_mods *mods = track(chr);
    for (int i = 0; i < COUNT; i++)
        entries[i] = (sprq_tile_override){i / 2, 1 + i % 2, 0, {noise + i % 997, 1}};
    ASSERT_OK(sprq_tile_mods_set(mods, entries, COUNT, &test_error));
    for (int i = 0; i < COUNT; i++) {
        sprq_tile_mods_write_bytes(mods, i / 2, (sprq_bytes){"\0", 1 + i % 2}, 0);
        sprq_tile_mods_flush(mods);
        ck_assert_int_eq(chr[i / 2], noise[i % 997]);
    }
    entries[7].address = SIZE;
    ASSERT_FAILS(sprq_tile_mods_set(mods, entries, COUNT, &test_error), SPRQ_ERROR_ARGUMENT,
                 "overrides[7]: address");
    sprq_tile_mods_destroy(mods);
}

TEST(a_mapped_bank_is_one_transfer) {
    sprq_tile_mods *mods = track(chr);
    set_one(mods, 0, "ab");
    ASSERT_OK(sprq_tile_mods_map_bank(mods, SPRQ_BYTES(noise), &test_error));
    ck_assert_int_eq(last_seen.bytes.size, SIZE);
    ck_assert_mem_eq(chr, "ab", 2);
    ck_assert_mem_eq(chr + 2, noise + 2, SIZE - 2);
    sprq_tile_mods_destroy(mods);
}

/* Uploads crowd into the first tiles, so the early ones elsewhere must outlive many others. The
 * last is left open. */
static void upload_at_random(sprq_tile_mods *mods, int count, bool in_batches) {
    uint64_t seed = 2;
    for (int i = 0; i < count; i++) {
        int address = 16 * random_between(&seed, 0, i < 200 ? 511 : 40);
        int ppuctrl = random_between(&seed, 0, 9) ? 0 : STEP_32;
        sprq_bytes bytes = {noise + i % 100, 16 * (size_t)random_between(&seed, 1, 2)};
        sprq_tile_mods_seek(mods, address, ppuctrl);
        if (in_batches)
            sprq_tile_mods_write_bytes(mods, address, bytes, ppuctrl);
        for (int at = 0; !in_batches && at < (int)bytes.size; at++)
            sprq_tile_mods_write(mods, address + at * (ppuctrl ? 32 : 1), noise[i % 100 + at],
                                 ppuctrl);
    }
}

static void set_many(sprq_tile_mods *mods, int salt, size_t size) {
    sprq_tile_override entries[170];
    for (int i = 0; i < 170; i++)
        entries[i] = (sprq_tile_override){48 * i, 0, 0, {noise + salt + i, size}};
    ASSERT_OK(sprq_tile_mods_set(mods, entries, 170, &test_error));
}

TEST(new_overrides_show_at_once_as_if_always_there) {
    for (int count = 150; count <= 30000; count *= 200) {
        sprq_tile_mods *early = track(chr), *late = track(other_chr);
        set_many(early, 1000, 40);
        set_many(late, 2000, 40);
        upload_at_random(early, count, true);
        upload_at_random(late, count, false);
        ck_assert_mem_ne(chr, other_chr, SIZE);
        set_many(late, 1000, 40);
        ck_assert_mem_eq(chr, other_chr, SIZE);
        sprq_tile_mods_destroy(early);

        sprq_tile_mods *plain = track(chr);
        upload_at_random(plain, count, true);
        ASSERT_OK(sprq_tile_mods_set(late, NULL, 0, &test_error));
        ck_assert_mem_eq(chr, other_chr, SIZE);
        sprq_tile_mods_destroy(plain);
        sprq_tile_mods_destroy(late);
    }
}

TEST(a_saved_state_takes_the_overrides_of_the_day) {
    sprq_blob state;
    sprq_tile_mods *saved = track(chr), *restored = track(other_chr);
    set_many(saved, 1000, 16);
    upload_at_random(saved, 500, true);
    ASSERT_OK(sprq_tile_mods_save_state(saved, &state, &test_error));
    set_many(saved, 2000, 16);
    set_many(restored, 2000, 16);
    ASSERT_FAILS(
        sprq_tile_mods_load_state(restored, (sprq_bytes){state.data, state.size - 1}, &test_error),
        SPRQ_ERROR_DATA, "damaged");
    ASSERT_OK(
        sprq_tile_mods_load_state(restored, (sprq_bytes){state.data, state.size}, &test_error));
    ck_assert_mem_eq(chr, other_chr, SIZE);
    sprq_tile_mods_flush(saved);
    sprq_tile_transfer was_open = last_seen;
    transfers_seen = 0;
    sprq_tile_mods_flush(restored);
    ck_assert_int_eq(transfers_seen, 1);
    ck_assert_uint_eq(last_seen.crc, was_open.crc);

    state.data[state.size - 3] = 0x20; /* the last transfer now starts past pattern memory */
    ASSERT_FAILS(
        sprq_tile_mods_load_state(restored, (sprq_bytes){state.data, state.size}, &test_error),
        SPRQ_ERROR_DATA, "damaged");
    memcpy(other_chr, noise, SIZE);
    ASSERT_OK(sprq_tile_mods_load_state(restored, (sprq_bytes){NULL, 0}, &test_error));
    set_many(restored, 1000, 16);
    ck_assert_mem_eq(other_chr, noise, SIZE);
    sprq_blob_free(&state);
    sprq_tile_mods_destroy(saved);
    sprq_tile_mods_destroy(restored);
}
