/* The colours of an object's sheet, and its indices again once an editor has saved it. */
#include "asset/pixel_codes.h"
#include "asset/sonic/object.h"

enum { OBJECT_NO_INDEX = -1 };

/* The console has no such colour, so it still means clear after an editor drops the alpha. */
static const sprq_rgba object_clear_colour = {255, 0, 254, 0};

sprq_status sprqi_object_fill_colours(sprqi_object *object, sprq_error *error) {
    sprq_bytes given = object->desc.palette;
    SPRQI_TRY(sprqi_check_size("palette", given.data, given.size, 0, error));
    if (given.size % sizeof(sprq_rgba) != 0 || given.size > sizeof object->colours)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the palette has %zu colours, but the console has %d",
                          given.size / sizeof(sprq_rgba), SPRQI_OBJECT_COLOURS);
    /* Without a palette the colours are greys. No two are alike, so each identifies its index. */
    for (int i = 0; i < SPRQI_OBJECT_COLOURS; i++) {
        sprq_rgba *colour = &object->colours[i];
        colour->r = colour->g = colour->b = (uint8_t)(i % 16 * 16 + i / 16 * 2 + 1);
    }
    if (given.size > 0)
        memcpy(object->colours, given.data, given.size);
    for (int i = 0; i < SPRQI_OBJECT_COLOURS; i++) {
        object->colours[i].a = 255;
        if (i % 16 == 0)
            object->colours[i] = object_clear_colour;
    }
    return SPRQ_OK;
}

bool sprqi_object_trusts_indices(const sprqi_object *object, const sprq_image *sheet) {
    const sprq_rgba *colours = (const sprq_rgba *)sheet->palette.data;
    size_t count = SPRQI_MIN(sheet->palette.size / sizeof *colours, (size_t)SPRQI_OBJECT_COLOURS);
    for (size_t i = 0; i < count; i++)
        if (i % 16 != 0 ? !sprqi_colour_same(colours[i], object->colours[i]) ||
                              colours[i].a < SPRQI_OPAQUE_FROM
                        : colours[i].a >= SPRQI_CLEAR_BELOW &&
                              !sprqi_colour_same(colours[i], object_clear_colour))
            return false;
    return sheet->format == SPRQ_PIXEL_INDEX8;
}

/* Palettes repeat colours. A pixel that still has its colour keeps its index, and any other stays
 * on `line` if it can. */
static int object_find_index(const sprqi_object *object, sprq_rgba colour, int old, int line) {
    if (colour.a < SPRQI_CLEAR_BELOW || sprqi_colour_same(colour, object_clear_colour))
        return 0;
    if (colour.a < SPRQI_OPAQUE_FROM)
        return OBJECT_NO_INDEX;
    if (sprqi_colour_same(colour, object->colours[old]))
        return old;
    for (int i = 0; i < SPRQI_OBJECT_COLOURS; i++)
        if (sprqi_colour_same(colour, object->colours[(line * 16 + i) % SPRQI_OBJECT_COLOURS]))
            return (line * 16 + i) % SPRQI_OBJECT_COLOURS;
    return OBJECT_NO_INDEX;
}

/* The line of a frame's first piece, or of the object's first for a frame that has none. */
static int object_usual_line(const sprqi_object *object, int frame) {
    const sprqi_frames_read_set *set = &object->mappings.set;
    size_t piece =
        frame < object->info.frames && set->frames[frame].count ? set->frames[frame].first : 0;
    return set->item_count ? sprqi_object_piece_line(object, (const sprq_piece *)set->items + piece)
                           : object->desc.palette_line;
}

static sprq_status object_read_pixel(const sprqi_object *object, const sprq_image *image, int x,
                                     int y, int old, int line, uint8_t *index, sprq_error *error) {
    if (image->format == SPRQ_PIXEL_INDEX8 &&
        *sprqi_pixel_at(image, x, y) >= image->palette.size / sizeof(sprq_rgba))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "index %d has no colour",
                          *sprqi_pixel_at(image, x, y));
    sprq_rgba colour = sprqi_image_colour(image, x, y);
    int found = object_find_index(object, colour, old, old ? old / 16 : line);
    *index = (uint8_t)found;
    if (found != OBJECT_NO_INDEX)
        return SPRQ_OK;
    if (colour.a < SPRQI_OPAQUE_FROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "alpha %d is neither transparent nor opaque",
                          colour.a);
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "#%02x%02x%02x is not in the palette, which must be the one that the sheet was drawn with",
        colour.r, colour.g, colour.b);
}

sprq_status sprqi_object_read_cell(const sprqi_object *object, const sprq_image *sheet,
                                   bool trusts_indices, int frame, const sprq_image *old,
                                   const sprq_image *cell, sprq_error *error) {
    sprq_image given = sprqi_object_cell(sheet, frame);
    int line = object_usual_line(object, frame), side = cell->width;
    for (int y = 0; y < side; y++) {
        const uint8_t *from = sprqi_image_row(&given, y), *old_row = sprqi_image_row(old, y);
        uint8_t *to = sprqi_image_row(cell, y);
        for (int x = 0; x < side; x++) {
            if (trusts_indices && from[x] < SPRQI_OBJECT_COLOURS) {
                to[x] = from[x] % 16 ? from[x] : 0;
                continue;
            }
            sprq_status status =
                object_read_pixel(object, &given, x, y, old_row[x], line, &to[x], error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "pixel (%d, %d)",
                                      frame % SPRQ_SONIC_SHEET_COLUMNS * side + x,
                                      frame / SPRQ_SONIC_SHEET_COLUMNS * side + y);
        }
    }
    return SPRQ_OK;
}
