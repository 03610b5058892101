/* Handles, and what they keep alive. */

static void handle_give(sprqb_call *call, const sprqb_type *type, void *pointer, bool owned) {
    lua_State *L = call->L;
    if (!pointer) {
        lua_pushnil(L);
        return;
    }
    handle *made = lua_newuserdata(L, sizeof *made);
    *made = (handle){.type = type, .pointer = pointer, .owner = owned ? made : call->handle->owner};
    registry_push(L, type);
    lua_setmetatable(L, -2);
    if (owned) {
        lua_createtable(L, 1, 0);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, 1); /* so that the handles it lends keep it alive */
        call->handle = made;
        call->handle_index = lua_gettop(L) - 1;
    } else {
        lua_getuservalue(L, call->handle_index);
    }
    lua_setuservalue(L, -2);
}

static void *handle_take(sprqb_call *call, int index, const place *at, const sprqb_type *type) {
    handle *given = object_test(call->L, index, &handle_mark);
    if (!given || given->type != type)
        call_refuse(call, index, at,
                    lua_pushfstring(call->L, "a handle (%s)", short_name(type->name)));
    if (given->closed || given->owner->closed)
        call_fail(call, "%s is closed", place_push(call->L, at));
    if (call->handle || at->outer) {
        given->owner->borrowed = true;
        call_anchor_index(call, index);
    } else {
        call->handle = given;
        call->handle_index = index;
    }
    return given->pointer;
}

/* Gives the call's arguments and anchors to its handle, in place of those that it replaces. */
static void handle_keep(sprqb_call *call) {
    lua_State *L = call->L;
    int kept = call_anchor_table(call);
    for (int index = 1; index <= call->arguments + SLOT_LAST; index++)
        if (index != kept && !lua_istable(L, index)) {
            lua_pushvalue(L, index);
            lua_rawseti(L, kept, -index);
        }
    lua_getuservalue(L, call->handle_index);
    const char *which = lua_type(L, 2) == LUA_TSTRING
                            ? lua_pushfstring(L, "%s", lua_tostring(L, 2))
                            : lua_pushfstring(L, "%d", (int)lua_tonumber(L, 2));
    const char *key = lua_pushfstring(L, "%s %d %s", call->name, (int)call->input.size, which);
    lua_pushvalue(L, -1);
    lua_rawseti(L, kept, 0);
    lua_pushvalue(L, kept);
    lua_rawset(L, -4);
    lua_pop(L, 2);
    if (call->closure)
        *call->closure = (closure){.keeper = call->handle->owner, .key = key};
}

static handle *handle_begin(sprqb_call *call, lua_State *L) {
    lua_settop(L, 1);
    call_begin(call, L, "close", 1);
    call->handle = object_test(L, 1, &handle_mark);
    call->handle_index = 1;
    if (!call->handle)
        call_refuse(call, 1, &(place){.name = "self"}, "a handle");
    return call->handle;
}

static void handle_destroy(sprqb_call *call) {
    handle *dying = call->handle;
    void *pointer = dying->pointer;
    dying->closed = true;
    dying->pointer = NULL;
    dying->call = call;
    if (pointer && dying->owner == dying)
        dying->type->release(pointer);
}

static int handle_close(lua_State *L) {
    sprqb_call call = {0};
    handle *closing = handle_begin(&call, L);
    if (closing->owner->in_callback)
        call_fail(&call, "not allowed in the handle's own callback");
    closing->closed = true;
    if (!closing->borrowed)
        handle_destroy(&call);
    return call_end(&call);
}

static int handle_collect(lua_State *L) {
    sprqb_call call = {0};
    handle_begin(&call, L);
    handle_destroy(&call);
    return 0;
}

static int handle_to_string(lua_State *L) {
    sprqb_call call = {0};
    const handle *shown = handle_begin(&call, L);
    const char *name = short_name(shown->type->name);
    if (shown->closed || shown->owner->closed)
        lua_pushfstring(L, "sprq.%s (closed)", name);
    else
        lua_pushfstring(L, "sprq.%s (%p)", name, shown->pointer);
    return 1;
}
