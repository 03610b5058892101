#include "mapper.h"

#include "ppu.h"

/* Banks are given by their sizes in KiB. */
enum { KIB = 1024, LAST = -1, LAST_BUT_ONE = -2 };

enum { MMC1_CONTROL, MMC1_CHR_0, MMC1_CHR_1, MMC1_PRG };
enum { MMC1_RESET = 0x80, MMC1_SPLIT_CHR = 0x10, MMC1_SPLIT_PRG = 8, MMC1_FIXED_LAST = 4 };
enum { MMC2_PRG = 2, MMC2_CHR, MMC2_MIRRORING = 7 }; /* from $A000, at every $1000 */
enum { MMC3_SWAP_PRG = 0x40, MMC3_SWAP_CHR = 0x80 };

/* A negative bank counts from the end, and one past the end wraps. */
static size_t bank_offset(int bank, int kib, size_t memory_size) {
    long long size = (long long)memory_size, offset = (long long)bank * kib * KIB % size;
    return (size_t)(offset < 0 ? offset + size : offset);
}

static void map_prg(machine *nes, int address, int kib, int bank) {
    for (int i = 0; i < kib / 8; i++)
        nes->prg_windows[(address - PRG) / PRG_WINDOW_SIZE + i] =
            (const uint8_t *)nes->game.prg.data +
            bank_offset(bank * kib / 8 + i, 8, nes->game.prg.size);
}

static sprq_bytes chr_bank(const machine *nes, int kib, int bank) {
    sprq_bytes chr = cartridge_has_many_tiles(&nes->game) ? nes->game.chr : SPRQ_BYTES(nes->chr);
    return (sprq_bytes){(const uint8_t *)chr.data + bank_offset(bank, kib, chr.size),
                        (size_t)kib * KIB};
}

static void map_chr(machine *nes, int page, int kib, int bank) {
    sprq_nes_map_chr(nes->ppu, page, chr_bank(nes, kib, bank), NULL);
    for (int i = 0; i < kib; i++)
        nes->chr_ram_pages[page + i] = (uint8_t)((bank * kib + i) % 8);
}

static void set_mirroring(machine *nes, sprq_mirroring mirroring) {
    bool wired = nes->game.mirroring == SPRQ_MIRRORING_FOUR_SCREEN;
    nes->mirroring = wired ? nes->game.mirroring : mirroring;
    sprq_nes_set_mirroring(nes->ppu, nes->mirroring, NULL);
}

static sprq_mirroring mirroring_of_bit(int value) {
    return value & 1 ? SPRQ_MIRRORING_HORIZONTAL : SPRQ_MIRRORING_VERTICAL;
}

static void map_uxrom(machine *nes) {
    map_prg(nes, 0x8000, 16, nes->state.bank);
    map_prg(nes, 0xC000, 16, LAST);
    map_chr(nes, 0, 8, 0);
    set_mirroring(nes, nes->game.mirroring);
}

static void map_mmc1(machine *nes) {
    static const sprq_mirroring mirrorings[] = {SPRQ_MIRRORING_SINGLE_A, SPRQ_MIRRORING_SINGLE_B,
                                                SPRQ_MIRRORING_VERTICAL, SPRQ_MIRRORING_HORIZONTAL};
    const uint8_t *registers = nes->state.mapper.registers;
    /* Boards with 512 KiB pick a half of it with a bit of the first CHR register. */
    int control = registers[MMC1_CONTROL], half = registers[MMC1_CHR_0] & 16;
    int bank = half | (registers[MMC1_PRG] & 15);
    if (control & MMC1_SPLIT_PRG) {
        map_prg(nes, 0x8000, 16, control & MMC1_FIXED_LAST ? bank : half);
        map_prg(nes, 0xC000, 16, control & MMC1_FIXED_LAST ? half | 15 : bank);
    } else {
        map_prg(nes, 0x8000, 32, bank / 2);
    }
    if (control & MMC1_SPLIT_CHR) {
        map_chr(nes, 0, 4, registers[MMC1_CHR_0]);
        map_chr(nes, 4, 4, registers[MMC1_CHR_1]);
    } else {
        map_chr(nes, 0, 8, registers[MMC1_CHR_0] / 2);
    }
    set_mirroring(nes, mirrorings[control & 3]);
}

/* A register takes five writes, a bit at a time. The chip misses a write that follows another. */
static void write_mmc1(mapper_state *m, uint16_t address, uint8_t value) {
    if (value & MMC1_RESET) {
        m->registers[MMC1_CONTROL] |= MMC1_SPLIT_PRG | MMC1_FIXED_LAST;
        m->shifted_bits = 0;
    } else if (!m->just_written) {
        m->shifter = (m->shifter >> 1 & 15) | (value & 1) << 4;
        m->shifted_bits = (m->shifted_bits + 1) % 5;
        if (m->shifted_bits == 0)
            m->registers[address >> 13 & 3] = m->shifter;
    }
}

/* The library watches the fetches, and keeps the two latches. */
static void map_mmc2(machine *nes) {
    const uint8_t *registers = nes->state.mapper.registers;
    map_prg(nes, 0x8000, 32, LAST);
    map_prg(nes, 0x8000, 8, registers[MMC2_PRG] & 15);
    for (int table = 0; table < 2; table++) {
        const uint8_t *banks = &registers[MMC2_CHR + 2 * table];
        sprq_nes_map_latched_chr(nes->ppu, table, chr_bank(nes, 4, banks[0] & 31),
                                 chr_bank(nes, 4, banks[1] & 31), table == 0, NULL);
    }
    set_mirroring(nes, mirroring_of_bit(registers[MMC2_MIRRORING]));
}

static void map_mmc3(machine *nes) {
    const mapper_state *m = &nes->state.mapper;
    int prg_swap = m->select & MMC3_SWAP_PRG ? 0x4000 : 0;
    int chr_swap = m->select & MMC3_SWAP_CHR ? 4 : 0;
    map_prg(nes, 0x8000 ^ prg_swap, 8, m->registers[6]);
    map_prg(nes, 0xA000, 8, m->registers[7]);
    map_prg(nes, 0xC000 ^ prg_swap, 8, LAST_BUT_ONE);
    map_prg(nes, 0xE000, 8, LAST);
    for (int i = 0; i < 2; i++)
        map_chr(nes, 2 * i ^ chr_swap, 2, m->registers[i] / 2);
    for (int i = 0; i < 4; i++)
        map_chr(nes, (4 + i) ^ chr_swap, 1, m->registers[2 + i]);
    set_mirroring(nes, mirroring_of_bit(m->mirroring));
}

/* clang-format off */
static void write_mmc3(mapper_state *m, uint16_t address, uint8_t value) {
    switch (address & 0xE001) {
    case 0x8000: m->select = value; break;
    case 0x8001: m->registers[m->select & 7] = value; break;
    case 0xA000: m->mirroring = value; break;
    case 0xC000: m->irq_period = value; break;
    case 0xC001: m->irq_counter = 0; break;
    case 0xE000: m->irq_enabled = m->irq_raised = false; break;
    case 0xE001: m->irq_enabled = true; break;
    default: break;
    }
}

void mapper_map(machine *nes) {
    switch (nes->game.mapper) {
    case NROM: case UXROM: map_uxrom(nes); break;
    case MMC1: map_mmc1(nes); break;
    case MMC2: map_mmc2(nes); break;
    case MMC3: map_mmc3(nes); break;
    }
}

void mapper_write(machine *nes, uint16_t address, uint8_t value) {
    mapper_state *m = &nes->state.mapper;
    switch (nes->game.mapper) {
    case NROM: return;
    case UXROM: nes->state.bank = value; break;
    case MMC1: write_mmc1(m, address, value); break;
    case MMC2: m->registers[address >> 12 & 7] = value; break;
    case MMC3: write_mmc3(m, address, value); break;
    }
    ppu_catch_up(nes);
    mapper_map(nes);
}
/* clang-format on */

void mapper_reset(machine *nes) {
    static const mapper_state mmc1 = {.registers = {MMC1_SPLIT_PRG | MMC1_FIXED_LAST}};
    static const mapper_state mmc3 = {.registers = {0, 2, 4, 5, 6, 7, 0, 1}};
    mapper_kind kind = nes->game.mapper;
    nes->state.mapper = kind == MMC1 ? mmc1 : kind == MMC3 ? mmc3 : (mapper_state){0};
    nes->state.mapper.mirroring = nes->game.mirroring == SPRQ_MIRRORING_HORIZONTAL;
    mapper_map(nes);
}

void mapper_count_line(machine *nes) {
    mapper_state *m = &nes->state.mapper;
    m->irq_counter = m->irq_counter ? m->irq_counter - 1 : m->irq_period;
    m->irq_raised |= m->irq_enabled && m->irq_counter == 0;
}
