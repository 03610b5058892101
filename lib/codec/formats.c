#include "base/error.h"
#include "base/names.h"
#include "codec/layouts.h"

static const char *const system_names[] = {"nes", "gb",   "cgb", "sms", "gg",
                                           "md",  "snes", "gba", "pce", "jcap"};

static const struct {
    const char *name;
    sprq_system system;
} system_aliases[] = {{"famicom", SPRQ_SYSTEM_NES},  {"dmg", SPRQ_SYSTEM_GB},
                      {"gbc", SPRQ_SYSTEM_CGB},      {"genesis", SPRQ_SYSTEM_MD},
                      {"megadrive", SPRQ_SYSTEM_MD}, {"sfc", SPRQ_SYSTEM_SNES},
                      {"tg16", SPRQ_SYSTEM_PCE}};

const char *sprq_system_name(sprq_system system) {
    return sprqi_name_at(SPRQI_NAMES(system_names), (int)system);
}

sprq_status sprq_system_from_name(const char *name, sprq_system *system, sprq_error *error) {
    int row;
    SPRQI_REQUIRE(system, error);
    for (size_t i = 0; name && i < SPRQI_COUNT(system_aliases); i++)
        if (sprqi_same_name(name, system_aliases[i].name))
            name = sprq_system_name(system_aliases[i].system);
    SPRQI_TRY(sprqi_name_find(SPRQI_NAMES(system_names), "system", name, &row, error));
    *system = (sprq_system)row;
    return SPRQ_OK;
}

/* clang-format off */
SPRQI_DEFINE_NAMES(sprq_tile_format, format, sprqi_tile_layouts, "tile format")
SPRQI_DEFINE_NAMES(sprq_colour_format, format, sprqi_colour_layouts, "colour format")
SPRQI_DEFINE_NAMES(sprq_map_format, format, sprqi_map_layouts, "map format")
/* clang-format on */
