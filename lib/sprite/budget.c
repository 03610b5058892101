#include "sprq/budget.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "sprite/sat_rules.h"

enum { BUDGET_SHOWN = SPRQ_DROP_REASON_COUNT };

static const char *const budget_reason_names[SPRQ_DROP_REASON_COUNT] = {
    "too_many", "over_budget", "cut", "masked", "table_full", "at_edge", "level_full"};

const char *sprq_drop_reason_name(sprq_drop_reason reason) {
    return sprqi_name_at(SPRQI_NAMES(budget_reason_names), (int)reason);
}

typedef struct budget_work {
    sprqi_sat_rules rules;
    sprqi_claim claims[SPRQI_MAX_SPRITES]; /* by entry */
    bool masking;                          /* one of them masks */
    /* How each line differs from the one above: in its sprites, and in its load. */
    sprqi_set changes[SPRQI_SAT_LINES];
    sprq_line_load steps[SPRQI_SAT_LINES];
    sprqi_verdict verdicts[SPRQI_SAT_LINES];
    sprqi_set lost; /* on any line */
    sprqi_builder drops;
} budget_work;

/* An entry starts on a line, or with a `sign` of -1 has ended. */
SPRQI_INLINE void budget_change(budget_work *work, int line, int entry, int sign) {
    work->changes[line].words[entry >> 6] ^= (uint64_t)1 << (entry & 63);
    work->steps[line].sprites += sign;
    work->steps[line].cost += sign * work->claims[entry].cost;
}

static void budget_claim(budget_work *work, const sprq_sprite *sprites, size_t count) {
    const sprqi_sat_rules *rules = &work->rules;
    int entry = 0;
    for (size_t i = 0; i < count && entry < rules->entries; i++) {
        if (sprqi_sat_place_of(rules->system, rules, &sprites[i]) != SPRQI_SAT_SHOWN)
            continue;
        sprqi_sat_demand demand = sprqi_sat_demand_of(rules, &sprites[i]);
        sprqi_claim claim = {(uint16_t)demand.cost, (uint8_t)entry,
                             rules->system == SPRQ_SYSTEM_MD && sprites[i].x == -rules->x_bias};
        work->claims[entry] = claim;
        work->masking |= claim.masks;
        int first = sprqi_sat_line(demand, 0), end = sprqi_sat_line(demand, demand.rows);
        budget_change(work, first, entry, 1);
        budget_change(work, end, entry, -1);
        if (end < first) /* it wraps */
            budget_change(work, 0, entry, 1);
        entry++;
    }
}

/* Unless something masks, a line that holds its load loses nothing, and one with the same sprites
 * as the line above loses the same. */
static void budget_judge(budget_work *work, sprq_line_load *lines) {
    const sprqi_sat_rules *rules = &work->rules;
    sprqi_set present = {{0, 0}};
    sprq_line_load load = {0, 0};
    for (int line = 0; line < rules->height; line++) {
        sprqi_verdict *verdict = &work->verdicts[line];
        present.words[0] ^= work->changes[line].words[0];
        present.words[1] ^= work->changes[line].words[1];
        load.sprites += work->steps[line].sprites;
        load.cost += work->steps[line].cost;
        lines[line] = load;
        if (!work->masking && sprqi_line_holds(&rules->line, load.sprites, load.cost)) {
            verdict->cut = -1;
        } else if (!work->masking && sprqi_set_is_empty(work->changes[line])) {
            *verdict = verdict[-1];
        } else {
            *verdict = sprqi_judge_line(&rules->line, work->claims, present,
                                        line > 0 && verdict[-1].budget_spent);
            for (int i = 0; i < 2; i++)
                work->lost.words[i] |= verdict->too_many.words[i] | verdict->over_budget.words[i] |
                                       verdict->masked.words[i];
            if (verdict->cut >= 0)
                sprqi_set_add(&work->lost, verdict->cut);
        }
    }
}

SPRQI_INLINE int budget_reason(const sprqi_verdict *verdict, int entry) {
    return sprqi_set_has(verdict->too_many, entry)      ? (int)SPRQ_DROP_TOO_MANY
           : sprqi_set_has(verdict->over_budget, entry) ? (int)SPRQ_DROP_OVER_BUDGET
           : sprqi_set_has(verdict->masked, entry)      ? (int)SPRQ_DROP_MASKED
           : verdict->cut == entry                      ? (int)SPRQ_DROP_CUT
                                                        : (int)BUDGET_SHOWN;
}

static void budget_add(budget_work *work, const sprq_sprite *sprites, size_t i, int first_line,
                       int last_line, int reason) {
    sprq_drop drop = {(uint32_t)i, sprites[i].object, first_line, last_line,
                      (sprq_drop_reason)reason};
    sprqi_builder_append(&work->drops, &drop, sizeof drop);
}

static void budget_add_runs(budget_work *work, const sprq_sprite *sprites, size_t i, int entry) {
    sprqi_sat_demand demand = sprqi_sat_demand_of(&work->rules, &sprites[i]);
    bool wraps = demand.top < 0 || demand.top + demand.rows > SPRQI_SAT_LINES;
    int stop =
        SPRQI_MIN(wraps ? (int)SPRQI_SAT_LINES : demand.top + demand.rows, work->rules.height);
    for (int first = wraps ? 0 : demand.top, end = first + 1; first < stop; first = end++) {
        int reason = budget_reason(&work->verdicts[first], entry);
        while (end < stop && budget_reason(&work->verdicts[end], entry) == reason)
            end++;
        if (reason != BUDGET_SHOWN)
            budget_add(work, sprites, i, first, end - 1, reason);
    }
}

static void budget_list_drops(budget_work *work, const sprq_sprite *sprites, size_t count) {
    const sprqi_sat_rules *rules = &work->rules;
    int entry = 0;
    for (size_t i = 0; i < count; i++) {
        sprqi_sat_place place = sprqi_sat_place_of(rules->system, rules, &sprites[i]);
        if (place == SPRQI_SAT_OFF_SCREEN)
            continue;
        if (place == SPRQI_SAT_AT_EDGE || entry == rules->entries) {
            int bottom =
                sprites[i].y + sprqi_sat_extent(rules->system, &sprites[i], sprites[i].height);
            budget_add(work, sprites, i, SPRQI_MAX(sprites[i].y, 0),
                       SPRQI_MIN(bottom, rules->height) - 1,
                       place == SPRQI_SAT_AT_EDGE ? SPRQ_DROP_AT_EDGE : SPRQ_DROP_TABLE_FULL);
            continue;
        }
        if (sprqi_set_has(work->lost, entry))
            budget_add_runs(work, sprites, i, entry);
        entry++;
    }
}

sprq_status sprq_budget_report(const sprq_sat_desc *desc, const sprq_sprite *sprites, size_t count,
                               sprq_budget *budget, sprq_error *error) {
    sprqi_sat_rules rules;
    SPRQI_REQUIRE(budget, error);
    memset(budget, 0, sizeof *budget);
    SPRQI_TRY(sprqi_sat_rules_read(desc, &rules, error));
    budget->info = sprqi_sat_info(&rules);
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, SPRQ_BUDGET_MAX_SPRITES, error));
    /* Only sprites that the console has can be judged. */
    SPRQI_TRY(sprqi_sat_check(&rules, sprites, count, error));

    budget_work *work = SPRQI_NEW(budget_work, 1);
    sprq_line_load *lines = SPRQI_NEW(sprq_line_load, SPRQI_SAT_LINES);
    sprq_blob drops = {NULL, 0};
    if (work && lines) {
        work->rules = rules;
        budget_claim(work, sprites, count);
        budget_judge(work, lines);
        budget_list_drops(work, sprites, count);
    }
    sprq_status status =
        work && lines ? sprqi_builder_finish(&work->drops, &drops, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(work);
    budget->lines = lines;
    budget->line_count = (size_t)rules.height;
    budget->drops = (const sprq_drop *)(void *)drops.data;
    budget->drop_count = drops.size / sizeof(sprq_drop);
    if (status != SPRQ_OK)
        sprq_budget_free(budget);
    return status;
}

void sprq_budget_free(sprq_budget *budget) {
    if (!budget)
        return;
    sprqi_free((void *)budget->lines);
    sprqi_free((void *)budget->drops);
    memset(budget, 0, sizeof *budget);
}
