/** A Sonic object's frames as a sheet to edit, and the way back to its art, mappings and DPLCs.
 *
 * A sheet has SPRQ_SONIC_SHEET_COLUMNS square cells to a row, with the object's position at the
 * centre of each. A pixel's index is 16 times its palette line plus its colour, and 0 is clear.
 * Mappings and DPLCs may be bytes or assembly, as in sprq/mappings.h.
 */
#ifndef SPRQ_SONIC_SHEET_H
#define SPRQ_SONIC_SHEET_H

#include "sprq/image.h"
#include "sprq/lz.h"
#include "sprq/mappings.h"

SPRQ_BEGIN_DECLS

/** The cells in a row of a sheet. */
#define SPRQ_SONIC_SHEET_COLUMNS 16

/** The most frames, the most pixels on a side of a cell, and the most tiles in the art. */
#define SPRQ_SONIC_SHEET_MAX_FRAMES 4096
#define SPRQ_SONIC_SHEET_MAX_CELL 1024
#define SPRQ_SONIC_SHEET_MAX_TILES 65536

/** The most pieces in all frames together, and the most tile runs. */
#define SPRQ_SONIC_SHEET_MAX_ITEMS 65536

/** How to read an object's files. Give the same description for drawing and for patching. */
typedef struct sprq_sonic_sheet_desc {
    size_t struct_size;
    sprq_mappings_format format; /**< Required. */
    /** The default is that of the same game; for `s3k`, whichever of its two the file fits. */
    sprq_dplc_format dplc_format;
    sprq_lz_format compression; /**< Of the art, which by default has none. */
    int palette_line;           /**< Of the object's art_tile; it is added to each piece's. */
    /** Up to 64 colours, from line 0 on. Those that are not given are shades of grey. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
    /** The labels of the tables to use. The default is the first in each file. */
    const char *table, *dplc_table;
    /** For an object with several art files: the first frame that uses this one, and how many do,
     * by default all the rest. The cells of the other frames are empty. */
    int art_first_frame, art_frame_count;
    int cell_size;   /**< For drawing: a multiple of 16. The default is the least that will do. */
    bool two_player; /**< Edited frames get the even tiles and heights of Sonic 2's split screen. */
    bool append;     /**< Edited frames change no tile of the art, as other objects may use it. */
    bool has_format, has_dplc_format, has_compression; /**< These say that a field of 0 is meant. */
    size_t end_padding;                                /**< Unused. */
} sprq_sonic_sheet_desc;

/** What an object has, and what a patch did to it. */
typedef struct sprq_sonic_sheet_info {
    int frames, cell_size;
    int tiles;        /**< In the art. */
    int loaded_tiles; /**< The video memory it needs: all the art, or the most that a DPLC loads. */
    /** Frames that use tiles which the art lacks, such as another object's. Those are drawn clear.
     */
    int incomplete_frames;
    int edited_frames, added_tiles, added_loaded_tiles;
} sprq_sonic_sheet_info;

/** Draws every frame, as an INDEX8 image of 64 colours. Release it with sprq_image_free.
 *
 * `dplc` is empty for an object that has none. `info` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_sheet_draw(const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                                           sprq_bytes mappings, sprq_bytes dplc SPRQ_OPTIONAL,
                                           sprq_image *sheet, sprq_sonic_sheet_info *info,
                                           sprq_error *error) SPRQ_SLOW;

/** Gives the three files as they must be to show a sheet. Release each with sprq_blob_free.
 *
 * Frames that look the same keep their pieces and tiles, and a file that needs no change comes back
 * byte for byte. An edited frame keeps its pieces if they cover nearly all of it, and is otherwise
 * cut anew. It takes tiles that only edited frames used, and then adds to the art. Cells drawn in
 * after the last frame become new frames. The sheet is RGBA32, BGRA32 or INDEX8.
 */
SPRQ_API sprq_status sprq_sonic_sheet_patch(const sprq_sonic_sheet_desc *desc,
                                            const sprq_image *sheet, sprq_bytes art,
                                            sprq_bytes mappings, sprq_bytes dplc SPRQ_OPTIONAL,
                                            sprq_blob *new_art, sprq_blob *new_mappings,
                                            sprq_blob *new_dplc, sprq_sonic_sheet_info *info,
                                            sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
