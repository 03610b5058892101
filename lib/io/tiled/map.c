/* A map file: its own fields, its tree of layers, and the area that they cover. */
#include "base/memory.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "io/tiled/picture.h"
#include "io/tiled/reader.h"

#include <limits.h>
#include <math.h>

static const sprq_rgba map_white = {255, 255, 255, 255};

static void layers_read(tiled_reader *reader, const json_t *owner, int parent, int depth);

static sprq_rgba tint_multiply(sprq_rgba a, sprq_rgba b) {
    return (sprq_rgba){(a.r * b.r + 127) / 255, (a.g * b.g + 127) / 255, (a.b * b.b + 127) / 255,
                       (a.a * b.a + 127) / 255};
}

static void layer_inherit(tiled_reader *reader, sprq_tiled_layer *layer) {
    if (layer->parent < 0)
        return;
    const sprq_tiled_layer *group = &reader->map->layers.items[layer->parent].about;
    layer->visible = layer->visible && group->visible;
    layer->opacity *= group->opacity;
    layer->tint = tint_multiply(layer->tint, group->tint);
    layer->offset_x += group->offset_x;
    layer->offset_y += group->offset_y;
    layer->parallax_x *= group->parallax_x;
    layer->parallax_y *= group->parallax_y;
    if (fmax(fmax(fabs(layer->offset_x), fabs(layer->offset_y)),
             fmax(fabs(layer->parallax_x), fabs(layer->parallax_y))) > TILED_MAX_DISTANCE)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "with its groups, its offset or parallax passes %d",
                   TILED_MAX_DISTANCE);
}

static sprq_tiled_layer layer_read_common(tiled_reader *reader, const json_t *source, int parent) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    sprq_tiled_layer layer = {.name = sprqi_tiled_text(reader, source, "name"),
                              .class_name = sprqi_tiled_text(reader, source, "class"),
                              .id = sprqi_tiled_int(reader, source, "id", 0, INT_MAX, 0),
                              .kind =
                                  sprqi_tiled_choice(reader, source, "type", SPRQI_NAMES(kinds)),
                              .parent = parent,
                              .visible = sprqi_tiled_flag(reader, source, "visible", true),
                              .tint = sprqi_tiled_colour(reader, source, "tintcolor", map_white),
                              .opacity = sprqi_tiled_opacity(reader, source),
                              .parallax_x = sprqi_tiled_real(reader, source, "parallaxx", 1),
                              .parallax_y = sprqi_tiled_real(reader, source, "parallaxy", 1),
                              .properties = sprqi_tiled_read_properties(reader, source, NULL)};
    /* Image layers were once placed by x and y. */
    bool by_position = layer.kind == SPRQ_TILED_IMAGE && !json_object_get(source, "offsetx") &&
                       !json_object_get(source, "offsety");
    layer.offset_x = sprqi_tiled_real(reader, source, by_position ? "x" : "offsetx", 0);
    layer.offset_y = sprqi_tiled_real(reader, source, by_position ? "y" : "offsety", 0);
    layer_inherit(reader, &layer);
    return layer;
}

static void layer_read_content(tiled_reader *reader, const json_t *source, int index, int depth) {
    static const char *const orders[] = {"topdown", "index"};
    tiled_layer *layer = &reader->map->layers.items[index];
    switch (layer->about.kind) {
    case SPRQ_TILED_TILES:
        sprqi_tiled_read_cells(reader, source, layer);
        break;
    case SPRQ_TILED_OBJECTS:
        layer->sorts_by_y = !sprqi_tiled_choice(reader, source, "draworder", SPRQI_NAMES(orders));
        layer->about.objects = sprqi_tiled_read_objects(reader, source);
        break;
    case SPRQ_TILED_IMAGE:
        layer->repeats_x = sprqi_tiled_flag(reader, source, "repeatx", false);
        layer->repeats_y = sprqi_tiled_flag(reader, source, "repeaty", false);
        break;
    case SPRQ_TILED_GROUP:
        if (depth == SPRQ_TILED_MAX_DEPTH)
            TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "groups are nested more than %d deep", depth);
        layers_read(reader, source, index, depth + 1);
        break;
    }
}

static void layer_read_appearance(tiled_reader *reader, const json_t *source, tiled_layer *layer) {
    static const struct {
        const char *name;
        sprq_blend blend;
    } modes[] = {
        {"normal", SPRQ_BLEND_MIX}, {"add", SPRQ_BLEND_ADD}, {"multiply", SPRQ_BLEND_MULTIPLY}};
    if (layer->about.kind == SPRQ_TILED_IMAGE)
        layer->image = sprqi_tiled_read_image(reader, source);
    if (layer->image >= 0) {
        layer->image_width = reader->map->images.items[layer->image].pixels.width;
        layer->image_height = reader->map->images.items[layer->image].pixels.height;
    }
    layer->blend = modes[sprqi_tiled_choice(reader, source, "mode", SPRQI_NAMES(modes))].blend;
}

/* Artists hide sketches and photographs in their maps. One that cannot be drawn does no harm. */
static void layer_read_hidden_appearance(tiled_reader *reader, const json_t *source,
                                         tiled_layer *layer) {
    sprq_error *callers = reader->error, fault;
    reader->error = &fault;
    layer_read_appearance(reader, source, layer);
    reader->error = callers;
    sprq_status status = reader->status;
    reader->status = SPRQ_OK;
    if (status == SPRQ_ERROR_MEMORY || status == SPRQ_ERROR_LIMIT)
        TILED_FAIL(reader, status, "%s", fault.message);
    else if (status != SPRQ_OK)
        layer->fault = sprqi_tiled_keep(reader, json_string_nocheck(fault.message));
    if (status == SPRQ_ERROR_UNSUPPORTED && layer->image < 0) { /* Tiled reads more formats */
        const int most = TILED_MAX_DISTANCE;
        layer->image_width = sprqi_tiled_int(reader, source, "imagewidth", 0, most, 0);
        layer->image_height = sprqi_tiled_int(reader, source, "imageheight", 0, most, 0);
    }
}

static void layers_read(tiled_reader *reader, const json_t *owner, int parent, int depth) {
    const json_t *source;
    TILED_EACH(reader, owner, "layers", source) {
        int index = (int)reader->map->layers.count;
        tiled_layer layer = {.about = layer_read_common(reader, source, parent),
                             .image = -1,
                             .is_switched_on = sprqi_tiled_flag(reader, source, "visible", true)};
        if (layer.about.visible)
            layer_read_appearance(reader, source, &layer);
        else if (!TILED_FAILED(reader))
            layer_read_hidden_appearance(reader, source, &layer);
        if (TILED_ADD(reader, layers, SPRQ_TILED_MAX_LAYERS, layer))
            layer_read_content(reader, source, index, depth);
        if ((int)reader->map->layers.count > index + 1)
            continue; /* any failure is a member's, which has named itself */
        if (*layer.about.name)
            TILED_ERROR_AT(reader, "layer \"%.100s\"", layer.about.name);
        else
            TILED_ERROR_AT(reader, "layer %d", index);
    }
}

/* Tiled holds an infinite layer in blocks, whatever chunks it was saved in. */
static tiled_box layer_used_blocks(const tiled_layer *layer) {
    enum { BLOCK = 16 };
    const sprq_tiled_layer *about = &layer->about;
    const uint32_t *cell = layer->cells;
    tiled_box used = {0};
    for (int y = about->row; y < about->row + about->rows; y++)
        for (int x = about->column; x < about->column + about->columns; x++)
            if (*cell++)
                used = tiled_box_union(
                    used,
                    (tiled_box){.x = x & -BLOCK, .y = y & -BLOCK, .width = BLOCK, .height = BLOCK});
    return used;
}

static tiled_box map_cells(tiled_reader *reader, const json_t *root) {
    if (!reader->is_infinite)
        return (tiled_box){
            .x = 0,
            .y = 0,
            .width = sprqi_tiled_int(reader, root, "width", 1, TILED_MAX_DISTANCE, 0),
            .height = sprqi_tiled_int(reader, root, "height", 1, TILED_MAX_DISTANCE, 0)};
    tiled_box used = {0};
    for (size_t i = 0; i < reader->map->layers.count; i++)
        used = tiled_box_union(used, layer_used_blocks(&reader->map->layers.items[i]));
    return used.width > 0 ? used : (tiled_box){.x = 0, .y = 0, .width = 1, .height = 1};
}

/* A stretch of one axis, in pixels. */
typedef struct map_extent {
    double start, end;
} map_extent;

static void extent_include(map_extent *extent, double start, double size) {
    extent->start = fmin(extent->start, floor(start));
    extent->end = fmax(extent->end, ceil(start + size));
}

/* As Tiled does since 1.9: the cells and the images that do not repeat, with margins for the
 * offsets of tile layers. Hidden layers count, and objects do not. */
static tiled_box map_measure(tiled_reader *reader) {
    const sprq_tiled *map = reader->map;
    double cell_width = map->about.tile_width, cell_height = map->about.tile_height;
    map_extent x = {map->cells.x * cell_width, (map->cells.x + map->cells.width) * cell_width};
    map_extent y = {map->cells.y * cell_height, (map->cells.y + map->cells.height) * cell_height};
    map_extent margin_x = {0}, margin_y = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const tiled_layer *layer = &map->layers.items[i];
        if (layer->about.kind == SPRQ_TILED_TILES) {
            extent_include(&margin_x, layer->about.offset_x, 0);
            extent_include(&margin_y, layer->about.offset_y, 0);
        }
        if (layer->about.kind == SPRQ_TILED_IMAGE && !layer->repeats_x)
            extent_include(&x, layer->about.offset_x, layer->image_width);
        if (layer->about.kind == SPRQ_TILED_IMAGE && !layer->repeats_y)
            extent_include(&y, layer->about.offset_y, layer->image_height);
    }
    double left = x.start + margin_x.start, right = x.end + margin_x.end;
    double top = y.start + margin_y.start, bottom = y.end + margin_y.end;
    if (fmax(fmax(-left, right), fmax(-top, bottom)) > TILED_MAX_DISTANCE) {
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "the map reaches more than %d pixels from its origin",
                   TILED_MAX_DISTANCE);
        return map->cells;
    }
    return (tiled_box){
        .x = (int)left, .y = (int)top, .width = (int)(right - left), .height = (int)(bottom - top)};
}

static void map_read_fields(tiled_reader *reader, const json_t *root) {
    static const char *const orientations[] = {"orthogonal"};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up"};
    sprq_tiled *map = reader->map;
    sprqi_tiled_choice(reader, root, "orientation", SPRQI_NAMES(orientations));
    int order = sprqi_tiled_choice(reader, root, "renderorder", SPRQI_NAMES(orders));
    map->draws_leftwards = order & 1;
    map->draws_upwards = order & 2;
    map->parallax_origin_x = sprqi_tiled_real(reader, root, "parallaxoriginx", 0);
    map->parallax_origin_y = sprqi_tiled_real(reader, root, "parallaxoriginy", 0);
    map->about = (sprq_tiled_info){
        .class_name = sprqi_tiled_text(reader, root, "class"),
        .tile_width = sprqi_tiled_int(reader, root, "tilewidth", 1, SPRQ_IMAGE_MAX_SIDE, 0),
        .tile_height = sprqi_tiled_int(reader, root, "tileheight", 1, SPRQ_IMAGE_MAX_SIDE, 0),
        .background = sprqi_tiled_colour(reader, root, "backgroundcolor", (sprq_rgba){0}),
        .properties = sprqi_tiled_read_properties(reader, root, NULL)};
    reader->is_infinite = sprqi_tiled_flag(reader, root, "infinite", false);
}

static void map_number_pictures(sprq_tiled *map) {
    uint32_t last = (uint32_t)map->tiles.count;
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        sprq_tiled_tile *tile = &map->tiles.items[i].about;
        tile->picture = tile->frame_count > 0 ? ++last : i + 1;
    }
    for (size_t i = 0; i < map->tiles.count; i++) {
        tiled_tile *tile = &map->tiles.items[i];
        tile->about.cell_picture = map->tiles.items[tile->in_cells].about.picture;
    }
}

static void map_summarise(sprq_tiled *map) {
    map->about.x = map->area.x;
    map->about.width = map->area.width;
    map->about.y = map->area.y;
    map->about.height = map->area.height;
    map->about.file_count = (int)map->files.count;
    map->about.colours = (sprq_bytes){map->colours.items, map->colours.count * sizeof(sprq_rgba)};
    map->about.layer_count = (int)map->layers.count;
    map->about.tileset_count = (int)map->tilesets.count;
    map->about.object_count = (int)map->objects.count;
}

static void map_read(tiled_reader *reader, const json_t *root) {
    sprq_tiled *map = reader->map;
    map_read_fields(reader, root);
    sprqi_tiled_read_tilesets(reader, root);
    layers_read(reader, root, -1, 0);
    if (TILED_FAILED(reader))
        return;
    map->cells = map_cells(reader, root);
    map->area = map_measure(reader);
    map_number_pictures(map);
    map_summarise(map);
}

sprq_status sprqi_tiled_load_content(const char *path, sprq_blob content, sprq_tiled **map,
                                     sprq_error *error) {
    tiled_reader reader = {.map = SPRQI_NEW(sprq_tiled, 1), .content = content, .error = error};
    if (!reader.map) {
        sprq_blob_free(&content);
        return SPRQI_NO_MEMORY(error);
    }
    reader.status = sprqi_record_read(SPRQI_FILE_MEMBER, path, error);
    if (content.size > SPRQI_JSON_MAX_SIZE)
        TILED_FAIL(&reader, SPRQ_ERROR_LIMIT, "%s is larger than the limit of %d bytes", path,
                   SPRQI_JSON_MAX_SIZE);
    reader.map->strings = json_array();
    reader.documents = json_object();
    reader.image_numbers = json_object();
    const json_t *root = sprqi_tiled_open(&reader, path, "map");
    if (root) {
        reader.path = path;
        map_read(&reader, root);
        TILED_ERROR_AT(&reader, "%s", path);
    }
    sprq_blob_free(&reader.content);
    json_decref(reader.documents);
    json_decref(reader.image_numbers);
    if (TILED_FAILED(&reader))
        sprq_tiled_destroy(reader.map);
    else
        *map = reader.map;
    return reader.status;
}

sprq_status sprq_tiled_load(const char *path, sprq_tiled **map, sprq_error *error) {
    SPRQI_REQUIRE(map, error);
    *map = NULL;
    SPRQI_REQUIRE(path, error);
    sprq_blob content;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path, SPRQI_JSON_MAX_SIZE, &content, error));
    return sprqi_tiled_load_content(path, content, map, error);
}

void sprq_tiled_destroy(sprq_tiled *map) {
    if (!map)
        return;
    for (size_t i = 0; i < map->images.count; i++)
        sprq_image_free(&map->images.items[i].pixels);
    for (size_t i = 0; i < map->layers.count; i++)
        sprqi_free(map->layers.items[i].cells);
    json_decref(map->strings);
    void *blocks[] = {map->images.items,
                      map->colours.items,
                      map->tilesets.items,
                      map->tiles.items,
                      map->frames.items,
                      map->layers.items,
                      map->objects.items,
                      map->points.items,
                      map->properties.items,
                      map->files.items,
                      map};
    for (size_t i = 0; i < SPRQI_COUNT(blocks); i++)
        sprqi_free(blocks[i]);
}
