/** Tile maps, between a console's entries and their fields.
 *
 * A map is rows of `width` cells. Two formats also have an attribute table: the CGB's has a byte
 * for each cell, and the NES's has a byte for each 4x4 cells, so that 32x30 cells make a nametable.
 */
#ifndef SPRQ_MAPS_H
#define SPRQ_MAPS_H

#include "sprq/formats.h"

SPRQ_BEGIN_DECLS

/** One cell of a map. */
typedef struct sprq_map_entry {
    uint16_t tile; /**< The second bank of the CGB starts at 256, and the WonderSwan's at 512. */
    uint8_t palette;
    bool flip_x, flip_y, priority;
} sprq_map_entry;

/** Returns the bytes that `count` cells take, without attributes, or 0 if the format is not one. */
SPRQ_API size_t sprq_map_size(sprq_map_format format, size_t count);

/** Returns the bytes in the attribute table of `count` cells, or 0 if the format has none. */
SPRQ_API size_t sprq_map_attributes_size(sprq_map_format format, size_t count, int width);

/** Stores entries as a map, and as attributes if the format has them.
 *
 * A field that the format cannot hold is an error that names the cell, as are two palettes in one
 * 16x16 area of the NES. Nothing is written then.
 */
SPRQ_API sprq_status sprq_map_pack(sprq_map_format format, const sprq_map_entry *entries,
                                   size_t count, int width, sprq_buffer map,
                                   sprq_buffer attributes SPRQ_OPTIONAL, sprq_error *error);

/** Reads `count` entries from a map. Empty attributes read as zeros. */
SPRQ_API sprq_status sprq_map_unpack(sprq_map_format format, sprq_bytes map,
                                     sprq_bytes attributes SPRQ_OPTIONAL, int width,
                                     sprq_map_entry *entries, size_t count, sprq_error *error);

SPRQ_END_DECLS

#endif
