/* A script's values to C's: the rules and checks that every language shares. Whatever returns bool
 * gives false once it has noted an error, if the language does not raise it on the spot. */
#ifndef SPRQB_TAKE_H
#define SPRQB_TAKE_H

#include <stdio.h>

/* A language defines sprqb_call, sprqb_value and what sprq.i uses, and it supplies these. */
#define TAKING sprqb_call *call, sprqb_value input, const sprqb_place *at
static bool refuse(TAKING, const char *wanted);
static bool complain(sprqb_call *call, const sprqb_place *at, const char *fault);
static inline bool read_number(sprqb_call *call, sprqb_value input, double *number);
static const char *read_text(TAKING, size_t *length);
static bool is_text(sprqb_call *call, sprqb_value input);
static bool is_list(sprqb_call *call, sprqb_value input);
static bool take_bool(TAKING, bool *value);
static bool take_memory(TAKING, bool writable, sprq_buffer *memory);
static bool take_items(TAKING, void **items, size_t *count);
static bool take_record(TAKING, void *record); /* sets the fields given, and leaves the rest */
static inline bool take_handle(TAKING, void **pointer);
static bool take_callback(TAKING, void *value);

/* Writes such as "sprites[3].x", for a language whose lists start at `first`. */
static const char *place_text(const sprqb_place *at, size_t first, char text[200]) {
    size_t used = at->outer ? strlen(place_text(at->outer, first, text)) : 0;
    if (at->item)
        snprintf(text + used, 200 - used, "[%zu]", at->item - 1 + first);
    else
        snprintf(text + used, 200 - used, "%s%s", used ? "." : "", at->field->name);
    return text;
}

static bool refuse_range(TAKING, int64_t least, int64_t most) {
    char wanted[80];
    snprintf(wanted, sizeof wanted, "an integer from %lld to %lld", (long long)least,
             (long long)most);
    return refuse(call, input, at, wanted);
}

SPRQI_INLINE bool take_between(TAKING, int64_t least, int64_t most, int64_t *whole) {
    double number = 0;
    bool fits =
        read_number(call, input, &number) && number >= (double)least && number < (double)most + 1;
    *whole = fits ? (int64_t)number : 0;
    if (fits && (double)*whole == number)
        return true;
    *whole -= number < 0;
    return (fits && !at->field->exact) || refuse_range(call, input, at, least, most);
}

SPRQI_INLINE bool take_integer(TAKING, const sprqb_type *type, void *value) {
    int bits = type->size < 8 ? 8 * (int)type->size : 53; /* as many as a double holds exactly */
    int64_t span = (int64_t)1 << bits, least = type->kind == SPRQB_SIGNED ? -span / 2 : 0, whole;
    bool taken = take_between(call, input, at, least, least + span - 1, &whole);
    sprqb_store(type, value, whole);
    return taken;
}

static bool take_float(TAKING, void *value) {
    double number;
    if (!read_number(call, input, &number))
        return refuse(call, input, at, "a number");
    if (at->field->type->size == sizeof(float))
        SPRQB_AT(float, value) = (float)number;
    else
        SPRQB_AT(double, value) = number;
    return true;
}

static bool take_string(TAKING, const char **text) {
    size_t length;
    *text = read_text(call, input, at, &length);
    return *text && (strlen(*text) == length || complain(call, at, " has a zero byte in it"));
}

/* In any letter case, and with a hyphen for an underscore. */
static bool is_same_word(const char *typed, const char *name) {
    while (*name && (*typed == *name || (*typed == '-' && *name == '_') ||
                     (*name >= 'a' && *typed == *name - 'a' + 'A')))
        typed++, name++;
    return !*typed && !*name;
}

static bool take_enum(TAKING, const sprqb_type *type, void *value) {
    const char *name;
    if (!is_text(call, input))
        return refuse(call, input, at, "a string");
    if (!take_string(call, input, at, &name))
        return false;
    int row = 0;
    while (row < type->count && !is_same_word(name, type->members[row].name))
        row++;
    if (row < type->count) {
        sprqb_store(at->field->type, value, type->members[row].value);
        return true;
    }
    if (type == at->field->type && type->find && type->find(name, value))
        return true;
    sprq_error error;
    char fault[sizeof error.message + 2];
    sprqi_names names = {
        .rows = type->members, .count = (size_t)type->count, .row_size = sizeof *type->members};
    sprqi_name_find(names, "name", name, &row, &error);
    snprintf(fault, sizeof fault, ": %s", error.message);
    return complain(call, at, fault);
}

/* Bytes, a buffer or a blob. An image's pixels need be writable only if it is drawn in. */
static bool take_range(TAKING, void *value) {
    const sprqb_field *field = at->field, *whole = at->outer ? at->outer->field : NULL;
    bool writable = field->type->kind == SPRQB_BUFFER &&
                    (!whole || whole->type != &sprqb_sprq_image || whole->writable);
    sprq_buffer memory = {NULL, 0};
    if (field->holds == &sprqb_sprq_rgba && !writable && is_list(call, input)) {
        sprqb_place list = {.outer = at->outer,
                            .field = &(sprqb_field){.name = field->name, .type = field->holds}};
        if (!take_items(call, input, &list, &memory.data, &memory.size))
            return false;
        memory.size *= sizeof(sprq_rgba);
    } else if (!take_memory(call, input, at, writable, &memory)) {
        return false;
    }
    memory.data = memory.size ? memory.data : NULL;
    memcpy(value, &memory, sizeof memory);
    sprq_bytes *read = &call->notes.input;
    uintptr_t start = (uintptr_t)memory.data, read_start = (uintptr_t)read->data;
    if (writable && start < read_start + read->size && read_start < start + memory.size)
        return complain(call, at, " overlaps the input");
    if (!whole && !writable)
        *read = (sprq_bytes){memory.data, memory.size};
    return true;
}

static bool take_value(TAKING, void *value) {
    const sprqb_type *type = at->field->type;
    switch (type->kind) {
    case SPRQB_SIGNED:
    case SPRQB_UNSIGNED:
        return at->field->holds && at->field->holds->kind == SPRQB_ENUM && is_text(call, input)
                   ? take_enum(call, input, at, at->field->holds, value)
                   : take_integer(call, input, at, type, value);
    case SPRQB_FLOAT:
        return take_float(call, input, at, value);
    case SPRQB_BOOL:
        return take_bool(call, input, at, value);
    case SPRQB_ENUM:
        return take_enum(call, input, at, type, value);
    case SPRQB_STRING:
        return take_string(call, input, at, value);
    case SPRQB_TEXT:
        return complain(call, at, " cannot be set");
    case SPRQB_RECORD:
        sprqb_start(type, value);
        if (!take_record(call, input, at, value))
            return false;
        if (type->user_offset)
            SPRQB_AT(void *, (char *)value + type->user_offset) = sprqb_user(call);
        return true;
    case SPRQB_HANDLE:
        return take_handle(call, input, at, value);
    case SPRQB_CALLBACK:
        return take_callback(call, input, at, value);
    default:
        return take_range(call, input, at, value);
    }
}

static bool take_field(TAKING, char *record) {
    const sprqb_field *field = at->field;
    void *value = record + field->offset;
    if (field->given_offset)
        SPRQB_AT(bool, record + field->given_offset) = true;
    if (field->count_offset)
        return take_items(call, input, at, value, (size_t *)(void *)(record + field->count_offset));
    if (field->pointed && !(value = SPRQB_AT(void *, value) = sprqb_scratch(call, field->type, 1)))
        return false;
    /* A record within another keeps its fields too, but a colour is one value. */
    if (field->type->kind == SPRQB_RECORD && field->type->plain && !field->type->initial)
        return take_record(call, input, at, value);
    return take_value(call, input, at, value);
}

/* Nothing never stands for content, lest a slip empty a file. */
static inline bool is_left_out(sprqb_call *call, sprqb_value input, const sprqb_field *field) {
    sprqb_kind kind = field->type->kind;
    return (field->optional || field->type->sized || kind == SPRQB_BOOL || kind == SPRQB_STRING) &&
           kind != SPRQB_CALLBACK && sprqb_is_nothing(call, input);
}

/* `field` is a constant, so the compiler keeps one branch of this. */
SPRQI_INLINE bool sprqb_take(sprqb_call *call, sprqb_value input, const sprqb_field *field,
                             void *value) {
    const sprqb_type *type = field->type;
    const sprqb_place at = {.field = field};
    if (is_left_out(call, input, field))
        sprqb_start(type, value);
    else if (!(type->kind == SPRQB_HANDLE ? take_handle(call, input, &at, value)
               : type->kind <= SPRQB_UNSIGNED && !field->holds
                   ? take_integer(call, input, &at, type, value)
                   : take_value(call, input, &at, value)))
        return false;
    if (type == &sprqb_string)
        call->notes.text = SPRQB_AT(const char *, value);
    if (type == &sprqb_int && !call->notes.text)
        call->notes.number = SPRQB_AT(int, value);
    return true;
}

static bool sprqb_update(sprqb_call *call, sprqb_value input, const sprqb_field *field,
                         void *record) {
    return is_left_out(call, input, field) ||
           take_record(call, input, &(sprqb_place){.field = field}, record);
}

static bool sprqb_take_array(sprqb_call *call, sprqb_value input, const sprqb_field *field,
                             void **items, size_t *count) {
    *items = NULL;
    *count = 0;
    return (field->optional && sprqb_is_nothing(call, input)) ||
           take_items(call, input, &(sprqb_place){.field = field}, items, count);
}

/* Takes the number of results that C is to give, and makes room for them. */
static bool sprqb_take_count(sprqb_call *call, sprqb_value input, const sprqb_type *type,
                             void **items, size_t *count) {
    static const sprqb_field field = {.name = "count", .type = &sprqb_size_t, .exact = true};
    return sprqb_take(call, input, &field, count) && (*items = sprqb_scratch(call, type, *count));
}

static bool sprqb_make_room(sprqb_call *call) {
    sprqb_found *found = &call->notes.found;
    *found->capacity = found->count > 256 ? found->count : 256;
    return (*found->items = sprqb_scratch(call, found->type, *found->capacity));
}

/* A callback that C gives a buffer answers with the bytes instead. C has their size if they fit. */
static bool is_for_script(const sprqb_field *parameter) {
    return parameter->type->kind != SPRQB_BUFFER;
}

static bool take_answer(sprqb_call *call, sprqb_value input, const sprqb_type *callback,
                        void *const *values) {
    const sprqb_place at = {.field = callback->fields};
    if (!at.field->type || sprqb_is_nothing(call, input))
        return true;
    if (callback->count < 2 || is_for_script(&callback->fields[1]))
        return take_value(call, input, &at, values[0]);
    sprq_buffer bytes, room = SPRQB_AT(sprq_buffer, values[1]);
    if (!take_memory(call, input, &at, false, &bytes))
        return false;
    if (bytes.size <= room.size)
        sprqb_store(at.field->type, values[0], (int64_t)bytes.size);
    if (bytes.size <= room.size && bytes.size > 0)
        memcpy(room.data, bytes.data, bytes.size);
    return true;
}

#endif
