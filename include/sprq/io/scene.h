/** Scenes: pictures to draw from a console's saved video memory, or from a Tiled map.
 *
 * A console's scene is a folder that holds one frame's video memory and register writes.
 * docs/scenes.md gives the folder's format for each console.
 */
#ifndef SPRQ_IO_SCENE_H
#define SPRQ_IO_SCENE_H

#include "sprq/console.h"

SPRQ_BEGIN_DECLS

/** A loaded scene. */
typedef struct sprq_scene sprq_scene;

/** How to draw a scene. `time` is for maps, and the fields after it are for consoles. */
typedef struct sprq_scene_desc {
    size_t struct_size;
    sprq_tier tier;
    uint32_t time;          /**< The time of the animations, in milliseconds. */
    int scale;              /**< As for sprq_console_set_scale. */
    bool lift_limits;       /**< As for sprq_console_lift_limits. */
    bool lcd_colours;       /**< As in sprq_gb_desc and sprq_gba_desc. */
    sprq_bytes nes_master;  /**< The NES's master palette, as in sprq/colours.h. */
    unsigned hidden_layers; /**< As for sprq_console_hide_layers. */
    bool sharp_affine;      /**< As in sprq_snes_desc and sprq_gba_desc. */
    bool truncates;         /**< As in sprq_gba_desc. */
    size_t end_padding;     /**< Unused. */
} sprq_scene_desc;

/** Loads a scene. `path` is its folder, its scene.json, or a Tiled map's file. `desc` may be
 * NULL. */
SPRQ_API sprq_status sprq_scene_load(const char *path, const sprq_scene_desc *desc,
                                     sprq_scene **scene, sprq_error *error) SPRQ_SLOW;

/** Releases a scene. */
SPRQ_API void sprq_scene_destroy(sprq_scene *scene);

/** Returns the size of the image that the scene needs, scale included. */
SPRQ_API sprq_size sprq_scene_size(const sprq_scene *scene);

/** Draws the scene from scratch, reusing nothing from an earlier call.
 *
 * The image needs the size that sprq_scene_size gives. With `by_line`, each line is drawn by a
 * separate call, as in most emulators. The pixels are the same either way.
 */
SPRQ_API sprq_status sprq_scene_draw(sprq_scene *scene, const sprq_image *image SPRQ_IN_OUT,
                                     bool by_line SPRQ_OPTIONAL, sprq_error *error) SPRQ_SLOW;

/** Returns the sprite flags that the last drawing left. A map has none. */
SPRQ_API sprq_console_flags sprq_scene_get_flags(const sprq_scene *scene);

SPRQ_END_DECLS

#endif
