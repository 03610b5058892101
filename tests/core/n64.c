#include "sprq/mips.h"
#include "sprq/rom.h"
#include "sprq/segments.h"
#include "support/test.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void store_words(uint8_t *bytes, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int shift = 24; shift >= 0; shift -= 8)
            *bytes++ = (uint8_t)(words[i] >> shift);
}

static uint8_t rom[0x101000];

static void make_rom(uint32_t x) {
    memset(rom, 0, 0x1000);
    store_words(rom, (uint32_t[]){0x80371240}, 1);
    for (size_t at = 0x1000; at < sizeof rom; at += 4) {
        x = x * 1664525 + 1013904223;
        store_words(rom + at, &x, 1);
    }
}

TEST(checksums_are_those_of_n64cksum_in_every_byte_order) {
    const uint32_t seeds[] = {0, 1, 0x12345678};
    const uint64_t sums[] = {0xD8764EB99E23FC1C, 0x1BEE4DA3F0EBCBC5, 0x743E4E6922D6296B};
    const char *const starts[] = {"\x80\x37\x12\x40", "\x37\x80\x40\x12", "\x40\x12\x37\x80"};
    for (int i = 0; i < 3; i++) {
        sprq_rom_info info;
        make_rom(seeds[i]);
        memcpy(rom + 0x20, "A \1 GAME  ", sizeof "A \1 GAME  ");
        ASSERT_OK(sprq_rom_reorder(SPRQ_BUFFER(rom), (sprq_rom_order)i, &test_error));
        ck_assert_mem_eq(rom, starts[i], 4);
        ASSERT_OK(sprq_rom_fix_checksum(SPRQ_BUFFER(rom), 6102, &test_error));
        ASSERT_OK(sprq_rom_inspect(SPRQ_BYTES(rom), &info, &test_error));
        ck_assert_int_eq(info.order, i);
        ck_assert_str_eq(info.name, "A ? GAME");
        ck_assert_int_eq(info.chip, 6102);
        ck_assert_uint_eq(info.checksum, sums[i]);
        ck_assert_uint_eq(info.expected, sums[i]);
    }
}

TEST(an_unknown_chip_is_not_guessed) {
    sprq_rom_info info;
    make_rom(7);
    ASSERT_FAILS(sprq_rom_fix_checksum(SPRQ_BUFFER(rom), 0, &test_error), SPRQ_ERROR_UNSUPPORTED,
                 "name the chip");
    ASSERT_FAILS(sprq_rom_fix_checksum(SPRQ_BUFFER(rom), 6104, &test_error), SPRQ_ERROR_ARGUMENT,
                 "6104");
    ASSERT_OK(sprq_rom_fix_checksum(SPRQ_BUFFER(rom), 6105, &test_error));
    ASSERT_OK(sprq_rom_inspect(SPRQ_BYTES(rom), &info, &test_error));
    ck_assert_int_eq(info.chip, 6105);
    ASSERT_FAILS(sprq_rom_inspect((sprq_bytes){rom + 1, 0x2000}, &info, &test_error),
                 SPRQ_ERROR_DATA, "not a Nintendo 64 ROM");
}

static const uint32_t instructions[] = {
    0x3C040601, /* 00 lui a0 */
    0x3C07C4A2, /* 04 lui a3 */
    0x24849570, /* 08 addiu a0, a0 */
    0x34E78000, /* 0C ori a3, a3 */
    0x3C19802C, /* 10 lui t9 */
    0x24060000, /* 14 addiu a2, zero, 0 */
    0x8F39A058, /* 18 lw t9, (t9) */
    0x3C080601, /* 1C lui t0 */
    0x00004025, /* 20 move t0, zero */
    0x25089570, /* 24 addiu t0, t0: no longer a pair */
};

TEST(pairs_are_found_and_their_low_halves_signed) {
    uint8_t code[sizeof instructions];
    store_words(code, instructions, COUNT(instructions));
    sprq_mips_constant found[4];
    size_t count;
    ASSERT_OK(sprq_mips_find(SPRQ_BYTES(code), 0, UINT32_MAX, found, 4, &count, &test_error));
    ck_assert_uint_eq(count, 3);
    ck_assert(found[0].value == 0x06009570 && found[0].high == 0 && found[0].low == 8);
    ck_assert(found[1].as_float == -1300 && found[1].kind == SPRQ_MIPS_ORI && found[1].target == 7);
    ck_assert(found[2].value == 0x802BA058 && found[2].kind == SPRQ_MIPS_LW);
    ASSERT_FAILS(sprq_mips_read(SPRQ_BYTES(code), 0, 12, found, &test_error), SPRQ_ERROR_DATA,
                 "0xC holds 34E78000");
    ASSERT_FAILS(sprq_mips_read(SPRQ_BYTES(code), 8, 8, found, &test_error), SPRQ_ERROR_DATA,
                 "not a lui");
    ASSERT_FAILS(sprq_mips_read(SPRQ_BYTES(code), 0, sizeof code, found, &test_error),
                 SPRQ_ERROR_DATA, "0x28");
}

TEST(rewriting_changes_both_halves_and_rounds_nothing) {
    uint8_t code[sizeof instructions], expected[28];
    store_words(code, instructions, COUNT(instructions));
    ASSERT_OK(sprq_mips_write(SPRQ_BUFFER(code), 0, 8, 0x06007FF8, &test_error));
    ASSERT_OK(sprq_mips_write_float(SPRQ_BUFFER(code), 4, 12, 2520, &test_error));
    ASSERT_OK(sprq_mips_write(SPRQ_BUFFER(code), 16, 24, 0x80308000, &test_error));
    ASSERT_OK(sprq_mips_write_float(SPRQ_BUFFER(code), 20, 20, 40, &test_error));
    ASSERT_FAILS(sprq_mips_write_float(SPRQ_BUFFER(code), 20, 20, 2520, &test_error),
                 SPRQ_ERROR_DATA, "2512 and 2528");
    const uint32_t words[] = {0x3C040600, 0x3C07451D, 0x24847FF8, 0x34E78000,
                              0x3C198031, 0x3C064220, 0x8F398000};
    store_words(expected, words, COUNT(words));
    ck_assert_mem_eq(code, expected, sizeof expected);
}

TEST(a_shared_lui_changes_only_with_all_that_it_serves) {
    const uint32_t words[] = {0x3C01800E, 0x8C280010, 0xE4200020}; /* lui at; lw t0; swc1 f0 */
    uint8_t code[sizeof words];
    store_words(code, words, COUNT(words));
    ASSERT_FAILS(sprq_mips_write(SPRQ_BUFFER(code), 0, 4, 0x800F0010, &test_error), SPRQ_ERROR_DATA,
                 "also serves 0x8, whose 0x800E0020");
    sprq_mips_constant both[] = {{0, 4, .value = 0x800F7FF0}, {0, 8, .value = 0x800F8000}};
    ASSERT_FAILS(sprq_mips_write_all(SPRQ_BUFFER(code), both, 2, &test_error), SPRQ_ERROR_DATA,
                 "cannot serve both");
    ck_assert_mem_eq(code, "\x3C\x01\x80\x0E\x8C\x28\x00\x10\xE4\x20\x00\x20", sizeof code);
    both[0].value = 0x80100004;
    ASSERT_OK(sprq_mips_write_all(SPRQ_BUFFER(code), both, 2, &test_error));
    ck_assert_mem_eq(code, "\x3C\x01\x80\x10\x8C\x28\x00\x04\xE4\x20\x80\x00", sizeof code);
}

TEST(a_lui_is_lost_in_a_call_or_return_that_no_branch_skips) {
    enum { NOP, JAL = 0x0C000000, JR_RA = 0x03E00008, A1 = 5, S0 = 16 };
    enum { TO_THE_JUMP = 0x10800001, PAST_THE_JUMP = 0x10800003 };
    const struct {
        uint32_t branch, jump, base;
        size_t pairs;
    } cases[] = {{NOP, JAL, A1, 1},           {NOP, JAL, S0, 2},
                 {NOP, JR_RA, S0, 1},         {TO_THE_JUMP, JAL, A1, 1},
                 {PAST_THE_JUMP, JAL, A1, 2}, {PAST_THE_JUMP, JR_RA, A1, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint32_t lui = 0x3C00800E | cases[i].base << 16, lw = 0x8C080010 | cases[i].base << 21;
        const uint32_t words[] = {cases[i].branch, lui, cases[i].jump, lw, lw};
        uint8_t code[sizeof words];
        size_t count;
        store_words(code, words, COUNT(words));
        ASSERT_OK(sprq_mips_find(SPRQ_BYTES(code), 0, UINT32_MAX, NULL, 0, &count, &test_error));
        ck_assert_uint_eq(count, cases[i].pairs);
        sprq_status status = sprq_mips_write(SPRQ_BUFFER(code), 4, 12, 0, NULL);
        ck_assert_int_eq(status, count == 1 ? SPRQ_OK : SPRQ_ERROR_DATA);
    }
}

/* Segment 4 has vertices whose x is their number, and segment 6 the words given. */
static sprq_status draw(const uint32_t *words, size_t count, sprq_f3dex_triangle *triangles,
                        size_t *found) {
    uint8_t vertices[4 * 16], commands[256];
    for (uint32_t i = 0; i < 4; i++)
        store_words(vertices + 16 * i, (uint32_t[]){i << 16, 0, 0x0400FFE0, 0x102030FF}, 4);
    store_words(commands, words, count);
    sprq_segments *segments;
    ASSERT_OK(sprq_segments_create(&segments, &test_error));
    ASSERT_OK(sprq_segments_set(segments, 4, SPRQ_BYTES(vertices), &test_error));
    ASSERT_OK(sprq_segments_set(segments, 6, (sprq_bytes){commands, 4 * count}, &test_error));
    sprq_status status =
        sprq_segments_draw(segments, (uint32_t[]){0x06000000}, 1, triangles, 8, found, &test_error);
    sprq_segments_destroy(segments);
    return status;
}

TEST(a_called_list_draws_with_its_callers_texture) {
    /* clang-format off */
    const uint32_t words[] = {
        0xFD500000, 0x03009000, 0xF5500000, 0x07000000, 0xF3000000, 0x073FF200, /* load as 16-bit */
        0xF5480800, 0x00098150, 0xF2000000, 0x0007C0FC, /* CI8, 32x64, mirror s, clamp t */
        0x0402103F, 0x04000000, 0x06000000, 0x06000058, 0x06000000, 0x06000058,
        0xFCFFFFFF, 0xFFFE793C, 0xBF000000, 0x00080604, 0xB8000000, 0,
        0xB5000000, 0x08020406, 0xB8000000, 0};
    /* clang-format on */
    sprq_f3dex_triangle drawn[8];
    size_t count;
    ASSERT_OK(draw(words, COUNT(words), drawn, &count));
    ck_assert_uint_eq(count, 3);
    const int corners[3][3] = {{0, 1, 2}, {0, 2, 3}, {3, 2, 1}};
    for (int i = 0; i < 3; i++)
        ck_assert(drawn[i].a.x == corners[i][0] && drawn[i].b.x == corners[i][1] &&
                  drawn[i].c.x == corners[i][2]);
    const sprq_f3dex_texture *texture = &drawn[0].texture;
    ck_assert(texture->address == 0x03009000 && texture->format == SPRQ_TEXTURE_CI8);
    ck_assert(texture->width == 32 && texture->height == 64);
    ck_assert(texture->wrap_s == SPRQ_F3DEX_MIRROR && texture->wrap_t == SPRQ_F3DEX_CLAMP);
    ck_assert(drawn[0].a.s == 32 && drawn[0].a.t == -1 && drawn[0].a.colour.b == 0x30);
    ck_assert_uint_eq(drawn[0].list, 0x06000058);
    ck_assert_int_eq(drawn[2].texture.width, 0);
}

TEST(bad_lists_fail_with_the_address_of_the_command) {
    static const struct {
        uint32_t w0, w1;
        sprq_status status;
        const char *words;
    } faults[] = {
        {0x06000000, 0x06000000, SPRQ_ERROR_LIMIT, "at 0x06000008: the lists loop, or nest"},
        {0x06010000, 0x06000008, SPRQ_ERROR_LIMIT, "at 0x06000008: the lists loop, or run past"},
        {0x06000000, 0x80001000, SPRQ_ERROR_DATA, "at 0x06000008: address 0x80001000 is in no"},
        {0x0400103F, 0x04000010, SPRQ_ERROR_DATA, "64 bytes at 0x04000010 pass the end"},
        {0x043E103F, 0x04000000, SPRQ_ERROR_DATA, "do not fit from slot 31"},
        {0xBF000000, 0x00000204, SPRQ_ERROR_DATA, "no vertex has been loaded"},
        {0x77000000, 0x00000000, SPRQ_ERROR_DATA, "77 is not an F3DEX opcode"},
        {0xE7000000, 0x00000000, SPRQ_ERROR_DATA, "8 bytes at 0x06000010 pass the end"},
    };
    sprq_f3dex_triangle drawn[8];
    size_t count;
    for (size_t i = 0; i < COUNT(faults); i++)
        ASSERT_FAILS(
            draw((uint32_t[]){0xE7000000, 0, faults[i].w0, faults[i].w1}, 4, drawn, &count),
            faults[i].status, faults[i].words);
}
