/* What reading and writing share: libpng's failures, turned into ours. */
#ifndef SPRQI_PNG_SESSION_H
#define SPRQI_PNG_SESSION_H

#include "base/error.h"

#include <png.h>

/* libpng's error pointer is the caller's sprq_error. */
static void png_session_fail(png_structp png, png_const_charp message) {
    sprqi_error_set(png_get_error_ptr(png), SPRQ_ERROR_DATA, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void png_session_ignore(png_structp png, png_const_charp warning) {
    (void)png, (void)warning;
}

#endif
