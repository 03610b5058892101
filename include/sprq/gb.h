/** The picture unit of the Game Boy and Game Boy Color.
 *
 * The picture is 160x144. Layer 1 is the background, and layer 2 is the window.
 *
 * On the Game Boy, a native code is the shade, from 0 (lightest) to 3. On the Color, it is the
 * 15-bit colour. An index is 4 times the palette's number, plus the pixel's value. The indices of
 * objects start at 8 on the Game Boy and in compatibility mode, and at 32 in colour mode.
 */
#ifndef SPRQ_GB_H
#define SPRQ_GB_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** The sizes of the memories, in bytes. */
#define SPRQ_GB_BANK_SIZE 8192
#define SPRQ_GB_OAM_SIZE 160
#define SPRQ_GB_PALETTES_SIZE 64

/** The machine, and the mode it runs in. */
typedef enum sprq_gb_model {
    SPRQ_GB_DMG, /**< The original Game Boy. */
    SPRQ_GB_CGB, /**< The Game Boy Color in colour mode. */
    /** The Color in compatibility mode: BGP, OBP0 and OBP1 pick from the first colour palettes. */
    SPRQ_GB_DMG_ON_CGB
} sprq_gb_model;

/** The offset of each register from FF40. */
typedef enum sprq_gb_register {
    SPRQ_GB_LCDC = 0,
    SPRQ_GB_SCY = 2,
    SPRQ_GB_SCX = 3,
    SPRQ_GB_BGP = 7,
    SPRQ_GB_OBP0 = 8,
    SPRQ_GB_OBP1 = 9,
    SPRQ_GB_WY = 10,
    SPRQ_GB_WX = 11,
    SPRQ_GB_REGISTER_COUNT = 12
} sprq_gb_register;

/** Where a Game Boy's memories are, and how its colours are shown. */
typedef struct sprq_gb_desc {
    size_t struct_size;
    sprq_gb_model model;
    sprq_bytes vram; /**< One bank, or two for SPRQ_GB_CGB. */
    sprq_bytes oam;
    sprq_bytes registers;                            /**< FF40 to FF4B. */
    sprq_bytes background_palettes, object_palettes; /**< Colour RAM; not for SPRQ_GB_DMG. */
    /** For SPRQ_GB_DMG: four sprq_rgba, lightest first, which are copied. The default is greys. */
    sprq_bytes shades SPRQ_HOLDS(sprq_rgba);
    bool lcd_colours; /**< Mix the channels as the Color's screen does. */
    /** For SPRQ_GB_CGB: orders objects by X as the Game Boy does. This is OPRI. */
    bool order_by_x;
    size_t end_padding; /**< Unused. */
} sprq_gb_desc;

/** Creates a Game Boy that draws from the memories in `desc`, which must outlive it. A memory that
 * is missing or too short is an error. Release the console with sprq_console_destroy. */
SPRQ_API sprq_status sprq_gb_create(const sprq_gb_desc *desc, sprq_console **console,
                                    sprq_error *error) SPRQ_KEEPS;

SPRQ_END_DECLS

#endif
