/* The state of the NES picture unit, and the arithmetic of its scroll address. */
#ifndef SPRQI_NES_STATE_H
#define SPRQI_NES_STATE_H

#include "codec/nes_palette.h"
#include "console/front_end.h"
#include "sprq/nes.h"

enum nes_latch {
    NES_CONTROL,
    NES_MASK,
    NES_V, /* as at the left edge of the line */
    NES_T,
    NES_FINE_X,
    NES_SECOND_WRITE,
    NES_LATCHED, /* 1 + the line whose scroll has already been taken from t, or 0 */
    NES_FETCHING /* 1 + the dots spent fetching that line, or 0 outside a caught-up frame */
};

enum {
    NES_STEP_32 = 0x04, /* PPUCTRL */
    NES_SPRITE_TABLE = 0x08,
    NES_BACKGROUND_TABLE = 0x10,
    NES_TALL_SPRITES = 0x20,
    NES_GREYSCALE = 0x01, /* PPUMASK */
    NES_BACKGROUND_LEFT = 0x02,
    NES_SPRITES_LEFT = 0x04,
    NES_BACKGROUND_ON = 0x08,
    NES_SPRITES_ON = 0x10,
    NES_EMPHASIS = 0xE0,
    NES_COARSE_X = 0x001F, /* v and t */
    NES_COARSE_Y = 0x03E0,
    NES_RIGHT_TABLE = 0x0400,
    NES_LOWER_TABLE = 0x0800,
    NES_FINE_Y = 0x7000
};

enum { NES_WIDTH = 256, NES_HEIGHT = 240 };

/* When a line's search for sprites starts, when the next line's scroll is taken from t, and when
 * its first two tiles are fetched. */
enum {
    NES_SEARCH_DOT = 64,
    NES_SCROLL_DOT = 257,
    NES_FIRST_SCROLL_DOT = 304,
    NES_PREFETCH_DOT = 320,
    NES_PREFETCH_DOTS = 16
};

typedef struct nes_console {
    sprq_console console;
    const uint8_t *palette, *oam, *nametables[4];
    sprq_bytes pages;
    sprq_rgba colours[SPRQI_NES_CODES];

    sprqi_tiles tiles, background_tiles;
    sprqi_cell_format format;

    /* Up to this x, the line's background was fetched before a write changed these registers. */
    int fetched_end;
    unsigned fetched_v, fetched_control;

    /* What the palette and the plan were made from. */
    uint8_t seen_palette[SPRQ_NES_PALETTE_SIZE], seen_oam[SPRQ_NES_OAM_SIZE];
    unsigned seen_tint, seen_backdrop, seen_control;
} nes_console;

SPRQI_INLINE bool nes_is(const sprq_console *console) {
    return console && console->front_end->system == SPRQ_SYSTEM_NES;
}

SPRQI_INLINE sprq_status nes_check(const sprq_console *console, sprq_error *error) {
    return nes_is(console) ? SPRQ_OK
                           : SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the console is not a NES");
}

SPRQI_INLINE bool nes_is_rendering(const uint16_t *latches) {
    return latches[NES_MASK] & (NES_BACKGROUND_ON | NES_SPRITES_ON);
}

/* Where v points, in tiles across both nametables and in pixels down one. */
SPRQI_INLINE int nes_column(unsigned v) {
    return (int)((v & NES_RIGHT_TABLE) >> 5 | (v & NES_COARSE_X));
}

SPRQI_INLINE int nes_row(unsigned v) {
    return (int)((v & NES_COARSE_Y) >> 2 | (v & NES_FINE_Y) >> 12);
}

SPRQI_INLINE uint16_t nes_move_right(unsigned v, int tiles) {
    unsigned column = (unsigned)(nes_column(v) + tiles);
    return (uint16_t)((v & ~(NES_COARSE_X | NES_RIGHT_TABLE)) | (column & 32) << 5 | (column & 31));
}

/* Rows 30 and 31 are the attribute table; past them the scroll wraps without changing table. */
SPRQI_INLINE int nes_lines_to_wrap(unsigned v) {
    return (nes_row(v) < 240 ? 240 : 256) - nes_row(v);
}

SPRQI_INLINE uint16_t nes_move_down(unsigned v, int lines) {
    int y = nes_row(v) + lines;
    if (lines == nes_lines_to_wrap(v))
        v ^= y == 240 ? NES_LOWER_TABLE : 0, y = 0;
    return (uint16_t)((v & ~(NES_COARSE_Y | NES_FINE_Y)) | (y >> 3) << 5 | (y & 7) << 12);
}

SPRQI_INLINE void nes_copy_scroll(uint16_t *latches, int line) {
    unsigned copied = line == 0 ? 0x7FFF : NES_COARSE_X | NES_RIGHT_TABLE;
    latches[NES_V] = (uint16_t)((latches[NES_V] & ~copied) | (latches[NES_T] & copied));
}

#endif
