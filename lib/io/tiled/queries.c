/* Reading a loaded map. */
#include "base/error.h"
#include "io/tiled/model.h"

#include <inttypes.h>
#include <string.h>

static sprq_status check_index(const char *kind, int index, size_t count, const void *result,
                               sprq_error *error) {
    SPRQI_REQUIRE(result, error);
    if (index < 0 || (size_t)index >= count)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "there is no %s %d: the map has %zu", kind,
                          index, count);
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_info(const sprq_tiled *map, sprq_tiled_info *info, sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_REQUIRE(info, error);
    *info = map->about;
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_file(const sprq_tiled *map, int index, const char **path,
                                sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("file", index, map->files.count, path, error));
    *path = map->files.items[index];
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_layer(const sprq_tiled *map, int index, sprq_tiled_layer *layer,
                                 sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("layer", index, map->layers.count, layer, error));
    *layer = map->layers.items[index].about;
    return SPRQ_OK;
}

sprq_status sprq_tiled_find_layer(const sprq_tiled *map, const char *name, int *index,
                                  sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_REQUIRE(name, error);
    SPRQI_REQUIRE(index, error);
    for (size_t i = 0; i < map->layers.count; i++)
        if (strcmp(map->layers.items[i].about.name, name) == 0) {
            *index = (int)i;
            return SPRQ_OK;
        }
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the map has no layer called \"%.100s\"", name);
}

sprq_status sprq_tiled_get_cell(const sprq_tiled *map, int layer, int column, int row,
                                uint32_t *gid, sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("layer", layer, map->layers.count, gid, error));
    const tiled_layer *found = &map->layers.items[layer];
    int64_t x = (int64_t)column - found->about.column, y = (int64_t)row - found->about.row;
    bool inside = x >= 0 && x < found->about.columns && y >= 0 && y < found->about.rows;
    *gid = inside ? found->cells[y * found->about.columns + x] : 0;
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_tileset(const sprq_tiled *map, int index, sprq_tiled_tileset *tileset,
                                   sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("tileset", index, map->tilesets.count, tileset, error));
    *tileset = map->tilesets.items[index].about;
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_tile(const sprq_tiled *map, uint32_t gid, sprq_tiled_tile *tile,
                                sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_REQUIRE(tile, error);
    int index = sprqi_tiled_tile_by_gid(map, gid);
    if (index < 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "no tileset has gid %" PRIu32,
                          gid & SPRQ_TILED_GID_MASK);
    *tile = map->tiles.items[index].about;
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_object(const sprq_tiled *map, int index, sprq_tiled_object *object,
                                  sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("object", index, map->objects.count, object, error));
    *object = map->objects.items[index];
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_point(const sprq_tiled *map, int index, sprq_tiled_point *point,
                                 sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("point", index, map->points.count, point, error));
    *point = map->points.items[index];
    return SPRQ_OK;
}

sprq_status sprq_tiled_get_property(const sprq_tiled *map, int index, sprq_tiled_property *property,
                                    sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    SPRQI_TRY(check_index("property", index, map->properties.count, property, error));
    *property = map->properties.items[index];
    return SPRQ_OK;
}
