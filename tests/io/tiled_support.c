#include "tiled_support.h"

#include "sprq/io/file.h"
#include "sprq/io/png.h"

const char *write_text(const char *name, const char *text) {
    const char *path = scratch_path("%s", name);
    ASSERT_OK(sprq_file_write(path, (sprq_bytes){text, strlen(text)}, &test_error));
    return path;
}

void write_sheet(const char *name, int width, int height, int tile_width) {
    sprq_image sheet;
    ASSERT_OK(
        sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &sheet, &test_error));
    for (int i = 0; i < width * height; i++)
        ((sprq_rgba *)sheet.pixels.data)[i] = (sprq_rgba){i % width / tile_width + 1, 0, 0, 255};
    ASSERT_OK(sprq_png_save(scratch_path("%s", name), &sheet, &test_error));
    sprq_image_free(&sheet);
}

sprq_status try_map(const char *text, sprq_tiled **map) {
    write_sheet("sheet.png", 8, 2, 2);
    return sprq_tiled_load(write_text("map.tmx", text), map, &test_error);
}

sprq_tiled *load_map(const char *text) {
    sprq_tiled *map;
    ASSERT_OK(try_map(text, &map));
    return map;
}

int red_at(const sprq_image *image, int x, int y) {
    sprq_rgba colour = ((const sprq_rgba *)image->pixels.data)[y * image->width + x];
    return colour.a ? colour.r : 0;
}
