#include "asset/convert/faults.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

/* Such as "title.png: cell (2, 1) at pixel (16, 8) with #ffffff #000000". */
typedef struct fault_area_name {
    char text[480];
} fault_area_name;

static void fault_append(char *text, size_t size, const char *format, ...) SPRQI_PRINTF(3);

static void fault_append(char *text, size_t size, const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

static void fault_append_colours(const sprqi_form *form, const sprq_image *area,
                                 fault_area_name *name) {
    enum { MOST_LISTED = 20 };
    unsigned listed[MOST_LISTED];
    int count = 0;
    for (int i = 0; i < area->width * area->height; i++) {
        sprq_rgba colour = sprqi_image_colour(area, i % area->width, i / area->width);
        unsigned code = sprqi_is_clear(form->desc.transparent, colour)
                            ? (unsigned)SPRQI_CODE_BLANK
                            : sprqi_code_of(form->target.colour_format, colour);
        int seen = 0;
        while (seen < count && listed[seen] != code)
            seen++;
        if (seen == MOST_LISTED) {
            fault_append(name->text, sizeof name->text, " and more");
            return;
        }
        if (seen == count)
            fault_append(name->text, sizeof name->text,
                         code == SPRQI_CODE_BLANK ? " transparent" : " #%02x%02x%02x", colour.r,
                         colour.g, colour.b);
        listed[seen] = code;
        count += seen == count;
    }
}

static fault_area_name fault_name(const sprqi_conversion *job, const sprqi_input *input, int area,
                                  const char *picture) {
    const sprqi_form *form = &job->form;
    int width = form->area_columns * form->cell_width, height = form->area_rows * form->cell_height;
    int column = area % input->area_columns, row = area / input->area_columns;
    int x = column * width, y = row * height;
    fault_area_name name;
    snprintf(name.text, sizeof name.text, "%.200s%s%s (%d, %d) at pixel (%d, %d)", picture,
             *picture ? ": " : "", job->area_cells > 1 ? "16x16 attribute cell" : "cell", column,
             row, form->desc.crop_x + x, form->desc.crop_y + y);
    if (x < input->image.width && y < input->image.height) {
        sprq_image pixels =
            sprqi_image_view(&input->image, x, y, SPRQI_MIN(width, input->image.width - x),
                             SPRQI_MIN(height, input->image.height - y));
        fault_append(name.text, sizeof name.text, " with");
        fault_append_colours(form, &pixels, &name);
    }
    return name;
}

sprq_error *sprqi_fault_mark(sprqi_conversion *job, sprqi_input *input, int area,
                             sprq_error *error) {
    if (input->faulty[area])
        return NULL;
    input->faulty[area] = true;
    if (job->faulty_areas++ > 0)
        return NULL;
    job->first_faulty_input = input;
    job->first_faulty_area = area;
    return error;
}

sprq_status sprqi_fault_report(const sprqi_conversion *job, sprq_error *error) {
    if (job->faulty_areas == 0)
        return SPRQ_OK;
    if (error && job->faulty_areas > 1)
        fault_append(error->message, sizeof error->message, " (%zu cells are at fault)",
                     job->faulty_areas);
    fault_area_name name = fault_name(job, job->first_faulty_input, job->first_faulty_area,
                                      job->first_faulty_input->name);
    sprqi_error_at(error, SPRQ_ERROR_DATA, "%s", name.text);
    return SPRQ_ERROR_DATA;
}

void sprqi_fault_list(sprqi_conversion *job, bool *left_over, sprq_error *error) {
    enum { ROOM_TO_END = 40 };
    size_t unlisted = 0;
    const sprqi_input *named = NULL;
    for (sprqi_input *input = job->inputs; input < job->inputs + job->input_count; input++)
        for (int area = 0; area < input->area_columns * input->area_rows; area++) {
            if (!left_over[input->patterns[area]])
                continue;
            left_over[input->patterns[area]] = false;
            sprqi_fault_mark(job, input, area, NULL);
            unlisted += unlisted > 0;
            if (!error || unlisted > 0)
                continue;
            fault_area_name name = fault_name(job, input, area, input == named ? "" : input->name);
            named = input;
            if (strlen(error->message) + strlen(name.text) + ROOM_TO_END < sizeof error->message)
                fault_append(error->message, sizeof error->message, "%s %s",
                             job->faulty_areas > 1 ? ";" : ":", name.text);
            else
                unlisted = 1;
        }
    if (unlisted > 0)
        fault_append(error->message, sizeof error->message, "; and %zu more cells", unlisted);
}

static sprq_rgba fault_marked_pixel(const sprqi_conversion *job, const sprqi_input *input, int x,
                                    int y) {
    const sprq_rgba red = {.r = 255, .a = 255};
    int width = job->form.area_columns * job->form.cell_width;
    int height = job->form.area_rows * job->form.cell_height;
    sprq_rgba colour = sprqi_image_colour(&input->image, x, y);
    if (input->faulty[y / height * input->area_columns + x / width])
        return (x + 1) % width < 2 || (y + 1) % height < 2 ? red : colour;
    uint8_t grey = (uint8_t)(96 + sprqi_colour_brightness(colour) / 512);
    sprq_rgba faded = {.r = grey, .g = grey, .b = grey, .a = colour.a};
    return faded;
}

sprq_status sprqi_fault_draw(const sprqi_conversion *job, sprq_image *marked, sprq_error *error) {
    int width, height;
    sprqi_convert_stack_size(job, 1, 1, &width, &height);
    SPRQI_TRY(
        sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, sprqi_bytes(NULL, 0), marked, error));
    int top = 0;
    for (const sprqi_input *input = job->inputs; input < job->inputs + job->input_count; input++)
        for (int y = 0; y < input->image.height; y++) {
            sprq_rgba *row = (sprq_rgba *)sprqi_image_row(marked, top++);
            for (int x = 0; x < input->image.width; x++)
                row[x] = fault_marked_pixel(job, input, x, y);
        }
    return SPRQ_OK;
}

sprq_status sprqi_fault_check_sets(sprqi_conversion *job, sprqi_set_check *check,
                                   sprq_error *error) {
    bool all_pass = true;
    for (int pattern = 0; pattern < job->patterns.count && all_pass; pattern++)
        all_pass = check(job, job->sets[pattern], NULL) == SPRQ_OK;
    for (sprqi_input *input = job->inputs; !all_pass && input < job->inputs + job->input_count;
         input++)
        for (int area = 0; area < input->area_columns * input->area_rows; area++) {
            int pattern = input->patterns[area];
            if (pattern != SPRQI_NO_PATTERN && check(job, job->sets[pattern], NULL) != SPRQ_OK)
                check(job, job->sets[pattern], sprqi_fault_mark(job, input, area, error));
        }
    return sprqi_fault_report(job, error);
}
