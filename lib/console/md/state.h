/* The Mega Drive's registers, and what its front end keeps. */
#ifndef SPRQI_MD_STATE_H
#define SPRQI_MD_STATE_H

#include "console/md/lighting.h"
#include "console/sms/mode4.h"
#include "sprite/sat_layouts.h"
#include "sprq/md.h"

enum md_register {
    MD_MODE_1 = 0,
    MD_MODE_2 = 1,
    MD_PLANE_A = 2,
    MD_WINDOW = 3,
    MD_PLANE_B = 4,
    MD_SPRITES = 5,
    MD_BACKDROP = 7,
    MD_MODE_3 = 11,
    MD_MODE_4 = 12,
    MD_HSCROLL = 13,
    MD_PLANE_SIZE = 16,
    MD_WINDOW_X = 17,
    MD_WINDOW_Y = 18
};

enum {
    MD_SELECTS_MODE_4 = 0x04, /* mode 1 */
    MD_BLANK_LEFT = 0x20,
    MD_SELECTS_MODE_5 = 0x04, /* mode 2 */
    MD_240_LINES = 0x08,
    MD_DISPLAY_ON = 0x40,
    MD_COLUMN_SCROLL = 0x04, /* mode 3 */
    MD_H40 = 0x01,           /* mode 4 */
    MD_INTERLACE_2 = 0x06,
    MD_LIGHTING = 0x08,
    MD_WINDOW_AFTER = 0x80
};

enum { MD_SAT_ENTRIES = 80, MD_COLOURS = 64 };

/* Plane A, plane B or the window. */
typedef struct md_plane {
    const uint8_t *table;
    unsigned row_pitch, x_mask, y_mask; /* in bytes, pixels and lines */
    unsigned band_x, band_slack; /* the least scroll of the lines drawn ahead, and their range */
    sprqi_tile_layer layer;
    sprqi_lines_ahead ahead;
} md_plane;

typedef struct md_console {
    sprq_console console;
    const uint8_t *vram, *cram, *vsram, *registers, *sprite_cache;
    int cache_stride;
    bool vram_big_endian, cram_big_endian, cram_packed, has_mode_4;

    /* Worked out from the registers. */
    uint8_t seen_registers[SPRQ_MD_REGISTER_COUNT];
    sprq_size size;
    int entries; /* of the sprite table */
    bool in_mode_4, interlaced, lighting;
    const uint8_t *sat, *hscroll;
    unsigned hscroll_rows; /* a mask of the line */
    int window_edge;
    sprqi_pixel_span window_spans[2]; /* on the lines above that edge, and on the others */

    uint8_t seen_cram[SPRQ_MD_CRAM_SIZE];
    int seen_backdrop;
    struct {
        uint8_t sat[8 * MD_SAT_ENTRIES], cache[8 * MD_SAT_ENTRIES];
    } latched;

    md_plane planes[3];

    sprqi_mode4 mode_4;
} md_console;

/* Sets the planes from the registers. `reformats` says that the interlace has changed. */
SPRQI_PRIVATE void sprqi_md_describe_planes(md_console *md, bool reformats);

typedef struct md_strips {
    uint8_t *a, *b;
} md_strips;

/* Draws planes A and B, the first with the window in it. The call goes on to before `end_line`. */
SPRQI_PRIVATE md_strips sprqi_md_draw_planes(md_console *md, int y, int end_line);

#endif
