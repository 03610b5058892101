/* A course as a glTF 2.0 scene: an object for each display list, and one for each thing placed. */
#include "io/course/course.h"

#include <stdio.h>

/* A vertex in the mesh file: floats for x, y, z, then u, v, then r, g, b, a. */
enum { GLTF_FLOAT = 5126, GLTF_ARRAY_BUFFER = 34962, GLTF_STRIDE = 9 * 4 };
enum { GLTF_REPEAT = 10497, GLTF_MIRROR = 33648, GLTF_CLAMP = 33071 };
enum { RENDER_CUT_OUT = 0x1000, RENDER_BLEND = 0x4000 };

typedef struct gltf {
    const course_data *course;
    json_t *root, *material_numbers;
    sprqi_builder vertices;
    bool failed;
} gltf;

/* Takes `item`, and returns its number in the top-level list called `key`. */
static int add(gltf *model, const char *key, json_t *item) {
    if (!json_object_get(model->root, key))
        json_object_set_new(model->root, key, json_array());
    json_t *list = json_object_get(model->root, key);
    model->failed |= json_array_append_new(list, item) != 0;
    return (int)json_array_size(list) - 1;
}

static void set(gltf *model, json_t *object, const char *key, json_t *value) {
    model->failed |= json_object_set_new(object, key, value) != 0;
}

static const course_texture *texture_of(const gltf *model, const sprq_f3dex_triangle *triangle) {
    return triangle->texture.width
               ? sprqi_course_texture_at(model->course, triangle->texture.address)
               : NULL;
}

/* Materials are unlit, since the colours of the vertices are the lighting. */
static int material_of(gltf *model, const sprq_f3dex_triangle *triangle) {
    static const int wraps[] = {GLTF_REPEAT, GLTF_MIRROR, GLTF_CLAMP};
    const course_texture *texture = texture_of(model, triangle);
    sprq_f3dex_wrap s = triangle->texture.wrap_s, t = triangle->texture.wrap_t;
    uint32_t mode = triangle->render_mode; /* 0 where code sets it, so holes must show */
    const char *alpha = mode & RENDER_BLEND              ? "BLEND"
                        : !mode || mode & RENDER_CUT_OUT ? "MASK"
                                                         : "OPAQUE";
    char name[COURSE_NAME_SIZE + 16]; /* it has a letter for how each axis wraps */
    if (texture)
        snprintf(name, sizeof name, "%s %c%c %s", strchr(texture->file, '/') + 1, "rmc"[s],
                 "rmc"[t], alpha);
    else
        snprintf(name, sizeof name, "untextured %s", alpha);
    const json_t *known = json_object_get(model->material_numbers, name);
    if (known)
        return (int)json_integer_value(known);

    json_t *surface = json_pack("{si}", "metallicFactor", 0);
    if (texture) {
        int sampler =
            add(model, "samplers", json_pack("{si si}", "wrapS", wraps[s], "wrapT", wraps[t]));
        int source = (int)(texture - model->course->textures);
        int index =
            add(model, "textures", json_pack("{si si}", "sampler", sampler, "source", source));
        set(model, surface, "baseColorTexture", json_pack("{si}", "index", index));
    }
    int number = add(model, "materials",
                     json_pack("{ss so ss sb s{s{}}}", "name", name, "pbrMetallicRoughness",
                               surface, "alphaMode", alpha, "doubleSided", true, "extensions",
                               "KHR_materials_unlit"));
    set(model, model->material_numbers, name, json_integer(number));
    return number;
}

/* glTF wants light, not sRGB. This cubic is within a fifth of a percent of the standard's curve. */
static float linear(uint8_t level) {
    float x = (float)level / 255;
    return level == 255 ? 1 : x * (0.012522878F + x * (0.682171111F + x * 0.305306011F));
}

static void add_vertex(gltf *model, const sprq_f3dex_triangle *triangle,
                       const course_texture *texture, const sprq_f3dex_vertex *vertex) {
    float values[] = {vertex->x,
                      vertex->y,
                      vertex->z,
                      0,
                      0,
                      linear(vertex->colour.r),
                      linear(vertex->colour.g),
                      linear(vertex->colour.b),
                      (float)vertex->colour.a / 255};
    if (texture) {
        const sprq_f3dex_texture *shape = &texture->shape;
        size_t skipped_rows = (triangle->texture.address - shape->address) /
                              sprq_texture_size(shape->format, shape->width, 1);
        values[3] = vertex->s / (float)shape->width;
        values[4] = (vertex->t + (float)skipped_rows) / (float)shape->height;
    }
    uint8_t *bytes = sprqi_builder_extend(&model->vertices, GLTF_STRIDE);
    for (size_t i = 0; bytes && i < SPRQI_COUNT(values); i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        sprqi_store_le32(bytes + 4 * i, bits);
    }
}

static json_t *accessor(size_t offset, size_t count, const char *type) {
    return json_pack("{si sI si sI ss}", "bufferView", 0, "byteOffset", (json_int_t)offset,
                     "componentType", GLTF_FLOAT, "count", (json_int_t)count, "type", type);
}

/* The triangles all have one material. */
static json_t *primitive(gltf *model, const sprq_f3dex_triangle *triangles, size_t count) {
    size_t start = model->vertices.size;
    const course_texture *texture = texture_of(model, triangles);
    int least[] = {INT16_MAX, INT16_MAX, INT16_MAX}, most[] = {INT16_MIN, INT16_MIN, INT16_MIN};
    for (size_t i = 0; i < 3 * count; i++) {
        const sprq_f3dex_vertex *vertex = course_corner(&triangles[i / 3], i % 3);
        const int position[] = {vertex->x, vertex->y, vertex->z};
        add_vertex(model, &triangles[i / 3], texture, vertex);
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = SPRQI_MIN(least[axis], position[axis]);
            most[axis] = SPRQI_MAX(most[axis], position[axis]);
        }
    }
    json_t *positions = accessor(start, 3 * count, "VEC3");
    set(model, positions, "min", json_pack("[iii]", least[0], least[1], least[2]));
    set(model, positions, "max", json_pack("[iii]", most[0], most[1], most[2]));
    int first = add(model, "accessors", positions);
    add(model, "accessors", accessor(start + 12, 3 * count, "VEC2"));
    add(model, "accessors", accessor(start + 20, 3 * count, "VEC4"));
    return json_pack("{s{si si si} si}", "attributes", "POSITION", first, "TEXCOORD_0", first + 1,
                     "COLOR_0", first + 2, "material", material_of(model, triangles));
}

/* Returns the mesh's number, or -1 if there are no triangles. */
static int add_mesh(gltf *model, const char *name, const sprq_f3dex_triangle *triangles,
                    size_t count) {
    if (count == 0)
        return -1;
    json_t *primitives = json_array();
    for (size_t start = 0, end; start < count; start = end) {
        int material = material_of(model, &triangles[start]);
        for (end = start + 1; end < count && material_of(model, &triangles[end]) == material;)
            end++;
        model->failed |= json_array_append_new(
                             primitives, primitive(model, triangles + start, end - start)) != 0;
    }
    return add(model, "meshes", json_pack("{ss so}", "name", name, "primitives", primitives));
}

static void add_node(gltf *model, json_t *name, int mesh, double x, double y, double z) {
    json_t *node = json_pack("{so s[fff]}", "name", name, "translation", x, y, z);
    if (mesh >= 0)
        set(model, node, "mesh", json_integer(mesh));
    json_t *scene = json_array_get(json_object_get(model->root, "scenes"), 0);
    model->failed |= json_array_append_new(json_object_get(scene, "nodes"),
                                           json_integer(add(model, "nodes", node))) != 0;
}

static void add_scenery(gltf *model, const course_triangles *scenery) {
    for (size_t start = 0, end; start < scenery->count; start = end) {
        uint32_t list = scenery->items[start].list;
        for (end = start + 1; end < scenery->count && scenery->items[end].list == list;)
            end++;
        char name[16];
        snprintf(name, sizeof name, "0x%08X", list);
        add_node(model, json_string(name),
                 add_mesh(model, name, scenery->items + start, end - start), 0, 0, 0);
    }
}

static void add_objects(gltf *model, const course_data *course) {
    const course_game *game = &course->game;
    for (size_t i = 0; i < course->profile.list_count; i++) {
        const course_list *list = &course->lists[i];
        if (!course_has_objects(list))
            continue;
        int mesh = add_mesh(model, list->profile->name, list->model.items, list->model.count);
        for (size_t n = 0; n < list->count; n++)
            add_node(model, json_sprintf("%s[%zu]", list->profile->name, n), mesh,
                     course_coordinate(game, list, n, 0), course_coordinate(game, list, n, 1),
                     course_coordinate(game, list, n, 2));
    }
    for (size_t i = 0; i < course->profile.sign_count; i++) {
        const course_sign *sign = &course->signs[i];
        add_node(model, json_sprintf("signs[%zu]", i),
                 add_mesh(model, "sign", sign->model.items, sign->model.count), sign->position[0],
                 sign->position[1], sign->position[2]);
    }
}

sprq_status sprqi_course_model(const course_data *course, sprq_blob *text, sprq_blob *meshes,
                               sprq_error *error) {
    gltf model = {.course = course, .material_numbers = json_object()};
    model.root = json_pack("{s{ss ss} s[s] si s[{ss s[]}]}", "asset", "version", "2.0", "generator",
                           "libsprq", "extensionsUsed", "KHR_materials_unlit", "scene", 0, "scenes",
                           "name", sprq_course_name(course->game.number), "nodes");
    for (size_t i = 0; i < course->texture_count; i++)
        add(&model, "images", json_pack("{ss}", "uri", course->textures[i].file));
    add_scenery(&model, &course->scenery);
    add_objects(&model, course);
    json_int_t size = (json_int_t)model.vertices.size;
    if (size > 0) {
        add(&model, "buffers", json_pack("{ss sI}", "uri", COURSE_MESH_FILE, "byteLength", size));
        add(&model, "bufferViews",
            json_pack("{si sI si si}", "buffer", 0, "byteLength", size, "byteStride", GLTF_STRIDE,
                      "target", GLTF_ARRAY_BUFFER));
    }
    model.vertices.failed |= model.failed;
    sprq_status status = sprqi_builder_finish(&model.vertices, meshes, error);
    if (status == SPRQ_OK)
        status = sprqi_json_format(model.root, text, error);
    json_decref(model.root);
    json_decref(model.material_numbers);
    return status;
}
