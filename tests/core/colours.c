#include "sprq/colours.h"

#include "support/test.h"

static const sprq_bytes ours;

static unsigned encode_one(sprq_colour_format format, sprq_bytes master, sprq_rgba colour) {
    uint8_t stored[2] = {0};
    ASSERT_OK(sprq_colours_encode(format, master, &colour, 1, SPRQ_BUFFER(stored), &test_error));
    return stored[0] << 8 | stored[1];
}

TEST(orange_gives_known_bytes) {
    const sprq_rgba orange = {255, 128, 0, 255}, white = {255, 255, 255, 255};
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_BGR555, ours, orange), 0x1F02);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_SMS, ours, orange), 0x0B00);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_GG, ours, orange), 0x8F00);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_WSC, ours, orange), 0x800F);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_MD, ours, orange), 0x008E);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_PCE, ours, orange), 0x3801);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_JCAP, ours, orange), 0xF000);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_MD, ours, white), 0x0EEE);
}

TEST(every_way_of_widening_a_channel_is_undone) {
    static const uint8_t mega_drive_output[] = {0, 49, 87, 119, 146, 174, 206, 255};
    for (int v = 0; v < 8; v++) {
        const uint8_t levels[] = {32 * v, 34 * v, 36 * v, mega_drive_output[v]};
        for (int i = 0; i < 4; i++)
            ck_assert_int_eq(encode_one(SPRQ_COLOURS_MD, ours, (sprq_rgba){levels[i], 0, 0, 255}),
                             2 * v);
    }
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_BGR555, ours, (sprq_rgba){248, 0, 0, 255}), 0x1F00);
}

TEST(every_stored_colour_survives_a_round_trip) {
    static uint8_t stored[2 << 16], again[2 << 16];
    static sprq_rgba colours[1 << 16], same[1 << 16];
    for (size_t i = 0; i < 1 << 16; i++)
        stored[2 * i] = (uint8_t)i, stored[2 * i + 1] = (uint8_t)(i >> 8);
    for (sprq_colour_format format = 0; format < SPRQ_COLOUR_FORMAT_COUNT; format++) {
        size_t count = sprq_colours_size(format, 1) == 2 ? 1 << 16 : 2048;
        ASSERT_OK(
            sprq_colours_decode(format, ours, SPRQ_BYTES(stored), colours, count, &test_error));
        ASSERT_OK(
            sprq_colours_encode(format, ours, colours, count, SPRQ_BUFFER(again), &test_error));
        ASSERT_OK(sprq_colours_decode(format, ours, SPRQ_BYTES(again), same, count, &test_error));
        ck_assert_msg(memcmp(colours, same, count * sizeof *same) == 0, "%s",
                      sprq_colour_format_name(format));
    }
}

TEST(game_boy_shades_pack_as_the_palette_register) {
    const sprq_rgba greys[] = {
        {255, 255, 255, 255}, {170, 170, 170, 255}, {85, 85, 85, 255}, {0, 0, 0, 255}};
    uint8_t stored[1];
    sprq_rgba decoded[4];
    ck_assert_int_eq(sprq_colours_size(SPRQ_COLOURS_GB, 5), 2);
    ASSERT_OK(
        sprq_colours_encode(SPRQ_COLOURS_GB, ours, greys, 4, SPRQ_BUFFER(stored), &test_error));
    ck_assert_int_eq(stored[0], 0xE4);
    ASSERT_OK(
        sprq_colours_decode(SPRQ_COLOURS_GB, ours, SPRQ_BYTES(stored), decoded, 4, &test_error));
    ck_assert_mem_eq(decoded, greys, sizeof greys);
    ASSERT_FAILS(
        sprq_colours_decode(SPRQ_COLOURS_MD, ours, SPRQ_BYTES(stored), decoded, 1, &test_error),
        SPRQ_ERROR_ARGUMENT, "needs 2");
}

TEST(nes_colours_have_their_hues_and_a_safe_black) {
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){0, 0, 0, 255}), 0x0F00);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){255, 255, 255, 255}), 0x3000);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){200, 40, 0, 255}), 0x1600);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){0, 170, 0, 255}), 0x1A00);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){0, 0, 200, 255}) & 0xFC00, 0);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, ours, (sprq_rgba){64, 120, 80, 255}), 0x1B00);
    sprq_rgba all[512];
    ASSERT_OK(sprq_nes_colours(ours, all, 512, &test_error));
    sprq_rgba red = all[0x30 + 64], green = all[0x30 + 128], blue = all[0x30 + 256];
    ck_assert(red.r > red.g && red.r > red.b && green.g > green.r && green.g > green.b);
    ck_assert(blue.b > blue.r && blue.b > blue.g);
}

TEST(a_nes_master_palette_replaces_ours) {
    uint8_t master[1536];
    sprq_rgba all[512];
    for (size_t i = 0; i < sizeof master; i++)
        master[i] = (uint8_t)(i < 192 ? 60 + i : 7);
    ASSERT_OK(sprq_nes_colours(SPRQ_BYTES(master), all, 512, &test_error));
    ck_assert(all[1].r == 63 && all[1].b == 65 && all[65].g == 7);
    sprq_bytes plain = {master, 192};
    ASSERT_OK(sprq_nes_colours(plain, all, 512, &test_error));
    ck_assert(all[65].r == 63 && all[65].g == 52 && all[65].b == 53);
    ck_assert_int_eq(encode_one(SPRQ_COLOURS_NES, plain, all[0x2A]), 0x2A00);
    ck_assert_int_ne(encode_one(SPRQ_COLOURS_NES, plain, all[0x0D]), 0x0D00);
    ASSERT_FAILS(sprq_nes_colours((sprq_bytes){master, 768}, all, 64, &test_error), SPRQ_ERROR_DATA,
                 "192 or 1536 bytes, not 768");
}
