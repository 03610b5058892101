/** The Sonic games' sprite pipeline, reproduced byte for byte.
 *
 * The games' routine DisplaySprite queues an object, and BuildSprites turns the queue into the Mega
 * Drive's sprite table. Only one-player mode is covered. Coordinates are the games' own, and wrap
 * at 16 bits. Only sprq_sonic_create allocates.
 */
#ifndef SPRQ_SONIC_H
#define SPRQ_SONIC_H

#include "sprq/queue.h"

SPRQ_BEGIN_DECLS

/** The sizes in bytes of the sprite table that the games build, and of their queue. */
#define SPRQ_SONIC_TABLE_SIZE 640
#define SPRQ_SONIC_QUEUE_SIZE 1024

/** The most pieces in one frame, and the most children of one object. */
#define SPRQ_SONIC_MAX_PIECES 1024
#define SPRQ_SONIC_MAX_CHILDREN 8

/** The game whose rules to follow. */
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
    /** The position is in the level. With neither this nor SPRQ_SONIC_BACKGROUND, it is on the
     * screen, whose top left corner is at 128, 128. */
    SPRQ_SONIC_WORLD = 4,
    /** Sonic 1: use the first background camera or, with SPRQ_SONIC_WORLD, the second. */
    SPRQ_SONIC_BACKGROUND = 8,
    /** Cull the object by its `height`, and not by 32. Sonic 3 & Knuckles always does. */
    SPRQ_SONIC_OWN_HEIGHT = 16,
    SPRQ_SONIC_STATIC = 32,    /**< `mappings` points to a single piece, not to a set. */
    SPRQ_SONIC_MULTI = 64,     /**< The object has children. Sonic 1 ignores this. */
    SPRQ_SONIC_ON_SCREEN = 128 /**< Building sets or clears this in each queued object. */
} sprq_sonic_flag;

/** The fields of an object that affect its sprites. */
typedef struct sprq_sonic_object {
    uint16_t x, y;
    uint8_t width, height; /**< The distances from the centre to the edges. */
    uint8_t flags SPRQ_FLIPS(SPRQ_SONIC), frame;
    uint16_t art_tile;
    uint16_t priority; /**< The game's own byte, word or pointer; for sprq_sonic_build_all. */
    uint32_t mappings; /**< The offset of its set of frames in the descriptor's `mappings`. */
    uint16_t first_child, child_count; /**< Its range of `children`, with SPRQ_SONIC_MULTI. */
} sprq_sonic_object;

/** A child of a multi-sprite object: a further frame, shown at a position of its own. */
typedef struct sprq_sonic_child {
    uint16_t x, y;
    uint8_t frame;
} sprq_sonic_child;

/** The cameras and other settings that a frame is built with. */
typedef struct sprq_sonic_view {
    uint16_t camera_x, camera_y;
    uint16_t background_x, background_y, background2_x, background2_y; /**< Sonic 1. */
    uint16_t y_wrap;   /**< Sonic 3 & Knuckles: the level's mask for Y, or $FFFF for none. */
    uint16_t reserved; /**< Entries to leave at the start of the table, such as those of the HUD. */
} sprq_sonic_view;

/** The totals of one build. */
typedef struct sprq_sonic_counts {
    /** The game's own count of sprites. Sonic 2's can exceed 80, though no more are written. */
    int sprites;
    /** Objects that found their level full. This is not known for a queue in RAM. */
    size_t dropped;
} sprq_sonic_counts;

/** A game's pipeline, with its queue. */
typedef struct sprq_sonic sprq_sonic;

/** How to make a pipeline. */
typedef struct sprq_sonic_desc {
    size_t struct_size;
    sprq_sonic_game game;
    sprq_tier tier;
    /** Sets of mappings in the game's format, or its whole ROM. Up to 16 MiB, which are copied. */
    sprq_bytes mappings;
    /** The queue's address, for the functions that work on RAM. The default is $FFAC00. */
    uint32_t queue_address;
    size_t end_padding; /**< Unused. */
} sprq_sonic_desc;

/** Creates a pipeline with an empty queue. Release it with sprq_sonic_destroy. */
SPRQ_API sprq_status sprq_sonic_create(const sprq_sonic_desc *desc, sprq_sonic **sonic,
                                       sprq_error *error);

/** Releases a pipeline and its queue. */
SPRQ_API void sprq_sonic_destroy(sprq_sonic *sonic);

/** Returns the pipeline's own queue, to push indices of objects into. Do not destroy it. */
SPRQ_API sprq_queue *sprq_sonic_queue(sprq_sonic *sonic);

/** Runs BuildSprites: empties the queue into a sprite table, and updates the on-screen flags.
 *
 * `table` needs SPRQ_SONIC_TABLE_SIZE bytes. Entries that the game would not write are not changed.
 * If a frame is damaged or missing, the call fails, names the object and the offset, and changes
 * nothing. `counts` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_build(sprq_sonic *sonic, sprq_sonic_view view,
                                      sprq_sonic_object *objects SPRQ_IN_OUT, size_t object_count,
                                      const sprq_sonic_child *children SPRQ_OPTIONAL,
                                      size_t child_count, sprq_buffer table,
                                      sprq_sonic_counts *counts, sprq_error *error);

/** Pushes every object in order, by its `priority`, and then builds as sprq_sonic_build does.
 *
 * The result is the same as with separate pushes, but this is faster. The queue is empty
 * afterwards, even after an error.
 */
SPRQ_API sprq_status sprq_sonic_build_all(sprq_sonic *sonic, sprq_sonic_view view,
                                          sprq_sonic_object *objects SPRQ_IN_OUT,
                                          size_t object_count,
                                          const sprq_sonic_child *children SPRQ_OPTIONAL,
                                          size_t child_count, sprq_buffer table,
                                          sprq_sonic_counts *counts, sprq_error *error);

/** Checks the frames of every object, including those that a build would skip. The error names the
 * first object at fault. */
SPRQ_API sprq_status sprq_sonic_check(sprq_sonic *sonic, const sprq_sonic_object *objects,
                                      size_t object_count,
                                      const sprq_sonic_child *children SPRQ_OPTIONAL,
                                      size_t child_count, sprq_error *error);

/** Runs DisplaySprite on the game's own queue in `ram`, the 64 KiB of big-endian 68000 RAM.
 *
 * `object` is the address of the object's record, either in full or as a word that the 68000 would
 * sign-extend. `priority` is the value of its priority field, or -1 to read that from RAM.
 * `queued`, which may be NULL, receives whether there was room.
 */
SPRQ_API sprq_status sprq_sonic_display_ram(const sprq_sonic *sonic, sprq_buffer ram,
                                            uint32_t object, int32_t priority, bool *queued,
                                            sprq_error *error);

/** Runs BuildSprites on the game's own queue and object records in `ram`, as sprq_sonic_build does.
 *
 * A record's mappings address is used as an offset into the descriptor's `mappings`, so create the
 * pipeline with the whole ROM. `table` may lie within `ram`. The pipeline's own queue is not used.
 */
SPRQ_API sprq_status sprq_sonic_build_ram(sprq_sonic *sonic, sprq_sonic_view view, sprq_buffer ram,
                                          sprq_buffer table, sprq_sonic_counts *counts,
                                          sprq_error *error);

/** Returns the kind of priority that a game's objects hold. */
SPRQ_API sprq_priority_kind sprq_sonic_priority_kind(sprq_sonic_game game);

/** Returns a game's name, such as "s1fixed", or NULL for an unknown value. */
SPRQ_API const char *sprq_sonic_game_name(sprq_sonic_game game);

/** Finds a game by name, in any letter case. */
SPRQ_API sprq_status sprq_sonic_game_from_name(const char *name, sprq_sonic_game *game,
                                               sprq_error *error);

SPRQ_END_DECLS

#endif
