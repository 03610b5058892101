/* Painting a grid that is only scrolled. */
#include "compose/paint_grid.h"

/* Below this width, a block for each cell beats laying whole vectors of them. */
enum { GRID_LEAST_LAID = 24 };

static bool grid_can_lay(const sprqi_grid *grid, const sprqi_area *clip) {
    return sprqi_grid_is_regular(grid) && (grid->cell_width == 8 || grid->cell_width % 16 == 0) &&
           clip->right - clip->left >= GRID_LEAST_LAID;
}

/* Of `count` cells `size` apart, the range that touches the pixels from `from` up to `to`. */
static void grid_range(int64_t from, int64_t to, int size, int count, bool wrap, int64_t *first,
                       int64_t *end) {
    *first = sprqi_floor_div(from, size);
    *end = sprqi_floor_div(to - 1, size) + 1;
    if (!wrap) {
        *first = SPRQI_MAX(*first, 0);
        *end = SPRQI_MIN(*end, count);
    }
}

static void grid_paint_blocks(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                              const sprqi_area *clip, const sprqi_ink *ink) {
    const sprqi_grid_traits *reach = &grid->traits;
    int64_t left, right, top, bottom;
    grid_range(x + clip->left - reach->right, x + clip->right + reach->left, grid->cell_width,
               grid->columns, grid->wrap_x, &left, &right);
    grid_range(y + clip->top - reach->bottom, y + clip->bottom + reach->top, grid->cell_height,
               grid->rows, grid->wrap_y, &top, &bottom);
    for (int64_t down = top; down < bottom; down++) {
        int64_t row = grid->upward ? top + bottom - 1 - down : down;
        const uint32_t *cells = grid->cells + sprqi_wrap(row, grid->rows) * grid->columns;
        int foot = (int)((row + 1) * grid->cell_height - y);
        for (int64_t across = left; across < right; across++) {
            int64_t column = grid->leftward ? left + right - 1 - across : across;
            uint32_t cell = cells[sprqi_wrap(column, grid->columns)];
            uint32_t face = sprqi_grid_face(grid, cell);
            if (face == 0)
                continue;
            const sprqi_face *shape = &grid->art->faces[face];
            sprqi_block block = sprqi_art_block(grid->art, face, sprqi_grid_palette(grid, cell));
            sprqi_paint_block(painter, &block,
                              (int)(column * grid->cell_width - x) + shape->offset_x,
                              foot - shape->height + shape->offset_y, clip, ink);
        }
    }
}

/* Where a row of slivers starts, and how many there are. */
typedef struct grid_run {
    int64_t column;
    int within, width, count; /* the first one's place in its cell, and the width of each */
    bool based;               /* the cells' palettes are needed */
} grid_run;

/* The common case: `count` neighbouring cells of one sliver, one palette and one priority. */
static void grid_list_plain(const sprqi_art *art, const uint32_t *cells, int count, size_t skipped,
                            const uint8_t **slivers) {
    const uint8_t *pixels = art->pixels + skipped;
    const uint32_t *offsets = art->offsets;
    SPRQI_UNROLL
    for (int i = 0; i < count; i++)
        slivers[i] = pixels + offsets[cells[i]];
}

/* Lists the slivers of a row of `cells`, or of blanks if that is NULL, from a line within them. */
static void grid_list_slivers(sprqi_painter *painter, const sprqi_grid *shared,
                              const uint32_t *cells, int line, grid_run run) {
    const sprqi_grid grid = *shared;
    const sprqi_art art = *grid.art;
    const uint8_t **slivers = painter->run_slivers;
    uint8_t *base_low = painter->run_bases[0], *base_high = painter->run_bases[1];
    size_t skipped = (size_t)line * grid.cell_width;
    bool plain = !run.based && !grid.traits.priority && grid.cell_width == run.width;
    for (int i = 0; i < run.count;) {
        if (grid.wrap_x && run.column == grid.columns)
            run.column = 0;
        bool inside = cells && run.column >= 0 && run.column < grid.columns;
        if (inside && plain) {
            int count = (int)SPRQI_MIN(run.count - i, grid.columns - run.column);
            grid_list_plain(&art, cells + run.column, count, skipped, slivers + i);
            run.column += count;
            i += count;
            continue;
        }
        uint32_t cell = inside ? cells[run.column] : 0, face = sprqi_grid_face(&grid, cell);
        const uint8_t *pixels = art.pixels + art.offsets[face] + skipped;
        unsigned base = run.based ? sprqi_art_base(&art, face, sprqi_grid_palette(&grid, cell)) : 0;
        for (; run.within < grid.cell_width && i < run.count; run.within += run.width, i++) {
            slivers[i] = pixels + run.within;
            if (run.based) {
                memset(base_low + i * run.width, (int)(base & 255), 16);
                memset(base_high + i * run.width, (int)(base >> 8), 16);
            }
        }
        run.within = 0;
        run.column++;
    }
}

/* Lays the pixels from (x, y) on a strip. It spills up to 15 pixels left, and a vector right. */
static void grid_lay(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                     int width, int rows, sprqi_strip strip, bool replace) {
    grid_run run;
    run.column = sprqi_floor_div(x, grid->cell_width);
    run.width = SPRQI_MIN(grid->cell_width, 16);
    int within = (int)(x - run.column * grid->cell_width), spill = within & (run.width - 1);
    run.within = within - spill;
    run.count = (spill + width + 63) / 64 * (run.width == 8 ? 8 : 4);
    run.based = strip.high || grid->palette + grid->traits.top_palette > 0;
    if (grid->wrap_x)
        run.column = sprqi_wrap(run.column, grid->columns);

    sprqi_slivers slivers = {painter->run_slivers,
                             run.based ? painter->run_bases[0] : NULL,
                             painter->run_bases[1],
                             (size_t)grid->cell_width,
                             spill + width,
                             0,
                             replace};
    int64_t row = sprqi_floor_div(y, grid->cell_height);
    int line = (int)(y - row * grid->cell_height);
    for (int done = 0; done < rows; done += slivers.rows, row++, line = 0) {
        slivers.rows = SPRQI_MIN(grid->cell_height - line, rows - done);
        row = grid->wrap_y ? sprqi_wrap(row, grid->rows) : row;
        bool inside = row >= 0 && row < grid->rows;
        if (!inside && !replace)
            continue;
        grid_list_slivers(painter, grid, inside ? grid->cells + row * grid->columns : NULL, line,
                          run);
        sprqi_strip to = sprqi_strip_at(strip, -spill, done);
        painter->kernels->lay(&slivers, &to);
    }
}

/* Lays the grid on the scratch strip, and returns that as a block. */
static sprqi_block grid_lay_aside(sprqi_painter *painter, const sprqi_grid *grid, int64_t x,
                                  int64_t y, int width, int rows) {
    sprqi_strip strip = sprqi_paint_planes(painter, painter->scratch);
    if (grid->palette + grid->traits.top_palette == 0)
        strip.high = NULL;
    grid_lay(painter, grid, x, y, width, rows, strip, true);
    sprqi_block block = {strip.low, strip.high, strip.pitch, width, rows, 0, false};
    return block;
}

void sprqi_paint_grid(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                      const sprqi_area *clip, const sprqi_ink *ink) {
    int width = clip->right - clip->left, rows = clip->bottom - clip->top;
    if (!grid_can_lay(grid, clip)) {
        grid_paint_blocks(painter, grid, x, y, clip, ink);
    } else if (width < painter->width || painter->blending || !sprqi_ink_is_plain(ink)) {
        sprqi_block block =
            grid_lay_aside(painter, grid, x + clip->left, y + clip->top, width, rows);
        sprqi_paint_block(painter, &block, clip->left, clip->top, clip, ink);
    } else {
        /* The first thing on its rows need not clear them, nor read them. */
        int row = clip->top - painter->top;
        bool first = row == painter->cleared;
        if (first)
            painter->cleared += rows;
        else
            sprqi_paint_clear_rest(painter);
        sprqi_strip canvas = sprqi_strip_at(sprqi_paint_planes(painter, painter->canvas), 0, row);
        grid_lay(painter, grid, x, y + clip->top, width, rows, canvas, first);
    }
}

void sprqi_paint_grid_lines(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                            const int32_t *line_x, const sprqi_area *clip, const sprqi_ink *ink) {
    /* Lines whose scrolls are near each other share one laying of their cells. */
    int slack = grid_can_lay(grid, clip) ? SPRQI_PAINT_SLACK : 0;
    for (sprqi_area part = *clip; part.top < clip->bottom; part.top = part.bottom) {
        int64_t least = *line_x, most = least;
        int rows = 1;
        for (; part.top + rows < clip->bottom; rows++) {
            int64_t lower = SPRQI_MIN(least, line_x[rows]), upper = SPRQI_MAX(most, line_x[rows]);
            if (upper - lower > slack || (least == most && upper > lower && rows >= 8))
                break;
            least = lower;
            most = upper;
        }
        part.bottom = part.top + rows;
        if (least == most) {
            sprqi_paint_grid(painter, grid, x + least, y, &part, ink);
        } else {
            sprqi_block block = grid_lay_aside(painter, grid, x + least + part.left, y + part.top,
                                               part.right - part.left + (int)(most - least), rows);
            for (int row = 0; row < rows; row++) {
                sprqi_area line = {part.left, part.top + row, part.right, part.top + row + 1};
                sprqi_paint_block(painter, &block, part.left - (int)(line_x[row] - least), part.top,
                                  &line, ink);
            }
        }
        line_x += rows;
    }
}
