/* The packer's two searches for a fit in a given number of palettes. Both count their work in
 * steps, one for each comparison of two sets, so that every machine stops at the same place. */
#ifndef SPRQI_PACK_SEARCH_H
#define SPRQI_PACK_SEARCH_H

#include "asset/pack/job.h"

/* A set that the exhaustive search has put in a palette, and what undoes that. */
typedef struct sprqi_pack_choice {
    sprqi_cset set, before, shareable;
    size_t open_count; /* the sets that no palette held yet */
    int used;          /* the palettes that were not empty */
    int option;        /* growth * SPRQI_MAX_PALETTES + palette, or -1 before the first */
} sprqi_pack_choice;

/* What the walk knows of a set. */
typedef struct sprqi_pack_cover {
    uint32_t weight;
    uint16_t holders, holder; /* how many palettes hold it, and their numbers XORed */
} sprqi_pack_cover;

typedef struct sprqi_pack_search {
    sprqi_cset *sets; /* the searches reorder them */
    size_t count;
    int palette_size, palette_count;
    bool shared;
    sprqi_cset pinned; /* the walk's guess at the shared colour */
    int64_t steps;     /* left */
    uint32_t seed, moves;
    sprqi_progress *progress;

    sprqi_cset tried[SPRQI_MAX_PALETTES];  /* of the exhaustive search */
    sprqi_cset walked[SPRQI_MAX_PALETTES]; /* of the walk, which goes on from them */
    sprqi_pack_choice *choices; /* one for each set or each slot, whichever are fewer, and one */
    sprqi_pack_cover *covers;   /* one for each set */
    uint32_t *open;             /* likewise */
    uint64_t *losses;           /* SPRQI_CSET_COLOURS for each palette */
} sprqi_pack_search;

/* Whether a search has steps left for another move, and has not been cancelled. */
SPRQI_INLINE bool sprqi_pack_may_continue(sprqi_pack_search *search) {
    if (++search->moves % 16 == 0)
        sprqi_progress_step(search->progress, 0, 1);
    return search->steps > 0 && !search->progress->cancelled;
}

/* Tries every way. Gives SPRQI_PACK_FITS with the palettes in `tried`, or one of the failures. */
SPRQI_PRIVATE sprqi_pack_outcome sprqi_pack_exhaust(sprqi_pack_search *search);

/* Changes `walked` a set at a time until it fits. It proves nothing, but finds fits among many
 * small sets, where trying every way is hopeless. */
SPRQI_PRIVATE bool sprqi_pack_walk(sprqi_pack_search *search);

#endif
