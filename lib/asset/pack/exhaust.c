/* Depth-first search that always places the set with the fewest palettes open to it. */
#include "asset/pack/search.h"

/* Whether a palette may hold `colours`. Full palettes must keep a colour in common to share. */
SPRQI_INLINE bool exhaust_allows(const sprqi_pack_search *search, const sprqi_pack_choice *choice,
                                 sprqi_cset colours, int size) {
    if (size != search->palette_size || !search->shared)
        return size <= search->palette_size;
    return !sprqi_cset_is_empty(sprqi_cset_common(colours, choice->shareable));
}

/* Empty palettes are all alike, so only the first is an option. */
static int exhaust_palettes_on_offer(const sprqi_pack_search *search,
                                     const sprqi_pack_choice *choice) {
    return SPRQI_MIN(choice->used + 1, search->palette_count);
}

/* Drops the sets that are held by now, and picks the next. Returns false at a dead end. */
static bool exhaust_pick_set(sprqi_pack_search *search, sprqi_pack_choice *choice) {
    int offered = exhaust_palettes_on_offer(search, choice), sizes[SPRQI_MAX_PALETTES];
    int free_slots = search->palette_count * search->palette_size, best_urgency = INT32_MIN;
    for (int p = 0; p < offered; p++)
        free_slots -= sizes[p] = sprqi_cset_size(search->tried[p]);
    sprqi_cset need_slots = {{0}};
    for (size_t i = choice->open_count; i-- > 0;) {
        sprqi_cset set = search->sets[i], lacking = set;
        int options = 0, least_growth = SPRQI_CSET_COLOURS;
        for (int p = 0; p < offered && least_growth > 0; p++) {
            sprqi_cset grown = sprqi_cset_union(set, search->tried[p]);
            int size = sprqi_cset_size(grown);
            if (exhaust_allows(search, choice, grown, size)) {
                options++;
                least_growth = SPRQI_MIN(least_growth, size - sizes[p]);
                lacking = sprqi_cset_without(lacking, search->tried[p]);
            }
        }
        search->steps -= offered;
        if (options == 0)
            return false;
        int urgency = least_growth - options * SPRQI_CSET_COLOURS;
        if (least_growth == 0) {
            search->sets[i] = search->sets[--choice->open_count];
            search->sets[choice->open_count] = set;
        } else if (urgency >= best_urgency) {
            best_urgency = urgency;
            choice->set = set;
        }
        need_slots = sprqi_cset_union(need_slots, lacking);
    }
    return sprqi_cset_size(need_slots) <= free_slots;
}

/* Moves the choice's set to its next palette, in order of how little each grows. */
static bool exhaust_next_option(sprqi_pack_search *search, sprqi_pack_choice *choice) {
    if (choice->option >= 0)
        search->tried[choice->option % SPRQI_MAX_PALETTES] = choice->before;
    int next = INT32_MAX;
    for (int p = 0; p < exhaust_palettes_on_offer(search, choice); p++) {
        sprqi_cset grown = sprqi_cset_union(choice->set, search->tried[p]);
        int size = sprqi_cset_size(grown);
        int option = (size - sprqi_cset_size(search->tried[p])) * SPRQI_MAX_PALETTES + p;
        if (option > choice->option && option < next && exhaust_allows(search, choice, grown, size))
            next = option;
    }
    if (next == INT32_MAX)
        return false;
    sprqi_cset *palette = &search->tried[next % SPRQI_MAX_PALETTES];
    choice->option = next;
    choice->before = *palette;
    *palette = sprqi_cset_union(*palette, choice->set);
    return true;
}

static void exhaust_descend(const sprqi_pack_search *search, sprqi_pack_choice *choice) {
    int palette = choice->option % SPRQI_MAX_PALETTES;
    sprqi_pack_choice *next = choice + 1;
    *next = *choice;
    next->option = -1;
    next->used = SPRQI_MAX(choice->used, palette + 1);
    if (sprqi_cset_size(search->tried[palette]) == search->palette_size)
        next->shareable = sprqi_cset_common(choice->shareable, search->tried[palette]);
}

sprqi_pack_outcome sprqi_pack_exhaust(sprqi_pack_search *search) {
    sprqi_pack_choice *choice = search->choices;
    memset(search->tried, 0, search->palette_count * sizeof *search->tried);
    memset(choice, 0, sizeof *choice);
    memset(&choice->shareable, 0xFF, sizeof choice->shareable);
    choice->open_count = search->count;
    choice->option = -1;
    while (sprqi_pack_may_continue(search)) {
        bool alive = exhaust_pick_set(search, choice);
        if (alive && choice->open_count == 0)
            return SPRQI_PACK_FITS;
        while (!alive || !exhaust_next_option(search, choice)) {
            if (choice == search->choices)
                return SPRQI_PACK_IMPOSSIBLE;
            choice--;
            alive = true;
        }
        exhaust_descend(search, choice++);
    }
    return SPRQI_PACK_GAVE_UP;
}
