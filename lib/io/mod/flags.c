/* The flags that every host shares. They are taken out before the host's own parser runs. */
#include "base/error.h"
#include "sprq/io/mod.h"

#include <string.h>

/* The field for a flag that has a value, given as "--flag" or "--flag=value", or NULL. */
static const char **field_for(sprq_mods_desc *desc, const char *argument) {
    const struct {
        const char *flag, **field;
    } flags[] = {{"--tiles", &desc->tiles},
                 {"--tile-compile", &desc->tile_compile},
                 {"--text-overrides", &desc->text_overrides}};
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < SPRQI_COUNT(flags); i++)
        if (strlen(flags[i].flag) == length && strncmp(argument, flags[i].flag, length) == 0)
            return flags[i].field;
    return NULL;
}

sprq_status sprq_mods_take_flags(sprq_mods_desc *desc, int *argc, char **argv, sprq_error *error) {
    SPRQI_REQUIRE(desc, error);
    SPRQI_REQUIRE(argc, error);
    SPRQI_REQUIRE(argv, error);
    int kept = 1, next = 1;
    if (*argc < 1)
        return SPRQ_OK;
    desc->program = argv[0];
    while (next < *argc && strcmp(argv[next], "--") != 0) {
        char *argument = argv[next++], *equals = strchr(argument, '=');
        const char **field = field_for(desc, argument);
        if (field && !equals && next == *argc)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s needs a value", argument);
        if (field)
            *field = equals ? equals + 1 : argv[next++];
        else if (strcmp(argument, "--tile-dump") == 0)
            desc->tile_dump = "tiles";
        else
            argv[kept++] = argument;
    }
    while (next < *argc)
        argv[kept++] = argv[next++];
    if (kept < *argc)
        argv[kept] = NULL;
    *argc = kept;
    return SPRQ_OK;
}
