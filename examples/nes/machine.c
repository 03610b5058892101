#include "machine.h"

#include "fail.h"
#include "mapper.h"
#include "ppu.h"

#include <string.h>

enum { PPU_PORTS = 0x2000, OTHER_PORTS = 0x4000, WORK_RAM = 0x6000 };
enum { OAM_DMA = 0x4014, SOUND_STATUS = 0x4015, PAD_1 = 0x4016, PAD_2 = 0x4017 };
enum { STATE_VERSION = 1 };
/* A save of release 1.0 ends early, and zeros serve for the rest. */
enum { FIRST_STATE_SIZE = (offsetof(machine_state, ppu) + SPRQ_CONSOLE_STATE_SIZE + 3) / 4 * 4 };

/* A cycle is three dots, with its access after the second. */
static void begin_cycle(machine *nes) {
    cpu_poll(&nes->state.cpu, nes->state.mapper.irq_raised);
    nes->state.odd_cycle ^= 1;
    ppu_tick(nes);
    ppu_tick(nes);
}

static void end_cycle(machine *nes) {
    ppu_tick(nes);
    bool nmi_line = ppu_wants_nmi(nes);
    nes->state.cpu.nmi_raised |= nmi_line && !nes->state.nmi_line;
    nes->state.nmi_line = nmi_line;
}

static uint8_t read_pad(machine *nes) {
    uint8_t bits = nes->state.pad_strobe ? nes->buttons : nes->state.pad_bits;
    nes->state.pad_bits = 0x80 | bits >> 1;
    return bits & 1;
}

uint8_t bus_read(machine *nes, uint16_t address) {
    machine_state *s = &nes->state;
    begin_cycle(nes);
    if (address >= PRG)
        s->open_bus =
            nes->prg_windows[(address - PRG) / PRG_WINDOW_SIZE][address % PRG_WINDOW_SIZE];
    else if (address >= WORK_RAM)
        s->open_bus = s->work_ram[address - WORK_RAM];
    else if (address < PPU_PORTS)
        s->open_bus = s->ram[address % RAM_SIZE];
    else if (address < OTHER_PORTS)
        s->open_bus = ppu_read(nes, address);
    else if (address == PAD_1 || address == PAD_2)
        s->open_bus = (s->open_bus & 0xE0) | (address == PAD_1 ? read_pad(nes) : 0);
    else if (address == SOUND_STATUS)
        s->open_bus = 0;
    s->mapper.just_written = false;
    end_cycle(nes);
    return s->open_bus;
}

static void copy_to_oam(machine *nes, uint8_t page) {
    for (int waits = 1 + nes->state.odd_cycle; waits > 0; waits--)
        bus_read(nes, nes->state.cpu.pc);
    for (int i = 0; i < SPRQ_NES_OAM_SIZE; i++) {
        uint8_t value = bus_read(nes, page << 8 | i);
        begin_cycle(nes);
        ppu_write(nes, PPU_OAMDATA, value);
        end_cycle(nes);
    }
}

void bus_write(machine *nes, uint16_t address, uint8_t value) {
    machine_state *s = &nes->state;
    begin_cycle(nes);
    s->open_bus = value;
    if (address >= PRG) {
        mapper_write(nes, address, value);
    } else if (address >= WORK_RAM) {
        s->work_ram[address - WORK_RAM] = value;
    } else if (address < PPU_PORTS) {
        s->ram[address % RAM_SIZE] = value;
    } else if (address < OTHER_PORTS) {
        ppu_write(nes, address, value);
    } else if (address == PAD_1) {
        s->pad_bits = s->pad_strobe ? nes->buttons : s->pad_bits;
        s->pad_strobe = value & 1;
    }
    s->mapper.just_written = true;
    end_cycle(nes);
    if (address == OAM_DMA)
        copy_to_oam(nes, value);
}

sprq_status machine_power_on(machine *nes, sprq_bytes colours, sprq_error *error) {
    machine_state *s = &nes->state;
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = SPRQ_BYTES(nes->chr),
                          .nametables = SPRQ_BYTES(s->nametables),
                          .palette = SPRQ_BYTES(s->palette),
                          .oam = SPRQ_BYTES(s->oam),
                          .mirroring = nes->game.mirroring,
                          .nes_master = colours};
    TRY(sprq_nes_create(&desc, &nes->ppu, error));
    if (nes->game.chr.size == SPRQ_NES_CHR_SIZE)
        TRY(sprq_tile_mods_map_bank(nes->tiles, nes->game.chr, error));
    s->version = STATE_VERSION;
    s->game_checksum = nes->game.checksum;
    /* Consoles power up with their two clocks in any phase. This one is Nestopia's. */
    s->dot = 49;
    s->odd_frame = true;
    mapper_reset(nes);
    cpu_reset(&s->cpu, nes);
    return SPRQ_OK;
}

sprq_status machine_run_frame(machine *nes, sprq_error *error) {
    for (nes->frame_done = false; !nes->frame_done;)
        if (!cpu_step(&nes->state.cpu, nes))
            return FAIL(error, SPRQ_ERROR_UNSUPPORTED, "the game stopped at opcode %02X, at %04X",
                        nes->state.open_bus, nes->state.cpu.pc);
    return SPRQ_OK;
}

sprq_bytes machine_save(machine *nes) {
    sprq_console_save_state(nes->ppu, SPRQ_BUFFER(nes->state.ppu), NULL);
    return (sprq_bytes){&nes->state, sizeof nes->state};
}

sprq_status machine_restore(sprq_bytes saved, void *user, sprq_error *error) {
    machine *nes = user;
    machine_state state = {0};
    if (saved.size == sizeof state || saved.size == FIRST_STATE_SIZE)
        memcpy(&state, saved.data, saved.size);
    if (state.version != STATE_VERSION)
        return FAIL(error, SPRQ_ERROR_DATA, "it is not a save of this player");
    if (state.game_checksum != nes->game.checksum)
        return FAIL(error, SPRQ_ERROR_DATA, "it is a save of another game");
    TRY(sprq_console_load_state(nes->ppu, SPRQ_BYTES(state.ppu), error));
    nes->state = state;
    mapper_map(nes);
    return SPRQ_OK;
}
