#include "base/error.h"
#include "base/names.h"
#include "codec/layouts.h"
#include "codec/systems.h"

/* Another name that people know. The Python package's type hints are read from these tables. */
typedef struct formats_alias {
    const char *typed, *meant;
} formats_alias;

static const formats_alias formats_system_aliases[] = {
    {.typed = "famicom", .meant = "nes"},  {.typed = "dmg", .meant = "gb"},
    {.typed = "gbc", .meant = "cgb"},      {.typed = "genesis", .meant = "md"},
    {.typed = "megadrive", .meant = "md"}, {.typed = "sfc", .meant = "snes"},
    {.typed = "tg16", .meant = "pce"}};
static const formats_alias formats_tile_aliases[] = {{.typed = "cgb", .meant = "gb"},
                                                     {.typed = "snes2", .meant = "gb"},
                                                     {.typed = "gg", .meant = "sms"},
                                                     {.typed = "pce", .meant = "snes4"}};

static const char *formats_resolve(const formats_alias *aliases, size_t count, const char *name) {
    for (size_t i = 0; name && i < count; i++)
        if (sprqi_same_name(name, aliases[i].typed))
            return aliases[i].meant;
    return name;
}

static const char *formats_resolve_system(const char *name) {
    return formats_resolve(formats_system_aliases, SPRQI_COUNT(formats_system_aliases), name);
}

/* A tile format also goes by any name of a console that it is named for or shared with. */
static const char *formats_resolve_tiles(const char *name) {
    return formats_resolve(formats_tile_aliases, SPRQI_COUNT(formats_tile_aliases),
                           formats_resolve_system(name));
}

/* clang-format off */
SPRQI_DEFINE_ALIASED_NAMES(sprq_system, system, sprqi_systems, "system", formats_resolve_system)
SPRQI_DEFINE_ALIASED_NAMES(sprq_tile_format, format, sprqi_tile_layouts, "tile format",
                           formats_resolve_tiles)
SPRQI_DEFINE_NAMES(sprq_colour_format, format, sprqi_colour_layouts, "colour format")
SPRQI_DEFINE_NAMES(sprq_map_format, format, sprqi_map_layouts, "map format")
/* clang-format on */
