/* Decoding a row of map entries to a run of cells. */
#ifndef SPRQI_CELLS_H
#define SPRQI_CELLS_H

#include "codec/layouts.h"
#include "raster/strip.h"

enum { SPRQI_MAX_CELLS = 128, SPRQI_CELL_FLIP = 7 };

/* The cells along one line of a layer. Any values are safe to draw from memory that the format's
 * tiles fit in, so kernels may run on past the last. */
typedef struct sprqi_cell_run {
    SPRQI_ALIGNED(32) uint16_t offsets[SPRQI_MAX_CELLS]; /* of each cell's row in tile memory */
    uint16_t attributes[SPRQI_MAX_CELLS]; /* the tag high, and SPRQI_CELL_FLIP or 0 low */
    uint16_t ranks[SPRQI_MAX_CELLS];      /* for a wide strip; in the high byte */
} sprqi_cell_run;

/* A 16-bit number twice, because a vector is filled sooner from 32 bits of memory. */
typedef uint32_t sprqi_twice;
SPRQI_INLINE sprqi_twice sprqi_twice_of(unsigned word) {
    return (word & 0xFFFF) * 0x10001U;
}

/* How map entries become cells. All but the tile number is in an entry's high byte. */
typedef struct sprqi_cell_format {
    sprqi_twice tile_bits, tile_size; /* a mask of the entry, and the bytes in a tile */
    sprqi_twice first_tile;     /* the offset of tile 0, a multiple of 64; offsets wrap at 64 KiB */
    sprqi_twice row_flip;       /* the offset of a tile's last row */
    sprqi_twice flip_y_bit;     /* a mask of the high byte, in both bytes */
    sprqi_twice attribute_bits; /* the same for priority high, and for flip_x low */
    sprqi_twice attributes[2];  /* where those bits are clear and set */
    sprqi_twice palette_bits;   /* a mask of the high byte, in the low byte */
    sprqi_twice palette_factor; /* moves those bits to their place in the attributes */

    /* For maps of bytes. */
    sprqi_twice tile_toggle; /* turns signed tile numbers to unsigned ones */
    sprqi_twice bank_bit, bank_offset;

    /* For wide strips. */
    sprqi_twice ranks[2];               /* by priority, in the high byte */
    sprqi_twice page_bits, page_factor; /* palette bits that a rank carries */
    sprqi_twice last_tile;              /* any later one is clear */

    bool big_endian;
    /* Column c of a row is entry c & wrap of the row's table c / 32 % 2. */
    unsigned wrap; /* one less than a power of two, and at least 31 */
    /* If given, each cell that is decoded from words has its own row_offset here. */
    const uint16_t *row_offsets;
} sprqi_cell_format;

/* Sets the tile, its flips and its palette, for tiles of `depth` bits that are 8 rows of `row_step`
 * bytes. Palette bits that do not fit a byte beside the value become the low bits of a rank. */
SPRQI_PRIVATE void sprqi_cell_format_init(sprqi_cell_format *format, sprqi_map_layout layout,
                                          int depth, int row_step);

/* Sets what a narrow strip's tags have beside the palette, without and with priority. */
SPRQI_INLINE void sprqi_cell_format_set_tags(sprqi_cell_format *format, unsigned low,
                                             unsigned high) {
    format->attributes[0] = sprqi_twice_of(low << 8);
    format->attributes[1] = sprqi_twice_of(high << 8 | SPRQI_CELL_FLIP);
}

SPRQI_INLINE void sprqi_cell_format_set_ranks(sprqi_cell_format *format, unsigned low,
                                              unsigned high) {
    format->ranks[0] = sprqi_twice_of(low << 8);
    format->ranks[1] = sprqi_twice_of(high << 8);
}

/* One line of a map: its row in the two tables. A map of bytes has its low bytes in the first
 * table, and its high bytes in the second. */
typedef struct sprqi_map_row {
    const uint8_t *tables[2];
} sprqi_map_row;

typedef enum sprqi_decoding {
    SPRQI_DECODE_BYTES, /* for a narrow strip */
    SPRQI_DECODE_WORDS, /* likewise */
    SPRQI_DECODE_RANKED_WORDS
} sprqi_decoding;

/* Entries are decoded in groups that start at a multiple of this. */
enum { SPRQI_CELL_GROUP = 16 };

#endif
