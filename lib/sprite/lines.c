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

/* Removes and returns the highest member; there must be one. */
SPRQI_INLINE int line_take_last(sprqi_set *set) {
    bool high = set->words[1] != 0;
    int bit = sprqi_highest_bit(high ? set->words[1] : set->words[0]);
    set->words[0] ^= (uint64_t)!high << bit;
    set->words[1] ^= (uint64_t)high << bit;
    return 64 * high + bit;
}

/* Sprites that get nothing are simply those still waiting, so none is added to a set singly. */
SPRQI_INLINE void line_spend(const sprqi_claim *claims, sprqi_set waiting, int left, bool backward,
                             bool armed, sprqi_verdict *verdict) {
    int sprite = -1;
    while (left > 0 && !sprqi_set_is_empty(waiting)) {
        sprite = backward ? line_take_last(&waiting) : sprqi_set_take(&waiting);
        left -= claims[sprite].cost;
        if (!claims[sprite].masks)
            armed = true;
        else if (armed && sprqi_set_is_empty(verdict->masked))
            verdict->masked = waiting;
    }
    verdict->over_budget = waiting;
    verdict->masked = sprqi_set_without(verdict->masked, waiting);
    verdict->budget_spent = left <= 0;
    if (left < 0 && !sprqi_set_has(verdict->masked, sprite)) {
        verdict->cut = sprite;
        verdict->cut_cost = claims[sprite].cost + left;
    }
}

sprqi_verdict sprqi_judge_line(const sprqi_line_rules *rules, const sprqi_claim *claims,
                               sprqi_set present, bool armed) {
    sprqi_verdict verdict = {{{0, 0}}, {{0, 0}}, {{0, 0}}, -1, 0, false};
    int count = sprqi_count_bits(present.words[0]) + sprqi_count_bits(present.words[1]);
    if (!sprqi_line_holds(rules, count, 0))
        verdict.too_many = line_unpicked(claims, present, (unsigned)rules->sprites);
    sprqi_set picked = sprqi_set_without(present, verdict.too_many);
    int budget = rules->budget > 0 ? rules->budget : INT_MAX;
    if (rules->spend_backward)
        line_spend(claims, picked, budget, true, armed, &verdict);
    else
        line_spend(claims, picked, budget, false, armed, &verdict);
    return verdict;
}
