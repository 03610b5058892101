/* The sprites on each line, worked out once for a sprite table and kept until the table changes. */
#ifndef SPRQI_PLAN_H
#define SPRQI_PLAN_H

#include "compose/description.h"
#include "sprite/lines.h"

enum {
    SPRQI_LINE_FULL = 1,     /* it has at least as many sprites as the hardware takes */
    SPRQI_LINE_TOO_MANY = 2, /* it has more */
    SPRQI_LINE_BUDGET_SPENT = 4,
    SPRQI_LINE_CUT = 8
};

/* A line's further sprite, of which the budget pays for only some cells. Most lines have none. */
typedef struct sprqi_cut {
    uint8_t sprite, cells;
} sprqi_cut;

typedef struct sprqi_plan {
    /* From the front end: sprites from front to back, and what the hardware makes of them. */
    int count;
    sprqi_sprite sprites[SPRQI_MAX_SPRITES];
    sprqi_claim claims[SPRQI_MAX_SPRITES];
    sprqi_line_rules rules;
    int width, height;
    int fields; /* 2 if interlaced: the line above is then two lines up */

    sprqi_set wrapping;

    /* By line. */
    sprqi_set drawn[SPRQI_MAX_LINES + 1];
    uint8_t flags[SPRQI_MAX_LINES];
    sprqi_cut cuts[SPRQI_MAX_LINES];
    unsigned all_flags; /* those of any line */

    bool limits_lifted;
    sprqi_set unlimited[SPRQI_MAX_LINES]; /* what each line shows instead, if they are */
} sprqi_plan;

SPRQI_PRIVATE void sprqi_plan_lines(sprqi_plan *plan);

#endif
