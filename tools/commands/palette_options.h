/* Reading a palette file that the options of a command describe. */
#ifndef SPRQ_PALETTE_OPTIONS_H
#define SPRQ_PALETTE_OPTIONS_H

#include "cli.h"
#include "sprq/io/file.h"
#include "sprq/io/palette.h"

#define PALETTE_OPTIONS                                                                            \
    CLI_OPTION("palette-format", "KIND", "a palette file's format, if it has no signature"),       \
        CLI_OPTION("colours", "COLOURS", "the colour format of a native palette"),                 \
        CLI_OPTION("nes-palette", "FILE", "the RGB of the NES's colours, as 192 or 1536 bytes")

/* Fills in what the options give. The descriptor then points into `nes_master`. */
static inline sprq_status palette_options_read(const cli_call *call, sprq_palette_desc *desc,
                                               sprq_blob *nes_master, sprq_error *error) {
    const char *format = cli_value(call, "palette-format"), *colours = cli_value(call, "colours");
    desc->struct_size = sizeof *desc;
    if (format)
        SPRQI_TRY(sprq_palette_format_from_name(format, &desc->format, error));
    desc->has_colour_format |= colours != NULL;
    if (colours)
        SPRQI_TRY(sprq_colour_format_from_name(colours, &desc->colour_format, error));
    if (cli_value(call, "nes-palette"))
        SPRQI_TRY(sprq_file_read(cli_value(call, "nes-palette"), 0, nes_master, error));
    desc->nes_master = (sprq_bytes){nes_master->data, nes_master->size};
    return SPRQ_OK;
}

#endif
