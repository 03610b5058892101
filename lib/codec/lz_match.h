/* The one match finder: the longest match in the window, and the farthest among equals.
 *
 * It has two ways to search. A scan tries every distance, a vector at a time, which suits input
 * that repeats. Once scans cost more than it would, an index is built for the next stretch. */
#ifndef SPRQI_LZ_MATCH_H
#define SPRQI_LZ_MATCH_H

#include "codec/lz.h"

enum {
    LZ_PADDING = 512, /* readable bytes after the input */
    LZ_MOST_LINKS = 16
};

typedef struct sprqi_lz_match {
    size_t length, distance;
} sprqi_lz_match;

/* Where the strings of one length recur. Positions count from the finder's `base`. */
typedef struct sprqi_lz_chains {
    uint16_t *first; /* the earliest position in the window with the same hash; itself if none */
    uint16_t *next;  /* the following position with the same hash */
} sprqi_lz_chains;

typedef struct sprqi_lz_finder {
    const uint8_t *input;
    size_t size, longest;
    sprq_tier tier;
    ptrdiff_t scan_credit;
    size_t credited;
    size_t base, indexed_end;
    int hash_bits;
    uint16_t *heads;
    sprqi_lz_chains triples, quads;
    size_t quad;
    uint8_t *recurs; /* a bit for each position whose triple has an earlier one in its chain */
    uint8_t *memory;
} sprqi_lz_finder;

/* Takes a padded copy of the input. Release `memory` with sprqi_free. */
SPRQI_PRIVATE bool sprqi_lz_finder_init(sprqi_lz_finder *finder, sprq_bytes input, size_t longest,
                                        sprq_tier tier);

SPRQI_PRIVATE sprqi_lz_match sprqi_lz_scan(const sprqi_lz_finder *finder, size_t at,
                                           size_t farthest, sprqi_lz_match best);
SPRQI_PRIVATE sprqi_lz_match sprqi_lz_improve_unindexed(sprqi_lz_finder *finder, size_t at,
                                                        sprqi_lz_match best);

SPRQI_INLINE size_t sprqi_lz_common_length(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    uint64_t difference;
    while (!(difference = sprqi_lz_load64(a + length) ^ sprqi_lz_load64(b + length)))
        if ((length += 8) >= limit)
            return limit;
    length += (size_t)sprqi_lowest_bit(difference) / 8;
    return SPRQI_MIN(length, limit);
}

SPRQI_INLINE size_t sprqi_lz_limit(const sprqi_lz_finder *finder, size_t at) {
    return SPRQI_MIN(finder->longest, finder->size - at);
}

/* Skips positions that are known to have no match. */
SPRQI_INLINE size_t sprqi_lz_skip_literals(const sprqi_lz_finder *finder, size_t at) {
    while (at < finder->indexed_end) {
        size_t bit = at - finder->base;
        uint64_t recurs = sprqi_lz_load64(finder->recurs + bit / 8) >> bit % 8;
        if (recurs)
            return SPRQI_MIN(at + (size_t)sprqi_lowest_bit(recurs), finder->indexed_end);
        at = SPRQI_MIN(at + 56, finder->indexed_end);
    }
    return at;
}

/* The best match at `at` if it is longer than `best`, which is at least 2 long; otherwise `best`.
 */
SPRQI_INLINE sprqi_lz_match sprqi_lz_improve(sprqi_lz_finder *finder, size_t at,
                                             sprqi_lz_match best) {
    if (at >= finder->indexed_end)
        return sprqi_lz_improve_unindexed(finder, at, best);
    const uint8_t *here = finder->input + at;
    size_t limit = sprqi_lz_limit(finder, at), position = at - finder->base;
    int links = LZ_MOST_LINKS;
    if (best.length < 3) {
        size_t q = finder->quads.first[position], t = finder->triples.first[position];
        size_t distance = position - q;
        if (distance == 0)
            distance = position - t;
        size_t length = sprqi_lz_common_length(here - distance, here, limit);
        if (distance != 0 && length >= 3 + (q != position)) {
            best.length = length, best.distance = distance;
        } else {
            for (; t != position; t = finder->triples.next[t]) {
                length = sprqi_lz_common_length(here - (position - t), here, limit);
                if (length >= 3) {
                    best.length = length, best.distance = position - t;
                    break;
                }
                if (--links == 0)
                    return sprqi_lz_scan(finder, at, position - t, best);
            }
            if (best.length < 3)
                return best;
        }
    }
    size_t head = position - finder->quads.first[position];
    while (best.length < limit) {
        size_t tail = position + best.length - 3, length = 0;
        size_t link = finder->quads.first[tail];
        if (SPRQI_MIN(head, tail - link) == 0)
            break;
        for (; link != tail; link = finder->quads.next[link]) {
            if (--links == 0)
                return sprqi_lz_scan(finder, at, SPRQI_MIN(head, tail - link), best);
            length = sprqi_lz_common_length(here - (tail - link), here, limit);
            if (length > best.length && tail - link <= at)
                break;
        }
        if (link == tail)
            break;
        best.length = length;
        best.distance = tail - link;
    }
    return best;
}

#endif
