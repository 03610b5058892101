#include "io/png/decoded.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/pixels.h"

#include <sys/mman.h>
#include <unistd.h>

void sprqi_prefer_large_pages(sprq_buffer memory) {
#ifdef MADV_HUGEPAGE
    enum { LARGE_PAGE = 2 << 20 };
    size_t into_page = (uintptr_t)memory.data % (size_t)sysconf(_SC_PAGESIZE);
    if (memory.size >= LARGE_PAGE)
        madvise((uint8_t *)memory.data - into_page, memory.size + into_page, MADV_HUGEPAGE);
#endif
    (void)memory;
}

size_t sprqi_find_stray_index(const uint8_t *indices, size_t count, int colour_count, int allowed) {
    enum { BLOCK = 64 }; /* of a fixed size, so that compilers vectorise it */
    size_t at = 0;
    for (; at + BLOCK <= count; at += BLOCK) {
        uint8_t highest = 0;
        for (int i = 0; i < BLOCK; i++)
            highest = SPRQI_MAX(highest, indices[at + i]);
        if (highest >= colour_count)
            break;
    }
    while (at < count && (indices[at] < colour_count || indices[at] == allowed))
        at++;
    return at;
}

sprq_status sprqi_check_indices(const sprq_image *image, sprq_error *error) {
    size_t count = image->palette.size / sizeof(sprq_rgba), width = (size_t)image->width;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *indices = sprqi_image_row(image, y);
        size_t x = sprqi_find_stray_index(indices, width, (int)count, -1);
        if (x < width)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "pixel (%zu, %d) has index %d, but the palette has %zu colours", x, y,
                              indices[x], count);
    }
    return SPRQ_OK;
}

sprq_status sprqi_replace_with_colours(sprq_image *image, sprq_error *error) {
    sprq_image indexed = *image;
    sprq_status status = sprq_image_create(indexed.width, indexed.height, SPRQ_PIXEL_RGBA32,
                                           sprqi_bytes(NULL, 0), image, error);
    sprqi_prefer_large_pages(image->pixels);
    const sprq_rgba *palette = indexed.palette.data;
    const uint8_t *indices = indexed.pixels.data;
    sprq_rgba *colours = image->pixels.data;
    for (size_t i = 0; status == SPRQ_OK && i < indexed.pixels.size; i++)
        colours[i] = palette[indices[i]];
    sprq_image_free(&indexed);
    return status;
}
