/* Covering the pixels of a figure with few rectangles of given shapes. */
#ifndef SPRQI_SHEET_COVER_H
#define SPRQI_SHEET_COVER_H

#include "base/compiler.h"
#include "sprq/sheet.h"

enum {
    SPRQI_COVER_SIDE = SPRQ_SHEET_MAX_FRAME_SIDE,
    SPRQI_COVER_WORDS = SPRQI_COVER_SIDE * (SPRQI_COVER_SIDE / 64 + 1),
    SPRQI_COVER_PALETTES = 16,
    SPRQI_COVER_PIECES = 256
};

/* It covers the pixels within it that its palette can show. */
typedef struct sprqi_cover_piece {
    int16_t x, y;
    uint8_t width, height, palette;
} sprqi_cover_piece;

typedef struct sprqi_cover {
    int count;
    sprqi_cover_piece pieces[SPRQI_COVER_PIECES];
} sprqi_cover;

typedef struct sprqi_cover_job {
    sprqi_cover_piece shapes[16]; /* by rising area; the last holds each of the others */
    int shape_count, palette_count, most_pieces, effort;
    bool fewest_tiles;

    /* The figure, which touches each of its edges. Masks have a bit a pixel, and a spare word a
     * row. */
    int width, height;
    size_t stride;
    uint64_t shown_by[SPRQI_COVER_PALETTES][SPRQI_COVER_WORDS];
    uint64_t whole[SPRQI_COVER_WORDS], bare[SPRQI_COVER_WORDS];
} sprqi_cover_job;

/* Covers a figure whose pixels are colour numbers, with 0 for none. `holders` has a bit for each
 * palette that can show a number. Returns false if that takes more pieces than a cover holds. */
SPRQI_PRIVATE bool sprqi_cover_find(sprqi_cover_job *job, const uint8_t *pixels, int width,
                                    int height, const uint16_t *holders, sprqi_cover *cover);

#endif
