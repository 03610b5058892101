#ifndef METASPRITES_H
#define METASPRITES_H

#include <gbdk/platform.h>

typedef struct metasprite_t {
    int8_t dy, dx;
    uint8_t tile, properties;
} metasprite_t;

#define METASPR_ITEM(dy, dx, tile, properties) {dy, dx, tile, properties}
#define METASPR_TERM {-128}

static uint8_t move_metasprite_ex(const metasprite_t *item, uint8_t tile, uint8_t properties,
                                  uint8_t first, uint8_t x, uint8_t y) {
    uint8_t count = 0;
    for (uint8_t *entry = shadow_oam + 4 * first; item->dy != -128; item++, count++) {
        *entry++ = y += item->dy;
        *entry++ = x += item->dx;
        *entry++ = tile + item->tile;
        *entry++ = properties + item->properties;
    }
    return count;
}

static void hide_sprites_range(uint8_t first, uint8_t end) {
    for (; first < end; first++)
        shadow_oam[4 * first] = 0;
}

#endif
