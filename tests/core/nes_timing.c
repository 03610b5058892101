/* The NES as an emulator drives it: by line and dot. */
#include "sprq/nes.h"
#include "support/test.h"

enum { SHOW_ALL = 0x1E, UPPER_TABLE = 0x10, HIT = 0x40, OVERFLOW = 0x20, SPRITE = 17 };

static uint8_t chr[SPRQ_NES_CHR_SIZE], nametables[2048], palette[32], oam[256], pixels[240][256];
static const sprq_image screen = {
    {pixels, sizeof pixels}, 256, 240, SPRQ_PIXEL_INDEX8, 0, 0, {NULL, 0}};
static sprq_console *nes;

static void go_to(int line, int dot) {
    ASSERT_OK(sprq_nes_catch_up(nes, &screen, line, dot, &test_error));
}

static int status_at(int line, int dot) {
    go_to(line, dot);
    return sprq_nes_read_status(nes);
}

static void write_pair(unsigned port, int first, int second) {
    sprq_nes_write(nes, port, (uint8_t)first);
    sprq_nes_write(nes, port, (uint8_t)second);
}

/* The left nametable is all colour 1 and the right all colour 2. The upper table makes the left 3.
 */
static void start_frame(void) {
    memset(chr, 0xFF, 8);
    memset(chr + 16 + 8, 0xFF, 8);
    memset(chr + 0x1000, 0xFF, 16);
    memset(nametables + 1024, 1, 960);
    memset(oam, 0xFF, sizeof oam);
    sprq_nes_desc desc = {sizeof desc,
                          SPRQ_BYTES(chr),
                          SPRQ_BYTES(nametables),
                          SPRQ_BYTES(palette),
                          SPRQ_BYTES(oam),
                          SPRQ_MIRRORING_VERTICAL,
                          {NULL, 0}};
    ASSERT_OK(sprq_nes_create(&desc, &nes, &test_error));
    sprq_nes_write(nes, SPRQ_PPUMASK, SHOW_ALL);
    go_to(-1, 1);
}

static void finish_frame(void) {
    go_to(240, 0);
    sprq_console_destroy(nes);
}

static void place(int slot, int x, int y) {
    const uint8_t sprite[] = {(uint8_t)(y - 1), 0, 0, (uint8_t)x};
    memcpy(oam + 4 * slot, sprite, sizeof sprite);
}

static bool hide_all_but_slot_1(int slot, int x, int y, void *user) {
    (void)x, (void)y, (void)user;
    return slot != 1;
}

TEST(the_flags_rise_on_their_dots_and_fall_on_the_pre_render_line) {
    for (int hiding = 0; hiding < 2; hiding++) {
        start_frame();
        sprq_console_filter_sprites(nes, hiding ? hide_all_but_slot_1 : NULL, NULL);
        place(0, 100, 20);
        place(1, 104, 20);
        for (int slot = 2; slot <= 10; slot++)
            place(slot, 8 * slot, 51);
        ck_assert_int_eq(status_at(20, 100), 0);
        ck_assert_int_eq(status_at(20, 101), HIT);
        ck_assert_int_eq(status_at(50, 133), HIT);
        ck_assert_int_eq(status_at(50, 134), HIT | OVERFLOW);
        ck_assert_int_eq(status_at(240, 0), HIT | OVERFLOW);
        ck_assert_int_eq(pixels[20][100], hiding ? 1 : SPRITE);
        ck_assert_int_eq(pixels[20][104], SPRITE);
        ck_assert_int_eq(status_at(-1, 0), HIT | OVERFLOW);
        ck_assert_int_eq(status_at(-1, 1), 0);
        finish_frame();
    }
}

TEST(a_scroll_after_dot_257_waits_another_line) {
    for (int dot = 256; dot <= 257; dot++) {
        start_frame();
        go_to(10, dot);
        sprq_nes_write(nes, SPRQ_PPUCTRL, 1);
        go_to(10, 300);
        finish_frame();
        ck_assert_int_eq(pixels[11][0], dot == 256 ? 2 : 1);
        ck_assert_int_eq(pixels[12][0], 2);
    }
}

TEST(a_change_of_table_or_address_shows_two_tiles_later) {
    start_frame();
    go_to(10, 80);
    sprq_nes_write(nes, SPRQ_PPUCTRL, UPPER_TABLE);
    go_to(10, 89);
    go_to(10, 328);
    sprq_nes_write(nes, SPRQ_PPUCTRL, 0);
    go_to(20, 80);
    write_pair(SPRQ_PPUADDR, 0x24, 0x1F); /* the right nametable's last column */
    finish_frame();
    ck_assert_mem_eq(&pixels[10][95], "\1\3", 2);
    ck_assert_mem_eq(&pixels[11][7], "\3\1", 2);
    ck_assert_mem_eq(&pixels[20][95], "\1\2\2\2\2\2\2\2\2\1", 10);
    ck_assert_mem_eq(&pixels[21][7], "\2\1", 2);
}

TEST(ppudata_moves_the_scroll_only_while_rendering) {
    start_frame();
    go_to(10, 300);
    sprq_nes_write(nes, SPRQ_PPUDATA, 0);
    ck_assert_int_eq(sprq_nes_get_registers(nes).v, 4 << 12 | 1 << 5 | 1);
    go_to(241, 0);
    write_pair(SPRQ_PPUADDR, 0x20, 0x1F);
    sprq_nes_write(nes, SPRQ_PPUDATA, 0);
    ck_assert_int_eq(sprq_nes_get_registers(nes).v, 0x2020);
    finish_frame();
}

TEST(the_address_stands_still_while_rendering_is_off) {
    start_frame();
    go_to(10, 80);
    sprq_nes_write(nes, SPRQ_PPUMASK, 0);
    ck_assert_int_eq(sprq_nes_get_registers(nes).v, 2 << 12 | 1 << 5 | 12);
    go_to(20, 80);
    write_pair(SPRQ_PPUADDR, 0x24, 0x1F); /* the right nametable's last column */
    sprq_nes_write(nes, SPRQ_PPUMASK, SHOW_ALL);
    finish_frame();
    ck_assert_mem_eq(&pixels[10][79], "\1\0", 2);
    ck_assert_mem_eq(&pixels[20][96], "\2\2\2\2\2\2\2\2\1", 9);
}

TEST(a_line_has_no_sprites_if_rendering_was_off_above_it) {
    start_frame();
    place(0, 100, 20);
    go_to(10, 0);
    sprq_nes_write(nes, SPRQ_PPUMASK, 0);
    go_to(21, 300);
    sprq_nes_write(nes, SPRQ_PPUMASK, SHOW_ALL);
    finish_frame();
    ck_assert_int_eq(pixels[22][100], 1);
    ck_assert_int_eq(pixels[23][100], SPRITE);
}

TEST(a_frame_leaves_the_address_two_tiles_into_the_line_below) {
    start_frame();
    go_to(239, 300);
    go_to(240, 0);
    ck_assert_int_eq(sprq_nes_get_registers(nes).v, 0x800 | 2);
    finish_frame();
}
