/* An NTSC NES without sound. It keeps the memories and the time; libsprq draws the picture. */
#ifndef MACHINE_H
#define MACHINE_H

#include "cartridge.h"
#include "cpu.h"
#include "sprq/mod_tiles.h"

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = 240 };
enum { RAM_SIZE = 0x800, WORK_RAM_SIZE = 0x2000, PRG = 0x8000, PRG_WINDOW_SIZE = 0x2000 };
enum { PPU_STATE_SIZE = 512 }; /* at least sprq_console_state_size */

/* In the order of the controller's bits. */
enum {
    BUTTON_A,
    BUTTON_B,
    BUTTON_SELECT,
    BUTTON_START,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_COUNT
};

typedef struct mapper_state {
    uint8_t registers[8];
    uint8_t shifter, shifted_bits, just_written;                                 /* MMC1 */
    uint8_t select, mirroring, irq_period, irq_counter, irq_enabled, irq_raised; /* MMC3 */
} mapper_state;

/* What a save state holds. It has no pointers, and any bytes in it are safe. */
typedef struct machine_state {
    uint32_t version, game_checksum;
    cpu cpu;
    int16_t line, dot;
    uint8_t odd_frame, odd_cycle, in_vblank, vblank_missed, nmi_line;
    uint8_t bank, open_bus, pad_strobe, pad_bits;
    uint8_t ppu_control, ppu_mask, ppu_bus, ppu_buffer, oam_address;
    uint8_t ram[RAM_SIZE], work_ram[WORK_RAM_SIZE], nametables[4 * SPRQ_NES_PAGE_SIZE];
    uint8_t palette[SPRQ_NES_PALETTE_SIZE], oam[SPRQ_NES_OAM_SIZE], ppu[PPU_STATE_SIZE];
    mapper_state mapper;
} machine_state;

struct machine {
    machine_state state;
    cartridge game;
    uint8_t chr[SPRQ_NES_CHR_SIZE]; /* filled, and saved, by `tiles` */
    const uint8_t *prg_windows[4];  /* these three follow from the mapper's registers */
    uint8_t chr_ram_pages[8];
    sprq_mirroring mirroring;
    sprq_tile_mods *tiles;
    sprq_console *ppu;
    sprq_image screen;
    uint8_t buttons; /* a bit for each that is held */
    bool frame_done;
};

/* Needs `game`, `tiles` and `screen`. `colours` is a .pal file, or empty. */
sprq_status machine_power_on(machine *nes, sprq_bytes colours, sprq_error *error);

/* Runs through the vertical blank and the next picture. */
sprq_status machine_run_frame(machine *nes, sprq_error *error);

sprq_bytes machine_save(machine *nes);

/* A sprq_machine_restorer, whose user is the machine. */
sprq_status machine_restore(sprq_bytes saved, void *user, sprq_error *error);

#endif
