/* The parts of a sheet that has been cut. */
#include "asset/sheet/cutting.h"

void sprq_sheet_destroy(sprq_sheet *sheet) {
    if (!sheet)
        return;
    void *blocks[] = {sheet->tiles.data,
                      sheet->palettes.data,
                      sheet->frames.data,
                      sheet->pieces.data,
                      sheet->loads.data,
                      sheet->runs.data,
                      sheet};
    for (size_t i = 0; i < SPRQI_COUNT(blocks); i++)
        sprqi_free(blocks[i]);
}

sprq_bytes sprq_sheet_tiles(const sprq_sheet *sheet) {
    return sheet ? sprqi_bytes(sheet->tiles.data, sheet->tiles.size) : sprqi_bytes(NULL, 0);
}

sprq_bytes sprq_sheet_palettes(const sprq_sheet *sheet) {
    return sheet ? sprqi_bytes(sheet->palettes.data, sheet->palettes.size) : sprqi_bytes(NULL, 0);
}

const sprq_mappings *sprq_sheet_mappings(const sprq_sheet *sheet) {
    return sheet ? &sheet->mappings : NULL;
}

const sprq_dplc *sprq_sheet_dplc(const sprq_sheet *sheet) {
    return sheet ? &sheet->dplc : NULL;
}

sprq_status sprq_sheet_get_info(const sprq_sheet *sheet, sprq_sheet_info *info, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    SPRQI_REQUIRE(info, error);
    *info = sheet->info;
    return SPRQ_OK;
}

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
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[sheet->sat.system];
    sprq_sprite sprite = {
        16, 16, piece.width, piece.height, piece.tile, piece.flags, piece.palette, 0, 0, 0, 0};
    uint8_t sat[SPRQ_SAT_MAX_SIZE] = {0};
    SPRQI_TRY(sprq_sat_pack(&sheet->sat, &sprite, 1, sprqi_buffer(sat, sizeof sat), NULL, error));
    sprqi_sat_entry entry = sprqi_sat_load(layout, sat, 0), kept = {{0, 0, 0, 0, 0}}, in_use = kept;
    const sprqi_sat_field fields[] = {layout->tile,   layout->bank,   layout->palette,
                                      layout->flip_x, layout->flip_y, layout->width,
                                      layout->height};
    for (size_t i = 0; i < SPRQI_COUNT(fields); i++) {
        sprqi_sat_put(&kept, fields[i], sprqi_sat_get(&entry, fields[i]));
        sprqi_sat_put(&in_use, fields[i], 1);
    }
    int unit_size = layout->storage == SPRQI_SAT_LE_LONG    ? 4
                    : layout->storage >= SPRQI_SAT_BE_WORDS ? 2
                                                            : 1;
    sheet_put(table, (uint8_t)piece.x, 1, false);
    sheet_put(table, (uint8_t)piece.y, 1, false);
    for (size_t unit = 0; unit < SPRQI_COUNT(kept.units); unit++)
        if (in_use.units[unit] != 0)
            sheet_put(table, kept.units[unit], unit_size, layout->storage == SPRQI_SAT_BE_WORDS);
    return SPRQ_OK;
}

static sprq_status sheet_write_frames(const sprq_sheet *sheet, sprqi_builder *table,
                                      sprq_error *error) {
    const sprq_mappings *mappings = &sheet->mappings;
    bool big_endian = sprqi_sat_layouts[sheet->sat.system].storage == SPRQI_SAT_BE_WORDS;
    sprqi_builder_extend(table, 2 * mappings->frame_count);
    for (size_t i = 0; i < mappings->frame_count && !table->failed; i++) {
        sprq_frame frame = mappings->frames[i];
        if (table->size > UINT16_MAX)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                              "frame %zu starts past the reach of a word; split the sheet", i);
        sprqi_store16(table->data + 2 * i, (unsigned)table->size, big_endian);
        sheet_put(table, frame.count, 2, big_endian);
        for (uint32_t piece = frame.first; piece < frame.first + frame.count; piece++)
            SPRQI_TRY(sprqi_error_at(
                error, sheet_write_piece(sheet, mappings->pieces[piece], table, error), "frame %zu",
                i));
    }
    return SPRQ_OK;
}

sprq_status sprq_sheet_write_frames(const sprq_sheet *sheet, sprq_blob *table, sprq_error *error) {
    SPRQI_REQUIRE(table, error);
    memset(table, 0, sizeof *table);
    SPRQI_REQUIRE(sheet, error);
    sprqi_builder built = {NULL, 0, 0, false};
    sprq_status status = sheet_write_frames(sheet, &built, error);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&built, table, error);
    sprqi_free(built.data);
    return status;
}
