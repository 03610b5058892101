#include "compose/plan.h"

/* A line's load counts its sprites, those of them that mask, and their cost. The first and last
 * start so that nearing a limit carries into a flag, and one test finds every crowded line. */
#define PLAN_FULL ((int64_t)1 << 8)
#define PLAN_MASKER ((int64_t)1 << 9)
#define PLAN_MASKERS (255 * PLAN_MASKER)
#define PLAN_COST ((int64_t)1 << 17)
#define PLAN_SPENT ((int64_t)1 << 40)

/* A sprite is noted only on the lines where it starts and stops. */
SPRQI_INLINE void plan_mark(sprqi_plan *plan, int sprite, int top, int end, int64_t *loads) {
    top = SPRQI_MAX(top, 0);
    end = SPRQI_MIN(end, plan->height);
    if (top >= end)
        return;
    sprqi_demand demand = plan->demands[sprite];
    int64_t load = 1 + demand.masks * PLAN_MASKER + demand.cost * PLAN_COST;
    sprqi_set_add(&plan->drawn[top], sprite);
    sprqi_set_add(&plan->drawn[end], sprite);
    loads[top] += load;
    loads[end] -= load;
}

/* Returns the sprites off the sides, which count towards the limits but have nothing to draw. */
static sprqi_set plan_mark_edges(sprqi_plan *plan, int64_t *loads) {
    sprqi_set aside = {{0, 0}};
    memset(plan->drawn, 0, (size_t)(plan->height + 1) * sizeof *plan->drawn);
    memset(loads, 0, (size_t)(plan->height + 1) * sizeof *loads);
    for (int i = 0, count = plan->count; i < count; i++) {
        sprqi_place place = plan->places[i];
        plan_mark(plan, i, place.y, place.y + place.height, loads);
        if (plan->wraps && place.y + place.height > 256)
            plan_mark(plan, i, 0, place.y + place.height - 256, loads);
        if (place.x >= plan->width || place.x + place.width <= 0)
            sprqi_set_add(&aside, i);
    }
    return aside;
}

/* The load of a line with no sprites. */
static int64_t plan_empty_load(const sprqi_plan *plan) {
    const sprqi_line_rules *rules = &plan->rules;
    int64_t load = rules->sprites > 0 ? PLAN_FULL - rules->sprites : 0;
    if (rules->budget > 0)
        load += PLAN_SPENT - (rules->budget - rules->scan_cost * plan->count) * PLAN_COST;
    return load;
}

static void plan_apply_limits(sprqi_plan *plan, int y, sprqi_set present, int64_t load,
                              bool armed) {
    load -= plan_empty_load(plan);
    const sprqi_line_sprites line = {.present = present,
                                     .count = (int)(load % PLAN_FULL),
                                     .cost = (int)(load / PLAN_COST),
                                     .may_mask = (load & PLAN_MASKERS) != 0,
                                     .armed = armed};
    sprqi_line_drops drops = sprqi_line_evaluate(&plan->rules, plan->demands, line);
    sprqi_set drawn = sprqi_set_without(plan->drawn[y], drops.too_many);
    plan->drawn[y] = sprqi_set_without(sprqi_set_without(drawn, drops.over_budget), drops.masked);
    if (drops.cut >= 0) {
        plan->cuts[y].sprite = (uint8_t)drops.cut;
        plan->cuts[y].paid = (uint8_t)drops.cut_cost;
        plan->flags[y] |= SPRQI_LINE_CUT;
    }
    if (drops.cut >= 0 || !sprqi_set_is_empty(drops.over_budget))
        plan->flags[y] |= SPRQI_LINE_OVER_BUDGET;
    if (!sprqi_set_is_empty(drops.too_many))
        plan->flags[y] |= SPRQI_LINE_TOO_MANY;
    if (drops.budget_spent)
        plan->flags[y] |= SPRQI_LINE_BUDGET_SPENT;
}

static bool plan_is_armed(const sprqi_plan *plan, int y) {
    return y >= plan->line_above && (plan->flags[y - plan->line_above] & SPRQI_LINE_BUDGET_SPENT);
}

/* `same` says that the line above has the same sprites. */
static SPRQI_NOINLINE void plan_crowded_line(sprqi_plan *plan, int y, sprqi_set present,
                                             int64_t load, bool same) {
    bool masks = load & PLAN_MASKERS, armed = masks && plan_is_armed(plan, y);
    if (plan->limits_lifted && masks)
        plan->unlimited[y] =
            sprqi_set_without(plan->drawn[y], sprqi_line_masked(plan->demands, present, armed));
    if (same && (!masks || armed == plan_is_armed(plan, y - 1))) {
        plan->drawn[y] = plan->drawn[y - 1];
        plan->flags[y] = plan->flags[y - 1];
        plan->cuts[y] = plan->cuts[y - 1];
        return;
    }
    plan->flags[y] = load & PLAN_FULL ? SPRQI_LINE_FULL : 0;
    plan_apply_limits(plan, y, present, load, armed);
    plan->all_flags |= plan->flags[y];
}

void sprqi_plan_lines(sprqi_plan *plan) {
    SPRQI_ASSERT(plan->count <= SPRQI_MAX_SPRITES && plan->height <= SPRQI_MAX_LINES);
    int64_t loads[SPRQI_MAX_LINES + 1], load = plan_empty_load(plan);
    sprqi_set aside = plan_mark_edges(plan, loads), present = {{0, 0}};
    memset(plan->flags, 0, sizeof plan->flags);
    plan->all_flags = 0;

    bool lifted = plan->limits_lifted;
    for (int y = 0, height = plan->height; y < height; y++) {
        sprqi_set changes = plan->drawn[y];
        present = sprqi_set_toggle(present, changes);
        load += loads[y];
        plan->drawn[y] = sprqi_set_without(present, aside);
        if (lifted)
            plan->unlimited[y] = plan->drawn[y];
        if (load & (PLAN_FULL | PLAN_SPENT | PLAN_MASKERS))
            plan_crowded_line(plan, y, present, load, sprqi_set_is_empty(changes));
    }
}
