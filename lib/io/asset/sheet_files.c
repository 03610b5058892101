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

/* Each of these returns NULL for lack of memory, which jansson passes up. */
static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *describe_frame(const sprq_mappings *mappings, const sprq_dplc *dplc, size_t frame) {
    json_t *sprites = json_array(), *loads = json_array();
    for (uint32_t i = 0; i < mappings->frames[frame].count; i++) {
        sprq_piece piece = mappings->pieces[mappings->frames[frame].first + i];
        sprites = appended(sprites, json_pack("{si si si si si si sb sb}", "x", piece.x, "y",
                                              piece.y, "width", piece.width, "height", piece.height,
                                              "tile", piece.tile, "palette", piece.palette,
                                              "flip_x", piece.flags & SPRQ_SPRITE_FLIP_X, "flip_y",
                                              piece.flags & SPRQ_SPRITE_FLIP_Y));
    }
    for (uint32_t i = 0; frame < dplc->frame_count && i < dplc->frames[frame].count; i++) {
        sprq_tile_run run = dplc->runs[dplc->frames[frame].first + i];
        loads = appended(loads, json_pack("{si si}", "first", run.first, "count", run.count));
    }
    return json_pack("{so so}", "sprites", sprites, "loads", loads);
}

static json_t *describe_animation(const sprq_sheet *sheet, int number) {
    sprq_animation animation;
    sprq_sheet_get_animation(sheet, number, &animation, NULL);
    json_t *steps = json_array();
    for (size_t i = 0; i < animation.step_count; i++)
        steps = appended(steps, json_pack("{si si}", "frame", animation.steps[i].frame, "duration",
                                          animation.steps[i].duration));
    return json_pack("{ss sb so}", "name", animation.name, "loops", animation.loops, "steps",
                     steps);
}

sprq_status sprq_sheet_summarise(const sprq_sheet *sheet, sprq_blob *json, sprq_error *error) {
    SPRQI_REQUIRE(json, error);
    *json = (sprq_blob){0};
    sprq_sheet_info info;
    SPRQI_TRY(sprq_sheet_get_info(sheet, &info, error));
    json_t *frames = json_array();
    for (size_t i = 0; i < (size_t)info.frames; i++)
        frames =
            appended(frames, describe_frame(sprq_sheet_mappings(sheet), sprq_sheet_dplc(sheet), i));
    json_t *animations = json_array();
    for (int i = 0; i < info.animations; i++)
        animations = appended(animations, describe_animation(sheet, i));
    json_t *root =
        json_pack("{ss si si si si si si si si si si si si si so so}", "sprq", sprq_version(),
                  "tiles", info.tiles, "loaded_tiles", info.loaded_tiles, "tile_budget",
                  info.tile_budget, "palettes", info.palettes, "palette_budget",
                  info.palette_budget, "sprites", info.sprites, "sprite_budget", info.sprite_budget,
                  "line_sprites", info.line_sprites, "line_budget", info.line_budget, "frame_width",
                  info.frame_width, "frame_height", info.frame_height, "pivot_x", info.pivot_x,
                  "pivot_y", info.pivot_y, "frames", frames, "animations", animations);
    sprq_status status = root ? sprqi_json_format(root, json, error) : SPRQI_NO_MEMORY(error);
    json_decref(root);
    return status;
}
