#include "sprq/jcap.h"

#include "io/scene/scene.h"

enum { TILES, CELLS, TILE_PALETTES, SPRITE_PALETTES, MAP, SAT, PARALLAX };

static const sprqi_scene_memory memories[] = {
    {.name = "tiles", .file = "tiles.bin", .size = SPRQ_JCAP_TILES_SIZE},
    {.name = "cells", .file = "cells.bin", .size = SPRQ_JCAP_CELLS_SIZE},
    {.name = "tile_palettes", .file = "tile_palettes.bin", .size = 4096},
    {.name = "sprite_palettes", .file = "sprite_palettes.bin", .size = 128},
    {.name = "map", .file = "map.bin"},
    {.name = "sat", .file = "sat.bin", .size = SPRQ_JCAP_SAT_SIZE},
    {.name = "parallax", .file = "parallax.bin", .size = 232}};

static const char *const keys[] = {"width", "height", "map_columns", "map_rows"};

static sprq_status read_sizes(const json_t *root, sprq_jcap_desc *desc, sprq_error *error) {
    int *const sizes[] = {&desc->width, &desc->height, &desc->map_columns, &desc->map_rows};
    desc->map_columns = 56;
    desc->map_rows = 34;
    for (size_t i = 0; i < SPRQI_COUNT(keys); i++)
        if (sprqi_json_get(root, keys[i]))
            SPRQI_TRY(sprqi_json_get_int(root, keys[i], 1, 4096, sizes[i], error));
    return SPRQ_OK;
}

static sprq_status measure(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_jcap_desc desc = {0};
    SPRQI_TRY(read_sizes(root, &desc, error));
    scene->sizes[MAP] = (size_t)desc.map_columns * desc.map_rows * 2;
    return SPRQ_OK;
}

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_jcap_desc desc = {.struct_size = sizeof desc,
                           .tiles = sprqi_scene_bytes(scene, TILES),
                           .cells = sprqi_scene_bytes(scene, CELLS),
                           .map = sprqi_scene_bytes(scene, MAP),
                           .sat = sprqi_scene_bytes(scene, SAT),
                           .tile_palettes = sprqi_scene_bytes(scene, TILE_PALETTES),
                           .sprite_palettes = sprqi_scene_bytes(scene, SPRITE_PALETTES),
                           .parallax = sprqi_scene_bytes(scene, PARALLAX),
                           .late_parallax = true};
    SPRQI_TRY(read_sizes(root, &desc, error));
    return sprq_jcap_create(&desc, &scene->console, error);
}

const sprqi_scene_kind sprqi_jcap_scenes = {.name = "jcap",
                                            .further_keys = SPRQI_SCENE_NAMES(keys),
                                            .memories = SPRQI_SCENE_NAMES(memories),
                                            .measure = measure,
                                            .create = create};
