#include "compose/show.h"

/* The pixels of a line's squares, which the target then moves past. */
static sprqi_output show_take_squares(sprqi_target *target) {
    sprqi_output squares = target->row;
    squares.width *= target->scale;
    squares.rows = target->scale;
    target->row.pixels += squares.pitch * (size_t)squares.rows;
    return squares;
}

void sprqi_show_enlarged(sprqi_compositor *compositor, sprqi_target *target) {
    sprqi_zoom *zoom = &compositor->zoom;
    if (zoom->scale != target->scale || zoom->pixel_size != target->row.pixel_size)
        sprqi_zoom_init(zoom, target->scale, target->row.pixel_size);
    sprqi_output squares = show_take_squares(target);
    compositor->kernels.enlarge(zoom, (const uint8_t *)compositor->unscaled, target->row.width,
                                &squares);
}

void sprqi_show_index(sprqi_compositor *compositor, sprqi_target *target, unsigned index) {
    memset(compositor->indices, (int)index, (size_t)target->x_end);
    sprqi_show_indices(compositor, target, compositor->indices);
}

void sprqi_show_entries(sprqi_compositor *compositor, sprqi_target *target,
                        const sprqi_pixel *palette, const uint16_t *entries) {
    entries += target->x_begin;
    if (target->scale == 2 && target->row.pixel_size == 4) {
        sprqi_output squares = show_take_squares(target);
        compositor->kernels.look_up_doubled(palette, entries, target->row.width, &squares);
        return;
    }
    sprqi_output row = sprqi_show_begin_row(compositor, target);
    compositor->kernels.look_up_wide(palette, entries, &row);
    sprqi_show_end_row(compositor, target);
}
