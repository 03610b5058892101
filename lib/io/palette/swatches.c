/* Palettes in pictures: their own, or equal squares. */
#include "codec/colours.h"
#include "io/palette/formats.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"

enum { WRITTEN_SIDE = 8 };

static int greatest_divisor(int a, int b) {
    return b == 0 ? a : greatest_divisor(b, a % b);
}

static bool differs(const sprq_image *image, sprq_rgba colour, int x, int y) {
    sprq_rgba other = sprqi_image_colour(image, x, y);
    return memcmp(&colour, &other, sizeof colour) != 0;
}

/* The largest squares that are each of one colour: every edge lies on a multiple of their side. */
static int largest_side(const sprq_image *image) {
    int side = greatest_divisor(image->width, image->height);
    for (int y = 0; y < image->height && side > 1; y++)
        for (int x = 0; x < image->width; x++) {
            sprq_rgba colour = sprqi_image_colour(image, x, y);
            if (x > 0 && differs(image, colour, x - 1, y))
                side = greatest_divisor(side, x);
            if (y > 0 && differs(image, colour, x, y - 1))
                side = greatest_divisor(side, y);
        }
    return side;
}

static sprq_status read_squares(const sprq_image *image, int columns, sprqi_builder *out,
                                sprq_error *error) {
    int side = largest_side(image);
    if (columns > 0 && image->width % columns == 0 && side % (image->width / columns) == 0)
        side = image->width / columns;
    int count = image->width / side * (image->height / side);
    if (count > SPRQ_PALETTE_MAX_COLOURS)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the picture is not equal squares of one colour each, and only an "
                          "indexed one has a palette of its own");
    for (int y = 0; y < image->height; y += side)
        for (int x = 0; x < image->width; x += side) {
            sprq_rgba colour = sprqi_image_colour(image, x, y);
            sprqi_builder_append(out, &colour, sizeof colour);
        }
    return SPRQ_OK;
}

sprq_status sprqi_palette_read_png(sprq_bytes content, const sprq_palette_desc *desc,
                                   sprqi_builder *out, sprq_error *error) {
    sprq_image image;
    sprq_load_desc first_frame = {.struct_size = sizeof first_frame, .has_frame = true};
    SPRQI_TRY(sprq_image_decode(content, &first_frame, &image, error));
    sprq_status status = SPRQ_OK;
    if (image.format == SPRQ_PIXEL_INDEX8 && desc->format != SPRQ_PALETTE_SWATCHES)
        sprqi_builder_append(out, image.palette.data, image.palette.size);
    else
        status = read_squares(&image, desc->columns, out, error);
    sprq_image_free(&image);
    return status;
}

sprq_status sprqi_palette_write_png(const sprq_rgba *colours, size_t count,
                                    const sprq_palette_desc *desc, sprqi_builder *out,
                                    sprq_error *error) {
    int columns = desc->columns > 0 ? SPRQI_MIN(desc->columns, (int)count) : (int)count;
    if ((int)count % columns != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%zu colours do not fill rows of %d columns",
                          count, columns);
    sprq_image image;
    sprq_blob png;
    SPRQI_TRY(sprq_image_create(columns * WRITTEN_SIDE, (int)count / columns * WRITTEN_SIDE,
                                SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &image, error));
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            ((sprq_rgba *)sprqi_image_row(&image, y))[x] =
                colours[y / WRITTEN_SIDE * columns + x / WRITTEN_SIDE];
    sprq_status status = sprq_png_encode(&image, &png, error);
    if (status == SPRQ_OK)
        sprqi_builder_append(out, png.data, png.size);
    sprq_blob_free(&png);
    sprq_image_free(&image);
    return status;
}
