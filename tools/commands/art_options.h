/* The options that convert, sheet and revert share. */
#ifndef SPRQ_ART_OPTIONS_H
#define SPRQ_ART_OPTIONS_H

#include "cli.h"
#include "io/asset/parts.h"
#include "sprq/io/output.h"
#include "sprq/reduce.h"

#define OUTPUT_OPTIONS                                                                             \
    CLI_OPTION("format", "SYNTAX", "the form of the output; bin by default", .letter = 'f'),       \
        CLI_OPTION("symbol", "NAME", "start symbols with this instead of the prefix's name"),      \
        CLI_OPTION("compress", "CODEC", "compress the tiles and maps"),                            \
        CLI_OPTION("bank", "N", "gbdk, devkitsms: put the data in this ROM bank"),                 \
        CLI_OPTION("deps", "FILE", "also write a make rule that lists the files read"),            \
        CLI_SWITCH("quiet", "do not print how many tiles and palettes are used", .letter = 'q')

#define REDUCE_OPTIONS                                                                             \
    CLI_SWITCH("reduce", "change the picture until it fits; this loses detail"),                   \
        CLI_OPTION("dither", "DITHER", "how --reduce mixes colours; none by default"),             \
        CLI_OPTION("dither-strength", "PERCENT", "how strongly to dither; 100 by default")

/* So that a mistyped name is reported before any work is done. */
static inline sprq_status compression_option_check(const cli_call *call, const char *option,
                                                   sprq_error *error) {
    const char *name = cli_value(call, option);
    return sprqi_compression_check(&name, error);
}

static inline sprq_status output_options_read(const cli_call *call, sprq_output_desc *output,
                                              sprq_error *error) {
    const char *format = cli_value(call, "format");
    *output = (sprq_output_desc){.struct_size = sizeof *output,
                                 .prefix = cli_value(call, "output"),
                                 .symbol = cli_value(call, "symbol"),
                                 .dependencies = cli_value(call, "deps"),
                                 .compression = cli_value(call, "compress")};
    int bank = 0;
    SPRQI_TRY(compression_option_check(call, "compress", error));
    SPRQI_TRY(cli_int(call, "bank", 0, UINT8_MAX, &bank, error));
    output->bank = (size_t)bank;
    return format ? sprq_output_format_from_name(format, &output->format, error) : SPRQ_OK;
}

/* The toolchain of the same name as the format, if there is one. */
static inline sprq_toolchain output_options_toolchain(const sprq_output_desc *output) {
    sprq_toolchain toolchain;
    const char *name = sprq_output_format_name(output->format);
    return sprq_toolchain_from_name(name, &toolchain, NULL) == SPRQ_OK ? toolchain
                                                                       : SPRQ_TOOLCHAIN_NONE;
}

static inline sprq_status reduce_options_read(const cli_call *call, bool *reduce,
                                              sprq_dither *dither, int *strength,
                                              sprq_error *error) {
    const char *name = cli_value(call, "dither");
    *reduce = cli_value(call, "reduce");
    SPRQI_TRY(cli_int(call, "dither-strength", 1, 100, strength, error));
    return name ? sprq_dither_from_name(name, dither, error) : SPRQ_OK;
}

/* Leaves the colour alone if the option was not given. */
static inline sprq_status colour_option_read(const cli_call *call, const char *option,
                                             sprq_rgba *colour, sprq_error *error) {
    const char *text = cli_value(call, option);
    if (text && !sprqi_colour_parse(text, false, colour))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--%s is \"%s\", but must be a colour such as ff00ff", option, text);
    return SPRQ_OK;
}

#endif
