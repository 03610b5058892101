#include "base/error.h"
#include "base/names.h"
#include "codec/layouts.h"

static const char *const system_names[] = {"nes", "gb",   "cgb", "sms", "gg",
                                           "md",  "snes", "gba", "pce", "jcap"};

/* clang-format off */
SPRQI_DEFINE_NAMES(sprq_system, system, system_names, "system")
SPRQI_DEFINE_NAMES(sprq_tile_format, format, sprqi_tile_layouts, "tile format")
SPRQI_DEFINE_NAMES(sprq_colour_format, format, sprqi_colour_layouts, "colour format")
SPRQI_DEFINE_NAMES(sprq_map_format, format, sprqi_map_layouts, "map format")
/* clang-format on */
