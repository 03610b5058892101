/* Whether a picture still looks as it was drawn when the console is given its own indices. */
#ifndef SPRQI_KEPT_INDICES_H
#define SPRQI_KEPT_INDICES_H

#include "asset/pixel_codes.h"
#include "base/error.h"

typedef struct sprqi_kept_indices {
    sprq_colour_format colour_format;
    int palette_size;
    bool zero_shared;   /* entry 0 of every palette shows the same */
    sprq_rgba key;      /* as in sprqi_is_clear */
    bool clear, opaque; /* what the pixels of entry 0 have been so far */
} sprqi_kept_indices;

/* Checks an index that a pixel has, against the picture's own palette. */
SPRQI_INLINE sprq_status sprqi_check_kept_index(sprqi_kept_indices *kept, sprq_bytes palette,
                                                int index, sprq_error *error) {
    sprq_rgba colour = sprqi_entry_colour(palette, (size_t)index);
    sprq_rgba first = sprqi_entry_colour(palette, 0);
    bool clear = sprqi_is_clear(kept->key, colour), is_zero = index % kept->palette_size == 0;
    const char *fault = NULL;
    kept->clear |= clear;
    kept->opaque |= is_zero && !clear;
    if (!clear && colour.a < SPRQI_OPAQUE_FROM)
        fault = "is neither opaque nor transparent";
    else if (clear && !is_zero)
        fault = "is transparent, but only entry 0 of a palette can be";
    else if (is_zero && kept->clear && kept->opaque)
        fault = "makes entry 0 both opaque and transparent";
    else if (is_zero && !clear && kept->zero_shared &&
             (sprqi_is_clear(kept->key, first) || sprqi_code_of(kept->colour_format, colour) !=
                                                      sprqi_code_of(kept->colour_format, first)))
        fault = "is entry 0 of a palette, so it would look like index 0, which it does not";
    return fault ? SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "index %d %s; reorder the palette, or do not keep the indices", index,
                              fault)
                 : SPRQ_OK;
}

#endif
