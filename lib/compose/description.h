/* How a console describes its picture to the compositor.
 *
 * Layers and sprites are first drawn as strips of one byte a pixel. From the top bit down, a byte
 * holds a rank, a palette and the pixel's value in its tile. The rank and palette are the "tag".
 * The greatest byte is in front, so a console's priority rules are only its choice of tags.
 */
#ifndef SPRQI_DESCRIPTION_H
#define SPRQI_DESCRIPTION_H

#include "codec/layouts.h"

enum {
    SPRQI_MAX_WIDTH = 640,
    SPRQI_MAX_LINES = 480,
    SPRQI_BAND = 8, /* the lines that pass through each stage together */
    SPRQI_BANK_SIZE = 1024,
    SPRQI_SCROLL_COLUMNS = 28
};

/* The start of each line of a band. */
typedef const uint8_t *const *sprqi_lines;

/* Tiles as the console keeps them: packed at 4 bits in one block of up to 64 KiB, which is
 * banks[0], or planar at 2 bits in eight banks. Every tile that an entry can name must be there. */
typedef struct sprqi_tiles {
    const uint8_t *banks[8];
    bool planar;
    uint8_t pixel_order; /* as in sprqi_tile_layout */
    uint8_t row_step, second_plane;
    uint8_t plane_order[16]; /* picks a planar tile's first plane, then its second */
} sprqi_tiles;

/* How a layer's map entries become tiles and tags. All but the tile is in an entry's high byte, and
 * only planar tiles have a bank. */
typedef struct sprqi_cell_format {
    sprqi_map_storage storage;
    int height_bits; /* 3 for tiles of 8 lines, 4 for 16 */
    uint16_t tile_bits, bank_bit, flip_x_bit, flip_y_bit, priority_bit; /* masks of an entry */
    uint16_t bank_drop;      /* the shift that puts the bank just above the tile */
    uint16_t palette_bits;   /* a mask of the high byte */
    uint16_t palette_factor; /* moves those bits to their place in a tag, times 256 */
    uint8_t ranks[2];        /* the rest of the tag, by the priority bit */
    uint8_t entry_order[16]; /* picks eight little-endian entries from the bytes of a chunk */
} sprqi_cell_format;

/* A scrolled tile map. Screen pixel (x, y) shows its pixel (x + scroll_x, y + scroll_y). */
typedef struct sprqi_plane {
    const sprqi_tiles *tiles;
    const sprqi_cell_format *format;
    const uint8_t *cells;
    const uint8_t *more_cells; /* the second table, or the NES's nametable on the right */
    int columns, row_pitch;    /* in cells; the map wraps after `columns` */
    unsigned y_mask;           /* the map wraps here; a front end cuts bands at any other height */
    int scroll_x;              /* from 0 to below the map's width */
    int scroll_y;
    const uint16_t *line_x;   /* if given, each screen line's scroll_x; columns is a power of two */
    const uint16_t *column_y; /* if given, the scroll_y of each 16 pixels of the map, starting with
                                 those that the screen's left edge cuts; for packed tiles, maps of
                                 words and widths up to 336 */
} sprqi_plane;

typedef struct sprqi_layer {
    sprqi_plane plane; /* the layer is empty if it has no cells */
    sprqi_plane inset; /* in the first layer: replaces the plane from inset_begin to inset_end */
    int inset_begin, inset_end;
    /* The plane's cut column after the inset shows the next column instead. */
    bool late_after_inset;
    bool hide_left; /* the first 8 pixels are transparent */
} sprqi_layer;

/* Each layer's byte counts only where it has one of value_mask's bits. The greatest loses the bits
 * outside layer_mask, then meets the sprites; index_mask leaves the winner's palette index. */
typedef struct sprqi_merge_rules {
    uint8_t value_mask, layer_mask, index_mask;
    uint8_t clear_mask; /* what a lone layer keeps where it is transparent */
    /* Shadow and highlight, for two layers whose top bit is priority and sprites that have bit 6:
     * the index gains SPRQI_SHADOW or SPRQI_HIGHLIGHT. */
    bool lighting;
} sprqi_merge_rules;

enum { SPRQI_SHADOW = 64, SPRQI_HIGHLIGHT = 128 };

/* One hardware sprite, 1 to 4 cells wide. */
typedef struct sprqi_sprite {
    SPRQI_ALIGNED(32) int32_t x;  /* a size that is a power of two makes sprites quick to find */
    int32_t row_flip, row_origin; /* see sprqi_sprite_row */
    int16_t y;
    uint16_t columns[4]; /* where each column's top is in tile memory, from the screen's left */
    uint8_t cells, height;
    uint8_t tag;
    uint8_t slot; /* its place in the console's table */
    bool flip_x;
    bool wraps; /* its packed tiles run past the end of 64 KiB */
} sprqi_sprite;

typedef struct sprqi_picture {
    int width;
    int layer_count; /* 1 or 2 */
    sprqi_layer layers[2];
    sprqi_merge_rules merge;

    const sprqi_tiles *sprite_tiles; /* NULL while sprites are off */
    int lower_tile_gap;              /* the bytes between one 8 rows of a sprite and the next */
    bool hide_sprites_left;
    bool watch_first_sprite; /* report where it first meets the first layer */

    /* For more palettes than a tag can number. layers[1] is then not merged: its tags number the
     * first layer's palettes, of 16 entries each, which start at entry 256 of this table. */
    const uint32_t *wide_palette;
} sprqi_picture;

SPRQI_PRIVATE void sprqi_tiles_init(sprqi_tiles *tiles, sprq_tile_format format);
SPRQI_PRIVATE void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout,
                                          int value_bits, unsigned low_rank, unsigned high_rank);

/* Says whether memory differs from the copy that something was worked out from, and updates it. */
SPRQI_INLINE bool sprqi_changed(void *copy, const void *memory, size_t size) {
    if (memcmp(copy, memory, size) == 0)
        return false;
    memcpy(copy, memory, size);
    return true;
}

SPRQI_INLINE void sprqi_sprite_set_lines(sprqi_sprite *sprite, int y, int height, bool flip_y) {
    sprite->y = (int16_t)y;
    sprite->height = (uint8_t)height;
    sprite->row_flip = -(int)flip_y;
    sprite->row_origin = flip_y ? y + height : -y;
}

/* The row of a sprite's tiles that line `y` shows. */
SPRQI_INLINE uint32_t sprqi_sprite_row(const sprqi_sprite *sprite, int y) {
    return (uint32_t)((y ^ sprite->row_flip) + sprite->row_origin);
}

SPRQI_INLINE const uint8_t *sprqi_banked(const sprqi_tiles *tiles, size_t offset) {
    return tiles->banks[offset / SPRQI_BANK_SIZE] + offset % SPRQI_BANK_SIZE;
}

#endif
