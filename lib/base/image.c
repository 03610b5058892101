#include "base/image.h"

#include "base/names.h"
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
    sprq_image shape = {.width = width, .height = height, .format = format, .palette = palette};
    return sprqi_image_allocate(shape, 0, image, error);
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
