/* Painting a grid point by point: scaling, rotation, Mode 7, displacement and mosaic.
 *
 * A row takes two passes, so that the first can use vectors: one finds each point's cell and its
 * place there, and the other loads the pixels. */
#include "paint/grid.h"

#include <stdlib.h>

/* The points of a walk from `first` up to `end`. */
typedef struct walk_span {
    int first, end;
} walk_span;

SPRQI_INLINE bool walk_confine(int64_t *at, int64_t size, bool wrap) {
    if (wrap)
        *at = sprqi_wrap(*at, size);
    return (uint64_t)*at < (uint64_t)size;
}

SPRQI_INLINE bool walk_point(const sprqi_grid *grid, const sprqi_walk *walk, int x,
                             uint32_t *point_x, uint32_t *point_y) {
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

bool sprqi_walk_point(const sprqi_grid *grid, const sprqi_walk *walk, int x, uint32_t *point_x,
                      uint32_t *point_y) {
    return walk_point(grid, walk, x, point_x, point_y);
}

sprqi_cell_view sprqi_grid_cell_at(const sprqi_grid *grid, uint32_t x, uint32_t y) {
    uint32_t width = (uint32_t)grid->cell_width, height = (uint32_t)grid->cell_height;
    uint32_t column = x / width, row = y / height,
             cell = grid->cells[(size_t)row * grid->columns + column];
    uint32_t surface = cell & SPRQI_GRID_SURFACE, left = column * width, top = row * height;
    sprqi_cell_view view = {
        .left = left,
        .top = top,
        .cell = cell,
        .surface_left = left,
        .surface_top = top,
        .surface = sprqi_atlas_block(grid->atlas, surface, sprqi_grid_palette(grid, cell))};
    if (grid->traits.ragged) {
        view.surface_left += grid->atlas->surfaces[surface].offset_x;
        view.surface_top +=
            grid->atlas->surfaces[surface].offset_y + grid->cell_height - view.surface.rows;
    }
    return view;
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

/* The part of a span that is `margin` pixels or more inside the grid, before displacement. */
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
        (cells > 1 && cell_size == 1))
        return false;
    axis->size = (uint32_t)size << 16;
    axis->at = (uint32_t)sprqi_wrap(at, axis->size);
    axis->step = (uint32_t)sprqi_wrap(step < 0 ? step + axis->size : step, axis->size);
    axis->cell_size = (uint32_t)cell_size;
    for (axis->shift = 1; cells > 1 && cell_size > 1 << axis->shift;)
        axis->shift++;
    axis->reciprocal = cells > 1 ? ((1U << (15 + axis->shift)) + cell_size - 1) / cell_size : 0;
    return true;
}

/* Locates the points of a span that the kernel can follow, and returns which those are. */
static walk_span walk_locate(sprqi_painter *painter, const sprqi_grid *grid, const sprqi_walk *walk,
                             walk_span span) {
    walk_span fast = walk->reach > 0 ? walk_inside(grid, walk, span, walk->reach) : span;
    int64_t step_x = walk->step_x * walk->mosaic, step_y = walk->step_y * walk->mosaic;
    sprqi_short_walk short_walk;
    if (walk->column_y || (walk->reach > 0 && walk->mosaic > 1) ||
        !walk_shorten(walk->x + step_x * fast.first, step_x, grid->columns, grid->cell_width,
                      walk->reach, &short_walk.x) ||
        !walk_shorten(walk->y + step_y * fast.first, step_y, grid->rows, grid->cell_height,
                      walk->reach, &short_walk.y)) {
        fast.end = fast.first;
        return fast;
    }
    short_walk.columns = (unsigned)grid->columns;
    short_walk.displacement = walk->reach > 0 ? walk->displacement + 2 * fast.first : NULL;
    painter->kernels->locate(&short_walk, fast.end - fast.first, painter->run_cells + fast.first,
                             painter->run_pixels + fast.first);
    return fast;
}

/* Each walk_load fills a row with a span's pixels, each at its point's number. */

/* Where the pixels of located points are. The depth is the number of lookups from a cell to its
 * surface's offset: 0 for a single picture, 1 through `starts`, or 2 through `offsets` as well. */
typedef struct walk_places {
    const uint8_t *atlas;
    const uint32_t *pixels, *cells, *starts, *offsets;
} walk_places;

SPRQI_INLINE uint8_t walk_index_at(walk_places places, int depth, size_t i) {
    uint32_t start = depth == 0 ? 0 : places.starts[places.cells[i]];
    return places.atlas[(depth == 2 ? places.offsets[start] : start) + places.pixels[i]];
}

/* Loads and stores are what limit this, so it stores eight indices at once. */
SPRQI_INLINE void walk_load_indices(walk_places places, int depth, walk_span span, uint8_t *row) {
    size_t i = (size_t)span.first;
    for (; i + 8 <= (size_t)span.end; i += 8) {
        uint64_t word = 0;
        SPRQI_UNROLL
        for (int byte = 0; byte < 8; byte++)
            word |= (uint64_t)walk_index_at(places, depth, i + byte)
                    << 8 * (sprqi_host_is_big_endian() ? 7 - byte : byte);
        memcpy(row + i, &word, sizeof word);
    }
    for (; i < (size_t)span.end; i++)
        row[i] = walk_index_at(places, depth, i);
}

static void walk_load_picture(const uint8_t *picture, const uint32_t *pixels, size_t pixel_size,
                              bool true_colour, walk_span span, uint8_t *row) {
    walk_places places = {.atlas = picture, .pixels = pixels};
    if (!true_colour)
        walk_load_indices(places, 0, span, row);
    for (size_t i = span.first; true_colour && i < (size_t)span.end; i++)
        memcpy(row + 4 * i, picture + pixel_size * pixels[i], 4);
}

static void walk_load_plain(const sprqi_painter *painter, const sprqi_grid *grid, walk_span span,
                            uint8_t *row) {
    walk_places places = {.atlas = grid->atlas->pixels,
                          .pixels = painter->run_pixels,
                          .cells = painter->run_cells,
                          .starts = grid->starts,
                          .offsets = grid->atlas->offsets};
    if (grid->starts && !grid->traits.animated) {
        walk_load_indices(places, 1, span, row);
    } else {
        places.starts = grid->cells;
        walk_load_indices(places, 2, span, row);
    }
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
    const sprqi_atlas atlas = *grid.atlas;
    uint8_t *colours = painter->run_colours;
    for (size_t i = span.first; i < (size_t)span.end; i++) {
        uint32_t cell = grid.cells[cell_of[i]], surface = sprqi_grid_surface(&grid, cell);
        const uint8_t *pixels = atlas.pixels + atlas.offsets[surface];
        if (grid.traits.true_colour)
            memcpy(colours + 4 * i, pixels + (size_t)4 * pixel_of[i], 4);
        else
            walk_put(row, i, pixels[pixel_of[i]],
                     sprqi_atlas_base(&atlas, surface, sprqi_grid_palette(&grid, cell)));
    }
}

/* A pixel of a grid that has true colour in it, as sprq_rgba. */
static void walk_put_colour(const sprqi_painter *painter, const sprqi_block *surface,
                            const uint8_t *pixel, uint8_t *colour) {
    if (pixel && surface->true_colour) {
        memcpy(colour, pixel, 4);
    } else if (pixel && *pixel != 0) {
        const uint8_t *held = (const uint8_t *)&painter->colours[surface->base | *pixel];
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = held[painter->format == SPRQ_PIXEL_BGRA32 ? 2 - channel : channel];
        colour[3] = 255;
    } else {
        memset(colour, 0, 4);
    }
}

/* Any points of any grid, which need not have been located. */
static void walk_load_any(const sprqi_painter *painter, const sprqi_grid *shared,
                          const sprqi_walk *given, int first, int end, sprqi_strip row) {
    if (first == end)
        return;
    const sprqi_grid grid = *shared;
    sprqi_walk walk = *given;
    sprqi_cell_view view = sprqi_grid_cell_at(&grid, 0, 0);
    /* Bringing the walk onto the grid spares most points a division. */
    walk.x = grid.wrap_x ? sprqi_wrap(walk.x, 65536LL * grid.columns * grid.cell_width) : walk.x;
    walk.y = grid.wrap_y ? sprqi_wrap(walk.y, 65536LL * grid.rows * grid.cell_height) : walk.y;
    for (int i = first; i < end; i++) {
        const uint8_t *pixel = NULL;
        uint32_t x, y;
        if (walk_point(&grid, &walk, i * walk.mosaic, &x, &y)) {
            if ((x - view.left >= (uint32_t)grid.cell_width) |
                (y - view.top >= (uint32_t)grid.cell_height))
                view = sprqi_grid_cell_at(&grid, x, y);
            pixel = sprqi_grid_surface(&grid, view.cell) ? sprqi_cell_pixel(&view, x, y) : NULL;
        }
        if (grid.traits.true_colour)
            walk_put_colour(painter, &view.surface, pixel, painter->run_colours + (size_t)4 * i);
        else
            walk_put(row, i, pixel ? *pixel : 0, view.surface.base);
    }
}

/* Loads a span in the fastest way that fits, and returns the row that it is in. */
static sprqi_block walk_load(sprqi_painter *painter, const sprqi_grid *grid, const sprqi_walk *walk,
                             walk_span span) {
    sprqi_strip strip = painter->scratch;
    bool true_colour = grid->traits.true_colour;
    uint8_t *row = true_colour ? painter->run_colours : strip.low;
    sprqi_block block = {.pixels = row,
                         .high = painter->wide && !true_colour ? strip.high : NULL,
                         .width = painter->width,
                         .rows = 1,
                         .true_colour = true_colour};
    uint32_t surface = sprqi_grid_surface(grid, grid->cells[0]);
    bool one_picture = grid->columns == 1 && grid->rows == 1 && !grid->traits.ragged &&
                       surface != 0 && grid->atlas->surfaces[surface].true_colour == true_colour;
    walk_span located = {span.first, span.first};
    if (one_picture || sprqi_grid_is_regular(grid))
        located = walk_locate(painter, grid, walk, span);
    walk_load_any(painter, grid, walk, span.first, located.first, strip);
    walk_load_any(painter, grid, walk, located.end, span.end, strip);
    if (located.first == located.end)
        return block;

    if (one_picture) {
        walk_load_picture(grid->atlas->pixels + grid->atlas->offsets[surface], painter->run_pixels,
                          4, true_colour, located, row);
    } else if (!true_colour && sprqi_grid_has_one_base(grid) && !grid->traits.priority) {
        walk_load_plain(painter, grid, located, row);
    } else {
        walk_load_regular(painter, grid, located, strip);
        return block;
    }
    /* The first two loads give indices in a single palette, so the block adds its base. */
    block.base = one_picture ? sprqi_atlas_base(grid->atlas, surface,
                                                sprqi_grid_palette(grid, grid->cells[0]))
                             : sprqi_grid_base(grid);
    block.high = NULL;
    return block;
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
                      const sprqi_area *clip, const sprqi_blend_mode *mode) {
    int mosaic = walk->mosaic;
    walk_span span = {clip->left / mosaic, (clip->right - 1) / mosaic + 1};
    span = walk_inside(grid, walk, span, -walk->reach);
    if (span.first == span.end)
        return;

    sprqi_block block = walk_load(painter, grid, walk, span);
    block.rows = clip->bottom - clip->top;
    if (mosaic > 1 && block.true_colour)
        walk_spread(painter->run_colours, 4, span, mosaic, clip->right);
    if (mosaic > 1 && !block.true_colour)
        walk_spread(painter->scratch.low, 1, span, mosaic, clip->right);
    if (mosaic > 1 && block.high)
        walk_spread(painter->scratch.high, 1, span, mosaic, clip->right);
    sprqi_area covered = {.left = span.first * mosaic,
                          .top = clip->top,
                          .right = span.end * mosaic,
                          .bottom = clip->bottom};
    covered = sprqi_area_overlap(covered, *clip);
    sprqi_paint_block(painter, block, 0, clip->top, &covered, mode);
}

/* Says whether a coordinate stays in a patch's range for `columns` and `rows` steps. */
static bool walk_stays_near(int64_t at, int64_t across, int columns, int64_t down, int rows) {
    return llabs(at) + llabs(across) * columns + llabs(down) * rows < 1 << 30;
}

bool sprqi_paint_patch(sprqi_painter *painter, const sprqi_grid *grid, const sprqi_walk *walk,
                       int64_t down_x, int64_t down_y, const sprqi_area *clip,
                       const sprqi_blend_mode *mode) {
    enum { WIDEST_CLIP = 128, LARGEST_SIDE = 8191 };
    int columns = (clip->right - clip->left + 15) / 16 * 16, rows = clip->bottom - clip->top;
    int64_t x = walk->x + walk->step_x * clip->left + down_x * clip->top;
    int64_t y = walk->y + walk->step_y * clip->left + down_y * clip->top;
    if (columns > WIDEST_CLIP || SPRQI_MAX(grid->cell_width, grid->cell_height) > LARGEST_SIDE ||
        !walk_stays_near(x, walk->step_x, columns, down_x, rows) ||
        !walk_stays_near(y, walk->step_y, columns, down_y, rows))
        return false;

    sprqi_block block = sprqi_atlas_block(grid->atlas, grid->cells[0], grid->palette);
    uint8_t *loaded = block.true_colour ? painter->run_colours : painter->scratch.low;
    sprqi_patch patch = {.x = (int32_t)x,
                         .y = (int32_t)y,
                         .across_x = (int32_t)walk->step_x,
                         .across_y = (int32_t)walk->step_y,
                         .down_x = (int32_t)down_x,
                         .down_y = (int32_t)down_y,
                         .columns = columns,
                         .start = grid->atlas->offsets[grid->cells[0]],
                         .width = (uint32_t)block.width,
                         .height = (uint32_t)block.rows,
                         .pixel_size = block.true_colour ? 4U : 1U};
    block.pixels = loaded;
    block.pitch = (size_t)columns * patch.pixel_size;
    block.width = columns;
    for (int top = clip->top; top < clip->bottom; top += patch.rows) {
        block.rows = patch.rows = SPRQI_MIN(clip->bottom - top, painter->run_size / columns);
        painter->kernels->locate_patch(&patch, painter->run_pixels);
        walk_span all = {0, columns * patch.rows};
        walk_load_picture(grid->atlas->pixels, painter->run_pixels, 1, block.true_colour, all,
                          loaded);
        sprqi_paint_block(painter, block, clip->left, top, clip, mode);
        patch.x += patch.down_x * patch.rows;
        patch.y += patch.down_y * patch.rows;
    }
    return true;
}
