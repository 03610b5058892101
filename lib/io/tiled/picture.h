/* Tiled maps as one more kind of picture file. */
#ifndef SPRQI_TILED_PICTURE_H
#define SPRQI_TILED_PICTURE_H

#include "sprq/console.h"
#include "sprq/io/tiled.h"

/* Does what sprq_tiled_load does, for a file that has been read. It takes over `content`. */
sprq_status sprqi_tiled_load_content(const char *path, sprq_blob content, sprq_tiled **map,
                                     sprq_error *error);

/* The size of the level's own cells, in pixels. */
sprq_size sprqi_tiled_level_size(const sprq_tiled *map);

/* Draws those cells from the named layers, or with no names from the visible ones. */
sprq_status sprqi_tiled_draw_layers(const sprq_tiled *map, const char *const *names, size_t count,
                                    sprq_image *image, sprq_error *error);

#endif
