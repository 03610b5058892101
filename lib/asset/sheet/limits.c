/* What the console allows a cut: its shapes of sprite, and its budgets. */
#include "asset/sheet/cutting.h"
#include "asset/toolchains.h"

enum { LIMITS_NONE = 1 << 14 };

static sprqi_box limits_bounds(const sprqi_cutting *job) {
    const sprq_sheet_info *info = &job->sheet->info;
    /* Sprites overhang the top and left only as far as a signed byte reaches from the pivot. */
    sprqi_box loose = {
        .left = SPRQI_MIN(SPRQI_MAX(info->pivot_x + INT8_MIN + 1, -SPRQI_SPRITE_SIDE), 0),
        .top = SPRQI_MIN(SPRQI_MAX(info->pivot_y + INT8_MIN + 1, -SPRQI_SPRITE_SIDE), 0),
        .right = LIMITS_NONE,
        .bottom = LIMITS_NONE};
    sprqi_box frame = {.left = 0,
                       .top = 0,
                       .right = (info->frame_width + 7) / 8 * 8,
                       .bottom = (info->frame_height + 7) / 8 * 8};
    return job->desc.within_frame ? frame : loose;
}

static bool limits_allow_shape(const sprqi_cutting *job, int width, int height) {
    const sprq_sheet_desc *desc = &job->desc;
    sprqi_box bounds = job->cover.rules.bounds;
    return width > 0 && (!desc->sprite_width || width == desc->sprite_width) &&
           (!desc->sprite_height || height == desc->sprite_height) &&
           (!desc->two_player || height % 16 == 0) && width <= bounds.right &&
           height <= bounds.bottom;
}

static sprq_status limits_list_shapes(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    const sprqi_sat_layout *layout = &sprqi_systems[desc->system].sat;
    sprqi_cover_rules *rules = &job->cover.rules;
    int codes = 1 << (layout->width.bits + layout->height.bits);
    job->flips = desc->no_flips || layout->flip_x.bits == 0 ? 0 : SPRQI_FLIP_X | SPRQI_FLIP_Y;
    for (int code = 0; code < codes; code++) {
        /* The width in cells is in the high half of this, and the height in the low half. */
        int cells = layout->sizes[desc->size_mode * codes + code];
        int width = cells / 16 * 8, height = cells % 16 * 8;
        if (!limits_allow_shape(job, width, height))
            continue;
        int at = rules->shape_count++;
        for (;
             at > 0 && rules->shapes[at - 1].width * rules->shapes[at - 1].height > width * height;
             at--)
            rules->shapes[at] = rules->shapes[at - 1];
        rules->shapes[at].width = (uint8_t)width;
        rules->shapes[at].height = (uint8_t)height;
        if (desc->system == SPRQ_SYSTEM_SNES && width != height)
            job->flips &= SPRQI_FLIP_X; /* it flips each half of a tall sprite in place */
    }
    if (rules->shape_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "in size mode %d, %s has no sprites of the size asked for%s",
                          desc->size_mode, sprq_system_name(desc->system),
                          desc->within_frame ? " that fit within a frame" : "");
    return SPRQ_OK;
}

static sprq_status limits_read_numbers(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    const sprqi_sat_layout *layout = &sprqi_systems[desc->system].sat;
    sprq_sheet_info *info = &job->sheet->info;
    /* A sprite of 8x16, and any in the Mega Drive's two-player mode, starts at an even tile. */
    bool in_pairs = desc->two_player || (desc->system <= SPRQ_SYSTEM_GG && desc->size_mode == 1);
    int step = SPRQI_MAX(sprqi_systems[desc->system].sprites.tile_columns, 1 + in_pairs);
    if (desc->tile_base % step != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the first tile of these %s sprites must be a multiple of %d",
                          sprq_system_name(desc->system), step);
    int tiles = 1 << (layout->tile.bits + layout->bank.bits +
                      (in_pairs && desc->system == SPRQ_SYSTEM_NES));
    int palettes = 1 << layout->palette.bits;
    int size = sprq_tile_size(sprqi_systems[desc->system].sprites.tile_format);
    const sprqi_background *memory = &sprqi_systems[desc->system].background;
    tiles = SPRQI_MIN(tiles, memory->video_bytes / size);
    SPRQI_TRY(sprqi_check_range("tile_base", desc->tile_base, 0, tiles - 1, error));
    SPRQI_TRY(sprqi_check_range("palette_base", desc->palette_base, 0, palettes - 1, error));
    SPRQI_TRY(sprqi_check_range("max_palettes", desc->max_palettes, 0,
                                palettes - desc->palette_base, error));
    info->tile_base = desc->tile_base;
    info->palette_base = desc->palette_base;
    info->tile_budget =
        SPRQI_MIN(tiles - desc->tile_base, sprqi_tiles_beside_map(memory, size, desc->tile_base));
    info->palette_budget = desc->max_palettes ? desc->max_palettes : palettes - desc->palette_base;
    job->palette_size = 1 << sprq_tile_bits(sprqi_systems[desc->system].sprites.tile_format);
    return SPRQ_OK;
}

sprq_status sprqi_sheet_read_console(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    SPRQI_TRY(sprqi_nes_palette_check(desc->nes_master, error));
    SPRQI_TRY(sprqi_check_range("duration", desc->duration, 0, INT32_MAX, error));
    job->sheet = SPRQI_NEW(sprq_sheet, 1);
    if (!job->sheet)
        return SPRQI_NO_MEMORY(error);
    sprqi_builder_append(&job->sheet->nes_master, desc->nes_master.data, desc->nes_master.size);
    sprq_sheet_info *info = &job->sheet->info;
    sprq_sat_desc *sat = &job->sheet->sat;
    sprq_sat_info limits;
    sat->struct_size = sizeof *sat;
    info->system = sat->system = desc->system;
    info->toolchain = desc->toolchain;
    info->size_mode = sat->size_mode = desc->size_mode;
    SPRQI_TRY(sprq_sat_describe(sat, &limits, error));
    if (desc->system <= SPRQ_SYSTEM_GG)
        SPRQI_TRY(sprqi_check_range("size_mode", desc->size_mode, 0, 1, error));
    if (desc->two_player && desc->system != SPRQ_SYSTEM_MD)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "two-player alignment needs the system md");
    SPRQI_TRY(sprqi_check_range("max_sprites", desc->max_sprites, 0, INT32_MAX, error));
    info->sprite_budget =
        desc->max_sprites ? SPRQI_MIN(desc->max_sprites, limits.entries) : limits.entries;
    info->line_budget = limits.line_sprites;

    int unit = sprqi_systems[desc->system].sprites.budget_pixels;
    sprqi_cover_rules *rules = &job->cover.rules;
    rules->sprites = info->sprite_budget;
    rules->line_sprites = limits.line_sprites ? limits.line_sprites : limits.entries;
    rules->line_pixels = limits.line_budget ? limits.line_budget * unit : (int)LIMITS_NONE;
    rules->effort = SPRQI_MAX(desc->effort, 1);
    return limits_read_numbers(job, error);
}

sprq_status sprqi_sheet_choose_shapes(sprqi_cutting *job, sprq_error *error) {
    job->cover.rules.frame_width = job->sheet->info.frame_width;
    job->cover.rules.frame_height = job->sheet->info.frame_height;
    job->cover.rules.bounds = limits_bounds(job);
    sprqi_toolchain_fit_sprites(&job->desc, job->sheet->info.frame_width,
                                job->sheet->info.frame_height);
    return limits_list_shapes(job, error);
}
