/* Lua's side of take.h. Nothing is coerced, and tables are read raw. */
#ifndef SPRQB_LUA_TAKE_H
#define SPRQB_LUA_TAKE_H

#include "lua/give.h"

#include "../take.h"

#define PLACE(at) place_text(at, 1, (char[200]){0})

static const char *describe(lua_State *L, int index) {
    const handle *a_handle = object_test(L, index, &handle_mark);
    const array *an_array = object_test(L, index, &array_mark);
    return a_handle   ? lua_pushfstring(L, "a handle (%s)", a_handle->type->name)
           : an_array ? lua_pushfstring(L, "an array of %s", an_array->item->name)
           : lua_type(L, index) == LUA_TNUMBER ? lua_tostring(L, index)
           : lua_isnil(L, index) ? "nil"
                                 : lua_pushfstring(L, "a %s", luaL_typename(L, index));
}

static bool refuse(TAKING, const char *wanted) {
    call_fail(call, "%s must be %s, not %s", PLACE(at), wanted, describe(call->L, input));
}

static bool complain(sprqb_call *call, const sprqb_place *at, const char *fault) {
    call_fail(call, "%s%s", PLACE(at), fault);
}

static inline bool read_number(sprqb_call *call, int input, double *number) {
    *number = lua_tonumber(call->L, input);
    return lua_type(call->L, input) == LUA_TNUMBER;
}

static bool is_text(sprqb_call *call, int input) {
    return lua_type(call->L, input) == LUA_TSTRING;
}

static bool is_list(sprqb_call *call, int input) {
    return lua_istable(call->L, input);
}

static const char *read_text(TAKING, size_t *length) {
    if (!is_text(call, input))
        refuse(call, input, at, "a string");
    if (at->field->type->kind == SPRQB_STRING)
        call_anchor(call, input);
    return lua_tolstring(call->L, input, length);
}

static bool take_bool(TAKING, bool *value) {
    *value = lua_toboolean(call->L, input);
    return lua_isboolean(call->L, input) || refuse(call, input, at, "true or false");
}

/* Says whether every pattern of bits is a value of a plain type. */
static bool is_any_bytes(const sprqb_type *type) {
    bool any = type->kind <= SPRQB_FLOAT || (type->kind == SPRQB_RECORD && type->plain);
    for (int i = 0; any && i < type->count; i++)
        any = is_any_bytes(type->fields[i].type);
    return any;
}

static bool take_memory(TAKING, bool writable, sprq_buffer *memory) {
    const array *given = array_test(call, input);
    if (given && (!writable || given->item->kind <= SPRQB_FLOAT))
        *memory = (sprq_buffer){given->data, given->count * given->item->size};
    else if (!writable && is_text(call, input))
        memory->data = (void *)lua_tolstring(call->L, input, &memory->size);
    else
        refuse(call, input, at, writable ? "a buffer" : "a string or a buffer");
    call_anchor(call, input);
    return true;
}

static void take_list(TAKING, void **items, size_t *count) {
    lua_State *L = call->L;
    const sprqb_type *type = at->field->type;
    int top = lua_gettop(L);
    *count = lua_rawlen(L, input);
    lua_rawgeti(L, input, 0);
    if (!lua_isnil(L, -1) || (*count == 0 && lua_next(L, input)))
        complain(call, at, " must be a list, numbered from 1");
    lua_settop(L, top);
    *items = sprqb_scratch(call, type, *count);
    for (sprqb_place item = {.outer = at, .field = at->field, .item = 1}; item.item <= *count;
         item.item++) {
        lua_rawgeti(L, input, (int)item.item);
        take_value(call, top + 1, &item, (char *)*items + (item.item - 1) * type->size);
        lua_settop(L, top);
    }
    call->took_list |= !at->outer && type->kind == SPRQB_RECORD;
    if (!at->outer && at->field->writable) {
        call->changed_index = input;
        call->changed = (array){.item = type, .data = *items, .count = *count};
    }
}

static int compare_named_values(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A table of values by name, as results give them. Sorting them makes every run alike. */
static void take_named_values(TAKING, void **items, size_t *count) {
    lua_State *L = call->L;
    const sprqb_type *type = at->field->type;
    int top = lua_gettop(L);
    for (*count = 0, lua_pushnil(L); lua_next(L, input); lua_settop(L, top + 1))
        ++*count;
    char *item = *items = sprqb_scratch(call, type, *count);
    for (lua_pushnil(L); lua_next(L, input); lua_settop(L, top + 1), item += type->size) {
        if (lua_type(L, top + 1) != LUA_TSTRING)
            complain(call, at, " must be a list, or a table of values by name");
        for (int i = 0; i < 2; i++)
            take_value(call, top + 1 + i, &(sprqb_place){.outer = at, .field = &type->fields[i]},
                       item + type->fields[i].offset);
    }
    if (*count > 1)
        qsort(*items, *count, type->size, compare_named_values);
}

/* A list is copied. An array is shared, and so is a string of items that C only reads. */
static bool take_items(TAKING, void **items, size_t *count) {
    const sprqb_type *type = at->field->type;
    const array *given = array_test(call, input);
    if (sprqb_is_named_value(type) && lua_istable(call->L, input) &&
        lua_rawlen(call->L, input) == 0) {
        take_named_values(call, input, at, items, count);
        return true;
    }
    if (is_list(call, input)) {
        take_list(call, input, at, items, count);
        return true;
    }
    if (given ? given->item != type
              : !is_text(call, input) || at->field->writable || !is_any_bytes(type))
        refuse(call, input, at, lua_pushfstring(call->L, "a list or array of %s", type->name));
    sprq_buffer memory;
    take_memory(call, input, at, false, &memory);
    if (memory.size % type->size != 0)
        call_fail(call, "%s has %zu bytes, which is not a whole number of %s", PLACE(at),
                  memory.size, type->name);
    *items = memory.data;
    *count = memory.size / type->size;
    return true;
}

/* C fills an array in place, which spares a table for each result. */
static bool sprqb_take_room(sprqb_call *call, int input, const sprqb_type *type, void **items,
                            size_t *count) {
    if (!array_test(call, input))
        return sprqb_take_count(call, input, type, items, count);
    call->filled_index = input;
    const sprqb_field field = {.name = "count", .type = type, .writable = true};
    return sprqb_take_array(call, input, &field, items, count);
}

static bool take_hex_colour(TAKING, uint8_t *channels) {
    size_t length;
    const char *text = lua_tolstring(call->L, input, &length);
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        call_fail(call, "%s must be #rrggbb or #rrggbbaa, not \"%.80s\"", PLACE(at), text);
    for (text++; *text; text += 2)
        *channels++ = (uint8_t)strtoul((char[]){text[0], text[1], 0}, NULL, 16);
    return true;
}

/* The field that a key names or numbers. */
static const sprqb_field *take_key(TAKING) {
    const sprqb_type *type = at->field->type;
    int count = type->count + type->bit_count, row;
    double number;
    if (is_text(call, input)) {
        const char *name = lua_tostring(call->L, input);
        for (const sprqb_field *field = type->fields; field < type->fields + count; field++)
            if (name[0] == field->name[0] && strcmp(name, field->name) == 0)
                return field;
        sprq_error error;
        sprqi_names fields = {
            .rows = type->fields, .count = (size_t)count, .row_size = sizeof *type->fields};
        if (sprqi_name_find(fields, "field", name, &row, &error) != SPRQ_OK)
            call_fail(call, "%s: %s", PLACE(at), error.message);
    } else if (read_number(call, input, &number) && type->plain && number >= 1 &&
               number <= type->count && number == (int)number) {
        return &type->fields[(int)number - 1];
    }
    call_fail(call, "%s has a key that is not a field: %s", PLACE(at), describe(call->L, input));
}

static bool take_record(TAKING, void *record) {
    lua_State *L = call->L;
    if (at->field->type == &sprqb_sprq_rgba && is_text(call, input))
        return take_hex_colour(call, input, at, record);
    if (!is_list(call, input))
        refuse(call, input, at, "a table");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    /* Flips are applied last, so as to win over the word that holds them. */
    const sprqb_field *flip = NULL;
    uint32_t bits[2] = {0, 0}; /* to clear and to set */
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, input); lua_settop(L, key)) {
        sprqb_place inner = {.outer = at, .field = take_key(call, key, at)};
        bool set;
        if (!inner.field->bit)
            take_field(call, key + 1, &inner, record);
        else if (take_bool(call, key + 1, &inner, &set))
            bits[set] |= (flip = inner.field)->bit;
    }
    void *word = flip ? (char *)record + flip->offset : NULL;
    if (word)
        sprqb_store(flip->type, word, (sprqb_load(flip->type, word) & ~bits[0]) | bits[1]);
    return true;
}

static inline bool take_handle(TAKING, void **pointer) {
    handle *given = object_test(call->L, input, &handle_mark);
    if (!given || given->type != at->field->type)
        refuse(call, input, at, lua_pushfstring(call->L, "a handle (%s)", at->field->type->name));
    if (given->closed || given->owner->closed)
        complain(call, at, " is closed");
    if (call->handle || at->outer) {
        given->owner->borrowed = true;
        call_anchor(call, input);
    } else {
        call->handle = given;
        call->handle_index = input;
    }
    *pointer = given->pointer;
    return true;
}

static bool take_callback(TAKING, void *value) {
    const sprqb_type *type = at->field->type;
    sprqb_start(type, value);
    if (!lua_isfunction(call->L, input))
        return lua_isnil(call->L, input) || refuse(call, input, at, "a function");
    memcpy(value, type->initial, type->size);
    if (!call->closure) {
        call->closure = sprqb_scratch(call, &sprqb_uint8_t, sizeof(closure));
        call->closure->call = call;
    }
    lua_pushvalue(call->L, input);
    set_keyed(call->L, call_anchor_table(call), type);
    return true;
}

#endif
