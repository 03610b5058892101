/* The units of a conversion's tileset: painting, finding under flips, and storing them. */
#ifndef SPRQI_TILESET_H
#define SPRQI_TILESET_H

#include "asset/convert/conversion.h"

/* Writes a cell of a pattern as entries of a palette. Returns false if the cell is omitted. */
SPRQI_PRIVATE bool sprqi_tileset_paint(const sprqi_conversion *job, int pattern, int cell,
                                       int palette, uint8_t *pixels);

/* Returns false, and writes nothing, if the map may not use these flips. */
SPRQI_PRIVATE bool sprqi_tileset_flip(const sprqi_form *form, const uint8_t *pixels, int flips,
                                      uint8_t *flipped);

/* Returns the unit that shows these pixels under `flips`, or -1. */
SPRQI_PRIVATE int sprqi_tileset_find(const sprqi_conversion *job, const uint8_t *pixels,
                                     int *flips);

/* Empties the tileset, but for the tiles that the descriptor gives. */
SPRQI_PRIVATE sprq_status sprqi_tileset_restart(sprqi_conversion *job, sprq_error *error);

SPRQI_PRIVATE sprq_status sprqi_tileset_store(sprqi_conversion *job, sprq_error *error);

#endif
