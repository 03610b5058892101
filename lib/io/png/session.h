/* What reading and writing share: libpng's failures, turned into ours, and a check it lacks. */
#ifndef SPRQI_PNG_SESSION_H
#define SPRQI_PNG_SESSION_H

#include "base/error.h"
#include "base/pixels.h"

#include <errno.h>
#include <png.h>
#include <string.h>

/* libpng has no code for running out of memory, so a session starts by clearing errno. */
static sprq_status png_session_status(void) {
    return errno == ENOMEM ? SPRQ_ERROR_MEMORY : SPRQ_ERROR_DATA;
}

/* libpng's error pointer is the caller's sprq_error. */
static void png_session_fail(png_structp png, png_const_charp message) {
    if (png_session_status() == SPRQ_ERROR_MEMORY)
        (void)SPRQI_NO_MEMORY(png_get_error_ptr(png));
    else
        sprqi_error_set(png_get_error_ptr(png), SPRQ_ERROR_DATA, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

/* libpng only warns of a damaged tRNS chunk, though dropping it makes clear pixels opaque. */
static void png_session_warn(png_structp png, png_const_charp warning) {
    if (strcmp(warning, "tRNS: CRC error") == 0)
        png_session_fail(png, warning);
}

/* libpng lets indices past the end of the palette through. Blocks of a fixed size vectorise. */
static sprq_status png_check_indices(const sprq_image *image, sprq_error *error) {
    enum { BLOCK = 128 };
    size_t count = image->palette.size / sizeof(sprq_rgba), width = (size_t)image->width;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *indices = sprqi_image_row(image, y);
        size_t x = 0;
        for (; x + BLOCK <= width; x += BLOCK) {
            uint8_t largest = 0;
            for (size_t i = 0; i < BLOCK; i++)
                largest = SPRQI_MAX(largest, indices[x + i]);
            if (largest >= count)
                break;
        }
        for (; x < width; x++)
            if (indices[x] >= count)
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "pixel (%zu, %d) has index %d, but the palette has %zu colours",
                                  x, y, indices[x], count);
    }
    return SPRQ_OK;
}

#endif
