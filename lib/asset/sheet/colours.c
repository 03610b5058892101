#include "asset/sheet/colours.h"

static sprq_status sheet_number_pixel(sheet_colours *colours, int x, int y, uint8_t *number,
                                      sprq_error *error) {
    const sprqi_cutting *job = colours->job;
    sprq_rgba colour = sprqi_image_colour(&job->source.image, x, y);
    int budget = job->sheet->info.palette_budget;
    if (job->desc.keep_indices) {
        int index = sprqi_image_row(&job->source.image, y)[x];
        *number = (uint8_t)(index % job->palette_size ? index : 0);
        colours->count = SPRQI_MAX(colours->count, *number + 1);
        if (*number >= budget * job->palette_size)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "index %d is past the %d entries on offer",
                              index, budget * job->palette_size);
        return sprqi_check_kept_index(&colours->kept, job->source.image.palette, index, error);
    }
    if (sprqi_is_clear(job->desc.transparent, colour))
        return SPRQ_OK;
    if (colour.a < SPRQI_OPAQUE_FROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "alpha %d is neither transparent nor opaque",
                          colour.a);
    uint8_t *known = &colours->number_of_code[sprqi_code_of(colours->format, colour)];
    if (*known == 0 && colours->count > budget * colours->room)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "#%02x%02x%02x is colour number %d, but %d sprite palette%s can hold "
                          "only %d besides transparency",
                          colour.r, colour.g, colour.b, colours->count, budget,
                          budget == 1 ? "" : "s", budget * colours->room);
    if (*known == 0) {
        *known = (uint8_t)colours->count++;
        colours->seen[*known] = colour;
        colours->first_x[*known] = x;
        colours->first_y[*known] = y;
    }
    colours->job->colours_merged |= !sprqi_colour_same(colours->seen[*known], colour);
    *number = *known;
    return SPRQ_OK;
}

/* Says whether any pixel of the frame is opaque. */
static sprq_status sheet_number_frame(sheet_colours *colours, int frame, bool *shows,
                                      sprq_error *error) {
    sprqi_cutting *job = colours->job;
    const sprq_image *image = &job->source.image;
    int width = job->desc.frame_width, height = job->desc.frame_height, shift_x, shift_y;
    int left = frame % job->sheet->info.columns * width;
    int top = frame / job->sheet->info.columns * height;
    bool indexed = image->format == SPRQ_PIXEL_INDEX8, any_clear = false;
    sprqi_sheet_frame_shift(job, frame, &shift_x, &shift_y);
    for (int y = 0; y < height; y++) {
        const uint8_t *pixels = sprqi_pixel_at(image, left, top + y);
        uint8_t *numbers = sprqi_sheet_frame_row(job, frame, shift_y + y) + shift_x;
        for (int x = 0; x < width; x++) {
            uint32_t bytes = indexed ? pixels[x] : sprqi_load_le32(pixels + 4 * (size_t)x);
            sheet_pixel *recent = &colours->recent[indexed ? bytes : sprqi_hash(bytes, 8)];
            if (!recent->known || recent->bytes != bytes) {
                recent->number = 0;
                SPRQI_TRY(sprqi_error_at(
                    error, sheet_number_pixel(colours, left + x, top + y, &recent->number, error),
                    "frame %d, pixel (%d, %d)", frame, left + x, top + y));
                recent->bytes = bytes;
                recent->known = true;
            }
            numbers[x] = recent->number;
            any_clear |= recent->number == 0;
            *shows |= recent->number != 0;
        }
    }
    job->sheet->info.opaque &= !any_clear;
    return SPRQ_OK;
}

sprq_status sprqi_sheet_number_colours(sheet_colours *colours, sprq_error *error) {
    sprqi_cutting *job = colours->job;
    sprq_sheet_desc *desc = &job->desc;
    sprq_sheet_info *info = &job->sheet->info;
    int frames = desc->frame_count ? desc->frame_count
                                   : job->source.image.height / desc->frame_height * info->columns;
    job->numbers = SPRQI_NEW(uint8_t, (size_t)frames * info->frame_width * info->frame_height);
    if (!job->numbers)
        return SPRQI_NO_MEMORY(error);
    info->opaque = true;
    for (int frame = 0; frame < frames && sprqi_progress_step(job->progress, 0, 1); frame++) {
        bool shows = false;
        SPRQI_TRY(sheet_number_frame(colours, frame, &shows, error));
        if (shows && frame >= desc->frame_count)
            desc->frame_count = frame + 1;
    }
    SPRQI_TRY(sprqi_progress_status(job->progress, error));
    if (desc->frame_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "every pixel is transparent");
    return SPRQ_OK;
}
