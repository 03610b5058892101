/* A GBA ROM that scrolls a layer under objects, and writes to each video memory in mid-frame.
 * Holding B turns on an effect. Holding Down moves an object in mid-frame, which mGBA shows a line
 * sooner than the console does. */
#include <stdint.h>

#define IO(offset) (((volatile uint16_t *)0x4000000)[(offset) / 2])
#define PALETTE ((volatile uint16_t *)0x5000000)
#define VRAM ((volatile uint16_t *)0x6000000)
#define OAM ((volatile uint16_t *)0x7000000)

enum { DISPCNT = 0, VCOUNT = 6, BG0CNT = 8, BG2CNT = 0xC, BG0HOFS = 0x10, BG2PA = 0x20 };
enum { BG2PD = 0x26, BG2X = 0x28, BG2Y = 0x2C, BLDCNT = 0x50, BLDALPHA = 0x52, KEYS = 0x130 };
enum { KEY_B = 2, KEY_RIGHT = 16, KEY_DOWN = 128 };
enum { OBJECTS = 24, OBJECT_TILES = 0x8000, TEXT_MAP = 0x4000, AFFINE_MAP = 0x4400 };

void play(void);

static void wait_for_line(unsigned line) {
    while (IO(VCOUNT) != line)
        continue;
}

static void load_art(void) {
    for (unsigned i = 0; i < 512; i++) {
        PALETTE[i] = (uint16_t)(i * 0x0C63 + (i >> 4) * 0x123) & 0x7FFF;
        VRAM[i] = (uint16_t)(i & 4 ? i / 16 * 0x1111 : 0);
        VRAM[OBJECT_TILES + i] = (uint16_t)(i / 2 % 15 * 0x0111 + 0x0111);
    }
    for (unsigned i = 0; i < 1024; i++) {
        VRAM[TEXT_MAP + i] = (uint16_t)((i + i / 32) % 16 | i / 64 << 12);
        VRAM[AFFINE_MAP + i] = (uint16_t)(i % 13 * 0x101);
    }
    for (unsigned slot = 0; slot < 128; slot++)
        OAM[4 * slot] = 0x200; /* hidden */
}

static void place_objects(unsigned time) {
    for (unsigned slot = 0; slot < OBJECTS; slot++) {
        OAM[4 * slot] = (uint16_t)(6 * slot);
        OAM[4 * slot + 1] = (uint16_t)(0x4000 | (time + 37 * slot) % 224);
        OAM[4 * slot + 2] = (uint16_t)(slot % 4 * 4 | slot % 16 << 12);
    }
}

/* It stands still for 32 frames of every 128, with nothing written in mid-frame. */
void play(void) {
    IO(DISPCNT) = 0x80;
    load_art();
    IO(BG0CNT) = 16 << 8;
    IO(BG2CNT) = 17 << 8 | 0x6001;
    IO(BLDALPHA) = 0x0709;
    for (unsigned frame = 0, time = 0;; frame++) {
        wait_for_line(160);
        unsigned keys = ~IO(KEYS);
        IO(DISPCNT) = 0x1541;
        IO(BLDCNT) = keys & KEY_B ? 0x0441 : 0;
        IO(BG0HOFS) = (uint16_t)time;
        if (time == 64) /* until then, the layer has the scale that a reset gives it */
            IO(BG2PA) = IO(BG2PD) = 200;
        IO(BG2X) = (uint16_t)(time * 700);
        place_objects(time);
        wait_for_line(20);
        if (frame % 128 >= 96)
            continue;
        time += keys & KEY_RIGHT ? 3 : 1;
        VRAM[TEXT_MAP + 64 + frame % 32] ^= 0x3005;
        wait_for_line(44);
        PALETTE[0x23] = (uint16_t)(time * 33);
        wait_for_line(70);
        IO(BG2Y) = 0; /* the same value, which still restarts the layer */
        wait_for_line(100);
        if (keys & KEY_DOWN)
            OAM[4 * 16 + 1] ^= 0x20;
        OAM[1] ^= 0x40; /* this object has been drawn already */
        for (unsigned line = 120; line < 150; line++) {
            wait_for_line(line);
            IO(BG0HOFS) = (uint16_t)(time + line % 8);
        }
    }
}
