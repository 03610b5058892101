/* A strip is one line of a layer, or of the sprites, before it meets the others.
 *
 * A narrow strip has a byte a pixel. From the top bit down it holds a rank, a palette and the
 * pixel's value in its tile; the rank and palette are the "tag". A wide strip has two planes: the
 * low byte of the palette index, and SPRQI_STRIP_PITCH further on a rank, which is 0 where the
 * pixel is clear. Either way the greatest rank is in front.
 */
#ifndef SPRQI_STRIP_H
#define SPRQI_STRIP_H

#include "base/bytes.h"

enum {
    SPRQI_MAX_WIDTH = 640,
    /* Kernels work in chunks of eight cells, and may run on to the end of one. */
    SPRQI_CHUNK = 64,
    /* Room for a line that starts within a chunk, or for sprites that hang over both edges. */
    SPRQI_STRIP_PITCH = SPRQI_MAX_WIDTH + 3 * SPRQI_CHUNK
};

#endif
