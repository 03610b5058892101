/* Every console on any memory, through any calls. The best tier must draw what scalar draws, and
 * neither may allocate. */
#include "fuzz/target.h"

enum { LARGEST_STATE = 2048 };
enum { MD, NES, GB, JCAP, SMS, PCE, SNES, GBA, KINDS };
enum { REGISTERS, VRAM, SPRITES, COLOURS, MORE_COLOURS, TABLE, MORE_TILES, BLOCKS };

typedef struct machine {
    unsigned kind, options;
    sprq_buffer blocks[BLOCKS];
    sprq_console *consoles[2];
    sprq_image images[2];
    sprq_oam *oam;
} machine;

static int jcap_columns(const machine *m) {
    return 1 + (int)(m->options >> 8) % 64;
}

/* Each block repeats a few bytes of the input. */
static void take_memory(trial *t, machine *m) {
    size_t banks = m->options % 3 == SPRQ_GB_CGB ? 2 : 1;
    const size_t sizes[KINDS][BLOCKS] = {
        [MD] = {24, 65536, 640, 128, 80},
        [NES] = {1, 8192, 256, 32, 1024, 4096},
        [GB] = {12, 8192 * banks, 160, 64, 64},
        [JCAP] = {232, 8192, 256, 4096, 128, (size_t)jcap_columns(m) * 34 * 2, 8736},
        [SMS] = {11, 16384, 0, m->options & 1 ? 64 : 32},
        [PCE] = {40, 65536, 512, 1024, 1},
        [SNES] = {SPRQ_SNES_M7VOFS + 1, 65536, 544, 512},
        [GBA] = {SPRQ_GBA_REGISTERS_SIZE, 98304, 1024, 1024}};
    for (int i = 0; i < BLOCKS; i++) {
        sprq_buffer pattern = take_block(t), block = m->blocks[i] = spare(sizes[m->kind][i]);
        for (size_t at = 0; pattern.size > 0 && at < block.size; at += pattern.size)
            memcpy((char *)block.data + at, pattern.data, SPRQI_MIN(pattern.size, block.size - at));
        free(pattern.data);
    }
}

static sprq_status create(const machine *m, sprq_console **console, sprq_error *error) {
    sprq_bytes b[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        b[i] = BYTES(m->blocks[i]);
    sprq_md_desc md = {sizeof md,
                       b[VRAM],
                       b[COLOURS],
                       b[MORE_COLOURS],
                       b[REGISTERS],
                       m->options & 1 ? b[SPRITES] : (sprq_bytes){0},
                       m->options & 2 ? 4 : 8,
                       m->options & 4,
                       m->options & 8,
                       m->options & 16,
                       .mode_4 = m->options & 32};
    sprq_nes_desc nes = {sizeof nes, b[VRAM],    b[TABLE],
                         b[COLOURS], b[SPRITES], .mirroring = m->options % 5};
    sprq_gb_desc gb = {
        sizeof gb,    m->options % 3, b[VRAM],         b[SPRITES],
        b[REGISTERS], b[COLOURS],     b[MORE_COLOURS], .order_by_x = m->options & 256};
    sprq_jcap_desc jcap = {sizeof jcap,
                           b[VRAM],
                           b[MORE_TILES],
                           b[TABLE],
                           b[SPRITES],
                           b[COLOURS],
                           b[MORE_COLOURS],
                           b[REGISTERS],
                           .width = m->options & 1 ? (int)(m->options >> 1) % 321 : 0,
                           .map_columns = jcap_columns(m),
                           .late_parallax = m->options & 0x8000};
    sprq_sms_desc sms = {sizeof sms, m->options & 1, m->options & 2,
                         b[VRAM],    b[COLOURS],     b[REGISTERS]};
    sprq_pce_desc pce = {sizeof pce, b[VRAM],      b[SPRITES],
                         b[COLOURS], b[REGISTERS], b[MORE_COLOURS]};
    sprq_snes_desc snes = {sizeof snes,     m->options & 1,     m->options & 2,
                           m->blocks[VRAM], m->blocks[COLOURS], m->blocks[SPRITES]};
    sprq_gba_desc gba = {sizeof gba, m->options & 1, m->options & 4, m->options & 2,
                         b[VRAM],    b[COLOURS],     b[SPRITES],     b[REGISTERS]};
    return m->kind == MD     ? sprq_md_create(&md, console, error)
           : m->kind == NES  ? sprq_nes_create(&nes, console, error)
           : m->kind == GB   ? sprq_gb_create(&gb, console, error)
           : m->kind == JCAP ? sprq_jcap_create(&jcap, console, error)
           : m->kind == SMS  ? sprq_sms_create(&sms, console, error)
           : m->kind == PCE  ? sprq_pce_create(&pce, console, error)
           : m->kind == SNES ? sprq_snes_create(&snes, console, error)
                             : sprq_gba_create(&gba, console, error);
}

static bool hide_odd_slots(int slot, int x, int y, void *user) {
    (void)x, (void)y, (void)user;
    return slot % 2;
}

/* Channel by channel, as a host's correction usually is, unless `mixing` ties them together. */
static bool set_own_colours(trial *t, const machine *m, sprq_console *console, unsigned mixing) {
    const size_t codes[KINDS] = {[MD] = 0xEEE + 1,
                                 [NES] = 512,
                                 [GB] = m->options % 3 ? 32768 : 4,
                                 [JCAP] = 256,
                                 [SMS] = m->options & 1 ? 4096 : 64,
                                 [PCE] = 1024,
                                 [SNES] = 32768,
                                 [GBA] = 32768};
    sprq_buffer table = spare(codes[m->kind] * sizeof(sprq_rgba));
    for (unsigned code = 0; code < codes[m->kind]; code++)
        ((sprq_rgba *)table.data)[code] = (sprq_rgba){.r = (uint8_t)(code % 32 * 7 + mixing * code),
                                                      .g = (uint8_t)(code / 32 % 32 * 5),
                                                      .b = (uint8_t)(code / 1024 * 8)};
    bool is_set = ok(t, sprq_console_set_colours(console, BYTES(table), &t->error));
    REQUIRE(is_set || t->out_of_memory);
    free(table.data);
    return is_set;
}

/* One step: what to do, and three numbers for it. */
typedef struct step {
    unsigned action, byte;
    int first, second;
} step;

static sprq_status drive_mapper(const machine *m, sprq_console *console, step s,
                                sprq_error *error) {
    sprq_bytes chr = BYTES(m->blocks[VRAM]), bank = BYTES(m->blocks[TABLE]);
    sprq_bytes page = s.second & 1 ? (sprq_bytes){0} : BYTES(m->blocks[MORE_COLOURS]);
    switch (s.byte % 6) {
    case 0:
        return sprq_nes_map_chr(console, s.first % 17, s.second & 2 ? bank : page, error);
    case 1:
        chr.size /= 2;
        return sprq_nes_map_latched_chr(console, s.first % 3, chr, bank, s.second & 1, error);
    case 2:
        return sprq_nes_map_attributes(console, page, chr, error);
    case 3:
        return sprq_nes_map_nametable(console, s.first % 5, page, error);
    case 4:
        return sprq_nes_set_mirroring(console, (sprq_mirroring)(s.first % 6), error);
    default:
        sprq_nes_read_memory(console, (unsigned)s.first);
        return SPRQ_OK;
    }
}

static sprq_status drive_console(const machine *m, int which, step s, sprq_error *error) {
    sprq_console *console = m->consoles[which];
    const sprq_image *image = &m->images[which];
    uint8_t state[LARGEST_STATE];
    size_t state_size = s.first & 256 ? SPRQ_CONSOLE_STATE_SIZE : sprq_console_state_size(console);
    int line = s.first % 512 - 1, x = s.second % 512;
    switch (s.action) {
    case 0:
        return sprq_console_draw_lines(console, image, line, (int)s.byte % 32, error);
    case 1:
        return sprq_console_draw_part(console, image, line, x, x + (int)s.byte, error);
    case 2:
        return sprq_console_draw_until(console, image, line, x, error);
    case 3:
        return sprq_nes_catch_up(console, image, line, x, error);
    case 4:
        sprq_console_save_state(console, SPRQ_BUFFER(state), NULL);
        state[s.byte % state_size] = (uint8_t)s.first;
        state[(s.byte + 1) % state_size] ^= (uint8_t)s.second;
        return sprq_console_load_state(console, (sprq_bytes){state, state_size}, error);
    case 5:
        sprq_nes_write(console, 0x2000 + s.first, (uint8_t)s.byte);
        sprq_console_note_write(console, (unsigned)s.first);
        sprq_snes_set_register(console, (sprq_snes_register)(s.first % 64), (unsigned)s.second);
        break;
    case 6:
        sprq_console_hide_layers(console, (unsigned)s.first);
        sprq_console_lift_limits(console, s.byte & 1);
        sprq_console_filter_sprites(console, s.byte & 2 ? hide_odd_slots : NULL, NULL);
        if (s.byte & 4)
            sprq_console_begin_frame(console);
        if (s.byte & 8)
            sprq_nes_latch_scroll(console);
        if (s.byte & 16)
            sprq_nes_read_status(console);
        if (s.byte & 32)
            sprq_console_clear_flags(console);
        if (s.byte & 64)
            sprq_console_reset(console);
        break;
    case 7:
        sprq_nes_set_registers(console, (sprq_nes_registers){(uint8_t)s.byte, 0x1E,
                                                             (uint16_t)s.first, (uint16_t)s.second,
                                                             (uint8_t)s.first, s.byte & 1});
        break;
    case 12:
        return drive_mapper(m, console, s, error);
    default:
        break;
    }
    return SPRQ_OK;
}

static void drive_memory(trial *t, machine *m, step s) {
    uint8_t state[SPRQ_OAM_STATE_SIZE];
    sprq_buffer block = m->blocks[s.second % BLOCKS];
    if (s.action == 8 && m->oam) {
        sprq_oam_start_dma(m->oam, (uint8_t)s.first, s.first >> 8, NULL);
        sprq_oam_save_state(m->oam, SPRQ_BUFFER(state), NULL);
        state[s.second % sizeof state] ^= (uint8_t)s.byte;
        ok(t, sprq_oam_load_state(m->oam, SPRQ_BYTES(state), &t->error));
        sprq_oam_run_dma(m->oam, s.second);
    } else if (s.action == 8 && m->kind == SNES) {
        for (int i = 0; i < 2; i++) {
            sprq_snes_write(m->consoles[i], 0x2100 + s.first % 64, (uint8_t)s.byte);
            sprq_snes_read(m->consoles[i], 0x2100 + s.second % 64);
        }
    } else if (s.action > 8 && block.size > 0) {
        ((uint8_t *)block.data)[s.first % block.size] = (uint8_t)s.byte;
    }
}

static void drive(trial *t, machine *m) {
    size_t before = bytes_allocated;
    for (int steps = 0; steps < 64 && t->input.size > 0; steps++) {
        step s = {.action = take_byte(t) % 13};
        s.byte = take_byte(t);
        s.first = (int)take_word(t);
        s.second = (int)take_word(t);
        drive_memory(t, m, s);
        for (int i = 0; i < 2; i++)
            ok(t, drive_console(m, i, s, &t->error));
    }
    REQUIRE(bytes_allocated == before);
    sprq_buffer pixels = m->images[0].pixels;
    REQUIRE(memcmp(pixels.data, m->images[1].pixels.data, pixels.size) == 0);
    REQUIRE(sprq_console_get_flags(m->consoles[0]).status ==
            sprq_console_get_flags(m->consoles[1]).status);
    keep(t, pixels.data, pixels.size);
}

void fuzz_consoles(trial *t) {
    machine m = {.kind = take_byte(t) % KINDS};
    m.options = take_word(t);
    unsigned output = take_byte(t);
    sprq_pixel_format format = output % 16 % SPRQ_PIXEL_FORMAT_COUNT;
    take_memory(t, &m);
    sprq_oam_desc oam = {sizeof oam, m.kind == NES ? SPRQ_SYSTEM_NES : SPRQ_SYSTEM_CGB,
                         .table = m.blocks[SPRITES]};
    int scale = (m.kind >= SNES && m.options & 2 ? 2 : 1) + (int)(output >> 7);
    bool ready = (m.kind != NES && m.kind != GB) || ok(t, sprq_oam_create(&oam, &m.oam, &t->error));
    for (int i = 0; i < 2 && ready; i++) {
        size_t before = bytes_allocated;
        ready = ok(t, create(&m, &m.consoles[i], &t->error));
        REQUIRE(bytes_allocated - before < (m.kind < SNES ? 128U : 192U) << 10);
        for (size_t name = 0; m.kind == SNES && name < m.blocks[REGISTERS].size; name++)
            sprq_snes_set_register(m.consoles[i], (sprq_snes_register)name,
                                   ((const uint8_t *)m.blocks[REGISTERS].data)[name]);
        if (ready && output & 16)
            ready = set_own_colours(t, &m, m.consoles[i], output >> 5 & 1);
        sprq_console_set_scale(m.consoles[i], scale, NULL);
        sprq_size size = sprq_console_size(m.consoles[i]);
        ready = ready && ok(t, sprq_image_create(size.width * scale, size.height * scale, format,
                                                 (sprq_bytes){0}, &m.images[i], &t->error));
    }
    if (ready && ok(t, sprq_console_set_tier(m.consoles[0], SPRQ_TIER_SCALAR, &t->error)))
        drive(t, &m);
    sprq_oam_destroy(m.oam);
    for (int i = 0; i < 2; i++) {
        sprq_console_destroy(m.consoles[i]);
        sprq_image_free(&m.images[i]);
    }
    for (int i = 0; i < BLOCKS; i++)
        free(m.blocks[i].data);
}
