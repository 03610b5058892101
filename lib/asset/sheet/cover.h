/* Covering a figure with sprites: few on any line, and then few in all or few tiles. */
#ifndef SPRQI_SHEET_COVER_H
#define SPRQI_SHEET_COVER_H

#include "asset/sheet/figure.h"
#include "base/progress.h"

typedef struct sprqi_cover {
    int count;
    sprqi_cover_piece pieces[SPRQI_COVER_PIECES];
} sprqi_cover;

/* What the console and the options allow. */
typedef struct sprqi_cover_rules {
    sprqi_cover_piece shapes[SPRQI_COVER_SHAPES]; /* by rising area; all fit in the last */
    int shape_count;
    int frame_width, frame_height;
    sprqi_box bounds;                       /* that pieces stay within */
    int sprites, line_sprites, line_pixels; /* the most in a frame, and on a line */
    int effort;
} sprqi_cover_rules;

typedef struct sprqi_cover_aims {
    bool grid;
    int line_sprites;  /* there is no gain in having fewer than this on a line */
    int sprites;       /* the most in a frame, up to that of the rules */
    bool fewest_tiles; /* spares tiles before sprites */
    int sprite_worth;  /* otherwise, if not 0, so many tiles count as much as one sprite */
} sprqi_cover_aims;

typedef struct sprqi_cover_job {
    sprqi_cover_rules rules;
    sprqi_cover_aims aims;
    sprqi_progress *progress;
    sprqi_figure figure;
} sprqi_cover_job;

/* How a cover loads the lines. */
typedef struct sprqi_cover_lines {
    int sprites, pixels; /* the most on any */
    int busiest;         /* how many have that many sprites */
    int excess; /* 0 if the cover keeps every limit, and otherwise how far it is from that */
} sprqi_cover_lines;

/* cover.c: lays the plain grid. With `keep_blank`, cells with no pixels get a sprite too. Like each
 * function below that lays pieces, it returns false if that takes more than a cover holds. */
SPRQI_PRIVATE bool sprqi_cover_grid(sprqi_cover_job *job, bool keep_blank, sprqi_cover *cover);

/* cover.c: lays the best of the grid, of rows of sprites and of columns of them. */
SPRQI_PRIVATE bool sprqi_cover_start(sprqi_cover_job *job, sprqi_cover *cover);

/* refine.c: improves a cover by a bounded search. */
SPRQI_PRIVATE void sprqi_cover_refine(sprqi_cover_job *job, sprqi_cover *cover);

/* Lays the smallest shape that covers the uncovered pixels that `piece` would, if there are any. It
 * lies within `piece`, with its spare room on the right and below unless told otherwise. */
SPRQI_PRIVATE bool sprqi_cover_add(sprqi_cover_job *job, sprqi_cover_piece piece, bool leftward,
                                   bool upward, sprqi_cover *cover);

SPRQI_PRIVATE sprqi_cover_lines sprqi_cover_measure(const sprqi_cover_job *job,
                                                    const sprqi_cover *cover);

/* Ranks covers by their limits and their busiest line. Less is better. */
SPRQI_INLINE int64_t sprqi_cover_line_cost(const sprqi_cover_job *job, sprqi_cover_lines lines) {
    return (int64_t)lines.excess << 16 | SPRQI_MAX(lines.sprites, job->aims.line_sprites);
}

/* Ranks covers by their sprites and their new tiles. Whichever the aims put first is the high half
 * of the cost, and the other is the low half. */
SPRQI_INLINE int64_t sprqi_cover_size_cost(const sprqi_cover_job *job, const sprqi_cover *cover) {
    int64_t tiles = 0, sprites = cover->count;
    for (int i = 0; i < cover->count; i++)
        tiles += !cover->pieces[i].stored * cover->pieces[i].width * cover->pieces[i].height;
    if (job->aims.fewest_tiles)
        return tiles << 32 | sprites;
    return (job->aims.sprite_worth ? 64 * sprites * job->aims.sprite_worth + tiles : sprites)
               << 32 |
           tiles;
}

SPRQI_INLINE void sprqi_cover_copy(sprqi_cover *to, const sprqi_cover *from) {
    to->count = from->count;
    memcpy(to->pieces, from->pieces, from->count * sizeof *from->pieces);
}

#endif
