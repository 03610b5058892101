#include "io/tiled/sprites.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

/* Tiled rounds a half the other way along an axis that is flipped. */
static int32_t round_along(double position, bool flipped) {
    return flipped ? -tiled_round(-position) : tiled_round(position);
}

/* Turns the middle of an object, given from its position, about that position. A sprite stands on
 * a whole pixel, so its pivot takes up the fraction. */
static void sprite_put_middle(sprq_stage_sprite *sprite, sprq_tiled_point position,
                              sprq_tiled_point middle) {
    double radians = sprite->angle * M_PI / 180, sine = sin(radians), cosine = cos(radians);
    double x = position.x + middle.x * cosine - middle.y * sine;
    double y = position.y + middle.x * sine + middle.y * cosine;
    sprite->x = tiled_round(x);
    sprite->y = tiled_round(y);
    double rest_x = sprite->x - x, rest_y = sprite->y - y;
    sprite->pivot_x += (float)((rest_x * cosine + rest_y * sine) / sprite->scale_x);
    sprite->pivot_y += (float)((rest_y * cosine - rest_x * sine) / sprite->scale_y);
}

static sprq_stage_sprite sprite_of_object(const sprq_tiled *map, const sprq_tiled_layer *layer,
                                          const sprq_tiled_object *object) {
    const sprq_tiled_tile *tile =
        &map->tiles.items[sprqi_tiled_tile_by_gid(map, object->gid)].about;
    const tiled_tileset *set = &map->tilesets.items[tile->tileset];
    tiled_scale scale = tiled_fill(set, tile, object->width, object->height);
    /* The layer's scroll has only the whole pixels of its offset. */
    sprq_tiled_point position = {object->x + layer->offset_x - tiled_round(layer->offset_x),
                                 object->y + layer->offset_y - tiled_round(layer->offset_y)};
    /* A tile on its side keeps the bottom left corner of its box. */
    bool sideways = object->gid & SPRQ_CELL_FLIP_D;
    double shift = sideways ? (object->height - object->width) / 2 : 0;
    sprq_tiled_point middle = {
        (.5 - set->anchor_x) * object->width + set->about.offset_x * scale.x + shift,
        (.5 - set->anchor_y) * object->height + set->about.offset_y * scale.y + shift};
    sprq_stage_sprite sprite = {.cell = tile->picture | (object->gid & TILED_FLIPS),
                                .pivot_x = (float)(sideways ? tile->height : tile->width) / 2,
                                .pivot_y = (float)(sideways ? tile->width : tile->height) / 2,
                                .scale_x = (float)(sideways ? scale.y : scale.x),
                                .scale_y = (float)(sideways ? scale.x : scale.y),
                                .angle = (float)fmod(object->rotation, 360),
                                .transparency = tiled_transparency(object->opacity)};
    if (scale.x != 1 || scale.y != 1 || sprite.angle != 0) {
        sprite_put_middle(&sprite, position, middle);
        return sprite;
    }
    sprite.x = round_along(position.x + middle.x - sprite.pivot_x, object->gid & SPRQ_CELL_FLIP_X);
    sprite.y = round_along(position.y + middle.y - sprite.pivot_y, object->gid & SPRQ_CELL_FLIP_Y);
    sprite.pivot_x = sprite.pivot_y = 0;
    return sprite;
}

static int objects_compare_y(const void *a, const void *b) {
    const sprq_tiled_object *first = *(const sprq_tiled_object *const *)a;
    const sprq_tiled_object *second = *(const sprq_tiled_object *const *)b;
    if (first->y != second->y)
        return first->y < second->y ? -1 : 1;
    return (first > second) - (first < second);
}

/* Lists the tile objects that show, back to front, and returns how many there are. */
static size_t objects_list_shown(const sprq_tiled *map, const tiled_layer *layer,
                                 const sprq_tiled_object **shown) {
    sprq_tiled_range range = layer->about.objects;
    size_t count = 0;
    for (int i = range.first; i < range.first + range.count; i++)
        if (map->objects.items[i].gid && map->objects.items[i].visible)
            shown[count++] = &map->objects.items[i];
    if (layer->sorts_by_y)
        qsort(shown, count, sizeof(const sprq_tiled_object *), objects_compare_y);
    return count;
}

sprq_status sprqi_tiled_set_sprites(const sprq_tiled *map, int index, sprq_stage *stage,
                                    sprq_error *error) {
    const tiled_layer *layer = &map->layers.items[index];
    const sprq_tiled_object **shown =
        SPRQI_NEW(const sprq_tiled_object *, layer->about.objects.count);
    sprq_stage_sprite *sprites = SPRQI_NEW(sprq_stage_sprite, layer->about.objects.count);
    sprq_status status = shown && sprites ? SPRQ_OK : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK) {
        size_t count = objects_list_shown(map, layer, shown);
        for (size_t i = 0; i < count; i++)
            sprites[i] = sprite_of_object(map, &layer->about, shown[i]);
        status = sprq_stage_set_objects(stage, index, sprites, count, error);
    }
    sprqi_free(shown);
    sprqi_free(sprites);
    return status;
}
