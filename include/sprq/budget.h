/** A console's sprite limits: reports of the sprites that it would drop, and flicker to avoid that.
 *
 * The sprites are a list of the kind that sprq_sat_pack takes and sprq_sat_unpack gives.
 */
#ifndef SPRQ_BUDGET_H
#define SPRQ_BUDGET_H

#include "sprq/image.h"
#include "sprq/sat.h"

SPRQ_BEGIN_DECLS

/** The longest list of sprites that a report or a flicker scheduler accepts. */
#define SPRQ_BUDGET_MAX_SPRITES (1 << 20)

/** Why a sprite is not shown. */
typedef enum sprq_drop_reason {
    SPRQ_DROP_TOO_MANY,    /**< The line already has as many sprites as it can show. */
    SPRQ_DROP_OVER_BUDGET, /**< The line's budget of cells or cycles is spent. */
    SPRQ_DROP_CUT,         /**< The budget runs out within this sprite, so it is cut short. */
    SPRQ_DROP_MASKED,      /**< A Mega Drive sprite at X = 0 hides it. */
    SPRQ_DROP_TABLE_FULL,  /**< The table has no entry left. */
    SPRQ_DROP_AT_EDGE,     /**< The console cannot put it across that edge of the screen. */
    SPRQ_DROP_LEVEL_FULL,  /**< Its object found no room in the queue, so it is in no list. */
    SPRQ_DROP_REASON_COUNT
} sprq_drop_reason;

/** A run of lines on which one sprite is lost for one reason. */
typedef struct sprq_drop {
    uint32_t sprite; /**< The sprite's index in the list. */
    uint32_t object; /**< The sprite's `object` field. */
    int first_line, last_line;
    sprq_drop_reason reason;
} sprq_drop;

/** The load on one line: how many sprites of the table cross it, and what they cost in cells (on
 * the GBA, in cycles). sprq_sat_info gives the limits. */
typedef struct sprq_line_load {
    int sprites, cost;
} sprq_line_load;

/** A report on one frame. */
typedef struct sprq_budget {
    sprq_sat_info info;
    const sprq_line_load *lines;
    size_t line_count;
    const sprq_drop *drops; /**< In order of sprite, then line. */
    size_t drop_count;
} sprq_budget;

/** A flicker scheduler. When sprites exceed the console's limits it shows them in turn, and
 * remembers whose turn it is from one frame to the next. */
typedef struct sprq_flicker sprq_flicker;

/** Reports the load on each line, and the sprites that the console would drop. Release the report
 * with sprq_budget_free. */
SPRQ_API sprq_status sprq_budget_report(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                        size_t count, sprq_budget *budget, sprq_error *error);

/** Releases a report and empties it. */
SPRQ_API void sprq_budget_free(sprq_budget *budget);

/** Draws that report as a picture, at twice the screen's scale. Release it with sprq_image_free.
 *
 * Sprites are blue boxes. Their lost rows are red (too many), orange (over budget), yellow (cut),
 * violet (masked), pink (table full) or white (at an edge). On the right, a bar shows each line's
 * load, and a mark shows the limit.
 */
SPRQ_API sprq_status sprq_budget_draw(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                      size_t count, sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Makes a flicker scheduler for lists of up to `capacity` sprites. */
SPRQ_API sprq_status sprq_flicker_create(const sprq_sat_desc *desc, size_t capacity,
                                         sprq_flicker **flicker, sprq_error *error);

/** Releases a scheduler. */
SPRQ_API void sprq_flicker_destroy(sprq_flicker *flicker);

/** Chooses which sprites to show this frame, so that the console drops none of them.
 *
 * Pinned sprites are served first, and then each queue level from 0 up. Within a level, sprites
 * that compete for room take turns. A sprite is recognised from frame to frame by its `object` and
 * its position among that object's sprites.
 *
 * The chosen sprites move to the start of the list, and `kept` receives their number. They keep
 * their order, so their depth never flickers. A list longer than the scheduler's capacity is an
 * error. The call allocates nothing.
 */
SPRQ_API sprq_status sprq_flicker_schedule(sprq_flicker *flicker, sprq_sprite *sprites SPRQ_IN_OUT,
                                           size_t count, size_t *kept, sprq_error *error);

/** Returns a reason's name, such as "too_many", or NULL for an unknown value. */
SPRQ_API const char *sprq_drop_reason_name(sprq_drop_reason reason);

SPRQ_END_DECLS

#endif
