/* The last step for consoles with 15-bit colour, whose lines may blend two pixels. */
#ifndef SPRQI_BLEND_H
#define SPRQI_BLEND_H

#include "compose/show.h"

/* The palette has up to two pages from the console's memory. The page after them holds the colours
 * of a layer that has its own, one for each x of the line. */
enum { SPRQI_PAGE = 256, SPRQI_BLEND_WIDTH = 256 };

typedef struct sprqi_blender {
    sprqi_mix_rules rules;
    sprqi_code_output encoding;
    bool encodes_quickly; /* to colours, and without a table */
    bool shows_indices;   /* which are never mixed */
    int entries;          /* those from the console's memory */
    SPRQI_ALIGNED(64) uint8_t mask[SPRQI_BLEND_WIDTH], cases[SPRQI_BLEND_WIDTH];
    uint16_t mixed[SPRQI_BLEND_WIDTH];
    uint16_t codes[3 * SPRQI_PAGE + 32]; /* sampling runs on */
    sprqi_pixel pixels[3 * SPRQI_PAGE];
    sprqi_winners front, back;
} sprqi_blender;

/* A finished line: entries of the palette, or the colours that were mixed from them. */
typedef struct sprqi_row {
    const uint16_t *values;
    bool is_mixed;
} sprqi_row;

/* Sets how colours are shown, and reads the whole palette. */
SPRQI_PRIVATE void sprqi_blender_set_output(sprqi_blender *blender, const sprqi_kernels *kernels,
                                            sprqi_code_output encoding, const uint8_t *palette);

/* Reads a palette that has changed. */
SPRQI_PRIVATE void sprqi_blender_update(sprqi_blender *blender, const sprqi_kernels *kernels,
                                        const uint8_t *palette);

/* Where a layer with its own colours puts them. */
SPRQI_INLINE uint16_t *sprqi_own_colours(sprqi_blender *blender) {
    return blender->codes + blender->entries;
}

/* Makes a wide strip's indices name those colours. Its ranks must have their page. */
SPRQI_PRIVATE void sprqi_use_own_colours(sprqi_blender *blender, const sprqi_kernels *kernels,
                                         uint8_t *strip, int width);

/* Mixes the front and back pixels by the rules. It gives the front's entries if none would change,
 * unless `always`. */
SPRQI_INLINE sprqi_row sprqi_blend(sprqi_blender *blender, const sprqi_kernels *kernels, int width,
                                   bool always) {
    bool changes = kernels->mix.classify(&blender->rules, blender->front.ranks, blender->back.ranks,
                                         blender->mask, width, blender->cases);
    sprqi_row row = {.values = changes || always ? blender->mixed : blender->front.entries,
                     .is_mixed = changes || always};
    if (row.is_mixed)
        kernels->mix.mix(&blender->rules, blender->codes, blender->front.entries,
                         blender->back.entries, blender->cases, width, blender->mixed);
    return row;
}

/* Writes a row's pixels from `x`, without scaling. */
SPRQI_INLINE void sprqi_write_row(const sprqi_blender *blender, const sprqi_kernels *kernels,
                                  sprqi_row row, int x, const sprqi_output *output) {
    if (row.is_mixed)
        kernels->mix.encode(&blender->encoding, row.values + x, output);
    else
        kernels->look_up_wide(blender->pixels, row.values + x, output);
}

SPRQI_INLINE void sprqi_show_row(sprqi_compositor *compositor, sprqi_blender *blender,
                                 sprqi_target *target, sprqi_row row) {
    const sprqi_mix_kernels *mix = &compositor->kernels.mix;
    if (mix->codes_of && row.values == blender->front.entries && !row.is_mixed &&
        blender->encodes_quickly) {
        mix->codes_of(blender->codes, row.values, target->x_end, blender->mixed);
        row.values = blender->mixed, row.is_mixed = true;
    }
    sprqi_output output = sprqi_show_begin_row(compositor, target);
    sprqi_write_row(blender, &compositor->kernels, row, target->x_begin, &output);
    sprqi_show_end_row(compositor, target);
}

/* Shows a line of one colour, or of index 0. */
SPRQI_PRIVATE void sprqi_show_colour(sprqi_compositor *compositor, sprqi_blender *blender,
                                     sprqi_target *target, unsigned code);

#endif
