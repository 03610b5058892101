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

SPRQI_INLINE uint8_t *sprqi_pixel_at(const sprq_image *image, int x, int y) {
    return sprqi_image_row(image, y) + (size_t)x * sprqi_pixel_size(image->format);
}

/* A rectangle of an image, which must lie within it. */
SPRQI_INLINE sprq_image sprqi_image_view(const sprq_image *image, int x, int y, int width,
                                         int height) {
    sprq_image view = *image;
    view.pixels.data = sprqi_pixel_at(image, x, y);
    view.pixels.size -= (size_t)(sprqi_pixel_at(image, x, y) - sprqi_pixel_at(image, 0, 0));
    view.pitch = sprqi_image_pitch(image);
    view.width = width;
    view.height = height;
    return view;
}

/* Passes most good images in a few instructions, for calls made once a line. */
SPRQI_INLINE sprq_status sprqi_image_check(const sprq_image *image, sprq_error *error) {
    enum { SIDE = 16384 };
    if (image && image->pixels.data && image->palette.size == 0 &&
        (unsigned)image->format < SPRQ_PIXEL_FORMAT_COUNT &&
        ((image->width - 1U) | (image->height - 1U) | image->pitch / 4) < SIDE) {
        size_t row = (size_t)image->width * sprqi_pixel_size(image->format);
        size_t pitch = image->pitch ? image->pitch : row;
        if (pitch >= row && image->pixels.size >= pitch * (image->height - 1U) + row)
            return SPRQ_OK;
    }
    return sprq_image_check(image, error);
}

#endif
