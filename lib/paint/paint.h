/* The compositor's back-to-front half: painting a band of lines.
 *
 * A band starts as a strip of colour numbers, a byte to a pixel if they fit, and its colours are
 * looked up once, at the end. The first thing that blends or is in true colour makes that happen
 * early, and whatever follows is blended into the output. */
#ifndef SPRQI_PAINT_H
#define SPRQI_PAINT_H

#include "paint/atlas.h"

/* How much wider than the screen a scratch strip is, so that one can serve many scrolls. */
enum { SPRQI_PAINT_SLACK = 192 };
/* Cells that are wider than this fill vectors well enough as blocks. */
enum { SPRQI_PAINT_WIDEST_FETCHED = 64 };

/* The pixels from (left, top) up to but not including (right, bottom). */
typedef struct sprqi_area {
    int left, top, right, bottom;
} sprqi_area;

/* Every blend of one of the first 256 colours over another, so that two layers take one lookup. */
typedef struct sprqi_pair_table {
    sprqi_pixel *pixels; /* by 256 * front + back; NULL on tiers that blend faster without */
    sprqi_blend_mode mode;
    size_t demand; /* the pixels blended in that mode since it or a colour changed */
    bool filled;
} sprqi_pair_table;

typedef struct sprqi_painter {
    sprqi_palette palette; /* the first 256 of `colours` */
    sprqi_pixel *colours;
    sprq_pixel_format format; /* of both */
    sprq_rgba backdrop;
    bool wide;         /* colour numbers pass 255 */
    sprqi_atlas atlas; /* the stage's, with the own_bases of this frame */
    uint16_t own_bases[SPRQI_OWN_PALETTES];

    const sprqi_paint_kernels *kernels;
    sprqi_look_up_kernel *look_up;
    sprqi_look_up_wide_kernel *look_up_wide;
    int width, most_rows;

    sprqi_output output; /* the band's part of the caller's image */
    sprqi_output target; /* where its colours go: the same, or `staging` */
    int top;
    int cleared, looked_up; /* the rows of `canvas` that hold numbers, and that have been output */
    bool blending;          /* the canvas is finished, and things are painted on the target */
    sprqi_pair_table pairs;

    sprqi_strip canvas, scratch;
    uint8_t *staging; /* 32-bit rows, for blending when the output is narrower */
    int run_size;     /* the pixels that each of the rest has room for */
    uint8_t *run_colours, *run_bases[2];
    uint16_t *run_numbers;
    uint32_t *run_cells, *run_pixels;
    const uint8_t **run_slices;
    void *blocks[16];
    int block_count;
} sprqi_painter;

/* Returns NULL if memory runs out. `tier` is one that sprqi_tier_resolve gave. */
SPRQI_PRIVATE sprqi_painter *sprqi_painter_create(int width, int height, sprq_tier tier);
SPRQI_PRIVATE void sprqi_painter_destroy(sprqi_painter *painter);

/* Says how colours are held, and how many will be used. They must then all be set. Blending needs a
 * 32-bit format, and with RGBA32 the output may still be RGB565. */
SPRQI_PRIVATE void sprqi_paint_use(sprqi_painter *painter, sprq_pixel_format format, int colours);
/* Colour 0 is the backdrop, which is clear if its alpha is 0. Every other colour is opaque. */
SPRQI_PRIVATE void sprqi_paint_set_colours(sprqi_painter *painter, int first,
                                           const sprq_rgba *colours, int count);

/* Starts a band of at most `most_rows`, whose first row is line `top` of the screen. */
SPRQI_PRIVATE void sprqi_paint_begin(sprqi_painter *painter, int top, const sprqi_output *output);
/* Outputs the lines above `bottom`. Unless the band blends, colours may change between calls. */
SPRQI_PRIVATE void sprqi_paint_finish(sprqi_painter *painter, int bottom);

/* Blends a block that lies within the band, with its corner at (x, y). */
SPRQI_PRIVATE void sprqi_paint_blend(sprqi_painter *painter, const sprqi_block *block, int x, int y,
                                     const sprqi_blend_mode *mode);
SPRQI_PRIVATE void sprqi_paint_fill(sprqi_painter *painter, sprq_rgba colour,
                                    const sprqi_area *area, const sprqi_blend_mode *mode);

/* Gives the target the colours of the canvas, down to row `end`. */
SPRQI_PRIVATE void sprqi_paint_resolve(sprqi_painter *painter, int end);
/* Fills an output with the colours of indices. Colour 0 is whatever it was last set to. */
SPRQI_PRIVATE void sprqi_paint_look_up(sprqi_painter *painter, const sprqi_block *block,
                                       const sprqi_output *output);
SPRQI_PRIVATE void sprqi_paint_set_colour_zero(sprqi_painter *painter, sprq_rgba colour);

/* Clears the rows of the canvas that nothing has painted yet. */
SPRQI_PRIVATE void sprqi_paint_clear_rest(sprqi_painter *painter);

/* A strip with only the planes that are in use. */
SPRQI_INLINE sprqi_strip sprqi_paint_planes(const sprqi_painter *painter, sprqi_strip strip) {
    strip.high = painter->wide ? strip.high : NULL;
    return strip;
}

/* The smallest area that holds both. */
SPRQI_INLINE sprqi_area sprqi_area_union(sprqi_area a, sprqi_area b) {
    sprqi_area either = {.left = SPRQI_MIN(a.left, b.left),
                         .top = SPRQI_MIN(a.top, b.top),
                         .right = SPRQI_MAX(a.right, b.right),
                         .bottom = SPRQI_MAX(a.bottom, b.bottom)};
    return either;
}

SPRQI_INLINE sprqi_area sprqi_area_overlap(sprqi_area a, sprqi_area b) {
    sprqi_area both = {.left = SPRQI_MAX(a.left, b.left),
                       .top = SPRQI_MAX(a.top, b.top),
                       .right = SPRQI_MIN(a.right, b.right),
                       .bottom = SPRQI_MIN(a.bottom, b.bottom)};
    return both;
}

SPRQI_INLINE bool sprqi_area_is_empty(sprqi_area area) {
    return area.left >= area.right || area.top >= area.bottom;
}

/* Paints a block whose corner is at (x, y). Every clip lies within the band. */
SPRQI_INLINE void sprqi_paint_block(sprqi_painter *painter, sprqi_block block, int x, int y,
                                    const sprqi_area *clip, const sprqi_blend_mode *mode) {
    sprqi_area whole = {.left = x, .top = y, .right = x + block.width, .bottom = y + block.rows};
    sprqi_area area = sprqi_area_overlap(whole, *clip);
    if (sprqi_area_is_empty(area))
        return;
    size_t skipped =
        (area.top - y) * block.pitch + (size_t)(area.left - x) * (block.true_colour ? 4 : 1);
    sprqi_block part = {.pixels = block.pixels + skipped,
                        .high = block.high ? block.high + skipped : NULL,
                        .pitch = block.pitch,
                        .width = area.right - area.left,
                        .rows = area.bottom - area.top,
                        .base = block.base,
                        .true_colour = block.true_colour};
    if (painter->blending || block.true_colour || !sprqi_blend_is_plain(mode)) {
        sprqi_paint_blend(painter, &part, area.left, area.top, mode);
        return;
    }
    if (painter->cleared < painter->output.rows)
        sprqi_paint_clear_rest(painter);
    sprqi_strip to = sprqi_strip_at(sprqi_paint_planes(painter, painter->canvas), area.left,
                                    area.top - painter->top);
    painter->kernels->blit(&part, &to);
}

#endif
