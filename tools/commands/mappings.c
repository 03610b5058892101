#include "sprq/mappings.h"

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"

#include <stdio.h>
#include <stdlib.h>

/* What the two commands take from their shared options. */
typedef struct request {
    const char *from, *to;
    sprq_frames_desc desc;
    sprq_bytes data;
} request;

typedef sprq_status converter(const cli_call *call, const request *asked, sprq_blob *result,
                              sprq_error *error);

static sprq_status read_options(const cli_call *call, request *asked, sprq_error *error) {
    const char *output = cli_value(call, "output");
    int offset = 0, frames = 0;
    SPRQI_TRY(cli_int(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(cli_int(call, "frames", 1, INT16_MAX / 2, &frames, error));
    asked->from = cli_value(call, "from");
    asked->to = cli_value(call, "to") ? cli_value(call, "to") : asked->from;
    asked->desc = (sprq_frames_desc){.struct_size = sizeof asked->desc,
                                     .table = cli_value(call, "table"),
                                     .label = cli_value(call, "label"),
                                     .offset = offset,
                                     .frames = frames};
    if (cli_value(call, "plain"))
        asked->desc.dialect = SPRQ_DIALECT_PLAIN;
    else if (asked->desc.label || !output || sprqi_ends_with(output, ".asm"))
        asked->desc.dialect = SPRQ_DIALECT_MACROS;
    return SPRQ_OK;
}

static sprq_status convert_file(const cli_call *call, converter *convert, sprq_error *error) {
    const char *input = call->operands[0], *output = cli_value(call, "output");
    request asked;
    sprq_blob file, result = {0};
    SPRQI_TRY(read_options(call, &asked, error));
    SPRQI_TRY(sprq_file_read(input, 0, &file, error));
    asked.data = sprqi_bytes(file.data, file.size);
    sprq_status status = convert(call, &asked, &result, error);
    if (status != SPRQ_ERROR_ARGUMENT)
        sprqi_error_at(error, status, "%s", input);
    if (status == SPRQ_OK && output)
        status = sprq_file_write(output, sprqi_bytes(result.data, result.size), error);
    else if (result.data)
        fputs((const char *)result.data, stdout);
    sprq_blob_free(&file);
    sprq_blob_free(&result);
    return status;
}

static sprq_status convert_mappings(const cli_call *call, const request *asked, sprq_blob *result,
                                    sprq_error *error) {
    sprq_mappings_format from, to;
    (void)call;
    SPRQI_TRY(sprq_mappings_format_from_name(asked->from, &from, error));
    SPRQI_TRY(sprq_mappings_format_from_name(asked->to, &to, error));
    return sprq_mappings_convert(from, asked->data, to, &asked->desc, result, error);
}

static sprq_status print_copies(const sprq_dplc *set, int frame, sprq_error *error) {
    size_t count = 0;
    sprq_tile_copy *copies = calloc(set->run_count + 1, sizeof *copies);
    sprq_status status =
        copies ? sprq_dplc_copies(set, frame, 0, copies, set->run_count, &count, error)
               : SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        printf("copy $%X bytes from art + $%X to VRAM + $%X\n", copies[i].size, copies[i].source,
               copies[i].destination);
    free(copies);
    return status;
}

static sprq_status list_copies(sprq_dplc_format format, const request *asked, int frame,
                               sprq_error *error) {
    sprq_frames_desc desc = asked->desc;
    sprq_blob table = {0};
    sprq_dplc set;
    desc.dialect = SPRQ_DIALECT_PLAIN;
    if (desc.table)
        SPRQI_TRY(sprq_dplc_convert(format, asked->data, format, &desc, &table, error));
    sprq_status status =
        desc.table ? sprq_dplc_read(format, sprqi_bytes(table.data, table.size), 0, 0, &set, error)
                   : sprq_dplc_read(format, asked->data, desc.offset, desc.frames, &set, error);
    if (status == SPRQ_OK)
        status = print_copies(&set, frame, error);
    sprq_dplc_free(&set);
    sprq_blob_free(&table);
    return status;
}

static sprq_status convert_dplc(const cli_call *call, const request *asked, sprq_blob *result,
                                sprq_error *error) {
    sprq_dplc_format from, to;
    int frame = -1;
    SPRQI_TRY(cli_int(call, "copies", 0, INT16_MAX, &frame, error));
    if (frame >= 0 && cli_value(call, "output"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--copies prints its list, so it takes no --output");
    SPRQI_TRY(sprq_dplc_format_from_name(asked->from, &from, error));
    SPRQI_TRY(sprq_dplc_format_from_name(asked->to, &to, error));
    return frame >= 0 ? list_copies(from, asked, frame, error)
                      : sprq_dplc_convert(from, asked->data, to, &asked->desc, result, error);
}

static sprq_status run_mappings(const cli_call *call, sprq_error *error) {
    return convert_file(call, convert_mappings, error);
}

static sprq_status run_dplc(const cli_call *call, sprq_error *error) {
    return convert_file(call, convert_dplc, error);
}

#define SHARED_OPTIONS(FORMAT)                                                                     \
    CLI_OPTION("from", FORMAT, "the input's format", .required = true),                            \
        CLI_OPTION("to", FORMAT, "the output's format, if it differs"),                            \
        CLI_OPTION("output", "FILE",                                                               \
                   "write assembly if FILE ends in .asm, else bytes; by default print it",         \
                   .letter = 'o'),                                                                 \
        CLI_SWITCH("plain", "write assembly as dc.b and dc.w lines, not as macros"),               \
        CLI_OPTION("label", "NAME", "write assembly under this label"),                            \
        CLI_OPTION("table", "LABEL", "take only this table of the assembly"),                      \
        CLI_OPTION("offset", "BYTES", "where the table of frames starts in the file"),             \
        CLI_OPTION("frames", "N", "the number of frames, if their data does not follow the table")

CLI_COMMAND(mappings) = {
    .name = "mappings",
    .summary = "Convert Sonic mappings between games, and between bytes and assembly",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){SHARED_OPTIONS("MAPPINGS"), {0}},
    .example = "sprq mappings mappings.bin --from s2 --to s3k -o map.asm",
    .run = run_mappings,
};

CLI_COMMAND(dplc) = {
    .name = "dplc",
    .summary = "Convert Sonic DPLCs between games and forms, or list a frame's tile copies",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){SHARED_OPTIONS("DPLC"),
                                    CLI_OPTION("copies", "FRAME",
                                               "list the copies that load this frame"),
                                    {0}},
    .example = "sprq dplc dplc.bin --from s1 --copies 1",
    .run = run_dplc,
};
