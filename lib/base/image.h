/* The memory of the images that sprq_image_free releases. */
#ifndef SPRQI_IMAGE_H
#define SPRQI_IMAGE_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"

/* Makes a blank image with the size, format and palette of `shape`. Its pixels are followed by
 * `spare` bytes, for a decoder that works in place. */
SPRQI_INLINE sprq_status sprqi_image_allocate(sprq_image shape, size_t spare, sprq_image *image,
                                              sprq_error *error) {
    memset(image, 0, sizeof *image);
    if (sprqi_image_find_fault(&shape) != SPRQI_IMAGE_BUFFER) /* which it lacks so far */
        return sprq_image_check(&shape, error);
    shape.pitch = sprqi_image_pitch(&shape);
    size_t size = shape.pitch * shape.height;
    uint8_t *block = (uint8_t *)sprqi_alloc_aligned(size + spare + shape.palette.size);
    if (!block)
        return SPRQI_NO_MEMORY(error);
    shape.pixels = sprqi_buffer(block, size);
    shape.palette.data = shape.palette.size > 0
                             ? memcpy(block + size + spare, shape.palette.data, shape.palette.size)
                             : NULL;
    *image = shape;
    return SPRQ_OK;
}

#endif
