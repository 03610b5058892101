/* Keeping a command from writing over what it reads. */
#ifndef SPRQ_INPUTS_H
#define SPRQ_INPUTS_H

#include "cli.h"
#include "sprq/io/output.h"

/* Fails if writing `output` would replace `input`. Either may be NULL. */
static inline sprq_status cli_spare_input(const char *output, const char *input,
                                          sprq_error *error) {
    sprq_output_desc desc = {sizeof desc, .inputs = &input, .input_count = input != NULL};
    return output ? sprq_output_check_inputs(&desc, output, error) : SPRQ_OK;
}

#endif
