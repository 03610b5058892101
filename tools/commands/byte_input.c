#include "commands/byte_input.h"

sprq_status byte_input_read(const cli_call *call, sprq_blob *file, sprq_bytes *input,
                            sprq_error *error) {
    long long offset = 0;
    SPRQI_TRY(cli_number(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(sprq_file_read(call->operands[0], 0, file, error));
    if ((size_t)offset > file->size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s ends at 0x%zX, before offset 0x%llX",
                          call->operands[0], file->size, offset);
    if (cli_value(call, "offset")) /* this leaves alone a file that is not a ROM */
        sprq_rom_reorder(sprqi_buffer(file->data, file->size), SPRQ_ROM_Z64, NULL);
    *input = sprqi_bytes(file->data + offset, file->size - (size_t)offset);
    return SPRQ_OK;
}

sprq_status byte_input_failure(const cli_call *call, sprq_status status, sprq_error *error) {
    const char *offset = cli_value(call, "offset");
    if (status == SPRQ_ERROR_ARGUMENT)
        return status;
    return sprqi_error_at(error, status, "%s%s%s", call->operands[0], offset ? " from " : "",
                          offset ? offset : "");
}

sprq_status byte_output_write(const cli_call *call, sprq_status status, sprq_blob *file,
                              sprq_blob *result, sprq_error *error) {
    if (status == SPRQ_OK)
        status = sprq_file_write(cli_value(call, "output"), sprqi_bytes(result->data, result->size),
                                 error);
    sprq_blob_free(file);
    sprq_blob_free(result);
    return status;
}
