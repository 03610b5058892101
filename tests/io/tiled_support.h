/* Small maps written out for a test, beside a sheet whose tile n is all of red n + 1. */
#ifndef SPRQ_TILED_SUPPORT_H
#define SPRQ_TILED_SUPPORT_H

#include "sprq/io/tiled.h"
#include "support/files.h"
#include "support/test.h"

/* sheet.png has four tiles of 2x2 in a row. */
#define SHEET "<image source='sheet.png'/>"
#define TILESET(first, more)                                                                       \
    "<tileset firstgid='" #first "' name='set' tilewidth='2' tileheight='2'>" SHEET more           \
    "</tileset>"
#define MAP_WITH(attributes, content)                                                              \
    "<map orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='2' " attributes  \
    ">" content "</map>"
#define MAP(content) MAP_WITH("", TILESET(1, "") content)
#define LAYER_WITH(attributes, data)                                                               \
    "<layer name='ground' width='2' height='2' " attributes ">" data "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define LAYER(cells) LAYER_WITH("", CSV(cells))
#define PACKED(compression, text)                                                                  \
    MAP(LAYER_WITH("", "<data encoding='base64' compression='" compression "'>" text "</data>"))

/* Writes a file in the scratch folder, and returns its path. */
const char *write_text(const char *name, const char *text);
void write_sheet(const char *name, int width, int height, int tile_width);

/* Writes sheet.png and the map, and loads it. */
sprq_status try_map(const char *text, sprq_tiled **map);
sprq_tiled *load_map(const char *text);

/* The red of a pixel of an RGBA image, or 0 if it is clear. */
int red_at(const sprq_image *image, int x, int y);

#endif
