/* A map in memory. Its parts stand in flat lists and name one another by index. */
#ifndef SPRQI_TILED_MODEL_H
#define SPRQI_TILED_MODEL_H

#include "base/list.h"
#include "sprq/io/tiled.h"

#include <jansson.h>
#include <math.h>

#define TILED_FLIPS (SPRQ_CELL_FLIP_X | SPRQ_CELL_FLIP_Y | SPRQ_CELL_FLIP_D)

typedef struct tiled_box {
    int x, y, width, height;
} tiled_box;

/* The box around two; an empty one does not count. */
SPRQI_INLINE tiled_box tiled_box_union(tiled_box a, tiled_box b) {
    if (b.width == 0 || b.height == 0)
        return a;
    if (a.width == 0 || a.height == 0)
        return b;
    int x = SPRQI_MIN(a.x, b.x), y = SPRQI_MIN(a.y, b.y);
    return (tiled_box){.x = x,
                       .y = y,
                       .width = SPRQI_MAX(a.x + a.width, b.x + b.width) - x,
                       .height = SPRQI_MAX(a.y + a.height, b.y + b.height) - y};
}

/* The whole pixel that Tiled draws a position at, held to a range that an int can carry. */
SPRQI_INLINE int32_t tiled_round(double position) {
    return (int32_t)floor(fmax(fmin(position, 1 << 30), -(1 << 30)) + .5);
}

typedef struct tiled_image {
    sprq_image pixels; /* indices into a palette of the map's colours, or RGBA */
    int palette;
} tiled_image;

typedef struct tiled_frame {
    int tile, duration;
} tiled_frame;

/* Tile n is the still picture n + 1 of the stage; animations follow the last. */
typedef struct tiled_tile {
    sprq_tiled_tile about;
    int image;
    int x, y; /* in the image */
    int first_frame;
    int offset_x, offset_y;
    int in_cells; /* the tile that cells show for it: itself, or a copy of the grid's size */
} tiled_tile;

typedef struct tiled_tileset {
    sprq_tiled_tileset about;
    const json_t *document;    /* only while reading */
    int first_tile;            /* its tiles are in order of id */
    double anchor_x, anchor_y; /* where an object's position is in its tile, from 0 to 1 */
    bool fits_grid, keeps_aspect;
} tiled_tileset;

typedef struct tiled_scale {
    double x, y;
} tiled_scale;

/* How much a tile grows to fill a box, in the middle of which it stands. */
SPRQI_INLINE tiled_scale tiled_fill(const tiled_tileset *set, const sprq_tiled_tile *tile,
                                    double width, double height) {
    double x = width / tile->width, y = height / tile->height;
    return set->keeps_aspect ? (tiled_scale){fmin(x, y), fmin(x, y)} : (tiled_scale){x, y};
}

typedef struct tiled_layer {
    sprq_tiled_layer about;
    uint32_t *cells;
    sprq_blend blend;
    int image;                     /* or -1 */
    int image_width, image_height; /* as Tiled finds them */
    const char *fault;             /* why a hidden layer cannot be drawn, or NULL */
    bool is_switched_on;           /* whatever its groups are */
    bool repeats_x, repeats_y;
    bool sorts_by_y;
} tiled_layer;

struct sprq_tiled {
    sprq_tiled_info about;
    bool draws_leftwards, draws_upwards; /* the order in which cells cover one another */
    double parallax_origin_x, parallax_origin_y;
    tiled_box cells; /* the level itself, counted in cells */
    tiled_box area;  /* of Tiled's picture of it */
    SPRQI_LIST(const char *) files;
    SPRQI_LIST(tiled_image) images;
    SPRQI_LIST(sprq_rgba) colours;
    SPRQI_LIST(tiled_tileset) tilesets;
    SPRQI_LIST(tiled_tile) tiles;
    SPRQI_LIST(tiled_frame) frames;
    SPRQI_LIST(tiled_layer) layers;
    SPRQI_LIST(sprq_tiled_object) objects;
    SPRQI_LIST(sprq_tiled_point) points;
    SPRQI_LIST(sprq_tiled_property) properties;
    json_t *strings; /* a list that keeps them alive */
};

/* The index of a tile, or -1 if there is none. */
int sprqi_tiled_tile_by_id(const sprq_tiled *map, int tileset, int id);
int sprqi_tiled_tile_by_gid(const sprq_tiled *map, uint32_t gid);

#endif
