/** The stage: a scanline engine for games, without a console's limits.
 *
 * Give it colours and pictures, arrange pictures in layers, push sprites each frame, and draw. The
 * stage copies whatever it is given and borrows nothing, and a call that fails changes nothing.
 *
 * Pictures of every kind are numbered from 1, in the order they are added. The numbers of removed
 * pictures and layers are used again.
 *
 * Things are drawn in order of z, lowest first. At one z come the layers in the order they were
 * added, then the sprites in the order they were pushed, then priority cells. Times are in any unit
 * the caller likes, such as milliseconds or frames. Angles are degrees clockwise.
 */
#ifndef SPRQ_STAGE_H
#define SPRQ_STAGE_H

#include "sprq/flipbook.h"

SPRQ_BEGIN_DECLS

/** Limits: colours, pictures, cells in a layer, coordinates (either sign), and scale factors. A
 * scale below the reciprocal of its limit shows nothing. */
#define SPRQ_STAGE_MAX_COLOURS 65536
#define SPRQ_STAGE_MAX_PICTURES 1048575
#define SPRQ_STAGE_MAX_CELLS (1 << 26)
#define SPRQ_STAGE_MAX_COORDINATE (1 << 26)
#define SPRQ_STAGE_MAX_SCALE 4096

/** A cell is a word that says what to show: a picture's number, where 0 is nothing, ORed with these
 * bits. The flips are Tiled's: the diagonal one swaps x and y, and comes first. The palette, 0-255,
 * is added to the picture's own. Priority brings a layer's cell forward, and sprites ignore it. */
#define SPRQ_CELL_PICTURE 0x000FFFFFU
#define SPRQ_CELL_PALETTE_SHIFT 20
#define SPRQ_CELL_PRIORITY 0x10000000U
#define SPRQ_CELL_FLIP_D 0x20000000U
#define SPRQ_CELL_FLIP_Y 0x40000000U
#define SPRQ_CELL_FLIP_X 0x80000000U

/** A stage. One thread may use it at a time, except as sprq_stage_draw_band allows. */
typedef struct sprq_stage sprq_stage;

/** What a stage is made for. */
typedef struct sprq_stage_desc {
    size_t struct_size;
    int width, height; /**< Of the screen; required. */
    int palette_size;  /**< Colours in a palette: a power of two up to 256, the default. */
    int z_levels;      /**< Sprites have a z below this: 8 by default, at most 256. */
    int sprites;       /**< The most sprites at one z: 16,384 by default. */
    int workers;       /**< How many threads may draw at once: 1 by default, at most 256. */
    sprq_tier tier;
    size_t end_padding; /**< Unused. */
} sprq_stage_desc;

/** A rectangle of pixels or cells. */
typedef struct sprq_stage_rect {
    int32_t x, y, width, height;
} sprq_stage_rect;

/** How to cut an image into pictures of one size. */
typedef struct sprq_stage_sheet {
    size_t struct_size;
    int tile_width, tile_height; /**< 0 is the image's own. */
    int margin, spacing;         /**< Before the first tile, and between tiles. */
    int offset_x, offset_y;      /**< Moves the pictures from their place in a layer's cells. */
    int palette;                 /**< The stage's palette for an indexed image. */
    /** Uses the stage's palette 0, although the image has a palette of its own. */
    bool stage_colours;
    bool opaque;        /**< Draws pixel 0 too, if the image's own palette has no transparency. */
    size_t end_padding; /**< Unused. */
} sprq_stage_sheet;

/** One step of an animation. */
typedef struct sprq_stage_frame {
    uint32_t picture;  /**< A still picture, a metasprite or 0, without other bits. */
    uint32_t duration; /**< At least 1. */
} sprq_stage_frame;

/** One part of a metasprite. */
typedef struct sprq_stage_piece {
    /** A still picture, with its flips and palette. */
    uint32_t cell SPRQ_FLIPS(SPRQ_CELL);
    int32_t x, y; /**< Its top left corner, from the metasprite's origin. */
} sprq_stage_piece;

/** An animation that came with a name. */
typedef struct sprq_stage_animation {
    const char *name;
    uint32_t picture;
} sprq_stage_animation;

/** The pictures that a file or a flipbook gave to a stage. */
typedef struct sprq_stage_loaded {
    uint32_t first, count; /**< All of them, as sprq_stage_remove_pictures takes them. */
    uint32_t frame_count;  /**< The frames or tiles, which come first. */
    int width, height;     /**< Of each of those. */
    const sprq_stage_animation *animations;
    size_t animation_count;
} sprq_stage_loaded;

/** How the pictures of a bitmap font make text. */
typedef struct sprq_stage_font {
    size_t struct_size;
    /** The character that each picture shows, in UTF-8. Line breaks are skipped. NULL is the order
     * of ASCII and Latin-1, from the space on. */
    const char *characters;
    /** One of those characters, to show for any that the font lacks. NULL refuses them. */
    const char *fallback;
    int spacing;        /**< Pixels added between characters; it may be negative. */
    int line_height;    /**< 0 is the height of the tallest picture. */
    int space_width;    /**< 0 is the width of a picture, or half that if `proportional`. */
    bool proportional;  /**< The clear columns at each side of a picture give way to just one. */
    size_t end_padding; /**< Unused. */
} sprq_stage_font;

/** How text is laid out. All zeros starts each line at the origin, and wraps nothing. */
typedef struct sprq_stage_text {
    size_t struct_size;
    int width;   /**< Lines longer than this many pixels wrap, at a space if there is one. */
    float align; /**< The part of each line that is left of the origin: 0.5 centres it. */
} sprq_stage_text;

/** Colours that rotate with the clock. */
typedef struct sprq_stage_cycle {
    int first, count;
    uint32_t duration; /**< Of one step; at least 1. */
    bool backward;     /**< Colours move to lower numbers, not higher. */
    bool smooth;       /**< Each step fades into the next. */
} sprq_stage_cycle;

/** A colour that changes from one line to the foot of the screen. */
typedef struct sprq_stage_line_colour {
    int line, number;
    sprq_rgba colour;
} sprq_stage_line_colour;

/** How a layer is shown. All zeros is a plain layer with its corner at the screen's. */
typedef struct sprq_stage_layer {
    size_t struct_size;
    int32_t scroll_x, scroll_y;    /**< The layer's pixel at the top left of the screen. */
    double parallax_x, parallax_y; /**< The camera times this, rounded down, adds to the scroll. */
    bool wrap_x, wrap_y;           /**< The cells repeat without end. */
    bool hidden;
    bool leftward, upward; /**< The order in which cells that overlap are drawn. */
    int z;
    int priority_lift; /**< Priority cells are drawn at z plus this, which is not negative. */
    int palette;       /**< Added to the palette of everything in the layer. */

    sprq_blend blend;
    uint8_t transparency; /**< 0 is opaque and 255 invisible. */
    sprq_rgba tint;       /**< Multiplies the layer's colours and alpha, unless its alpha is 0. */
    sprq_rgba fill;       /**< Covers the window, behind the layer's cells. */

    sprq_stage_rect window; /**< Where on the screen the layer shows; all zeros is everywhere. */
    bool invert_window;     /**< It shows outside the window instead. */

    /** Scale, angle and mosaic apply to cells and not to objects, and cut each picture off at its
     * cell's edges. A scale of 0 is 1. */
    float scale_x SPRQ_DEFAULT(1), scale_y SPRQ_DEFAULT(1);
    float angle;
    int32_t pivot_x, pivot_y; /**< The point of the screen that scale and angle keep still. */
    int mosaic_width, mosaic_height; /**< Screen blocks that show their top left pixel; 0 is 1. */
    int column_width; /**< Layer pixels to an entry of SPRQ_TABLE_COLUMN_Y; 0 is one cell. */

    bool zero_hides SPRQ_DEFAULT(1); /**< As in sprq_stage_sprite. */
    size_t end_padding;              /**< Unused. */
} sprq_stage_layer;

/** A layer's raster tables. One that is too short repeats. The column and affine tables, like
 * displacement, cut each picture off at its cell's edges. */
typedef enum sprq_stage_table {
    SPRQ_TABLE_LINE_X,   /**< For each line of the screen, a number added to the scroll. */
    SPRQ_TABLE_LINE_Y,   /**< The same, vertically. */
    SPRQ_TABLE_COLUMN_Y, /**< For each column of the layer, a number added to the scroll. */
    /** For each line, four numbers in 65536ths of a pixel: the x and y of the layer, after the
     * scroll, that the first pixel shows, and the steps in x and y to the next. It replaces scale
     * and angle. This is Mode 7. */
    SPRQ_TABLE_AFFINE,
    SPRQ_TABLE_WINDOW, /**< For each line, the window's x and width. It replaces the rectangle. */
    SPRQ_STAGE_TABLE_COUNT
} sprq_stage_table;

/** A picture on the screen, or an object in a layer. Fields left at zero do nothing. */
typedef struct sprq_stage_sprite {
    /** A picture flips within its own box, and a metasprite about its origin. */
    uint32_t cell SPRQ_FLIPS(SPRQ_CELL);
    int32_t x, y; /**< Where the pivot is. */
    int32_t z;
    float pivot_x, pivot_y; /**< From the flipped picture's top left, or a metasprite's origin. */
    float scale_x SPRQ_DEFAULT(1), scale_y SPRQ_DEFAULT(1); /**< 0 is 1. */
    float angle;
    uint32_t start_time; /**< When its animation began. */
    uint32_t groups;     /**< Bits of the caller's choosing, for sprq_stage_collide. */
    uint8_t blend SPRQ_HOLDS(sprq_blend);
    uint8_t transparency;
    bool in_world;  /**< The camera is subtracted from x and y. */
    bool masked;    /**< It is hidden within the rectangle of sprq_stage_set_mask. */
    sprq_rgba tint; /**< Multiplies its colours and alpha, unless its alpha is 0. */
    uint32_t id;    /**< A number of the caller's choosing, which sprq_stage_collide gives back. */
    /** A scale of 0 shows nothing, as does a tint that has a colour but no alpha. Set it to shrink
     * or fade something away, and set both scales with it. */
    bool zero_hides SPRQ_DEFAULT(1);
} sprq_stage_sprite;

/** Two sprites that have a pixel in common. */
typedef struct sprq_stage_hit {
    uint32_t a, b;       /**< Their places, from 0, in the order of pushing. */
    int32_t x, y;        /**< One such pixel, in screen coordinates. */
    uint32_t id_a, id_b; /**< Their `id` fields. */
} sprq_stage_hit;

/** What a layer has at one point. */
typedef struct sprq_stage_sample {
    int32_t column, row; /**< Both -1 outside the layer. */
    uint32_t cell SPRQ_FLIPS(SPRQ_CELL);
    int32_t x, y;     /**< Within the cell. */
    int32_t index;    /**< The pixel of an indexed picture; otherwise 0. */
    sprq_rgba colour; /**< As set, before any effect. All zeros where the layer is clear. */
} sprq_stage_sample;

/** Called before each line is drawn. It may change the stage, but not draw or destroy it. */
typedef void (*sprq_stage_callback)(sprq_stage *stage, int line, void *user);

/** Returns a table's name, such as "line_x", or NULL if it is not one. */
SPRQ_API const char *sprq_stage_table_name(sprq_stage_table table);

/** Finds a table by name, in any letter case. */
SPRQ_API sprq_status sprq_stage_table_from_name(const char *name, sprq_stage_table *table,
                                                sprq_error *error);

/** Makes an empty stage, whose colours are all opaque black. */
SPRQ_API sprq_status sprq_stage_create(const sprq_stage_desc *desc, sprq_stage **stage,
                                       sprq_error *error);

/** Releases a stage and everything in it. */
SPRQ_API void sprq_stage_destroy(sprq_stage *stage);

/** Returns the size of the screen. */
SPRQ_API sprq_size sprq_stage_size(const sprq_stage *stage);

/** Sets the clock that animations and colour cycles follow. It may stop or run backward. */
SPRQ_API sprq_status sprq_stage_set_time(sprq_stage *stage, uint32_t time, sprq_error *error);

/** Moves the camera, which layers with parallax and sprites in the world follow. */
SPRQ_API sprq_status sprq_stage_set_camera(sprq_stage *stage, int32_t x, int32_t y,
                                           sprq_error *error);

/** Sets colours from number `first` on; `colours` is an array of sprq_rgba, like an image's
 * palette.
 *
 * Pixel i of a picture with palette p shows colour p * palette_size + i, except that pixel 0 is
 * clear. Colour 0 is the backdrop; if its alpha is 0, the frame is see-through there. No other
 * alpha is read. A stage is fastest while its pictures use only the first 256 colours. */
SPRQ_API sprq_status sprq_stage_set_colours(sprq_stage *stage, int first,
                                            sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                            sprq_error *error);

/** Blends `colours`, which repeat if there are too few, into `count` colours from `first` on.
 * `amount` runs from 0, no change, to 255. To fade, set the colours and then mix one colour in. */
SPRQ_API sprq_status sprq_stage_blend_colours(sprq_stage *stage, int first, int count,
                                              sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                              sprq_blend blend, int amount, sprq_error *error);

/** Replaces the colour cycles. They move the colours as shown, not as set. */
SPRQ_API sprq_status sprq_stage_set_cycles(sprq_stage *stage, const sprq_stage_cycle *cycles,
                                           size_t count, sprq_error *error);

/** Replaces the changes of colour down the screen, which must be in order of line. They take the
 * place of cycled colours, and each frame starts afresh. */
SPRQ_API sprq_status sprq_stage_set_line_colours(sprq_stage *stage,
                                                 const sprq_stage_line_colour *changes,
                                                 size_t count, sprq_error *error);

/** Defines SPRQ_BLEND_TABLE: a channel becomes byte 256 * front + back of these 65,536. Until
 * then that blend is the same as a mix. */
SPRQ_API sprq_status sprq_stage_set_blend_table(sprq_stage *stage, sprq_bytes table,
                                                sprq_error *error);

/** Cuts an image into every whole tile it holds, row by row, and numbers them from `*first`.
 *
 * The image is SPRQ_PIXEL_RGBA32, with any alpha, or SPRQ_PIXEL_INDEX8. With no `sheet` it is one
 * picture. `count` may be NULL.
 *
 * An indexed image that has a palette is drawn in those colours, whatever the stage's are. That
 * palette's alphas say what is clear; if all are opaque, pixel 0 is. The stage's colours are used
 * instead where the sheet, a cell or a layer names a palette other than 0, with `stage_colours`,
 * and from when palette 0 is set to the image's own. Its pixels must then be below palette_size. */
SPRQ_API sprq_status sprq_stage_add_sheet(sprq_stage *stage, const sprq_image *image,
                                          const sprq_stage_sheet *sheet, uint32_t *first,
                                          uint32_t *count, sprq_error *error) SPRQ_SLOW;

/** Cuts rectangles out of an image, and numbers them from `*first`. Their colours are chosen as by
 * sprq_stage_add_sheet. */
SPRQ_API sprq_status sprq_stage_add_atlas(sprq_stage *stage, const sprq_image *image,
                                          int palette SPRQ_OPTIONAL, const sprq_stage_rect *rects,
                                          size_t count, uint32_t *first, sprq_error *error)
    SPRQ_SLOW;

/** Adds a picture that changes with the clock, for cells and sprites alike. One that does not loop
 * stays on its last frame. */
SPRQ_API sprq_status sprq_stage_add_animation(sprq_stage *stage, const sprq_stage_frame *frames,
                                              size_t count, bool loop, uint32_t *picture,
                                              sprq_error *error);

/** Adds a picture made of pieces, back to front. Only sprites and objects can show it. */
SPRQ_API sprq_status sprq_stage_add_metasprite(sprq_stage *stage, const sprq_stage_piece *pieces,
                                               size_t count, uint32_t *picture, sprq_error *error);

/** Adds a flipbook's frames and animations, whose times are in milliseconds.
 *
 * If the frames have pivots, they become metasprites with their origins there. With a tile size in
 * `sheet`, which may be NULL, a flipbook of one frame is cut into tiles instead. Release `loaded`
 * with sprq_stage_loaded_free, which leaves the pictures in the stage. */
SPRQ_API sprq_status sprq_stage_add_flipbook(sprq_stage *stage, const sprq_flipbook *flipbook,
                                             const sprq_stage_sheet *sheet,
                                             sprq_stage_loaded *loaded, sprq_error *error)
    SPRQ_C_ONLY;

/** Finds the first animation of a name, in any letter case. */
SPRQ_API sprq_status sprq_stage_loaded_find(const sprq_stage_loaded *loaded, const char *name,
                                            uint32_t *picture, sprq_error *error) SPRQ_C_ONLY;

/** Releases the list of animations, and empties the struct. */
SPRQ_API void sprq_stage_loaded_free(sprq_stage_loaded *loaded);

/** Adds a bitmap font for sprq_stage_push_text, made of `count` still pictures from `first` on.
 * `font` may be NULL. */
SPRQ_API sprq_status sprq_stage_add_font(sprq_stage *stage, uint32_t first, uint32_t count,
                                         const sprq_stage_font *font, uint32_t *picture,
                                         sprq_error *error);

/** Removes `count` pictures of any kind from `first` on, and keeps their memory for later ones.
 *
 * It fails if a layer, a queued sprite or a picture that stays still uses one. Its time grows with
 * the whole stage, so remove neighbours in one call. */
SPRQ_API sprq_status sprq_stage_remove_pictures(sprq_stage *stage, uint32_t first, uint32_t count,
                                                sprq_error *error);

/** Replaces the pixels of a still picture with an image of the same size and format. A picture in
 * its own colours takes the image's palette too, if it has one. */
SPRQ_API sprq_status sprq_stage_set_picture(sprq_stage *stage, uint32_t picture,
                                            const sprq_image *image, sprq_error *error);

/** Adds an empty layer. Layers are numbered from 0; `settings` and `layer` may be NULL. */
SPRQ_API sprq_status sprq_stage_add_layer(sprq_stage *stage, const sprq_stage_layer *settings,
                                          int *layer, sprq_error *error);

/** Removes a layer, with its cells, objects and tables. The other layers keep their numbers. */
SPRQ_API sprq_status sprq_stage_remove_layer(sprq_stage *stage, int layer, sprq_error *error);

/** Replaces a layer's settings. */
SPRQ_API sprq_status sprq_stage_set_layer(sprq_stage *stage, int layer,
                                          const sprq_stage_layer *settings, sprq_error *error);

/** Reads a layer's settings into a struct whose struct_size is set. */
SPRQ_API sprq_status sprq_stage_get_layer(const sprq_stage *stage, int layer,
                                          sprq_stage_layer *settings, sprq_error *error);

/** Changes a layer's scroll alone. */
SPRQ_API sprq_status sprq_stage_scroll(sprq_stage *stage, int layer, int32_t x, int32_t y,
                                       sprq_error *error);

/** Gives a layer a grid of cells, row by row, `columns` to a row. A picture stands on the bottom
 * left corner of its cell, and may be of any size. A count of 0 removes the grid. */
SPRQ_API sprq_status sprq_stage_set_map(sprq_stage *stage, int layer, int cell_width,
                                        int cell_height, int columns, const uint32_t *cells,
                                        size_t count, sprq_error *error);

/** Makes a layer a bitmap: a grid of one cell, as large as that cell's still picture. */
SPRQ_API sprq_status sprq_stage_set_bitmap(sprq_stage *stage, int layer, uint32_t cell,
                                           sprq_error *error);

/** Replaces a rectangle of a layer's cells, `columns` wide, whose corner is `column` and `row`. */
SPRQ_API sprq_status sprq_stage_set_cells(sprq_stage *stage, int layer, int column, int row,
                                          int columns, const uint32_t *cells, size_t count,
                                          sprq_error *error);

/** Replaces a layer's objects: sprites that stay, drawn back to front over its cells.
 *
 * They are placed in the layer's pixels, and take its scroll, palette, window, tint and
 * transparency, and its blend if they have none. Their z, groups and in_world are not read. */
SPRQ_API sprq_status sprq_stage_set_objects(sprq_stage *stage, int layer,
                                            const sprq_stage_sprite *objects, size_t count,
                                            sprq_error *error);

/** Replaces a table for a layer's cells or window. A count of 0 removes it. */
SPRQ_API sprq_status sprq_stage_set_table(sprq_stage *stage, int layer, sprq_stage_table table,
                                          const int32_t *values, size_t count, sprq_error *error);

/** Gives each pixel of the screen an x and a y to add to the point of the layer that it shows.
 * There are `width` pairs to a row, repeating across and down. A count of 0 removes them. */
SPRQ_API sprq_status sprq_stage_set_displacement(sprq_stage *stage, int layer, int width,
                                                 const int16_t *values, size_t count,
                                                 sprq_error *error);

/** Empties the sprite queue, as each frame usually begins by doing. */
SPRQ_API void sprq_stage_clear_sprites(sprq_stage *stage);

/** Queues sprites by z. They stay until they are cleared. */
SPRQ_API sprq_status sprq_stage_push_sprites(sprq_stage *stage, const sprq_stage_sprite *sprites,
                                             size_t count, sprq_error *error);

/** Queues UTF-8 text as one sprite, whose `cell` is a font. `layout` may be NULL.
 *
 * The text acts as a metasprite whose origin is at the top of its first line, so it can be tinted,
 * scaled, turned and hit. A line ends at LF, CRLF or CR. */
SPRQ_API sprq_status sprq_stage_push_text(sprq_stage *stage, const sprq_stage_sprite *sprite,
                                          const char *text, const sprq_stage_text *layout,
                                          sprq_error *error);

/** Gives the rectangle that the lines of a text would take, from its origin and before scaling. */
SPRQ_API sprq_status sprq_stage_measure_text(const sprq_stage *stage, uint32_t font,
                                             const char *text, const sprq_stage_text *layout,
                                             sprq_stage_rect *bounds, sprq_error *error);

/** Sets the rectangle of the screen that hides masked sprites. */
SPRQ_API sprq_status sprq_stage_set_mask(sprq_stage *stage, const sprq_stage_rect *mask,
                                         sprq_error *error);

/** Finds the pairs of queued sprites that meet, on the screen or off it, where `a` is in one of
 * `groups_a` and `b` in one of `groups_b`. Each pair comes once. `*count` is how many there are, of
 * which the first `capacity` are stored. */
SPRQ_API sprq_status sprq_stage_collide(sprq_stage *stage, uint32_t groups_a, uint32_t groups_b,
                                        sprq_stage_hit *hits, size_t capacity, size_t *count,
                                        sprq_error *error);

/** Says what a layer's grid has at a point, given in the layer's own pixels. */
SPRQ_API sprq_status sprq_stage_sample_layer(const sprq_stage *stage, int layer, int32_t x,
                                             int32_t y, sprq_stage_sample *sample,
                                             sprq_error *error);

/** Says what a layer's grid shows at a pixel of the screen, through its scroll and effects. */
SPRQ_API sprq_status sprq_stage_sample_screen(const sprq_stage *stage, int layer, int32_t x,
                                              int32_t y, sprq_stage_sample *sample,
                                              sprq_error *error);

/** Draws the screen, or the rows of it from image->top on that the image holds.
 *
 * The image is as wide as the screen, in either 32-bit format or RGB565. It may also receive colour
 * numbers, as SPRQ_PIXEL_NATIVE16 or, if they fit, SPRQ_PIXEL_INDEX8, when nothing is blended or in
 * true colour. Drawing allocates nothing. */
SPRQ_API sprq_status sprq_stage_draw(sprq_stage *stage, const sprq_image *image SPRQ_IN_OUT,
                                     sprq_error *error) SPRQ_SLOW;

/** Draws as sprq_stage_draw does. Threads may call this at once, each with its own `worker` from 0
 * and its own rows, while nothing changes the stage. */
SPRQ_API sprq_status sprq_stage_draw_band(const sprq_stage *stage, int worker,
                                          const sprq_image *image SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Draws as sprq_stage_draw does, with a callback before each line. */
SPRQ_API sprq_status sprq_stage_draw_lines(sprq_stage *stage, const sprq_image *image SPRQ_IN_OUT,
                                           sprq_stage_callback callback, void *user,
                                           sprq_error *error) SPRQ_REENTRANT;

SPRQ_END_DECLS

#endif
