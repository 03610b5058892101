#include "io/picture/layers.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_called(const char *found, const char *name, const char *suffix, bool in_any_case) {
    size_t length = strlen(name);
    return (in_any_case ? strncasecmp : strncmp)(found, name, length) == 0 &&
           strcasecmp(found + length, suffix) == 0;
}

static bool choose(sprqi_layer_choice *layers, size_t count, const char *name, const char *suffix,
                   bool in_any_case) {
    bool found = !name;
    for (sprqi_layer_choice *layer = layers; layer < layers + count; layer++) {
        bool is_named = name && is_called(layer->name, name, suffix, in_any_case);
        bool is_within = layer->parent < 0 ? !name : layers[layer->parent].is_chosen;
        layer->is_chosen = is_named || (is_within && layer->is_included);
        found |= is_named;
    }
    return found;
}

bool sprqi_layers_choose(sprqi_layer_choice *layers, size_t count, const char *name,
                         const char *suffix) {
    return choose(layers, count, name, suffix, false) || choose(layers, count, name, suffix, true);
}

sprq_status sprqi_layers_lack(const sprqi_layer_choice *layers, size_t count, const char *name,
                              sprq_error *error) {
    char known[600] = "none";
    size_t length = 0;
    for (size_t i = 0; i < count && length < sizeof known; i++)
        length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%.60s\"",
                                   i ? ", " : "", layers[i].name);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "no layer is called \"%.100s\"; it has %s%s", name,
                      known, length < sizeof known ? "" : "...");
}

sprq_status sprqi_check_names(const char *argument, const char *const *names, size_t count,
                              sprq_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!names || !names[i])
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s has NULL for a name", argument);
    return SPRQ_OK;
}
