/* The GBA's registers, and what its front end keeps. */
#ifndef SPRQI_GBA_STATE_H
#define SPRQI_GBA_STATE_H

#include "compose/sharp.h"
#include "console/front_end.h"
#include "sprq/gba.h"

enum { GBA_WIDTH = 240, GBA_HEIGHT = 160, GBA_OBJECTS = 128 };

enum {
    GBA_MODE = 0x0007, /* DISPCNT */
    GBA_SECOND_PAGE = 0x0010,
    GBA_HBLANK_FREE = 0x0020,
    GBA_1D_OBJECTS = 0x0040,
    GBA_FORCED_BLANK = 0x0080,
    GBA_WINDOW_0 = 0x2000,
    GBA_OBJECT_WINDOW = 0x8000,
    GBA_WINDOWS = 0xE000,
    GBA_BG_MOSAIC = 0x0040, /* BGnCNT */
    GBA_BG_DEEP = 0x0080,
    GBA_BG_WRAPS = 0x2000
};

/* As DISPCNT's high byte, the window masks and BLDCNT number the sources, after BG0 to BG3. */
enum { GBA_OBJECT_BIT = 0x10, GBA_BACKDROP_BIT = 0x20, GBA_EFFECTS_BIT = 0x20 };

enum gba_latch {
    GBA_CONTROLS,                       /* DISPCNT on this line and the three above it */
    GBA_SWITCHES = GBA_CONTROLS + 4,    /* of the windows */
    GBA_WRITTEN,                        /* a bit for each reference point */
    GBA_OBJECT_CONTROL,                 /* DISPCNT when OAM was latched */
    GBA_POINTS,                         /* BG2's X and Y, then BG3's, each in two words */
    GBA_LOADED_POINTS = GBA_POINTS + 8, /* what their registers held on the line above */
    GBA_LATCHES = GBA_LOADED_POINTS + 8
};

/* A rank is a level, a page of the palette, and the bits that pick its case for effects. */
enum { GBA_LEVEL_SHIFT = 5, GBA_PAGE_SHIFT = 3, GBA_OBJECT_PAGE = 8, GBA_BITMAP_PAGE = 16 };

/* An object pixel's class is its rank for drawing. Bits 2 and 3 hold 3 - its priority. */
enum { GBA_CLASS_MOSAIC = 1, GBA_CLASS_SEMI = 2, GBA_CLASS_OPAQUE = 16 };

typedef enum gba_layer_kind { GBA_ABSENT, GBA_TEXT, GBA_AFFINE, GBA_BITMAP } gba_layer_kind;

typedef struct gba_background {
    gba_layer_kind kind;
    unsigned control, rank;
    bool is_usual;               /* a text layer without mosaic */
    const uint8_t *blocks[2][2]; /* of its map */
    unsigned row_step;
    sprqi_texels texels;
    sprqi_texture texture;
    sprqi_tile_layer layer;
} gba_background;

/* A line's mask, by where a pixel is. */
typedef struct gba_windows {
    uint8_t inside[2], of_objects, outside;
    uint8_t spans[2][3]; /* for each window: the end of what is carried over, a start and an end */
    bool has_objects;
} gba_windows;

typedef struct gba_console {
    sprq_console console;
    const uint8_t *vram, *palette, *oam, *registers;
    bool truncates, sharp_affine;

    /* What the layers, the effects and the mask were made from. */
    unsigned seen_control;
    uint8_t seen_layers[8], seen_effects[6];
    gba_windows seen_windows;
    bool has_windows;
    unsigned anywhere, everywhere; /* the bits of the mask */

    uint8_t object_ranks[16], backdrop_rank;
    bool planned_bitmap;
    sprqi_set moved;                                        /* since the plan was made */
    sprqi_set sampled, semi_transparent, windowing, mosaic; /* the objects of each kind */

    /* The line being drawn. */
    sprqi_sources sources;
    bool needs_back, may_mix;
    unsigned sharpened; /* a bit for each layer that is sampled for each phase */

    gba_background backgrounds[4];
    sprqi_blender blender;
    uint8_t latched_oam[SPRQ_GBA_OAM_SIZE];
    SPRQI_ALIGNED(64) uint8_t window_strip[3][SPRQI_STRIP_PITCH]; /* of the object window */
    sprqi_texture textures[GBA_OBJECTS]; /* of the objects that are sampled */
    sprqi_slope slopes[2];
    /* For sampled objects, and then for a line that is woven. */
    SPRQI_ALIGNED(64)
    uint16_t scratch[(GBA_OBJECTS * SPRQI_MAX_SPRITE_WIDTH + 2 * SPRQI_STRIP_PITCH) / 2];
} gba_console;

SPRQI_INLINE unsigned gba_register(const gba_console *gba, unsigned offset) {
    return sprqi_load_le16(gba->registers + offset);
}

/* Sets the layers and all ranks from the registers. */
SPRQI_PRIVATE void sprqi_gba_describe_layers(gba_console *gba);

/* Loads or steps the reference points, before line y. */
SPRQI_PRIVATE void sprqi_gba_move_points(gba_console *gba, int y);

/* The walk of BG2 or BG3 on this line. */
SPRQI_PRIVATE sprqi_affine sprqi_gba_walk(const gba_console *gba, int which);

/* Draws BG2 or BG3, which is affine or a bitmap. */
SPRQI_PRIVATE uint8_t *sprqi_gba_sample(gba_console *gba, int which, sprqi_affine walk);

/* These draw a layer's line, and give NULL if it is all clear. */
SPRQI_INLINE uint8_t *gba_draw_text(gba_console *gba, size_t which, int y) {
    gba_background *background = &gba->backgrounds[which];
    const uint8_t *scroll = gba->registers + 4 * which;
    size_t down = (size_t)y + sprqi_load_le16(scroll + SPRQ_GBA_BG0VOFS), row = down % 256 / 8 * 64;
    const uint8_t *const *blocks = background->blocks[down / 256 % 2];
    return sprqi_layer_draw(&gba->console.compositor.kernels, &background->layer, blocks[0] + row,
                            blocks[1] + row, (unsigned)down % 8 * background->row_step,
                            sprqi_load_le16(scroll + SPRQ_GBA_BG0HOFS), GBA_WIDTH);
}

SPRQI_PRIVATE uint8_t *sprqi_gba_draw_unusual(gba_console *gba, int which, int y);

/* Draws a line's objects into the sprites' strip, and says whether it has any. If `window` is
 * given, those that make the object window are drawn there too, and has_window says whether any do.
 */
SPRQI_PRIVATE bool sprqi_gba_draw_objects(gba_console *gba, int y, uint8_t *window,
                                          bool *has_window);

#endif
