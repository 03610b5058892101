/* How the bindings describe C's types to themselves. describe.py writes a sprqb_type named
 * sprqb_NAME for each type, and each language converts values by walking these. */
#ifndef SPRQB_BINDING_H
#define SPRQB_BINDING_H

#include "base/names.h"
#include "sprq/formats.h"

#include <math.h>
#include <string.h>

typedef enum sprqb_kind {
    SPRQB_BOOL,
    SPRQB_SIGNED,
    SPRQB_UNSIGNED,
    SPRQB_FLOAT,
    SPRQB_ENUM,
    SPRQB_STRING, /* A const char *, which may be NULL. */
    SPRQB_TEXT,   /* A char array in a struct; only ever a result. */
    SPRQB_BYTES,
    SPRQB_BUFFER,
    SPRQB_BLOB,
    SPRQB_RECORD,
    SPRQB_IMAGE, /* A record, for which a language may take pictures of its own too. */
    SPRQB_HANDLE,
    SPRQB_CALLBACK,
    SPRQB_USER /* The void * of a call's callbacks, which scripts never see. */
} sprqb_kind;

/* What sprq.i says of a call. */
enum {
    SPRQB_LONG = 1,  /* Other threads may run meanwhile. */
    SPRQB_DRAWS = 2, /* It writes to its image, though that is const. */
    /* The handle that it makes, or else its first, keeps its memory, callbacks and other handles.
     * They take the place of those from an earlier call of the same function with the same number
     * or name after the handle, and memory of the same size. */
    SPRQB_KEEPS = 4,
    SPRQB_REENTRANT = 8 /* Its callback may use the handle, except to draw. */
};

/* Who has a value that C gives. */
typedef enum sprqb_ownership {
    SPRQB_LENT, /* A handle or buffer belongs to the call's first handle; the rest is copied. */
    SPRQB_OWNED /* The script has it now: a handle is collected, the rest copied and released. */
} sprqb_ownership;

typedef struct sprqb_type sprqb_type;

typedef struct sprqb_constant {
    const char *name;
    int64_t value;
} sprqb_constant;

typedef struct sprqb_field {
    const char *name;
    const sprqb_type *type;
    size_t offset;
    size_t count_offset; /* If not 0, the field points to an array whose size_t count is here. */
    bool writable;       /* C may write to that array. */
    const sprqb_type *names; /* The enum that a uint8_t holds, or NULL. */
} sprqb_field;

struct sprqb_type {
    const char *name;
    int id; /* Below SPRQB_ID_COUNT, and the same with and without SPRQB_IO. */
    sprqb_kind kind;
    size_t size;
    bool plain; /* It holds no pointer. */
    bool sized; /* It starts with struct_size, which is not among its fields. */
    int count;  /* Of fields or members. */
    const sprqb_field *fields;
    const sprqb_constant *members; /* In lower case, without their prefix. */
    void (*release)(void *value);  /* Destroys a handle, or frees what a record points to. */
};

/* Sets a value's struct_size, if it has one. */
static inline void sprqb_set_size(const sprqb_type *type, void *value) {
    if (type->sized)
        memcpy(value, &type->size, sizeof type->size);
}

/* Says whether a fraction may be rounded down to make an integer of this type and name. It may for
 * what a game computes, such as a position or a time, but not for what names or counts things. */
static inline bool sprqb_may_round(const sprqb_type *type, const char *name) {
    static const char *const exact[] = {
        "address", "bank",  "bank_count", "cell",   "cells",    "chip",    "count",
        "depth",   "first", "flags",      "gid",    "groups",   "id",      "index",
        "layer",   "lists", "number",     "object", "palette",  "picture", "palette_base",
        "system",  "tile",  "tile_base",  "worker", "size_mode"};
    int row;
    return strcmp(type->name, "size_t") != 0 &&
           sprqi_name_find(SPRQI_NAMES(exact), "", name, &row, NULL) != SPRQ_OK;
}

/* Finds an enum's member as the library finds names; `kind` is what a message calls it. */
static inline sprq_status sprqb_find_member(const sprqb_type *type, const char *kind,
                                            const char *name, int *value, sprq_error *error) {
    sprqi_names names = {type->members, (size_t)type->count, sizeof *type->members};
    int row;
    sprq_status status = sprqi_name_find(names, kind, name, &row, error);
    *value = status == SPRQ_OK ? (int)type->members[row].value : 0;
    sprq_system system; /* Consoles alone have further names. */
    if (status == SPRQ_OK || strcmp(type->name, "sprq_system") != 0 ||
        sprq_system_from_name(name, &system, NULL) != SPRQ_OK)
        return status;
    *value = (int)system;
    return SPRQ_OK;
}

#endif
