/* A frame as masks of its pixels, and laying sprites on them. */
#ifndef SPRQI_SHEET_FIGURE_H
#define SPRQI_SHEET_FIGURE_H

#include "base/bytes.h"
#include "sprq/sheet.h"

enum {
    SPRQI_COVER_PALETTES = 16,
    SPRQI_COVER_PIECES = 256,
    SPRQI_COVER_SHAPES = 16,
    SPRQI_SPRITE_SIDE = 64, /* of the largest on any console */
    SPRQI_FIGURE_ROWS = SPRQI_SPRITE_SIDE + SPRQ_SHEET_MAX_FRAME_SIDE,
    SPRQI_FIGURE_WORDS = SPRQI_FIGURE_ROWS * (SPRQ_SHEET_MAX_FRAME_SIDE / 64 + 1)
};

typedef struct sprqi_box {
    int left, top, right, bottom; /* the last two are just outside it */
} sprqi_box;

/* A sprite on a frame. It covers the pixels within it that its palette can show. */
typedef struct sprqi_cover_piece {
    int16_t x, y; /* x is never negative */
    uint8_t width, height, palette;
    bool stored; /* it needs no new tiles */
} sprqi_cover_piece;

/* Masks have a bit for each pixel and a spare word for each row. */
typedef struct sprqi_figure {
    sprqi_box box; /* of its pixels; rows of the masks outside it mean nothing */
    size_t stride;
    int palette_count;
    uint8_t palettes[SPRQI_COVER_PALETTES]; /* those to use */
    uint64_t whole[SPRQI_FIGURE_WORDS];
    uint64_t uncovered[SPRQI_FIGURE_WORDS]; /* what no piece covers yet */
    uint64_t shown_by[SPRQI_COVER_PALETTES][SPRQI_FIGURE_WORDS];
    /* Marks each place where a piece with its top left corner there needs no new tiles. The first
     * row of these masks is SPRQI_SPRITE_SIDE above the frame. */
    bool has_stored;
    uint64_t stored[SPRQI_COVER_PALETTES][SPRQI_FIGURE_WORDS];
} sprqi_figure;

/* Takes a frame of colour numbers, `width` to a row. `holders` has a bit for each palette that can
 * show a number. If one palette shows them all, no other is used. */
SPRQI_PRIVATE void sprqi_figure_read(sprqi_figure *figure, const uint8_t *numbers, int width,
                                     sprqi_box box, const uint16_t *holders);

/* The box of the uncovered pixels that a piece would cover; all zeros if there are none. */
SPRQI_PRIVATE sprqi_box sprqi_figure_reach(const sprqi_figure *figure, sprqi_cover_piece piece);

/* The palette with which a piece would cover most uncovered pixels. */
SPRQI_PRIVATE uint8_t sprqi_figure_best_palette(const sprqi_figure *figure,
                                                sprqi_cover_piece piece);

/* Covers a piece's pixels, or makes them uncovered again. */
SPRQI_PRIVATE void sprqi_figure_lay(sprqi_figure *figure, sprqi_cover_piece piece);
SPRQI_PRIVATE void sprqi_figure_lift(sprqi_figure *figure, sprqi_cover_piece piece);

/* Makes every pixel uncovered, or none. */
SPRQI_PRIVATE void sprqi_figure_reset(sprqi_figure *figure, bool uncovered);

/* The most sprites of this width that some row needs, whatever the cut. */
SPRQI_PRIVATE int sprqi_figure_widest_row(const sprqi_figure *figure, int sprite_width);

/* The `width` bits of a mask's row from column x on. */
SPRQI_INLINE uint64_t sprqi_figure_bits(const sprqi_figure *figure, const uint64_t *mask, int x,
                                        int y, int width) {
    const uint64_t *words = mask + y * figure->stride + (unsigned)x / 64;
    unsigned shift = (unsigned)x % 64;
    return (words[0] >> shift | words[1] << 1 << (63 - shift)) & UINT64_MAX >> (64 - width);
}

/* For a piece in its row, the columns from `left` to `right` at which it needs no new tiles. */
SPRQI_INLINE uint64_t sprqi_figure_stored(const sprqi_figure *figure, sprqi_cover_piece piece,
                                          int left, int right) {
    if (!figure->has_stored)
        return 0;
    return sprqi_figure_bits(figure, figure->stored[piece.palette], left,
                             piece.y + SPRQI_SPRITE_SIDE, right + 1 - left);
}

#endif
