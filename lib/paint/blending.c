/* Painting in colour: whatever blends, is tinted or has true colour, and all that follows it. */
#include "paint/paint.h"

static const sprq_rgba blending_clear = {0, 0, 0, 0};

static sprqi_blend_source blending_source(const sprqi_painter *painter, const sprqi_block *block,
                                          const sprqi_blend_mode *mode) {
    bool bgra = painter->format == SPRQ_PIXEL_BGRA32;
    sprqi_blend_source source = {.pixels = block->pixels,
                                 .pitch = block->pitch,
                                 .swap = bgra && block->true_colour,
                                 .binary = !block->true_colour,
                                 .mode = *mode};
    if (bgra) {
        source.mode.tint.r = mode->tint.b;
        source.mode.tint.b = mode->tint.r;
    }
    return source;
}

/* Blends a block of indices, in as few lookups as run_colours allows. */
static void blending_indices(sprqi_painter *painter, sprqi_block block, sprqi_blend_source source,
                             sprqi_output to) {
    /* Narrow rows that lie close are looked up as one, gaps and all, to fill whole vectors. */
    bool joined = block.pitch <= (size_t)block.width * 2 && block.width < 64;
    size_t stride = joined || block.pitch == 0 ? block.pitch : (size_t)(block.width + 15) / 16 * 16;
    int at_once = stride == 0 ? block.rows : SPRQI_MAX(painter->run_size / (int)stride, 1);
    source.pixels = painter->run_colours;
    source.pitch = stride * 4;
    for (int done = 0; done < block.rows; done += at_once) {
        sprqi_output part = to;
        part.pixels += done * to.pitch;
        part.rows = SPRQI_MIN(block.rows - done, at_once);
        sprqi_output run = {.pixels = painter->run_colours,
                            .pitch = source.pitch,
                            .pixel_size = 4,
                            .width = to.width,
                            .rows = part.rows};
        if (stride == block.pitch) {
            run.width += (part.rows - 1) * (int)stride;
            run.rows = 1;
        }

        sprqi_paint_look_up(painter, &block, &run);
        painter->kernels->blend(&source, &part);
        block.pixels += part.rows * block.pitch;
        block.high = block.high ? block.high + part.rows * block.pitch : NULL;
    }
}

static void blending_fill_pairs(sprqi_painter *painter, sprqi_blend_source source) {
    int count = painter->palette.entries;
    sprqi_output row = {.pixels = (uint8_t *)painter->pairs.pixels,
                        .pitch = 256 * sizeof(sprqi_pixel),
                        .pixel_size = 4,
                        .width = count,
                        .rows = 1};
    sprqi_pixel *front = (sprqi_pixel *)painter->run_colours;
    source.pixels = painter->run_colours;
    sprqi_paint_set_colour_zero(painter, painter->backdrop);
    for (int number = 0; number < count; number++, row.pixels += row.pitch) {
        sprqi_pixel colour = number ? painter->colours[number] : 0;
        for (int x = 0; x < count; x += 8)
            for (int i = 0; i < 8; i++)
                (front + x)[i] = colour;
        memcpy(row.pixels, painter->colours, count * sizeof(sprqi_pixel));
        painter->kernels->blend(&source, &row);
    }
    sprqi_paint_set_colour_zero(painter, blending_clear);
    painter->pairs.filled = true;
}

/* Says whether the pair table is ready for a block. It is filled only after many times its size has
 * been blended without it, so colours that keep changing lose little. */
static bool blending_has_pairs(sprqi_painter *painter, const sprqi_block *block,
                               const sprqi_blend_source *source) {
    sprqi_pair_table *pairs = &painter->pairs;

    if (pairs->mode.blend != source->mode.blend ||
        memcmp(&pairs->mode.tint, &source->mode.tint, sizeof(sprq_rgba)) != 0) {
        pairs->mode = source->mode;
        pairs->demand = 0;
        pairs->filled = false;
    }
    if (!pairs->filled &&
        pairs->demand / 8 >= (size_t)painter->palette.entries * painter->palette.entries)
        blending_fill_pairs(painter, *source);
    pairs->demand += (size_t)block->width * block->rows;
    return pairs->filled;
}

/* Looks up a block as wide as the screen together with the canvas behind it. */
static void blending_pairs(sprqi_painter *painter, const sprqi_block *block, sprqi_output to) {
    to.rows = 1;
    for (int row = 0; row < block->rows; row++, to.pixels += to.pitch) {
        const uint8_t *back = sprqi_strip_at(painter->canvas, 0, painter->looked_up++).low;
        painter->kernels->pair(block->pixels + row * block->pitch, back, to.width,
                               painter->run_numbers);
        painter->look_up_wide(painter->pairs.pixels, painter->run_numbers, &to);
    }
}

void sprqi_paint_blend(sprqi_painter *painter, const sprqi_block *block, int x, int y,
                       const sprqi_blend_mode *mode) {
    int row = y - painter->top;
    sprqi_blend_source source = blending_source(painter, block, mode);
    sprqi_output to = painter->target;
    to.pixels += row * to.pitch + (size_t)x * 4;
    to.width = block->width;
    to.rows = block->rows;
    if (!painter->blending) {
        sprqi_paint_clear_rest(painter);
        sprqi_paint_set_colour_zero(painter, blending_clear);
        painter->blending = true;
    }
    bool paired = painter->pairs.pixels && !painter->wide && !block->true_colour &&
                  block->base == 0 && row >= painter->looked_up && block->width == painter->width &&
                  blending_has_pairs(painter, block, &source);
    /* The rows under a paired block are left, since the next line of its layer may follow. */
    int needed = paired ? row : painter->output.rows;
    if (painter->looked_up < needed) {
        sprqi_paint_resolve(painter, needed);
        sprqi_paint_set_colour_zero(painter, blending_clear);
    }
    if (paired)
        blending_pairs(painter, block, to);
    else if (block->true_colour)
        painter->kernels->blend(&source, &to);
    else
        blending_indices(painter, *block, source, to);
}

void sprqi_paint_fill(sprqi_painter *painter, sprq_rgba colour, const sprqi_area *area,
                      const sprqi_blend_mode *mode) {
    sprqi_strip one_row = {.low = painter->run_colours, .pitch = 0};
    sprqi_block block =
        sprqi_strip_block(one_row, area->right - area->left, area->bottom - area->top);
    block.true_colour = true;
    for (int x = 0; x < block.width; x++)
        memcpy(painter->run_colours + 4 * x, &colour, sizeof colour);
    sprqi_paint_block(painter, block, area->left, area->top, area, mode);
}
