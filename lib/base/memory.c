#include "base/memory.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SPRQ_CALLOC
#define SPRQ_CALLOC calloc
#define SPRQ_REALLOC realloc
#define SPRQ_FREE free
#endif

void *sprqi_alloc(size_t count, size_t item_size) {
    if (item_size != 0 && count > PTRDIFF_MAX / item_size)
        return NULL;
    return SPRQ_CALLOC(1, SPRQI_MAX(count * item_size, 1));
}

void sprqi_free(void *block) {
    SPRQ_FREE(block);
}

void *sprqi_copy(const void *data, size_t size) {
    void *copy = sprqi_alloc(size, 1);
    return copy && size > 0 ? memcpy(copy, data, size) : copy;
}

char *sprqi_copy_string(const char *text) {
    return (char *)sprqi_copy(text, strlen(text) + 1);
}

/* The byte before an aligned block holds its distance from the real one. */
void *sprqi_alloc_aligned(size_t size) {
    enum { CACHE_LINE = 64 };
    uint8_t *block = size < PTRDIFF_MAX ? SPRQI_NEW(uint8_t, size + CACHE_LINE) : NULL;
    if (!block)
        return NULL;
    size_t distance = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    block[distance - 1] = (uint8_t)distance;
    return block + distance;
}

void sprqi_free_aligned(void *block) {
    uint8_t *start = (uint8_t *)block;
    if (start)
        sprqi_free(start - start[-1]);
}

bool sprqi_reserve(void *array, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity)
        return true;
    size_t most = PTRDIFF_MAX / item_size;
    if (count > most)
        return false;
    size_t grown = SPRQI_MIN(SPRQI_MAX(count, *capacity * 2 + 16), most);
    void *items;
    memcpy(&items, array, sizeof items);
    void *moved = SPRQ_REALLOC(items, grown * item_size);
    if (!moved)
        return false;
    memcpy(array, &moved, sizeof moved);
    *capacity = grown;
    return true;
}

uint8_t *sprqi_builder_extend(sprqi_builder *builder, size_t size) {
    if (builder->failed || size >= PTRDIFF_MAX ||
        !sprqi_reserve(&builder->data, &builder->capacity, builder->size + size + 1, 1)) {
        builder->failed = true;
        return NULL;
    }
    builder->size += size;
    return builder->data + builder->size - size;
}

void sprqi_builder_append(sprqi_builder *builder, const void *data, size_t size) {
    uint8_t *room = sprqi_builder_extend(builder, size);
    if (room && size > 0)
        memcpy(room, data, size);
}

void sprqi_builder_printf(sprqi_builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = (char *)sprqi_builder_extend(builder, length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

sprq_status sprqi_builder_finish(sprqi_builder *builder, sprq_blob *blob, sprq_error *error) {
    uint8_t *end = sprqi_builder_extend(builder, 0);
    sprqi_builder built = *builder;
    memset(builder, 0, sizeof *builder);
    if (!end) {
        sprqi_free(built.data);
        return SPRQI_NO_MEMORY(error);
    }
    *end = 0;
    blob->data = built.data;
    blob->size = built.size;
    return SPRQ_OK;
}
