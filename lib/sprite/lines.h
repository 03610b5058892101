/* Per-line sprite limits: which of the sprites on a line the hardware shows. */
#ifndef SPRQI_LINES_H
#define SPRQI_LINES_H

#include "base/bytes.h"

enum { SPRQI_MAX_SPRITES = 128 };

/* A set of sprites, by number. */
typedef struct sprqi_set {
    uint64_t words[2];
} sprqi_set;

SPRQI_INLINE void sprqi_set_add(sprqi_set *set, int member) {
    set->words[member >> 6] |= (uint64_t)1 << (member & 63);
}

SPRQI_INLINE bool sprqi_set_has(sprqi_set set, int member) {
    return (member < 64 ? set.words[0] : set.words[1]) >> (member & 63) & 1;
}

SPRQI_INLINE bool sprqi_set_is_empty(sprqi_set set) {
    return (set.words[0] | set.words[1]) == 0;
}

SPRQI_INLINE sprqi_set sprqi_set_without(sprqi_set set, sprqi_set others) {
    sprqi_set rest = {{set.words[0] & ~others.words[0], set.words[1] & ~others.words[1]}};
    return rest;
}

SPRQI_INLINE sprqi_set sprqi_set_among(sprqi_set set, sprqi_set others) {
    sprqi_set both = {{set.words[0] & others.words[0], set.words[1] & others.words[1]}};
    return both;
}

/* Removes and returns the lowest member; there must be one. */
SPRQI_INLINE int sprqi_set_take(sprqi_set *set) {
    if (set->words[0] != 0) {
        int member = sprqi_lowest_bit(set->words[0]);
        set->words[0] &= set->words[0] - 1;
        return member;
    }
    int member = 64 + sprqi_lowest_bit(set->words[1]);
    set->words[1] &= set->words[1] - 1;
    return member;
}

/* The same for the highest. */
SPRQI_INLINE int sprqi_set_take_last(sprqi_set *set) {
    bool high = set->words[1] != 0;
    int bit = sprqi_highest_bit(high ? set->words[1] : set->words[0]);
    set->words[0] ^= (uint64_t)!high << bit;
    set->words[1] ^= (uint64_t)high << bit;
    return 64 * high + bit;
}

/* What the hardware can do in one line. A limit of 0 is no limit. */
typedef struct sprqi_line_rules {
    int sprites;
    int budget;          /* in the units of sprqi_claim.cost: cells or cycles */
    bool spend_backward; /* the budget goes to the last sprites chosen first (SNES) */
    int scan_cost;       /* what each turn takes from the budget, on the line or not */
    int lead;            /* what a sprite needs beyond its cost to be drawn whole */
} sprqi_line_rules;

/* Whether a line has room for all of this many sprites, at this cost between them. */
SPRQI_INLINE bool sprqi_line_holds(const sprqi_line_rules *rules, int sprites, int cost) {
    return (rules->sprites == 0 || sprites <= rules->sprites) &&
           (rules->budget == 0 || cost <= rules->budget);
}

/* What one sprite asks of each line it is on. */
typedef struct sprqi_claim {
    uint16_t cost;
    uint8_t turn; /* its place in the order in which the hardware picks a line's sprites */
    bool masks;   /* once masking is armed, it hides the sprites after it (Mega Drive X = 0) */
} sprqi_claim;

typedef struct sprqi_verdict {
    sprqi_set too_many, over_budget, masked; /* the sprites that are not drawn, by reason */
    int cut, cut_cost; /* the sprite that got only `cut_cost` of what it needs, or -1 */
    bool budget_spent; /* arms masking from the start of the next line */
} sprqi_verdict;

/* Judges the sprites `present` on one line. They are picked by turn, and then spend the budget and
 * mask in the order of their numbers. `armed` is the line above's budget_spent. */
SPRQI_PRIVATE sprqi_verdict sprqi_judge_line(const sprqi_line_rules *rules,
                                             const sprqi_claim *claims, sprqi_set present,
                                             bool armed);

#endif
