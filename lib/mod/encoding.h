/* Turning text into a game's bytes, by a function or by a table. */
#ifndef SPRQI_ENCODING_H
#define SPRQI_ENCODING_H

#include "base/compiler.h"
#include "sprq/mod_text.h"

enum { ENCODING_MAX_CODE = 16, ENCODING_MAX_TEXT = 255 };

typedef struct sprqi_code {
    uint8_t size, bytes[ENCODING_MAX_CODE];
} sprqi_code;

typedef struct sprqi_encoding {
    sprqi_code terminator;
    sprq_text_encoder encoder; /* NULL for a table */
    void *user;
    struct sprqi_table_row *rows; /* sorted by text */
    size_t row_count, longest_text;
    char *file; /* which the rows point into */
} sprqi_encoding;

SPRQI_PRIVATE sprq_status sprqi_encoding_from_table(sprq_bytes table, sprqi_encoding *encoding,
                                                    sprq_error *error);
SPRQI_PRIVATE void sprqi_encoding_free(sprqi_encoding *encoding);

/* Encodes the start of a string that is not empty, and moves `text` past it. */
SPRQI_PRIVATE sprq_status sprqi_encoding_take(const sprqi_encoding *encoding, const char **text,
                                              sprqi_code *code, sprq_error *error);

SPRQI_PRIVATE sprq_status sprqi_encoding_encode(const sprqi_encoding *encoding, const char *text,
                                                bool terminated, sprq_blob *bytes,
                                                sprq_error *error);

#endif
