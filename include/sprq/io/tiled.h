/** Orthogonal maps from the Tiled editor, as data and as a stage that draws them.
 *
 * Maps, tilesets and templates may each be XML or JSON. Images may be of any kind that
 * sprq/io/picture.h reads. A map that cannot be drawn as Tiled draws it is refused, and the error
 * says why.
 *
 * Positions are in the map's pixels, and times are in milliseconds. Strings and cells belong to the
 * map, and are valid until it is destroyed. No string is NULL. Indices count from 0, and one that
 * is out of range is an error.
 */
#ifndef SPRQ_IO_TILED_H
#define SPRQ_IO_TILED_H

#include "sprq/stage.h"

SPRQ_BEGIN_DECLS

/** A gid (global tile ID) numbers a tile among all the map's tilesets, from 1. This mask selects
 * that number. The top bits are SPRQ_CELL_FLIP_X, SPRQ_CELL_FLIP_Y and SPRQ_CELL_FLIP_D. */
#define SPRQ_TILED_GID_MASK 0x0FFFFFFFU

/** The most cells in all layers together. An infinite layer counts the box around its chunks. */
#define SPRQ_TILED_MAX_CELLS (1 << 26)
/** The most layers, and the most tilesets. */
#define SPRQ_TILED_MAX_LAYERS 16384
/** The limit on each of these: images, tiles, frames, objects, points and properties. */
#define SPRQ_TILED_MAX_ITEMS 500000
/** How deep groups may nest. The same limit applies to classes and lists within properties. */
#define SPRQ_TILED_MAX_DEPTH 64

/** A map. It does not change once loaded, so threads may share it. */
typedef struct sprq_tiled sprq_tiled;

/** A range of indices into a map's objects, points or properties. */
typedef struct sprq_tiled_range {
    int first, count;
} sprq_tiled_range;

/** The attributes of a map as a whole. */
typedef struct sprq_tiled_info {
    const char *class_name;
    int x, y, width, height;     /**< The area of the picture that Tiled exports. */
    int tile_width, tile_height; /**< The size of a cell. */
    int layer_count, tileset_count, object_count, file_count;
    sprq_rgba background; /**< The editor's background colour, which is not drawn. */
    /** The colours that the map's stage starts with, as sprq_rgba in palettes of 256. */
    sprq_bytes colours SPRQ_HOLDS(sprq_rgba);
    sprq_tiled_range properties;
} sprq_tiled_info;

/** What a layer holds. */
typedef enum sprq_tiled_layer_kind {
    SPRQ_TILED_TILES,
    SPRQ_TILED_OBJECTS,
    SPRQ_TILED_IMAGE,
    SPRQ_TILED_GROUP
} sprq_tiled_layer_kind;

/** A layer. Its visibility, opacity, tint, offset and parallax are already combined with those of
 * the groups that it is in. */
typedef struct sprq_tiled_layer {
    const char *name, *class_name;
    int id;
    sprq_tiled_layer_kind kind;
    int parent; /**< The index of its group, or -1. */
    bool visible;
    sprq_rgba tint;
    double opacity, offset_x, offset_y, parallax_x, parallax_y;
    int column, row, columns, rows; /**< The cells that a tile layer covers. */
    sprq_bytes cells;               /**< Their gids, row by row, as uint32_t; 0 is empty. */
    sprq_tiled_range objects, properties;
} sprq_tiled_layer;

/** A sheet of tiles, or a collection of images. */
typedef struct sprq_tiled_tileset {
    const char *name, *class_name;
    const char *image; /**< The path of the sheet; empty for a collection. */
    uint32_t first_gid;
    int tile_count, columns, tile_width, tile_height, margin, spacing, offset_x, offset_y;
    sprq_tiled_range properties;
} sprq_tiled_tileset;

/** A tile of a tileset. */
typedef struct sprq_tiled_tile {
    const char *class_name;
    int tileset, id; /**< The index of its tileset, and its number there. */
    int width, height;
    uint32_t picture; /**< The number of its picture in the map's stage. */
    /** The picture that cells use. It is a resized copy if the tileset is drawn at the grid's size,
     * and otherwise the same as `picture`. */
    uint32_t cell_picture;
    int frame_count;         /**< 0 unless it is animated. */
    sprq_tiled_range shapes; /**< The objects drawn on it in Tiled's collision editor. */
    sprq_tiled_range properties;
} sprq_tiled_tile;

/** What an object is. Only tiles are drawn. */
typedef enum sprq_tiled_shape {
    SPRQ_TILED_RECTANGLE,
    SPRQ_TILED_ELLIPSE,
    SPRQ_TILED_CAPSULE,
    SPRQ_TILED_POINT,
    SPRQ_TILED_POLYGON,
    SPRQ_TILED_POLYLINE,
    SPRQ_TILED_TEXT,
    SPRQ_TILED_TILE
} sprq_tiled_shape;

/** An object, including the values that it inherits from its template. A tile object that has no
 * class takes its tile's. */
typedef struct sprq_tiled_object {
    const char *name, *class_name, *text;
    int id;
    sprq_tiled_shape shape;
    uint32_t gid;
    bool visible;
    double x, y, width, height, opacity;
    double rotation; /**< In degrees, clockwise about x and y. */
    sprq_tiled_range points, properties;
} sprq_tiled_object;

/** A corner of a polygon or polyline, from the position of its object. */
typedef struct sprq_tiled_point {
    double x, y;
} sprq_tiled_point;

/** A custom property. The members of a class or list follow it as further properties, with names
 * such as "door.locked" or "loot.0". */
typedef struct sprq_tiled_property {
    const char *name;
    const char *type; /**< string, int, float, bool, color, file, object, class or list. */
    const char *text; /**< The value as text, for any type but a class or list. */
    double number;    /**< The value of an int, float, bool or object; otherwise 0. */
} sprq_tiled_property;

/** What to draw in a picture of a whole map. */
typedef struct sprq_tiled_render_desc {
    size_t struct_size;
    uint32_t time;
    bool without_objects; /**< As if the map had no object layers. */
    sprq_progress progress;
    void *user;
} sprq_tiled_render_desc;

/** Reads a map, and the tilesets, templates and images that it names. Release the map with
 * sprq_tiled_destroy. */
SPRQ_API sprq_status sprq_tiled_load(const char *path, sprq_tiled **map, sprq_error *error)
    SPRQ_SLOW;

/** Releases a map. */
SPRQ_API void sprq_tiled_destroy(sprq_tiled *map);

/** Creates a stage that shows a map. The stage is yours, and may outlive the map.
 *
 * Layer n of the map becomes layer n of the stage, and its z is n, up to 255. A sprite with the
 * same z is therefore just in front of it. The clock counts milliseconds. The camera is the top
 * left corner of the screen in the map's pixels, and starts at the map's own corner. The backdrop
 * is transparent.
 *
 * If `desc` is NULL or gives no width and height, the screen is the whole map and parallax is off,
 * as in a picture that Tiled exports. The palette size must be left at its default.
 */
SPRQ_API sprq_status sprq_tiled_create_stage(const sprq_tiled *map, const sprq_stage_desc *desc,
                                             sprq_stage **stage, sprq_error *error) SPRQ_SLOW;

/** Draws the whole map as a new RGBA32 image. Release it with sprq_image_free. `desc` may be
 * NULL. */
SPRQ_API sprq_status sprq_tiled_render(const sprq_tiled *map, const sprq_tiled_render_desc *desc,
                                       sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Describes the map. */
SPRQ_API sprq_status sprq_tiled_get_info(const sprq_tiled *map, sprq_tiled_info *info,
                                         sprq_error *error);

/** Gives the path of one of the files that the map was read from. Index 0 is the map's own file. */
SPRQ_API sprq_status sprq_tiled_get_file(const sprq_tiled *map, int index, const char **path,
                                         sprq_error *error);

/** Describes a layer. Layers are numbered from back to front, each group before its members. */
SPRQ_API sprq_status sprq_tiled_get_layer(const sprq_tiled *map, int index, sprq_tiled_layer *layer,
                                          sprq_error *error);

/** Finds the index of the first layer with exactly this name, or fails if there is none. */
SPRQ_API sprq_status sprq_tiled_find_layer(const sprq_tiled *map, const char *name, int *index,
                                           sprq_error *error);

/** Gives the gid in a cell of a layer: 0 if the cell is empty or outside the layer. */
SPRQ_API sprq_status sprq_tiled_get_cell(const sprq_tiled *map, int layer, int column, int row,
                                         uint32_t *gid, sprq_error *error);

/** Describes a tileset. They are numbered in the order of their gids. */
SPRQ_API sprq_status sprq_tiled_get_tileset(const sprq_tiled *map, int index,
                                            sprq_tiled_tileset *tileset, sprq_error *error);

/** Describes the tile that a gid stands for, ignoring its flips. It fails if no tileset has it. */
SPRQ_API sprq_status sprq_tiled_get_tile(const sprq_tiled *map, uint32_t gid, sprq_tiled_tile *tile,
                                         sprq_error *error);

/** Describes an object. `index` comes from a layer's `objects` or a tile's `shapes`. */
SPRQ_API sprq_status sprq_tiled_get_object(const sprq_tiled *map, int index,
                                           sprq_tiled_object *object, sprq_error *error);

/** Gives a point of a polygon or polyline. `index` comes from an object's `points`. */
SPRQ_API sprq_status sprq_tiled_get_point(const sprq_tiled *map, int index, sprq_tiled_point *point,
                                          sprq_error *error);

/** Gives a custom property. `index` comes from the `properties` of whatever has it. */
SPRQ_API sprq_status sprq_tiled_get_property(const sprq_tiled *map, int index,
                                             sprq_tiled_property *property, sprq_error *error);

SPRQ_END_DECLS

#endif
