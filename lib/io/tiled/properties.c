/* Custom properties. XML nests classes and lists as more properties; JSON nests bare values. */
#include "io/tiled/reader.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { PROPERTY_MAX_NAME = 1023 };

static void property_read(tiled_reader *reader, const char *name, const json_t *source, int depth);

static const char *property_member_name(tiled_reader *reader, const char *owner,
                                        const char *member) {
    if (strlen(owner) + 1 + strlen(member) > PROPERTY_MAX_NAME)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "the name of a member is longer than %d bytes",
                   PROPERTY_MAX_NAME);
    if (TILED_FAILED(reader))
        return "";
    return sprqi_tiled_keep(reader, json_sprintf("%s.%s", owner, member));
}

/* The members of a class in JSON have no stated type. */
static const char *property_guess_type(const json_t *value) {
    return json_is_boolean(value)   ? "bool"
           : json_is_integer(value) ? "int"
           : json_is_real(value)    ? "float"
           : json_is_object(value)  ? "class"
           : json_is_array(value)   ? "list"
                                    : "string";
}

static const char *property_text(tiled_reader *reader, json_t *value) {
    if (json_is_string(value))
        return sprqi_tiled_keep(reader, json_incref(value));
    char text[32] = "";
    if ((json_is_number(value) || json_is_boolean(value)) &&
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) == 0)
        TILED_NO_MEMORY(reader);
    return sprqi_tiled_keep(reader, json_string(text));
}

/* Qt writes the numbers that are not finite as words. */
static double property_number(tiled_reader *reader, const sprq_tiled_property *property,
                              const json_t *value) {
    const char *word = property->text + (*property->text == '-' || *property->text == '+');
    if (sprqi_same_name(property->type, "float") && sprqi_same_name(word, "inf"))
        return *property->text == '-' ? -HUGE_VAL : HUGE_VAL;
    if (sprqi_same_name(property->type, "float") && sprqi_same_name(word, "nan"))
        return NAN;
    return sprqi_tiled_number(reader, value, "its value", -DBL_MAX, DBL_MAX, 0);
}

static void property_add(tiled_reader *reader, const char *name, const char *type, json_t *value) {
    static const char *const numeric[] = {"int", "float", "bool", "object"};
    sprq_tiled_property property = {.name = name,
                                    .type = *type ? type : property_guess_type(value),
                                    .text = property_text(reader, value),
                                    .number = 0};
    for (size_t i = 0; i < SPRQI_COUNT(numeric); i++)
        if (sprqi_same_name(property.type, numeric[i]) && *property.text)
            property.number = property_number(reader, &property, value);
    (void)TILED_ADD(reader, properties, SPRQ_TILED_MAX_ITEMS, property);
}

static void property_read_value(tiled_reader *reader, const char *name, const char *type,
                                json_t *value, int depth) {
    const char *key;
    json_t *member;
    property_add(reader, name, type, value);
    if (depth > SPRQ_TILED_MAX_DEPTH) {
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "it is nested more than %d deep",
                   SPRQ_TILED_MAX_DEPTH);
    } else if (json_is_object(value)) {
        json_object_foreach(value, key, member) {
            property_read_value(reader, property_member_name(reader, name, key), "", member,
                                depth + 1);
        }
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value) && !TILED_FAILED(reader); i++) {
            char number[24];
            snprintf(number, sizeof number, "%zu", i);
            property_read(reader, property_member_name(reader, name, number),
                          json_array_get(value, i), depth + 1);
        }
    }
}

static void property_read(tiled_reader *reader, const char *name, const json_t *source, int depth) {
    property_read_value(reader, name, sprqi_tiled_text(reader, source, "type"),
                        json_object_get(source, "value"), depth);
    const json_t *member;
    TILED_EACH(reader, source, "properties", member) {
        const char *member_name = sprqi_tiled_text(reader, member, "name");
        property_read(reader, property_member_name(reader, name, member_name), member, depth + 1);
    }
}

/* Reads those whose names are not in `seen`, and adds them to it. */
static void properties_read_new(tiled_reader *reader, const json_t *owner, json_t *seen) {
    const json_t *source;
    TILED_EACH(reader, owner, "properties", source) {
        const char *name = sprqi_tiled_text(reader, source, "name");
        if (json_object_get(seen, name))
            continue;
        if (json_object_set_new(seen, name, json_true()) != 0)
            TILED_NO_MEMORY(reader);
        property_read(reader, name, source, 0);
        TILED_ERROR_AT(reader, "property \"%.100s\"", name);
    }
}

sprq_tiled_range sprqi_tiled_read_properties(tiled_reader *reader, const json_t *owner,
                                             const json_t *base) {
    int first = (int)reader->map->properties.count;
    json_t *seen = json_object();
    properties_read_new(reader, owner, seen);
    properties_read_new(reader, base, seen);
    json_decref(seen);
    return (sprq_tiled_range){first, (int)reader->map->properties.count - first};
}
