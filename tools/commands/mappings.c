#include "sprq/mappings.h"

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"

#include <stdio.h>
#include <stdlib.h>

/* What the two commands take from their shared options. */
typedef struct request {
    const char *input, *output, *from, *to;
    const char *label; /* for assembly; NULL for bytes */
    int offset, frames;
    sprq_bytes data;
} request;

typedef sprq_status converter(const cli_call *call, const request *asked, sprq_blob *result,
                              sprq_error *error);

static sprq_status convert_file(const cli_call *call, converter *convert, const char *label,
                                sprq_error *error) {
    request asked = {call->operands[0], cli_value(call, "output"), cli_value(call, "from"),
                     .to = cli_value(call, "to")};
    SPRQI_TRY(cli_int(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &asked.offset, error));
    SPRQI_TRY(cli_int(call, "frames", 1, INT16_MAX / 2, &asked.frames, error));
    asked.to = asked.to ? asked.to : asked.from;
    asked.label = cli_value(call, "label");
    if (!asked.label && (!asked.output || sprqi_ends_with(asked.output, ".asm")))
        asked.label = label;

    sprq_blob file, result = {0};
    SPRQI_TRY(sprq_file_read(asked.input, 0, &file, error));
    asked.data = sprqi_bytes(file.data, file.size);
    sprq_status status = convert(call, &asked, &result, error);
    if (status != SPRQ_ERROR_ARGUMENT)
        sprqi_error_at(error, status, "%s", asked.input);
    if (status == SPRQ_OK && asked.output)
        status = sprq_file_write(asked.output, sprqi_bytes(result.data, result.size), error);
    else if (result.data)
        fputs((const char *)result.data, stdout);
    sprq_blob_free(&file);
    sprq_blob_free(&result);
    return status;
}

static sprq_status convert_mappings(const cli_call *call, const request *asked, sprq_blob *result,
                                    sprq_error *error) {
    sprq_mappings_format from, to;
    sprq_mappings set;
    (void)call;
    SPRQI_TRY(sprq_mappings_format_from_name(asked->from, &from, error));
    SPRQI_TRY(sprq_mappings_format_from_name(asked->to, &to, error));
    SPRQI_TRY(sprq_mappings_read(from, asked->data, asked->offset, asked->frames, &set, error));
    sprq_status status = asked->label
                             ? sprq_mappings_write_asm(to, &set, asked->label, result, error)
                             : sprq_mappings_write(to, &set, result, error);
    sprq_mappings_free(&set);
    return status;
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

static sprq_status convert_dplc(const cli_call *call, const request *asked, sprq_blob *result,
                                sprq_error *error) {
    sprq_dplc_format from, to;
    sprq_dplc set;
    int frame = -1;
    SPRQI_TRY(cli_int(call, "copies", 0, INT16_MAX, &frame, error));
    if (frame >= 0 && asked->output)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--copies prints its list, so it takes no --output");
    SPRQI_TRY(sprq_dplc_format_from_name(asked->from, &from, error));
    SPRQI_TRY(sprq_dplc_format_from_name(asked->to, &to, error));
    SPRQI_TRY(sprq_dplc_read(from, asked->data, asked->offset, asked->frames, &set, error));
    sprq_status status = frame >= 0     ? print_copies(&set, frame, error)
                         : asked->label ? sprq_dplc_write_asm(to, &set, asked->label, result, error)
                                        : sprq_dplc_write(to, &set, result, error);
    sprq_dplc_free(&set);
    return status;
}

static sprq_status run_mappings(const cli_call *call, sprq_error *error) {
    return convert_file(call, convert_mappings, "Map", error);
}

static sprq_status run_dplc(const cli_call *call, sprq_error *error) {
    return convert_file(call, convert_dplc, "DPLC", error);
}

/* clang-format off */
#define SHARED_OPTIONS(FORMAT)                                                                     \
    {"from", 0, FORMAT, "the input's format", true},                                               \
    {"to", 0, FORMAT, "the output's format, if it differs", false},                                \
    {"output", 'o', "FILE", "write bytes, or macros to a .asm; by default print macros", false},   \
    {"label", 0, "NAME", "write macros under this label", false},                                  \
    {"offset", 0, "BYTES", "where the set starts in the file", false},                             \
    {"frames", 0, "N", "how many frames it has, if no body follows its table", false}
/* clang-format on */

CLI_COMMAND(mappings) = {
    .name = "mappings",
    .summary = "Convert Sonic mappings between games, or to assembler macros",
    .operands = "IN.bin",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){SHARED_OPTIONS("MAPPINGS"), {0}},
    .example = "sprq mappings mappings.bin --from s2 --to s3k -o map.asm",
    .run = run_mappings,
};

CLI_COMMAND(dplc) = {
    .name = "dplc",
    .summary = "Convert Sonic DPLCs between games or to macros, or list a frame's tile copies",
    .operands = "IN.bin",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){SHARED_OPTIONS("DPLC"),
                                    {"copies", 0, "FRAME", "list the copies that load this frame",
                                     false},
                                    {0}},
    .example = "sprq dplc dplc.bin --from s1 --copies 1",
    .run = run_dplc,
};
