/* Reading the pixels of the commonest PNG files, several times as fast as libpng does. */
#ifndef SPRQI_PNG_ROWS_H
#define SPRQI_PNG_ROWS_H

#include "sprq/image.h"

/* The rows are inflated within the image, which needs this many spare bytes after its pixels. */
size_t sprqi_png_spare_size(size_t height);

/* Fills an image from the IDAT chunks that `chunks` starts with, and moves `chunks` past them.
 *
 * The file is not interlaced. Its pixels have `bits` bits: up to 8 for an index, 24 for RGB or 32
 * for RGBA. If anything is amiss this returns false, for libpng to name the fault or forgive it. */
bool sprqi_png_read_rows(sprq_bytes *chunks, int bits, const sprq_image *image);

#endif
