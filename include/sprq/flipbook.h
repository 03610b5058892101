/** Flipbooks: the frames of an animated picture, with their times, pivots and named animations.
 *
 * sprq/io/picture.h reads them from files. A program may also fill them in with its own arrays.
 */
#ifndef SPRQ_FLIPBOOK_H
#define SPRQ_FLIPBOOK_H

#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** One frame of an animation, and how long it is shown. */
typedef struct sprq_animation_step {
    int frame;    /**< Counted from 0. */
    int duration; /**< In milliseconds. */
} sprq_animation_step;

/** A named animation. Its steps are in playing order, with any reversals and repeats written
 * out. */
typedef struct sprq_animation {
    const char *name; /**< UTF-8, as the artist typed it. */
    const sprq_animation_step *steps;
    size_t step_count;
    bool loops; /**< If this is false, the animation stops on its last step. */
} sprq_animation;

/** The duration and pivot of one frame. */
typedef struct sprq_flipbook_frame {
    int duration;         /**< In milliseconds; 0 in a still picture. */
    int pivot_x, pivot_y; /**< The object's position, from the frame's top left corner. */
    bool has_pivot;
} sprq_flipbook_frame;

/** Frames of one size, and the animations that play them. */
typedef struct sprq_flipbook {
    sprq_image image; /**< The frames on a grid, in reading order. The last row need not be full. */
    int frame_width, frame_height;
    const sprq_flipbook_frame *frames;
    size_t frame_count;
    const sprq_animation *animations;
    size_t animation_count;
} sprq_flipbook;

/** Releases a flipbook that the library allocated, and empties it. */
SPRQ_API void sprq_flipbook_free(sprq_flipbook *flipbook);

SPRQ_END_DECLS

#endif
