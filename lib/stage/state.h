/* What a stage holds. */
#ifndef SPRQI_STAGE_STATE_H
#define SPRQI_STAGE_STATE_H

#include "base/list.h"
#include "paint/grid.h"
#include "sprq/queue.h"
#include "sprq/stage.h"

enum {
    SPRQI_FLIP_SHIFT = 29, /* a cell's flips, as a number from 0 to 7 */
    SPRQI_FLIP_D = 1,
    SPRQI_FLIP_V = 2,
    SPRQI_FLIP_H = 4,
    SPRQI_HISTORY_LINES = 64, /* the most lines that wait while a callback scrolls */
    SPRQI_OBJECT_RUN = 32,    /* objects that are passed over together if none is near the screen */
    SPRQI_STAGE_BINS = 64     /* the most slices of the screen that items are sorted into */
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

/* Takes a step on the screen to a step in a picture, in 65536ths of a pixel. */
typedef struct sprqi_matrix {
    int64_t xx, xy, yx, yy;
} sprqi_matrix;

/* The scroll that a layer had on the first `lines` of those that wait to be drawn, with the
 * camera's part. While they are drawn, each is relative to its present scroll. */
typedef struct sprqi_scroll_history {
    int layer, lines;
    int64_t scrolls[2][SPRQI_HISTORY_LINES]; /* by SPRQ_TABLE_LINE_X and _Y */
} sprqi_scroll_history;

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
    const sprqi_scroll_history *history; /* while waiting lines are drawn, or NULL */
    int history_top;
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

/* A draw with a callback. The lines from `top` up to `bottom` wait to be drawn together. */
typedef struct sprqi_pending {
    sprq_stage *stage;
    const sprq_image *image;
    int top, bottom;
    sprq_status status;
    sprq_error *error;
    sprqi_scroll_history histories[8];
    /* Each swaps its colour with the stage's when it is undone or replayed. It starts with the old.
     */
    sprq_stage_line_colour changes[512];
    size_t history_count, change_count, changes_applied;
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
    bool sprites_in_world;
    sprqi_area mask;

    sprqi_worker *workers;
    int bin_bits; /* a bin is 1 << bin_bits lines */
    sprqi_pending *pending;
};

#endif
