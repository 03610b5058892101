/* What the other readers of pictures share with the PNG reader. */
#ifndef SPRQI_PNG_DECODED_H
#define SPRQI_PNG_DECODED_H

#include "base/compiler.h"
#include "sprq/image.h"

/* Deflate packs at most 1032 bytes into one, so a short file cannot ask for much work. */
SPRQI_INLINE bool sprqi_could_inflate_to(size_t packed_size, size_t size) {
    return size / 1032 <= packed_size;
}

/* Taking a fault for each small page of a large image costs more than decoding into it. */
void sprqi_prefer_large_pages(sprq_buffer memory);

/* Puts an RGBA32 image in place of an allocated one whose indices all lie within its palette. On
 * failure the image is released. */
sprq_status sprqi_replace_with_colours(sprq_image *image, sprq_error *error);

#endif
