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

SPRQI_INLINE sprqi_set sprqi_set_with(sprqi_set set, sprqi_set others) {
    sprqi_set either = {{set.words[0] | others.words[0], set.words[1] | others.words[1]}};
    return either;
}

/* The members of just one of the two sets. */
SPRQI_INLINE sprqi_set sprqi_set_toggle(sprqi_set set, sprqi_set others) {
    sprqi_set one = {{set.words[0] ^ others.words[0], set.words[1] ^ others.words[1]}};
    return one;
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
    if (set->words[1] != 0) {
        int bit = sprqi_highest_bit(set->words[1]);
        set->words[1] ^= (uint64_t)1 << bit;
        return 64 + bit;
    }
    int bit = sprqi_highest_bit(set->words[0]);
    set->words[0] ^= (uint64_t)1 << bit;
    return bit;
}

/* What the hardware can do in one line. A limit of 0 is no limit. */
typedef struct sprqi_line_rules {
    int sprites;
    int budget;          /* in the units of sprqi_demand.cost: cells or cycles */
    bool picks_by_turn;  /* sprites are not numbered in the order of their turns (Game Boy) */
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
typedef struct sprqi_demand {
    uint16_t cost;
    uint8_t turn; /* its place in the order in which the hardware picks a line's sprites */
    bool masks;   /* once masking is armed, it hides the sprites after it (Mega Drive X = 0) */
} sprqi_demand;

/* The sprites on one line, and the totals of their demands. */
typedef struct sprqi_line_sprites {
    sprqi_set present;
    int count, cost;
    bool may_mask; /* false if none of them masks */
    bool armed;    /* masking is armed from the start, because the line above spent its budget */
} sprqi_line_sprites;

/* The sprites that a line does not draw in full, by reason. */
typedef struct sprqi_line_drops {
    sprqi_set too_many, over_budget, masked;
    int cut, cut_cost; /* the sprite that got only `cut_cost` of what it needs, or -1 */
    bool budget_spent;
} sprqi_line_drops;

/* Those of the sprites `present` that are left when the hardware has picked its `most` by turn. */
SPRQI_PRIVATE sprqi_set sprqi_line_unpicked(const sprqi_demand *demands, sprqi_set present,
                                            int most);

/* Those of the sprites `present` that come after one that masks. */
SPRQI_PRIVATE sprqi_set sprqi_line_masked(const sprqi_demand *demands, sprqi_set present,
                                          bool armed);

/* Leaves `line` only the sprites that the hardware picks, and returns the others. */
SPRQI_INLINE sprqi_set sprqi_line_pick(const sprqi_line_rules *rules, const sprqi_demand *demands,
                                       sprqi_line_sprites *line) {
    sprqi_set all = line->present;
    if (rules->sprites == 0 || line->count <= rules->sprites)
        return sprqi_set_without(all, all);
    sprqi_set unpicked =
        rules->picks_by_turn ? sprqi_line_unpicked(demands, all, rules->sprites) : all;
    sprqi_set left = unpicked;
    for (; line->count > rules->sprites; line->count--)
        line->cost -= demands[sprqi_set_take_last(&left)].cost;
    unpicked = sprqi_set_without(unpicked, left);
    line->present = sprqi_set_without(all, unpicked);
    return unpicked;
}

/* Finds where the budget runs out. Few sprites go short, so it starts with the last to be paid. */
SPRQI_INLINE void sprqi_line_spend(const sprqi_line_rules *rules, const sprqi_demand *demands,
                                   sprqi_line_sprites line, sprqi_line_drops *drops) {
    sprqi_set paid = line.present, reached = paid;
    int left = rules->budget - line.cost;
    drops->budget_spent = left <= 0;
    while (left - rules->scan_cost * SPRQI_MAX_SPRITES - rules->lead <= 0 &&
           !sprqi_set_is_empty(paid)) {
        sprqi_set before = paid;
        int sprite = rules->spend_backward ? sprqi_set_take(&before) : sprqi_set_take_last(&before);
        sprqi_demand demand = demands[sprite];
        int available = left + demand.cost - rules->scan_cost * (demand.turn + 1);
        if (available > 0 && available >= demand.cost + rules->lead)
            break;
        drops->cut = available > 0 ? sprite : -1;
        drops->cut_cost = available;
        drops->budget_spent = (available > 0 ? left : left + demand.cost) <= 0;
        reached = available > 0 ? paid : before;
        paid = before;
        left += demand.cost;
    }
    drops->over_budget = sprqi_set_without(line.present, reached);
}

/* The hardware's sprite evaluation for one line. Sprites are picked by turn, and then spend the
 * budget and mask in the order of their numbers. */
SPRQI_INLINE sprqi_line_drops sprqi_line_evaluate(const sprqi_line_rules *rules,
                                                  const sprqi_demand *demands,
                                                  sprqi_line_sprites line) {
    sprqi_line_drops drops = {.cut = -1};
    drops.too_many = sprqi_line_pick(rules, demands, &line);
    if (rules->budget > 0)
        sprqi_line_spend(rules, demands, line, &drops);
    if (line.may_mask) {
        drops.masked = sprqi_line_masked(
            demands, sprqi_set_without(line.present, drops.over_budget), line.armed);
        if (drops.cut >= 0 && sprqi_set_has(drops.masked, drops.cut))
            drops.cut = -1;
    }
    return drops;
}

#endif
