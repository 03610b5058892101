#include "sprq/io/png.h"

#include "base/bytes.h"
#include "base/pixels.h"
#include "io/png/session.h"
#include "sprq/io/file.h"

static void take_bytes(png_structp png, png_bytep into, size_t size) {
    sprq_bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "the file ends early");
    memcpy(into, rest->data, size);
    *rest = sprqi_bytes((const uint8_t *)rest->data + size, rest->size - size);
}

static size_t read_palette(png_structp png, png_infop info, sprq_rgba *colours) {
    png_colorp entries = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &entries, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < count; i++)
        colours[i] = (sprq_rgba){entries[i].red, entries[i].green, entries[i].blue,
                                 i < alpha_count ? alphas[i] : 255};
    return (size_t)count;
}

/* libpng lets indices past the end of the palette through. */
static sprq_status check_indices(const sprq_image *image, sprq_error *error) {
    size_t count = image->palette.size / sizeof(sprq_rgba);
    for (int y = 0; y < image->height && count < 256; y++) {
        const uint8_t *row = sprqi_image_row(image, y);
        uint8_t largest = 0;
        for (int x = 0; x < image->width; x++)
            largest = SPRQI_MAX(largest, row[x]);
        if (largest >= count)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_DATA,
                "bad PNG: pixel (%d, %d) has index %d, but the palette has %zu colours",
                (int)((const uint8_t *)memchr(row, largest, image->width) - row), y, largest,
                count);
    }
    return SPRQ_OK;
}

static sprq_status read_image(png_structp png, png_infop info, sprq_png_mode mode,
                              sprq_image *image, sprq_error *error) {
    enum { BEST_DEFLATE_RATIO = 1032 };
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    int type = png_get_color_type(png, info);
    size_t stored_size = png_get_rowbytes(png, info) * png_get_image_height(png, info);
    sprq_rgba colours[256];
    size_t colour_count = 0;
    sprq_pixel_format format = SPRQ_PIXEL_RGBA32;
    if (mode == SPRQ_PNG_CODES) {
        if (type != PNG_COLOR_TYPE_GRAY || png_get_bit_depth(png, info) != 16)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "colour codes need a 16-bit grey PNG");
        if (!sprqi_host_is_big_endian())
            png_set_swap(png);
        format = SPRQ_PIXEL_NATIVE16;
    } else if (type == PNG_COLOR_TYPE_PALETTE) {
        colour_count = read_palette(png, info, colours);
        png_set_packing(png);
        format = SPRQ_PIXEL_INDEX8;
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    SPRQI_TRY(sprq_image_create(
        (int)png_get_image_width(png, info), (int)png_get_image_height(png, info), format,
        sprqi_bytes(colours, colour_count * sizeof *colours), image, error));
    if (stored_size / BEST_DEFLATE_RATIO > ((const sprq_bytes *)png_get_io_ptr(png))->size + 8)
        png_error(png, "the file is too short for the size it states");
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, sprqi_image_row(image, y), NULL);
    png_read_end(png, NULL);
    return format == SPRQ_PIXEL_INDEX8 ? check_indices(image, error) : SPRQ_OK;
}

static sprq_status read_or_fail(png_structp png, png_infop info, sprq_png_mode mode,
                                sprq_image *image, sprq_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return SPRQ_ERROR_DATA;
    return read_image(png, info, mode, image, error);
}

static sprq_status replace_with_colours(sprq_image *image, sprq_error *error) {
    sprq_image indexed = *image;
    sprq_status status = sprq_image_create(indexed.width, indexed.height, SPRQ_PIXEL_RGBA32,
                                           sprqi_bytes(NULL, 0), image, error);
    const sprq_rgba *palette = indexed.palette.data;
    const uint8_t *indices = indexed.pixels.data;
    sprq_rgba *colours = image->pixels.data;
    for (size_t i = 0; status == SPRQ_OK && i < indexed.pixels.size; i++)
        colours[i] = palette[indices[i]];
    sprq_image_free(&indexed);
    return status;
}

sprq_status sprq_png_decode(sprq_bytes png, sprq_png_mode mode, sprq_image *image,
                            sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_TRY(sprqi_check_size("png", png.data, png.size, 0, error));
    SPRQI_TRY(sprqi_check_range("mode", mode, SPRQ_PNG_RGBA, SPRQ_PNG_CODES, error));
    if (png.size < 8 || png_sig_cmp(png.data, 0, 8) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "not a PNG file");
    png_structp reader =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, png_session_fail, png_session_ignore);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &png, take_bytes);
    sprq_status status =
        info ? read_or_fail(reader, info, mode, image, error) : SPRQI_NO_MEMORY(error);
    png_destroy_read_struct(&reader, &info, NULL);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    else if (mode == SPRQ_PNG_RGBA && image->format == SPRQ_PIXEL_INDEX8)
        status = replace_with_colours(image, error);
    return status;
}

sprq_status sprq_png_load(const char *path, sprq_png_mode mode, sprq_image *image,
                          sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    sprq_blob file;
    SPRQI_TRY(sprq_file_read(path, 0, &file, error));
    sprq_status status = sprq_png_decode(sprqi_bytes(file.data, file.size), mode, image, error);
    sprq_blob_free(&file);
    return sprqi_error_at(error, status, "%s", path);
}
