/* Resolving segmented addresses. */
#ifndef SPRQI_SEGMENTS_H
#define SPRQI_SEGMENTS_H

#include "base/compiler.h"
#include "sprq/segments.h"

enum { SEGMENTS_COUNT = 16, SEGMENTS_MAX_SIZE = 1 << 24 };

struct sprq_segments {
    sprq_blob contents[SEGMENTS_COUNT];
};

/* Finds `size` bytes at an address, or says why they are not there. */
SPRQI_PRIVATE sprq_status sprqi_segments_find(const sprq_segments *segments, uint32_t address,
                                              size_t size, const uint8_t **bytes,
                                              sprq_error *error);

#endif
