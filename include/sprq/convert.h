/** Converting pictures to a console's tiles, map and palettes, and drawing those back.
 *
 * A picture is cut into cells, each of which gets one map entry. A cell is 8x8 pixels unless you
 * give another unit. Equal cells share a tile, as do mirror images if the console can flip tiles.
 * The colours are packed into as few palettes as the search can find.
 *
 * Colours that differ only in bits that the console lacks become one. Nothing else is lost unless
 * you ask for reduction. A pixel with alpha under 16 is transparent, and one with alpha from 240 up
 * is opaque. The result does not depend on the picture's pixel format.
 */
#ifndef SPRQ_CONVERT_H
#define SPRQ_CONVERT_H

#include "sprq/formats.h"
#include "sprq/reduce.h"
#include "sprq/toolchain.h"

SPRQ_BEGIN_DECLS

/** The limit on each of these in one conversion: tiles, different cells and metatiles. */
#define SPRQ_CONVERT_MAX_TILES 65536

/** The result of a conversion: tiles, palettes, and a map for each picture. */
typedef struct sprq_art sprq_art;

/** The kind of background. */
typedef enum sprq_mode {
    SPRQ_MODE_TILED,
    /** SNES Mode 7 or a GBA affine layer: 256 tiles of 256 colours, and a map of one byte a
     * cell. */
    SPRQ_MODE_AFFINE,
    /** A GBA bitmap. It has no tiles, and its map holds rows of pixels: 16-bit colours or, at depth
     * 8, palette indices. */
    SPRQ_MODE_BITMAP,
    SPRQ_MODE_COUNT
} sprq_mode;

/** What to convert to, and how. Sizes are in pixels. A colour with alpha 0 counts as not given. */
typedef struct sprq_convert_desc {
    size_t struct_size;

    /** The console. This field, those down to `nes_master`, and `mode` decide how the data is laid
     * out, so sprq_revert needs the same values. */
    sprq_system system;
    /** Bits a pixel. Besides its default, the SNES allows 2 or 8, and the GBA allows 8. */
    int depth;
    int unit_width, unit_height; /**< The size of a cell, such as 8x16; at most 64x64. */
    /** Groups cells into metatiles of this size, which the map then lists. */
    int metatile_width, metatile_height;
    int screen_width, screen_height; /**< Stores the map as whole screens of this size. */
    bool column_order;               /**< Visits and stores cells column by column. */
    /** Writes no map, and makes every cell a tile, in order, even past the console's limit. */
    bool no_map;
    int tile_base; /**< The number of the first tile; by default 0, or 64 on the PC Engine. */
    /** GB and CGB: the number of tiles in the first bank. Their numbers wrap at 256. */
    int bank_size;
    int palette_base;      /**< The number of the first palette. */
    sprq_bytes nes_master; /**< The NES's master palette, as in sprq/colours.h. */

    /* Colours. */
    sprq_rgba transparent; /**< A colour that stands for transparent pixels. */
    bool keep_indices;     /**< Takes an indexed picture's indices and palette as they are. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba); /**< Fixed palettes to use, one after another. */
    sprq_rgba backdrop;                       /**< The colour for entry 0 of every palette. */
    int reserved;       /**< Entries to leave free at the start of every palette. */
    int max_palettes;   /**< The default is all that the console has, or 1 with no_map. */
    int effort;         /**< Lets the search for palettes run this many times longer, up to 1000. */
    bool reduce;        /**< Changes colours, and then merges tiles, until the picture fits. */
    sprq_dither dither; /**< How `reduce` dithers. */

    /* Tiles. */
    /** Existing tiles, in the console's format. They keep their numbers, and new tiles follow
     * them. */
    sprq_bytes tileset;
    int max_tiles;
    bool keep_duplicates;
    bool no_flip_x, no_flip_y;
    bool omit;             /**< Gives no tile to cells that are wholly of `omit_colour`. */
    sprq_rgba omit_colour; /**< If its alpha is 0, the wholly transparent cells are omitted. */

    /* Cells. */
    /** The rectangle to convert. A width or height of 0 reaches the picture's edge. */
    int crop_x, crop_y, crop_width, crop_height;
    bool pad;      /**< Completes cells at the right and bottom edges with index 0. */
    bool priority; /**< Sets the priority bit in every cell. */

    sprq_mode mode;           /**< The kind of background. */
    int dither_strength;      /**< As in sprq_reduce_desc. */
    bool has_tile_base;       /**< Makes a `tile_base` of 0 mean 0, and not the default. */
    sprq_toolchain toolchain; /**< Sets other fields as that toolchain needs them. */

    sprq_progress progress;
    void *user;

    /** An alternative to `tileset`: a picture whose cells, row by row, are the existing tiles. */
    sprq_image tileset_picture;
} sprq_convert_desc;

/** One of several pictures to convert together. The images are RGBA32, BGRA32 or INDEX8. */
typedef struct sprq_picture {
    const char *name; /**< For messages and file names; may be NULL. */
    sprq_image image;
    /** An optional mask, as large as the image. A cell gets priority if any of its pixels in the
     * mask is neither black nor transparent. */
    sprq_image priority;
} sprq_picture;

/** What a conversion used, and what the console and the options allowed. */
typedef struct sprq_art_info {
    sprq_system system;
    int picture_count;
    int tiles, tile_budget;
    int palettes, palette_budget;
    bool palettes_minimal; /**< The search proved that fewer palettes cannot hold the pictures. */
    int colours;
    int metatiles;
    /** The video memory for the tiles and the largest map, and how much the console has. */
    size_t video_bytes, video_budget;
    bool transparent; /**< Entry 0 stands for transparent pixels. */
    /** Some colours became one, because the console cannot tell them apart. */
    bool colours_merged;
    /** One such colour, and the colour that it was merged into. */
    sprq_rgba merged_colour, merged_into;
    sprq_mode mode;
    int depth, tile_base, palette_base;
    int tiles_before_merging; /**< 0 unless `reduce` merged tiles. */
    /** What `reduce` lost: the fraction of the pixels that it changed, from 0 to 1, and the mean
     * change in a pixel's channel, from 0 to 255. */
    double changed, mean_error;
} sprq_art_info;

/** One picture of a conversion. */
typedef struct sprq_art_picture {
    const char *name;  /**< Empty if the picture had no name. It is valid as long as the art. */
    int width, height; /**< In tiles of 8x8. */
} sprq_art_picture;

/** A picture as a console stores it. Parts that it does not have are empty. */
typedef struct sprq_native_picture {
    sprq_bytes tiles, palettes, map, attributes, metatiles;
    int width;       /**< In tiles of 8x8. */
    bool clear_zero; /**< Entry 0 of each palette stands for transparent pixels. */
} sprq_native_picture;

/** Converts an RGBA32, BGRA32 or INDEX8 picture. Release the art with sprq_art_destroy.
 *
 * A picture that the console cannot show fails with SPRQ_ERROR_DATA, and the message names a cell
 * at fault. If the search for palettes runs out of effort before it finds a fit or proves that
 * there is none, the call fails with SPRQ_ERROR_LIMIT.
 */
SPRQ_API sprq_status sprq_convert(const sprq_convert_desc *desc, const sprq_image *image,
                                  sprq_art **art, sprq_error *error) SPRQ_SLOW;

/** Converts several pictures as sprq_convert does. They share one set of tiles and palettes, and
 * each gets its own map. */
SPRQ_API sprq_status sprq_convert_pictures(const sprq_convert_desc *desc,
                                           const sprq_picture *pictures, size_t count,
                                           sprq_art **art, sprq_error *error) SPRQ_SLOW;

/** Draws an RGBA32 image that shows why pictures do not convert. Release it with sprq_image_free.
 *
 * The pictures are drawn faded, one below another. The cells at fault keep their colours and are
 * framed in red. If the conversion fails for a reason that is not a cell's, this call fails in the
 * same way.
 */
SPRQ_API sprq_status sprq_convert_mark_faults(const sprq_convert_desc *desc,
                                              const sprq_picture *pictures, size_t count,
                                              sprq_image *marked, sprq_error *error) SPRQ_SLOW;

/** Releases art. */
SPRQ_API void sprq_art_destroy(sprq_art *art);

/** Returns the tiles. On the CGB, those of the second bank follow those of the first.
 *
 * These bytes, like those of the other parts, are valid as long as the art. A part that the art
 * does not have is empty.
 */
SPRQ_API sprq_bytes sprq_art_tiles(const sprq_art *art);

/** Returns whole palettes in the console's colour format. On the Game Boy that is one byte, for
 * BGP. On the CGB, entry 0 has its unused top bit set if it stands for transparent pixels. */
SPRQ_API sprq_bytes sprq_art_palettes(const sprq_art *art);

/** Returns the map of a picture, counted from 0. It is empty if there is no such picture. A map of
 * metatiles has a byte for each place, or a word if there are over 256 different metatiles. */
SPRQ_API sprq_bytes sprq_art_map(const sprq_art *art, int picture SPRQ_OPTIONAL);

/** Returns the NES or CGB attribute table of a picture's map. If the art has metatiles, it returns
 * their attributes instead. */
SPRQ_API sprq_bytes sprq_art_attributes(const sprq_art *art, int picture SPRQ_OPTIONAL);

/** Returns the metatiles, each of which is a small map. */
SPRQ_API sprq_bytes sprq_art_metatiles(const sprq_art *art);

/** Gives what the conversion used, and what it was allowed. */
SPRQ_API sprq_status sprq_art_get_info(const sprq_art *art, sprq_art_info *info, sprq_error *error);

/** Gives the name and size of a picture, counted from 0. It fails if there is no such picture. */
SPRQ_API sprq_status sprq_art_get_picture(const sprq_art *art, int picture SPRQ_OPTIONAL,
                                          sprq_art_picture *about, sprq_error *error);

/** Draws one of the art's pictures from the converted bytes, as sprq_revert does. Release the image
 * with sprq_image_free. */
SPRQ_API sprq_status sprq_art_to_image(const sprq_art *art, int picture SPRQ_OPTIONAL,
                                       sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Draws stored data as the console would show it. Release the image with sprq_image_free.
 *
 * `desc` must give the layout that the data was converted with. The image is INDEX8 if the palettes
 * have up to 256 entries in all, and otherwise RGBA32.
 */
SPRQ_API sprq_status sprq_revert(const sprq_convert_desc *desc, const sprq_native_picture *native,
                                 sprq_image *image, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
