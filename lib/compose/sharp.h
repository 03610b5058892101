/* Sampling affine layers at the output's resolution. A line is finished once for each position
 * within a pixel, and the results are woven together. */
#ifndef SPRQI_SHARP_H
#define SPRQI_SHARP_H

#include "compose/blend.h"

/* A position within a pixel: across / columns and down / rows of the way through it. */
typedef struct sprqi_phase {
    int across, columns, down, rows;
} sprqi_phase;

/* How a layer's walk changes from one line to the next. A game that tilts a floor sets a new walk
 * on each line, so this has to be learnt from the lines above. */
typedef struct sprqi_slope {
    int next_line, lines_known;
    int64_t latest[4], changes[4], slopes[4]; /* of u, v, du and dv */
} sprqi_slope;

/* Notes a line's walk. The registers say that the next starts `down_u` and
 * `down_v` further on. */
SPRQI_PRIVATE void sprqi_slope_note(sprqi_slope *slope, int line, sprqi_affine walk, int32_t down_u,
                                    int32_t down_v);

/* The latest walk, moved to a position within its pixels. */
SPRQI_PRIVATE sprqi_affine sprqi_slope_walk(const sprqi_slope *slope, sprqi_phase phase);

/* Finishes the line for a phase. All must be mixed, or none. */
typedef sprqi_row sprqi_phase_drawer(void *front_end, sprqi_phase phase);

/* Shows a line of `width` pixels. `line` is the target's place in it: a picture may have two
 * columns to a pixel, or two rows. `woven` holds width * line.columns * the scale. */
SPRQI_PRIVATE void sprqi_show_sharp(const sprqi_kernels *kernels, const sprqi_blender *blender,
                                    sprqi_target *target, int width, sprqi_phase line,
                                    sprqi_phase_drawer *draw, void *front_end, uint16_t *woven);

#endif
