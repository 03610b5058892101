/** The stage: a scanline engine for games, without a console's limits.
 *
 * Give it colours and pictures, arrange pictures in layers, push sprites each frame, and draw. The
 * stage copies whatever it is given, and a call that fails changes nothing.
 *
 * A picture is a still image, an animation, a metasprite or a font. Pictures are numbered from 1 as
 * they are added. The numbers of removed pictures and layers are used again.
 *
 * Everything is drawn in order of z, lowest first. At the same z, layers are drawn in the order
 * they were added, then sprites in the order they were pushed, and then priority cells. Times are
 * in any unit you like, such as milliseconds or frames. Angles are in degrees, clockwise.
 */
#ifndef SPRQ_STAGE_H
#define SPRQ_STAGE_H

#include "sprq/flipbook.h"

SPRQ_BEGIN_DECLS

/** The limits on colours, pictures, cells in a layer, coordinates of either sign, and scale
 * factors. A scale smaller than 1 / SPRQ_STAGE_MAX_SCALE shows nothing. */
#define SPRQ_STAGE_MAX_COLOURS 65536
#define SPRQ_STAGE_MAX_PICTURES 1048575
#define SPRQ_STAGE_MAX_CELLS (1 << 26)
#define SPRQ_STAGE_MAX_COORDINATE (1 << 26)
#define SPRQ_STAGE_MAX_SCALE 4096

/** A cell is a word that says what to show: a picture's number, or 0 for nothing, ORed with these
 * bits. The flips are those of Tiled, where the diagonal flip swaps x and y and is applied first.
 * The palette, from 0 to 255, is added to the picture's own. The priority bit brings a layer's
 * cell forward, and has no effect on a sprite. */
#define SPRQ_CELL_PICTURE 0x000FFFFFU
#define SPRQ_CELL_PALETTE_SHIFT 20
#define SPRQ_CELL_PRIORITY 0x10000000U
#define SPRQ_CELL_FLIP_D 0x20000000U
#define SPRQ_CELL_FLIP_Y 0x40000000U
#define SPRQ_CELL_FLIP_X 0x80000000U

/** A stage. One thread may use it at a time, except as sprq_stage_draw_band allows. */
typedef struct sprq_stage sprq_stage;

/** The size and capacity of a new stage. */
typedef struct sprq_stage_desc {
    size_t struct_size;
    int width, height; /**< The size of the screen, which must be given. */
    int palette_size;  /**< Colours in a palette: a power of two up to 256, the default. */
    int z_levels;      /**< A sprite's z must be below this: 8 by default, at most 256. */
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
    int tile_width, tile_height; /**< 0 means the whole image's width or height. */
    int margin, spacing;         /**< Pixels before the first tile, and between tiles. */
    int offset_x, offset_y;      /**< Moves the pictures from their place in a layer's cells. */
    int palette;                 /**< The stage's palette for an indexed image. */
    /** Uses the stage's palette 0, although the image has a palette of its own. */
    bool stage_colours;
    bool opaque;        /**< Draws index 0 too, if the image's own palette has no transparency. */
    size_t end_padding; /**< Unused. */
} sprq_stage_sheet;

/** One step of an animation. */
typedef struct sprq_stage_frame {
    uint32_t picture;  /**< A still picture, a metasprite or 0, with no flips or palette. */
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
    uint32_t first, count; /**< All the pictures, as sprq_stage_remove_pictures takes them. */
    uint32_t frame_count;  /**< How many of them are frames or tiles. These come first. */
    int width, height;     /**< The size of each frame or tile. */
    const sprq_stage_animation *animations;
    size_t animation_count;
} sprq_stage_loaded;

/** How the pictures of a bitmap font make text. */
typedef struct sprq_stage_font {
    size_t struct_size;
    /** The character that each picture shows, in UTF-8. Line breaks are skipped. If it is NULL, the
     * pictures follow the order of ASCII and Latin-1, starting at the space. */
    const char *characters;
    /** The character to show for any that the font lacks. If it is NULL, those are errors. */
    const char *fallback;
    int spacing;        /**< Pixels added between characters; it may be negative. */
    int line_height;    /**< 0 is the height of the tallest picture. */
    int space_width;    /**< 0 is the width of a picture, or half that if `proportional`. */
    bool proportional;  /**< Trims the blank columns beside each character, and leaves one. */
    size_t end_padding; /**< Unused. */
} sprq_stage_font;

/** How text is laid out. By default each line starts at the origin, and nothing wraps. */
typedef struct sprq_stage_text {
    size_t struct_size;
    int width;   /**< Lines longer than this many pixels wrap, at a space if there is one. */
    float align; /**< The fraction of each line that lies left of the origin; 0.5 centres it. */
} sprq_stage_text;

/** A colour cycle: a range of colours that rotate as the clock advances. */
typedef struct sprq_stage_cycle {
    int first, count;
    uint32_t duration; /**< The time of one step, at least 1. */
    bool backward;     /**< Colours move to lower numbers, not higher. */
    bool smooth;       /**< Each step fades into the next. */
} sprq_stage_cycle;

/** A change to the colour `number` that lasts from `line` to the bottom of the screen. */
typedef struct sprq_stage_line_colour {
    int line, number;
    sprq_rgba colour;
} sprq_stage_line_colour;

/** How a layer is shown. By default it is a plain layer that starts at the screen's corner. */
typedef struct sprq_stage_layer {
    size_t struct_size;
    int32_t scroll_x, scroll_y; /**< The layer's pixel at the top left of the screen. */
    /** The camera's position times this, rounded down, is added to the scroll. */
    double parallax_x, parallax_y;
    bool wrap_x, wrap_y; /**< The cells repeat without end. */
    bool hidden;
    bool leftward, upward; /**< Draws overlapping cells right to left, or bottom to top. */
    int z;
    int priority_lift; /**< Priority cells are drawn at z plus this, which is not negative. */
    int palette;       /**< Added to the palette of everything in the layer. */

    sprq_blend blend;
    uint8_t transparency; /**< 0 is opaque and 255 invisible. */
    sprq_rgba tint;       /**< Multiplies the layer's colours and alpha, unless its alpha is 0. */
    sprq_rgba fill;       /**< Covers the window, behind the layer's cells. */

    sprq_stage_rect window; /**< Where on the screen the layer shows; all zeros is everywhere. */
    bool invert_window;     /**< It shows outside the window instead. */

    /** Scale, angle and mosaic apply to the layer's cells but not to its objects. They clip each
     * picture to its cell. A scale of 0 means 1. */
    float scale_x SPRQ_DEFAULT(1), scale_y SPRQ_DEFAULT(1);
    float angle;
    int32_t pivot_x, pivot_y; /**< The point of the screen that scale and angle keep still. */
    /** The size of the mosaic's blocks on the screen; 0 means 1. Each shows its top left pixel. */
    int mosaic_width, mosaic_height;
    /** The layer pixels that an entry of SPRQ_TABLE_COLUMN_Y covers; 0 means one cell. */
    int column_width;

    bool zero_hides SPRQ_DEFAULT(1); /**< As in sprq_stage_sprite. */
    size_t end_padding;              /**< Unused. */
} sprq_stage_layer;

/** A layer's raster tables, which vary an effect by line or by column. A table that is too short
 * repeats. The column table, the affine table and displacement clip each picture to its cell. */
typedef enum sprq_stage_table {
    SPRQ_TABLE_LINE_X,   /**< For each line of the screen, a number added to scroll_x. */
    SPRQ_TABLE_LINE_Y,   /**< For each line of the screen, a number added to scroll_y. */
    SPRQ_TABLE_COLUMN_Y, /**< For each column of the layer, a number added to scroll_y. */
    /** Mode 7, in place of scale and angle. Each line has four numbers in 65536ths of a pixel: the
     * x and y of the layer that its first pixel shows, to which the scroll is added, and the steps
     * in x and y from one pixel to the next. */
    SPRQ_TABLE_AFFINE,
    SPRQ_TABLE_WINDOW, /**< For each line, the window's x and width. It replaces the rectangle. */
    SPRQ_STAGE_TABLE_COUNT
} sprq_stage_table;

/** A picture on the screen, or an object in a layer. Fields left at zero do nothing. */
typedef struct sprq_stage_sprite {
    /** A picture flips within its own box, and a metasprite about its origin. */
    uint32_t cell SPRQ_FLIPS(SPRQ_CELL);
    int32_t x, y; /**< The position of the pivot. */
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
    /** Makes a scale of 0 show nothing, and likewise a tint that has a colour but an alpha of 0.
     * Use it to shrink or fade something away, and then set both scales. */
    bool zero_hides SPRQ_DEFAULT(1);
} sprq_stage_sprite;

/** Two sprites that have a pixel in common. */
typedef struct sprq_stage_hit {
    uint32_t a, b;       /**< The sprites' indices, from 0, in the order they were pushed. */
    int32_t x, y;        /**< One such pixel, in screen coordinates. */
    uint32_t id_a, id_b; /**< Their `id` fields. */
} sprq_stage_hit;

/** What a layer has at one point. */
typedef struct sprq_stage_sample {
    int32_t column, row; /**< Both -1 outside the layer. */
    uint32_t cell SPRQ_FLIPS(SPRQ_CELL);
    int32_t x, y;     /**< The position within the cell. */
    int32_t index;    /**< The pixel's index in an indexed picture; otherwise 0. */
    sprq_rgba colour; /**< The colour before any effect, or all zeros where it is transparent. */
} sprq_stage_sample;

/** Called before each line is drawn. It may change the stage, but not draw or destroy it. */
typedef void (*sprq_stage_callback)(sprq_stage *stage, int line, void *user);

/** Returns a table's name, such as "line_x", or NULL for an unknown value. */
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

/** Moves the camera. It affects layers that have parallax, and sprites that are `in_world`. */
SPRQ_API sprq_status sprq_stage_set_camera(sprq_stage *stage, int32_t x, int32_t y,
                                           sprq_error *error);

/** Sets the stage's colours, starting at number `first`, from an array of sprq_rgba.
 *
 * In a picture with palette p, index i shows colour p * palette_size + i, and index 0 is
 * transparent. Colour 0 is the backdrop, and an alpha of 0 makes it transparent. All other alphas
 * are ignored. A stage is fastest while its pictures use only the first 256 colours. */
SPRQ_API sprq_status sprq_stage_set_colours(sprq_stage *stage, int first,
                                            sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                            sprq_error *error);

/** Blends `colours` into `count` of the stage's colours, starting at number `first`. `colours`
 * repeats if it is too short. `amount` runs from 0, for no change, to 255. To fade, set the
 * colours each frame and then mix one colour into them. */
SPRQ_API sprq_status sprq_stage_blend_colours(sprq_stage *stage, int first, int count,
                                              sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                              sprq_blend blend, int amount, sprq_error *error);

/** Replaces the colour cycles. They affect only what is drawn, and not the stored colours. */
SPRQ_API sprq_status sprq_stage_set_cycles(sprq_stage *stage, const sprq_stage_cycle *cycles,
                                           size_t count, sprq_error *error);

/** Replaces the list of colour changes down the screen, which must be in order of line. The changes
 * override colour cycles, and do not carry over into the next frame. */
SPRQ_API sprq_status sprq_stage_set_line_colours(sprq_stage *stage,
                                                 const sprq_stage_line_colour *changes,
                                                 size_t count, sprq_error *error);

/** Sets the table of 65,536 bytes for SPRQ_BLEND_TABLE. Each channel of the result is the byte at
 * 256 * front + back. Until a table is set, that blend acts as SPRQ_BLEND_MIX. */
SPRQ_API sprq_status sprq_stage_set_blend_table(sprq_stage *stage, sprq_bytes table,
                                                sprq_error *error);

/** Cuts an image into whole tiles, row by row, and adds each as a picture.
 *
 * The image is SPRQ_PIXEL_RGBA32, with any alpha, or SPRQ_PIXEL_INDEX8. Without a `sheet` it
 * becomes one picture. `first` and `count` receive the first picture's number and how many there
 * are. `count` may be NULL.
 *
 * An indexed image that has a palette is drawn in its own colours, and their alphas say what is
 * transparent. If they are all opaque, index 0 is transparent. The image uses the stage's colours
 * instead if `stage_colours` is set, if the sheet, a cell or a layer names a palette other than 0,
 * or once the stage's palette 0 is set to the image's palette. Its indices must then be below
 * palette_size. */
SPRQ_API sprq_status sprq_stage_add_sheet(sprq_stage *stage, const sprq_image *image,
                                          const sprq_stage_sheet *sheet, uint32_t *first,
                                          uint32_t *count, sprq_error *error) SPRQ_SLOW;

/** Adds rectangles of an image as pictures, and sets `first` to the number of the first. Their
 * colours are chosen as in sprq_stage_add_sheet. */
SPRQ_API sprq_status sprq_stage_add_atlas(sprq_stage *stage, const sprq_image *image,
                                          int palette SPRQ_OPTIONAL, const sprq_stage_rect *rects,
                                          size_t count, uint32_t *first, sprq_error *error)
    SPRQ_SLOW;

/** Adds an animation: a picture that changes with the clock, which both cells and sprites can show.
 * If it does not loop, it stays on its last frame. */
SPRQ_API sprq_status sprq_stage_add_animation(sprq_stage *stage, const sprq_stage_frame *frames,
                                              size_t count, bool loop, uint32_t *picture,
                                              sprq_error *error);

/** Adds a picture made of pieces, listed back to front. Only sprites and objects can show it. */
SPRQ_API sprq_status sprq_stage_add_metasprite(sprq_stage *stage, const sprq_stage_piece *pieces,
                                               size_t count, uint32_t *picture, sprq_error *error);

/** Adds a flipbook's frames and animations, whose times are in milliseconds.
 *
 * Frames that have pivots become metasprites, each with its origin at its pivot. If `sheet` gives a
 * tile size, a flipbook of one frame is cut into tiles instead. `sheet` may be NULL. Release
 * `loaded` with sprq_stage_loaded_free, which leaves the pictures in the stage. */
SPRQ_API sprq_status sprq_stage_add_flipbook(sprq_stage *stage, const sprq_flipbook *flipbook,
                                             const sprq_stage_sheet *sheet,
                                             sprq_stage_loaded *loaded, sprq_error *error)
    SPRQ_C_ONLY;

/** Finds the first animation with this name, in any letter case, or fails if there is none. */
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
 * It fails if a layer, a queued sprite or a remaining picture still uses one of them. Each call
 * takes longer the larger the stage is, so remove neighbouring pictures in one call. */
SPRQ_API sprq_status sprq_stage_remove_pictures(sprq_stage *stage, uint32_t first, uint32_t count,
                                                sprq_error *error);

/** Replaces the pixels of a still picture with an image of the same size and format. If the picture
 * is drawn in its own colours and the image has a palette, that replaces them too. */
SPRQ_API sprq_status sprq_stage_set_picture(sprq_stage *stage, uint32_t picture,
                                            const sprq_image *image, sprq_error *error);

/** Adds an empty layer and gives its number, from 0. `settings` and `layer` may be NULL. */
SPRQ_API sprq_status sprq_stage_add_layer(sprq_stage *stage, const sprq_stage_layer *settings,
                                          int *layer, sprq_error *error);

/** Removes a layer, with its cells, objects and tables. The other layers keep their numbers. */
SPRQ_API sprq_status sprq_stage_remove_layer(sprq_stage *stage, int layer, sprq_error *error);

/** Replaces a layer's settings. */
SPRQ_API sprq_status sprq_stage_set_layer(sprq_stage *stage, int layer,
                                          const sprq_stage_layer *settings, sprq_error *error);

/** Copies a layer's settings into `settings`, whose struct_size must already be set. */
SPRQ_API sprq_status sprq_stage_get_layer(const sprq_stage *stage, int layer,
                                          sprq_stage_layer *settings, sprq_error *error);

/** Sets a layer's scroll, and leaves its other settings as they are. */
SPRQ_API sprq_status sprq_stage_scroll(sprq_stage *stage, int layer, int32_t x, int32_t y,
                                       sprq_error *error);

/** Gives a layer a grid of cells, listed in whole rows of `columns`. A picture may be of any size,
 * and is aligned with the bottom left corner of its cell. A count of 0 removes the grid. */
SPRQ_API sprq_status sprq_stage_set_map(sprq_stage *stage, int layer, int cell_width,
                                        int cell_height, int columns, const uint32_t *cells,
                                        size_t count, sprq_error *error);

/** Makes a layer a bitmap: a grid of one cell, as large as that cell's still picture. */
SPRQ_API sprq_status sprq_stage_set_bitmap(sprq_stage *stage, int layer, uint32_t cell,
                                           sprq_error *error);

/** Replaces a rectangle of a layer's cells. It is `columns` wide, has its top left corner at
 * `column` and `row`, and must lie within the grid. */
SPRQ_API sprq_status sprq_stage_set_cells(sprq_stage *stage, int layer, int column, int row,
                                          int columns, const uint32_t *cells, size_t count,
                                          sprq_error *error);

/** Replaces a layer's objects: sprites that stay in it, drawn back to front over its cells.
 *
 * Their positions are in the layer's pixels. They take its scroll, palette, window, tint and
 * transparency, and its blend if they have none. Their z, groups and in_world are ignored. */
SPRQ_API sprq_status sprq_stage_set_objects(sprq_stage *stage, int layer,
                                            const sprq_stage_sprite *objects, size_t count,
                                            sprq_error *error);

/** Replaces one of a layer's raster tables. A count of 0 removes the table. */
SPRQ_API sprq_status sprq_stage_set_table(sprq_stage *stage, int layer, sprq_stage_table table,
                                          const int32_t *values, size_t count, sprq_error *error);

/** Displaces a layer. `values` holds an x and a y for each pixel of the screen, which are added to
 * the point of the layer that it shows. A row has `width` pairs, and the table repeats across and
 * down. A count of 0 removes it. */
SPRQ_API sprq_status sprq_stage_set_displacement(sprq_stage *stage, int layer, int width,
                                                 const int16_t *values, size_t count,
                                                 sprq_error *error);

/** Empties the sprite queue. A game usually does this at the start of each frame. */
SPRQ_API void sprq_stage_clear_sprites(sprq_stage *stage);

/** Queues sprites, each at its z. They stay queued until sprq_stage_clear_sprites. */
SPRQ_API sprq_status sprq_stage_push_sprites(sprq_stage *stage, const sprq_stage_sprite *sprites,
                                             size_t count, sprq_error *error);

/** Queues UTF-8 text as one sprite, whose `cell` must be a font. `layout` may be NULL.
 *
 * The text acts as a metasprite whose origin is at the top of its first line, so it can be tinted,
 * scaled, rotated and tested for collisions. A line ends at LF, CRLF or CR. */
SPRQ_API sprq_status sprq_stage_push_text(sprq_stage *stage, const sprq_stage_sprite *sprite,
                                          const char *text, const sprq_stage_text *layout,
                                          sprq_error *error);

/** Gives the rectangle that a text would cover, relative to its origin and before scaling. */
SPRQ_API sprq_status sprq_stage_measure_text(const sprq_stage *stage, uint32_t font,
                                             const char *text, const sprq_stage_text *layout,
                                             sprq_stage_rect *bounds, sprq_error *error);

/** Sets the rectangle of the screen that hides masked sprites. */
SPRQ_API sprq_status sprq_stage_set_mask(sprq_stage *stage, const sprq_stage_rect *mask,
                                         sprq_error *error);

/** Finds the pairs of queued sprites that have a pixel in common, on the screen or off it.
 *
 * In each hit, `a` is in one of `groups_a` and `b` is in one of `groups_b`. Each pair is listed
 * once. The first `capacity` hits are stored, and `count` receives how many there are in all. */
SPRQ_API sprq_status sprq_stage_collide(sprq_stage *stage, uint32_t groups_a, uint32_t groups_b,
                                        sprq_stage_hit *hits, size_t capacity, size_t *count,
                                        sprq_error *error);

/** Gives the cell and pixel of a layer's grid at a point, which is in the layer's own pixels. */
SPRQ_API sprq_status sprq_stage_sample_layer(const sprq_stage *stage, int layer, int32_t x,
                                             int32_t y, sprq_stage_sample *sample,
                                             sprq_error *error);

/** Gives what a layer's grid shows at a pixel of the screen, after its scroll and effects. */
SPRQ_API sprq_status sprq_stage_sample_screen(const sprq_stage *stage, int layer, int32_t x,
                                              int32_t y, sprq_stage_sample *sample,
                                              sprq_error *error);

/** Draws the screen or, if the image is shorter, the rows from the image's `top` that it holds.
 *
 * The image must be as wide as the screen, and RGBA32, BGRA32 or RGB565. If nothing is blended or
 * in true colour, it may instead receive the numbers of the colours, as SPRQ_PIXEL_NATIVE16 or, if
 * they fit, SPRQ_PIXEL_INDEX8. Drawing allocates nothing. */
SPRQ_API sprq_status sprq_stage_draw(sprq_stage *stage, const sprq_image *image SPRQ_IN_OUT,
                                     sprq_error *error) SPRQ_SLOW;

/** Draws as sprq_stage_draw does. Several threads may call this at once while nothing changes the
 * stage. Each needs its own rows, and its own `worker` number, counted from 0. */
SPRQ_API sprq_status sprq_stage_draw_band(const sprq_stage *stage, int worker,
                                          const sprq_image *image SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Draws as sprq_stage_draw does, with a callback before each line. */
SPRQ_API sprq_status sprq_stage_draw_lines(sprq_stage *stage, const sprq_image *image SPRQ_IN_OUT,
                                           sprq_stage_callback callback, void *user,
                                           sprq_error *error) SPRQ_REENTRANT;

SPRQ_END_DECLS

#endif
