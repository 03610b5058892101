#include "commands/n64_input.h"
#include "progress.h"
#include "sprq/lz.h"

static sprq_status run_compress(const cli_call *call, sprq_error *error) {
    sprq_lz_desc desc = {.struct_size = sizeof desc, .optimal = cli_value(call, "optimal")};
    SPRQI_TRY(sprq_lz_format_from_name(cli_value(call, "format"), &desc.format, error));
    sprq_blob file = {0}, stream = {0};
    sprq_bytes input;
    desc.progress = progress_begin("Compressing");
    sprq_status status = n64_read_input(call, &file, &input, error);
    if (status == SPRQ_OK)
        status = sprq_lz_compress(&desc, input, &stream, error);
    progress_end();
    return n64_write_output(call, status, &file, &stream, error);
}

static sprq_status run_decompress(const cli_call *call, sprq_error *error) {
    sprq_blob file = {0}, output = {0};
    sprq_bytes stream;
    sprq_status status = n64_read_input(call, &file, &stream, error);
    if (status == SPRQ_OK)
        status = n64_input_failure(call, sprq_lz_decompress(stream, &output, error), error);
    return n64_write_output(call, status, &file, &output, error);
}

CLI_COMMAND(compress_command) = {
    .name = "compress",
    .summary = "Compress a file as MIO0, Yay0 or Yaz0",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            {"format", 'f', "CODEC", "how to compress", true},
            {"output", 'o', "FILE", "the stream to write", true},
            {"optimal", 0, NULL, "make it smaller than the reference encoder does", false},
            {0},
        },
    .example = "sprq compress course.bin --format mio0 -o course.mio0",
    .run = run_compress,
};

CLI_COMMAND(decompress_command) = {
    .name = "decompress",
    .summary = "Decompress a MIO0, Yay0 or Yaz0 stream",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            {"output", 'o', "FILE", "the file to write", true},
            N64_OFFSET_OPTION,
            {0},
        },
    .example = "sprq decompress game.z64 --offset 0x8284D0 -o course.bin",
    .run = run_decompress,
};
