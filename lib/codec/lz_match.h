/* The one match finder: the longest match in the window, and the farthest among equals.
 *
 * It has two ways to search. A scan tries every distance, a vector at a time, which suits input
 * that repeats. Once scans cost more than indexing would, the next stretch of input is indexed:
 * positions are chained by the hash of their first three bytes. */
#ifndef SPRQI_LZ_MATCH_H
#define SPRQI_LZ_MATCH_H

#include "codec/lz.h"

enum {
    LZ_PADDING = 512,    /* readable bytes around the finder's copy of the input */
    LZ_MOST_LINKS = 16,  /* after these, a scan is quicker than the rest of a chain */
    LZ_BITS_AT_ONCE = 56 /* what one load of `recurs` is sure to bring */
};

typedef struct sprqi_lz_match {
    size_t length, distance;
} sprqi_lz_match;

/* Positions in the index count from `base`. */
typedef struct sprqi_lz_finder {
    const uint8_t *input;
    size_t size, longest;
    sprq_tier tier;
    size_t scan_cost, scanned_to; /* the cost that progress has not yet paid off */
    size_t base, indexed_end;
    uint16_t *heads; /* by hash, while chains are being made */
    uint16_t *first; /* the earliest position in the window with the same hash; itself if none */
    uint16_t *next;  /* the following position with the same hash */
    uint8_t *recurs; /* a bit for each position that is not its own first */
} sprqi_lz_finder;

/* The bytes of working memory that a finder needs. They need not be zero. */
SPRQI_PRIVATE size_t sprqi_lz_finder_size(size_t input_size);
SPRQI_PRIVATE void sprqi_lz_finder_init(sprqi_lz_finder *finder, uint8_t *memory, sprq_bytes input,
                                        size_t longest, sprq_tier tier);

/* Improves on `best` with the distances from `farthest` down. */
SPRQI_PRIVATE sprqi_lz_match sprqi_lz_scan(const sprqi_lz_finder *finder, size_t at,
                                           size_t farthest, size_t limit, sprqi_lz_match best);

/* Scans the whole window, then decides whether to index what follows. */
SPRQI_PRIVATE sprqi_lz_match sprqi_lz_improve_unindexed(sprqi_lz_finder *finder, size_t at,
                                                        sprqi_lz_match best);

SPRQI_INLINE size_t sprqi_lz_common_length(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    uint64_t difference;
    while (!(difference = sprqi_lz_load64(a + length) ^ sprqi_lz_load64(b + length)))
        if ((length += 8) >= limit)
            return limit;
    length += (unsigned)sprqi_lowest_bit(difference) / 8;
    return SPRQI_MIN(length, limit);
}

SPRQI_INLINE uint64_t sprqi_lz_recurrences(const sprqi_lz_finder *finder, size_t at) {
    size_t position = at - finder->base;
    return sprqi_lz_load64(finder->recurs + position / 8) >> position % 8;
}

/* Skips positions that are known to have no match. */
SPRQI_INLINE size_t sprqi_lz_skip_literals(const sprqi_lz_finder *finder, size_t at) {
    for (; at < finder->indexed_end; at += LZ_BITS_AT_ONCE) {
        uint64_t recurs = sprqi_lz_recurrences(finder, at);
        if (recurs)
            return at + (unsigned)sprqi_lowest_bit(recurs);
    }
    return at;
}

/* The best match at `at` if it beats `best`, which is at least 2 long; otherwise `best`. */
SPRQI_INLINE sprqi_lz_match sprqi_lz_improve(sprqi_lz_finder *finder, size_t at,
                                             sprqi_lz_match best) {
    if (at >= finder->indexed_end)
        return sprqi_lz_improve_unindexed(finder, at, best);
    /* No match reaches past the first three bytes that do not recur. */
    uint64_t fresh = ~sprqi_lz_recurrences(finder, at) & (((uint64_t)1 << LZ_BITS_AT_ONCE) - 1);
    size_t limit = SPRQI_MIN(finder->longest, finder->size - at);
    if (fresh)
        limit = SPRQI_MIN(limit, 2 + (unsigned)sprqi_lowest_bit(fresh));
    if (best.length >= limit)
        return best;
    /* A better match must repeat the three bytes that end where `best` fails. */
    size_t tail = at - finder->base + best.length - 2, link = finder->first[tail];
    const uint8_t *here = finder->input + at;
    for (int links = 0; link != tail; link = finder->next[link]) {
        size_t distance = tail - link;
        if (++links > LZ_MOST_LINKS)
            return sprqi_lz_scan(finder, at, distance, limit, best);
        size_t length = sprqi_lz_common_length(here - distance, here, limit);
        /* A mask, because a branch here would often be mispredicted. */
        size_t better = 0 - (size_t)((length > best.length) & (distance <= at));
        best.distance += (distance - best.distance) & better;
        best.length += (length - best.length) & better;
        if (best.length >= limit)
            break;
    }
    return best;
}

#endif
