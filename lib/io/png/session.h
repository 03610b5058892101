/* What reading and writing share: libpng's failures, turned into ours. */
#ifndef SPRQI_PNG_SESSION_H
#define SPRQI_PNG_SESSION_H

#include "base/error.h"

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

#endif
