/* What the parts of the Lua binding share. They are all pasted into SWIG's wrapper.
 *
 * All memory that a call needs belongs to Lua, so an error is raised on the spot, and the functions
 * that typemaps.i asks for never return false. Only a callback's error waits, for C to return.
 */
#ifndef SPRQ_LUA_CALL_H
#define SPRQ_LUA_CALL_H

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

#if LUA_VERSION_NUM == 501
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

/* The most bytes in a buffer, or in the array that a list becomes. */
#define MAX_BYTES (1 << 30)

/* The stack above a call's arguments. Anchors keep what C points to from being collected, whatever
 * a callback does to the tables that it came from. The first few need no table. */
enum { SLOT_ERROR = 1, SLOT_ANCHOR_TABLE, SLOT_ANCHORS, SLOT_LAST = SLOT_ANCHORS + 2 };

typedef struct sprqb_call sprqb_call;

/* Its user value is a table of what it keeps alive, which it shares with the handles it lends. */
typedef struct handle {
    const sprqb_type *type;
    void *pointer;
    struct handle *owner; /* Itself, unless another handle lent it. */
    sprqb_call *call;     /* The last to be given it, which is where its callbacks run. */
    bool closed;
    bool borrowed; /* Something points into it, so only the collector may destroy it. */
    bool in_callback;
} handle;

/* An array of plain items: its own, or part of what its user value keeps alive. */
typedef struct buffer {
    const sprqb_type *item;
    uint8_t *data;
    size_t count;
    const handle *owner; /* If the memory is a handle's. */
} buffer;

/* The `user` of a call's callbacks. The functions are in its anchor table, under their types. */
typedef struct closure {
    sprqb_call *call;
    handle *keeper;  /* Once that call is over: the handle that has its anchor table, */
    const char *key; /* and under which key. */
} closure;

struct sprqb_call {
    lua_State *L;
    const char *name;
    int arguments, anchors, results;
    int flags;
    handle *handle; /* The first argument that is one, or else the first result. */
    int handle_index;
    closure *closure;
    sprq_bytes input; /* The last parameter of that type. */
    bool constant_pixels, failed;
    bool took_records; /* As an array and not a list, so it gives one too. */
    struct {
        int index;
        const sprqb_type *item;
        const uint8_t *items;
        size_t count;
    } shared; /* A list whose items C changes. */
};

/* Where a value came from, for messages: a parameter, a field, or without a name, a list's item. */
typedef struct place {
    const struct place *outer;
    const char *name;
    size_t item;
} place;

/* Their addresses mark our metatables, and find them in the registry. */
static char handle_mark, buffer_mark, callback_mark;

static void give(sprqb_call *call, const sprqb_type *type, const void *value);
static void take(sprqb_call *call, int index, const place *at, const sprqb_type *type, void *value);
static buffer *buffer_new(sprqb_call *call, const sprqb_type *item, size_t count);
static void buffer_view(lua_State *L, int parent, buffer view);
static buffer *buffer_test(sprqb_call *call, int index);
static void handle_give(sprqb_call *call, const sprqb_type *type, void *pointer, bool owned);
static void *handle_take(sprqb_call *call, int index, const place *at, const sprqb_type *type);
static void handle_keep(sprqb_call *call);
static void callback_take(sprqb_call *call, int index, const sprqb_type *type, void *value);
static closure *callback_closure(sprqb_call *call);

#endif
