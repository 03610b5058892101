/** PNG files of every colour type, depth and interlace.
 *
 * Samples are taken as stored: gamma and colour profiles are not applied. Transparency is.
 */
#ifndef SPRQ_IO_PNG_H
#define SPRQ_IO_PNG_H

#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** What to read a PNG as. */
typedef enum sprq_png_mode {
    SPRQ_PNG_RGBA,    /**< SPRQ_PIXEL_RGBA32; 16-bit samples are rounded. */
    SPRQ_PNG_INDEXED, /**< SPRQ_PIXEL_INDEX8 with its palette if the file has one, else RGBA. */
    SPRQ_PNG_CODES,   /**< SPRQ_PIXEL_NATIVE16, from a 16-bit grey file of colour codes. */
    SPRQ_PNG_COMPACT  /**< As SPRQ_PNG_INDEXED, and greys of up to 8 bits index a ramp. */
} sprq_png_mode;

/** Decodes a PNG. Release the image with sprq_image_free.
 *
 * An image past the size limits is refused from its header, before memory is taken.
 */
SPRQ_API sprq_status sprq_png_decode(sprq_bytes png, sprq_png_mode mode SPRQ_OPTIONAL,
                                     sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Reads a file and decodes it as sprq_png_decode does. */
SPRQ_API sprq_status sprq_png_load(const char *path, sprq_png_mode mode SPRQ_OPTIONAL,
                                   sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Encodes an image in any format but RGB565.
 *
 * Indices with a palette make an indexed file of the least depth that holds the palette; one past
 * its end is SPRQ_ERROR_DATA. Indices without a palette, and native codes, make a grey file whose
 * samples are those numbers. Colours that are all opaque make an RGB file.
 */
SPRQ_API sprq_status sprq_png_encode(const sprq_image *image, sprq_blob *png, sprq_error *error)
    SPRQ_SLOW;

/** Encodes an image as sprq_png_encode does, and writes the file whole or not at all. */
SPRQ_API sprq_status sprq_png_save(const char *path, const sprq_image *image, sprq_error *error)
    SPRQ_SLOW;

/** Saves an indexed image that people will edit, and lists its palette in the file's comment. */
SPRQ_API sprq_status sprq_png_save_sheet(const char *path, const sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Finds from a sheet's comment whether an editor has changed its indices.
 *
 * If the comment lists a palette, and the indices have since been renumbered or dropped, `palette`
 * gets that list for sprq_tiles_desc. Otherwise it is empty. Release it with sprq_blob_free. A
 * sheet that was both renumbered and recoloured is refused.
 */
SPRQ_API sprq_status sprq_png_sheet_palette(const char *comment, const sprq_image *image,
                                            sprq_blob *palette SPRQ_HOLDS(sprq_rgba),
                                            sprq_error *error);

/** Loads a sheet with its indices if it has any, and gives what sprq_png_sheet_palette finds. */
SPRQ_API sprq_status sprq_png_load_sheet(const char *path, sprq_image *image,
                                         sprq_blob *palette SPRQ_HOLDS(sprq_rgba),
                                         sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
