/* Cutting a sheet frame by frame. */
#include "asset/sheet/cutting.h"

#include "asset/pack/packer.h"
#include "asset/reduce/options.h"
#include "asset/targets.h"
#include "codec/colours.h"
#include "sprq/tiles.h"

#include <stdlib.h>

/* What a frame shows: a box within it, and the flips that make job->figure of that. */
typedef struct sheet_box {
    int x, y, width, height, flips;
} sheet_box;

static sprq_status sheet_read_grid(sprqi_cutting *job, sprq_error *error) {
    sprq_sheet_desc *desc = &job->desc;
    int width = job->picture->width, height = job->picture->height;
    SPRQI_TRY(
        sprqi_check_range("frame_width", desc->frame_width, 0, SPRQ_SHEET_MAX_FRAME_SIDE, error));
    SPRQI_TRY(
        sprqi_check_range("frame_height", desc->frame_height, 0, SPRQ_SHEET_MAX_FRAME_SIDE, error));
    desc->frame_width = desc->frame_width ? desc->frame_width : width;
    desc->frame_height = desc->frame_height ? desc->frame_height : height;
    if (SPRQI_MAX(desc->frame_width, desc->frame_height) > SPRQ_SHEET_MAX_FRAME_SIDE)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_LIMIT,
            "a frame of %dx%d is past the limit of %d pixels a side; give the size of a frame",
            desc->frame_width, desc->frame_height, SPRQ_SHEET_MAX_FRAME_SIDE);
    if (width % desc->frame_width != 0 || height % desc->frame_height != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sheet of %dx%d pixels is not whole frames of %dx%d", width, height,
                          desc->frame_width, desc->frame_height);
    job->columns = width / desc->frame_width;
    int frames = job->columns * (height / desc->frame_height);
    if (frames > SPRQ_SHEET_MAX_FRAMES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%d frames are past the limit of %d", frames,
                          SPRQ_SHEET_MAX_FRAMES);
    SPRQI_TRY(sprqi_check_range("pivot_x", desc->pivot_x, -4096, 4096, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", desc->pivot_y, -4096, 4096, error));
    return sprqi_check_range("frame_count", desc->frame_count, 0, frames, error);
}

static void sheet_list_shapes(const sprqi_sat_layout *layout, int size_mode,
                              sprqi_cover_job *cover) {
    int codes = 1 << (layout->width.bits + layout->height.bits);
    for (int code = 0; code < codes; code++) {
        int cells = layout->sizes[size_mode * codes + code];
        sprqi_cover_piece shape = {0, 0, (uint8_t)(cells / 16 * 8), (uint8_t)(cells % 16 * 8), 0};
        if (cells == 0)
            continue;
        int at = cover->shape_count++;
        for (; at > 0 && cover->shapes[at - 1].width * cover->shapes[at - 1].height >
                             shape.width * shape.height;
             at--)
            cover->shapes[at] = cover->shapes[at - 1];
        cover->shapes[at] = shape;
    }
}

static sprq_status sheet_read_console(sprqi_cutting *job, sprq_error *error) {
    const sprq_sheet_desc *desc = &job->desc;
    sprq_sat_desc *sat = &job->sheet->sat;
    sprq_sat_info limits;
    sat->struct_size = sizeof *sat;
    sat->system = desc->system;
    sat->size_mode = desc->size_mode;
    SPRQI_TRY(sprq_sat_describe(sat, &limits, error));
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[desc->system];
    const char *name = sprq_system_name(desc->system);
    bool in_pairs = desc->system <= SPRQ_SYSTEM_GG && desc->size_mode == 1;
    if (desc->system <= SPRQ_SYSTEM_GG)
        SPRQI_TRY(sprqi_check_range("size_mode", desc->size_mode, 0, 1, error));
    if (desc->dplc && sprqi_sheet_tile_columns(desc->system) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s cannot have DPLCs: its sprites' tiles do not follow on", name);
    int step = SPRQI_MAX(sprqi_sheet_tile_columns(desc->system), 1 + in_pairs);
    if (desc->tile_base % step != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the first tile of these %s sprites must be a multiple of %d", name,
                          step);

    sprq_sheet_info *info = &job->sheet->info;
    int tiles = 1 << (layout->tile.bits + layout->bank.bits +
                      (in_pairs && desc->system == SPRQ_SYSTEM_NES)),
        palettes = 1 << layout->palette.bits;
    SPRQI_TRY(sprqi_check_range("tile_base", desc->tile_base, 0, tiles - 1, error));
    SPRQI_TRY(sprqi_check_range("palette_base", desc->palette_base, 0, palettes - 1, error));
    SPRQI_TRY(sprqi_check_range("max_palettes", desc->max_palettes, 0,
                                palettes - desc->palette_base, error));
    info->system = desc->system;
    info->tile_budget = tiles - desc->tile_base;
    info->palette_budget = desc->max_palettes ? desc->max_palettes : palettes - desc->palette_base;
    info->sprite_budget = limits.entries;
    info->line_budget = limits.line_sprites;
    job->tile_format = desc->system == SPRQ_SYSTEM_PCE
                           ? SPRQ_TILES_PCE_SPRITE
                           : sprqi_backgrounds[desc->system].tile_format;
    job->palette_size = 1 << sprq_tile_bits(job->tile_format);
    sheet_list_shapes(layout, desc->size_mode, &job->cover);
    return SPRQ_OK;
}

static sheet_box sheet_crop(const sprqi_cutting *job, int frame) {
    int left = job->desc.frame_width, top = job->desc.frame_height, right = 0, bottom = 0;
    for (int y = 0; y < job->desc.frame_height; y++) {
        const uint8_t *row = sprqi_sheet_frame_row(job, frame, y);
        for (int x = 0; x < job->desc.frame_width; x++)
            if (row[x] != 0) {
                left = SPRQI_MIN(left, x);
                top = SPRQI_MIN(top, y);
                right = SPRQI_MAX(right, x + 1);
                bottom = y + 1;
            }
    }
    sheet_box box = {left, top, right - left, bottom - top, 0};
    return box;
}

/* Frames that mirror each other then get mirrored cuts, and share all their tiles. */
static void sheet_take_figure(sprqi_cutting *job, int frame, sheet_box *box) {
    const uint8_t *corner = sprqi_sheet_frame_row(job, frame, box->y) + box->x;
    size_t size = (size_t)box->width * box->height;
    for (int flips = 0; flips < 4; flips++) {
        sprqi_sheet_flip(corner, (size_t)job->picture->width, box->width, box->height, flips,
                         job->mirror);
        if (flips == 0 || memcmp(job->mirror, job->figure, size) < 0) {
            memcpy(job->figure, job->mirror, size);
            box->flips = flips;
        }
    }
}

/* Makes a piece of the figure's cover a piece of the frame, with tiles. */
static sprq_status sheet_make_piece(sprqi_cutting *job, sheet_box box, sprqi_cover_piece cut,
                                    sprq_piece *piece, sprq_error *error) {
    uint8_t in_figure[64 * 64], in_frame[64 * 64];
    memset(in_figure, 0, (size_t)cut.width * cut.height);
    for (int y = 0; y < SPRQI_MIN(cut.height, box.height - cut.y); y++)
        for (int x = 0; x < SPRQI_MIN(cut.width, box.width - cut.x); x++)
            in_figure[y * cut.width + x] =
                job->entry_of[cut.palette][job->figure[(cut.y + y) * box.width + cut.x + x]];
    sprqi_sheet_flip(in_figure, cut.width, cut.width, cut.height, box.flips, in_frame);
    int x = box.flips & SPRQ_SPRITE_FLIP_X ? box.width - cut.x - cut.width : cut.x;
    int y = box.flips & SPRQ_SPRITE_FLIP_Y ? box.height - cut.y - cut.height : cut.y;
    memset(piece, 0, sizeof *piece);
    piece->x = (int16_t)(box.x + x - job->desc.pivot_x);
    piece->y = (int16_t)(box.y + y - job->desc.pivot_y);
    piece->width = cut.width;
    piece->height = cut.height;
    piece->palette = (uint8_t)(cut.palette + job->desc.palette_base);
    return sprqi_sheet_place(job, in_frame, piece, error);
}

static int sheet_reading_order(const void *a, const void *b) {
    const sprqi_cover_piece *first = (const sprqi_cover_piece *)a;
    const sprqi_cover_piece *second = (const sprqi_cover_piece *)b;
    int order[] = {first->y - second->y, first->x - second->x, first->palette - second->palette,
                   first->width - second->width, first->height - second->height};
    size_t i = 0;
    while (i + 1 < SPRQI_COUNT(order) && order[i] == 0)
        i++;
    return order[i];
}

/* Lists the tiles that a frame loads, and numbers its pieces' tiles by where those land. */
static int sheet_list_loads(sprq_sheet *sheet, sprq_piece *pieces, int count) {
    sprq_tile_run runs[SPRQI_COVER_PIECES];
    uint16_t sources[SPRQI_COVER_PIECES];
    sprq_frame load = {(uint32_t)(sheet->runs.size / sizeof *runs), 0};
    int loaded = 0;
    for (int i = 0; i < count; i++) {
        sprq_tile_run run = {pieces[i].tile, (uint16_t)(pieces[i].width * pieces[i].height / 64)};
        int twin = 0;
        for (sources[i] = run.first; sources[twin] != run.first;)
            twin++;
        pieces[i].tile = twin < i ? pieces[twin].tile : (uint16_t)loaded;
        if (twin < i)
            continue;
        loaded += run.count;
        if (load.count > 0 && runs[load.count - 1].first + runs[load.count - 1].count == run.first)
            runs[load.count - 1].count = (uint16_t)(runs[load.count - 1].count + run.count);
        else
            runs[load.count++] = run;
    }
    sprqi_builder_append(&sheet->loads, &load, sizeof load);
    sprqi_builder_append(&sheet->runs, runs, load.count * sizeof *runs);
    return loaded;
}

static int sheet_busiest_line(const sprq_piece *pieces, int count) {
    int most = 0;
    for (int i = 0; i < count; i++) {
        int sharing = 0;
        for (int j = 0; j < count; j++)
            sharing += pieces[j].y <= pieces[i].y && pieces[i].y < pieces[j].y + pieces[j].height;
        most = SPRQI_MAX(most, sharing);
    }
    return most;
}

static sprq_status sheet_cut_frame(sprqi_cutting *job, int number, sprq_error *error) {
    sprq_sheet *sheet = job->sheet;
    sprq_sheet_info *info = &sheet->info;
    sheet_box box = sheet_crop(job, number);
    sprqi_cover cover;
    sprq_piece pieces[SPRQI_COVER_PIECES];
    cover.count = 0;
    if (box.width > 0) {
        sheet_take_figure(job, number, &box);
        bool found =
            sprqi_cover_find(&job->cover, job->figure, box.width, box.height, job->holders, &cover);
        if (cover.count > info->sprite_budget)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it takes %s%d sprites, but %s has %d",
                              found ? "" : "over ", cover.count, sprq_system_name(job->desc.system),
                              info->sprite_budget);
    }
    qsort(cover.pieces, (size_t)cover.count, sizeof *cover.pieces, sheet_reading_order);
    for (int i = 0; i < cover.count; i++)
        SPRQI_TRY(sheet_make_piece(job, box, cover.pieces[i], &pieces[i], error));
    info->tiles = (int)job->taken.size;
    int loaded = job->desc.dplc ? sheet_list_loads(sheet, pieces, cover.count) : info->tiles;
    if (loaded > info->tile_budget)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "with it there are %d tiles in video memory, but room for %d", loaded,
                          info->tile_budget);
    for (int i = 0; i < cover.count; i++)
        pieces[i].tile = (uint16_t)(pieces[i].tile + job->desc.tile_base);
    info->loaded_tiles = SPRQI_MAX(info->loaded_tiles, loaded);
    info->sprites = SPRQI_MAX(info->sprites, cover.count);
    info->line_sprites = SPRQI_MAX(info->line_sprites, sheet_busiest_line(pieces, cover.count));
    sprq_frame frame = {(uint32_t)(sheet->pieces.size / sizeof *pieces), (uint32_t)cover.count};
    sprqi_builder_append(&sheet->frames, &frame, sizeof frame);
    sprqi_builder_append(&sheet->pieces, pieces, frame.count * sizeof *pieces);
    return SPRQ_OK;
}

static sprq_status sheet_start(sprqi_cutting *job, const sprq_sheet_desc *desc,
                               const sprq_image *image, sprq_error *error) {
    job->picture = image;
    job->sheet = SPRQI_NEW(sprq_sheet, 1);
    if (!job->sheet)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprqi_read_desc(&job->desc, sizeof job->desc, desc, error));
    desc = &job->desc;
    SPRQI_TRY(sprqi_image_check_coloured(job->picture, error));
    SPRQI_TRY(sprqi_check_size("palette", desc->palette.data, desc->palette.size, 0, error));
    SPRQI_TRY(sprqi_check_range("effort", desc->effort, 0, SPRQI_MAX_EFFORT, error));
    SPRQI_TRY(sprqi_check_reduction(desc->reduce, desc->dither,
                                    desc->keep_indices || desc->palette.size > 0, error));
    if (desc->keep_indices && job->picture->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the picture has no indices to keep");
    SPRQI_TRY(sheet_read_console(job, error));
    return sheet_read_grid(job, error);
}

/* Gives each frame one palette, so that no sprites need be laid over each other. */
static sprq_status sheet_reduce(sprqi_cutting *job, sprq_error *error) {
    sprq_reduce_desc rules;
    memset(&rules, 0, sizeof rules);
    rules.struct_size = sizeof rules;
    rules.colour_format = sprqi_backgrounds[job->desc.system].colour_format;
    rules.nes_master = job->desc.nes_master;
    rules.cell_width = job->desc.frame_width;
    rules.cell_height = job->desc.frame_height;
    rules.palettes = job->sheet->info.palette_budget;
    rules.colours = job->palette_size;
    rules.zero = SPRQ_ZERO_CLEAR;
    rules.dither = job->desc.dither;
    rules.transparent = job->desc.transparent;
    SPRQI_TRY(sprq_reduce(&rules, job->picture, &job->reduced, error));
    job->picture = &job->reduced;
    job->desc.transparent.a = 0; /* a new colour may happen to equal it */
    return SPRQ_OK;
}

static sprq_status sheet_cut(sprqi_cutting *job, sprq_error *error) {
    sprq_sheet *sheet = job->sheet;
    const sprq_sheet_desc *desc = &job->desc;
    job->numbers = SPRQI_NEW(uint8_t, (size_t)job->picture->width * job->picture->height);
    if (!job->numbers)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprqi_sheet_make_palettes(job, error));

    job->cover.palette_count = sheet->info.palettes;
    job->cover.most_pieces = sheet->info.sprite_budget;
    job->cover.effort = SPRQI_MAX(desc->effort, 1);
    job->cover.fewest_tiles = desc->fewest_tiles;
    sheet->info.frames = desc->frame_count;
    for (int frame = 0; frame < desc->frame_count; frame++)
        SPRQI_TRY(sprqi_error_at(
            error, sheet_cut_frame(job, frame, error), "frame %d at pixel (%d, %d)", frame,
            frame % job->columns * desc->frame_width, frame / job->columns * desc->frame_height));
    if (sheet->frames.failed || sheet->pieces.failed || sheet->loads.failed || sheet->runs.failed)
        return SPRQI_NO_MEMORY(error);
    sprq_mappings mappings = {(const sprq_frame *)sheet->frames.data, (size_t)desc->frame_count,
                              (const sprq_piece *)sheet->pieces.data,
                              sheet->pieces.size / sizeof(sprq_piece)};
    sprq_dplc dplc = {(const sprq_frame *)sheet->loads.data, sheet->loads.size / sizeof(sprq_frame),
                      (const sprq_tile_run *)sheet->runs.data,
                      sheet->runs.size / sizeof(sprq_tile_run)};
    sheet->mappings = mappings;
    sheet->dplc = dplc;
    return SPRQ_OK;
}

static void sheet_release(sprqi_cutting *job) {
    sprq_sheet_destroy(job->sheet);
    for (size_t i = 0; i < SPRQI_COUNT(job->patterns); i++) {
        sprqi_catalogue_clear(&job->patterns[i].catalogue);
        sprqi_free(job->patterns[i].first_tiles.data);
    }
    sprqi_free(job->taken.data);
    sprqi_free(job->numbers);
    sprq_image_free(&job->reduced);
}

/* Release the job afterwards. Colours are reduced only if the sheet does not fit as it is, or if
 * there is something for dithering to keep. */
static sprq_status sheet_cut_or_reduce(sprqi_cutting *job, const sprq_sheet_desc *desc,
                                       const sprq_image *image, sprq_error *error) {
    SPRQI_TRY(sheet_start(job, desc, image, error));
    sprq_status status = sheet_cut(job, error);
    bool worth_dithering =
        status == SPRQ_OK && job->desc.dither != SPRQ_DITHER_NONE && job->colours_merged;
    if (!job->desc.reduce || (status != SPRQ_ERROR_DATA && !worth_dithering))
        return status;
    sheet_release(job);
    memset(job, 0, sizeof *job);
    SPRQI_TRY(sheet_start(job, desc, image, error));
    SPRQI_TRY(sheet_reduce(job, error));
    return sheet_cut(job, error);
}

sprq_status sprq_sheet_cut(const sprq_sheet_desc *desc, const sprq_image *image, sprq_sheet **sheet,
                           sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    *sheet = NULL;
    sprqi_cutting *job = SPRQI_NEW(sprqi_cutting, 1);
    if (!job)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = sheet_cut_or_reduce(job, desc, image, error);
    if (status == SPRQ_OK) {
        *sheet = job->sheet;
        job->sheet = NULL;
    }
    sheet_release(job);
    sprqi_free(job);
    return status;
}
