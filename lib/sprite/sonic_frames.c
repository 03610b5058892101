/* An object's frames. Each is checked and unpacked the first time it is shown; the mappings are the
 * pipeline's own copy, so the cache cannot go stale. */
#include "sprite/sonic.h"

static sprq_status sonic_find_frame(const sprq_sonic *sonic, uint64_t key, sprq_frame *body,
                                    sprq_error *error) {
    sprqi_frames_file file = {.layout = &sprqi_mappings_layouts[sonic->game->mappings],
                              .data = sonic->mappings,
                              .start = (size_t)(key >> 32)};
    if (key >> 16 & SPRQ_SONIC_STATIC) {
        body->first = (uint32_t)file.start;
        body->count = 1;
        if ((key >> 32) + (uint64_t)file.layout->item_size <= file.data.size)
            return SPRQ_OK;
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "offset %zu: its piece runs past the end of the %zu bytes", file.start,
                          file.data.size);
    }
    SPRQI_TRY(sprqi_frames_find(&file, key >> 24 & sonic->game->frame_mask, body, error));
    if (body->count > SPRQ_SONIC_MAX_PIECES)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "offset %u: a frame has %u pieces, over the limit of %d", body->first,
                          body->count, SPRQ_SONIC_MAX_PIECES);
    return SPRQ_OK;
}

/* A stored piece, under the flips in the frame's key. */
static sprqi_stored_piece sonic_piece(const sprq_sonic *sonic, const sprqi_sonic_frame *frame,
                                      int index) {
    const sprqi_frames_layout *layout = &sprqi_mappings_layouts[sonic->game->mappings];
    sprqi_stored_piece piece = sprqi_piece_load(
        layout, (const uint8_t *)sonic->mappings.data + frame->stored + index * layout->item_size);
    if (frame->key >> 16 & SPRQ_SONIC_FLIP_X)
        piece.x = -piece.x - sprqi_piece_width(piece);
    if (frame->key >> 16 & SPRQ_SONIC_FLIP_Y)
        piece.y = -piece.y - sprqi_piece_height(piece);
    return piece;
}

static const sprqi_sonic_frame *sonic_load_frame(sprq_sonic *sonic, uint64_t key,
                                                 sprq_error *error) {
    sprqi_sonic_cache *cache = &sonic->cache;
    sprq_frame body;
    if (sonic_find_frame(sonic, key, &body, error) != SPRQ_OK)
        return NULL;
    if (cache->frame_count == (int)SPRQI_COUNT(cache->slots) / 2 ||
        cache->piece_count + (int)body.count > SPRQI_SONIC_CACHED_PIECES) {
        memset(cache->slots, 0, sizeof cache->slots);
        cache->frame_count = cache->piece_count = 0;
    }

    sprqi_sonic_frame *frame = sprqi_sonic_slot(cache, key);
    frame->key = key;
    frame->stored = body.first;
    frame->first = (uint16_t)cache->piece_count;
    frame->count = (uint16_t)body.count;
    cache->frame_count++;
    for (int i = 0; i < frame->count; i++) {
        sprqi_stored_piece piece = sonic_piece(sonic, frame, i);
        cache->pieces[cache->piece_count++] =
            (uint64_t)(piece.x & 0x1FF) | (uint64_t)(uint16_t)piece.y << SPRQI_SONIC_Y_SHIFT |
            (key >> 16 & SPRQI_SONIC_FLIPS) << SPRQI_SONIC_FLIPS_SHIFT |
            (uint64_t)piece.size << SPRQI_SONIC_SIZE_SHIFT |
            (uint64_t)piece.attribute << SPRQI_SONIC_ATTRIBUTE_SHIFT;
    }
    return frame;
}

static bool sonic_is_multi(const sprq_sonic *sonic, const sprq_sonic_object *object) {
    return object->flags & sonic->game->multi_flag;
}

/* The object's own frame or a child's, or NULL. It lasts until the next is asked for. */
static const sprqi_sonic_frame *sonic_frame(sprq_sonic *sonic, const sprq_sonic_object *object,
                                            unsigned number, sprq_error *error) {
    unsigned flags =
        sonic_is_multi(sonic, object) ? object->flags & SPRQI_SONIC_FLIPS : object->flags;
    uint64_t key = sprqi_sonic_key(object->mappings, number, flags);
    const sprqi_sonic_frame *frame = sprqi_sonic_slot(&sonic->cache, key);
    return frame->key == key ? frame : sonic_load_frame(sonic, key, error);
}

static int sonic_place_frame(sprq_sonic *sonic, const sprq_sonic_object *object, unsigned number,
                             int x, int y, int count, sprq_error *error) {
    const sprqi_sonic_frame *frame = sonic_frame(sonic, object, number, error);
    if (!frame)
        return SPRQI_SONIC_FAILED;
    uint64_t origin = sprqi_sonic_origin(object, x, y), *entries = sonic->job.entries;
    const uint64_t *pieces = sonic->cache.pieces + frame->first;
    if (!sonic->game->is_s3k || !sonic_is_multi(sonic, object)) {
        int room = SPRQI_MIN(frame->count, SPRQI_SONIC_ENTRIES - count);
        for (int i = 0; i < room; i += SPRQI_SONIC_STRIDE)
            sprqi_sonic_place_stride(entries + count + i, pieces + i, origin);
        return count + frame->count;
    }
    for (int i = 0; i < frame->count && count < SPRQI_SONIC_ENTRIES; i++) {
        sprqi_stored_piece piece = sonic_piece(sonic, frame, i);
        uint16_t left = (uint16_t)(x + piece.x), top = (uint16_t)(y + piece.y);
        entries[count] = pieces[i] + origin;
        /* Sonic 3 culls these pieces by their corners, which are 128 more than on the screen. */
        count += left > 96 && left < 448 && top > 96 && top < 352;
    }
    return count;
}

static sprq_status sonic_check_children(const sprq_sonic_object *parent, size_t child_count,
                                        sprq_error *error) {
    if (parent->child_count > SPRQ_SONIC_MAX_CHILDREN)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it has %d children, but a record has room for %d", parent->child_count,
                          SPRQ_SONIC_MAX_CHILDREN);
    if (parent->child_count > 0 && (size_t)parent->first_child + parent->child_count > child_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "its children run past the %zu given",
                          child_count);
    return SPRQ_OK;
}

int sprqi_sonic_place_object(sprq_sonic *sonic, size_t i, int count, sprq_error *error) {
    sprqi_sonic_job *job = &sonic->job;
    job->failed = sprqi_sonic_number(job, i);
    const sprq_sonic_object *object = &job->objects[job->failed];
    int mode = sonic->culler.modes[sprqi_sonic_mode(object->flags)];
    const uint16_t *camera = sonic->culler.cameras[(mode & SPRQI_SONIC_CAMERA) / 4];
    int x = object->x - camera[0] + 128, y = (uint16_t)(job->origins[i] >> SPRQI_SONIC_Y_SHIFT);
    if (!sonic_is_multi(sonic, object))
        return sonic_place_frame(sonic, object, object->frame, x, y, count, error);

    if (sonic_check_children(object, job->child_count, error) != SPRQ_OK)
        return SPRQI_SONIC_FAILED;
    if (object->frame != 0)
        count = sonic_place_frame(sonic, object, object->frame, x, y, count, error);
    int y_wrap = mode & SPRQI_SONIC_CAMERA ? sonic->culler.y_wrap : 0xFFFF;
    for (int k = 0; k < object->child_count && count < SPRQI_SONIC_ENTRIES; k++) {
        sprq_sonic_child child = job->children[object->first_child + k];
        count = sonic_place_frame(sonic, object, child.frame, child.x - camera[0] + 128,
                                  (child.y - camera[1] + 128) & y_wrap, count, error);
    }
    return count;
}

static sprq_status sonic_check_object(sprq_sonic *sonic, const sprq_sonic_object *object,
                                      const sprq_sonic_child *children, size_t child_count,
                                      sprq_error *error) {
    bool multi = sonic_is_multi(sonic, object);
    if ((!multi || object->frame != 0) && !sonic_frame(sonic, object, object->frame, error))
        return SPRQ_ERROR_DATA;
    if (!multi)
        return SPRQ_OK;
    SPRQI_TRY(sonic_check_children(object, child_count, error));
    for (int i = 0; i < object->child_count; i++)
        if (!sonic_frame(sonic, object, children[object->first_child + i].frame, error))
            return sprqi_error_at(error, SPRQ_ERROR_DATA, "child %d", i);
    return SPRQ_OK;
}

sprq_status sprq_sonic_check(sprq_sonic *sonic, const sprq_sonic_object *objects,
                             size_t object_count, const sprq_sonic_child *children,
                             size_t child_count, sprq_error *error) {
    SPRQI_REQUIRE(sonic, error);
    if (object_count > 0)
        SPRQI_REQUIRE(objects, error);
    if (child_count > 0)
        SPRQI_REQUIRE(children, error);
    for (size_t i = 0; i < object_count; i++) {
        sprq_status status = sonic_check_object(sonic, &objects[i], children, child_count, error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "object %zu", i);
    }
    return SPRQ_OK;
}
