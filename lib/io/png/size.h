/* Judging a PNG before it is decoded, since a small one can unpack to a gigabyte. */
#ifndef SPRQI_PNG_SIZE_H
#define SPRQI_PNG_SIZE_H

#include "base/bytes.h"

#include <string.h>

/* The pixels that the header states, or 0 if there is none. */
SPRQI_INLINE uint64_t sprqi_png_stated_pixels(sprq_blob png) {
    enum { HEADER = 12, WIDTH = 16, HEIGHT = 20, END = 24 };
    if (png.size < END || memcmp(png.data + HEADER, "IHDR", 4) != 0)
        return 0;
    return (uint64_t)sprqi_load_be32(png.data + WIDTH) * sprqi_load_be32(png.data + HEIGHT);
}

#endif
