#include "io/png/rows.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "io/png/chunk.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT };

/* Compilers vectorise loops over blocks of a fixed size, so some loops overrun a row by a block. */
enum { BLOCK = 16 };

size_t sprqi_png_spare_size(size_t height) {
    return height + BLOCK; /* a row starts with a byte that names its filter */
}

static bool join_chunks(sprq_bytes *chunks, sprqi_builder *stream) {
    sprqi_png_chunk chunk;
    sprq_bytes rest = *chunks;
    while (sprqi_png_take_chunk(&rest, &chunk) && sprqi_png_chunk_is(&chunk, "IDAT")) {
        if (libdeflate_crc32(0, chunk.type, 4 + chunk.data.size) != chunk.crc)
            return false;
        sprqi_builder_append(stream, chunk.data.data, chunk.data.size);
        *chunks = rest;
    }
    while (sprqi_png_take_chunk(&rest, &chunk))
        if (sprqi_png_chunk_is(&chunk, "IDAT"))
            return false;
    return stream->size > 0 && !stream->failed;
}

static bool inflate_chunks(sprq_bytes *chunks, uint8_t *stored, size_t size) {
    sprqi_builder stream = {0};
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool fits = inflater && join_chunks(chunks, &stream) &&
                libdeflate_zlib_decompress(inflater, stream.data, stream.size, stored, size,
                                           NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    sprqi_free(stream.data);
    return fits;
}

/* Paeth's predictor is the neighbour that is nearest to left + above - corner. Solved for the
 * corner, those distances come down to two comparisons. */
SPRQI_INLINE int predict(int filter, int left, int above, int corner) {
    if (filter != FILTER_PAETH)
        return filter == FILTER_SUB ? left : (left + above) / 2;
    int low = SPRQI_MIN(left, above), high = SPRQI_MAX(left, above);
    int bound = 3 * corner - above - left, unless_high = bound >= high ? low : corner;
    return bound <= low ? high : unless_high;
}

SPRQI_INLINE void unfilter_pixel(int filter, int step, const uint8_t *stored, const uint8_t *above,
                                 uint8_t *left, uint8_t *pixel) {
    SPRQI_UNROLL
    for (int i = 0; i < step; i++)
        pixel[i] = left[i] =
            (uint8_t)(stored[i] + predict(filter, left[i], above[i], above[i - step]));
}

/* Undoes a filter that depends on the pixel `step` bytes to the left. Below two equal pixels, which
 * pixel art is full of, Paeth's predictor is that left pixel. */
SPRQI_INLINE void unfilter_across(int filter, int step, const uint8_t *stored, const uint8_t *above,
                                  uint8_t *row, size_t size) {
    uint8_t left[4] = {0};
    for (size_t x = 0; x < size; x += (size_t)step) {
        if (filter == FILTER_PAETH && memcmp(above + x, above + x - step, (size_t)step) == 0)
            unfilter_pixel(FILTER_SUB, step, stored + x, above + x, left, row + x);
        else
            unfilter_pixel(filter, step, stored + x, above + x, left, row + x);
    }
}

SPRQI_INLINE void unfilter_by_step(int filter, int step, const uint8_t *stored,
                                   const uint8_t *above, uint8_t *row, size_t size) {
    if (filter == FILTER_SUB)
        unfilter_across(FILTER_SUB, step, stored, above, row, size);
    else if (filter == FILTER_AVERAGE)
        unfilter_across(FILTER_AVERAGE, step, stored, above, row, size);
    else
        unfilter_across(FILTER_PAETH, step, stored, above, row, size);
}

static void unfilter(int filter, int bits, const uint8_t *restrict stored,
                     const uint8_t *restrict above, uint8_t *restrict row, size_t size) {
    if (filter == FILTER_NONE)
        memcpy(row, stored, size);
    else if (filter == FILTER_UP)
        for (size_t x = 0; x < (size + BLOCK - 1) / BLOCK * BLOCK; x++)
            row[x] = (uint8_t)(stored[x] + above[x]);
    else if (bits == 32)
        unfilter_by_step(filter, 4, stored, above, row, size);
    else if (bits == 24)
        unfilter_by_step(filter, 3, stored, above, row, size);
    else
        unfilter_by_step(filter, 1, stored, above, row, size);
}

/* The indices that each value of a byte holds. */
typedef uint8_t index_table[256][8];

SPRQI_INLINE void widen_indices(const uint8_t *row, int in_byte, index_table table, uint8_t *pixels,
                                int width) {
    for (int i = 0; i < width / in_byte; i++, pixels += in_byte)
        memcpy(pixels, table[*row++], (size_t)in_byte);
    memcpy(pixels, table[*row], (size_t)(width % in_byte));
}

static void widen(const uint8_t *row, int bits, index_table table, uint8_t *pixels, int width) {
    if (bits == 24)
        for (int x = 0; x < width; x++)
            sprqi_store_le32(pixels + 4 * x, sprqi_load_le32(row + 3 * x) | 0xFF000000U);
    else if (bits == 4)
        widen_indices(row, 2, table, pixels, width);
    else if (bits == 2)
        widen_indices(row, 4, table, pixels, width);
    else if (bits == 1)
        widen_indices(row, 8, table, pixels, width);
    else
        memcpy(pixels, row, (size_t)width * bits / 8);
}

/* The stored rows lie so late in the image that its pixels replace only those already read. */
static bool unpack_rows(const uint8_t *stored, size_t row_size, int bits, const sprq_image *image) {
    index_table table;
    for (int byte = 0; byte < 256 && bits < 8; byte++)
        for (int x = 0; x < 8 / bits; x++)
            table[byte][x] = (uint8_t)(byte << x * bits) >> (8 - bits);
    /* This row and the one above take turns. Filters expect zeros to the left of each. */
    size_t pitch = BLOCK + row_size + BLOCK;
    uint8_t *rows = SPRQI_NEW(uint8_t, 2 * pitch);
    int y = 0;
    for (; rows && y < image->height && *stored < FILTER_COUNT; y++, stored += 1 + row_size) {
        uint8_t *row = rows + y % 2 * pitch + BLOCK, *above = rows + (y + 1) % 2 * pitch + BLOCK;
        unfilter(*stored, bits, stored + 1, above, row, row_size);
        widen(row, bits, table, sprqi_image_row(image, y), image->width);
    }
    sprqi_free(rows);
    return y == image->height;
}

bool sprqi_png_read_rows(sprq_bytes *chunks, int bits, const sprq_image *image) {
    size_t row_size = ((size_t)image->width * bits + 7) / 8, height = (size_t)image->height;
    uint8_t *stored = (uint8_t *)image->pixels.data + image->pixels.size - row_size * height;
    return inflate_chunks(chunks, stored, (1 + row_size) * height) &&
           unpack_rows(stored, row_size, bits, image);
}
