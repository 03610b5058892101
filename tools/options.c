/* Turning the text of options into values. */
#include "base/numbers.h"
#include "cli.h"

#include <string.h>

const char *cli_value(const cli_call *call, const char *option) {
    for (const cli_option *known = call->command->options; known && known->name; known++)
        if (strcmp(known->name, option) == 0)
            return call->values[known - call->command->options];
    return NULL;
}

sprq_status cli_number(const cli_call *call, const char *option, long long least, long long most,
                       long long *number, sprq_error *error) {
    const char *text = cli_value(call, option);
    const char *rest = text ? sprqi_number_read(text, least, most, number) : "";
    if (!rest || *rest)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--%s is \"%s\", but must be a number from %lld to %lld", option, text,
                          least, most);
    return SPRQ_OK;
}

sprq_status cli_int(const cli_call *call, const char *option, int least, int most, int *number,
                    sprq_error *error) {
    long long wide = *number;
    SPRQI_TRY(cli_number(call, option, least, most, &wide, error));
    *number = (int)wide;
    return SPRQ_OK;
}

sprq_status cli_pair(const cli_call *call, const char *option, int least, int most, int *first,
                     int *second, sprq_error *error) {
    const char *text = cli_value(call, option);
    if (!text)
        return SPRQ_OK;
    long long a, b;
    const char *rest = sprqi_number_read(text, least, most, &a);
    rest =
        rest && *rest && strchr("xX,", *rest) ? sprqi_number_read(rest + 1, least, most, &b) : NULL;
    if (!rest || *rest)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_ARGUMENT,
            "--%s is \"%s\", but must be two numbers from %d to %d, as in 16x8 or 16,8", option,
            text, least, most);
    *first = (int)a;
    *second = (int)b;
    return SPRQ_OK;
}

sprq_status cli_choice(const cli_call *call, const char *option, sprqi_names choices, int *row,
                       sprq_error *error) {
    const char *text = cli_value(call, option);
    return text ? sprqi_name_find(choices, option, text, row, error) : SPRQ_OK;
}

sprq_status cli_tier(const cli_call *call, sprq_tier *tier, sprq_error *error) {
    const char *name = cli_value(call, "tier");
    return name ? sprq_tier_from_name(name, tier, error) : SPRQ_OK;
}
