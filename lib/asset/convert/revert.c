/* Draws stored tiles, maps and palettes back to a picture. */
#include "asset/convert/map_block.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "sprq/colours.h"
#include "sprq/tiles.h"

typedef struct revert_state {
    sprqi_form form;
    sprq_native_picture native;
    int columns, rows; /* of cells */
    int tile_count, palette_count;
    size_t block_count; /* that are stored */
    uint8_t *tiles;     /* decoded */
    sprq_rgba *colours;
    sprqi_map_block block;
    sprq_image image;
} revert_state;

static sprq_status revert_count(const revert_state *revert, const char *part, sprq_bytes bytes,
                                size_t item_size, const char *items, size_t *count,
                                sprq_error *error) {
    SPRQI_TRY(sprqi_check_size(part, bytes.data, bytes.size, 0, error));
    *count = bytes.size / item_size;
    if (bytes.size % item_size != 0 || *count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the %s has %zu bytes, which is not whole %s of %zu bytes for %s", part,
                          bytes.size, items, item_size, revert->form.name);
    if (*count > SPRQ_IMAGE_MAX_PIXELS / SPRQI_TILE_PIXELS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the %s has too many %s: %zu", part, items,
                          *count);
    return SPRQ_OK;
}

static sprq_status revert_read_tiles(revert_state *revert, sprq_error *error) {
    size_t count;
    SPRQI_TRY(revert_count(revert, "tile data", revert->native.tiles, revert->form.tile_size,
                           "tiles", &count, error));
    revert->tile_count = (int)count;
    revert->tiles = SPRQI_NEW(uint8_t, count *SPRQI_TILE_PIXELS);
    if (!revert->tiles)
        return SPRQI_NO_MEMORY(error);
    return sprq_tiles_decode(revert->form.target.tile_format, SPRQ_TIER_BEST, revert->native.tiles,
                             sprqi_buffer(revert->tiles, count * SPRQI_TILE_PIXELS), error);
}

static sprq_status revert_read_palettes(revert_state *revert, sprq_error *error) {
    const sprqi_form *form = &revert->form;
    const uint8_t *stored = (const uint8_t *)revert->native.palettes.data;
    size_t size = (size_t)form->palette_size, count;
    SPRQI_TRY(revert_count(revert, "palette data", revert->native.palettes,
                           sprq_colours_size(form->target.colour_format, size), "palettes", &count,
                           error));
    count = SPRQI_MIN(count, (size_t)form->palette_room);
    revert->palette_count = (int)count;
    sprq_rgba *colours = revert->colours = SPRQI_NEW(sprq_rgba, count * size);
    if (!colours)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprq_colours_decode(form->target.colour_format, form->desc.nes_master,
                                  revert->native.palettes, colours, count * size, error));
    for (size_t first = 0; first < count * size; first += size) {
        if (form->target.zero != SPRQ_ZERO_OWN)
            colours[first] = colours[0];
        if (revert->native.clear_zero ||
            (form->desc.system == SPRQ_SYSTEM_CGB && stored[2 * first + 1] & SPRQI_CGB_TRANSPARENT))
            colours[first].a = 0;
    }
    return SPRQ_OK;
}

/* Finds the rows from the size of the map, or without one from the number of tiles. */
static sprq_status revert_measure(revert_state *revert, sprq_error *error) {
    const sprqi_form *form = &revert->form;
    const sprq_native_picture *native = &revert->native;
    int step = form->block_columns * form->cell_width / 8;
    SPRQI_TRY(sprqi_check_range("the width", native->width, 1, SPRQ_IMAGE_MAX_SIDE / 8, error));
    if (native->width % step != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the width is %d tiles, but must be a multiple of %d", native->width,
                          step);
    revert->columns = native->width * 8 / form->cell_width;
    if (form->desc.no_map) {
        while (sprqi_form_tile_count(form, revert->rows * revert->columns) < revert->tile_count)
            revert->rows++;
        return SPRQ_OK;
    }
    size_t block_size =
        sprq_map_size(form->target.map_format, (size_t)form->block_columns * form->block_rows);
    size_t across = (size_t)(native->width / step), down;
    if (form->has_metatiles) {
        SPRQI_TRY(revert_count(revert, "metatile data", native->metatiles, block_size, "metatiles",
                               &revert->block_count, error));
        block_size = sprqi_metatile_number_size(revert->block_count);
    }
    SPRQI_TRY(revert_count(revert, "map", native->map, across * block_size, "rows", &down, error));
    if (!form->has_metatiles)
        revert->block_count = form->has_screens ? across * down : 1;
    revert->rows = (int)SPRQI_MIN(down, (size_t)SPRQ_IMAGE_MAX_SIDE) * form->block_rows;
    return SPRQ_OK;
}

static void revert_draw_tile(const revert_state *revert, const uint8_t *tile, sprq_map_entry entry,
                             int left, int top) {
    int first = entry.palette * revert->form.palette_size, mirror = entry.flip_x ? 7 : 0;
    for (int y = 0; y < 8; y++) {
        const uint8_t *from = tile + 8 * (entry.flip_y ? 7 - y : y);
        uint8_t *row = sprqi_image_row(&revert->image, top + y);
        if (revert->image.format == SPRQ_PIXEL_INDEX8) {
            SPRQI_UNROLL
            for (int x = 0; x < 8; x++)
                row[left + x] = (uint8_t)(first + from[x ^ mirror]);
        } else {
            for (int x = 0; x < 8; x++)
                ((sprq_rgba *)row)[left + x] = revert->colours[first + from[x ^ mirror]];
        }
    }
}

/* The entry's palette counts from the first that is stored. Returns false if it lacks tiles. */
static bool revert_draw_cell(const revert_state *revert, int place, sprq_map_entry entry,
                             int column, int row) {
    const sprqi_form *form = &revert->form;
    int across = form->cell_width / 8, down = form->cell_height / 8;
    for (int y = 0; y < down; y++)
        for (int x = 0; x < across; x++) {
            int tile = place + (x + y > 0 ? sprqi_form_tile_place(form, 0, x, y) : 0);
            if (place < 0 || tile >= revert->tile_count)
                return false;
            revert_draw_tile(revert, revert->tiles + (size_t)tile * SPRQI_TILE_PIXELS, entry,
                             8 * (column * across + (entry.flip_x ? across - 1 - x : x)),
                             8 * (row * down + (entry.flip_y ? down - 1 - y : y)));
        }
    return true;
}

static sprq_status revert_draw_block(const revert_state *revert, int left, int top,
                                     sprq_error *error) {
    const sprqi_form *form = &revert->form;
    const sprq_map_entry *next = revert->block.entries;
    for (int row = top; row < top + revert->block.rows; row++)
        for (int column = left; column < left + revert->block.columns; column++) {
            sprq_map_entry entry = *next++;
            int palette = entry.palette - form->desc.palette_base;
            if (palette < 0 || palette >= revert->palette_count)
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "cell (%d, %d) has palette %d, but there are %d from number %d",
                                  column, row, entry.palette, revert->palette_count,
                                  form->desc.palette_base);
            entry.palette = (uint8_t)palette;
            if (!revert_draw_cell(revert, sprqi_form_place_of_number(form, entry.tile), entry,
                                  column, row))
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "cell (%d, %d) has tile %d, but there are %d from number %d",
                                  column, row, entry.tile, revert->tile_count,
                                  form->desc.tile_base);
        }
    return SPRQ_OK;
}

/* Unpacks the block that the map has at a step. */
static sprq_status revert_load_block(revert_state *revert, size_t step, sprq_error *error) {
    const sprqi_form *form = &revert->form;
    const uint8_t *maps = (const uint8_t *)revert->native.map.data;
    sprqi_map_block *block = &revert->block;
    size_t number = step;
    if (form->has_metatiles) {
        number = sprqi_metatile_number_size(revert->block_count) == 1
                     ? maps[step]
                     : sprqi_load16(maps + 2 * step, form->desc.system == SPRQ_SYSTEM_MD);
        maps = (const uint8_t *)revert->native.metatiles.data;
    }
    if (number >= revert->block_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "entry %zu of the map is metatile %zu, but there are %zu", step, number,
                          revert->block_count);
    memcpy(block->bytes, maps + number * block->map_size, block->map_size);
    if (block->attributes_size > 0)
        memcpy(block->bytes + block->map_size,
               (const uint8_t *)revert->native.attributes.data + number * block->attributes_size,
               block->attributes_size);
    return sprqi_map_block_unpack(form, block, error);
}

static sprq_status revert_draw_map(revert_state *revert, sprq_error *error) {
    sprqi_map_block *block = &revert->block;
    sprq_bytes attributes = revert->native.attributes;
    SPRQI_TRY(sprqi_map_block_open(&revert->form, revert->columns, revert->rows, block, error));
    SPRQI_TRY(sprqi_check_size("attributes", attributes.data, attributes.size, 0, error));
    if (attributes.size != revert->block_count * block->attributes_size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the attributes have %zu bytes, but a map of this size needs %zu",
                          attributes.size, revert->block_count * block->attributes_size);
    int across = revert->columns / block->columns, down = revert->rows / block->rows;
    for (int step = 0; step < across * down; step++) {
        int x, y;
        sprqi_form_locate(&revert->form, step, across, down, &x, &y);
        SPRQI_TRY(revert_load_block(revert, (size_t)step, error));
        SPRQI_TRY(revert_draw_block(revert, x * block->columns, y * block->rows, error));
    }
    return SPRQ_OK;
}

static void revert_draw_tiles_in_order(const revert_state *revert) {
    const sprq_map_entry plain = {.palette = 0};
    for (int step = 0; step < revert->columns * revert->rows; step++) {
        int column, row;
        sprqi_form_locate(&revert->form, step, revert->columns, revert->rows, &column, &row);
        revert_draw_cell(revert, sprqi_form_tile_place(&revert->form, step, 0, 0), plain, column,
                         row);
    }
}

static sprq_status revert_bitmap(revert_state *revert, sprq_error *error) {
    sprq_bytes stored = revert->native.map;
    bool indexed = revert->form.desc.depth == 8;
    size_t rows;
    SPRQI_TRY(
        sprqi_check_range("the width", revert->native.width, 1, SPRQ_IMAGE_MAX_SIDE / 8, error));
    int width = 8 * revert->native.width;
    SPRQI_TRY(revert_count(revert, "bitmap", stored, (size_t)width * (indexed ? 1 : 2), "rows",
                           &rows, error));
    if (indexed)
        SPRQI_TRY(revert_read_palettes(revert, error));
    SPRQI_TRY(sprq_image_create(width, (int)rows, indexed ? SPRQ_PIXEL_INDEX8 : SPRQ_PIXEL_RGBA32,
                                sprqi_bytes(revert->colours, indexed ? 256 * sizeof(sprq_rgba) : 0),
                                &revert->image, error));
    if (!indexed)
        return sprq_colours_decode(SPRQ_COLOURS_BGR555, sprqi_bytes(NULL, 0), stored,
                                   (sprq_rgba *)revert->image.pixels.data, rows * width, error);
    memcpy(revert->image.pixels.data, stored.data, stored.size);
    return SPRQ_OK;
}

static sprq_status revert_run(revert_state *revert, sprq_error *error) {
    const sprqi_form *form = &revert->form;
    if (form->desc.mode == SPRQ_MODE_BITMAP)
        return revert_bitmap(revert, error);
    SPRQI_TRY(revert_read_tiles(revert, error));
    SPRQI_TRY(revert_read_palettes(revert, error));
    SPRQI_TRY(revert_measure(revert, error));
    size_t entries = (size_t)revert->palette_count * form->palette_size;
    bool indexed = entries <= 256;
    SPRQI_TRY(sprq_image_create(
        revert->columns * form->cell_width, revert->rows * form->cell_height,
        indexed ? SPRQ_PIXEL_INDEX8 : SPRQ_PIXEL_RGBA32,
        sprqi_bytes(revert->colours, indexed ? 4 * entries : 0), &revert->image, error));
    if (!form->desc.no_map)
        return revert_draw_map(revert, error);
    revert_draw_tiles_in_order(revert);
    return SPRQ_OK;
}

static sprq_status revert_picture(const sprq_convert_desc *desc, const sprq_native_picture *native,
                                  sprq_image *image, sprq_error *error) {
    revert_state revert = {.native = *native};
    SPRQI_TRY(sprqi_form_read(desc, &revert.form, error));
    sprq_status status = revert_run(&revert, error);
    if (status == SPRQ_OK)
        *image = revert.image;
    else
        sprq_image_free(&revert.image);
    sprqi_free(revert.tiles);
    sprqi_free(revert.colours);
    sprqi_map_block_close(&revert.block);
    return status;
}

/* 1.0.0 numbered the PC Engine's tiles from 0. A map that uses its first or its last tile can be
 * drawn in only one of the two numberings; any other needs to be told. */
static sprq_status revert_from_either_base(sprq_convert_desc desc,
                                           const sprq_native_picture *native, sprq_image *image,
                                           sprq_error *error) {
    sprq_status status = revert_picture(&desc, native, image, error);
    if (status != SPRQ_OK && status != SPRQ_ERROR_DATA)
        return status;
    sprq_image from_zero;
    desc.has_tile_base = true;
    sprq_status other = revert_picture(&desc, native, &from_zero, NULL);
    if (other == SPRQ_ERROR_DATA)
        return status;
    sprq_image_free(image);
    if (other != SPRQ_OK)
        return SPRQI_NO_MEMORY(error);
    if (status != SPRQ_OK) {
        *image = from_zero;
        return SPRQ_OK;
    }
    sprq_image_free(&from_zero);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the map fits tiles that are numbered from 64 and from 0; give the tile base "
                      "(--tile-base), which is 0 for the files of sprq 1.0.0");
}

sprq_status sprq_revert(const sprq_convert_desc *desc, const sprq_native_picture *native,
                        sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    SPRQI_REQUIRE(native, error);
    SPRQI_REQUIRE(desc, error);
    sprq_convert_desc wanted;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    wanted.struct_size = sizeof wanted;
    return sprqi_form_base_is_default(&wanted) && !wanted.no_map
               ? revert_from_either_base(wanted, native, image, error)
               : revert_picture(&wanted, native, image, error);
}
