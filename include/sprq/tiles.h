/** Tiles, between a console's layout and one palette index a pixel.
 *
 * The pixels are either an array, which holds each tile's rows before the next tile's, or a sheet,
 * which is an image with the tiles side by side. Input and output must not overlap.
 */
#ifndef SPRQ_TILES_H
#define SPRQ_TILES_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How tiles are laid out on a sheet: in blocks, which run left to right and then down. */
typedef struct sprq_tiles_desc {
    size_t struct_size;
    sprq_tile_format format;
    sprq_tier tier;
    int block_width, block_height; /**< In tiles; 0 means 1. Sprites of 8x16 are 1 by 2. */
    bool column_order; /**< Tiles run down each block's columns, as in Mega Drive sprites. */
    int columns;       /**< Tiles across a new picture; the default is about 16. */
    /** The sprq_rgba of each index in a picture; by default, greys. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
} sprq_tiles_desc;

/** Returns the bytes in one stored tile, or 0 if the format is not one. */
SPRQ_API int sprq_tile_size(sprq_tile_format format);

/** Returns the bits in one pixel, or 0 if the format is not one. */
SPRQ_API int sprq_tile_bits(sprq_tile_format format);

/** Returns the pixels on one side of a tile, 8 or 16, or 0 if the format is not one. */
SPRQ_API int sprq_tile_side(sprq_tile_format format);

/** Decodes whole tiles to an array of pixels. */
SPRQ_API sprq_status sprq_tiles_decode(sprq_tile_format format, sprq_tier tier SPRQ_OPTIONAL,
                                       sprq_bytes tiles, sprq_buffer pixels, sprq_error *error)
    SPRQ_SLOW;

/** Encodes an array of pixels as whole tiles.
 *
 * An index too large for the format is an error that names the pixel, and `tiles` is then
 * unspecified.
 */
SPRQ_API sprq_status sprq_tiles_encode(sprq_tile_format format, sprq_tier tier SPRQ_OPTIONAL,
                                       sprq_bytes pixels, sprq_buffer tiles, sprq_error *error)
    SPRQ_SLOW;

/** Decodes whole tiles onto a SPRQ_PIXEL_INDEX8 sheet of whole blocks.
 *
 * The sheet must have room for them all. Pixels past the last tile are left alone.
 */
SPRQ_API sprq_status sprq_tiles_decode_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                             const sprq_image *sheet SPRQ_IN_OUT, sprq_error *error)
    SPRQ_SLOW;

/** Fills `tiles` with the first tiles of a SPRQ_PIXEL_INDEX8 sheet of whole blocks.
 *
 * An index too large for the format is an error, as in sprq_tiles_encode.
 */
SPRQ_API sprq_status sprq_tiles_encode_sheet(const sprq_tiles_desc *desc, const sprq_image *sheet,
                                             sprq_buffer tiles, sprq_error *error) SPRQ_SLOW;

/** Draws whole tiles as a new indexed picture. Release it with sprq_image_free.
 *
 * Places left over in the last row get the colour FF00FE, which marks them as no tile.
 */
SPRQ_API sprq_status sprq_tiles_to_image(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                         sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Encodes every tile of an RGBA32, BGRA32 or INDEX8 picture, but for those marked as no tile.
 *
 * With no palette in `desc`, indices are kept as they are. Otherwise, and in a picture that has no
 * indices, each pixel must be transparent, for index 0, or exactly a colour of the palette.
 *
 * A picture that has the default greys under other indices may have been renumbered by an editor,
 * so it is refused without a palette. An even ramp from black to white always keeps its indices.
 */
SPRQ_API sprq_status sprq_tiles_from_image(const sprq_tiles_desc *desc, const sprq_image *image,
                                           sprq_blob *tiles, sprq_error *error) SPRQ_SLOW;

/** Encodes a picture as sprq_tiles_from_image does, over the tiles at the start of `tiles`.
 *
 * Where a palette repeats a colour, a pixel that still has it keeps its index. A failure changes
 * nothing. `changed` gets the number of tiles that now differ, and may be NULL.
 */
SPRQ_API sprq_status sprq_tiles_patch(const sprq_tiles_desc *desc, const sprq_image *image,
                                      sprq_buffer tiles, size_t *changed, sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
