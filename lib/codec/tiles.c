/* Checks arrays and sheets of tiles, and cuts them into runs. */
#include "sprq/tiles.h"

#include "base/error.h"
#include "base/pixels.h"
#include "codec/tile_grid.h"
#include "codec/tile_runs.h"

int sprq_tile_size(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILE_FORMAT_COUNT ? sprqi_tile_bytes(&sprqi_tile_layouts[format])
                                                     : 0;
}

int sprq_tile_bits(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILE_FORMAT_COUNT ? sprqi_tile_layouts[format].bits : 0;
}

int sprq_tile_side(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILE_FORMAT_COUNT ? sprqi_tile_layouts[format].side : 0;
}

/* Counts the tiles in whichever side of a call decides their number. */
static sprq_status tiles_count(const char *name, sprq_bytes range, size_t tile_size, size_t *count,
                               sprq_error *error) {
    if (range.size % tile_size != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%zu bytes of %s are not whole tiles of %zu",
                          range.size, name, tile_size);
    *count = range.size / tile_size;
    if (*count > SIZE_MAX / 256)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu tiles are too many", *count);
    return sprqi_check_size(name, range.data, range.size, 0, error);
}

static sprq_status tiles_start_run(sprq_tile_format format, const void *tiles, const void *pixels,
                                   sprqi_tile_run *run, sprq_error *error) {
    if ((unsigned)format >= SPRQ_TILE_FORMAT_COUNT)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d is not a tile format", (int)format);
    run->layout = &sprqi_tile_layouts[format];
    run->tiles = (uint8_t *)tiles;
    run->pixels = (uint8_t *)pixels;
    run->rows = 1;
    run->pitch = run->layout->side;
    run->step = run->pitch * run->pitch;
    return SPRQ_OK;
}

/* The first pixel of a tile whose index is too large, or NULL. */
static const uint8_t *tiles_find_misfit(const sprqi_tile_layout *layout, const uint8_t *corner,
                                        size_t pitch) {
    for (size_t y = 0; y < layout->side; y++)
        for (size_t x = 0; x < layout->side; x++)
            if (corner[y * pitch + x] >> layout->bits)
                return corner + y * pitch + x;
    return NULL;
}

static sprq_status tiles_refuse_index(const sprqi_tile_layout *layout, size_t x, size_t y,
                                      int index, sprq_error *error) {
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "pixel (%zu, %zu) has index %d, but %s tiles hold only 0 to %d", x, y, index,
                      layout->name, (1 << layout->bits) - 1);
}

sprq_status sprq_tiles_decode(sprq_tile_format format, sprq_tier tier, sprq_bytes tiles,
                              sprq_buffer pixels, sprq_error *error) {
    sprqi_tile_run run;
    sprqi_tile_plan plan;
    SPRQI_TRY(tiles_start_run(format, tiles.data, pixels.data, &run, error));
    SPRQI_TRY(tiles_count("tiles", tiles, sprqi_tile_bytes(run.layout), &run.count, error));
    SPRQI_TRY(sprqi_check_size("pixels", pixels.data, pixels.size, run.count * run.step, error));
    SPRQI_TRY(sprqi_tile_plan_make(format, tier, false, &plan, error));
    if (run.count > 0)
        sprqi_tile_run_convert(&plan, &run);
    return SPRQ_OK;
}

sprq_status sprq_tiles_encode(sprq_tile_format format, sprq_tier tier, sprq_bytes pixels,
                              sprq_buffer tiles, sprq_error *error) {
    sprqi_tile_run run;
    sprqi_tile_plan plan;
    SPRQI_TRY(tiles_start_run(format, tiles.data, pixels.data, &run, error));
    SPRQI_TRY(tiles_count("pixels", pixels, run.step, &run.count, error));
    SPRQI_TRY(sprqi_check_size("tiles", tiles.data, tiles.size,
                               run.count * sprqi_tile_bytes(run.layout), error));
    SPRQI_TRY(sprqi_tile_plan_make(format, tier, true, &plan, error));
    if (run.count == 0 || sprqi_tile_run_convert(&plan, &run))
        return SPRQ_OK;
    size_t at = 0;
    while (run.pixels[at] >> run.layout->bits == 0)
        at++;
    sprq_status status = tiles_refuse_index(run.layout, at % run.pitch, at % run.step / run.pitch,
                                            run.pixels[at], error);
    return sprqi_error_at(error, status, "tile %zu", at / run.step);
}

enum { TILES_GATHERED_PIXELS = 2048 };

typedef struct tiles_sheet {
    sprqi_tile_grid grid;
    sprqi_tile_run whole; /* every tile, at the sheet's first pixel */
} tiles_sheet;

static sprq_status tiles_open_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                    const sprq_image *image, tiles_sheet *sheet,
                                    sprq_error *error) {
    sprqi_tile_run *run = &sheet->whole;
    SPRQI_TRY(sprqi_tile_grid_read(desc, &sheet->grid, error));
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet of tiles must be index8, not %s",
                          sprq_pixel_format_name(image->format));
    SPRQI_TRY(sprqi_tile_grid_lay(&sheet->grid, image, error));
    SPRQI_TRY(tiles_start_run(sheet->grid.desc.format, tiles.data, image->pixels.data, run, error));
    SPRQI_TRY(tiles_count("tiles", tiles, sprqi_tile_bytes(run->layout), &run->count, error));
    if (run->count > sheet->grid.count)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet of %dx%d has %zu tiles, not %zu",
                          image->width, image->height, sheet->grid.count, run->count);
    run->pitch = sprqi_image_pitch(image);
    return SPRQ_OK;
}

static uint8_t *tiles_sheet_corner(const tiles_sheet *sheet, size_t tile) {
    int x, y;
    sprqi_tile_grid_place(&sheet->grid, tile, &x, &y);
    return sheet->whole.pixels + (size_t)y * sheet->whole.pitch + x;
}

/* Tiles that are not side by side go through an array, so that kernels still get many at once. */
static bool tiles_convert_scattered(const tiles_sheet *sheet, const sprqi_tile_plan *plan,
                                    size_t first, sprqi_tile_run run) {
    SPRQI_ALIGNED(64) uint8_t array[TILES_GATHERED_PIXELS];
    size_t side = run.layout->side, pitch = run.pitch;
    run.pixels = array, run.pitch = side, run.step = side * side;
    for (size_t t = 0; plan->encoding && t < run.count; t++)
        sprqi_copy_square(side, array + t * run.step, side, tiles_sheet_corner(sheet, first + t),
                          pitch);
    bool fits = sprqi_tile_run_convert(plan, &run);
    for (size_t t = 0; !plan->encoding && t < run.count; t++)
        sprqi_copy_square(side, tiles_sheet_corner(sheet, first + t), pitch, array + t * run.step,
                          side);
    return fits;
}

static sprq_status tiles_refuse_sheet(const tiles_sheet *sheet, size_t first, sprq_error *error) {
    const sprqi_tile_run *whole = &sheet->whole;
    const uint8_t *misfit = NULL;
    while (!misfit)
        misfit = tiles_find_misfit(whole->layout, tiles_sheet_corner(sheet, first++), whole->pitch);
    size_t at = (size_t)(misfit - whole->pixels);
    return tiles_refuse_index(whole->layout, at % whole->pitch, at / whole->pitch, *misfit, error);
}

static sprq_status tiles_convert_sheet(const sprq_tiles_desc *desc, bool encoding, sprq_bytes tiles,
                                       const sprq_image *image, sprq_error *error) {
    tiles_sheet sheet;
    sprqi_tile_plan plan;
    SPRQI_TRY(tiles_open_sheet(desc, tiles, image, &sheet, error));
    sprqi_tile_run run = sheet.whole;
    desc = &sheet.grid.desc;
    SPRQI_TRY(sprqi_tile_plan_make(desc->format, desc->tier, encoding, &plan, error));
    size_t side = run.layout->side, across = (size_t)image->width / side;
    bool by_rows = desc->block_height == 1 && side == 8 && across >= SPRQI_TILE_BATCH;
    size_t length = by_rows ? across : TILES_GATHERED_PIXELS / (side * side);
    run.step = side;
    for (size_t first = 0; first < sheet.whole.count; first += run.count * run.rows) {
        run.tiles = sheet.whole.tiles + first * sprqi_tile_bytes(run.layout);
        run.pixels = by_rows ? sheet.whole.pixels + first / across * side * run.pitch : NULL;
        run.count = SPRQI_MIN(length, sheet.whole.count - first);
        run.rows = by_rows ? (sheet.whole.count - first) / run.count : 1;
        if (!(by_rows ? sprqi_tile_run_convert(&plan, &run)
                      : tiles_convert_scattered(&sheet, &plan, first, run)))
            return tiles_refuse_sheet(&sheet, first, error);
    }
    return SPRQ_OK;
}

sprq_status sprq_tiles_decode_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                    const sprq_image *sheet, sprq_error *error) {
    return tiles_convert_sheet(desc, false, tiles, sheet, error);
}

sprq_status sprq_tiles_encode_sheet(const sprq_tiles_desc *desc, const sprq_image *sheet,
                                    sprq_buffer tiles, sprq_error *error) {
    return tiles_convert_sheet(desc, true, sprqi_bytes(tiles.data, tiles.size), sheet, error);
}
