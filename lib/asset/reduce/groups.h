/* Groups of cells that are to share a tile, and the error of showing them with it. */
#ifndef SPRQI_REDUCE_GROUPS_H
#define SPRQI_REDUCE_GROUPS_H

#include "asset/reduce/merge_job.h"

/* A group's table has `lanes` numbers for each pixel, one for each palette entry. Each is the error
 * of showing that entry there, summed over the group's cells, which is exact for any mix of
 * palettes. A palette of 256 entries would make the table too large, so then the four lanes are
 * sums of red, green, blue and opacity. */
typedef struct sprqi_group {
    int32_t *table;
    int64_t error;  /* with its best tile; only differences between errors mean anything */
    int32_t weight; /* 0 if the group is not in use */
    int palette;    /* of one of its cells */
    int parent, parent_flips; /* the group that it joined, or itself */
    uint32_t version;         /* changes whenever its cells do */
    uint8_t *tile;            /* its best, as of `tile_version` */
    uint32_t tile_version;
} sprqi_group;

typedef struct sprqi_grouping {
    const sprqi_merge_job *job;
    int pixels, lanes;
    sprqi_group *groups; /* one for each tile at the start, and a spare one */
    int32_t *tables;
    uint8_t *tiles;
    int32_t *errors;   /* for each palette and entry, a row of `lanes` for a pixel that has it */
    uint16_t *flipped; /* for each of the flips, where each pixel comes from */
} sprqi_grouping;

/* Makes empty groups. Release them even on failure. */
SPRQI_PRIVATE sprq_status sprqi_grouping_open(sprqi_grouping *grouping, const sprqi_merge_job *job,
                                              sprq_error *error);
SPRQI_PRIVATE void sprqi_grouping_close(sprqi_grouping *grouping);

/* Makes a group of one cell, as it is shown. */
SPRQI_PRIVATE void sprqi_group_set(const sprqi_grouping *grouping, sprqi_group *group, int cell);

/* The error of a group with another one added under flips, or with a `sign` of -1 taken out. */
SPRQI_PRIVATE int64_t sprqi_group_error_with(const sprqi_grouping *grouping,
                                             const sprqi_group *group, const sprqi_group *other,
                                             int flips, int sign);

/* Makes that change. */
SPRQI_PRIVATE void sprqi_group_add(const sprqi_grouping *grouping, sprqi_group *group,
                                   const sprqi_group *other, int flips, int sign);

/* Writes a group's best tile. */
SPRQI_PRIVATE void sprqi_group_tile(const sprqi_grouping *grouping, const sprqi_group *group,
                                    uint8_t *tile);

/* The colours that a group would show with a palette. */
SPRQI_PRIVATE void sprqi_group_colours(const sprqi_grouping *grouping, sprqi_group *group,
                                       int palette, sprq_rgba *colours);

#endif
