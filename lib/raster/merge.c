#include "raster/merge.h"

#include "raster/lookup.h"

/* The plain kernels take 16 pixels at a time, between buffers that cannot overlap, because
 * compilers make good code of that. */

SPRQI_INLINE uint8_t merge_max(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static void merge_narrow_scalar(const sprqi_merge_rules *rules, const uint8_t *front,
                                const uint8_t *back, uint8_t *sprites, int width,
                                uint8_t *indices) {
    uint8_t value_mask = (uint8_t)rules->value_mask, index_mask = (uint8_t)rules->index_mask;
    uint8_t layer_mask = back ? (uint8_t)rules->layer_mask : 255;
    uint8_t clear_mask = back ? 0 : (uint8_t)rules->clear_mask;
    back = back ? back : front;
    for (int start = 0; start < width; start += 16) {
        uint8_t merged[16];
        for (int i = 0, x = start; i < 16; i++, x++) {
            uint8_t a = front[x] & (front[x] & value_mask ? 255 : clear_mask);
            uint8_t b = back[x] & (back[x] & value_mask ? 255 : clear_mask);
            merged[i] = merge_max(merge_max(a, b) & layer_mask, sprites[x]) & index_mask;
        }
        memcpy(indices + start, merged, sizeof merged);
        memset(sprites + start, 0, sizeof merged);
    }
}

typedef struct merge_sixteen {
    uint8_t indices[16], ranks[16];
} merge_sixteen;

/* Leaves the greater of each pair of pixels in `kept`, and the lesser in `other`. */
SPRQI_INLINE void merge_sort(merge_sixteen *kept, merge_sixteen *other) {
    for (int i = 0; i < 16; i++) {
        uint8_t exchanged = other->ranks[i] > kept->ranks[i] ? 255 : 0;
        uint8_t index_bits = (kept->indices[i] ^ other->indices[i]) & exchanged;
        uint8_t rank_bits = (kept->ranks[i] ^ other->ranks[i]) & exchanged;
        kept->indices[i] ^= index_bits, other->indices[i] ^= index_bits;
        kept->ranks[i] ^= rank_bits, other->ranks[i] ^= rank_bits;
    }
}

SPRQI_INLINE void merge_store(const sprqi_sources *sources, const merge_sixteen *pixels, int x,
                              sprqi_winners *winners) {
    uint16_t entries[16], page_bits = (uint16_t)(sources->page_mask << sources->page_shift);
    uint16_t page_factor = (uint16_t)(256 >> sources->page_shift);
    for (int i = 0; i < 16; i++)
        entries[i] = (uint16_t)(pixels->indices[i] + (pixels->ranks[i] & page_bits) * page_factor);
    memcpy(winners->entries + x, entries, sizeof entries);
    memcpy(winners->ranks + x, pixels->ranks, sizeof pixels->ranks);
}

static void merge_wide_scalar(const sprqi_sources *sources, int width, sprqi_winners *first,
                              sprqi_winners *second) {
    SPRQI_ASSERT(sources->count <= SPRQI_MAX_SOURCES && width <= SPRQI_MAX_WIDTH);
    for (int x = 0; x < width; x += 16) {
        merge_sixteen front, behind, source;
        memset(front.indices, 0, sizeof front.indices);
        memset(front.ranks, sources->backdrop_rank, sizeof front.ranks);
        behind = front;
        for (int which = 0; which < sources->count; which++) {
            memcpy(source.indices, sources->strips[which] + x, 16);
            memcpy(source.ranks, sources->strips[which] + SPRQI_STRIP_PITCH + x, 16);
            if (sources->mask)
                for (int i = 0; i < 16; i++)
                    source.ranks[i] &= sources->mask[x + i] & sources->bits[which] ? 255 : 0;
            merge_sort(&front, &source);
            if (second)
                merge_sort(&behind, &source);
        }
        merge_store(sources, &front, x, first);
        if (second)
            merge_store(sources, &behind, x, second);
    }
}

static void merge_rank_scalar(const uint8_t table[16], uint8_t *classes, int width,
                              uint8_t *ranks) {
    for (int start = 0; start < width; start += 8) {
        uint64_t eight;
        memcpy(&eight, classes + start, sizeof eight);
        memset(ranks + start, table[0], sizeof eight);
        for (int x = start; eight != 0 && x < start + 8; x++)
            ranks[x] = table[classes[x] / 2];
        memset(classes + start, 0, sizeof eight);
    }
}

static const sprqi_wide_kernels wide_kernels_scalar = {.merge = merge_wide_scalar,
                                                       .rank = merge_rank_scalar};

#define SPRQI_KERNELS "raster/merge.inc"
#include "simd/each_tier.inc"

sprqi_narrow_kernel *sprqi_narrow_kernel_for(sprq_tier tier) {
    static sprqi_narrow_kernel *const kernels[] = SPRQI_BY_TIER(merge_narrow);
    return kernels[tier];
}

sprqi_to_pixels_kernel *sprqi_one_layer_kernel_for(sprq_tier tier) {
    static sprqi_to_pixels_kernel *const kernels[] = SPRQI_BY_VECTOR_TIER(merge_one_to_pixels);
    return kernels[tier];
}

sprqi_to_pixels_kernel *sprqi_two_layer_kernel_for(sprq_tier tier) {
    static sprqi_to_pixels_kernel *const kernels[] = SPRQI_BY_VECTOR_TIER(merge_two_to_pixels);
    return kernels[tier];
}

sprqi_wide_kernels sprqi_wide_kernels_for(sprq_tier tier) {
    static const sprqi_wide_kernels *const kernels[] = SPRQI_BY_TIER(wide_kernels);
    return *kernels[tier];
}

void sprqi_mosaic(uint8_t *strip, int width, int block) {
    SPRQI_ASSERT(block >= 2 && block <= 16 && width <= SPRQI_MAX_WIDTH);
    for (int plane = 0; plane < 2; plane++, strip += SPRQI_STRIP_PITCH) {
        uint8_t before[SPRQI_MAX_WIDTH];
        memcpy(before, strip, (size_t)width);
        for (int x = 0; x < width; x += block)
            memset(strip + x, before[x], 16);
    }
}
