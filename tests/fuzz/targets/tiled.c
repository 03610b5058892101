/* Tiled's maps, tilesets and templates, in XML and JSON. */
#include "fuzz/target.h"

static void read_properties(trial *t, const sprq_tiled *map, sprq_tiled_range range) {
    sprq_tiled_property property;
    for (int i = range.first; i < range.first + range.count; i++) {
        REQUIRE(sprq_tiled_get_property(map, i, &property, NULL) == SPRQ_OK);
        keep_text(t, property.name);
        keep_text(t, property.type);
        keep_text(t, property.text);
    }
}

static void read_objects(trial *t, const sprq_tiled *map, int count) {
    sprq_tiled_object object;
    sprq_tiled_tile tile;
    sprq_tiled_point point;
    for (int i = 0; i < count; i++) {
        REQUIRE(sprq_tiled_get_object(map, i, &object, NULL) == SPRQ_OK);
        keep_text(t, object.name);
        keep_text(t, object.class_name);
        keep_text(t, object.text);
        read_properties(t, map, object.properties);
        for (int n = 0; n < object.points.count; n++)
            REQUIRE(sprq_tiled_get_point(map, object.points.first + n, &point, NULL) == SPRQ_OK);
        if (sprq_tiled_get_tile(map, object.gid, &tile, NULL) == SPRQ_OK)
            read_properties(t, map, tile.properties);
    }
}

static void read_layers(trial *t, const sprq_tiled *map, int count) {
    sprq_tiled_layer layer;
    for (int i = 0; i < count; i++) {
        REQUIRE(sprq_tiled_get_layer(map, i, &layer, NULL) == SPRQ_OK);
        keep_text(t, layer.name);
        keep(t, layer.cells.data, layer.cells.size);
        read_properties(t, map, layer.properties);
    }
}

static void draw(trial *t, const sprq_tiled *map, int width, int height, uint32_t time) {
    sprq_stage_desc desc = {sizeof desc, .width = width, .height = height};
    sprq_stage *stage;
    sprq_image image;
    if (!ok(t, sprq_tiled_create_stage(map, &desc, &stage, &t->error)))
        return;
    if (ok(t, sprq_stage_set_time(stage, time, &t->error)) &&
        ok(t, sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image,
                                &t->error))) {
        ok(t, sprq_stage_draw(stage, &image, &t->error));
        keep_image(t, &image);
    }
    sprq_stage_destroy(stage);
}

static void export_level(trial *t, const sprq_tiled *map, const sprq_tiled_info *info,
                         bool has_planes) {
    static const char *const fields[] = {"class", "x", "height", "tile", "a=1"};
    sprq_tiled_export_desc desc = {.struct_size = sizeof desc, .collision_bits = 16};
    sprq_tiled_layer layer;
    sprq_tiled_level level;
    const char *front = NULL, *objects = NULL;
    for (int i = 0; sprq_tiled_get_layer(map, i, &layer, NULL) == SPRQ_OK; i++)
        if (layer.kind == SPRQ_TILED_OBJECTS)
            objects = layer.name;
        else if (layer.kind == SPRQ_TILED_TILES)
            front = layer.name;
    if (!front || (int64_t)info->width * info->height > MOST_PIXELS)
        return;
    desc.collision_layer = front;
    desc.collision_property = info->layer_count % 2 ? "a=0" : NULL;
    const sprq_plane planes[] = {{.name = front},
                                 {.name = "b", .layers = &front, .layer_count = 1}};
    if (has_planes) {
        desc.planes = planes;
        desc.plane_count = SPRQI_COUNT(planes);
    } else {
        desc.layers = desc.priority_layers = &front;
        desc.layer_count = desc.priority_layer_count = 1;
    }
    desc.object_layers = &objects;
    desc.object_layer_count = objects != NULL;
    desc.object_fields = fields;
    desc.object_field_count = objects ? SPRQI_COUNT(fields) : 0;
    if (!ok(t, sprq_tiled_export(map, &desc, &level, &t->error)))
        return;
    for (size_t i = 0; i < level.part_count; i++)
        keep(t, level.parts[i].content.data, level.parts[i].content.size);
    trial_path prefix = path_of(t, "level");
    sprq_output_desc output = {.struct_size = sizeof output,
                               .prefix = prefix.text,
                               .format = SPRQ_OUTPUT_C,
                               .constants = level.constants,
                               .constant_count = level.constant_count};
    ok(t, sprq_output_write(&output, level.parts, level.part_count, &t->error));
    sprq_tiled_level_free(&level);
}

static void load_as_picture(trial *t, const char *path) {
    sprq_load_desc desc = {.struct_size = sizeof desc, .max_pixels = MOST_PIXELS};
    sprq_image image;
    if (ok(t, sprq_image_load(path, &desc, &image, &t->error)))
        keep_image(t, &image);
}

void fuzz_tiled(trial *t) {
    int width = 1 + (int)take_byte(t), height = 1 + (int)take_byte(t);
    uint32_t time = take_word(t);
    sprq_tiled *map;
    sprq_tiled_info info;
    trial_path path = take_folder(t);
    if (!ok(t, sprq_tiled_load(path.text, &map, &t->error)))
        return;
    REQUIRE(sprq_tiled_get_info(map, &info, NULL) == SPRQ_OK);
    read_properties(t, map, info.properties);
    read_layers(t, map, info.layer_count);
    read_objects(t, map, info.object_count);
    draw(t, map, width, height, time);
    export_level(t, map, &info, time % 2);
    sprq_tiled_destroy(map);
    if (time % 2)
        load_as_picture(t, path.text);
}
