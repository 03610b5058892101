/* A sheet's budgets, frames and animations as JSON. Where memory runs out a value is NULL, and
 * jansson then makes whatever would hold it NULL too. */
#include "base/error.h"
#include "io/json/json.h"
#include "sprq/io/sheet.h"

static json_t *describe_frame(const sprq_mappings *mappings, const sprq_dplc *dplc, size_t frame) {
    json_t *sprites = json_array(), *loads = json_array();
    for (uint32_t i = 0; i < mappings->frames[frame].count; i++) {
        sprq_piece piece = mappings->pieces[mappings->frames[frame].first + i];
        sprites = sprqi_json_append(
            sprites, json_pack("{si si si si si si sb sb}", "x", piece.x, "y", piece.y, "width",
                               piece.width, "height", piece.height, "tile", piece.tile, "palette",
                               piece.palette, "flip_x", piece.flags & SPRQ_SPRITE_FLIP_X, "flip_y",
                               piece.flags & SPRQ_SPRITE_FLIP_Y));
    }
    for (uint32_t i = 0; frame < dplc->frame_count && i < dplc->frames[frame].count; i++) {
        sprq_tile_run run = dplc->runs[dplc->frames[frame].first + i];
        loads =
            sprqi_json_append(loads, json_pack("{si si}", "first", run.first, "count", run.count));
    }
    return json_pack("{so so}", "sprites", sprites, "loads", loads);
}

static json_t *describe_animation(const sprq_sheet *sheet, int number) {
    sprq_animation animation;
    sprq_sheet_get_animation(sheet, number, &animation, NULL);
    json_t *steps = json_array();
    for (size_t i = 0; i < animation.step_count; i++)
        steps = sprqi_json_append(steps, json_pack("{si si}", "frame", animation.steps[i].frame,
                                                   "duration", animation.steps[i].duration));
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
        frames = sprqi_json_append(
            frames, describe_frame(sprq_sheet_mappings(sheet), sprq_sheet_dplc(sheet), i));
    json_t *animations = json_array();
    for (int i = 0; i < info.animations; i++)
        animations = sprqi_json_append(animations, describe_animation(sheet, i));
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
