/* The text of --help. */
#ifndef SPRQ_HELP_H
#define SPRQ_HELP_H

#include "cli.h"

#include <stdio.h>

void help_list_commands(FILE *stream, const cli_command *commands, size_t count);
void help_describe_command(const cli_command *command);

#endif
