/* A sheet's frames and loads, as tables for a program on the console. */
#include "asset/sheet/sheet.h"
#include "asset/sheet/table_entry.h"
#include "base/error.h"

/* Appends the `size` low bytes of a value. */
static void sheet_put(sprqi_builder *table, uint32_t value, int size, bool big_endian) {
    for (int i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)(value >> 8 * (big_endian ? size - 1 - i : i));
        sprqi_builder_append(table, &byte, 1);
    }
}

static sprq_status sheet_write_piece(const sprq_sheet *sheet, sprq_piece piece,
                                     sprqi_builder *table, sprq_error *error) {
    if (piece.x != (int8_t)piece.x || piece.y != (int8_t)piece.y)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "a sprite at (%d, %d) from the pivot does not fit signed bytes; move the pivot",
            piece.x, piece.y);
    const sprqi_sat_layout *layout = &sprqi_systems[sheet->sat.system].sat;
    /* The position is masked out below, so any that is on the screen will do. */
    sprq_sprite sprite = {.x = 16,
                          .y = 16,
                          .width = piece.width,
                          .height = piece.height,
                          .tile = piece.tile,
                          .flags = piece.flags,
                          .palette = piece.palette};
    uint8_t sat[SPRQ_SAT_MAX_SIZE] = {0};
    SPRQI_TRY(sprq_sat_pack(&sheet->sat, &sprite, 1, sprqi_buffer(sat, sizeof sat), NULL, error));
    sprqi_sat_entry entry = sprqi_sat_load(layout, sat, 0), mask = sprqi_table_entry_mask(layout);
    sheet_put(table, (uint8_t)piece.x, 1, false);
    sheet_put(table, (uint8_t)piece.y, 1, false);
    for (size_t unit = 0; unit < SPRQI_COUNT(mask.units); unit++)
        if (mask.units[unit] != 0)
            sheet_put(table, entry.units[unit] & mask.units[unit], sprqi_table_unit_size(layout),
                      sprqi_table_is_big_endian(layout));
    return SPRQ_OK;
}

static void sheet_write_copy(sprqi_sheet_copy copy, bool big_endian, sprqi_builder *table) {
    sheet_put(table, copy.source, 2, big_endian);
    sheet_put(table, copy.destination, 2, big_endian);
    sheet_put(table, copy.count, 2, big_endian);
}

static sprq_status sheet_write_bodies(const sprq_sheet *sheet, bool loads, sprqi_builder *table,
                                      sprq_error *error) {
    const sprq_frame *frames = loads ? sheet->dplc.frames : sheet->mappings.frames;
    size_t count = loads ? sheet->dplc.frame_count : sheet->mappings.frame_count;
    bool big_endian = sprqi_table_is_big_endian(&sprqi_systems[sheet->sat.system].sat);
    sprqi_builder_extend(table, 2 * count);
    for (size_t i = 0; i < count && !table->failed; i++) {
        if (table->size > UINT16_MAX)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                              "frame %zu starts past the reach of a word; split the sheet", i);
        sprqi_store16(table->data + 2 * i, (unsigned)table->size, big_endian);
        sheet_put(table, frames[i].count, 2, big_endian);
        for (uint32_t item = frames[i].first; item < frames[i].first + frames[i].count; item++)
            if (loads)
                sheet_write_copy(((const sprqi_sheet_copy *)sheet->copies.data)[item], big_endian,
                                 table);
            else
                SPRQI_TRY(sprqi_error_at(
                    error, sheet_write_piece(sheet, sheet->mappings.pieces[item], table, error),
                    "frame %zu", i));
    }
    return SPRQ_OK;
}

static sprq_status sheet_write_table(const sprq_sheet *sheet, bool loads, sprq_blob *table,
                                     sprq_error *error) {
    SPRQI_REQUIRE(table, error);
    memset(table, 0, sizeof *table);
    SPRQI_REQUIRE(sheet, error);
    sprqi_builder built = {0};
    sprq_status status = sheet_write_bodies(sheet, loads, &built, error);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&built, table, error);
    sprqi_free(built.data);
    return status;
}

sprq_status sprq_sheet_write_frames(const sprq_sheet *sheet, sprq_blob *table, sprq_error *error) {
    return sheet_write_table(sheet, false, table, error);
}

sprq_status sprq_sheet_write_loads(const sprq_sheet *sheet, sprq_blob *table, sprq_error *error) {
    return sheet_write_table(sheet, true, table, error);
}
