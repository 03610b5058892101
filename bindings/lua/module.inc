/* The table that `require "sprq.core"` returns. */

/* In a build without libsprq-io: the names of its functions, with spaces between. */
#ifndef SPRQ_LUA_MISSING
#define SPRQ_LUA_MISSING ""
#endif

static void module_set_functions(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_pushcfunction(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

/* Pushes a metatable that scripts cannot reach, and puts it in the registry under `key`. */
static void module_metatable(lua_State *L, const void *key, char *mark, const luaL_Reg *events) {
    lua_newtable(L);
    module_set_functions(L, events);
    lua_pushlightuserdata(L, mark);
    lua_rawseti(L, -2, 1);
    lua_pushliteral(L, "sprq");
    lua_setfield(L, -2, "__metatable");
    lua_pushlightuserdata(L, (void *)key);
    lua_pushvalue(L, -2);
    lua_rawset(L, LUA_REGISTRYINDEX);
}

static void module_open_buffers(lua_State *L) {
    static const luaL_Reg events[] = {{"__newindex", buffer_set},
                                      {"__len", buffer_length},
                                      {"__tostring", buffer_to_string},
                                      {0}};
    static const luaL_Reg methods[] = {{"get", buffer_get},         {"set", buffer_set},
                                       {"read", buffer_read},       {"write", buffer_write},
                                       {"slice", buffer_slice},     {"fill", buffer_fill},
                                       {"pointer", buffer_pointer}, {0}};
    module_metatable(L, &buffer_mark, &buffer_mark, events);
    lua_newtable(L);
    module_set_functions(L, methods);
    lua_pushcclosure(L, buffer_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

/* Pushes the table of a handle's methods, for sprq.lua to fill. */
static void module_open_handle(lua_State *L, const sprqb_type *type) {
    static const luaL_Reg events[] = {
        {"__gc", handle_collect}, {"__close", handle_close}, {"__tostring", handle_to_string}, {0}};
    static const luaL_Reg methods[] = {{"close", handle_close}, {0}};
    lua_newtable(L);
    module_set_functions(L, methods);
    module_metatable(L, type, &handle_mark, events);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

static void module_open_enum(lua_State *L, const sprqb_type *type) {
    lua_newtable(L);
    for (int i = 0; i < type->count; i++) {
        give_integer(L, type->members[i].value);
        lua_setfield(L, -2, type->members[i].name);
    }
}

static void module_open_types(lua_State *L, sprqb_kind kind,
                              void (*open)(lua_State *, const sprqb_type *)) {
    for (const sprqb_type *const *type = sprqb_types; *type; type++)
        if ((*type)->kind == kind) {
            open(L, *type);
            lua_setfield(L, -2, short_name((*type)->name));
        }
}

/* Pushes {api = functions, constants and enums; methods = a table for each handle; missing}. */
static void module_open(lua_State *L, const luaL_Reg *functions) {
    lua_pushlightuserdata(L, &callback_mark);
    lua_pushcfunction(L, callback_protected);
    lua_rawset(L, LUA_REGISTRYINDEX);
    module_open_buffers(L);
    lua_newtable(L);

    lua_newtable(L);
    module_set_functions(L, functions);
    module_set_functions(L, (const luaL_Reg[]){{"array", buffer_create}, {0}});
    module_open_types(L, SPRQB_ENUM, module_open_enum);
    for (const sprqb_constant *constant = sprqb_constants; constant->name; constant++) {
        give_integer(L, constant->value);
        lua_setfield(L, -2, constant->name);
    }
    lua_setfield(L, -2, "api");

    lua_newtable(L);
    module_open_types(L, SPRQB_HANDLE, module_open_handle);
    lua_setfield(L, -2, "methods");

    lua_pushliteral(L, SPRQ_LUA_MISSING);
    lua_setfield(L, -2, "missing");
}
