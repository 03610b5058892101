/** Reading pictures from the files that artists save: PNG, BMP, GIF, Aseprite and Tiled maps.
 *
 * A file's kind is decided by its first bytes, and never by its name. If it is of a kind that is
 * recognised but not supported, such as JPEG, the error says which.
 *
 * An indexed file gives SPRQ_PIXEL_INDEX8 with its palette, unless its frames or layers together
 * cannot be shown that way. Every other file gives SPRQ_PIXEL_RGBA32.
 */
#ifndef SPRQ_IO_PICTURE_H
#define SPRQ_IO_PICTURE_H

#include "sprq/flipbook.h"

SPRQ_BEGIN_DECLS

/** The most frames in a file. */
#define SPRQ_FLIPBOOK_MAX_FRAMES 65535
/** The most steps in all the animations of a file. */
#define SPRQ_FLIPBOOK_MAX_STEPS (1 << 20)

/** The limit on the layers and on the tilesets of an Aseprite file, and on how deep its groups
 * nest. */
#define SPRQ_ASEPRITE_MAX_LAYERS 4096
#define SPRQ_ASEPRITE_MAX_DEPTH 64

/** What to take from a picture file. */
typedef struct sprq_load_desc {
    size_t struct_size;
    bool true_colour; /**< Gives RGBA32 even if the file has indices. */
    bool index_greys; /**< Gives a greyscale PNG of up to 8 bits as indices into a ramp of greys. */
    bool has_frame;   /**< Takes only `frame`. */
    int frame;        /**< Counted from 0. Any value but 0 implies `has_frame`. */
    /** Draws only these layers or groups of an Aseprite file or a Tiled map, even if they are
     * hidden. The default is all that are visible. */
    const char *const *layers;
    size_t layer_count;
    /** A limit on the pixels of all frames together, if you want less than
     * SPRQ_IMAGE_MAX_PIXELS. */
    size_t max_pixels;
} sprq_load_desc;

/** Reads a still picture. Release it with sprq_image_free. `desc` may be NULL.
 *
 * A file of several frames is an error unless `desc` chooses one. A Tiled map is cropped to its own
 * cells, and its object layers are drawn only if `layers` names them.
 */
SPRQ_API sprq_status sprq_image_load(const char *path, const sprq_load_desc *desc,
                                     sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Decodes a file that is in memory, as sprq_image_load does. It cannot be a Tiled map. */
SPRQ_API sprq_status sprq_image_decode(sprq_bytes file, const sprq_load_desc *desc,
                                       sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Reads all the frames of a file. Release them with sprq_flipbook_free. `desc` may be NULL.
 *
 * The frames lie side by side, or in several rows if one row would be too wide. Each Aseprite tag
 * becomes an animation. A file with several frames and no tags gets one animation, called "all". A
 * frame's pivot comes from the first slice that has a pivot in that frame. A still picture gives
 * one frame and no animation.
 */
SPRQ_API sprq_status sprq_flipbook_load(const char *path, const sprq_load_desc *desc,
                                        sprq_flipbook *flipbook, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
