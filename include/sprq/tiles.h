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
} sprq_tiles_desc;

/** Returns the bytes in one stored tile, or 0 if the format is not one. */
SPRQ_API int sprq_tile_size(sprq_tile_format format);

/** Returns the bits in one pixel, or 0 if the format is not one. */
SPRQ_API int sprq_tile_bits(sprq_tile_format format);

/** Returns the pixels on one side of a tile, 8 or 16, or 0 if the format is not one. */
SPRQ_API int sprq_tile_side(sprq_tile_format format);

/** Decodes whole tiles to an array of pixels. */
SPRQ_API sprq_status sprq_tiles_decode(sprq_tile_format format, sprq_tier tier, sprq_bytes tiles,
                                       sprq_buffer pixels, sprq_error *error);

/** Encodes an array of pixels as whole tiles.
 *
 * An index too large for the format is an error that names the pixel, and `tiles` is then
 * unspecified.
 */
SPRQ_API sprq_status sprq_tiles_encode(sprq_tile_format format, sprq_tier tier, sprq_bytes pixels,
                                       sprq_buffer tiles, sprq_error *error);

/** Decodes whole tiles onto a SPRQ_PIXEL_INDEX8 sheet of whole blocks.
 *
 * The sheet must have room for them all. Pixels past the last tile are left alone.
 */
SPRQ_API sprq_status sprq_tiles_decode_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                             const sprq_image *sheet, sprq_error *error);

/** Fills `tiles` with the first tiles of a SPRQ_PIXEL_INDEX8 sheet of whole blocks.
 *
 * An index too large for the format is an error, as in sprq_tiles_encode.
 */
SPRQ_API sprq_status sprq_tiles_encode_sheet(const sprq_tiles_desc *desc, const sprq_image *sheet,
                                             sprq_buffer tiles, sprq_error *error);

SPRQ_END_DECLS

#endif
