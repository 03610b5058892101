/* Converted pictures, loaded into a console's memory and drawn by its front end. */
#include "core/convert_support.h"
#include "sprq/gb.h"
#include "sprq/jcap.h"
#include "sprq/md.h"
#include "sprq/nes.h"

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

TEST(the_mega_drive_draws_a_converted_screen) {
    static uint8_t vram[SPRQ_MD_VRAM_SIZE], cram[SPRQ_MD_CRAM_SIZE], vsram[SPRQ_MD_VSRAM_SIZE];
    /* Plane A at C000 and B at E000, 32x32 cells; the sprites and scroll are at F000 and F400. */
    const uint8_t registers[SPRQ_MD_REGISTER_COUNT] = {0x04, 0x44, 0x30,       0,
                                                       0x07, 0x78, [13] = 0x3D};
    sprq_image image = random_picture(SPRQ_SYSTEM_MD, 256, 224, 600, 5);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_MD, .tile_base = 1));
    load(vram + 32, sprq_art_tiles(art));
    load(vram + 0xC000, sprq_art_map(art, 0));
    load(cram, sprq_art_palettes(art));
    sprq_md_desc desc = {sizeof desc, SPRQ_BYTES(vram), SPRQ_BYTES(cram), SPRQ_BYTES(vsram),
                         .registers = SPRQ_BYTES(registers)};
    sprq_console *console;
    ASSERT_OK(sprq_md_create(&desc, &console, &test_error));
    assert_console_shows(console, art, &image, 0xE0);
}

TEST(jcap_draws_a_converted_screen) {
    static uint8_t tiles[SPRQ_JCAP_TILES_SIZE], cells[SPRQ_JCAP_CELLS_SIZE],
        sat[SPRQ_JCAP_SAT_SIZE];
    sprq_image image = random_picture(SPRQ_SYSTEM_JCAP, 320, 240, 240, 6);
    sprq_art *art = convert(&image, DESC(.system = SPRQ_SYSTEM_JCAP));
    load(tiles, sprq_art_tiles(art));
    sprq_jcap_desc desc = {sizeof desc,
                           SPRQ_BYTES(tiles),
                           SPRQ_BYTES(cells),
                           sprq_art_map(art, 0),
                           SPRQ_BYTES(sat),
                           sprq_art_palettes(art),
                           .sprite_palettes = {sat, 16},
                           .map_columns = 40,
                           .map_rows = 30};
    sprq_console *console;
    ASSERT_OK(sprq_jcap_create(&desc, &console, &test_error));
    assert_console_shows(console, art, &image, 0xFF);
}
