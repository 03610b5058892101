/* The SNES picture unit's registers, and what its front end keeps. */
#ifndef SPRQI_SNES_STATE_H
#define SPRQI_SNES_STATE_H

#include "compose/sharp.h"
#include "console/front_end.h"
#include "sprq/snes.h"

enum { SNES_WIDTH = 256, SNES_SPRITES = 128 };

/* The latches start with the registers, each at its number. */
enum snes_latch {
    SNES_OAM_ADDRESS = SPRQ_SNES_M7VOFS + 1, /* in bytes */
    SNES_OAM_BYTE, /* these four hold the first byte of a pair of writes */
    SNES_SCROLL_BYTE,
    SNES_FINE_SCROLL_BYTE,
    SNES_MODE_7_BYTE,
    SNES_CGRAM_BYTE,   /* 256 more once it is taken */
    SNES_VRAM_WORD,    /* read ahead */
    SNES_LINE,         /* 1 + the line that was started last */
    SNES_BLANK_LINES,  /* bit 0 for that line in forced blank, and bit 1 for the one above */
    SNES_MOSAIC_START, /* 1 + the line that its blocks count from, or 0 while it is off */
    SNES_LATCHES
};

enum {
    SNES_FORCED_BLANK = 0x80,  /* INIDISP */
    SNES_ROTATES = 0x8000,     /* OAMADD */
    SNES_BG3_IN_FRONT = 0x08,  /* BGMODE */
    SNES_DIRECT_COLOUR = 0x01, /* CGWSEL */
    SNES_MATHS_ON_SUB = 0x02,
    SNES_HALF = 0x40, /* CGADSUB */
    SNES_SUBTRACT = 0x80,
    SNES_INTERLACE = 0x01, /* SETINI */
    SNES_INTERLACED_SPRITES = 0x02,
    SNES_OVERSCAN = 0x04,
    SNES_PSEUDO_HIRES = 0x08,
    SNES_EXTBG = 0x40
};

/* As TM and CGADSUB number the sources, after BG1 to BG4. */
enum { SNES_SPRITE_BIT = 0x10, SNES_BACKDROP_BIT = 0x20 };

/* A rank is a level, the page for direct colour, and the bits that pick its case for colour maths.
 */
enum { SNES_LEVEL_SHIFT = 4, SNES_PAGE_SHIFT = 3, SNES_DIRECT_PAGE = 8 };

enum { SNES_MAIN, SNES_SUB };

typedef struct snes_background {
    int depth;                    /* 0 if the mode lacks it */
    unsigned ranks[2];            /* by priority */
    bool is_direct, is_listed;    /* the second: its tiles must be listed for each line */
    const uint8_t *screens[2][2]; /* of its map */
    sprqi_tile_layer layer;
} snes_background;

/* The main or the sub screen. */
typedef struct snes_screen {
    uint8_t masks[4]; /* outside both windows, in the first, in the second and in both */
    unsigned anywhere, everywhere; /* the bits of those that the line has */
    sprqi_sources sources;
} snes_screen;

typedef struct snes_console {
    sprq_console console;
    uint8_t *vram, *cgram, *oam;
    bool wide, sharp_affine;

    bool windows_changed;
    unsigned unusual_layers; /* those that take more than snes_draw_tiles */
    unsigned layers;         /* a bit for each that the mode has, unless it is hidden */
    bool may_mix, needs_sub; /* on the line being drawn */
    unsigned seen_sprite_settings;
    uint8_t sprite_ranks[16];
    snes_screen screens[2];
    SPRQI_ALIGNED(64) uint8_t sub_mask[SNES_WIDTH];

    snes_background backgrounds[4];
    sprqi_blender blender;
    uint8_t latched_oam[SPRQ_SNES_OAM_SIZE];
    uint16_t listed[SPRQI_MAX_CELLS], listed_rows[SPRQI_MAX_CELLS]; /* a line's 8x8 tiles */
    sprqi_slope slope;
    SPRQI_ALIGNED(64) uint16_t woven[2 * SNES_WIDTH * SPRQ_CONSOLE_MAX_SCALE];
} snes_console;

SPRQI_INLINE unsigned snes_mode(const uint16_t *registers) {
    return registers[SPRQ_SNES_BGMODE] & 7U;
}

/* Whether layers have two pixels for each x. */
SPRQI_INLINE bool snes_layers_are_hires(const uint16_t *registers) {
    return snes_mode(registers) == 5 || snes_mode(registers) == 6;
}

SPRQI_INLINE int snes_height(const uint16_t *registers) {
    return registers[SPRQ_SNES_SETINI] & SNES_OVERSCAN ? 239 : 224;
}

/* The bits of a rank that CGADSUB gives the source whose bit is `source`. */
SPRQI_INLINE unsigned snes_maths_bits(const uint16_t *registers, unsigned source) {
    return (registers[SPRQ_SNES_CGADSUB] & source ? (unsigned)SPRQI_MIX_FIRST : 0) |
           (source != SNES_BACKDROP_BIT ? (unsigned)SPRQI_MIX_SECOND : 0);
}

SPRQI_INLINE sprqi_map_row snes_map_row(const snes_console *snes, size_t which, size_t row) {
    const uint8_t *const *screens = snes->backgrounds[which].screens[row / 32 % 2];
    sprqi_map_row entries = {{screens[0] + row % 32 * 64, screens[1] + row % 32 * 64}};
    return entries;
}

/* Draws a layer whose map simply names each 8x8 tile, on the chip's line `v`. */
SPRQI_INLINE uint8_t *snes_draw_tiles(snes_console *snes, size_t which, unsigned v) {
    const uint16_t *scroll = snes->console.latches + 2 * which;
    unsigned y = v + scroll[SPRQ_SNES_BG1VOFS];
    sprqi_map_row row = snes_map_row(snes, which, y / 8);
    return sprqi_layer_draw(&snes->console.compositor.kernels, &snes->backgrounds[which].layer,
                            row.tables[0], row.tables[1], y % 8 * 2, scroll[SPRQ_SNES_BG1HOFS],
                            SNES_WIDTH);
}

/* Sets the layers and their ranks from the registers. */
SPRQI_PRIVATE void sprqi_snes_describe_layers(snes_console *snes);

/* Draws the layers in `wanted`, of any kind, and gives each screen's strips. One that is all clear
 * is NULL. */
SPRQI_PRIVATE void sprqi_snes_draw_layers(snes_console *snes, int y, int field, unsigned wanted,
                                          const uint8_t *strips[2][4]);

/* Mode 7's walk on the chip's line `v`. Unless `exact`, it has the bits that the chip drops. */
SPRQI_PRIVATE sprqi_affine sprqi_snes_walk(const uint16_t *registers, int v, bool exact);

/* Draws Mode 7's one or two layers, into their own strips. */
SPRQI_PRIVATE void sprqi_snes_sample(snes_console *snes, sprqi_affine walk);

/* Sets the rules of colour maths, and what each screen shows in and outside the windows. */
SPRQI_PRIVATE void sprqi_snes_describe_maths(snes_console *snes);

/* Lays those masks along the line, by the windows' edges. */
SPRQI_PRIVATE void sprqi_snes_describe_windows(snes_console *snes);

/* Draws a line's sprites into their strip if `wanted`, and says whether it drew any. */
SPRQI_PRIVATE bool sprqi_snes_draw_sprites(snes_console *snes, int y, int field, bool wanted);

#endif
