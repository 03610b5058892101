/* A sheet that has been cut, and where a console looks for a sprite's tiles. */
#ifndef SPRQI_SHEET_H
#define SPRQI_SHEET_H

#include "base/memory.h"
#include "codec/systems.h"
#include "sprq/sheet.h"

enum { SPRQI_SHEET_MAX_TILES = 1 << 16, SPRQI_FARTHEST_PIVOT = 4096 };

/* Tiles that a streamed frame copies, from the sheet's to those in video memory. */
typedef struct sprqi_sheet_copy {
    uint16_t source, destination, count;
} sprqi_sheet_copy;

struct sprq_sheet {
    sprq_sat_desc sat;
    sprq_sheet_info info;
    sprqi_builder tiles, palettes, nes_master;
    sprqi_builder frames, pieces, loads, runs; /* the arrays of the next two */
    sprq_mappings mappings;
    sprq_dplc dplc;
    sprqi_builder copies;     /* a sprqi_sheet_copy for each run, without the run's filler */
    sprqi_builder animations; /* of sprq_animation, which own their names and steps */
};

/* Points `mappings` and `dplc` at their arrays, once those are complete. */
SPRQI_PRIVATE sprq_status sprqi_sheet_finish(sprq_sheet *sheet, sprq_error *error);

/* Lists a copy in a frame's load. Runs land one after another, so where a copy leaves a gap behind
 * the last, that one's run is lengthened with whatever tiles follow it. */
SPRQI_PRIVATE void sprqi_sheet_add_copy(sprq_sheet *sheet, sprq_frame *load, int source,
                                        int destination, int count);

/* Adds a copy of an animation, whose steps must be among the sheet's frames. A `duration` that is
 * not 0 replaces theirs. */
SPRQI_PRIVATE sprq_status sprqi_sheet_add_animation(sprq_sheet *sheet,
                                                    const sprq_animation *animation, int duration,
                                                    sprq_error *error);

/* Where the tile at (column, row) of a sprite of `across` by `down` tiles is, from its first. */
SPRQI_INLINE int sprqi_sheet_tile_offset(sprq_system system, int across, int down, int column,
                                         int row) {
    int columns = sprqi_systems[system].sprites.tile_columns;
    if (system == SPRQ_SYSTEM_MD)
        return column * down + row;
    return row * (columns ? columns : across) + column;
}

#endif
