/* sprq sonic: the objects and levels of the Sonic disassemblies, as pictures. */
#include "sprq/io/sonic.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "cli.h"
#include "sprq/io/palette.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"

/* Each --palette follows the one before. */
static sprq_status read_palettes(const cli_call *call, sprqi_builder *colours, sprq_error *error) {
    sprq_palette_desc desc = {.struct_size = sizeof desc, .colour_format = SPRQ_COLOURS_MD};
    for (int i = 0; i < call->use_count; i++) {
        sprq_blob file;
        if (strcmp(call->uses[i].option, "palette") != 0)
            continue;
        SPRQI_TRY(sprq_palette_load(call->uses[i].value, &desc, &file, error));
        sprqi_builder_append(colours, file.data, file.size);
        sprq_blob_free(&file);
    }
    return colours->failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

static sprq_status read_object_options(const cli_call *call, sprq_sonic_sheet_desc *desc,
                                       sprq_error *error) {
    *desc = (sprq_sonic_sheet_desc){.struct_size = sizeof *desc,
                                    .table = cli_value(call, "table"),
                                    .dplc_table = cli_value(call, "dplc-table"),
                                    .has_format = true,
                                    .has_dplc_format = cli_value(call, "dplc-from"),
                                    .has_compression = cli_value(call, "compress")};
    SPRQI_TRY(sprq_mappings_format_from_name(cli_value(call, "from"), &desc->format, error));
    if (desc->has_dplc_format)
        SPRQI_TRY(
            sprq_dplc_format_from_name(cli_value(call, "dplc-from"), &desc->dplc_format, error));
    if (desc->has_compression)
        SPRQI_TRY(sprq_lz_format_from_name(cli_value(call, "compress"), &desc->compression, error));
    int last = -1;
    SPRQI_TRY(cli_pair(call, "art-frames", 0, INT16_MAX - 1, &desc->art_first_frame, &last, error));
    if (last >= 0 && last < desc->art_first_frame)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--art-frames must not end before it starts");
    desc->art_frame_count = last + 1 - desc->art_first_frame;
    return cli_int(call, "palette-line", 0, 3, &desc->palette_line, error);
}

typedef sprq_status object_job(const cli_call *call, sprq_sonic_sheet_desc *desc, sprq_image *sheet,
                               sprq_error *error);

static sprq_status with_object(const cli_call *call, object_job *job, sprq_error *error) {
    sprq_sonic_sheet_desc desc;
    sprqi_builder colours = {0};
    sprq_image sheet = {0};
    SPRQI_TRY(read_object_options(call, &desc, error));
    sprq_status status = read_palettes(call, &colours, error);
    desc.palette = sprqi_bytes(colours.data, colours.size);
    if (status == SPRQ_OK)
        status = job(call, &desc, &sheet, error);
    sprq_image_free(&sheet);
    sprqi_free(colours.data);
    return status;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static sprq_status draw(const cli_call *call, sprq_sonic_sheet_desc *desc, sprq_image *sheet,
                        sprq_error *error) {
    sprq_sonic_sheet_info info;
    SPRQI_TRY(cli_int(call, "cell", 16, SPRQ_SONIC_SHEET_MAX_CELL, &desc->cell_size, error));
    SPRQI_TRY(sprq_sonic_sheet_load(cli_value(call, "art"), cli_value(call, "mappings"),
                                    cli_value(call, "dplc"), desc, sheet, &info, error));
    SPRQI_TRY(sprq_png_save(cli_value(call, "output"), sheet, error));
    fprintf(cli_report_stream(), "%d frame%s in cells of %dx%d, from %d tile%s\n", info.frames,
            plural(info.frames), info.cell_size, info.cell_size, info.tiles, plural(info.tiles));
    if (info.incomplete_frames > 0)
        fprintf(stderr, "sprq sonic draw: tiles that the art lacks are left clear in %d frame%s\n",
                info.incomplete_frames, plural(info.incomplete_frames));
    return SPRQ_OK;
}

static sprq_status patch(const cli_call *call, sprq_sonic_sheet_desc *desc, sprq_image *sheet,
                         sprq_error *error) {
    sprq_sonic_sheet_info info;
    desc->two_player = cli_value(call, "two-player");
    desc->append = cli_value(call, "append");
    SPRQI_TRY(sprq_image_load(call->operands[0], NULL, sheet, error));
    SPRQI_TRY(sprq_sonic_sheet_save(sheet, cli_value(call, "art"), cli_value(call, "mappings"),
                                    cli_value(call, "dplc"), desc, &info, error));
    fprintf(
        cli_report_stream(),
        "%d of %d frames edited; the art has %d tiles (%+d), and needs %d in video memory (%+d)\n",
        info.edited_frames, info.frames, info.tiles, info.added_tiles, info.loaded_tiles,
        info.added_loaded_tiles);
    return SPRQ_OK;
}

static sprq_status run_draw(const cli_call *call, sprq_error *error) {
    return with_object(call, draw, error);
}

static sprq_status run_patch(const cli_call *call, sprq_error *error) {
    return with_object(call, patch, error);
}

static sprq_status run_level(const cli_call *call, sprq_error *error) {
    const char *path = call->operands[0], *output = cli_value(call, "output");
    if (call->operand_count == 1 && call->use_count == 0) {
        sprq_blob names;
        SPRQI_TRY(sprq_sonic_levels_list(path, &names, error));
        fputs((const char *)names.data, stdout);
        sprq_blob_free(&names);
        return SPRQ_OK;
    }
    if (call->operand_count == 1 || !output)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "give a level and --output, or only the project to list its levels");
    sprq_sonic_level_desc desc = {.struct_size = sizeof desc,
                                  .palette = cli_value(call, "palette"),
                                  .background = cli_value(call, "background"),
                                  .transparent = cli_value(call, "transparent")};
    sprq_image image;
    SPRQI_TRY(sprq_sonic_level_draw(path, call->operands[1], &desc, &image, error));
    sprq_status status = sprq_png_save(output, &image, error);
    sprq_image_free(&image);
    return status;
}

#define OBJECT_OPTIONS                                                                             \
    CLI_OPTION("from", "MAPPINGS", "the game whose format the mappings are in", .required = true), \
        CLI_OPTION("art", "FILE", "the tiles; .nem, .kos and .kosm files are compressed",          \
                   .required = true),                                                              \
        CLI_OPTION("mappings", "FILE", "the mappings, as assembly or bytes", .required = true),    \
        CLI_OPTION("dplc", "FILE", "the DPLCs, if the object has them"),                           \
        CLI_OPTION("palette", "FILE",                                                              \
                   "the colours, from palette line 0 on; repeat it for further lines",             \
                   .letter = 'p'),                                                                 \
        CLI_OPTION("palette-line", "N", "the palette line in the object's art_tile, from 0 to 3"), \
        CLI_OPTION("compress", "CODEC", "how the art is compressed, if its name does not say"),    \
        CLI_OPTION("art-frames", "FIRST,LAST",                                                     \
                   "the frames that use this art, if the object has several art files"),           \
        CLI_OPTION("dplc-from", "DPLC", "the format of the DPLCs, if it is not the game's"),       \
        CLI_OPTION("table", "LABEL", "which table of the mappings, if not the first"),             \
        CLI_OPTION("dplc-table", "LABEL", "which table of the DPLCs, if not the first")

CLI_COMMAND(sonic_draw) = {
    .name = "sonic draw",
    .summary = "Draw a Sonic object's frames as a sheet",
    .operands = "",
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "OUT.png", "the sheet to write", .letter = 'o', .required = true),
            OBJECT_OPTIONS,
            CLI_OPTION("cell", "PIXELS", "make each frame's cell this large, a multiple of 16"),
            {0}},
    .example = "sprq sonic draw --from s2 --art bug.nem --mappings bug.asm -o bug.png",
    .run = run_draw,
};

CLI_COMMAND(sonic_patch) = {
    .name = "sonic patch",
    .summary = "Put an edited sheet back into a Sonic object's files",
    .operands = "SHEET.png",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            OBJECT_OPTIONS,
            CLI_SWITCH("two-player", "align edited frames for Sonic 2's split screen"),
            CLI_SWITCH("append", "add new tiles to the art, and change no existing one"),
            {0}},
    .example = "sprq sonic patch bug.png --from s2 --art bug.nem --mappings bug.asm",
    .run = run_patch,
};

CLI_COMMAND(sonic_level) = {
    .name = "sonic level",
    .summary = "Draw a level of a SonLVL project as a PNG, or list its levels",
    .operands = "PROJECT.ini [LEVEL]",
    .least_operands = 1,
    .most_operands = 2,
    .options = (const cli_option[]){CLI_OPTION("output", "OUT.png", "the picture to write",
                                               .letter = 'o'),
                                    CLI_SWITCH("background", "draw the background plane"),
                                    CLI_SWITCH("transparent", "leave the backdrop transparent"),
                                    CLI_OPTION("palette", "NAME",
                                               "use another of the level's palettes, such as Water",
                                               .letter = 'p'),
                                    {0}},
    .example = "sprq sonic level 'SonLVL INI Files/SonLVL.ini' 'Green Hill Zone Act 1' -o ghz1.png",
    .run = run_level,
};
