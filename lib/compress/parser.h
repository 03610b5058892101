/* The inside of the parser.
 *
 * It goes forwards, and keeps for each position the cheapest way to arrive there in each of two
 * states. The state is whether the last item was a literal. For a format with words of flags it is
 * instead whether the stream has an odd number of other bytes, since the fewest bits of each parity
 * give the fewest bytes once the flags are rounded up. */
#ifndef SPRQI_COMPRESS_PARSER_H
#define SPRQI_COMPRESS_PARSER_H

#include "compress/costs.h"
#include "compress/encoder.h"
#include "compress/match.h"

enum { LZ_AFTER_COPY, LZ_AFTER_LITERAL, LZ_STATES };

/* The last item of a path, packed under the path's bits so that the cheaper is the lesser. From the
 * top: 25 bits of cost, 21 of length, 16 of distance, one for a fill and one for the state before.
 * Literals have no distance. */
typedef uint64_t lz_arrival;

enum {
    LZ_COST_SHIFT = 39,
    LZ_LENGTH_SHIFT = 18,
    LZ_DISTANCE_SHIFT = 2,
    LZ_IS_FILL = 2,
    /* The bytes parsed at once, which keeps costs and lengths in their fields. */
    LZ_BLOCK = (1 << 21) - 2,
    LZ_UNREACHED = 0x1F00000 /* a cost that leaves room to add to */
};

SPRQI_INLINE lz_arrival lz_arrive(size_t cost, size_t length, size_t distance, int state_before) {
    return (lz_arrival)cost << LZ_COST_SHIFT | (lz_arrival)length << LZ_LENGTH_SHIFT |
           distance << LZ_DISTANCE_SHIFT | (unsigned)state_before;
}

SPRQI_INLINE size_t lz_cost(lz_arrival arrival) {
    return (size_t)(arrival >> LZ_COST_SHIFT);
}

SPRQI_INLINE size_t lz_length(lz_arrival arrival) {
    return (size_t)(arrival >> LZ_LENGTH_SHIFT) & (LZ_BLOCK + 1);
}

SPRQI_INLINE size_t lz_distance(lz_arrival arrival) {
    return (size_t)(arrival >> LZ_DISTANCE_SHIFT) & 0xFFFF;
}

SPRQI_INLINE void lz_offer(lz_arrival *best, lz_arrival arrival) {
    *best = SPRQI_MIN(*best, arrival);
}

/* Lengths that cost the same, up to `longest`. */
typedef struct lz_step {
    uint16_t longest, bits[LZ_STATES];
} lz_step;

/* One way to copy or fill: a band of distances, or a period. */
typedef struct lz_band {
    sprqi_lz_range range;
    size_t shortest, longest, unit;
    lz_step steps[18];    /* enough for a gamma code of 16 bits */
    sprqi_lz_match match; /* the longest that is known at the present position */
} lz_band;

/* A copy and the repeats of its distance that follow it, with literals between them. */
typedef struct lz_chain {
    lz_arrival arrival; /* the whole chain as one item */
    uint32_t end;
    uint16_t next; /* the distance of another chain with the same end, or 0 */
} lz_chain;

typedef struct lz_parser {
    const sprqi_lz_costs *costs;
    const uint8_t *input;
    size_t size, start, end;           /* the last two are the block's */
    lz_arrival (*arrivals)[LZ_STATES]; /* like the arrays below, from the block's start */
    sprqi_lz_finder finder;
    sprqi_lz_match longest; /* in the whole window */
    int band_count;
    lz_band bands[LZ_MOST_BANDS], fills[LZ_LONGEST_PERIOD];

    /* Only for formats with repeats. */
    lz_chain *chains;       /* by distance */
    uint32_t *literal_bits; /* of all the bytes before each position */
    uint16_t *ending;       /* the distance of a chain that ends at each position, or 0 */
    size_t head_allowance;  /* how many more chains may be started */
    uint32_t run_starts[8]; /* of the runs of literals that may yet be the cheapest */
    size_t run_count;
} lz_parser;

/* The cheapest arrival by an item of a step, which has yet to be given its length and distance. */
SPRQI_INLINE lz_arrival lz_depart(const lz_arrival *from, const lz_step *step) {
    lz_arrival after_copy = lz_arrive(lz_cost(from[0]) + step->bits[0], 0, 0, 0);
    lz_arrival after_literal = lz_arrive(lz_cost(from[1]) + step->bits[1], 0, 0, 1);
    return SPRQI_MIN(after_copy, after_literal);
}

/* The arrival at `end` by a copy of some length in a band, whose distance has yet to be given. */
SPRQI_INLINE lz_arrival lz_head(const lz_parser *parser, const lz_band *band, size_t end,
                                size_t length) {
    const lz_step *step = band->steps;
    while (step->longest < length)
        step++;
    return lz_depart(parser->arrivals[end - length - parser->start], step) |
           lz_arrive(0, length, 0, 0);
}

/* Keeps the cheapest chain of each distance. They all end where the same match does. */
SPRQI_INLINE void lz_keep_chain(lz_parser *parser, size_t end, lz_arrival arrival) {
    lz_chain *chain = &parser->chains[lz_distance(arrival)];
    if (chain->end == end) {
        lz_offer(&chain->arrival, arrival);
    } else if (chain->end < end) {
        chain->arrival = arrival;
        chain->end = (uint32_t)end;
        chain->next = parser->ending[end - parser->start];
        parser->ending[end - parser->start] = (uint16_t)lz_distance(arrival);
    }
}

/* These are in parse_repeats.c. */
SPRQI_PRIVATE void sprqi_lz_begin_chains(lz_parser *parser);

/* Offers the runs of literals that end with the byte at `at`. */
SPRQI_PRIVATE void sprqi_lz_offer_literal_runs(lz_parser *parser, size_t at);

/* Starts chains from the copies that end at `at`, and takes each one there to its next repeat. */
SPRQI_PRIVATE void sprqi_lz_advance_chains(lz_parser *parser, size_t at);

/* Finds the first repeat of `distance` from `*at`, moves there and returns its length. Returns 0 if
 * there is none soon enough before `end`. */
SPRQI_PRIVATE size_t sprqi_lz_next_repeat(const lz_parser *parser, size_t distance, size_t *at,
                                          size_t end);

#endif
