/** Metasprites: objects made of several sprites, and the way from a queue of them to a list. */
#ifndef SPRQ_METASPRITE_H
#define SPRQ_METASPRITE_H

#include "sprq/queue.h"
#include "sprq/sat.h"

SPRQ_BEGIN_DECLS

/** One sprite of a metasprite. Its fields are those of sprq_sprite. */
typedef struct sprq_piece {
    int16_t x, y; /**< The top left corner, from the object's position. Flips mirror about that. */
    uint16_t width, height;
    uint16_t tile;
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette, priority;
    /** Sonic 2: the bits in which the two-player attribute differs from the usual one, which is
     * the attribute with its tile number halved. */
    uint16_t two_player;
} sprq_piece;

/** A frame's share of an array: of pieces, front first, or of tile runs. Frames may overlap. */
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

/** Something to show. A zeroed one shows frame 0 at the origin. */
typedef struct sprq_object {
    int32_t x, y;
    uint32_t frame;
    uint16_t tile; /**< Added to each piece's, as are `palette` and `priority`. */
    /** Flips mirror the whole object; other bits go to each piece. */
    uint16_t flags SPRQ_FLIPS(SPRQ_SPRITE);
    uint8_t palette, priority;
    uint8_t matrix;
    bool fixed; /**< The position is on the screen, whatever the camera does. */
} sprq_object;

/** The part of the world that the screen shows. */
typedef struct sprq_camera {
    int32_t x, y;
    int32_t width, height; /**< From 1 to 32767. */
} sprq_camera;

/** Lists the pieces of the queued objects that the camera sees, front first, and clears the queue.
 *
 * The queue holds indices into `objects`. Each piece is culled on its own. If more than `capacity`
 * are in view the call fails with SPRQ_ERROR_LIMIT, and `count` says how many. A failure leaves the
 * queue as it was. It allocates nothing.
 */
SPRQ_API sprq_status sprq_sprites_build(sprq_queue *queue, const sprq_object *objects,
                                        size_t object_count, const sprq_mappings *mappings,
                                        sprq_camera camera, sprq_sprite *sprites, size_t capacity,
                                        size_t *count, sprq_error *error);

SPRQ_END_DECLS

#endif
