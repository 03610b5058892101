#include "commands/byte_input.h"
#include "progress.h"
#include "sprq/lz.h"

#include <stdio.h>

static sprq_status run_compress(const cli_call *call, sprq_error *error) {
    sprq_lz_desc desc = {.struct_size = sizeof desc,
                         .optimal = cli_value(call, "optimal"),
                         .wram = cli_value(call, "wram")};
    SPRQI_TRY(sprq_lz_format_from_name(cli_value(call, "format"), &desc.format, error));
    SPRQI_TRY(cli_int(call, "window", 16, SPRQ_LZ_MAX_SIZE, &desc.window, error));
    sprq_blob file = {0}, stream = {0};
    sprq_bytes input;
    desc.progress = progress_begin("Compressing");
    sprq_status status = byte_input_read(call, &file, &input, error);
    if (status == SPRQ_OK)
        status = byte_input_failure(call, sprq_lz_compress(&desc, input, &stream, error), error);
    progress_end();
    return byte_output_write(call, status, &file, &stream, error);
}

/* Without --format, the stream's signature gives the format. */
static sprq_status decode(const cli_call *call, sprq_lz_desc *desc, sprq_bytes stream,
                          sprq_blob *output, size_t *bytes_read, sprq_error *error) {
    if (!cli_value(call, "format")) {
        sprq_lz_stream measured;
        SPRQI_TRY(sprq_lz_measure(stream, &measured, error));
        desc->format = measured.format;
    }
    return sprq_lz_decode(desc, stream, output, bytes_read, error);
}

static sprq_status run_decompress(const cli_call *call, sprq_error *error) {
    sprq_lz_desc desc = {.struct_size = sizeof desc};
    long long max_size = 0;
    if (cli_value(call, "format"))
        SPRQI_TRY(sprq_lz_format_from_name(cli_value(call, "format"), &desc.format, error));
    SPRQI_TRY(cli_number(call, "max-size", 1, SPRQ_LZ_MAX_SIZE, &max_size, error));
    desc.max_size = (size_t)max_size;
    sprq_blob file = {0}, output = {0};
    sprq_bytes stream;
    size_t bytes_read = 0;
    sprq_status status = byte_input_read(call, &file, &stream, error);
    if (status == SPRQ_OK)
        status = byte_input_failure(call, decode(call, &desc, stream, &output, &bytes_read, error),
                                    error);
    size_t decoded_size = output.size;
    SPRQI_TRY(byte_output_write(call, status, &file, &output, error));
    if (cli_value(call, "offset"))
        fprintf(stderr, "%zu bytes read (0x%zX), %zu written\n", bytes_read, bytes_read,
                decoded_size);
    return SPRQ_OK;
}

CLI_COMMAND(compress_command) = {
    .name = "compress",
    .summary = "Compress a file in the format of a console or a toolchain",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("format", "CODEC", "the compression format", .letter = 'f',
                       .required = true),
            CLI_OPTION("output", "FILE", "the compressed file to write", .letter = 'o',
                       .required = true),
            CLI_SWITCH("optimal",
                       "make mio0, yay0 or yaz0 smaller than the reference encoder does"),
            CLI_SWITCH("wram", "gba-lz77: allow a stream that is safe only for work RAM, not VRAM"),
            CLI_OPTION("window", "BYTES", "let matches reach back at most this far"),
            {0},
        },
    .example = "sprq compress plant.bin --format nemesis -o plant.nem",
    .run = run_compress,
};

CLI_COMMAND(decompress_command) = {
    .name = "decompress",
    .summary = "Decompress a file, or a stream within a ROM",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "FILE", "the file to write", .letter = 'o', .required = true),
            CLI_OPTION("format", "CODEC",
                       "the compression format; not needed for mio0, yay0 or yaz0", .letter = 'f'),
            OFFSET_OPTION,
            CLI_OPTION("max-size", "BYTES", "fail rather than write more than this"),
            {0},
        },
    .example = "sprq decompress plant.nem --format nemesis -o plant.tiles",
    .run = run_decompress,
};
