#include "asset/reduce/fit.h"

#include "base/memory.h"

enum { FIT_ROUNDS_PER_PALETTE = 3, FIT_LAST_ROUNDS = 24, FIT_RETRIES = 8 };

/* A tone, as one palette sees it. */
typedef struct fit_point {
    sprq_rgba colour, shown; /* the second is the nearest that the console has */
    uint32_t pixels, distance;
} fit_point;

typedef struct fit_cell {
    sprq_rgba mean;
    int palette;
    uint64_t cost;
} fit_cell;

typedef struct fit_state {
    sprqi_reduction *job;
    fit_cell *cells;
    fit_point *all_points, *points; /* one for each tone; those that the current palette shows */
    size_t point_count;
    sprqi_colour_sum backdrop;
} fit_state;

static uint8_t fit_round_channel(sprqi_field channel, unsigned level) {
    unsigned most = SPRQI_MAX(sprqi_field_max(channel), 1);
    return sprqi_channel_widen(channel, sprqi_field_put(channel, (level * most + 127) / 255));
}

static sprq_rgba fit_round(const sprq_reduce_desc *desc, sprq_rgba colour) {
    if (desc->colour_format == SPRQ_COLOURS_NES)
        return sprqi_nes_colour(desc->nes_master,
                                sprqi_nes_nearest(desc->nes_master, colour, sprqi_colour_distance));
    const sprqi_colour_layout *layout = &sprqi_colour_layouts[desc->colour_format];
    sprq_rgba rounded = {fit_round_channel(layout->red, colour.r),
                         fit_round_channel(layout->green, colour.g),
                         fit_round_channel(layout->blue, colour.b), 255};
    return rounded;
}

static void fit_gather_points(fit_state *fit, int palette) {
    const sprqi_reduction *job = fit->job;
    for (size_t cell = 0; cell < job->cell_count; cell++)
        for (size_t i = job->cell_starts[cell];
             fit->cells[cell].palette == palette && i < job->cell_starts[cell + 1]; i++)
            fit->all_points[job->shares[i].tone].pixels += job->shares[i].pixels;
    fit->point_count = 0;
    for (fit_point *point = fit->all_points; point < fit->all_points + job->tone_count; point++) {
        if (point->pixels > 0)
            fit->points[fit->point_count++] = *point;
        point->pixels = 0;
    }
}

/* Finds what each entry shows, and how much worse the palette would be without it. */
static void fit_measure(fit_state *fit, int palette, sprqi_colour_sum *sums, uint64_t *worth) {
    memset(sums, 0, fit->job->desc.colours * sizeof *sums);
    memset(worth, 0, fit->job->desc.colours * sizeof *worth);
    for (size_t first = 0; first < fit->point_count; first += SPRQI_MATCH_BLOCK) {
        fit_point *points = fit->points + first;
        sprq_rgba colours[SPRQI_MATCH_BLOCK];
        for (size_t i = 0; i < SPRQI_MATCH_BLOCK; i++)
            colours[i] = points[i].colour;
        sprqi_matches found = sprqi_reduction_match(fit->job, palette, colours);
        for (size_t i = 0; i < SPRQI_MIN(fit->point_count - first, (size_t)SPRQI_MATCH_BLOCK);
             i++) {
            points[i].distance = (uint32_t)found.distance[i];
            sprqi_colour_sum_add(&sums[found.entry[i]], colours[i], points[i].pixels);
            worth[found.entry[i]] +=
                (uint64_t)(uint32_t)(found.runner_up[i] - found.distance[i]) * points[i].pixels;
        }
    }
}

/* Moves an entry to the colour that is most missed, if that gains more than the entry is worth. */
static bool fit_move_entry(fit_state *fit, sprq_rgba *entry, uint64_t worth) {
    const fit_point *missed = NULL;
    int64_t most = 0;
    for (const fit_point *point = fit->points; point < fit->points + fit->point_count; point++) {
        int64_t gain =
            ((int64_t)point->distance - sprqi_colour_distance(point->colour, point->shown)) *
            point->pixels;
        if (gain > most) {
            missed = point;
            most = gain;
        }
    }
    uint64_t gain = 0;
    for (fit_point *point = fit->points; missed && point < fit->points + fit->point_count;
         point++) {
        uint32_t distance =
            SPRQI_MIN(point->distance, sprqi_colour_distance(point->colour, missed->shown));
        gain += (uint64_t)(point->distance - distance) * point->pixels;
        point->distance = distance;
    }
    if (missed && gain > worth)
        *entry = missed->shown;
    return gain > worth;
}

static void fit_improve_palette(fit_state *fit, int palette) {
    const sprq_reduce_desc *desc = &fit->job->desc;
    sprq_rgba *entries = fit->job->entries + (size_t)palette * desc->colours;
    bool zero_is_free = desc->zero == SPRQ_ZERO_OWN ||
                        (desc->zero == SPRQ_ZERO_SHARED && fit->job->palette_count == 1);
    int first = zero_is_free ? 0 : 1, weakest = first;
    sprqi_colour_sum sums[256];
    uint64_t worth[256];
    fit_gather_points(fit, palette);
    fit_measure(fit, palette, sums, worth);
    bool any_unused = false;
    for (int i = first; i < desc->colours; i++) {
        weakest = worth[i] < worth[weakest] ? i : weakest;
        if (sums[i].weight == 0)
            any_unused |= fit_move_entry(fit, &entries[i], 0);
    }
    if (any_unused || fit_move_entry(fit, &entries[weakest], worth[weakest]))
        fit_measure(fit, palette, sums, worth);
    for (int i = first; i < desc->colours; i++)
        if (sums[i].weight > 0)
            entries[i] = fit_round(desc, sprqi_colour_sum_mean(&sums[i]));
    sprqi_colour_sum_add(&fit->backdrop, sprqi_colour_sum_mean(&sums[0]), sums[0].weight);
}

int sprqi_reduction_choose(const sprqi_reduction *job, const sprqi_tone_share *shares, size_t count,
                           uint64_t *cost) {
    int best = 0;
    *cost = UINT64_MAX;
    for (int palette = 0; palette < job->palette_count; palette++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += (uint64_t)job->costs[shares[i].tone * job->desc.palettes + palette] *
                   shares[i].pixels;
        if (sum < *cost) {
            best = palette;
            *cost = sum;
        }
    }
    return best;
}

/* Gives each cell its best palette, and returns the cost of them all. */
static uint64_t fit_assign_cells(fit_state *fit) {
    sprqi_reduction *job = fit->job;
    for (int palette = 0; palette < job->palette_count; palette++)
        for (size_t tone = 0; tone < job->tone_count; tone += SPRQI_MATCH_BLOCK) {
            sprqi_matches found = sprqi_reduction_match(job, palette, job->tones + tone);
            for (size_t i = 0; i < SPRQI_MATCH_BLOCK; i++)
                job->costs[(tone + i) * job->desc.palettes + palette] = (uint32_t)found.distance[i];
        }
    uint64_t total = 0;
    for (size_t i = 0; i < job->cell_count; i++) {
        fit->cells[i].palette = sprqi_reduction_choose(
            job, job->shares + job->cell_starts[i], job->cell_starts[i + 1] - job->cell_starts[i],
            &fit->cells[i].cost);
        total += fit->cells[i].cost;
    }
    return total;
}

/* Improves palettes and cells in turn, until a round gains under a thousandth. */
static uint64_t fit_settle(fit_state *fit, int rounds) {
    sprqi_reduction *job = fit->job;
    uint64_t total = UINT64_MAX, before;
    do {
        memset(&fit->backdrop, 0, sizeof fit->backdrop);
        for (int palette = 0; palette < job->palette_count; palette++) {
            if (!sprqi_progress_step(job->progress, (size_t)job->palette_count,
                                     2 * (size_t)job->desc.palettes))
                return 0;
            fit_improve_palette(fit, palette);
        }
        bool moves = job->desc.zero == SPRQ_ZERO_SHARED && job->palette_count > 1 &&
                     fit->backdrop.weight > 0;
        for (int palette = 0; moves && palette < job->palette_count; palette++)
            job->entries[(size_t)palette * job->desc.colours] =
                fit_round(&job->desc, sprqi_colour_sum_mean(&fit->backdrop));
        before = total;
        total = fit_assign_cells(fit);
    } while (--rounds > 0 && total < before - before / 1000);
    return total;
}

/* Makes the entry that the most cells use the backdrop. */
static void fit_choose_backdrop(fit_state *fit) {
    sprqi_reduction *job = fit->job;
    size_t users[256] = {0}, last_user[256] = {0};
    int best = 0;
    for (size_t cell = 0; cell < job->cell_count; cell++)
        for (size_t i = job->cell_starts[cell]; i < job->cell_starts[cell + 1]; i++) {
            int entry = sprqi_reduction_nearest(job, 0, job->tones[job->shares[i].tone]);
            users[entry] += last_user[entry] != cell + 1;
            last_user[entry] = cell + 1;
            best = users[entry] > users[best] ? entry : best;
        }
    sprq_rgba backdrop = job->entries[best];
    job->entries[best] = job->entries[0];
    job->entries[0] = backdrop;
}

/* Restarts a palette from a cell picked with odds in step with its cost, as k-means++ does, and
 * from the cells of that cell's palette that look more like it than like the rest. */
static void fit_restart_palette(fit_state *fit, int palette, uint64_t total, unsigned attempt) {
    sprqi_reduction *job = fit->job;
    const fit_cell *seed = fit->cells;
    uint64_t mark = total / 1024 * (attempt * 633 % 1024); /* steps of the golden ratio */
    for (; seed + 1 < fit->cells + job->cell_count && mark >= seed->cost; seed++)
        mark -= seed->cost;
    int parent = seed->palette;
    sprqi_colour_sum family = {0};
    for (const fit_cell *cell = fit->cells; cell < fit->cells + job->cell_count; cell++)
        if (cell->palette == parent)
            sprqi_colour_sum_add(&family, cell->mean, 1);
    sprq_rgba middle = sprqi_colour_sum_mean(&family);
    for (fit_cell *cell = fit->cells; cell < fit->cells + job->cell_count; cell++)
        if (cell->palette == parent &&
            (cell == seed || sprqi_colour_distance(cell->mean, seed->mean) <
                                 sprqi_colour_distance(cell->mean, middle)))
            cell->palette = palette;
        else if (cell->palette == palette)
            cell->palette = -1;
    size_t colours = (size_t)job->desc.colours;
    memmove(job->entries + palette * colours, job->entries + parent * colours,
            colours * sizeof *job->entries);
}

static void fit_run(fit_state *fit) {
    sprqi_reduction *job = fit->job;
    unsigned attempt = 1;
    job->palette_count = 1;
    uint64_t total = fit_settle(fit, FIT_LAST_ROUNDS);
    if (job->desc.zero == SPRQ_ZERO_SHARED)
        fit_choose_backdrop(fit);
    while (total > 0 && job->palette_count < job->desc.palettes) {
        fit_restart_palette(fit, job->palette_count++, total, attempt++);
        total = fit_settle(fit, FIT_ROUNDS_PER_PALETTE);
    }
    total = fit_settle(fit, FIT_LAST_ROUNDS);
    /* k-means stops in the first dip it finds, so each palette in turn gets another start. */
    for (int retry = 0; total > 0 && job->palette_count > 1 && retry < FIT_RETRIES; retry++) {
        sprq_rgba kept[256];
        memcpy(kept, job->entries, sizeof kept);
        fit_restart_palette(fit, retry % job->palette_count, total, attempt++);
        if (fit_settle(fit, 2 * FIT_ROUNDS_PER_PALETTE) >= total)
            memcpy(job->entries, kept, sizeof kept);
        total = fit_assign_cells(fit);
    }
}

sprq_status sprqi_reduction_fit(sprqi_reduction *job, sprq_error *error) {
    fit_state fit = {.job = job,
                     .cells = SPRQI_NEW(fit_cell, job->cell_count),
                     .all_points = SPRQI_NEW(fit_point, 2 * job->tone_count + SPRQI_MATCH_BLOCK)};
    bool allocated = fit.cells && fit.all_points;
    if (allocated) {
        fit.points = fit.all_points + job->tone_count;
        for (size_t tone = 0; tone < job->tone_count; tone++) {
            fit.all_points[tone].colour = job->tones[tone];
            fit.all_points[tone].shown = fit_round(&job->desc, job->tones[tone]);
        }
        for (size_t cell = 0; cell < job->cell_count; cell++) {
            sprqi_colour_sum sum = {0};
            for (size_t i = job->cell_starts[cell]; i < job->cell_starts[cell + 1]; i++)
                sprqi_colour_sum_add(&sum, job->tones[job->shares[i].tone], job->shares[i].pixels);
            fit.cells[cell].mean = sprqi_colour_sum_mean(&sum);
        }
        sprq_rgba black = {0, 0, 0, 255};
        for (size_t i = 0; i < SPRQI_COUNT(job->entries); i++)
            job->entries[i] = i == 0 ? fit_round(&job->desc, black) : job->entries[0];
        fit_run(&fit);
    }
    sprqi_free(fit.cells);
    sprqi_free(fit.all_points);
    return allocated ? sprqi_progress_status(job->progress, error) : SPRQI_NO_MEMORY(error);
}
