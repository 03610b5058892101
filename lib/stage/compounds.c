/* Pictures made of others: animations and metasprites. */
#include "stage/stage.h"

#include <stdlib.h>

static sprq_status compound_check_frame(const sprq_stage *stage, sprq_stage_frame frame,
                                        sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_picture(stage, frame.picture, error));
    if (stage->pictures.items[frame.picture].kind == SPRQI_ANIMATION)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu is itself an animation",
                          (unsigned long)frame.picture);
    return sprqi_check_range("duration", frame.duration, 1, UINT32_MAX, error);
}

/* Starts the next picture, without counting it. `used` is the parts that others have. */
static sprq_status compound_begin(sprq_stage *stage, sprqi_picture_kind kind, size_t used,
                                  size_t count, sprqi_stage_picture **picture, sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 1, INT32_MAX - (long long)used, error));
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, 1, error));
    *picture = &stage->pictures.items[stage->pictures.count];
    (*picture)->kind = (uint8_t)kind;
    (*picture)->first = (uint32_t)used;
    (*picture)->count = (uint32_t)count;
    return SPRQ_OK;
}

sprq_status sprq_stage_add_animation(sprq_stage *stage, const sprq_stage_frame *frames,
                                     size_t count, bool loop, uint32_t *picture,
                                     sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(frames, error);
    SPRQI_REQUIRE(picture, error);
    sprqi_stage_picture *made;
    SPRQI_TRY(compound_begin(stage, SPRQI_ANIMATION, stage->frames.count, count, &made, error));
    if (!SPRQI_LIST_RESERVE(stage->frames, stage->frames.count + count))
        return SPRQI_NO_MEMORY(error);
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++) {
        SPRQI_TRY(
            sprqi_error_at(error, compound_check_frame(stage, frames[i], error), "frame %zu", i));
        const sprqi_stage_picture *shown = &stage->pictures.items[frames[i].picture];
        end += frames[i].duration;
        sprqi_timed_frame frame = {end, frames[i].picture};
        stage->frames.items[made->first + i] = frame;
        made->most_pieces = SPRQI_MAX(made->most_pieces, shown->most_pieces);
        made->extent = SPRQI_MAX(made->extent, shown->extent);
        made->top_palette = SPRQI_MAX(made->top_palette, shown->top_palette);
        made->has_metasprite |= shown->has_metasprite;
    }
    made->loop = loop;
    stage->frames.count += count;
    *picture = (uint32_t)stage->pictures.count++;
    return SPRQ_OK;
}

static sprq_status compound_check_piece(const sprq_stage *stage, sprq_stage_piece piece,
                                        sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_still(stage, piece.cell & SPRQ_CELL_PICTURE, error));
    SPRQI_TRY(sprqi_check_range("x", piece.x, -SPRQ_IMAGE_MAX_SIDE, SPRQ_IMAGE_MAX_SIDE, error));
    return sprqi_check_range("y", piece.y, -SPRQ_IMAGE_MAX_SIDE, SPRQ_IMAGE_MAX_SIDE, error);
}

sprq_status sprq_stage_add_metasprite(sprq_stage *stage, const sprq_stage_piece *pieces,
                                      size_t count, uint32_t *picture, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(pieces, error);
    SPRQI_REQUIRE(picture, error);
    sprqi_stage_picture *made;
    SPRQI_TRY(compound_begin(stage, SPRQI_METASPRITE, stage->pieces.count, count, &made, error));
    for (size_t i = 0; i < count; i++) {
        sprq_stage_piece piece = pieces[i];
        SPRQI_TRY(sprqi_error_at(error, compound_check_piece(stage, piece, error), "piece %zu", i));
        int32_t extent = SPRQI_MAX(abs(piece.x), abs(piece.y)) +
                         stage->pictures.items[piece.cell & SPRQ_CELL_PICTURE].extent;
        made->extent = SPRQI_MAX(made->extent, extent);
    }
    if (!SPRQI_LIST_RESERVE(stage->pieces, stage->pieces.count + count))
        return SPRQI_NO_MEMORY(error);
    memcpy(stage->pieces.items + made->first, pieces, count * sizeof *pieces);
    made->most_pieces = made->count;
    made->has_metasprite = true;
    stage->pieces.count += count;
    *picture = (uint32_t)stage->pictures.count++;
    return SPRQ_OK;
}

/* An animation may hold metasprites, which hold only stills. */
static sprq_status compound_flip(sprq_stage *stage, uint32_t number, unsigned flips,
                                 sprq_error *error) {
    sprqi_stage_picture *picture = &stage->pictures.items[number];
    if (picture->kind == SPRQI_STILL)
        return sprqi_stage_flip(stage, number, flips, error);
    if (picture->ready >> flips & 1)
        return SPRQ_OK;
    for (uint32_t i = picture->first; i < picture->first + picture->count; i++) {
        uint32_t cell = picture->kind == SPRQI_ANIMATION ? stage->frames.items[i].picture
                                                         : stage->pieces.items[i].cell;
        SPRQI_TRY(compound_flip(stage, cell & SPRQ_CELL_PICTURE,
                                sprqi_flip_again(cell >> SPRQI_FLIP_SHIFT, flips), error));
    }
    picture->ready |= 1 << flips;
    return SPRQ_OK;
}

sprq_status sprqi_stage_prepare(sprq_stage *stage, uint32_t cell, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_picture(stage, cell & SPRQ_CELL_PICTURE, error));
    return compound_flip(stage, cell & SPRQ_CELL_PICTURE, cell >> SPRQI_FLIP_SHIFT, error);
}

uint32_t sprqi_stage_frame_at(const sprq_stage *stage, const sprqi_stage_picture *animation,
                              uint32_t time) {
    const sprqi_timed_frame *frames = stage->frames.items + animation->first;
    size_t low = 0, high = animation->count - 1;
    uint64_t at = animation->loop ? time % frames[high].end : time;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (at < frames[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return frames[low].picture;
}

static void compound_follow_clock(sprq_stage *stage, uint32_t alias) {
    sprqi_art *art = &stage->art;
    const sprqi_stage_picture *pictures = stage->pictures.items;
    uint32_t name = art->faces[alias].name;
    uint32_t frame = sprqi_stage_frame_at(stage, &pictures[name & SPRQ_CELL_PICTURE], stage->time);
    uint32_t face = pictures[frame].faces[name >> SPRQI_FLIP_SHIFT];
    art->offsets[alias] = art->offsets[face];
    art->faces[alias] = art->faces[face];
    art->faces[alias].name = name;
}

void sprqi_stage_animate(sprq_stage *stage) {
    for (size_t i = 0; i < stage->aliases.count; i++)
        compound_follow_clock(stage, stage->aliases.items[i]);
}

sprq_status sprqi_stage_prepare_tile(sprq_stage *stage, uint32_t cell, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_prepare(stage, cell, error));
    sprqi_stage_picture *picture = &stage->pictures.items[cell & SPRQ_CELL_PICTURE];
    uint32_t *face = &picture->faces[cell >> SPRQI_FLIP_SHIFT];
    if (picture->has_metasprite)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "picture %lu is a metasprite, which a cell cannot show",
                          (unsigned long)(cell & SPRQ_CELL_PICTURE));
    if (picture->kind == SPRQI_STILL || *face)
        return SPRQ_OK;
    if (!SPRQI_LIST_RESERVE(stage->aliases, stage->aliases.count + 1))
        return SPRQI_NO_MEMORY(error);
    sprqi_face alias = {0, 0, 0, 0, cell & (SPRQ_CELL_PICTURE | 7U << SPRQI_FLIP_SHIFT), 0, false};
    SPRQI_TRY(sprqi_stage_add_face(stage, alias, 0, face, error));
    stage->aliases.items[stage->aliases.count++] = *face;
    compound_follow_clock(stage, *face);
    return SPRQ_OK;
}
