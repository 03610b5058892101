/* What the Nintendo 64 commands share: input that may be a ROM, or start partway through one. */
#ifndef SPRQ_N64_INPUT_H
#define SPRQ_N64_INPUT_H

#include "base/bytes.h"
#include "cli.h"
#include "sprq/io/file.h"
#include "sprq/rom.h"

#define N64_OFFSET_OPTION                                                                          \
    {"offset", 0, "N", "start this many bytes into the file, which may be a ROM", false}

/* Reads the first operand, and gives its bytes from --offset. Release `file` in any case. */
sprq_status n64_read_input(const cli_call *call, sprq_blob *file, sprq_bytes *input,
                           sprq_error *error);

/* Says where a failure in that input lies. */
sprq_status n64_input_failure(const cli_call *call, sprq_status status, sprq_error *error);

/* Writes the result if there is one, and releases both. */
sprq_status n64_write_output(const cli_call *call, sprq_status status, sprq_blob *file,
                             sprq_blob *result, sprq_error *error);

#endif
