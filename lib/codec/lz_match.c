#include "codec/lz_match.h"

#include "base/memory.h"
#include "simd/vector.h"

#ifndef STRETCH
#define STRETCH 16384
#endif
#ifndef BITS
#define BITS 16
#endif
enum {
    LZ_STRETCH = STRETCH, /* positions indexed at once */
    LZ_HASH_FIRST = 0x9E37,
    LZ_HASH_SECOND = 0x6A6B,
    LZ_SCANS_PER_BYTE = 64, /* distances that can be scanned in the time to index a position */
    LZ_SCAN_COST = 512,
    LZ_MOST_CREDIT = 8 * LZ_WINDOW
};

/* Improves on `best` with the distances from `farthest` down. */
static sprqi_lz_match lz_scan_scalar(const uint8_t *here, size_t farthest, size_t limit,
                                     sprqi_lz_match best) {
    for (size_t distance = farthest; distance > 0 && best.length < limit; distance--) {
        const uint8_t *there = here - distance;
        if (there[best.length] != here[best.length])
            continue;
        size_t length = sprqi_lz_common_length(there, here, limit);
        if (length > best.length) {
            best.length = length;
            best.distance = distance;
        }
    }
    return best;
}

/* Hashes the two words at each position, less the bits that `second_mask` drops. */
static void lz_hash_scalar(const uint8_t *bytes, size_t count, unsigned second_mask, int bits,
                           uint16_t *hashes) {
    for (size_t at = 0; at < count; at++) {
        unsigned first = sprqi_load_le16(bytes + at);
        unsigned second = sprqi_load_le16(bytes + at + 2) & second_mask;
        unsigned sum = first * LZ_HASH_FIRST + (second ^ second >> 7) * LZ_HASH_SECOND;
        hashes[at] = (uint16_t)((sum & 0xFFFF) >> (16 - bits));
    }
}

/* Sets the bit of each position that is not the first of its chain. */
static void lz_mark_scalar(const uint16_t *first, size_t count, uint8_t *recurs) {
    memset(recurs, 0, count / 8);
    for (size_t at = 0; at < count; at++)
        recurs[at / 8] |= (uint8_t)((first[at] != at) << at % 8);
}

#define SPRQI_KERNELS "codec/lz_match.inc"
#include "simd/each_tier.inc"

static sprqi_lz_match (*const lz_scan_by_tier[])(const uint8_t *, size_t, size_t,
                                                 sprqi_lz_match) = SPRQI_BY_TIER(lz_scan);
static void (*const lz_hash_by_tier[])(const uint8_t *, size_t, unsigned, int,
                                       uint16_t *) = SPRQI_BY_TIER(lz_hash);
static void (*const lz_mark_by_tier[])(const uint16_t *, size_t,
                                       uint8_t *) = SPRQI_BY_TIER(lz_mark);

static size_t lz_whole_vectors(size_t count) {
    return (count + 63) / 64 * 64;
}

bool sprqi_lz_finder_init(sprqi_lz_finder *finder, sprq_bytes input, size_t longest,
                          sprq_tier tier) {
    memset(finder, 0, sizeof *finder);
    finder->size = input.size;
    finder->longest = longest;
    finder->tier = tier;
    finder->scan_credit = LZ_MOST_CREDIT / 4;
    finder->hash_bits = BITS;
    size_t span = lz_whole_vectors(SPRQI_MIN(input.size, (size_t)LZ_WINDOW + LZ_STRETCH) + LZ_PADDING);
    size_t heads = (size_t)1 << finder->hash_bits, words = heads + 4 * span + span / 16;
    size_t capacity = 0;
    if (!sprqi_reserve(&finder->memory, &capacity, 2 * words + input.size + 2 * LZ_PADDING, 1))
        return false;
    finder->heads = (uint16_t *)(void *)finder->memory;
    finder->triples.first = finder->heads + heads;
    finder->triples.next = finder->triples.first + span;
    finder->quads.first = finder->triples.next + span;
    finder->quads.next = finder->quads.first + span;
    finder->recurs = (uint8_t *)(finder->quads.next + span);
    uint8_t *copy = finder->memory + 2 * words + LZ_PADDING;
    if (input.size > 0)
        memcpy(copy, input.data, input.size);
    memset(copy + input.size, 0, LZ_PADDING);
    finder->input = copy;
    return true;
}

/* Goes backwards, entering each position a window ahead of looking it up. What a lookup finds is
 * then the earliest in its window, at worst the position itself, so `heads` needs no clearing. */
static void lz_link(uint16_t *heads, sprqi_lz_chains chains, size_t start, size_t count) {
    uint16_t *hashes = chains.first;
    size_t entered = count, at = count;
#define LZ_ENTER()                                                                                 \
    (entered--, hash = hashes[entered], chains.next[entered] = heads[hash],                        \
     heads[hash] = (uint16_t)entered)
    size_t hash;
    SPRQI_UNROLL
    for (size_t n = SPRQI_MIN(count, (size_t)LZ_WINDOW); n > 0; n--)
        LZ_ENTER();
    SPRQI_UNROLL
    for (size_t n = entered; n > 0; n--) {
        LZ_ENTER();
        at--;
        chains.first[at] = heads[hashes[at]];
    }
    SPRQI_UNROLL
    for (; at > start; at--)
        chains.first[at - 1] = heads[hashes[at - 1]];
}

static void lz_index(sprqi_lz_finder *finder, size_t at) {
    finder->base = at - SPRQI_MIN(at, (size_t)LZ_WINDOW);
    finder->indexed_end = SPRQI_MIN(at + LZ_STRETCH, finder->size);
    size_t count = lz_whole_vectors(finder->indexed_end + finder->longest + 64 - finder->base);
    const uint8_t *bytes = finder->input + finder->base;
    lz_hash_by_tier[finder->tier](bytes, count, 0xFF, finder->hash_bits, finder->triples.first);
    lz_link(finder->heads, finder->triples, at - finder->base, count);
    lz_hash_by_tier[finder->tier](bytes, count, 0xFFFF, finder->hash_bits, finder->quads.first);
    lz_link(finder->heads, finder->quads, at - finder->base, count);
    lz_mark_by_tier[finder->tier](finder->triples.first, count, finder->recurs);
    finder->credited = finder->indexed_end;
    finder->scan_credit = LZ_MOST_CREDIT / 4;
}

sprqi_lz_match sprqi_lz_scan(const sprqi_lz_finder *finder, size_t at, size_t farthest,
                             sprqi_lz_match best) {
    return lz_scan_by_tier[finder->tier](finder->input + at, SPRQI_MIN(farthest, at),
                                         sprqi_lz_limit(finder, at), best);
}

sprqi_lz_match sprqi_lz_improve_unindexed(sprqi_lz_finder *finder, size_t at, sprqi_lz_match best) {
    size_t limit = sprqi_lz_limit(finder, at);
    if (best.length >= limit)
        return best;
    best = sprqi_lz_scan(finder, at, LZ_WINDOW, best);
    size_t scanned = SPRQI_MIN(at, (size_t)LZ_WINDOW) - (best.length == limit ? best.distance : 0);
    finder->scan_credit += (ptrdiff_t)(at - finder->credited) * LZ_SCANS_PER_BYTE;
    finder->scan_credit = SPRQI_MIN(finder->scan_credit, (ptrdiff_t)LZ_MOST_CREDIT) -
                          (ptrdiff_t)(scanned + LZ_SCAN_COST / 4);
    finder->credited = at;
    if (finder->scan_credit < 0)
        lz_index(finder, at);
    return best;
}
