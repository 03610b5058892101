/* Local search. Each move forces a set that no palette holds into the palette where that costs
 * least. Sets gain weight while they are left out, which lifts the walk out of local minima. */
#include "asset/pack/search.h"

static uint32_t walk_random(sprqi_pack_search *search, uint32_t count) {
    /* A linear congruential generator, so that every machine finds the same palettes. */
    search->seed = search->seed * 1664525U + 1013904223U;
    return (uint32_t)((uint64_t)search->seed * count >> 32);
}

static void walk_replace(sprqi_pack_search *search, int palette, sprqi_cset before,
                         sprqi_cset after) {
    for (size_t i = 0; i < search->count; i++) {
        int change =
            sprqi_cset_within(search->sets[i], after) - sprqi_cset_within(search->sets[i], before);
        search->covers[i].holders = (uint16_t)(search->covers[i].holders + change);
        search->covers[i].holder ^= (uint16_t)(change ? palette : 0);
    }
    search->walked[palette] = after;
    search->steps -= (int64_t)search->count;
}

/* Lists the sets left out, and weighs what each palette would lose with each of its colours. */
static uint32_t walk_list_open_sets(sprqi_pack_search *search) {
    uint32_t open_count = 0;
    memset(search->losses, 0, sizeof *search->losses * SPRQI_CSET_COLOURS * search->palette_count);
    for (size_t i = 0; i < search->count; i++) {
        sprqi_pack_cover *cover = &search->covers[i];
        if (cover->holders == 0) {
            search->open[open_count++] = (uint32_t)i;
            cover->weight++;
        } else if (cover->holders == 1) {
            uint8_t colours[SPRQI_CSET_COLOURS];
            for (int n = sprqi_cset_list(search->sets[i], colours); n-- > 0;)
                search->losses[cover->holder * SPRQI_CSET_COLOURS + colours[n]] += cover->weight;
        }
    }
    search->steps -= (int64_t)search->count * 2 + search->palette_count * 32;
    return open_count;
}

/* The palette with `set` in it, less its cheapest other colours. */
static sprqi_cset walk_make_room(sprqi_pack_search *search, int palette, sprqi_cset set) {
    const uint64_t *losses = search->losses + palette * SPRQI_CSET_COLOURS;
    sprqi_cset grown = sprqi_cset_union(search->walked[palette], set);
    uint8_t others[SPRQI_CSET_COLOURS];
    int count = sprqi_cset_list(sprqi_cset_without(grown, set), others);
    for (int excess = sprqi_cset_size(grown) - search->palette_size; excess > 0 && count > 0;
         excess--) {
        int cheapest = (int)walk_random(search, (uint32_t)count);
        for (int i = 0; i < count; i++)
            if (losses[others[i]] < losses[others[cheapest]])
                cheapest = i;
        sprqi_cset_remove(&grown, others[cheapest]);
        others[cheapest] = others[--count];
    }
    return grown;
}

static void walk_move(sprqi_pack_search *search, uint32_t open_count) {
    sprqi_cset set = search->sets[search->open[walk_random(search, open_count)]];
    sprqi_cset moved[SPRQI_MAX_PALETTES];
    int64_t gains[SPRQI_MAX_PALETTES];
    for (int p = 0; p < search->palette_count; p++) {
        moved[p] = walk_make_room(search, p, sprqi_cset_union(set, search->pinned));
        gains[p] = 0;
        for (uint32_t i = 0; i < open_count; i++)
            if (sprqi_cset_within(search->sets[search->open[i]], moved[p]))
                gains[p] += search->covers[search->open[i]].weight;
    }
    for (size_t i = 0; i < search->count; i++) {
        sprqi_pack_cover cover = search->covers[i];
        if (cover.holders == 1 && !sprqi_cset_within(search->sets[i], moved[cover.holder]))
            gains[cover.holder] -= cover.weight;
    }
    int best = (int)walk_random(search, (uint32_t)search->palette_count);
    for (int p = 0; p < search->palette_count; p++)
        if (gains[p] > gains[best])
            best = p;
    search->steps -= (int64_t)open_count * search->palette_count / 2;
    walk_replace(search, best, search->walked[best], moved[best]);
}

bool sprqi_pack_walk(sprqi_pack_search *search) {
    const sprqi_pack_cover fresh = {.weight = 1};
    const sprqi_cset nothing = {{0}};
    for (size_t i = 0; i < search->count; i++)
        search->covers[i] = fresh;
    for (int p = 0; p < search->palette_count; p++) {
        sprqi_cset palette = search->walked[p];
        if (sprqi_cset_size(sprqi_cset_union(palette, search->pinned)) > search->palette_size)
            palette = search->pinned;
        walk_replace(search, p, nothing, sprqi_cset_union(palette, search->pinned));
    }
    for (;;) {
        uint32_t open_count = walk_list_open_sets(search);
        if (open_count == 0 || !sprqi_pack_may_continue(search))
            return open_count == 0;
        walk_move(search, open_count);
    }
}
