/* Allocation. Define SPRQ_CALLOC, SPRQ_REALLOC and SPRQ_FREE together to replace libc's. */
#ifndef SPRQI_MEMORY_H
#define SPRQI_MEMORY_H

#include "base/compiler.h"
#include "sprq/base.h"

/* Zeroed memory for `count` items, or NULL. A count of 0 still gives a block. */
SPRQI_PRIVATE void *sprqi_alloc(size_t count, size_t item_size);
SPRQI_PRIVATE void sprqi_free(void *block);
#define SPRQI_NEW(type, count) ((type *)sprqi_alloc(count, sizeof(type)))

/* Copies of some bytes and of a string, or NULL. */
SPRQI_PRIVATE void *sprqi_copy(const void *data, size_t size);
SPRQI_PRIVATE char *sprqi_copy_string(const char *text);

/* Zeroed memory that starts a cache line. */
SPRQI_PRIVATE void *sprqi_alloc_aligned(size_t size);
SPRQI_PRIVATE void sprqi_free_aligned(void *block);

/* Makes room for `count` items in the array whose pointer is at `array`. New items are not zeroed.
 * On failure the array is unchanged. */
SPRQI_PRIVATE bool sprqi_reserve(void *array, size_t *capacity, size_t count, size_t item_size);

/* Builds a blob piece by piece; start from all zeros. Running out of memory is reported once, by
 * sprqi_builder_finish. */
typedef struct sprqi_builder {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} sprqi_builder;

/* Adds `size` bytes for the caller to fill, or returns NULL. */
SPRQI_PRIVATE uint8_t *sprqi_builder_extend(sprqi_builder *builder, size_t size);
SPRQI_PRIVATE void sprqi_builder_append(sprqi_builder *builder, const void *data, size_t size);
SPRQI_PRIVATE void sprqi_builder_printf(sprqi_builder *builder, const char *format, ...)
    SPRQI_PRINTF(2);
/* Hands the bytes to `blob`, or frees them on failure. */
SPRQI_PRIVATE sprq_status sprqi_builder_finish(sprqi_builder *builder, sprq_blob *blob,
                                               sprq_error *error);

#endif
