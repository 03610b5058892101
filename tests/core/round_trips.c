/* On every system, converted art is put in video memory, and drawn as the picture it came from. */
#include "core/convert_support.h"
#include "sprq/sprq.h"

static struct {
    uint8_t vram[SPRQ_GBA_VRAM_SIZE], palette[4096], table[SPRQ_SAT_MAX_SIZE];
    uint8_t registers[SPRQ_GBA_REGISTERS_SIZE], spare[SPRQ_JCAP_CELLS_SIZE];
} memory;

enum { MAP_AT = 0x3800, SMS_TABLE_AT = 0x3F00, MD_TABLE_AT = 0xF000, GB_MAP_AT = 0x1800 };

/* Where each system's parts go, as the registers below say. */
static const struct {
    int width, height;
    int sprite_tiles_at, sprite_palettes_at;
    int exact_bits; /* of each channel */
    uint8_t registers[28];
} systems[SPRQ_SYSTEM_COUNT] = {
    [SPRQ_SYSTEM_NES] = {256, 240, 0, 16, 0xFF, {0}},
    [SPRQ_SYSTEM_GB] = {256, 144, 0, 64, 0xF8, {0x93}},
    [SPRQ_SYSTEM_CGB] = {256, 144, 0, 64, 0xF8, {0x93}},
    [SPRQ_SYSTEM_SMS] = {256, 192, 0, 16, 0xC0, {0x04, 0x40, 0xFF, 0xFF, 0xFF, 0xFF, 0xFB}},
    [SPRQ_SYSTEM_GG] = {256, 192, 0, 32, 0xF0, {0x04, 0x40, 0xFF, 0xFF, 0xFF, 0xFF, 0xFB}},
    [SPRQ_SYSTEM_MD] = {256, 224, 0, 0, 0xE0, {0x04, 0x44, 0x30, 0, 0x07, 0x78, [13] = 0x3D}},
    [SPRQ_SYSTEM_SNES] = {256, 224, 0, 256, 0xF8, {0}},
    [SPRQ_SYSTEM_GBA] = {256, 160, 0x10000, 512, 0xF8, {0x40, 0x11, [9] = MAP_AT / 2048}},
    [SPRQ_SYSTEM_PCE] = {256, 224, 0, 512, 0xE0, {[10] = 0xC0, [22] = 31, [26] = 223}},
    [SPRQ_SYSTEM_JCAP] = {320, 240, 0, 1024, 0xFF, {0}}};

static void load(uint8_t *to, sprq_bytes part) {
    if (part.size > 0)
        memcpy(to, part.data, part.size);
}

static sprq_bytes from(const uint8_t *start, size_t size) {
    return (sprq_bytes){start, size};
}

static sprq_console *make_snes(bool sprites) {
    sprq_snes_desc desc = {sizeof desc, .vram = SPRQ_BUFFER(memory.vram),
                           .cgram = SPRQ_BUFFER(memory.palette), .oam = SPRQ_BUFFER(memory.table)};
    sprq_console *console;
    ASSERT_OK(sprq_snes_create(&desc, &console, &test_error));
    sprq_snes_set_register(console, SPRQ_SNES_INIDISP, 15);
    sprq_snes_set_register(console, SPRQ_SNES_BGMODE, 1);
    sprq_snes_set_register(console, SPRQ_SNES_BG1SC, MAP_AT / 512);
    sprq_snes_set_register(console, SPRQ_SNES_BG1VOFS, 0x3FF); /* the first line shown is line 1 */
    sprq_snes_set_register(console, SPRQ_SNES_TM, sprites ? 16 : 1);
    return console;
}

static sprq_console *make_console(sprq_system system, bool sprites) {
    sprq_bytes vram = SPRQ_BYTES(memory.vram), palette = SPRQ_BYTES(memory.palette),
               table = SPRQ_BYTES(memory.table), registers = SPRQ_BYTES(memory.registers),
               map = from(memory.vram + MAP_AT, 4096);
    sprq_nes_desc nes = {sizeof nes, from(memory.vram, 8192), map, palette, .oam = table};
    sprq_gb_desc gb = {
        sizeof gb, system == SPRQ_SYSTEM_CGB ? SPRQ_GB_CGB : SPRQ_GB_DMG, vram, table, registers,
        palette,   .object_palettes = from(memory.palette + 64, 64)};
    sprq_sms_desc sms = {sizeof sms, system == SPRQ_SYSTEM_GG, true, vram, palette, registers};
    sprq_md_desc md = {sizeof md, vram, palette, SPRQ_BYTES(memory.spare), .registers = registers};
    sprq_gba_desc gba = {sizeof gba, .vram = vram, palette, table, registers};
    sprq_pce_desc pce = {sizeof pce, vram, table, palette, .registers = registers};
    sprq_jcap_desc jcap = {sizeof jcap,
                           vram,
                           vram,
                           map,
                           table,
                           from(memory.palette, 1024),
                           from(memory.palette + 1024, 128),
                           .map_columns = 40,
                           .map_rows = 30};
    sprq_console *console = system == SPRQ_SYSTEM_SNES ? make_snes(sprites) : NULL;
    if (!console)
        ASSERT_OK(system == SPRQ_SYSTEM_NES   ? sprq_nes_create(&nes, &console, &test_error)
                  : system <= SPRQ_SYSTEM_CGB ? sprq_gb_create(&gb, &console, &test_error)
                  : system <= SPRQ_SYSTEM_GG  ? sprq_sms_create(&sms, &console, &test_error)
                  : system == SPRQ_SYSTEM_MD  ? sprq_md_create(&md, &console, &test_error)
                  : system == SPRQ_SYSTEM_GBA ? sprq_gba_create(&gba, &console, &test_error)
                  : system == SPRQ_SYSTEM_PCE ? sprq_pce_create(&pce, &console, &test_error)
                                              : sprq_jcap_create(&jcap, &console, &test_error));
    sprq_nes_write(console, SPRQ_PPUMASK, 0x1E);
    sprq_console_hide_layers(console, sprites ? SPRQ_HIDE_SPRITES - 1 : SPRQ_HIDE_SPRITES);
    return console;
}

static void assert_draws(sprq_system system, bool sprites, sprq_image expected) {
    memcpy(memory.registers, systems[system].registers, sizeof systems[system].registers);
    if (system == SPRQ_SYSTEM_GB) {
        memory.registers[SPRQ_GB_BGP] = memory.palette[0];
        memory.registers[SPRQ_GB_OBP0] = memory.palette[64];
    }
    sprq_console *console = make_console(system, sprites);
    sprq_size size = sprq_console_size(console);
    sprq_image frame = blank_picture(size.width, size.height);
    ASSERT_OK(sprq_console_draw_frame(console, &frame, &test_error));
    expected.width = expected.width < size.width ? expected.width : size.width;
    for (int y = 0; y < expected.height; y++) /* the backdrop shows where the sheet is clear */
        for (int x = 0; x < expected.width; x++)
            picture_pixel(&frame, x, y)->a = picture_pixel(&expected, x, y)->a;
    assert_shows(&frame, &expected, systems[system].exact_bits);
    sprq_image_free(&frame);
    sprq_console_destroy(console);
    memset(&memory, 0, sizeof memory);
}

TEST(every_system_draws_a_converted_picture) {
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        /* The PC Engine's map starts its memory, and the Mega Drive's other plane shows tile 0. */
        int tile_base = system == SPRQ_SYSTEM_PCE ? 64 : system == SPRQ_SYSTEM_MD;
        bool is_gb = system == SPRQ_SYSTEM_GB || system == SPRQ_SYSTEM_CGB;
        int map_at = system == SPRQ_SYSTEM_PCE  ? 0
                     : system == SPRQ_SYSTEM_MD ? 0xC000
                     : is_gb                    ? GB_MAP_AT
                                                : MAP_AT;
        sprq_image image =
            random_picture(system, systems[system].width, systems[system].height, 200, system);
        sprq_art *art = convert(&image, DESC(.system = system, .tile_base = tile_base));
        load(memory.vram + 32 * tile_base, sprq_art_tiles(art));
        load(memory.vram + map_at, sprq_art_map(art, 0));
        load(memory.vram + map_at + (is_gb ? SPRQ_GB_BANK_SIZE : 960), sprq_art_attributes(art, 0));
        load(memory.palette, sprq_art_palettes(art));
        assert_draws(system, false, image);
        sprq_art_destroy(art);
        sprq_image_free(&image);
    }
}

static void pack_frame(sprq_system system, const sprq_mappings *mappings, int left, int top) {
    sprq_sprite sprites[SPRQ_SAT_MAX_SPRITES];
    size_t count = mappings->frames[0].count;
    for (size_t i = 0; i < count; i++) {
        sprq_piece p = mappings->pieces[mappings->frames[0].first + i];
        sprites[i] = (sprq_sprite){
            (int16_t)(p.x + left), (int16_t)(p.y + top), p.width, p.height, p.tile, p.flags,
            .palette = p.palette};
    }
    uint8_t *table = system == SPRQ_SYSTEM_MD ? memory.vram + MD_TABLE_AT
                     : system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG
                         ? memory.vram + SMS_TABLE_AT
                         : memory.table;
    sprq_sat_desc sat = {.struct_size = sizeof sat, .system = system};
    ASSERT_OK(sprq_sat_pack(&sat, sprites, count, (sprq_buffer){table, SPRQ_SAT_MAX_SIZE}, NULL,
                            &test_error));
}

TEST(every_system_draws_a_cut_sheet) {
    enum { WIDE = 32, HIGH = 24, LEFT = 16, TOP = 16 };
    for (sprq_system system = 0; system < SPRQ_SYSTEM_COUNT; system++) {
        /* The Game Gear's sprites are placed within what its screen shows. */
        int left = LEFT + 48 * (system == SPRQ_SYSTEM_GG),
            top = TOP + 24 * (system == SPRQ_SYSTEM_GG);
        sprq_image figure = blank_picture(WIDE, HIGH),
                   expected = blank_picture(left + WIDE, top + HIGH);
        picture_rules rules = console_rules[system];
        rules.palettes = 1;
        picture_fill(&figure, rules, 9, system);
        sprq_rgba first = *picture_pixel(&figure, 0, 0);
        for (int y = 0; y < HIGH; y++)
            for (int x = 0; x < WIDE; x++) {
                sprq_rgba *pixel = picture_pixel(&figure, x, y);
                if (memcmp(pixel, &first, 3) == 0 || (x * x + 3 * y) % 11 == 0)
                    pixel->a = 0;
                *picture_pixel(&expected, left + x, top + y) = *pixel;
            }
        sprq_sheet_desc desc = {.struct_size = sizeof desc, .system = system, .has_pivot = true};
        sprq_sheet *sheet;
        ASSERT_OK(sprq_sheet_cut(&desc, &figure, &sheet, &test_error));
        load(memory.vram + systems[system].sprite_tiles_at, sprq_sheet_tiles(sheet));
        load(memory.palette + systems[system].sprite_palettes_at, sprq_sheet_palettes(sheet));
        pack_frame(system, sprq_sheet_mappings(sheet), LEFT, TOP);
        assert_draws(system, true, expected);
        sprq_sheet_destroy(sheet);
        sprq_image_free(&figure);
        sprq_image_free(&expected);
    }
}
