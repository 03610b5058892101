/* Saving a sheet that has been cut. */
#include "asset/toolchains.h"
#include "io/asset/animations.h"
#include "sprq/io/sheet.h"

static sprq_status write_frames(const sprq_sheet *sheet, const char *mappings, sprq_blob *frames,
                                sprq_error *error) {
    sprq_sheet_info info;
    sprq_mappings_format format;
    SPRQI_TRY(sprq_sheet_get_info(sheet, &info, error));
    if (!mappings)
        return sprq_sheet_write_frames(sheet, frames, error);
    SPRQI_TRY(sprq_mappings_format_from_name(mappings, &format, error));
    if (info.system != SPRQ_SYSTEM_MD)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "Sonic mappings need the system md");
    return sprq_mappings_write(format, sprq_sheet_mappings(sheet), frames, error);
}

static sprq_status write_loads(const sprq_sheet *sheet, const char *mappings, const char *dplc,
                               sprq_blob *table, sprq_error *error) {
    const sprq_dplc *loads = sprq_sheet_dplc(sheet);
    sprq_dplc_format format;
    if (dplc ? loads->frame_count == 0 : mappings && loads->frame_count > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s",
                          dplc ? "the sheet was cut without DPLCs"
                               : "the sheet was cut with DPLCs, so name a format for them");
    if (!dplc)
        return sprq_sheet_write_loads(sheet, table, error);
    SPRQI_TRY(sprq_dplc_format_from_name(dplc, &format, error));
    return sprq_dplc_write(format, loads, table, error);
}

/* A toolchain has tables of its own, and loads tiles itself if it shaped the cut. */
static void write_tables(sprqi_writer *writer, const char *mappings, const char *dplc) {
    const sprq_sheet *sheet = writer->asset.sheet;
    sprq_toolchain toolchain = writer->format->toolchain;
    sprq_blob frames = {0}, loads = {0};
    if (toolchain == SPRQ_TOOLCHAIN_NONE)
        sprqi_writer_check(writer, write_frames(sheet, mappings, &frames, writer->error));
    else if (mappings || dplc)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT,
                          "%s has no use for Sonic's mappings or DPLCs",
                          sprq_toolchain_name(toolchain));
    if (!sprqi_toolchains[toolchain].shapes_sheets)
        sprqi_writer_check(writer, write_loads(sheet, mappings, dplc, &loads, writer->error));
    sprqi_write_part(writer, (sprqi_part){.role = SPRQI_ROLE_FRAMES,
                                          .name = mappings ? "map" : "frames",
                                          .content = {frames.data, frames.size}});
    if (loads.size > 0)
        sprqi_write_part(writer, (sprqi_part){.name = dplc ? "dplc" : "loads",
                                              .content = {loads.data, loads.size}});
    sprq_blob_free(&frames);
    sprq_blob_free(&loads);
}

sprq_status sprq_sheet_save(const sprq_sheet *sheet, const sprq_output_desc *output,
                            const char *mappings, const char *dplc, sprq_error *error) {
    sprq_sheet_info info;
    SPRQI_TRY(sprq_sheet_get_info(sheet, &info, error));
    sprqi_asset asset = {.system = info.system,
                         .toolchain = info.toolchain,
                         .tiles = info.tiles,
                         .palettes = info.palettes,
                         .tile_base = info.tile_base,
                         .palette_base = info.palette_base,
                         .width = info.frame_width,
                         .height = info.frame_height,
                         .sheet = sheet,
                         .cut = info};
    sprqi_writer writer;
    SPRQI_TRY(sprqi_writer_begin(&writer, output, &asset, error));
    sprqi_write_constant(&writer, NULL, "frame.count", info.frames);
    sprqi_write_part(&writer, (sprqi_part){.role = SPRQI_ROLE_TILES,
                                           .name = "tiles",
                                           .content = sprq_sheet_tiles(sheet)});
    sprqi_write_part(&writer, (sprqi_part){.role = SPRQI_ROLE_PALETTES,
                                           .name = "pal",
                                           .content = sprq_sheet_palettes(sheet)});
    write_tables(&writer, mappings, dplc);
    sprqi_write_animations(&writer);
    return sprqi_writer_finish(&writer);
}
