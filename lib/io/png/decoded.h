/* What the PNG reader does with its image, which the other readers do too. */
#ifndef SPRQI_PNG_DECODED_H
#define SPRQI_PNG_DECODED_H

#include "sprq/image.h"

/* Taking a fault for each small page of a large image costs more than decoding into it. */
void sprqi_prefer_large_pages(sprq_buffer memory);

/* Puts an RGBA32 image in place of an allocated one whose indices all lie within its palette. On
 * failure the image is released. */
sprq_status sprqi_replace_with_colours(sprq_image *image, sprq_error *error);

#endif
