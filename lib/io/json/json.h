/* Reading JSON with jansson. Its values have no place in the file, so failures name the key;
 * callers add the path to it with sprqi_error_at. Keys and names match in any letter case. */
#ifndef SPRQI_JSON_H
#define SPRQI_JSON_H

#include "base/names.h"

#include <jansson.h>

enum { SPRQI_JSON_MAX_SIZE = 256 << 20 };

/* The size of a tree, which can take a hundred times the memory of its text. */
typedef struct sprqi_json_tally {
    size_t objects, items; /* an item is a key or a value */
} sprqi_json_tally;

/* Fails if a tree is past the limits. */
sprq_status sprqi_json_check_tally(sprqi_json_tally tally, sprq_error *error);

/* Both skip a byte order mark and refuse repeated keys. Release the root with json_decref. */
sprq_status sprqi_json_parse(sprq_bytes text, json_t **root, sprq_error *error);
sprq_status sprqi_json_load(const char *path, json_t **root, sprq_error *error);

/* Indented text that ends in a newline. */
sprq_status sprqi_json_format(const json_t *root, sprq_blob *text, sprq_error *error);

/* Takes over `item`, and returns the array with it. If either is NULL or memory runs out, it
 * releases both and returns NULL, so that only the finished value needs a check. */
json_t *sprqi_json_append(json_t *array, json_t *item);

/* The value of `key`, or NULL. */
json_t *sprqi_json_get(const json_t *object, const char *key);

/* Checks that `object` is one, that it has only keys in `known`, and each in one spelling. */
sprq_status sprqi_json_check_keys(const json_t *object, sprqi_names known, sprq_error *error);

/* These read a value that messages call `name`. NULL is reported as missing. */
sprq_status sprqi_json_expect(const json_t *value, const char *name, json_type type,
                              sprq_error *error);
sprq_status sprqi_json_integer(const json_t *value, const char *name, int64_t least, int64_t most,
                               int64_t *number, sprq_error *error);
sprq_status sprqi_json_choice(const json_t *value, const char *name, sprqi_names choices, int *row,
                              sprq_error *error);

/* The same for the member `key` of an object. */
sprq_status sprqi_json_get_int(const json_t *object, const char *key, int least, int most,
                               int *number, sprq_error *error);
sprq_status sprqi_json_get_string(const json_t *object, const char *key, const char **string,
                                  sprq_error *error);

/* Reads a string of hexadecimal digits, which may follow 0x or $. */
sprq_status sprqi_json_get_hex(const json_t *object, const char *key, uint32_t most,
                               uint32_t *number, sprq_error *error);

/* Reads true or false. An absent key is false. */
sprq_status sprqi_json_get_switch(const json_t *object, const char *key, bool *on,
                                  sprq_error *error);

#endif
