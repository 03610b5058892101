/** A Tiled map as a game's level: planes to convert, a collision map and a table of objects.
 *
 * Everything covers the map's own cells, from its top left corner. A name stands for all layers
 * that have it, hidden or not, and for the visible members of a group.
 */
#ifndef SPRQ_IO_LEVEL_H
#define SPRQ_IO_LEVEL_H

#include "sprq/convert.h"
#include "sprq/io/output.h"
#include "sprq/io/tiled.h"

SPRQ_BEGIN_DECLS

/** The most planes in a level, and the most fields in its table of objects. */
#define SPRQ_LEVEL_MAX_PLANES 64
#define SPRQ_LEVEL_MAX_FIELDS 64

/** The layers that make up one of a console's backgrounds.
 *
 * SGDK's names hold for each of `layers`: "L priority" or "L prio" marks the cells of L that have
 * priority and is not drawn, and "L low" with "L high" stands for L.
 */
typedef struct sprq_plane {
    const char *name;          /**< For its map's file or symbol. */
    const char *const *layers; /**< The default is the layer or group called `name`. */
    size_t layer_count;
    const char *const *priority_layers; /**< These are drawn too, and give cells priority. */
    size_t priority_layer_count;
} sprq_plane;

/** What to take from a map. A property may be given as "hp=3", for what does not have it; otherwise
 * that gets 0, and the map must have the property somewhere. */
typedef struct sprq_tiled_export_desc {
    size_t struct_size;
    sprq_system system; /**< Whose byte order words are in. */
    const char *name;   /**< Starts the name of each result, to tell several levels apart. */

    /** The layers of a single plane. The default is all visible ones but the collision layer and
     * object layers. */
    const char *const *layers;
    size_t layer_count;
    const char *const *priority_layers; /**< As in sprq_plane. */
    size_t priority_layer_count;
    const sprq_plane *planes; /**< Several planes, in place of those two lists. */
    size_t plane_count;

    /** The part "collision" gets this layer's tile numbers, which count from 1 in its tileset. */
    const char *collision_layer;
    /** It gets this property of each tile instead; with no collision layer, of the drawn tiles. */
    const char *collision_property;
    int collision_bits; /**< Of a cell: 8, the default, or 16. */

    /** The part "objects" gets a row of 16-bit words for each object of these layers. */
    const char *const *object_layers;
    size_t object_layer_count;
    /** Each is class, x, y, width, height, id, tile, flips, rotation, visible or a property. The
     * default is the first five. */
    const char *const *object_fields;
    size_t object_field_count;
    /** The classes, which are numbered from 1. The default is those in use, in sorted order. */
    const char *const *object_classes;
    size_t object_class_count;
} sprq_tiled_export_desc;

/** A level, ready for sprq_convert_pictures and for sprq_output_desc. */
typedef struct sprq_tiled_level {
    const sprq_picture *pictures; /**< One for each plane, with a mask if it has priority. */
    size_t picture_count;
    const sprq_output_part *parts;
    size_t part_count;
    const sprq_output_constant *constants; /**< The objects' count, fields and classes. */
    size_t constant_count;
} sprq_tiled_level;

/** Draws a map's planes and makes its tables. Release the level with sprq_tiled_level_free. */
SPRQ_API sprq_status sprq_tiled_export(const sprq_tiled *map, const sprq_tiled_export_desc *desc,
                                       sprq_tiled_level *level, sprq_error *error) SPRQ_SLOW;

/** Releases a level, and empties it. */
SPRQ_API void sprq_tiled_level_free(sprq_tiled_level *level);

SPRQ_END_DECLS

#endif
