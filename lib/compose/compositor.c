#include "compose/compositor.h"

#include "base/pixels.h"

void sprqi_compositor_set_tier(sprqi_compositor *compositor, sprq_tier tier) {
    compositor->expand = sprqi_expand_kernels_for(tier);
    compositor->merge = sprqi_merge_kernels_for(tier);
    compositor->output = sprqi_output_kernels_for(tier);
    compositor->draw_sprites[0] = sprqi_sprite_kernel_for(tier, false);
    compositor->draw_sprites[1] = sprqi_sprite_kernel_for(tier, true);
}

static void compose_set_width(sprqi_compositor *compositor, int width) {
    memset(compositor->on_screen, 0, sizeof compositor->on_screen);
    memset(compositor->on_screen + SPRQI_MARGIN, 255, (size_t)width);
    compositor->on_screen_width = width;
}

/* Draws the first sprite alone, and finds the first pixel at which it and the layer are opaque. */
static void compose_watch(sprqi_compositor *compositor, const sprqi_picture *picture,
                          const sprqi_sprite_job *job, const sprqi_target *target, int y,
                          const uint8_t *layer) {
    static const sprqi_line_plan alone = {{{1, 0}}, -1, 0, 0, 0};
    uint8_t *strip = compositor->sprite_strip[0] + SPRQI_MARGIN;
    int left = job->sprites[0].x, right = left + job->sprites[0].cells * 8;
    compositor->draw_sprites[job->tiles->planar](job, &alone, y, 1, strip);
    /* The NES never reports a hit in its last column. */
    int end = SPRQI_MIN(SPRQI_MIN(right, picture->width - 1), target->x_end);
    int x = SPRQI_MAX(SPRQI_MAX(left, picture->hide_sprites_left ? 8 : 0), target->x_begin);
    while (x < end && !(strip[x] && (layer[x] & picture->merge.value_mask)))
        x++;
    if (x < end)
        compositor->hit_x = x, compositor->hit_line = y;
    memset(strip + left, 0, (size_t)(right - left));
}

/* Replaces the sprites that the hardware draws with those that the user wants to see. */
static void compose_redraw_sprites(sprqi_compositor *compositor, const sprqi_sprite_job *job,
                                   const sprqi_band *band) {
    const sprqi_plan *plan = &compositor->plan;
    for (int i = 0, y = band->first; i < band->count; i++, y++) {
        sprqi_line_plan line = plan->lines[y];
        if (plan->limits_lifted)
            line.drawn = plan->unlimited[y], line.cut = -1;
        line.drawn = sprqi_set_without(line.drawn, compositor->hidden);
        if (memcmp(&line, &plan->lines[y], sizeof line) == 0)
            continue;
        uint8_t *strip = compositor->sprite_strip[i] + SPRQI_MARGIN;
        memset(strip, 0, (size_t)band->width);
        compositor->draw_sprites[job->tiles->planar](job, &line, y, 1, strip);
    }
}

SPRQI_INLINE void compose_sprites(sprqi_compositor *compositor, const sprqi_picture *picture,
                                  const sprqi_target *target, const sprqi_band *band,
                                  const uint8_t *const *layer_lines) {
    const sprqi_line_plan *lines = &compositor->plan.lines[band->first];
    sprqi_sprite_job job = {compositor->plan.sprites, picture->sprite_tiles,
                            picture->lower_tile_gap, compositor->on_screen + SPRQI_MARGIN};
    for (int i = 0; picture->watch_first_sprite && i < band->count && compositor->hit_line < 0; i++)
        if (sprqi_set_has(lines[i].drawn, 0))
            compose_watch(compositor, picture, &job, target, band->first + i, layer_lines[i]);

    compositor->sprites_met |= compositor->draw_sprites[job.tiles->planar](
        &job, lines, band->first, band->count, compositor->sprite_strip[0] + SPRQI_MARGIN);
    if (compositor->plan.limits_lifted || !sprqi_set_is_empty(compositor->hidden))
        compose_redraw_sprites(compositor, &job, band);
    for (int i = 0; picture->hide_sprites_left && i < band->count; i++)
        memset(compositor->sprite_strip[i] + SPRQI_MARGIN, 0, 8);
}

/* The lines that need more than one lookup: those with a wide palette, or to be enlarged. */
static void compose_output_lines(sprqi_compositor *compositor, const sprqi_picture *picture,
                                 const sprqi_target *target, const sprqi_merge_job *merged,
                                 sprqi_output output) {
    int scale = target->scale, x = target->x_begin, width = output.width;
    for (int i = 0; i < merged->count; i++, output.pixels += output.pitch * scale) {
        sprqi_output line = {scale == 1 ? output.pixels : (uint8_t *)compositor->unscaled, 0,
                             output.pixel_size, width, 1};
        if (picture->wide_palette) {
            compositor->merge->widen(compositor->indices[i], merged->layers[1][i], picture->width,
                                     compositor->wide_indices);
            sprqi_look_up_wide(picture->wide_palette, compositor->wide_indices + x, line.pixels,
                               line.pixel_size, width);
        } else {
            compositor->output->look_up(&compositor->palette, compositor->indices[i] + x, 0, &line);
        }
        sprqi_output square = {output.pixels, output.pitch, output.pixel_size, width * scale,
                               scale};
        if (scale > 1)
            compositor->output->enlarge(line.pixels, width, &square);
    }
}

SPRQI_INLINE void compose_output(sprqi_compositor *compositor, const sprqi_picture *picture,
                                 const sprqi_target *target, const sprqi_merge_job *merged, int y) {
    int pixel_size = sprqi_pixel_size(target->format), scale = target->scale;
    uint8_t *pixels = target->pixels + (size_t)(y * scale - target->top) * target->pitch +
                      (size_t)target->x_begin * scale * pixel_size;
    sprqi_output output = {pixels, target->pitch, pixel_size, target->x_end - target->x_begin,
                           merged->count};
    if (scale > 1 || picture->wide_palette)
        compose_output_lines(compositor, picture, target, merged, output);
    else
        compositor->output->look_up(&compositor->palette, merged->indices + target->x_begin,
                                    SPRQI_MAX_WIDTH, &output);
}

void sprqi_compose(sprqi_compositor *compositor, const sprqi_picture *picture,
                   const sprqi_target *target, int first_line, int end_line) {
    if (compositor->on_screen_width != picture->width)
        compose_set_width(compositor, picture->width);
    sprqi_band band = {first_line, 0, first_line, end_line, picture->width};
    sprqi_merge_job merge;
    merge.rules = picture->merge;
    merge.layer_count = picture->wide_palette ? 1 : picture->layer_count;
    merge.width = picture->width;
    merge.sprites = compositor->sprite_strip[0] + SPRQI_MARGIN;
    merge.indices = compositor->indices[0];
    for (; band.first < end_line; band.first += band.count) {
        merge.count = band.count = SPRQI_MIN(end_line - band.first, (int)SPRQI_BAND);
        for (int i = 0; i < picture->layer_count; i++)
            sprqi_layer_lines(compositor->expand, &picture->layers[i], &band,
                              &compositor->strips[i], merge.layers[i]);
        if (picture->sprite_tiles)
            compose_sprites(compositor, picture, target, &band, merge.layers[0]);
        compositor->merge->merge(&merge);
        compose_output(compositor, picture, target, &merge, band.first);
    }
}
