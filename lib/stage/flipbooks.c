/* Adding a flipbook's frames and animations, under numbers that are all in a row. */
#include "base/names.h"
#include "stage/stage.h"

static sprq_status flipbook_check(const sprq_flipbook *book, sprq_error *error) {
    SPRQI_REQUIRE(book, error);
    SPRQI_TRY(sprq_image_check(&book->image, error));
    SPRQI_TRY(sprqi_check_range("frame_width", book->frame_width, 1, book->image.width, error));
    SPRQI_TRY(sprqi_check_range("frame_height", book->frame_height, 1, book->image.height, error));
    SPRQI_TRY(sprqi_check_range(
        "frame_count", (long long)book->frame_count, 1,
        book->image.width / book->frame_width * (book->image.height / book->frame_height), error));
    SPRQI_TRY(sprqi_check_size("animations", book->animations, book->animation_count, 0, error));
    for (size_t i = 0; i < book->animation_count; i++) {
        const sprq_animation *animation = &book->animations[i];
        SPRQI_REQUIRE(animation->name, error);
        SPRQI_REQUIRE(animation->steps, error);
        for (size_t step = 0; step < animation->step_count; step++)
            SPRQI_TRY(sprqi_check_range("a step's frame", animation->steps[step].frame, 0,
                                        (long long)book->frame_count - 1, error));
    }
    return SPRQ_OK;
}

static bool flipbook_has_pivots(const sprq_flipbook *book) {
    for (size_t i = 0; book->frames && i < book->frame_count; i++)
        if (book->frames[i].has_pivot)
            return true;
    return false;
}

static sprq_status flipbook_cut(sprq_stage *stage, const sprq_flipbook *book,
                                const sprq_stage_sheet *sheet, uint32_t *first, sprq_error *error) {
    sprq_stage_rect *rects = SPRQI_NEW(sprq_stage_rect, book->frame_count);
    if (!rects)
        return SPRQI_NO_MEMORY(error);
    int columns = book->image.width / book->frame_width;
    for (int i = 0; i < (int)book->frame_count; i++) {
        sprq_stage_rect rect = {.x = i % columns * book->frame_width,
                                .y = i / columns * book->frame_height,
                                .width = book->frame_width,
                                .height = book->frame_height};
        rects[i] = rect;
    }
    sprq_status status =
        sprqi_stage_cut(stage, &book->image, sheet, rects, book->frame_count, first, error);
    sprqi_free(rects);
    return status;
}

/* A frame with no pivot keeps the last one, and those before the first pivot take that. */
static sprq_status flipbook_add_pivots(sprq_stage *stage, const sprq_flipbook *book,
                                       uint32_t first_still, sprq_error *error) {
    const sprq_flipbook_frame *pivot = book->frames;
    while (!pivot->has_pivot)
        pivot++;
    for (uint32_t i = 0, picture; i < book->frame_count; i++) {
        pivot = book->frames[i].has_pivot ? &book->frames[i] : pivot;
        SPRQI_TRY(sprqi_stage_check_point("a pivot", pivot->pivot_x, pivot->pivot_y, error));
        sprq_stage_piece piece = {
            .cell = first_still + i, .x = -pivot->pivot_x, .y = -pivot->pivot_y};
        SPRQI_TRY(sprq_stage_add_metasprite(stage, &piece, 1, &picture, error));
    }
    return SPRQ_OK;
}

static sprq_status flipbook_add_animation(sprq_stage *stage, const sprq_animation *animation,
                                          uint32_t first_frame, uint32_t *picture,
                                          sprq_error *error) {
    sprq_stage_frame *frames = SPRQI_NEW(sprq_stage_frame, animation->step_count);
    if (!frames)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < animation->step_count; i++) {
        frames[i].picture = first_frame + (uint32_t)animation->steps[i].frame;
        frames[i].duration = (uint32_t)SPRQI_MAX(animation->steps[i].duration, 1);
    }
    sprq_status status = sprq_stage_add_animation(stage, frames, animation->step_count,
                                                  animation->loops, picture, error);
    sprqi_free(frames);
    return sprqi_error_at(error, status, "animation \"%.100s\"", animation->name);
}

/* Fills the numbers that `loaded` has: frames, animations, and any stills behind the frames. */
static sprq_status flipbook_fill(sprq_stage *stage, const sprq_flipbook *book,
                                 const sprq_stage_sheet *sheet, sprq_stage_loaded *loaded,
                                 sprq_error *error) {
    size_t count = book->animation_count, size = count * sizeof(sprq_stage_animation);
    for (size_t i = 0; i < count; i++)
        size += strlen(book->animations[i].name) + 1;
    sprq_stage_animation *animations = (sprq_stage_animation *)sprqi_alloc(size, 1);
    if (!animations)
        return SPRQI_NO_MEMORY(error);
    loaded->animations = animations;
    loaded->animation_count = count;

    bool has_pivots = flipbook_has_pivots(book);
    uint32_t first_still;
    stage->next_picture = loaded->first + (has_pivots ? loaded->count - loaded->frame_count : 0);
    SPRQI_TRY(flipbook_cut(stage, book, sheet, &first_still, error));
    if (has_pivots) {
        stage->next_picture = loaded->first;
        SPRQI_TRY(flipbook_add_pivots(stage, book, first_still, error));
    }
    char *names = (char *)(animations + count);
    for (size_t i = 0; i < count; i++) {
        size_t name_size = strlen(book->animations[i].name) + 1;
        animations[i].name = (const char *)memcpy(names, book->animations[i].name, name_size);
        names += name_size;
        SPRQI_TRY(flipbook_add_animation(stage, &book->animations[i], loaded->first,
                                         &animations[i].picture, error));
    }
    return SPRQ_OK;
}

static sprq_status flipbook_add_tiles(sprq_stage *stage, const sprq_flipbook *book,
                                      const sprq_stage_sheet *sheet, sprq_stage_loaded *loaded,
                                      sprq_error *error) {
    if (book->frame_count > 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "it has %zu frames, but only a still picture can be cut into tiles",
                          book->frame_count);
    SPRQI_TRY(
        sprq_stage_add_sheet(stage, &book->image, sheet, &loaded->first, &loaded->count, error));
    const sprqi_surface *tile =
        &stage->atlas.surfaces[stage->pictures.items[loaded->first].surfaces[0]];
    loaded->frame_count = loaded->count;
    loaded->width = tile->width;
    loaded->height = tile->height;
    return SPRQ_OK;
}

sprq_status sprq_stage_add_flipbook(sprq_stage *stage, const sprq_flipbook *flipbook,
                                    const sprq_stage_sheet *sheet, sprq_stage_loaded *loaded,
                                    sprq_error *error) {
    SPRQI_REQUIRE(loaded, error);
    memset(loaded, 0, sizeof *loaded);
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(flipbook_check(flipbook, error));
    sprq_stage_sheet read;
    SPRQI_TRY(sprqi_read_desc(&read, sizeof read, sheet, error));
    if (read.tile_width || read.tile_height || read.margin || read.spacing)
        return flipbook_add_tiles(stage, flipbook, sheet, loaded, error);

    size_t count =
        flipbook->frame_count * (flipbook_has_pivots(flipbook) ? 2 : 1) + flipbook->animation_count;
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, count, &loaded->first, error));
    loaded->count = (uint32_t)count;
    loaded->frame_count = (uint32_t)flipbook->frame_count;
    loaded->width = flipbook->frame_width;
    loaded->height = flipbook->frame_height;
    sprq_status status = flipbook_fill(stage, flipbook, &read, loaded, error);
    stage->next_picture = 0;
    if (status != SPRQ_OK) {
        sprqi_stage_drop_pictures(stage, loaded->first, loaded->count);
        sprq_stage_loaded_free(loaded);
    }
    return status;
}

sprq_status sprq_stage_loaded_find(const sprq_stage_loaded *loaded, const char *name,
                                   uint32_t *picture, sprq_error *error) {
    SPRQI_REQUIRE(loaded, error);
    SPRQI_REQUIRE(picture, error);
    if (loaded->animation_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "no animation was loaded");
    sprqi_names names = {.rows = loaded->animations,
                         .count = loaded->animation_count,
                         .row_size = sizeof *loaded->animations};
    int row;
    SPRQI_TRY(sprqi_name_find(names, "animation", name, &row, error));
    *picture = loaded->animations[row].picture;
    return SPRQ_OK;
}

void sprq_stage_loaded_free(sprq_stage_loaded *loaded) {
    if (!loaded)
        return;
    sprqi_free((void *)loaded->animations);
    memset(loaded, 0, sizeof *loaded);
}
