#include "sprq/jcap.h"

#include "io/scene/scene.h"

static sprq_status load(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_jcap_desc desc = {
        .struct_size = sizeof desc, .map_columns = 56, .map_rows = 34, .late_parallax = true};
    const struct {
        const char *key;
        int *value;
    } sizes[] = {{"width", &desc.width},
                 {"height", &desc.height},
                 {"map_columns", &desc.map_columns},
                 {"map_rows", &desc.map_rows}};
    for (size_t i = 0; i < SPRQI_COUNT(sizes); i++)
        if (sprqi_json_get(root, sizes[i].key))
            SPRQI_TRY(sprqi_json_get_int(root, sizes[i].key, 1, 4096, sizes[i].value, error));

    size_t map_size = (size_t)desc.map_columns * desc.map_rows * 2;
    const struct {
        const char *name;
        size_t size;
        sprq_bytes *content;
    } files[] = {{"tiles.bin", SPRQ_JCAP_TILES_SIZE, &desc.tiles},
                 {"cells.bin", SPRQ_JCAP_CELLS_SIZE, &desc.cells},
                 {"tile_palettes.bin", 4096, &desc.tile_palettes},
                 {"sprite_palettes.bin", 128, &desc.sprite_palettes},
                 {"map.bin", map_size, &desc.map},
                 {"sat.bin", SPRQ_JCAP_SAT_SIZE, &desc.sat},
                 {"parallax.bin", 232, &desc.parallax}};
    for (size_t i = 0; i < SPRQI_COUNT(files); i++)
        SPRQI_TRY(sprqi_scene_file(scene, files[i].name, files[i].size, files[i].content, error));
    return sprq_jcap_create(&desc, &scene->console, error);
}

static const char *const keys[] = {SPRQI_SCENE_KEYS, "width", "height", "map_columns", "map_rows"};

const sprqi_scene_kind sprqi_jcap_scenes = {
    .name = "jcap", .keys = SPRQI_SCENE_NAMES(keys), .load = load};
