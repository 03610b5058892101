/* Objects, and the templates that they start from. */
#include "io/tiled/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* An object's own fields, and those of its template, if it has one. */
typedef struct object_source {
    const json_t *own, *base;
    uint32_t base_gid;
} object_source;

static const json_t *object_holder(object_source source, const char *key) {
    return json_object_get(source.own, key) ? source.own : source.base;
}

static uint32_t object_gid(tiled_reader *reader, const json_t *object, uint32_t otherwise) {
    return (uint32_t)sprqi_tiled_whole(reader, json_object_get(object, "gid"), "gid", 0, UINT32_MAX,
                                       otherwise);
}

static object_source object_open_template(tiled_reader *reader, const json_t *own) {
    object_source source = {.own = own};
    const char *path = sprqi_tiled_locate(reader, sprqi_tiled_text(reader, own, "template"));
    const json_t *template = *path ? sprqi_tiled_open(reader, path, "template") : NULL;
    if (!template)
        return source;
    source.base = json_object_get(template, "object");
    if (!source.base)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "the template has no object");
    uint32_t gid = object_gid(reader, source.base, 0);
    if (gid != 0 && !reader->is_in_tileset) {
        const char *map_path = reader->path;
        reader->path = path;
        source.base_gid = sprqi_tiled_adopt_gid(reader, json_object_get(template, "tileset"), gid);
        reader->path = map_path;
    }
    TILED_ERROR_AT(reader, "%s", path);
    return source;
}

static void object_add_point(tiled_reader *reader, const json_t *x, const json_t *y) {
    const double most = TILED_MAX_DISTANCE, required = 2 * most;
    sprq_tiled_point point = {sprqi_tiled_number(reader, x, "a point's x", -most, most, required),
                              sprqi_tiled_number(reader, y, "a point's y", -most, most, required)};
    (void)TILED_ADD(reader, points, SPRQ_TILED_MAX_ITEMS, point);
}

/* XML writes points as "x,y x,y". */
static void object_parse_points(tiled_reader *reader, const char *text) {
    for (text += strspn(text, " "); *text && !TILED_FAILED(reader); text += strspn(text, " ")) {
        json_t *coordinates[2];
        for (int axis = 0; axis < 2; axis++) {
            size_t length = strcspn(text, ", ");
            coordinates[axis] = json_stringn(text, length);
            if (!coordinates[axis])
                TILED_NO_MEMORY(reader);
            text += length + (text[length] == ',');
        }
        object_add_point(reader, coordinates[0], coordinates[1]);
        json_decref(coordinates[0]);
        json_decref(coordinates[1]);
    }
}

static sprq_tiled_range object_read_points(tiled_reader *reader, const json_t *holder,
                                           const char *key) {
    int first = (int)reader->map->points.count;
    const char *text = json_string_value(json_object_get(holder, key));
    const json_t *point;
    if (text) {
        object_parse_points(reader, text);
    } else {
        TILED_EACH(reader, holder, key, point) {
            object_add_point(reader, json_object_get(point, "x"), json_object_get(point, "y"));
        }
    }
    return (sprq_tiled_range){first, (int)reader->map->points.count - first};
}

/* Says whether `holder` gives a shape. */
static bool object_read_shape(tiled_reader *reader, const json_t *holder,
                              sprq_tiled_object *object) {
    static const char *const keys[] = {
        [SPRQ_TILED_ELLIPSE] = "ellipse",   [SPRQ_TILED_CAPSULE] = "capsule",
        [SPRQ_TILED_POINT] = "point",       [SPRQ_TILED_POLYGON] = "polygon",
        [SPRQ_TILED_POLYLINE] = "polyline", [SPRQ_TILED_TEXT] = "text"};
    for (sprq_tiled_shape shape = SPRQ_TILED_ELLIPSE; shape <= SPRQ_TILED_TEXT; shape++) {
        const json_t *mark = json_object_get(holder, keys[shape]);
        if (!mark || json_is_false(mark))
            continue;
        object->shape = shape;
        if (shape == SPRQ_TILED_TEXT)
            object->text = sprqi_tiled_text(reader, mark, "text");
        if (shape == SPRQ_TILED_POLYGON || shape == SPRQ_TILED_POLYLINE)
            object->points = object_read_points(reader, holder, keys[shape]);
        return true;
    }
    return false;
}

static void object_take_tile(tiled_reader *reader, sprq_tiled_object *object) {
    int index = sprqi_tiled_tile_by_gid(reader->map, object->gid);
    if (index < 0) {
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "no tileset has gid %" PRIu32,
                   object->gid & SPRQ_TILED_GID_MASK);
        return;
    }
    const sprq_tiled_tile *tile = &reader->map->tiles.items[index].about;
    object->shape = SPRQ_TILED_TILE;
    if (!*object->class_name)
        object->class_name = tile->class_name;
    if (object->width == 0)
        object->width = tile->width;
    if (object->height == 0)
        object->height = tile->height;
}

/* As in Tiled, an object replaces its template's size only with a whole one. */
static const json_t *object_size_holder(tiled_reader *reader, object_source source) {
    bool is_whole = sprqi_tiled_real(reader, source.own, "width", 0) > 0 &&
                    sprqi_tiled_real(reader, source.own, "height", 0) > 0;
    return is_whole || !source.base ? source.own : source.base;
}

static void object_read(tiled_reader *reader, const json_t *own) {
    object_source source = object_open_template(reader, own);
    const char *class_name = sprqi_tiled_class(reader, own);
    const json_t *sized = object_size_holder(reader, source);
    sprq_tiled_object object = {
        .name = sprqi_tiled_text(reader, object_holder(source, "name"), "name"),
        .class_name = *class_name ? class_name : sprqi_tiled_class(reader, source.base),
        .text = "",
        .id = sprqi_tiled_int(reader, own, "id", 0, INT_MAX, 0),
        .gid = object_gid(reader, own, source.base_gid),
        .visible = sprqi_tiled_flag(reader, object_holder(source, "visible"), "visible", true),
        .x = sprqi_tiled_real(reader, own, "x", 0),
        .y = sprqi_tiled_real(reader, own, "y", 0),
        .width = sprqi_tiled_real(reader, sized, "width", 0),
        .height = sprqi_tiled_real(reader, sized, "height", 0),
        .opacity = sprqi_tiled_opacity(reader, object_holder(source, "opacity")),
        .rotation = sprqi_tiled_real(reader, object_holder(source, "rotation"), "rotation", 0),
        .properties = sprqi_tiled_read_properties(reader, own, source.base)};
    if (reader->is_in_tileset || (object.gid & SPRQ_TILED_GID_MASK) == 0)
        object.gid = 0;
    if (object.gid != 0)
        object_take_tile(reader, &object);
    else if (!object_read_shape(reader, own, &object))
        object_read_shape(reader, source.base, &object);
    (void)TILED_ADD(reader, objects, SPRQ_TILED_MAX_ITEMS, object);
    TILED_ERROR_AT(reader, "object %d", object.id);
}

/* A template's tileset brings objects of its own, which must not land amid the layer's. */
static void objects_open_templates(tiled_reader *reader, const json_t *layer) {
    const json_t *own;
    TILED_EACH(reader, layer, "objects", own) {
        object_open_template(reader, own);
    }
}

sprq_tiled_range sprqi_tiled_read_objects(tiled_reader *reader, const json_t *layer) {
    objects_open_templates(reader, layer);
    int first = (int)reader->map->objects.count;
    const json_t *own;
    TILED_EACH(reader, layer, "objects", own) {
        object_read(reader, own);
    }
    return (sprq_tiled_range){first, (int)reader->map->objects.count - first};
}
