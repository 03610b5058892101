/* What the converter and the sheet cutter both ask of a request to reduce colours. */
#ifndef SPRQI_REDUCE_OPTIONS_H
#define SPRQI_REDUCE_OPTIONS_H

#include "base/progress.h"
#include "sprq/reduce.h"

SPRQI_INLINE sprq_status sprqi_check_dither(sprq_dither dither, int strength, sprq_error *error) {
    if (strength != 0 && dither == SPRQ_DITHER_NONE)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a dither's strength needs a dither");
    SPRQI_TRY(sprqi_check_range("dither_strength", strength, 0, 100, error));
    return sprqi_check_range("dither", dither, 0, SPRQ_DITHER_COUNT - 1, error);
}

SPRQI_INLINE sprq_status sprqi_check_reduction(bool reduces_colours, sprq_dither dither,
                                               int strength, bool palettes_given,
                                               sprq_error *error) {
    if (reduces_colours && palettes_given)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "reducing colours needs palettes that are neither fixed nor kept");
    if (dither != SPRQ_DITHER_NONE && !reduces_colours)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "dithering is part of reducing colours, which was not asked for");
    return sprqi_check_dither(dither, strength, error);
}

/* Does what sprq_reduce does, but reports its progress as one stage of a longer call. */
SPRQI_PRIVATE sprq_status sprqi_reduce(const sprq_reduce_desc *desc, const sprq_image *image,
                                       sprqi_progress *progress, sprq_image *reduced,
                                       sprq_error *error);

#endif
