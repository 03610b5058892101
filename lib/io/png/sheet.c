/* Sheets that list their palette in a comment, which outlasts an editor's renumbering. */
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "io/png/comment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPENING "sprq palette:"

sprq_status sprq_png_save_sheet(const char *path, const sprq_image *image, sprq_error *error) {
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8 || image->palette.size == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet must be index8 with a palette");
    char comment[sizeof OPENING + 256 * sizeof " rrggbb"], *end = stpcpy(comment, OPENING);
    const sprq_rgba *colours = image->palette.data;
    for (size_t i = 0; i < image->palette.size / sizeof *colours; i++)
        end += snprintf(end, sizeof " rrggbb", " %02x%02x%02x", colours[i].r, colours[i].g,
                        colours[i].b);
    return sprqi_png_save(path, image, comment, error);
}

static size_t read_list(const char *text, sprq_rgba colours[256]) {
    size_t count = 0;
    for (char *end; count < 256; text = end) {
        unsigned long rgb = strtoul(text, &end, 16);
        if (end == text)
            break;
        colours[count++] =
            (sprq_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    }
    return count;
}

/* Renumbering moves listed colours to other indices, while recolouring brings in new ones. */
static bool is_renumbered(const sprq_image *image, const sprq_rgba *listed, size_t count) {
    const sprq_rgba *colours = image->palette.data;
    const uint8_t *indices = image->pixels.data;
    int moved = 0, added = 0;
    for (size_t i = 0; i < image->palette.size / sizeof *colours; i++) {
        if ((i < count && sprqi_colour_same(colours[i], listed[i])) ||
            !memchr(indices, (int)i, image->pixels.size))
            continue;
        bool is_listed = false;
        for (size_t j = 0; j < count; j++)
            is_listed |= sprqi_colour_same(colours[i], listed[j]);
        moved += is_listed;
        added += !is_listed;
    }
    return moved > added;
}

sprq_status sprq_png_load_sheet(const char *path, sprq_image *image, sprq_blob *palette,
                                sprq_error *error) {
    SPRQI_REQUIRE(palette, error);
    *palette = (sprq_blob){0};
    sprqi_png_comment comment = {.opening = OPENING};
    SPRQI_TRY(sprqi_png_load(path, SPRQ_PNG_INDEXED, image, &comment, error));
    sprq_rgba listed[256];
    size_t count = read_list(comment.text, listed);
    if (count == 0 || (image->format == SPRQ_PIXEL_INDEX8 && !is_renumbered(image, listed, count)))
        return SPRQ_OK;
    sprqi_builder bytes = {0};
    sprqi_builder_append(&bytes, listed, count * sizeof *listed);
    sprq_status status = sprqi_builder_finish(&bytes, palette, error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    return status;
}
