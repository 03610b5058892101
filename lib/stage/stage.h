/* What a stage holds, and what its files ask of each other. */
#ifndef SPRQI_STAGE_H
#define SPRQI_STAGE_H

#include "base/error.h"
#include "base/memory.h"
#include "paint/grid.h"
#include "sprq/queue.h"
#include "sprq/stage.h"

enum {
    SPRQI_FLIP_SHIFT = 29, /* a cell's flips, as a number from 0 to 7 */
    SPRQI_FLIP_D = 1,
    SPRQI_FLIP_V = 2,
    SPRQI_FLIP_H = 4,
    SPRQI_OBJECT_RUN = 32, /* objects that are passed over together if none is near the screen */
    SPRQI_STAGE_BINS = 64  /* the most slices of the screen that items are sorted into */
};

typedef enum sprqi_stage_kind {
    SPRQI_STILL,
    SPRQI_ANIMATION,
    SPRQI_METASPRITE,
    SPRQI_FONT,
    SPRQI_REMOVED
} sprqi_stage_kind;

typedef struct sprqi_timed_frame {
    uint64_t end;
    uint32_t picture;
} sprqi_timed_frame;

typedef struct sprqi_stage_picture {
    /* By flips, or 0 until needed. An animation's are aliases of its current frame's. */
    uint32_t surfaces[8];
    void *parts;    /* its sprqi_timed_frame or sprq_stage_piece items, or its sprqi_font */
    uint32_t count; /* of its frames, pieces or glyphs */
    uint32_t most_pieces;
    int32_t extent;       /* no pixel is further from its origin, across or down, under any flips */
    uint64_t noted_in[2]; /* the last change of cells that noted its shape: upright, and diagonal */
    uint16_t top_palette;
    uint8_t top_index;
    uint8_t kind, ready; /* `ready` has a bit for each set of flips whose surfaces all exist */
    uint8_t shown;       /* while reclaiming: a bit for each set of flips that something shows */
    bool loop, has_metasprite;
} sprqi_stage_picture;

typedef struct sprqi_glyph {
    uint32_t character, picture;
    int32_t left, advance; /* `left` columns of the picture lie before the pen */
} sprqi_glyph;

/* Its glyphs follow it in memory, in order of character. */
typedef struct sprqi_font {
    sprqi_glyph *glyphs;
    sprqi_glyph space, fallback; /* a picture of 0 shows nothing, or means that there is none */
    int gap, line_height;
} sprqi_font;

/* The palette that came with an image. */
typedef struct sprqi_own_palette {
    sprq_rgba colours[256]; /* as given, and zeros past `size` */
    int size;
    int zero; /* index 0 is always clear, so a colour 0 that is not moves to this clear entry */
    int top_index; /* in the pictures that use it */
    size_t users;  /* 0 if its number is free */
} sprqi_own_palette;

/* How an image's pixels are stored. */
typedef struct sprqi_colouring {
    bool true_colour;
    bool has_own; /* then its indices go through `own` */
    int own_palette, top_index;
    sprqi_own_palette own;
} sprqi_colouring;

/* The glyphs of a queued text, among the stage's `text_pieces`. */
typedef struct sprqi_text {
    uint32_t first, count;
} sprqi_text;

/* An array that grows. */
#define SPRQI_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a declarator */                        \
        size_t count, capacity;                                                                    \
    }
#define SPRQI_LIST_RESERVE(list, total)                                                            \
    sprqi_reserve(&(list).items, &(list).capacity, total, sizeof *(list).items)

/* Takes a step on the screen to a step in a picture, in 65536ths of a pixel. */
typedef struct sprqi_matrix {
    int64_t xx, xy, yx, yy;
} sprqi_matrix;

typedef struct sprqi_stage_layer {
    sprq_stage_layer settings;
    sprqi_matrix matrix;
    sprqi_grid grid; /* as its cells were given; `cells` is NULL if they were not */
    SPRQI_LIST(sprq_stage_sprite) objects;
    SPRQI_LIST(sprqi_area) object_bounds; /* around each object, and then each run of them */
    size_t object_pieces;
    SPRQI_LIST(int32_t) tables[SPRQ_STAGE_TABLE_COUNT];
    int16_t *displacement; /* rows as wide as the screen */
    int displacement_rows, reach;
    uint64_t added; /* when, among the stage's layers; 0 once it is removed */
} sprqi_stage_layer;

/* One thing to paint: a layer's cells of one priority, or one piece of a sprite. */
typedef struct sprqi_item {
    sprqi_area box;                  /* on the screen */
    const sprq_stage_sprite *sprite; /* NULL for cells */
    int32_t layer;                   /* -1 for a queued sprite */
    uint32_t surface;
    int32_t x, y;             /* the sprite's pivot, on the screen */
    int32_t piece_x, piece_y; /* the piece's corner, in the flipped sprite */
    uint16_t palette;
    bool warped, priority;
    bool plain; /* a piece with no effect at all, which needs only its box, surface and palette */
} sprqi_item;

/* What a frame asks of the painter. */
typedef struct sprqi_needs {
    int top_palette;
    bool blending;
} sprqi_needs;

/* All that one drawing thread writes. */
typedef struct sprqi_worker {
    sprqi_painter *painter;

    SPRQI_LIST(sprqi_item) items; /* back to front */
    SPRQI_LIST(uint64_t) bins;    /* for each slice of the screen, a bit for each item in it */
    uint64_t revision;            /* of the stage, when they were listed */
    sprqi_needs sprite_needs;

    int colour_count; /* of the stage's that the painter holds; 0 if it must load them again */
    int stale_first, stale_end; /* of those, the ones set since */
    size_t line_colours_done;
} sprqi_worker;

/* A draw with a callback. Lines wait to be drawn together until something changes. */
typedef struct sprqi_pending {
    const sprq_image *image;
    int top, bottom;
    sprq_status status;
    sprq_error *error;
} sprqi_pending;

struct sprq_stage {
    sprq_stage_desc desc; /* with its defaults filled in */
    uint32_t time;
    int32_t camera_x, camera_y;
    uint64_t revision; /* changes with whatever moves or reorders items */

    sprq_rgba *colours;
    int colours_set;                            /* none from here on has been set */
    SPRQI_LIST(sprqi_own_palette) own_palettes; /* number 1 is the first */
    SPRQI_LIST(sprq_stage_cycle) cycles;
    SPRQI_LIST(sprq_stage_line_colour) line_colours;
    SPRQI_LIST(uint8_t) blend_table;

    sprqi_atlas atlas;
    size_t pixel_count, pixel_capacity, surface_count, surface_capacity, offset_capacity;
    int top_index, top_stage_index; /* the highest in any picture, and in any without own colours */
    size_t flipped_size, flipped_limit; /* bytes of flipped surfaces, and when to reclaim some */
    SPRQI_LIST(sprqi_stage_picture) pictures;
    size_t removed_pictures; /* below the count of `pictures` */
    uint32_t next_picture;   /* if not 0, pictures are numbered from here, in room already made */
    SPRQI_LIST(uint32_t) aliases; /* the surfaces that follow an animation */

    SPRQI_LIST(sprqi_stage_layer) layers;
    SPRQI_LIST(int) order[2]; /* the layers by the z of their cells, for each priority */
    uint64_t layers_added, cell_changes;

    sprq_queue *queue; /* a level is a z, and an object is an index of `sprites` */
    SPRQI_LIST(sprq_stage_sprite) sprites;
    SPRQI_LIST(sprqi_text) texts; /* a sprite that shows a font has its index as `start_time` */
    SPRQI_LIST(sprq_stage_piece) text_pieces;
    size_t sprite_pieces, object_pieces;
    sprqi_area mask;

    sprqi_worker *workers;
    int bin_bits; /* a bin is 1 << bin_bits lines */
    sprqi_pending *pending;
};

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
SPRQI_PRIVATE void sprqi_stage_flip_again(sprq_stage *stage, uint32_t picture);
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

/* Finds `count` free numbers in a row, and makes room for their pictures. */
SPRQI_PRIVATE sprq_status sprqi_stage_reserve_pictures(sprq_stage *stage, size_t count,
                                                       uint32_t *first, sprq_error *error);
/* Is sprq_stage_add_atlas with the offset and colours of a sheet. */
SPRQI_PRIVATE sprq_status sprqi_stage_cut(sprq_stage *stage, const sprq_image *image,
                                          const sprq_stage_sheet *sheet,
                                          const sprq_stage_rect *rects, size_t count,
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

SPRQI_PRIVATE void sprqi_stage_draw_pending(sprq_stage *stage);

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

/* The flips of a piece once its whole metasprite is flipped. */
SPRQI_INLINE unsigned sprqi_flip_again(unsigned piece, unsigned whole) {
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

SPRQI_INLINE int32_t sprqi_stage_shift(const sprqi_stage_layer *layer, sprq_stage_table table,
                                       int line) {
    const int32_t *entry = sprqi_stage_entry(layer, table, 1, line);
    return entry ? *entry : 0;
}

SPRQI_INLINE sprqi_area sprqi_area_of(const sprq_stage_rect *rect) {
    sprqi_area area = {rect->x, rect->y, rect->x + rect->width, rect->y + rect->height};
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
    sprqi_blend_mode mode = {sprqi_tint_of(settings->tint, settings->zero_hides), settings->blend,
                             NULL};
    mode.tint.a = sprqi_multiply(mode.tint.a, 255 - layer->settings.transparency);
    return mode;
}

#endif
