#include "sprite/lines.h"

#include <limits.h>

static int line_sort_by_turn(const sprqi_claim *claims, sprqi_set present, uint8_t *sorted) {
    int count = 0;
    while (!sprqi_set_is_empty(present)) {
        int sprite = sprqi_set_take(&present), at = count++;
        for (; at > 0 && claims[sorted[at - 1]].turn > claims[sprite].turn; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = (uint8_t)sprite;
    }
    return count;
}

sprqi_verdict sprqi_judge_line(const sprqi_line_rules *rules, const sprqi_claim *claims,
                               sprqi_set present, bool armed) {
    sprqi_verdict verdict = {{{0, 0}}, {{0, 0}}, {{0, 0}}, -1, 0, false};
    uint8_t sorted[SPRQI_MAX_SPRITES];
    int count = line_sort_by_turn(claims, present, sorted);
    while (rules->sprites > 0 && count > rules->sprites)
        sprqi_set_add(&verdict.too_many, sorted[--count]);

    int left = rules->budget > 0 ? rules->budget : INT_MAX;
    bool masking = false;
    for (int i = 0; i < count; i++) {
        int sprite = sorted[rules->spend_backward ? count - 1 - i : i];
        sprqi_claim claim = claims[sprite];
        if (left <= 0) {
            sprqi_set_add(&verdict.over_budget, sprite);
            continue;
        }
        if (masking)
            sprqi_set_add(&verdict.masked, sprite);
        else if (claim.cost > left)
            verdict.cut = sprite, verdict.cut_cost = left;
        masking |= claim.masks && armed;
        armed |= !claim.masks;
        left -= claim.cost;
    }
    verdict.budget_spent = left <= 0;
    return verdict;
}
