/* Numbers items of one size in order of arrival, and finds them by content. */
#ifndef SPRQI_CATALOGUE_H
#define SPRQI_CATALOGUE_H

#include "base/bytes.h"

/* Start from zeros and an item size that is a multiple of 8. */
typedef struct sprqi_catalogue {
    size_t item_size;
    uint8_t *items;
    size_t capacity;
    int count;
    uint32_t *index; /* open addressing: an item's number plus 1, or 0 */
    uint32_t index_size;
} sprqi_catalogue;

SPRQI_INLINE uint8_t *sprqi_catalogue_at(const sprqi_catalogue *catalogue, int number) {
    return catalogue->items + (size_t)number * catalogue->item_size;
}

/* The number of the first item equal to `item`, or -1. */
SPRQI_PRIVATE int sprqi_catalogue_find(const sprqi_catalogue *catalogue, const void *item);

/* Adds an item even if it is there already. Returns its number, or -1 for lack of memory. */
SPRQI_PRIVATE int sprqi_catalogue_append(sprqi_catalogue *catalogue, const void *item);

/* Finds an item, or else appends it. */
SPRQI_PRIVATE int sprqi_catalogue_add(sprqi_catalogue *catalogue, const void *item);

/* Releases the items. The catalogue can be filled again. */
SPRQI_PRIVATE void sprqi_catalogue_clear(sprqi_catalogue *catalogue);

/* Mixes `size` bytes, a multiple of 8, into a hash. No multiplication waits for another. */
SPRQI_INLINE uint64_t sprqi_hash_mix(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        hash = (hash << 23 | hash >> 41) + sprqi_hash(word, 64);
    }
    return hash;
}

SPRQI_INLINE uint32_t sprqi_hash_finish(uint64_t hash) {
    return (uint32_t)((hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U >> 32);
}

#endif
