/** Converting tiles between a console's format and pixels of one palette index each.
 *
 * The pixels are either an array or a sheet. An array holds all the rows of one tile, then those of
 * the next. A sheet is an image with the tiles side by side. Input and output must not overlap.
 */
#ifndef SPRQ_TILES_H
#define SPRQ_TILES_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How tiles are laid out on a sheet. They are grouped in blocks of equal size, and the blocks run
 * from left to right and then down. */
typedef struct sprq_tiles_desc {
    size_t struct_size;
    sprq_tile_format format;
    sprq_tier tier;
    /** A block's size in tiles; 0 means 1. For 8x16 sprites, use 1 by 2. */
    int block_width, block_height;
    bool column_order; /**< Tiles run down each block's columns, as in Mega Drive sprites. */
    int columns;       /**< The width of a new picture, in tiles. The default is about 16. */
    /** The colour of each index in a picture, as sprq_rgba. The default is greys. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
} sprq_tiles_desc;

/** Returns the bytes in one stored tile, or 0 for an unknown format. */
SPRQ_API int sprq_tile_size(sprq_tile_format format);

/** Returns the bits in one pixel, or 0 for an unknown format. */
SPRQ_API int sprq_tile_bits(sprq_tile_format format);

/** Returns a tile's width and height in pixels, 8 or 16, or 0 for an unknown format. */
SPRQ_API int sprq_tile_side(sprq_tile_format format);

/** Decodes tiles to an array of pixels.
 *
 * `tiles` must be a whole number of tiles, or the call fails with SPRQ_ERROR_DATA. `pixels` needs a
 * byte for each of their pixels.
 */
SPRQ_API sprq_status sprq_tiles_decode(sprq_tile_format format, sprq_tier tier SPRQ_OPTIONAL,
                                       sprq_bytes tiles, sprq_buffer pixels, sprq_error *error)
    SPRQ_SLOW;

/** Encodes an array of pixels as tiles.
 *
 * `pixels` must be a whole number of tiles, and `tiles` needs room for them all. An index that is
 * too large for the format fails with SPRQ_ERROR_DATA and names the pixel. The content of `tiles`
 * is then unspecified.
 */
SPRQ_API sprq_status sprq_tiles_encode(sprq_tile_format format, sprq_tier tier SPRQ_OPTIONAL,
                                       sprq_bytes pixels, sprq_buffer tiles, sprq_error *error)
    SPRQ_SLOW;

/** Decodes tiles onto a sheet, which must be SPRQ_PIXEL_INDEX8 and a whole number of blocks.
 *
 * The call fails unless the sheet has room for all the tiles. Pixels past the last tile are not
 * changed.
 */
SPRQ_API sprq_status sprq_tiles_decode_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                             const sprq_image *sheet SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Encodes a sheet's tiles, from the first, until `tiles` is full.
 *
 * The sheet must be SPRQ_PIXEL_INDEX8 and a whole number of blocks. An index that is too large for
 * the format is an error, as in sprq_tiles_encode.
 */
SPRQ_API sprq_status sprq_tiles_encode_sheet(const sprq_tiles_desc *desc, const sprq_image *sheet,
                                             sprq_buffer tiles, sprq_error *error) SPRQ_SLOW;

/** Draws tiles as a new indexed picture. Release it with sprq_image_free.
 *
 * Unused places in the last row are filled with the colour FF00FE, which marks them as not tiles.
 */
SPRQ_API sprq_status sprq_tiles_to_image(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                         sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Encodes the tiles of an RGBA32, BGRA32 or INDEX8 picture. Release them with sprq_blob_free.
 *
 * Places that sprq_tiles_to_image marked as unused are left out. If the picture is indexed and
 * `desc` has no palette, the indices are kept as they are. Otherwise each pixel must either be
 * transparent, which gives index 0, or exactly match a colour of the palette.
 *
 * If a picture has the default greys but at other indices, an editor may have renumbered it, so it
 * is refused unless `desc` has a palette. An even ramp from black to white is not refused, and
 * keeps its indices.
 */
SPRQ_API sprq_status sprq_tiles_from_image(const sprq_tiles_desc *desc, const sprq_image *image,
                                           sprq_blob *tiles, sprq_error *error) SPRQ_SLOW;

/** Encodes a picture as sprq_tiles_from_image does, and overwrites the start of `tiles` with it.
 *
 * If the palette has a colour at several indices, a pixel whose colour is unchanged keeps its old
 * index. `changed`, which may be NULL, receives the number of tiles that now differ. A failure
 * changes nothing.
 */
SPRQ_API sprq_status sprq_tiles_patch(const sprq_tiles_desc *desc, const sprq_image *image,
                                      sprq_buffer tiles, size_t *changed, sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
