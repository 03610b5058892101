/** Exporting a Tiled map as a level: planes to convert, a collision map and a table of objects.
 *
 * A plane is one of the console's backgrounds. Each result covers the map's own cells, from its top
 * left corner. A layer's name selects every layer that has that name, even a hidden one. A group's
 * name selects the group's visible members.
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
 * SGDK's naming rules apply to each name L in `layers`. A layer called "L priority" or "L prio" is
 * not drawn, but marks the cells of L that have priority. A pair of layers called "L low" and "L
 * high" stands for L.
 */
typedef struct sprq_plane {
    const char *name;          /**< Names the file or symbol of the plane's map. */
    const char *const *layers; /**< The default is the layer or group called `name`. */
    size_t layer_count;
    /** These are drawn too, and the cells that they cover get priority. */
    const char *const *priority_layers;
    size_t priority_layer_count;
} sprq_plane;

/** What to export from a map.
 *
 * A property's name may carry a default, as in "hp=3", for the tiles or objects that lack the
 * property. Without a default those get 0, and the property must occur somewhere in the map.
 */
typedef struct sprq_tiled_export_desc {
    size_t struct_size;
    sprq_system system; /**< The console, which decides the byte order of words. */
    const char *name;   /**< Starts the name of each result, to tell several levels apart. */

    /** The layers of a level that has one plane. The default is every visible layer, except the
     * collision layer and object layers. */
    const char *const *layers;
    size_t layer_count;
    const char *const *priority_layers; /**< As in sprq_plane. */
    size_t priority_layer_count;
    const sprq_plane *planes; /**< Several planes, instead of `layers` and `priority_layers`. */
    size_t plane_count;

    /** The layer that the part "collision" is made from. Each cell gets the number of its tile,
     * counted from 1 in its tileset. */
    const char *collision_layer;
    /** Gives each cell this property of its tile instead. Without a collision layer, the property
     * comes from the tiles that are drawn. */
    const char *collision_property;
    int collision_bits; /**< The bits in a collision cell: 8, which is the default, or 16. */

    /** The part "objects" gets a row of 16-bit words for each object of these layers. */
    const char *const *object_layers;
    size_t object_layer_count;
    /** The words of each row. Each is class, x, y, width, height, id, tile, flips, rotation,
     * visible or the name of a property. The default is the first five. */
    const char *const *object_fields;
    size_t object_field_count;
    /** The classes of objects, which are numbered from 1 in this order. The default is the classes
     * in use, sorted by name. */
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
