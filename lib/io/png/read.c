#include "sprq/io/png.h"

#include "base/image.h"
#include "io/file/record.h"
#include "io/png/chunk.h"
#include "io/png/comment.h"
#include "io/png/decoded.h"
#include "io/png/rows.h"
#include "io/png/session.h"

#include <stdio.h>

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
        colours[i] = (sprq_rgba){.r = entries[i].red,
                                 .g = entries[i].green,
                                 .b = entries[i].blue,
                                 .a = i < alpha_count ? alphas[i] : 255};
    return (size_t)count;
}

/* A grey of up to 8 bits is an index into a ramp. */
static size_t make_grey_ramp(png_structp png, png_infop info, sprq_rgba *colours) {
    int count = 1 << png_get_bit_depth(png, info);
    png_color_16p key = NULL;
    png_get_tRNS(png, info, NULL, NULL, &key);
    for (int i = 0; i < count; i++) {
        uint8_t level = (uint8_t)(i * 255 / (count - 1));
        bool is_clear = key && key->gray % count == i;
        colours[i] = (sprq_rgba){.r = level, .g = level, .b = level, .a = is_clear ? 0 : 255};
    }
    return (size_t)count;
}

/* Asks libpng for one of our formats, and makes an image in that format. */
static sprq_status prepare_image(png_structp png, png_infop info, sprq_png_mode mode,
                                 sprq_image *image, sprq_error *error) {
    int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    sprq_rgba colours[256];
    sprq_image shape = {.width = (int)png_get_image_width(png, info),
                        .height = (int)png_get_image_height(png, info),
                        .format = SPRQ_PIXEL_RGBA32};
    if (mode == SPRQ_PNG_CODES) {
        if (type != PNG_COLOR_TYPE_GRAY || depth != 16)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "colour codes need a 16-bit grey PNG");
        if (!sprqi_host_is_big_endian())
            png_set_swap(png);
        shape.format = SPRQ_PIXEL_NATIVE16;
    } else if (type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_GRAY && depth <= 8)) {
        size_t count = type == PNG_COLOR_TYPE_GRAY ? make_grey_ramp(png, info, colours)
                                                   : read_palette(png, info, colours);
        png_set_packing(png);
        shape.format = SPRQ_PIXEL_INDEX8;
        shape.palette = sprqi_bytes(colours, count * sizeof *colours);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    return sprqi_image_allocate(shape, sprqi_png_spare_size((size_t)shape.height), image, error);
}

/* Whether `chunks` reaches IEND with nothing on the way that libpng must see. */
static bool ends_plainly(sprq_bytes chunks, bool with_text) {
    enum { ANCILLARY = 0x20 };
    sprqi_png_chunk chunk;
    do {
        if (!sprqi_png_take_chunk(&chunks, &chunk))
            return false;
    } while (!with_text && chunk.type[0] & ANCILLARY);
    return sprqi_png_chunk_is(&chunk, "IEND");
}

/* This reads to the end of the file, as libpng 1.6.48 refuses an IEND after rows that it has not
 * read itself. */
static bool read_common_rows(png_structp png, png_infop info, bool with_text,
                             const sprq_image *image) {
    int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    bool has_colour_key = type == PNG_COLOR_TYPE_RGB && png_get_valid(png, info, PNG_INFO_tRNS);
    if (depth == 16 || type == PNG_COLOR_TYPE_GRAY_ALPHA || has_colour_key ||
        png_get_interlace_type(png, info) != PNG_INTERLACE_NONE)
        return false;
    /* libpng has stopped after the header of the first IDAT chunk. */
    const sprq_bytes *rest = png_get_io_ptr(png);
    sprq_bytes chunks = sprqi_bytes((const uint8_t *)rest->data - SPRQI_PNG_CHUNK_HEADER,
                                    rest->size + SPRQI_PNG_CHUNK_HEADER);
    int cause = errno;
    bool is_read = sprqi_png_read_rows(&chunks, depth * png_get_channels(png, info), image);
    errno = cause; /* libpng needs less memory, so a shortage so far is no failure */
    return is_read && ends_plainly(chunks, with_text);
}

static void read_any_rows(png_structp png, png_infop info, bool with_text,
                          const sprq_image *image) {
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, sprqi_image_row(image, y), NULL);
    png_read_end(png, with_text ? info : NULL);
}

static sprq_status read_image(png_structp png, png_infop info, sprq_png_mode mode, bool with_text,
                              sprq_image *image, sprq_error *error) {
    png_set_check_for_invalid_index(png, 0); /* see sprqi_check_indices */
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
#ifdef PNG_IGNORE_ADLER32
    /* Each chunk has a CRC, which is checked and covers the same data in far fewer bytes. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
    size_t stored_size = png_get_rowbytes(png, info) * png_get_image_height(png, info);
    int depth = png_get_bit_depth(png, info);
    SPRQI_TRY(prepare_image(png, info, mode, image, error));
    if (!sprqi_could_inflate_to(((const sprq_bytes *)png_get_io_ptr(png))->size + 8, stored_size))
        png_error(png, "the file is too short for the size it states");
    sprqi_prefer_large_pages(image->pixels);
    if (!read_common_rows(png, info, with_text, image))
        read_any_rows(png, info, with_text, image);
    if (image->format != SPRQ_PIXEL_INDEX8 || image->palette.size >= sizeof(sprq_rgba) << depth)
        return SPRQ_OK;
    return sprqi_error_at(error, sprqi_check_indices(image, error), "bad PNG");
}

/* Text may be compressed, so it is read only when wanted, and then only its first few chunks. */
static void choose_chunks(png_structp png, bool with_text) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    if (!with_text)
        return;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                (png_const_bytep) "tEXt\0zTXt\0iTXt", 3);
    png_set_chunk_cache_max(png, 16);
}

static void find_comment(png_structp png, png_infop info, sprqi_png_comment *comment) {
    png_textp texts = NULL;
    size_t length = strlen(comment->opening);
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--)
        if (strncmp(texts[i].text, comment->opening, length) == 0)
            snprintf(comment->text, sizeof comment->text, "%s", texts[i].text);
}

static sprq_status read_or_fail(png_structp png, png_infop info, sprq_png_mode mode, bool with_text,
                                sprq_image *image, sprq_error *error) {
    errno = 0;
    if (setjmp(png_jmpbuf(png)))
        return png_session_status();
    choose_chunks(png, with_text);
    return read_image(png, info, mode, with_text, image, error);
}

sprq_status sprqi_png_decode(sprq_bytes png, sprq_png_mode mode, sprq_image *image,
                             sprqi_png_comment *comment, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_TRY(sprqi_check_size("png", png.data, png.size, 0, error));
    SPRQI_TRY(sprqi_check_range("mode", mode, SPRQ_PNG_RGBA, SPRQ_PNG_COMPACT, error));
    if (png.size < SPRQI_PNG_SIGNATURE || png_sig_cmp(png.data, 0, SPRQI_PNG_SIGNATURE) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "not a PNG file");
    png_structp reader =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, png_session_fail, png_session_warn);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &png, take_bytes);
    sprq_status status = info ? read_or_fail(reader, info, mode, comment != NULL, image, error)
                              : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK && comment)
        find_comment(reader, info, comment);
    if (status == SPRQ_OK && comment && !comment->text[0] && errno == ENOMEM)
        status = SPRQI_NO_MEMORY(error); /* libpng drops text that it has no room for */
    bool keeps_indices =
        mode == SPRQ_PNG_COMPACT ||
        (mode == SPRQ_PNG_INDEXED && png_get_color_type(reader, info) == PNG_COLOR_TYPE_PALETTE);
    png_destroy_read_struct(&reader, &info, NULL);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    else if (!keeps_indices && image->format == SPRQ_PIXEL_INDEX8)
        status = sprqi_replace_with_colours(image, error);
    return status;
}

sprq_status sprq_png_decode(sprq_bytes png, sprq_png_mode mode, sprq_image *image,
                            sprq_error *error) {
    return sprqi_png_decode(png, mode, image, NULL, error);
}

sprq_status sprq_png_load(const char *path, sprq_png_mode mode, sprq_image *image,
                          sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    sprq_blob file;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_PICTURE, path, 0, &file, error));
    sprq_status status = sprq_png_decode(sprqi_bytes(file.data, file.size), mode, image, error);
    sprq_blob_free(&file);
    return sprqi_error_at(error, status, "%s", path);
}
