#include "compose/plan.h"

/* A line's load counts its sprites, their cost, and those of them that mask. The first two start so
 * that reaching the hardware's limit carries into a flag, and one test finds every crowded line. */
enum {
    PLAN_FULL = 1 << 8,
    PLAN_COST = 1 << 9,
    PLAN_SPENT = 1 << 20,
    PLAN_MASKER = 1 << 21,
    PLAN_MASKERS = 255 * PLAN_MASKER
};

/* Each sprite is noted only on the lines where it starts and stops. */
static void plan_mark_edges(sprqi_plan *plan, int32_t *loads) {
    int height = plan->height;
    memset(plan->drawn, 0, (size_t)(height + 1) * sizeof *plan->drawn);
    memset(loads, 0, (size_t)(height + 1) * sizeof *loads);
    for (int i = 0, count = plan->count; i < count; i++) {
        const sprqi_sprite *sprite = &plan->sprites[i];
        int top = SPRQI_MAX(sprite->y, 0), end = SPRQI_MIN(sprite->y + sprite->height, height);
        if (top >= end)
            continue;
        int load = 1 + plan->claims[i].cost * PLAN_COST + plan->claims[i].masks * PLAN_MASKER;
        sprqi_set_add(&plan->drawn[top], i);
        sprqi_set_add(&plan->drawn[end], i);
        loads[top] += load;
        loads[end] -= load;
    }
}

/* Returns the sprites off the sides, which count towards the limits but have nothing to draw. */
static sprqi_set plan_find_oddities(sprqi_plan *plan) {
    sprqi_set aside = {{0, 0}};
    plan->wrapping = aside;
    for (int i = 0, count = plan->count; i < count; i++) {
        const sprqi_sprite *sprite = &plan->sprites[i];
        if (sprite->x >= plan->width || sprite->x + sprite->cells * 8 <= 0)
            sprqi_set_add(&aside, i);
        if (sprite->wraps)
            sprqi_set_add(&plan->wrapping, i);
    }
    return aside;
}

static void plan_judge(sprqi_plan *plan, int y, sprqi_set present, bool armed) {
    sprqi_verdict verdict = sprqi_judge_line(&plan->rules, plan->claims, present, armed);
    sprqi_set drawn = sprqi_set_without(plan->drawn[y], verdict.too_many);
    drawn = sprqi_set_without(sprqi_set_without(drawn, verdict.over_budget), verdict.masked);
    if (verdict.cut >= 0 && sprqi_set_has(drawn, verdict.cut)) {
        sprqi_set cut = {{0, 0}};
        sprqi_set_add(&cut, verdict.cut);
        drawn = sprqi_set_without(drawn, cut);
        plan->cuts[y].sprite = (uint8_t)verdict.cut;
        plan->cuts[y].cells = (uint8_t)verdict.cut_cost;
        plan->flags[y] |= SPRQI_LINE_CUT;
    }
    plan->drawn[y] = drawn;
    if (!sprqi_set_is_empty(verdict.too_many))
        plan->flags[y] |= SPRQI_LINE_TOO_MANY;
    if (verdict.budget_spent)
        plan->flags[y] |= SPRQI_LINE_BUDGET_SPENT;
}

static bool plan_is_armed(const sprqi_plan *plan, int y) {
    return y >= plan->fields && (plan->flags[y - plan->fields] & SPRQI_LINE_BUDGET_SPENT);
}

/* `same` says that the line above has the same sprites. */
static SPRQI_NOINLINE void plan_crowded_line(sprqi_plan *plan, int y, sprqi_set present,
                                             int32_t load, bool same) {
    static const sprqi_line_rules no_limits = {0, 0, false};
    bool masks = load & PLAN_MASKERS, armed = masks && plan_is_armed(plan, y);
    if (plan->limits_lifted && masks)
        plan->unlimited[y] = sprqi_set_without(
            plan->drawn[y], sprqi_judge_line(&no_limits, plan->claims, present, armed).masked);
    if (same && (!masks || armed == plan_is_armed(plan, y - 1))) {
        plan->drawn[y] = plan->drawn[y - 1];
        plan->flags[y] = plan->flags[y - 1];
        plan->cuts[y] = plan->cuts[y - 1];
        return;
    }
    plan->flags[y] = load & PLAN_FULL ? SPRQI_LINE_FULL : 0;
    plan_judge(plan, y, present, armed);
    plan->all_flags |= plan->flags[y];
}

void sprqi_plan_lines(sprqi_plan *plan) {
    int32_t loads[SPRQI_MAX_LINES + 1], load = 0;
    if (plan->rules.sprites > 0)
        load += PLAN_FULL - plan->rules.sprites;
    if (plan->rules.budget > 0)
        load += PLAN_SPENT - plan->rules.budget * PLAN_COST;
    plan_mark_edges(plan, loads);
    memset(plan->flags, 0, sizeof plan->flags);
    if (plan->all_flags & SPRQI_LINE_CUT)
        memset(plan->cuts, 0, sizeof plan->cuts);
    plan->all_flags = 0;

    sprqi_set aside = plan_find_oddities(plan), present = {{0, 0}};
    bool lifted = plan->limits_lifted;
    for (int y = 0, height = plan->height; y < height; y++) {
        sprqi_set changes = plan->drawn[y];
        present.words[0] ^= changes.words[0];
        present.words[1] ^= changes.words[1];
        load += loads[y];
        plan->drawn[y] = sprqi_set_without(present, aside);
        if (lifted)
            plan->unlimited[y] = plan->drawn[y];
        if (load & (PLAN_FULL | PLAN_SPENT | PLAN_MASKERS))
            plan_crowded_line(plan, y, present, load, sprqi_set_is_empty(changes));
    }
}
