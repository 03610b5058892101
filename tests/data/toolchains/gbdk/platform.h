#ifndef PLATFORM_H
#define PLATFORM_H

#include <stdint.h>

#define BANKREF(name)
#define BANKREF_EXTERN(name)
#define RGB8(r, g, b) ((r) >> 3 | (g) >> 3 << 5 | (uint16_t)((b) >> 3) << 10)
#define S_PAL(n) (n)
#define S_FLIPX 0x20
#define S_FLIPY 0x40

#define IO ((volatile uint8_t *)0xFF00)
#define VRAM ((volatile uint8_t *)0x8000)
enum { LCDC = 0x40, LY = 0x44, VBK = 0x4F, BCPS = 0x68, OCPS = 0x6A };
#define SPRITES_8x16 (IO[LCDC] |= 0x04)
#define SHOW_BKG (IO[LCDC] |= 0x01)
#define SHOW_SPRITES (IO[LCDC] |= 0x82)

typedef uint16_t palette_color_t;

static uint8_t shadow_oam[160];

static void set_palette(uint8_t port, uint8_t first, uint8_t count, const void *colours) {
    IO[LCDC] = 0;
    IO[port] = 0x80 | first * 8;
    for (uint8_t i = 0; i < count * 8; i++)
        IO[port + 1] = ((const uint8_t *)colours)[i];
}

static void copy_rows(uint8_t bank, uint16_t to, uint16_t width, uint8_t rows,
                      const uint8_t *from) {
    IO[VBK] = bank;
    for (; rows > 0; rows--, to += 32)
        for (uint16_t x = 0; x < width; x++)
            VRAM[to + x] = *from++;
}

#define set_bkg_palette(first, count, colours) set_palette(BCPS, first, count, colours)
#define set_sprite_palette(first, count, colours) set_palette(OCPS, first, count, colours)
#define set_bkg_data(first, count, tiles)                                                          \
    copy_rows(0, 0x1000 + 16 * (first), 16 * (count), 1, tiles)
#define set_sprite_data(first, count, tiles) copy_rows(0, 16 * (first), 16 * (count), 1, tiles)
#define set_bkg_tiles(x, y, w, h, map) copy_rows(0, 0x1800 + 32 * (y) + (x), w, h, map)
#define set_bkg_attributes(x, y, w, h, map) copy_rows(1, 0x1800 + 32 * (y) + (x), w, h, map)

/* Without DMA there is time for only some sprites. */
static void vsync(void) {
    while (IO[LY] != 144) {
    }
    for (uint8_t i = 0; i < 48; i++)
        ((volatile uint8_t *)0xFE00)[i] = shadow_oam[i];
}

#endif
