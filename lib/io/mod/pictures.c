#include "io/mod/pictures.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"
#include "sprq/mod_tiles.h"
#include "sprq/tiles.h"

enum { GREY_STEP = 0x55, MOST_COLUMNS = 16, MOST_TILES = 65536 };

static const sprq_tiles_desc nes_tiles = {.struct_size = sizeof nes_tiles,
                                          .format = SPRQ_TILES_NES};

sprq_status sprqi_picture_sibling(const char *name, const char *ending, sprqi_path *sibling,
                                  sprq_error *error) {
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    return sprqi_path_format(sibling, error, "%.*s%s", stem, name, ending);
}

/* Opaque colours, because dumps are specified as RGB files rather than indexed ones. */
static sprq_status encode_greys(const sprq_image *sheet, sprq_blob *png, sprq_error *error) {
    sprq_image picture;
    SPRQI_TRY(sprq_image_create(sheet->width, sheet->height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0},
                                &picture, error));
    const uint8_t *values = sheet->pixels.data;
    sprq_rgba *pixels = picture.pixels.data;
    for (int i = 0; i < sheet->width * sheet->height; i++) {
        uint8_t grey = values[i] * GREY_STEP;
        pixels[i] = (sprq_rgba){grey, grey, grey, 255};
    }
    sprq_status status = sprq_png_encode(&picture, png, error);
    sprq_image_free(&picture);
    return status;
}

sprq_status sprqi_picture_encode(sprq_bytes tiles, sprq_blob *png, sprq_error *error) {
    uint8_t values[SPRQ_TILE_MODS_CHR_SIZE * 4];
    int count = (int)(tiles.size / SPRQI_NES_TILE), columns = MOST_COLUMNS;
    while (count % columns != 0)
        columns--;
    sprq_image sheet = {.pixels = SPRQ_BUFFER(values),
                        .width = 8 * columns,
                        .height = 8 * count / columns,
                        .format = SPRQ_PIXEL_INDEX8};
    SPRQI_TRY(sprq_tiles_decode_sheet(&nes_tiles, tiles, &sheet, error));
    return encode_greys(&sheet, png, error);
}

static void remark_on_colours(sprqi_folder *folder, const char *name, const sprq_image *picture) {
    const sprq_rgba *pixels = picture->pixels.data;
    for (int i = 0; i < picture->width * picture->height; i++) {
        sprq_rgba pixel = pixels[i];
        if (pixel.r % GREY_STEP || pixel.g != pixel.r || pixel.b != pixel.r || pixel.a != 255) {
            sprqi_folder_report(folder, SPRQ_OK,
                                "%s: the pixel at %d,%d is not one of the four opaque greys; such "
                                "colours count by their brightness alone",
                                name, i % picture->width, i / picture->width);
            return;
        }
    }
}

/* Overwrites the picture with its values. */
static sprq_status picture_to_tiles(const sprq_image *picture, sprq_blob *tiles,
                                    sprq_error *error) {
    if (picture->width % 8 != 0 || picture->height % 8 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it is %dx%d, but both must be multiples of 8",
                          picture->width, picture->height);
    uint8_t *bytes = picture->pixels.data;
    size_t count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < count; i++) {
        int grey = (bytes[4 * i] + bytes[4 * i + 1] + bytes[4 * i + 2]) / 3;
        bytes[i] = (uint8_t)((grey + GREY_STEP / 2) / GREY_STEP);
    }
    sprq_image sheet = {.pixels = picture->pixels,
                        .width = picture->width,
                        .height = picture->height,
                        .format = SPRQ_PIXEL_INDEX8};
    sprqi_builder builder = {0};
    sprqi_builder_extend(&builder, count / 4);
    SPRQI_TRY(sprqi_builder_finish(&builder, tiles, error));
    return sprq_tiles_encode_sheet(&nes_tiles, &sheet, sprqi_buffer(tiles->data, tiles->size),
                                   error);
}

sprq_status sprqi_picture_decode(sprqi_folder *folder, const char *name, sprq_blob *tiles,
                                 sprq_error *error) {
    sprq_blob file;
    sprq_image picture = {0};
    SPRQI_TRY(sprqi_folder_read(folder, name, &file, error));
    sprq_load_desc desc = {
        .struct_size = sizeof desc, .true_colour = true, .max_pixels = 64 * MOST_TILES};
    sprq_status status =
        sprq_image_decode(sprqi_bytes(file.data, file.size), &desc, &picture, error);
    if (status == SPRQ_ERROR_LIMIT)
        sprqi_error_at(error, status, "a picture may not have more than %d tiles", MOST_TILES);
    if (status == SPRQ_OK && folder->checking)
        remark_on_colours(folder, name, &picture);
    if (status == SPRQ_OK)
        status = picture_to_tiles(&picture, tiles, error);
    sprq_image_free(&picture);
    sprq_blob_free(&file);
    return sprqi_error_at(error, status, "%s", name);
}
