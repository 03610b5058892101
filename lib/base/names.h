/* Names as users type them: in any letter case, and sometimes mistyped. */
#ifndef SPRQI_NAMES_H
#define SPRQI_NAMES_H

#include "base/compiler.h"
#include "sprq/image.h"

#include <stdlib.h>
#include <string.h>

/* A table whose rows each start with a `const char *` name. */
typedef struct sprqi_names {
    const void *rows;
    size_t count, row_size;
} sprqi_names;

#define SPRQI_NAMES(table) (SPRQ_LITERAL(sprqi_names){table, SPRQI_COUNT(table), sizeof *(table)})

/* Compares without regard to ASCII letter case, whatever the locale. */
SPRQI_PRIVATE bool sprqi_same_name(const char *a, const char *b);

/* Whether a name ends in, say, ".png", in any letter case. */
SPRQI_INLINE bool sprqi_ends_with(const char *name, const char *ending) {
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && sprqi_same_name(name + length - ending_length, ending);
}

/* Reads a colour as RRGGBB, or if `with_alpha` also AARRGGBB, with or without a # before it. */
SPRQI_INLINE bool sprqi_colour_parse(const char *text, bool with_alpha, sprq_rgba *colour) {
    const char *digits = text + (text[0] == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && !(with_alpha && count == 8)))
        return false;
    unsigned long argb = strtoul(digits, NULL, 16);
    colour->r = (uint8_t)(argb >> 16);
    colour->g = (uint8_t)(argb >> 8);
    colour->b = (uint8_t)argb;
    colour->a = (uint8_t)(count == 8 ? argb >> 24 : 255);
    return true;
}

/* The name in a row, or NULL past the table. */
SPRQI_PRIVATE const char *sprqi_name_at(sprqi_names names, int row);

/* Finds the row called `name`. Failing that, the message suggests the nearest or lists them all;
 * `kind` says what the rows are, such as "tier". */
SPRQI_PRIVATE sprq_status sprqi_name_find(sprqi_names names, const char *kind, const char *name,
                                          int *row, sprq_error *error);

/* Defines the public pair type_name() and type_from_name() for an enum that indexes `table`. */
#define SPRQI_DEFINE_NAMES(type, parameter, table, kind)                                           \
    SPRQI_DEFINE_ALIASED_NAMES(type, parameter, table, kind, )

/* The same, where the function `resolve` first turns an alias into the name that it stands for. */
#define SPRQI_DEFINE_ALIASED_NAMES(type, parameter, table, kind, resolve)                          \
    const char *type##_name(type parameter) {                                                      \
        return sprqi_name_at(SPRQI_NAMES(table), (int)(parameter));                                \
    }                                                                                              \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */                                 \
    sprq_status type##_from_name(const char *name, type *parameter, sprq_error *error) {           \
        int row;                                                                                   \
        SPRQI_REQUIRE(parameter, error);                                                           \
        SPRQI_TRY(sprqi_name_find(SPRQI_NAMES(table), kind, resolve(name), &row, error));          \
        *(parameter) = (type)row;                                                                  \
        return SPRQ_OK;                                                                            \
    }

#endif
