/* Checks arrays and sheets of tiles, and cuts them into runs. */
#include "sprq/tiles.h"

#include "base/error.h"
#include "base/pixels.h"
#include "base/tier.h"
#include "codec/tile_runs.h"

int sprq_tile_size(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILES_COUNT ? sprqi_tile_bytes(&sprqi_tile_layouts[format]) : 0;
}

int sprq_tile_bits(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILES_COUNT ? sprqi_tile_layouts[format].bits : 0;
}

int sprq_tile_side(sprq_tile_format format) {
    return (unsigned)format < SPRQ_TILES_COUNT ? sprqi_tile_layouts[format].side : 0;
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

static sprq_status tiles_start_run(sprq_tile_format format, sprq_tier *tier, const void *tiles,
                                   const void *pixels, sprqi_tile_run *run, sprq_error *error) {
    if ((unsigned)format >= SPRQ_TILES_COUNT)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%d is not a tile format", (int)format);
    run->layout = &sprqi_tile_layouts[format];
    run->tiles = (uint8_t *)tiles;
    run->pixels = (uint8_t *)pixels;
    run->pitch = run->layout->side;
    run->step = run->pitch * run->pitch;
    return sprqi_tier_resolve(tier, error);
}

/* The first pixel whose index is too large, in a run that has one. */
static const uint8_t *tiles_find_misfit(sprqi_tile_run run) {
    size_t side = run.layout->side;
    for (size_t i = 0;; i++) {
        const uint8_t *pixel =
            run.pixels + i / side / side * run.step + i / side % side * run.pitch + i % side;
        if (*pixel >> run.layout->bits)
            return pixel;
    }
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
    SPRQI_TRY(tiles_start_run(format, &tier, tiles.data, pixels.data, &run, error));
    SPRQI_TRY(tiles_count("tiles", tiles, sprqi_tile_bytes(run.layout), &run.count, error));
    SPRQI_TRY(sprqi_check_size("pixels", pixels.data, pixels.size, run.count * run.step, error));
    if (run.count > 0)
        sprqi_tile_run_decode(tier, run);
    return SPRQ_OK;
}

sprq_status sprq_tiles_encode(sprq_tile_format format, sprq_tier tier, sprq_bytes pixels,
                              sprq_buffer tiles, sprq_error *error) {
    sprqi_tile_run run;
    SPRQI_TRY(tiles_start_run(format, &tier, tiles.data, pixels.data, &run, error));
    SPRQI_TRY(tiles_count("pixels", pixels, run.step, &run.count, error));
    SPRQI_TRY(sprqi_check_size("tiles", tiles.data, tiles.size,
                               run.count * sprqi_tile_bytes(run.layout), error));
    if (run.count == 0 || sprqi_tile_run_encode(tier, run))
        return SPRQ_OK;
    size_t at = (size_t)(tiles_find_misfit(run) - run.pixels);
    sprq_status status = tiles_refuse_index(run.layout, at % run.pitch, at % run.step / run.pitch,
                                            run.pixels[at], error);
    return sprqi_error_at(error, status, "tile %zu", at / run.step);
}

typedef struct tiles_sheet {
    sprq_tiles_desc desc;
    sprqi_tile_run whole; /* every tile, at the sheet's first pixel */
    size_t block_width, block_height, blocks_across;
} tiles_sheet;

static sprq_status tiles_open_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                    const sprq_image *image, tiles_sheet *sheet,
                                    sprq_error *error) {
    SPRQI_REQUIRE(desc, error);
    SPRQI_TRY(sprqi_read_desc(&sheet->desc, sizeof sheet->desc, desc, error));
    desc = &sheet->desc;
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet of tiles must be index8, not %s",
                          sprq_pixel_format_name(image->format));
    sprqi_tile_run *run = &sheet->whole;
    SPRQI_TRY(tiles_start_run(desc->format, &sheet->desc.tier, tiles.data, image->pixels.data, run,
                              error));
    SPRQI_TRY(tiles_count("tiles", tiles, sprqi_tile_bytes(run->layout), &run->count, error));
    SPRQI_TRY(sprqi_check_range("block_width", desc->block_width, 0, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("block_height", desc->block_height, 0, SPRQ_IMAGE_MAX_SIDE, error));
    size_t side = run->layout->side, width = (size_t)image->width, height = (size_t)image->height;
    sheet->block_width = (size_t)SPRQI_MAX(desc->block_width, 1);
    sheet->block_height = (size_t)SPRQI_MAX(desc->block_height, 1);
    if (width % (sheet->block_width * side) != 0 || height % (sheet->block_height * side) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sheet of %zux%zu pixels is not whole cells of %zux%zu", width, height,
                          sheet->block_width * side, sheet->block_height * side);
    if (run->count > width * height / run->step)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet of %zux%zu has %zu tiles, not %zu",
                          width, height, width * height / run->step, run->count);
    run->pitch = sprqi_image_pitch(image);
    if (sheet->block_height == 1) { /* so that a run is a whole row */
        sheet->block_width = width / side;
        sheet->desc.column_order = false;
    }
    sheet->blocks_across = width / side / sheet->block_width;
    return SPRQ_OK;
}

/* The row or column of a block that starts with tile `first`. */
static sprqi_tile_run tiles_sheet_run(const tiles_sheet *sheet, size_t first) {
    sprqi_tile_run run = sheet->whole;
    bool down = sheet->desc.column_order;
    size_t side = run.layout->side, block_size = sheet->block_width * sheet->block_height;
    size_t length = down ? sheet->block_height : sheet->block_width;
    size_t block = first / block_size, line = first % block_size / length;
    size_t column = block % sheet->blocks_across * sheet->block_width + (down ? line : 0);
    size_t row = block / sheet->blocks_across * sheet->block_height + (down ? 0 : line);
    run.tiles += first * sprqi_tile_bytes(run.layout);
    run.pixels += (row * run.pitch + column) * side;
    run.count = SPRQI_MIN(length, run.count - first);
    run.step = down ? side * run.pitch : side;
    return run;
}

sprq_status sprq_tiles_decode_sheet(const sprq_tiles_desc *desc, sprq_bytes tiles,
                                    const sprq_image *sheet, sprq_error *error) {
    tiles_sheet opened;
    SPRQI_TRY(tiles_open_sheet(desc, tiles, sheet, &opened, error));
    for (size_t first = 0; first < opened.whole.count;) {
        sprqi_tile_run run = tiles_sheet_run(&opened, first);
        sprqi_tile_run_decode(opened.desc.tier, run);
        first += run.count;
    }
    return SPRQ_OK;
}

sprq_status sprq_tiles_encode_sheet(const sprq_tiles_desc *desc, const sprq_image *sheet,
                                    sprq_buffer tiles, sprq_error *error) {
    tiles_sheet opened;
    SPRQI_TRY(tiles_open_sheet(desc, sprqi_bytes(tiles.data, tiles.size), sheet, &opened, error));
    for (size_t first = 0; first < opened.whole.count;) {
        sprqi_tile_run run = tiles_sheet_run(&opened, first);
        if (!sprqi_tile_run_encode(opened.desc.tier, run)) {
            const uint8_t *misfit = tiles_find_misfit(run);
            size_t at = (size_t)(misfit - opened.whole.pixels);
            return tiles_refuse_index(run.layout, at % run.pitch, at / run.pitch, *misfit, error);
        }
        first += run.count;
    }
    return SPRQ_OK;
}
