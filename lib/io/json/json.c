#include "io/json/json.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/span.h"
#include "io/file/record.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

sprq_status sprqi_json_check_tally(sprqi_json_tally tally, sprq_error *error) {
    enum { MOST_OBJECTS = 1 << 20, MOST_ITEMS = 1 << 24 };
    if (tally.objects > MOST_OBJECTS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "it has more than %d objects", MOST_OBJECTS);
    if (tally.items > MOST_ITEMS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "it has more than %d keys and values",
                          MOST_ITEMS);
    return SPRQ_OK;
}

static sprqi_json_tally tally_text(sprqi_span text) {
    sprqi_json_tally tally = {0};
    bool quoted = false, escaped = false;
    for (const char *at = text.at; at < text.end; at++) {
        quoted ^= *at == '"' && !escaped;
        escaped = *at == '\\' && !escaped;
        tally.objects += !quoted && *at == '{';
        tally.items += !quoted && (*at == '{' || *at == '[' || *at == ':' || *at == ',');
    }
    return tally;
}

sprq_status sprqi_json_parse(sprq_bytes text, json_t **root, sprq_error *error) {
    sprqi_span span = sprqi_span_of_text(text);
    json_error_t fault;
    *root = NULL;
    if (span.at == span.end)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it is empty");
    SPRQI_TRY(sprqi_json_check_tally(tally_text(span), error));
    errno = 0;
    *root = json_loadb(span.at, (size_t)(span.end - span.at),
                       JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    if (*root)
        return SPRQ_OK;
    if (errno == ENOMEM) /* jansson blames the text, or nothing */
        return SPRQI_NO_MEMORY(error);
    if (json_error_code(&fault) == json_error_invalid_utf8)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d: the text is not UTF-8", fault.line);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "line %d, column %d: %s", fault.line, fault.column,
                      fault.text);
}

sprq_status sprqi_json_load(const char *path, json_t **root, sprq_error *error) {
    sprq_blob text;
    *root = NULL;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path, SPRQI_JSON_MAX_SIZE, &text, error));
    sprq_status status = sprqi_json_parse(sprqi_bytes(text.data, text.size), root, error);
    sprq_blob_free(&text);
    return sprqi_error_at(error, status, "%s", path);
}

static int append_text(const char *text, size_t size, void *builder) {
    sprqi_builder_append(builder, text, size);
    return 0;
}

sprq_status sprqi_json_format(const json_t *root, sprq_blob *text, sprq_error *error) {
    sprqi_builder builder = {0};
    if (json_dump_callback(root, append_text, &builder, JSON_INDENT(2)) != 0)
        builder.failed = true;
    sprqi_builder_append(&builder, "\n", 1);
    return sprqi_builder_finish(&builder, text, error);
}

json_t *sprqi_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *sprqi_json_get(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    if (value)
        return value;
    const char *spelling;
    json_object_foreach((json_t *)object, spelling, value) {
        if (sprqi_same_name(spelling, key))
            return value;
    }
    return NULL;
}

sprq_status sprqi_json_check_keys(const json_t *object, sprqi_names known, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(object, "the value", JSON_OBJECT, error));
    const char *key, *other;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        int row;
        if (sprqi_name_find(known, "key", key, &row, error) != SPRQ_OK)
            return sprqi_error_in_data(error);
        json_object_foreach((json_t *)object, other, value) {
            if (other != key && sprqi_same_name(key, other))
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "\"%s\" and \"%s\" are the same key", key,
                                  other);
        }
    }
    return SPRQ_OK;
}

sprq_status sprqi_json_expect(const json_t *value, const char *name, json_type type,
                              sprq_error *error) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",
        [JSON_STRING] = "a string",  [JSON_INTEGER] = "a whole number",
        [JSON_REAL] = "a fraction",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (!value)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is missing", name);
    if (json_typeof(value) != type)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is %s, but must be %s", name,
                          kinds[json_typeof(value)], kinds[type]);
    return SPRQ_OK;
}

sprq_status sprqi_json_integer(const json_t *value, const char *name, int64_t least, int64_t most,
                               int64_t *number, sprq_error *error) {
    /* Some writers give every number a decimal point. */
    double real = json_real_value(value);
    bool whole =
        json_is_real(value) && real > -1e15 && real < 1e15 && real == (double)(int64_t)real;
    if (!whole)
        SPRQI_TRY(sprqi_json_expect(value, name, JSON_INTEGER, error));
    *number = whole ? (int64_t)real : json_integer_value(value);
    if (*number < least || *number > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is %" PRId64 ", but must be from %" PRId64 " to %" PRId64, name,
                          *number, least, most);
    return SPRQ_OK;
}

sprq_status sprqi_json_choice(const json_t *value, const char *name, sprqi_names choices, int *row,
                              sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(value, name, JSON_STRING, error));
    if (sprqi_name_find(choices, name, json_string_value(value), row, error) != SPRQ_OK)
        return sprqi_error_in_data(error);
    return SPRQ_OK;
}

sprq_status sprqi_json_get_int(const json_t *object, const char *key, int least, int most,
                               int *number, sprq_error *error) {
    int64_t wide;
    SPRQI_TRY(sprqi_json_integer(sprqi_json_get(object, key), key, least, most, &wide, error));
    *number = (int)wide;
    return SPRQ_OK;
}

sprq_status sprqi_json_get_string(const json_t *object, const char *key, const char **string,
                                  sprq_error *error) {
    const json_t *value = sprqi_json_get(object, key);
    SPRQI_TRY(sprqi_json_expect(value, key, JSON_STRING, error));
    *string = json_string_value(value);
    return SPRQ_OK;
}

sprq_status sprqi_json_get_hex(const json_t *object, const char *key, uint32_t most,
                               uint32_t *number, sprq_error *error) {
    const char *text;
    char *end;
    SPRQI_TRY(sprqi_json_get_string(object, key, &text, error));
    const char *digits = text + strspn(text, " $");
    unsigned long long value = strtoull(digits, &end, 16);
    if (!isxdigit((unsigned char)*digits) || end[strspn(end, " ")] || value > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is \"%.40s\", but must be hexadecimal, up to \"%" PRIX32 "\"", key,
                          text, most);
    *number = (uint32_t)value;
    return SPRQ_OK;
}

sprq_status sprqi_json_get_switch(const json_t *object, const char *key, bool *on,
                                  sprq_error *error) {
    const json_t *value = sprqi_json_get(object, key);
    *on = json_is_true(value);
    if (value && !json_is_boolean(value))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s must be true or false", key);
    return SPRQ_OK;
}
