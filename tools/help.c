#include "help.h"

#include "choices.h"

enum { FORMS_WIDTH = 26, CHOICES_WIDTH = 66 };

void help_list_commands(FILE *stream, const cli_command *commands, size_t count) {
    fputs("Usage: sprq COMMAND [OPTION]...\n\nRetro sprite and tile graphics.\n\n", stream);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "  %-18s %s\n", commands[i].name, commands[i].summary);
    fputs("\n\"sprq COMMAND --help\" describes one. \"sprq --version\" gives the version.\n",
          stream);
}

/* Lists them in brackets, under the option's help. */
static void list_choices(const char *value) {
    int used = CHOICES_WIDTH;
    const char *name;
    for (int i = 0; (name = choices_name(value, i)); i++) {
        if (used + (int)strlen(name) > CHOICES_WIDTH) {
            printf("\n  %*s", FORMS_WIDTH, "");
            used = 0;
        }
        used += printf(" %s%s%c", i == 0 ? "[" : "", name, choices_name(value, i + 1) ? ',' : ']');
    }
}

static void describe_option(const cli_option *option) {
    char forms[80];
    int used = option->letter ? snprintf(forms, sizeof forms, "-%c, ", option->letter) : 0;
    snprintf(forms + used, sizeof forms - used, "--%s %s", option->name,
             option->value ? option->value : "");
    printf("  %-*s %s", FORMS_WIDTH, forms, option->help);
    if (option->value)
        list_choices(option->value);
    putchar('\n');
}

void help_describe_command(const cli_command *command) {
    printf("Usage: sprq %s", command->name);
    if (command->operands)
        printf(" %s", command->operands);
    for (const cli_option *option = command->options; option && option->name; option++)
        if (option->required)
            printf(" --%s %s", option->name, option->value);
    printf("%s\n\n%s.\n\n", command->options ? " [OPTION]..." : "", command->summary);
    for (const cli_option *option = command->options; option && option->name; option++)
        describe_option(option);
    printf("%sExample:\n  %s\n", command->options ? "\n" : "", command->example);
}
