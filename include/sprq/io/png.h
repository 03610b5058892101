/** Reading and writing PNG files of every colour type, bit depth and interlace method.
 *
 * Samples are taken as they are stored, without applying gamma or colour profiles. Transparency is
 * applied.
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
    /** As SPRQ_PNG_INDEXED, but a greyscale file of up to 8 bits also gives indices, into a ramp of
     * greys. */
    SPRQ_PNG_COMPACT
} sprq_png_mode;

/** Decodes a PNG. Release the image with sprq_image_free.
 *
 * If the header gives a size past the limits, the call fails before it allocates the pixels.
 */
SPRQ_API sprq_status sprq_png_decode(sprq_bytes png, sprq_png_mode mode SPRQ_OPTIONAL,
                                     sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Reads a file and decodes it as sprq_png_decode does. */
SPRQ_API sprq_status sprq_png_load(const char *path, sprq_png_mode mode SPRQ_OPTIONAL,
                                   sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Encodes an image of any format but RGB565 as a PNG. Release the PNG with sprq_blob_free.
 *
 * Indices with a palette make an indexed file, of the smallest bit depth that holds the palette. An
 * index past the palette's end fails with SPRQ_ERROR_DATA. Indices without a palette, and native
 * codes, make a greyscale file whose samples are those numbers. True colour makes an RGB file if
 * every pixel is opaque.
 */
SPRQ_API sprq_status sprq_png_encode(const sprq_image *image, sprq_blob *png, sprq_error *error)
    SPRQ_SLOW;

/** Encodes an image as sprq_png_encode does, and writes the file completely or not at all. */
SPRQ_API sprq_status sprq_png_save(const char *path, const sprq_image *image, sprq_error *error)
    SPRQ_SLOW;

/** Saves an indexed image that people will edit. Its palette is also listed in the PNG's comment,
 * so that sprq_png_load_sheet can tell if an editor has renumbered the colours. */
SPRQ_API sprq_status sprq_png_save_sheet(const char *path, const sprq_image *image,
                                         sprq_error *error) SPRQ_SLOW;

/** Uses the comment that sprq_png_save_sheet wrote to find whether a sheet's indices have changed.
 *
 * If the comment lists a palette, and the image has since been renumbered or is no longer indexed,
 * `palette` receives that list, for use in sprq_tiles_desc. Otherwise `palette` is empty. Release
 * it with sprq_blob_free. A sheet that was both renumbered and recoloured is an error.
 */
SPRQ_API sprq_status sprq_png_sheet_palette(const char *comment, const sprq_image *image,
                                            sprq_blob *palette SPRQ_HOLDS(sprq_rgba),
                                            sprq_error *error);

/** Loads a sheet, as an indexed image if the file is one. `palette` receives what
 * sprq_png_sheet_palette finds. */
SPRQ_API sprq_status sprq_png_load_sheet(const char *path, sprq_image *image,
                                         sprq_blob *palette SPRQ_HOLDS(sprq_rgba),
                                         sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
