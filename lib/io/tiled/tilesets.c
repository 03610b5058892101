/* Tilesets: sheets, collections of images, and what is said of single tiles. */
#include "base/memory.h"
#include "io/tiled/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

enum { TILESET_MAX_ID = SPRQ_TILED_GID_MASK - 1 };

static int tile_compare_ids(const void *a, const void *b) {
    return ((const tiled_tile *)a)->about.id - ((const tiled_tile *)b)->about.id;
}

int sprqi_tiled_tile_by_id(const sprq_tiled *map, int tileset, int id) {
    const tiled_tileset *set = &map->tilesets.items[tileset];
    if (set->about.tile_count == 0)
        return -1;
    const tiled_tile *tiles = map->tiles.items + set->first_tile;
    if (id < set->about.tile_count && tiles[id].about.id == id)
        return set->first_tile + id;
    const tiled_tile key = {.about.id = id};
    const tiled_tile *found =
        bsearch(&key, tiles, (size_t)set->about.tile_count, sizeof key, tile_compare_ids);
    return found ? (int)(found - map->tiles.items) : -1;
}

/* A gid belongs to the last tileset that does not start above it. */
int sprqi_tiled_tile_by_gid(const sprq_tiled *map, uint32_t gid) {
    gid &= SPRQ_TILED_GID_MASK;
    size_t low = 0, high = map->tilesets.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->tilesets.items[middle].about.first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return -1;
    uint32_t id = gid - map->tilesets.items[low - 1].about.first_gid;
    return sprqi_tiled_tile_by_id(map, (int)low - 1, (int)id);
}

static tiled_tileset *tileset_in_hand(const tiled_reader *reader) {
    return &reader->map->tilesets.items[reader->map->tilesets.count - 1];
}

static void tile_add(tiled_reader *reader, int id, int image, tiled_box box) {
    tiled_tile tile = {.about = {.class_name = "",
                                 .tileset = (int)reader->map->tilesets.count - 1,
                                 .id = id,
                                 .width = box.width,
                                 .height = box.height},
                       .image = image,
                       .x = box.x,
                       .y = box.y,
                       .offset_x = tileset_in_hand(reader)->about.offset_x,
                       .offset_y = tileset_in_hand(reader)->about.offset_y};
    (void)TILED_ADD(reader, tiles, SPRQ_TILED_MAX_ITEMS, tile);
}

/* As in Tiled, the image decides how many tiles there are, and needs no margin at its far edges. */
static void tileset_cut_sheet(tiled_reader *reader, int image, sprq_tiled_tileset *set) {
    const sprq_image *sheet = &reader->map->images.items[image].pixels;
    if (set->tile_width == 0 || set->tile_height == 0) {
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "a sheet needs a tilewidth and a tileheight");
        return;
    }
    int step_x = set->tile_width + set->spacing, step_y = set->tile_height + set->spacing;
    set->columns = SPRQI_MAX(sheet->width - set->margin + set->spacing, 0) / step_x;
    int rows = SPRQI_MAX(sheet->height - set->margin + set->spacing, 0) / step_y;
    for (int id = 0; id < set->columns * rows && !TILED_FAILED(reader); id++)
        tile_add(reader, id, image,
                 (tiled_box){.x = set->margin + id % set->columns * step_x,
                             .y = set->margin + id / set->columns * step_y,
                             .width = set->tile_width,
                             .height = set->tile_height});
}

static void tile_collect(tiled_reader *reader, const json_t *source) {
    int id = sprqi_tiled_int(reader, source, "id", 0, TILESET_MAX_ID, -1);
    int image = sprqi_tiled_read_image(reader, source);
    if (image >= 0) {
        const sprq_image *whole = &reader->map->images.items[image].pixels;
        tiled_box part = {.x = sprqi_tiled_int(reader, source, "x", 0, whole->width - 1, 0),
                          .y = sprqi_tiled_int(reader, source, "y", 0, whole->height - 1, 0),
                          .width = whole->width,
                          .height = whole->height};
        part.width -= part.x;
        part.height -= part.y;
        part.width = sprqi_tiled_int(reader, source, "width", 1, part.width, part.width);
        part.height = sprqi_tiled_int(reader, source, "height", 1, part.height, part.height);
        tile_add(reader, id, image, part);
    }
    TILED_ERROR_AT(reader, "tile %d", id);
}

static void tileset_collect_images(tiled_reader *reader, const json_t *source) {
    sprq_tiled *map = reader->map;
    size_t first = map->tiles.count;
    const json_t *tile;
    TILED_EACH(reader, source, "tiles", tile) {
        tile_collect(reader, tile);
    }
    if (map->tiles.count > first)
        qsort(map->tiles.items + first, map->tiles.count - first, sizeof(tiled_tile),
              tile_compare_ids);
}

/* Returns the tile itself if it has that size, or else a stretched copy, which no gid reaches. */
static int tile_at_size(tiled_reader *reader, int index, int width, int height) {
    tiled_tile tile = reader->map->tiles.items[index];
    if (tile.about.width == width && tile.about.height == height)
        return index;
    tiled_scale scale = tiled_fill(tileset_in_hand(reader), &tile.about, width, height);
    tiled_tile copy = {.about = {.width = width, .height = height},
                       .image = sprqi_tiled_stretch_tile(reader, &tile, scale, width, height),
                       .offset_x = tiled_round(tile.offset_x * scale.x),
                       .offset_y = tiled_round(tile.offset_y * scale.y)};
    return TILED_ADD(reader, tiles, SPRQ_TILED_MAX_ITEMS, copy) ? (int)reader->map->tiles.count - 1
                                                                : index;
}

static void tile_read_frames(tiled_reader *reader, const json_t *source, int index) {
    sprq_tiled *map = reader->map;
    int first = (int)map->frames.count;
    const json_t *item;
    TILED_EACH(reader, source, "animation", item) {
        int id = sprqi_tiled_int(reader, item, "tileid", 0, TILESET_MAX_ID, -1);
        int shown = sprqi_tiled_tile_by_id(map, (int)map->tilesets.count - 1, id);
        if (shown < 0) {
            TILED_FAIL(reader, SPRQ_ERROR_DATA, "its animation shows tile %d, which is missing",
                       id);
            return;
        }
        sprq_tiled_tile animated =
            map->tiles.items[index].about; /* Tiled draws frames at its size */
        tiled_frame frame = {tile_at_size(reader, shown, animated.width, animated.height),
                             sprqi_tiled_int(reader, item, "duration", 0, INT_MAX, -1)};
        (void)TILED_ADD(reader, frames, SPRQ_TILED_MAX_ITEMS, frame);
    }
    map->tiles.items[index].first_frame = first;
    map->tiles.items[index].about.frame_count = (int)map->frames.count - first;
}

/* Notes on a tile that the sheet no longer has are left out; using that tile is an error. */
static void tile_read_notes(tiled_reader *reader, const json_t *source) {
    int id = sprqi_tiled_int(reader, source, "id", 0, TILESET_MAX_ID, -1);
    int index = sprqi_tiled_tile_by_id(reader->map, (int)reader->map->tilesets.count - 1, id);
    if (index < 0)
        return;
    tiled_tile *tile = &reader->map->tiles.items[index];
    tile->about.class_name = sprqi_tiled_class(reader, source);
    tile->about.properties = sprqi_tiled_read_properties(reader, source, NULL);
    reader->is_in_tileset = true;
    tile->about.shapes = sprqi_tiled_read_objects(reader, json_object_get(source, "objectgroup"));
    reader->is_in_tileset = false;
    int in_cells = tile->in_cells;
    tile_read_frames(reader, source, index);
    if (in_cells != index)
        tile_read_frames(reader, source, in_cells);
    TILED_ERROR_AT(reader, "tile %d", id);
}

static void tileset_read_placement(tiled_reader *reader, const json_t *source, tiled_tileset *set) {
    static const struct {
        const char *name;
        double x, y;
    } anchors[] = {
        {.name = "unspecified", .x = 0, .y = 1}, {.name = "topleft", .x = 0, .y = 0},
        {.name = "top", .x = .5, .y = 0},        {.name = "topright", .x = 1, .y = 0},
        {.name = "left", .x = 0, .y = .5},       {.name = "center", .x = .5, .y = .5},
        {.name = "right", .x = 1, .y = .5},      {.name = "bottomleft", .x = 0, .y = 1},
        {.name = "bottom", .x = .5, .y = 1},     {.name = "bottomright", .x = 1, .y = 1}};
    static const char *const sizes[] = {"tile", "grid"};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit"};
    int anchor = sprqi_tiled_choice(reader, source, "objectalignment", SPRQI_NAMES(anchors));
    set->anchor_x = anchors[anchor].x;
    set->anchor_y = anchors[anchor].y;
    set->fits_grid = sprqi_tiled_choice(reader, source, "tilerendersize", SPRQI_NAMES(sizes));
    set->keeps_aspect = sprqi_tiled_choice(reader, source, "fillmode", SPRQI_NAMES(fills));
    const json_t *offset = json_object_get(source, "tileoffset");
    const int most = SPRQ_IMAGE_MAX_SIDE;
    set->about.offset_x = sprqi_tiled_int(reader, offset, "x", -most, most, 0);
    set->about.offset_y = sprqi_tiled_int(reader, offset, "y", -most, most, 0);
}

static void tileset_read_tiles(tiled_reader *reader, const json_t *source) {
    tiled_tileset *set = tileset_in_hand(reader);
    int image = sprqi_tiled_read_image(reader, source);
    if (image >= 0)
        tileset_cut_sheet(reader, image, &set->about);
    else
        tileset_collect_images(reader, source);
    set->about.tile_count = (int)reader->map->tiles.count - set->first_tile;
    const sprq_tiled_info *grid = &reader->map->about;
    for (int i = set->first_tile; i < set->first_tile + set->about.tile_count; i++) {
        int in_cells =
            set->fits_grid ? tile_at_size(reader, i, grid->tile_width, grid->tile_height) : i;
        reader->map->tiles.items[i].in_cells = in_cells;
    }
    const json_t *tile;
    TILED_EACH(reader, source, "tiles", tile) {
        tile_read_notes(reader, tile);
    }
}

static void tileset_read_content(tiled_reader *reader, const json_t *source, uint32_t first_gid) {
    const int most = SPRQ_IMAGE_MAX_SIDE;
    tiled_tileset set = {
        .about = {.name = sprqi_tiled_text(reader, source, "name"),
                  .class_name = sprqi_tiled_text(reader, source, "class"),
                  .image = sprqi_tiled_locate(reader, sprqi_tiled_text(reader, source, "image")),
                  .first_gid = first_gid,
                  .tile_width = sprqi_tiled_int(reader, source, "tilewidth", 0, most, 0),
                  .tile_height = sprqi_tiled_int(reader, source, "tileheight", 0, most, 0),
                  .margin = sprqi_tiled_int(reader, source, "margin", 0, most, 0),
                  .spacing = sprqi_tiled_int(reader, source, "spacing", 0, most, 0),
                  .properties = sprqi_tiled_read_properties(reader, source, NULL)},
        .document = source,
        .first_tile = (int)reader->map->tiles.count};
    tileset_read_placement(reader, source, &set);
    if (TILED_ADD(reader, tilesets, SPRQ_TILED_MAX_LAYERS, set))
        tileset_read_tiles(reader, source);
    TILED_ERROR_AT(reader, "tileset \"%.100s\"", set.about.name);
}

static const char *tileset_path(tiled_reader *reader, const json_t *reference) {
    return sprqi_tiled_locate(reader, sprqi_tiled_text(reader, reference, "source"));
}

static void tileset_read_file(tiled_reader *reader, const char *path, uint32_t first_gid) {
    const json_t *document = sprqi_tiled_open(reader, path, "tileset");
    if (!document)
        return;
    const char *owner_path = reader->path;
    reader->path = path;
    tileset_read_content(reader, document, first_gid);
    reader->path = owner_path;
    TILED_ERROR_AT(reader, "%s", path);
}

static uint32_t tileset_first_gid(tiled_reader *reader, const json_t *reference) {
    return (uint32_t)sprqi_tiled_int(reader, reference, "firstgid", 1, SPRQ_TILED_GID_MASK, 0);
}

typedef struct tileset_entry {
    const json_t *source;
    uint32_t first_gid;
    size_t place;
} tileset_entry;

static int entry_compare(const void *a, const void *b) {
    const tileset_entry *first = a, *second = b;
    if (first->first_gid != second->first_gid)
        return first->first_gid < second->first_gid ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

/* In the order of their gids, whatever the file's. */
void sprqi_tiled_read_tilesets(tiled_reader *reader, const json_t *root) {
    tileset_entry *entries =
        SPRQI_NEW(tileset_entry, json_array_size(json_object_get(root, "tilesets")));
    if (!entries) {
        TILED_NO_MEMORY(reader);
        return;
    }
    size_t count = 0;
    const json_t *source;
    TILED_EACH(reader, root, "tilesets", source) {
        entries[count] = (tileset_entry){
            .source = source, .first_gid = tileset_first_gid(reader, source), .place = count};
        count++;
    }
    qsort(entries, count, sizeof *entries, entry_compare);
    for (size_t i = 0; i < count && !TILED_FAILED(reader); i++) {
        const char *path = tileset_path(reader, entries[i].source);
        if (*path)
            tileset_read_file(reader, path, entries[i].first_gid);
        else if (!TILED_FAILED(reader))
            tileset_read_content(reader, entries[i].source, entries[i].first_gid);
    }
    sprqi_free(entries);
}

static uint32_t tileset_next_free_gid(const sprq_tiled *map) {
    if (map->tilesets.count == 0)
        return 1;
    const tiled_tileset *last = &map->tilesets.items[map->tilesets.count - 1];
    int count = last->about.tile_count;
    int last_id = count ? map->tiles.items[last->first_tile + count - 1].about.id : 0;
    return last->about.first_gid + (uint32_t)last_id + 1;
}

uint32_t sprqi_tiled_adopt_gid(tiled_reader *reader, const json_t *tileset, uint32_t gid) {
    const sprq_tiled *map = reader->map;
    const char *path = tileset_path(reader, tileset);
    if (!*path)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "a template with a tile must name a tileset file");
    int64_t id = (int64_t)(gid & SPRQ_TILED_GID_MASK) - tileset_first_gid(reader, tileset);
    const json_t *document = sprqi_tiled_open(reader, path, "tileset");
    size_t index = 0;
    while (index < map->tilesets.count && map->tilesets.items[index].document != document)
        index++;
    if (document && index == map->tilesets.count)
        tileset_read_file(reader, path, tileset_next_free_gid(map));
    if (TILED_FAILED(reader))
        return 0;
    int64_t adopted = map->tilesets.items[index].about.first_gid + id;
    if (id < 0 || adopted > SPRQ_TILED_GID_MASK ||
        sprqi_tiled_tile_by_id(map, (int)index, (int)id) < 0)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s has no tile %" PRId64, path, id);
    return (gid & ~SPRQ_TILED_GID_MASK) | (uint32_t)adopted;
}
