#include "sprq/metasprite.h"

#include "base/error.h"
#include "sprite/frames.h"
#include "sprite/queue.h"

typedef struct metasprite_list {
    sprq_sprite *sprites;
    size_t capacity, count; /* the count goes on past the capacity */
} metasprite_list;

/* Sums stop at the field's top, which no console has, so that packing reports them. */
SPRQI_INLINE int metasprite_sum(int a, int b, int most) {
    return SPRQI_MIN(a + b, most);
}

SPRQI_INLINE void metasprite_add(metasprite_list *list, const sprq_object *object, uint32_t number,
                                 int level, const sprq_piece *pieces, size_t count,
                                 sprq_camera camera) {
    enum { FLIPS = SPRQ_SPRITE_FLIP_X | SPRQ_SPRITE_FLIP_Y };
    int64_t origin_x = (int64_t)object->x - (object->fixed ? 0 : camera.x);
    int64_t origin_y = (int64_t)object->y - (object->fixed ? 0 : camera.y);
    for (const sprq_piece *piece = pieces; piece < pieces + count; piece++) {
        int flags = (piece->flags ^ (object->flags & FLIPS)) | (object->flags & ~FLIPS);
        int scale = flags & SPRQ_SPRITE_DOUBLE ? 2 : 1;
        int width = piece->width * scale, height = piece->height * scale;
        int64_t x = origin_x + (object->flags & SPRQ_SPRITE_FLIP_X ? -piece->x - width : piece->x);
        int64_t y = origin_y + (object->flags & SPRQ_SPRITE_FLIP_Y ? -piece->y - height : piece->y);
        bool seen = flags & SPRQ_SPRITE_KEEP || (x > -width && x < camera.width);
        if (!seen || y <= -height || y >= camera.height || x != (int16_t)x || y != (int16_t)y)
            continue;
        if (list->count++ >= list->capacity)
            continue;
        sprq_sprite *sprite = &list->sprites[list->count - 1];
        sprite->x = (int16_t)x;
        sprite->y = (int16_t)y;
        sprite->width = piece->width;
        sprite->height = piece->height;
        sprite->tile = (uint16_t)metasprite_sum(piece->tile, object->tile, UINT16_MAX);
        sprite->flags = (uint16_t)flags;
        sprite->palette = (uint8_t)metasprite_sum(piece->palette, object->palette, UINT8_MAX);
        sprite->priority = (uint8_t)metasprite_sum(piece->priority, object->priority, UINT8_MAX);
        sprite->matrix = object->matrix;
        sprite->level = (uint8_t)level;
        sprite->object = number;
    }
}

sprq_status sprq_sprites_build(sprq_queue *queue, const sprq_object *objects, size_t object_count,
                               const sprq_mappings *mappings, sprq_camera camera,
                               sprq_sprite *sprites, size_t capacity, size_t *count,
                               sprq_error *error) {
    SPRQI_REQUIRE(queue, error);
    SPRQI_REQUIRE(mappings, error);
    SPRQI_REQUIRE(count, error);
    SPRQI_TRY(sprqi_check_size("objects", objects, object_count, 0, error));
    SPRQI_TRY(sprqi_check_size("sprites", sprites, capacity, 0, error));
    SPRQI_TRY(sprqi_check_size("frames", mappings->frames, mappings->frame_count, 0, error));
    SPRQI_TRY(sprqi_check_size("pieces", mappings->pieces, mappings->piece_count, 0, error));
    SPRQI_TRY(sprqi_check_range("the camera's width", camera.width, 1, INT16_MAX, error));
    SPRQI_TRY(sprqi_check_range("the camera's height", camera.height, 1, INT16_MAX, error));

    const sprq_mappings set = *mappings;
    metasprite_list list = {sprites, capacity, 0};
    for (int level = 0; level < queue->level_count; level++) {
        const uint32_t *number = sprqi_queue_first(queue, level);
        for (const uint32_t *end = number + sprqi_queue_length(queue, level); number < end;
             number++) {
            if (*number >= object_count)
                return sprqi_queue_stray(*number, object_count, error);
            sprq_object object = objects[*number];
            sprq_frame frame;
            sprq_status status = sprqi_frame_get(set.frames, set.frame_count, set.piece_count,
                                                 object.frame, &frame, error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "object %u", *number);
            if (frame.count > 0)
                metasprite_add(&list, &object, *number, level, set.pieces + frame.first,
                               frame.count, camera);
        }
    }
    *count = list.count;
    if (list.count > capacity)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "%zu sprites are in view, but the capacity is %zu", list.count, capacity);
    sprq_queue_clear(queue);
    return SPRQ_OK;
}
