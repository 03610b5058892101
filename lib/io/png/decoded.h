/* Work on pixels that PNG files share with the other kinds of picture. */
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

/* Where the first index that is not below `colour_count` is, other than `allowed`; or `count`. */
size_t sprqi_find_stray_index(const uint8_t *indices, size_t count, int colour_count, int allowed);

/* Fails at the first pixel whose index is past the end of the palette. */
sprq_status sprqi_check_indices(const sprq_image *image, sprq_error *error);

/* Puts an RGBA32 image in place of an allocated one whose indices all lie within its palette. On
 * failure the image is released. */
sprq_status sprqi_replace_with_colours(sprq_image *image, sprq_error *error);

#endif
