/* The module sprq.core, which sprq.lua completes: SWIG's wrappers, callbacks and metatables. It has
 * its own entry, since SWIG's sets globals. */
#define SWIGEXPORT
#include "wrapper.c"

#include "lua/array.h"

typedef struct invocation {
    const sprqb_call *outer;
    const closure *user;
    const sprqb_type *type;
    void *const *values;
} invocation;

/* Its arguments are an invocation, the outer call's handle, and that call's anchor table. */
static int run_callback(lua_State *L) {
    const invocation *job = lua_touserdata(L, 1);
    sprqb_call state, *call = call_begin(&state, L, job->outer->name, 3);
    if (job->user->keeper) {
        lua_getuservalue(L, 2);
        lua_getfield(L, -1, job->user->key);
        lua_replace(L, 3);
    }
    push_keyed(L, 3, job->type);
    int function = lua_gettop(L);
    for (int i = 1; i < job->type->count; i++)
        if (job->type->fields[i].type->kind == SPRQB_HANDLE)
            lua_pushvalue(L, 2);
        else if (is_for_script(&job->type->fields[i]))
            push_field(call, &job->type->fields[i], job->values[i]);
    lua_call(L, lua_gettop(L) - function, 1);
    take_answer(call, function, job->type, job->values);
    return 0;
}

/* A callback runs in the coroutine that is calling the library. After an error, the rest of that
 * call's are skipped. No error may jump over C, and whatever allocates may run a finalizer that
 * raises one, so nothing is allocated outside lua_pcall. */
static bool sprqb_call_back(void *user, const sprqb_type *type, void *const *values) {
    const closure *own = user;
    sprqb_call *call = own->keeper ? own->keeper->call : own->call;
    lua_State *L = call->L;
    if (call->failed)
        return false;
    bool none = false, *in_callback = call->handle ? &call->handle->owner->in_callback : &none;
    bool nested = *in_callback;
    push_keyed(L, LUA_REGISTRYINDEX, &callback_mark);
    lua_pushlightuserdata(
        L, &(invocation){.outer = call, .user = own, .type = type, .values = values});
    lua_pushvalue(L, call->handle ? call->handle_index : 1);
    lua_pushvalue(L, call->arguments + SLOT_ANCHOR_TABLE);
    *in_callback = true;
    call->failed = lua_pcall(L, 3, 0, 0) != 0;
    *in_callback = nested;
    if (call->failed)
        lua_replace(L, call->arguments + SLOT_ERROR);
    return !call->failed;
}

/* Closes a handle. Only the collector destroys one that is borrowed, and it raises nothing. */
static int handle_end(lua_State *L, bool collected) {
    lua_settop(L, 1);
    sprqb_call state = unset_call(), *call = call_begin(&state, L, "sprq_close", 1);
    handle *self = call->handle = object_test(L, call->handle_index = 1, &handle_mark);
    if (!self)
        return refuse(call, 1, ARGUMENT("self", NULL), "a handle");
    if (!collected && self->owner->in_callback)
        call_fail(call, "not allowed in the handle's own callback");
    void *pointer = self->pointer;
    self->closed = true;
    if (pointer && self->owner == self && (collected || !self->borrowed)) {
        self->pointer = NULL;
        self->call = call;
        self->type->release(pointer);
    }
    return collected ? 0 : call_end(call);
}

static int handle_close(lua_State *L) {
    return handle_end(L, false);
}

static int handle_collect(lua_State *L) {
    return handle_end(L, true);
}

static int handle_to_string(lua_State *L) {
    const handle *self = lua_touserdata(L, 1);
    bool closed = self->closed || self->owner->closed;
    lua_pushfstring(L, closed ? "sprq.%s (closed)" : "sprq.%s (%p)", self->type->name,
                    self->pointer);
    return 1;
}

/* The __index of a record that has flips. They are not stored, so they cannot go stale. */
static int record_index(lua_State *L) {
    const sprqb_type *type = lua_touserdata(L, lua_upvalueindex(1));
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    for (int i = type->count; i < type->count + type->bit_count; i++) {
        const sprqb_field *flip = &type->fields[i], *word = type->fields;
        while (word->offset != flip->offset)
            word++;
        if (strcmp(name, flip->name) == 0) {
            lua_getfield(L, 1, word->name);
            lua_pushboolean(L, (lua_tointeger(L, -1) & flip->bit) != 0);
            return 1;
        }
    }
    return 0;
}

static void push_functions(lua_State *L, const luaL_Reg *functions) {
    for (lua_newtable(L); functions->name; functions++) {
        lua_pushcfunction(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

static void push_constants(lua_State *L, const sprqb_constant *constants, int count) {
    for (lua_newtable(L); count-- != 0 && constants->name; constants++) {
        push_integer(L, constants->value);
        lua_setfield(L, -2, constants->name);
    }
}

/* Pops an __index into a metatable that scripts cannot reach, in the registry under `key`. */
static void add_metatable(lua_State *L, const void *key, char *mark, const luaL_Reg *events) {
    push_functions(L, events);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pushlightuserdata(L, mark);
    lua_rawseti(L, -2, 1);
    lua_pushliteral(L, "sprq");
    lua_setfield(L, -2, "__metatable");
    set_keyed(L, LUA_REGISTRYINDEX, key);
}

/* Gives a list of three tables: functions, constants and enums, and each handle's methods. */
__attribute__((visibility("default"))) int luaopen_sprq_core(lua_State *L) {
    static const luaL_Reg handle_events[] = {
        {"__gc", handle_collect}, {"__close", handle_close}, {"__tostring", handle_to_string}, {0}};
    enum { MODULE = 1, FUNCTIONS, CONSTANTS, METHODS };
    lua_settop(L, 0);
    lua_newtable(L);
    push_functions(L, swig_SwigModule_methods);
    lua_pushcfunction(L, array_create);
    lua_setfield(L, FUNCTIONS, "array");
    push_constants(L, sprqb_constants, -1);
    lua_newtable(L);
    for (const sprqb_type *const *next = sprqb_types, *type; (type = *next); next++) {
        if (type->kind == SPRQB_ENUM) {
            push_constants(L, type->members, type->count);
            lua_setfield(L, CONSTANTS, type->name);
        } else if (type->kind == SPRQB_HANDLE) {
            push_functions(L, (const luaL_Reg[]){{"close", handle_close}, {0}});
            lua_pushvalue(L, -1);
            lua_setfield(L, METHODS, type->name);
            add_metatable(L, type, &handle_mark, handle_events);
        } else if (type->bit_count) {
            lua_newtable(L);
            lua_pushlightuserdata(L, (void *)type);
            lua_pushcclosure(L, record_index, 1);
            lua_setfield(L, -2, "__index");
            set_keyed(L, LUA_REGISTRYINDEX, type);
        }
    }
    push_functions(L, array_methods);
    lua_pushcclosure(L, array_index, 1);
    add_metatable(L, &array_mark, &array_mark, array_events);
    lua_pushcfunction(L, run_callback);
    set_keyed(L, LUA_REGISTRYINDEX, &callback_mark);
    for (int table = METHODS; table > MODULE; table--)
        lua_rawseti(L, MODULE, table - MODULE);
    return 1;
}
