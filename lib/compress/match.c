#include "compress/match.h"

#include "simd/vector.h"

enum {
    LZ_INDEXED = 64000, /* positions in an index, with the window before those that it serves */
    LZ_BREAK_GAP = 8,   /* the most bytes for which a match may stop at a break */
    LZ_HASH_FACTOR = 0x9E37,
    LZ_MOST_PROBES = 4,
    LZ_INDEX_COST = 96, /* distances that a scan covers in the time to index one position */
    LZ_SCAN_START_COST = 512,
    LZ_MOST_SCAN_COST = 32768
};

static sprqi_lz_match lz_scan_scalar(const uint8_t *here, sprqi_lz_range range, size_t limit,
                                     sprqi_lz_match best) {
    for (size_t distance = range.farthest; distance >= range.nearest && best.length < limit;
         distance -= 1 + range.even) {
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

static size_t lz_scan_breaks_scalar(const uint8_t *here, sprqi_lz_range range,
                                    sprqi_lz_break wanted, uint16_t *distances, size_t room) {
    size_t count = 0, last = wanted.after - 1;
    for (size_t distance = range.nearest; distance <= range.farthest && count < room; distance++) {
        const uint8_t *there = here - distance;
        if (memcmp(there - 2, here - 2, 2) != 0 || there[0] == here[0] ||
            *(there - wanted.before) != *(here - wanted.before))
            continue;
        bool resumes = false;
        for (size_t gap = 1; gap <= LZ_BREAK_GAP; gap++)
            resumes |= there[gap] == here[gap] && there[gap + last] == here[gap + last];
        if (resumes)
            distances[count++] = (uint16_t)distance;
    }
    return count;
}

/* Hashes the `string` bytes at each position, two at a time. */
static void lz_hash_scalar(const uint8_t *bytes, size_t count, size_t string, uint16_t *hashes) {
    for (size_t at = 0; at < count; at++) {
        unsigned hash = 0;
        for (size_t i = 0; i < string; i += 2) {
            unsigned pair = sprqi_load_le16(bytes + at + i) & (i + 1 < string ? 0xFFFF : 0xFF);
            hash = (hash ^ hash >> 7 ^ pair) * LZ_HASH_FACTOR & 0xFFFF;
        }
        hashes[at] = (uint16_t)hash;
    }
}

/* Sets the bit of each position that is not the first of its chain. */
static void lz_mark_scalar(const uint16_t *first, size_t count, uint8_t *recurs) {
    memset(recurs, 0, count / 8);
    for (size_t at = 0; at < count; at++)
        recurs[at / 8] |= (uint8_t)((first[at] != at) << at % 8);
}

#define SPRQI_KERNELS "compress/match.inc"
#include "simd/each_tier.inc"

static sprqi_lz_match (*const lz_scan_by_tier[])(const uint8_t *, sprqi_lz_range, size_t,
                                                 sprqi_lz_match) = SPRQI_BY_TIER(lz_scan);
static size_t (*const lz_scan_breaks_by_tier[])(const uint8_t *, sprqi_lz_range, sprqi_lz_break,
                                                uint16_t *, size_t) = SPRQI_BY_TIER(lz_scan_breaks);
static void (*const lz_hash_by_tier[])(const uint8_t *, size_t, size_t,
                                       uint16_t *) = SPRQI_BY_TIER(lz_hash);
static void (*const lz_mark_by_tier[])(const uint16_t *, size_t,
                                       uint8_t *) = SPRQI_BY_TIER(lz_mark);

static size_t lz_whole_vectors(size_t count) {
    return (count + 63) / 64 * 64;
}

/* The most positions in an index, with the reach of its last match. */
static size_t lz_span(size_t input_size) {
    return lz_whole_vectors(SPRQI_MIN(input_size, (size_t)LZ_INDEXED) + LZ_PADDING);
}

size_t sprqi_lz_finder_size(size_t input_size) {
    size_t span = lz_span(input_size), words = 65536 + 4 * span;
    return words * sizeof(uint16_t) + 2 * span / 8 + input_size + 2 * LZ_PADDING;
}

static uint8_t *lz_place_chains(sprqi_lz_chains *chains, uint8_t *memory, size_t span) {
    chains->first = (uint16_t *)(void *)memory;
    chains->next = chains->first + span;
    chains->recurs = (uint8_t *)(chains->next + span);
    return chains->recurs + span / 8;
}

void sprqi_lz_finder_init(sprqi_lz_finder *finder, uint8_t *memory, sprq_bytes input, size_t window,
                          size_t longest, sprq_tier tier) {
    memset(finder, 0, sizeof *finder);
    finder->size = input.size;
    finder->window = window;
    finder->longest = longest;
    finder->tier = tier;
    finder->heads = (uint16_t *)(void *)memory;
    size_t span = lz_span(input.size);
    memory = lz_place_chains(&finder->triples, (uint8_t *)(finder->heads + 65536), span);
    memory = lz_place_chains(&finder->long_strings, memory, span);
    finder->input = memory + LZ_PADDING;
    memset(memory, 0, LZ_PADDING);
    if (input.size > 0)
        memcpy(memory + LZ_PADDING, input.data, input.size);
    memset(memory + LZ_PADDING + input.size, 0, LZ_PADDING);
}

SPRQI_INLINE uint64_t lz_four_hashes(const uint16_t *end) {
    uint64_t hashes;
    memcpy(&hashes, end - 4, sizeof hashes);
    return hashes;
}

/* Where one of four words lies in their 64 bits. */
SPRQI_INLINE int lz_shift(int from_end) {
    return 16 * (sprqi_host_is_big_endian() ? from_end - 1 : 4 - from_end);
}

/* Going down `count` positions, enters those below `entered` in their chains, looks up those below
 * `at`, or both. Hashes are loaded a turn early, because some machines hold back every load until
 * earlier stores know their address, and results are stored four at a time. */
SPRQI_INLINE void lz_sweep(uint16_t *heads, const sprqi_lz_chains *chains, size_t count,
                           bool enters, size_t entered, bool looks_up, size_t at) {
    uint16_t *first = chains->first, *next = chains->next;
    uint64_t next_entering = lz_four_hashes(first + entered);
    uint64_t next_wanted = lz_four_hashes(first + at);
    for (size_t end = at - count; at != end; entered -= 4, at -= 4) {
        uint64_t entering = next_entering, wanted = next_wanted;
        next_entering = enters ? lz_four_hashes(first + entered - 4) : 0;
        next_wanted = looks_up ? lz_four_hashes(first + at - 4) : 0;
        uint64_t nexts = 0, firsts = 0;
        SPRQI_UNROLL
        for (int i = 1; i <= 4; i++) {
            if (enters) {
                uint16_t *head = &heads[(uint16_t)(entering >> lz_shift(i))];
                nexts |= (uint64_t)*head << lz_shift(i);
                *head = (uint16_t)(entered - i);
            }
            if (looks_up)
                firsts |= (uint64_t)heads[(uint16_t)(wanted >> lz_shift(i))] << lz_shift(i);
        }
        if (enters)
            memcpy(next + entered - 4, &nexts, sizeof nexts);
        if (looks_up)
            memcpy(first + at - 4, &firsts, sizeof firsts);
    }
}

/* Turns the hashes in `first` into chains. It goes backwards, entering each position a window ahead
 * of looking it up. What a lookup finds is then the earliest in its window, at worst the position
 * itself, so `heads` never needs clearing. */
static void lz_link(uint16_t *heads, const sprqi_lz_chains *chains, size_t window, size_t start,
                    size_t count) {
    size_t lead = SPRQI_MIN(count, window);
    lz_sweep(heads, chains, lead, true, count, false, count);
    lz_sweep(heads, chains, count - lead, true, count - lead, true, count);
    lz_sweep(heads, chains, lead - start / 4 * 4, false, lead, true, lead);
}

static void lz_make_chains(const sprqi_lz_finder *finder, const sprqi_lz_chains *chains,
                           size_t string, size_t at) {
    size_t count = lz_whole_vectors(finder->indexed_end - finder->base + finder->longest + 128);
    lz_hash_by_tier[finder->tier](finder->input + finder->base, count, string, chains->first);
    lz_link(finder->heads, chains, finder->window, SPRQI_MIN(at - finder->base, finder->window),
            count);
    lz_mark_by_tier[finder->tier](chains->first, count, chains->recurs);
}

void sprqi_lz_index_long_strings(sprqi_lz_finder *finder, size_t at, size_t string) {
    lz_make_chains(finder, &finder->long_strings, string, at);
    finder->has_long_strings = true;
}

static void lz_index(sprqi_lz_finder *finder, size_t at) {
    finder->base = at - SPRQI_MIN(at, finder->window);
    finder->indexed_end = SPRQI_MIN(finder->base + LZ_INDEXED, finder->size);
    lz_make_chains(finder, &finder->triples, LZ_SHORTEST, at);
    finder->has_long_strings = false;
    finder->links = 0;
    finder->scanned_to = finder->indexed_end;
    finder->scan_cost = LZ_MOST_SCAN_COST / 2;
}

sprqi_lz_match sprqi_lz_scan(const sprqi_lz_finder *finder, size_t at, sprqi_lz_range range,
                             size_t limit, sprqi_lz_match best) {
    if (best.length >= limit)
        return best;
    range.farthest = (uint16_t)(SPRQI_MIN((size_t)range.farthest, at) & ~(size_t)range.even);
    return lz_scan_by_tier[finder->tier](finder->input + at, range, limit, best);
}

size_t sprqi_lz_scan_breaks(const sprqi_lz_finder *finder, size_t at, sprqi_lz_range range,
                            sprqi_lz_break wanted, uint16_t *distances, size_t room) {
    range.farthest = (uint16_t)SPRQI_MIN((size_t)range.farthest, at - wanted.before);
    return lz_scan_breaks_by_tier[finder->tier](finder->input + at, range, wanted, distances, room);
}

sprqi_lz_match sprqi_lz_improve_unindexed(sprqi_lz_finder *finder, size_t at, sprqi_lz_match best) {
    size_t limit = SPRQI_MIN(finder->longest, finder->size - at);
    size_t farthest = SPRQI_MIN(at, finder->window);
    const sprqi_lz_range window = {.nearest = 1, .farthest = (uint16_t)farthest};
    sprqi_lz_match found = {.length = limit, .distance = farthest};
    const uint8_t *here = finder->input + at;
    /* Scans cost nothing only within a long run, where the first candidate is usually the best. */
    if (finder->scan_cost != 0 || at == 0 || best.length >= limit ||
        sprqi_lz_common_length(here - farthest, here, limit) < limit)
        found = sprqi_lz_scan(finder, at, window, limit, best);
    size_t cost = finder->scan_cost + LZ_SCAN_START_COST + farthest -
                  (found.length >= limit ? found.distance : 0);
    size_t saved = SPRQI_MIN(at - finder->scanned_to, (size_t)LZ_INDEXED) * LZ_INDEX_COST;
    finder->scan_cost = cost - SPRQI_MIN(cost, saved);
    finder->scanned_to = at;
    if (finder->scan_cost > LZ_MOST_SCAN_COST)
        lz_index(finder, at);
    return found;
}
