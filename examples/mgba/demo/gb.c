/* A Game Boy and Color ROM that scrolls the background under a window and objects, and writes to
 * registers, VRAM and OAM in mid-frame. */
#include <stdint.h>

#define AT(address) ((volatile uint8_t *)(address))
#define IO(port) AT(0xFF00)[port]
#define TILES AT(0x8000)
#define MAP AT(0x9800)
#define OAM AT(0xFE00)

enum { JOYP = 0, LCDC = 0x40, STAT, SCY, SCX, LY, BGP = 0x47, OBP0, OBP1, WY, WX, VBK = 0x4F };
enum { BCPS = 0x68, BCPD, OCPS, OCPD };
enum { OBJECTS = 12 };

static void wait_for_line(uint8_t line) {
    while (IO(LY) != line)
        continue;
}

static void wait_for_end_of_line(uint8_t line) {
    wait_for_line(line);
    while (IO(STAT) & 3)
        continue;
}

/* The first Game Boy has one bank, where the tile numbers then replace the attributes. */
static void load_art(void) {
    IO(VBK) = 1;
    for (uint16_t i = 0; i < 2048; i++)
        MAP[i] = i >> 2 & 0x67;
    IO(VBK) = 0;
    for (uint16_t i = 0; i < 2048; i++)
        MAP[i] = (i + (i >> 5)) & 15;
    IO(BCPS) = IO(OCPS) = 0x80;
    for (uint16_t i = 0; i < 256; i++) {
        TILES[i] = (uint8_t)(i & 1 ? i : 0xF0 >> (i >> 5));
        IO(BCPD) = (uint8_t)(i * 37);
        IO(OCPD) = (uint8_t)(i * 91);
    }
    for (uint8_t slot = 0; slot < OBJECTS; slot++) {
        OAM[4 * slot] = 16 + 10 * slot;
        OAM[4 * slot + 2] = slot;
        OAM[4 * slot + 3] = slot * 0x31 & 0xF7;
    }
}

/* It stands still for 32 frames of every 128, with nothing written in mid-frame. */
int main(void) {
    wait_for_line(145);
    IO(LCDC) = 0;
    load_art();
    IO(OBP0) = 0xE4;
    IO(OBP1) = 0x1B;
    IO(WY) = 120;
    IO(WX) = 47;
    IO(JOYP) = 0x20;
    IO(LCDC) = 0xF3;
    for (uint8_t frame = 0, time = 0;; frame++) {
        wait_for_line(144);
        IO(SCX) = time;
        IO(BGP) = 0xE4;
        for (uint8_t slot = 0, x = time; slot < OBJECTS; slot++, x += 37)
            OAM[4 * slot + 1] = x;
        wait_for_line(10);
        if ((frame & 127) >= 96)
            continue;
        time += IO(JOYP) & 1 ? 1 : 3; /* Right */
        volatile uint8_t *cell = MAP + 64 + (frame & 31);
        wait_for_end_of_line(19);
        *cell = time & 15;
        wait_for_end_of_line(43);
        OAM[4 * 4 + 1] = 80;
        wait_for_line(60);
        while ((IO(STAT) & 3) != 3)
            continue;
        IO(BGP) = 0x1B; /* in mid-line */
        for (uint8_t line = 80; line < 110; line += 2) {
            wait_for_end_of_line(line);
            IO(SCX) = line + time;
        }
    }
}
