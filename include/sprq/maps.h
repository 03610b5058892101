/** Converting tile maps between a console's stored entries and their separate fields.
 *
 * A map consists of rows of `width` cells. Two formats also have an attribute table. The Game Boy
 * Color's has a byte for each cell. The NES's has a byte for each 4x4 cells, so a map of 32x30
 * cells and its attributes make one nametable.
 */
#ifndef SPRQ_MAPS_H
#define SPRQ_MAPS_H

#include "sprq/formats.h"

SPRQ_BEGIN_DECLS

/** One cell of a map. */
typedef struct sprq_map_entry {
    /** The tile's number. The second bank starts at 256 on the CGB, and at 512 on the
     * WonderSwan. */
    uint16_t tile;
    uint8_t palette;
    bool flip_x, flip_y, priority;
} sprq_map_entry;

/** Returns the bytes that `count` cells take without attributes, or 0 for an unknown format. */
SPRQ_API size_t sprq_map_size(sprq_map_format format, size_t count);

/** Returns the bytes in the attribute table of `count` cells, or 0 if the format has none. */
SPRQ_API size_t sprq_map_attributes_size(sprq_map_format format, size_t count, int width);

/** Stores entries as a map, and as an attribute table if the format has one.
 *
 * `count` must be a multiple of `width`. sprq_map_size and sprq_map_attributes_size give the sizes
 * that the buffers need. A field that the format cannot hold fails with SPRQ_ERROR_DATA and names
 * the cell, as do two palettes in one 16x16 area on the NES. A failure writes nothing.
 */
SPRQ_API sprq_status sprq_map_pack(sprq_map_format format, const sprq_map_entry *entries,
                                   size_t count, int width, sprq_buffer map,
                                   sprq_buffer attributes SPRQ_OPTIONAL, sprq_error *error);

/** Reads `count` entries from a map. `count` must be a multiple of `width`. If `attributes` is
 * empty, the fields that it would hold are zero. */
SPRQ_API sprq_status sprq_map_unpack(sprq_map_format format, sprq_bytes map,
                                     sprq_bytes attributes SPRQ_OPTIONAL, int width,
                                     sprq_map_entry *entries, size_t count, sprq_error *error);

SPRQ_END_DECLS

#endif
