/** Pixels in memory: what the library draws into and converts from. */
#ifndef SPRQ_IMAGE_H
#define SPRQ_IMAGE_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The most pixels on a side of an image, and the most in all. */
#define SPRQ_IMAGE_MAX_SIDE 65536
#define SPRQ_IMAGE_MAX_PIXELS (1 << 28)

/** How a pixel is stored. */
typedef enum sprq_pixel_format {
    SPRQ_PIXEL_RGBA32,   /**< Bytes R, G, B, A. */
    SPRQ_PIXEL_BGRA32,   /**< Bytes B, G, R, A: the word 0xAARRGGBB on a little-endian host. */
    SPRQ_PIXEL_RGB565,   /**< A host-order word with red in the top bits. */
    SPRQ_PIXEL_NATIVE16, /**< A host-order word that holds the console's own colour code. */
    SPRQ_PIXEL_NATIVE8,  /**< The same in a byte, for consoles whose colours fit one. */
    SPRQ_PIXEL_INDEX8,   /**< The number of a palette entry. */
    SPRQ_PIXEL_INDEX16,  /**< The same in a host-order word, for more than 256 entries. */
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
    SPRQ_BLEND_MIX, /**< It replaces it. */
    SPRQ_BLEND_ADD,
    SPRQ_BLEND_SUBTRACT,
    SPRQ_BLEND_MULTIPLY,
    SPRQ_BLEND_TABLE, /**< Through the table of sprq_stage_set_blend_table. */
    SPRQ_BLEND_COUNT
} sprq_blend;

/** A rectangle of pixels, top row first. It needs no alignment. */
typedef struct sprq_image {
    sprq_buffer pixels;
    int width, height;
    sprq_pixel_format format;
    int top;      /**< When drawing into a line or band buffer: the row it starts at. */
    size_t pitch; /**< Bytes from one row to the next; 0 means no gap between rows. */
    /** The colours of SPRQ_PIXEL_INDEX8, if known: up to 256 sprq_rgba. */
    sprq_bytes palette SPRQ_HOLDS(sprq_rgba);
} sprq_image;

/** Returns the bytes in one pixel, or 0 if the format is not one. */
SPRQ_API int sprq_pixel_size(sprq_pixel_format format);

/** Returns a pixel format's name, such as "rgba32", or NULL if it is not one. */
SPRQ_API const char *sprq_pixel_format_name(sprq_pixel_format format);

/** Finds a pixel format by name, in any letter case. */
SPRQ_API sprq_status sprq_pixel_format_from_name(const char *name, sprq_pixel_format *format,
                                                 sprq_error *error);

/** Returns a blend's name, such as "add", or NULL if it is not one. */
SPRQ_API const char *sprq_blend_name(sprq_blend blend);

/** Finds a blend by name, in any letter case. */
SPRQ_API sprq_status sprq_blend_from_name(const char *name, sprq_blend *blend, sprq_error *error);

/** Allocates an image of zero bytes with its own copy of the palette, which may be empty. */
SPRQ_API sprq_status sprq_image_create(int width, int height,
                                       sprq_pixel_format format SPRQ_OPTIONAL,
                                       sprq_bytes palette SPRQ_HOLDS(sprq_rgba) SPRQ_OPTIONAL,
                                       sprq_image *image, sprq_error *error);

/** Releases an image that the library allocated, and empties it. */
SPRQ_API void sprq_image_free(sprq_image *image);

/** Checks that an image has a format, a size within the limits, and a buffer that holds it. */
SPRQ_API sprq_status sprq_image_check(const sprq_image *image, sprq_error *error);

SPRQ_END_DECLS

#endif
