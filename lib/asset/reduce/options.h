/* What the converter and the sheet cutter both ask of a request to reduce colours. */
#ifndef SPRQI_REDUCE_OPTIONS_H
#define SPRQI_REDUCE_OPTIONS_H

#include "base/error.h"
#include "sprq/reduce.h"

SPRQI_INLINE sprq_status sprqi_check_reduction(bool reduce, sprq_dither dither, bool palettes_given,
                                               sprq_error *error) {
    if (reduce && palettes_given)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "reducing colours needs palettes that are neither fixed nor kept");
    if (dither != SPRQ_DITHER_NONE && !reduce)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "dithering is part of reducing colours, which was not asked for");
    return sprqi_check_range("dither", dither, 0, SPRQ_DITHER_COUNT - 1, error);
}

#endif
