/** Pictures from files of any kind that artists save: PNG, BMP, GIF, Aseprite and Tiled maps.
 *
 * A file's first bytes decide its kind, and its name never does. Other kinds that are known, such
 * as JPEG, are refused by name. A file that has indices gives SPRQ_PIXEL_INDEX8 with its palette,
 * unless its frames or layers together cannot be shown that way; the rest give SPRQ_PIXEL_RGBA32.
 */
#ifndef SPRQ_IO_PICTURE_H
#define SPRQ_IO_PICTURE_H

#include "sprq/flipbook.h"

SPRQ_BEGIN_DECLS

/** The most frames in a file. */
#define SPRQ_FLIPBOOK_MAX_FRAMES 65535
/** The most steps in all the animations of a file. */
#define SPRQ_FLIPBOOK_MAX_STEPS (1 << 20)

/** The most layers and tilesets in an Aseprite file, each, and how deep its groups may nest. */
#define SPRQ_ASEPRITE_MAX_LAYERS 4096
#define SPRQ_ASEPRITE_MAX_DEPTH 64

/** What to take from a picture file. */
typedef struct sprq_load_desc {
    size_t struct_size;
    bool true_colour; /**< Gives RGBA32 even if the file has indices. */
    bool index_greys; /**< Gives a grey PNG of up to 8 bits as indices into a ramp. */
    bool has_frame;   /**< Takes only `frame`. */
    int frame;        /**< Counted from 0. Any but 0 implies `has_frame`. */
    /** Draws only these layers or groups of an Aseprite file or a Tiled map, even if they are
     * hidden. The default is all that are visible. */
    const char *const *layers;
    size_t layer_count;
    size_t max_pixels; /**< Of all frames together, if less than SPRQ_IMAGE_MAX_PIXELS. */
} sprq_load_desc;

/** Reads a still picture. Release it with sprq_image_free. `desc` may be NULL.
 *
 * A file of several frames is refused unless one is chosen. A Tiled map gives its own cells and no
 * more, and an object layer is drawn only if it is named.
 */
SPRQ_API sprq_status sprq_image_load(const char *path, const sprq_load_desc *desc,
                                     sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Is sprq_image_load for a file in memory, which cannot be a Tiled map. */
SPRQ_API sprq_status sprq_image_decode(sprq_bytes file, const sprq_load_desc *desc,
                                       sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Reads all frames of a file. Release them with sprq_flipbook_free. `desc` may be NULL.
 *
 * The frames lie side by side, or in several rows if one would be too wide. Each Aseprite tag
 * is an animation; several frames with no tag make one called "all". A frame's pivot is that of the
 * first slice that has one there. A still picture is one frame and no animation.
 */
SPRQ_API sprq_status sprq_flipbook_load(const char *path, const sprq_load_desc *desc,
                                        sprq_flipbook *flipbook, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
