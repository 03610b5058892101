/* Taking in sprites and objects. */
#include "stage/stage.h"

sprq_status sprqi_stage_check_sprite(const sprq_stage *stage, const sprq_stage_sprite *sprite,
                                     bool queued, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_point("the position", sprite->x, sprite->y, error));
    SPRQI_TRY(sprqi_check_range("z", queued ? sprite->z : 0, 0, stage->desc.z_levels - 1, error));
    SPRQI_TRY(sprqi_check_range("blend", sprite->blend, 0, SPRQ_BLEND_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_real("pivot_x", sprite->pivot_x, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_real("pivot_y", sprite->pivot_y, SPRQ_IMAGE_MAX_SIDE, error));
    return sprqi_check_transform(sprite->scale_x, sprite->scale_y, sprite->angle, error);
}

static sprq_status sprites_check_one(sprq_stage *stage, const sprq_stage_sprite *sprite,
                                     bool queued, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_sprite(stage, sprite, queued, error));
    return sprqi_stage_prepare(stage, sprite->cell, error);
}

/* Says, without a call, whether a sprite is of the usual kind that needs no closer look. */
SPRQI_INLINE bool sprites_is_usual(const sprq_stage *stage, const sprq_stage_sprite *sprite) {
    const uint32_t most = SPRQ_STAGE_MAX_COORDINATE, picture = sprite->cell & SPRQ_CELL_PICTURE;
    const float pivot = sprite->pivot_x * sprite->pivot_x + sprite->pivot_y * sprite->pivot_y;
    return (uint32_t)sprite->x + most <= 2 * most && (uint32_t)sprite->y + most <= 2 * most &&
           (uint32_t)sprite->z < (uint32_t)stage->desc.z_levels &&
           sprite->blend < SPRQ_BLEND_COUNT && pivot < SPRQ_IMAGE_MAX_SIDE &&
           !sprqi_sprite_is_warped(sprite) && picture < stage->pictures.count &&
           stage->pictures.items[picture].ready >> (sprite->cell >> SPRQI_FLIP_SHIFT) & 1;
}

/* Checks sprites, makes their surfaces, and counts their `pieces`. */
static sprq_status sprites_prepare(sprq_stage *stage, const sprq_stage_sprite *sprites,
                                   size_t count, bool queued, uint64_t *pieces, sprq_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        sprq_status status = sprites_is_usual(stage, &sprites[i])
                                 ? SPRQ_OK
                                 : sprites_check_one(stage, &sprites[i], queued, error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "%s %zu", queued ? "sprite" : "object", i);
        total += stage->pictures.items[sprites[i].cell & SPRQ_CELL_PICTURE].most_pieces;
    }
    *pieces = total;
    return SPRQ_OK;
}

static sprq_status sprites_make_room(sprq_stage *stage, uint64_t pieces, sprq_error *error) {
    if (pieces + stage->sprite_pieces + stage->object_pieces > SPRQ_QUEUE_MAX_OBJECTS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the sprites and objects would pass %d pieces",
                          SPRQ_QUEUE_MAX_OBJECTS);
    stage->revision++;
    return sprqi_stage_make_room(stage, (size_t)pieces, error);
}

static sprq_status sprites_check_room(const sprq_stage *stage, const sprq_stage_sprite *sprites,
                                      size_t count, sprq_error *error) {
    size_t most = (size_t)stage->desc.sprites;
    if (stage->sprites.count + count <= most)
        return SPRQ_OK;
    uint32_t added[SPRQ_QUEUE_MAX_LEVELS] = {0};
    for (size_t i = 0, queued; i < count; i++) {
        sprq_queue_objects(stage->queue, sprites[i].z, &queued);
        if (queued + ++added[sprites[i].z] > most)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                              "sprite %zu: z %d already has %zu sprites; clear them each frame, or "
                              "raise `sprites` in the descriptor",
                              i, (int)sprites[i].z, most);
    }
    return SPRQ_OK;
}

sprq_status sprqi_stage_enqueue(sprq_stage *stage, const sprq_stage_sprite *sprites, size_t count,
                                uint64_t pieces, sprq_error *error) {
    size_t first = stage->sprites.count;
    SPRQI_TRY(sprites_make_room(stage, pieces, error));
    SPRQI_TRY(sprites_check_room(stage, sprites, count, error));
    if (!SPRQI_LIST_RESERVE(stage->sprites, first + count))
        return SPRQI_NO_MEMORY(error);
    memcpy(stage->sprites.items + first, sprites, count * sizeof *sprites);
    for (size_t i = 0; i < count; i++) {
        sprq_queue_push(stage->queue, sprq_queue_level(stage->queue, sprites[i].z),
                        (uint32_t)(first + i));
        stage->sprites_in_world |= sprites[i].in_world;
    }
    stage->sprites.count += count;
    stage->sprite_pieces += (size_t)pieces;
    return SPRQ_OK;
}

sprq_status sprq_stage_push_sprites(sprq_stage *stage, const sprq_stage_sprite *sprites,
                                    size_t count, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    if (count == 0)
        return SPRQ_OK;
    SPRQI_REQUIRE(sprites, error);
    uint64_t pieces = 0;
    SPRQI_TRY(sprites_prepare(stage, sprites, count, true, &pieces, error));
    return sprqi_stage_enqueue(stage, sprites, count, pieces, error);
}

void sprq_stage_clear_sprites(sprq_stage *stage) {
    if (!stage)
        return;
    if (stage->pending)
        sprqi_stage_draw_pending(stage);
    sprqi_stage_reclaim_flips(stage); /* first, so that the flips of the last frame stay */
    sprq_queue_clear(stage->queue);
    stage->texts.count = stage->text_pieces.count = 0;
    stage->sprites.count = stage->sprite_pieces = 0;
    stage->sprites_in_world = false;
    stage->revision++;
}

static void sprites_bound_objects(const sprq_stage *stage, sprqi_stage_layer *layer) {
    sprqi_area *bounds = layer->object_bounds.items;
    for (size_t i = 0, count = layer->objects.count; i < count; i++) {
        sprqi_area box = bounds[i] = sprqi_stage_bounds(stage, &layer->objects.items[i]);
        sprqi_area *run = &bounds[count + i / SPRQI_OBJECT_RUN];
        *run = i % SPRQI_OBJECT_RUN == 0 ? box : sprqi_area_union(*run, box);
    }
}

sprq_status sprq_stage_set_objects(sprq_stage *stage, int layer, const sprq_stage_sprite *objects,
                                   size_t count, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    SPRQI_TRY(sprqi_check_size("objects", objects, count, 0, error));
    sprqi_stage_layer *changed = &stage->layers.items[layer];
    uint64_t pieces = 0;
    SPRQI_TRY(sprites_prepare(stage, objects, count, false, &pieces, error));
    SPRQI_TRY(sprites_make_room(stage, pieces, error));
    if (!SPRQI_LIST_RESERVE(changed->object_bounds, count + count / SPRQI_OBJECT_RUN + 1))
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(SPRQI_LIST_COPY(changed->objects, objects, count, error));
    sprites_bound_objects(stage, changed);
    stage->object_pieces += (size_t)pieces - changed->object_pieces;
    changed->object_pieces = (size_t)pieces;
    sprqi_stage_reclaim_flips(stage);
    return SPRQ_OK;
}

sprq_status sprq_stage_set_mask(sprq_stage *stage, const sprq_stage_rect *mask, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(mask, error);
    SPRQI_TRY(sprqi_stage_check_rect("mask", mask, error));
    stage->mask = sprqi_area_of(mask);
    return SPRQ_OK;
}
