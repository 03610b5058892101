/* Choosing layers by name, in Aseprite files and Tiled maps alike. */
#ifndef SPRQI_PICTURE_LAYERS_H
#define SPRQI_PICTURE_LAYERS_H

#include "sprq/base.h"

/* A group comes before its members. */
typedef struct sprqi_layer_choice {
    const char *name;
    int parent;       /* or -1 */
    bool is_included; /* when its group is, or when no layer is named */
    bool is_chosen;   /* by the last call */
} sprqi_layer_choice;

/* Chooses the layers called `name` and then `suffix`, with their included members, and says whether
 * there are any. Letter case matters only if it tells layers apart. A NULL name is the whole file.
 */
bool sprqi_layers_choose(sprqi_layer_choice *layers, size_t count, const char *name,
                         const char *suffix);

/* Fails because no layer has that name, and lists the names that there are. */
sprq_status sprqi_layers_lack(const sprqi_layer_choice *layers, size_t count, const char *name,
                              sprq_error *error);

/* Checks an argument that lists names. */
sprq_status sprqi_check_names(const char *argument, const char *const *names, size_t count,
                              sprq_error *error);

#endif
