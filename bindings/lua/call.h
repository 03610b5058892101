/* One call from Lua: its stack, its anchors and its errors.
 *
 * All memory that a call needs belongs to Lua, so an error is raised on the spot, and nothing here
 * returns false. Only a callback's error waits, for C to return.
 */
#ifndef SPRQB_LUA_CALL_H
#define SPRQB_LUA_CALL_H

#include <stdarg.h>

#if LUA_VERSION_NUM == 501
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

/* The stack above a call's arguments. Anchors keep what C points to from being collected, whatever
 * a callback does to the tables that it came from. The first few need no table. */
enum { SLOT_ERROR = 1, SLOT_ANCHOR_TABLE, SLOT_ANCHORS, SLOT_LAST = SLOT_ANCHORS + 2 };

typedef int sprqb_value; /* an index of the stack */
typedef struct sprqb_call sprqb_call;

/* Its user value is a table of what it keeps alive, which it shares with the handles it lends. */
typedef struct handle {
    const sprqb_type *type;
    void *pointer;
    struct handle *owner; /* itself, unless another handle lent it */
    sprqb_call *call;     /* the last to be given it, which is where its callbacks run */
    bool closed, in_callback;
    bool borrowed; /* something points into it, so only the collector may destroy it */
} handle;

/* An array of plain items: its own, or part of what its user value keeps alive. */
typedef struct array {
    const sprqb_type *item;
    char *data;
    size_t count;
    const handle *owner; /* if the memory is a handle's */
} array;

/* The `user` of a call's callbacks. The functions are in its anchor table, under their types. */
typedef struct closure {
    sprqb_call *call;
    handle *keeper;  /* once that call is over: the handle that has its anchor table, */
    const char *key; /* and under which key */
} closure;

struct sprqb_call {
    lua_State *L;
    const char *name;
    int arguments, anchors, results;
    handle *handle; /* the first argument that is one, or the result that is */
    int handle_index;
    closure *closure;
    bool failed;
    bool took_list;    /* of records, so it gives one too */
    int changed_index; /* of a list whose items C changes in `changed` */
    array changed;
    int filled_index; /* of an array that was given for a FILLED parameter */
    sprqb_notes notes;
};

/* Their addresses are keys of the registry, and the first two mark our metatables. */
static char handle_mark, array_mark, callback_mark;

static _Noreturn void call_fail(const sprqb_call *call, const char *format, ...) {
    char message[1400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(call->L, "sprq.%s: %s", call->name + 5 * !strncmp(call->name, "sprq_", 5), message);
    abort();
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

/* Pushes what a table holds under an address. */
static void push_keyed(lua_State *L, int table, const void *key) {
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, table);
}

/* Pops a value into a table, under an address. */
static void set_keyed(lua_State *L, int table, const void *key) {
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, table);
}

/* call_begin fills it in, since zeroing all of it takes a slow string instruction. */
SPRQI_INLINE sprqb_call unset_call(void) {
    sprqb_call call;
    call.notes.flags = 0;
    return call;
}

/* Arguments that are left out become nil. */
SPRQI_INLINE sprqb_call *call_begin(sprqb_call *call, lua_State *L, const char *name, int count) {
    call->L = L;
    call->name = name;
    call->arguments = count;
    call->anchors = call->results = call->changed_index = call->filled_index = call->notes.number =
        0;
    call->handle = NULL;
    call->closure = NULL;
    call->failed = call->took_list = false;
    call->notes.text = NULL;
    call->notes.input = (sprq_bytes){NULL, 0};
    if (lua_gettop(L) > count)
        call_fail(call, "too many arguments: it takes %d, not %d", count, lua_gettop(L));
    lua_settop(L, count + SLOT_LAST);
    return call;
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

/* Keeps a value until the call ends. */
static void call_anchor(sprqb_call *call, int index) {
    if (index > 0 && index <= call->arguments)
        return;
    int slot = SLOT_ANCHORS + call->anchors++;
    lua_pushvalue(call->L, index);
    if (slot <= SLOT_LAST)
        lua_replace(call->L, call->arguments + slot);
    else
        lua_rawseti(call->L, call_anchor_table(call), call->anchors);
}

/* Pushes an array that is a copy of `content`, or zeros if that is NULL. It starts on a cache line,
 * for the vector code, unless the padding would hide an overrun. */
static array *array_push(sprqb_call *call, const sprqb_type *item, size_t count,
                         const void *content) {
#ifdef __SANITIZE_ADDRESS__
    enum { ALIGNMENT = 1 };
#else
    enum { ALIGNMENT = 64 };
#endif
    if (count > ((size_t)1 << 30) / item->size)
        call_fail(call, "%zu of %s are more than the limit of 1 GiB", count, item->name);
    array *made = lua_newuserdata(call->L, sizeof *made + count * item->size + ALIGNMENT - 1);
    char *data = (char *)(made + 1);
    *made = (array){.item = item, .data = data + -(uintptr_t)data % ALIGNMENT, .count = count};
    if (content)
        memcpy(made->data, content, count * item->size);
    else
        memset(made->data, 0, count * item->size);
    push_keyed(call->L, LUA_REGISTRYINDEX, &array_mark);
    lua_setmetatable(call->L, -2);
    return made;
}

/* Pushes an array that shares the memory of the object at `parent`. */
static void array_push_view(sprqb_call *call, int parent, array view) {
    *array_push(call, view.item, 0, NULL) = view;
    lua_createtable(call->L, 1, 0);
    lua_pushvalue(call->L, parent);
    lua_rawseti(call->L, -2, 1);
    lua_setuservalue(call->L, -2);
}

static array *array_test(sprqb_call *call, int index) {
    array *found = object_test(call->L, index, &array_mark);
    if (found && found->owner && !found->owner->pointer) /* brought back by a finalizer */
        call_fail(call, "the buffer's handle has been collected");
    return found;
}

static void *sprqb_scratch(sprqb_call *call, const sprqb_type *type, size_t count) {
    void *items = array_push(call, type, count, NULL)->data;
    call_anchor(call, -1);
    lua_pop(call->L, 1);
    return items;
}

static closure *sprqb_user(sprqb_call *call) {
    return call->closure;
}

SPRQI_INLINE bool sprqb_enter(sprqb_call *call, const char *name, int flags) {
    (void)name;
    call->notes.flags = flags;
    handle *owner = call->handle ? call->handle->owner : NULL;
    if (owner && owner->closed) /* by a finalizer, while later arguments were read */
        call_fail(call, "the handle is closed");
    if (owner && !owner->in_callback)
        owner->call = call;
    else if (owner && (!(owner->call->notes.flags & SPRQB_REENTRANT) || flags & SPRQB_DRAWS))
        call_fail(call, "not allowed in a callback of sprq.%s", owner->call->name + 5);
    return true;
}

/* Raises a callback's error, if there was one, and otherwise `error`, if there is one. */
static bool sprqb_raise(sprqb_call *call, const sprq_error *error) {
    if (call->failed) {
        lua_pushvalue(call->L, call->arguments + SLOT_ERROR);
        lua_error(call->L);
    }
    if (error)
        call_fail(call, "%s error: %s", sprq_status_name(error->status), error->message);
    return true;
}

/* Each of SWIG's wrappers starts with this. */
#undef SWIG_check_num_args
#define SWIG_check_num_args(name, least, most) call_begin(&_global_call, L, name, most);

#define SPRQB_NEW_CALL unset_call()
#define SPRQB_RETURN(call) SWIG_arg = call_end(call)
#define sprqb_is_nothing(call, input) lua_isnil((call)->L, input)
#define sprqb_leave(call) (void)(call)
#define sprqb_abandon(call) (void)(call)

#endif
