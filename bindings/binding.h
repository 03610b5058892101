/* How the bindings describe C to themselves. describe.py writes a sprqb_type named sprqb_NAME for
 * each type, and for each function the fields sprqb_of_NAME: its result, then its parameters. */
#ifndef SPRQB_BINDING_H
#define SPRQB_BINDING_H

#include "base/error.h"
#include "base/names.h"

#define SPRQB_NEEDS_IO                                                                             \
    " needs libsprq-io, which this copy of sprq was built without. Install pkg-config, libpng, "   \
    "libdeflate, giflib, jansson, expat, zlib and zstd (Debian: pkg-config libpng-dev "            \
    "libdeflate-dev libgif-dev libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev), then build "  \
    "sprq again: with luarocks make, or with pip's --force-reinstall --no-cache-dir"

typedef enum sprqb_kind {
    SPRQB_SIGNED,
    SPRQB_UNSIGNED,
    SPRQB_FLOAT,
    SPRQB_BOOL,
    SPRQB_ENUM,
    SPRQB_STRING, /* a const char *, which may be NULL */
    SPRQB_TEXT,   /* a char array in a struct; only ever a result */
    SPRQB_BYTES,
    SPRQB_BUFFER,
    SPRQB_BLOB,
    SPRQB_RECORD,
    SPRQB_HANDLE,
    SPRQB_CALLBACK
} sprqb_kind;

/* A function's flags. The first three are the marks of sprq/base.h. What a call keeps replaces what
 * an earlier call of the function kept with the same number, name and size of memory. */
enum {
    SPRQB_KEEPS = 1,
    SPRQB_SLOW = 2,
    SPRQB_REENTRANT = 4,
    SPRQB_DRAWS = 8,   /* it changes an image, which a reentrant call's callback may not do */
    SPRQB_FOUND = 16,  /* it has a parameter of that role */
    SPRQB_LENGTH = 32, /* likewise */
    SPRQB_ABSENT = 64  /* it is libsprq-io's, and that is not built */
};

typedef struct sprqb_type sprqb_type;

typedef struct sprqb_constant {
    const char *name;
    int64_t value;
} sprqb_constant;

/* A field, a parameter or a result. */
typedef struct sprqb_field {
    const char *name;
    const sprqb_type *type, *holds;
    size_t offset;
    size_t count_offset; /* if not 0, the field points to an array whose count is here */
    size_t given_offset; /* if not 0, a bool here says that the field was given */
    uint32_t bit;        /* if not 0, the field is this bit of another */
    bool pointed;        /* it is a pointer to one value */
    bool writable, optional;
    bool read_only; /* it is a const handle */
    bool exact;     /* a fraction is refused, and not rounded down */
} sprqb_field;

struct sprqb_type {
    const char *name; /* without "sprq_" */
    int id;           /* below SPRQB_ID_COUNT */
    sprqb_kind kind;
    size_t size;
    bool plain;                /* it holds no pointer */
    bool sized;                /* it is a descriptor */
    int count, bit_count;      /* of fields or members, and of the bits that follow the fields */
    const sprqb_field *fields; /* a callback's are its result and then its parameters */
    const sprqb_constant *members;
    const void *initial; /* a record's defaults, or the C function that stands for callbacks */
    size_t user_offset;
    void (*release)(void *value);
    bool (*find)(const char *name, void *value); /* knows an enum's other names */
};

/* Where a value came from, for messages: a parameter, a field, or an item of a list, from 1. */
typedef struct sprqb_place {
    const struct sprqb_place *outer;
    const sprqb_field *field;
    size_t item;
} sprqb_place;

typedef struct sprqb_found {
    const sprqb_type *type;
    void **items;
    size_t *capacity, count;
} sprqb_found;

/* What every language notes of a call. */
typedef struct sprqb_notes {
    int flags, number;
    const char *text;
    sprq_bytes input; /* the last parameter of that type */
    sprqb_found found;
} sprqb_notes;

/* Runs a script's function, and says whether it ran to its end. `values` point to the result, which
 * is left alone if the function gives nothing, and to the arguments. */
static bool sprqb_call_back(void *user, const sprqb_type *type, void *const *values);

static inline sprq_status sprqb_consent(bool given, sprq_error *error) {
    return given ? SPRQ_OK : SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the callback refused");
}

static inline void sprqb_start(const sprqb_type *type, void *value) {
    if (type->kind == SPRQB_RECORD && type->initial)
        memcpy(value, type->initial, type->size);
    else
        memset(value, 0, type->size);
}

#define SPRQB_AT(type, pointer) (*(type *)(void *)(pointer))

static inline int64_t sprqb_load(const sprqb_type *type, const void *value) {
    uint64_t sign = type->kind == SPRQB_UNSIGNED ? 0 : (uint64_t)1 << (8 * type->size - 1);
    uint64_t bits = type->size == 1   ? SPRQB_AT(uint8_t, value)
                    : type->size == 2 ? SPRQB_AT(uint16_t, value)
                    : type->size == 4 ? SPRQB_AT(uint32_t, value)
                                      : SPRQB_AT(uint64_t, value);
    return (int64_t)((bits ^ sign) - sign);
}

static inline void sprqb_store(const sprqb_type *type, void *value, int64_t number) {
    if (type->size == 1)
        SPRQB_AT(uint8_t, value) = (uint8_t)number;
    else if (type->size == 2)
        SPRQB_AT(uint16_t, value) = (uint16_t)number;
    else if (type->size == 4)
        SPRQB_AT(uint32_t, value) = (uint32_t)number;
    else
        memcpy(value, &number, sizeof number);
}

static inline double sprqb_load_float(const sprqb_type *type, const void *value) {
    return type->size == sizeof(float) ? SPRQB_AT(float, value) : SPRQB_AT(double, value);
}

/* The row of an enum's member, or -1. */
static inline int sprqb_member(const sprqb_type *type, const void *value) {
    int row = type->count - 1;
    while (row >= 0 && type->members[row].value != sprqb_load(type, value))
        row--;
    return row;
}

/* Says whether an array of this type is given as a table of one value for each name. */
static inline bool sprqb_is_named_value(const sprqb_type *type) {
    return type->kind == SPRQB_RECORD && type->count == 2 &&
           type->fields[0].type->kind == SPRQB_STRING && type->fields[1].type->plain;
}

#endif
