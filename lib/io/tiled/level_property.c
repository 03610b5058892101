/* Custom properties as the numbers of a table. */
#include "base/error.h"
#include "base/names.h"
#include "base/numbers.h"
#include "io/tiled/level.h"

enum { LEAST_WORD = INT16_MIN, MOST_WORD = UINT16_MAX };

static bool parse_word(const char *text, int *number) {
    long long value;
    const char *rest = sprqi_number_read(text, LEAST_WORD, MOST_WORD, &value);
    *number = (int)value;
    return rest && !*rest;
}

const sprq_tiled_property *sprqi_level_property_find(const sprq_tiled *map, sprq_tiled_range range,
                                                     const level_property *wanted) {
    const sprq_tiled_property *found = NULL;
    for (int i = range.first; i < range.first + range.count; i++) {
        const sprq_tiled_property *property = &map->properties.items[i];
        if (strcmp(property->name, wanted->name) == 0)
            return property;
        if (!found && sprqi_same_name(property->name, wanted->name))
            found = property;
    }
    return found;
}

sprq_status sprqi_level_property_parse(const level_export *job, const char *text,
                                       level_property *wanted) {
    size_t length = strcspn(text, "=");
    *wanted = (level_property){0};
    if (length == 0 || length >= sizeof wanted->name ||
        (text[length] && !parse_word(text + length + 1, &wanted->otherwise)))
        return SPRQI_FAIL(job->error, SPRQ_ERROR_ARGUMENT,
                          "\"%.100s\" is not a property, as in hp or hp=3", text);
    memcpy(wanted->name, text, length);
    sprq_tiled_range all = {.count = (int)job->map->properties.count};
    if (!text[length] && !sprqi_level_property_find(job->map, all, wanted))
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "nothing has the property \"%.100s\"; if that is as it should be, give "
                          "%.100s=0",
                          text, text);
    return SPRQ_OK;
}

sprq_status sprqi_level_property_number(const sprq_tiled_property *property, int *number,
                                        sprq_error *error) {
    double value = property->number;
    if (sprqi_same_name(property->type, "bool") || sprqi_same_name(property->type, "float")) {
        if (value >= LEAST_WORD && value <= MOST_WORD && value == floor(value)) {
            *number = (int)value;
            return SPRQ_OK;
        }
    } else if (parse_word(property->text, number)) {
        return SPRQ_OK;
    }
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "the property \"%.100s\" is \"%.100s\", but must be a whole number from %d to %d",
        property->name, property->text, LEAST_WORD, MOST_WORD);
}
