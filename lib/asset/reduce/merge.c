/* Joins the two groups of cells that lose least by it, again and again, as Ward's clustering does.
 * Then moves single cells wherever that lowers the error, as Hartigan's k-means does. */
#include "asset/reduce/merge.h"

#include "asset/reduce/neighbours.h"
#include "base/memory.h"

enum { MERGE_PASSES = 2, MERGE_RESHUFFLES = 5 };

/* Two groups that might be joined, the second under flips. */
typedef struct merge_pair {
    int64_t loss;
    int group, other, flips;
    uint32_t versions; /* their sum, when the loss was found */
} merge_pair;

typedef struct merge_state {
    const sprqi_merge_job *job;
    sprqi_grouping grouping;
    sprqi_neighbourhood neighbourhood;
    sprqi_group *spare;
    int in_use;       /* groups */
    merge_pair *heap; /* the least loss first */
    size_t pairs;
    int64_t *misfits; /* for each cell, how much less the error would be if it had its own tile */
    sprqi_merge_cell *kept;
    size_t done, planned; /* visits to cells and groups */
} merge_state;

static void merge_push(merge_state *state, merge_pair pair) {
    size_t at = state->pairs++;
    for (; at > 0 && state->heap[(at - 1) / 2].loss > pair.loss; at = (at - 1) / 2)
        state->heap[at] = state->heap[(at - 1) / 2];
    state->heap[at] = pair;
}

static merge_pair merge_pop(merge_state *state) {
    merge_pair *heap = state->heap, least = heap[0], last = heap[--state->pairs];
    size_t at = 0;
    for (size_t child = 1; child < state->pairs; at = child, child = 2 * at + 1) {
        child += child + 1 < state->pairs && heap[child + 1].loss < heap[child].loss;
        if (heap[child].loss >= last.loss)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

/* The group that one has become part of. Adds the flips between the two to `flips`. */
static int merge_root(const merge_state *state, int group, int *flips) {
    sprqi_group *groups = state->grouping.groups;
    for (; groups[group].parent != group; group = groups[group].parent) {
        const sprqi_group *parent = &groups[groups[group].parent];
        groups[group].parent_flips ^= parent->parent_flips; /* halves the path for next time */
        groups[group].parent = parent->parent;
        *flips ^= groups[group].parent_flips;
    }
    return group;
}

static int64_t merge_loss(const merge_state *state, const sprqi_group *group,
                          const sprqi_group *other, int flips) {
    return sprqi_group_error_with(&state->grouping, group, other, flips, 1) - group->error -
           other->error;
}

static void merge_offer(merge_state *state, int group, int other, int flips) {
    const sprqi_group *groups = state->grouping.groups;
    merge_pair pair = {.loss = merge_loss(state, &groups[group], &groups[other], flips),
                       .group = group,
                       .other = other,
                       .flips = flips,
                       .versions = groups[group].version + groups[other].version};
    merge_push(state, pair);
}

static bool merge_may_continue(merge_state *state) {
    return ++state->done % 64 != 0
               ? !state->job->progress->cancelled
               : sprqi_progress_step(state->job->progress, state->done, state->planned);
}

static void merge_list_pairs(merge_state *state) {
    const sprqi_merge_job *job = state->job;
    sprqi_group *groups = state->grouping.groups;
    state->pairs = 0;
    for (int palette = 0; palette < job->palette_count; palette++)
        for (int group = 0, asked = 0; group < job->tile_count; group++) {
            sprq_rgba colours[SPRQI_MERGE_CELL_PIXELS];
            sprqi_neighbour nearest[SPRQI_NEIGHBOURS];
            if (groups[group].weight == 0 || groups[group].palette != palette ||
                !merge_may_continue(state))
                continue;
            if (asked++ == 0)
                sprqi_neighbourhood_fill(&state->neighbourhood, &state->grouping, palette);
            sprqi_group_colours(&state->grouping, &groups[group], palette, colours);
            int count = sprqi_neighbours_find(&state->neighbourhood, job, colours, group, nearest);
            for (int i = 0; i < count; i++)
                merge_offer(state, nearest[i].group, group, nearest[i].flips);
        }
}

/* A pair whose groups have changed is weighed again when its turn comes. */
static void merge_pairs(merge_state *state, int most) {
    sprqi_group *groups = state->grouping.groups;
    for (size_t turn = 1; state->in_use > most && state->pairs > 0; turn++) {
        if (turn % 1024 == 0 && !sprqi_progress_step(state->job->progress, 0, 1))
            return;
        merge_pair pair = merge_pop(state);
        int flips = pair.flips;
        int group = merge_root(state, pair.group, &flips);
        int other = merge_root(state, pair.other, &flips);
        if (group == other)
            continue;
        if (group != pair.group || other != pair.other ||
            pair.versions != groups[group].version + groups[other].version) {
            merge_offer(state, group, other, flips);
            continue;
        }
        sprqi_group_add(&state->grouping, &groups[group], &groups[other], flips, 1);
        groups[other].weight = 0;
        groups[other].parent = group;
        groups[other].parent_flips = flips;
        state->in_use--;
    }
}

/* Neighbours are sought afresh whenever the groups have halved. */
static void merge_down(merge_state *state) {
    const sprqi_merge_job *job = state->job;
    while (state->in_use > job->most_tiles && !job->progress->cancelled) {
        merge_list_pairs(state);
        merge_pairs(state, SPRQI_MAX(job->most_tiles, state->in_use / 2));
    }
    for (sprqi_merge_cell *cell = job->cells; cell < job->cells + job->cell_count; cell++)
        cell->tile = merge_root(state, cell->tile, &cell->flips);
    for (int group = 0; group < job->tile_count; group++) {
        state->grouping.groups[group].parent = group;
        state->grouping.groups[group].parent_flips = 0;
    }
}

/* Moves the cell that the spare group holds. */
static void merge_move(merge_state *state, sprqi_merge_cell *cell, int group, int flips) {
    sprqi_group *groups = state->grouping.groups;
    sprqi_group_add(&state->grouping, &groups[cell->tile], state->spare, cell->flips, -1);
    sprqi_group_add(&state->grouping, &groups[group], state->spare, flips, 1);
    cell->tile = group;
    cell->flips = flips;
}

/* Moves a cell to the neighbour where it adds least error, if that is less than where it is. */
static bool merge_improve_cell(merge_state *state, int number) {
    sprqi_merge_cell *cell = &state->job->cells[number];
    const sprqi_group *groups = state->grouping.groups, *own = &groups[cell->tile];
    state->misfits[number] = 0;
    if (own->weight == cell->weight)
        return false;
    sprqi_group_set(&state->grouping, state->spare, number);
    int64_t least = own->error - state->spare->error -
                    sprqi_group_error_with(&state->grouping, own, state->spare, cell->flips, -1);
    sprq_rgba colours[SPRQI_MERGE_CELL_PIXELS];
    sprqi_neighbour nearest[SPRQI_NEIGHBOURS], *best = NULL;
    sprqi_group_colours(&state->grouping, state->spare, cell->palette, colours);
    int count =
        sprqi_neighbours_find(&state->neighbourhood, state->job, colours, cell->tile, nearest);
    for (int i = 0; i < count; i++) {
        int64_t loss = merge_loss(state, &groups[nearest[i].group], state->spare, nearest[i].flips);
        if (loss < least) {
            least = loss;
            best = &nearest[i];
        }
    }
    state->misfits[number] = least;
    if (best)
        merge_move(state, cell, best->group, best->flips);
    return best != NULL;
}

static void merge_improve(merge_state *state, int passes) {
    const sprqi_merge_job *job = state->job;
    for (bool moved = true; moved && passes-- > 0;) {
        moved = false;
        for (int palette = 0; palette < job->palette_count; palette++)
            for (int cell = 0, asked = 0; cell < job->cell_count; cell++) {
                if (job->cells[cell].palette != palette || !merge_may_continue(state))
                    continue;
                if (asked++ == 0)
                    sprqi_neighbourhood_fill(&state->neighbourhood, &state->grouping, palette);
                moved |= merge_improve_cell(state, cell);
            }
    }
}

/* Gives the cells that fit worst their own tiles again. The next round of merging may then find
 * cheaper joins than the ones that they were in. */
static void merge_free_misfits(merge_state *state, int most) {
    const sprqi_merge_job *job = state->job;
    const sprqi_group *groups = state->grouping.groups;
    state->pairs = 0;
    for (int cell = 0; cell < job->cell_count; cell++) {
        merge_pair entry = {.loss = -state->misfits[cell], .group = cell};
        merge_push(state, entry);
    }
    for (int unused = 0; state->in_use < most && state->pairs > 0;) {
        int number = merge_pop(state).group;
        sprqi_merge_cell *cell = &job->cells[number];
        if (groups[cell->tile].weight == cell->weight)
            continue;
        while (groups[unused].weight != 0)
            unused++;
        sprqi_group_set(&state->grouping, state->spare, number);
        merge_move(state, cell, unused, 0);
        state->in_use++;
    }
}

/* Makes the groups that the cells name. */
static void merge_gather(merge_state *state) {
    const sprqi_merge_job *job = state->job;
    sprqi_grouping *grouping = &state->grouping;
    state->in_use = 0;
    for (int group = 0; group < job->tile_count; group++)
        grouping->groups[group].weight = 0;
    for (int i = 0; i < job->cell_count && merge_may_continue(state); i++) {
        sprqi_group *group = &grouping->groups[job->cells[i].tile];
        state->in_use += group->weight == 0;
        sprqi_group_set(grouping, state->spare, i);
        sprqi_group_add(grouping, group, state->spare, job->cells[i].flips, 1);
    }
}

static int64_t merge_total_error(const merge_state *state) {
    int64_t total = 0;
    for (const sprqi_group *group = state->grouping.groups; group < state->spare; group++)
        total += group->weight > 0 ? group->error : 0;
    return total;
}

/* Splits `extra` groups off and joins as many others, and takes that back unless it gains. */
static void merge_reshuffle(merge_state *state, int extra) {
    const sprqi_merge_job *job = state->job;
    int64_t before = merge_total_error(state);
    memcpy(state->kept, job->cells, job->cell_count * sizeof *job->cells);
    merge_free_misfits(state, SPRQI_MIN(job->most_tiles + extra, job->tile_count));
    merge_improve(state, 1);
    merge_down(state);
    merge_improve(state, 1);
    if (merge_total_error(state) > before) {
        memcpy(job->cells, state->kept, job->cell_count * sizeof *job->cells);
        merge_gather(state);
    }
}

static void merge_run(merge_state *state) {
    const sprqi_merge_job *job = state->job;
    sprqi_grouping *grouping = &state->grouping;
    state->spare = &grouping->groups[job->tile_count];
    /* Reshuffling gains little, so it is for jobs that take little time otherwise. */
    int reshuffles =
        job->palette_count * job->palette_size == 4 && job->flips == 0 ? MERGE_RESHUFFLES : 0;
    state->planned = (size_t)job->cell_count * (3 + MERGE_PASSES + 3 * reshuffles);
    merge_gather(state);
    merge_down(state);
    merge_improve(state, MERGE_PASSES);
    for (int i = 1; i <= reshuffles && !job->progress->cancelled; i++)
        merge_reshuffle(state, job->most_tiles / i);
    merge_improve(state, 1);
    if (job->progress->cancelled)
        return;
    for (sprqi_group *group = grouping->groups; group < state->spare; group++)
        if (group->weight > 0)
            sprqi_group_tile(grouping, group, group->tile);
    for (int i = 0; i < job->cell_count; i++)
        sprqi_copy_flipped(grouping->groups[job->cells[i].tile].tile, (size_t)job->width,
                           job->width, job->height, job->cells[i].flips,
                           job->pixels + (size_t)i * grouping->pixels);
}

sprq_status sprqi_merge_tiles(const sprqi_merge_job *job, sprq_error *error) {
    merge_state state = {.job = job,
                         .heap = SPRQI_NEW(merge_pair, (size_t)job->cell_count * SPRQI_NEIGHBOURS),
                         .misfits = SPRQI_NEW(int64_t, job->cell_count),
                         .kept = SPRQI_NEW(sprqi_merge_cell, job->cell_count)};
    state.neighbourhood.order = SPRQI_NEW(uint64_t, job->tile_count);
    state.neighbourhood.thumbnails = SPRQI_NEW(sprqi_thumbnail, 2 * (size_t)job->tile_count);
    sprq_status status = state.heap && state.kept && state.misfits && state.neighbourhood.order &&
                                 state.neighbourhood.thumbnails
                             ? sprqi_grouping_open(&state.grouping, job, error)
                             : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK) {
        state.neighbourhood.unsorted = state.neighbourhood.thumbnails + job->tile_count;
        merge_run(&state);
        status = sprqi_progress_status(job->progress, error);
    }
    sprqi_grouping_close(&state.grouping);
    sprqi_free(state.heap);
    sprqi_free(state.kept);
    sprqi_free(state.misfits);
    sprqi_free(state.neighbourhood.order);
    sprqi_free(state.neighbourhood.thumbnails);
    return status;
}
