/* A collision map: a number for each cell of the level, from the frontmost tile that gives one. */
#include "base/bytes.h"
#include "base/error.h"
#include "io/tiled/level.h"

typedef struct collision_map {
    const level_export *job;
    level_property property;
    uint32_t first_gid; /* of the first tileset in use */
    int unit;
    uint8_t *cells;
} collision_map;

/* What one tile gives. */
typedef struct collision_value {
    uint32_t gid;
    bool is_given;
    int number;
} collision_value;

static void store_cell(const collision_map *collision, size_t index, int number) {
    if (collision->unit == 1)
        collision->cells[index] = (uint8_t)number;
    else
        sprqi_store16(collision->cells + 2 * index, (unsigned)number,
                      collision->job->is_big_endian);
}

static sprq_status check_fit(const collision_map *collision, int number) {
    int bits = 8 * collision->unit;
    if (number >= 1 << bits || number < -(1 << (bits - 1)))
        return SPRQI_FAIL(collision->job->error, SPRQ_ERROR_DATA, "%d does not fit %s", number,
                          bits == 8 ? "a byte; give --collision-bits 16" : "16 bits");
    return SPRQ_OK;
}

static sprq_status find_value(const collision_map *collision, uint32_t gid,
                              collision_value *value) {
    const sprq_tiled *map = collision->job->map;
    *value = (collision_value){
        .gid = gid, .is_given = true, .number = (int)(gid - collision->first_gid) + 1};
    if (collision->job->desc.collision_property) {
        const tiled_tile *tile = &map->tiles.items[sprqi_tiled_tile_by_gid(map, gid)];
        const sprq_tiled_property *found =
            sprqi_level_property_find(map, tile->about.properties, &collision->property);
        value->is_given = found != NULL;
        if (!found)
            return SPRQ_OK;
        SPRQI_TRY(sprqi_level_property_number(found, &value->number, collision->job->error));
    }
    return check_fit(collision, value->number);
}

static sprq_status add_layer(const collision_map *collision, const tiled_layer *layer) {
    const sprq_tiled *map = collision->job->map;
    const sprq_tiled_layer *about = &layer->about;
    sprq_error *error = collision->job->error;
    double across = about->offset_x / map->about.tile_width;
    double down = about->offset_y / map->about.tile_height;
    if (across != floor(across) || down != floor(down))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "its offset is not whole cells, so it cannot give a collision map");
    int left = about->column + (int)across - map->cells.x,
        top = about->row + (int)down - map->cells.y;
    collision_value value = {0};
    for (int y = SPRQI_MAX(-top, 0); y < SPRQI_MIN(about->rows, map->cells.height - top); y++)
        for (int x = SPRQI_MAX(-left, 0); x < SPRQI_MIN(about->columns, map->cells.width - left);
             x++) {
            uint32_t gid = layer->cells[(size_t)y * about->columns + x] & SPRQ_TILED_GID_MASK;
            if (gid != 0 && gid != value.gid)
                SPRQI_TRY(sprqi_error_at(error, find_value(collision, gid, &value), "cell %d, %d",
                                         about->column + x, about->row + y));
            if (gid != 0 && value.is_given)
                store_cell(collision, (size_t)(top + y) * map->cells.width + left + x,
                           value.number);
        }
    return SPRQ_OK;
}

static bool is_source(const tiled_plane *plane, size_t index) {
    return plane->roles[index] & TILED_IS_DRAWN &&
           plane->map->layers.items[index].about.kind == SPRQ_TILED_TILES;
}

/* Numbers that count from the markers' own tileset stay the same when the art's grows. */
static uint32_t find_first_gid(const tiled_plane *plane) {
    const sprq_tiled *map = plane->map;
    uint32_t below_least = UINT32_MAX; /* which an empty cell wraps round to */
    for (size_t i = 0; i < map->layers.count; i++) {
        const tiled_layer *layer = &map->layers.items[i];
        size_t count = is_source(plane, i) ? layer->about.cells.size / sizeof *layer->cells : 0;
        for (size_t cell = 0; cell < count; cell++)
            below_least = SPRQI_MIN(below_least, (layer->cells[cell] & SPRQ_TILED_GID_MASK) - 1);
    }
    if (below_least == UINT32_MAX)
        return 1;
    const tiled_tile *tile = &map->tiles.items[sprqi_tiled_tile_by_gid(map, below_least + 1)];
    return map->tilesets.items[tile->about.tileset].about.first_gid;
}

sprq_status sprqi_level_add_collision(level_export *job, const tiled_plane *plane) {
    const sprq_tiled *map = job->map;
    collision_map collision = {.job = job,
                               .first_gid = find_first_gid(plane),
                               .unit = job->desc.collision_bits == 16 ? 2 : 1};
    if (job->desc.collision_property)
        SPRQI_TRY(
            sprqi_level_property_parse(job, job->desc.collision_property, &collision.property));
    SPRQI_TRY(check_fit(&collision, collision.property.otherwise));
    SPRQI_TRY(sprqi_level_add_part(job, "collision", collision.unit, map->cells.width,
                                   map->cells.height, &collision.cells));
    for (size_t i = 0; i < (size_t)map->cells.width * map->cells.height; i++)
        store_cell(&collision, i, collision.property.otherwise);
    bool has_source = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const tiled_layer *layer = &map->layers.items[i];
        has_source |= is_source(plane, i);
        if (is_source(plane, i))
            SPRQI_TRY(sprqi_error_at(job->error, add_layer(&collision, layer), "layer \"%.100s\"",
                                     layer->about.name));
    }
    if (!has_source)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "a collision map needs a layer of tiles");
    return SPRQ_OK;
}
