/* What the palette packer is asked, and what it answers. */
#ifndef SPRQI_PACK_JOB_H
#define SPRQI_PACK_JOB_H

#include "asset/colour_set.h"
#include "base/progress.h"

enum { SPRQI_MAX_PALETTES = 256, SPRQI_MAX_EFFORT = 1000 };

typedef struct sprqi_pack_job {
    const sprqi_cset *sets;
    size_t count;
    int palette_size;  /* colours in a palette, not counting a slot kept for transparency */
    int most_palettes; /* from 1 to SPRQI_MAX_PALETTES */
    bool shared;       /* one of the slots holds the same colour in every palette */
    bool any_fit;      /* stop at the first fit, however many palettes it has */
    int effort;        /* multiplies the bounds of the search; 0 means 1 */
    sprqi_progress *progress;
} sprqi_pack_job;

typedef enum sprqi_pack_outcome {
    SPRQI_PACK_MINIMAL,    /* a fit, and none has fewer palettes */
    SPRQI_PACK_FITS,       /* a fit; the search for a smaller one reached its bound */
    SPRQI_PACK_IMPOSSIBLE, /* there is no fit */
    SPRQI_PACK_GAVE_UP     /* the search reached its bound with no fit */
} sprqi_pack_outcome;

typedef struct sprqi_packing {
    sprqi_pack_outcome outcome;
    int count; /* at least 1 in a fit */
    sprqi_cset palettes[SPRQI_MAX_PALETTES];
    sprqi_cset shareable; /* in a fit: the colours that every full palette has */
} sprqi_packing;

#endif
