/* Loading a scene whose picture is to be saved. */
#ifndef SPRQI_SCENE_LOAD_H
#define SPRQI_SCENE_LOAD_H

#include "sprq/io/scene.h"

/* Is sprq_scene_load, but refuses a map that is made from `output`, unless that is NULL: a level
 * and its tileset's picture often have one name. */
sprq_status sprqi_scene_load_sparing(const char *path, const sprq_scene_desc *desc,
                                     const char *output, sprq_scene **scene, sprq_error *error);

#endif
