/* The sprites on each line, worked out once for a sprite table and kept until the table changes. */
#ifndef SPRQI_PLAN_H
#define SPRQI_PLAN_H

#include "raster/sprites.h"

enum { SPRQI_MAX_LINES = 480 };

enum {
    SPRQI_LINE_FULL = 1,     /* it has at least as many sprites as the hardware takes */
    SPRQI_LINE_TOO_MANY = 2, /* it has more */
    SPRQI_LINE_BUDGET_SPENT = 4,
    SPRQI_LINE_OVER_BUDGET = 8, /* its sprites want more than the budget */
    SPRQI_LINE_CUT = 16
};

/* Where a sprite is on the screen. */
typedef struct sprqi_place {
    int16_t x, y;
    uint8_t width, height; /* a height of 0 is on no line */
    uint8_t slot;          /* in the console's table */
    /* Cut short by the budget, it is cut_origin + cut_step * what it got pixels wide. */
    uint8_t cut_step;
    int16_t cut_origin;
} sprqi_place;

/* The sprite of a line that the budget pays only a part of. */
typedef struct sprqi_cut {
    uint8_t sprite, paid;
} sprqi_cut;

typedef struct sprqi_plan {
    /* From the front end: sprites in the order of drawing, and what the hardware makes of them. */
    sprqi_sprite sprites[SPRQI_MAX_SPRITES];
    sprqi_place places[SPRQI_MAX_SPRITES];
    sprqi_demand demands[SPRQI_MAX_SPRITES];
    sprqi_line_rules rules;
    int count, width, height;
    int line_above; /* how far up it is: 2 where two fields are woven together */
    bool wraps;     /* a sprite that passes line 255 goes on from line 0 */

    /* By line. */
    unsigned all_flags; /* those of any line */
    uint8_t flags[SPRQI_MAX_LINES];
    sprqi_cut cuts[SPRQI_MAX_LINES];
    sprqi_set drawn[SPRQI_MAX_LINES + 1];

    bool limits_lifted;
    sprqi_set unlimited[SPRQI_MAX_LINES]; /* what each line shows instead, if they are */
} sprqi_plan;

SPRQI_PRIVATE void sprqi_plan_lines(sprqi_plan *plan);

#endif
