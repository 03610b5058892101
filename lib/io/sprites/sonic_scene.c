#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "sprq/io/sprites.h"

enum { MAX_CHILDREN = UINT16_MAX, MAX_MAPPINGS = 1 << 24 };

/* Scripts that write scenes are apt to put true and false for 1 and 0. */
static sprq_status read_number(const json_t *value, const char *name, int64_t most, int64_t *number,
                               sprq_error *error) {
    *number = json_is_true(value);
    return json_is_boolean(value) ? SPRQ_OK
                                  : sprqi_json_integer(value, name, 0, most, number, error);
}

/* Reads [x, y], or with a `length` of 3 [x, y, frame]. */
static sprq_status read_point(const json_t *value, const char *name, size_t length,
                              int64_t numbers[3], sprq_error *error) {
    static const char *const parts[] = {"x", "y", "frame"};
    SPRQI_TRY(sprqi_json_expect(value, name, JSON_ARRAY, error));
    if (json_array_size(value) != length)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s must be %s", name,
                          length == 3 ? "[x, y, frame]" : "[x, y]");
    for (size_t i = 0; i < length; i++) {
        sprq_status status = read_number(json_array_get(value, i), parts[i],
                                         i < 2 ? UINT16_MAX : UINT8_MAX, &numbers[i], error);
        SPRQI_TRY(sprqi_error_at(error, status, "%s", name));
    }
    return SPRQ_OK;
}

static sprq_status read_camera(const json_t *value, const char *name, uint16_t *x, uint16_t *y,
                               sprq_error *error) {
    int64_t numbers[3] = {0};
    SPRQI_TRY(read_point(value, name, 2, numbers, error));
    *x = (uint16_t)numbers[0];
    *y = (uint16_t)numbers[1];
    return SPRQ_OK;
}

static sprq_status read_children(const json_t *list, sprq_sonic_object *parent,
                                 sprq_sonic_scene *scene, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(list, "children", JSON_ARRAY, error));
    size_t count = json_array_size(list);
    if (count > SPRQ_SONIC_MAX_CHILDREN)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it has %zu children, but a record has room for %d", count,
                          SPRQ_SONIC_MAX_CHILDREN);
    if (scene->child_count + count > MAX_CHILDREN)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the scene has over %d children", MAX_CHILDREN);
    parent->first_child = (uint16_t)scene->child_count;
    parent->child_count = (uint16_t)count;
    for (size_t i = 0; i < count; i++) {
        int64_t numbers[3] = {0};
        SPRQI_TRY(read_point(json_array_get(list, i), "a child", 3, numbers, error));
        scene->children[scene->child_count++] = (sprq_sonic_child){
            .x = (uint16_t)numbers[0], .y = (uint16_t)numbers[1], .frame = (uint8_t)numbers[2]};
    }
    return SPRQ_OK;
}

static sprq_status read_object(const json_t *value, sprq_sonic_object *object,
                               sprq_sonic_scene *scene, sprq_error *error) {
    enum { X, Y, WIDTH, HEIGHT, FLAGS, FRAME, ART_TILE, PRIORITY, MAPPINGS, CHILDREN };
    static const struct {
        const char *key;
        int64_t most;
    } fields[] = {{"x", UINT16_MAX},        {"y", UINT16_MAX},        {"width", UINT8_MAX},
                  {"height", UINT8_MAX},    {"flags", UINT8_MAX},     {"frame", UINT8_MAX},
                  {"art_tile", UINT16_MAX}, {"priority", UINT16_MAX}, {"mappings", UINT32_MAX},
                  {"children", 0}};
    int64_t n[CHILDREN];
    SPRQI_TRY(sprqi_json_check_keys(value, SPRQI_NAMES(fields), error));
    for (int i = 0; i < CHILDREN; i++)
        SPRQI_TRY(read_number(sprqi_json_get(value, fields[i].key), fields[i].key, fields[i].most,
                              &n[i], error));
    *object = (sprq_sonic_object){.x = n[X],
                                  .y = n[Y],
                                  .width = n[WIDTH],
                                  .height = n[HEIGHT],
                                  .flags = n[FLAGS],
                                  .frame = n[FRAME],
                                  .art_tile = n[ART_TILE],
                                  .priority = n[PRIORITY],
                                  .mappings = n[MAPPINGS]};
    const json_t *children = sprqi_json_get(value, "children");
    return children ? read_children(children, object, scene, error) : SPRQ_OK;
}

static sprq_status read_objects(const json_t *list, sprq_sonic_scene *scene, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(list, "objects", JSON_ARRAY, error));
    size_t count = scene->object_count = json_array_size(list);
    scene->objects = SPRQI_NEW(sprq_sonic_object, count);
    scene->children =
        SPRQI_NEW(sprq_sonic_child, SPRQI_MIN(count * SPRQ_SONIC_MAX_CHILDREN, MAX_CHILDREN));
    if (!scene->objects || !scene->children)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        sprq_status status = read_object(json_array_get(list, i), &scene->objects[i], scene, error);
        SPRQI_TRY(sprqi_error_at(error, status, "object %zu", i));
    }
    return SPRQ_OK;
}

static sprq_status read_view(const json_t *root, sprq_sonic_view *view, sprq_error *error) {
    int y_wrap = UINT16_MAX;
    if (sprqi_json_get(root, "y_wrap"))
        SPRQI_TRY(sprqi_json_get_int(root, "y_wrap", 0, UINT16_MAX, &y_wrap, error));
    view->y_wrap = (uint16_t)y_wrap;
    const json_t *backgrounds = sprqi_json_get(root, "background_cameras");
    if (backgrounds && json_array_size(backgrounds) != 2)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "background_cameras must be [[x, y], [x, y]]");
    if (backgrounds) {
        SPRQI_TRY(read_camera(json_array_get(backgrounds, 0), "a background camera",
                              &view->background_x, &view->background_y, error));
        SPRQI_TRY(read_camera(json_array_get(backgrounds, 1), "a background camera",
                              &view->background2_x, &view->background2_y, error));
    }
    return read_camera(sprqi_json_get(root, "camera"), "camera", &view->camera_x, &view->camera_y,
                       error);
}

static sprq_status read_scene(const json_t *root, sprq_sonic_scene *scene, sprq_error *error) {
    static const char *const keys[] = {"system",   "game",    "camera", "background_cameras",
                                       "y_wrap",   "objects", "about",  "credit",
                                       "expected", "agreed"};
    const char *system, *games[SPRQ_SONIC_GAME_COUNT];
    SPRQI_TRY(sprqi_json_expect(root, "the scene", JSON_OBJECT, error));
    SPRQI_TRY(sprqi_json_get_string(root, "system", &system, error));
    if (!sprqi_same_name(system, "sonic"))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "system is \"%s\", but only \"sonic\" scenes have objects", system);
    SPRQI_TRY(sprqi_json_check_keys(root, SPRQI_NAMES(keys), error));

    int game;
    for (game = 0; game < SPRQ_SONIC_GAME_COUNT; game++)
        games[game] = sprq_sonic_game_name(game);
    SPRQI_TRY(
        sprqi_json_choice(sprqi_json_get(root, "game"), "game", SPRQI_NAMES(games), &game, error));
    scene->game = game;
    SPRQI_TRY(read_view(root, &scene->view, error));
    return read_objects(sprqi_json_get(root, "objects"), scene, error);
}

sprq_status sprq_sonic_scene_load(const char *path, sprq_sonic_scene *scene, sprq_error *error) {
    SPRQI_REQUIRE(path, error);
    SPRQI_REQUIRE(scene, error);
    *scene = (sprq_sonic_scene){0};
    sprqi_path json, mappings;
    json_t *root;
    SPRQI_TRY(sprqi_path_of_file(path, "scene.json", &json, error));
    SPRQI_TRY(sprqi_path_beside(json.text, "mappings.bin", &mappings, error));
    SPRQI_TRY(sprqi_json_load(json.text, &root, error));
    sprq_status status = sprqi_error_at(error, read_scene(root, scene, error), "%s", json.text);
    json_decref(root);
    if (status == SPRQ_OK)
        status = sprqi_file_read_as(SPRQI_FILE_MEMBER, mappings.text, MAX_MAPPINGS,
                                    &scene->mappings, error);
    if (status != SPRQ_OK)
        sprq_sonic_scene_free(scene);
    return status;
}

void sprq_sonic_scene_free(sprq_sonic_scene *scene) {
    if (!scene)
        return;
    sprqi_free(scene->objects);
    sprqi_free(scene->children);
    sprq_blob_free(&scene->mappings);
    *scene = (sprq_sonic_scene){0};
}
