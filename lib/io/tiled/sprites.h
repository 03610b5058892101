/* Tiles that are not drawn as cells: tile objects, and cells that are stretched to the grid. */
#ifndef SPRQI_TILED_SPRITES_H
#define SPRQI_TILED_SPRITES_H

#include "io/tiled/model.h"

#include <math.h>

/* The whole pixel that Tiled draws a position at. */
SPRQI_INLINE int32_t tiled_round(double position) {
    return (int32_t)floor(position + .5);
}

SPRQI_INLINE uint8_t tiled_transparency(double opacity) {
    return (uint8_t)(255 - tiled_round(opacity * 255));
}

/* Says whether any cell of a layer has a tile that is stretched to the grid. */
bool sprqi_tiled_stretches_cells(const sprq_tiled *map, const tiled_layer *layer);

/* Gives a layer of the stage the tile objects or cells of the same layer of the map, as objects. */
sprq_status sprqi_tiled_set_sprites(const sprq_tiled *map, int index, sprq_stage *stage,
                                    sprq_error *error);

#endif
