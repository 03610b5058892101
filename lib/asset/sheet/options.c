/* What a cut is asked for, and what the console allows it. */
#include "asset/reduce/options.h"
#include "asset/pack/packer.h"
#include "asset/sheet/cutting.h"
#include "asset/toolchains.h"
#include "sprite/sat_layouts.h"
#include "sprq/tiles.h"

enum { OPTIONS_NO_LIMIT = 1 << 14 };

/* A source of several frames has its own grid. One of a single frame is a sheet to divide. */
static sprq_status options_read_grid(sprqi_cutting *job, sprq_error *error) {
    sprq_sheet_desc *desc = &job->desc;
    const sprq_flipbook *source = &job->source;
    int width = source->image.width, height = source->image.height;
    if (source->frame_count > 1) {
        if ((desc->frame_width && desc->frame_width != source->frame_width) ||
            (desc->frame_height && desc->frame_height != source->frame_height))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "it has %zu frames of %dx%d, so no other size can be given",
                              source->frame_count, source->frame_width, source->frame_height);
        desc->frame_width = source->frame_width;
        desc->frame_height = source->frame_height;
    }
    SPRQI_TRY(sprqi_check_range("frame_width", desc->frame_width, 0, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("frame_height", desc->frame_height, 0, SPRQ_IMAGE_MAX_SIDE, error));
    desc->frame_width = desc->frame_width ? desc->frame_width : width;
    desc->frame_height = desc->frame_height ? desc->frame_height : height;
    if (width % desc->frame_width != 0 || height % desc->frame_height != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sheet of %dx%d pixels is not whole frames of %dx%d", width, height,
                          desc->frame_width, desc->frame_height);
    job->sheet->info.columns = width / desc->frame_width;
    int frames = job->sheet->info.columns * (height / desc->frame_height);
    SPRQI_TRY(sprqi_check_range("the number of frames", (long long)source->frame_count, 0, frames,
                                error));
    if (source->frame_count > 1) {
        frames = (int)source->frame_count;
        desc->frame_count = desc->frame_count ? desc->frame_count : frames;
    } else if (frames > 1) {
        job->source.frame_count = job->source.animation_count = 0; /* they speak of the whole */
    }
    if (frames > SPRQ_SHEET_MAX_FRAMES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%d frames are past the limit of %d", frames,
                          SPRQ_SHEET_MAX_FRAMES);
    return sprqi_check_range("frame_count", desc->frame_count, 0, frames, error);
}

static void options_frame_pivot(const sprqi_cutting *job, int frame, int *x, int *y) {
    const sprq_sheet_desc *desc = &job->desc;
    bool given = sprqi_sheet_pivot_is_given(desc);
    *x = given ? desc->pivot_x : desc->frame_width / 2;
    *y = given ? desc->pivot_y : desc->frame_height / 2;
    if (!given && (size_t)frame < job->source.frame_count && job->source.frames[frame].has_pivot) {
        *x = job->source.frames[frame].pivot_x;
        *y = job->source.frames[frame].pivot_y;
    }
}

void sprqi_sheet_frame_shift(const sprqi_cutting *job, int frame, int *x, int *y) {
    options_frame_pivot(job, frame, x, y);
    *x = job->sheet->info.pivot_x - *x;
    *y = job->sheet->info.pivot_y - *y;
}

/* The sheet's frames grow as much as it takes to put every frame's pivot at one point. */
static sprq_status options_read_pivots(sprqi_cutting *job, sprq_error *error) {
    enum { FARTHEST = SPRQI_FARTHEST_PIVOT };
    sprq_sheet_info *info = &job->sheet->info;
    sprqi_box pivots = {.left = FARTHEST, .top = FARTHEST, .right = -FARTHEST, .bottom = -FARTHEST};
    for (int frame = 0; frame < SPRQI_MAX(job->desc.frame_count, 1); frame++) {
        int x, y;
        options_frame_pivot(job, frame, &x, &y);
        pivots.left = SPRQI_MIN(pivots.left, x);
        pivots.top = SPRQI_MIN(pivots.top, y);
        pivots.right = SPRQI_MAX(pivots.right, x);
        pivots.bottom = SPRQI_MAX(pivots.bottom, y);
    }
    int64_t width = (int64_t)job->desc.frame_width + pivots.right - pivots.left;
    int64_t height = (int64_t)job->desc.frame_height + pivots.bottom - pivots.top;
    if (SPRQI_MAX(job->desc.frame_width, job->desc.frame_height) > SPRQ_SHEET_MAX_FRAME_SIDE)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_LIMIT,
            "a frame of %dx%d is past the limit of %d pixels a side; give the size of a frame",
            job->desc.frame_width, job->desc.frame_height, SPRQ_SHEET_MAX_FRAME_SIDE);
    SPRQI_TRY(sprqi_check_range("pivot_x", pivots.left, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", pivots.top, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_x", pivots.right, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", pivots.bottom, -FARTHEST, FARTHEST, error));
    if (SPRQI_MAX(width, height) > SPRQ_SHEET_MAX_FRAME_SIDE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "with their pivots lined up the frames are %dx%d, past the limit of %d "
                          "pixels a side",
                          (int)width, (int)height, SPRQ_SHEET_MAX_FRAME_SIDE);
    info->frame_width = (int)width;
    info->frame_height = (int)height;
    info->pivot_x = pivots.right;
    info->pivot_y = pivots.bottom;
    return SPRQ_OK;
}

static sprqi_box options_bounds(const sprqi_cutting *job) {
    const sprq_sheet_info *info = &job->sheet->info;
    /* Sprites overhang the top and left only as far as a signed byte reaches from the pivot. */
    sprqi_box loose = {
        .left = SPRQI_MIN(SPRQI_MAX(info->pivot_x + INT8_MIN + 1, -SPRQI_SPRITE_SIDE), 0),
        .top = SPRQI_MIN(SPRQI_MAX(info->pivot_y + INT8_MIN + 1, -SPRQI_SPRITE_SIDE), 0),
        .right = OPTIONS_NO_LIMIT,
        .bottom = OPTIONS_NO_LIMIT};
    sprqi_box frame = {.left = 0,
                       .top = 0,
                       .right = (info->frame_width + 7) / 8 * 8,
                       .bottom = (info->frame_height + 7) / 8 * 8};
    return job->desc.within_frame ? frame : loose;
}

static bool options_allow_shape(const sprqi_cutting *job, int width, int height) {
    const sprq_sheet_desc *desc = &job->desc;
    sprqi_box bounds = job->cover.rules.bounds;
    return width > 0 && (!desc->sprite_width || width == desc->sprite_width) &&
           (!desc->sprite_height || height == desc->sprite_height) &&
           (!desc->two_player || height % 16 == 0) && width <= bounds.right &&
           height <= bounds.bottom;
}

static sprq_status options_list_shapes(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    const sprqi_sat_layout *layout = &sprqi_systems[desc->system].sat;
    sprqi_cover_rules *rules = &job->cover.rules;
    int codes = 1 << (layout->width.bits + layout->height.bits);
    job->flips = desc->no_flips || layout->flip_x.bits == 0 ? 0 : SPRQI_FLIP_X | SPRQI_FLIP_Y;
    for (int code = 0; code < codes; code++) {
        int cells = layout->sizes[desc->size_mode * codes + code];
        int width = cells / 16 * 8, height = cells % 16 * 8;
        if (!options_allow_shape(job, width, height))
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

static sprq_status options_read_numbers(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    const sprqi_sat_layout *layout = &sprqi_systems[desc->system].sat;
    sprq_sheet_info *info = &job->sheet->info;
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
    rules->line_pixels = limits.line_budget ? limits.line_budget * unit : (int)OPTIONS_NO_LIMIT;
    rules->effort = SPRQI_MAX(desc->effort, 1);
    return options_read_numbers(job, error);
}

sprq_status sprqi_sheet_read_options(sprqi_cutting *job, const sprq_sheet_desc *desc,
                                     const sprq_flipbook *source, sprq_error *error) {
    job->source = *source;
    job->desc = *desc;
    SPRQI_TRY(sprqi_image_check_coloured(&source->image, error));
    SPRQI_TRY(sprqi_check_size("frames", source->frames, source->frame_count, 0, error));
    SPRQI_TRY(
        sprqi_check_size("animations", source->animations, source->animation_count, 0, error));
    SPRQI_TRY(sprqi_check_size("palette", desc->palette.data, desc->palette.size, 0, error));
    SPRQI_TRY(sprqi_check_range("effort", desc->effort, 0, SPRQI_MAX_EFFORT, error));
    SPRQI_TRY(sprqi_check_reduction(desc->reduce, desc->dither, desc->dither_strength,
                                    desc->keep_indices || desc->palette.size > 0, error));
    if (desc->keep_indices && source->image.format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the picture has no indices to keep");
    if (desc->keep_blank && !desc->grid)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only a grid has blank cells to keep");
    SPRQI_TRY(sprqi_toolchain_shape_sheet(&job->desc, error));
    SPRQI_TRY(sprqi_sheet_read_console(job, error));
    SPRQI_TRY(options_read_grid(job, error));
    SPRQI_TRY(options_read_pivots(job, error));
    job->cover.rules.frame_width = job->sheet->info.frame_width;
    job->cover.rules.frame_height = job->sheet->info.frame_height;
    job->cover.rules.bounds = options_bounds(job);
    sprqi_toolchain_fit_sprites(&job->desc, job->sheet->info.frame_width,
                                job->sheet->info.frame_height);
    return options_list_shapes(job, error);
}
