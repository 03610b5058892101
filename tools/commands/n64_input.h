/* What the Nintendo 64 commands share: input that may start partway through a file. */
#ifndef SPRQ_N64_INPUT_H
#define SPRQ_N64_INPUT_H

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"

#define N64_OFFSET_OPTION                                                                          \
    { "offset", 0, "N", "start this many bytes into the file, which may be a ROM", false }

/* Reads the first operand, and gives its bytes from --offset. Release `file` in any case. */
static inline sprq_status n64_read_input(const cli_call *call, sprq_blob *file, sprq_bytes *input,
                                         sprq_error *error) {
    long long offset = 0;
    SPRQI_TRY(cli_number(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(sprq_file_read(call->operands[0], 0, file, error));
    if ((size_t)offset > file->size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s ends at 0x%zX, before offset 0x%llX",
                          call->operands[0], file->size, offset);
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

#endif
