/* One call from Lua: its stack, its anchors and its errors. */

static const char *short_name(const char *name) {
    return strncmp(name, "sprq_", 5) == 0 ? name + 5 : name;
}

static _Noreturn void call_fail(const sprqb_call *call, const char *format, ...) {
    char message[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(call->L, "sprq.%s: %s", short_name(call->name), message);
    abort();
}

/* Pushes such as "sprites[3].x". */
static const char *place_push(lua_State *L, const place *at) {
    if (!at->outer)
        return lua_pushfstring(L, "%s", at->name);
    const char *outer = place_push(L, at->outer);
    return at->name ? lua_pushfstring(L, "%s.%s", outer, at->name)
                    : lua_pushfstring(L, "%s[%d]", outer, (int)at->item);
}

/* The object at `index`, if its metatable has that mark. */
static void *object_test(lua_State *L, int index, const char *mark) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
        return NULL;
    lua_rawgeti(L, -1, 1);
    bool ours = lua_touserdata(L, -1) == mark;
    lua_pop(L, 2);
    return ours ? lua_touserdata(L, index) : NULL;
}

static void registry_push(lua_State *L, const void *key) {
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, LUA_REGISTRYINDEX);
}

static const char *value_describe(lua_State *L, int index) {
    const handle *a_handle = object_test(L, index, &handle_mark);
    const buffer *a_buffer = object_test(L, index, &buffer_mark);
    if (a_handle)
        return lua_pushfstring(L, "a handle (%s)", short_name(a_handle->type->name));
    if (a_buffer)
        return lua_pushfstring(L, "an array of %s", short_name(a_buffer->item->name));
    if (lua_type(L, index) == LUA_TNUMBER)
        return lua_tostring(L, index);
    return lua_isnil(L, index) ? "nil" : lua_pushfstring(L, "a %s", luaL_typename(L, index));
}

static _Noreturn void call_refuse(const sprqb_call *call, int index, const place *at,
                                  const char *wanted) {
    const char *given = value_describe(call->L, index);
    call_fail(call, "%s must be %s, not %s", place_push(call->L, at), wanted, given);
}

static void call_begin(sprqb_call *call, lua_State *L, const char *name, int arguments) {
    call->L = L;
    call->name = name;
    call->arguments = arguments;
    if (lua_gettop(L) > arguments)
        call_fail(call, "too many arguments: it takes %d, not %d", arguments, lua_gettop(L));
    lua_settop(L, arguments + SLOT_LAST);
}

/* The stack index of the anchor table, which is made on first use. */
static int call_anchor_table(sprqb_call *call) {
    int table = call->arguments + SLOT_ANCHOR_TABLE;
    if (lua_isnil(call->L, table)) {
        lua_newtable(call->L);
        lua_replace(call->L, table);
    }
    return table;
}

/* Pops a value, and keeps it until the call ends. */
static void call_anchor(sprqb_call *call) {
    int slot = SLOT_ANCHORS + call->anchors++;
    if (slot <= SLOT_LAST)
        lua_replace(call->L, call->arguments + slot);
    else
        lua_rawseti(call->L, call_anchor_table(call), call->anchors);
}

static void call_anchor_index(sprqb_call *call, int index) {
    if (index > call->arguments) {
        lua_pushvalue(call->L, index);
        call_anchor(call);
    }
}

static void *sprqb_scratch(sprqb_call *call, const sprqb_type *type, size_t count) {
    void *items = buffer_new(call, type, count)->data;
    call_anchor(call);
    return items;
}

static bool sprqb_enter(sprqb_call *call, const char *name, int flags) {
    (void)name;
    call->flags = flags;
    if ((flags & SPRQB_DRAWS) && call->constant_pixels)
        call_fail(call, "the image's pixels must be a buffer to draw in, not a string");
    if (!call->handle)
        return true;
    handle *owner = call->handle->owner;
    if (owner->closed) /* by a finalizer, while later arguments were read */
        call_fail(call, "the handle is closed");
    if (!owner->in_callback)
        owner->call = call;
    else if (!(owner->call->flags & SPRQB_REENTRANT) || (flags & SPRQB_DRAWS))
        call_fail(call, "not allowed in a callback of sprq.%s", short_name(owner->call->name));
    return true;
}

#define sprqb_leave(call) true
#define sprqb_abandon(call) (void)(call)

static void call_raise_callback_error(const sprqb_call *call) {
    if (call->failed) {
        lua_pushvalue(call->L, call->arguments + SLOT_ERROR);
        lua_error(call->L);
    }
}

static void sprqb_raise(sprqb_call *call, const sprq_error *error) {
    call_raise_callback_error(call);
    call_fail(call, "%s error: %s", sprq_status_name(error->status), error->message);
}
