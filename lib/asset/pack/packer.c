/* Fits greedily, then searches for a fit with a palette fewer until that is proven impossible. */
#include "asset/pack/packer.h"

#include "asset/pack/search.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

/* In steps. Finding a fit at all deserves more than saving a palette does. */
enum {
    PACK_FIRST_ROUND = 1 << 14,
    PACK_STEPS_TO_FIT = 1 << 28,
    PACK_STEPS_TO_SAVE = 1 << 24,
    PACK_STEPS_TO_BLAME = 1 << 24
};

static int pack_larger_first(const void *left, const void *right) {
    const sprqi_cset *a = (const sprqi_cset *)left, *b = (const sprqi_cset *)right;
    int order = sprqi_cset_size(*b) - sprqi_cset_size(*a);
    for (int i = 0; i < SPRQI_CSET_WORDS && order == 0; i++)
        order = (a->words[i] > b->words[i]) - (a->words[i] < b->words[i]);
    return order;
}

/* Sorts the sets, and drops repeats and those within one of the largest. */
static void pack_simplify(sprqi_pack_search *search) {
    enum { LARGEST = 256 };
    sprqi_cset *sets = search->sets;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < search->count; i++) /* neighbours are often equal, and sorting is dear */
        if (count == 0 || memcmp(&sets[i], &sets[count - 1], sizeof *sets) != 0)
            sets[count++] = sets[i];
    qsort(sets, count, sizeof *sets, pack_larger_first);
    for (size_t i = 0; i < count; i++) {
        bool implied = sprqi_cset_is_empty(sets[i]) ||
                       (kept > 0 && sprqi_cset_within(sets[i], sets[kept - 1]));
        for (size_t j = 0; j < SPRQI_MIN(kept, (size_t)LARGEST) && !implied; j++)
            implied = sprqi_cset_within(sets[i], sets[j]);
        if (!implied)
            sets[kept++] = sets[i];
    }
    search->count = kept;
}

/* Returns a lower bound on the palettes, from how many each colour must be in to meet all its
 * companions. The colour with most companions is also the best guess at one to share. */
static int pack_lower_bound(sprqi_pack_search *search) {
    sprqi_cset *companions = search->tried, shareable;
    memset(search->tried, 0, sizeof search->tried);
    memset(&shareable, 0xFF, sizeof shareable);
    for (size_t i = 0; i < search->count; i++) {
        uint8_t colours[SPRQI_CSET_COLOURS];
        int size = sprqi_cset_list(search->sets[i], colours);
        if (size == search->palette_size && search->shared)
            shareable = sprqi_cset_common(shareable, search->sets[i]);
        if (size > search->palette_size || sprqi_cset_is_empty(shareable))
            return SPRQI_MAX_PALETTES + 1;
        while (size-- > 0)
            companions[colours[size]] =
                sprqi_cset_union(companions[colours[size]], search->sets[i]);
    }
    search->steps -= (int64_t)search->count * 4 + SPRQI_CSET_COLOURS;
    int slots = 0, bound = 1, others = SPRQI_MAX(search->palette_size - 1, 1);
    int guess = 0, guess_met = -1, guess_copies = 0;
    for (int colour = 0; colour < SPRQI_CSET_COLOURS; colour++) {
        int met = sprqi_cset_size(companions[colour]);
        int copies = met <= 1 ? met : (met - 2) / others + 1;
        slots += copies;
        bound = SPRQI_MAX(bound, copies);
        if (met > guess_met && sprqi_cset_has(&shareable, colour)) {
            guess = colour;
            guess_met = met;
            guess_copies = copies;
        }
    }
    memset(&search->pinned, 0, sizeof search->pinned);
    if (!search->shared)
        return SPRQI_MAX(bound, (slots + search->palette_size - 1) / search->palette_size);
    sprqi_cset_add(&search->pinned, guess);
    return SPRQI_MAX(bound, (slots - guess_copies + others - 1) / others);
}

/* Grows a palette by the set that overlaps it most for what it adds, until none fits. Sets that it
 * holds go behind the first `*open_count`. */
static sprqi_cset pack_fill_palette(sprqi_pack_search *search, size_t *open_count) {
    sprqi_cset palette = search->pinned, best = palette;
    for (int best_score = 0; best_score >= 0;) {
        palette = sprqi_cset_union(palette, best);
        int room = search->palette_size - sprqi_cset_size(palette);
        best_score = -1;
        for (size_t i = *open_count; i-- > 0;) {
            sprqi_cset set = search->sets[i];
            int growth = sprqi_cset_size(sprqi_cset_without(set, palette));
            if (growth == 0) {
                search->sets[i] = search->sets[--*open_count];
                search->sets[*open_count] = set;
            } else if (growth <= room) {
                int size = sprqi_cset_size(set), score = size * 4096 / growth + size;
                if (score >= best_score) {
                    best = set;
                    best_score = score;
                }
            }
        }
    }
    return palette;
}

static bool pack_greedily(sprqi_pack_search *search, int most_palettes) {
    size_t open_count = search->count;
    search->palette_count = 0;
    do
        search->walked[search->palette_count++] = pack_fill_palette(search, &open_count);
    while (open_count > 0 && search->palette_count < most_palettes);
    return open_count == 0;
}

/* Lets the two searches take turns of growing length. A fit is left in `walked`. */
static sprqi_pack_outcome pack_search_in_turns(sprqi_pack_search *search, int64_t *steps) {
    sprqi_pack_outcome outcome = SPRQI_PACK_GAVE_UP;
    for (int64_t turn = PACK_FIRST_ROUND; outcome == SPRQI_PACK_GAVE_UP && *steps > 0; turn *= 2) {
        search->steps = turn = SPRQI_MIN(turn, *steps / 2 + 1);
        outcome = sprqi_pack_exhaust(search);
        search->steps += turn;
        if (outcome == SPRQI_PACK_FITS)
            memcpy(search->walked, search->tried, sizeof search->walked);
        else if (outcome == SPRQI_PACK_GAVE_UP && sprqi_pack_walk(search))
            outcome = SPRQI_PACK_FITS;
        *steps = search->progress->cancelled ? 0 : *steps - (2 * turn - search->steps);
    }
    return outcome;
}

/* Records the fit in `walked`, less the colours and palettes that no set needs. */
static void pack_keep(sprqi_pack_search *search, sprqi_packing *packing) {
    memset(packing, 0, sizeof *packing);
    memset(&packing->shareable, 0xFF, sizeof packing->shareable);
    for (size_t i = 0; i < search->count; i++) {
        int p = 0;
        while (!sprqi_cset_within(search->sets[i], search->walked[p]))
            p++;
        packing->palettes[p] = sprqi_cset_union(packing->palettes[p], search->sets[i]);
    }
    qsort(packing->palettes, search->palette_count, sizeof *packing->palettes, pack_larger_first);
    packing->count = 1;
    for (int p = 0; p < search->palette_count; p++) {
        int size = sprqi_cset_size(packing->palettes[p]);
        if (size > 0)
            packing->count = p + 1;
        if (size == search->palette_size)
            packing->shareable = sprqi_cset_common(packing->shareable, packing->palettes[p]);
    }
    memcpy(search->walked, packing->palettes, sizeof search->walked);
}

static sprqi_pack_outcome pack_minimise(const sprqi_pack_job *job, sprqi_pack_search *search,
                                        sprqi_packing *packing) {
    int64_t effort = SPRQI_MAX(job->effort, 1);
    int64_t steps = effort * (job->any_fit ? PACK_STEPS_TO_SAVE : PACK_STEPS_TO_FIT);
    int bound = pack_lower_bound(search);
    if (bound > job->most_palettes)
        return SPRQI_PACK_IMPOSSIBLE;
    sprqi_pack_outcome outcome = pack_greedily(search, job->most_palettes)
                                     ? SPRQI_PACK_FITS
                                     : pack_search_in_turns(search, &steps);
    if (outcome != SPRQI_PACK_FITS)
        return outcome;
    for (steps = job->any_fit ? 0 : effort * PACK_STEPS_TO_SAVE; outcome == SPRQI_PACK_FITS;) {
        pack_keep(search, packing);
        if (packing->count <= bound)
            return SPRQI_PACK_MINIMAL;
        search->palette_count = packing->count - 1;
        outcome = pack_search_in_turns(search, &steps);
    }
    return outcome == SPRQI_PACK_IMPOSSIBLE ? SPRQI_PACK_MINIMAL : SPRQI_PACK_FITS;
}

/* Narrows an impossible job to `core`, by dropping ever shorter runs of sets while the rest stay
 * impossible. Returns how many are left. */
static size_t pack_find_core(sprqi_pack_search *search, sprqi_cset *core) {
    size_t count = search->count;
    int64_t steps = PACK_STEPS_TO_BLAME;
    memcpy(core, search->sets, count * sizeof *core);
    qsort(core, count, sizeof *core, pack_larger_first);
    for (size_t run = (count + 1) / 2; run > 0; run /= 2)
        for (size_t end = count; end >= run && steps > 0; end -= run) {
            search->count = count - run;
            memcpy(search->sets, core, (end - run) * sizeof *core);
            memcpy(search->sets + end - run, core + end, (count - end) * sizeof *core);
            int64_t allowed = search->steps = steps / 16 + 1;
            if (pack_lower_bound(search) > search->palette_count ||
                sprqi_pack_exhaust(search) == SPRQI_PACK_IMPOSSIBLE) {
                memmove(core + end - run, core + end, (count - end) * sizeof *core);
                count -= run;
            }
            steps -= allowed - search->steps;
        }
    return count;
}

static sprq_status pack_blame_core(const sprqi_pack_job *job, sprqi_pack_search *search,
                                   bool *blamed, sprq_error *error) {
    sprqi_cset *core = SPRQI_NEW(sprqi_cset, search->count);
    if (!core)
        return SPRQI_NO_MEMORY(error);
    search->palette_count = job->most_palettes;
    size_t count = pack_find_core(search, core);
    memset(search->open, 0, count * sizeof *search->open);
    for (size_t i = 0; i < job->count; i++) {
        const sprqi_cset *found = (const sprqi_cset *)bsearch(&job->sets[i], core, count,
                                                              sizeof *core, pack_larger_first);
        blamed[i] = found && search->open[found - core]++ == 0;
    }
    sprqi_free(core);
    return SPRQ_OK;
}

static void pack_blame_leftovers(const sprqi_pack_job *job, const sprqi_pack_search *search,
                                 bool *blamed) {
    for (size_t i = 0; i < job->count; i++) {
        blamed[i] = true;
        for (int p = 0; p < search->palette_count && blamed[i]; p++)
            blamed[i] = !sprqi_cset_within(job->sets[i], search->walked[p]);
    }
}

static sprq_status pack_run(const sprqi_pack_job *job, sprqi_pack_search *search,
                            sprqi_packing *packing, bool *blamed, sprq_error *error) {
    size_t slots = (size_t)job->most_palettes * job->palette_size;
    search->sets = SPRQI_NEW(sprqi_cset, job->count);
    search->choices = SPRQI_NEW(sprqi_pack_choice, SPRQI_MIN(job->count, slots) + 1);
    search->covers = SPRQI_NEW(sprqi_pack_cover, job->count);
    search->open = SPRQI_NEW(uint32_t, job->count);
    search->losses = SPRQI_NEW(uint64_t, (size_t)job->most_palettes *SPRQI_CSET_COLOURS);
    if (!search->sets || !search->choices || !search->covers || !search->open || !search->losses)
        return SPRQI_NO_MEMORY(error);
    for (; search->count < job->count; search->count++)
        search->sets[search->count] = job->sets[search->count];
    search->palette_size = job->palette_size;
    search->shared = job->shared;
    search->progress = job->progress;
    pack_simplify(search);
    packing->outcome = pack_minimise(job, search, packing);
    if (blamed && packing->outcome == SPRQI_PACK_GAVE_UP)
        pack_blame_leftovers(job, search, blamed);
    if (blamed && packing->outcome == SPRQI_PACK_IMPOSSIBLE)
        return pack_blame_core(job, search, blamed, error);
    return SPRQ_OK;
}

sprq_status sprqi_pack(const sprqi_pack_job *job, sprqi_packing *packing, bool *blamed,
                       sprq_error *error) {
    sprqi_pack_search *search = SPRQI_NEW(sprqi_pack_search, 1);
    if (!search)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = pack_run(job, search, packing, blamed, error);
    sprqi_free(search->sets);
    sprqi_free(search->choices);
    sprqi_free(search->covers);
    sprqi_free(search->open);
    sprqi_free(search->losses);
    sprqi_free(search);
    return status == SPRQ_OK ? sprqi_progress_status(job->progress, error) : status;
}
