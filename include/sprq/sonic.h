/** The Sonic games' sprite pipeline, byte for byte: DisplaySprite, then BuildSprites.
 *
 * It covers one-player mode. Coordinates are the games' own, and wrap at 16 bits. Only
 * sprq_sonic_create allocates.
 */
#ifndef SPRQ_SONIC_H
#define SPRQ_SONIC_H

#include "sprq/queue.h"

SPRQ_BEGIN_DECLS

/** The bytes in the table that the games build, and in their queue. */
#define SPRQ_SONIC_TABLE_SIZE 640
#define SPRQ_SONIC_QUEUE_SIZE 1024

/** The most pieces in one frame, and the most children of one object. */
#define SPRQ_SONIC_MAX_PIECES 1024
#define SPRQ_SONIC_MAX_CHILDREN 8

/** Whose rules to follow. */
typedef enum sprq_sonic_game {
    SPRQ_SONIC_S1,
    SPRQ_SONIC_S2,
    SPRQ_SONIC_S3, /**< Sonic 3 alone. */
    SPRQ_SONIC_SK, /**< Sonic & Knuckles, alone or locked on. */
    SPRQ_SONIC_S1FIXED,
    SPRQ_SONIC_GAME_COUNT
} sprq_sonic_game;

/** The bits of an object's render flags. */
typedef enum sprq_sonic_flag {
    SPRQ_SONIC_FLIP_X = 1,
    SPRQ_SONIC_FLIP_Y = 2,
    SPRQ_SONIC_WORLD = 4,       /**< Without this or the next, 128, 128 is the screen's corner. */
    SPRQ_SONIC_BACKGROUND = 8,  /**< Sonic 1: use a background camera, the second with WORLD. */
    SPRQ_SONIC_OWN_HEIGHT = 16, /**< Cull by `height`, not 32. Sonic 3 & Knuckles always do. */
    SPRQ_SONIC_STATIC = 32,     /**< `mappings` is one bare piece. */
    SPRQ_SONIC_MULTI = 64,      /**< It has children. Sonic 1 ignores this. */
    SPRQ_SONIC_ON_SCREEN = 128  /**< Set or cleared in each object that is built. */
} sprq_sonic_flag;

/** The fields of an object that bear on its sprites. */
typedef struct sprq_sonic_object {
    uint16_t x, y;
    uint8_t width, height; /**< From the centre to the edge. */
    uint8_t flags SPRQ_FLIPS(SPRQ_SONIC), frame;
    uint16_t art_tile;
    uint16_t priority; /**< The game's own byte, word or pointer; for sprq_sonic_build_all. */
    uint32_t mappings; /**< Where its set starts in sprq_sonic_desc.mappings. */
    uint16_t first_child, child_count; /**< Its share of the children, with SPRQ_SONIC_MULTI. */
} sprq_sonic_object;

/** A further frame of a multi-sprite object, at a position of its own. */
typedef struct sprq_sonic_child {
    uint16_t x, y;
    uint8_t frame;
} sprq_sonic_child;

/** What a frame is built under. */
typedef struct sprq_sonic_view {
    uint16_t camera_x, camera_y;
    uint16_t background_x, background_y, background2_x, background2_y; /**< Sonic 1. */
    uint16_t y_wrap;   /**< Sonic 3 & Knuckles: the level's mask for Y, or $FFFF for none. */
    uint16_t reserved; /**< Entries at the start of the table that are taken, as by the HUD. */
} sprq_sonic_view;

/** What a build came to. */
typedef struct sprq_sonic_counts {
    int sprites;    /**< As the game counts: Sonic 2 can pass 80, though we write no more. */
    size_t dropped; /**< Objects that found their level full. Not known for a queue in RAM. */
} sprq_sonic_counts;

/** A game's pipeline, with its queue. */
typedef struct sprq_sonic sprq_sonic;

/** How to make a pipeline. */
typedef struct sprq_sonic_desc {
    size_t struct_size;
    sprq_sonic_game game;
    sprq_tier tier;
    sprq_bytes mappings;    /**< Sets in the game's format, or its whole ROM; to 16 MiB. Copied. */
    uint32_t queue_address; /**< For the calls on RAM; $FFAC00 by default. */
    size_t end_padding;     /**< Unused. */
} sprq_sonic_desc;

/** Makes a pipeline. */
SPRQ_API sprq_status sprq_sonic_create(const sprq_sonic_desc *desc, sprq_sonic **sonic,
                                       sprq_error *error);

/** Releases a pipeline and its queue. */
SPRQ_API void sprq_sonic_destroy(sprq_sonic *sonic);

/** Returns the pipeline's own queue, to push indices of objects into. Do not destroy it. */
SPRQ_API sprq_queue *sprq_sonic_queue(sprq_sonic *sonic);

/** Empties the queue into a Mega Drive sprite table, and updates the objects' on-screen flags.
 *
 * Entries that the game leaves alone are left alone. `counts` may be NULL. A damaged or missing
 * frame is an error that names the object and the offset, and changes nothing.
 */
SPRQ_API sprq_status sprq_sonic_build(sprq_sonic *sonic, sprq_sonic_view view,
                                      sprq_sonic_object *objects SPRQ_IN_OUT, size_t object_count,
                                      const sprq_sonic_child *children SPRQ_OPTIONAL,
                                      size_t child_count, sprq_buffer table,
                                      sprq_sonic_counts *counts, sprq_error *error);

/** Pushes every object by its `priority`, in order, and builds: the same result, much sooner.
 *
 * The queue is empty afterwards, even after an error.
 */
SPRQ_API sprq_status sprq_sonic_build_all(sprq_sonic *sonic, sprq_sonic_view view,
                                          sprq_sonic_object *objects SPRQ_IN_OUT,
                                          size_t object_count,
                                          const sprq_sonic_child *children SPRQ_OPTIONAL,
                                          size_t child_count, sprq_buffer table,
                                          sprq_sonic_counts *counts, sprq_error *error);

/** Checks the frames of every object, including those that building would not reach. */
SPRQ_API sprq_status sprq_sonic_check(sprq_sonic *sonic, const sprq_sonic_object *objects,
                                      size_t object_count,
                                      const sprq_sonic_child *children SPRQ_OPTIONAL,
                                      size_t child_count, sprq_error *error);

/** Runs DisplaySprite on the game's own queue, in the 64 KiB of big-endian 68000 RAM.
 *
 * `object` is the address of a record, as a word that the 68000 would sign-extend or in full.
 * `priority` is what its priority field holds, or -1 to read it from there. `queued`, which may be
 * NULL, says whether there was room.
 */
SPRQ_API sprq_status sprq_sonic_display_ram(const sprq_sonic *sonic, sprq_buffer ram,
                                            uint32_t object, int32_t priority, bool *queued,
                                            sprq_error *error);

/** Runs BuildSprites on the game's own queue and records, as sprq_sonic_build does.
 *
 * A record's mappings address is an offset into sprq_sonic_desc.mappings, so give that the ROM.
 * `table` may lie within `ram`. The pipeline's own queue is not touched.
 */
SPRQ_API sprq_status sprq_sonic_build_ram(sprq_sonic *sonic, sprq_sonic_view view, sprq_buffer ram,
                                          sprq_buffer table, sprq_sonic_counts *counts,
                                          sprq_error *error);

/** Returns the kind of priority that a game's objects hold. */
SPRQ_API sprq_priority_kind sprq_sonic_priority_kind(sprq_sonic_game game);

/** Returns a game's name, such as "s1fixed", or NULL if it is not one. */
SPRQ_API const char *sprq_sonic_game_name(sprq_sonic_game game);

/** Finds a game by name, in any letter case. */
SPRQ_API sprq_status sprq_sonic_game_from_name(const char *name, sprq_sonic_game *game,
                                               sprq_error *error);

SPRQ_END_DECLS

#endif
