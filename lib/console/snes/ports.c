/* The SNES picture unit's registers, and the ports through which the CPU reaches them. */
#include "console/snes/state.h"

/* The ports that are not simply a register. */
enum {
    SNES_PORTS = 0x2100,
    SNES_OAMADDH = 0x03,
    SNES_OAMDATA = 0x04,
    SNES_VMADDH = 0x17,
    SNES_VMDATAL = 0x18,
    SNES_VMDATAH = 0x19,
    SNES_CGDATA = 0x22,
    SNES_MPYL = 0x34,
    SNES_MPYH = 0x36,
    SNES_OAMDATAREAD = 0x38,
    SNES_VMDATALREAD = 0x39,
    SNES_VMDATAHREAD = 0x3A,
    SNES_CGDATAREAD = 0x3B,
    SNES_STAT77 = 0x3E
};

enum {
    SNES_STEPS_ON_HIGH = 0x80,
    SNES_SECOND_BYTE = 0x100,
    SNES_HIGH_TABLE = 0x200,
    SNES_CHIP_VERSION = 1
};

SPRQI_INLINE bool snes_is(const sprq_console *console) {
    return console && console->front_end->system == SPRQ_SYSTEM_SNES;
}

/* The word that VMADD names, after VMAIN has turned its low bits round for a bitmap. */
static uint8_t *snes_vram_word(const snes_console *snes) {
    unsigned address = snes->console.latches[SPRQ_SNES_VMADD];
    unsigned remapping = snes->console.latches[SPRQ_SNES_VMAIN] >> 2 & 3, bits = 7 + remapping,
             low = (1U << bits) - 1;
    if (remapping > 0)
        address = (address & ~low) | (address << 3 & low) | (address & low) >> (bits - 3);
    return snes->vram + 2 * address % SPRQ_SNES_VRAM_SIZE;
}

SPRQI_INLINE void snes_store(snes_console *snes, unsigned name, unsigned value) {
#define SNES_BITS(first, last) ((UINT64_C(2) << (last)) - (UINT64_C(1) << (first)))
    /* The others are read on each line, or do not bear on the picture. */
    const uint64_t describing = SNES_BITS(SPRQ_SNES_BGMODE, SPRQ_SNES_BG34NBA) |
                                SNES_BITS(SPRQ_SNES_W12SEL, SPRQ_SNES_WOBJSEL) |
                                SNES_BITS(SPRQ_SNES_WBGLOG, SPRQ_SNES_CGADSUB) |
                                SNES_BITS(SPRQ_SNES_SETINI, SPRQ_SNES_SETINI);
    uint16_t *latches = snes->console.latches;
    if (latches[name] != (uint16_t)value) {
        snes->console.stale |= describing >> name & 1 ? (unsigned)SPRQI_STALE_REGISTERS : 0;
        snes->windows_changed |= name >= SPRQ_SNES_WH0 && name <= SPRQ_SNES_WH3;
    }
    latches[name] = (uint16_t)value;
    if (name == SPRQ_SNES_OAMADD)
        latches[SNES_OAM_ADDRESS] = (uint16_t)(2 * value % 0x400);
    else if (name == SPRQ_SNES_VMADD)
        latches[SNES_VRAM_WORD] = sprqi_load_le16(snes_vram_word(snes));
    else if (name == SPRQ_SNES_CGADD)
        latches[SNES_CGRAM_BYTE] = 0;
}

unsigned sprq_snes_get_register(const sprq_console *console, sprq_snes_register name) {
    return snes_is(console) && (unsigned)name <= SPRQ_SNES_M7VOFS ? console->latches[name] : 0;
}

void sprq_snes_set_register(sprq_console *console, sprq_snes_register name, unsigned value) {
    if (!snes_is(console) || (unsigned)name > SPRQ_SNES_M7VOFS)
        return;
    snes_store((snes_console *)console, name, value);
    if (name == SPRQ_SNES_BG1HOFS || name == SPRQ_SNES_BG1VOFS)
        console->latches[SPRQ_SNES_M7HOFS + (name - SPRQ_SNES_BG1HOFS)] = (uint16_t)value;
}

/* Returns the byte of OAM that the address names, and steps it. The high table repeats. */
static uint8_t *snes_next_oam_byte(snes_console *snes) {
    unsigned address = snes->console.latches[SNES_OAM_ADDRESS] % 0x400U;
    snes->console.latches[SNES_OAM_ADDRESS] = (uint16_t)((address + 1) % 0x400);
    return snes->oam + (address & SNES_HIGH_TABLE ? SNES_HIGH_TABLE + address % 32 : address);
}

/* The low table takes a word at a time. */
static void snes_write_oam(snes_console *snes, uint8_t value) {
    uint16_t *latches = snes->console.latches;
    unsigned address = latches[SNES_OAM_ADDRESS];
    uint8_t *byte = snes_next_oam_byte(snes);
    if (address % 2 == 0)
        latches[SNES_OAM_BYTE] = value;
    if (address & SNES_HIGH_TABLE)
        *byte = value;
    else if (address % 2 == 1)
        byte[-1] = (uint8_t)latches[SNES_OAM_BYTE], byte[0] = value;
}

/* Says whether an access to this half of a word steps VMADD, and if so steps it. */
static bool snes_step_vram(uint16_t *latches, bool high) {
    static const uint8_t steps[4] = {1, 32, 128, 128};
    if (high != ((latches[SPRQ_SNES_VMAIN] & SNES_STEPS_ON_HIGH) != 0))
        return false;
    latches[SPRQ_SNES_VMADD] =
        (uint16_t)(latches[SPRQ_SNES_VMADD] + steps[latches[SPRQ_SNES_VMAIN] & 3]);
    return true;
}

/* Returns the colour that CGADD names, and goes on to its second byte or to the next colour. */
static uint8_t *snes_next_cgram_byte(snes_console *snes, uint8_t first_byte) {
    uint16_t *latches = snes->console.latches;
    bool second = latches[SNES_CGRAM_BYTE] & SNES_SECOND_BYTE;
    uint8_t *colour = snes->cgram + latches[SPRQ_SNES_CGADD] % 256 * 2;
    latches[SNES_CGRAM_BYTE] = (uint16_t)(second ? 0 : SNES_SECOND_BYTE | first_byte);
    latches[SPRQ_SNES_CGADD] = (uint8_t)(latches[SPRQ_SNES_CGADD] + second);
    return colour;
}

static unsigned snes_mode_7_word(uint16_t *latches, uint8_t value) {
    unsigned word = (unsigned)value << 8 | (latches[SNES_MODE_7_BYTE] & 255);
    latches[SNES_MODE_7_BYTE] = value;
    return word;
}

/* All eight share the byte written last, but the low three bits of a horizontal one are from the
 * last that was horizontal too. */
static void snes_write_scroll(uint16_t *latches, unsigned port, uint8_t value) {
    unsigned low = latches[SNES_SCROLL_BYTE] & 255U;
    if ((port - SPRQ_SNES_BG1HOFS) % 2 == 0) {
        low = (low & ~7U) | (latches[SNES_FINE_SCROLL_BYTE] & 7U);
        latches[SNES_FINE_SCROLL_BYTE] = value;
    }
    latches[port] = (uint16_t)(value << 8 | low);
    latches[SNES_SCROLL_BYTE] = value;
    if (port <= SPRQ_SNES_BG1VOFS)
        latches[SPRQ_SNES_M7HOFS + (port - SPRQ_SNES_BG1HOFS)] =
            (uint16_t)snes_mode_7_word(latches, value);
}

void sprq_snes_write(sprq_console *console, unsigned address, uint8_t value) {
    unsigned port = address % 0x10000 - SNES_PORTS;
    if (!snes_is(console) || port > SPRQ_SNES_SETINI)
        return;
    snes_console *snes = (snes_console *)console;
    uint16_t *latches = console->latches;
    if (port == SNES_VMDATAL || port == SNES_VMDATAH) {
        snes_vram_word(snes)[port - SNES_VMDATAL] = value;
        snes_step_vram(latches, port == SNES_VMDATAH);
    } else if (port == SNES_OAMDATA) {
        snes_write_oam(snes, value);
    } else if (port == SNES_CGDATA) {
        unsigned first = latches[SNES_CGRAM_BYTE];
        uint8_t *colour = snes_next_cgram_byte(snes, value);
        if (first & SNES_SECOND_BYTE)
            colour[0] = (uint8_t)first, colour[1] = value & 127;
    } else if (port >= SPRQ_SNES_BG1HOFS && port <= SPRQ_SNES_BG4VOFS) {
        snes_write_scroll(latches, port, value);
    } else if (port >= SPRQ_SNES_M7A && port <= SPRQ_SNES_M7Y) {
        latches[port] = (uint16_t)snes_mode_7_word(latches, value);
    } else if (port == SPRQ_SNES_OAMADD || port == SPRQ_SNES_VMADD) {
        snes_store(snes, port, (latches[port] & 0xFF00U) | value);
    } else if (port == SNES_OAMADDH || port == SNES_VMADDH) {
        snes_store(snes, port - 1, (unsigned)value << 8 | (latches[port - 1] & 255U));
    } else if (port == SPRQ_SNES_COLDATA) { /* its top three bits pick the channels to set */
        unsigned channels = (value >> 5 & 1U) | (value >> 6 & 1U) << 5 | (value >> 7 & 1U) << 10;
        latches[port] = (uint16_t)((latches[port] & ~(31 * channels)) | (value & 31U) * channels);
    } else {
        snes_store(snes, port, value);
    }
}

uint8_t sprq_snes_read(sprq_console *console, unsigned address) {
    unsigned port = address % 0x10000 - SNES_PORTS;
    if (!snes_is(console))
        return 0;
    snes_console *snes = (snes_console *)console;
    uint16_t *latches = console->latches;
    if (port >= SNES_MPYL && port <= SNES_MPYH) {
        int product = (int16_t)latches[SPRQ_SNES_M7A] * (int8_t)(latches[SPRQ_SNES_M7B] >> 8);
        return (uint8_t)((unsigned)product >> 8 * (port - SNES_MPYL));
    }
    if (port == SNES_VMDATALREAD || port == SNES_VMDATAHREAD) {
        /* It gives the word that was read ahead, and reads again just before it steps. */
        unsigned word = latches[SNES_VRAM_WORD], next = sprqi_load_le16(snes_vram_word(snes));
        if (snes_step_vram(latches, port == SNES_VMDATAHREAD))
            latches[SNES_VRAM_WORD] = (uint16_t)next;
        return (uint8_t)(word >> 8 * (port - SNES_VMDATALREAD));
    }
    if (port == SNES_CGDATAREAD) {
        bool second = latches[SNES_CGRAM_BYTE] & SNES_SECOND_BYTE;
        return snes_next_cgram_byte(snes, 0)[second] & (second ? 127 : 255);
    }
    if (port == SNES_OAMDATAREAD)
        return *snes_next_oam_byte(snes);
    return (uint8_t)(port == SNES_STAT77
                         ? sprq_console_get_flags(console).status | SNES_CHIP_VERSION
                         : 0);
}
