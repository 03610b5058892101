/* Stage 1: a row of map entries, and the tiles they name, to strip bytes. */
#ifndef SPRQI_EXPAND_H
#define SPRQI_EXPAND_H

#include "compose/description.h"

/* A chunk is eight cells, or 64 pixels. Vectors may run on past the cells asked for, by a chunk. */
enum { SPRQI_CHUNK = 64, SPRQI_MAX_CHUNKS = 14, SPRQI_STRIP_PITCH = 15 * SPRQI_CHUNK };

/* A run of cells along a row of a plane. */
typedef struct sprqi_cell_run {
    SPRQI_ALIGNED(64) uint8_t chunks[16][16]; /* in the format's entry_order; any bytes are safe */
    uint16_t cell_rows[16 * 8];               /* each cell's row, if the plane scrolls by columns */

    /* What vector kernels decode the chunks to. A packed cell's place is the offset of its row. A
     * planar one's has the bank in its high byte and a quarter of the tile's offset there in the
     * low. A look has the tag high and the flips low. */
    uint16_t places[20 * 8], looks[20 * 8];
    bool is_decoded; /* for a further line of planar tiles; cleared when the chunks change */
} sprqi_cell_run;

typedef struct sprqi_expand_kernels {
    /* Cells from `first`, which is below 8 and starts the line, to before `end`. */
    void (*line)(const sprqi_plane *plane, sprqi_cell_run *run, size_t first, size_t end,
                 unsigned row, uint8_t *line);
    /* Eight lines from a row that is a multiple of 8. NULL where that is no faster than `line`. */
    void (*strip)(const sprqi_plane *plane, sprqi_cell_run *run, size_t first, size_t end,
                  unsigned row, uint8_t *strip);
} sprqi_expand_kernels;

SPRQI_PRIVATE const sprqi_expand_kernels *sprqi_expand_kernels_for(sprq_tier tier);

#endif
