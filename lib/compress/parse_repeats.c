/* The parser's search for repeats of the last distance, which ZX0 and aPLib make cheap.
 *
 * The best copy may then be neither the longest nor the nearest, but one whose distance matches
 * again after a few literals. Each such copy starts a chain, which takes every repeat that it meets
 * and is offered to the parser as one item. It is dropped once it costs much more than the cheapest
 * path. */
#include "compress/parser.h"

enum {
    LZ_LONGEST_GAP = 64,   /* of literals within a chain */
    LZ_LONGEST_HEAD = 512, /* of a copy that starts a chain without being the cheapest */
    LZ_HEAD_MARGIN = 12,   /* the bits by which that may cost more than the cheapest path */
    LZ_CHAIN_MARGIN = 24,  /* the same for a chain that is under way */
    LZ_MOST_HEADS = 512,   /* at each position */
    LZ_USUAL_HEADS = 96,   /* on average, which bounds the time on input with few byte values */
    LZ_MOST_SAVED_HEADS = 256 * 1024,
    LZ_LONG_MATCH = 32, /* within one of these, little is gained by stopping for literals */
    LZ_REPEAT_LENGTHS_TRIED = 32
};

size_t sprqi_lz_next_repeat(const lz_parser *parser, size_t distance, size_t *at, size_t end) {
    const size_t last = parser->costs->shortest_repeat - 1U;
    size_t start = SPRQI_MAX(*at, distance);
    for (size_t too_far = SPRQI_MIN(start + LZ_LONGEST_GAP, end); start < too_far; start += 8) {
        const uint8_t *here = parser->input + start, *there = here - distance;
        uint64_t differences = (sprqi_load_le64(here) ^ sprqi_load_le64(there)) |
                               (sprqi_load_le64(here + last) ^ sprqi_load_le64(there + last));
        size_t skipped = (size_t)sprqi_first_zero_byte(differences);
        if (skipped == 8)
            continue;
        *at = start + skipped;
        if (*at + last >= end)
            return 0;
        size_t limit = SPRQI_MIN(end - *at, (size_t)parser->costs->longest + 1);
        return sprqi_lz_common_length(there + skipped, here + skipped, limit);
    }
    return 0;
}

static void lz_extend_chain(lz_parser *parser, size_t end, lz_arrival arrival) {
    const sprqi_lz_costs *costs = parser->costs;
    size_t at = end, longest = sprqi_lz_next_repeat(parser, lz_distance(arrival), &at, parser->end);
    if (longest == 0 || longest > costs->longest)
        return;
    size_t bits =
        parser->literal_bits[at - parser->start] - parser->literal_bits[end - parser->start];
    bits += costs->run_bits ? (size_t)costs->run_bits(at - end) : 0;
    arrival += lz_arrive(bits, at - end, 0, 0);
    lz_keep_chain(parser, at + longest,
                  arrival + lz_arrive((size_t)costs->repeat_bits(longest), longest, 0, 0));
    for (size_t length = longest;
         length >= costs->shortest_repeat && length + LZ_REPEAT_LENGTHS_TRIED > longest; length--)
        lz_offer(&parser->arrivals[at + length - parser->start][LZ_AFTER_COPY],
                 arrival + lz_arrive((size_t)costs->repeat_bits(length), length, 0, 0));
}

/* A run's length may be in a gamma code, which grows more slowly the longer the run is. So a run
 * that started earlier can overtake a cheaper one, and each is kept until a later start is as
 * cheap. */
void sprqi_lz_offer_literal_runs(lz_parser *parser, size_t at) {
    const uint32_t *literal_bits = parser->literal_bits;
    const size_t here = at - parser->start, bits = lz_cost(parser->arrivals[here][LZ_AFTER_COPY]);
    size_t count = parser->run_count;
    for (; count > 0; count--) {
        size_t start = parser->run_starts[count - 1];
        if (lz_cost(parser->arrivals[start][LZ_AFTER_COPY]) + literal_bits[here] -
                literal_bits[start] <
            bits)
            break;
    }
    if (bits < LZ_UNREACHED && (count == 0 || parser->costs->run_bits)) {
        count -= count == SPRQI_COUNT(parser->run_starts);
        parser->run_starts[count++] = (uint32_t)here;
    }
    parser->run_count = count;
    while (count-- > 0) {
        size_t start = parser->run_starts[count], length = here + 1 - start;
        size_t cost = lz_cost(parser->arrivals[start][LZ_AFTER_COPY]) + literal_bits[here + 1] -
                      literal_bits[start];
        cost += parser->costs->run_bits ? (size_t)parser->costs->run_bits(length) : 0;
        lz_offer(&parser->arrivals[here + 1][LZ_AFTER_LITERAL],
                 lz_arrive(cost, length, 0, LZ_AFTER_COPY));
    }
}

void sprqi_lz_begin_chains(lz_parser *parser) {
    const sprqi_lz_costs *costs = parser->costs;
    size_t size = parser->end - parser->start;
    memset(parser->ending, 0, (size + 1) * sizeof *parser->ending);
    parser->head_allowance = LZ_MOST_SAVED_HEADS;
    parser->run_count = 0;
    parser->literal_bits[0] = 0;
    for (size_t at = 0; at < size; at++) {
        const uint8_t *byte = parser->input + parser->start + at;
        int bits = costs->literal_bits_at ? costs->literal_bits_at(byte) : costs->literal_bits;
        parser->literal_bits[at + 1] = parser->literal_bits[at] + (uint32_t)bits;
    }
    if (parser->start == 0 && costs->first_distance != 0)
        lz_extend_chain(parser, 0, lz_arrive(0, 0, costs->first_distance, LZ_AFTER_COPY));
}

/* How many bytes before `a` and `b` agree, up to `limit`. */
SPRQI_INLINE size_t lz_common_length_before(const uint8_t *a, const uint8_t *b, size_t limit) {
    for (size_t length = 0; length < limit; length += 8) {
        uint64_t difference = sprqi_load_le64(a - length - 8) ^ sprqi_load_le64(b - length - 8);
        if (difference)
            return SPRQI_MIN(length + (unsigned)(63 - sprqi_highest_bit(difference)) / 8, limit);
    }
    return limit;
}

/* Starts a chain from each copy in a band that ends at `end`, is from `shortest` to `longest` long,
 * and matches again soon after. Returns how many distances it looked at. */
static size_t lz_start_chains_in_band(lz_parser *parser, const lz_band *band, size_t end,
                                      size_t shortest, size_t longest, size_t room) {
    const uint8_t *here = parser->input + end;
    const sprqi_lz_break wanted = {.before = shortest, .after = parser->costs->shortest_repeat};
    uint16_t distances[LZ_MOST_HEADS];
    size_t count = sprqi_lz_scan_breaks(&parser->finder, end, band->range, wanted, distances, room);
    lz_arrival cheapest[LZ_LONGEST_HEAD + 1]; /* of the lengths up to each, as far as `known` */
    cheapest[shortest] = lz_head(parser, band, end, shortest);
    for (size_t i = 0, known = shortest; i < count; i++) {
        size_t length = lz_common_length_before(here, here - distances[i],
                                                SPRQI_MIN(longest, end - distances[i]));
        for (; known < length; known++) {
            cheapest[known + 1] = cheapest[known];
            lz_offer(&cheapest[known + 1], lz_head(parser, band, end, known + 1));
        }
        if (length >= shortest)
            lz_keep_chain(parser, end, cheapest[length] | lz_arrive(0, 0, distances[i], 0));
    }
    return count;
}

/* A farther copy must be longer to cost at most `most_bits`, which most are not. */
static void lz_start_chains(lz_parser *parser, size_t end, size_t most_bits) {
    size_t shortest = 0, longest = SPRQI_MIN(end - parser->start, (size_t)LZ_LONGEST_HEAD);
    size_t allowance =
        SPRQI_MIN(parser->head_allowance + LZ_USUAL_HEADS, (size_t)LZ_MOST_SAVED_HEADS);
    size_t room = SPRQI_MIN(allowance, (size_t)LZ_MOST_HEADS), used = 0;
    for (int i = 0; i < parser->band_count && used < room; i++) {
        const lz_band *band = &parser->bands[i];
        shortest = SPRQI_MAX(shortest, band->shortest);
        while (shortest <= longest && lz_cost(lz_head(parser, band, end, shortest)) > most_bits)
            shortest++;
        if (shortest > longest || band->range.nearest > end)
            break;
        used += lz_start_chains_in_band(parser, band, end, shortest, longest, room - used);
    }
    parser->head_allowance = allowance - used;
}

void sprqi_lz_advance_chains(lz_parser *parser, size_t at) {
    const lz_arrival *arrivals = parser->arrivals[at - parser->start];
    size_t fewest = lz_cost(SPRQI_MIN(arrivals[0], arrivals[1]));
    if (parser->longest.length < LZ_LONG_MATCH)
        lz_start_chains(parser, at, fewest + LZ_HEAD_MARGIN);
    for (size_t distance = parser->ending[at - parser->start]; distance != 0;) {
        const lz_chain chain = parser->chains[distance];
        if (lz_cost(chain.arrival) <= fewest + LZ_CHAIN_MARGIN)
            lz_extend_chain(parser, at, chain.arrival);
        distance = chain.next;
    }
}
