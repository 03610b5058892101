/** Packing a list of sprites into a console's sprite table (its SAT or OAM), and unpacking it.
 *
 * The list has the same form for every console. It runs from front to back, and its positions are
 * in screen pixels. Nothing here allocates.
 */
#ifndef SPRQ_SAT_H
#define SPRQ_SAT_H

#include "sprq/formats.h"

SPRQ_BEGIN_DECLS

/** The largest number of entries, and of bytes, in any console's table. */
#define SPRQ_SAT_MAX_SPRITES 128
#define SPRQ_SAT_MAX_SIZE 1024

/** The bits of sprq_sprite.flags. */
typedef enum sprq_sprite_flag {
    SPRQ_SPRITE_FLIP_X = 1,
    SPRQ_SPRITE_FLIP_Y = 2,
    /** The flicker scheduler serves this sprite first, so that it stays steady. The table does not
     * store this flag. */
    SPRQ_SPRITE_PINNED = 4,
    /** The sprite is packed even if it is off the side of the screen or wraps around. It still
     * counts towards the limits of its lines, and on the Mega Drive a sprite at x = -128 masks
     * later ones. Unpacking sets this flag on the sprites that need it. */
    SPRQ_SPRITE_KEEP = 8,
    SPRQ_SPRITE_AFFINE = 16,  /**< GBA: transformed by `matrix`, in place of flips. */
    SPRQ_SPRITE_DOUBLE = 32,  /**< GBA: an affine sprite in a box of twice its size. */
    SPRQ_SPRITE_BLEND = 64,   /**< GBA: the sprite is semi-transparent. */
    SPRQ_SPRITE_WINDOW = 128, /**< GBA: the sprite is part of the object window. */
    SPRQ_SPRITE_MOSAIC = 256, /**< GBA: the mosaic effect applies to the sprite. */
    SPRQ_SPRITE_8BPP = 512,   /**< GBA: the sprite has 256 colours. */
    /** SNES: the chip cannot turn a tall sprite upside down; it flips each square half in place.
     * SPRQ_SPRITE_FLIP_Y is refused on such a sprite unless this flag asks for that effect.
     * Unpacking sets this flag, though the table does not store it. */
    SPRQ_SPRITE_FLIP_HALVES = 1024
} sprq_sprite_flag;

/** One hardware sprite. */
typedef struct sprq_sprite {
    int16_t x, y; /**< The top left corner, from the top left of the screen. */
    uint16_t width, height;
    /** The first tile. Numbers from 256 are in the second bank on the CGB and SNES, and in the
     * second pattern table for the NES's 8x16 sprites. */
    uint16_t tile;
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette;
    /** The priority against backgrounds, as the console stores it. On the NES and Game Boy, 1 puts
     * the sprite behind. */
    uint8_t priority;
    uint8_t matrix; /**< The number of the matrix, for SPRQ_SPRITE_AFFINE. */
    uint8_t level;  /**< The queue level that it came from. The table does not store this. */
    /** The object that it came from or, after unpacking, its entry in the table. The table does not
     * store this. */
    uint32_t object;
} sprq_sprite;

/** A console, and those of its settings that affect sprites. */
typedef struct sprq_sat_desc {
    size_t struct_size;
    sprq_system system;
    /** The size of sprites. On the NES, Game Boy and Master System, 0 is 8x8 and 1 is 8x16. On the
     * Master System, 2 and 3 are those sizes zoomed. On the SNES, 0 to 7 choose the pair of
     * sizes. */
    int size_mode;
    /** The screen's width: 320 or 256 on the Mega Drive, and up to 512 on the PC Engine, where the
     * default is 256. */
    int width;
    /** The screen's height: 224 or 240 on the Mega Drive, 192 or 224 on the Master System, 224 or
     * 239 on the SNES, and 240 or 224 on the PC Engine. The first of each pair is the default. */
    int height;
    bool shift_left;  /**< Master System: sprites are drawn 8 pixels to the left. */
    bool free_hblank; /**< GBA: sprites get no drawing time during the horizontal blank. */
    sprq_tier tier;   /**< For sprq_sat_pack. */
} sprq_sat_desc;

/** A console's table, screen and limits under those settings. */
typedef struct sprq_sat_info {
    size_t size; /**< Bytes in the table. */
    int entries;
    int width, height;
    int line_sprites; /**< The most sprites on one line, or 0 if there is no limit. */
    /** The most sprite cells on one line (on the GBA, the most cycles), or 0 if there is no
     * limit. */
    int line_budget;
} sprq_sat_info;

/** What became of the sprites given to sprq_sat_pack. */
typedef struct sprq_sat_counts {
    size_t packed;
    size_t off_screen;
    /** Sprites that are partly on screen, but were left out because the console cannot place them
     * there or would wrap them. */
    size_t at_edge;
    size_t overflow; /**< The rearmost sprites, for which the table had no entry left. */
} sprq_sat_counts;

/** Describes a console's table, screen and limits. */
SPRQ_API sprq_status sprq_sat_describe(const sprq_sat_desc *desc, sprq_sat_info *info,
                                       sprq_error *error);

/** Writes a whole sprite table that shows the sprites, with all its other entries hidden.
 *
 * `table` needs the size that sprq_sat_describe gives. If a sprite has a size, tile, palette,
 * priority or flag that the console lacks, the call fails, names the sprite and the field, and
 * leaves the table unchanged. The GBA's affine matrices, which share the table, are kept. `counts`
 * may be NULL.
 */
SPRQ_API sprq_status sprq_sat_pack(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                   size_t count, sprq_buffer table, sprq_sat_counts *counts,
                                   sprq_error *error);

/** Lists the sprites of a table that lie on a line of the screen, whatever their X position.
 *
 * Any bytes are a valid table. If there are more sprites than `capacity`, the call fails. A
 * capacity of SPRQ_SAT_MAX_SPRITES is always enough.
 */
SPRQ_API sprq_status sprq_sat_unpack(const sprq_sat_desc *desc, sprq_bytes table,
                                     sprq_sprite *sprites, size_t capacity, size_t *count,
                                     sprq_error *error);

SPRQ_END_DECLS

#endif
