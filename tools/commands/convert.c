#include "codec/systems.h"
#include "commands/art_form.h"
#include "commands/art_options.h"
#include "commands/level_options.h"
#include "io/picture/kind.h"
#include "progress.h"
#include "sprq/io/art.h"
#include "sprq/io/palette.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"

#include <limits.h>
#include <stdio.h>

/* What one run has read and made. */
typedef struct convert_run {
    sprq_convert_desc desc;
    sprq_output_desc output;
    level_operands operands;
    sprq_image mask;
    sprq_blob nes_master, palette, tileset, json;
    sprq_art *art;
} convert_run;

static sprq_status read_colour_options(const cli_call *call, sprq_convert_desc *desc,
                                       sprq_error *error) {
    desc->keep_indices = cli_value(call, "keep-indices");
    SPRQI_TRY(
        reduce_options_read(call, &desc->reduce, &desc->dither, &desc->dither_strength, error));
    SPRQI_TRY(colour_option_read(call, "transparent", &desc->transparent, error));
    SPRQI_TRY(colour_option_read(call, "backdrop", &desc->backdrop, error));
    SPRQI_TRY(cli_int(call, "reserve", 0, 255, &desc->reserved, error));
    SPRQI_TRY(cli_int(call, "max-palettes", 1, 256, &desc->max_palettes, error));
    return cli_int(call, "effort", 1, 1000, &desc->effort, error);
}

static sprq_status read_cell_options(const cli_call *call, sprq_convert_desc *desc,
                                     sprq_error *error) {
    static const char *const flip_names[] = {"xy", "y", "x", "none"};
    enum { MOST = SPRQ_IMAGE_MAX_SIDE };
    int forbidden = 0;
    SPRQI_TRY(cli_choice(call, "flips", SPRQI_NAMES(flip_names), &forbidden, error));
    desc->no_flip_x = forbidden & 1;
    desc->no_flip_y = forbidden & 2;
    desc->keep_duplicates = cli_value(call, "keep-duplicates");
    desc->pad = cli_value(call, "pad");
    desc->priority = cli_value(call, "priority");
    desc->omit = cli_value(call, "omit");
    if (desc->omit && !sprqi_same_name(cli_value(call, "omit"), "transparent"))
        SPRQI_TRY(colour_option_read(call, "omit", &desc->omit_colour, error));
    SPRQI_TRY(cli_int(call, "max-tiles", 1, SPRQ_CONVERT_MAX_TILES, &desc->max_tiles, error));
    SPRQI_TRY(cli_pair(call, "origin", 0, MOST, &desc->crop_x, &desc->crop_y, error));
    return cli_pair(call, "size", 1, MOST, &desc->crop_width, &desc->crop_height, error);
}

static sprq_status read_options(const cli_call *call, convert_run *run, sprq_error *error) {
    SPRQI_TRY(output_options_read(call, &run->output, error));
    run->output.map_compression = cli_value(call, "compress-maps");
    SPRQI_TRY(art_form_read(call, &run->desc, &run->nes_master, error));
    run->desc.toolchain = output_options_toolchain(&run->output);
    SPRQI_TRY(read_colour_options(call, &run->desc, error));
    return read_cell_options(call, &run->desc, error);
}

static sprq_status load_palette(const cli_call *call, const char *path, convert_run *run,
                                sprq_error *error) {
    sprq_palette_desc file = {.struct_size = sizeof file,
                              .colour_format =
                                  sprqi_systems[run->desc.system].background.colour_format,
                              .has_colour_format = true,
                              .nes_master = run->desc.nes_master};
    const char *format = cli_value(call, "palette-format");
    if (format)
        SPRQI_TRY(sprq_palette_format_from_name(format, &file.format, error));
    SPRQI_TRY(sprq_palette_load(path, &file, &run->palette, error));
    run->desc.palette = (sprq_bytes){run->palette.data, run->palette.size};
    return SPRQ_OK;
}

static sprq_status load_tileset(const char *path, convert_run *run, sprq_error *error) {
    SPRQI_TRY(sprq_file_read(path, 0, &run->tileset, error));
    sprq_bytes file = {run->tileset.data, run->tileset.size};
    if (sprqi_picture_kind_of(file) != SPRQI_NO_PICTURE)
        return sprqi_error_at(
            error, sprq_image_decode(file, NULL, &run->desc.tileset_picture, error), "%s", path);
    run->desc.tileset = file;
    return SPRQ_OK;
}

static sprq_status load_mask(const char *path, convert_run *run, sprq_error *error) {
    sprq_picture *picture = run->operands.pictures;
    if (run->operands.picture_count > 1 || picture->priority.pixels.data)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--priority-mask is for a single picture with no priority layer");
    SPRQI_TRY(sprq_image_load(path, NULL, &run->mask, error));
    picture->priority = run->mask;
    return SPRQ_OK;
}

static sprq_status read_inputs(const cli_call *call, convert_run *run, sprq_error *error) {
    SPRQI_TRY(level_operands_read(call, &run->desc, &run->operands, &run->output, error));
    if (cli_value(call, "priority-mask"))
        SPRQI_TRY(load_mask(cli_value(call, "priority-mask"), run, error));
    const char *palette = cli_value(call, "palette");
    if (palette)
        SPRQI_TRY(load_palette(call, palette, run, error));
    const char *tileset = cli_value(call, "tileset");
    return tileset ? load_tileset(tileset, run, error) : SPRQ_OK;
}

/* The conversion's own failure is the one to exit with, so this only prints. */
static void mark_faults(const char *path, const convert_run *run) {
    sprq_error error;
    sprq_image marked;
    if (sprq_convert_mark_faults(&run->desc, run->operands.pictures, run->operands.picture_count,
                                 &marked, NULL) != SPRQ_OK)
        return;
    if (sprq_png_save(path, &marked, &error) != SPRQ_OK)
        fprintf(stderr, "sprq convert: %s\n", error.message);
    sprq_image_free(&marked);
}

static void print_budgets(const sprq_art_info *info, bool packed) {
    const char *proof = info->palettes_minimal ? " (proven minimal)"
                        : packed               ? " (not proven minimal)"
                                               : "";
    if (info->mode != SPRQ_MODE_BITMAP)
        fprintf(cli_report_stream(), "tiles         %d of %d\n", info->tiles, info->tile_budget);
    if (info->palettes > 0)
        fprintf(cli_report_stream(), "palettes      %d of %d%s\n", info->palettes,
                info->palette_budget, proof);
    if (info->metatiles > 0)
        fprintf(cli_report_stream(), "metatiles     %d\n", info->metatiles);
    fprintf(cli_report_stream(), "video memory  %zu of %zu bytes%s\n", info->video_bytes,
            info->video_budget,
            info->video_bytes > info->video_budget ? " (to be loaded in parts)" : "");
    if (info->tiles_before_merging > 0)
        fprintf(cli_report_stream(), "merged        %d tiles into %d\n", info->tiles_before_merging,
                info->tiles);
    if (info->changed > 0)
        fprintf(cli_report_stream(), "changed       %.3g%% of the pixels; mean error %.3g of 255\n",
                100 * info->changed, info->mean_error);
}

static sprq_status convert_and_save(const cli_call *call, convert_run *run, sprq_error *error) {
    SPRQI_TRY(read_options(call, run, error));
    SPRQI_TRY(read_inputs(call, run, error));
    run->desc.progress = progress_begin("Converting");
    sprq_status status = sprq_convert_pictures(&run->desc, run->operands.pictures,
                                               run->operands.picture_count, &run->art, error);
    progress_end();
    run->desc.progress = NULL;
    if (status != SPRQ_OK && cli_value(call, "mark-faults"))
        mark_faults(cli_value(call, "mark-faults"), run);
    SPRQI_TRY(status);
    if (cli_value(call, "json"))
        SPRQI_TRY(sprq_art_summarise(run->art, &run->json, error));
    sprq_output_desc output = run->output;
    output.extras = &(sprq_file){cli_value(call, "json"), {run->json.data, run->json.size}};
    output.extra_count = run->json.size > 0;
    SPRQI_TRY(sprq_art_save(run->art, &output, error));

    sprq_art_info info;
    SPRQI_TRY(sprq_art_get_info(run->art, &info, error));
    sprq_rgba from = info.merged_colour, into = info.merged_into;
    if (info.colours_merged)
        fprintf(stderr,
                "sprq convert: note: #%02x%02x%02x and #%02x%02x%02x are one colour on %s\n",
                into.r, into.g, into.b, from.r, from.g, from.b, sprq_system_name(info.system));
    if (!cli_value(call, "quiet"))
        print_budgets(&info, !run->desc.keep_indices && run->desc.palette.size == 0);
    return SPRQ_OK;
}

static sprq_status run_convert(const cli_call *call, sprq_error *error) {
    convert_run run = {0};
    sprq_status status = convert_and_save(call, &run, error);
    level_operands_free(&run.operands);
    sprq_image_free(&run.mask);
    sprq_blob_free(&run.nes_master);
    sprq_blob_free(&run.palette);
    sprq_blob_free(&run.tileset);
    sprq_image_free(&run.desc.tileset_picture);
    sprq_blob_free(&run.json);
    sprq_art_destroy(run.art);
    return status;
}

static const cli_option convert_options[] = {
    CLI_OPTION("output", "PREFIX", "write PREFIX.tiles, .map, .pal and, for nes and cgb, .attr",
               .letter = 'o', .required = true),
    ART_FORM_OPTIONS,
    CLI_SWITCH("keep-indices", "keep an indexed PNG's indices and palette exactly"),
    CLI_OPTION("palette", "FILE", "use these palettes: GIMP, JASC, ACT, HEX, RIFF, PNG or native",
               .letter = 'p'),
    CLI_OPTION("palette-format", "KIND", "a palette file's format, if it has no signature"),
    CLI_OPTION("transparent", "RRGGBB", "treat this colour as transparent"),
    CLI_OPTION("backdrop", "RRGGBB", "put this colour in entry 0 of every palette"),
    CLI_OPTION("reserve", "N", "leave the first N entries of every palette free"),
    CLI_OPTION("max-palettes", "N", "use at most N palettes"),
    CLI_OPTION("effort", "N", "search N times longer for palettes"),
    REDUCE_OPTIONS,
    CLI_OPTION("tileset", "FILE",
               "keep these tiles and their numbers; the file is raw tiles or a picture"),
    CLI_OPTION("max-tiles", "N", "use at most N tiles"),
    CLI_SWITCH("keep-duplicates", "give every cell a tile of its own"),
    CLI_OPTION("flips", "x|y|xy|none", "merge only tiles that are mirrored this way"),
    CLI_OPTION("omit", "RRGGBB",
               "give no tile to cells that are all this colour, which may be \"transparent\""),
    LEVEL_OPTIONS,
    CLI_OPTION("origin", "X,Y", "the top left pixel of the area to convert"),
    CLI_OPTION("size", "WxH", "the size of the area to convert, in pixels"),
    CLI_SWITCH("pad", "complete partial cells with index 0"),
    CLI_SWITCH("priority", "set the priority bit in every cell"),
    CLI_OPTION("priority-mask", "PNG",
               "set the priority bit where this picture is neither black nor transparent"),
    CLI_OPTION("json", "FILE", "also write a summary as JSON"),
    CLI_OPTION("mark-faults", "PNG", "on failure, write the picture with the faulty cells marked"),
    OUTPUT_OPTIONS,
    CLI_OPTION("compress-maps", "CODEC", "a different compression for the maps, or \"none\""),
    {0},
};

CLI_COMMAND(convert) = {
    .name = "convert",
    .summary = "Turn pictures into a console's tiles, maps and palettes",
    .operands = "PICTURE...",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = convert_options,
    .example = "sprq convert title.png --system cgb -o title",
    .run = run_convert,
};
