#include "commands/art_form.h"
#include "commands/art_options.h"
#include "commands/sheet_preview.h"
#include "sprq/io/art.h"

#include <stdio.h>
#include <unistd.h>

/* What one run has read and made. */
typedef struct revert_run {
    sprq_convert_desc form;
    int width; /* in tiles */
    sprq_blob nes_master, file;
    sprq_image image;
    sprq_sheet *sheet;
} revert_run;

static sprq_status draw_picture(const cli_call *call, revert_run *run, sprq_error *error) {
    if (sprqi_ends_with(cli_value(call, "output"), ".gif"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only a sheet can be drawn as a GIF");
    SPRQI_TRY(sprq_revert_files(call->operands[0], &run->form, cli_value(call, "picture"),
                                run->width, cli_value(call, "transparent"),
                                cli_value(call, "compress"), cli_value(call, "compress-maps"),
                                &run->image, error));
    return sprq_png_save(cli_value(call, "output"), &run->image, error);
}

static sprq_status draw_sheet(const cli_call *call, revert_run *run, sprq_error *error) {
    const char *output = cli_value(call, "output");
    sprq_sheet_desc desc = {.struct_size = sizeof desc,
                            .system = run->form.system,
                            .tile_base = run->form.tile_base,
                            .palette_base = run->form.palette_base,
                            .nes_master = run->form.nes_master,
                            .has_pivot = cli_value(call, "pivot")};
    SPRQI_TRY(cli_int(call, "size-mode", 0, 7, &desc.size_mode, error));
    SPRQI_TRY(cli_pair(call, "frame", 1, SPRQ_SHEET_MAX_FRAME_SIDE, &desc.frame_width,
                       &desc.frame_height, error));
    SPRQI_TRY(cli_pair(call, "pivot", -4096, 4096, &desc.pivot_x, &desc.pivot_y, error));
    SPRQI_TRY(cli_int(call, "duration", 1, UINT16_MAX, &desc.duration, error));
    int columns = run->width ? SPRQI_MAX(8 * run->width / desc.frame_width, 1) : 0;
    SPRQI_TRY(sprq_sheet_read_files(call->operands[0], &desc, columns, cli_value(call, "compress"),
                                    &run->sheet, error));
    SPRQI_TRY(sheet_preview_make(run->sheet, output, NULL, &run->file, error));
    return sprq_file_write(output, (sprq_bytes){run->file.data, run->file.size}, error);
}

static sprq_status draw_and_save(const cli_call *call, revert_run *run, sprq_error *error) {
    SPRQI_TRY(compression_option_check(call, "compress", error));
    SPRQI_TRY(compression_option_check(call, "compress-maps", error));
    SPRQI_TRY(art_form_read(call, &run->form, &run->nes_master, error));
    SPRQI_TRY(cli_int(call, "width", 1, SPRQ_IMAGE_MAX_SIDE / 8, &run->width, error));
    if (run->width > 0 && !cli_value(call, "frame"))
        return draw_picture(call, run, error);
    char frames[FILENAME_MAX];
    snprintf(frames, sizeof frames, "%s.frames", call->operands[0]);
    if (!cli_value(call, "frame") && access(frames, F_OK) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--width is required, since there is no sheet's %s", frames);
    return draw_sheet(call, run, error);
}

static sprq_status run_revert(const cli_call *call, sprq_error *error) {
    revert_run run = {0};
    sprq_status status = draw_and_save(call, &run, error);
    sprq_blob_free(&run.nes_master);
    sprq_blob_free(&run.file);
    sprq_image_free(&run.image);
    sprq_sheet_destroy(run.sheet);
    return status;
}

static const cli_option revert_options[] = {
    CLI_OPTION("output", "FILE", "the PNG to write, or a GIF for a sheet's animation",
               .letter = 'o', .required = true),
    CLI_OPTION("width", "TILES", "the picture's width in 8x8 tiles; not needed for a sheet",
               .letter = 'w'),
    ART_FORM_OPTIONS,
    CLI_OPTION("picture", "NAME", "if there are several pictures, draw the one in PREFIX.NAME.map"),
    CLI_SWITCH("transparent", "draw entry 0 as transparent, even without PREFIX.clear"),
    CLI_OPTION("frame", "WxH",
               "the size of a sheet's frames; by default just enough for the sprites"),
    CLI_OPTION("pivot", "X,Y", "the object's position in a frame; the default is the middle"),
    CLI_OPTION("size-mode", "N", "1 for 8x16 sprites; on snes, the pair of sizes from 0 to 7"),
    CLI_OPTION("duration", "MS", "show each frame of a GIF this long; 100 by default"),
    CLI_OPTION("compress", "CODEC",
               "how the tiles and maps are compressed, if sprq did not record it"),
    CLI_OPTION("compress-maps", "CODEC", "a different compression for the maps, or \"none\""),
    {0},
};

CLI_COMMAND(revert) = {
    .name = "revert",
    .summary = "Draw a picture or sprite sheet back from its converted files",
    .operands = "PREFIX",
    .least_operands = 1,
    .most_operands = 1,
    .options = revert_options,
    .example = "sprq revert title --system cgb --width 20 -o check.png",
    .run = run_revert,
};
