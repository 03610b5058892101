/* Finding pixels in an image that has passed sprq_image_check. */
#ifndef SPRQI_PIXELS_H
#define SPRQI_PIXELS_H

#include "base/compiler.h"
#include "sprq/image.h"

SPRQI_INLINE int sprqi_pixel_size(sprq_pixel_format format) {
    return format <= SPRQ_PIXEL_BGRA32 ? 4 : format <= SPRQ_PIXEL_NATIVE16 ? 2 : 1;
}

SPRQI_INLINE size_t sprqi_image_pitch(const sprq_image *image) {
    return image->pitch ? image->pitch : (size_t)image->width * sprqi_pixel_size(image->format);
}

SPRQI_INLINE uint8_t *sprqi_image_row(const sprq_image *image, int y) {
    return (uint8_t *)image->pixels.data + (size_t)y * sprqi_image_pitch(image);
}

#endif
