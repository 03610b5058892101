/* Checking an image, and finding pixels in one that has passed. */
#ifndef SPRQI_PIXELS_H
#define SPRQI_PIXELS_H

#include "base/compiler.h"
#include "sprq/image.h"

SPRQI_INLINE int sprqi_pixel_size(sprq_pixel_format format) {
    bool is_byte = format == SPRQ_PIXEL_NATIVE8 || format == SPRQ_PIXEL_INDEX8;
    return format <= SPRQ_PIXEL_BGRA32 ? 4 : is_byte ? 1 : 2;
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

/* The first rule that an image breaks, in the order that they are checked. */
typedef enum sprqi_image_fault {
    SPRQI_IMAGE_FORMAT,
    SPRQI_IMAGE_SIDES,
    SPRQI_IMAGE_PALETTE,
    SPRQI_IMAGE_PITCH,
    SPRQI_IMAGE_BUFFER,
    SPRQI_IMAGE_SOUND
} sprqi_image_fault;

SPRQI_INLINE uint64_t sprqi_image_row_size(const sprq_image *image) {
    return (uint64_t)image->width * sprqi_pixel_size(image->format);
}

SPRQI_INLINE uint64_t sprqi_image_size(const sprq_image *image) {
    return (uint64_t)sprqi_image_pitch(image) * (image->height - 1U) + sprqi_image_row_size(image);
}

SPRQI_INLINE sprqi_image_fault sprqi_image_find_fault(const sprq_image *image) {
    sprq_bytes palette = image->palette;
    if ((unsigned)image->format >= SPRQ_PIXEL_FORMAT_COUNT)
        return SPRQI_IMAGE_FORMAT;
    if (((image->width - 1U) | (image->height - 1U)) >= SPRQ_IMAGE_MAX_SIDE ||
        (int64_t)image->width * image->height > SPRQ_IMAGE_MAX_PIXELS)
        return SPRQI_IMAGE_SIDES;
    if (palette.size > 0 && (!palette.data || palette.size > 256 * sizeof(sprq_rgba) ||
                             palette.size % sizeof(sprq_rgba) != 0))
        return SPRQI_IMAGE_PALETTE;
    if (image->pitch && (image->pitch < sprqi_image_row_size(image) || image->pitch > INT32_MAX))
        return SPRQI_IMAGE_PITCH;
    return image->pixels.data && image->pixels.size >= sprqi_image_size(image) ? SPRQI_IMAGE_SOUND
                                                                               : SPRQI_IMAGE_BUFFER;
}

/* Whether two colours have the same red, green and blue, whatever their alpha. */
SPRQI_INLINE bool sprqi_colour_same(sprq_rgba a, sprq_rgba b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

#endif
