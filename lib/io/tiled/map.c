/* A map file: its own fields, and the area that its layers cover. */
#include "base/memory.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "io/tiled/picture.h"
#include "io/tiled/reader.h"

#include <math.h>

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
    sprqi_tiled_read_layers(reader, root);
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
