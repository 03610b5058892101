/* Whether memory is still what something was worked out from. */
#ifndef SPRQI_COMPARE_H
#define SPRQI_COMPARE_H

#include "base/bytes.h"

/* For 64 bytes or more. It is asked on every line, and not every libc has a quick memcmp. */
typedef bool sprqi_same_kernel(const uint8_t *copy, const uint8_t *memory, size_t size);

SPRQI_PRIVATE sprqi_same_kernel *sprqi_same_kernel_for(sprq_tier tier);

#endif
