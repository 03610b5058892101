/** Sprite sheets to metasprites: each frame covered with few hardware sprites.
 *
 * Frames lie on a grid, in reading order. A cut has as few sprites on a line as can be found, and
 * never needs more sprites or tiles than a plain grid that the console can show. Sprites share
 * tiles, with flips where the console has them. A frame with more colours than one palette gets
 * sprites laid over each other. Alpha under 16 is transparent and from 240 opaque. The search is
 * bounded, and always gives the same result.
 */
#ifndef SPRQ_SHEET_H
#define SPRQ_SHEET_H

#include "sprq/flipbook.h"
#include "sprq/mappings.h"
#include "sprq/reduce.h"
#include "sprq/toolchain.h"

SPRQ_BEGIN_DECLS

/** The most pixels on a side of a frame, and the most frames on a sheet. */
#define SPRQ_SHEET_MAX_FRAME_SIDE 256
#define SPRQ_SHEET_MAX_FRAMES 8192

/** A sheet that has been cut. */
typedef struct sprq_sheet sprq_sheet;

/** What to cut for, and how. Sizes are in pixels. A colour with alpha 0 is not given. */
typedef struct sprq_sheet_desc {
    size_t struct_size;
    sprq_system system;
    int size_mode;                 /**< As in sprq_sat_desc, but not zoomed. */
    int frame_width, frame_height; /**< The default is the whole picture's. */
    int frame_count;               /**< The default is up to the last frame that shows anything. */
    /** The object's position, from a frame's top left corner. The default is a flipbook's own
     * pivot, or else the middle of the frame. */
    int pivot_x, pivot_y;
    bool fewest_tiles; /**< Spares tiles first, as far as the console's limits on sprites allow. */
    bool dplc;         /**< Streams the animation: each frame loads its own tiles. */
    int effort;        /**< Multiplies the bounds of the searches, up to 1000 times. */
    int tile_base, palette_base; /**< The numbers of the first tile and palette. */
    int max_palettes;            /**< The default is all that the console's sprites have. */
    bool keep_indices;           /**< Takes an indexed picture's indices and palette as they are. */
    /** Fixed palettes: each after the last. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
    sprq_rgba transparent; /**< A colour that stands for transparent pixels. */
    sprq_bytes nes_master; /**< As in sprq/colours.h. */
    bool reduce;           /**< If need be, changes colours until each frame has one palette. */
    sprq_dither dither;    /**< For `reduce`. */
    int dither_strength;   /**< As in sprq_reduce_desc. */
    bool has_pivot;        /**< Makes a pivot of 0, 0 mean the corner, and not the default. */

    /* What a toolchain's or a game's tables can express. */
    sprq_toolchain toolchain;        /**< Sets the fields below as that toolchain needs them. */
    bool grid;                       /**< Cuts a plain grid from each frame's top left corner. */
    bool keep_blank;                 /**< Gives the grid's blank cells a sprite too. */
    int sprite_width, sprite_height; /**< Uses only sprites of this size. */
    int max_sprites;                 /**< In one frame. */
    bool within_frame;    /**< No sprite overhangs the frame, rounded up to multiples of 8. */
    bool keep_duplicates; /**< Every sprite has tiles of its own, stored in the sprites' order. */
    bool no_flips;
    bool no_overlays; /**< Each frame has one palette. */
    /** Mega Drive: heights are multiples of 16 and tile numbers even, as the interlaced mode of
     * Sonic 2's two-player game needs. */
    bool two_player;

    /* Animations. */
    bool row_animations; /**< If the picture has no animations, each row of frames is one. */
    /** Shows every frame for so many milliseconds, not for its own time or 100. If there is no
     * other animation, all the frames make one. */
    int duration;

    sprq_progress progress;
    void *user;
} sprq_sheet_desc;

/** What a sheet uses, and what the console allows. */
typedef struct sprq_sheet_info {
    sprq_system system;
    int frames;
    int tiles;                     /**< In all; on the PC Engine they are 16x16. */
    int loaded_tiles, tile_budget; /**< The most in video memory at once. */
    int palettes, palette_budget;
    int sprites, sprite_budget;    /**< The most in one frame. */
    int line_sprites, line_budget; /**< The most on one line; a budget of 0 is no limit. */
    bool opaque;                   /**< No pixel is transparent, which is seldom meant. */
    int animations;
    int columns; /**< Of frames, in the picture. */
    /** A flipbook's frames are enlarged if that is needed to give them all one pivot. */
    int frame_width, frame_height;
    int pivot_x, pivot_y;
    int size_mode, tile_base, palette_base;
    sprq_toolchain toolchain;
} sprq_sheet_info;

/** A sheet as it is stored. `loads` is empty unless it is streamed. */
typedef struct sprq_native_sheet {
    sprq_bytes tiles, palettes, frames, loads;
    int columns; /**< Of frames, for drawing it back; the default is up to 16. */
} sprq_native_sheet;

/** Cuts an RGBA32, BGRA32 or INDEX8 picture. Release the sheet with sprq_sheet_destroy.
 *
 * What the console cannot show is SPRQ_ERROR_DATA, and the message names the pixel or the frame.
 */
SPRQ_API sprq_status sprq_sheet_cut(const sprq_sheet_desc *desc, const sprq_image *image,
                                    sprq_sheet **sheet, sprq_error *error) SPRQ_SLOW;

/** Cuts a flipbook as sprq_sheet_cut does, and keeps its pivots and animations. A flipbook of one
 * frame may be divided into smaller ones. */
SPRQ_API sprq_status sprq_sheet_cut_flipbook(const sprq_sheet_desc *desc,
                                             const sprq_flipbook *flipbook, sprq_sheet **sheet,
                                             sprq_error *error) SPRQ_SLOW;

/** Makes a sheet of stored parts, so that it can be drawn back. Its `line_sprites` is 0.
 *
 * The descriptor gives the system, size mode and bases that it was cut with. If it gives the size
 * of a frame, it must give the same pivot too; by default a frame is the box of all the sprites.
 */
SPRQ_API sprq_status sprq_sheet_read(const sprq_sheet_desc *desc, const sprq_native_sheet *native,
                                     sprq_sheet **sheet, sprq_error *error);

/** Releases a sheet. */
SPRQ_API void sprq_sheet_destroy(sprq_sheet *sheet);

/** Returns the stored tiles. Like each part below, they last as long as the sheet. */
SPRQ_API sprq_bytes sprq_sheet_tiles(const sprq_sheet *sheet);

/** Returns whole palettes in the console's colours. On the Game Boy each is a byte, for OBP. */
SPRQ_API sprq_bytes sprq_sheet_palettes(const sprq_sheet *sheet);

/** Returns the frames, for sprq_sprites_build or sprq_mappings_write. Do not free them. */
SPRQ_API const sprq_mappings *sprq_sheet_mappings(const sprq_sheet *sheet);

/** Returns the tiles that each frame loads; it has no frames unless `dplc` was set.
 *
 * The SNES and JCAP keep a sprite's tiles in rows of 16, and the PC Engine in rows of 2. There a
 * run goes on to the start of the next row, with tiles that the frame does not show.
 */
SPRQ_API const sprq_dplc *sprq_sheet_dplc(const sprq_sheet *sheet);

/** Describes a sheet. */
SPRQ_API sprq_status sprq_sheet_get_info(const sprq_sheet *sheet, sprq_sheet_info *info,
                                         sprq_error *error);

/** Gives one of its animations, whose name and steps last as long as the sheet. */
SPRQ_API sprq_status sprq_sheet_get_animation(const sprq_sheet *sheet, int number SPRQ_OPTIONAL,
                                              sprq_animation *animation, sprq_error *error);

/** Draws the frames from the stored bytes, on the grid that they came from. Release the INDEX8
 * image with sprq_image_free. */
SPRQ_API sprq_status sprq_sheet_to_image(const sprq_sheet *sheet, sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Writes the frames as a table for a program on the console, in its byte order.
 *
 * A word for each frame gives the offset of its body. A body is a word that counts its sprites, and
 * then for each a signed byte of x and one of y, and those bytes or words of its entry in the
 * sprite table that hold more than a position, with the position and link left at zero.
 */
SPRQ_API sprq_status sprq_sheet_write_frames(const sprq_sheet *sheet, sprq_blob *table,
                                             sprq_error *error);

/** Writes what the frames load as a table like that of the frames. It is empty without `dplc`.
 *
 * Each item of a body is a copy, in three words: the first stored tile, where it goes in tiles from
 * the tile base, and how many tiles there are.
 */
SPRQ_API sprq_status sprq_sheet_write_loads(const sprq_sheet *sheet, sprq_blob *table,
                                            sprq_error *error);

SPRQ_END_DECLS

#endif
