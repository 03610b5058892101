#include "compress/parse_lazily.h"

#include "simd/vector.h"

enum { LZ_LAZY_STRETCH = (LZ_LAZY_ITEMS - 1) * LZ_SHORTEST, LZ_MEASURED_AT_ONCE = 32 };

SPRQI_INLINE size_t lz_parse_stretch(sprqi_lz_finder *finder, size_t at, sprqi_lz_item *items,
                                     size_t (*measure)(const uint8_t *, const uint8_t *, size_t)) {
    /* At this length, the look at the next byte never needs the chains of short strings. */
    const sprqi_lz_search search = {.long_string = LZ_SHORTEST + 2, .measure = measure};
    const size_t end = SPRQI_MIN(at + LZ_LAZY_STRETCH, finder->size);
    while ((at = sprqi_lz_skip_literals(finder, at)) < end) {
        const sprqi_lz_match too_short = {.length = LZ_SHORTEST - 1};
        sprqi_lz_match match = sprqi_lz_improve(finder, at, too_short, search);
        if (match.distance == 0) {
            at++;
            continue;
        }
        if (match.length + 2 <= finder->longest) {
            const sprqi_lz_match to_beat = {.length = match.length + 1};
            sprqi_lz_match later = sprqi_lz_improve(finder, at + 1, to_beat, search);
            if (later.distance != 0) {
                match = later;
                at++;
            }
        }
        const sprqi_lz_item item = {.at = (uint32_t)at,
                                    .length = (uint32_t)match.length,
                                    .distance = (uint16_t)match.distance};
        *items++ = item;
        at += match.length;
    }
    items->length = 0;
    return at;
}

static size_t lz_parse_lazily_scalar(sprqi_lz_finder *finder, size_t at, sprqi_lz_item *items) {
    return lz_parse_stretch(finder, at, items, sprqi_lz_measure_scalar);
}

#define SPRQI_KERNELS "compress/parse_lazily.inc"
#include "simd/each_tier.inc"

size_t sprqi_lz_parse_lazily(sprqi_lz_finder *finder, size_t at, sprqi_lz_item *items) {
    static size_t (*const kernels[])(sprqi_lz_finder *, size_t, sprqi_lz_item *) =
        SPRQI_BY_TIER_UP_TO_32_BYTES(lz_parse_lazily);
    return kernels[finder->tier](finder, at, items);
}
