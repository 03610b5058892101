#include "sprq/budget.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "sprite/sat_rules.h"

static const char *const budget_reason_names[SPRQ_DROP_REASON_COUNT] = {
    "too_many", "over_budget", "cut", "masked", "table_full", "at_edge", "level_full"};

const char *sprq_drop_reason_name(sprq_drop_reason reason) {
    return sprqi_name_at(SPRQI_NAMES(budget_reason_names), (int)reason);
}

/* The reasons for which a line, and not the table, drops a sprite come first. */
enum { BUDGET_LINE_REASONS = SPRQ_DROP_MASKED + 1 };

/* Lines on which a sprite is dropped for one reason. */
typedef struct budget_run {
    uint8_t entry, reason, first_line, last_line;
} budget_run;

typedef struct budget_work {
    sprqi_sat_rules rules;
    int entry_count;
    size_t left_out; /* the sprites that are in view but have no entry */
    bool masking;    /* some entry masks */

    /* By entry. */
    sprqi_demand demands[SPRQI_MAX_SPRITES];
    uint32_t sprites[SPRQI_MAX_SPRITES];
    uint8_t tops[SPRQI_MAX_SPRITES],
        ends[SPRQI_MAX_SPRITES]; /* one that wraps ends above its top */
    uint16_t run_counts[SPRQI_MAX_SPRITES];
    uint16_t last_runs[SPRQI_MAX_SPRITES];

    /* At first how each line's load differs from that of the line above, and then the load. */
    uint64_t loads[SPRQI_SAT_LINES];
    budget_run *runs; /* in the order of their first lines */
    size_t run_count, run_capacity;
} budget_work;

/* A sprq_line_load as one number, so that one addition sums both of its members. */
SPRQI_INLINE uint64_t budget_load(int sprites, int cost) {
    static_assert(sizeof(sprq_line_load) == sizeof(uint64_t), "a load is two 32-bit numbers");
    return sprqi_host_is_big_endian() ? (uint64_t)sprites << 32 | (uint32_t)cost
                                      : (uint64_t)cost << 32 | (uint32_t)sprites;
}

/* Gives entries to the sprites that packing would. */
static void budget_fill_table(budget_work *work, const sprq_sprite *sprites, size_t count) {
    const sprqi_sat_rules rules = work->rules;
    int entry = 0;
    memset(work->loads, 0, sizeof work->loads);
    work->left_out = 0;
    work->masking = false;
    for (size_t i = 0; i < count; i++) {
        const sprq_sprite *sprite = &sprites[i];
        sprqi_sat_place place = sprqi_sat_place_of(rules.system, &rules, sprite);
        if (SPRQI_UNLIKELY(place != SPRQI_SAT_SHOWN || entry == rules.entries)) {
            work->left_out += place != SPRQI_SAT_OFF_SCREEN;
            continue;
        }
        sprqi_sat_span span = sprqi_sat_span_of(&rules, sprite);
        int top = sprqi_sat_line(span, 0), end = sprqi_sat_line(span, span.rows);
        sprqi_demand demand = {.cost = (uint16_t)span.cost, .turn = (uint8_t)entry};
        if (SPRQI_UNLIKELY(sprite->x == -rules.x_bias && rules.system == SPRQ_SYSTEM_MD))
            work->masking = demand.masks = true;
        uint64_t load = budget_load(1, span.cost);
        work->loads[top] += load;
        work->loads[end] -= load;
        if (SPRQI_UNLIKELY(end < top))
            work->loads[0] += load;
        work->demands[entry] = demand;
        work->sprites[entry] = (uint32_t)i;
        work->tops[entry] = (uint8_t)top;
        work->ends[entry++] = (uint8_t)end;
    }
    work->entry_count = entry;
}

/* Returns how many lines there are down to the last band that has an overloaded one. Added to
 * `headroom`, such a line's load sets a top bit. */
static int budget_sum_loads(budget_work *work) {
    enum { BAND = 8 };
    const sprqi_line_rules rules = work->rules.line;
    uint64_t load = 0, headroom = budget_load(rules.sprites ? INT32_MAX - rules.sprites : 0,
                                              rules.budget ? INT32_MAX - rules.budget : 0);
    int overloaded = 0, height = work->rules.height;
    for (int first = 0; first < height; first += BAND) {
        uint64_t *band = work->loads + first, excess = 0;
        SPRQI_UNROLL
        for (int line = 0; line < BAND; line++) {
            band[line] = load += band[line];
            excess |= load + headroom;
        }
        if (excess & 0x8000000080000000U)
            overloaded = first + BAND;
    }
    return SPRQI_MIN(overloaded, height);
}

SPRQI_INLINE void budget_end_runs(budget_work *work, sprqi_set entries, int line) {
    while (!sprqi_set_is_empty(entries))
        work->runs[work->last_runs[sprqi_set_take(&entries)]].last_line = (uint8_t)(line - 1);
}

SPRQI_INLINE void budget_start_runs(budget_work *work, sprqi_set entries, int line, int reason) {
    while (!sprqi_set_is_empty(entries)) {
        int entry = sprqi_set_take(&entries);
        budget_run run = {
            .entry = (uint8_t)entry, .reason = (uint8_t)reason, .first_line = (uint8_t)line};
        work->run_counts[entry]++;
        work->last_runs[entry] = (uint16_t)work->run_count;
        work->runs[work->run_count++] = run;
    }
}

/* Ends and starts runs where a line drops other sprites than the line above, which dropped those in
 * `above`, by reason. */
SPRQI_INLINE void budget_follow_drops(budget_work *work, int line, sprqi_line_drops drops,
                                      sprqi_set *above) {
    sprqi_set now[BUDGET_LINE_REASONS], cut = {{0, 0}}, ended = cut;
    cut.words[0] = (uint64_t)(drops.cut >> 6 == 0) << (drops.cut & 63);
    cut.words[1] = (uint64_t)(drops.cut >> 6 == 1) << (drops.cut & 63);
    now[SPRQ_DROP_TOO_MANY] = drops.too_many;
    now[SPRQ_DROP_OVER_BUDGET] = drops.over_budget;
    now[SPRQ_DROP_CUT] = cut;
    now[SPRQ_DROP_MASKED] = drops.masked;
    SPRQI_UNROLL
    for (int reason = 0; reason < BUDGET_LINE_REASONS; reason++)
        ended = sprqi_set_with(ended, sprqi_set_without(above[reason], now[reason]));
    budget_end_runs(work, ended, line);
    SPRQI_UNROLL
    for (int reason = 0; reason < BUDGET_LINE_REASONS; reason++) {
        budget_start_runs(work, sprqi_set_without(now[reason], above[reason]), line, reason);
        above[reason] = now[reason];
    }
}

/* Evaluates the first `line_count` lines, and fails only for want of memory. */
static bool budget_find_runs(budget_work *work, int line_count) {
    const sprqi_line_rules rules = work->rules.line;
    const sprqi_line_drops none = {.cut = -1};
    sprqi_set changes[SPRQI_SAT_LINES]; /* the entries that start or end on each line */
    memset(changes, 0, sizeof changes);
    for (int entry = 0; entry < work->entry_count; entry++) {
        if (work->ends[entry] == work->tops[entry])
            continue;
        sprqi_set_add(&changes[work->tops[entry]], entry);
        sprqi_set_add(&changes[work->ends[entry]], entry);
        if (work->ends[entry] < work->tops[entry])
            changes[0].words[entry >> 6] ^= (uint64_t)1 << (entry & 63);
    }

    sprqi_set above[BUDGET_LINE_REASONS] = {{{0, 0}}};
    sprqi_line_sprites on_line = {.may_mask = work->masking};
    bool above_holds = true;
    for (int line = 0; line < line_count; line++) {
        if (!on_line.may_mask && sprqi_set_is_empty(changes[line]))
            continue;
        sprq_line_load load;
        memcpy(&load, &work->loads[line], sizeof load);
        on_line.present = sprqi_set_toggle(on_line.present, changes[line]);
        on_line.count = load.sprites;
        on_line.cost = load.cost;
        bool holds = !on_line.may_mask && sprqi_line_holds(&rules, load.sprites, load.cost);
        if (holds && above_holds)
            continue;
        size_t most_runs = work->run_count + SPRQI_MAX_SPRITES;
        if (most_runs > work->run_capacity &&
            !sprqi_reserve(&work->runs, &work->run_capacity, most_runs + SPRQI_MAX_SPRITES,
                           sizeof *work->runs))
            return false;
        sprqi_line_drops drops = sprqi_line_evaluate(&rules, work->demands, on_line);
        budget_follow_drops(work, line, drops, above);
        on_line.armed = drops.budget_spent;
        above_holds = holds;
    }
    budget_follow_drops(work, line_count, none, above);
    return true;
}

/* The drop of a sprite that is in view but has no entry. Says whether this is one. */
static bool budget_left_out(const sprqi_sat_rules *rules, const sprq_sprite *sprites, size_t i,
                            sprq_drop *drop) {
    const sprq_sprite *sprite = &sprites[i];
    sprqi_sat_place place = sprqi_sat_place_of(rules->system, rules, sprite);
    if (place == SPRQI_SAT_OFF_SCREEN)
        return false;
    int bottom = sprite->y + sprqi_sat_extent(rules->system, sprite, sprite->height);
    drop->sprite = (uint32_t)i;
    drop->object = sprite->object;
    drop->first_line = SPRQI_MAX(sprite->y, 0);
    drop->last_line = SPRQI_MIN(bottom, rules->height) - 1;
    drop->reason = place == SPRQI_SAT_AT_EDGE ? SPRQ_DROP_AT_EDGE : SPRQ_DROP_TABLE_FULL;
    return true;
}

/* Lists the runs and the sprites that are left out, in the order of the sprites. */
static void budget_list_drops(const budget_work *work, const sprq_sprite *sprites, size_t count,
                              sprq_drop *drops) {
    sprq_drop *next[SPRQI_MAX_SPRITES]; /* where each entry's next run goes */
    int entry = 0;
    for (size_t i = 0; i < count; i++) {
        if (entry < work->entry_count && work->sprites[entry] == i) {
            next[entry] = drops;
            drops += work->run_counts[entry++];
        } else {
            drops += budget_left_out(&work->rules, sprites, i, drops);
        }
    }
    for (size_t i = 0; i < work->run_count; i++) {
        budget_run run = work->runs[i];
        sprq_drop *drop = next[run.entry]++;
        drop->sprite = work->sprites[run.entry];
        drop->object = sprites[drop->sprite].object;
        drop->first_line = run.first_line;
        drop->last_line = run.last_line;
        drop->reason = (sprq_drop_reason)run.reason;
    }
}

/* The lines and the drops share one block. */
static bool budget_finish(const budget_work *work, const sprq_sprite *sprites, size_t count,
                          sprq_budget *budget) {
    size_t line_count = (size_t)work->rules.height, drop_count = work->run_count + work->left_out;
    sprq_line_load *lines = (sprq_line_load *)sprqi_alloc(
        line_count * sizeof(sprq_line_load) + drop_count * sizeof(sprq_drop), 1);
    if (!lines)
        return false;
    sprq_drop *drops = (sprq_drop *)(void *)(lines + line_count);
    memcpy(lines, work->loads, line_count * sizeof *lines);
    if (drop_count > 0)
        budget_list_drops(work, sprites, count, drops);
    budget->info = sprqi_sat_info(&work->rules);
    budget->lines = lines;
    budget->line_count = line_count;
    budget->drops = drops;
    budget->drop_count = drop_count;
    return true;
}

sprq_status sprq_budget_report(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                               sprq_budget *budget, sprq_error *error) {
    budget_work work;
    SPRQI_REQUIRE(budget, error);
    memset(budget, 0, sizeof *budget);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &work.rules, error));
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, SPRQ_BUDGET_MAX_SPRITES, error));
    SPRQI_TRY(sprqi_sat_check(&work.rules, sprites, count, error));

    budget_fill_table(&work, sprites, count);
    int overloaded = budget_sum_loads(&work);
    int line_count = work.masking ? work.rules.height : overloaded;
    memset(work.run_counts, 0, sizeof work.run_counts);
    work.runs = NULL;
    work.run_count = work.run_capacity = 0;
    bool done = (line_count == 0 || budget_find_runs(&work, line_count)) &&
                budget_finish(&work, sprites, count, budget);
    sprqi_free(work.runs);
    return done ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

void sprq_budget_free(sprq_budget *budget) {
    if (!budget)
        return;
    sprqi_free((void *)budget->lines);
    memset(budget, 0, sizeof *budget);
}
