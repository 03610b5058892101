#include "io/tiled/plane.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/tiled/picture.h"

sprq_status sprqi_tiled_plane_create(const sprq_tiled *map, tiled_plane *plane, sprq_error *error) {
    *plane = (tiled_plane){.map = map,
                           .choices = SPRQI_NEW(sprqi_layer_choice, map->layers.count),
                           .roles = SPRQI_NEW(uint8_t, map->layers.count)};
    if (!plane->choices || !plane->roles)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < map->layers.count; i++) {
        const tiled_layer *layer = &map->layers.items[i];
        /* Objects are things that a game moves, so they are no part of its background. */
        plane->choices[i] = (sprqi_layer_choice){
            .name = layer->about.name,
            .parent = layer->about.parent,
            .is_included = layer->is_switched_on && layer->about.kind != SPRQ_TILED_OBJECTS};
    }
    return SPRQ_OK;
}

void sprqi_tiled_plane_free(tiled_plane *plane) {
    sprqi_free(plane->choices);
    sprqi_free(plane->roles);
}

static bool plane_assign(tiled_plane *plane, const char *name, const char *suffix, unsigned roles) {
    size_t count = plane->map->layers.count;
    bool found = sprqi_layers_choose(plane->choices, count, name, suffix);
    for (size_t i = 0; i < count; i++)
        if (plane->choices[i].is_chosen)
            plane->roles[i] |= (uint8_t)roles;
    return found;
}

sprq_status sprqi_tiled_plane_assign(tiled_plane *plane, const char *name, unsigned roles,
                                     sprq_error *error) {
    return plane_assign(plane, name, "", roles)
               ? SPRQ_OK
               : sprqi_layers_lack(plane->choices, plane->map->layers.count, name, error);
}

/* As in SGDK's rescomp, a layer's companion only marks cells, and a pair stands in for a layer. */
static sprq_status plane_add_named(tiled_plane *plane, const char *name, sprq_error *error) {
    if (plane_assign(plane, name, "", TILED_IS_DRAWN)) {
        plane_assign(plane, name, " priority", TILED_GIVES_PRIORITY);
        plane_assign(plane, name, " prio", TILED_GIVES_PRIORITY);
        return SPRQ_OK;
    }
    if (plane_assign(plane, name, " low", TILED_IS_DRAWN) &&
        plane_assign(plane, name, " high", TILED_IS_DRAWN | TILED_GIVES_PRIORITY))
        return SPRQ_OK;
    return sprqi_layers_lack(plane->choices, plane->map->layers.count, name, error);
}

sprq_status sprqi_tiled_plane_add(tiled_plane *plane, const char *const *names, size_t count,
                                  sprq_error *error) {
    if (count == 0)
        plane_assign(plane, NULL, "", TILED_IS_DRAWN);
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(plane_add_named(plane, names[i], error));
    return SPRQ_OK;
}

sprq_size sprqi_tiled_level_size(const sprq_tiled *map) {
    return (sprq_size){.width = map->cells.width * map->about.tile_width,
                       .height = map->cells.height * map->about.tile_height};
}

sprq_status sprqi_tiled_draw_layers(const sprq_tiled *map, const char *const *names, size_t count,
                                    sprq_image *image, sprq_error *error) {
    tiled_plane plane;
    sprq_status status = sprqi_tiled_plane_create(map, &plane, error);
    if (status == SPRQ_OK)
        status = sprqi_tiled_plane_add(&plane, names, count, error);
    if (status == SPRQ_OK)
        status = sprqi_tiled_plane_draw(&plane, TILED_IS_DRAWN, image, error);
    sprqi_tiled_plane_free(&plane);
    return status;
}
