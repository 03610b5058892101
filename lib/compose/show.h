/* The last step: a line's strips to the caller's pixels. */
#ifndef SPRQI_SHOW_H
#define SPRQI_SHOW_H

#include "compose/sprites.h"

/* Where a call's pixels go. Only columns x_begin to before x_end of the picture are written. */
typedef struct sprqi_target {
    sprqi_output row; /* those columns of the next line, before scaling */
    int scale, x_begin, x_end;
} sprqi_target;

/* Writes a row that is `unscaled` in the compositor, and moves the target down a line. */
SPRQI_PRIVATE void sprqi_show_enlarged(sprqi_compositor *compositor, sprqi_target *target);

/* The row to draw the next line in; sprqi_show_end_row must follow. */
SPRQI_INLINE sprqi_output sprqi_show_begin_row(sprqi_compositor *compositor,
                                               const sprqi_target *target) {
    sprqi_output row = target->row;
    if (target->scale > 1)
        row.pixels = (uint8_t *)compositor->unscaled;
    return row;
}

SPRQI_INLINE void sprqi_show_end_row(sprqi_compositor *compositor, sprqi_target *target) {
    if (target->scale > 1)
        sprqi_show_enlarged(compositor, target);
    else
        target->row.pixels += target->row.pitch;
}

/* Shows a line of indices into the compositor's palette. */
SPRQI_INLINE void sprqi_show_indices(sprqi_compositor *compositor, sprqi_target *target,
                                     const uint8_t *indices) {
    sprqi_output row = sprqi_show_begin_row(compositor, target);
    compositor->kernels.look_up(&compositor->palette, indices + target->x_begin, 0, &row);
    sprqi_show_end_row(compositor, target);
}

/* Merges one or two narrow strips with the sprites, and shows them from pixel `left` of `width`. */
SPRQI_INLINE void sprqi_show_strips(sprqi_compositor *compositor, sprqi_target *target,
                                    const sprqi_merge_rules *rules, const uint8_t *front,
                                    const uint8_t *back, int left, int width) {
    sprqi_to_pixels_kernel *merge_to_pixels = compositor->kernels.merge_to_pixels[back != NULL];
    uint8_t *sprites = sprqi_sprite_strip(compositor);
    if (target->row.width == width && target->scale == 1 && merge_to_pixels) {
        merge_to_pixels(rules, front, back, sprites, &compositor->palette, &target->row);
        target->row.pixels += target->row.pitch;
        /* The stores that emptied this strip wait behind the pixels', and the next line's sprites
         * would wait for them. */
        compositor->sprite_plane = compositor->sprite_plane ? 0 : SPRQI_STRIP_PITCH;
    } else {
        compositor->kernels.merge_narrow(rules, front, back, sprites, width, compositor->indices);
        sprqi_show_indices(compositor, target, compositor->indices + left);
    }
}

/* Shows a line of one index. */
SPRQI_PRIVATE void sprqi_show_index(sprqi_compositor *compositor, sprqi_target *target,
                                    unsigned index);

/* Makes the sprites' wide strip ready to merge: its classes become `ranks`, by class / 2. */
SPRQI_INLINE const uint8_t *sprqi_rank_sprites(sprqi_compositor *compositor,
                                               const uint8_t ranks[16], int width) {
    uint8_t *strip = sprqi_sprite_strip(compositor);
    compositor->kernels.wide.rank(ranks, strip + SPRQI_CLASS_PLANE, width,
                                  strip + SPRQI_STRIP_PITCH);
    return strip;
}

SPRQI_INLINE void sprqi_sources_add(sprqi_sources *sources, const uint8_t *strip, unsigned bit) {
    if (!strip)
        return;
    sources->strips[sources->count] = strip;
    sources->bits[sources->count++] = (uint8_t)bit;
}

/* Shows a line of entries of a large palette. */
SPRQI_PRIVATE void sprqi_show_entries(sprqi_compositor *compositor, sprqi_target *target,
                                      const sprqi_pixel *palette, const uint16_t *entries);

#endif
