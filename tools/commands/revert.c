#include "commands/art_form.h"
#include "sprq/io/art.h"
#include "sprq/io/png.h"

static sprq_status draw_and_save(const cli_call *call, sprq_blob *nes_master, sprq_image *image,
                                 sprq_error *error) {
    sprq_convert_desc desc;
    int width = 0;
    SPRQI_TRY(art_form_read(call, &desc, nes_master, error));
    SPRQI_TRY(cli_int(call, "width", 1, SPRQ_IMAGE_MAX_SIDE / 8, &width, error));
    SPRQI_TRY(sprq_revert_files(call->operands[0], &desc, cli_value(call, "picture"), width,
                                cli_value(call, "transparent"), cli_value(call, "compress"),
                                cli_value(call, "compress-maps"), image, error));
    return sprq_png_save(cli_value(call, "output"), image, error);
}

static sprq_status run_revert(const cli_call *call, sprq_error *error) {
    sprq_blob nes_master = {0};
    sprq_image image = {0};
    sprq_status status = draw_and_save(call, &nes_master, &image, error);
    sprq_blob_free(&nes_master);
    sprq_image_free(&image);
    return status;
}

static const cli_option revert_options[] = {
    {"output", 'o', "FILE", "the PNG to write", true},
    {"width", 'w', "TILES", "the width of the picture, in tiles of 8x8", true},
    ART_FORM_OPTIONS,
    {"picture", 0, "NAME", "of several pictures, the one in PREFIX.NAME.map", false},
    {"transparent", 0, NULL, "draw entry 0 as transparent, even without PREFIX.clear", false},
    {"compress", 0, "CODEC", "how the tiles and maps were compressed, if they have no record",
     false},
    {"compress-maps", 0, "CODEC", "how the maps were, if that differs; or \"none\"", false},
    {0},
};

CLI_COMMAND(revert) = {
    .name = "revert",
    .summary = "Draw converted tiles, map and palettes back to a PNG",
    .operands = "PREFIX",
    .least_operands = 1,
    .most_operands = 1,
    .options = revert_options,
    .example = "sprq revert title --system cgb --width 20 -o check.png",
    .run = run_revert,
};
