/* The sprq command: finds the subcommand, parses its options and reports its failure. */
#include "help.h"
#include "io/file/record.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2, MAX_COMMANDS = 64, FIRST_LONG_OPTION = 256 };

static cli_command commands[MAX_COMMANDS];
static size_t command_count;

void cli_register(const cli_command *command) {
    assert(command_count < MAX_COMMANDS);
    size_t at = command_count++;
    for (; at > 0 && strcmp(commands[at - 1].name, command->name) > 0; at--)
        commands[at] = commands[at - 1];
    commands[at] = *command;
}

FILE *cli_report_stream(void) {
    return sprqi_file_took_stdout() ? stderr : stdout;
}

/* Finds the commands that start with a word: one, or several such as "tiles decode". */
static sprq_status find_family(const char *typed, sprqi_names *family, sprq_error *error) {
    char letters[MAX_COMMANDS][24];
    const char *words[MAX_COMMANDS];
    size_t starts[MAX_COMMANDS + 1], count = 0;
    for (size_t i = 0; i < command_count; i++) {
        const char *name = commands[i].name;
        snprintf(letters[count], sizeof *letters, "%.*s", (int)strcspn(name, " "), name);
        words[count] = letters[count];
        if (count == 0 || strcmp(words[count - 1], words[count]) != 0)
            starts[count++] = i;
    }
    starts[count] = command_count;
    int row;
    SPRQI_TRY(
        sprqi_name_find((sprqi_names){words, count, sizeof *words}, "command", typed, &row, error));
    *family = (sprqi_names){.rows = &commands[starts[row]],
                            .count = starts[row + 1] - starts[row],
                            .row_size = sizeof *commands};
    return SPRQ_OK;
}

static sprq_status unknown_option(const char *typed, const cli_option *options, size_t count,
                                  sprq_error *error) {
    char name[80];
    int row;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    sprqi_names names = {.rows = options, .count = count, .row_size = sizeof *options};
    if (count > 0 && strncmp(name, "--", 2) == 0)
        SPRQI_TRY(sprqi_name_find(names, "option", name + 2, &row, error));
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "cannot use the option %s", typed);
}

static sprq_status parse_options(int argc, char **argv, cli_call *call, bool *wants_help,
                                 sprq_error *error) {
    const cli_option *options = call->command->options;
    struct option long_forms[CLI_MAX_OPTIONS + 2] = {
        {.name = "help", .has_arg = no_argument, .val = 'h'}};
    char short_forms[2 * CLI_MAX_OPTIONS + 3] = ":h", *short_end = short_forms + 2;
    int count = 0;
    for (; options && options[count].name; count++) {
        const cli_option *option = &options[count];
        long_forms[count + 1] = (struct option){.name = option->name,
                                                .has_arg = option->value != NULL,
                                                .val = FIRST_LONG_OPTION + count};
        if (option->letter)
            short_end += sprintf(short_end, option->value ? "%c:" : "%c", option->letter);
    }
    for (int found; (found = getopt_long(argc, argv, short_forms, long_forms, NULL)) != -1;) {
        if (found == ':')
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s needs a value", argv[optind - 1]);
        if (found == '?')
            return unknown_option(argv[optind - 1], options, (size_t)count, error);
        *wants_help |= found == 'h';
        for (int i = 0; i < count; i++) {
            if (found != FIRST_LONG_OPTION + i && found != options[i].letter)
                continue;
            call->values[i] = options[i].value ? optarg : "";
            if (options[i].value) /* each takes up a word, so there is room */
                call->uses[call->use_count++] = (cli_use){options[i].name, optarg};
        }
    }
    call->operands = argv + optind;
    call->operand_count = argc - optind;
    return SPRQ_OK;
}

static sprq_status run_command(const cli_command *command, int argc, char **argv, cli_use *uses,
                               sprq_error *error) {
    cli_call call = {.command = command, .uses = uses};
    bool wants_help = false;
    SPRQI_TRY(parse_options(argc, argv, &call, &wants_help, error));
    if (wants_help) {
        help_describe_command(command);
        return SPRQ_OK;
    }
    if (call.operand_count < command->least_operands)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "expected %s", command->operands);
    if (call.operand_count > command->most_operands)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "did not expect \"%s\"",
                          call.operands[command->most_operands]);
    for (const cli_option *option = command->options; option && option->name; option++)
        if (option->required && !cli_value(&call, option->name))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--%s %s is required", option->name,
                              option->value);
    sprqi_record_single_job();
    SPRQI_TRY(command->run(&call, error));
    if (fflush(stdout) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_FILE, "cannot write the output: %s", strerror(errno));
    return SPRQ_OK;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

/* Lists commands, because it was asked for or because none was given. */
static int list_commands(sprqi_names listed, bool asked) {
    help_list_commands(asked ? stdout : stderr, listed.rows, listed.count);
    return asked ? EXIT_SUCCESS : EXIT_BAD_USAGE;
}

static int refuse_command(const sprq_error *error) {
    fprintf(stderr, "sprq: %s\n", error->message);
    return EXIT_BAD_USAGE;
}

static int run_and_report(const cli_command *command, int argc, char **argv) {
    sprq_error error;
    cli_use *uses = calloc((size_t)argc, sizeof *uses);
    sprq_status status =
        uses ? run_command(command, argc, argv, uses, &error) : SPRQI_NO_MEMORY(&error);
    free(uses);
    if (status == SPRQ_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "sprq %s: %s\n", command->name, error.message);
    if (status != SPRQ_ERROR_ARGUMENT)
        return EXIT_BAD_INPUT;
    fprintf(stderr, "Try \"sprq %s --help\".\n", command->name);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0)
        return printf("sprq %s\n", sprq_version()) < 0;
    if (argc > 1 && asks_for_help(argv[1])) { /* "help convert" is "convert --help" */
        memmove(&argv[1], &argv[2], (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = "--help";
    }
    sprqi_names family = {.rows = commands, .count = command_count, .row_size = sizeof *commands};
    if (argc == 1 || asks_for_help(argv[1]))
        return list_commands(family, argc > 1);

    sprq_error error;
    if (find_family(argv[1], &family, &error) != SPRQ_OK)
        return refuse_command(&error);
    const cli_command *first = family.rows;
    if (!strchr(first->name, ' '))
        return run_and_report(first, argc - 1, argv + 1);
    if (argc == 2 || asks_for_help(argv[2]))
        return list_commands(family, argc > 2);

    char name[80];
    int row;
    snprintf(name, sizeof name, "%s %s", argv[1], argv[2]);
    if (sprqi_name_find(family, "command", name, &row, &error) != SPRQ_OK)
        return refuse_command(&error);
    return run_and_report(first + row, argc - 2, argv + 2);
}
