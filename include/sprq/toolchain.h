/** The toolchains that art and sheets can be made for.
 *
 * A toolchain's data structures cannot express everything that its console can show. If you name a
 * toolchain in sprq_convert_desc or sprq_sheet_desc, the other fields are set so that the result
 * fits its structures. Write the result in the output format of the same name, from
 * sprq/io/output.h.
 */
#ifndef SPRQ_TOOLCHAIN_H
#define SPRQ_TOOLCHAIN_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** A toolchain. */
typedef enum sprq_toolchain {
    SPRQ_TOOLCHAIN_NONE,
    SPRQ_TOOLCHAIN_GBDK,      /**< For the Game Boy, NES, Master System and Game Gear. */
    SPRQ_TOOLCHAIN_SGDK,      /**< A frame has its own tiles, one palette and up to 16 sprites. */
    SPRQ_TOOLCHAIN_NESLIB,    /**< A map is whole screens. */
    SPRQ_TOOLCHAIN_TONC,      /**< Tile 0 is blank, and a frame is one sprite with its own tiles. */
    SPRQ_TOOLCHAIN_PVSNESLIB, /**< Sprites are of one size, with their own tiles. */
    SPRQ_TOOLCHAIN_DEVKITSMS, /**< For the Master System and Game Gear. */
    SPRQ_TOOLCHAIN_COUNT
} sprq_toolchain;

/** Returns a toolchain's name, such as "sgdk", or NULL for an unknown value. */
SPRQ_API const char *sprq_toolchain_name(sprq_toolchain toolchain);

/** Finds a toolchain by name, in any letter case. */
SPRQ_API sprq_status sprq_toolchain_from_name(const char *name, sprq_toolchain *toolchain,
                                              sprq_error *error);

SPRQ_END_DECLS

#endif
