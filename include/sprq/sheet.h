/** Sprite sheets to metasprites: each frame covered with few hardware sprites.
 *
 * Frames lie on a grid, in reading order. Sprites share tiles, with flips where the console has
 * them. A frame with more colours than one palette gets sprites laid over each other. Alpha under
 * 16 is transparent and from 240 opaque. The search is bounded, and always gives the same result.
 */
#ifndef SPRQ_SHEET_H
#define SPRQ_SHEET_H

#include "sprq/mappings.h"
#include "sprq/reduce.h"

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
    int pivot_x, pivot_y;          /**< The object's position, from a frame's top left corner. */
    bool fewest_tiles;             /**< Spares tiles before sprites, not sprites before tiles. */
    bool dplc;  /**< Each frame loads its own tiles. Not for the SNES, PC Engine or JCAP. */
    int effort; /**< Multiplies the bounds of the searches, up to 1000 times. */
    int tile_base, palette_base; /**< The numbers of the first tile and palette. */
    int max_palettes;            /**< The default is all that the console's sprites have. */
    bool keep_indices;           /**< Takes an indexed picture's indices and palette as they are. */
    /** Fixed palettes: each after the last. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
    sprq_rgba transparent; /**< A colour that stands for transparent pixels. */
    sprq_bytes nes_master; /**< As in sprq/colours.h. */
    bool reduce;           /**< If need be, changes colours until each frame has one palette. */
    sprq_dither dither;    /**< For `reduce`. */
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
} sprq_sheet_info;

/** Cuts an RGBA32, BGRA32 or INDEX8 picture. Release the sheet with sprq_sheet_destroy.
 *
 * What the console cannot show is SPRQ_ERROR_DATA, and the message names the pixel or the frame.
 */
SPRQ_API sprq_status sprq_sheet_cut(const sprq_sheet_desc *desc, const sprq_image *image,
                                    sprq_sheet **sheet, sprq_error *error) SPRQ_SLOW;

/** Releases a sheet. */
SPRQ_API void sprq_sheet_destroy(sprq_sheet *sheet);

/** Returns the stored tiles. Like each part below, they last as long as the sheet. */
SPRQ_API sprq_bytes sprq_sheet_tiles(const sprq_sheet *sheet);

/** Returns whole palettes in the console's colours. On the Game Boy each is a byte, for OBP. */
SPRQ_API sprq_bytes sprq_sheet_palettes(const sprq_sheet *sheet);

/** Returns the frames, for sprq_sprites_build or sprq_mappings_write. Do not free them. */
SPRQ_API const sprq_mappings *sprq_sheet_mappings(const sprq_sheet *sheet);

/** Returns the tiles that each frame loads; it has no frames unless `dplc` was set. */
SPRQ_API const sprq_dplc *sprq_sheet_dplc(const sprq_sheet *sheet);

/** Describes a sheet. */
SPRQ_API sprq_status sprq_sheet_get_info(const sprq_sheet *sheet, sprq_sheet_info *info,
                                         sprq_error *error);

/** Writes the frames as a table for a program on the console, in its byte order.
 *
 * A word for each frame gives the offset of its body. A body is a word that counts its sprites, and
 * then for each a signed byte of x and one of y, and those bytes or words of its entry in the
 * sprite table that hold more than a position, with the position and link left at zero.
 */
SPRQ_API sprq_status sprq_sheet_write_frames(const sprq_sheet *sheet, sprq_blob *table,
                                             sprq_error *error);

SPRQ_END_DECLS

#endif
