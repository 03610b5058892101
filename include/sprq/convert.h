/** Pictures to a console's tiles, map and palettes, and back.
 *
 * A picture is cut into cells, which are 8x8 unless a unit is given. Equal cells share a tile, with
 * flips where the console has them, and their colours are packed into as few palettes as can be
 * found. Colours that differ only in bits that the console lacks become one; nothing else is lost
 * unless reduction is asked for. Alpha under 16 is transparent and from 240 opaque. The bytes do
 * not depend on the picture's pixel format.
 */
#ifndef SPRQ_CONVERT_H
#define SPRQ_CONVERT_H

#include "sprq/formats.h"
#include "sprq/reduce.h"
#include "sprq/toolchain.h"

SPRQ_BEGIN_DECLS

/** The most tiles, different cells and metatiles in one conversion, each. */
#define SPRQ_CONVERT_MAX_TILES 65536

/** The result of a conversion. */
typedef struct sprq_art sprq_art;

/** The kind of background. */
typedef enum sprq_mode {
    SPRQ_MODE_TILED,
    /** The SNES's Mode 7 or a GBA affine layer: 256 tiles of 256 colours, and a byte a cell. */
    SPRQ_MODE_AFFINE,
    /** GBA: no tiles, and in place of a map rows of pixels of 16 bits, or at depth 8 of indices. */
    SPRQ_MODE_BITMAP,
    SPRQ_MODE_COUNT
} sprq_mode;

/** What to convert to, and how. Sizes are in pixels. A colour with alpha 0 is not given. */
typedef struct sprq_convert_desc {
    size_t struct_size;

    /** The fields from here to `nes_master` are the data's form, which sprq_revert needs too. */
    sprq_system system;
    int depth;                   /**< Bits a pixel: also 2 or 8 on the SNES, and 8 on the GBA. */
    int unit_width, unit_height; /**< What one map entry covers, such as 8x16; up to 64x64. */
    int metatile_width, metatile_height; /**< Makes the map one of metatiles of this size. */
    int screen_width, screen_height;     /**< Stores the map as whole screens of this size. */
    bool column_order;                   /**< Visits and stores cells column by column. */
    bool no_map;      /**< Every cell is a tile, in order, past the console's limit if need be. */
    int tile_base;    /**< The number of the first tile; by default 0, or 64 on the PC Engine. */
    int bank_size;    /**< GB and CGB: tiles in the first bank, whose numbers wrap at 256. */
    int palette_base; /**< The number of the first palette. */
    sprq_bytes nes_master; /**< As in sprq/colours.h. */

    /* Colours. */
    sprq_rgba transparent; /**< A colour that stands for transparent pixels. */
    bool keep_indices;     /**< Takes an indexed picture's indices and palette as they are. */
    /** Fixed palettes: each after the last. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
    sprq_rgba backdrop; /**< The colour for entry 0 of every palette. */
    int reserved;       /**< Entries to leave free at the start of every palette. */
    int max_palettes;   /**< The default is all that the console has, or 1 with no_map. */
    int effort;         /**< Multiplies the bounds of the palette search, up to 1000 times. */
    bool reduce;        /**< Changes colours, and then merges tiles, until the picture fits. */
    sprq_dither dither; /**< For `reduce`. */

    /* Tiles. */
    sprq_bytes tileset; /**< Stored tiles that keep their numbers; new ones follow them. */
    int max_tiles;
    bool keep_duplicates;
    bool no_flip_x, no_flip_y;
    bool omit;             /**< Cells wholly of `omit_colour` get no tile of their own. */
    sprq_rgba omit_colour; /**< With alpha 0, the wholly transparent cells. */

    /* Cells. */
    int crop_x, crop_y, crop_width, crop_height; /**< A size of 0 reaches the picture's edge. */
    bool pad;      /**< Completes cells at the right and bottom edges with index 0. */
    bool priority; /**< Sets the priority bit in every cell. */

    sprq_mode mode;           /**< Part of the form of the data. */
    int dither_strength;      /**< As in sprq_reduce_desc. */
    bool has_tile_base;       /**< Makes a `tile_base` of 0 mean 0, and not the default. */
    sprq_toolchain toolchain; /**< Sets other fields as that toolchain needs them. */

    sprq_progress progress;
    void *user;

    /** Instead of `tileset`: a picture whose cells, row by row, are those tiles. */
    sprq_image tileset_picture;
} sprq_convert_desc;

/** One of several pictures. Images are RGBA32, BGRA32 or INDEX8. */
typedef struct sprq_picture {
    const char *name; /**< For messages and file names; may be NULL. */
    sprq_image image;
    /** Empty, or a mask of the same size: a cell has priority if any of its pixels here is neither
     * black nor transparent. */
    sprq_image priority;
} sprq_picture;

/** What a conversion used, and what the console and the options allowed. */
typedef struct sprq_art_info {
    sprq_system system;
    int picture_count;
    int tiles, tile_budget;
    int palettes, palette_budget;
    bool palettes_minimal; /**< It is proven that fewer cannot do. */
    int colours;
    int metatiles;
    size_t video_bytes, video_budget; /**< Of the tiles and the largest map. */
    bool transparent;                 /**< Entry 0 stands for transparent pixels. */
    bool colours_merged;              /**< The console cannot tell some colours apart, such as: */
    sprq_rgba merged_colour, merged_into;
    sprq_mode mode;
    int depth, tile_base, palette_base;
    int tiles_before_merging; /**< 0 unless `reduce` merged tiles. */
    /** What `reduce` cost: the share of the pixels that it changed, from 0 to 1, and how far a
     * channel of a pixel moved on average, from 0 to 255. */
    double changed, mean_error;
} sprq_art_info;

/** One picture of a conversion. */
typedef struct sprq_art_picture {
    const char *name;  /**< Empty if it had none. It lasts as long as the art. */
    int width, height; /**< In tiles of 8x8. */
} sprq_art_picture;

/** A picture as a console stores it. Parts that it does not have are empty. */
typedef struct sprq_native_picture {
    sprq_bytes tiles, palettes, map, attributes, metatiles;
    int width;       /**< In tiles of 8x8. */
    bool clear_zero; /**< Entry 0 of each palette stands for transparent pixels. */
} sprq_native_picture;

/** Converts a picture. Release the art with sprq_art_destroy.
 *
 * A picture that the console cannot show is SPRQ_ERROR_DATA, and the message names a cell at fault.
 * If the search for palettes reaches its bound with neither a fit nor proof that there is none, the
 * status is SPRQ_ERROR_LIMIT.
 */
SPRQ_API sprq_status sprq_convert(const sprq_convert_desc *desc, const sprq_image *image,
                                  sprq_art **art, sprq_error *error) SPRQ_SLOW;

/** Converts pictures as sprq_convert does, to one set of tiles and palettes and a map for each. */
SPRQ_API sprq_status sprq_convert_pictures(const sprq_convert_desc *desc,
                                           const sprq_picture *pictures, size_t count,
                                           sprq_art **art, sprq_error *error) SPRQ_SLOW;

/** Draws the pictures one below another, faded but for the cells that keep them from converting,
 * which are framed in red. A failure that no cell is to blame for is passed on. Release the RGBA32
 * image with sprq_image_free. */
SPRQ_API sprq_status sprq_convert_mark_faults(const sprq_convert_desc *desc,
                                              const sprq_picture *pictures, size_t count,
                                              sprq_image *marked, sprq_error *error) SPRQ_SLOW;

/** Releases art. */
SPRQ_API void sprq_art_destroy(sprq_art *art);

/** Returns the tiles; on the CGB those of the second bank follow those of the first. Like each part
 * below, they last as long as the art, and are empty if there is no such part. */
SPRQ_API sprq_bytes sprq_art_tiles(const sprq_art *art);

/** Returns whole palettes in the console's colours. On the Game Boy that is one byte, for BGP. On
 * the CGB, entry 0 has its unused top bit set if it stands for transparent pixels. */
SPRQ_API sprq_bytes sprq_art_palettes(const sprq_art *art);

/** Returns a picture's map. A map of metatiles has a byte for each, or a word if there are more
 * than 256 different ones. */
SPRQ_API sprq_bytes sprq_art_map(const sprq_art *art, int picture SPRQ_OPTIONAL);

/** Returns the NES or CGB attributes of a picture's map, or of the metatiles if there are any. */
SPRQ_API sprq_bytes sprq_art_attributes(const sprq_art *art, int picture SPRQ_OPTIONAL);

/** Returns the metatiles, each of which is a small map. */
SPRQ_API sprq_bytes sprq_art_metatiles(const sprq_art *art);

/** Describes the art. */
SPRQ_API sprq_status sprq_art_get_info(const sprq_art *art, sprq_art_info *info, sprq_error *error);

/** Describes one of its pictures. */
SPRQ_API sprq_status sprq_art_get_picture(const sprq_art *art, int picture SPRQ_OPTIONAL,
                                          sprq_art_picture *about, sprq_error *error);

/** Draws one of its pictures from the stored bytes, as sprq_revert does. */
SPRQ_API sprq_status sprq_art_to_image(const sprq_art *art, int picture SPRQ_OPTIONAL,
                                       sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Draws a stored picture as the console would. Release the image with sprq_image_free.
 *
 * It is INDEX8 if the palettes have up to 256 entries in all, and otherwise RGBA32.
 */
SPRQ_API sprq_status sprq_revert(const sprq_convert_desc *desc, const sprq_native_picture *native,
                                 sprq_image *image, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
