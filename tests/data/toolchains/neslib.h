#include <string.h>

#define PPU(port) (*(volatile unsigned char *)(0x2000 + (port)))
#define SHADOW_OAM ((unsigned char *)0x200)
#define NAMETABLE_A 0x2000

extern volatile unsigned char frame_count; /* in nes.s */
static unsigned char ppu_control = 0x80, backdrop;

static void vram_adr(unsigned address) {
    PPU(6) = address >> 8;
    PPU(6) = address;
}

static void vram_write(const unsigned char *data, unsigned size) {
    while (size-- > 0)
        PPU(7) = *data++;
}

static void pal_bg(const unsigned char *colours) {
    backdrop = colours[0];
    vram_adr(0x3F00);
    vram_write(colours, 16);
}

static void pal_spr(const unsigned char *colours) {
    vram_adr(0x3F10);
    vram_write(&backdrop, 1);
    vram_write(colours + 1, 15);
}

static void bank_spr(unsigned char table) {
    ppu_control |= table << 3;
}

static void ppu_on_all(void) {
    PPU(5) = 0;
    PPU(5) = 0;
    PPU(0) = ppu_control;
    PPU(1) = 0x1E;
}

static void oam_clear(void) {
    memset(SHADOW_OAM, 0xFF, 256);
}

static void oam_meta_spr(unsigned char x, unsigned char y, unsigned char at,
                         const unsigned char *item) {
    for (; item[0] != 128; item += 4, at += 4) {
        SHADOW_OAM[at] = y + item[1];
        SHADOW_OAM[at + 1] = item[2];
        SHADOW_OAM[at + 2] = item[3];
        SHADOW_OAM[at + 3] = x + item[0];
    }
}

static void ppu_wait_nmi(void) {
    unsigned char before = frame_count;
    while (frame_count == before) {
    }
}
