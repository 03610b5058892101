/* A rectangle of map entries that is stored by itself: a metatile, a screen or a whole map. */
#ifndef SPRQI_MAP_BLOCK_H
#define SPRQI_MAP_BLOCK_H

#include "asset/convert/form.h"
#include "sprq/maps.h"

typedef struct sprqi_map_block {
    int columns, rows;
    size_t map_size, attributes_size;
    size_t size;             /* of both, rounded up to a multiple of 8 */
    sprq_map_entry *entries; /* row by row */
    uint8_t *bytes;          /* the map, then the attributes */
} sprqi_map_block;

/* Opens the form's kind of block for a map of this size. Close it even if that fails. */
SPRQI_PRIVATE sprq_status sprqi_map_block_open(const sprqi_form *form, int columns, int rows,
                                               sprqi_map_block *block, sprq_error *error);
SPRQI_PRIVATE void sprqi_map_block_close(sprqi_map_block *block);

/* From the entries to the bytes, and back. */
SPRQI_PRIVATE sprq_status sprqi_map_block_pack(const sprqi_form *form, sprqi_map_block *block,
                                               sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_map_block_unpack(const sprqi_form *form, sprqi_map_block *block,
                                                 sprq_error *error);

/* The bytes of a metatile's number in a map. */
SPRQI_INLINE size_t sprqi_metatile_number_size(size_t metatiles) {
    return metatiles > 256 ? 2 : 1;
}

#endif
