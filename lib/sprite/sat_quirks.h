/* What packing and unpacking must know of single consoles, beyond their layouts. */
#ifndef SPRQI_SAT_QUIRKS_H
#define SPRQI_SAT_QUIRKS_H

#include "sprite/sat_rules.h"

enum {
    SPRQI_SAT_SMS_END = 0xD0, /* this Y ends the list, unless the screen is taller than 192 lines */
    /* SPRQ_SPRITE_AFFINE and the five flags after it are in the order of the GBA's own bits. */
    SPRQI_SAT_GBA_FIRST_FLAG = 4,
    SPRQI_SAT_GBA_FLAGS = 0x3F << SPRQI_SAT_GBA_FIRST_FLAG,
    SPRQI_SAT_GBA_HIDDEN = 0x200, /* the double-size bit hides a sprite that is not affine */
    SPRQI_SAT_FLIPS = SPRQ_SPRITE_FLIP_X | SPRQ_SPRITE_FLIP_Y
};

static const sprqi_sat_field sprqi_sat_gba_flags = {.unit = 0, .shift = 8, .bits = 6};
static const sprqi_sat_field sprqi_sat_gba_matrix = {.unit = 1, .shift = 9, .bits = 5};

/* The low bits of a tile number that the hardware ignores in a sprite of this size. The PC Engine
 * puts a cell's column in bit 0 and its row in bits 1 and 2. The 8-bit consoles, which come first
 * among the systems, put the half of an 8x16 sprite in bit 0. */
SPRQI_INLINE int sprqi_sat_ignored_tile_bits(sprq_system system, int size_mode, int cells) {
    if (system == SPRQ_SYSTEM_PCE)
        return (cells >> 6 & 1) | ((cells & 15) - 2);
    return system <= SPRQ_SYSTEM_GG ? size_mode & 1 : 0;
}

/* Tall NES sprites keep their pattern table in the bit that they ignore. */
SPRQI_INLINE bool sprqi_sat_is_tall_nes(sprq_system system, int size_mode) {
    return system == SPRQ_SYSTEM_NES && size_mode == 1;
}

/* The number of an entry's first tile, as the hardware takes it. */
SPRQI_INLINE int sprqi_sat_tile(sprq_system system, int size_mode, const sprqi_sat_entry *entry) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    int tile = sprqi_sat_get(entry, layout->bank) << 8 | sprqi_sat_get(entry, layout->tile);
    if (sprqi_sat_is_tall_nes(system, size_mode))
        tile |= (tile & 1) << 8;
    int cells = sprqi_sat_cells(layout, entry, size_mode);
    return tile & ~sprqi_sat_ignored_tile_bits(system, size_mode, cells);
}

SPRQI_INLINE int sprqi_sat_flips(const sprqi_sat_layout *layout, const sprqi_sat_entry *entry) {
    sprqi_sat_field both = layout->flip_x;
    both.bits = 2;
    if (layout->flip_y.shift == both.shift + 1) /* as on most consoles, and quicker to read */
        return sprqi_sat_get(entry, both);
    return sprqi_sat_get(entry, layout->flip_y) << 1 | sprqi_sat_get(entry, layout->flip_x);
}

/* The SNES flips each square half of a tall sprite in place, which is no mirror image. */
SPRQI_INLINE bool sprqi_sat_flips_halves(sprq_system system, int width, int height, int flags) {
    return system == SPRQ_SYSTEM_SNES && width != height && flags & SPRQ_SPRITE_FLIP_Y;
}

SPRQI_INLINE bool sprqi_sat_has_terminator(sprq_system system, const sprqi_sat_rules *rules) {
    return sprqi_sat_is_sms(system) && rules->height <= 192;
}

#endif
