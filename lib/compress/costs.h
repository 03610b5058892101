/* How an LZ format tells the parser what its literals, copies and fills cost. */
#ifndef SPRQI_COMPRESS_COSTS_H
#define SPRQI_COMPRESS_COSTS_H

#include "sprq/base.h"

enum {
    LZ_MOST_BANDS = 14,
    LZ_LONGEST_PERIOD = 2,
    LZ_WIDEST_WINDOW = 61440 /* what the match finder's 16-bit positions allow */
};

/* All lengths and distances are in bytes. Functions that a format does not need are NULL. */
typedef struct sprqi_lz_costs {
    bool is_plain; /* it has one band, and no costs but literal_bits and copy_bits of a length */
    bool in_words; /* items start, end and copy from even positions only */

    int literal_bits;
    /* With repeats, this may price each literal instead. It may read the 16 bytes before one. */
    int (*literal_bits_at)(const uint8_t *byte);
    int (*run_bits)(size_t length); /* what a run of literals costs besides */

    /* A band is a range of distances that cost the same. These are their farthest, rising. */
    uint16_t bands[LZ_MOST_BANDS];
    uint16_t too_near; /* the distances up to this may not be used */
    uint16_t longest;
    /* It is 0 for a length that is too short, and from there on never falls as length rises. */
    int (*copy_bits)(size_t length, size_t distance, bool after_literal);

    /* A fill repeats the `period` bytes that the stream gives, up to `longest_fill` times. */
    uint16_t longest_period, longest_fill;
    int (*fill_bits)(size_t length, size_t period);

    /* A repeat follows literals, and copies from the same distance as the copy before them. The
     * writer must use one wherever it can. */
    uint16_t shortest_repeat, first_distance;
    int (*repeat_bits)(size_t length);

    /* Flags are stored in 16-bit words, and no item has 8 of them. The end mark has this many. */
    int end_flags;
} sprqi_lz_costs;

#endif
