/* One handle for scene folders and Tiled maps. */
#include "io/scene/scene.h"

#include "base/memory.h"
#include "io/picture/kind.h"
#include "sprq/io/tiled.h"

static sprq_status load_map(sprq_scene *scene, const char *path, sprq_error *error) {
    if (scene->desc.scale != 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "%s: a map cannot be drawn at a scale",
                          path);
    sprq_tiled *map;
    sprq_tiled_info info;
    sprq_stage_desc desc = {.struct_size = sizeof desc, .tier = scene->desc.tier};
    SPRQI_TRY(sprq_tiled_load(path, &map, error));
    sprq_status status = sprq_tiled_get_info(map, &info, error);
    if (status == SPRQ_OK)
        status = sprq_tiled_create_stage(map, &desc, &scene->stage, error);
    sprq_tiled_destroy(map);
    SPRQI_TRY(sprqi_error_at(error, status, "%s", path));
    scene->size = (sprq_size){info.width, info.height};
    return sprq_stage_set_time(scene->stage, scene->desc.time, error);
}

static void before_line(sprq_stage *stage, int line, void *user) {
    (void)stage, (void)line, (void)user;
}

sprq_status sprq_scene_load(const char *path, const sprq_scene_desc *desc, sprq_scene **scene,
                            sprq_error *error) {
    sprq_scene_desc given;
    SPRQI_REQUIRE(scene, error);
    *scene = NULL;
    SPRQI_REQUIRE(path, error);
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    sprqi_picture_kind kind;
    SPRQI_TRY(sprqi_picture_kind_at(path, &kind, error));
    if (kind != SPRQI_NO_PICTURE && kind != SPRQI_PICTURE_TILED)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is a picture, not a scene or a map", path);
    sprq_scene *loaded = SPRQI_NEW(sprq_scene, 1);
    if (!loaded)
        return SPRQI_NO_MEMORY(error);
    loaded->desc = given;
    loaded->desc.scale = given.scale ? given.scale : 1;
    sprq_status status = kind == SPRQI_PICTURE_TILED ? load_map(loaded, path, error)
                                                     : sprqi_scene_load_folder(loaded, path, error);
    if (status == SPRQ_OK)
        *scene = loaded;
    else
        sprq_scene_destroy(loaded);
    return status;
}

void sprq_scene_destroy(sprq_scene *scene) {
    if (!scene)
        return;
    sprq_stage_destroy(scene->stage);
    sprq_console_destroy(scene->console);
    for (int i = 0; i < SPRQI_SCENE_MEMORIES; i++) {
        sprqi_free(scene->memories[i]);
        sprqi_free(scene->originals[i]);
    }
    sprqi_free(scene->writes);
    sprqi_free(scene);
}

sprq_size sprq_scene_size(const sprq_scene *scene) {
    if (!scene)
        return (sprq_size){0, 0};
    return (sprq_size){scene->size.width * scene->desc.scale,
                       scene->size.height * scene->desc.scale};
}

sprq_console_flags sprq_scene_get_flags(const sprq_scene *scene) {
    return sprq_console_get_flags(scene ? scene->console : NULL);
}

sprq_status sprq_scene_draw(sprq_scene *scene, const sprq_image *image, bool by_line,
                            sprq_error *error) {
    SPRQI_REQUIRE(scene, error);
    if (!scene->stage)
        return sprqi_scene_draw_folder(scene, image, by_line, error);
    return by_line ? sprq_stage_draw_lines(scene->stage, image, before_line, NULL, error)
                   : sprq_stage_draw(scene->stage, image, error);
}
