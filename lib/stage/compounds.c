/* Pictures made of others: animations and metasprites. */
#include "stage/stage.h"

#include <stdlib.h>

uint32_t sprqi_picture_part(const sprqi_stage_picture *picture, uint32_t part) {
    if (picture->kind == SPRQI_ANIMATION)
        return ((const sprqi_timed_frame *)picture->parts)[part].picture;
    if (picture->kind == SPRQI_METASPRITE)
        return ((const sprq_stage_piece *)picture->parts)[part].cell;
    return ((const sprqi_font *)picture->parts)->glyphs[part].picture;
}

/* Checks a picture that a sprite or a cell could show. */
static sprq_status compound_check_shown(const sprq_stage *stage, uint32_t picture,
                                        sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_picture(stage, picture, error));
    if (stage->pictures.items[picture].kind == SPRQI_FONT)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "picture %lu is a font, which only text can show",
                          (unsigned long)picture);
    return SPRQ_OK;
}

static sprq_status compound_check_frame(const sprq_stage *stage, sprq_stage_frame frame,
                                        sprq_error *error) {
    SPRQI_TRY(compound_check_shown(stage, frame.picture, error));
    if (stage->pictures.items[frame.picture].kind == SPRQI_ANIMATION)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu is itself an animation",
                          (unsigned long)frame.picture);
    return sprqi_check_range("duration", frame.duration, 1, UINT32_MAX, error);
}

/* Adds a picture with room for `count` parts, which the caller fills in. */
static sprq_status compound_add(sprq_stage *stage, sprqi_stage_kind kind, size_t count,
                                size_t part_size, uint32_t *picture, sprq_error *error) {
    uint32_t number;
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, 1, &number, error));
    sprqi_stage_picture made = {
        .parts = sprqi_alloc(count, part_size), .count = (uint32_t)count, .kind = (uint8_t)kind};
    if (!made.parts)
        return SPRQI_NO_MEMORY(error);
    sprqi_stage_put_picture(stage, number, &made);
    *picture = number;
    return SPRQ_OK;
}

sprq_status sprq_stage_add_animation(sprq_stage *stage, const sprq_stage_frame *frames,
                                     size_t count, bool loop, uint32_t *picture,
                                     sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_REQUIRE(frames, error);
    SPRQI_REQUIRE(picture, error);
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 1, INT32_MAX, error));
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(
            sprqi_error_at(error, compound_check_frame(stage, frames[i], error), "frame %zu", i));
    SPRQI_TRY(
        compound_add(stage, SPRQI_ANIMATION, count, sizeof(sprqi_timed_frame), picture, error));
    sprqi_stage_picture *made = &stage->pictures.items[*picture];
    sprqi_timed_frame *timed = (sprqi_timed_frame *)made->parts;
    for (size_t i = 0; i < count; i++) {
        const sprqi_stage_picture *shown = &stage->pictures.items[frames[i].picture];
        timed[i].end = (i > 0 ? timed[i - 1].end : 0) + frames[i].duration;
        timed[i].picture = frames[i].picture;
        made->most_pieces = SPRQI_MAX(made->most_pieces, shown->most_pieces);
        made->extent = SPRQI_MAX(made->extent, shown->extent);
        made->top_palette = SPRQI_MAX(made->top_palette, shown->top_palette);
        made->has_metasprite |= shown->has_metasprite;
    }
    made->loop = loop;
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
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 1, INT32_MAX, error));
    int32_t extent = 0;
    for (size_t i = 0; i < count; i++) {
        sprq_stage_piece piece = pieces[i];
        SPRQI_TRY(sprqi_error_at(error, compound_check_piece(stage, piece, error), "piece %zu", i));
        int32_t reach = SPRQI_MAX(abs(piece.x), abs(piece.y)) +
                        stage->pictures.items[piece.cell & SPRQ_CELL_PICTURE].extent;
        extent = SPRQI_MAX(extent, reach);
    }
    SPRQI_TRY(compound_add(stage, SPRQI_METASPRITE, count, sizeof *pieces, picture, error));
    sprqi_stage_picture *made = &stage->pictures.items[*picture];
    memcpy(made->parts, pieces, count * sizeof *pieces);
    made->extent = extent;
    made->most_pieces = made->count;
    made->has_metasprite = true;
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
    for (uint32_t i = 0; i < picture->count; i++) {
        uint32_t cell = sprqi_picture_part(picture, i);
        SPRQI_TRY(compound_flip(stage, cell & SPRQ_CELL_PICTURE,
                                sprqi_combine_flips(cell >> SPRQI_FLIP_SHIFT, flips), error));
    }
    picture->ready |= 1 << flips;
    return SPRQ_OK;
}

sprq_status sprqi_stage_prepare(sprq_stage *stage, uint32_t cell, sprq_error *error) {
    SPRQI_TRY(compound_check_shown(stage, cell & SPRQ_CELL_PICTURE, error));
    return compound_flip(stage, cell & SPRQ_CELL_PICTURE, cell >> SPRQI_FLIP_SHIFT, error);
}

uint32_t sprqi_stage_frame_at(const sprqi_stage_picture *animation, uint32_t time) {
    const sprqi_timed_frame *frames = (const sprqi_timed_frame *)animation->parts;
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
    sprqi_atlas *atlas = &stage->atlas;
    const sprqi_stage_picture *pictures = stage->pictures.items;
    uint32_t name = atlas->surfaces[alias].name;
    uint32_t frame = sprqi_stage_frame_at(&pictures[name & SPRQ_CELL_PICTURE], stage->time);
    uint32_t surface = pictures[frame].surfaces[name >> SPRQI_FLIP_SHIFT];
    atlas->offsets[alias] = atlas->offsets[surface];
    atlas->surfaces[alias] = atlas->surfaces[surface];
    atlas->surfaces[alias].name = name;
}

void sprqi_stage_animate(sprq_stage *stage) {
    for (size_t i = 0; i < stage->aliases.count; i++)
        compound_follow_clock(stage, stage->aliases.items[i]);
}

sprq_status sprqi_stage_prepare_tile(sprq_stage *stage, uint32_t cell, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_prepare(stage, cell, error));
    sprqi_stage_picture *picture = &stage->pictures.items[cell & SPRQ_CELL_PICTURE];
    uint32_t *surface = &picture->surfaces[cell >> SPRQI_FLIP_SHIFT];
    if (picture->has_metasprite)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "picture %lu is a metasprite, which a cell cannot show",
                          (unsigned long)(cell & SPRQ_CELL_PICTURE));
    if (picture->kind == SPRQI_STILL || *surface)
        return SPRQ_OK;
    if (!SPRQI_LIST_RESERVE(stage->aliases, stage->aliases.count + 1))
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprqi_stage_reserve_surfaces(stage, 1, 0, error));
    sprqi_surface alias = {.name = cell & (SPRQ_CELL_PICTURE | SPRQ_CELL_FLIP_X | SPRQ_CELL_FLIP_Y |
                                           SPRQ_CELL_FLIP_D)};
    *surface = sprqi_stage_add_surface(stage, &alias);
    stage->aliases.items[stage->aliases.count++] = *surface;
    compound_follow_clock(stage, *surface);
    return SPRQ_OK;
}
