/* Random pictures that a console is sure to be able to show, for the converter's tests and timings.
 */
#ifndef SPRQ_PICTURES_H
#define SPRQ_PICTURES_H

#include "sprq/colours.h"
#include "support/random.h"

#include <string.h>

typedef struct picture_rules {
    sprq_system system;
    sprq_colour_format format;
    int palettes, colours;
    bool shares_first; /* every palette has the same first colour */
    bool flips;
} picture_rules;

static const picture_rules console_rules[SPRQ_SYSTEM_COUNT] = {
    {SPRQ_SYSTEM_NES, SPRQ_COLOURS_NES, 4, 4, true, false},
    {SPRQ_SYSTEM_GB, SPRQ_COLOURS_GB, 1, 4, false, false},
    {SPRQ_SYSTEM_CGB, SPRQ_COLOURS_BGR555, 8, 4, false, true},
    {SPRQ_SYSTEM_SMS, SPRQ_COLOURS_SMS, 2, 16, false, true},
    {SPRQ_SYSTEM_GG, SPRQ_COLOURS_GG, 2, 16, false, true},
    {SPRQ_SYSTEM_MD, SPRQ_COLOURS_MD, 4, 16, true, true},
    {SPRQ_SYSTEM_SNES, SPRQ_COLOURS_BGR555, 8, 16, true, true},
    {SPRQ_SYSTEM_GBA, SPRQ_COLOURS_BGR555, 16, 16, true, true},
    {SPRQ_SYSTEM_PCE, SPRQ_COLOURS_PCE, 16, 16, true, false},
    {SPRQ_SYSTEM_JCAP, SPRQ_COLOURS_JCAP, 6, 16, false, false},
};

static inline sprq_rgba *picture_pixel(const sprq_image *image, int x, int y) {
    return (sprq_rgba *)((uint8_t *)image->pixels.data + y * image->pitch) + x;
}

/* Fills an RGBA32 image with `tiles` tiles, flipped if the console can. Each 16x16 area has one
 * palette, and each tile is met in only one. */
static inline void picture_fill(const sprq_image *image, picture_rules rules, int tiles,
                                uint64_t seed) {
    uint8_t stored[512];
    sprq_rgba colours[256];
    random_fill(&seed, stored, sizeof stored);
    stored[0] = rules.format == SPRQ_COLOURS_GB ? 0xE4 : stored[0];
    sprq_colours_decode(rules.format, (sprq_bytes){0}, SPRQ_BYTES(stored), colours, 256, NULL);
    for (int top = 0; top < image->height; top += 8)
        for (int left = 0; left < image->width; left += 8) {
            int palette = (top / 16 * 5 + left / 16) % rules.palettes;
            int tile = random_between(&seed, 0, tiles / rules.palettes - 1);
            int flip_x = rules.flips * 7 * random_between(&seed, 0, 1);
            int flip_y = rules.flips * 7 * random_between(&seed, 0, 1);
            uint64_t drawing = (uint64_t)tile * 256 + palette;
            int used = random_between(&drawing, 2, rules.colours);
            int first = random_between(&drawing, 0, rules.colours - 1);
            for (int i = 0; i < 64; i++) {
                int entry = (first + random_between(&drawing, 0, used - 1)) % rules.colours;
                int x = left + (i % 8 ^ flip_x), y = top + (i / 8 ^ flip_y);
                if (x < image->width && y < image->height)
                    *picture_pixel(image, x, y) =
                        colours[entry == 0 && rules.shares_first ? 0
                                                                 : palette * rules.colours + entry];
            }
        }
}

#endif
