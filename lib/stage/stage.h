/* What the stage's files ask of each other. */
#ifndef SPRQI_STAGE_H
#define SPRQI_STAGE_H

#include "base/error.h"
#include "stage/state.h"

/* stage.c */

/* Gives every worker room to list this many more layers and pieces. */
SPRQI_PRIVATE sprq_status sprqi_stage_make_room(sprq_stage *stage, size_t items, sprq_error *error);
/* Replaces the items of a list with a copy of the caller's. */
SPRQI_PRIVATE sprq_status sprqi_stage_copy(void *items, size_t *count, size_t *capacity,
                                           const void *source, size_t source_count,
                                           size_t item_size, sprq_error *error);
#define SPRQI_LIST_COPY(list, source, source_count, error)                                         \
    sprqi_stage_copy(&(list).items, &(list).count, &(list).capacity, source, source_count,         \
                     sizeof *(list).items, error)
SPRQI_PRIVATE sprq_status sprqi_stage_check_point(const char *name, int32_t x, int32_t y,
                                                  sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_stage_check_rect(const char *name, const sprq_stage_rect *rect,
                                                 sprq_error *error);

/* palettes.c */

/* Brings a worker's colours up to date for a line. Returns the next line on which they change. */
SPRQI_PRIVATE int sprqi_stage_load_colours(const sprq_stage *stage, sprqi_worker *worker,
                                           sprq_pixel_format format, int count, int line);
SPRQI_PRIVATE void sprqi_stage_forget_colours(sprq_stage *stage);
SPRQI_PRIVATE void sprqi_stage_colours_changed(sprq_stage *stage, int first, int count);

/* own_palettes.c */

/* Decides how to store an indexed image, in which `used` marks the indices. It takes `palette` as
 * its own unless the stage's palette 0 is the same. Nothing changes yet. */
SPRQI_PRIVATE sprq_status sprqi_stage_choose_colouring(sprq_stage *stage, sprq_bytes palette,
                                                       bool opaque, const bool used[256],
                                                       sprqi_colouring *colouring,
                                                       sprq_error *error);
/* Records that `count` more pictures have that colouring. */
SPRQI_PRIVATE void sprqi_stage_use_colouring(sprq_stage *stage, const sprqi_colouring *colouring,
                                             size_t count);
/* Copies a row of an image's indices to a surface. */
SPRQI_PRIVATE void sprqi_colouring_apply(const sprqi_colouring *colouring, const uint8_t *indices,
                                         int count, uint8_t *pixels);
/* Gives up the own palettes that the stage's palette 0 now equals. */
SPRQI_PRIVATE void sprqi_stage_share_own_palettes(sprq_stage *stage);
/* Gives the own palettes bases after `count` colours, and returns the count with them. */
SPRQI_PRIVATE int sprqi_stage_place_own_palettes(const sprq_stage *stage, int count,
                                                 uint16_t *bases);
SPRQI_PRIVATE void sprqi_stage_load_own_palettes(const sprq_stage *stage, sprqi_painter *painter);

SPRQI_INLINE sprq_rgba sprqi_own_colour(const sprqi_own_palette *own, int index) {
    return own->colours[index == own->zero ? 0 : index];
}

/* surfaces.c */

/* Makes room for `count` more surfaces of `size` bytes in all, as by sprqi_surface_room. */
SPRQI_PRIVATE sprq_status sprqi_stage_reserve_surfaces(sprq_stage *stage, size_t count,
                                                       uint64_t size, sprq_error *error);
/* Adds a surface that has room, and returns its number. Its pixels are for the caller to fill. */
SPRQI_PRIVATE uint32_t sprqi_stage_add_surface(sprq_stage *stage, const sprqi_surface *surface);
/* Makes the surface of a still picture under some flips, if it has none. */
SPRQI_PRIVATE sprq_status sprqi_stage_flip(sprq_stage *stage, uint32_t picture, unsigned flips,
                                           sprq_error *error);
/* Brings a still picture's flipped surfaces into line with its upright one. */
SPRQI_PRIVATE void sprqi_stage_refresh_flips(sprq_stage *stage, uint32_t picture);
/* Closes the gaps left by surfaces that no picture lists any more. */
SPRQI_PRIVATE void sprqi_stage_compact(sprq_stage *stage);

/* The most bytes that a surface takes, with the gap that aligns it. */
SPRQI_INLINE uint64_t sprqi_surface_room(uint64_t size) {
    return size >= 64 ? size + 63 : size;
}

/* reclaim.c */

/* Frees any pictures among these numbers, which nothing may use. */
SPRQI_PRIVATE void sprqi_stage_drop_pictures(sprq_stage *stage, uint32_t first, uint32_t count);

/* Drops the flipped surfaces that nothing shows, if there may be many. */
SPRQI_PRIVATE void sprqi_stage_reclaim_flips(sprq_stage *stage);

/* pictures.c */

/* Does what sprq_stage_add_atlas does, with the offset and the colours of a sheet. */
SPRQI_PRIVATE sprq_status sprqi_stage_cut(sprq_stage *stage, const sprq_image *image,
                                          const sprq_stage_sheet *sheet,
                                          const sprq_stage_rect *rects, size_t count,
                                          uint32_t *first, sprq_error *error);
/* numbering.c */

/* Finds `count` free numbers in a row, and makes room for their pictures. */
SPRQI_PRIVATE sprq_status sprqi_stage_reserve_pictures(sprq_stage *stage, size_t count,
                                                       uint32_t *first, sprq_error *error);
/* Gives a picture one of those numbers. */
SPRQI_PRIVATE void sprqi_stage_put_picture(sprq_stage *stage, uint32_t number,
                                           const sprqi_stage_picture *picture);
SPRQI_PRIVATE sprq_status sprqi_stage_check_picture(const sprq_stage *stage, uint32_t picture,
                                                    sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_stage_check_still(const sprq_stage *stage, uint32_t picture,
                                                  sprq_error *error);

/* compounds.c */

/* The cell that a frame, piece or glyph of a picture shows. */
SPRQI_PRIVATE uint32_t sprqi_picture_part(const sprqi_stage_picture *picture, uint32_t part);
/* Checks a cell's picture, and makes every surface that a sprite could show for it. */
SPRQI_PRIVATE sprq_status sprqi_stage_prepare(sprq_stage *stage, uint32_t cell, sprq_error *error);
/* The same for a layer, which needs one surface that follows the clock. */
SPRQI_PRIVATE sprq_status sprqi_stage_prepare_tile(sprq_stage *stage, uint32_t cell,
                                                   sprq_error *error);
/* What an animation shows at a time. */
SPRQI_PRIVATE uint32_t sprqi_stage_frame_at(const sprqi_stage_picture *animation, uint32_t time);
SPRQI_PRIVATE void sprqi_stage_animate(sprq_stage *stage);

/* fonts.c */

/* The first glyph for a character, or NULL. */
SPRQI_PRIVATE const sprqi_glyph *sprqi_font_find(const sprqi_stage_picture *font,
                                                 uint32_t character);

/* layers.c */

SPRQI_PRIVATE void sprqi_stage_free_layer(sprqi_stage_layer *layer);

/* sprites.c */

/* Checks all of a sprite but its cell. */
SPRQI_PRIVATE sprq_status sprqi_stage_check_sprite(const sprq_stage *stage,
                                                   const sprq_stage_sprite *sprite, bool queued,
                                                   sprq_error *error);
/* Queues checked sprites, which show at most `pieces` between them. */
SPRQI_PRIVATE sprq_status sprqi_stage_enqueue(sprq_stage *stage, const sprq_stage_sprite *sprites,
                                              size_t count, uint64_t pieces, sprq_error *error);

/* geometry.c */

SPRQI_PRIVATE sprq_status sprqi_check_transform(float scale_x, float scale_y, float angle,
                                                sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_check_real(const char *name, double value, double most,
                                           sprq_error *error);
SPRQI_PRIVATE sprqi_matrix sprqi_matrix_of(float scale_x, float scale_y, float angle);
SPRQI_PRIVATE void sprqi_stage_scroll(const sprq_stage *stage, const sprqi_stage_layer *layer,
                                      int64_t *x, int64_t *y);
/* A layer's grid, with its settings. */
SPRQI_PRIVATE sprqi_grid sprqi_stage_grid(const sprq_stage *stage, const sprqi_stage_layer *layer);
SPRQI_PRIVATE sprqi_walk sprqi_stage_walk(const sprq_stage *stage, const sprqi_stage_layer *layer,
                                          int line);
/* A box that a sprite stays within, whatever the time. It is generous. */
SPRQI_PRIVATE sprqi_area sprqi_stage_bounds(const sprq_stage *stage,
                                            const sprq_stage_sprite *sprite);
/* Writes an item for each piece of a sprite, as seen with (x, y) at the screen's corner, and
 * returns how many. */
SPRQI_PRIVATE size_t sprqi_stage_place(const sprq_stage *stage, const sprq_stage_sprite *sprite,
                                       int64_t x, int64_t y, sprqi_item *items);

/* A piece of a sprite as a grid of one cell, and the way to walk it. It points into itself. */
typedef struct sprqi_piece_view {
    uint32_t cell;
    sprqi_grid grid;
    sprqi_walk walk; /* for line 0 */
    sprqi_matrix matrix;
} sprqi_piece_view;

SPRQI_PRIVATE void sprqi_view_piece(const sprq_stage *stage, const sprqi_item *item,
                                    sprqi_piece_view *view);

SPRQI_INLINE sprqi_walk sprqi_piece_walk(const sprqi_piece_view *view, int line) {
    sprqi_walk walk = view->walk;
    walk.x += view->matrix.xy * line;
    walk.y += view->matrix.yy * line;
    return walk;
}

/* items.c */

/* Lists a worker's items again if they are out of date, and says what they need. */
SPRQI_PRIVATE sprqi_needs sprqi_stage_list_items(const sprq_stage *stage, sprqi_worker *worker);

/* describe.c */

SPRQI_PRIVATE void sprqi_stage_paint_item(const sprq_stage *stage, sprqi_painter *painter,
                                          const sprqi_item *item, const sprqi_area *band);

/* draw.c */

SPRQI_PRIVATE sprq_status sprqi_stage_check_target(const sprq_stage *stage, const sprq_image *image,
                                                   sprq_error *error);
/* Draws the screen's lines from `top` up to `bottom`, all of which the image holds. */
SPRQI_PRIVATE sprq_status sprqi_stage_draw_rows(const sprq_stage *stage, sprqi_worker *worker,
                                                const sprq_image *image, int top, int bottom,
                                                sprq_error *error);

/* callback.c */

SPRQI_PRIVATE void sprqi_stage_draw_pending(sprq_stage *stage);
/* These come before a change in a callback. They note the old values, or draw the waiting lines. */
SPRQI_PRIVATE void sprqi_stage_before_scroll(sprq_stage *stage, int layer);
SPRQI_PRIVATE void sprqi_stage_before_camera(sprq_stage *stage);
SPRQI_PRIVATE void sprqi_stage_before_colours(sprq_stage *stage, int first, size_t count);
/* Gives the stage the colours that it had on a waiting line. Returns the next line with others. */
SPRQI_PRIVATE int sprqi_stage_replay_colours(sprqi_pending *pending, int line);

/* Begins every call that changes a stage. */
#define SPRQI_STAGE_CHANGE(stage, error)                                                           \
    do {                                                                                           \
        SPRQI_REQUIRE(stage, error);                                                               \
        if ((stage)->pending)                                                                      \
            sprqi_stage_draw_pending(stage);                                                       \
    } while (0)

SPRQI_INLINE sprq_status sprqi_stage_check_layer(const sprq_stage *stage, int layer,
                                                 sprq_error *error) {
    if ((size_t)layer < stage->layers.count && stage->layers.items[layer].added)
        return SPRQ_OK;
    if ((size_t)layer < stage->layers.count)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "layer %d was removed", layer);
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "there is no layer %d; the stage has %zu", layer,
                      stage->layers.count);
}

SPRQI_INLINE unsigned sprqi_cell_palette(uint32_t cell) {
    return cell >> SPRQ_CELL_PALETTE_SHIFT & 255;
}

/* The flips of a piece once its whole metasprite is flipped. A diagonal flip of the whole makes the
 * piece's horizontal and vertical flips change places. */
SPRQI_INLINE unsigned sprqi_combine_flips(unsigned piece, unsigned whole) {
    if (whole & SPRQI_FLIP_D)
        piece = (piece & SPRQI_FLIP_D) | (piece & SPRQI_FLIP_V) << 1 | (piece & SPRQI_FLIP_H) >> 1;
    return piece ^ whole;
}

SPRQI_INLINE bool sprqi_is_warp(float scale_x, float scale_y, float angle) {
    return (scale_x != 0 && scale_x != 1) || (scale_y != 0 && scale_y != 1) || angle != 0;
}

/* Says whether a scale is so small that it shows nothing. */
SPRQI_INLINE bool sprqi_scale_vanishes(float scale, bool zero_hides) {
    const float least = 1.0F / SPRQ_STAGE_MAX_SCALE;
    return scale > -least && scale < least && (scale != 0 || zero_hides);
}

SPRQI_INLINE bool sprqi_stage_cells_vanish(const sprqi_stage_layer *layer) {
    const sprq_stage_layer *settings = &layer->settings;
    return (sprqi_scale_vanishes(settings->scale_x, settings->zero_hides) ||
            sprqi_scale_vanishes(settings->scale_y, settings->zero_hides)) &&
           layer->tables[SPRQ_TABLE_AFFINE].count == 0;
}

SPRQI_INLINE bool sprqi_sprite_is_warped(const sprq_stage_sprite *sprite) {
    return sprqi_is_warp(sprite->scale_x, sprite->scale_y, sprite->angle);
}

SPRQI_INLINE int64_t sprqi_stage_z(const sprqi_stage_layer *layer, bool priority) {
    return (int64_t)layer->settings.z + (priority ? layer->settings.priority_lift : 0);
}

/* A line's entry in one of a layer's tables, which has `size` numbers to a line; NULL if none. */
SPRQI_INLINE const int32_t *sprqi_stage_entry(const sprqi_stage_layer *layer,
                                              sprq_stage_table table, int size, int line) {
    size_t count = layer->tables[table].count;
    return count ? layer->tables[table].items + sprqi_wrap(line * size, (int64_t)count) : NULL;
}

/* What a line adds to a layer's scroll, in the direction of a line table. */
SPRQI_INLINE int64_t sprqi_stage_shift(const sprqi_stage_layer *layer, sprq_stage_table table,
                                       int line) {
    const int32_t *entry = sprqi_stage_entry(layer, table, 1, line);
    int64_t shift = entry ? *entry : 0;
    if (layer->history && line - layer->history_top < layer->history->lines)
        shift += layer->history->scrolls[table][line - layer->history_top];
    return shift;
}

SPRQI_INLINE sprqi_area sprqi_area_of(const sprq_stage_rect *rect) {
    sprqi_area area = {.left = rect->x,
                       .top = rect->y,
                       .right = rect->x + rect->width,
                       .bottom = rect->y + rect->height};
    return area;
}

SPRQI_INLINE bool sprqi_rect_is_zero(const sprq_stage_rect *rect) {
    return (rect->x | rect->y | rect->width | rect->height) == 0;
}

SPRQI_INLINE bool sprqi_stage_has_window(const sprqi_stage_layer *layer) {
    return !sprqi_rect_is_zero(&layer->settings.window) || layer->settings.invert_window ||
           layer->tables[SPRQ_TABLE_WINDOW].count;
}

/* The tint that a field stands for: opaque white if it is unset. */
SPRQI_INLINE sprq_rgba sprqi_tint_of(sprq_rgba tint, bool zero_hides) {
    const sprq_rgba white = {255, 255, 255, 255};
    return tint.a || (zero_hides && (tint.r | tint.g | tint.b)) ? tint : white;
}

SPRQI_INLINE bool sprqi_sprite_is_tinted(const sprq_stage_sprite *sprite) {
    sprq_rgba tint = sprqi_tint_of(sprite->tint, sprite->zero_hides);
    return (tint.r & tint.g & tint.b & tint.a) != 255;
}

/* A layer's blend mode, without its table. */
SPRQI_INLINE sprqi_blend_mode sprqi_stage_blend_mode(const sprqi_stage_layer *layer) {
    const sprq_stage_layer *settings = &layer->settings;
    sprqi_blend_mode mode = {.tint = sprqi_tint_of(settings->tint, settings->zero_hides),
                             .blend = settings->blend};
    mode.tint.a = sprqi_multiply(mode.tint.a, 255 - layer->settings.transparency);
    return mode;
}

#endif
