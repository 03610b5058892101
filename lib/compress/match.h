/* The one match finder: the longest match in the window, and the farthest among equals.
 *
 * It has two ways to search. A scan tries every distance, a vector at a time, which suits input
 * that repeats. Once scans cost more than indexing would, the next stretch of input is indexed:
 * positions are chained by the hash of their first three bytes. If those chains prove long, as with
 * tiles and text, a second index chains them by their first five or six.
 *
 * The index covers the whole window. A format that prices distances differently scans the ranges
 * that are nearer than the match it gives. */
#ifndef SPRQI_COMPRESS_MATCH_H
#define SPRQI_COMPRESS_MATCH_H

#include "codec/words.h"

enum {
    LZ_PADDING = 768,        /* readable bytes around the finder's copy of the input */
    LZ_LONGEST_SEARCH = 514, /* LZ4W's longest; the parser extends a match that reaches this */
    LZ_SHORTEST = 3,         /* that the index finds */
    LZ_BYTES_A_LINK = 3,     /* following links more often than this pays for the second index */
    LZ_MOST_LINKS = 64,      /* after these, a scan is quicker than the rest of a chain */
    LZ_BITS_AT_ONCE = 56     /* what one load of `recurs` is sure to bring */
};

typedef struct sprqi_lz_match {
    size_t length, distance;
} sprqi_lz_match;

/* It fills one register, and so is passed in one. */
typedef struct sprqi_lz_range {
    uint16_t nearest, farthest;
    uint32_t even; /* 1 if odd distances are left out */
} sprqi_lz_range;

/* A place where a match stops, and soon starts again from the same distance. */
typedef struct sprqi_lz_break {
    size_t before, after; /* the least lengths; before is at least 2, and after is 1 or 2 */
} sprqi_lz_break;

/* Where strings of one length recur. Positions count from the finder's `base`. */
typedef struct sprqi_lz_chains {
    uint16_t *first; /* the earliest position in the window with the same hash; itself if none */
    uint16_t *next;  /* the following position with the same hash */
    uint8_t *recurs; /* a bit for each position that is not its own first */
} sprqi_lz_chains;

typedef struct sprqi_lz_finder {
    const uint8_t *input;
    size_t size, window, longest;
    sprq_tier tier;
    size_t scan_cost, scanned_to; /* the cost that progress has not yet paid off */
    size_t base, indexed_end;
    size_t links; /* followed in this stretch, with scans counted as some more */
    bool has_long_strings;
    uint16_t *heads; /* by hash, while chains are being made */
    sprqi_lz_chains triples, long_strings;
} sprqi_lz_finder;

/* The bytes of working memory that a finder needs. They need not be zero. */
SPRQI_PRIVATE size_t sprqi_lz_finder_size(size_t input_size);

/* `window` is a multiple of 4, and `longest` at most LZ_LONGEST_SEARCH. */
SPRQI_PRIVATE void sprqi_lz_finder_init(sprqi_lz_finder *finder, uint8_t *memory, sprq_bytes input,
                                        size_t window, size_t longest, sprq_tier tier);

/* Improves on `best`, which is at least 1 long, with a range of distances. */
SPRQI_PRIVATE sprqi_lz_match sprqi_lz_scan(const sprqi_lz_finder *finder, size_t at,
                                           sprqi_lz_range range, size_t limit, sprqi_lz_match best);

/* Lists up to `room` distances, nearest first, that seem to have such a break at `at`, and returns
 * their count. Only some of the bytes before the break are compared. */
SPRQI_PRIVATE size_t sprqi_lz_scan_breaks(const sprqi_lz_finder *finder, size_t at,
                                          sprqi_lz_range range, sprqi_lz_break wanted,
                                          uint16_t *distances, size_t room);

/* Scans the whole window, then decides whether to index what follows. */
SPRQI_PRIVATE sprqi_lz_match sprqi_lz_improve_unindexed(sprqi_lz_finder *finder, size_t at,
                                                        sprqi_lz_match best);

SPRQI_PRIVATE void sprqi_lz_index_long_strings(sprqi_lz_finder *finder, size_t at, size_t string);

SPRQI_INLINE bool sprqi_lz_in_range(sprqi_lz_range range, size_t distance) {
    return distance >= range.nearest && distance <= range.farthest && !(range.even && distance % 2);
}

SPRQI_INLINE size_t sprqi_lz_common_length(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    uint64_t difference;
    while (!(difference = sprqi_load_le64(a + length) ^ sprqi_load_le64(b + length)))
        if ((length += 8) >= limit)
            return limit;
    length += (unsigned)sprqi_lowest_bit(difference) / 8;
    return SPRQI_MIN(length, limit);
}

/* How a parser searches. It is a constant there, so the search is compiled to suit it. */
typedef struct sprqi_lz_search {
    size_t long_string; /* the length of the strings in the second index */
    /* Gives the length that `a` and `b` share, or any from `limit` up if it is that long. */
    size_t (*measure)(const uint8_t *a, const uint8_t *b, size_t limit);
} sprqi_lz_search;

static inline size_t sprqi_lz_measure_scalar(const uint8_t *a, const uint8_t *b, size_t limit) {
    uint64_t difference = sprqi_load_le64(a) ^ sprqi_load_le64(b);
    return difference ? (unsigned)sprqi_lowest_bit(difference) / 8
                      : sprqi_lz_common_length(a, b, limit);
}

SPRQI_INLINE uint64_t sprqi_lz_recurrences(const sprqi_lz_chains *chains, size_t position) {
    return sprqi_load_le64(chains->recurs + position / 8) >> position % 8;
}

/* Skips positions that are known to have no match. */
SPRQI_INLINE size_t sprqi_lz_skip_literals(const sprqi_lz_finder *finder, size_t at) {
    for (; at < finder->indexed_end; at += LZ_BITS_AT_ONCE) {
        uint64_t recurs = sprqi_lz_recurrences(&finder->triples, at - finder->base);
        if (recurs)
            return at + (unsigned)sprqi_lowest_bit(recurs);
    }
    return at;
}

/* Improves on `best` through chains of strings `string` long, at most one longer than `best`. */
SPRQI_INLINE sprqi_lz_match sprqi_lz_follow(sprqi_lz_finder *finder, const sprqi_lz_chains *chains,
                                            size_t string, size_t at, size_t limit,
                                            sprqi_lz_match best, sprqi_lz_search search) {
    /* No match reaches to the end of the first string that does not recur. */
    size_t position = at - finder->base;
    uint64_t fresh = ~sprqi_lz_recurrences(chains, position) % ((uint64_t)1 << LZ_BITS_AT_ONCE);
    if (fresh)
        limit = SPRQI_MIN(limit, string - 1 + (unsigned)sprqi_lowest_bit(fresh));
    if (best.length >= limit)
        return best;
    /* A better match must repeat the string that ends where `best` fails. */
    size_t tail = position + best.length + 1 - string, link = chains->first[tail], links = 0;
    while (tail - link > at)
        link = chains->next[link];
    /* Length, then distance, in one number, so that keeping the best takes no branch. */
    size_t rank = best.length << 16 | 0xFFFF;
    const uint8_t *here = finder->input + at;
    for (; link != tail && links < LZ_MOST_LINKS; link = chains->next[link], links++) {
        size_t distance = tail - link, length = search.measure(here - distance, here, limit);
        if (length >= limit) {
            best.length = limit;
            best.distance = distance;
            finder->links += links;
            return best;
        }
        rank = SPRQI_MAX(rank, length << 16 | distance);
    }
    best.distance = rank >> 16 > best.length ? rank & 0xFFFF : best.distance;
    best.length = rank >> 16;
    finder->links += links;
    if (link == tail)
        return best;
    finder->links += 4 * LZ_MOST_LINKS;
    const sprqi_lz_range rest = {.nearest = 1, .farthest = (uint16_t)(tail - link)};
    return sprqi_lz_scan(finder, at, rest, limit, best);
}

/* The best match at `at` if it beats `best`, which is at least 2 long; otherwise `best`. */
SPRQI_INLINE sprqi_lz_match sprqi_lz_improve(sprqi_lz_finder *finder, size_t at,
                                             sprqi_lz_match best, sprqi_lz_search search) {
    if (at >= finder->indexed_end)
        return sprqi_lz_improve_unindexed(finder, at, best);
    size_t limit = SPRQI_MIN(finder->longest, finder->size - at);
    if (finder->has_long_strings) {
        const size_t longest_short = search.long_string - 1;
        const sprqi_lz_match to_beat = {.length = SPRQI_MAX(best.length, longest_short)};
        sprqi_lz_match found = sprqi_lz_follow(finder, &finder->long_strings, search.long_string,
                                               at, limit, to_beat, search);
        if (found.distance != 0)
            return found;
        if (best.length >= longest_short)
            return best;
        limit = SPRQI_MIN(limit, longest_short);
    } else if (LZ_BYTES_A_LINK * finder->links > at - finder->base) {
        sprqi_lz_index_long_strings(finder, at, search.long_string);
    }
    return sprqi_lz_follow(finder, &finder->triples, LZ_SHORTEST, at, limit, best, search);
}

#endif
