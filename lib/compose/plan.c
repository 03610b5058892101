#include "compose/plan.h"

/* A line's load counts its sprites, those of them that mask, and their cost. */
enum { PLAN_MASKS = 1 << 8, PLAN_COST = 1 << 16 };

/* Each sprite is noted only on the lines where it starts and stops. Returns those off the sides. */
static sprqi_set plan_mark_edges(sprqi_plan *plan) {
    sprqi_set aside = {{0, 0}};
    memset(plan->lines, 0, (size_t)(plan->height + 1) * sizeof *plan->lines);
    for (int i = 0; i < plan->count; i++) {
        const sprqi_sprite *sprite = &plan->sprites[i];
        int top = SPRQI_MAX(sprite->y, 0),
            end = SPRQI_MIN(sprite->y + sprite->height, plan->height);
        if (top >= end)
            continue;
        int load = 1 + plan->claims[i].masks * PLAN_MASKS + plan->claims[i].cost * PLAN_COST;
        sprqi_set_add(&plan->lines[top].drawn, i);
        sprqi_set_add(&plan->lines[end].drawn, i);
        plan->lines[top].load += load;
        plan->lines[end].load -= load;
        if (sprite->x >= plan->width || sprite->x + sprite->cells * 8 <= 0)
            sprqi_set_add(&aside, i);
    }
    return aside;
}

static void plan_judge(const sprqi_plan *plan, sprqi_set present, bool armed,
                       sprqi_line_plan *line) {
    sprqi_verdict verdict = sprqi_judge_line(&plan->rules, plan->claims, present, armed);
    line->drawn = sprqi_set_without(line->drawn, verdict.too_many);
    line->drawn = sprqi_set_without(line->drawn, verdict.over_budget);
    line->drawn = sprqi_set_without(line->drawn, verdict.masked);
    if (verdict.cut >= 0 && sprqi_set_has(line->drawn, verdict.cut)) {
        sprqi_set cut = {{0, 0}};
        sprqi_set_add(&cut, verdict.cut);
        line->drawn = sprqi_set_without(line->drawn, cut);
        line->cut = (int16_t)verdict.cut;
    }
    line->cut_cells = (uint8_t)verdict.cut_cost;
    if (!sprqi_set_is_empty(verdict.too_many))
        line->flags |= SPRQI_LINE_TOO_MANY;
    if (verdict.budget_spent)
        line->flags |= SPRQI_LINE_BUDGET_SPENT;
}

void sprqi_plan_lines(sprqi_plan *plan) {
    static const sprqi_line_rules no_limits = {0, 0, false};
    int most_sprites = plan->rules.sprites > 0 ? plan->rules.sprites : PLAN_MASKS;
    int most_load = plan->rules.budget > 0 ? plan->rules.budget * PLAN_COST : INT32_MAX;
    sprqi_set aside = plan_mark_edges(plan), present = {{0, 0}};
    int load = 0;
    bool was_armed = false;
    for (int y = 0; y < plan->height; y++) {
        sprqi_line_plan *line = &plan->lines[y];
        sprqi_set changes = line->drawn;
        present.words[0] ^= changes.words[0];
        present.words[1] ^= changes.words[1];
        load += line->load;
        line->drawn = sprqi_set_without(present, aside);
        line->cut = -1;
        if (plan->limits_lifted)
            plan->unlimited[y] = line->drawn;
        bool full = (load & (PLAN_MASKS - 1)) >= most_sprites;
        bool masks = load & (PLAN_COST - PLAN_MASKS);
        if (!full && !masks && load < most_load)
            continue;

        bool armed = masks && y >= plan->fields &&
                     (plan->lines[y - plan->fields].flags & SPRQI_LINE_BUDGET_SPENT);
        if (plan->limits_lifted && masks)
            plan->unlimited[y] = sprqi_set_without(
                line->drawn, sprqi_judge_line(&no_limits, plan->claims, present, armed).masked);
        line->flags = full ? SPRQI_LINE_FULL : 0;
        if (sprqi_set_is_empty(changes) && armed == was_armed)
            *line = line[-1];
        else
            plan_judge(plan, present, armed, line);
        was_armed = armed;
    }
}
