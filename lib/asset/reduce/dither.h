/* Dithering: choosing a pixel's entry so that it and its neighbours add up to the wanted colour. */
#ifndef SPRQI_REDUCE_DITHER_H
#define SPRQI_REDUCE_DITHER_H

#include "asset/reduce/fit.h"

/* Mixes the nearest entry with whichever other one then comes closest, allowing for the grain that
 * far-apart colours make. */
SPRQI_PRIVATE int sprqi_dither_ordered(const sprqi_reduction *job, int palette, sprq_rgba colour,
                                       int x, int y);

/* Takes the nearest entry, and passes its error on to the pixels still to come. Odd rows run from
 * right to left. `errors` holds two rows of red, green and blue in sixteenths, each with a spare
 * pixel at both ends. */
SPRQI_PRIVATE int sprqi_dither_diffusion(const sprqi_reduction *job, int *errors, int width,
                                         int palette, sprq_rgba colour, int x, int y);

#endif
