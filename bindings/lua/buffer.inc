/* Arrays of bytes, numbers or plain records. They never move or change size, so C may keep them. */

/* Memory starts on a cache line, for the vector code, unless the padding would hide an overrun. */
#ifdef __SANITIZE_ADDRESS__
enum { ALIGNMENT = 1 };
#else
enum { ALIGNMENT = 64 };
#endif

static buffer *buffer_push(lua_State *L, size_t bytes) {
    buffer *array = lua_newuserdata(L, sizeof *array + bytes);
    registry_push(L, &buffer_mark);
    lua_setmetatable(L, -2);
    return array;
}

static buffer *buffer_new(sprqb_call *call, const sprqb_type *item, size_t count) {
    if (count > MAX_BYTES / item->size)
        call_fail(call, "%zu of %s are more than the limit of 1 GiB", count,
                  short_name(item->name));
    buffer *array = buffer_push(call->L, count * item->size + ALIGNMENT - 1);
    uint8_t *data = (uint8_t *)(array + 1);
    *array = (buffer){item, data + -(uintptr_t)data % ALIGNMENT, count, NULL};
    memset(array->data, 0, count * item->size);
    return array;
}

static void buffer_view(lua_State *L, int parent, buffer view) {
    *buffer_push(L, 0) = view;
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, parent);
    lua_rawseti(L, -2, 1);
    lua_setuservalue(L, -2);
}

static buffer *buffer_test(sprqb_call *call, int index) {
    buffer *array = object_test(call->L, index, &buffer_mark);
    if (array && array->owner && !array->owner->pointer) /* brought back by a finalizer */
        call_fail(call, "the buffer's handle has been collected");
    return array;
}

static buffer *buffer_begin(sprqb_call *call, lua_State *L, const char *name, int arguments) {
    call_begin(call, L, name, arguments);
    buffer *array = buffer_test(call, 1);
    if (!array)
        call_refuse(call, 1, &(place){.name = "self"}, "a buffer");
    return array;
}

/* The items that arguments 2 and 3 pick: by default from the first, and as far as the last. */
static buffer buffer_range(sprqb_call *call, buffer range) {
    size_t first = 0;
    if (!lua_isnil(call->L, 2))
        first = (size_t)take_between(call, 2, &(place){.name = "first"}, 0, (int64_t)range.count);
    range.data += first * range.item->size;
    range.count -= first;
    if (!lua_isnil(call->L, 3))
        range.count =
            (size_t)take_between(call, 3, &(place){.name = "count"}, 0, (int64_t)range.count);
    return range;
}

static uint8_t *buffer_item(sprqb_call *call, const buffer *array) {
    int64_t index = take_between(call, 2, &(place){.name = "index"}, 0, (int64_t)array->count - 1);
    return array->data + (size_t)index * array->item->size;
}

static const sprqb_type *buffer_item_type(sprqb_call *call, const char *name) {
    for (const sprqb_type *const *type = sprqb_types; *type; type++) {
        const char *known = short_name((*type)->name);
        size_t length = strlen(name);
        if ((*type)->plain && strncmp(name, known, length) == 0 &&
            (!known[length] || strcmp(known + length, "_t") == 0))
            return *type;
    }
    call_fail(call, "\"%.80s\" is not a type of number or a record without pointers", name);
}

/* sprq.array(type, count or content) */
static int buffer_create(lua_State *L) {
    sprqb_call call = {0};
    call_begin(&call, L, "array", 2);
    const sprqb_type *item = buffer_item_type(&call, take_text(&call, 1, &(place){.name = "type"}));
    if (lua_type(L, 2) == LUA_TNUMBER) {
        buffer_new(&call, item,
                   (size_t)take_between(&call, 2, &(place){.name = "count"}, 0, MAX_BYTES));
    } else {
        size_t count;
        const void *items = take_items(&call, 2, &(place){.name = "content"}, item, false, &count);
        memcpy(buffer_new(&call, item, count)->data, items, count * item->size);
    }
    return 1;
}

static int buffer_get(lua_State *L) {
    sprqb_call call = {0};
    const buffer *array = buffer_begin(&call, L, "array:get", 2);
    give(&call, array->item, buffer_item(&call, array));
    return 1;
}

static int buffer_set(lua_State *L) {
    sprqb_call call = {0};
    const buffer *array = buffer_begin(&call, L, "array:set", 3);
    bool some_fields = array->item->kind == SPRQB_RECORD && lua_istable(L, 3);
    const place at = {.name = "value"};
    if (some_fields && array->item != &sprqb_sprq_rgba)
        take_fields(&call, 3, &at, array->item, buffer_item(&call, array));
    else
        take(&call, 3, &at, array->item, buffer_item(&call, array));
    return 0;
}

/* A record would be a copy, and `array[0].x = 1` would be lost without a word. */
static int buffer_index(lua_State *L) {
    if (lua_type(L, 2) == LUA_TSTRING) {
        lua_rawget(L, lua_upvalueindex(1));
        return 1;
    }
    const buffer *array = object_test(L, 1, &buffer_mark);
    if (array && array->item->kind == SPRQB_RECORD)
        return luaL_error(L, "sprq.array: use get and set on an array of records");
    return buffer_get(L);
}

static int buffer_length(lua_State *L) {
    sprqb_call call = {0};
    give_integer(L, (int64_t)buffer_begin(&call, L, "array", 2)->count);
    return 1;
}

static int buffer_slice(lua_State *L) {
    sprqb_call call = {0};
    buffer_view(L, 1, buffer_range(&call, *buffer_begin(&call, L, "array:slice", 3)));
    return 1;
}

static int buffer_read(lua_State *L) {
    sprqb_call call = {0};
    buffer range = buffer_range(&call, *buffer_begin(&call, L, "array:read", 3));
    give_bytes(L, range.data, range.count * range.item->size);
    return 1;
}

static int buffer_write(lua_State *L) {
    sprqb_call call = {0};
    const buffer *array = buffer_begin(&call, L, "array:write", 3);
    size_t count, size = array->item->size;
    const void *items =
        take_items(&call, 3, &(place){.name = "content"}, array->item, false, &count);
    int64_t first = take_between(&call, 2, &(place){.name = "first"}, 0, (int64_t)array->count);
    if (count > array->count - (size_t)first)
        call_fail(&call, "%zu items from %d do not fit in %zu", count, (int)first, array->count);
    memmove(array->data + (size_t)first * size, items, count * size);
    return 0;
}

static int buffer_fill(lua_State *L) {
    sprqb_call call = {0};
    const buffer *array = buffer_begin(&call, L, "array:fill", 2);
    size_t total = array->count * array->item->size;
    void *value = sprqb_scratch(&call, array->item, 1);
    take(&call, 2, &(place){.name = "value"}, array->item, value);
    memcpy(array->data, value, total ? array->item->size : 0);
    for (size_t done = array->item->size; done < total; done *= 2)
        memcpy(array->data + done, array->data, done < total - done ? done : total - done);
    return 0;
}

static int buffer_pointer(lua_State *L) {
    sprqb_call call = {0};
    lua_pushlightuserdata(L, buffer_begin(&call, L, "array:pointer", 1)->data);
    return 1;
}

static int buffer_to_string(lua_State *L) {
    sprqb_call call = {0};
    const buffer *array = buffer_begin(&call, L, "array", 1);
    lua_pushfstring(L, "sprq.array of %d %s", (int)array->count, short_name(array->item->name));
    return 1;
}
