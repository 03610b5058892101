#include "io/tiled/sprites.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

/* A tile, stretched over a box that is then turned about a point. */
typedef struct placement {
    uint32_t gid;
    double left, top, width, height;
    double x, y, rotation;
} placement;

static const sprq_tiled_tile *tile_of(const sprq_tiled *map, uint32_t gid) {
    return &map->tiles.items[sprqi_tiled_tile_by_gid(map, gid)].about;
}

static const tiled_tileset *tileset_of(const sprq_tiled *map, uint32_t gid) {
    return &map->tilesets.items[tile_of(map, gid)->tileset];
}

/* Tiled rounds a half the other way along an axis that is flipped. */
static int32_t round_along(double position, bool flipped) {
    return flipped ? -tiled_round(-position) : tiled_round(position);
}

/* A sprite stands on a whole pixel, so its pivot takes up the fraction. */
static void sprite_put_centre(sprq_stage_sprite *sprite, const placement *place, double centre_x,
                              double centre_y) {
    double radians = place->rotation * M_PI / 180, sine = sin(radians), cosine = cos(radians);
    double arm_x = centre_x - place->x, arm_y = centre_y - place->y;
    double x = place->x + arm_x * cosine - arm_y * sine;
    double y = place->y + arm_x * sine + arm_y * cosine;
    sprite->x = tiled_round(x);
    sprite->y = tiled_round(y);
    double rest_x = sprite->x - x, rest_y = sprite->y - y;
    sprite->pivot_x += (float)((rest_x * cosine + rest_y * sine) / sprite->scale_x);
    sprite->pivot_y += (float)((rest_y * cosine - rest_x * sine) / sprite->scale_y);
}

static sprq_stage_sprite sprite_place(const sprq_tiled *map, const placement *place) {
    const sprq_tiled_tile *tile = tile_of(map, place->gid);
    const tiled_tileset *set = tileset_of(map, place->gid);
    double scale_x = place->width / tile->width, scale_y = place->height / tile->height;
    if (set->keeps_aspect)
        scale_x = scale_y = fmin(scale_x, scale_y);
    /* A tile on its side keeps the bottom left corner of its box. */
    bool sideways = place->gid & SPRQ_CELL_FLIP_D;
    double shift = sideways ? (place->height - place->width) / 2 : 0;
    double centre_x = place->left + place->width / 2 + set->about.offset_x * scale_x + shift;
    double centre_y = place->top + place->height / 2 + set->about.offset_y * scale_y + shift;
    sprq_stage_sprite sprite = {.cell = sprqi_tiled_cell(map, place->gid),
                                .pivot_x = (float)(sideways ? tile->height : tile->width) / 2,
                                .pivot_y = (float)(sideways ? tile->width : tile->height) / 2,
                                .scale_x = (float)(sideways ? scale_y : scale_x),
                                .scale_y = (float)(sideways ? scale_x : scale_y),
                                .angle = (float)fmod(place->rotation, 360)};
    if (scale_x == 1 && scale_y == 1 && sprite.angle == 0)
        return (sprq_stage_sprite){
            .cell = sprite.cell,
            .x = round_along(centre_x - sprite.pivot_x, place->gid & SPRQ_CELL_FLIP_H),
            .y = round_along(centre_y - sprite.pivot_y, place->gid & SPRQ_CELL_FLIP_V)};
    sprite_put_centre(&sprite, place, centre_x, centre_y);
    return sprite;
}

static sprq_stage_sprite sprite_of_object(const sprq_tiled *map, const sprq_tiled_layer *layer,
                                          const sprq_tiled_object *object) {
    const tiled_tileset *set = tileset_of(map, object->gid);
    /* The layer's scroll has only the whole pixels of its offset. */
    double x = object->x + layer->offset_x - tiled_round(layer->offset_x);
    double y = object->y + layer->offset_y - tiled_round(layer->offset_y);
    placement place = {object->gid,
                       x - set->anchor_x * object->width,
                       y - set->anchor_y * object->height,
                       object->width,
                       object->height,
                       x,
                       y,
                       object->rotation};
    sprq_stage_sprite sprite = sprite_place(map, &place);
    sprite.transparency = tiled_transparency(object->opacity);
    return sprite;
}

static int objects_compare_y(const void *a, const void *b) {
    const sprq_tiled_object *first = *(const sprq_tiled_object *const *)a;
    const sprq_tiled_object *second = *(const sprq_tiled_object *const *)b;
    if (first->y != second->y)
        return first->y < second->y ? -1 : 1;
    return (first > second) - (first < second);
}

static void sprites_from_objects(const sprq_tiled *map, const tiled_layer *layer,
                                 sprqi_builder *sprites) {
    sprq_tiled_range range = layer->about.objects;
    const sprq_tiled_object **shown = SPRQI_NEW(const sprq_tiled_object *, range.count);
    if (!shown) {
        sprites->failed = true;
        return;
    }
    size_t count = 0;
    for (int i = range.first; i < range.first + range.count; i++)
        if (map->objects.items[i].gid && map->objects.items[i].visible)
            shown[count++] = &map->objects.items[i];
    if (layer->sorts_by_y)
        qsort(shown, count, sizeof(const sprq_tiled_object *), objects_compare_y);
    for (size_t i = 0; i < count; i++) {
        sprq_stage_sprite sprite = sprite_of_object(map, &layer->about, shown[i]);
        sprqi_builder_append(sprites, &sprite, sizeof sprite);
    }
    sprqi_free(shown);
}

static placement place_cell(const sprq_tiled *map, uint32_t gid, int column, int row) {
    bool fits_grid = tileset_of(map, gid)->fits_grid;
    double width = fits_grid ? map->about.tile_width : tile_of(map, gid)->width;
    double height = fits_grid ? map->about.tile_height : tile_of(map, gid)->height;
    return (placement){.gid = gid,
                       .left = (double)column * map->about.tile_width,
                       .top = (row + 1.0) * map->about.tile_height - height,
                       .width = width,
                       .height = height};
}

static void sprites_from_cells(const sprq_tiled *map, const tiled_layer *layer,
                               sprqi_builder *sprites) {
    int columns = layer->about.columns, rows = layer->about.rows;
    for (int i = 0; i < columns * rows; i++) {
        int column = map->draws_leftwards ? columns - 1 - i % columns : i % columns;
        int row = map->draws_upwards ? rows - 1 - i / columns : i / columns;
        uint32_t gid = layer->cells[row * columns + column];
        if (gid == 0)
            continue;
        placement place = place_cell(map, gid, column, row);
        sprq_stage_sprite sprite = sprite_place(map, &place);
        sprqi_builder_append(sprites, &sprite, sizeof sprite);
    }
}

bool sprqi_tiled_stretches_cells(const sprq_tiled *map, const tiled_layer *layer) {
    bool possible = false;
    for (size_t i = 0; i < map->tilesets.count; i++)
        possible = possible || map->tilesets.items[i].fits_grid;
    for (int i = 0; possible && i < layer->about.columns * layer->about.rows; i++) {
        uint32_t gid = layer->cells[i];
        if (gid != 0 && tileset_of(map, gid)->fits_grid &&
            (tile_of(map, gid)->width != map->about.tile_width ||
             tile_of(map, gid)->height != map->about.tile_height))
            return true;
    }
    return false;
}

sprq_status sprqi_tiled_set_sprites(const sprq_tiled *map, int index, sprq_stage *stage,
                                    sprq_error *error) {
    sprqi_builder builder = {0};
    sprites_from_cells(map, &map->layers.items[index], &builder);
    sprites_from_objects(map, &map->layers.items[index], &builder);
    sprq_blob sprites;
    SPRQI_TRY(sprqi_builder_finish(&builder, &sprites, error));
    sprq_status status = sprq_stage_set_objects(stage, index, (const void *)sprites.data,
                                                sprites.size / sizeof(sprq_stage_sprite), error);
    sprq_blob_free(&sprites);
    return status;
}
