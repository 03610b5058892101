/* C values to Lua's. Each function pushes one. */

#define READ(type, value) (*(const type *)(const void *)(value))

static int64_t integer_load(const sprqb_type *type, const void *value) {
    bool is_signed = type->kind != SPRQB_UNSIGNED;
    switch (type->size) {
    case 1:
        return READ(uint8_t, value);
    case 2:
        return is_signed ? READ(int16_t, value) : READ(uint16_t, value);
    case 4:
        return is_signed ? (int64_t)READ(int32_t, value) : READ(uint32_t, value);
    default:
        return READ(int64_t, value);
    }
}

static void give_integer(lua_State *L, int64_t number) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, number);
#else
    lua_pushnumber(L, (lua_Number)number);
#endif
}

/* As hexadecimal text, since Lua 5.1 has no number for it. */
static void give_uint64(lua_State *L, uint64_t number) {
    char text[17];
    snprintf(text, sizeof text, "%016llX", (unsigned long long)number);
    lua_pushstring(L, text);
}

static void give_enum(lua_State *L, const sprqb_type *type, int64_t number) {
    for (int i = 0; i < type->count; i++)
        if (type->members[i].value == number) {
            lua_pushstring(L, type->members[i].name);
            return;
        }
    give_integer(L, number);
}

static void give_bytes(lua_State *L, const void *data, size_t size) {
    lua_pushlstring(L, size ? data : "", size);
}

static void give_list(sprqb_call *call, const sprqb_type *item, const void *items, size_t count) {
    lua_createtable(call->L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        give(call, item, (const uint8_t *)items + i * item->size);
        lua_rawseti(call->L, -2, (int)i + 1);
    }
}

/* Sets the fields of the table on top of the stack. */
static void give_fields(sprqb_call *call, const sprqb_type *type, const uint8_t *record) {
    luaL_checkstack(call->L, LUA_MINSTACK, NULL);
    for (const sprqb_field *field = type->fields; field < type->fields + type->count; field++) {
        lua_pushstring(call->L, field->name);
        if (field->count_offset)
            give_list(call, field->type, *(void *const *)(record + field->offset),
                      READ(size_t, record + field->count_offset));
        else
            give(call, field->type, record + field->offset);
        lua_rawset(call->L, -3);
    }
}

/* Without the fields that say nothing, since each costs time whenever the image is drawn in. */
static void give_image(sprqb_call *call, const sprq_image *image) {
    lua_createtable(call->L, 0, sprqb_sprq_image.count);
    give_fields(call, &sprqb_sprq_image, (const uint8_t *)image);
    if (image->top == 0) {
        lua_pushnil(call->L);
        lua_setfield(call->L, -2, "top");
    }
    if (image->palette.size == 0) {
        lua_pushnil(call->L);
        lua_setfield(call->L, -2, "palette");
    }
}

static void give(sprqb_call *call, const sprqb_type *type, const void *value) {
    lua_State *L = call->L;
    switch (type->kind) {
    case SPRQB_BOOL:
        lua_pushboolean(L, READ(bool, value));
        break;
    case SPRQB_SIGNED:
    case SPRQB_UNSIGNED:
        if (type == &sprqb_uint64_t)
            give_uint64(L, READ(uint64_t, value));
        else
            give_integer(L, integer_load(type, value));
        break;
    case SPRQB_FLOAT:
        lua_pushnumber(L, type == &sprqb_float ? READ(float, value) : READ(double, value));
        break;
    case SPRQB_ENUM:
        give_enum(L, type, integer_load(type, value));
        break;
    case SPRQB_STRING:
        lua_pushstring(L, *(const char *const *)value);
        break;
    case SPRQB_TEXT:
        lua_pushstring(L, value);
        break;
    case SPRQB_BYTES:
        give_bytes(L, READ(sprq_bytes, value).data, READ(sprq_bytes, value).size);
        break;
    case SPRQB_BLOB:
        give_bytes(L, READ(sprq_blob, value).data, READ(sprq_blob, value).size);
        break;
    case SPRQB_BUFFER: { /* An image's pixels: as a copy, the collector knows their weight. */
        const sprq_buffer *pixels = value;
        memcpy(buffer_new(call, &sprqb_uint8_t, pixels->size)->data, pixels->data, pixels->size);
        break;
    }
    case SPRQB_IMAGE:
        give_image(call, value);
        break;
    case SPRQB_RECORD:
        lua_createtable(L, 0, type->count);
        give_fields(call, type, value);
        break;
    default: /* The only handle that a callback is given is the call's own. */
        lua_pushvalue(L, call->handle_index);
    }
}

static bool sprqb_give(sprqb_call *call, const sprqb_type *type, const void *value,
                       sprqb_ownership ownership) {
    call->results++;
    if (type->kind == SPRQB_HANDLE) {
        handle_give(call, type, *(void *const *)value, ownership == SPRQB_OWNED);
    } else if (type->kind == SPRQB_BUFFER) {
        const sprq_buffer *lent = value;
        call->handle->owner->borrowed = true;
        buffer_view(call->L, call->handle_index,
                    (buffer){&sprqb_uint8_t, lent->data, lent->size, call->handle->owner});
    } else {
        give(call, type, value);
        if (ownership == SPRQB_OWNED && type->kind == SPRQB_BLOB)
            sprq_blob_free((sprq_blob *)value);
        else if (ownership == SPRQB_OWNED && type->release)
            type->release((void *)value);
    }
    return true;
}

static bool sprqb_give_array(sprqb_call *call, const sprqb_type *item, const void *items,
                             size_t count) {
    call->results++;
    if (call->took_records && item->plain)
        memcpy(buffer_new(call, item, count)->data, items, count * item->size);
    else
        give_list(call, item, items, count);
    return true;
}

/* Objects keep their places, so their tables are updated. Sprites move, so they get new ones. */
static void give_back_shared(sprqb_call *call) {
    const sprqb_type *item = call->shared.item;
    for (size_t i = 0; i < call->shared.count; i++) {
        lua_rawgeti(call->L, call->shared.index, (int)i + 1);
        if (item == &sprqb_sprq_sprite || !lua_istable(call->L, -1)) {
            lua_pop(call->L, 1);
            lua_createtable(call->L, 0, item->count);
        }
        give_fields(call, item, call->shared.items + i * item->size);
        lua_rawseti(call->L, call->shared.index, (int)i + 1);
    }
}

/* Finishes a call that C did not refuse, and counts its results. */
static int call_end(sprqb_call *call) {
    if (call->flags & SPRQB_KEEPS)
        handle_keep(call);
    if (call->shared.count)
        give_back_shared(call);
    call_raise_callback_error(call);
    return call->results;
}
