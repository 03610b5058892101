/* A sheet from its stored parts. */
#include "asset/sheet/cutting.h"
#include "asset/sheet/table_entry.h"
#include "sprite/sat_quirks.h"
#include "sprq/colours.h"
#include "sprq/tiles.h"

typedef struct read_cursor {
    sprq_bytes table;
    size_t at; /* past the table's size once it has run out */
    bool big_endian;
} read_cursor;

static uint32_t read_number(read_cursor *cursor, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++, cursor->at++)
        if (cursor->at < cursor->table.size)
            value |= (uint32_t)((const uint8_t *)cursor->table.data)[cursor->at]
                     << 8 * (cursor->big_endian ? size - 1 - i : i);
    return value;
}

static void read_piece(sprq_sheet *sheet, read_cursor *cursor) {
    sprq_system system = sheet->info.system;
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprqi_sat_entry entry = sprqi_table_entry_mask(layout);
    sprq_piece piece;
    memset(&piece, 0, sizeof piece);
    piece.x = (int16_t)((int)(read_number(cursor, 1) ^ 128) - 128);
    piece.y = (int16_t)((int)(read_number(cursor, 1) ^ 128) - 128);
    for (size_t unit = 0; unit < SPRQI_COUNT(entry.units); unit++)
        if (entry.units[unit] != 0)
            entry.units[unit] = read_number(cursor, sprqi_table_unit_size(layout));
    int cells = sprqi_sat_cells(layout, &entry, sheet->info.size_mode);
    piece.width = (uint16_t)(cells / 16 * 8);
    piece.height = (uint16_t)(cells % 16 * 8);
    piece.tile = (uint16_t)sprqi_sat_tile(system, sheet->info.size_mode, &entry);
    piece.flags = (uint16_t)sprqi_sat_flips(layout, &entry);
    piece.palette = (uint8_t)sprqi_sat_get(&entry, layout->palette);
    sprqi_builder_append(&sheet->pieces, &piece, sizeof piece);
}

static void read_copy(sprq_sheet *sheet, read_cursor *cursor, sprq_frame *load) {
    int source = (int)read_number(cursor, 2), destination = (int)read_number(cursor, 2);
    sprqi_sheet_add_copy(sheet, load, source, destination, (int)read_number(cursor, 2));
}

static sprq_status read_table(sprq_sheet *sheet, sprq_bytes table, bool loads, sprq_error *error) {
    const char *name = loads ? "loads" : "frames";
    SPRQI_TRY(sprqi_check_size(name, table.data, table.size, 0, error));
    read_cursor offsets = {.table = table,
                           .at = 0,
                           .big_endian =
                               sprqi_table_is_big_endian(&sprqi_systems[sheet->info.system].sat)};
    read_cursor body = offsets;
    body.at = read_number(&body, 2);
    size_t count = body.at / 2;
    if (count == 0 || count > SPRQ_SHEET_MAX_FRAMES ||
        (loads && count != (size_t)sheet->info.frames))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the table of %s starts as one of %zu frames",
                          name, count);
    sheet->info.frames = (int)count;
    for (size_t frame = 0; frame < count; frame++) {
        bool in_order = read_number(&offsets, 2) == body.at;
        uint32_t items = read_number(&body, 2);
        sprq_frame range = {(uint32_t)(loads ? sheet->runs.size / sizeof(sprq_tile_run)
                                             : sheet->pieces.size / sizeof(sprq_piece)),
                            loads ? 0 : items};
        for (uint32_t i = 0; i < items && body.at <= table.size; i++)
            if (loads)
                read_copy(sheet, &body, &range);
            else
                read_piece(sheet, &body);
        if (!in_order || items > SPRQI_COVER_PIECES || body.at > table.size)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the table of %s is not one for %s at frame %zu", name,
                              sprq_system_name(sheet->info.system), frame);
        sprqi_builder_append(loads ? &sheet->loads : &sheet->frames, &range, sizeof range);
        sheet->info.sprites = SPRQI_MAX(sheet->info.sprites, loads ? 0 : (int)items);
    }
    return SPRQ_OK;
}

static sprq_status read_items(const char *name, sprq_bytes part, size_t item_size, int most,
                              sprqi_builder *copy, int *count, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size(name, part.data, part.size, 0, error));
    if (part.size % item_size != 0 || part.size / item_size > (size_t)most)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the %s have %zu bytes, which is not up to %d of %zu bytes each", name,
                          part.size, most, item_size);
    *count = (int)(part.size / item_size);
    sprqi_builder_append(copy, part.data, part.size);
    return SPRQ_OK;
}

/* The last tile in video memory ends a sprite. If not, the sheet was cut with other options. */
static sprq_status read_check_extent(sprq_sheet *sheet, sprq_error *error) {
    sprq_sheet_info *info = &sheet->info;
    int side = sprq_tile_side(sprqi_systems[info->system].sprites.tile_format), shown = 0;
    for (size_t i = 0; i < sheet->mappings.piece_count; i++) {
        sprq_piece piece = sheet->mappings.pieces[i];
        int across = piece.width / side, down = piece.height / side;
        int last = sprqi_sheet_tile_offset(info->system, across, down, across - 1, down - 1);
        shown = SPRQI_MAX(shown, piece.tile - info->tile_base + last + 1);
    }
    const sprqi_sheet_copy *copies = (const sprqi_sheet_copy *)sheet->copies.data;
    info->loaded_tiles = sheet->dplc.frame_count > 0 ? 0 : info->tiles;
    for (size_t i = 0; i < sheet->dplc.run_count; i++)
        info->loaded_tiles = SPRQI_MAX(info->loaded_tiles, copies[i].destination + copies[i].count);
    if (shown != info->loaded_tiles)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the sprites span %d tiles, but there are %d; give the size mode and "
                          "tile base that the sheet was cut with",
                          shown, info->loaded_tiles);
    return SPRQ_OK;
}

/* Without a given size, a frame is the box of all the sprites. */
static void read_frame_size(const sprq_sheet_desc *desc, sprq_sheet *sheet) {
    sprq_sheet_info *info = &sheet->info;
    sprqi_box box = {.left = 0, .top = 0, .right = 1, .bottom = 1};
    for (size_t i = 0; i < sheet->mappings.piece_count; i++) {
        sprq_piece piece = sheet->mappings.pieces[i];
        box.left = SPRQI_MIN(box.left, piece.x);
        box.top = SPRQI_MIN(box.top, piece.y);
        box.right = SPRQI_MAX(box.right, piece.x + piece.width);
        box.bottom = SPRQI_MAX(box.bottom, piece.y + piece.height);
    }
    bool given = sprqi_sheet_pivot_is_given(desc);
    info->pivot_x = !desc->frame_width ? -box.left : given ? desc->pivot_x : desc->frame_width / 2;
    info->pivot_y = !desc->frame_height ? -box.top : given ? desc->pivot_y : desc->frame_height / 2;
    info->frame_width = desc->frame_width ? desc->frame_width : box.right - box.left;
    info->frame_height = desc->frame_height ? desc->frame_height : box.bottom - box.top;
}

static sprq_status read_sheet(sprqi_cutting *job, const sprq_native_sheet *native,
                              sprq_error *error) {
    enum { USUAL_COLUMNS = 16, MOST = SPRQ_SHEET_MAX_FRAME_SIDE, FARTHEST = SPRQI_FARTHEST_PIVOT };
    const sprq_sheet_desc *desc = &job->desc;
    SPRQI_TRY(sprqi_sheet_read_console(job, error));
    SPRQI_TRY(sprqi_check_range("frame_width", desc->frame_width, 0, MOST, error));
    SPRQI_TRY(sprqi_check_range("frame_height", desc->frame_height, 0, MOST, error));
    SPRQI_TRY(sprqi_check_range("pivot_x", desc->pivot_x, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", desc->pivot_y, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("columns", native->columns, 0, SPRQ_SHEET_MAX_FRAMES, error));
    sprq_sheet *sheet = job->sheet;
    sprq_sheet_info *info = &sheet->info;
    SPRQI_TRY(read_items("tiles", native->tiles, sprqi_sheet_tile_size(job), SPRQI_SHEET_MAX_TILES,
                         &sheet->tiles, &info->tiles, error));
    SPRQI_TRY(read_items("palettes", native->palettes,
                         sprq_colours_size(sprqi_systems[desc->system].background.colour_format,
                                           (size_t)job->palette_size),
                         info->palette_budget, &sheet->palettes, &info->palettes, error));
    SPRQI_TRY(read_table(sheet, native->frames, false, error));
    if (native->loads.size > 0)
        SPRQI_TRY(read_table(sheet, native->loads, true, error));
    SPRQI_TRY(sprqi_sheet_finish(sheet, error));
    SPRQI_TRY(read_check_extent(sheet, error));
    read_frame_size(desc, sheet);
    info->columns = native->columns ? native->columns : SPRQI_MIN(info->frames, (int)USUAL_COLUMNS);
    job->desc.row_animations = false;
    return sprqi_sheet_animate(job, error);
}

sprq_status sprq_sheet_read(const sprq_sheet_desc *desc, const sprq_native_sheet *native,
                            sprq_sheet **sheet, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    *sheet = NULL;
    SPRQI_REQUIRE(native, error);
    sprqi_cutting *job = SPRQI_NEW(sprqi_cutting, 1);
    if (!job)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = sprqi_read_desc(&job->desc, sizeof job->desc, desc, error);
    if (status == SPRQ_OK)
        status = read_sheet(job, native, error);
    if (status == SPRQ_OK)
        *sheet = job->sheet;
    else
        sprq_sheet_destroy(job->sheet);
    sprqi_free(job);
    return status;
}
