/** Changing a picture's colours so that a console can show it.
 *
 * Each cell is given one of a few palettes, and cells and palettes are fitted to each other to lose
 * as little as can be found. The same picture always gives the same result.
 */
#ifndef SPRQ_REDUCE_H
#define SPRQ_REDUCE_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** How colours that a palette lacks are mixed from those it has. */
typedef enum sprq_dither {
    SPRQ_DITHER_NONE,
    SPRQ_DITHER_ORDERED,   /**< A 4x4 pattern, with which equal cells stay equal. */
    SPRQ_DITHER_DIFFUSION, /**< Floyd-Steinberg: smoother, but nearly every cell is a new tile. */
    SPRQ_DITHER_COUNT
} sprq_dither;

/** The rules that the picture must fit. */
typedef struct sprq_reduce_desc {
    size_t struct_size;
    sprq_colour_format colour_format;
    sprq_bytes nes_master;       /**< As in sprq/colours.h. */
    int cell_width, cell_height; /**< The pixels that share a palette; the default is 8x8. */
    int palettes;                /**< The default is 1. */
    int colours; /**< Entries in a palette, from 2; the default is 16. At most 256 in all. */
    sprq_entry_zero zero;
    sprq_dither dither;
    sprq_rgba transparent; /**< Unless its alpha is 0, a colour that stands for transparency. */
    int dither_strength;   /**< From 1 to 100 percent; the default is 100. */
    sprq_progress progress;
    void *user;
} sprq_reduce_desc;

/** Reduces an RGBA32, BGRA32 or INDEX8 picture, in which alpha under 128 is transparent.
 *
 * The result is INDEX8, where an index is the cell's palette times `colours`, plus an entry. Its
 * palette holds only those in use, in colours that the format has. Release it with sprq_image_free.
 */
SPRQ_API sprq_status sprq_reduce(const sprq_reduce_desc *desc, const sprq_image *image,
                                 sprq_image *reduced, sprq_error *error) SPRQ_SLOW;

/** Returns a dither's name, such as "ordered", or NULL if it is not one. */
SPRQ_API const char *sprq_dither_name(sprq_dither dither);

/** Finds a dither by name, in any letter case. */
SPRQ_API sprq_status sprq_dither_from_name(const char *name, sprq_dither *dither,
                                           sprq_error *error);

SPRQ_END_DECLS

#endif
