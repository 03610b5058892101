/* A colour set: up to 256 colours, which the user of the set has numbered. */
#ifndef SPRQI_COLOUR_SET_H
#define SPRQI_COLOUR_SET_H

#include "base/bytes.h"

enum { SPRQI_CSET_WORDS = 4, SPRQI_CSET_COLOURS = 64 * SPRQI_CSET_WORDS };

typedef struct sprqi_cset {
    uint64_t words[SPRQI_CSET_WORDS];
} sprqi_cset;

SPRQI_INLINE void sprqi_cset_add(sprqi_cset *set, int colour) {
    set->words[colour / 64] |= (uint64_t)1 << colour % 64;
}

SPRQI_INLINE void sprqi_cset_remove(sprqi_cset *set, int colour) {
    set->words[colour / 64] &= ~((uint64_t)1 << colour % 64);
}

SPRQI_INLINE bool sprqi_cset_has(const sprqi_cset *set, int colour) {
    return set->words[colour / 64] >> colour % 64 & 1;
}

SPRQI_INLINE sprqi_cset sprqi_cset_union(sprqi_cset a, sprqi_cset b) {
    SPRQI_UNROLL
    for (int i = 0; i < SPRQI_CSET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

SPRQI_INLINE sprqi_cset sprqi_cset_common(sprqi_cset a, sprqi_cset b) {
    SPRQI_UNROLL
    for (int i = 0; i < SPRQI_CSET_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

SPRQI_INLINE sprqi_cset sprqi_cset_without(sprqi_cset a, sprqi_cset b) {
    SPRQI_UNROLL
    for (int i = 0; i < SPRQI_CSET_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

SPRQI_INLINE bool sprqi_cset_is_empty(sprqi_cset set) {
    return (set.words[0] | set.words[1] | set.words[2] | set.words[3]) == 0;
}

SPRQI_INLINE bool sprqi_cset_within(sprqi_cset part, sprqi_cset whole) {
    return sprqi_cset_is_empty(sprqi_cset_without(part, whole));
}

/* Most sets lie in their first word. */
SPRQI_INLINE int sprqi_cset_size(sprqi_cset set) {
    int size = 0, words = set.words[1] | set.words[2] | set.words[3] ? SPRQI_CSET_WORDS : 1;
    for (int i = 0; i < words; i++)
        size += sprqi_count_bits(set.words[i]);
    return size;
}

/* Lists the members from the lowest up, and returns how many there are. */
SPRQI_INLINE int sprqi_cset_list(sprqi_cset set, uint8_t colours[SPRQI_CSET_COLOURS]) {
    int count = 0;
    for (int i = 0; i < SPRQI_CSET_WORDS; i++)
        for (uint64_t word = set.words[i]; word; word &= word - 1)
            colours[count++] = (uint8_t)(i * 64 + sprqi_lowest_bit(word));
    return count;
}

#endif
