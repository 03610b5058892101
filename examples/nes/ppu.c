/* All that an emulator needs round libsprq: catch up, make the access, and pass it on. */
#include "ppu.h"

#include "mapper.h"

enum { PRE_RENDER_LINE = -1, VBLANK_LINE = 241, LAST_LINE = 260, LAST_DOT = 340 };
enum { PATTERN_DOT = 5, SPRITES_DOT = 256, NEXT_LINE_DOT = 320 }; /* when fetches start */
enum { OAMADDR = 0x2003, NMI_ON = 0x80, RENDERING = 0x18, GREYSCALE = 0x01 };
enum { SPRITE_TABLE = 0x08, BACKGROUND_TABLE = 0x10, TALL_SPRITES = 0x20 };
enum { SECOND_TABLE = 0x1000, NAMETABLES = 0x2000, PALETTE = 0x3F00 };

/* It cannot fail: the screen is the right size. */
void ppu_catch_up(machine *nes) {
    sprq_nes_catch_up(nes->ppu, &nes->screen, nes->state.line, nes->state.dot, NULL);
}

static bool is_fetching(const machine *nes) {
    return nes->state.ppu_mask & RENDERING && nes->state.line < SCREEN_HEIGHT;
}

/* Uploads that go on with the screen off stay whole; others end before they can be seen. */
static void end_transfer_if_shown(machine *nes) {
    if (is_fetching(nes))
        sprq_tile_mods_flush(nes->tiles);
}

/* Whether the pattern fetch that starts now moves from the first table to the second. Tall sprites
 * are taken to be in the second, as the empty places in a line's list are. */
static bool enters_second_table(const machine_state *s) {
    bool sprites = s->ppu_control & (SPRITE_TABLE | TALL_SPRITES);
    bool background = s->ppu_control & BACKGROUND_TABLE;
    if (s->dot == PATTERN_DOT)
        return background && s->line == PRE_RENDER_LINE;
    return sprites != background && s->dot == (sprites ? SPRITES_DOT : NEXT_LINE_DOT) + PATTERN_DOT;
}

void ppu_tick(machine *nes) {
    machine_state *s = &nes->state;
    if (s->line == PRE_RENDER_LINE && s->dot == LAST_DOT - 3 && s->odd_frame &&
        s->ppu_mask & RENDERING)
        s->dot++; /* every other frame is a dot short */
    if (++s->dot > LAST_DOT) {
        s->dot = 0;
        s->line = s->line < LAST_LINE ? s->line + 1 : PRE_RENDER_LINE;
    }
    if (s->dot % 8 == PATTERN_DOT && is_fetching(nes) && enters_second_table(s))
        mapper_count_line(nes);
    if (s->dot != 1)
        return;
    if (s->line == PRE_RENDER_LINE) {
        s->in_vblank = false;
        s->odd_frame = !s->odd_frame;
        end_transfer_if_shown(nes);
        ppu_catch_up(nes);
    } else if (s->line == SCREEN_HEIGHT) {
        ppu_catch_up(nes);
        nes->frame_done = true;
    } else if (s->line == VBLANK_LINE) {
        s->in_vblank = !s->vblank_missed;
        s->vblank_missed = false;
    }
}

bool ppu_wants_nmi(const machine *nes) {
    return nes->state.in_vblank && nes->state.ppu_control & NMI_ON;
}

static uint8_t *name_at(machine *nes, unsigned address) {
    static const uint8_t pages[][4] = {[SPRQ_MIRRORING_HORIZONTAL] = {0, 0, 1, 1},
                                       [SPRQ_MIRRORING_VERTICAL] = {0, 1, 0, 1},
                                       [SPRQ_MIRRORING_SINGLE_A] = {0, 0, 0, 0},
                                       [SPRQ_MIRRORING_SINGLE_B] = {1, 1, 1, 1},
                                       [SPRQ_MIRRORING_FOUR_SCREEN] = {0, 1, 2, 3}};
    unsigned page = pages[nes->mirroring][address >> 10 & 3];
    return &nes->state.nametables[page * SPRQ_NES_PAGE_SIZE + address % SPRQ_NES_PAGE_SIZE];
}

static int chr_ram_address(const machine *nes, unsigned address) {
    return nes->chr_ram_pages[address >> 10 & 7] << 10 | (int)(address % SPRQ_NES_PAGE_SIZE);
}

static uint8_t *palette_at(machine *nes, unsigned address) {
    return &nes->state.palette[address & (address & 3 ? 31 : 15)];
}

static unsigned data_address(const machine *nes) {
    return sprq_nes_get_registers(nes->ppu).v & 0x3FFF;
}

/* Between fetches, the cartridge sees the address that the game sets. */
static void pass_on(machine *nes, unsigned port, uint8_t value) {
    unsigned before = data_address(nes);
    sprq_nes_write(nes->ppu, port, value);
    if (~before & data_address(nes) & SECOND_TABLE && !is_fetching(nes))
        mapper_count_line(nes);
}

/* Reads come a turn late, but for the palette's. */
static uint8_t read_data(machine *nes) {
    machine_state *s = &nes->state;
    unsigned address = data_address(nes), value = s->ppu_buffer;
    if (address >= PALETTE)
        value = (s->ppu_bus & 0xC0) |
                (*palette_at(nes, address) & (s->ppu_mask & GREYSCALE ? 0x30 : 0x3F));
    s->ppu_buffer = sprq_nes_read_memory(nes->ppu, address);
    pass_on(nes, SPRQ_PPUDATA, 0);
    return value;
}

static void write_data(machine *nes, uint8_t value) {
    unsigned address = data_address(nes);
    if (address >= PALETTE)
        *palette_at(nes, address) = value & 0x3F;
    else if (address >= NAMETABLES)
        *name_at(nes, address) = value;
    else if (nes->game.chr.size == 0)
        sprq_tile_mods_write(nes->tiles, chr_ram_address(nes, address), value,
                             nes->state.ppu_control);
}

uint8_t ppu_read(machine *nes, uint16_t address) {
    machine_state *s = &nes->state;
    unsigned port = SPRQ_PPUCTRL + address % 8;
    ppu_catch_up(nes);
    if (port == SPRQ_PPUSTATUS) {
        s->ppu_bus = s->in_vblank << 7 | sprq_nes_read_status(nes->ppu) | (s->ppu_bus & 0x1F);
        s->in_vblank = false;
        s->vblank_missed = s->line == VBLANK_LINE && s->dot == 0;
    } else if (port == PPU_OAMDATA) {
        s->ppu_bus = s->oam[s->oam_address] & (s->oam_address % 4 == 2 ? 0xE3 : 0xFF);
    } else if (port == SPRQ_PPUDATA) {
        s->ppu_bus = read_data(nes);
    }
    return s->ppu_bus;
}

void ppu_write(machine *nes, uint16_t address, uint8_t value) {
    machine_state *s = &nes->state;
    unsigned port = SPRQ_PPUCTRL + address % 8;
    ppu_catch_up(nes);
    s->ppu_bus = value;
    if (port == SPRQ_PPUCTRL) {
        s->ppu_control = value;
    } else if (port == SPRQ_PPUMASK) {
        s->ppu_mask = value;
        end_transfer_if_shown(nes);
    } else if (port == OAMADDR) {
        s->oam_address = value;
    } else if (port == PPU_OAMDATA) {
        s->oam[s->oam_address++] = value;
    } else if (port == SPRQ_PPUDATA) {
        write_data(nes, value);
    }
    pass_on(nes, port, value);
    if (port == SPRQ_PPUADDR && !sprq_nes_get_registers(nes->ppu).second_write) {
        unsigned at = data_address(nes);
        sprq_tile_mods_seek(nes->tiles, at < NAMETABLES ? chr_ram_address(nes, at) : (int)at,
                            s->ppu_control);
    }
}
