#include "sprq/mod_text.h"
#include "support/test.h"

static uint8_t prg[0x8000], pristine[sizeof prg];
static const uint8_t *const bank1 = prg + 0x4000;

static int encode_dialogue(uint32_t character, void *user) {
    (void)user;
    if (character == ' ' || character == '\n')
        return character == ' ' ? 0xFD : 0xFC;
    return character > ' ' && character <= '~' ? (int)character : SPRQ_TEXT_CANNOT_ENCODE;
}

static sprq_text_mods *open_game(void) {
    sprq_text_mods *mods;
    sprq_text_mods_desc desc = {sizeof desc, SPRQ_BUFFER(prg)};
    memset(prg, '.', sizeof prg);
    memcpy(prg + 0x4000, "START\0NEXT\0Hi\xFEyou\xFF", 19);
    memcpy(pristine, prg, sizeof prg);
    ASSERT_OK(sprq_text_mods_create(&desc, &mods, &test_error));
    ASSERT_OK(sprq_text_mods_add_encoding(mods, "TALK", 0xFF, encode_dialogue, NULL, &test_error));
    return mods;
}

#define STAGE(...) sprq_text_mods_stage(mods, &(sprq_text_override){__VA_ARGS__}, &test_error)

static sprq_bytes text_of(const char *text) {
    return (sprq_bytes){text, strlen(text)};
}

TEST(a_patch_is_the_text_and_one_terminator) {
    sprq_text_mods *mods = open_game();
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "START", "GO", false));
    ASSERT_OK(STAGE(1, 0x8006, "ASCII", "NEXT", "", false));
    ASSERT_OK(STAGE(1, 0x800B, "TALK", "Hi you", "A b\nc", false));
    ck_assert_mem_eq(prg, pristine, sizeof prg);
    ck_assert_int_eq(sprq_text_mods_commit(mods), 2);
    ck_assert_mem_eq(bank1,
                     "GO\0RT\0NEXT\0A\xFD"
                     "b\xFC"
                     "c\xFF\xFF",
                     18);
    sprq_text_mods_destroy(mods);
}

TEST(a_longer_text_needs_an_opt_in) {
    sprq_text_mods *mods = open_game();
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", NULL, "BEGIN", false));
    ASSERT_FAILS(STAGE(1, 0x8000, "ASCII", NULL, "BEGIN!", false), SPRQ_ERROR_DATA,
                 "takes 6 bytes and the original only 5");
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", NULL, "BEGIN!", true));
    sprq_text_mods_commit(mods);
    ck_assert_str_eq((const char *)bank1, "BEGIN!");
    sprq_text_mods_destroy(mods);
}

TEST(each_commit_starts_from_the_pristine_text) {
    sprq_text_mods *mods = open_game();
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "START", "GO", false));
    sprq_text_mods_commit(mods);
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "START", "PLAY", false));
    sprq_text_mods_discard(mods);
    ck_assert_str_eq((const char *)bank1, "GO");
    prg[7] = pristine[7] = 0xEA; /* the host's own patch */
    ck_assert_int_eq(sprq_text_mods_commit(mods), 0);
    ck_assert_mem_eq(prg, pristine, sizeof prg);
    sprq_text_mods_destroy(mods);
}

TEST(a_refused_patch_is_not_counted) {
    sprq_text_mods *mods = open_game();
    ASSERT_FAILS(STAGE(0, 0xBFFE, "ASCII", NULL, "AB", true), SPRQ_ERROR_DATA, "past its bank");
    ASSERT_FAILS(STAGE(2, 0x8000, "ASCII", NULL, "A", true), SPRQ_ERROR_DATA, "no bank 2");
    ASSERT_FAILS(STAGE(-1, 0x8000, "ASCII", NULL, "A", true), SPRQ_ERROR_DATA, "no bank -1");
    ASSERT_FAILS(STAGE(1, 0xC000, "ASCII", NULL, "A", true), SPRQ_ERROR_DATA, "8000 to BFFF");
    ASSERT_FAILS(STAGE(1, 0x8000, "ascii", NULL, "A", true), SPRQ_ERROR_DATA, "\"ascii\"");
    ASSERT_FAILS(STAGE(1, 0x8000, "ASCII", NULL, "\xC3\xA9", true), SPRQ_ERROR_DATA, "U+00E9");
    ASSERT_FAILS(STAGE(1, 0x8000, "ASCII", NULL, "\xC3", true), SPRQ_ERROR_DATA, "UTF-8");
    ASSERT_FAILS(STAGE(1, 0x8001, "ASCII", "START", "A", true), SPRQ_ERROR_DATA, "bank 1 at 8000");
    ASSERT_FAILS(STAGE(1, 0x8000, "ASCII", "NEXT", "A", true), SPRQ_ERROR_DATA, "bank 1 at 8006");
    ASSERT_FAILS(STAGE(1, 0x8000, "ASCII", "menu", "A", true), SPRQ_ERROR_UNSUPPORTED, "nowhere");
    ck_assert_int_eq(sprq_text_mods_commit(mods), 0);
    ck_assert_mem_eq(prg, pristine, sizeof prg);
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "title \xE2\x86\x92 menu", "A", false));
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "ART", "A", false));
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", "STA...", "A", false));
    ASSERT_OK(STAGE(0, 0xBFFE, "ASCII", NULL, "A", true));
    sprq_text_mods_destroy(mods);
}

TEST(a_table_uses_the_longest_match) {
    static const char table[] = "\xEF\xBB\xBF@main\r\n# letters\r\n\r\n01=t\r\n02=h\r\n03=e\r\n"
                                "0a=the\r\n0B=t\r\n20= \r\n3D==\r\n8140=\xE3\x81\x82\r\n55=\r\n"
                                "*FE\r\nFD=[wait]\\n\r\n/FF00=[end]";
    sprq_blob bytes;
    sprq_text_mods *mods = open_game();
    ASSERT_OK(sprq_text_mods_add_table(mods, "T", text_of(table), &test_error));
    ASSERT_OK(sprq_text_mods_encode(mods, "T", "the th=\n\xE3\x81\x82[wait]", &bytes, &test_error));
    ck_assert_str_eq((char *)bytes.data, "\x0A\x20\x01\x02\x3D\xFE\x81\x40\xFD");
    sprq_blob_free(&bytes);
    ASSERT_OK(STAGE(0, 0x8000, "T", NULL, "he", false));
    sprq_text_mods_commit(mods);
    ck_assert_mem_eq(prg, "\x02\x03\xFF\0.", 5);
    sprq_text_mods_destroy(mods);
}

TEST(a_faulty_table_names_its_line_and_keeps_the_old_one) {
    static const char *const tables[] = {"41=A\n4=B", "41=A\nB=42", "41=A\n42=\x82\xA0",
                                         "41=A\n42 B"};
    sprq_text_mods *mods = open_game();
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        ASSERT_FAILS(sprq_text_mods_add_table(mods, "ASCII", text_of(tables[i]), &test_error),
                     SPRQ_ERROR_DATA, "line 2: ");
    ASSERT_FAILS(sprq_text_mods_add_table(mods, "ASCII", text_of(""), &test_error), SPRQ_ERROR_DATA,
                 "no lines");
    ASSERT_OK(STAGE(1, 0x8000, "ASCII", NULL, "xyz", false));
    ASSERT_OK(sprq_text_mods_add_table(mods, "T", text_of("41=A\n42=B "), &test_error));
    ASSERT_FAILS(STAGE(1, 0x8000, "T", NULL, "AB", false), SPRQ_ERROR_DATA,
                 "space after it, on line 2");
    sprq_text_mods_destroy(mods);
}

TEST(the_scan_edits_only_the_tiles_of_waiting_packets) {
    static const char before[] = "\xFA"
                                 "AB"
                                 "\x85"
                                 "AB"
                                 "ABxAB"
                                 "\x00"
                                 "AB"
                                 "\x01--A"
                                 "\x02--AB";
    static const char after[] = "\xFA"
                                "AB"
                                "\x85"
                                "AB"
                                "CyzC "
                                "\x00"
                                "AB"
                                "\x01--A"
                                "\x02--AB";
    enum { WAITING = 18 };
    sprq_text_mods *mods = open_game();
    ASSERT_OK(sprq_text_mods_add_pattern(mods, text_of("AB"), text_of("C"), &test_error));
    ASSERT_OK(sprq_text_mods_add_pattern(mods, text_of(" x"), text_of("yz!"), &test_error));
    for (int start = 230; start < 260; start++) {
        uint8_t ring[256] = {0};
        for (size_t i = 0; i < sizeof before; i++)
            ring[(start + i) % 256] = (uint8_t)before[i];
        ASSERT_OK(
            sprq_text_mods_scan(mods, SPRQ_BUFFER(ring), start, start + WAITING, &test_error));
        for (size_t i = 0; i < sizeof after; i++)
            ck_assert_int_eq(ring[(start + i) % 256], (uint8_t)after[i]);
    }
    uint8_t endless[256];
    memset(endless, 1, sizeof endless); /* packets of 4 bytes never reach an odd index */
    ASSERT_OK(sprq_text_mods_scan(mods, SPRQ_BUFFER(endless), 0, 1, &test_error));
    sprq_text_mods_destroy(mods);
}
