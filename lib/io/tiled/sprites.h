/* Tile objects, as the stage's sprites. */
#ifndef SPRQI_TILED_SPRITES_H
#define SPRQI_TILED_SPRITES_H

#include "io/tiled/model.h"

SPRQI_INLINE uint8_t tiled_transparency(double opacity) {
    return (uint8_t)(255 - tiled_round(opacity * 255));
}

/* Gives a layer of the stage the tile objects of the same layer of the map. */
sprq_status sprqi_tiled_set_sprites(const sprq_tiled *map, int index, sprq_stage *stage,
                                    sprq_error *error);

#endif
