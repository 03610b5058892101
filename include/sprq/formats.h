/** The consoles, and their formats of tiles, colours and map entries. */
#ifndef SPRQ_FORMATS_H
#define SPRQ_FORMATS_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** A console. */
typedef enum sprq_system {
    SPRQ_SYSTEM_NES,
    SPRQ_SYSTEM_GB,  /**< Game Boy. */
    SPRQ_SYSTEM_CGB, /**< Game Boy Color. */
    SPRQ_SYSTEM_SMS, /**< Master System. */
    SPRQ_SYSTEM_GG,  /**< Game Gear. */
    SPRQ_SYSTEM_MD,  /**< Mega Drive, or Genesis. */
    SPRQ_SYSTEM_SNES,
    SPRQ_SYSTEM_GBA,  /**< Game Boy Advance. */
    SPRQ_SYSTEM_PCE,  /**< PC Engine, or TurboGrafx-16. */
    SPRQ_SYSTEM_JCAP, /**< An arcade board on the Parallax Propeller. */
    SPRQ_SYSTEM_COUNT
} sprq_system;

/** How the pixels of a tile are stored. Tiles are 8x8 pixels unless a comment says otherwise. */
typedef enum sprq_tile_format {
    SPRQ_TILES_1BPP,
    SPRQ_TILES_NES,
    SPRQ_TILES_GB, /**< Also 2bpp on the CGB, SNES and WonderSwan. */
    SPRQ_TILES_SNES3,
    SPRQ_TILES_SNES4, /**< Also PC Engine backgrounds. */
    SPRQ_TILES_SNES8,
    SPRQ_TILES_SMS,        /**< Also the Game Gear, and planar 4bpp on the WonderSwan Color. */
    SPRQ_TILES_PCE_SPRITE, /**< 16x16. */
    SPRQ_TILES_MD,         /**< Also packed 4bpp on the WonderSwan Color. */
    SPRQ_TILES_GBA4,
    SPRQ_TILES_GBA8, /**< Also the tiles of SNES Mode 7, without the map interleaved. */
    SPRQ_TILES_VB,   /**< Virtual Boy. */
    SPRQ_TILES_NGP,  /**< Neo Geo Pocket. */
    SPRQ_TILES_JCAP,
    SPRQ_TILE_FORMAT_COUNT
} sprq_tile_format;

/** How a colour is stored. */
typedef enum sprq_colour_format {
    SPRQ_COLOURS_BGR555, /**< CGB, SNES, GBA and DS. */
    SPRQ_COLOURS_SMS,
    SPRQ_COLOURS_GG,  /**< Also the Neo Geo Pocket Color. */
    SPRQ_COLOURS_WSC, /**< WonderSwan Color. */
    SPRQ_COLOURS_MD,
    SPRQ_COLOURS_PCE,
    SPRQ_COLOURS_JCAP,
    SPRQ_COLOURS_NES, /**< A byte that picks from the master palette. */
    SPRQ_COLOURS_GB,  /**< Four greys to a byte, as in BGP; 0 is white. */
    SPRQ_COLOURS_WS,  /**< Two greys to a byte, as in the mono WonderSwan's pool; 0 is white. */
    SPRQ_COLOURS_NGP, /**< A 3-bit grey of the mono Neo Geo Pocket; 0 is white. */
    SPRQ_COLOURS_VB,  /**< Four reds to a byte, as in the Virtual Boy's palette registers. */
    SPRQ_COLOUR_FORMAT_COUNT
} sprq_colour_format;

/** How one cell of a tile map is stored. */
typedef enum sprq_map_format {
    SPRQ_MAP_BYTE, /**< A tile number alone: Game Boy, Mode 7 and GBA affine. */
    SPRQ_MAP_NES,  /**< A tile byte; the palette is in the attribute table. */
    SPRQ_MAP_CGB,  /**< A tile byte, and an attribute byte in a second table. */
    SPRQ_MAP_SMS,
    SPRQ_MAP_MD,
    SPRQ_MAP_SNES,
    SPRQ_MAP_GBA,
    SPRQ_MAP_PCE,
    SPRQ_MAP_WS,   /**< WonderSwan. */
    SPRQ_MAP_NGP,  /**< Neo Geo Pocket. */
    SPRQ_MAP_NGPC, /**< Neo Geo Pocket Color. */
    SPRQ_MAP_VB,   /**< Virtual Boy. */
    SPRQ_MAP_JCAP,
    SPRQ_MAP_FORMAT_COUNT
} sprq_map_format;

/** What entry 0 of each palette is for. */
typedef enum sprq_entry_zero {
    SPRQ_ZERO_OWN,    /**< It is a colour like the others. */
    SPRQ_ZERO_SHARED, /**< It is one colour, which all palettes share. */
    /** It is only for transparent pixels. This always applies to a picture that has any. */
    SPRQ_ZERO_CLEAR
} sprq_entry_zero;

/** Returns a console's name, such as "md", or NULL for an unknown value. */
SPRQ_API const char *sprq_system_name(sprq_system system);

/** Finds a console by name, in any letter case. It also knows "famicom", "dmg", "gbc", "genesis",
 * "megadrive", "sfc" and "tg16". */
SPRQ_API sprq_status sprq_system_from_name(const char *name, sprq_system *system,
                                           sprq_error *error);

/** Returns a tile format's name, such as "snes4", or NULL for an unknown value. */
SPRQ_API const char *sprq_tile_format_name(sprq_tile_format format);

/** Finds a tile format by name, in any letter case. The name of a console that shares another's
 * format, such as "gg", works too. */
SPRQ_API sprq_status sprq_tile_format_from_name(const char *name, sprq_tile_format *format,
                                                sprq_error *error);

/** Returns a colour format's name, such as "bgr555", or NULL for an unknown value. */
SPRQ_API const char *sprq_colour_format_name(sprq_colour_format format);

/** Finds a colour format by name, in any letter case. */
SPRQ_API sprq_status sprq_colour_format_from_name(const char *name, sprq_colour_format *format,
                                                  sprq_error *error);

/** Returns a map format's name, such as "cgb", or NULL for an unknown value. */
SPRQ_API const char *sprq_map_format_name(sprq_map_format format);

/** Finds a map format by name, in any letter case. */
SPRQ_API sprq_status sprq_map_format_from_name(const char *name, sprq_map_format *format,
                                               sprq_error *error);

SPRQ_END_DECLS

#endif
