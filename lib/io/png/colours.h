/* Giving up the indices of a picture that was read. */
#ifndef SPRQI_PNG_COLOURS_H
#define SPRQI_PNG_COLOURS_H

#include "sprq/image.h"

/* Puts an RGBA32 image in place of an allocated one whose indices all lie within its palette. On
 * failure the image is released. */
sprq_status sprqi_replace_with_colours(sprq_image *image, sprq_error *error);

#endif
