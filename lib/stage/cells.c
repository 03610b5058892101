/* A layer's cells: setting them, and asking what they show. */
#include "stage/stage.h"

/* Speed is worth a second word for each cell of a small map. */
enum { CELLS_MOST_WITH_STARTS = 256 * 256 };

static void cells_note_surface(sprqi_grid *grid, const sprqi_surface *surface, bool diagonal) {
    sprqi_grid_traits *traits = &grid->traits;
    int width = diagonal ? surface->height : surface->width,
        height = diagonal ? surface->width : surface->height;
    traits->true_colour |= surface->true_colour;
    if (!surface->true_colour) {
        traits->mixed_colours |= traits->indexed && traits->own_palette != surface->own_palette;
        traits->own_palette = surface->own_palette;
        traits->indexed = true;
    }
    traits->ragged |= width != grid->cell_width || height != grid->cell_height ||
                      surface->offset_x || surface->offset_y;
    traits->left = SPRQI_MAX(traits->left, -surface->offset_x);
    traits->right = SPRQI_MAX(traits->right, surface->offset_x + width - grid->cell_width);
    traits->top = SPRQI_MAX(traits->top, height - surface->offset_y - grid->cell_height);
    traits->bottom = SPRQI_MAX(traits->bottom, surface->offset_y);
}

/* Adds all that a picture could show to the grid's traits. */
static void cells_note_picture(sprq_stage *stage, sprqi_grid *grid, sprqi_stage_picture *picture,
                               bool diagonal) {
    if (picture->noted_in[diagonal] == stage->cell_changes)
        return;
    picture->noted_in[diagonal] = stage->cell_changes;
    grid->traits.animated |= picture->kind == SPRQI_ANIMATION;
    if (picture->kind == SPRQI_STILL)
        cells_note_surface(grid, &stage->atlas.surfaces[picture->surfaces[0]], diagonal);
    for (uint32_t i = 0; i < picture->count; i++) {
        const sprqi_stage_picture *frame = &stage->pictures.items[sprqi_picture_part(picture, i)];
        cells_note_surface(grid, &stage->atlas.surfaces[frame->surfaces[0]], diagonal);
    }
}

static sprq_status cells_prepare(sprq_stage *stage, const uint32_t *cells, size_t count,
                                 int columns, sprq_error *error) {
    for (size_t i = 0; i < count; i++) {
        uint32_t picture = cells[i] & SPRQ_CELL_PICTURE;
        if (picture < stage->pictures.count &&
            (picture == 0 || stage->pictures.items[picture].surfaces[cells[i] >> SPRQI_FLIP_SHIFT]))
            continue;
        sprq_status status = sprqi_stage_prepare_tile(stage, cells[i], error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "cell (%zu, %zu)", i % columns, i / columns);
    }
    return SPRQ_OK;
}

/* Stores prepared cells, `columns` to a row, from `to` on. */
static void cells_store(sprq_stage *stage, sprqi_grid *grid, const uint32_t *cells, size_t count,
                        int columns, uint32_t *to) {
    stage->cell_changes++;
    for (; count > 0; count -= columns, cells += columns, to += grid->columns) {
        for (int i = 0; i < columns; i++) {
            uint32_t cell = cells[i], palette = sprqi_cell_palette(cell);
            sprqi_stage_picture *picture = &stage->pictures.items[cell & SPRQ_CELL_PICTURE];
            to[i] = picture->surfaces[cell >> SPRQI_FLIP_SHIFT];
            if (grid->starts)
                grid->starts[to + i - grid->cells] = stage->atlas.offsets[to[i]];
            if (to[i] == 0)
                continue;
            to[i] |= palette << SPRQI_GRID_PALETTE_SHIFT |
                     (cell & SPRQ_CELL_PRIORITY ? SPRQI_GRID_PRIORITY : 0);
            grid->traits.priority |= (cell & SPRQ_CELL_PRIORITY) != 0;
            grid->traits.top_palette =
                SPRQI_MAX(grid->traits.top_palette, (int)palette + picture->top_palette);
            cells_note_picture(stage, grid, picture, cell & SPRQ_CELL_FLIP_D);
        }
    }
}

static sprq_status cells_check_rows(const uint32_t *cells, size_t count, int columns,
                                    int most_columns, int most_rows, sprq_error *error) {
    SPRQI_REQUIRE(cells, error);
    SPRQI_TRY(sprqi_check_range("columns", columns, 1, most_columns, error));
    if (count % columns != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%zu cells are not whole rows of %d", count,
                          columns);
    if (count > SPRQ_STAGE_MAX_CELLS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu cells pass the limit of %d", count,
                          SPRQ_STAGE_MAX_CELLS);
    return sprqi_check_range("the count of rows", (long long)(count / columns), 1, most_rows,
                             error);
}

sprq_status sprq_stage_set_map(sprq_stage *stage, int layer, int cell_width, int cell_height,
                               int columns, const uint32_t *cells, size_t count,
                               sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    sprqi_grid grid = {0};
    if (count > 0) {
        SPRQI_TRY(sprqi_check_range("cell_width", cell_width, 1, SPRQ_IMAGE_MAX_SIDE, error));
        SPRQI_TRY(sprqi_check_range("cell_height", cell_height, 1, SPRQ_IMAGE_MAX_SIDE, error));
        SPRQI_TRY(cells_check_rows(cells, count, columns, SPRQ_STAGE_MAX_COORDINATE / cell_width,
                                   SPRQ_STAGE_MAX_COORDINATE / cell_height, error));
        SPRQI_TRY(cells_prepare(stage, cells, count, columns, error));
        bool has_starts = count <= CELLS_MOST_WITH_STARTS;
        grid.cells = SPRQI_NEW(uint32_t, has_starts ? 2 * count : count);
        if (!grid.cells)
            return SPRQI_NO_MEMORY(error);
        grid.starts = has_starts ? grid.cells + count : NULL;
        grid.columns = columns;
        grid.rows = (int)(count / columns);
        grid.cell_width = cell_width;
        grid.cell_height = cell_height;
        cells_store(stage, &grid, cells, count, columns, grid.cells);
    }
    sprqi_free(stage->layers.items[layer].grid.cells);
    stage->layers.items[layer].grid = grid;
    sprqi_stage_reclaim_flips(stage);
    return SPRQ_OK;
}

sprq_status sprq_stage_set_bitmap(sprq_stage *stage, int layer, uint32_t cell, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_still(stage, cell & SPRQ_CELL_PICTURE, error));
    SPRQI_TRY(sprqi_stage_prepare(stage, cell, error));
    const sprqi_stage_picture *still = &stage->pictures.items[cell & SPRQ_CELL_PICTURE];
    const sprqi_surface *surface =
        &stage->atlas.surfaces[still->surfaces[cell >> SPRQI_FLIP_SHIFT]];
    return sprq_stage_set_map(stage, layer, surface->width, surface->height, 1, &cell, 1, error);
}

static sprq_status cells_check_grid(const sprq_stage *stage, int layer, sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    if (!stage->layers.items[layer].grid.cells)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "layer %d has no cells", layer);
    return SPRQ_OK;
}

sprq_status sprq_stage_set_cells(sprq_stage *stage, int layer, int column, int row, int columns,
                                 const uint32_t *cells, size_t count, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(cells_check_grid(stage, layer, error));
    if (count == 0)
        return SPRQ_OK;
    sprqi_grid *grid = &stage->layers.items[layer].grid;
    SPRQI_TRY(sprqi_check_range("column", column, 0, grid->columns - 1, error));
    SPRQI_TRY(sprqi_check_range("row", row, 0, grid->rows - 1, error));
    SPRQI_TRY(
        cells_check_rows(cells, count, columns, grid->columns - column, grid->rows - row, error));
    SPRQI_TRY(cells_prepare(stage, cells, count, columns, error));
    cells_store(stage, grid, cells, count, columns,
                grid->cells + (size_t)row * grid->columns + column);
    sprqi_stage_reclaim_flips(stage);
    return SPRQ_OK;
}

/* Samples the point that a walk gives to column `x` of the screen. With no walk there is none. */
static void cells_sample(const sprq_stage *stage, int layer, const sprqi_walk *walk, int x,
                         sprq_stage_sample *sample) {
    sprqi_grid grid = sprqi_stage_grid(stage, &stage->layers.items[layer]);
    uint32_t point_x, point_y;
    memset(sample, 0, sizeof *sample);
    if (!walk || !sprqi_walk_point(&grid, walk, x, &point_x, &point_y)) {
        sample->column = sample->row = -1;
        return;
    }
    sprqi_cell_view view = sprqi_grid_cell_at(&grid, point_x, point_y);
    sample->column = (int32_t)point_x / grid.cell_width;
    sample->row = (int32_t)point_y / grid.cell_height;
    sample->x = (int32_t)point_x % grid.cell_width;
    sample->y = (int32_t)point_y % grid.cell_height;
    sample->cell = stage->atlas.surfaces[view.cell & SPRQI_GRID_SURFACE].name |
                   view.cell >> SPRQI_GRID_PALETTE_SHIFT << SPRQ_CELL_PALETTE_SHIFT |
                   (view.cell & SPRQI_GRID_PRIORITY ? SPRQ_CELL_PRIORITY : 0);
    const uint8_t *pixel = sprqi_cell_pixel(&view, point_x, point_y);
    if (!pixel || pixel[view.surface.true_colour ? 3 : 0] == 0)
        return;
    if (view.surface.true_colour) {
        memcpy(&sample->colour, pixel, sizeof sample->colour);
        return;
    }
    sample->index = *pixel;
    int own_palette = stage->atlas.surfaces[view.cell & SPRQI_GRID_SURFACE].own_palette;
    if (own_palette && sprqi_grid_palette(&grid, view.cell) == 0)
        sample->colour = sprqi_own_colour(&stage->own_palettes.items[own_palette - 1], *pixel);
    else
        sample->colour = stage->colours[view.surface.base | *pixel];
    sample->colour.a = 255;
}

sprq_status sprq_stage_sample_layer(const sprq_stage *stage, int layer, int32_t x, int32_t y,
                                    sprq_stage_sample *sample, sprq_error *error) {
    SPRQI_TRY(cells_check_grid(stage, layer, error));
    SPRQI_REQUIRE(sample, error);
    sprqi_walk walk = sprqi_walk_from(x * 65536LL, y * 65536LL);
    cells_sample(stage, layer, &walk, 0, sample);
    return SPRQ_OK;
}

sprq_status sprq_stage_sample_screen(const sprq_stage *stage, int layer, int32_t x, int32_t y,
                                     sprq_stage_sample *sample, sprq_error *error) {
    SPRQI_TRY(cells_check_grid(stage, layer, error));
    SPRQI_REQUIRE(sample, error);
    SPRQI_TRY(sprqi_check_range("x", x, 0, stage->desc.width - 1, error));
    SPRQI_TRY(sprqi_check_range("y", y, 0, stage->desc.height - 1, error));
    sprqi_walk walk = sprqi_stage_walk(stage, &stage->layers.items[layer], y);
    bool vanished = sprqi_stage_cells_vanish(&stage->layers.items[layer]);
    cells_sample(stage, layer, vanished ? NULL : &walk, x - x % walk.mosaic, sample);
    return SPRQ_OK;
}
