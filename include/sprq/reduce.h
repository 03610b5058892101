/** Changing a picture's colours so that a console can show it.
 *
 * The picture is divided into cells, and each cell gets one of a few palettes. The palettes and the
 * cells' choices are refined together, to change the picture as little as the search can manage.
 * The same picture always gives the same result.
 */
#ifndef SPRQ_REDUCE_H
#define SPRQ_REDUCE_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How colours that a palette lacks are mixed from those it has. */
typedef enum sprq_dither {
    SPRQ_DITHER_NONE,
    SPRQ_DITHER_ORDERED,   /**< A 4x4 pattern. Equal cells stay equal, so they share tiles. */
    SPRQ_DITHER_DIFFUSION, /**< Floyd-Steinberg: smoother, but nearly every cell is a new tile. */
    SPRQ_DITHER_COUNT
} sprq_dither;

/** The rules that the picture must fit. */
typedef struct sprq_reduce_desc {
    size_t struct_size;
    sprq_colour_format colour_format;
    sprq_bytes nes_master;       /**< The NES's master palette, as in sprq/colours.h. */
    int cell_width, cell_height; /**< The area that shares one palette; the default is 8x8. */
    int palettes;                /**< The default is 1. */
    /** The entries in each palette: at least 2, and 16 by default. All the palettes together may
     * have up to 256. */
    int colours;
    sprq_entry_zero zero;
    sprq_dither dither;
    sprq_rgba transparent; /**< Unless its alpha is 0, a colour that stands for transparency. */
    int dither_strength;   /**< From 1 to 100 percent; the default is 100. */
    sprq_progress progress;
    void *user;
} sprq_reduce_desc;

/** Reduces the colours of an RGBA32, BGRA32 or INDEX8 picture. Alpha under 128 is transparent.
 *
 * The result is INDEX8. A pixel's index is the number of its cell's palette times `colours`, plus
 * its entry in that palette. The image's palette holds only the palettes that are used, in colours
 * that the format can store. Release the image with sprq_image_free.
 */
SPRQ_API sprq_status sprq_reduce(const sprq_reduce_desc *desc, const sprq_image *image,
                                 sprq_image *reduced, sprq_error *error) SPRQ_SLOW;

/** Returns a dither's name, such as "ordered", or NULL for an unknown value. */
SPRQ_API const char *sprq_dither_name(sprq_dither dither);

/** Finds a dither by name, in any letter case. */
SPRQ_API sprq_status sprq_dither_from_name(const char *name, sprq_dither *dither,
                                           sprq_error *error);

SPRQ_END_DECLS

#endif
