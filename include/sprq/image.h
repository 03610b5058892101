/** Pixels in memory: what the library draws into and converts from. */
#ifndef SPRQ_IMAGE_H
#define SPRQ_IMAGE_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The largest width or height of an image, and the largest number of pixels in it. */
#define SPRQ_IMAGE_MAX_SIDE 65536
#define SPRQ_IMAGE_MAX_PIXELS (1 << 28)

/** How a pixel is stored. */
typedef enum sprq_pixel_format {
    SPRQ_PIXEL_RGBA32,   /**< Bytes R, G, B, A. */
    SPRQ_PIXEL_BGRA32,   /**< Bytes B, G, R, A: the word 0xAARRGGBB on a little-endian host. */
    SPRQ_PIXEL_RGB565,   /**< A 16-bit word in host order, with red in the top bits. */
    SPRQ_PIXEL_NATIVE16, /**< The console's own colour code, as a word in host order. */
    SPRQ_PIXEL_NATIVE8,  /**< That code as a byte, for consoles whose codes fit in one. */
    SPRQ_PIXEL_INDEX8,   /**< The number of a palette entry, as a byte. */
    SPRQ_PIXEL_INDEX16,  /**< That number as a word in host order, for over 256 entries. */
    SPRQ_PIXEL_FORMAT_COUNT
} sprq_pixel_format;

/** The size of a picture or a screen, in pixels. */
typedef struct sprq_size {
    int width, height;
} sprq_size;

/** A colour. Alpha is not premultiplied, and 255 is opaque. */
typedef struct sprq_rgba {
    uint8_t r, g, b, a SPRQ_DEFAULT(255);
} sprq_rgba;

/** How a pixel combines with what is behind it, before transparency is applied. */
typedef enum sprq_blend {
    SPRQ_BLEND_MIX, /**< The pixel replaces what is behind it. */
    SPRQ_BLEND_ADD,
    SPRQ_BLEND_SUBTRACT,
    SPRQ_BLEND_MULTIPLY,
    SPRQ_BLEND_TABLE, /**< Each channel is looked up in the table of sprq_stage_set_blend_table. */
    SPRQ_BLEND_COUNT
} sprq_blend;

/** A rectangle of pixels, stored top row first. The memory needs no alignment. */
typedef struct sprq_image {
    sprq_buffer pixels;
    int width, height;
    sprq_pixel_format format;
    /** When drawing, the row of the picture that the image's first row stands for. Set it to draw
     * into a buffer that holds only one line or a band of lines. */
    int top;
    size_t pitch; /**< Bytes from one row to the next; 0 means no gap between rows. */
    /** For SPRQ_PIXEL_INDEX8, the colour of each index: up to 256 sprq_rgba. It may be empty. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
} sprq_image;

/** Returns the bytes in one pixel, or 0 for an unknown format. */
SPRQ_API int sprq_pixel_size(sprq_pixel_format format);

/** Returns a pixel format's name, such as "rgba32", or NULL for an unknown value. */
SPRQ_API const char *sprq_pixel_format_name(sprq_pixel_format format);

/** Finds a pixel format by name, in any letter case. */
SPRQ_API sprq_status sprq_pixel_format_from_name(const char *name, sprq_pixel_format *format,
                                                 sprq_error *error);

/** Returns a blend's name, such as "add", or NULL for an unknown value. */
SPRQ_API const char *sprq_blend_name(sprq_blend blend);

/** Finds a blend by name, in any letter case. */
SPRQ_API sprq_status sprq_blend_from_name(const char *name, sprq_blend *blend, sprq_error *error);

/** Allocates an image whose pixels are all zero. It gets its own copy of `palette`, which may be
 * empty. Release the image with sprq_image_free. */
SPRQ_API sprq_status sprq_image_create(int width, int height,
                                       sprq_pixel_format format SPRQ_OPTIONAL,
                                       sprq_bytes palette SPRQ_HOLDS(sprq_rgba) SPRQ_OPTIONAL,
                                       sprq_image *image, sprq_error *error);

/** Releases an image that the library allocated, and empties it. */
SPRQ_API void sprq_image_free(sprq_image *image);

/** Checks that an image has a known format, a size within the limits, and a buffer that is large
 * enough for that size. */
SPRQ_API sprq_status sprq_image_check(const sprq_image *image, sprq_error *error);

SPRQ_END_DECLS

#endif
