/* Converted pictures, loaded into a console's memory and drawn by its front end. */
#include "core/convert_support.h"
#include "sprq/gb.h"
#include "sprq/gba.h"
#include "sprq/nes.h"
#include "sprq/sheet.h"
#include "sprq/snes.h"

static void load(uint8_t *memory, sprq_bytes part) {
    memcpy(memory, part.data, part.size);
}

static void assert_console_shows(sprq_console *console, sprq_art *art, sprq_image *image,
                                 int mask) {
    sprq_size size = sprq_console_size(console);
    sprq_image frame = blank_picture(size.width, size.height);
    ASSERT_OK(sprq_console_draw_frame(console, &frame, &test_error));
    if (size.width < image->width)
        image->width = size.width;
    assert_shows(&frame, image, mask);
    sprq_image_free(&frame);
    sprq_console_destroy(console);
    sprq_art_destroy(art);
    sprq_image_free(image);
}

TEST(the_nes_draws_a_converted_screen) {
    static uint8_t chr[SPRQ_NES_CHR_SIZE], nametables[2048], palette[32], oam[256];
    sprq_image image = random_picture(SPRQ_SYSTEM_NES, 256, 240, 240, 3);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_NES, .tile_base = 16));
    load(chr + 16 * 16, sprq_art_tiles(art));
    load(nametables, sprq_art_map(art, 0));
    load(nametables + 960, sprq_art_attributes(art, 0));
    load(palette, sprq_art_palettes(art));
    sprq_nes_desc desc = {sizeof desc, SPRQ_BYTES(chr), SPRQ_BYTES(nametables), SPRQ_BYTES(palette),
                          .oam = SPRQ_BYTES(oam)};
    sprq_console *console;
    ASSERT_OK(sprq_nes_create(&desc, &console, &test_error));
    sprq_nes_write(console, SPRQ_PPUMASK, 0x0A);
    assert_console_shows(console, art, &image, 0xFF);
}

TEST(the_game_boys_draw_a_converted_screen_from_both_banks) {
    for (int colour = 0; colour <= 1; colour++) {
        static uint8_t vram[2 * SPRQ_GB_BANK_SIZE], oam[SPRQ_GB_OAM_SIZE], palettes[64];
        sprq_system system = colour ? SPRQ_SYSTEM_CGB : SPRQ_SYSTEM_GB;
        sprq_image image = random_picture(system, 256, 144, colour ? 480 : 256, 4);
        sprq_art *art = convert(&image, DESC(.system = system));
        sprq_bytes tiles = sprq_art_tiles(art);
        ck_assert_int_eq(tiles.size > 4096, colour);
        load(vram, (sprq_bytes){tiles.data, colour ? 4096 : tiles.size});
        load(vram + 0x1800, sprq_art_map(art, 0));
        load(palettes, sprq_art_palettes(art));
        if (colour) {
            memcpy(vram + SPRQ_GB_BANK_SIZE, (const uint8_t *)tiles.data + 4096, tiles.size - 4096);
            load(vram + SPRQ_GB_BANK_SIZE + 0x1800, sprq_art_attributes(art, 0));
        }
        uint8_t registers[SPRQ_GB_REGISTER_COUNT] = {0x91, [SPRQ_GB_BGP] = palettes[0]};
        sprq_gb_desc desc = {sizeof desc,
                             colour ? SPRQ_GB_CGB : SPRQ_GB_DMG,
                             SPRQ_BYTES(vram),
                             SPRQ_BYTES(oam),
                             SPRQ_BYTES(registers),
                             SPRQ_BYTES(palettes),
                             .object_palettes = SPRQ_BYTES(palettes)};
        sprq_console *console;
        ASSERT_OK(sprq_gb_create(&desc, &console, &test_error));
        assert_console_shows(console, art, &image, 0xF8);
    }
}

TEST(the_gba_draws_an_affine_map_and_both_kinds_of_bitmap) {
    static uint8_t vram[SPRQ_GBA_VRAM_SIZE], palette[SPRQ_GBA_PALETTE_SIZE], oam[SPRQ_GBA_OAM_SIZE];
    for (uint8_t mode = 2; mode <= 4; mode++) {
        /* Layer 2, unscaled. As an affine layer it has a map of 32x32 cells at 0x8000. */
        const uint8_t registers[0x60] = {mode, 4, [0x0D] = 0x50, [0x21] = 1, [0x27] = 1};
        sprq_image image = random_picture(SPRQ_SYSTEM_GBA, mode == 2 ? 256 : 240, 160, 48, mode);
        sprq_art *art =
            convert(&image, DESC(.system = SPRQ_SYSTEM_GBA, .depth = mode == 3 ? 16 : 8,
                                 .mode = mode == 2 ? SPRQ_MODE_AFFINE : SPRQ_MODE_BITMAP));
        if (mode == 2)
            load(vram, sprq_art_tiles(art));
        load(vram + (mode == 2 ? 0x8000 : 0), sprq_art_map(art, 0));
        if (mode != 3)
            load(palette, sprq_art_palettes(art));
        sprq_gba_desc desc = {.struct_size = sizeof desc,
                              .vram = SPRQ_BYTES(vram),
                              .palette = SPRQ_BYTES(palette),
                              .oam = SPRQ_BYTES(oam),
                              .registers = SPRQ_BYTES(registers)};
        sprq_console *console;
        ASSERT_OK(sprq_gba_create(&desc, &console, &test_error));
        assert_console_shows(console, art, &image, 0xF8);
    }
}

static uint8_t snes_vram[SPRQ_SNES_VRAM_SIZE], snes_cgram[SPRQ_SNES_CGRAM_SIZE];
static uint8_t snes_oam[SPRQ_SNES_OAM_SIZE];

static sprq_console *snes_showing(unsigned layers) {
    sprq_snes_desc desc = {.struct_size = sizeof desc,
                           .vram = SPRQ_BUFFER(snes_vram),
                           .cgram = SPRQ_BUFFER(snes_cgram),
                           .oam = SPRQ_BUFFER(snes_oam)};
    sprq_console *console;
    ASSERT_OK(sprq_snes_create(&desc, &console, &test_error));
    sprq_snes_set_register(console, SPRQ_SNES_INIDISP, 15);
    sprq_snes_set_register(console, SPRQ_SNES_TM, layers);
    return console;
}

TEST(the_snes_draws_a_converted_mode_7_map) {
    sprq_image image = random_picture(SPRQ_SYSTEM_SNES, 256, 224, 48, 7);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_SNES, .mode = SPRQ_MODE_AFFINE,
                                         .screen_width = 1024, .screen_height = 1024, .pad = true));
    sprq_bytes halves[2] = {sprq_art_map(art, 0), sprq_art_tiles(art)};
    for (size_t half = 0; half < 2; half++)
        for (size_t i = 0; i < halves[half].size; i++)
            snes_vram[2 * i + half] = ((const uint8_t *)halves[half].data)[i];
    load(snes_cgram, sprq_art_palettes(art));
    sprq_console *console = snes_showing(1);
    sprq_snes_set_register(console, SPRQ_SNES_BGMODE, 7);
    sprq_snes_set_register(console, SPRQ_SNES_M7A, 256);
    sprq_snes_set_register(console, SPRQ_SNES_M7D, 256);
    sprq_snes_set_register(console, SPRQ_SNES_M7VOFS, 0x1FFF); /* the first line shown is line 1 */
    assert_console_shows(console, art, &image, 0xF8);
}

TEST(the_snes_draws_each_frame_of_a_streamed_sheet) {
    enum { WIDE = 72, HIGH = 40, FRAMES = 3, BASE = 48 };
    sprq_image image = blank_picture(WIDE, HIGH * FRAMES), screen = blank_picture(256, 224);
    picture_fill(&image, (picture_rules){.palettes = 1, .colours = 15}, 99, 1);
    sprq_sheet_desc desc = {.struct_size = sizeof desc,
                            .system = SPRQ_SYSTEM_SNES,
                            .frame_height = HIGH,
                            .dplc = true,
                            .tile_base = BASE,
                            .has_pivot = true};
    sprq_sheet *sheet;
    ASSERT_OK(sprq_sheet_cut(&desc, &image, &sheet, &test_error));
    load(snes_cgram + 256, sprq_sheet_palettes(sheet));
    sprq_console *console = snes_showing(16);
    const sprq_mappings *mappings = sprq_sheet_mappings(sheet);
    for (int frame = 0; frame < FRAMES; frame++) {
        sprq_tile_copy copies[32];
        sprq_sprite sprites[SPRQ_SAT_MAX_SPRITES];
        size_t count;
        ASSERT_OK(sprq_dplc_copies(sprq_sheet_dplc(sheet), frame, 32 * BASE, copies, 32, &count,
                                   &test_error));
        for (size_t i = 0; i < count; i++)
            memcpy(snes_vram + copies[i].destination,
                   (const uint8_t *)sprq_sheet_tiles(sheet).data + copies[i].source,
                   copies[i].size);
        for (count = 0; count < mappings->frames[frame].count; count++) {
            sprq_piece p = mappings->pieces[mappings->frames[frame].first + count];
            sprites[count] = (sprq_sprite){p.x, p.y, p.width, p.height, p.tile, .flags = p.flags};
        }
        sprq_sat_desc sat = {.struct_size = sizeof sat, .system = SPRQ_SYSTEM_SNES};
        ASSERT_OK(sprq_sat_pack(&sat, sprites, count, SPRQ_BUFFER(snes_oam), NULL, &test_error));
        ASSERT_OK(sprq_console_draw_frame(console, &screen, &test_error));
        sprq_image expected = image;
        expected.pixels.data = picture_pixel(&image, 0, frame * HIGH);
        expected.height = HIGH;
        assert_shows(&screen, &expected, 0xF8);
    }
    sprq_console_destroy(console);
    sprq_sheet_destroy(sheet);
    sprq_image_free(&image);
    sprq_image_free(&screen);
}
