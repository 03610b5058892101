/* Which layers of a map make up one picture of it. */
#ifndef SPRQI_TILED_PLANE_H
#define SPRQI_TILED_PLANE_H

#include "io/picture/layers.h"
#include "io/tiled/model.h"

/* What a layer is to a plane; it may be both. */
enum { TILED_IS_DRAWN = 1, TILED_GIVES_PRIORITY = 2 };

typedef struct tiled_plane {
    const sprq_tiled *map;
    sprqi_layer_choice *choices;
    uint8_t *roles; /* of each layer */
} tiled_plane;

/* Makes a plane in which no layer has a role. It needs freeing even after a failure. */
sprq_status sprqi_tiled_plane_create(const sprq_tiled *map, tiled_plane *plane, sprq_error *error);
void sprqi_tiled_plane_free(tiled_plane *plane);

/* Adds the layers of those names with SGDK's companions, or with no names all that are visible. */
sprq_status sprqi_tiled_plane_add(tiled_plane *plane, const char *const *names, size_t count,
                                  sprq_error *error);

/* Gives roles to the layers of one name. */
sprq_status sprqi_tiled_plane_assign(tiled_plane *plane, const char *name, unsigned roles,
                                     sprq_error *error);

/* stage.c: draws the layers that have a role, within the level's own cells. */
sprq_status sprqi_tiled_plane_draw(const tiled_plane *plane, unsigned role, sprq_image *image,
                                   sprq_error *error);

#endif
