/* Mode 4 of Sega's video chips, for the Master System, the Game Gear and the Mega Drive. Each of
 * those keeps the compositor's palette up to date itself. */
#ifndef SPRQI_MODE4_H
#define SPRQI_MODE4_H

#include "console/front_end.h"

enum { SPRQI_MODE4_WIDTH = 256, SPRQI_MODE4_COLOURS = 32 };

typedef struct sprqi_mode4 {
    const uint8_t *vram, *registers;
    bool is_basic;     /* it has only 192 lines, and no zoom */
    sprq_size cropped; /* the middle that is shown, or zeros for all */
    uint8_t seen_sat[256];
    unsigned seen_settings;
    sprqi_tile_layer layers[2]; /* the second is for the columns that do not scroll down */
} sprqi_mode4;

SPRQI_PRIVATE void sprqi_mode4_init(sprqi_mode4 *chip, const void *vram, const void *registers);

SPRQI_INLINE int sprqi_mode4_height(const sprqi_mode4 *chip) {
    unsigned taller = chip->registers[0] & 2 && !chip->is_basic ? chip->registers[1] & 0x18 : 0;
    return taller == 0x10 ? 224 : taller == 0x08 ? 240 : 192;
}

SPRQI_PRIVATE void sprqi_mode4_draw(sprq_console *console, sprqi_mode4 *chip, sprqi_target *target,
                                    int first_line, int end_line);

#endif
