/* Where each tile lies on a sheet. */
#ifndef SPRQI_TILE_GRID_H
#define SPRQI_TILE_GRID_H

#include "base/error.h"
#include "codec/layouts.h"
#include "sprq/tiles.h"

typedef struct sprqi_tile_grid {
    sprq_tiles_desc desc; /* with its defaults filled in */
    int side;
    unsigned blocks_across;
    size_t count;
} sprqi_tile_grid;

SPRQI_INLINE sprq_status sprqi_tile_grid_read(const sprq_tiles_desc *given, sprqi_tile_grid *grid,
                                              sprq_error *error) {
    sprq_tiles_desc *desc = &grid->desc;
    SPRQI_TRY(sprqi_read_desc(desc, sizeof *desc, given, error));
    SPRQI_TRY(sprqi_check_range("format", desc->format, 0, SPRQ_TILE_FORMAT_COUNT - 1, error));
    grid->side = sprqi_tile_layouts[desc->format].side;
    int most = SPRQ_IMAGE_MAX_SIDE / grid->side;
    SPRQI_TRY(sprqi_check_range("block_width", desc->block_width, 0, most, error));
    SPRQI_TRY(sprqi_check_range("block_height", desc->block_height, 0, most, error));
    SPRQI_TRY(sprqi_check_range("columns", desc->columns, 0, most, error));
    desc->struct_size = sizeof *desc;
    desc->block_width = SPRQI_MAX(desc->block_width, 1);
    desc->block_height = SPRQI_MAX(desc->block_height, 1);
    return sprqi_check_size("palette", desc->palette.data, desc->palette.size, 0, error);
}

/* Lays the grid over an image, which must be whole blocks. */
SPRQI_INLINE sprq_status sprqi_tile_grid_lay(sprqi_tile_grid *grid, const sprq_image *image,
                                             sprq_error *error) {
    int width = grid->desc.block_width * grid->side, height = grid->desc.block_height * grid->side;
    if (image->width % width != 0 || image->height % height != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sheet of %dx%d pixels is not whole cells of %dx%d", image->width,
                          image->height, width, height);
    grid->blocks_across = (unsigned)(image->width / width);
    grid->count = (size_t)(image->width / grid->side) * (size_t)(image->height / grid->side);
    return SPRQ_OK;
}

/* Finds a tile's first pixel. */
SPRQI_INLINE void sprqi_tile_grid_place(const sprqi_tile_grid *grid, size_t tile, int *x, int *y) {
    unsigned wide = (unsigned)grid->desc.block_width, high = (unsigned)grid->desc.block_height;
    unsigned block = (unsigned)tile / (wide * high), i = (unsigned)tile % (wide * high);
    bool down = grid->desc.column_order;
    *x = (int)(block % grid->blocks_across * wide + (down ? i / high : i % wide)) * grid->side;
    *y = (int)(block / grid->blocks_across * high + (down ? i % high : i / wide)) * grid->side;
}

#endif
