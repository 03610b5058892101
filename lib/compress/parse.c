/* Finding the cheapest path through literals, copies and fills. */
#include "compress/parse.h"

#include "compress/parser.h"

enum {
    /* Of lengths that cost the same only the greatest few can win: whatever would follow a shorter
     * one can be trimmed to follow one of those. */
    LZ_LENGTHS_TRIED = 3,
    /* Chains are judged against the cost of each position, so then that must be known too. */
    LZ_LENGTHS_TRIED_WITH_REPEATS = 32,
    LZ_PROGRESS_INTERVAL = 1024
};

static int lz_band_bits(const sprqi_lz_costs *costs, const lz_band *band, size_t length,
                        int state) {
    return band->range.farthest ? costs->copy_bits(length, band->range.farthest, state)
                                : costs->fill_bits(length, band->unit);
}

/* Tabulates a band's costs as steps. A fill is a band with no range. */
static void lz_measure_band(const sprqi_lz_costs *costs, lz_band *band) {
    const size_t unit = band->unit;
    for (band->shortest = unit; !lz_band_bits(costs, band, band->shortest, 0);)
        band->shortest += unit;
    lz_step *step = band->steps;
    for (size_t length = band->shortest; length <= band->longest; length += unit, step++) {
        for (int state = 0; state < LZ_STATES; state++)
            step->bits[state] = (uint16_t)lz_band_bits(costs, band, length, state);
        for (size_t leap = unit << sprqi_highest_bit(band->longest); leap >= unit; leap /= 2)
            if (length + leap <= band->longest &&
                lz_band_bits(costs, band, length + leap, 0) == step->bits[0])
                length += leap;
        step->longest = (uint16_t)length;
    }
}

/* Returns the farthest distance that any band has. */
static size_t lz_measure_bands(lz_parser *parser, size_t window) {
    const sprqi_lz_costs *costs = parser->costs;
    size_t covered = costs->too_near;
    for (int i = 0; i < LZ_MOST_BANDS && costs->bands[i] && covered < window; i++) {
        lz_band *band = &parser->bands[parser->band_count++];
        band->range.nearest = (uint16_t)(covered + 1);
        covered = SPRQI_MIN((size_t)costs->bands[i], window);
        band->range.farthest = (uint16_t)covered;
        band->range.even = costs->in_words;
        band->unit = 1 + costs->in_words;
        band->longest = costs->longest;
        lz_measure_band(costs, band);
    }
    for (size_t period = 1; period <= costs->longest_period; period++) {
        lz_band *fill = &parser->fills[period - 1];
        fill->unit = fill->match.distance = period;
        fill->longest = period * costs->longest_fill;
        lz_measure_band(costs, fill);
    }
    return covered;
}

/* Moves a match on by `step` bytes to `here`. It may run on there if `limit` cut it short. */
SPRQI_INLINE void lz_carry(sprqi_lz_match *match, const uint8_t *here, size_t step, size_t limit) {
    size_t length = match->length - SPRQI_MIN(match->length, step);
    while (length > 0 && length < limit && here[length] == (here - match->distance)[length])
        length++;
    match->length = length;
}

/* Offers the lengths of a band's match that are greater than `beaten`. */
SPRQI_INLINE void lz_offer_lengths(const lz_parser *parser, lz_arrival (*from)[LZ_STATES],
                                   const lz_band *band, size_t beaten, size_t longest,
                                   lz_arrival kind, bool plain) {
    const size_t unit = plain ? 1 : band->unit;
    const size_t span =
        unit * (!plain && parser->chains ? LZ_LENGTHS_TRIED_WITH_REPEATS : LZ_LENGTHS_TRIED);
    longest &= ~(unit - 1);
    for (const lz_step *step = band->steps; beaten < longest; step++) {
        if (step->longest <= beaten)
            continue;
        size_t greatest = SPRQI_MIN(longest, (size_t)step->longest);
        size_t too_short = SPRQI_MAX(beaten + span, greatest) - span;
        if (plain) {
            lz_arrival arrival = lz_arrive(lz_cost(from[0][0]) + step->bits[0], 0, 0, 0) | kind;
            SPRQI_UNROLL
            for (size_t less = 0; less < LZ_LENGTHS_TRIED; less++) {
                size_t length = SPRQI_MAX(greatest - less, beaten + 1);
                lz_offer(from[length], arrival | lz_arrive(0, length, 0, 0));
            }
        } else if (parser->costs->end_flags) {
            for (int state = 0; state < LZ_STATES; state++) {
                lz_arrival arrival =
                    lz_arrive(lz_cost(from[0][state]) + step->bits[0], 0, 0, state);
                for (size_t length = greatest; length > too_short; length -= unit)
                    lz_offer(&from[length][state ^ (step->bits[0] / 8 & 1)],
                             arrival | kind | lz_arrive(0, length, 0, 0));
            }
        } else {
            lz_arrival arrival = lz_depart(from[0], step) | kind;
            for (size_t length = greatest; length > too_short; length -= unit)
                lz_offer(&from[length][LZ_AFTER_COPY], arrival | lz_arrive(0, length, 0, 0));
        }
        beaten = greatest;
    }
}

/* Looks in a band for a match longer than `beaten`. The window's longest match limits the search,
 * unless the finder stopped measuring that and one as long turns up here. Says whether one did. */
SPRQI_INLINE bool lz_search_band(lz_parser *parser, lz_band *band, size_t at, size_t beaten,
                                 size_t limit) {
    sprqi_lz_match found = parser->longest;
    if (found.length < LZ_SHORTEST || !sprqi_lz_in_range(band->range, found.distance)) {
        const sprqi_lz_match to_beat = {.length = beaten};
        found = sprqi_lz_scan(&parser->finder, at, band->range, SPRQI_MIN(found.length, limit),
                              to_beat);
        if (found.distance == 0)
            return false;
    }
    band->match = found;
    return found.length == parser->finder.longest && found.length < limit;
}

/* A band is of use only for lengths that no nearer band has. */
SPRQI_INLINE void lz_offer_copies(lz_parser *parser, size_t at, size_t step, bool plain) {
    const uint8_t *here = parser->input + at;
    size_t limit = SPRQI_MIN((size_t)parser->costs->longest, parser->size - at);
    size_t search_limit = SPRQI_MIN(limit, parser->finder.longest);
    if (parser->longest.length >= LZ_SHORTEST)
        lz_carry(&parser->longest, here, step, search_limit);
    /* The index knows nothing of shorter matches, so there may be one. */
    parser->longest.length = SPRQI_MAX(parser->longest.length, (size_t)LZ_SHORTEST - 1);
    const sprqi_lz_search search = {.long_string = 6, .measure = sprqi_lz_measure_scalar};
    if (parser->longest.length < search_limit)
        parser->longest = sprqi_lz_improve(&parser->finder, at, parser->longest, search);

    size_t nearer = 0;
    bool is_very_long = false;
    for (lz_band *band = parser->bands; band < parser->bands + (plain ? 1 : parser->band_count);
         band++) {
        lz_carry(&band->match, here, step, limit);
        size_t beaten = SPRQI_MAX(nearer, band->shortest - 1);
        sprqi_lz_match known = {.length = SPRQI_MAX(beaten, band->match.length)};
        if (known.length < parser->longest.length)
            is_very_long = lz_search_band(parser, band, at, known.length, limit);
        if (!plain && is_very_long) {
            known = sprqi_lz_scan(&parser->finder, at, band->range, limit, known);
            band->match = known.distance ? known : band->match;
        }
        if (band->match.length <= beaten)
            continue;
        nearer = band->match.length;
        lz_offer_lengths(parser, parser->arrivals + (at - parser->start), band, beaten,
                         SPRQI_MIN(nearer, parser->end - at),
                         lz_arrive(0, 0, band->match.distance, 0), plain);
        if (!plain && parser->chains && at + nearer < parser->end && nearer < limit)
            lz_keep_chain(parser, at + nearer,
                          lz_head(parser, band, at + nearer, nearer) |
                              lz_arrive(0, 0, band->match.distance, 0));
    }
}

SPRQI_INLINE void lz_offer_fill(lz_parser *parser, lz_band *fill, size_t at) {
    size_t limit = SPRQI_MIN(fill->longest, parser->end - at);
    fill->match.length = SPRQI_MIN(SPRQI_MAX(fill->match.length, fill->unit + 1), limit + 1);
    lz_carry(&fill->match, parser->input + at, 1, limit);
    lz_offer_lengths(parser, parser->arrivals + (at - parser->start), fill, fill->shortest - 1,
                     fill->match.length, lz_arrive(0, 0, fill->unit, 0) | LZ_IS_FILL, false);
}

/* A run of literals arrives as one item, which lets its cost depend on its length. */
SPRQI_INLINE void lz_offer_literal(const lz_parser *parser, size_t at, size_t step) {
    const sprqi_lz_costs *costs = parser->costs;
    const lz_arrival *from = parser->arrivals[at - parser->start];
    lz_arrival *to = parser->arrivals[at - parser->start + step];
    size_t bits = step * (size_t)costs->literal_bits;
    if (costs->end_flags) {
        for (int state = 0; state < LZ_STATES; state++)
            lz_offer(&to[!state], lz_arrive(lz_cost(from[state]) + bits, 1, 0, state));
        return;
    }
    size_t starting = bits, continuing = bits, run = lz_length(from[LZ_AFTER_LITERAL]);
    if (costs->run_bits) {
        starting += (size_t)costs->run_bits(step);
        continuing += run ? (size_t)(costs->run_bits(run + step) - costs->run_bits(run)) : 0;
    }
    lz_arrival started = lz_arrive(lz_cost(from[LZ_AFTER_COPY]) + starting, step, 0, LZ_AFTER_COPY);
    lz_arrival continued = from[LZ_AFTER_LITERAL] + lz_arrive(continuing, step, 0, 0);
    /* Between equals this takes the shorter run, which is the farther from needing a new header. */
    to[LZ_AFTER_LITERAL] = SPRQI_MIN(started, continued);
}

/* This is compiled apart for plain formats, which need only one state. */
SPRQI_INLINE sprq_status lz_search_block(lz_parser *parser, sprqi_compression *job, size_t offset,
                                         bool plain) {
    const size_t step = plain ? 1 : 1 + parser->costs->in_words;
    for (size_t at = 0; at <= parser->end - parser->start; at++)
        parser->arrivals[at][0] = parser->arrivals[at][1] = lz_arrive(LZ_UNREACHED, 0, 0, 0);
    parser->arrivals[0][0] = 0;
    if (parser->chains)
        sprqi_lz_begin_chains(parser);
    for (size_t at = parser->start; at < parser->end; at += step) {
        if (at % LZ_PROGRESS_INTERVAL == 0 &&
            !sprqi_progress_step(&job->progress, offset + at, job->size))
            return sprqi_progress_status(&job->progress, job->error);
        if (plain) {
            lz_arrival(*from)[LZ_STATES] = parser->arrivals + (at - parser->start);
            lz_offer(from[1],
                     lz_arrive(lz_cost(from[0][0]) + (size_t)parser->costs->literal_bits, 1, 0, 0));
            lz_offer_copies(parser, at, 1, true);
            continue;
        }
        if (parser->chains)
            sprqi_lz_offer_literal_runs(parser, at);
        else
            lz_offer_literal(parser, at, step);
        lz_offer_copies(parser, at, step, false);
        for (size_t period = 0; period < parser->costs->longest_period; period++)
            lz_offer_fill(parser, &parser->fills[period], at);
        if (parser->chains)
            sprqi_lz_advance_chains(parser, at);
    }
    return SPRQ_OK;
}

static int lz_last_state(const lz_parser *parser) {
    const lz_arrival *last = parser->arrivals[parser->end - parser->start];
    size_t end_flags = (size_t)parser->costs->end_flags;
    if (end_flags == 0)
        return lz_cost(last[1]) < lz_cost(last[0]);
    size_t even_size = (lz_cost(last[0]) + end_flags) / 16 * 2;
    size_t odd_size = (lz_cost(last[1]) + end_flags - 8) / 16 * 2 + 1;
    return odd_size < even_size;
}

static bool lz_add_item(sprqi_compression *job, size_t at, size_t length, lz_arrival arrival) {
    if (job->item_count == job->item_capacity &&
        !sprqi_reserve(&job->items, &job->item_capacity, job->item_count + 1, sizeof *job->items))
        return false;
    const sprqi_lz_item item = {.at = (uint32_t)at,
                                .length = (uint32_t)length,
                                .distance = (uint16_t)lz_distance(arrival),
                                .is_fill = (arrival & LZ_IS_FILL) != 0};
    job->items[job->item_count++] = item;
    return true;
}

/* Follows the cheapest path back, leaving each arrival where its item starts, and then lists the
 * items in order. A chain is listed as its copy and its repeats. */
static bool lz_list_items(const lz_parser *parser, sprqi_compression *job) {
    int state = lz_last_state(parser);
    size_t at = parser->end - parser->start;
    for (lz_arrival arrival = parser->arrivals[at][state]; at > 0;) {
        at -= lz_length(arrival);
        lz_arrival before = parser->arrivals[at][arrival & 1];
        parser->arrivals[at][0] = arrival;
        arrival = before;
    }
    for (size_t end = parser->start; end < parser->end;) {
        lz_arrival arrival = parser->arrivals[end - parser->start][0];
        at = end;
        end += lz_length(arrival);
        while (lz_distance(arrival) != 0 && at < end) {
            size_t length = parser->chains
                                ? sprqi_lz_next_repeat(parser, lz_distance(arrival), &at, end)
                                : end - at;
            if (!lz_add_item(job, at, length, arrival))
                return false;
            at += length;
        }
    }
    return true;
}

/* Lays out the parser's arrays, widest first, in the job's working memory. */
static bool lz_parser_init(lz_parser *parser, sprqi_compression *job, sprq_bytes input) {
    const sprqi_lz_costs *costs = parser->costs;
    size_t window = lz_measure_bands(parser, (size_t)job->desc.window);
    size_t positions = SPRQI_MIN(input.size, (size_t)LZ_BLOCK) + 1;
    size_t chains = costs->repeat_bits ? SPRQI_MIN(window, input.size) + 1 : 0;
    size_t chain_positions = costs->repeat_bits ? positions : 0;
    size_t size = positions * sizeof *parser->arrivals + chains * sizeof *parser->chains +
                  chain_positions * (sizeof *parser->literal_bits + sizeof *parser->ending);
    void *memory = sprqi_compression_scratch(job, size + sprqi_lz_finder_size(input.size));
    if (!memory)
        return false;
    parser->arrivals = (lz_arrival(*)[LZ_STATES])memory;
    if (costs->repeat_bits) {
        parser->chains = (lz_chain *)(void *)(parser->arrivals + positions);
        parser->literal_bits = (uint32_t *)(void *)(parser->chains + chains);
        parser->ending = (uint16_t *)(void *)(parser->literal_bits + positions);
        memset(parser->chains, 0, chains * sizeof *parser->chains);
    }
    sprqi_lz_finder_init(&parser->finder, (uint8_t *)memory + size, input, window,
                         SPRQI_MIN(costs->longest, (uint16_t)LZ_LONGEST_SEARCH), job->desc.tier);
    parser->input = parser->finder.input;
    parser->size = input.size;
    return true;
}

sprq_status sprqi_lz_parse(sprqi_compression *job, const sprqi_lz_costs *costs, size_t start,
                           size_t size, uint8_t **to) {
    enum { MOST_ITEM_SIZE = 16 }; /* with the header of the literals before it */
    lz_parser parser;
    memset(&parser, 0, sizeof parser);
    parser.costs = costs;
    job->item_count = 0;
    if (!lz_parser_init(&parser, job, sprqi_bytes(job->input + start, size)))
        return SPRQI_NO_MEMORY(job->error);
    for (; parser.start < size; parser.start = parser.end) {
        parser.end = SPRQI_MIN(parser.start + LZ_BLOCK, size);
        SPRQI_TRY(costs->is_plain ? lz_search_block(&parser, job, start, true)
                                  : lz_search_block(&parser, job, start, false));
        if (!lz_list_items(&parser, job))
            return SPRQI_NO_MEMORY(job->error);
    }
    if (!lz_add_item(job, size, 0, 0))
        return SPRQI_NO_MEMORY(job->error);
    return to ? sprqi_compression_open(job, size + size / 8 + MOST_ITEM_SIZE * job->item_count, to)
              : SPRQ_OK;
}
