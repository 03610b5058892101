/* The methods of arrays. An array never moves or changes size, so C may keep it. */
#ifndef SPRQB_LUA_ARRAY_H
#define SPRQB_LUA_ARRAY_H

#define ARGUMENT(label, of) (&(sprqb_place){.field = &(sprqb_field){.name = label, .type = of}})

/* Begins a method, with the variables `call` and `self`. */
#define METHOD(name, arguments)                                                                    \
    sprqb_call state, *call = call_begin(&state, L, name, arguments);                              \
    array *self = array_test(call, 1);                                                             \
    if (!self)                                                                                     \
    return refuse(call, 1, ARGUMENT("self", NULL), "a buffer")

static size_t take_up_to(sprqb_call *call, int input, const char *name, int64_t most) {
    int64_t number;
    take_between(call, input, &(sprqb_place){.field = &(sprqb_field){.name = name, .exact = true}},
                 0, most, &number);
    return (size_t)number;
}

/* The items that arguments 2 and 3 pick: by default from the first, and as far as the last. */
static array array_range(sprqb_call *call, array range) {
    size_t first = lua_isnil(call->L, 2) ? 0 : take_up_to(call, 2, "first", (int64_t)range.count);
    range.data += first * range.item->size;
    range.count -= first;
    if (!lua_isnil(call->L, 3))
        range.count = take_up_to(call, 3, "count", (int64_t)range.count);
    return range;
}

static char *array_item(sprqb_call *call, const array *self) {
    return self->data + take_up_to(call, 2, "index", (int64_t)self->count - 1) * self->item->size;
}

static void array_fill_from_first(const array *self) {
    size_t total = self->count * self->item->size;
    for (size_t done = self->item->size; done < total; done *= 2)
        memcpy(self->data + done, self->data, done < total - done ? done : total - done);
}

/* sprq.array(type, count or content) */
static int array_create(lua_State *L) {
    sprqb_call state, *call = call_begin(&state, L, "array", 2);
    const char *name;
    take_string(call, 1, ARGUMENT("type", &sprqb_string), &name);
    const sprqb_type *const *type = sprqb_types;
    const char *c_name = lua_pushfstring(L, "%s_t", name);
    while (*type &&
           !((*type)->plain && (!strcmp((*type)->name, name) || !strcmp((*type)->name, c_name))))
        type++;
    if (!*type)
        call_fail(call, "\"%.80s\" is not a type of number or a record without pointers", name);
    void *items = NULL;
    size_t count;
    if (lua_type(L, 2) == LUA_TNUMBER)
        count = take_up_to(call, 2, "count", 1 << 30);
    else
        take_items(call, 2, ARGUMENT("content", *type), &items, &count);
    array *made = array_push(call, *type, count, items);
    if (!items && count > 0 && (*type)->initial && *type != &sprqb_sprq_rgba) {
        sprqb_start(*type, made->data);
        array_fill_from_first(made);
    }
    return 1;
}

static int array_get(lua_State *L) {
    METHOD("array:get", 2);
    push_value(call, self->item, array_item(call, self));
    return 1;
}

static int array_set(lua_State *L) {
    METHOD("array:set", 3);
    bool some_fields = self->item->kind == SPRQB_RECORD && self->item != &sprqb_sprq_rgba;
    (some_fields ? take_record : take_value)(call, 3, ARGUMENT("value", self->item),
                                             array_item(call, self));
    return 0;
}

/* A record would be a copy, and `array[0].x = 1` would be lost without a word. */
static int array_index(lua_State *L) {
    if (lua_type(L, 2) == LUA_TSTRING) {
        lua_rawget(L, lua_upvalueindex(1));
        return 1;
    }
    const array *self = object_test(L, 1, &array_mark);
    if (self && self->item->kind == SPRQB_RECORD)
        return luaL_error(L, "sprq.array: use get and set on an array of records, from 0");
    return array_get(L);
}

static int array_length(lua_State *L) {
    METHOD("array", 2);
    push_integer(L, (int64_t)self->count);
    return 1;
}

static int array_slice(lua_State *L) {
    METHOD("array:slice", 3);
    array_push_view(call, 1, array_range(call, *self));
    return 1;
}

static int array_read(lua_State *L) {
    METHOD("array:read", 3);
    array range = array_range(call, *self);
    lua_pushlstring(L, range.data, range.count * range.item->size);
    return 1;
}

static int array_write(lua_State *L) {
    METHOD("array:write", 3);
    void *items;
    size_t count, first = take_up_to(call, 2, "first", (int64_t)self->count);
    take_items(call, 3, ARGUMENT("content", self->item), &items, &count);
    if (count > self->count - first)
        call_fail(call, "%zu items from %zu do not fit in %zu", count, first, self->count);
    memmove(self->data + first * self->item->size, items, count * self->item->size);
    return 0;
}

static int array_fill(lua_State *L) {
    METHOD("array:fill", 2);
    void *value = sprqb_scratch(call, self->item, 1);
    take_value(call, 2, ARGUMENT("value", self->item), value);
    memcpy(self->data, value, self->count ? self->item->size : 0);
    array_fill_from_first(self);
    return 0;
}

static int array_pointer(lua_State *L) {
    METHOD("array:pointer", 1);
    lua_pushlightuserdata(L, self->data);
    return 1;
}

static int array_to_string(lua_State *L) {
    METHOD("array", 1);
    lua_pushfstring(L, "sprq.array of %d %s", (int)self->count, self->item->name);
    return 1;
}

static const luaL_Reg array_events[] = {
    {"__newindex", array_set}, {"__len", array_length}, {"__tostring", array_to_string}, {0}};
static const luaL_Reg array_methods[] = {{"get", array_get},         {"set", array_set},
                                         {"read", array_read},       {"write", array_write},
                                         {"slice", array_slice},     {"fill", array_fill},
                                         {"pointer", array_pointer}, {0}};

#endif
