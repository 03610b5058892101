/* Painting a grid point by point: scaling, rotation, Mode 7, displacement and mosaic.
 *
 * A row takes two passes, so that the first can use vectors: one finds each point's cell and its
 * place there, and the other loads the pixels. */
#include "compose/paint_grid.h"

/* The points of a walk from `first` up to `end`. */
typedef struct walk_span {
    int first, end;
} walk_span;

SPRQI_INLINE bool walk_confine(int64_t *at, int64_t size, bool wrap) {
    if (wrap)
        *at = sprqi_wrap(*at, size);
    return (uint64_t)*at < (uint64_t)size;
}

bool sprqi_walk_point(const sprqi_grid *grid, const sprqi_walk *walk, int x, uint32_t *point_x,
                      uint32_t *point_y) {
    int64_t across = (walk->x + walk->step_x * x) >> 16, down = (walk->y + walk->step_y * x) >> 16;
    if (walk->displacement) {
        across += walk->displacement[2 * x];
        down += walk->displacement[2 * x + 1];
    }
    if (!walk_confine(&across, (int64_t)grid->columns * grid->cell_width, grid->wrap_x))
        return false;
    if (walk->column_y)
        down += walk->column_y[(uint32_t)across / walk->column_width % walk->column_count];
    if (!walk_confine(&down, (int64_t)grid->rows * grid->cell_height, grid->wrap_y))
        return false;
    *point_x = (uint32_t)across;
    *point_y = (uint32_t)down;
    return true;
}

sprqi_spot sprqi_grid_spot(const sprqi_grid *grid, uint32_t x, uint32_t y) {
    uint32_t width = (uint32_t)grid->cell_width, height = (uint32_t)grid->cell_height;
    uint32_t cell = grid->cells[(size_t)(y / height) * grid->columns + x / width];
    sprqi_spot spot = {NULL, &grid->art->faces[cell & SPRQI_GRID_FACE], cell};
    x %= width;
    y %= height;
    if (grid->traits.ragged) {
        x -= spot.face->offset_x;
        y -= spot.face->offset_y + grid->cell_height - spot.face->height;
    }
    if (x < (uint32_t)spot.face->width && y < (uint32_t)spot.face->height)
        spot.pixel = grid->art->pixels + grid->art->offsets[cell & SPRQI_GRID_FACE] +
                     ((size_t)y * spot.face->width + x) * (spot.face->true_colour ? 4 : 1);
    return spot;
}

/* Narrows a span to the points where `at` + `step` * point lies from `least` up to `end`. */
static walk_span walk_narrow(walk_span span, int64_t at, int64_t step, int64_t least, int64_t end) {
    int64_t first = span.first, last = span.end - 1;
    if (step == 0) {
        last = at >= least && at < end ? last : -1;
    } else {
        int64_t entry = (step > 0 ? least : end - 1) - at, exit = (step > 0 ? end - 1 : least) - at;
        int64_t entered = -sprqi_floor_div(-entry, step), left = sprqi_floor_div(exit, step);
        first = SPRQI_MAX(first, entered);
        last = SPRQI_MIN(last, left);
    }
    span.first = first <= last ? (int)first : span.first;
    span.end = first <= last ? (int)last + 1 : span.first;
    return span;
}

/* The part of a span that is at least `margin` pixels inside the grid's edges, before displacement.
 */
static walk_span walk_inside(const sprqi_grid *grid, const sprqi_walk *walk, walk_span span,
                             int margin) {
    int64_t width = (int64_t)grid->columns * grid->cell_width,
            height = (int64_t)grid->rows * grid->cell_height;
    if (!grid->wrap_x)
        span = walk_narrow(span, walk->x, walk->step_x * walk->mosaic, margin * 65536LL,
                           (width - margin) * 65536);
    if (!grid->wrap_y && !walk->column_y)
        span = walk_narrow(span, walk->y, walk->step_y * walk->mosaic, margin * 65536LL,
                           (height - margin) * 65536);
    return span;
}

/* Describes one axis to the locate kernel, if that can follow it. */
static bool walk_shorten(int64_t at, int64_t step, int cells, int cell_size, int reach,
                         sprqi_axis *axis) {
    int64_t size = (int64_t)cells * cell_size;
    if (size > (reach > 0 ? 16384 : 32768) || reach > size || cells > 32767 || cell_size > 32767 ||
        (cells > 1 && (cell_size & (cell_size - 1)) != 0))
        return false;
    axis->size = (uint32_t)size << 16;
    axis->at = (uint32_t)sprqi_wrap(at, axis->size);
    axis->step = (uint32_t)sprqi_wrap(step < 0 ? step + axis->size : step, axis->size);
    axis->cell_bits = cells > 1 ? sprqi_lowest_bit((uint64_t)cell_size) : 15;
    return true;
}

/* Locates any points one at a time. Those outside the grid get the blank after its cells. */
static void walk_locate_slowly(const sprqi_grid *grid, const sprqi_walk *walk, int first, int end,
                               uint32_t *cells, uint32_t *pixels) {
    uint32_t width = (uint32_t)grid->cell_width, height = (uint32_t)grid->cell_height;
    for (int i = first; i < end; i++) {
        uint32_t x = 0, y = height * grid->rows;
        sprqi_walk_point(grid, walk, i * walk->mosaic, &x, &y);
        cells[i] = y / height * grid->columns + x / width;
        pixels[i] = y % height * width + x % width;
    }
}

static void walk_locate(sprqi_painter *painter, const sprqi_grid *grid, const sprqi_walk *walk,
                        walk_span span) {
    uint32_t *cells = painter->run_cells, *pixels = painter->run_pixels;
    walk_span fast = walk->reach > 0 ? walk_inside(grid, walk, span, walk->reach) : span;
    int64_t step_x = walk->step_x * walk->mosaic, step_y = walk->step_y * walk->mosaic;
    sprqi_short_walk brief;
    if (!walk->column_y && (walk->reach == 0 || walk->mosaic == 1) &&
        walk_shorten(walk->x + step_x * fast.first, step_x, grid->columns, grid->cell_width,
                     walk->reach, &brief.x) &&
        walk_shorten(walk->y + step_y * fast.first, step_y, grid->rows, grid->cell_height,
                     walk->reach, &brief.y)) {
        brief.columns = (unsigned)grid->columns;
        brief.cell_width = (unsigned)grid->cell_width;
        brief.displacement = walk->reach > 0 ? walk->displacement + 2 * fast.first : NULL;
        painter->kernels->locate(&brief, fast.end - fast.first, cells + fast.first,
                                 pixels + fast.first);
    } else {
        fast.end = fast.first;
    }
    walk_locate_slowly(grid, walk, span.first, fast.first, cells, pixels);
    walk_locate_slowly(grid, walk, fast.end, span.end, cells, pixels);
}

/* Each walk_load fills a row with a span's pixels, each at its point's number. */

static void walk_load_picture(const uint8_t *picture, const uint32_t *pixels, walk_span span,
                              bool true_colour, uint8_t *row) {
    if (true_colour) {
        for (size_t i = span.first; i < (size_t)span.end; i++)
            memcpy(row + 4 * i, picture + (size_t)4 * pixels[i], 4);
        return;
    }
    SPRQI_UNROLL
    for (size_t i = span.first; i < (size_t)span.end; i++)
        row[i] = picture[pixels[i]];
}

static void walk_load_plain(const sprqi_painter *painter, const sprqi_grid *grid, walk_span span,
                            uint8_t *row) {
    const uint32_t *cell_of = painter->run_cells, *pixel_of = painter->run_pixels;
    const uint32_t *cells = grid->cells, *offsets = grid->art->offsets;
    const uint8_t *art = grid->art->pixels;
    SPRQI_UNROLL
    for (size_t i = span.first; i < (size_t)span.end; i++)
        row[i] = art[offsets[cells[cell_of[i]]] + pixel_of[i]];
}

SPRQI_INLINE void walk_put(sprqi_strip row, size_t i, unsigned index, unsigned base) {
    base &= 0U - (index != 0);
    row.low[i] = (uint8_t)(index | base);
    row.high[i] = (uint8_t)(base >> 8);
}

static void walk_load_regular(const sprqi_painter *painter, const sprqi_grid *shared,
                              walk_span span, sprqi_strip row) {
    const uint32_t *cell_of = painter->run_cells, *pixel_of = painter->run_pixels;
    const sprqi_grid grid = *shared;
    const sprqi_art art = *grid.art;
    for (size_t i = span.first; i < (size_t)span.end; i++) {
        uint32_t cell = grid.cells[cell_of[i]], face = sprqi_grid_face(&grid, cell);
        walk_put(row, i, art.pixels[art.offsets[face] + pixel_of[i]],
                 sprqi_art_base(&art, face, sprqi_grid_palette(&grid, cell)));
    }
}

/* Any grid at all. One with true colour goes to `colours`, as sprq_rgba. */
static void walk_load_any(const sprqi_painter *painter, const sprqi_grid *grid,
                          const sprqi_walk *walk, walk_span span, sprqi_strip row,
                          uint8_t *colours) {
    for (int i = span.first; i < span.end; i++) {
        uint32_t x, y;
        sprqi_spot spot = {NULL, NULL, 0};
        if (sprqi_walk_point(grid, walk, i * walk->mosaic, &x, &y))
            spot = sprqi_grid_spot(grid, x, y);
        uint32_t face = sprqi_grid_face(grid, spot.cell);
        unsigned index = face && spot.pixel ? spot.pixel[0] : 0;
        unsigned base = sprqi_art_base(grid->art, face, sprqi_grid_palette(grid, spot.cell));
        uint8_t *colour = colours + (size_t)4 * i;
        if (!grid->traits.true_colour) {
            walk_put(row, i, index, base);
        } else if (face && spot.pixel && spot.face->true_colour) {
            memcpy(colour, spot.pixel, 4);
        } else if (index == 0) {
            memset(colour, 0, 4);
        } else {
            const uint8_t *held = (const uint8_t *)&painter->colours[base | index];
            for (int channel = 0; channel < 3; channel++)
                colour[channel] =
                    held[painter->format == SPRQ_PIXEL_BGRA32 ? 2 - channel : channel];
            colour[3] = 255;
        }
    }
}

/* Repeats each point's pixel in place, from the right, as far as column `right`. */
SPRQI_INLINE void walk_spread(uint8_t *row, size_t pixel_size, walk_span span, int mosaic,
                              int right) {
    for (int i = span.end - 1; i >= span.first; i--) {
        uint8_t pixel[4];
        memcpy(pixel, row + i * pixel_size, pixel_size);
        for (int x = i * mosaic; x < SPRQI_MIN((i + 1) * mosaic, right); x++)
            memcpy(row + x * pixel_size, pixel, pixel_size);
    }
}

void sprqi_paint_walk(sprqi_painter *painter, const sprqi_grid *grid, const sprqi_walk *walk,
                      const sprqi_area *clip, const sprqi_ink *ink) {
    int mosaic = walk->mosaic;
    walk_span span = {clip->left / mosaic, (clip->right - 1) / mosaic + 1};
    span = walk_inside(grid, walk, span, -walk->reach);
    if (span.first == span.end)
        return;

    sprqi_strip strip = painter->scratch;
    bool true_colour = grid->traits.true_colour;
    uint8_t *row = true_colour ? painter->run_colours : strip.low;
    sprqi_block block = {row, NULL, 0, painter->width, clip->bottom - clip->top, 0, true_colour};
    bool stays_inside = (grid->wrap_x && grid->wrap_y) || (walk->reach == 0 && !walk->column_y);
    uint32_t face = sprqi_grid_face(grid, grid->cells[0]);
    if (grid->columns == 1 && grid->rows == 1 && !grid->traits.ragged && stays_inside && face &&
        grid->art->faces[face].true_colour == true_colour) {
        sprqi_block picture =
            sprqi_art_block(grid->art, face, sprqi_grid_palette(grid, grid->cells[0]));
        walk_locate(painter, grid, walk, span);
        walk_load_picture(picture.pixels, painter->run_pixels, span, true_colour, row);
        block.base = picture.base;
    } else if (!sprqi_grid_is_regular(grid)) {
        walk_load_any(painter, grid, walk, span, strip, painter->run_colours);
        block.high = painter->wide && !true_colour ? strip.high : NULL;
    } else if (grid->traits.top_palette == 0 && !grid->traits.priority) {
        walk_locate(painter, grid, walk, span);
        walk_load_plain(painter, grid, span, row);
        block.base = sprqi_art_base(grid->art, 0, grid->palette);
    } else {
        walk_locate(painter, grid, walk, span);
        walk_load_regular(painter, grid, span, strip);
        block.high = painter->wide ? strip.high : NULL;
    }

    if (mosaic > 1 && true_colour)
        walk_spread(row, 4, span, mosaic, clip->right);
    if (mosaic > 1 && !true_colour)
        walk_spread(row, 1, span, mosaic, clip->right);
    if (mosaic > 1 && block.high)
        walk_spread(strip.high, 1, span, mosaic, clip->right);
    sprqi_area covered = {span.first * mosaic, clip->top, span.end * mosaic, clip->bottom};
    covered = sprqi_area_overlap(covered, *clip);
    sprqi_paint_block(painter, &block, 0, clip->top, &covered, ink);
}
