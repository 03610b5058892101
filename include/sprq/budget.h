/** A console's sprite limits: which sprites it drops and why, and taking turns when it must.
 *
 * The sprites are a list as sprq_sat_pack takes it, or as sprq_sat_unpack gives it.
 */
#ifndef SPRQ_BUDGET_H
#define SPRQ_BUDGET_H

#include "sprq/image.h"
#include "sprq/sat.h"

SPRQ_BEGIN_DECLS

/** The most sprites in a list that is reported on or scheduled. */
#define SPRQ_BUDGET_MAX_SPRITES (1 << 20)

/** Why something is not shown. */
typedef enum sprq_drop_reason {
    SPRQ_DROP_TOO_MANY,    /**< The line already has all the sprites it can. */
    SPRQ_DROP_OVER_BUDGET, /**< The line's cells or cycles are spent. */
    SPRQ_DROP_CUT,         /**< They run out within this sprite, which is drawn in part. */
    SPRQ_DROP_MASKED,      /**< A Mega Drive sprite at X = 0 hides it. */
    SPRQ_DROP_TABLE_FULL,  /**< The table has no entry left. */
    SPRQ_DROP_AT_EDGE,     /**< The console cannot put it across that edge of the screen. */
    SPRQ_DROP_LEVEL_FULL,  /**< Its object found no room in the queue, so it is in no list. */
    SPRQ_DROP_REASON_COUNT
} sprq_drop_reason;

/** A run of lines on which one sprite is lost for one reason. */
typedef struct sprq_drop {
    uint32_t sprite; /**< Its place in the list. */
    uint32_t object; /**< Its sprq_sprite.object. */
    int first_line, last_line;
    sprq_drop_reason reason;
} sprq_drop;

/** What the table's sprites ask of one line, in the units of sprq_sat_info. */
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

/** Remembers whose turn it is, from one frame to the next. */
typedef struct sprq_flicker sprq_flicker;

/** Works out what a console would drop. Release the report with sprq_budget_free. */
SPRQ_API sprq_status sprq_budget_report(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                        size_t count, sprq_budget *budget, sprq_error *error);

/** Releases a report and empties it. */
SPRQ_API void sprq_budget_free(sprq_budget *budget);

/** Draws that report at twice the screen's size. Release the picture with sprq_image_free.
 *
 * Sprites are blue boxes. Lost rows are red (too many), orange (over budget), yellow (cut), violet
 * (masked), pink (table full) or white (at an edge). On the right, each line's load is a bar beside
 * a mark for the limit.
 */
SPRQ_API sprq_status sprq_budget_draw(const sprq_sat_desc *desc, const sprq_sprite *sprites,
                                      size_t count, sprq_image *image, sprq_error *error) SPRQ_SLOW;

/** Makes a flicker scheduler for lists of up to `capacity` sprites. */
SPRQ_API sprq_status sprq_flicker_create(const sprq_sat_desc *desc, size_t capacity,
                                         sprq_flicker **flicker, sprq_error *error);

/** Releases a scheduler. */
SPRQ_API void sprq_flicker_destroy(sprq_flicker *flicker);

/** Picks one frame's sprites so that the console's table and lines can hold them all.
 *
 * Pinned sprites are served first, then each level from 0 up; within a level, sprites that compete
 * take turns. A sprite is known from frame to frame by its object and its place among that object's
 * sprites. Those picked move up to the start of the list in the same order, so depth never
 * flickers, and `kept` counts them. It allocates nothing.
 */
SPRQ_API sprq_status sprq_flicker_schedule(sprq_flicker *flicker, sprq_sprite *sprites SPRQ_IN_OUT,
                                           size_t count, size_t *kept, sprq_error *error);

/** Returns a reason's name, such as "too_many", or NULL if it is not one. */
SPRQ_API const char *sprq_drop_reason_name(sprq_drop_reason reason);

SPRQ_END_DECLS

#endif
