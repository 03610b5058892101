#include "asset/reduce/neighbours.h"

#include <stdlib.h>

/* Looking no further than this in the order of brightness keeps the time in step with the cells. */
enum { NEIGHBOURS_MOST_VISITED = 512 };

/* Returns the sum of the brightnesses. */
static int neighbours_shrink(const sprqi_merge_job *job, const sprq_rgba *colours,
                             sprqi_thumbnail *thumbnail) {
    int blues[16] = {0}, reds[16] = {0}, sum = 0, across = job->width / 8, down = job->height / 8;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++) {
            sprq_rgba colour =
                colours[(y * down + down / 2) * job->width + x * across + across / 2];
            int level = colour.a ? (3 * colour.r + 4 * colour.g + colour.b) / 8 : 0;
            thumbnail->levels[8 * y + x] = (int16_t)level;
            blues[y / 2 * 4 + x / 2] += colour.a ? colour.b - level : 96;
            reds[y / 2 * 4 + x / 2] += colour.a ? colour.r - level : 96;
            sum += level;
        }
    for (int i = 0; i < 16; i++) {
        thumbnail->levels[64 + i] = (int16_t)(blues[i] / 4);
        thumbnail->levels[80 + i] = (int16_t)(reds[i] / 3);
    }
    return sum;
}

static void neighbours_flip(const sprqi_thumbnail *from, int flips, sprqi_thumbnail *to) {
    /* In a square of 4x4 or 8x8, a flip inverts the bits of the column or of the row. */
    int mirror = (flips & SPRQI_FLIP_X ? 3 : 0) | (flips & SPRQI_FLIP_Y ? 12 : 0);
    int fine_mirror = (flips & SPRQI_FLIP_X ? 7 : 0) | (flips & SPRQI_FLIP_Y ? 56 : 0);
    for (int i = 0; i < 64; i++)
        to->levels[i] = from->levels[i ^ fine_mirror];
    for (int i = 64; i < 96; i++)
        to->levels[i] = from->levels[i ^ mirror];
}

/* Over a third of two thumbnails. Compilers make this a few instructions that multiply and add. */
SPRQI_INLINE int neighbours_distance(const sprqi_thumbnail *a, const sprqi_thumbnail *b,
                                     int first) {
    int sum = 0;
    for (int i = first; i < first + 32; i++) {
        int16_t difference = (int16_t)(a->levels[i] - b->levels[i]);
        sum += difference * difference;
    }
    return sum;
}

static int neighbours_darker_first(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void sprqi_neighbourhood_fill(sprqi_neighbourhood *neighbourhood, const sprqi_grouping *grouping,
                              int palette) {
    sprq_rgba colours[SPRQI_MERGE_CELL_PIXELS];
    int count = 0;
    for (int i = 0; i < grouping->job->tile_count; i++) {
        if (grouping->groups[i].weight == 0)
            continue;
        sprqi_group_colours(grouping, &grouping->groups[i], palette, colours);
        int sum = neighbours_shrink(grouping->job, colours, &neighbourhood->unsorted[i]);
        neighbourhood->order[count++] = (uint64_t)sum << 32 | (uint64_t)i;
    }
    qsort(neighbourhood->order, (size_t)count, sizeof(uint64_t), neighbours_darker_first);
    for (int i = 0; i < count; i++)
        neighbourhood->thumbnails[i] = neighbourhood->unsorted[(uint32_t)neighbourhood->order[i]];
    neighbourhood->count = count;
}

/* The place in the order of the first group that is at least so bright. */
static int neighbours_locate(const sprqi_neighbourhood *neighbourhood, uint64_t key) {
    int low = 0, high = neighbourhood->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (neighbourhood->order[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Puts a neighbour in its place in a full list, whose last drops out. */
static void neighbours_insert(sprqi_neighbour *nearest, int group, int flips, int distance) {
    int at = SPRQI_NEIGHBOURS - 1;
    for (; at > 0 && nearest[at - 1].distance > distance; at--)
        nearest[at] = nearest[at - 1];
    nearest[at].group = group;
    nearest[at].flips = flips;
    nearest[at].distance = distance;
}

int sprqi_neighbours_find(const sprqi_neighbourhood *neighbourhood, const sprqi_merge_job *job,
                          const sprq_rgba *colours, int excluded, sprqi_neighbour *nearest) {
    sprqi_thumbnail sought[SPRQI_FLIPS];
    int flips[SPRQI_FLIPS] = {0}, views = 1, sum = neighbours_shrink(job, colours, &sought[0]);
    for (int flip = 1; flip < SPRQI_FLIPS; flip++)
        if ((flip & ~job->flips) == 0) {
            flips[views] = flip;
            neighbours_flip(&sought[0], flip, &sought[views++]);
        }
    for (int i = 0; i < SPRQI_NEIGHBOURS; i++)
        nearest[i].distance = INT32_MAX;
    const int *farthest = &nearest[SPRQI_NEIGHBOURS - 1].distance;
    int start = neighbours_locate(neighbourhood, (uint64_t)sum << 32 | (uint64_t)excluded);
    /* The difference of two thumbnails' sums bounds their distance, and so ends each direction. */
    for (int step = -1; step <= 1; step += 2) {
        int end = step < 0 ? SPRQI_MAX(start - NEIGHBOURS_MOST_VISITED / 2, 0) - 1
                           : SPRQI_MIN(start + NEIGHBOURS_MOST_VISITED / 2, neighbourhood->count);
        for (int at = start - (step < 0); at != end; at += step) {
            int group = (int)(uint32_t)neighbourhood->order[at];
            int apart = (int)(neighbourhood->order[at] >> 32) - sum;
            if (apart * apart / 64 >= *farthest)
                break;
            for (int view = 0; view < views && group != excluded; view++) {
                int distance = 0;
                for (int first = 0; first < 96 && distance < *farthest; first += 32)
                    distance +=
                        neighbours_distance(&sought[view], &neighbourhood->thumbnails[at], first);
                if (distance < *farthest)
                    neighbours_insert(nearest, group, flips[view], distance);
            }
        }
    }
    int count = 0;
    while (count < SPRQI_NEIGHBOURS && nearest[count].distance != INT32_MAX)
        count++;
    return count;
}
