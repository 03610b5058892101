/* Painting a grid that is only scrolled. */
#include "paint/grid.h"

enum {
    /* Below this width, painting each cell as a block is faster than fetching vectors of them. */
    GRID_LEAST_FETCHED = 24,
    /* Fewer lines than this are not worth a search for blank cells. */
    GRID_LEAST_TRIMMED = 8
};

static bool grid_can_fetch(const sprqi_grid *grid, const sprqi_area *clip) {
    return sprqi_grid_is_regular(grid) && !grid->traits.true_colour &&
           (grid->cell_width == 8 || grid->cell_width % 16 == 0) &&
           grid->cell_width <= SPRQI_PAINT_WIDEST_FETCHED &&
           clip->right - clip->left >= GRID_LEAST_FETCHED;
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
                              const sprqi_area *clip, const sprqi_blend_mode *mode) {
    const sprqi_grid_traits *reach = &grid->traits;
    int64_t left, right, top, bottom;
    grid_range(x + clip->left - reach->right, x + clip->right + reach->left, grid->cell_width,
               grid->columns, grid->wrap_x, &left, &right);
    grid_range(y + clip->top - reach->bottom, y + clip->bottom + reach->top, grid->cell_height,
               grid->rows, grid->wrap_y, &top, &bottom);
    for (int64_t down = top; down < bottom; down++) {
        int64_t row = grid->upward ? top + bottom - 1 - down : down;
        const uint32_t *cells = grid->cells + sprqi_wrap(row, grid->rows) * grid->columns;
        int bottom_edge = (int)((row + 1) * grid->cell_height - y);
        for (int64_t across = left; across < right; across++) {
            int64_t column = grid->leftward ? left + right - 1 - across : across;
            uint32_t cell = cells[sprqi_wrap(column, grid->columns)];
            uint32_t surface = sprqi_grid_surface(grid, cell);
            if (surface == 0)
                continue;
            const sprqi_surface *shape = &grid->atlas->surfaces[surface];
            sprqi_block block =
                sprqi_atlas_block(grid->atlas, surface, sprqi_grid_palette(grid, cell));
            sprqi_paint_block(painter, block,
                              (int)(column * grid->cell_width - x) + shape->offset_x,
                              bottom_edge - shape->height + shape->offset_y, clip, mode);
        }
    }
}

/* The cells that a row of slices comes from. */
typedef struct grid_run {
    int64_t column;
    int count;
    int slices, width; /* to a cell, and of each */
    bool bases_differ; /* the cells do not all have one palette */
} grid_run;

/* Lists one slice of each of `count` cells, from `skipped` bytes in, at every `stride`th place. */
static void grid_list_cells(const sprqi_painter *painter, const sprqi_grid *shared,
                            const uint32_t *cells, size_t count, size_t skipped, size_t first,
                            size_t stride, const grid_run *run) {
    const sprqi_grid grid = *shared;
    const sprqi_atlas atlas = *grid.atlas;
    const uint8_t **slices = painter->run_slices + first, *pixels = atlas.pixels + skipped;
    if (!run->bases_differ && !grid.traits.priority && stride == 1) {
        SPRQI_UNROLL
        for (size_t i = 0; i < count; i++)
            slices[i] = pixels + atlas.offsets[cells[i]];
        return;
    }
    for (size_t i = 0; i < count; i++)
        slices[i * stride] = pixels + atlas.offsets[sprqi_grid_surface(&grid, cells[i])];
    uint8_t *low = painter->run_bases[0], *high = painter->run_bases[1];
    size_t width = (size_t)run->width;
    for (size_t i = 0, x = first * width; run->bases_differ && i < count;
         i++, x += stride * width) {
        unsigned base = sprqi_atlas_base(&atlas, cells[i] & SPRQI_GRID_SURFACE,
                                         sprqi_grid_palette(&grid, cells[i]));
        uint64_t lows = (base & 255) * 0x0101010101010101U,
                 highs = (base >> 8) * 0x0101010101010101U;
        memcpy(low + x, &lows, 8);
        memcpy(low + x + width - 8, &lows, 8);
        memcpy(high + x, &highs, 8);
        memcpy(high + x + width - 8, &highs, 8);
    }
}

/* Lists the slices of a row of `cells`, or of blanks if that is NULL, from a line within them. */
static void grid_list_slices(sprqi_painter *painter, const sprqi_grid *grid, const uint32_t *cells,
                             int line, const grid_run *run) {
    int64_t column = run->column;
    for (int done = 0, count; done < run->count; done += count, column += count) {
        column = grid->wrap_x && column == grid->columns ? 0 : column;
        bool inside = cells && column >= 0 && column < grid->columns;
        int64_t left = inside ? grid->columns - column : cells && column < 0 ? -column : run->count;
        count = (int)SPRQI_MIN(run->count - done, left);
        for (int i = 0; inside && i < run->slices; i++)
            grid_list_cells(painter, grid, cells + column, count,
                            line * grid->cell_width + i * run->width, done * run->slices + i,
                            run->slices, run);
        for (int i = done * run->slices; !inside && i < (done + count) * run->slices; i++)
            painter->run_slices[i] = grid->atlas->pixels;
    }
}

/* Fetches the pixels from (x, y) on a strip. It spills up to 15 pixels left, and a vector right. */
static void grid_fetch(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                       int width, int rows, sprqi_strip strip, bool replace) {
    grid_run run;
    run.column = sprqi_floor_div(x, grid->cell_width);
    run.width = SPRQI_MIN(grid->cell_width, 16);
    int within = (int)(x - run.column * grid->cell_width), spill = within & (run.width - 1);
    int skipped = within - spill;
    run.slices = run.width == 8 ? 1 : grid->cell_width / 16;
    run.count =
        (skipped + (spill + width + 63) / 64 * 64 + grid->cell_width - 1) / grid->cell_width;
    bool one_base = sprqi_grid_has_one_base(grid);
    unsigned base = sprqi_grid_base(grid);
    bool has_bases = strip.high || !one_base || base != 0;
    run.bases_differ = !one_base;
    if (has_bases && one_base) {
        memset(painter->run_bases[0], (int)(base & 255), (size_t)run.count * grid->cell_width);
        memset(painter->run_bases[1], (int)(base >> 8), (size_t)run.count * grid->cell_width);
    }
    if (grid->wrap_x)
        run.column = sprqi_wrap(run.column, grid->columns);

    sprqi_slices slices = {.sources = painter->run_slices + skipped / 16,
                           .base_low = has_bases ? painter->run_bases[0] + skipped : NULL,
                           .base_high = painter->run_bases[1] + skipped,
                           .pitch = (size_t)grid->cell_width,
                           .width = spill + width,
                           .replace = replace};
    int64_t row = sprqi_floor_div(y, grid->cell_height);
    int line = (int)(y - row * grid->cell_height);
    for (int done = 0; done < rows; done += slices.rows, row++, line = 0) {
        slices.rows = SPRQI_MIN(grid->cell_height - line, rows - done);
        row = grid->wrap_y ? sprqi_wrap(row, grid->rows) : row;
        bool inside = row >= 0 && row < grid->rows;
        if (!inside && !replace)
            continue;
        grid_list_slices(painter, grid, inside ? grid->cells + row * grid->columns : NULL, line,
                         &run);
        sprqi_strip to = sprqi_strip_at(strip, -spill, done);
        painter->kernels->fetch(&slices, &to);
    }
}

/* Fetches the grid on the scratch strip, and returns that as a block. */
static sprqi_block grid_fetch_aside(sprqi_painter *painter, const sprqi_grid *grid, int64_t x,
                                    int64_t y, int width, int rows) {
    sprqi_strip strip = sprqi_paint_planes(painter, painter->scratch);
    if (sprqi_grid_has_one_base(grid) && sprqi_grid_base(grid) < 256)
        strip.high = NULL;
    grid_fetch(painter, grid, x, y, width, rows, strip, true);
    return sprqi_strip_block(strip, width, rows);
}

static bool grid_row_is_blank(const sprqi_grid *grid, int64_t row, int64_t left, int64_t right) {
    const uint32_t *cells = grid->cells + sprqi_wrap(row, grid->rows) * grid->columns;
    for (int64_t count = right - left, column = sprqi_wrap(left, grid->columns); count > 0;
         count--) {
        if (sprqi_grid_surface(grid, cells[column]) != 0)
            return false;
        column = column + 1 == grid->columns ? 0 : column + 1;
    }
    return true;
}

/* An area without the rows of blank cells at its top and bottom, as front layers often have. */
static sprqi_area grid_trim(const sprqi_grid *grid, int64_t x, int64_t y, sprqi_area area) {
    int64_t left, right, top, bottom;
    grid_range(x + area.left, x + area.right, grid->cell_width, grid->columns, grid->wrap_x, &left,
               &right);
    grid_range(y + area.top, y + area.bottom, grid->cell_height, grid->rows, grid->wrap_y, &top,
               &bottom);
    while (top < bottom && grid_row_is_blank(grid, top, left, right))
        top++;
    while (top < bottom && grid_row_is_blank(grid, bottom - 1, left, right))
        bottom--;
    if (top >= bottom) {
        area.bottom = area.top;
        return area;
    }
    area.top = (int)SPRQI_MAX(area.top, top * grid->cell_height - y);
    area.bottom = (int)SPRQI_MIN(area.bottom, bottom * grid->cell_height - y);
    return area;
}

static void grid_paint_fetched(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                               const sprqi_area *clip, const sprqi_blend_mode *mode) {
    int width = clip->right - clip->left, rows = clip->bottom - clip->top;
    if (width < painter->width || painter->blending || !sprqi_blend_is_plain(mode)) {
        sprqi_block block =
            grid_fetch_aside(painter, grid, x + clip->left, y + clip->top, width, rows);
        sprqi_paint_block(painter, block, clip->left, clip->top, clip, mode);
    } else {
        /* The first thing on its rows need not clear them, nor read them. */
        int row = clip->top - painter->top;
        bool first = row == painter->cleared;
        if (first)
            painter->cleared += rows;
        else
            sprqi_paint_clear_rest(painter);
        sprqi_strip canvas = sprqi_strip_at(sprqi_paint_planes(painter, painter->canvas), 0, row);
        grid_fetch(painter, grid, x, y + clip->top, width, rows, canvas, first);
    }
}

void sprqi_paint_grid(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                      const sprqi_area *clip, const sprqi_blend_mode *mode) {
    if (!grid_can_fetch(grid, clip)) {
        grid_paint_blocks(painter, grid, x, y, clip, mode);
        return;
    }
    sprqi_area area =
        clip->bottom - clip->top < GRID_LEAST_TRIMMED ? *clip : grid_trim(grid, x, y, *clip);
    if (area.top < area.bottom)
        grid_paint_fetched(painter, grid, x, y, &area, mode);
}

void sprqi_paint_grid_lines(sprqi_painter *painter, const sprqi_grid *grid, int64_t x, int64_t y,
                            const int64_t *line_x, const sprqi_area *clip,
                            const sprqi_blend_mode *mode) {
    /* Lines whose scrolls are near each other share one fetching of their cells. */
    int slack = grid_can_fetch(grid, clip) ? SPRQI_PAINT_SLACK : 0;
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
            sprqi_paint_grid(painter, grid, x + least, y, &part, mode);
        } else {
            sprqi_block block =
                grid_fetch_aside(painter, grid, x + least + part.left, y + part.top,
                                 part.right - part.left + (int)(most - least), rows);
            for (int row = 0; row < rows; row++) {
                sprqi_area line = {.left = part.left,
                                   .top = part.top + row,
                                   .right = part.right,
                                   .bottom = part.top + row + 1};
                sprqi_paint_block(painter, block, part.left - (int)(line_x[row] - least), part.top,
                                  &line, mode);
            }
        }
        line_x += rows;
    }
}
