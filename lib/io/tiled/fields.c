#include "base/memory.h"
#include "io/json/json.h"
#include "io/tiled/reader.h"

#include <stdlib.h>
#include <string.h>

json_t *sprqi_tiled_item(tiled_reader *reader, const json_t *owner, const char *key, size_t index) {
    const json_t *list = json_object_get(owner, key);
    if (!list || json_is_null(list) ||
        !TILED_TRY(reader, sprqi_json_expect(list, key, JSON_ARRAY, reader->error)))
        return NULL;
    json_t *item = json_array_get(list, index);
    if (item && !json_is_object(item))
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "item %zu of %s must be an object", index, key);
    return TILED_FAILED(reader) ? NULL : item;
}

bool sprqi_tiled_make_room(tiled_reader *reader, void *items, size_t *capacity, size_t count,
                           size_t item_size, size_t limit, const char *kind) {
    if (count >= limit)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "the map has more than %zu %s", limit, kind);
    else if (!sprqi_reserve(items, capacity, count + 1, item_size))
        TILED_NO_MEMORY(reader);
    return !TILED_FAILED(reader);
}

/* jansson reads any other number than plain digits, because strtod would follow the locale. */
static bool field_as_number(tiled_reader *reader, const json_t *value, double *number) {
    sprq_bytes text = {json_string_value(value), json_string_length(value)};
    if (text.size > 0 && text.size <= 18 && strspn(text.data, "0123456789") == text.size) {
        *number = (double)strtoll(text.data, NULL, 10);
        return true;
    }
    json_t *parsed = NULL;
    if (text.data && sprqi_json_parse(text, &parsed, NULL) == SPRQ_ERROR_MEMORY)
        TILED_NO_MEMORY(reader);
    if (parsed)
        value = parsed;
    bool valid = json_is_number(value) || json_is_boolean(value);
    *number = json_is_true(value) ? 1 : json_number_value(value);
    json_decref(parsed);
    return valid;
}

double sprqi_tiled_number(tiled_reader *reader, const json_t *value, const char *name, double least,
                          double most, double otherwise) {
    double number = otherwise;
    if (value && !field_as_number(reader, value, &number))
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is not a number", name);
    else if (number >= least && number <= most)
        return number;
    else if (value)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is %.12g, but must be from %.12g to %.12g", name,
                   number, least, most);
    else
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is missing", name);
    return least;
}

double sprqi_tiled_real(tiled_reader *reader, const json_t *owner, const char *key,
                        double otherwise) {
    return sprqi_tiled_number(reader, json_object_get(owner, key), key, -TILED_MAX_DISTANCE,
                              TILED_MAX_DISTANCE, otherwise);
}

int64_t sprqi_tiled_whole(tiled_reader *reader, const json_t *value, const char *name,
                          int64_t least, int64_t most, int64_t otherwise) {
    double number =
        sprqi_tiled_number(reader, value, name, (double)least, (double)most, (double)otherwise);
    if (number != (double)(int64_t)number)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is %.12g, but must be whole", name, number);
    return (int64_t)number;
}

int sprqi_tiled_int(tiled_reader *reader, const json_t *owner, const char *key, int least, int most,
                    int otherwise) {
    return (int)sprqi_tiled_whole(reader, json_object_get(owner, key), key, least, most, otherwise);
}

bool sprqi_tiled_flag(tiled_reader *reader, const json_t *owner, const char *key, bool otherwise) {
    return sprqi_tiled_int(reader, owner, key, 0, 1, otherwise);
}

double sprqi_tiled_opacity(tiled_reader *reader, const json_t *owner) {
    return sprqi_tiled_number(reader, json_object_get(owner, "opacity"), "opacity", 0, 1, 1);
}

static const char *field_string(tiled_reader *reader, const json_t *value, const char *name) {
    if (!value || !TILED_TRY(reader, sprqi_json_expect(value, name, JSON_STRING, reader->error)))
        return "";
    return json_string_value(value);
}

sprq_rgba sprqi_tiled_colour(tiled_reader *reader, const json_t *owner, const char *key,
                             sprq_rgba otherwise) {
    const char *text = field_string(reader, json_object_get(owner, key), key);
    sprq_rgba colour = otherwise;
    if (*text && !sprqi_colour_parse(text, true, &colour))
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "%s is \"%.40s\", but must be #RRGGBB or #AARRGGBB",
                   key, text);
    return colour;
}

int sprqi_tiled_choice(tiled_reader *reader, const json_t *owner, const char *key,
                       sprqi_names choices) {
    const char *text = field_string(reader, json_object_get(owner, key), key);
    if (!*text)
        return 0;
    sprqi_builder known = {0};
    for (int row = 0; row < (int)choices.count; row++)
        if (sprqi_same_name(text, sprqi_name_at(choices, row)))
            return row;
    for (int row = 0; row < (int)choices.count; row++)
        sprqi_builder_printf(&known, "%s%s", row ? ", " : "", sprqi_name_at(choices, row));
    TILED_FAIL(reader, SPRQ_ERROR_UNSUPPORTED, "%s \"%.40s\" is not supported, only %s", key, text,
               known.failed ? "others" : (const char *)known.data);
    sprqi_free(known.data);
    return 0;
}

const char *sprqi_tiled_keep(tiled_reader *reader, json_t *string) {
    enum { MOST_STRINGS = 16 * SPRQ_TILED_MAX_ITEMS }; /* templates can multiply them */
    if (json_array_size(reader->map->strings) == MOST_STRINGS)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "the map has more than %d strings", MOST_STRINGS);
    if (json_array_append_new(reader->map->strings, string) == 0)
        return json_string_value(string);
    TILED_NO_MEMORY(reader);
    return "";
}

const char *sprqi_tiled_text(tiled_reader *reader, const json_t *owner, const char *key) {
    json_t *value = json_object_get(owner, key);
    return *field_string(reader, value, key) ? sprqi_tiled_keep(reader, json_incref(value)) : "";
}

/* Tiled 1.9 alone saved it as "class". */
const char *sprqi_tiled_class(tiled_reader *reader, const json_t *owner) {
    return sprqi_tiled_text(reader, owner, json_object_get(owner, "class") ? "class" : "type");
}
