/* libpng writes the chunks, and libdeflate compresses the rows. */
#include "sprq/io/png.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "io/file/record.h"
#include "io/png/comment.h"
#include "io/png/decoded.h"
#include "io/png/session.h"

#include <libdeflate.h>

static void put_bytes(png_structp png, png_bytep bytes, size_t size) {
    sprqi_builder_append(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_palette(png_structp png, png_infop info, sprq_bytes palette) {
    const sprq_rgba *colours = palette.data;
    int count = (int)(palette.size / sizeof *colours), alpha_count = 0;
    png_color entries[256] = {{0}};
    png_byte alphas[256];
    for (int i = 0; i < count; i++) {
        entries[i] = (png_color){.red = colours[i].r, .green = colours[i].g, .blue = colours[i].b};
        alphas[i] = colours[i].a;
        if (alphas[i] != 255)
            alpha_count = i + 1;
    }
    png_set_PLTE(png, info, entries, count);
    if (alpha_count > 0)
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static bool is_opaque(const sprq_image *image) {
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = sprqi_image_row(image, y);
        for (size_t x = 0; x < (size_t)image->width; x++)
            if (row[4 * x + 3] != 255)
                return false;
    }
    return true;
}

static bool is_indexed(const sprq_image *image) {
    return image->format == SPRQ_PIXEL_INDEX8 && image->palette.size > 0;
}

/* How a file stores its pixels. */
typedef struct png_layout {
    int type, depth, pixel_bits;
} png_layout;

/* Deflating is the slow part, so pixels take the fewest bits that they can. */
static png_layout choose_layout(const sprq_image *image) {
    size_t colours = image->palette.size / sizeof(sprq_rgba);
    int bits = 8 * sprqi_pixel_size(image->format);
    if (bits == 32 && is_opaque(image))
        return (png_layout){.type = PNG_COLOR_TYPE_RGB, .depth = 8, .pixel_bits = 24};
    if (bits == 32)
        return (png_layout){.type = PNG_COLOR_TYPE_RGB_ALPHA, .depth = 8, .pixel_bits = 32};
    if (!is_indexed(image))
        return (png_layout){.type = PNG_COLOR_TYPE_GRAY, .depth = bits, .pixel_bits = bits};
    bits = colours > 16 ? 8 : colours > 4 ? 4 : colours > 2 ? 2 : 1;
    return (png_layout){.type = PNG_COLOR_TYPE_PALETTE, .depth = bits, .pixel_bits = bits};
}

/* The leftmost index goes in the top bits. */
SPRQI_INLINE void pack_indices(const uint8_t *indices, int width, int bits, uint8_t *row) {
    int in_byte = 8 / bits;
    for (int x = 0; x < width; x += in_byte) {
        unsigned byte = 0;
        SPRQI_UNROLL
        for (int i = 0; i < in_byte; i++)
            byte = byte << bits | (x + i < width ? indices[x + i] : 0);
        *row++ = (uint8_t)byte;
    }
}

static void pack_colours(const uint8_t *pixels, int width, bool is_bgra, int step, uint8_t *row) {
    for (int x = 0; x < width; x++, pixels += 4, row += step) {
        row[step - 1] = pixels[3]; /* blue replaces it in a row without alpha */
        row[0] = pixels[is_bgra ? 2 : 0];
        row[1] = pixels[1];
        row[2] = pixels[is_bgra ? 0 : 2];
    }
}

static void pack_row(const sprq_image *image, int y, int bits, uint8_t *row) {
    const uint8_t *pixels = sprqi_image_row(image, y);
    if (bits >= 24)
        pack_colours(pixels, image->width, image->format == SPRQ_PIXEL_BGRA32, bits / 8, row);
    else if (bits == 16)
        for (int x = 0; x < 2 * image->width; x += 2)
            sprqi_store_be16(row + x, sprqi_load16(pixels + x, sprqi_host_is_big_endian()));
    else if (bits == 8)
        memcpy(row, pixels, (size_t)image->width);
    else if (bits == 4)
        pack_indices(pixels, image->width, 4, row);
    else if (bits == 2)
        pack_indices(pixels, image->width, 2, row);
    else
        pack_indices(pixels, image->width, 1, row);
}

/* Each row starts with 0, for no filter: pixel art repeats exactly, so it packs smaller that way.
 * The stream is empty for lack of memory. Release it with sprqi_free. */
static sprq_buffer compress_rows(const sprq_image *image, int bits) {
    enum { LEVEL = 4 }; /* higher levels take much longer to save little */
    size_t pitch = 1 + ((size_t)image->width * bits + 7) / 8, size = pitch * image->height;
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(LEVEL);
    uint8_t *rows = SPRQI_NEW(uint8_t, size);
    sprq_buffer stream = {.data = SPRQI_NEW(uint8_t, room)};
    if (deflater && rows && stream.data) {
        sprqi_prefer_large_pages(sprqi_buffer(rows, size));
        for (int y = 0; y < image->height; y++)
            pack_row(image, y, bits, rows + y * pitch + 1);
        stream.size = libdeflate_zlib_compress(deflater, rows, size, stream.data, room);
    }
    sprqi_free(rows);
    libdeflate_free_compressor(deflater);
    return stream;
}

static sprq_status write_chunks(png_structp png, png_infop info, const sprq_image *image,
                                const png_layout *layout, const char *comment,
                                const sprq_buffer *stream) {
    enum { LARGEST_CHUNK = 1 << 20 }; /* some readers refuse far larger ones */
    errno = 0;
    if (setjmp(png_jmpbuf(png)))
        return png_session_status();
    png_set_IHDR(png, info, image->width, image->height, layout->depth, layout->type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (layout->type == PNG_COLOR_TYPE_PALETTE)
        write_palette(png, info, image->palette);
    if (comment) {
        png_text text = {
            .compression = PNG_TEXT_COMPRESSION_NONE, .key = "Comment", .text = (char *)comment};
        png_set_text(png, info, &text, 1);
    }
    png_write_info(png, info);
    for (size_t at = 0; at < stream->size; at += LARGEST_CHUNK)
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)stream->data + at,
                        SPRQI_MIN(stream->size - at, (size_t)LARGEST_CHUNK));
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return SPRQ_OK;
}

static sprq_status encode(const sprq_image *image, const char *comment, sprq_blob *png,
                          sprq_error *error) {
    SPRQI_REQUIRE(png, error);
    *png = (sprq_blob){0};
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format == SPRQ_PIXEL_RGB565)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "PNG cannot hold RGB565 pixels");
    if (is_indexed(image))
        SPRQI_TRY(sprqi_check_indices(image, error));
    png_layout layout = choose_layout(image);
    sprq_buffer stream = compress_rows(image, layout.pixel_bits);
    sprqi_builder bytes = {0};
    png_structp writer =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, png_session_fail, png_session_warn);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, &bytes, put_bytes, flush_nothing);
    sprq_status status = info && stream.size > 0
                             ? write_chunks(writer, info, image, &layout, comment, &stream)
                             : SPRQI_NO_MEMORY(error);
    png_destroy_write_struct(&writer, &info);
    sprqi_free(stream.data);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&bytes, png, error);
    sprqi_free(bytes.data);
    return status;
}

sprq_status sprq_png_encode(const sprq_image *image, sprq_blob *png, sprq_error *error) {
    return encode(image, NULL, png, error);
}

sprq_status sprqi_png_save(const char *path, const sprq_image *image, const char *comment,
                           sprq_error *error) {
    sprq_blob png;
    SPRQI_TRY(encode(image, comment, &png, error));
    sprq_file file = {.path = path, .content = sprqi_bytes(png.data, png.size)};
    sprq_status status = sprqi_files_write_as(SPRQI_FILE_PICTURE, &file, 1, error);
    sprq_blob_free(&png);
    return status;
}

sprq_status sprq_png_save(const char *path, const sprq_image *image, sprq_error *error) {
    return sprqi_png_save(path, image, NULL, error);
}
