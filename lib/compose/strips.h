/* Following a layer down the screen: which cells to expand, and where each line's pixels lie. */
#ifndef SPRQI_STRIPS_H
#define SPRQI_STRIPS_H

#include "compose/expand.h"

/* The last 16 lines of one plane: a band of 8 lies across two rows of tiles. */
typedef struct sprqi_strips {
    SPRQI_ALIGNED(64) uint8_t rows[16][SPRQI_STRIP_PITCH];
    sprqi_cell_run run;
    /* Where a run of planar cells came from, so that the single lines of a row can share it. */
    uint8_t seen_row[80];
    size_t seen_place;
    const sprqi_cell_format *seen_format;

    uint8_t *lines[2 * SPRQI_BAND]; /* from the top of the band; each is the first pixel wanted */
    int next_line;                  /* the first that is not yet expanded */
} sprqi_strips;

typedef struct sprqi_layer_strips {
    sprqi_strips plane;
    sprqi_strips *inset; /* only the first layer has one */
    const sprqi_expand_kernels *kernels;
} sprqi_layer_strips;

/* The lines of one band, within the lines of one call. */
typedef struct sprqi_band {
    int first, count;
    int call_first, call_end;
    int width;
} sprqi_band;

/* Returns the band's lines of a layer. Each is readable up to the next multiple of 64. */
SPRQI_PRIVATE sprqi_lines sprqi_layer_lines(const sprqi_layer *layer, const sprqi_band *band,
                                            sprqi_layer_strips *strips);

/* The same for a call that draws only one line. */
SPRQI_PRIVATE const uint8_t *sprqi_layer_line(const sprqi_layer *layer, int line, int width,
                                              sprqi_layer_strips *strips);

#endif
