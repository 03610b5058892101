/** Cutting sprite sheets into metasprites, so that each frame takes few hardware sprites.
 *
 * The frames lie on a grid, in reading order. The search looks for the cut with the fewest sprites
 * on a line. If the console could show the frames cut on a plain grid, the result never needs more
 * sprites or tiles than that. The search is bounded, and always gives the same result.
 *
 * Equal sprites share tiles, as do mirror images if the console can flip sprites. A frame with more
 * colours than one palette holds gets sprites laid over each other. A pixel with alpha under 16 is
 * transparent, and one with alpha from 240 up is opaque.
 */
#ifndef SPRQ_SHEET_H
#define SPRQ_SHEET_H

#include "sprq/flipbook.h"
#include "sprq/mappings.h"
#include "sprq/reduce.h"
#include "sprq/toolchain.h"

SPRQ_BEGIN_DECLS

/** The largest width or height of a frame, and the most frames on a sheet. */
#define SPRQ_SHEET_MAX_FRAME_SIDE 256
#define SPRQ_SHEET_MAX_FRAMES 8192

/** A sheet that has been cut. */
typedef struct sprq_sheet sprq_sheet;

/** What to cut for, and how. Sizes are in pixels. A colour with alpha 0 counts as not given. */
typedef struct sprq_sheet_desc {
    size_t struct_size;
    sprq_system system;
    int size_mode;                 /**< As in sprq_sat_desc, without the zoomed modes. */
    int frame_width, frame_height; /**< By default, the whole picture is one frame. */
    int frame_count;               /**< By default, the blank frames at the end are left out. */
    /** The object's position, from a frame's top left corner. The default is a flipbook's own
     * pivot, or else the middle of the frame. */
    int pivot_x, pivot_y;
    /** Aims first for the fewest tiles, within the console's limits on sprites. */
    bool fewest_tiles;
    bool dplc;  /**< Streams the animation: each frame loads its own tiles into video memory. */
    int effort; /**< Lets the searches run this many times longer, up to 1000. */
    int tile_base, palette_base; /**< The numbers of the first tile and palette. */
    int max_palettes;            /**< The default is all that the console's sprites have. */
    bool keep_indices;           /**< Takes an indexed picture's indices and palette as they are. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba); /**< Fixed palettes to use, one after another. */
    sprq_rgba transparent;                    /**< A colour that stands for transparent pixels. */
    sprq_bytes nes_master; /**< The NES's master palette, as in sprq/colours.h. */
    bool reduce;           /**< If need be, changes colours until each frame has one palette. */
    sprq_dither dither;    /**< How `reduce` dithers. */
    int dither_strength;   /**< As in sprq_reduce_desc. */
    bool has_pivot;        /**< Makes a pivot of 0, 0 mean the corner, and not the default. */

    /* What a toolchain's or a game's tables can express. */
    sprq_toolchain toolchain;        /**< Sets the fields below as that toolchain needs them. */
    bool grid;                       /**< Cuts a plain grid from each frame's top left corner. */
    bool keep_blank;                 /**< Gives the grid's blank cells a sprite too. */
    int sprite_width, sprite_height; /**< Uses only sprites of this size. */
    int max_sprites;                 /**< The most sprites in one frame. */
    /** No sprite may overhang the frame, whose size is rounded up to multiples of 8. */
    bool within_frame;
    bool keep_duplicates; /**< Every sprite has tiles of its own, stored in the sprites' order. */
    bool no_flips;
    bool no_overlays; /**< Each frame has one palette. */
    /** Mega Drive: heights are multiples of 16 and tile numbers even, as the interlaced mode of
     * Sonic 2's two-player game needs. */
    bool two_player;

    /* Animations. */
    bool row_animations; /**< If the picture has no animations, each row of frames is one. */
    /** Shows every frame for this many milliseconds. By default a frame has its own duration, or
     * else 100. If this is set and there is no other animation, all the frames make one. */
    int duration;

    sprq_progress progress;
    void *user;
} sprq_sheet_desc;

/** What a sheet uses, and what the console allows. */
typedef struct sprq_sheet_info {
    sprq_system system;
    int frames;
    int tiles;                     /**< The total. On the PC Engine, tiles are 16x16. */
    int loaded_tiles, tile_budget; /**< The most in video memory at once. */
    int palettes, palette_budget;
    int sprites, sprite_budget;    /**< The most in one frame. */
    int line_sprites, line_budget; /**< The most on one line; a budget of 0 means no limit. */
    bool opaque;                   /**< No pixel is transparent, which is usually a mistake. */
    int animations;
    int columns; /**< The number of frames across the picture. */
    /** A frame's size. A flipbook's frames are enlarged if necessary, so that all share one
     * pivot. */
    int frame_width, frame_height;
    int pivot_x, pivot_y;
    int size_mode, tile_base, palette_base;
    sprq_toolchain toolchain;
} sprq_sheet_info;

/** The parts of a sheet as a console stores them. `loads` is empty unless the sheet is streamed. */
typedef struct sprq_native_sheet {
    sprq_bytes tiles, palettes, frames, loads;
    int columns; /**< How many frames to draw in a row. The default is up to 16. */
} sprq_native_sheet;

/** Cuts an RGBA32, BGRA32 or INDEX8 picture. Release the sheet with sprq_sheet_destroy.
 *
 * A picture that the console cannot show fails with SPRQ_ERROR_DATA, and the message names the
 * pixel or the frame.
 */
SPRQ_API sprq_status sprq_sheet_cut(const sprq_sheet_desc *desc, const sprq_image *image,
                                    sprq_sheet **sheet, sprq_error *error) SPRQ_SLOW;

/** Cuts a flipbook as sprq_sheet_cut does, and keeps its pivots and animations. If the flipbook has
 * only one frame, a frame size in `desc` divides it into smaller ones. */
SPRQ_API sprq_status sprq_sheet_cut_flipbook(const sprq_sheet_desc *desc,
                                             const sprq_flipbook *flipbook, sprq_sheet **sheet,
                                             sprq_error *error) SPRQ_SLOW;

/** Rebuilds a sheet from its stored parts, so that it can be drawn.
 *
 * `desc` must give the system, size mode, tile base and palette base that the sheet was cut with.
 * If it gives a frame size, it must give the original pivot too. By default a frame is the box
 * around all the sprites. The sheet's info has a `line_sprites` of 0.
 */
SPRQ_API sprq_status sprq_sheet_read(const sprq_sheet_desc *desc, const sprq_native_sheet *native,
                                     sprq_sheet **sheet, sprq_error *error);

/** Releases a sheet. */
SPRQ_API void sprq_sheet_destroy(sprq_sheet *sheet);

/** Returns the tiles in the console's format. Like the other parts, they are valid as long as the
 * sheet. */
SPRQ_API sprq_bytes sprq_sheet_tiles(const sprq_sheet *sheet);

/** Returns whole palettes in the console's colour format. On the Game Boy each is one OBP byte. */
SPRQ_API sprq_bytes sprq_sheet_palettes(const sprq_sheet *sheet);

/** Returns the frames, for sprq_sprites_build or sprq_mappings_write. Do not free them. */
SPRQ_API const sprq_mappings *sprq_sheet_mappings(const sprq_sheet *sheet);

/** Returns the runs of tiles that each frame loads. It has no frames unless `dplc` was set.
 *
 * The SNES and JCAP arrange a sprite's tiles in rows of 16, and the PC Engine in rows of 2. On
 * those consoles a run continues to the start of the next row, so it includes tiles that the frame
 * does not show.
 */
SPRQ_API const sprq_dplc *sprq_sheet_dplc(const sprq_sheet *sheet);

/** Gives what a sheet uses, and what the console allows. */
SPRQ_API sprq_status sprq_sheet_get_info(const sprq_sheet *sheet, sprq_sheet_info *info,
                                         sprq_error *error);

/** Gives an animation, counted from 0, or fails if there is no such animation. Its name and steps
 * are valid as long as the sheet. */
SPRQ_API sprq_status sprq_sheet_get_animation(const sprq_sheet *sheet, int number SPRQ_OPTIONAL,
                                              sprq_animation *animation, sprq_error *error);

/** Draws the frames from the stored bytes, on the grid that they came from. Release the INDEX8
 * image with sprq_image_free. */
SPRQ_API sprq_status sprq_sheet_to_image(const sprq_sheet *sheet, sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Writes the frames as a table for a program on the console, in the console's byte order.
 *
 * The table starts with a word for each frame, which is the offset of the frame's body. A body
 * starts with a word that counts its sprites. Each sprite is a signed byte of x, a signed byte of
 * y, and then those bytes or words of its entry in the sprite table that hold more than a position.
 * The position and link bits in those are zero. Release the table with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_sheet_write_frames(const sprq_sheet *sheet, sprq_blob *table,
                                             sprq_error *error);

/** Writes the table of the tiles that each frame loads. It is empty unless `dplc` was set.
 *
 * It has offsets and counts as in sprq_sheet_write_frames, but a body lists copies. A copy is three
 * words: the first stored tile, its destination in tiles from the tile base, and the number of
 * tiles. Release the table with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_sheet_write_loads(const sprq_sheet *sheet, sprq_blob *table,
                                            sprq_error *error);

SPRQ_END_DECLS

#endif
