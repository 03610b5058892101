#include "asset/reduce/dither.h"

#include "base/names.h"

static const char *const reduce_dither_names[] = {"none", "ordered", "diffusion"};

SPRQI_DEFINE_NAMES(sprq_dither, dither, reduce_dither_names, "dither")

int sprqi_dither_ordered(const sprqi_reduction *job, int palette, sprq_rgba colour, int x, int y) {
    /* Bayer's matrix: the order in which the pixels of a 4x4 square take the other entry. */
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const sprq_rgba *entries = job->entries + (size_t)palette * job->desc.colours;
    int nearest = sprqi_reduction_nearest(job, palette, colour), other = nearest, other_share = 0;
    int miss = (int)sprqi_colour_distance(colour, entries[nearest]), most_gain = 0;
    for (int i = sprqi_reduction_first_entry(job); i < job->desc.colours; i++) {
        int apart = (int)sprqi_colour_distance(entries[i], entries[nearest]);
        /* Twice the dot product. */
        int toward = miss + apart - (int)sprqi_colour_distance(colour, entries[i]);
        if (toward <= 0)
            continue;
        int share = (8 * toward + apart / 2) / apart; /* in sixteenths */
        int gain = 16 * share * toward - share * share * apart - share * (16 - share) * apart / 16;
        if (gain > most_gain) {
            other = i;
            other_share = share;
            most_gain = gain;
        }
    }
    /* A pair always takes the pattern one way round, so it runs on where the nearest changes. */
    int threshold = other > nearest ? bayer[y % 4][x % 4] : 15 - bayer[y % 4][x % 4];
    return 100 * threshold + 50 < other_share * job->desc.dither_strength ? other : nearest;
}

/* Only 14 sixteenths of an error are passed on, so that a colour out of reach does not smear. */
int sprqi_dither_diffusion(const sprqi_reduction *job, int *errors, int width, int palette,
                           sprq_rgba colour, int x, int y) {
    ptrdiff_t row = 3 * ((ptrdiff_t)width + 2), ahead = y % 2 ? -3 : 3;
    int *here = errors + y % 2 * row + 3 * ((ptrdiff_t)x + 1);
    int *below = here + (y % 2 ? -row : row);
    uint8_t wanted[3] = {colour.r, colour.g, colour.b};
    for (int c = 0; c < 3; c++) {
        int level = wanted[c] + here[c] * job->desc.dither_strength / (16 * 100);
        wanted[c] = (uint8_t)SPRQI_MIN(SPRQI_MAX(level, 0), 255);
    }
    sprq_rgba adjusted = {wanted[0], wanted[1], wanted[2], 255};
    int entry = sprqi_reduction_nearest(job, palette, adjusted);
    sprq_rgba shown = job->entries[palette * job->desc.colours + entry];
    int misses[3] = {adjusted.r - shown.r, adjusted.g - shown.g, adjusted.b - shown.b};
    for (int c = 0; c < 3; c++) {
        here[c + ahead] += 6 * misses[c];
        below[c - ahead] += 3 * misses[c];
        below[c] += 4 * misses[c];
        below[c + ahead] += misses[c];
    }
    return entry;
}
