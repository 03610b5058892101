/** Drawing a Sonic object's frames as a sheet to edit, and putting the edits back into its files.
 *
 * An object has art (its tiles), mappings, and perhaps DPLCs. The mappings and DPLCs may be bytes
 * or assembly, as in sprq/mappings.h.
 *
 * A sheet has one square cell for each frame, SPRQ_SONIC_SHEET_COLUMNS to a row. The object's
 * position is at the centre of each cell. A pixel's index is 16 times its palette line plus its
 * colour, and index 0 is transparent.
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
    sprq_mappings_format format; /**< The format of the mappings, which must be given. */
    /** The default is the format of the same game. For `s3k`, it is whichever of that game's two
     * formats the file fits. */
    sprq_dplc_format dplc_format;
    sprq_lz_format compression; /**< The art's compression. By default it has none. */
    /** The palette line in the object's art_tile, which is added to each piece's. */
    int palette_line;
    /** Up to 64 colours, from line 0 on. Those that are not given are shades of grey. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
    /** The labels of the tables to use. The default is the first in each file. */
    const char *table, *dplc_table;
    /** For an object with several art files: the first frame that uses this art, and how many
     * frames do. By default all the rest do. The cells of the other frames are empty. */
    int art_first_frame, art_frame_count;
    /** The size of a cell when drawing, a multiple of 16. The default is the smallest that fits. */
    int cell_size;
    /** Gives edited frames the even tile numbers and heights that Sonic 2's split screen needs. */
    bool two_player;
    /** Adds new tiles and changes no existing one, in case other objects use the same art. */
    bool append;
    /** Each of these makes a value of 0 in its field count as given, and not as the default. */
    bool has_format, has_dplc_format, has_compression;
    size_t end_padding; /**< Unused. */
} sprq_sonic_sheet_desc;

/** What an object has, and what a patch did to it. */
typedef struct sprq_sonic_sheet_info {
    int frames, cell_size;
    int tiles; /**< The number of tiles in the art. */
    /** The video memory that it needs, in tiles: all the art, or the most that one DPLC loads. */
    int loaded_tiles;
    /** Frames that use tiles which the art lacks, such as another object's. Those tiles are drawn
     * as transparent. */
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

/** Gives new art, mappings and DPLCs that show an edited sheet. Release each with sprq_blob_free.
 *
 * The sheet is RGBA32, BGRA32 or INDEX8. Unedited frames keep their pieces and tiles, and a file
 * that needs no change comes back byte for byte. Cells that were drawn in after the last frame
 * become new frames.
 *
 * An edited frame keeps its pieces if they cover nearly all of it, and is otherwise cut anew. It
 * first reuses the tiles that only edited frames used, and then adds tiles to the art.
 */
SPRQ_API sprq_status sprq_sonic_sheet_patch(const sprq_sonic_sheet_desc *desc,
                                            const sprq_image *sheet, sprq_bytes art,
                                            sprq_bytes mappings, sprq_bytes dplc SPRQ_OPTIONAL,
                                            sprq_blob *new_art, sprq_blob *new_mappings,
                                            sprq_blob *new_dplc, sprq_sonic_sheet_info *info,
                                            sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
