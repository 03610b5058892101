/* Before 1.2, Tiled's JSON kept properties and tiles in objects, by name and by number. */
#include "io/tiled/reader.h"

/* Both take the reference to `value`. */
static void put(tiled_reader *reader, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0)
        TILED_NO_MEMORY(reader);
}

static void append(tiled_reader *reader, json_t *list, json_t *value) {
    if (json_array_append_new(list, value) != 0)
        TILED_NO_MEMORY(reader);
}

static void list_properties(tiled_reader *reader, json_t *owner, json_t *values, json_t *types) {
    json_t *list = json_array(), *value;
    const char *name;
    json_object_foreach(values, name, value) {
        json_t *property = json_object(), *type = json_object_get(types, name);
        put(reader, property, "name", json_string(name));
        put(reader, property, "value", json_incref(value));
        if (type)
            put(reader, property, "type", json_incref(type));
        append(reader, list, property);
    }
    put(reader, owner, "properties", list);
}

static void list_tiles(tiled_reader *reader, json_t *tileset) {
    json_t *tiles = json_object_get(tileset, "tiles"), *item;
    json_t *types = json_object_get(tileset, "tilepropertytypes");
    const char *id;
    tiles = tiles ? json_incref(tiles) : json_object();
    json_object_foreach(json_object_get(tileset, "tileproperties"), id, item) {
        if (!json_is_object(json_object_get(tiles, id)))
            put(reader, tiles, id, json_object());
        list_properties(reader, json_object_get(tiles, id), item, json_object_get(types, id));
    }
    json_t *list = json_array();
    json_object_foreach(tiles, id, item) {
        if (json_is_object(item))
            put(reader, item, "id", json_string(id));
        append(reader, list, json_incref(item));
    }
    put(reader, tileset, "tiles", list);
    json_decref(tiles);
}

void sprqi_tiled_update_json(tiled_reader *reader, json_t *node) {
    json_t *properties = json_object_get(node, "properties"),
           *tiles = json_object_get(node, "tiles");
    if (json_is_object(properties))
        list_properties(reader, node, properties, json_object_get(node, "propertytypes"));
    if (json_is_object(tiles) || (!tiles && json_object_get(node, "tileproperties")))
        list_tiles(reader, node);
    json_object_del(node, "propertytypes");
    json_object_del(node, "tileproperties");
    json_object_del(node, "tilepropertytypes");
}
