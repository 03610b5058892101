/* What a subcommand of sprq is made of. */
#ifndef SPRQ_CLI_H
#define SPRQ_CLI_H

#include "base/error.h"
#include "base/names.h"

#include <stdio.h>

enum { CLI_MAX_OPTIONS = 64 };

typedef struct cli_option {
    const char *name; /* without the dashes; NULL ends the list */
    char letter;      /* the short form, or 0 */
    /* NULL for a switch, or such as "FILE". Help and completion offer the names of a value that
     * choices.c has, such as "SYSTEM", or that lists its own, as "x|y" does. */
    const char *value;
    const char *help;
    bool required;
} cli_option;

/* An option that takes a value, and one that does not. The help comes next, and then any other
 * fields by name. */
#define CLI_OPTION(long_name, value_name, ...)                                                     \
    {.name = (long_name), .value = (value_name), .help = __VA_ARGS__}
#define CLI_SWITCH(long_name, ...) {.name = (long_name), .help = __VA_ARGS__}

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name; /* one word, or two as in "tiles decode" */
    const char *summary;
    const char *operands; /* for the usage line, such as "SCENE" */
    int least_operands, most_operands;
    const cli_option *options;
    const char *example;
    /* SPRQ_ERROR_ARGUMENT means bad usage and exits with 2; any other failure exits with 1. */
    sprq_status (*run)(const cli_call *call, sprq_error *error);
} cli_command;

/* One use of an option on the command line. */
typedef struct cli_use {
    const char *option, *value;
} cli_use;

struct cli_call {
    const cli_command *command;
    char **operands;
    int operand_count;
    const char *values[CLI_MAX_OPTIONS]; /* in the order of command->options */
    cli_use *uses;                       /* in the order typed, for options that repeat */
    int use_count;
};

/* Defines a subcommand and adds it to the program. */
#define CLI_COMMAND(variable)                                                                      \
    static const cli_command variable;                                                             \
    __attribute__((constructor)) static void variable##_register(void) {                           \
        cli_register(&(variable));                                                                 \
    }                                                                                              \
    static const cli_command variable

void cli_register(const cli_command *command);

/* Where to print a report after writing files: standard output, unless one of them went there. */
FILE *cli_report_stream(void);

/* The value of an option, "" for a switch that was given, or NULL. */
const char *cli_value(const cli_call *call, const char *option);

/* These leave their result alone when the option was not given. Numbers are decimal, or hexadecimal
 * after 0x or $. A pair is two numbers around an x or a comma. */
sprq_status cli_number(const cli_call *call, const char *option, long long least, long long most,
                       long long *number, sprq_error *error);
sprq_status cli_int(const cli_call *call, const char *option, int least, int most, int *number,
                    sprq_error *error);
sprq_status cli_pair(const cli_call *call, const char *option, int least, int most, int *first,
                     int *second, sprq_error *error);
sprq_status cli_choice(const cli_call *call, const char *option, sprqi_names choices, int *row,
                       sprq_error *error);

/* Reads the --tier option, which CLI_TIER_OPTION declares. */
#define CLI_TIER_OPTION                                                                            \
    CLI_OPTION("tier", "TIER", "use this SIMD tier instead of the best; see sprq tiers")
sprq_status cli_tier(const cli_call *call, sprq_tier *tier, sprq_error *error);

#endif
