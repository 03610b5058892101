#include "base/error.h"
#include "base/names.h"
#include "codec/layouts.h"
#include "codec/systems.h"

/* Another name that people know. A list of them ends with NULLs. */
typedef struct formats_alias {
    const char *typed, *meant;
} formats_alias;

static const formats_alias formats_system_aliases[] = {
    {"famicom", "nes"},  {"dmg", "gb"},   {"gbc", "cgb"},  {"genesis", "md"},
    {"megadrive", "md"}, {"sfc", "snes"}, {"tg16", "pce"}, {NULL, NULL}};
static const formats_alias formats_tile_aliases[] = {
    {"cgb", "gb"}, {"snes2", "gb"}, {"gg", "sms"}, {"pce", "snes4"}, {NULL, NULL}};

static const char *formats_resolve(const formats_alias *alias, const char *name) {
    for (; name && alias->typed; alias++)
        if (sprqi_same_name(name, alias->typed))
            return alias->meant;
    return name;
}

const char *sprq_system_name(sprq_system system) {
    return sprqi_name_at(SPRQI_NAMES(sprqi_systems), (int)system);
}

sprq_status sprq_system_from_name(const char *name, sprq_system *system, sprq_error *error) {
    int row;
    SPRQI_REQUIRE(system, error);
    name = formats_resolve(formats_system_aliases, name);
    SPRQI_TRY(sprqi_name_find(SPRQI_NAMES(sprqi_systems), "system", name, &row, error));
    *system = (sprq_system)row;
    return SPRQ_OK;
}

const char *sprq_tile_format_name(sprq_tile_format format) {
    return sprqi_name_at(SPRQI_NAMES(sprqi_tile_layouts), (int)format);
}

sprq_status sprq_tile_format_from_name(const char *name, sprq_tile_format *format,
                                       sprq_error *error) {
    int row;
    SPRQI_REQUIRE(format, error);
    name = formats_resolve(formats_tile_aliases, formats_resolve(formats_system_aliases, name));
    SPRQI_TRY(sprqi_name_find(SPRQI_NAMES(sprqi_tile_layouts), "tile format", name, &row, error));
    *format = (sprq_tile_format)row;
    return SPRQ_OK;
}

/* clang-format off */
SPRQI_DEFINE_NAMES(sprq_colour_format, format, sprqi_colour_layouts, "colour format")
SPRQI_DEFINE_NAMES(sprq_map_format, format, sprqi_map_layouts, "map format")
/* clang-format on */
