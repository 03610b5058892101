/* Cutting a whole sheet: with which aims, and whether its colours must be reduced first. */
#include "asset/reduce/options.h"
#include "asset/sheet/cutting.h"

/* Forgets any earlier cut. */
static void cut_restart(sprqi_cutting *job) {
    sprq_sheet *sheet = job->sheet;
    sheet->tiles.size = sheet->frames.size = sheet->pieces.size = 0;
    sheet->loads.size = sheet->runs.size = sheet->copies.size = 0;
    sheet->info.loaded_tiles = sheet->info.sprites = sheet->info.line_sprites = 0;
    job->out_of_tiles = false;
    sprqi_tile_store_clear(&job->store);
    sprqi_catalogue_clear(&job->stored);
}

static sprq_status cut_frames(sprqi_cutting *job, sprqi_cover_aims aims, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    int columns = job->sheet->info.columns;
    cut_restart(job);
    job->cover.aims = aims;
    /* What the grid repeats is likely to be shared, even by the frame that stores it. */
    job->stored.item_size = sizeof(uint64_t);
    for (int i = 0; aims.fewest_tiles && i < job->repeated.count; i++)
        if (sprqi_catalogue_append(&job->stored, sprqi_catalogue_at(&job->repeated, i)) < 0)
            return SPRQI_NO_MEMORY(error);
    for (int frame = 0; frame < desc->frame_count; frame++) {
        if (!sprqi_progress_step(job->progress, aims.grid ? 0 : (size_t)frame,
                                 (size_t)desc->frame_count))
            return sprqi_progress_status(job->progress, error);
        SPRQI_TRY(sprqi_error_at(
            error, sprqi_sheet_cut_frame(job, frame, error), "frame %d at pixel (%d, %d)", frame,
            frame % columns * desc->frame_width, frame / columns * desc->frame_height));
    }
    return SPRQ_OK;
}

/* Seeks the fewest sprites on a line. While that takes too many tiles, it spares tiles instead,
 * and lets the busiest line grow by one sprite at a time, up to `most_on_line`. */
static sprq_status cut_freely(sprqi_cutting *job, int most_sprites, int most_on_line,
                              sprq_error *error) {
    enum { SGDK_SPRITE_WORTH = 5 }; /* it copies each frame's tiles, so those cost time too */
    const sprq_sheet_info *info = &job->sheet->info;
    sprqi_cover_aims aims = {
        .sprites = most_sprites,
        .sprite_worth = job->desc.toolchain == SPRQ_TOOLCHAIN_SGDK ? SGDK_SPRITE_WORTH : 0};
    for (;;) {
        sprq_status status = cut_frames(job, aims, error);
        if (!job->out_of_tiles || info->line_sprites < aims.line_sprites ||
            aims.line_sprites >= most_on_line)
            return status;
        aims.line_sprites = SPRQI_MAX(info->line_sprites, aims.line_sprites + 1);
        aims.fewest_tiles = true;
    }
}

/* Whether a cut failed for a cause that one with other aims might not. */
static bool cut_fell_short(sprq_status status) {
    return status == SPRQ_ERROR_DATA || status == SPRQ_ERROR_LIMIT;
}

/* The plain grid shares many tiles between frames that differ little. Where the console can show
 * it, it is the cut to beat: in tiles and sprites as well as on a line. */
static sprq_status cut_for_lines(sprqi_cutting *job, sprq_error *error) {
    sprq_sheet_info *info = &job->sheet->info;
    sprqi_cover_aims grid = {.grid = true, .sprites = info->sprite_budget};
    job->tile_limit = info->tile_budget;
    sprqi_catalogue_clear(&job->repeated);
    sprq_status status = cut_frames(job, grid, error);
    if (job->desc.grid || (status != SPRQ_OK && !cut_fell_short(status)))
        return status;
    if (status != SPRQ_OK)
        return cut_freely(job, info->sprite_budget, job->cover.rules.line_sprites, error);
    job->tile_limit = info->loaded_tiles;
    status = cut_freely(job, info->sprites, info->line_sprites, error);
    return cut_fell_short(status) ? cut_frames(job, grid, error) : status;
}

/* A cut that saves tiles in each frame may share fewer between frames. So it is kept only if it
 * takes no more tiles than the usual cut. */
static sprq_status cut_for_tiles(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_info *info = &job->sheet->info;
    sprq_status usual = cut_for_lines(job, error);
    if (usual != SPRQ_OK && !cut_fell_short(usual))
        return usual;
    sprqi_cover_aims aims = {.line_sprites = job->cover.rules.line_sprites,
                             .sprites = info->sprite_budget,
                             .fewest_tiles = true};
    job->tile_limit = usual == SPRQ_OK ? info->loaded_tiles : info->tile_budget;
    sprq_status status = cut_frames(job, aims, error);
    return usual == SPRQ_OK && cut_fell_short(status) ? cut_for_lines(job, error) : status;
}

static sprq_status cut_sheet(sprqi_cutting *job, sprq_error *error) {
    SPRQI_TRY(sprqi_sheet_make_palettes(job, error));
    job->sheet->info.frames = job->desc.frame_count;
    SPRQI_TRY(sprqi_sheet_analyse_frames(job, error));
    SPRQI_TRY(sprqi_sheet_animate(job, error));
    SPRQI_TRY(job->desc.fewest_tiles && !job->desc.grid ? cut_for_tiles(job, error)
                                                        : cut_for_lines(job, error));
    sprqi_sheet_take_tiles(job);
    return sprqi_sheet_finish(job->sheet, error);
}

/* Gives each frame one palette, so that no sprites need be laid over each other. */
static sprq_status cut_reduce(sprqi_cutting *job, sprq_error *error) {
    sprq_reduce_desc rules = {.struct_size = sizeof rules,
                              .colour_format =
                                  sprqi_systems[job->desc.system].background.colour_format,
                              .nes_master = job->desc.nes_master,
                              .cell_width = job->desc.frame_width,
                              .cell_height = job->desc.frame_height,
                              .palettes = job->sheet->info.palette_budget,
                              .colours = job->palette_size,
                              .zero = SPRQ_ZERO_CLEAR,
                              .dither = job->desc.dither,
                              .transparent = job->desc.transparent,
                              .dither_strength = job->desc.dither_strength};
    SPRQI_TRY(sprqi_reduce(&rules, &job->source.image, job->progress, &job->reduced, error));
    job->source.image = job->reduced;
    job->desc.transparent.a = 0; /* a new colour may happen to equal it */
    return SPRQ_OK;
}

static sprq_status cut_start(sprqi_cutting *job, const sprq_sheet_desc *desc,
                             const sprq_flipbook *source, sprqi_progress *progress,
                             sprq_error *error) {
    job->progress = job->cover.progress = progress;
    return sprqi_sheet_read_options(job, desc, source, error);
}

static void cut_release(sprqi_cutting *job) {
    sprq_sheet_destroy(job->sheet);
    sprqi_tile_store_clear(&job->store);
    sprqi_catalogue_clear(&job->stored);
    sprqi_catalogue_clear(&job->repeated);
    sprqi_free(job->frames);
    sprqi_free(job->numbers);
    sprq_image_free(&job->reduced);
}

/* Release the job afterwards. Colours are reduced only if the sheet does not fit as it is, or if
 * there is something for dithering to keep. */
static sprq_status cut_or_reduce(sprqi_cutting *job, const sprq_sheet_desc *desc,
                                 const sprq_flipbook *source, sprqi_progress *progress,
                                 sprq_error *error) {
    SPRQI_TRY(cut_start(job, desc, source, progress, error));
    sprq_status status = cut_sheet(job, error);
    bool worth_dithering =
        status == SPRQ_OK && desc->dither != SPRQ_DITHER_NONE && job->colours_merged;
    if (!desc->reduce || (status != SPRQ_ERROR_DATA && !worth_dithering))
        return status;
    cut_release(job);
    memset(job, 0, sizeof *job);
    SPRQI_TRY(cut_start(job, desc, source, progress, error));
    sprqi_progress_stage(progress, 0.5);
    SPRQI_TRY(cut_reduce(job, error));
    sprqi_progress_stage(progress, 1);
    return cut_sheet(job, error);
}

sprq_status sprq_sheet_cut_flipbook(const sprq_sheet_desc *desc, const sprq_flipbook *flipbook,
                                    sprq_sheet **sheet, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    *sheet = NULL;
    SPRQI_REQUIRE(flipbook, error);
    sprq_sheet_desc wanted;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    sprqi_progress progress = sprqi_progress_begin(wanted.progress, wanted.user);
    sprqi_cutting *job = SPRQI_NEW(sprqi_cutting, 1);
    if (!job)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = cut_or_reduce(job, &wanted, flipbook, &progress, error);
    if (status == SPRQ_OK) {
        *sheet = job->sheet;
        job->sheet = NULL;
    }
    cut_release(job);
    sprqi_free(job);
    return status;
}

sprq_status sprq_sheet_cut(const sprq_sheet_desc *desc, const sprq_image *image, sprq_sheet **sheet,
                           sprq_error *error) {
    sprq_flipbook still = {.frame_count = 0};
    if (image)
        still.image = *image;
    return sprq_sheet_cut_flipbook(desc, &still, sheet, error);
}
