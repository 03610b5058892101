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
    NES_LATCHED,  /* 1 + the line whose scroll has already been taken from t, or 0 */
    NES_FETCHING, /* 1 + the dots spent fetching that line, or 0 outside a caught-up frame */
    NES_SAW_FD    /* for each pattern table, a bit: tile $FD was fetched later than $FE */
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
    NES_PREFETCH_DOTS = 16,
    NES_SPRITE_DOTS = 64
};

/* The picture unit fetches this many tiles for each line. */
enum { NES_LINE_TILES = 34 };

/* From the back: backdrop, sprites that are behind, background, other sprites. */
enum { NES_TAG_SPRITE = 0x10, NES_TAG_FRONT = 0x20 };

/* A pattern table whose bank the tiles $FD and $FE switch. */
typedef struct nes_latched_table {
    const uint8_t *banks[2]; /* for $FE and $FD; NULL if the table is not latched */
    bool top_row_only;
} nes_latched_table;

/* What the cartridge shows the picture unit. */
typedef struct nes_mapping {
    const uint8_t *nametables[4];
    const uint8_t *pages[16]; /* of patterns, for the background and then for sprites */
    nes_latched_table latched[2];
    const uint8_t *attributes, *attribute_chr;
    size_t attribute_banks;
    bool watches_fetches; /* either table is latched */
} nes_mapping;

/* A row of the background's tiles, which serves until anything that it came from changes. */
typedef struct nes_tile_row {
    const uint8_t *tiles[48]; /* kernels run on past those of a line */
    uint8_t seen_names[2][32], seen_areas[2][8], seen_attributes[32];
    unsigned key;    /* the place, and the registers that count; 0 for none */
    unsigned saw_fd; /* NES_SAW_FD once they are fetched */
} nes_tile_row;

typedef struct nes_fetched_cell {
    uint8_t planes[16]; /* laid out as a tile, of which only the top row is used */
    uint16_t name_at, area_at, tile;
    uint8_t row, palette;
} nes_fetched_cell;

/* The fetches for the next line to draw. Their dots count from the end of the line above. */
typedef struct nes_fetches {
    bool any; /* have been kept; if not, only `now` means anything */
    int now, done;
    unsigned saw_fd, sprite_size;
    uint8_t sprites[8][32]; /* in their turns, each laid out as two tiles */
    nes_fetched_cell cells[NES_LINE_TILES];
} nes_fetches;

typedef struct nes_console {
    sprq_console console;
    const uint8_t *palette, *oam;
    nes_mapping mapping;
    bool sprite_pages_changed;

    /* What the palette and the plan were made from. */
    uint8_t seen_palette[SPRQ_NES_PALETTE_SIZE], latched_oam[SPRQ_NES_OAM_SIZE];
    unsigned seen_tint, seen_backdrop, seen_control;
    uint16_t sprite_tiles[64]; /* from 256 in the second pattern table */

    nes_tile_row row;
    sprqi_tile_layer layer;
    sprqi_lines_ahead ahead;
    nes_fetches fetches;
    sprq_bytes nametable_pages;
    sprq_rgba colours[SPRQI_NES_CODES];
} nes_console;

/* Draws the background's line that `v` points at, of `lines` in a row that the call wants. The
 * fetches may change `saw_fd`. */
SPRQI_PRIVATE uint8_t *sprqi_nes_draw_background(nes_console *nes, unsigned v, unsigned control,
                                                 int lines, unsigned *saw_fd);

/* Plans the sprites again if they need it. */
SPRQI_PRIVATE void sprqi_nes_update_plan(nes_console *nes);

/* Must come before anything changes what the picture unit would fetch. */
SPRQI_PRIVATE void sprqi_nes_keep_fetched(nes_console *nes);

/* These draw a line for which something was kept. The first returns `saw_fd` for the second. */
SPRQI_PRIVATE unsigned sprqi_nes_use_fetched_sprites(nes_console *nes, int y);
SPRQI_PRIVATE uint8_t *sprqi_nes_draw_fetched_background(nes_console *nes, unsigned *saw_fd);

/* Gives a line's sprites the latched banks that they are fetched from, and returns NES_SAW_FD. */
SPRQI_PRIVATE unsigned sprqi_nes_watch_sprites(nes_console *nes, int y, unsigned saw_fd);

/* Moves the latches as tiles from v do that are fetched outside the picture. */
SPRQI_PRIVATE void sprqi_nes_watch_unseen_cells(nes_console *nes, int count);

/* Whether sprq_nes_catch_up has said where in a frame the fetches are, since any reset or load. */
SPRQI_INLINE bool nes_is_timed(const nes_console *nes) {
    return nes->console.latches[NES_FETCHING] && !(nes->console.stale & SPRQI_STALE_REGISTERS);
}

SPRQI_INLINE bool nes_has_fetched(const nes_console *nes) {
    return nes->fetches.any && nes_is_timed(nes);
}

SPRQI_INLINE unsigned nes_background_table(unsigned control) {
    return (control & NES_BACKGROUND_TABLE) != 0;
}

SPRQI_INLINE uint16_t nes_cell_attributes(unsigned palette) {
    return (uint16_t)((NES_TAG_FRONT | palette << 2) << 8);
}

SPRQI_INLINE uint8_t nes_name_at(const nes_mapping *mapping, unsigned address) {
    return mapping->nametables[address / SPRQ_NES_PAGE_SIZE % 4][address % SPRQ_NES_PAGE_SIZE];
}

/* Where a tile lies whose cell has an attribute of its own. */
SPRQI_INLINE const uint8_t *nes_attribute_tile_at(const nes_mapping *mapping, unsigned attribute,
                                                  unsigned name) {
    unsigned bank = attribute & 63;
    bank = bank < mapping->attribute_banks ? bank : bank % (unsigned)mapping->attribute_banks;
    return mapping->attribute_chr + (bank * 256 + name) * 16;
}

/* Where a tile of either table lies. `pages` is 0 for the background and 8 for sprites. */
SPRQI_INLINE const uint8_t *nes_tile_at(const nes_mapping *mapping, int pages, unsigned tile,
                                        unsigned saw_fd) {
    const uint8_t *bank = mapping->latched[tile / 256].banks[saw_fd >> tile / 256 & 1];
    return bank ? bank + tile % 256 * 16 : mapping->pages[pages + (int)tile / 64] + tile % 64 * 16;
}

/* NES_SAW_FD after a row of that tile is fetched. */
SPRQI_INLINE unsigned nes_note_fetch(const nes_mapping *mapping, unsigned tile, unsigned row,
                                     unsigned saw_fd) {
    unsigned table = tile / 256;
    if (tile % 256 - 0xFD > 1 || (mapping->latched[table].top_row_only && row != 0))
        return saw_fd;
    return (saw_fd & ~(1U << table)) | (tile & 1) << table;
}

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

SPRQI_INLINE void nes_copy_scroll(nes_console *nes, int line) {
    uint16_t *latches = nes->console.latches;
    if (line == 0 && nes->mapping.watches_fetches)
        sprqi_nes_watch_unseen_cells(nes, NES_LINE_TILES - 2); /* those of the pre-render line */
    unsigned copied = line == 0 ? 0x7FFF : NES_COARSE_X | NES_RIGHT_TABLE;
    latches[NES_V] = (uint16_t)((latches[NES_V] & ~copied) | (latches[NES_T] & copied));
}

#endif
