#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/pixels.h"
#include "sprq/flipbook.h"

static const char *const pixel_format_names[] = {"rgba32",  "bgra32", "rgb565", "native16",
                                                 "native8", "index8", "index16"};
static const char *const blend_names[] = {"mix", "add", "subtract", "multiply", "table"};

SPRQI_DEFINE_NAMES(sprq_pixel_format, format, pixel_format_names, "pixel format")
SPRQI_DEFINE_NAMES(sprq_blend, blend, blend_names, "blend")

int sprq_pixel_size(sprq_pixel_format format) {
    return (unsigned)format < SPRQ_PIXEL_FORMAT_COUNT ? sprqi_pixel_size(format) : 0;
}

sprq_status sprq_image_check(const sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    int width = image->width, height = image->height;
    switch (sprqi_image_find_fault(image)) {
    case SPRQI_IMAGE_FORMAT:
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d is not a pixel format",
                          (int)image->format);
    case SPRQI_IMAGE_SIDES:
        if (width < 1 || height < 1)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "an image of %dx%d has no pixels", width,
                              height);
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "an image of %dx%d is past the limit of %d pixels a side and %d in all",
                          width, height, SPRQ_IMAGE_MAX_SIDE, SPRQ_IMAGE_MAX_PIXELS);
    case SPRQI_IMAGE_PALETTE:
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image's palette must be up to 256 colours of 4 bytes");
    case SPRQI_IMAGE_PITCH:
        return sprqi_check_range("the image's pitch", (long long)image->pitch,
                                 (long long)sprqi_image_row_size(image), INT32_MAX, error);
    case SPRQI_IMAGE_BUFFER:
        SPRQI_REQUIRE(image->pixels.data, error);
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image has %zu bytes, but %dx%d pixels need %llu", image->pixels.size,
                          width, height, (unsigned long long)sprqi_image_size(image));
    default:
        return SPRQ_OK;
    }
}

sprq_status sprq_image_create(int width, int height, sprq_pixel_format format, sprq_bytes palette,
                              sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    sprq_image shape = {{NULL, 0}, width, height, format, 0, 0, palette};
    if (sprqi_image_find_fault(&shape) != SPRQI_IMAGE_BUFFER) /* which it lacks so far */
        return sprq_image_check(&shape, error);
    size_t pitch = (size_t)width * sprqi_pixel_size(format), size = pitch * height;
    uint8_t *block = (uint8_t *)sprqi_alloc_aligned(size + palette.size);
    if (!block)
        return SPRQI_NO_MEMORY(error);
    image->pixels = sprqi_buffer(block, size);
    image->width = width;
    image->height = height;
    image->format = format;
    image->pitch = pitch;
    if (palette.size > 0)
        image->palette =
            sprqi_bytes(memcpy(block + size, palette.data, palette.size), palette.size);
    return SPRQ_OK;
}

void sprq_image_free(sprq_image *image) {
    if (!image)
        return;
    sprqi_free_aligned(image->pixels.data);
    memset(image, 0, sizeof *image);
}

void sprq_flipbook_free(sprq_flipbook *flipbook) {
    if (!flipbook)
        return;
    for (size_t i = 0; i < flipbook->animation_count; i++) {
        sprqi_free((void *)flipbook->animations[i].name);
        sprqi_free((void *)flipbook->animations[i].steps);
    }
    sprqi_free((void *)flipbook->animations);
    sprqi_free((void *)flipbook->frames);
    sprq_image_free(&flipbook->image);
    memset(flipbook, 0, sizeof *flipbook);
}
