/** Sprite tables from files: Sonic scenes and raw dumps, and reports on them. */
#ifndef SPRQ_IO_SPRITES_H
#define SPRQ_IO_SPRITES_H

#include "sprq/budget.h"
#include "sprq/sonic.h"

SPRQ_BEGIN_DECLS

/** The objects of one frame of a Sonic game, before DisplaySprite has queued them. */
typedef struct sprq_sonic_scene {
    sprq_sonic_game game;
    sprq_sonic_view view;
    sprq_sonic_object *objects;
    size_t object_count;
    sprq_sonic_child *children;
    size_t child_count;
    sprq_blob mappings;
} sprq_sonic_scene;

/** A console's sprite table, and what is in it. */
typedef struct sprq_sprite_table {
    sprq_sat_desc desc;
    sprq_blob bytes;
    sprq_sprite *sprites; /**< As sprq_sat_unpack lists them. */
    size_t sprite_count;
    /** The table was built from objects, so a sprite's `object` is its object, and not its
     * entry. */
    bool from_objects;
    /** The objects that lost sprites before they reached the table. Only `object` and `reason` are
     * set. */
    sprq_drop *lost;
    size_t lost_count;
} sprq_sprite_table;

/** How to write a report. */
typedef enum sprq_report_style { SPRQ_REPORT_TEXT, SPRQ_REPORT_JSON } sprq_report_style;

/** Reads a scene from a folder that holds scene.json and mappings.bin.
 *
 * `path` is the folder or the JSON file. Release the scene with sprq_sonic_scene_free.
 */
SPRQ_API sprq_status sprq_sonic_scene_load(const char *path, sprq_sonic_scene *scene,
                                           sprq_error *error) SPRQ_SLOW;

/** Releases a scene that was loaded, and empties it. */
SPRQ_API void sprq_sonic_scene_free(sprq_sonic_scene *scene);

/** Builds a scene's sprite table as its game would. Release it with sprq_sprite_table_free.
 *
 * Every object is checked, and then queued in order. The table starts as zeros. The on-screen flags
 * of the scene's objects are updated.
 */
SPRQ_API sprq_status sprq_sprite_table_build(sprq_sonic_scene *scene SPRQ_IN_OUT,
                                             sprq_sprite_table *table, sprq_error *error);

/** Reads the sprite table that starts at `offset` in a file, such as a dump of video memory.
 * Release it with sprq_sprite_table_free. */
SPRQ_API sprq_status sprq_sprite_table_load(const char *path, const sprq_sat_desc *desc,
                                            size_t offset SPRQ_OPTIONAL, sprq_sprite_table *table,
                                            sprq_error *error) SPRQ_SLOW;

/** Releases a table and empties it. */
SPRQ_API void sprq_sprite_table_free(sprq_sprite_table *table);

/** Formats a table's sprq_budget_report as text or JSON, and adds the objects that lost sprites
 * before they reached the table. */
SPRQ_API sprq_status sprq_sprite_table_report(const sprq_sprite_table *table,
                                              sprq_report_style style SPRQ_OPTIONAL,
                                              sprq_blob *text SPRQ_HOLDS(char), sprq_error *error);

SPRQ_END_DECLS

#endif
