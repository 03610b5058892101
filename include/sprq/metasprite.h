/** Metasprites, which are objects made of several sprites, and turning a queue of them into a
 * list. */
#ifndef SPRQ_METASPRITE_H
#define SPRQ_METASPRITE_H

#include "sprq/queue.h"
#include "sprq/sat.h"

SPRQ_BEGIN_DECLS

/** One sprite of a metasprite. Its fields mean the same as those of sprq_sprite. */
typedef struct sprq_piece {
    /** The top left corner, relative to the object's position, about which the object flips. */
    int16_t x, y;
    uint16_t width, height;
    uint16_t tile;
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette, priority;
    /** Sonic 2 stores a second attribute word for its two-player mode, which is usually the first
     * with its tile number halved. This field holds the bits in which it differs from that. */
    uint16_t two_player;
} sprq_piece;

/** The part of an array that belongs to one frame. The array holds either pieces, front first, or
 * tile runs. Frames may overlap. */
typedef struct sprq_frame {
    uint32_t first, count;
} sprq_frame;

/** A set of metasprites, one for each frame. The arrays may be the caller's own. */
typedef struct sprq_mappings {
    const sprq_frame *frames;
    size_t frame_count;
    const sprq_piece *pieces;
    size_t piece_count;
} sprq_mappings;

/** An object to show. A zeroed one shows frame 0 at the origin. */
typedef struct sprq_object {
    int32_t x, y;
    uint32_t frame;
    /** Added to each piece's tile. `palette` and `priority` are added in the same way. */
    uint16_t tile;
    /** Sprite flags. The flips mirror the whole object, and the other bits go to each piece. */
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette, priority;
    uint8_t matrix;
    bool fixed; /**< The position is in screen pixels, so the camera does not move it. */
} sprq_object;

/** The part of the world that the screen shows. */
typedef struct sprq_camera {
    int32_t x, y;
    int32_t width, height; /**< From 1 to 32767. */
} sprq_camera;

/** Builds the list of sprites for the queued objects, front first, and clears the queue.
 *
 * The queue must hold indices into `objects`. Each piece is left out if the camera does not see it.
 * If more than `capacity` pieces are in view, the call fails with SPRQ_ERROR_LIMIT and sets `count`
 * to their number. A failure leaves the queue as it was. The call allocates nothing.
 */
SPRQ_API sprq_status sprq_sprites_build(sprq_queue *queue, const sprq_object *objects,
                                        size_t object_count, const sprq_mappings *mappings,
                                        sprq_camera camera, sprq_sprite *sprites, size_t capacity,
                                        size_t *count, sprq_error *error);

SPRQ_END_DECLS

#endif
