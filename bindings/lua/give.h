/* C's values to Lua's. Each `push` pushes one. */
#ifndef SPRQB_LUA_GIVE_H
#define SPRQB_LUA_GIVE_H

#include "lua/call.h"

static void push_field(sprqb_call *call, const sprqb_field *field, const char *record);

#if LUA_VERSION_NUM >= 503
#define push_integer lua_pushinteger
#else
#define push_integer(L, number) lua_pushnumber(L, (lua_Number)(number))
#endif

/* Sets the fields of the table on top of the stack. An image has none that say nothing, since each
 * costs time whenever it is drawn in. */
static void set_fields(sprqb_call *call, const sprqb_type *type, const char *record) {
    luaL_checkstack(call->L, LUA_MINSTACK, NULL);
    const sprq_image *image = type == &sprqb_sprq_image ? (const void *)record : NULL;
    for (const sprqb_field *field = type->fields; field < type->fields + type->count; field++) {
        if (image &&
            (field->holds ? !image->palette.size : !strcmp(field->name, "top") && !image->top))
            continue;
        lua_pushstring(call->L, field->name);
        push_field(call, field, record);
        lua_rawset(call->L, -3);
    }
}

/* A handle that is not `owned` belongs to the call's own. */
static void push_handle(sprqb_call *call, const sprqb_type *type, void *pointer, bool owned) {
    lua_State *L = call->L;
    if (!pointer) {
        lua_pushnil(L);
        return;
    }
    handle *made = lua_newuserdata(L, sizeof *made);
    *made = (handle){.type = type, .pointer = pointer, .owner = owned ? made : call->handle->owner};
    push_keyed(L, LUA_REGISTRYINDEX, type);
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

static void push_value(sprqb_call *call, const sprqb_type *type, const void *value) {
    lua_State *L = call->L;
    const sprq_bytes *range = value;
    char digits[17];
    if (type == &sprqb_uint64_t) { /* as text, since Lua 5.1 has no number for it */
        snprintf(digits, sizeof digits, "%016llX", (unsigned long long)sprqb_load(type, value));
        lua_pushstring(L, digits);
    } else if (type->kind == SPRQB_ENUM && sprqb_member(type, value) >= 0) {
        lua_pushstring(L, type->members[sprqb_member(type, value)].name);
    } else if (type->kind <= SPRQB_UNSIGNED || type->kind == SPRQB_ENUM) {
        push_integer(L, sprqb_load(type, value));
    } else if (type->kind == SPRQB_FLOAT) {
        lua_pushnumber(L, sprqb_load_float(type, value));
    } else if (type->kind == SPRQB_BOOL) {
        lua_pushboolean(L, SPRQB_AT(bool, value));
    } else if (type->kind == SPRQB_STRING || type->kind == SPRQB_TEXT) {
        lua_pushstring(L, type->kind == SPRQB_TEXT ? value : SPRQB_AT(char *, value));
    } else if (type->kind == SPRQB_BYTES || type->kind == SPRQB_BLOB) {
        lua_pushlstring(L, range->size ? range->data : "", range->size);
    } else if (type->kind == SPRQB_BUFFER) { /* as a copy, whose weight the collector knows */
        array_push(call, &sprqb_uint8_t, range->size, range->data);
    } else if (type == &sprqb_sprq_image && !range->data) {
        lua_pushnil(L);
    } else if (type->kind == SPRQB_RECORD) {
        lua_createtable(L, 0, type->count);
        set_fields(call, type, value);
        push_keyed(L, LUA_REGISTRYINDEX, type); /* which reads its flips, if it has any */
        lua_setmetatable(L, -2);
    } else {
        push_handle(call, type, type->kind == SPRQB_HANDLE ? SPRQB_AT(void *, value) : NULL, false);
    }
}

/* What goes back to C in every frame is an array, unless the call itself was given a list. */
static void push_items(sprqb_call *call, const sprqb_type *item, const char *items, size_t count) {
    bool in_bulk = item == &sprqb_sprq_sprite || item == &sprqb_sprq_piece ||
                   item == &sprqb_sprq_frame || item == &sprqb_sprq_tile_run;
    if (in_bulk && !call->took_list) {
        array_push(call, item, count, items);
        return;
    }
    lua_createtable(call->L, (int)count, 0);
    for (size_t i = 0; i < count; i++, items += item->size) {
        if (sprqb_is_named_value(item)) {
            push_field(call, &item->fields[0], items);
            push_field(call, &item->fields[1], items);
        } else {
            push_integer(call->L, (int)i + 1);
            push_value(call, item, items);
        }
        lua_rawset(call->L, -3);
    }
}

static void push_field(sprqb_call *call, const sprqb_field *field, const char *record) {
    const char *value = record + field->offset;
    if (field->count_offset)
        push_items(call, field->type, SPRQB_AT(char *, value),
                   SPRQB_AT(size_t, record + field->count_offset));
    else if (field->pointed && !(value = SPRQB_AT(char *, value)))
        lua_pushnil(call->L);
    else
        push_value(call, field->type, value);
}

/* What is not `owned` belongs to the call's handle: a buffer is shared, and the rest copied. */
static bool sprqb_give(sprqb_call *call, const sprqb_field *field, void *value, bool owned) {
    const sprqb_type *type = field->type;
    const sprq_buffer *lent = value;
    call->results++;
    if (type->kind == SPRQB_HANDLE) {
        push_handle(call, type, SPRQB_AT(void *, value), owned);
    } else if (type->kind == SPRQB_BUFFER) {
        call->handle->owner->borrowed = true;
        array_push_view(call, call->handle_index,
                        (array){.item = &sprqb_uint8_t,
                                .data = lent->data,
                                .count = lent->size,
                                .owner = call->handle->owner});
    } else {
        push_field(call, field, value);
        if (owned && type->release)
            type->release(value);
    }
    return true;
}

static bool sprqb_give_array(sprqb_call *call, const sprqb_type *item, const void *items,
                             size_t count) {
    call->results++;
    push_items(call, item, items, count);
    return true;
}

static bool sprqb_give_filled(sprqb_call *call, const sprqb_type *item, const void *items,
                              size_t count) {
    if (!call->filled_index)
        return sprqb_give_array(call, item, items, count);
    call->results++;
    lua_pushvalue(call->L, call->filled_index);
    return true;
}

/* Gives the call's arguments and anchors to its handle, in place of those that it replaces. */
static void keep(sprqb_call *call) {
    lua_State *L = call->L;
    int kept = call_anchor_table(call);
    for (int index = 1; index <= call->arguments + SLOT_LAST; index++)
        if (!lua_istable(L, index)) {
            lua_pushvalue(L, index);
            lua_rawseti(L, kept, -index);
        }
    lua_getuservalue(L, call->handle_index);
    const char *key = lua_pushfstring(L, "%s %d %d %s", call->name, (int)call->notes.input.size,
                                      call->notes.number, call->notes.text ? call->notes.text : "");
    lua_pushvalue(L, -1);
    lua_rawseti(L, kept, 0);
    lua_pushvalue(L, kept);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    if (call->closure)
        *call->closure = (closure){.keeper = call->handle->owner, .key = key};
}

/* Objects keep their places, so their tables are updated. Sprites move, so they get new ones. */
static void update_list(sprqb_call *call, int list, array changed) {
    for (int i = 1; i <= (int)changed.count; i++, changed.data += changed.item->size) {
        lua_rawgeti(call->L, list, i);
        if (changed.item != &sprqb_sprq_sprite && lua_istable(call->L, -1)) {
            set_fields(call, changed.item, changed.data);
        } else {
            push_value(call, changed.item, changed.data);
            lua_rawseti(call->L, list, i);
        }
        lua_pop(call->L, 1);
    }
}

/* Finishes a call that C did not refuse, and counts its results. */
SPRQI_INLINE int call_end(sprqb_call *call) {
    if (call->notes.flags & SPRQB_KEEPS)
        keep(call);
    if (call->changed_index)
        update_list(call, call->changed_index, call->changed);
    if (call->failed)
        sprqb_raise(call, NULL);
    return call->results;
}

#endif
