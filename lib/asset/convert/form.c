#include "asset/convert/form.h"

#include "asset/toolchains.h"
#include "codec/nes_palette.h"

enum { FORM_BANK_TILES = 256, FORM_SHEET_COLUMNS = 16 };

/* Both other modes have one palette of 256, and a byte for each pixel of a tile. */
static sprq_status form_read_mode(sprqi_form *form, sprq_error *error) {
    enum { MODE_7_BYTES = 32768, GBA_BITMAP_BYTES = 81920 };
    sprq_convert_desc *desc = &form->desc;
    sprqi_background *target = &form->target;
    bool bitmap = desc->mode == SPRQ_MODE_BITMAP;
    SPRQI_TRY(sprqi_check_range("mode", desc->mode, 0, SPRQ_MODE_COUNT - 1, error));
    if (desc->mode == SPRQ_MODE_TILED)
        return SPRQ_OK;
    const char *kind = bitmap ? "bitmaps" : "affine maps";
    if (desc->system != SPRQ_SYSTEM_GBA && (bitmap || desc->system != SPRQ_SYSTEM_SNES))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s has no %s", form->name, kind);
    if (desc->unit_width > 8 || desc->unit_height > 8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s have no units", kind);
    if (bitmap && (desc->metatile_width || desc->metatile_height || desc->screen_width ||
                   desc->screen_height || desc->column_order || desc->tile_base))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "bitmaps have no metatiles, screens, columns or tile base");
    target->tile_format = SPRQ_TILES_GBA8;
    target->map_format = SPRQ_MAP_BYTE;
    target->palettes = 1;
    target->tiles = 256;
    if (desc->system == SPRQ_SYSTEM_SNES)
        target->video_bytes = MODE_7_BYTES;
    if (bitmap) {
        target->video_bytes = GBA_BITMAP_BYTES;
        desc->depth = desc->depth ? desc->depth : 16;
        desc->no_map = true;
    }
    return SPRQ_OK;
}

static sprq_status form_read_depth(sprqi_form *form, sprq_error *error) {
    sprq_system system = form->desc.system;
    sprqi_background *target = &form->target;
    int depth = form->desc.depth;
    bool tiled = form->desc.mode == SPRQ_MODE_TILED;
    if (tiled && depth == 2 && system == SPRQ_SYSTEM_SNES)
        target->tile_format = SPRQ_TILES_GB;
    if (tiled && depth == 8 && (system == SPRQ_SYSTEM_SNES || system == SPRQ_SYSTEM_GBA)) {
        target->tile_format = system == SPRQ_SYSTEM_SNES ? SPRQ_TILES_SNES8 : SPRQ_TILES_GBA8;
        target->palettes = 1;
    }
    int bits = sprqi_tile_layouts[target->tile_format].bits;
    if (depth != 0 && depth != bits && !(depth == 16 && form->desc.mode == SPRQ_MODE_BITMAP))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s has no tiles of %d bits a pixel",
                          form->name, depth);
    form->desc.depth = depth ? depth : bits;
    form->palette_size = 1 << bits;
    form->tile_size = 8 * (size_t)bits;
    return SPRQ_OK;
}

/* Counts the steps of `step` pixels in a size; a size of 0 is one step. */
static sprq_status form_read_side(const char *name, int size, int step, int most, int *steps,
                                  sprq_error *error) {
    if (size < 0 || size > most || size % step != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the %s is %d pixels, but must be a multiple of %d up to %d", name, size,
                          step, most);
    *steps = SPRQI_MAX(size / step, 1);
    return SPRQ_OK;
}

static sprq_status form_read_cells(sprqi_form *form, sprq_error *error) {
    int columns, rows;
    SPRQI_TRY(form_read_side("unit's width", form->desc.unit_width, 8, 64, &columns, error));
    SPRQI_TRY(form_read_side("unit's height", form->desc.unit_height, 8, 64, &rows, error));
    form->cell_width = 8 * columns;
    form->cell_height = 8 * rows;
    form->cell_pixels = form->cell_width * form->cell_height;
    form->area_columns = form->area_rows = 1;
    if (form->desc.system == SPRQ_SYSTEM_NES && form->cell_pixels > SPRQI_TILE_PIXELS)
        form->target.map_format = SPRQ_MAP_CGB; /* for a palette byte a unit, as in OAM */
    else if (form->desc.system == SPRQ_SYSTEM_NES && !form->desc.no_map)
        form->area_columns = form->area_rows = 2;
    return SPRQ_OK;
}

static sprq_status form_read_blocks(sprqi_form *form, sprq_error *error) {
    enum { LARGEST_BLOCK = 2048 };
    const sprq_convert_desc *desc = &form->desc;
    bool screens = form->has_screens = desc->screen_width != 0 || desc->screen_height != 0;
    form->has_metatiles = desc->metatile_width != 0 || desc->metatile_height != 0;
    if (form->has_metatiles + form->has_screens + desc->no_map > 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "choose only one of metatiles, screens and no map");
    if (!form->has_metatiles && !screens) {
        form->block_columns = form->block_rows = 1;
        return SPRQ_OK;
    }
    SPRQI_TRY(form_read_side(screens ? "screen's width" : "metatile's width",
                             screens ? desc->screen_width : desc->metatile_width,
                             form->cell_width * form->area_columns, LARGEST_BLOCK,
                             &form->block_columns, error));
    SPRQI_TRY(form_read_side(screens ? "screen's height" : "metatile's height",
                             screens ? desc->screen_height : desc->metatile_height,
                             form->cell_height * form->area_rows, LARGEST_BLOCK, &form->block_rows,
                             error));
    form->block_columns *= form->area_columns;
    form->block_rows *= form->area_rows;
    return SPRQ_OK;
}

static sprq_status form_read_numbers(sprqi_form *form, sprq_error *error) {
    sprq_convert_desc *desc = &form->desc;
    /* The PC Engine's map is always at the start of video memory. */
    if (sprqi_form_base_is_default(desc))
        desc->tile_base = form->target.map_bytes / (int)form->tile_size;
    desc->has_tile_base = true;
    int tiles = form->target.tiles, base = desc->tile_base;
    SPRQI_TRY(sprqi_check_range("the tile base", base, 0, tiles - 1, error));
    SPRQI_TRY(sprqi_check_range("the palette base", desc->palette_base, 0,
                                form->target.palettes - 1, error));
    if (form->target.unit_order == SPRQI_UNIT_PAIRS && form->cell_height == 16 && base % 2 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the tile base is %d, but %s needs an even one for units 16 high", base,
                          form->name);
    form->palette_room = form->target.palettes - desc->palette_base;
    form->first_bank_tiles = tiles - base;
    form->second_bank_start = tiles;
    if (form->target.tile_format == SPRQ_TILES_GB && desc->system != SPRQ_SYSTEM_SNES &&
        base < FORM_BANK_TILES) {
        SPRQI_TRY(sprqi_check_range("the bank size", desc->bank_size, 0, FORM_BANK_TILES, error));
        int bank = desc->bank_size ? desc->bank_size : FORM_BANK_TILES - base;
        form->first_bank_tiles = bank - bank % (form->cell_pixels / SPRQI_TILE_PIXELS);
        form->second_bank_start = FORM_BANK_TILES;
    } else if (desc->bank_size != 0) {
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a bank size is for gb and cgb, with a tile base below 256");
    }
    int room = sprqi_tiles_beside_map(&form->target, (int)form->tile_size, base);
    int numbers = form->first_bank_tiles + tiles - form->second_bank_start;
    form->tile_room = desc->no_map ? SPRQ_CONVERT_MAX_TILES : SPRQI_MIN(numbers, room);
    return SPRQ_OK;
}

sprq_status sprqi_form_read(const sprq_convert_desc *desc, sprqi_form *form, sprq_error *error) {
    SPRQI_REQUIRE(desc, error);
    SPRQI_TRY(sprqi_read_desc(&form->desc, sizeof form->desc, desc, error));
    SPRQI_TRY(sprqi_check_range("system", form->desc.system, 0, SPRQ_SYSTEM_COUNT - 1, error));
    SPRQI_TRY(sprqi_toolchain_shape_art(&form->desc, error));
    SPRQI_TRY(sprqi_nes_palette_check(form->desc.nes_master, error));
    form->target = sprqi_systems[form->desc.system].background;
    form->name = sprq_system_name(form->desc.system);
    SPRQI_TRY(form_read_mode(form, error));
    form->map_layout = &sprqi_map_layouts[form->target.map_format];
    SPRQI_TRY(form_read_depth(form, error));
    SPRQI_TRY(form_read_cells(form, error));
    SPRQI_TRY(form_read_blocks(form, error));
    return form_read_numbers(form, error);
}

int sprqi_form_tile_place(const sprqi_form *form, int unit, int x, int y) {
    int columns = form->cell_width / 8, rows = form->cell_height / 8;
    if (form->target.unit_order == SPRQI_UNIT_SHEET) {
        int across = FORM_SHEET_COLUMNS / columns;
        return (unit / across * rows + y) * FORM_SHEET_COLUMNS + unit % across * columns + x;
    }
    return unit * columns * rows +
           (form->target.unit_order == SPRQI_UNIT_ROWS ? y * columns + x : x * rows + y);
}

int sprqi_form_tile_count(const sprqi_form *form, int units) {
    if (units == 0)
        return 0;
    return 1 + sprqi_form_tile_place(form, units - 1, form->cell_width / 8 - 1,
                                     form->cell_height / 8 - 1);
}

int sprqi_form_tile_number(const sprqi_form *form, int place) {
    if (place >= form->first_bank_tiles)
        return form->second_bank_start + place - form->first_bank_tiles;
    return (form->desc.tile_base + place) % form->second_bank_start;
}

int sprqi_form_place_of_number(const sprqi_form *form, int number) {
    if (number >= form->second_bank_start)
        return form->first_bank_tiles + number - form->second_bank_start;
    int place = number - form->desc.tile_base;
    place += place < 0 ? form->second_bank_start : 0;
    return place < form->first_bank_tiles ? place : -1;
}
