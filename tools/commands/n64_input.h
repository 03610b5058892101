/* What the Nintendo 64 commands share: input that may be a ROM, or start partway through one. */
#ifndef SPRQ_N64_INPUT_H
#define SPRQ_N64_INPUT_H

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"
#include "sprq/rom.h"

#include <sys/stat.h>

#define N64_OFFSET_OPTION                                                                          \
    { "offset", 0, "N", "start this many bytes into the file, which may be a ROM", false }

static inline bool n64_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* Reads the first operand, which --output may not replace, and gives its bytes from --offset.
 * Release `file` in any case. */
static inline sprq_status n64_read_input(const cli_call *call, sprq_blob *file, sprq_bytes *input,
                                         sprq_error *error) {
    const char *output = cli_value(call, "output");
    long long offset = 0;
    if (output && n64_same_file(call->operands[0], output))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the output would replace the input, %s",
                          call->operands[0]);
    SPRQI_TRY(cli_number(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(sprq_file_read(call->operands[0], 0, file, error));
    if ((size_t)offset > file->size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s ends at 0x%zX, before offset 0x%llX",
                          call->operands[0], file->size, offset);
    if (offset > 0) /* this leaves alone a file that is not a ROM */
        sprq_rom_reorder(sprqi_buffer(file->data, file->size), SPRQ_ROM_Z64, NULL);
    *input = sprqi_bytes(file->data + offset, file->size - (size_t)offset);
    return SPRQ_OK;
}

/* Says where a failure in that input lies. */
static inline sprq_status n64_input_failure(const cli_call *call, sprq_status status,
                                            sprq_error *error) {
    const char *offset = cli_value(call, "offset");
    if (status == SPRQ_ERROR_ARGUMENT)
        return status;
    return sprqi_error_at(error, status, "%s%s%s", call->operands[0], offset ? " from " : "",
                          offset ? offset : "");
}

/* Writes the result if there is one, and releases both. */
static inline sprq_status n64_write_output(const cli_call *call, sprq_status status,
                                           sprq_blob *file, sprq_blob *result, sprq_error *error) {
    if (status == SPRQ_OK)
        status = sprq_file_write(cli_value(call, "output"), sprqi_bytes(result->data, result->size),
                                 error);
    sprq_blob_free(file);
    sprq_blob_free(result);
    return status;
}

#endif
