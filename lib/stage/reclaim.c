/* Giving memory back: removing pictures, and dropping flipped copies that nothing shows. */
#include "stage/stage.h"

/* How many bytes of flipped surfaces may be made between two searches for unused ones. */
enum { RECLAIM_FLIPPED_BYTES = 4 << 20 };

/* A walk over all that the stage shows, which watches for `count` pictures from `first` on. */
typedef struct reclaim_search {
    sprq_stage *stage;
    uint32_t first, count;
    uint32_t found; /* one of those, or 0 */
    size_t cells;
} reclaim_search;

static void reclaim_mark(reclaim_search *search, uint32_t cell, unsigned outer_flips) {
    uint32_t number = cell & SPRQ_CELL_PICTURE;
    unsigned flips = sprqi_combine_flips(cell >> SPRQI_FLIP_SHIFT, outer_flips);
    sprqi_stage_picture *picture = &search->stage->pictures.items[number];
    if (picture->shown >> flips & 1)
        return;
    picture->shown |= 1 << flips;
    for (uint32_t i = 0; i < picture->count; i++)
        reclaim_mark(search, sprqi_picture_part(picture, i), flips);
    if (number - search->first < search->count)
        search->found = number;
}

static void reclaim_mark_layer(reclaim_search *search, const sprqi_stage_layer *layer) {
    const sprqi_surface *surfaces = search->stage->atlas.surfaces;
    size_t count = (size_t)layer->grid.columns * layer->grid.rows;
    for (size_t i = 0; i < count; i++)
        reclaim_mark(search, surfaces[layer->grid.cells[i] & SPRQI_GRID_SURFACE].name, 0);
    for (size_t i = 0; i < layer->objects.count; i++)
        reclaim_mark(search, layer->objects.items[i].cell, 0);
    search->cells += count;
}

/* Sets each picture's `shown`, and fails at the first that the search watches for. */
static sprq_status reclaim_mark_all(reclaim_search *search, sprq_error *error) {
    sprq_stage *stage = search->stage;
    for (size_t i = 0; i < stage->pictures.count; i++)
        stage->pictures.items[i].shown = 0;
    for (size_t i = 0; i < stage->layers.count; i++) {
        reclaim_mark_layer(search, &stage->layers.items[i]);
        if (search->found)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "layer %zu still shows picture %lu", i,
                              (unsigned long)search->found);
    }
    for (size_t i = 0; i < stage->sprites.count; i++) {
        reclaim_mark(search, stage->sprites.items[i].cell, 0);
        if (search->found)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "sprite %zu still shows picture %lu; clear the sprites first", i,
                              (unsigned long)search->found);
    }
    return SPRQ_OK;
}

void sprqi_stage_reclaim_flips(sprq_stage *stage) {
    if (stage->flipped_size <= stage->flipped_limit + RECLAIM_FLIPPED_BYTES)
        return;
    reclaim_search search = {.stage = stage};
    reclaim_mark_all(&search, NULL);
    for (size_t i = 1; i < stage->pictures.count; i++) {
        sprqi_stage_picture *picture = &stage->pictures.items[i];
        unsigned kept = picture->shown | (picture->kind == SPRQI_STILL);
        picture->ready &= kept;
        for (unsigned flips = 0; flips < 8; flips++)
            picture->surfaces[flips] = kept >> flips & 1 ? picture->surfaces[flips] : 0;
    }
    sprqi_stage_compact(stage);
    /* A search of a huge map waits longer, so that it never costs more than the flipping did. */
    stage->flipped_limit = stage->flipped_size + search.cells;
}

static sprq_status reclaim_check_unused(sprq_stage *stage, uint32_t first, uint32_t count,
                                        sprq_error *error) {
    reclaim_search search = {.stage = stage, .first = first, .count = count};
    SPRQI_TRY(reclaim_mark_all(&search, error));
    for (uint32_t number = 1; number < stage->pictures.count; number++) {
        const sprqi_stage_picture *picture = &stage->pictures.items[number];
        for (uint32_t i = 0; number - first >= count && i < picture->count; i++) {
            uint32_t part = sprqi_picture_part(picture, i) & SPRQ_CELL_PICTURE;
            if (part - first < count)
                return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                                  "picture %lu is a part of picture %lu; remove that first",
                                  (unsigned long)part, (unsigned long)number);
        }
    }
    return SPRQ_OK;
}

/* Counts the colours that the remaining pictures need, so that a new level starts afresh. */
static void reclaim_colours(sprq_stage *stage) {
    stage->top_index = stage->top_stage_index = 0;
    for (size_t i = 0; i < stage->own_palettes.count; i++)
        stage->own_palettes.items[i].users = 0;
    for (size_t i = 1; i < stage->pictures.count; i++) {
        const sprqi_stage_picture *picture = &stage->pictures.items[i];
        if (picture->kind != SPRQI_STILL)
            continue;
        int own_palette = stage->atlas.surfaces[picture->surfaces[0]].own_palette;
        stage->top_index = SPRQI_MAX(stage->top_index, picture->top_index);
        if (own_palette)
            stage->own_palettes.items[own_palette - 1].users++;
        else
            stage->top_stage_index = SPRQI_MAX(stage->top_stage_index, picture->top_index);
    }
    sprqi_stage_forget_colours(stage);
}

void sprqi_stage_drop_pictures(sprq_stage *stage, uint32_t first, uint32_t count) {
    sprqi_stage_picture *pictures = stage->pictures.items;
    for (size_t i = first; i < first + count && i < stage->pictures.count; i++) {
        stage->removed_pictures += pictures[i].kind != SPRQI_REMOVED;
        sprqi_free(pictures[i].parts);
        memset(&pictures[i], 0, sizeof *pictures);
        pictures[i].kind = SPRQI_REMOVED;
    }
    sprqi_stage_compact(stage);
    stage->flipped_limit = SPRQI_MIN(stage->flipped_limit, stage->flipped_size);
    for (; pictures[stage->pictures.count - 1].kind == SPRQI_REMOVED; stage->pictures.count--)
        stage->removed_pictures--;
    reclaim_colours(stage);
}

sprq_status sprq_stage_remove_pictures(sprq_stage *stage, uint32_t first, uint32_t count,
                                       sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    if (count == 0)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_check_range("first", first, 1, SPRQ_STAGE_MAX_PICTURES, error));
    for (uint32_t i = 0; i < count; i++)
        SPRQI_TRY(sprqi_stage_check_picture(stage, first + i, error));
    SPRQI_TRY(reclaim_check_unused(stage, first, count, error));
    sprqi_stage_drop_pictures(stage, first, count);
    return SPRQ_OK;
}
