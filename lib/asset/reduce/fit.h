/* Fitting a few palettes to many cells: k-means of colours within k-means of cells. */
#ifndef SPRQI_REDUCE_FIT_H
#define SPRQI_REDUCE_FIT_H

#include "base/progress.h"
#include "codec/colours.h"
#include "sprq/reduce.h"

/* So many pixels of one tone. */
typedef struct sprqi_tone_share {
    uint32_t tone, pixels;
} sprqi_tone_share;

typedef struct sprqi_reduction {
    sprq_reduce_desc desc; /* with its defaults filled in */
    sprqi_progress *progress;

    /* The picture. A tone is the mean of its pixels that agree in their top bits. */
    sprq_rgba *tones; /* readable to the end of a block */
    size_t tone_count;
    sprqi_tone_share *shares;
    size_t *cell_starts; /* a sampled cell's first share, and one more for the end */
    size_t cell_count;

    /* The fit. */
    sprq_rgba entries[256];
    int palette_count;
    /* For each tone, its distance from each of desc.palettes; then a spare block. */
    uint32_t *costs;
} sprqi_reduction;

/* Sets the entries, their count and the costs, for which there must be room. */
SPRQI_PRIVATE sprq_status sprqi_reduction_fit(sprqi_reduction *job, sprq_error *error);

/* The palette that shows these shares best, and at what cost. */
SPRQI_PRIVATE int sprqi_reduction_choose(const sprqi_reduction *job, const sprqi_tone_share *shares,
                                         size_t count, uint64_t *cost);

SPRQI_INLINE int sprqi_reduction_first_entry(const sprqi_reduction *job) {
    return job->desc.zero == SPRQ_ZERO_CLEAR;
}

SPRQI_INLINE int sprqi_reduction_nearest(const sprqi_reduction *job, int palette,
                                         sprq_rgba colour) {
    const sprq_rgba *entries = job->entries + (size_t)palette * job->desc.colours;
    uint32_t best = UINT32_MAX;
    for (int i = sprqi_reduction_first_entry(job); i < job->desc.colours; i++) {
        uint32_t ranked = sprqi_colour_distance(colour, entries[i]) << 8 | (uint32_t)i;
        best = SPRQI_MIN(best, ranked);
    }
    return (int)(best & 255);
}

/* For each of a block of colours: its nearest entry, how far that is, and how far the next. */
enum { SPRQI_MATCH_BLOCK = 8 };
typedef struct sprqi_matches {
    int32_t entry[SPRQI_MATCH_BLOCK];
    float distance[SPRQI_MATCH_BLOCK], runner_up[SPRQI_MATCH_BLOCK];
} sprqi_matches;

/* sprqi_reduction_nearest for a block, in a form that compilers vectorise on any processor. Floats
 * hold every distance exactly. */
SPRQI_INLINE sprqi_matches sprqi_reduction_match(const sprqi_reduction *job, int palette,
                                                 const sprq_rgba *colours) {
    const sprq_rgba *entries = job->entries + (size_t)palette * job->desc.colours;
    float reds[SPRQI_MATCH_BLOCK], greens[SPRQI_MATCH_BLOCK], blues[SPRQI_MATCH_BLOCK];
    sprqi_matches found;
    for (int i = 0; i < SPRQI_MATCH_BLOCK; i++) {
        int32_t colour = (int32_t)(sprqi_load_le32((const uint8_t *)&colours[i]) & 0xFFFFFF);
        reds[i] = (float)(colour & 255);
        greens[i] = (float)(colour >> 8 & 255);
        blues[i] = (float)(colour >> 16);
        found.entry[i] = 0;
        found.distance[i] = found.runner_up[i] = (float)(UINT32_MAX >> 8);
    }
    for (int entry = sprqi_reduction_first_entry(job); entry < job->desc.colours; entry++)
        for (int i = 0; i < SPRQI_MATCH_BLOCK; i++) {
            sprq_rgba shown = entries[entry];
            float red = reds[i] - (float)shown.r, green = greens[i] - (float)shown.g;
            float blue = blues[i] - (float)shown.b;
            float distance = SPRQI_COLOUR_DISTANCE(red, green, blue), best = found.distance[i];
            float worse = SPRQI_MAX(distance, best), second = found.runner_up[i];
            /* gcc vectorises this mask, but not the same choice written with ?: */
            found.entry[i] += (entry - found.entry[i]) & -(distance < best);
            found.runner_up[i] = SPRQI_MIN(worse, second);
            found.distance[i] = SPRQI_MIN(distance, best);
        }
    return found;
}

/* Sums colours, to take their mean. */
typedef struct sprqi_colour_sum {
    uint64_t r, g, b, weight;
} sprqi_colour_sum;

SPRQI_INLINE void sprqi_colour_sum_add(sprqi_colour_sum *sum, sprq_rgba colour, uint64_t weight) {
    sum->r += colour.r * weight, sum->g += colour.g * weight, sum->b += colour.b * weight;
    sum->weight += weight;
}

SPRQI_INLINE sprq_rgba sprqi_colour_sum_mean(const sprqi_colour_sum *sum) {
    uint64_t weight = SPRQI_MAX(sum->weight, 1), half = weight / 2;
    sprq_rgba mean = {(uint8_t)((sum->r + half) / weight), (uint8_t)((sum->g + half) / weight),
                      (uint8_t)((sum->b + half) / weight), 255};
    return mean;
}

#endif
