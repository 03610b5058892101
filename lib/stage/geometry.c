/* From the screen to layers and sprites.
 *
 * A pixel of the screen shows whatever its centre falls on. Scales and angles are rounded once, to
 * a matrix of integers; all that follows is exact, so the pieces of a metasprite never part. */
#include "stage/stage.h"

enum { GEOMETRY_ONE = 65536, GEOMETRY_FAR = 1 << 30 };

static int64_t geometry_floor(double value) {
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static int64_t geometry_fixed(double value) {
    return geometry_floor(value * GEOMETRY_ONE + 0.5);
}

sprq_status sprqi_check_real(const char *name, double value, double most, sprq_error *error) {
    if (value >= -most && value <= most)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s is %g, but must be within %g of 0", name,
                      value, most);
}

sprq_status sprqi_check_transform(float scale_x, float scale_y, float angle, sprq_error *error) {
    SPRQI_TRY(sprqi_check_real("scale_x", scale_x, SPRQ_STAGE_MAX_SCALE, error));
    SPRQI_TRY(sprqi_check_real("scale_y", scale_y, SPRQ_STAGE_MAX_SCALE, error));
    return sprqi_check_real("angle", angle, 1e9, error);
}

/* Taylor's series from the nearest right angle, at which it is exact. The core has no libm. */
static void geometry_turn(double degrees, double *cosine, double *sine) {
    int64_t quarters = geometry_floor(degrees / 90 + 0.5);
    double rest = (degrees - 90 * (double)quarters) * (3.14159265358979323846 / 180);
    double near_cosine = 1, near_sine = 1;
    for (int n = 14; n > 0 && rest != 0; n -= 2) {
        near_cosine = 1 - near_cosine * (rest * rest / (n * (n - 1)));
        near_sine = 1 - near_sine * (rest * rest / (n * (n + 1)));
    }
    near_sine *= rest;
    double sign = quarters & 2 ? -1 : 1;
    *cosine = sign * (quarters & 1 ? -near_sine : near_cosine);
    *sine = sign * (quarters & 1 ? near_cosine : near_sine);
}

sprqi_matrix sprqi_matrix_of(float scale_x, float scale_y, float angle) {
    /* Such a scale either stands for 1, or shows nothing whatever the matrix. */
    double across = sprqi_scale_vanishes(scale_x, true) ? 1 : scale_x;
    double down = sprqi_scale_vanishes(scale_y, true) ? 1 : scale_y;
    double cosine, sine;
    geometry_turn(angle, &cosine, &sine);
    sprqi_matrix matrix = {.xx = geometry_fixed(cosine / across),
                           .xy = geometry_fixed(sine / across),
                           .yx = geometry_fixed(-sine / down),
                           .yy = geometry_fixed(cosine / down)};
    return matrix;
}

/* The walk from the pixel that is (x, y) from a pivot, with the pivot as its origin. */
static sprqi_walk geometry_walk(const sprqi_matrix *matrix, int64_t x, int64_t y) {
    sprqi_walk walk = sprqi_walk_from((matrix->xx * (2 * x + 1) + matrix->xy * (2 * y + 1)) >> 1,
                                      (matrix->yx * (2 * x + 1) + matrix->yy * (2 * y + 1)) >> 1);
    walk.step_x = matrix->xx;
    walk.step_y = matrix->yx;
    return walk;
}

void sprqi_stage_scroll(const sprq_stage *stage, const sprqi_stage_layer *layer, int64_t *x,
                        int64_t *y) {
    *x = layer->settings.scroll_x + geometry_floor(stage->camera_x * layer->settings.parallax_x);
    *y = layer->settings.scroll_y + geometry_floor(stage->camera_y * layer->settings.parallax_y);
}

sprqi_grid sprqi_stage_grid(const sprq_stage *stage, const sprqi_stage_layer *layer) {
    sprqi_grid grid = layer->grid;
    grid.atlas = &stage->atlas;
    grid.wrap_x = layer->settings.wrap_x;
    grid.wrap_y = layer->settings.wrap_y;
    grid.leftward = layer->settings.leftward;
    grid.upward = layer->settings.upward;
    grid.palette = layer->settings.palette;
    return grid;
}

sprqi_walk sprqi_stage_walk(const sprq_stage *stage, const sprqi_stage_layer *layer, int line) {
    const sprq_stage_layer *settings = &layer->settings;
    if (settings->mosaic_height > 1)
        line -= line % settings->mosaic_height;
    sprqi_walk walk = geometry_walk(&layer->matrix, -settings->pivot_x, line - settings->pivot_y);
    walk.x += (int64_t)settings->pivot_x * GEOMETRY_ONE;
    walk.y += (int64_t)settings->pivot_y * GEOMETRY_ONE;
    const int32_t *affine = sprqi_stage_entry(layer, SPRQ_TABLE_AFFINE, 4, line);
    if (affine) {
        walk.x = affine[0];
        walk.y = affine[1];
        walk.step_x = affine[2];
        walk.step_y = affine[3];
    }
    int64_t x, y;
    sprqi_stage_scroll(stage, layer, &x, &y);
    walk.x += (x + sprqi_stage_shift(layer, SPRQ_TABLE_LINE_X, line)) * GEOMETRY_ONE;
    walk.y += (y + sprqi_stage_shift(layer, SPRQ_TABLE_LINE_Y, line)) * GEOMETRY_ONE;
    walk.mosaic = SPRQI_MAX(settings->mosaic_width, 1);
    if (layer->displacement)
        walk.displacement =
            layer->displacement + (size_t)(line % layer->displacement_rows) * stage->desc.width * 2;
    walk.reach = layer->reach;
    walk.column_count = (uint32_t)layer->tables[SPRQ_TABLE_COLUMN_Y].count;
    walk.column_y = walk.column_count ? layer->tables[SPRQ_TABLE_COLUMN_Y].items : NULL;
    walk.column_width = settings->column_width ? settings->column_width : layer->grid.cell_width;
    return walk;
}

static int geometry_clamp(double value) {
    const int64_t far_away = GEOMETRY_FAR, whole = geometry_floor(value);
    return (int)SPRQI_MAX(SPRQI_MIN(whole, far_away), -far_away);
}

static double geometry_size(double value) {
    return value < 0 ? -value : value;
}

/* A box around a scaled or turned piece, from the inverse of the rounded matrix that draws it. */
static sprqi_area geometry_warped_box(const sprqi_item *item, const sprqi_surface *surface) {
    const sprq_stage_sprite *sprite = item->sprite;
    sprqi_matrix matrix = sprqi_matrix_of(sprite->scale_x, sprite->scale_y, sprite->angle);
    double scale = GEOMETRY_ONE / (double)(matrix.xx * matrix.yy - matrix.xy * matrix.yx);
    double xx = (double)matrix.yy * scale, xy = (double)-matrix.xy * scale;
    double yx = (double)-matrix.yx * scale, yy = (double)matrix.xx * scale;
    double half_width = surface->width / 2.0, half_height = surface->height / 2.0;
    double across = item->piece_x + half_width - sprite->pivot_x,
           down = item->piece_y + half_height - sprite->pivot_y;
    double x = item->x + xx * across + xy * down, y = item->y + yx * across + yy * down;
    double reach_x = geometry_size(xx) * half_width + geometry_size(xy) * half_height;
    double reach_y = geometry_size(yx) * half_width + geometry_size(yy) * half_height;
    sprqi_area box = {.left = geometry_clamp(x - reach_x),
                      .top = geometry_clamp(y - reach_y),
                      .right = geometry_clamp(x + reach_x + 1),
                      .bottom = geometry_clamp(y + reach_y + 1)};
    return box;
}

sprqi_area sprqi_stage_bounds(const sprq_stage *stage, const sprq_stage_sprite *sprite) {
    double reach = stage->pictures.items[sprite->cell & SPRQ_CELL_PICTURE].extent + 1 +
                   SPRQI_MAX(geometry_size(sprite->pivot_x), geometry_size(sprite->pivot_y));
    if (sprqi_sprite_is_warped(sprite)) {
        double scale = SPRQI_MAX(geometry_size(sprite->scale_x), geometry_size(sprite->scale_y));
        reach *= 2 * SPRQI_MAX(scale, 1); /* 2 allows for the diagonal, and a rounded matrix */
    }
    sprqi_area box = {.left = geometry_clamp(sprite->x - reach),
                      .top = geometry_clamp(sprite->y - reach),
                      .right = geometry_clamp(sprite->x + reach),
                      .bottom = geometry_clamp(sprite->y + reach)};
    return box;
}

SPRQI_INLINE void geometry_place(const sprq_stage *stage, sprqi_item *item) {
    const sprqi_surface *surface = &stage->atlas.surfaces[item->surface];
    if (item->warped) {
        item->box = geometry_warped_box(item, surface);
        return;
    }
    const sprq_stage_sprite *sprite = item->sprite;
    int left = item->x + item->piece_x, top = item->y + item->piece_y;
    if (sprite->pivot_x != 0 || sprite->pivot_y != 0) {
        left -= (int)((geometry_fixed(sprite->pivot_x) + GEOMETRY_ONE / 2) >> 16);
        top -= (int)((geometry_fixed(sprite->pivot_y) + GEOMETRY_ONE / 2) >> 16);
    }
    sprqi_area box = {
        .left = left, .top = top, .right = left + surface->width, .bottom = top + surface->height};
    item->box = box;
}

static void geometry_place_piece(const sprq_stage *stage, sprq_stage_piece piece, unsigned flips,
                                 sprqi_item *item) {
    const sprqi_stage_picture *still = &stage->pictures.items[piece.cell & SPRQ_CELL_PICTURE];
    item->surface = still->surfaces[sprqi_combine_flips(piece.cell >> SPRQI_FLIP_SHIFT, flips)];
    item->palette = (uint16_t)(item->palette + sprqi_cell_palette(piece.cell));
    const sprqi_surface *surface = &stage->atlas.surfaces[item->surface];
    int32_t x = flips & SPRQI_FLIP_D ? piece.y : piece.x,
            y = flips & SPRQI_FLIP_D ? piece.x : piece.y;
    item->piece_x = flips & SPRQI_FLIP_H ? -x - surface->width : x;
    item->piece_y = flips & SPRQI_FLIP_V ? -y - surface->height : y;
    geometry_place(stage, item);
}

size_t sprqi_stage_place(const sprq_stage *stage, const sprq_stage_sprite *sprite, int64_t x,
                         int64_t y, sprqi_item *items) {
    const sprqi_stage_picture *picture = &stage->pictures.items[sprite->cell & SPRQ_CELL_PICTURE];
    if (picture->kind == SPRQI_ANIMATION)
        picture =
            &stage->pictures.items[sprqi_stage_frame_at(picture, stage->time - sprite->start_time)];
    const sprq_stage_piece *pieces = (const sprq_stage_piece *)picture->parts;
    uint32_t count = picture->most_pieces;
    if (picture->kind == SPRQI_FONT) {
        sprqi_text text = stage->texts.items[sprite->start_time];
        pieces = text.count ? stage->text_pieces.items + text.first : NULL;
        count = text.count;
    }
    x = sprite->x - x;
    y = sprite->y - y;
    if (x < -GEOMETRY_FAR || x > GEOMETRY_FAR || y < -GEOMETRY_FAR || y > GEOMETRY_FAR)
        return 0;
    bool warped = sprqi_sprite_is_warped(sprite);
    if ((warped || sprite->zero_hides) &&
        (sprqi_scale_vanishes(sprite->scale_x, sprite->zero_hides) ||
         sprqi_scale_vanishes(sprite->scale_y, sprite->zero_hides)))
        return 0;
    unsigned flips = sprite->cell >> SPRQI_FLIP_SHIFT;
    for (uint32_t i = 0; i < count; i++) {
        sprqi_item *item = &items[i];
        item->sprite = sprite;
        item->x = (int32_t)x;
        item->y = (int32_t)y;
        item->palette = (uint16_t)sprqi_cell_palette(sprite->cell);
        item->warped = warped;
        if (pieces) {
            geometry_place_piece(stage, pieces[i], flips, item);
        } else {
            item->surface = picture->surfaces[flips];
            item->piece_x = item->piece_y = 0;
            geometry_place(stage, item);
        }
    }
    return count;
}

void sprqi_view_piece(const sprq_stage *stage, const sprqi_item *item, sprqi_piece_view *view) {
    const sprq_stage_sprite *sprite = item->sprite;
    const sprqi_surface *surface = &stage->atlas.surfaces[item->surface];
    memset(view, 0, sizeof *view);
    view->cell = item->surface;
    view->grid.atlas = &stage->atlas;
    view->grid.cells = &view->cell;
    view->grid.columns = view->grid.rows = 1;
    view->grid.cell_width = surface->width;
    view->grid.cell_height = surface->height;
    view->grid.traits.true_colour = surface->true_colour;
    view->grid.palette = item->palette;
    view->matrix = sprqi_matrix_of(sprite->scale_x, sprite->scale_y, sprite->angle);
    view->walk = geometry_walk(&view->matrix, -(int64_t)item->x, -(int64_t)item->y);
    view->walk.x += geometry_fixed(sprite->pivot_x) - (int64_t)item->piece_x * GEOMETRY_ONE;
    view->walk.y += geometry_fixed(sprite->pivot_y) - (int64_t)item->piece_y * GEOMETRY_ONE;
}
