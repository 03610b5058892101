#include "compose/compositor.h"

#include "base/pixels.h"

void sprqi_compositor_set_tier(sprqi_compositor *compositor, sprq_tier tier) {
    compositor->strips[0].kernels = compositor->strips[1].kernels = sprqi_expand_kernels_for(tier);
    compositor->merge = sprqi_merge_kernels_for(tier);
    compositor->output = sprqi_output_kernels_for(tier);
    compositor->draw_sprites[0] = sprqi_sprite_kernel_for(tier, false);
    compositor->draw_sprites[1] = sprqi_sprite_kernel_for(tier, true);
}

SPRQI_INLINE uint8_t *compose_sprite_line(sprqi_compositor *compositor, int line_in_band) {
    return (uint8_t *)compositor->sprite_strip + line_in_band * SPRQI_SPRITE_PITCH + SPRQI_MARGIN;
}

SPRQI_INLINE bool compose_draw_sprites(sprqi_compositor *compositor, const sprqi_line_plan *lines,
                                       int y, int count, int line_in_band) {
    const sprqi_sprite_job *job = &compositor->sprite_job;
    return compositor->draw_sprites[job->tiles->planar](
        job, lines, y, count, compose_sprite_line(compositor, line_in_band));
}

/* Draws the first sprite alone, and finds the first pixel at which it and the layer are opaque. */
static void compose_watch(sprqi_compositor *compositor, const sprqi_picture *picture,
                          const sprqi_target *target, int y, const uint8_t *layer) {
    static const sprqi_line_plan alone = {{{1, 0}}, -1, 0, 0, 0};
    uint8_t *strip = compose_sprite_line(compositor, 0);
    int left = compositor->plan.sprites[0].x, right = left + compositor->plan.sprites[0].cells * 8;
    compose_draw_sprites(compositor, &alone, y, 1, 0);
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
static void compose_redraw_sprites(sprqi_compositor *compositor, int first_line, int count) {
    const sprqi_plan *plan = &compositor->plan;
    for (int i = 0, y = first_line; i < count; i++, y++) {
        sprqi_line_plan line = plan->lines[y];
        if (plan->limits_lifted)
            line.drawn = plan->unlimited[y];
        if (plan->limits_lifted || (line.cut >= 0 && sprqi_set_has(compositor->hidden, line.cut)))
            line.cut = -1;
        line.drawn = sprqi_set_without(line.drawn, compositor->hidden);
        if (memcmp(&line, &plan->lines[y], sizeof line) == 0)
            continue;
        memset(compose_sprite_line(compositor, i), 0, (size_t)plan->width);
        compose_draw_sprites(compositor, &line, y, 1, i);
    }
}

SPRQI_INLINE void compose_sprites(sprqi_compositor *compositor, const sprqi_picture *picture,
                                  const sprqi_target *target, int y, int count,
                                  const uint8_t *const *layer_lines) {
    const sprqi_line_plan *lines = &compositor->plan.lines[y];
    sprqi_sprite_job *job = &compositor->sprite_job;
    if (job->tiles != picture->sprite_tiles || job->width != picture->width)
        sprqi_sprite_job_init(job, compositor->plan.sprites, picture);
    for (int i = 0; picture->watch_first_sprite && i < count && compositor->hit_line < 0; i++)
        if (sprqi_set_has(lines[i].drawn, 0))
            compose_watch(compositor, picture, target, y + i, layer_lines[i]);

    if (count > 1 || !sprqi_set_is_empty(lines->drawn) || lines->cut >= 0)
        compositor->sprites_met |= compose_draw_sprites(compositor, lines, y, count, 0);
    if (compositor->plan.limits_lifted || !sprqi_set_is_empty(compositor->hidden))
        compose_redraw_sprites(compositor, y, count);
    for (int i = 0; picture->hide_sprites_left && i < count; i++)
        memset(compose_sprite_line(compositor, i), 0, 8);
}

/* The lines that need more than one lookup: those with a wide palette, or to be enlarged. */
static void compose_output_lines(sprqi_compositor *compositor, const sprqi_picture *picture,
                                 const sprqi_target *target, const sprqi_merge_job *merged,
                                 sprqi_output output) {
    int scale = target->scale, x = target->x_begin, width = output.width;
    for (int i = 0; i < merged->count; i++, output.pixels += output.pitch * scale) {
        sprqi_output line = {scale == 1 ? output.pixels : (uint8_t *)compositor->unscaled, 0,
                             output.pixel_size, width, 1};
        sprqi_output square = {output.pixels, output.pitch, output.pixel_size, width * scale,
                               scale};
        const uint16_t *wide = compositor->wide_indices + x;
        if (picture->wide_palette)
            compositor->merge->widen(compositor->indices[i], merged->layers[1][i], picture->width,
                                     compositor->wide_indices);
        if (picture->wide_palette && scale == 2 && output.pixel_size == 4) {
            compositor->output->look_up_doubled(picture->wide_palette, wide, width, &square);
            continue;
        }
        if (picture->wide_palette)
            sprqi_look_up_wide(picture->wide_palette, wide, line.pixels, line.pixel_size, width);
        else
            compositor->output->look_up(&compositor->palette, compositor->indices[i] + x, 0, &line);
        if (scale > 1)
            compositor->output->enlarge(line.pixels, width, &square);
    }
}

/* The stages after the layers are expanded, for `count` lines from `y`. */
SPRQI_INLINE void compose_band(sprqi_compositor *compositor, const sprqi_picture *picture,
                               const sprqi_target *target, int y, int count,
                               sprqi_merge_job *merge) {
    if (picture->sprite_tiles)
        compose_sprites(compositor, picture, target, y, count, merge->layers[0]);

    merge->rules = &picture->merge;
    merge->layer_count = picture->wide_palette ? 1 : picture->layer_count;
    merge->width = picture->width;
    merge->count = count;
    merge->sprites = compose_sprite_line(compositor, 0);
    merge->indices = (uint8_t *)compositor->indices;
    compositor->merge->merge(merge);

    int pixel_size = sprqi_pixel_size(target->format), scale = target->scale;
    uint8_t *pixels = target->pixels + (size_t)(y * scale - target->top) * target->pitch +
                      (size_t)(target->x_begin * scale * pixel_size);
    sprqi_output output = {pixels, target->pitch, pixel_size, target->x_end - target->x_begin,
                           count};
    if (scale > 1 || picture->wide_palette)
        compose_output_lines(compositor, picture, target, merge, output);
    else
        compositor->output->look_up(&compositor->palette, merge->indices + target->x_begin,
                                    SPRQI_MAX_WIDTH, &output);
}

static SPRQI_NOINLINE void compose_bands(sprqi_compositor *compositor, const sprqi_picture *picture,
                                         const sprqi_target *target, int first_line, int end_line) {
    sprqi_band band = {first_line, 0, first_line, end_line, picture->width};
    sprqi_merge_job merge;
    for (; band.first < end_line; band.first += band.count) {
        band.count = SPRQI_MIN(end_line - band.first, (int)SPRQI_BAND);
        sprqi_layer_lines(&picture->layers[0], &band, &compositor->strips[0], merge.layers[0]);
        if (picture->layer_count > 1)
            sprqi_layer_lines(&picture->layers[1], &band, &compositor->strips[1], merge.layers[1]);
        compose_band(compositor, picture, target, band.first, band.count, &merge);
    }
}

void sprqi_compose(sprqi_compositor *compositor, const sprqi_picture *picture,
                   const sprqi_target *target, int first_line, int end_line) {
    if (end_line - first_line > 1) {
        compose_bands(compositor, picture, target, first_line, end_line);
        return;
    }
    /* Most emulators call once a line, so that case sheds the loops. */
    sprqi_merge_job merge;
    merge.layers[0][0] =
        sprqi_layer_line(&picture->layers[0], first_line, picture->width, &compositor->strips[0]);
    if (picture->layer_count > 1)
        merge.layers[1][0] = sprqi_layer_line(&picture->layers[1], first_line, picture->width,
                                              &compositor->strips[1]);
    compose_band(compositor, picture, target, first_line, 1, &merge);
}
