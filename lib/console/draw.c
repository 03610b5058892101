/* Checking a call that draws, and handing its lines to the front end. */
#include "base/pixels.h"
#include "console/front_end.h"

static SPRQI_NOINLINE sprq_status console_use_image(sprq_console *console, const sprq_image *image,
                                                    sprq_error *error) {
    const sprqi_front_end *front_end = console->front_end;
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format == SPRQ_PIXEL_NATIVE8 && !front_end->fits_native8)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_ARGUMENT, "%s colours do not fit native8; use native16 or %s",
            sprq_system_name(front_end->system), front_end->fits_index8 ? "index8" : "index16");
    if (image->format == SPRQ_PIXEL_INDEX8 && !front_end->fits_index8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s palette entries do not fit index8; use index16",
                          sprq_system_name(front_end->system));
    if (image->format != console->format)
        console->stale |= SPRQI_STALE_PALETTE;
    console->format = image->format;
    console->checked_image = *image;
    console->pitch = sprqi_image_pitch(image);
    console->pixel_size = sprqi_pixel_size(image->format);
    return SPRQ_OK;
}

/* Most calls bring the image of the one before, or the same line buffer with another top. */
SPRQI_INLINE bool console_knows_image(const sprq_console *console, const sprq_image *image) {
    const sprq_image *known = &console->checked_image;
    return image && image->pixels.data && image->pixels.size == known->pixels.size &&
           image->width == known->width && image->height == known->height &&
           image->format == known->format && image->pitch == known->pitch &&
           image->palette.size == known->palette.size &&
           image->palette.data == known->palette.data && console->pitch != 0;
}

/* Draws columns x_begin to x_end of some lines, all of which are within the picture. */
SPRQI_INLINE sprq_status console_draw(sprq_console *console, const sprq_image *image,
                                      sprq_size size, int first_line, int end_line, int x_begin,
                                      int x_end, sprq_error *error) {
    if (!console_knows_image(console, image))
        SPRQI_TRY(console_use_image(console, image, error));
    if (first_line == end_line || x_begin == x_end)
        return SPRQ_OK;
    int scale = console->scale, top = image->top;
    if (image->width < size.width * scale || (unsigned)top > (unsigned)(first_line * scale) ||
        end_line * scale - top > image->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %dx%d from row %d, but must hold %dx%d from row %d",
                          image->width, image->height, top, size.width * scale,
                          (end_line - first_line) * scale, first_line * scale);
    /* The second field starts a frame unless it is drawn with the first. */
    if (first_line < console->fields && x_begin == 0 &&
        (first_line == 0 || first_line != console->next_line)) {
        console->stale |= SPRQI_STALE_FILTER;
        if (!console->front_end->keeps_flags)
            sprq_console_clear_flags(console);
    }
    uint8_t *row =
        (uint8_t *)image->pixels.data + (size_t)(first_line * scale - top) * console->pitch;
    sprqi_target target = {.row = {.pixels = row + x_begin * scale * console->pixel_size,
                                   .pitch = console->pitch,
                                   .pixel_size = console->pixel_size,
                                   .width = x_end - x_begin,
                                   .rows = 1},
                           .scale = scale,
                           .x_begin = x_begin,
                           .x_end = x_end};
    console->front_end->draw(console, &target, first_line, end_line);
    console->next_line = x_end == size.width ? end_line : first_line;
    console->next_x = x_end == size.width ? 0 : x_end;
    return SPRQ_OK;
}

sprq_status sprq_console_draw_frame(sprq_console *console, const sprq_image *image,
                                    sprq_error *error) {
    return sprq_console_draw_lines(console, image, 0, sprq_console_size(console).height, error);
}

sprq_status sprq_console_draw_lines(sprq_console *console, const sprq_image *image, int first,
                                    int count, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    if (first < 0 || count < 0 || count > size.height - first)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%d lines from line %d are not all within the picture's %d", count, first,
                          size.height);
    return console_draw(console, image, size, first, first + count, 0, size.width, error);
}

static SPRQI_NOINLINE sprq_status console_draw_part(sprq_console *console, const sprq_image *image,
                                                    sprq_size size, int line, int x_begin,
                                                    int x_end, sprq_error *error) {
    return console_draw(console, image, size, line, line + 1, x_begin, x_end, error);
}

sprq_status sprq_console_draw_part(sprq_console *console, const sprq_image *image, int line,
                                   int x_begin, int x_end, sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    SPRQI_TRY(sprqi_check_range("line", line, 0, size.height - 1, error));
    SPRQI_TRY(sprqi_check_range("x_begin", x_begin, 0, size.width, error));
    SPRQI_TRY(sprqi_check_range("x_end", x_end, x_begin, size.width, error));
    return console_draw_part(console, image, size, line, x_begin, x_end, error);
}

void sprq_console_begin_frame(sprq_console *console) {
    if (console)
        console->next_line = console->next_x = 0;
}

sprq_status sprq_console_draw_until(sprq_console *console, const sprq_image *image, int line, int x,
                                    sprq_error *error) {
    SPRQI_REQUIRE(console, error);
    sprq_size size = console->front_end->size(console);
    if (line >= size.height || x >= size.width)
        line = SPRQI_MIN(line, size.height - 1) + 1, x = 0;
    if (console->next_x > 0 && console->next_line < line) {
        int unfinished = console->next_line, from = SPRQI_MIN(console->next_x, size.width);
        SPRQI_TRY(console_draw_part(console, image, size, unfinished, from, size.width, error));
        console->next_line = unfinished + 1;
        console->next_x = 0;
    }
    if (console->next_line < line)
        SPRQI_TRY(sprq_console_draw_lines(console, image, console->next_line,
                                          line - console->next_line, error));
    if (console->next_line == line && console->next_x < x)
        return console_draw_part(console, image, size, line, console->next_x, x, error);
    return SPRQ_OK;
}
