#include "sprite/lines.h"

#include <limits.h>

/* Those that are left when the hardware has picked its `most`. */
static sprqi_set line_unpicked(const sprqi_claim *claims, sprqi_set present, unsigned most) {
    uint8_t by_turn[SPRQI_MAX_SPRITES];
    unsigned count = 0;
    while (!sprqi_set_is_empty(present)) {
        int sprite = sprqi_set_take(&present);
        unsigned at = count++;
        for (; at > 0 && claims[by_turn[at - 1]].turn > claims[sprite].turn; at--)
            by_turn[at] = by_turn[at - 1];
        by_turn[at] = (uint8_t)sprite;
    }
    sprqi_set unpicked = {{0, 0}};
    while (count > most)
        sprqi_set_add(&unpicked, by_turn[--count]);
    return unpicked;
}

/* Sprites that get nothing are simply those still waiting, so none is added to a set singly. */
SPRQI_INLINE void line_spend(sprqi_line_rules rules, const sprqi_claim *claims, sprqi_set waiting,
                             bool backward, bool armed, sprqi_verdict *verdict) {
    int left = rules.budget > 0 ? rules.budget : INT_MAX;
    while (verdict->cut < 0 && !sprqi_set_is_empty(waiting)) {
        sprqi_set rest = waiting;
        int sprite = backward ? sprqi_set_take_last(&rest) : sprqi_set_take(&rest);
        sprqi_claim claim = claims[sprite];
        int available = left - rules.scan_cost * (claim.turn + 1);
        if (available <= 0)
            break;
        waiting = rest;
        left -= claim.cost;
        if (!claim.masks)
            armed = true;
        else if (armed && sprqi_set_is_empty(verdict->masked))
            verdict->masked = waiting;
        if (claim.cost + rules.lead > available && !sprqi_set_has(verdict->masked, sprite))
            verdict->cut = sprite, verdict->cut_cost = available;
    }
    verdict->over_budget = waiting;
    verdict->masked = sprqi_set_without(verdict->masked, waiting);
    verdict->budget_spent = left <= 0;
}

sprqi_verdict sprqi_judge_line(const sprqi_line_rules *rules, const sprqi_claim *claims,
                               sprqi_set present, bool armed) {
    sprqi_verdict verdict = {.cut = -1};
    int count = sprqi_count_bits(present.words[0]) + sprqi_count_bits(present.words[1]);
    if (!sprqi_line_holds(rules, count, 0))
        verdict.too_many = line_unpicked(claims, present, (unsigned)rules->sprites);
    sprqi_set picked = sprqi_set_without(present, verdict.too_many);
    if (rules->spend_backward)
        line_spend(*rules, claims, picked, true, armed, &verdict);
    else
        line_spend(*rules, claims, picked, false, armed, &verdict);
    return verdict;
}
