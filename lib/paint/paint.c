#include "paint/paint.h"

#include "base/memory.h"
#include "simd/vector.h"

enum {
    PAINT_MARGIN = 64,       /* left of a strip, for tiles that start off the screen */
    PAINT_LEAST_RUN = 2048,  /* so that a sprite's colours are looked up in one go */
    PAINT_BAND_BYTES = 24576 /* a band should stay in the first-level cache */
};

static void *paint_allocate(sprqi_painter *painter, size_t size) {
    return painter->blocks[painter->block_count++] = sprqi_alloc_aligned(size);
}

static sprqi_strip paint_allocate_strip(sprqi_painter *painter, int width) {
    /* An odd number of cache lines spreads a column over the cache's sets. */
    size_t pitch = (size_t)((width + SPRQI_PAINT_OVERRUN + 16 + 63) / 64 | 1) * 64;
    size_t size = PAINT_MARGIN + pitch * painter->most_rows;
    sprqi_strip strip = {.pitch = pitch};
    strip.low = (uint8_t *)paint_allocate(painter, size);
    strip.high = (uint8_t *)paint_allocate(painter, size);
    return strip.low && strip.high ? sprqi_strip_at(strip, PAINT_MARGIN, 0) : strip;
}

sprqi_painter *sprqi_painter_create(int width, int height, sprq_tier tier) {
    sprqi_painter *painter = (sprqi_painter *)sprqi_alloc_aligned(sizeof *painter);
    if (!painter)
        return NULL;
    painter->kernels = sprqi_paint_kernels_for(tier);
    painter->look_up = sprqi_look_up_kernel_for(tier);
    painter->look_up_wide = sprqi_look_up_wide_kernel_for(tier);
    painter->width = width;
    painter->most_rows = SPRQI_MIN(height, SPRQI_MAX(PAINT_BAND_BYTES / width / 16, 2) * 16);
    painter->run_size = SPRQI_MAX(width + SPRQI_PAINT_SLACK, PAINT_LEAST_RUN);

    size_t run = (size_t)painter->run_size + 2 * (SPRQI_PAINT_OVERRUN + SPRQI_PAINT_WIDEST_FETCHED);
    painter->colours =
        (sprqi_pixel *)paint_allocate(painter, SPRQI_PAINT_COLOURS * sizeof(sprqi_pixel));
    if (tier != SPRQ_TIER_AVX512) /* which looks all 256 colours up in registers */
        painter->pairs.pixels =
            (sprqi_pixel *)paint_allocate(painter, 256 * 256 * sizeof(sprqi_pixel));
    painter->canvas = paint_allocate_strip(painter, width);
    painter->scratch = paint_allocate_strip(painter, width + SPRQI_PAINT_SLACK);
    painter->staging = (uint8_t *)paint_allocate(painter, (size_t)width * 4 * painter->most_rows);
    painter->run_colours = (uint8_t *)paint_allocate(painter, run * 4);
    painter->run_bases[0] = (uint8_t *)paint_allocate(painter, run);
    painter->run_bases[1] = (uint8_t *)paint_allocate(painter, run);
    painter->run_numbers = (uint16_t *)paint_allocate(painter, run * sizeof(uint16_t));
    painter->run_cells = (uint32_t *)paint_allocate(painter, run * sizeof(uint32_t));
    painter->run_pixels = (uint32_t *)paint_allocate(painter, run * sizeof(uint32_t));
    painter->run_slices = (const uint8_t **)paint_allocate(painter, run / 8 * sizeof(uint8_t *));
    for (int i = 0; i < painter->block_count; i++) {
        if (!painter->blocks[i]) {
            sprqi_painter_destroy(painter);
            return NULL;
        }
    }
    return painter;
}

void sprqi_painter_destroy(sprqi_painter *painter) {
    for (int i = 0; painter && i < painter->block_count; i++)
        sprqi_free_aligned(painter->blocks[i]);
    sprqi_free_aligned(painter);
}

void sprqi_paint_use(sprqi_painter *painter, sprq_pixel_format format, int colours) {
    painter->format = format;
    painter->wide = colours > 256;
    painter->palette.entries = SPRQI_MIN(colours, 256);
}

void sprqi_paint_set_colour_zero(sprqi_painter *painter, sprq_rgba colour) {
    sprqi_pixel pixel = sprqi_pixel_encode(painter->format, colour, 0, 0);
    if (pixel != painter->colours[0]) /* a fresh store would stall the next load of the palette */
        sprqi_palette_set(&painter->palette, 0, painter->colours[0] = pixel);
    painter->palette.has_alpha = colour.a == 0;
}

void sprqi_paint_set_colours(sprqi_painter *painter, int first, const sprq_rgba *colours,
                             int count) {
    const sprq_rgba clear = {0, 0, 0, 0};
    painter->pairs.demand = 0;
    painter->pairs.filled = false;
    for (int number = first; number < first + count; number++) {
        sprq_rgba colour = colours[number - first];
        colour.a = 255;
        sprqi_pixel pixel = sprqi_pixel_encode(painter->format, colour, number, number);
        painter->colours[number] = pixel;
        if (number < 256)
            sprqi_palette_set(&painter->palette, number, pixel);
        if (number == 0)
            painter->backdrop = colours[0].a == 0 ? clear : colour;
    }
}

void sprqi_paint_begin(sprqi_painter *painter, int top, const sprqi_output *output) {
    painter->top = top;
    painter->output = painter->target = *output;
    painter->cleared = painter->looked_up = 0;
    painter->blending = false;
    if (painter->format == SPRQ_PIXEL_RGBA32 && output->pixel_size != 4) {
        painter->target.pixels = painter->staging;
        painter->target.pitch = (size_t)output->width * 4;
        painter->target.pixel_size = 4;
    }
}

void sprqi_paint_clear_rest(sprqi_painter *painter) {
    if (painter->cleared == painter->output.rows)
        return;
    sprqi_strip rest = sprqi_strip_at(painter->canvas, 0, painter->cleared);
    size_t size = (painter->output.rows - painter->cleared) * rest.pitch;
    memset(rest.low, 0, size);
    if (painter->wide)
        memset(rest.high, 0, size);
    painter->cleared = painter->output.rows;
}

void sprqi_paint_look_up(sprqi_painter *painter, const sprqi_block *block,
                         const sprqi_output *output) {
    if (output->pixel_size > 1 && !block->high && block->base == 0) {
        painter->look_up(&painter->palette, block->pixels, block->pitch, output);
        return;
    }
    sprqi_block from = *block;
    sprqi_output to = {.pixels = output->pixels,
                       .pitch = output->pitch,
                       .pixel_size = output->pixel_size,
                       .width = output->width,
                       .rows = 1};
    from.width = to.width;
    for (int row = 0; row < output->rows; row++, to.pixels += to.pitch) {
        if (to.pixel_size == 1) { /* the output is the numbers themselves */
            memcpy(to.pixels, from.pixels, (size_t)to.width);
        } else {
            painter->kernels->widen(&from, painter->run_numbers);
            painter->look_up_wide(painter->colours, painter->run_numbers, &to);
        }
        from.pixels += from.pitch;
        from.high = from.high ? from.high + from.pitch : NULL;
    }
}

void sprqi_paint_resolve(sprqi_painter *painter, int end) {
    sprqi_paint_clear_rest(painter);
    sprqi_paint_set_colour_zero(painter, painter->backdrop);
    sprqi_strip from =
        sprqi_strip_at(sprqi_paint_planes(painter, painter->canvas), 0, painter->looked_up);
    const sprqi_output *target = &painter->target;
    sprqi_output to = {.pixels = target->pixels + painter->looked_up * target->pitch,
                       .pitch = target->pitch,
                       .pixel_size = target->pixel_size,
                       .width = target->width,
                       .rows = end - painter->looked_up};
    sprqi_block block = sprqi_strip_block(from, to.width, to.rows);
    sprqi_paint_look_up(painter, &block, &to);
    painter->looked_up = end;
}

static void paint_unpremultiply(uint8_t *pixel, int width) {
    for (; width > 0; width--, pixel += 4) {
        unsigned alpha = pixel[3];
        if (alpha != 0 && alpha != 255)
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)SPRQI_MIN((pixel[i] * 255 + alpha / 2) / alpha, 255);
    }
}

void sprqi_paint_finish(sprqi_painter *painter, int bottom) {
    int row = painter->blending ? 0 : painter->looked_up, end = bottom - painter->top;
    if (painter->looked_up < end)
        sprqi_paint_resolve(painter, end);
    const sprqi_output *target = &painter->target, *output = &painter->output;
    for (; row < end; row++) {
        uint8_t *colours = target->pixels + row * target->pitch;
        if (target->pixels != output->pixels)
            painter->kernels->pack_rgb565(colours, output->width,
                                          output->pixels + row * output->pitch);
        else if (painter->blending && painter->backdrop.a == 0)
            paint_unpremultiply(colours, output->width);
    }
}
