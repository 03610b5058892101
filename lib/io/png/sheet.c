/* Sheets that list their palette in a comment, which outlasts an editor's renumbering. */
#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/pixels.h"
#include "io/picture/readers.h"
#include "io/png/comment.h"

#include <stdio.h>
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
    char word[sizeof "#rrggbb"];
    size_t count = 0;
    for (int length; count < 256 && sscanf(text, "%7s%n", word, &length) == 1 &&
                     sprqi_colour_parse(word, false, &colours[count]);
         text += length)
        count++;
    return count;
}

/* Renumbering moves listed colours to other indices, while recolouring brings in new ones. A new
 * palette may well have black or white, so one of those does not count as moved in it. */
static sprq_status find_renumbering(const sprq_image *image, const sprq_rgba *listed, size_t count,
                                    bool *renumbered, sprq_error *error) {
    static const sprq_rgba black = {.a = 255}, white = {.r = 255, .g = 255, .b = 255, .a = 255};
    const sprq_rgba *colours = image->palette.data;
    bool used[256] = {false};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            used[sprqi_image_row(image, y)[x]] = true;
    int moved = 0, last_moved = 0, last_added = -1;
    for (size_t i = 0; i < image->palette.size / sizeof *colours; i++) {
        if (!used[i] || (i < count && sprqi_colour_same(colours[i], listed[i])))
            continue;
        bool is_listed = false;
        for (size_t j = 0; j < count; j++)
            is_listed |= sprqi_colour_same(colours[i], listed[j]);
        moved += is_listed;
        *(is_listed ? &last_moved : &last_added) = (int)i;
    }
    *renumbered = moved > 0 && last_added < 0;
    if (moved == 0 || last_added < 0 ||
        (moved == 1 && (sprqi_colour_same(colours[last_moved], black) ||
                        sprqi_colour_same(colours[last_moved], white))))
        return SPRQ_OK;
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "since the sheet was decoded, index %d has been renumbered and index %d has a "
        "new colour; say what the colours mean with a palette (--palette), which may "
        "be the picture itself",
        last_moved, last_added);
}

sprq_status sprq_png_sheet_palette(const char *comment, const sprq_image *image, sprq_blob *palette,
                                   sprq_error *error) {
    SPRQI_REQUIRE(palette, error);
    *palette = (sprq_blob){0};
    SPRQI_REQUIRE(comment, error);
    SPRQI_TRY(sprq_image_check(image, error));
    sprq_rgba listed[256];
    bool is_list = strncmp(comment, OPENING, strlen(OPENING)) == 0, renumbered = true;
    size_t count = is_list ? read_list(comment + strlen(OPENING), listed) : 0;
    if (count > 0 && image->format == SPRQ_PIXEL_INDEX8)
        SPRQI_TRY(find_renumbering(image, listed, count, &renumbered, error));
    if (count == 0 || !renumbered)
        return SPRQ_OK;
    sprqi_builder bytes = {0};
    sprqi_builder_append(&bytes, listed, count * sizeof *listed);
    return sprqi_builder_finish(&bytes, palette, error);
}

sprq_status sprq_png_load_sheet(const char *path, sprq_image *image, sprq_blob *palette,
                                sprq_error *error) {
    SPRQI_REQUIRE(palette, error);
    *palette = (sprq_blob){0};
    sprqi_png_comment comment = {.opening = OPENING};
    SPRQI_TRY(sprqi_image_load_commented(path, NULL, image, &comment, error));
    sprq_status status = sprq_png_sheet_palette(comment.text, image, palette, error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    return sprqi_error_at(error, status, "%s", path);
}
