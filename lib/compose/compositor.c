#include "compose/compositor.h"

#include "base/pixels.h"

void sprqi_compositor_set_tier(sprqi_compositor *compositor, sprq_tier tier) {
    compositor->strips[0].kernels = compositor->strips[1].kernels = sprqi_expand_kernels_for(tier);
    compositor->strips[0].inset = &compositor->inset_strips;
    compositor->merge = sprqi_merge_kernels_for(tier);
    compositor->output = sprqi_output_kernels_for(tier);
    compositor->enlarge = sprqi_enlarge_kernel_for(tier);
    compositor->sprites[0] = sprqi_packed_sprite_kernels_for(tier);
    compositor->sprites[1] = sprqi_planar_sprite_kernels_for(tier);
}

SPRQI_INLINE uint8_t *compose_sprite_line(sprqi_compositor *compositor, int line_in_band) {
    return (uint8_t *)compositor->sprite_strip + line_in_band * SPRQI_SPRITE_PITCH + SPRQI_MARGIN;
}

SPRQI_INLINE bool compose_draw_sprites(sprqi_compositor *compositor, const sprqi_set *lines, int y,
                                       int count, int line_in_band) {
    const sprqi_sprite_job *job = &compositor->sprite_job;
    const sprqi_sprite_kernels *kernels = compositor->sprites[job->tiles->planar];
    return (count == 1 ? kernels->line : kernels->band)(
        job, lines, y, count, compose_sprite_line(compositor, line_in_band));
}

/* A sprite that the budget cuts short is its line's last, so it is drawn before the others. */
static void compose_draw_cut(sprqi_compositor *compositor, int y, int line_in_band) {
    sprqi_cut cut = compositor->plan.cuts[y];
    if (cut.cells > 0)
        sprqi_sprite_draw_cells(&compositor->sprite_job, &compositor->plan.sprites[cut.sprite],
                                cut.cells, y, compose_sprite_line(compositor, line_in_band));
}

/* Draws the first sprite alone, and finds the first pixel at which it and the layer are opaque. */
static void compose_watch(sprqi_compositor *compositor, const sprqi_picture *picture,
                          const sprqi_target *target, int y, const uint8_t *layer) {
    static const sprqi_set alone = {{1, 0}};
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
        sprqi_set shown = sprqi_set_without(
            plan->limits_lifted ? plan->unlimited[y] : plan->drawn[y], compositor->hidden);
        if (plan->cuts[y].cells == 0 && memcmp(&shown, &plan->drawn[y], sizeof shown) == 0)
            continue;
        memset(compose_sprite_line(compositor, i), 0, (size_t)plan->width);
        if (!plan->limits_lifted && !sprqi_set_has(compositor->hidden, plan->cuts[y].sprite))
            compose_draw_cut(compositor, y, i);
        compose_draw_sprites(compositor, &shown, y, 1, i);
    }
}

SPRQI_INLINE void compose_sprites(sprqi_compositor *compositor, const sprqi_picture *picture,
                                  const sprqi_target *target, int y, int count,
                                  sprqi_lines layer_lines) {
    const sprqi_set *lines = &compositor->plan.drawn[y];
    sprqi_sprite_job *job = &compositor->sprite_job;
    if (job->tiles != picture->sprite_tiles || job->width != picture->width)
        sprqi_sprite_job_init(job, &compositor->plan, picture);
    for (int i = 0; picture->watch_first_sprite && i < count && compositor->hit_line < 0; i++)
        if (sprqi_set_has(lines[i], 0))
            compose_watch(compositor, picture, target, y + i, layer_lines[i]);

    for (int i = 0; (compositor->plan.all_flags & SPRQI_LINE_CUT) && i < count; i++)
        compose_draw_cut(compositor, y + i, i);
    if (count > 1 || !sprqi_set_is_empty(*lines))
        compositor->sprites_met |= compose_draw_sprites(compositor, lines, y, count, 0);
    if (compositor->plan.limits_lifted || !sprqi_set_is_empty(compositor->hidden))
        compose_redraw_sprites(compositor, y, count);
    for (int i = 0; picture->hide_sprites_left && i < count; i++)
        memset(compose_sprite_line(compositor, i), 0, 8);
}

/* The lines that need more than one lookup: those with a wide palette, or to be enlarged. */
static void compose_output_lines(sprqi_compositor *compositor, const sprqi_picture *picture,
                                 const sprqi_target *target, sprqi_lines palette_tags,
                                 sprqi_output output) {
    int scale = target->scale, x = target->x_begin, width = output.width;
    if (compositor->zoom.scale != scale || compositor->zoom.pixel_size != output.pixel_size)
        sprqi_zoom_init(&compositor->zoom, scale, output.pixel_size);
    for (int i = 0; i < output.rows; i++, output.pixels += output.pitch * scale) {
        sprqi_output line = {scale == 1 ? output.pixels : (uint8_t *)compositor->unscaled, 0,
                             output.pixel_size, width, 1};
        sprqi_output square = {output.pixels, output.pitch, output.pixel_size, width * scale,
                               scale};
        const uint16_t *wide = compositor->wide_indices + x;
        if (picture->wide_palette)
            compositor->merge->widen(compositor->indices[i], palette_tags[i], picture->width,
                                     compositor->wide_indices);
        if (picture->wide_palette && scale == 2 && output.pixel_size == 4) {
            compositor->output->look_up_doubled(picture->wide_palette, wide, width, &square);
            continue;
        }
        if (picture->wide_palette)
            compositor->output->look_up_wide(picture->wide_palette, wide, &line);
        else
            compositor->output->look_up(&compositor->palette, compositor->indices[i] + x, 0, &line);
        if (scale > 1)
            compositor->enlarge(&compositor->zoom, line.pixels, width, &square);
    }
}

/* Whole lines of one layer, in one byte a pixel. */
SPRQI_INLINE bool compose_can_skip_indices(const sprqi_compositor *compositor,
                                           const sprqi_picture *picture, int scale,
                                           const sprqi_output *output) {
    return output->pixel_size == 1 && picture->layer_count == 1 && scale == 1 &&
           output->width == picture->width && output->width % 64 == 0 &&
           compositor->palette.entries <= SPRQI_MERGE_CODES && compositor->merge->to_codes;
}

/* The stages after the layers are expanded, for `count` lines from `y`. */
SPRQI_INLINE void compose_band(sprqi_compositor *compositor, const sprqi_picture *picture,
                               const sprqi_target *target, int y, int count,
                               const sprqi_lines *layers) {
    if (picture->sprite_tiles)
        compose_sprites(compositor, picture, target, y, count, layers[0]);

    int pixel_size = sprqi_pixel_size(target->format), scale = target->scale;
    uint8_t *pixels = target->pixels + (size_t)(y * scale - target->top) * target->pitch +
                      (size_t)(target->x_begin * scale * pixel_size);
    sprqi_output output = {pixels, target->pitch, pixel_size, target->x_end - target->x_begin,
                           count};
    sprqi_merge_job merge = {&picture->merge,
                             picture->wide_palette ? 1 : picture->layer_count,
                             {layers[0], layers[1]},
                             compose_sprite_line(compositor, 0)};
    if (compose_can_skip_indices(compositor, picture, scale, &output)) {
        compositor->merge->to_codes(&merge, &compositor->palette, &output);
        return;
    }
    sprqi_output indices = {(uint8_t *)compositor->indices, SPRQI_MAX_WIDTH, 1, picture->width,
                            count};
    compositor->merge->merge(&merge, &indices);
    if (scale > 1 || picture->wide_palette)
        compose_output_lines(compositor, picture, target, layers[1], output);
    else
        compositor->output->look_up(&compositor->palette, indices.pixels + target->x_begin,
                                    indices.pitch, &output);
}

static SPRQI_NOINLINE void compose_bands(sprqi_compositor *compositor, const sprqi_picture *picture,
                                         const sprqi_target *target, int first_line, int end_line) {
    sprqi_band band = {first_line, 0, first_line, end_line, picture->width};
    for (; band.first < end_line; band.first += band.count) {
        band.count = SPRQI_MIN(end_line - band.first, (int)SPRQI_BAND);
        sprqi_lines layers[2];
        layers[0] = layers[1] =
            sprqi_layer_lines(&picture->layers[0], &band, &compositor->strips[0]);
        if (picture->layer_count > 1)
            layers[1] = sprqi_layer_lines(&picture->layers[1], &band, &compositor->strips[1]);
        compose_band(compositor, picture, target, band.first, band.count, layers);
    }
}

void sprqi_compose(sprqi_compositor *compositor, const sprqi_picture *picture,
                   const sprqi_target *target, int first_line, int end_line) {
    if (end_line - first_line > 1) {
        compose_bands(compositor, picture, target, first_line, end_line);
        return;
    }
    /* Most emulators call once a line, so that case sheds the loops. */
    const uint8_t *lines[2];
    const sprqi_lines layers[2] = {&lines[0], &lines[1]};
    lines[0] = lines[1] =
        sprqi_layer_line(&picture->layers[0], first_line, picture->width, &compositor->strips[0]);
    if (picture->layer_count > 1)
        lines[1] = sprqi_layer_line(&picture->layers[1], first_line, picture->width,
                                    &compositor->strips[1]);
    compose_band(compositor, picture, target, first_line, 1, layers);
}
