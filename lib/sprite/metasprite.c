#include "sprq/metasprite.h"

#include "base/error.h"
#include "simd/vector.h"
#include "sprite/frames.h"
#include "sprite/queue.h"

#include <assert.h>

enum { METASPRITE_FLIPS = SPRQ_SPRITE_FLIP_X | SPRQ_SPRITE_FLIP_Y };

typedef struct metasprite_job {
    const sprq_queue *queue;
    const sprq_object *objects;
    size_t object_count;
    sprq_mappings set;
    sprq_camera camera;
    sprq_sprite *sprites;
    size_t capacity, count; /* the count goes on past the capacity */
} metasprite_job;

/* Sums stop at the field's top, which no console has, so that packing reports them. */
SPRQI_INLINE int metasprite_sum(int a, int b, int most) {
    return SPRQI_MIN(a + b, most);
}

static void metasprite_add(metasprite_job *job, uint32_t number, int level, sprq_frame frame) {
    const sprq_object *object = &job->objects[number];
    sprq_camera camera = job->camera;
    int64_t origin_x = (int64_t)object->x - (object->fixed ? 0 : camera.x);
    int64_t origin_y = (int64_t)object->y - (object->fixed ? 0 : camera.y);
    for (uint32_t i = 0; i < frame.count; i++) {
        const sprq_piece *piece = &job->set.pieces[(size_t)frame.first + i];
        int flags = (piece->flags ^ object->flags) | (object->flags & ~METASPRITE_FLIPS);
        int scale = flags & SPRQ_SPRITE_DOUBLE ? 2 : 1;
        int width = piece->width * scale, height = piece->height * scale;
        int64_t x = origin_x + (object->flags & SPRQ_SPRITE_FLIP_X ? -piece->x - width : piece->x);
        int64_t y = origin_y + (object->flags & SPRQ_SPRITE_FLIP_Y ? -piece->y - height : piece->y);
        bool in_view = flags & SPRQ_SPRITE_KEEP || (x > -width && x < camera.width);
        if (!in_view || y <= -height || y >= camera.height || x != (int16_t)x || y != (int16_t)y)
            continue;
        if (job->count++ >= job->capacity)
            continue;
        sprq_sprite *sprite = &job->sprites[job->count - 1];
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

/* Takes any job, and explains any failure. */
static sprq_status metasprite_build_scalar(metasprite_job *job, sprq_error *error) {
    const sprq_mappings *set = &job->set;
    for (int level = 0; level < job->queue->level_count; level++) {
        const uint32_t *numbers = sprqi_queue_first(job->queue, level);
        for (int i = 0, count = sprqi_queue_length(job->queue, level); i < count; i++) {
            if (numbers[i] >= job->object_count)
                return sprqi_queue_unknown_object(numbers[i], job->object_count, error);
            sprq_frame frame;
            sprq_status status = sprqi_frame_get(set->frames, set->frame_count, set->piece_count,
                                                 job->objects[numbers[i]].frame, &frame, error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "object %u", numbers[i]);
            metasprite_add(job, numbers[i], level, frame);
        }
    }
    return SPRQ_OK;
}

static_assert(sizeof(sprq_piece) == 16 && sizeof(sprq_object) == 20 && sizeof(sprq_sprite) == 20,
              "the vector tiers take these structs as rows of 16-bit words");

enum { METASPRITE_ROWS = 128, METASPRITE_STRIDE = 4 };

/* For the vector tiers: pieces that wait to be placed, each beside its object's pose. */
typedef struct metasprite_rows {
    sprq_piece pieces[METASPRITE_ROWS + METASPRITE_STRIDE];
    uint32_t poses[METASPRITE_ROWS + METASPRITE_STRIDE][4];
} metasprite_rows;

#define SPRQI_KERNELS "sprite/metasprite.inc"
#include "simd/each_tier.inc"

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

    static sprq_status (*const tiers[SPRQ_TIER_COUNT])(metasprite_job *, sprq_error *) =
        SPRQI_BY_TIER(metasprite_build);
    metasprite_job job = {.queue = queue,
                          .objects = objects,
                          .object_count = object_count,
                          .set = *mappings,
                          .camera = camera,
                          .sprites = sprites,
                          .capacity = capacity};
    SPRQI_TRY(tiers[queue->tier](&job, error));
    *count = job.count;
    if (job.count > capacity)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "%zu sprites are in view, but the capacity is %zu", job.count, capacity);
    sprq_queue_clear(queue);
    return SPRQ_OK;
}
