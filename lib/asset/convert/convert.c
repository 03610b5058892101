/* Checks a conversion's arguments, and runs its stages. */
#include "sprq/convert.h"

#include "asset/convert/faults.h"
#include "asset/pack/packer.h"
#include "asset/reduce/options.h"
#include "base/error.h"
#include "sprq/maps.h"

enum { CONVERT_MAX_PICTURES = 4096 };

static sprq_status convert_refuse(bool refused, const char *message, sprq_error *error) {
    return refused ? SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s", message) : SPRQ_OK;
}

static bool convert_palettes_are_given(const sprq_convert_desc *desc) {
    return desc->keep_indices || desc->palette.size > 0;
}

static sprq_status convert_check_bitmap(const sprqi_form *form, sprq_error *error) {
    const sprq_convert_desc *desc = &form->desc;
    SPRQI_TRY(convert_refuse(desc->tileset.size > 0 || desc->omit || desc->max_tiles != 0,
                             "a bitmap has no tiles to give, omit or limit", error));
    return convert_refuse(desc->depth == 16 && (convert_palettes_are_given(desc) ||
                                                desc->reserved || desc->dither != SPRQ_DITHER_NONE),
                          "a bitmap of 16 bits has no palette to keep, fix, reserve or dither "
                          "with; give a depth of 8",
                          error);
}

static sprq_status convert_check_options(const sprqi_form *form, sprq_error *error) {
    const sprq_convert_desc *desc = &form->desc;
    SPRQI_TRY(sprqi_check_size("palette", desc->palette.data, desc->palette.size, 0, error));
    SPRQI_TRY(sprqi_check_size("tileset", desc->tileset.data, desc->tileset.size, 0, error));
    SPRQI_TRY(convert_refuse(
        desc->tileset.size >= 8 && memcmp(desc->tileset.data, "\x89PNG\r\n\x1A\n", 8) == 0,
        "the tileset is a PNG file, not tiles; give its picture as tileset_picture", error));
    SPRQI_TRY(sprqi_check_range("reserved", desc->reserved, 0, form->palette_size - 1, error));
    SPRQI_TRY(sprqi_check_range("max_palettes", desc->max_palettes, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_range("max_tiles", desc->max_tiles, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_range("effort", desc->effort, 0, SPRQI_MAX_EFFORT, error));
    SPRQI_TRY(convert_refuse(desc->palette.size % sizeof(sprq_rgba) != 0 ||
                                 desc->palette.size > sizeof(sprq_rgba) << 16,
                             "the palette must be up to 65536 colours of 4 bytes", error));
    SPRQI_TRY(convert_refuse(
        desc->keep_indices && (desc->transparent.a != 0 || desc->reserved != 0),
        "indices that are kept cannot make way for a transparent colour or reserved entries",
        error));
    bool palettes_given = convert_palettes_are_given(desc);
    SPRQI_TRY(convert_refuse(palettes_given && desc->backdrop.a != 0,
                             "choosing the backdrop needs palettes that are neither fixed nor kept",
                             error));
    SPRQI_TRY(convert_refuse(desc->reduce && desc->omit && desc->omit_colour.a != 0,
                             "when colours are reduced, only transparent cells can be omitted",
                             error));
    if (desc->mode == SPRQ_MODE_BITMAP)
        SPRQI_TRY(convert_check_bitmap(form, error));
    /* With given palettes only tiles are reduced, unless dithering asks for more. */
    return sprqi_check_reduction(desc->reduce &&
                                     (!palettes_given || desc->dither != SPRQ_DITHER_NONE),
                                 desc->dither, desc->dither_strength, palettes_given, error);
}

/* Settles what follows from the console and the options. */
static void convert_settle_options(sprqi_conversion *job) {
    sprqi_form *form = &job->form;
    sprq_convert_desc *desc = &form->desc;
    const sprqi_map_layout *map = form->map_layout;
    desc->keep_duplicates |= desc->no_map;
    desc->no_flip_x |= map->flip_x.bits == 0;
    desc->no_flip_y |= map->flip_y.bits == 0;
    int palettes = desc->max_palettes ? desc->max_palettes : desc->no_map ? 1 : form->palette_room;
    sprq_art_info *info = &job->art->info;
    info->system = desc->system;
    info->mode = desc->mode;
    info->depth = desc->depth;
    info->tile_base = desc->tile_base;
    info->palette_base = desc->palette_base;
    info->palette_budget = SPRQI_MIN(palettes, form->palette_room);
    info->tile_budget = SPRQI_MIN(desc->max_tiles ? desc->max_tiles : INT32_MAX, form->tile_room);
    info->video_budget = (size_t)form->target.video_bytes;
    job->art->desc = *desc;
    job->area_cells = form->area_columns * form->area_rows;
    job->patterns.item_size = (size_t)job->area_cells * form->cell_pixels;
    job->units.item_size = (size_t)form->cell_pixels;
    job->given_palette = desc->palette;
}

static sprq_status convert_crop(const sprq_convert_desc *desc, const sprq_image *image,
                                sprq_image *cropped, sprq_error *error) {
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8 && sprqi_pixel_size(image->format) != 4)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "pictures must be rgba32, bgra32 or index8, not %s",
                          sprq_pixel_format_name(image->format));
    SPRQI_TRY(sprqi_check_range("the crop's x", desc->crop_x, 0, image->width - 1, error));
    SPRQI_TRY(sprqi_check_range("the crop's y", desc->crop_y, 0, image->height - 1, error));
    int width = image->width - desc->crop_x, height = image->height - desc->crop_y;
    SPRQI_TRY(sprqi_check_range("the crop's width", desc->crop_width, 0, width, error));
    SPRQI_TRY(sprqi_check_range("the crop's height", desc->crop_height, 0, height, error));
    *cropped = sprqi_image_view(image, desc->crop_x, desc->crop_y,
                                desc->crop_width ? desc->crop_width : width,
                                desc->crop_height ? desc->crop_height : height);
    return SPRQ_OK;
}

static sprq_status convert_take_priority(const sprqi_form *form, const sprq_picture *picture,
                                         sprqi_input *input, sprq_error *error) {
    const sprq_image *mask = &picture->priority, *image = &picture->image;
    const sprqi_map_layout *map = form->map_layout;
    if ((mask->pixels.data || form->desc.priority) && map->priority.bits == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s maps have no priority bit", form->name);
    if (!mask->pixels.data)
        return SPRQ_OK;
    if (mask->width != image->width || mask->height != image->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the priority mask is %dx%d, but the picture is %dx%d", mask->width,
                          mask->height, image->width, image->height);
    return convert_crop(&form->desc, mask, &input->priority, error);
}

static sprq_status convert_take_picture(sprqi_conversion *job, const sprq_picture *picture,
                                        sprqi_input *input, sprqi_art_picture *result,
                                        sprq_error *error) {
    const sprqi_form *form = &job->form;
    const sprq_image *image = &input->image;
    SPRQI_TRY(convert_crop(&form->desc, &picture->image, &input->image, error));
    SPRQI_TRY(convert_take_priority(form, picture, input, error));
    if (form->desc.keep_indices && image->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "the picture is in true colour, not indexed, so it has no indices to keep");
    if (form->desc.keep_indices && form->desc.palette.size == 0 &&
        image->palette.size > job->given_palette.size)
        job->given_palette = image->palette;
    input->columns = form->block_columns *
                     sprqi_steps_to_cover(image->width, form->block_columns * form->cell_width);
    input->rows = form->block_rows *
                  sprqi_steps_to_cover(image->height, form->block_rows * form->cell_height);
    input->area_columns = sprqi_steps_to_cover(input->columns, form->area_columns);
    input->area_rows = sprqi_steps_to_cover(input->rows, form->area_rows);
    input->patterns = SPRQI_NEW(int32_t, (size_t)input->area_columns * input->area_rows);
    input->faulty = SPRQI_NEW(bool, (size_t)input->area_columns * input->area_rows);
    result->width = input->columns * form->cell_width / 8;
    result->height = input->rows * form->cell_height / 8;
    sprqi_builder_append(&result->name, input->name, strlen(input->name) + 1);
    return input->patterns && input->faulty && result->name.data ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

static sprq_status convert_start(sprqi_conversion *job, const sprq_picture *pictures, size_t count,
                                 const sprq_convert_desc *desc, sprqi_progress *progress,
                                 sprq_error *error) {
    memset(job, 0, sizeof *job);
    job->progress = progress;
    SPRQI_REQUIRE(pictures, error);
    SPRQI_TRY(sprqi_check_range("the number of pictures", (long long)count, 1, CONVERT_MAX_PICTURES,
                                error));
    SPRQI_TRY(sprqi_form_read(desc, &job->form, error));
    SPRQI_TRY(convert_check_options(&job->form, error));
    job->inputs = SPRQI_NEW(sprqi_input, count);
    job->art = SPRQI_NEW(sprq_art, 1);
    if (!job->inputs || !job->art || !(job->art->pictures = SPRQI_NEW(sprqi_art_picture, count)))
        return SPRQI_NO_MEMORY(error);
    job->input_count = job->art->info.picture_count = (int)count;
    convert_settle_options(job);
    for (size_t i = 0; i < count; i++) {
        const char *name = job->inputs[i].name = pictures[i].name ? pictures[i].name : "";
        sprq_status status =
            convert_take_picture(job, &pictures[i], &job->inputs[i], &job->art->pictures[i], error);
        SPRQI_TRY(*name ? sprqi_error_at(error, status, "%s", name) : status);
    }
    return SPRQ_OK;
}

/* Fills in what is left of the art, and cuts its descriptor off from the caller's memory. */
static sprq_status convert_finish(const sprqi_conversion *job, sprq_error *error) {
    sprq_art *art = job->art;
    art->info.palettes = job->palette_count;
    art->info.palettes_minimal |= job->palette_count == 1;
    art->info.colours = job->colour_count;
    for (int i = 0; i < job->input_count; i++) {
        size_t cells = (size_t)job->inputs[i].columns * job->inputs[i].rows;
        sprq_map_format format = job->form.target.map_format;
        size_t map = sprq_map_size(format, cells) +
                     sprq_map_attributes_size(format, cells, job->inputs[i].columns);
        map = art->desc.no_map ? art->pictures[i].map.size : map; /* a bitmap, if anything */
        art->info.video_bytes = SPRQI_MAX(art->info.video_bytes, art->tiles.size + map);
    }
    if (art->desc.mode == SPRQ_MODE_BITMAP)
        art->info.tile_budget = 0;
    art->desc.palette = art->desc.tileset = sprqi_bytes(NULL, 0);
    art->desc.struct_size = sizeof art->desc;
    sprqi_builder_append(&art->nes_master, art->desc.nes_master.data, art->desc.nes_master.size);
    art->desc.nes_master.data = art->nes_master.data;
    return art->nes_master.failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

/* Begins a stage that takes this share of what is left. */
static void convert_stage(const sprqi_conversion *job, double share) {
    sprqi_progress_stage(job->progress, job->progress->to + share * (1 - job->progress->to));
}

static sprq_status convert_run(sprqi_conversion *job, sprq_error *error) {
    const sprq_convert_desc *desc = &job->form.desc;
    convert_stage(job, desc->reduce ? 0.1 : 0.9);
    if (desc->depth == 16) {
        SPRQI_TRY(sprqi_convert_colour_bitmaps(job, error));
        return convert_finish(job, error);
    }
    SPRQI_TRY(sprqi_convert_scan(job, error));
    SPRQI_TRY(sprqi_convert_collect_sets(job, error));
    SPRQI_TRY(sprqi_convert_make_palettes(job, error));
    SPRQI_TRY(sprqi_convert_match(job, error));
    SPRQI_TRY(sprqi_convert_store_palettes(job, error));
    convert_stage(job, 0.9);
    if (desc->reduce && !desc->keep_duplicates)
        SPRQI_TRY(sprqi_convert_merge_tiles(job, error));
    SPRQI_TRY(sprqi_convert_place(job, error));
    if (job->reduced.width > 0 || job->merged_pixels)
        sprqi_convert_measure_change(job);
    if (desc->mode == SPRQ_MODE_BITMAP)
        SPRQI_TRY(sprqi_convert_tiles_to_bitmaps(job, error));
    SPRQI_TRY(sprqi_progress_status(job->progress, error));
    return convert_finish(job, error);
}

static void convert_release(sprqi_conversion *job) {
    for (int i = 0; i < job->input_count; i++) {
        sprqi_free(job->inputs[i].patterns);
        sprqi_free(job->inputs[i].faulty);
    }
    sprqi_free(job->inputs);
    sprq_art_destroy(job->art);
    sprq_image_free(&job->reduced);
    sprqi_catalogue_clear(&job->patterns);
    sprqi_catalogue_clear(&job->units);
    sprqi_free(job->sets);
    sprqi_free(job->palettes);
    sprqi_free(job->pattern_palettes);
    sprqi_free(job->entries);
    sprqi_free(job->merged_pixels);
    sprqi_free(job->merged_cells);
}

/* Converts the picture of a tileset by the same rules of colour, but whole and cell by cell. */
static sprq_status convert_tileset_picture(const sprq_convert_desc *desc, sprq_art **art,
                                           sprq_error *error) {
    SPRQI_TRY(
        convert_refuse(desc->tileset.size > 0, "give a tileset or its picture, not both", error));
    sprq_convert_desc whole = *desc;
    whole.struct_size = sizeof whole;
    memset(&whole.tileset_picture, 0, sizeof whole.tileset_picture);
    whole.no_map = true;
    whole.max_palettes = desc->max_palettes ? desc->max_palettes : INT32_MAX;
    whole.max_tiles = whole.crop_x = whole.crop_y = whole.crop_width = whole.crop_height = 0;
    whole.metatile_width = whole.metatile_height = whole.screen_width = whole.screen_height = 0;
    whole.column_order = whole.omit = whole.priority = false;
    return sprqi_error_at(error, sprq_convert(&whole, &desc->tileset_picture, art, error),
                          "the tileset");
}

/* Colours are reduced only if they do not fit as they are, or if there is something for dithering
 * to keep. */
static sprq_status convert_or_reduce(sprqi_conversion *job, const sprq_picture *pictures,
                                     size_t count, const sprq_convert_desc *desc,
                                     sprqi_progress *progress, sprq_error *error) {
    SPRQI_TRY(convert_start(job, pictures, count, desc, progress, error));
    if (!desc->reduce || convert_palettes_are_given(desc) || job->form.desc.depth == 16)
        return convert_run(job, error);

    sprq_status status = convert_run(job, NULL);
    SPRQI_TRY(sprqi_progress_status(progress, error));
    if (status == SPRQ_ERROR_MEMORY)
        return SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK && (desc->dither == SPRQ_DITHER_NONE || !job->art->info.colours_merged))
        return SPRQ_OK;
    convert_release(job);
    SPRQI_TRY(convert_start(job, pictures, count, desc, progress, error));
    convert_stage(job, 0.5);
    SPRQI_TRY(sprqi_convert_reduce(job, error));
    return convert_run(job, error);
}

/* Release the job afterwards. */
static sprq_status convert_all(sprqi_conversion *job, const sprq_picture *pictures, size_t count,
                               const sprq_convert_desc *given, sprq_error *error) {
    sprq_convert_desc desc;
    sprq_art *tileset = NULL;
    memset(job, 0, sizeof *job);
    SPRQI_TRY(convert_refuse(!given, "desc is NULL", error));
    SPRQI_TRY(sprqi_read_desc(&desc, sizeof desc, given, error));
    desc.struct_size = sizeof desc;
    if (desc.tileset_picture.pixels.data) {
        SPRQI_TRY(convert_tileset_picture(&desc, &tileset, error));
        desc.tileset = sprq_art_tiles(tileset);
        memset(&desc.tileset_picture, 0, sizeof desc.tileset_picture);
    }
    sprqi_progress progress = sprqi_progress_begin(desc.progress, desc.user);
    sprq_status status = convert_or_reduce(job, pictures, count, &desc, &progress, error);
    job->progress = NULL;
    sprq_art_destroy(tileset);
    return status;
}

sprq_status sprq_convert_pictures(const sprq_convert_desc *desc, const sprq_picture *pictures,
                                  size_t count, sprq_art **art, sprq_error *error) {
    SPRQI_REQUIRE(art, error);
    sprqi_conversion job;
    sprq_status status = convert_all(&job, pictures, count, desc, error);
    *art = status == SPRQ_OK ? job.art : NULL;
    job.art = status == SPRQ_OK ? NULL : job.art;
    convert_release(&job);
    return status;
}

sprq_status sprq_convert(const sprq_convert_desc *desc, const sprq_image *image, sprq_art **art,
                         sprq_error *error) {
    sprq_picture picture;
    memset(&picture, 0, sizeof picture);
    if (image)
        picture.image = *image;
    return sprq_convert_pictures(desc, &picture, 1, art, error);
}

sprq_status sprq_convert_mark_faults(const sprq_convert_desc *desc, const sprq_picture *pictures,
                                     size_t count, sprq_image *marked, sprq_error *error) {
    SPRQI_REQUIRE(marked, error);
    memset(marked, 0, sizeof *marked);
    sprqi_conversion job;
    sprq_error cause;
    sprq_status status = convert_all(&job, pictures, count, desc, &cause);
    if (status == SPRQ_OK ||
        (job.faulty_areas > 0 && status != SPRQ_ERROR_MEMORY && status != SPRQ_ERROR_CANCELLED))
        status = sprqi_fault_draw(&job, marked, error);
    else if (error)
        *error = cause;
    convert_release(&job);
    return status;
}
