/* The sprq command: finds the subcommand, parses its options and reports its failure. */
#include "help.h"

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

/* The commands whose names have two words, the first of which is `word`. */
static sprqi_names find_family(const char *word) {
    sprqi_names family = {commands, 0, sizeof *commands};
    size_t length = strlen(word);
    for (size_t i = command_count; i-- > 0;)
        if (strncmp(commands[i].name, word, length) == 0 && commands[i].name[length] == ' ')
            family.rows = &commands[i], family.count++;
    return family;
}

static sprq_status unknown_option(const char *typed, const cli_option *options, size_t count,
                                  sprq_error *error) {
    char name[80];
    int row;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    sprqi_names names = {options, count, sizeof *options};
    if (count > 0 && strncmp(name, "--", 2) == 0)
        SPRQI_TRY(sprqi_name_find(names, "option", name + 2, &row, error));
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "cannot use the option %s", typed);
}

static sprq_status parse_options(int argc, char **argv, cli_call *call, bool *wants_help,
                                 sprq_error *error) {
    const cli_option *options = call->command->options;
    struct option long_forms[CLI_MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    char short_forms[2 * CLI_MAX_OPTIONS + 3] = ":h", *short_end = short_forms + 2;
    int count = 0;
    for (; options && options[count].name; count++) {
        const cli_option *option = &options[count];
        long_forms[count + 1] =
            (struct option){option->name, option->value != NULL, NULL, FIRST_LONG_OPTION + count};
        if (option->letter)
            short_end += sprintf(short_end, option->value ? "%c:" : "%c", option->letter);
    }
    for (int found; (found = getopt_long(argc, argv, short_forms, long_forms, NULL)) != -1;) {
        if (found == ':')
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s needs a value", argv[optind - 1]);
        if (found == '?')
            return unknown_option(argv[optind - 1], options, (size_t)count, error);
        *wants_help |= found == 'h';
        for (int i = 0; i < count; i++)
            if (found == FIRST_LONG_OPTION + i || found == options[i].letter)
                call->values[i] = options[i].value ? optarg : "";
    }
    call->operands = argv + optind;
    call->operand_count = argc - optind;
    return SPRQ_OK;
}

static sprq_status run_command(const cli_command *command, int argc, char **argv,
                               sprq_error *error) {
    cli_call call = {.command = command};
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
    SPRQI_TRY(command->run(&call, error));
    if (fflush(stdout) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_FILE, "cannot write the output: %s", strerror(errno));
    return SPRQ_OK;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0)
        return printf("sprq %s\n", sprq_version()) < 0;
    sprqi_names choices = {commands, command_count, sizeof *commands};
    int words = 1;
    if (argc > 1 && find_family(argv[1]).count > 0)
        choices = find_family(argv[1]), words = 2;
    if (argc <= words || asks_for_help(argv[words])) {
        help_list_commands(argc <= words ? stderr : stdout, choices.rows, choices.count);
        return argc <= words ? EXIT_BAD_USAGE : EXIT_SUCCESS;
    }

    char name[80];
    sprq_error error;
    int row;
    snprintf(name, sizeof name, words == 1 ? "%s" : "%s %s", argv[1], argv[words]);
    if (sprqi_name_find(choices, "command", name, &row, &error) != SPRQ_OK) {
        fprintf(stderr, "sprq: %s\n", error.message);
        return EXIT_BAD_USAGE;
    }
    const cli_command *command = (const cli_command *)choices.rows + row;
    sprq_status status = run_command(command, argc - words, argv + words, &error);
    if (status == SPRQ_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "sprq %s: %s\n", command->name, error.message);
    if (status != SPRQ_ERROR_ARGUMENT)
        return EXIT_BAD_INPUT;
    fprintf(stderr, "Try \"sprq %s --help\".\n", command->name);
    return EXIT_BAD_USAGE;
}
