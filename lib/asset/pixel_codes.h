/* A pixel's colour, and the code by which the converter tells colours apart. */
#ifndef SPRQI_PIXEL_CODES_H
#define SPRQI_PIXEL_CODES_H

#include "base/pixels.h"
#include "codec/colours.h"

enum { SPRQI_CLEAR_BELOW = 16, SPRQI_OPAQUE_FROM = 240 };

/* A code is the console's own, or the index when indices are kept, or one of these. */
enum { SPRQI_CODE_BLANK = 1 << 15, SPRQI_CODE_OMITTED, SPRQI_CODE_COUNT };

/* The NES and the Game Boy have only a list of colours, to which the picture's are fitted at the
 * end. Until then they are told apart as finely as on any console. */
SPRQI_INLINE sprq_colour_format sprqi_code_format(sprq_colour_format stored) {
    return stored == SPRQ_COLOURS_NES || stored == SPRQ_COLOURS_GB ? SPRQ_COLOURS_BGR555 : stored;
}

SPRQI_INLINE unsigned sprqi_code_of(sprq_colour_format stored, sprq_rgba colour) {
    return sprqi_colour_narrow(&sprqi_colour_layouts[sprqi_code_format(stored)], colour);
}

/* `key` is the colour that stands for transparency, if it has any alpha. */
SPRQI_INLINE bool sprqi_is_clear(sprq_rgba key, sprq_rgba colour) {
    return colour.a < SPRQI_CLEAR_BELOW || (key.a != 0 && sprqi_colour_same(colour, key));
}

/* An entry past the end is opaque black. */
SPRQI_INLINE sprq_rgba sprqi_entry_colour(sprq_bytes palette, size_t entry) {
    sprq_rgba colour = {0, 0, 0, 255};
    if (entry < palette.size / sizeof colour)
        memcpy(&colour, (const uint8_t *)palette.data + entry * sizeof colour, sizeof colour);
    return colour;
}

/* Copies eight pixels of a byte each from right to left. */
SPRQI_INLINE void sprqi_reverse_8_pixels(uint8_t *to, const uint8_t *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    word = word << 32 | word >> 32;
    word = (word & 0x0000FFFF0000FFFFU) << 16 | (word >> 16 & 0x0000FFFF0000FFFFU);
    word = (word & 0x00FF00FF00FF00FFU) << 8 | (word >> 8 & 0x00FF00FF00FF00FFU);
    memcpy(to, &word, sizeof word);
}

/* The same bits as in sprq_sprite_flag. */
enum { SPRQI_FLIP_X = 1, SPRQI_FLIP_Y = 2, SPRQI_FLIPS = 4 };

/* Copies rows of `width` bytes, a multiple of 8, under flips. */
SPRQI_INLINE void sprqi_copy_flipped(const uint8_t *from, size_t pitch, int width, int height,
                                     int flips, uint8_t *to) {
    for (int y = 0; y < height; y++, to += width) {
        const uint8_t *row = from + (flips & SPRQI_FLIP_Y ? height - 1 - y : y) * pitch;
        for (int x = 0; x < width; x += 8) {
            if (flips & SPRQI_FLIP_X)
                sprqi_reverse_8_pixels(to + x, row + width - 8 - x);
            else
                memcpy(to + x, row + x, 8);
        }
    }
}

#endif
