/* An input that is read as plain bytes. It may be a Nintendo 64 ROM, or start partway through one.
 */
#ifndef SPRQ_BYTE_INPUT_H
#define SPRQ_BYTE_INPUT_H

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"
#include "sprq/rom.h"

#define OFFSET_OPTION                                                                              \
    CLI_OPTION("offset", "N", "start this many bytes into the file, which may be a ROM")

/* Reads the first operand, and gives its bytes from --offset. Release `file` in any case. */
sprq_status byte_input_read(const cli_call *call, sprq_blob *file, sprq_bytes *input,
                            sprq_error *error);

/* Says where a failure in that input lies. */
sprq_status byte_input_failure(const cli_call *call, sprq_status status, sprq_error *error);

/* Writes the result if there is one, and releases both. */
sprq_status byte_output_write(const cli_call *call, sprq_status status, sprq_blob *file,
                              sprq_blob *result, sprq_error *error);

#endif
