#include "sprq/io/sheet.h"
#include "progress.h"

#include "codec/systems.h"
#include "commands/art_options.h"
#include "commands/palette_options.h"
#include "commands/picture_options.h"
#include "commands/sheet_preview.h"

#include <stdio.h>

/* What one run has read and made. */
typedef struct sheet_run {
    sprq_sheet_desc desc;
    sprq_output_desc output;
    sprq_flipbook picture;
    sprq_sheet *sheet;
    sprq_sheet_info info;
    sprq_blob nes_master, palette, json, preview;
} sheet_run;

/* So that a mistyped name is reported before the sheet is cut. */
static sprq_status check_formats(const cli_call *call, sprq_error *error) {
    const char *mappings = cli_value(call, "mappings"), *dplc = cli_value(call, "dplc");
    if (mappings)
        SPRQI_TRY(sprq_mappings_format_from_name(mappings, &(sprq_mappings_format){0}, error));
    return dplc ? sprq_dplc_format_from_name(dplc, &(sprq_dplc_format){0}, error) : SPRQ_OK;
}

static sprq_status read_cut_options(const cli_call *call, sprq_sheet_desc *desc,
                                    sprq_error *error) {
    desc->fewest_tiles = cli_value(call, "fewest-tiles");
    desc->grid = cli_value(call, "grid");
    desc->keep_blank = cli_value(call, "keep-blank");
    desc->within_frame = cli_value(call, "within-frame");
    desc->keep_duplicates = cli_value(call, "keep-duplicates");
    desc->no_flips = cli_value(call, "no-flips");
    desc->no_overlays = cli_value(call, "no-overlays");
    desc->two_player = cli_value(call, "two-player");
    SPRQI_TRY(cli_pair(call, "sprite", 8, 64, &desc->sprite_width, &desc->sprite_height, error));
    return cli_int(call, "max-sprites", 1, SPRQ_SAT_MAX_SPRITES, &desc->max_sprites, error);
}

static sprq_status read_options(const cli_call *call, sprq_sheet_desc *desc, sprq_error *error) {
    desc->struct_size = sizeof *desc;
    desc->dplc = cli_value(call, "dplc") || cli_value(call, "stream");
    desc->has_pivot = cli_value(call, "pivot");
    desc->row_animations = cli_value(call, "row-animations");
    desc->keep_indices = cli_value(call, "keep-indices");
    SPRQI_TRY(sprq_system_from_name(cli_value(call, "system"), &desc->system, error));
    SPRQI_TRY(cli_int(call, "size-mode", 0, 7, &desc->size_mode, error));
    SPRQI_TRY(cli_pair(call, "frame", 1, SPRQ_SHEET_MAX_FRAME_SIDE, &desc->frame_width,
                       &desc->frame_height, error));
    SPRQI_TRY(read_cut_options(call, desc, error));
    SPRQI_TRY(cli_pair(call, "pivot", -4096, 4096, &desc->pivot_x, &desc->pivot_y, error));
    SPRQI_TRY(cli_int(call, "duration", 1, UINT16_MAX, &desc->duration, error));
    SPRQI_TRY(cli_int(call, "count", 1, SPRQ_SHEET_MAX_FRAMES, &desc->frame_count, error));
    SPRQI_TRY(cli_int(call, "effort", 1, 1000, &desc->effort, error));
    SPRQI_TRY(cli_int(call, "tile-base", 0, UINT16_MAX, &desc->tile_base, error));
    SPRQI_TRY(cli_int(call, "palette-base", 0, UINT8_MAX, &desc->palette_base, error));
    SPRQI_TRY(cli_int(call, "max-palettes", 1, UINT8_MAX, &desc->max_palettes, error));
    SPRQI_TRY(
        reduce_options_read(call, &desc->reduce, &desc->dither, &desc->dither_strength, error));
    return colour_option_read(call, "transparent", &desc->transparent, error);
}

static sprq_status read_inputs(const cli_call *call, sheet_run *run, sprq_error *error) {
    sprq_sheet_desc *desc = &run->desc;
    sprq_palette_desc palette = {.colour_format =
                                     sprqi_systems[desc->system].background.colour_format,
                                 .has_colour_format = true};
    SPRQI_TRY(palette_options_read(call, &palette, &run->nes_master, error));
    if (cli_value(call, "palette"))
        SPRQI_TRY(sprq_palette_load(cli_value(call, "palette"), &palette, &run->palette, error));
    desc->nes_master = palette.nes_master;
    desc->palette = (sprq_bytes){run->palette.data, run->palette.size};
    return picture_options_load_frames(call, call->operands[0], &run->picture, error);
}

static sprq_status cut(sheet_run *run, sprq_error *error) {
    run->desc.progress = progress_begin("Cutting");
    sprq_status status = sprq_sheet_cut_flipbook(&run->desc, &run->picture, &run->sheet, error);
    progress_end();
    SPRQI_TRY(status);
    return sprq_sheet_get_info(run->sheet, &run->info, error);
}

static sprq_status save(const cli_call *call, sheet_run *run, sprq_error *error) {
    const char *json = cli_value(call, "json"), *preview = cli_value(call, "preview");
    sprq_file extras[2];
    sprq_output_desc output = run->output;
    output.extras = extras;
    if (json) {
        SPRQI_TRY(sprq_sheet_summarise(run->sheet, &run->json, error));
        extras[output.extra_count++] = (sprq_file){json, {run->json.data, run->json.size}};
    }
    if (preview) {
        SPRQI_TRY(sheet_preview_make(run->sheet, preview, cli_value(call, "animation"),
                                     &run->preview, error));
        extras[output.extra_count++] = (sprq_file){preview, {run->preview.data, run->preview.size}};
    }
    return sprq_sheet_save(run->sheet, &output, cli_value(call, "mappings"),
                           cli_value(call, "dplc"), error);
}

static void print_budgets(const sprq_sheet_info *info) {
    fprintf(cli_report_stream(), "frames    %d", info->frames);
    if (info->animations > 0)
        fprintf(cli_report_stream(), ", in %d animation%s", info->animations,
                info->animations == 1 ? "" : "s");
    fputc('\n', cli_report_stream());
    fprintf(cli_report_stream(), "sprites   %d of %d in a frame, %d on a line\n", info->sprites,
            info->sprite_budget, info->line_sprites);
    fprintf(cli_report_stream(), "tiles     %d of %d loaded, %d in all\n", info->loaded_tiles,
            info->tile_budget, info->tiles);
    fprintf(cli_report_stream(), "palettes  %d of %d\n", info->palettes, info->palette_budget);
}

static sprq_status cut_and_save(const cli_call *call, sheet_run *run, sprq_error *error) {
    const sprq_sheet_info *info = &run->info;
    SPRQI_TRY(output_options_read(call, &run->output, error));
    SPRQI_TRY(check_formats(call, error));
    const char *preview = cli_value(call, "preview");
    if (cli_value(call, "animation") && !(preview && sprqi_ends_with(preview, ".gif")))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--animation needs --preview FILE.gif");
    SPRQI_TRY(read_options(call, &run->desc, error));
    run->desc.toolchain = output_options_toolchain(&run->output);
    SPRQI_TRY(read_inputs(call, run, error));
    SPRQI_TRY(sprqi_error_at(error, cut(run, error), "%s", call->operands[0]));
    SPRQI_TRY(save(call, run, error));
    if (info->opaque)
        fprintf(stderr, "sprq sheet: note: no pixel is transparent; see --transparent\n");
    if (!cli_value(call, "quiet"))
        print_budgets(info);
    return SPRQ_OK;
}

static sprq_status run_sheet(const cli_call *call, sprq_error *error) {
    sheet_run run = {0};
    sprq_status status = cut_and_save(call, &run, error);
    sprq_blob blobs[] = {run.nes_master, run.palette, run.json, run.preview};
    for (size_t i = 0; i < SPRQI_COUNT(blobs); i++)
        sprq_blob_free(&blobs[i]);
    sprq_flipbook_free(&run.picture);
    sprq_sheet_destroy(run.sheet);
    return status;
}

static const cli_option options[] = {
    CLI_OPTION("output", "PREFIX", "write PREFIX.tiles, .pal and .frames", .letter = 'o',
               .required = true),
    CLI_OPTION("system", "SYSTEM", "the console", .letter = 's', .required = true),
    CLI_OPTION("frame", "WxH", "the size of each frame; the default is the whole picture"),
    CLI_OPTION("count", "N", "cut only the first N frames"),
    LAYER_OPTION,
    CLI_OPTION("pivot", "X,Y", "the object's position in a frame; the default is the middle"),
    CLI_OPTION("size-mode", "N", "1 for 8x16 sprites; on snes, the pair of sizes from 0 to 7"),
    CLI_SWITCH("fewest-tiles", "aim for the fewest tiles, not the fewest sprites"),
    CLI_SWITCH("grid", "cut a plain grid from each frame's corner"),
    CLI_SWITCH("keep-blank", "give the grid's blank cells a sprite too"),
    CLI_OPTION("sprite", "WxH", "use only sprites of this size"),
    CLI_OPTION("max-sprites", "N", "use at most N sprites in a frame"),
    CLI_SWITCH("within-frame", "let no sprite overhang its frame"),
    CLI_SWITCH("keep-duplicates", "give every sprite tiles of its own, in order"),
    CLI_SWITCH("no-flips", "do not flip sprites to share tiles"),
    CLI_SWITCH("no-overlays", "give each frame one palette"),
    CLI_SWITCH("two-player", "md: keep tile numbers and heights even, for Sonic 2's split screen"),
    CLI_SWITCH("row-animations", "make each row of frames an animation"),
    CLI_OPTION("duration", "MS", "show each frame of an animation this long"),
    CLI_OPTION("effort", "N", "search N times longer"),
    CLI_SWITCH("stream", "let each frame load its own tiles, as listed in PREFIX.loads"),
    CLI_OPTION("mappings", "MAPPINGS",
               "write Sonic mappings to PREFIX.map, instead of PREFIX.frames"),
    CLI_OPTION("dplc", "DPLC", "as --stream, but write Sonic DPLCs to PREFIX.dplc"),
    CLI_OPTION("tile-base", "N", "the number of the first tile"),
    CLI_OPTION("palette-base", "N", "the number of the first palette"),
    CLI_OPTION("max-palettes", "N", "use at most N palettes"),
    CLI_OPTION("transparent", "RRGGBB", "treat this colour as transparent"),
    CLI_SWITCH("keep-indices", "keep an indexed PNG's indices and palette exactly"),
    CLI_OPTION("palette", "FILE", "use these palettes", .letter = 'p'),
    PALETTE_OPTIONS,
    REDUCE_OPTIONS,
    CLI_OPTION("preview", "FILE", "also draw the sheet back, as a PNG or an animated GIF"),
    CLI_OPTION("animation", "NAME",
               "the animation that a GIF preview plays; by default each in turn"),
    CLI_OPTION("json", "FILE", "also write a summary as JSON, which lists every sprite"),
    OUTPUT_OPTIONS,
    {0},
};

CLI_COMMAND(sheet) = {
    .name = "sheet",
    .summary = "Cut a sprite sheet into metasprites, or Sonic mappings and DPLCs",
    .operands = "PICTURE",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .example = "sprq sheet hero.png --system md --frame 48x48 --mappings s2 --dplc s2 -o hero",
    .run = run_sheet,
};
