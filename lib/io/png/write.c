#include "sprq/io/png.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "io/file/record.h"
#include "io/png/comment.h"
#include "io/png/session.h"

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
        entries[i] = (png_color){colours[i].r, colours[i].g, colours[i].b};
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

/* Deflating is the slow part, so indices take the fewest bits that their palette allows. */
static int sample_bits(const sprq_image *image) {
    size_t colours = image->palette.size / sizeof(sprq_rgba);
    if (is_indexed(image) && colours <= 16)
        return colours > 4 ? 4 : colours > 2 ? 2 : 1;
    return sprqi_pixel_size(image->format) == 2 ? 16 : 8;
}

static void write_image(png_structp png, png_infop info, const sprq_image *image) {
    int pixel_size = sprqi_pixel_size(image->format), type = PNG_COLOR_TYPE_GRAY;
    if (pixel_size == 4)
        type = is_opaque(image) ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA;
    else if (is_indexed(image))
        type = PNG_COLOR_TYPE_PALETTE;
    png_set_check_for_invalid_index(png, 0); /* see png_check_indices */
    png_set_IHDR(png, info, image->width, image->height, sample_bits(image), type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (type == PNG_COLOR_TYPE_PALETTE)
        write_palette(png, info, image->palette);
    /* Pixel art repeats exactly, so it packs smaller, and sooner, unfiltered. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 3); /* the last of zlib's greedy levels, which are much faster */
    png_write_info(png, info);
    png_set_packing(png);
    if (type == PNG_COLOR_TYPE_RGB)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (image->format == SPRQ_PIXEL_BGRA32)
        png_set_bgr(png);
    if (pixel_size == 2 && !sprqi_host_is_big_endian())
        png_set_swap(png);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, sprqi_image_row(image, y));
    png_write_end(png, NULL);
}

static sprq_status write_or_fail(png_structp png, png_infop info, const sprq_image *image,
                                 const char *comment) {
    errno = 0;
    if (setjmp(png_jmpbuf(png)))
        return png_session_status();
    if (comment) {
        png_text text = {
            .compression = PNG_TEXT_COMPRESSION_NONE, .key = "Comment", .text = (char *)comment};
        png_set_text(png, info, &text, 1);
    }
    write_image(png, info, image);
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
        SPRQI_TRY(png_check_indices(image, error));
    sprqi_builder bytes = {0};
    png_structp writer =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, png_session_fail, png_session_warn);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, &bytes, put_bytes, flush_nothing);
    sprq_status status =
        info ? write_or_fail(writer, info, image, comment) : SPRQI_NO_MEMORY(error);
    png_destroy_write_struct(&writer, &info);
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
    sprq_file file = {.path = path, .content = {png.data, png.size}};
    sprq_status status = sprqi_files_write_as(SPRQI_FILE_PICTURE, &file, 1, error);
    sprq_blob_free(&png);
    return status;
}

sprq_status sprq_png_save(const char *path, const sprq_image *image, sprq_error *error) {
    return sprqi_png_save(path, image, NULL, error);
}
