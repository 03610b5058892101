/* Finding quickly the few groups that look most like a cell or a group. */
#ifndef SPRQI_REDUCE_NEIGHBOURS_H
#define SPRQI_REDUCE_NEIGHBOURS_H

#include "asset/reduce/groups.h"

enum { SPRQI_NEIGHBOURS = 6 };

/* 8x8 brightnesses, then 4x4 each of how blue and how red. */
typedef struct sprqi_thumbnail {
    int16_t levels[96];
} sprqi_thumbnail;

/* The groups in use, as one palette shows them, from dark to light. */
typedef struct sprqi_neighbourhood {
    int count;
    uint64_t *order; /* the sum of the brightnesses << 32 | the group */
    sprqi_thumbnail *thumbnails, *unsorted;
} sprqi_neighbourhood;

typedef struct sprqi_neighbour {
    int group, flips; /* the flips make the one sought look like the group */
    int distance;
} sprqi_neighbour;

/* Its arrays must have room for every group. */
SPRQI_PRIVATE void sprqi_neighbourhood_fill(sprqi_neighbourhood *neighbourhood,
                                            const sprqi_grouping *grouping, int palette);

/* Lists the nearest to these colours but for one group, and returns how many there are. */
SPRQI_PRIVATE int sprqi_neighbours_find(const sprqi_neighbourhood *neighbourhood,
                                        const sprqi_merge_job *job, const sprq_rgba *colours,
                                        int excluded, sprqi_neighbour *nearest);

#endif
