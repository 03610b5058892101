/** One list of sprites, packed to and unpacked from each console's sprite table (SAT or OAM).
 *
 * A list runs from front to back, in screen pixels. Nothing here allocates.
 */
#ifndef SPRQ_SAT_H
#define SPRQ_SAT_H

#include "sprq/formats.h"

SPRQ_BEGIN_DECLS

/** The most entries and bytes in any console's table. */
#define SPRQ_SAT_MAX_SPRITES 128
#define SPRQ_SAT_MAX_SIZE 1024

/** The bits of sprq_sprite.flags. */
typedef enum sprq_sprite_flag {
    SPRQ_SPRITE_FLIP_X = 1,
    SPRQ_SPRITE_FLIP_Y = 2,
    SPRQ_SPRITE_PINNED = 4, /**< Flicker scheduling keeps it steady. Not stored. */
    /** Packed even where it is off to one side or wraps. It still uses up its lines' allowance,
     * and on the Mega Drive x = -128 masks later sprites. Unpacking sets it where it is needed. */
    SPRQ_SPRITE_KEEP = 8,
    SPRQ_SPRITE_AFFINE = 16,  /**< GBA: transformed by `matrix`, in place of flips. */
    SPRQ_SPRITE_DOUBLE = 32,  /**< GBA: an affine sprite in a box of twice its size. */
    SPRQ_SPRITE_BLEND = 64,   /**< GBA. */
    SPRQ_SPRITE_WINDOW = 128, /**< GBA. */
    SPRQ_SPRITE_MOSAIC = 256, /**< GBA. */
    SPRQ_SPRITE_8BPP = 512,   /**< GBA. */
    /** SNES: the chip's vertical flip turns over each square half of a tall sprite where it is.
     * Such a sprite is packed with SPRQ_SPRITE_FLIP_Y only if this says that is what is meant.
     * Unpacking sets it. Not stored. */
    SPRQ_SPRITE_FLIP_HALVES = 1024
} sprq_sprite_flag;

/** One hardware sprite. */
typedef struct sprq_sprite {
    int16_t x, y; /**< The top left corner; 0, 0 is that of the screen. */
    uint16_t width, height;
    uint16_t tile; /**< From 256 on: the second bank (CGB, SNES) or pattern table (NES 8x16). */
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette;
    uint8_t priority; /**< Against backgrounds, as stored: on the NES and Game Boy 1 is behind. */
    uint8_t matrix;   /**< For SPRQ_SPRITE_AFFINE. */
    uint8_t level;    /**< The queue level it came from. Not stored. */
    uint32_t object;  /**< The object it came from, or after unpacking its entry. Not stored. */
} sprq_sprite;

/** A console, and those of its settings that bear on sprites. */
typedef struct sprq_sat_desc {
    size_t struct_size;
    sprq_system system;
    /** NES, Game Boy and Master System: 0 for 8x8, 1 for 8x16; Master System: 2 and 3 for the same
     * zoomed. SNES: the pair of sizes, 0 to 7. */
    int size_mode;
    int width; /**< Mega Drive: 320 or 256. PC Engine: 256, or any up to 512. */
    /** Mega Drive: 224 or 240. Master System: 192 or 224. SNES: 224 or 239. PC Engine: 240 or
     * 224. */
    int height;
    bool shift_left;  /**< Master System: sprites are drawn 8 pixels to the left. */
    bool free_hblank; /**< GBA: sprites get no time between lines. */
    sprq_tier tier;   /**< For sprq_sat_pack. */
} sprq_sat_desc;

/** What a console can do with those settings. */
typedef struct sprq_sat_info {
    size_t size; /**< Bytes in the table. */
    int entries;
    int width, height;
    int line_sprites; /**< The most sprites on a line, or 0 for any number. */
    int line_budget;  /**< The most cells on a line (GBA: cycles), or 0 for any number. */
} sprq_sat_info;

/** What became of the sprites given to sprq_sat_pack. */
typedef struct sprq_sat_counts {
    size_t packed;
    size_t off_screen;
    size_t at_edge;  /**< Partly on screen where the console cannot put them or would wrap them. */
    size_t overflow; /**< The rearmost, for which the table had no entry left. */
} sprq_sat_counts;

/** Describes a console's table, screen and limits. */
SPRQ_API sprq_status sprq_sat_describe(const sprq_sat_desc *desc, sprq_sat_info *info,
                                       sprq_error *error);

/** Writes a whole table that shows the sprites, with every other entry hidden.
 *
 * A size, tile, palette, priority or flag that the console lacks is an error that names the sprite
 * and the field, and leaves the table alone. The GBA's matrices are kept. `counts` may be NULL.
 */
SPRQ_API sprq_status sprq_sat_pack(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                   size_t count, sprq_buffer table, sprq_sat_counts *counts,
                                   sprq_error *error);

/** Lists the entries of a table that lie on a line of the screen, whatever their X.
 *
 * Any bytes are a valid table. SPRQ_SAT_MAX_SPRITES is always enough `capacity`.
 */
SPRQ_API sprq_status sprq_sat_unpack(const sprq_sat_desc *desc, sprq_bytes table,
                                     sprq_sprite *sprites, size_t capacity, size_t *count,
                                     sprq_error *error);

SPRQ_END_DECLS

#endif
