/* Grids of pictures, and painting them: scrolled, or sampled along a walk. */
#ifndef SPRQI_PAINT_GRID_H
#define SPRQI_PAINT_GRID_H

#include "paint/paint.h"

/* A grid's cell is a surface, a priority bit and a palette. */
#define SPRQI_GRID_SURFACE 0x7FFFFFU
#define SPRQI_GRID_PRIORITY 0x800000U
#define SPRQI_GRID_PALETTE_SHIFT 24

/* What may be true of some cell. A ragged surface does not fit its cell exactly. */
typedef struct sprqi_grid_traits {
    bool ragged, indexed, true_colour, priority, animated;
    bool mixed_colours; /* the indexed surfaces differ in their own_palette */
    int top_palette, own_palette;
    int left, top, right, bottom; /* how far surfaces reach beyond their cells */
} sprqi_grid_traits;

typedef struct sprqi_grid {
    const sprqi_atlas *atlas;
    uint32_t *cells; /* row by row */
    /* NULL, or the offset of each cell's surface when it was set, which saves a load. */
    uint32_t *starts;
    int columns, rows, cell_width, cell_height;
    sprqi_grid_traits traits;
    bool wrap_x, wrap_y, leftward, upward;
    int palette;
    uint32_t priority; /* only the cells with this priority bit are painted */
} sprqi_grid;

/* A walk is the line of points in a grid that one row of the screen samples, as in Mode 7. Its
 * units are 65536ths of a pixel. */
typedef struct sprqi_walk {
    int64_t x, y, step_x, step_y; /* from the left edge of the screen */
    int mosaic;                   /* pixels that repeat the first of them; at least 1 */
    const int16_t *displacement;  /* NULL, or a pair for each pixel across, and an overrun */
    int reach;                    /* the largest of those */
    const int32_t *column_y;      /* NULL, or a repeating table for columns of the grid */
    uint32_t column_count, column_width;
} sprqi_walk;

/* A walk that stands still at a point, and has no effects. */
SPRQI_INLINE sprqi_walk sprqi_walk_from(int64_t x, int64_t y) {
    sprqi_walk walk = {.x = x, .y = y, .mosaic = 1};
    return walk;
}

/* One cell of a grid, as points are read from it. */
typedef struct sprqi_cell_view {
    uint32_t left, top, cell;
    uint32_t surface_left, surface_top;
    sprqi_block surface;
} sprqi_cell_view;

SPRQI_INLINE int64_t sprqi_floor_div(int64_t a, int64_t b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

SPRQI_INLINE int64_t sprqi_wrap(int64_t at, int64_t size) {
    if ((uint64_t)at < (uint64_t)size)
        return at;
    at %= size;
    return at < 0 ? at + size : at;
}

/* The pixel at a point within a view's cell, or NULL if its surface does not reach there. */
SPRQI_INLINE const uint8_t *sprqi_cell_pixel(const sprqi_cell_view *view, uint32_t x, uint32_t y) {
    x -= view->surface_left;
    y -= view->surface_top;
    if (x >= (uint32_t)view->surface.width || y >= (uint32_t)view->surface.rows)
        return NULL;
    return view->surface.pixels + y * view->surface.pitch +
           (size_t)x * (view->surface.true_colour ? 4 : 1);
}

/* The surface that a cell shows: blank if it has the other priority. */
SPRQI_INLINE uint32_t sprqi_grid_surface(const sprqi_grid *grid, uint32_t cell) {
    return cell & ((cell & SPRQI_GRID_PRIORITY) == grid->priority ? SPRQI_GRID_SURFACE : 0);
}

SPRQI_INLINE unsigned sprqi_grid_palette(const sprqi_grid *grid, uint32_t cell) {
    return grid->palette + (cell >> SPRQI_GRID_PALETTE_SHIFT);
}

/* Says whether all cells have one base, which is then sprqi_grid_base. */
SPRQI_INLINE bool sprqi_grid_has_one_base(const sprqi_grid *grid) {
    return grid->traits.top_palette == 0 && !grid->traits.mixed_colours;
}

SPRQI_INLINE unsigned sprqi_grid_base(const sprqi_grid *grid) {
    return sprqi_palette_base(grid->atlas, grid->palette, grid->traits.own_palette);
}

/* Says whether every cell, even a blank one, can be read as the same kind of rectangle. */
SPRQI_INLINE bool sprqi_grid_is_regular(const sprqi_grid *grid) {
    int64_t size =
        (int64_t)grid->cell_width * grid->cell_height * (grid->traits.true_colour ? 4 : 1);
    return !grid->traits.ragged && !(grid->traits.true_colour && grid->traits.indexed) &&
           size <= SPRQI_BLANK_SIZE;
}

/* Paints a grid whose pixel (x, y) is at the screen's top left. */
SPRQI_PRIVATE void sprqi_paint_grid(sprqi_painter *painter, const sprqi_grid *grid, int64_t x,
                                    int64_t y, const sprqi_area *clip,
                                    const sprqi_blend_mode *mode);

/* The same, with a number from `line_x` added to x for each of the clip's rows. */
SPRQI_PRIVATE void sprqi_paint_grid_lines(sprqi_painter *painter, const sprqi_grid *grid, int64_t x,
                                          int64_t y, const int64_t *line_x, const sprqi_area *clip,
                                          const sprqi_blend_mode *mode);

/* Paints what one walk passes over on every row of the clip. */
SPRQI_PRIVATE void sprqi_paint_walk(sprqi_painter *painter, const sprqi_grid *grid,
                                    const sprqi_walk *walk, const sprqi_area *clip,
                                    const sprqi_blend_mode *mode);

/* Paints a grid of one cell, whose walk on line 0 moves by (down_x, down_y) with each line. It is
 * faster than a walk for each line, but declines what is large. */
SPRQI_PRIVATE bool sprqi_paint_patch(sprqi_painter *painter, const sprqi_grid *grid,
                                     const sprqi_walk *walk, int64_t down_x, int64_t down_y,
                                     const sprqi_area *clip, const sprqi_blend_mode *mode);

/* Finds the grid's pixel at column `x` of the screen. False if there is none. */
SPRQI_PRIVATE bool sprqi_walk_point(const sprqi_grid *grid, const sprqi_walk *walk, int x,
                                    uint32_t *point_x, uint32_t *point_y);

/* The cell at a point within the grid, whatever its priority. */
SPRQI_PRIVATE sprqi_cell_view sprqi_grid_cell_at(const sprqi_grid *grid, uint32_t x, uint32_t y);

#endif
