/* The settings of consoles, and what they keep from one line to the next. */
#include "console_rig.h"
#include "sprq/sprq.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

static unsigned changed_by_hiding[RIG_KINDS];

static void hide_each_layer(rig *machine) {
    sprq_console *plain = rig_console(machine, SPRQ_TIER_BEST);
    sprq_image expected = rig_frame(plain, SPRQ_PIXEL_NATIVE16, 1);
    for (unsigned layer = SPRQ_HIDE_LAYER_1; layer <= SPRQ_HIDE_SPRITES; layer *= 2) {
        sprq_console *console = rig_console(machine, SPRQ_TIER_BEST);
        sprq_console_hide_layers(console, layer);
        sprq_image image = rig_frame(console, SPRQ_PIXEL_NATIVE16, 1);
        changed_by_hiding[machine->kind] |= same_pixels(&expected, &image) ? 0 : layer;
        ck_assert_uint_eq(sprq_console_get_flags(console).status,
                          sprq_console_get_flags(plain).status);
        sprq_image_free(&image);
        sprq_console_destroy(console);
    }
    sprq_image_free(&expected);
    sprq_console_destroy(plain);
}

TEST(hiding_a_layer_changes_pixels_but_not_flags) {
    for_each_rig(5, hide_each_layer);
    for (rig_kind kind = RIG_MD; kind < RIG_KINDS; kind++)
        ck_assert_msg(changed_by_hiding[kind] > SPRQ_HIDE_SPRITES, "kind %d", (int)kind);
}

static void compare_own_colours_with_codes(rig *machine) {
    static sprq_rgba colours[1 << 16];
    random_fill(&machine->seed, colours, sizeof colours);
    for (int code = 0; machine->options % 2 && code < 1 << 15;
         code++) /* a curve for each channel */
        colours[code] = (sprq_rgba){colours[code & 31].r, colours[code & 31 << 5].g,
                                    colours[code & 31 << 10].b, 0};
    sprq_console *plain = rig_console(machine, SPRQ_TIER_BEST),
                 *console = rig_console(machine, SPRQ_TIER_BEST);
    ASSERT_OK(sprq_console_set_colours(console, SPRQ_BYTES(colours), &test_error));
    sprq_image codes = rig_frame(plain, SPRQ_PIXEL_NATIVE16, 1),
               image = rig_frame(console, SPRQ_PIXEL_RGBA32, 1);
    int wrong = 0;
    for (int i = 0; i < image.width * image.height; i++)
        wrong += memcmp((sprq_rgba *)image.pixels.data + i,
                        &colours[((uint16_t *)codes.pixels.data)[i]], 3) != 0;
    ck_assert_msg(wrong == 0, "kind %d", (int)machine->kind);
    sprq_image_free(&codes);
    sprq_image_free(&image);
    sprq_console_destroy(plain);
    sprq_console_destroy(console);
}

TEST(a_hosts_colours_stand_for_the_native_codes) {
    for_each_rig(4, compare_own_colours_with_codes);
}

TEST(a_table_needs_a_colour_for_every_code) {
    static sprq_rgba colours[(1 << 15) - 1];
    rig machine = rig_create(RIG_SNES, 1);
    sprq_console *console = rig_console(&machine, SPRQ_TIER_BEST);
    ASSERT_FAILS(sprq_console_set_colours(console, SPRQ_BYTES(colours), &test_error),
                 SPRQ_ERROR_ARGUMENT, "131072");
    sprq_console_destroy(console);
    rig_destroy(&machine);
}

/* Draws by line, with one sprite table before line `change` and another from it on. */
static sprq_image frame_with_new_table(rig_kind kind, uint64_t seed, int change) {
    rig machine = rig_create(kind, seed);
    uint8_t *registers = machine.blocks[REGISTERS].data;
    sprq_buffer table = machine.blocks[SPRITES];
    machine.options &= ~1U; /* the Mega Drive then reads the table in VRAM alone */
    if (kind == RIG_MD) {
        /* Of the memory that it shares with the planes, only the first entry is changed. */
        static const uint8_t large_and_alone[8] = {0, 128 + 10, 0x0F, 0, 0x80, 1, 0, 128 + 40};
        registers[12] = 0x81;
        table =
            (sprq_buffer){(uint8_t *)machine.blocks[VRAM].data + (registers[5] & 0x7E) * 512, 2};
        memcpy(table.data, large_and_alone, sizeof large_and_alone);
    }
    sprq_console *console = rig_console(&machine, SPRQ_TIER_BEST);
    sprq_image image = rig_image(console, SPRQ_PIXEL_INDEX16, 1);
    for (int line = 0; line < 40; line++) {
        if (line == change)
            memset(table.data, kind == RIG_MD ? 0 : 0xE0, table.size);
        ASSERT_OK(sprq_console_draw_lines(console, &image, line, 1, &test_error));
    }
    sprq_console_destroy(console);
    rig_destroy(&machine);
    return image;
}

TEST(a_new_sprite_table_shows_a_line_late_where_the_chip_prepares_ahead) {
    static const rig_kind kinds[] = {RIG_MD, RIG_NES, RIG_SNES, RIG_GBA, RIG_DMG, RIG_PCE};
    for (int i = 0; i < 6; i++) {
        int first_difference = 40;
        for (uint64_t seed = 0; seed < 8; seed++) {
            sprq_image kept = frame_with_new_table(kinds[i], seed, -1),
                       changed = frame_with_new_table(kinds[i], seed, 20);
            for (int line = 0; line < first_difference; line++)
                if (memcmp((char *)kept.pixels.data + line * kept.pitch,
                           (char *)changed.pixels.data + line * kept.pitch, kept.pitch) != 0)
                    first_difference = line;
            sprq_image_free(&kept);
            sprq_image_free(&changed);
        }
        ck_assert_int_eq(first_difference, i < 4 ? 21 : 20);
    }
}

/* A layer that shrinks its texture to half has twice the detail that the picture can show. */
static sprq_image affine_frame(rig_kind kind, int step, int scale, bool sharp) {
    rig machine = rig_create(kind, 1);
    uint8_t *registers = memset(machine.blocks[REGISTERS].data, 0, machine.blocks[REGISTERS].size);
    const int snes[][2] = {{SPRQ_SNES_INIDISP, 15},     {SPRQ_SNES_BGMODE, 7},
                           {SPRQ_SNES_TM, 1},           {SPRQ_SNES_M7A, 256 * step},
                           {SPRQ_SNES_M7D, 256 * step}, {SPRQ_SNES_M7VOFS, 0x1FFF}};
    if (kind == RIG_GBA) {
        registers[0] = 2, registers[1] = 4, registers[SPRQ_GBA_BG0CNT + 5] = 0xA0;
        registers[SPRQ_GBA_BG2PA + 1] = registers[SPRQ_GBA_BG2PD + 1] = (uint8_t)step;
    }
    machine.options = 0;
    machine.sharp_affine = sharp;
    sprq_console *console = rig_console(&machine, SPRQ_TIER_BEST);
    for (size_t i = 0; kind == RIG_SNES && i < sizeof snes / sizeof *snes; i++)
        sprq_snes_set_register(console, (sprq_snes_register)snes[i][0], (unsigned)snes[i][1]);
    sprq_image image = rig_frame(console, SPRQ_PIXEL_NATIVE16, scale);
    sprq_console_destroy(console);
    rig_destroy(&machine);
    return image;
}

TEST(a_sharp_layer_at_twice_the_size_shows_the_texels_that_halving_skips) {
    for (rig_kind kind = RIG_SNES; kind <= RIG_GBA; kind++) {
        sprq_image texture = affine_frame(kind, 1, 1, false),
                   sharp = affine_frame(kind, 2, 2, true), blocky = affine_frame(kind, 2, 2, false);
        for (int y = 0; y < texture.height; y++)
            ck_assert_mem_eq((char *)sharp.pixels.data + y * sharp.pitch,
                             (char *)texture.pixels.data + y * texture.pitch, texture.pitch);
        ck_assert(!same_pixels(&sharp, &blocky));
        sprq_image_free(&texture);
        sprq_image_free(&sharp);
        sprq_image_free(&blocky);
    }
}

TEST(the_gbas_screen_is_darker_than_its_colours) {
    rig machine = rig_create(RIG_GBA, 2);
    long brightness[2] = {0, 0};
    for (int lcd = 0; lcd < 2; lcd++) {
        machine.lcd_colours = lcd;
        sprq_console *console = rig_console(&machine, SPRQ_TIER_BEST);
        sprq_image image = rig_frame(console, SPRQ_PIXEL_RGBA32, 1);
        for (size_t i = 0; i < image.pixels.size; i++)
            brightness[lcd] += i % 4 == 3 ? 0 : ((uint8_t *)image.pixels.data)[i];
        sprq_image_free(&image);
        sprq_console_destroy(console);
    }
    ck_assert(brightness[1] > brightness[0] / 4 && brightness[1] < brightness[0]);
    rig_destroy(&machine);
}

static void write_ports(sprq_console *console, const uint8_t (*writes)[2], size_t count) {
    for (size_t i = 0; i < count; i++)
        sprq_snes_write(console, 0x2100 + writes[i][0], writes[i][1]);
}

#define WRITE_PORTS(console, ...)                                                                  \
    write_ports(console, (const uint8_t[][2]){__VA_ARGS__},                                        \
                sizeof (const uint8_t[][2]){__VA_ARGS__} / 2)

TEST(the_snes_ports_latch_and_fill_memory) {
    rig machine = rig_create(RIG_SNES, 3);
    sprq_console *snes = rig_console(&machine, SPRQ_TIER_BEST);
    const uint8_t *vram = machine.blocks[VRAM].data, *cgram = machine.blocks[COLOURS].data,
                  *oam = machine.blocks[SPRITES].data;

    WRITE_PORTS(snes, {0x0F, 0x35}, {0x0F, 0x02}, {0x10, 0x99}, {0x10, 0x01});
    ck_assert_uint_eq(sprq_snes_get_register(snes, SPRQ_SNES_BG2HOFS), 0x235);
    ck_assert_uint_eq(sprq_snes_get_register(snes, SPRQ_SNES_BG2VOFS), 0x199);

    WRITE_PORTS(snes, {0x1B, 0x00}, {0x1B, 0xFF}, {0x1C, 0x00}, {0x1C, 0x03}); /* -256 * 3 */
    ck_assert_uint_eq(sprq_snes_read(snes, 0x2135), 0xFD);
    ck_assert_uint_eq(sprq_snes_read(snes, 0x2136), 0xFF);

    sprq_snes_set_register(snes, SPRQ_SNES_COLDATA, 0);
    WRITE_PORTS(snes, {0x32, 0xE1}, {0x32, 0x45});
    ck_assert_uint_eq(sprq_snes_get_register(snes, SPRQ_SNES_COLDATA), 1 << 10 | 5 << 5 | 1);

    /* A step of 32 words, after the high byte. */
    WRITE_PORTS(snes, {0x15, 0x81}, {0x16, 0x00}, {0x17, 0x10}, {0x18, 1}, {0x19, 2}, {0x18, 3});
    ck_assert_mem_eq(vram + 0x2000, "\1\2", 2);
    ck_assert_uint_eq(vram[0x2040], 3);

    WRITE_PORTS(snes, {0x21, 5}, {0x22, 0x34}, {0x22, 0x12}, {0x21, 5});
    ck_assert_mem_eq(cgram + 10, "\x34\x12", 2);
    ck_assert_uint_eq(sprq_snes_read(snes, 0x213B), 0x34);

    /* The low table takes whole words, and the high one single bytes. */
    uint8_t before = oam[10];
    WRITE_PORTS(snes, {0x02, 4}, {0x03, 0}, {0x04, 7}, {0x04, 8}, {0x04, (uint8_t)~before});
    ck_assert_mem_eq(oam + 8, "\7\10", 2);
    ck_assert_uint_eq(oam[10], before);
    WRITE_PORTS(snes, {0x02, 1}, {0x03, 1}, {0x04, 0x5A});
    ck_assert_uint_eq(oam[514], 0x5A);
    sprq_console_destroy(snes);
    rig_destroy(&machine);
}
