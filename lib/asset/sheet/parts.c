/* The parts of a sheet that has been cut. */
#include "asset/sheet/sheet.h"
#include "base/bytes.h"
#include "base/error.h"

void sprq_sheet_destroy(sprq_sheet *sheet) {
    if (!sheet)
        return;
    const sprq_animation *animations = (const sprq_animation *)sheet->animations.data;
    for (int i = 0; i < sheet->info.animations; i++) {
        sprqi_free((void *)animations[i].name);
        sprqi_free((void *)animations[i].steps);
    }
    const sprqi_builder parts[] = {sheet->tiles,  sheet->palettes, sheet->nes_master,
                                   sheet->frames, sheet->pieces,   sheet->loads,
                                   sheet->runs,   sheet->copies,   sheet->animations};
    for (size_t i = 0; i < SPRQI_COUNT(parts); i++)
        sprqi_free(parts[i].data);
    sprqi_free(sheet);
}

sprq_status sprqi_sheet_finish(sprq_sheet *sheet, sprq_error *error) {
    if (sheet->tiles.failed || sheet->palettes.failed || sheet->nes_master.failed ||
        sheet->frames.failed || sheet->pieces.failed || sheet->loads.failed || sheet->runs.failed ||
        sheet->copies.failed)
        return SPRQI_NO_MEMORY(error);
    sheet->mappings.frames = (const sprq_frame *)sheet->frames.data;
    sheet->mappings.frame_count = sheet->frames.size / sizeof(sprq_frame);
    sheet->mappings.pieces = (const sprq_piece *)sheet->pieces.data;
    sheet->mappings.piece_count = sheet->pieces.size / sizeof(sprq_piece);
    sheet->dplc.frames = (const sprq_frame *)sheet->loads.data;
    sheet->dplc.frame_count = sheet->loads.size / sizeof(sprq_frame);
    sheet->dplc.runs = (const sprq_tile_run *)sheet->runs.data;
    sheet->dplc.run_count = sheet->runs.size / sizeof(sprq_tile_run);
    return SPRQ_OK;
}

sprq_status sprqi_sheet_add_animation(sprq_sheet *sheet, const sprq_animation *animation,
                                      int duration, sprq_error *error) {
    const char *name = animation->name ? animation->name : "";
    size_t count = animation->step_count;
    SPRQI_TRY(sprqi_check_size("an animation's steps", animation->steps, count, 1, error));
    for (size_t i = 0; i < count; i++) {
        sprq_animation_step step = animation->steps[i];
        if (step.frame < 0 || step.frame >= sheet->info.frames || step.duration < 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "the animation \"%s\" shows frame %d for %d ms, but the sheet has %d "
                              "frames",
                              name, step.frame, step.duration, sheet->info.frames);
    }
    sprq_animation *copy = (sprq_animation *)sprqi_builder_extend(&sheet->animations, sizeof *copy);
    if (!copy)
        return SPRQI_NO_MEMORY(error);
    sprq_animation_step *steps =
        (sprq_animation_step *)sprqi_copy(animation->steps, count * sizeof *steps);
    for (size_t i = 0; steps && duration != 0 && i < count; i++)
        steps[i].duration = duration;
    *copy = *animation;
    copy->name = sprqi_copy_string(name);
    copy->steps = steps;
    sheet->info.animations++;
    return copy->name && steps ? SPRQ_OK : SPRQI_NO_MEMORY(error);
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

sprq_status sprq_sheet_get_animation(const sprq_sheet *sheet, int number, sprq_animation *animation,
                                     sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    SPRQI_REQUIRE(animation, error);
    SPRQI_TRY(sprqi_check_range("the animation", number, 0, sheet->info.animations - 1, error));
    *animation = ((const sprq_animation *)sheet->animations.data)[number];
    return SPRQ_OK;
}
