/* A table of objects: a row of 16-bit words for each, in the map's order. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "io/tiled/level.h"

typedef enum object_field {
    FIELD_CLASS,
    FIELD_X,
    FIELD_Y,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_ID,
    FIELD_TILE,
    FIELD_FLIPS,
    FIELD_ROTATION,
    FIELD_VISIBLE,
    FIELD_PROPERTY
} object_field;

static const char *const field_names[] = {"class", "x",    "y",     "width",    "height",
                                          "id",    "tile", "flips", "rotation", "visible"};

typedef struct object_column {
    object_field field;
    level_property property;
} object_column;

typedef struct object_row {
    const sprq_tiled_object *object;
    const sprq_tiled_layer *layer;
} object_row;

typedef struct object_table {
    level_export *job;
    object_column columns[SPRQ_LEVEL_MAX_FIELDS];
    int column_count, row_count;
    object_row *rows;
    json_t *classes; /* their numbers, by name */
} object_table;

static sprq_status read_columns(object_table *table) {
    level_export *job = table->job;
    size_t count = job->desc.object_field_count;
    const char *const *names = count ? job->desc.object_fields : field_names;
    SPRQI_TRY(sprqi_check_range("the number of object fields", (long long)count, 0,
                                SPRQ_LEVEL_MAX_FIELDS, job->error));
    SPRQI_TRY(sprqi_check_names("object_fields", names, count, job->error));
    table->column_count = count ? (int)count : FIELD_HEIGHT + 1;
    for (int i = 0; i < table->column_count; i++) {
        object_column *column = &table->columns[i];
        while (column->field < FIELD_PROPERTY &&
               !sprqi_same_name(names[i], field_names[column->field]))
            column->field++;
        bool is_property = column->field == FIELD_PROPERTY;
        if (is_property)
            SPRQI_TRY(sprqi_level_property_parse(job, names[i], &column->property));
        SPRQI_TRY(sprqi_level_add_constant(
            job, "objects.field.", is_property ? column->property.name : field_names[column->field],
            i));
    }
    return SPRQ_OK;
}

static sprq_status choose_layers(const level_export *job, tiled_plane *plane) {
    const sprq_tiled *map = job->map;
    const char *const *names = job->desc.object_layers;
    SPRQI_TRY(sprqi_check_names("object_layers", names, job->desc.object_layer_count, job->error));
    for (size_t i = 0; i < map->layers.count; i++)
        plane->choices[i].is_included = map->layers.items[i].is_switched_on;
    for (size_t name = 0; name < job->desc.object_layer_count; name++) {
        SPRQI_TRY(sprqi_tiled_plane_assign(plane, names[name], TILED_IS_DRAWN, job->error));
        bool has_objects = false;
        for (size_t i = 0; i < map->layers.count; i++)
            has_objects |= plane->choices[i].is_chosen &&
                           map->layers.items[i].about.kind == SPRQ_TILED_OBJECTS;
        if (!has_objects)
            return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "\"%.100s\" is not a layer of objects",
                              names[name]);
    }
    return SPRQ_OK;
}

static sprq_status list_rows(object_table *table) {
    const sprq_tiled *map = table->job->map;
    tiled_plane plane;
    sprq_status status = sprqi_tiled_plane_create(map, &plane, table->job->error);
    if (status == SPRQ_OK)
        status = choose_layers(table->job, &plane);
    for (size_t i = 0; status == SPRQ_OK && i < map->layers.count; i++) {
        const sprq_tiled_layer *layer = &map->layers.items[i].about;
        for (int at = 0; plane.roles[i] && at < layer->objects.count; at++)
            table->rows[table->row_count++] = (object_row){
                .object = &map->objects.items[layer->objects.first + at], .layer = layer};
    }
    sprqi_tiled_plane_free(&plane);
    return status;
}

static sprq_status add_classes(object_table *table, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int number = (int)json_object_size(table->classes) + 1;
        if (!*names[i] || json_object_get(table->classes, names[i]))
            continue;
        if (json_object_set_new_nocheck(table->classes, names[i], json_integer(number)) != 0)
            return SPRQI_NO_MEMORY(table->job->error);
        SPRQI_TRY(sprqi_level_add_constant(table->job, "objects.class.", names[i], number));
    }
    return SPRQ_OK;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static sprq_status number_classes(object_table *table) {
    const sprq_tiled_export_desc *desc = &table->job->desc;
    SPRQI_TRY(sprqi_check_names("object_classes", desc->object_classes, desc->object_class_count,
                                table->job->error));
    if (desc->object_class_count > 0)
        return add_classes(table, desc->object_classes, desc->object_class_count);
    const char **names = SPRQI_NEW(const char *, table->row_count);
    if (!names)
        return SPRQI_NO_MEMORY(table->job->error);
    for (int i = 0; i < table->row_count; i++)
        names[i] = table->rows[i].object->class_name;
    qsort((void *)names, (size_t)table->row_count, sizeof *names, compare_names);
    sprq_status status = add_classes(table, names, (size_t)table->row_count);
    sprqi_free((void *)names);
    return status;
}

static const sprq_tiled_tile *tile_of(const sprq_tiled *map, const sprq_tiled_object *object) {
    return object->gid ? &map->tiles.items[sprqi_tiled_tile_by_gid(map, object->gid)].about : NULL;
}

/* The box around an object before it is rotated, in the level's pixels. */
static tiled_box find_box(const sprq_tiled *map, object_row row) {
    const sprq_tiled_object *object = row.object;
    const sprq_tiled_tile *tile = tile_of(map, object);
    double left = 0, top = 0, right = object->width, bottom = object->height;
    for (int i = 0; i < object->points.count; i++) {
        sprq_tiled_point point = map->points.items[object->points.first + i];
        left = i ? fmin(left, point.x) : point.x;
        right = i ? fmax(right, point.x) : point.x;
        top = i ? fmin(top, point.y) : point.y;
        bottom = i ? fmax(bottom, point.y) : point.y;
    }
    double x = object->x + row.layer->offset_x - (double)map->cells.x * map->about.tile_width;
    double y = object->y + row.layer->offset_y - (double)map->cells.y * map->about.tile_height;
    if (tile) {
        const tiled_tileset *set = &map->tilesets.items[tile->tileset];
        tiled_scale scale = tiled_fill(set, tile, object->width, object->height);
        x += set->about.offset_x * scale.x - set->anchor_x * object->width;
        y += set->about.offset_y * scale.y - set->anchor_y * object->height;
    }
    return (tiled_box){.x = tiled_round(x + left),
                       .y = tiled_round(y + top),
                       .width = tiled_round(right - left),
                       .height = tiled_round(bottom - top)};
}

/* A tile object has the properties of its tile, unless it replaces them. */
static sprq_status find_property(const level_export *job, const sprq_tiled_object *object,
                                 const level_property *wanted, int *number) {
    const sprq_tiled_tile *tile = tile_of(job->map, object);
    const sprq_tiled_property *found =
        sprqi_level_property_find(job->map, object->properties, wanted);
    if (!found && tile)
        found = sprqi_level_property_find(job->map, tile->properties, wanted);
    *number = wanted->otherwise;
    return found ? sprqi_level_property_number(found, number, job->error) : SPRQ_OK;
}

static sprq_status write_row(const object_table *table, object_row row, uint8_t *words) {
    const level_export *job = table->job;
    const sprq_tiled_object *object = row.object;
    const sprq_tiled_tile *tile = tile_of(job->map, object);
    const json_t *class_number = json_object_get(table->classes, object->class_name);
    if (*object->class_name && !class_number)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "its class \"%.100s\" is not among those that were given",
                          object->class_name);
    tiled_box box = find_box(job->map, row);
    int values[] = {[FIELD_CLASS] = (int)json_integer_value(class_number),
                    [FIELD_X] = box.x,
                    [FIELD_Y] = box.y,
                    [FIELD_WIDTH] = box.width,
                    [FIELD_HEIGHT] = box.height,
                    [FIELD_ID] = object->id,
                    [FIELD_TILE] = tile ? tile->id + 1 : 0,
                    [FIELD_FLIPS] = (object->gid & SPRQ_CELL_FLIP_X ? 1 : 0) |
                                    (object->gid & SPRQ_CELL_FLIP_Y ? 2 : 0),
                    [FIELD_ROTATION] = tiled_round(object->rotation),
                    [FIELD_VISIBLE] = object->visible,
                    [FIELD_PROPERTY] = 0};
    for (int i = 0; i < table->column_count; i++) {
        const object_column *column = &table->columns[i];
        int value = values[column->field];
        if (column->field == FIELD_PROPERTY)
            SPRQI_TRY(find_property(job, object, &column->property, &value));
        else if (value < INT16_MIN || value > UINT16_MAX)
            return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "its %s, %d, does not fit 16 bits",
                              field_names[column->field], value);
        sprqi_store16(words + 2 * i, (unsigned)value, job->is_big_endian);
    }
    return SPRQ_OK;
}

static sprq_status write_table(object_table *table) {
    level_export *job = table->job;
    uint8_t *words;
    SPRQI_TRY(list_rows(table));
    SPRQI_TRY(sprqi_level_add_constant(job, "objects.count", "", table->row_count));
    SPRQI_TRY(read_columns(table));
    SPRQI_TRY(number_classes(table));
    SPRQI_TRY(
        sprqi_level_add_part(job, "objects", 2, table->column_count, table->row_count, &words));
    for (int i = 0; i < table->row_count; i++, words += 2 * table->column_count)
        SPRQI_TRY(sprqi_error_at(job->error, write_row(table, table->rows[i], words), "object %d",
                                 table->rows[i].object->id));
    return SPRQ_OK;
}

sprq_status sprqi_level_add_objects(level_export *job) {
    object_table table = {.job = job,
                          .rows = SPRQI_NEW(object_row, job->map->objects.count),
                          .classes = json_object()};
    sprq_status status =
        table.rows && table.classes ? write_table(&table) : SPRQI_NO_MEMORY(job->error);
    sprqi_free(table.rows);
    json_decref(table.classes);
    return status;
}
