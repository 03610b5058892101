#include "commands/palette_options.h"

static sprq_status convert_palette(const cli_call *call, sprq_blob *nes_master, sprq_blob *colours,
                                   sprq_error *error) {
    sprq_palette_desc from = {0};
    SPRQI_TRY(palette_options_read(call, &from, nes_master, error));
    SPRQI_TRY(cli_int(call, "columns", 1, SPRQ_PALETTE_MAX_COLOURS, &from.columns, error));
    sprq_palette_desc to = from;
    to.format = SPRQ_PALETTE_AUTO;
    if (cli_value(call, "format"))
        SPRQI_TRY(sprq_palette_format_from_name(cli_value(call, "format"), &to.format, error));
    SPRQI_TRY(sprq_palette_load(call->operands[0], &from, colours, error));
    return sprq_palette_save(cli_value(call, "output"), &to,
                             (sprq_bytes){colours->data, colours->size}, error);
}

static sprq_status run_palette(const cli_call *call, sprq_error *error) {
    sprq_blob nes_master = {0}, colours = {0};
    sprq_status status = convert_palette(call, &nes_master, &colours, error);
    sprq_blob_free(&nes_master);
    sprq_blob_free(&colours);
    return status;
}

static const cli_option options[] = {
    CLI_OPTION("output", "FILE", "the palette to write", .letter = 'o', .required = true),
    CLI_OPTION("format", "KIND", "the output's format; not needed for .gpl, .act, .hex or .png",
               .letter = 'f'),
    PALETTE_OPTIONS,
    CLI_OPTION("columns", "N", "the number of colour squares in each row of a PNG"),
    {0},
};

CLI_COMMAND(palette) = {
    .name = "palette",
    .summary = "Convert a palette file to another format",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .example = "sprq palette level.gpl --format native --colours md -o level.pal",
    .run = run_palette,
};
