/* Follows the snippets of emulators.md, consoles.md and shadow-oam.md, and uses each as told. */
#include <assert.h>
#include <string.h>

static const uint32_t white = 0xFFFFFFFF;

static void use_gameboy(void) {
    static gameboy gb;
    sprq_oam *oam;
    assert(gameboy_start(&gb, NULL) == SPRQ_OK);
    sprq_oam_desc desc = {.struct_size = sizeof desc,
                          .system = SPRQ_SYSTEM_GB,
                          .table = SPRQ_BUFFER(gb.oam),
                          .console = gb.ppu};
    assert(sprq_oam_create(&desc, &oam, NULL) == SPRQ_OK);
    const sprq_sprite sprite = {.x = 8, .y = 4, .width = 8, .height = 8, .tile = 1};
    memset(gb.vram + 16, 0xFF, 16);
    gb.io[0x40] = 0x93;
    gb.io[0x48] = 0xE4;
    assert(show_sprites(oam, &sprite, 1, NULL) == SPRQ_OK);
    gameboy_draw_line(&gb, 4);
    assert(gb.pixels[4][7] == white && gb.pixels[4][8] != white);

    int bar_height = 16;
    gameboy_state state;
    hide_status_bar_sprites(gb.ppu, &bar_height);
    gameboy_start_line(&gb, 0);
    gameboy_write_io(&gb, 70, 33, 0x47, 0xFF);
    assert(show_sprites(oam, &sprite, 1, NULL) != SPRQ_OK);
    gameboy_save(&gb, oam, &state);
    gameboy_start_line(&gb, 144);
    assert(gb.pixels[4][8] == white && gb.pixels[70][32] == white && gb.pixels[70][33] != white);

    sprq_oam_start_dma(oam, 0xC0, 0, NULL);
    assert(!gameboy_can_reach(oam, 0xC000) && gameboy_can_reach(oam, 0xFF80));
    assert(gameboy_load(&gb, oam, &state, NULL) == SPRQ_OK && gameboy_can_reach(oam, 0xC000));
    gb.io[0x47] = 0;
    gameboy_start_line(&gb, 144);
    assert(gb.pixels[70][33] == white);
    sprq_oam_destroy(oam);
    sprq_console_destroy(gb.ppu);
}

/* Two white sprites in one place, which in interlace mode 2 start on line 1. */
static void use_megadrive(void) {
    static megadrive md = {
        .registers = {[0] = 4, [1] = 0x44, [2] = 0x30, [4] = 6, [5] = 0x78, [12] = 0x87},
        .cram = {[15] = 0xEEE},
        .sprite_cache = {{257, 1}, {257, 0}},
        .vram = {[0x7802] = 1, 128, [0x7806] = 1, 128}};
    uint32_t row[320];
    memset(md.vram + 32, 0xFF, 64);
    assert(megadrive_start(&md, NULL) == SPRQ_OK);
    for (int field = 0; field < 2; field++) {
        megadrive_draw_line(&md, 0, field, row);
        assert((row[0] == white) == field);
    }
    assert(megadrive_read_sprite_status(&md) == 0x20);
    assert(megadrive_read_sprite_status(&md) == 0);
    sprq_console_destroy(md.vdp);
}

/* Sprite 0 spans lines 50 to 57, and the patterns turn solid once line 54 has fetched it. */
static void use_nes(void) {
    static uint8_t blank[8192], solid[4096], oam[256] = {49, 0, 0, 100}, pixels[240][256];
    nes machine = {.screen = {SPRQ_BUFFER(pixels), 256, 240, .format = SPRQ_PIXEL_NATIVE8},
                   .line = -1,
                   .dot = 1};
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = SPRQ_BYTES(blank),
                          .nametables = SPRQ_BYTES(blank),
                          .palette = SPRQ_BYTES(blank),
                          .oam = SPRQ_BYTES(oam)};
    memset(solid, 0xFF, sizeof solid);
    memset(oam + 4, 0xFF, sizeof oam - 4);
    assert(sprq_nes_create(&desc, &machine.ppu, NULL) == SPRQ_OK);
    nes_write_port(&machine, SPRQ_PPUMASK, 0x1E);
    machine.line = 54;
    nes_switch_patterns(&machine, 0, solid);
    machine.line = 55;
    machine.dot = 90;
    assert(nes_read_status(&machine, false) == 0);
    machine.dot = 110;
    assert(nes_read_status(&machine, false) == 0x40);
    sprq_console_destroy(machine.ppu);
}

int main(void) {
    use_gameboy();
    use_megadrive();
    use_nes();
    return 0;
}
