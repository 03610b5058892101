#include "asset/catalogue.h"

#include "base/memory.h"

/* The place in the index that holds `item`, or the empty one where it belongs. */
static uint32_t *catalogue_probe(const sprqi_catalogue *catalogue, const void *item) {
    uint32_t at = sprqi_hash_finish(sprqi_hash_mix(0, (const uint8_t *)item, catalogue->item_size));
    for (;; at++) {
        uint32_t *place = &catalogue->index[at & (catalogue->index_size - 1)];
        if (*place == 0 ||
            memcmp(sprqi_catalogue_at(catalogue, (int)*place - 1), item, catalogue->item_size) == 0)
            return place;
    }
}

static void catalogue_enter(sprqi_catalogue *catalogue, int number) {
    uint32_t *place = catalogue_probe(catalogue, sprqi_catalogue_at(catalogue, number));
    if (*place == 0)
        *place = (uint32_t)number + 1;
}

static bool catalogue_grow_index(sprqi_catalogue *catalogue) {
    uint32_t size = SPRQI_MAX(catalogue->index_size * 4, 1024U);
    uint32_t *index = SPRQI_NEW(uint32_t, size);
    if (!index)
        return false;
    sprqi_free(catalogue->index);
    catalogue->index = index;
    catalogue->index_size = size;
    for (int number = 0; number < catalogue->count; number++)
        catalogue_enter(catalogue, number);
    return true;
}

int sprqi_catalogue_find(const sprqi_catalogue *catalogue, const void *item) {
    return catalogue->count > 0 ? (int)*catalogue_probe(catalogue, item) - 1 : -1;
}

int sprqi_catalogue_append(sprqi_catalogue *catalogue, const void *item) {
    int number = catalogue->count;
    if (((uint32_t)number >= catalogue->index_size / 2 && !catalogue_grow_index(catalogue)) ||
        !sprqi_reserve(&catalogue->items, &catalogue->capacity, (size_t)number + 1,
                       catalogue->item_size))
        return -1;
    memcpy(sprqi_catalogue_at(catalogue, number), item, catalogue->item_size);
    catalogue_enter(catalogue, number);
    return catalogue->count++;
}

int sprqi_catalogue_add(sprqi_catalogue *catalogue, const void *item) {
    int number = sprqi_catalogue_find(catalogue, item);
    return number >= 0 ? number : sprqi_catalogue_append(catalogue, item);
}

void sprqi_catalogue_clear(sprqi_catalogue *catalogue) {
    size_t item_size = catalogue->item_size;
    sprqi_free(catalogue->items);
    sprqi_free(catalogue->index);
    memset(catalogue, 0, sizeof *catalogue);
    catalogue->item_size = item_size;
}
