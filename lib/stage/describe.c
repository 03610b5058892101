/* Describing one item to the compositor: through its window, and in the cheapest way that fits. */
#include "stage/window.h"

/* Narrower columns than this are sampled point by point. */
enum { STAGE_LEAST_COLUMN = 4, STAGE_LINES_AT_ONCE = 64 };

/* Says whether two walks of one layer or sprite pass over the same pixels. */
static bool stage_same_walk(const sprqi_walk *a, const sprqi_walk *b) {
    return a->x == b->x && a->step_x == b->step_x && a->step_y == b->step_y &&
           a->displacement == b->displacement &&
           (a->step_y == 0 ? a->y >> 16 == b->y >> 16 : a->y == b->y);
}

/* Samples a layer, or else a piece. Lines that repeat the one above are sampled once. */
static void stage_paint_walks(const sprq_stage *stage, sprqi_painter *painter,
                              const sprqi_stage_layer *layer, const sprqi_piece_view *piece,
                              const sprqi_grid *grid, const sprqi_area *clip,
                              const sprqi_blend_mode *mode) {
    sprqi_walk walks[2];
    memset(walks, 0, sizeof walks);
    sprqi_area part = *clip;
    for (int line = clip->top, next = 0; line <= clip->bottom; line++) {
        if (line < clip->bottom)
            walks[next] =
                piece ? sprqi_piece_walk(piece, line) : sprqi_stage_walk(stage, layer, line);
        if (line > clip->top) {
            if (line < clip->bottom && stage_same_walk(&walks[0], &walks[1]))
                continue;
            part.bottom = line;
            sprqi_paint_walk(painter, grid, &walks[!next], &part, mode);
            part.top = line;
        }
        next = !next;
    }
}

static void stage_paint_columns(sprqi_painter *painter, const sprqi_grid *grid,
                                const sprqi_walk *walk, int64_t x, int64_t y,
                                const sprqi_area *clip, const sprqi_blend_mode *mode) {
    int64_t width = (int64_t)grid->columns * grid->cell_width;
    sprqi_area part = *clip;
    if (!grid->wrap_x)
        part.left = (int)SPRQI_MIN(SPRQI_MAX(part.left, -x), part.right);
    for (; part.left < clip->right; part.left = part.right) {
        int64_t at = grid->wrap_x ? sprqi_wrap(x + part.left, width) : x + part.left;
        if (at >= width)
            return;
        int64_t column = at / walk->column_width,
                end = SPRQI_MIN((column + 1) * walk->column_width, width);
        part.right = (int)SPRQI_MIN(part.left + end - at, clip->right);
        sprqi_paint_grid(painter, grid, at - part.left,
                         y + walk->column_y[column % walk->column_count], &part, mode);
    }
}

static void stage_paint_lines(sprqi_painter *painter, const sprqi_stage_layer *layer,
                              const sprqi_grid *grid, int64_t x, int64_t y, const sprqi_area *clip,
                              const sprqi_blend_mode *mode) {
    int64_t line_x[STAGE_LINES_AT_ONCE];
    for (sprqi_area part = *clip; part.top < clip->bottom; part.top = part.bottom) {
        int64_t line_y = sprqi_stage_shift(layer, SPRQ_TABLE_LINE_Y, part.top);
        int limit = SPRQI_MIN(clip->bottom, part.top + STAGE_LINES_AT_ONCE);
        for (part.bottom = part.top;
             part.bottom < limit &&
             sprqi_stage_shift(layer, SPRQ_TABLE_LINE_Y, part.bottom) == line_y;
             part.bottom++)
            line_x[part.bottom - part.top] =
                sprqi_stage_shift(layer, SPRQ_TABLE_LINE_X, part.bottom);
        sprqi_paint_grid_lines(painter, grid, x, y + line_y, line_x, &part, mode);
    }
}

static void stage_paint_cells(const sprq_stage *stage, sprqi_painter *painter,
                              const sprqi_stage_layer *layer, bool priority, const sprqi_area *clip,
                              const sprqi_blend_mode *mode) {
    const sprq_stage_layer *settings = &layer->settings;
    sprqi_grid grid = sprqi_stage_grid(stage, layer);
    grid.atlas = &painter->atlas;
    grid.priority = priority ? SPRQI_GRID_PRIORITY : 0;
    bool lines = layer->tables[SPRQ_TABLE_LINE_X].count || layer->tables[SPRQ_TABLE_LINE_Y].count ||
                 layer->history;
    bool sampled = sprqi_is_warp(settings->scale_x, settings->scale_y, settings->angle) ||
                   layer->tables[SPRQ_TABLE_AFFINE].count || layer->displacement ||
                   settings->mosaic_width > 1 || settings->mosaic_height > 1;
    int64_t x, y;
    sprqi_stage_scroll(stage, layer, &x, &y);
    if (layer->tables[SPRQ_TABLE_COLUMN_Y].count) {
        sprqi_walk walk = sprqi_stage_walk(stage, layer, clip->top);
        if (!sampled && !lines && !grid.traits.ragged && walk.column_width >= STAGE_LEAST_COLUMN) {
            stage_paint_columns(painter, &grid, &walk, x, y, clip, mode);
            return;
        }
        sampled = true;
    }
    if (sampled)
        stage_paint_walks(stage, painter, layer, NULL, &grid, clip, mode);
    else if (lines)
        stage_paint_lines(painter, layer, &grid, x, y, clip, mode);
    else
        sprqi_paint_grid(painter, &grid, x, y, clip, mode);
}

static void stage_paint_piece(const sprq_stage *stage, sprqi_painter *painter,
                              const sprqi_item *item, const sprqi_area *clip,
                              const sprqi_blend_mode *mode) {
    if (item->warped) {
        sprqi_piece_view view;
        sprqi_view_piece(stage, item, &view);
        view.grid.atlas = &painter->atlas;
        if (!sprqi_paint_patch(painter, &view.grid, &view.walk, view.matrix.xy, view.matrix.yy,
                               clip, mode))
            stage_paint_walks(stage, painter, NULL, &view, &view.grid, clip, mode);
    } else {
        sprqi_block block = sprqi_atlas_block(&painter->atlas, item->surface, item->palette);
        sprqi_paint_block(painter, block, item->box.left, item->box.top, clip, mode);
    }
}

static void stage_paint_sprite(const sprq_stage *stage, sprqi_painter *painter,
                               const sprqi_item *item, const sprqi_area *clip,
                               const sprqi_blend_mode *mode) {
    if (!item->sprite->masked) {
        stage_paint_piece(stage, painter, item, clip, mode);
        return;
    }
    stage_window mask = {.rect = stage->mask, .invert = true, .rest = *clip};
    for (sprqi_area part; stage_window_next(&mask, &part);)
        stage_paint_piece(stage, painter, item, &part, mode);
}

static sprqi_blend_mode stage_blend_mode_of(const sprq_stage *stage, const sprqi_item *item) {
    sprqi_blend_mode mode = {.tint = {255, 255, 255, 255}, .blend = SPRQ_BLEND_MIX};
    if (item->layer >= 0)
        mode = sprqi_stage_blend_mode(&stage->layers.items[item->layer]);
    mode.table = stage->blend_table.items;
    if (item->sprite) {
        sprq_rgba tint = sprqi_tint_of(item->sprite->tint, item->sprite->zero_hides);
        mode.tint.r = sprqi_multiply(mode.tint.r, tint.r);
        mode.tint.g = sprqi_multiply(mode.tint.g, tint.g);
        mode.tint.b = sprqi_multiply(mode.tint.b, tint.b);
        mode.tint.a =
            sprqi_multiply(sprqi_multiply(mode.tint.a, tint.a), 255 - item->sprite->transparency);
        mode.blend = item->sprite->blend ? (sprq_blend)item->sprite->blend : mode.blend;
    }
    return mode;
}

void sprqi_stage_paint_item(const sprq_stage *stage, sprqi_painter *painter, const sprqi_item *item,
                            const sprqi_area *band) {
    sprqi_area area = sprqi_area_overlap(item->box, *band);
    sprqi_blend_mode mode = stage_blend_mode_of(stage, item);
    if (mode.tint.a == 0 || sprqi_area_is_empty(area))
        return;
    if (item->sprite && item->layer < 0) {
        stage_paint_sprite(stage, painter, item, &area, &mode);
        return;
    }
    const sprqi_stage_layer *layer = &stage->layers.items[item->layer];
    if (layer->settings.hidden || (!item->sprite && item->priority && !layer->grid.traits.priority))
        return;
    stage_window window = stage_window_of(layer, area);
    for (sprqi_area clip; stage_window_next(&window, &clip);) {
        if (item->sprite) {
            stage_paint_sprite(stage, painter, item, &clip, &mode);
            continue;
        }
        if (!item->priority && layer->settings.fill.a)
            sprqi_paint_fill(painter, layer->settings.fill, &clip, &mode);
        if (layer->grid.cells && !sprqi_stage_cells_vanish(layer))
            stage_paint_cells(stage, painter, layer, item->priority, &clip, &mode);
    }
}
