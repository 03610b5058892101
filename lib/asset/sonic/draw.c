/* Drawing a Sonic object's frames, each in a cell of a sheet. */
#include "asset/sonic/object.h"

/* Draws a tile with its corner at (left, top). Returns false if an opaque pixel misses the cell. */
static bool object_draw_tile(const sprqi_object_tile *tile, int flags, int line, int left, int top,
                             const sprq_image *cell) {
    int flip_x = flags & SPRQ_SPRITE_FLIP_X ? 7 : 0, flip_y = flags & SPRQ_SPRITE_FLIP_Y ? 7 : 0;
    for (int y = 0; y < 8; y++) {
        const uint8_t *colours = tile->pixels + (ptrdiff_t)(y ^ flip_y) * 8;
        uint8_t *row =
            top + y >= 0 && top + y < cell->height ? sprqi_image_row(cell, top + y) : NULL;
        for (int x = 0; x < 8; x++) {
            if (colours[x ^ flip_x] == 0)
                continue;
            if (!row || left + x < 0 || left + x >= cell->width)
                return false;
            row[left + x] = (uint8_t)(line * 16 + colours[x ^ flip_x]);
        }
    }
    return true;
}

bool sprqi_object_draw_frame(sprqi_object *object, int frame, const sprq_image *cell) {
    int count;
    const sprq_piece *pieces = sprqi_object_load_frame(object, frame, &count);
    while (count-- > 0) {
        const sprq_piece *piece = &pieces[count];
        for (int x = 0; x < piece->width; x += 8)
            for (int y = 0; y < piece->height; y += 8) {
                int32_t tile = sprqi_object_art_tile(
                    object, piece->tile + sprqi_object_pixel_number(piece, x, y) / 64);
                if (tile < object->info.tiles &&
                    !object_draw_tile(
                        &object->tiles[tile], piece->flags, sprqi_object_piece_line(object, piece),
                        cell->width / 2 + piece->x + x, cell->height / 2 + piece->y + y, cell))
                    return false;
            }
    }
    return true;
}

static sprq_status object_draw_sheet(sprqi_object *object, sprq_image *sheet, sprq_error *error) {
    sprq_sonic_sheet_info *info = &object->info;
    int wanted = object->desc.cell_size;
    if (info->cell_size > SPRQ_SONIC_SHEET_MAX_CELL)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the frames need cells of %d pixels, past the limit of %d",
                          info->cell_size, SPRQ_SONIC_SHEET_MAX_CELL);
    if (wanted != 0 &&
        (wanted % 16 != 0 || wanted < info->cell_size || wanted > SPRQ_SONIC_SHEET_MAX_CELL))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the size of these cells must be a multiple of 16 from %d to %d",
                          info->cell_size, SPRQ_SONIC_SHEET_MAX_CELL);
    info->cell_size = SPRQI_MAX(info->cell_size, wanted);
    int rows = (info->frames + SPRQ_SONIC_SHEET_COLUMNS - 1) / SPRQ_SONIC_SHEET_COLUMNS;
    SPRQI_TRY(sprq_image_create(
        SPRQ_SONIC_SHEET_COLUMNS * info->cell_size, rows * info->cell_size, SPRQ_PIXEL_INDEX8,
        sprqi_bytes(object->colours, sizeof object->colours), sheet, error));
    for (int frame = 0; frame < info->frames; frame++) {
        sprq_image cell = sprqi_object_cell(sheet, frame);
        sprqi_object_draw_frame(object, frame, &cell);
    }
    return SPRQ_OK;
}

sprq_status sprq_sonic_sheet_draw(const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                                  sprq_bytes mappings, sprq_bytes dplc, sprq_image *sheet,
                                  sprq_sonic_sheet_info *info, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    memset(sheet, 0, sizeof *sheet);
    sprqi_object *object;
    sprq_status status = sprqi_object_open(desc, art, mappings, dplc, &object, error);
    if (status == SPRQ_OK)
        status = object_draw_sheet(object, sheet, error);
    if (status == SPRQ_OK && info)
        *info = object->info;
    sprqi_object_destroy(object);
    return status;
}
