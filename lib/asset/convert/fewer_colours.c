/* Hands the pictures to the reducer as one, so that they come back fitting the same palettes. */
#include "asset/convert/conversion.h"
#include "asset/reduce/options.h"

static sprq_reduce_desc reduction_rules(const sprqi_conversion *job) {
    const sprqi_form *form = &job->form;
    sprq_reduce_desc rules = {
        .struct_size = sizeof rules,
        .colour_format = form->target.colour_format,
        .nes_master = form->desc.nes_master,
        .cell_width = form->area_columns * form->cell_width,
        .cell_height = form->area_rows * form->cell_height,
        .palettes = SPRQI_MIN(job->art->info.palette_budget, 256 / form->palette_size),
        .colours = form->palette_size - SPRQI_MAX(form->desc.reserved - 1, 0),
        .zero = form->target.zero,
        .dither = form->desc.dither,
        .transparent = form->desc.transparent,
        .dither_strength = form->desc.dither_strength};
    if (form->desc.reserved > 0 || form->desc.backdrop.a != 0 ||
        (rules.zero == SPRQ_ZERO_SHARED && !sprqi_form_has_backdrop(form)))
        rules.zero = SPRQ_ZERO_CLEAR;
    return rules;
}

/* Fills `rows` rows from `top`. Past its edges the picture repeats, which adds no colour. */
static void reduction_stack(const sprq_image *image, int area_width, const sprq_image *stack,
                            int top, int rows) {
    int period = sprqi_steps_to_cover(image->width, area_width) * area_width;
    for (int y = 0; y < rows; y++) {
        sprq_rgba *row = (sprq_rgba *)sprqi_image_row(stack, top + y);
        for (int x = 0; x < stack->width; x++)
            row[x] = sprqi_image_colour(image, SPRQI_MIN(x % period, image->width - 1),
                                        SPRQI_MIN(y, image->height - 1));
    }
}

sprq_status sprqi_convert_reduce(sprqi_conversion *job, sprq_error *error) {
    sprq_reduce_desc rules = reduction_rules(job);
    sprq_image stack;
    int width, height, step = rules.cell_height;
    sprqi_convert_stack_size(job, rules.cell_width, step, &width, &height);
    SPRQI_TRY(
        sprq_image_create(width, height, SPRQ_PIXEL_RGBA32, sprqi_bytes(NULL, 0), &stack, error));
    for (int i = 0, top = 0; i < job->input_count; i++) {
        const sprq_image *image = &job->inputs[i].image;
        int rows = sprqi_steps_to_cover(image->height, step) * step;
        reduction_stack(image, rules.cell_width, &stack, top, rows);
        top += rows;
    }
    sprq_status status = sprqi_reduce(&rules, &stack, job->progress, &job->reduced, error);
    sprq_image_free(&stack);
    SPRQI_TRY(status);
    for (int i = 0, top = 0; i < job->input_count; i++) {
        sprq_image *image = &job->inputs[i].image;
        job->inputs[i].original = *image;
        *image = sprqi_image_view(&job->reduced, 0, top, image->width, image->height);
        top += sprqi_steps_to_cover(image->height, step) * step;
    }
    job->form.desc.transparent.a = 0; /* a new colour may happen to equal it */
    return SPRQ_OK;
}
