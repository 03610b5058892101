/* Lua values to C's. Nothing is coerced, and tables are read raw. */

static bool is_among(const char *name, const char *const *names) {
    while (name && *names && strcmp(name, *names) != 0)
        names++;
    return name && *names;
}

/* Says whether nil may stand for zero. It never does for content, lest a typo empty a file. */
static bool is_optional(const char *name, const sprqb_type *type) {
    static const char *const names[] = {"attributes", "children", "chip",    "mode",
                                        "nes_master", "palette",  "picture", "rules",
                                        "style",      "tier",     "tlut",    NULL};
    static const char *const sizes[] = {"frames", "max_size", "offset", NULL};
    return type->kind == SPRQB_BOOL || type->kind == SPRQB_STRING || type->kind == SPRQB_CALLBACK ||
           type->sized || is_among(name, type == &sprqb_size_t ? sizes : names);
}

static bool is_number(const sprqb_type *type) {
    return type->kind == SPRQB_SIGNED || type->kind == SPRQB_UNSIGNED || type->kind == SPRQB_FLOAT;
}

/* Says whether every pattern of bits is a value of the type. */
static bool is_any_bytes(const sprqb_type *type) {
    if (type->kind != SPRQB_RECORD)
        return is_number(type);
    for (int i = 0; i < type->count; i++)
        if (!is_any_bytes(type->fields[i].type))
            return false;
    return type->plain;
}

static void integer_store(const sprqb_type *type, void *value, int64_t number) {
    switch (type->size) {
    case 1:
        *(uint8_t *)value = (uint8_t)number;
        break;
    case 2:
        *(uint16_t *)value = (uint16_t)number;
        break;
    case 4:
        *(uint32_t *)value = (uint32_t)number;
        break;
    default:
        *(uint64_t *)value = (uint64_t)number;
    }
}

static int64_t take_between(sprqb_call *call, int index, const place *at, int64_t least,
                            int64_t most) {
    double number = lua_tonumber(call->L, index);
    if (lua_type(call->L, index) == LUA_TNUMBER && number >= (double)least &&
        number <= (double)most && (double)(int64_t)number == number)
        return (int64_t)number;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "an integer from %lld to %lld", (long long)least,
             (long long)most);
    call_refuse(call, index, at, wanted);
}

static int64_t take_integer(sprqb_call *call, int index, const place *at, const sprqb_type *type) {
    int bits = type->size < 8 ? 8 * (int)type->size : 53; /* as many as every Lua holds exactly */
    int64_t span = (int64_t)1 << bits, least = type->kind == SPRQB_SIGNED ? -span / 2 : 0;
    double number = lua_tonumber(call->L, index);
    if (number >= (double)least && number < (double)(least + span) && number != floor(number) &&
        lua_type(call->L, index) == LUA_TNUMBER &&
        sprqb_may_round(type, at->name ? at->name : at->outer->name))
        return (int64_t)floor(number);
    return take_between(call, index, at, least, least + span - 1);
}

static void take_float(sprqb_call *call, int index, const place *at, const sprqb_type *type,
                       void *value) {
    double number = lua_tonumber(call->L, index), most = type == &sprqb_float ? FLT_MAX : DBL_MAX;
    if (lua_type(call->L, index) != LUA_TNUMBER || !(number >= -most && number <= most))
        call_refuse(call, index, at, "a finite number");
    if (type == &sprqb_float)
        *(float *)value = (float)number;
    else
        *(double *)value = number;
}

static const char *take_text(sprqb_call *call, int index, const place *at) {
    if (lua_type(call->L, index) != LUA_TSTRING)
        call_refuse(call, index, at, "a string");
    size_t length;
    const char *text = lua_tolstring(call->L, index, &length);
    if (strlen(text) != length)
        call_fail(call, "%s has a zero byte in it", place_push(call->L, at));
    return text;
}

static int64_t take_enum(sprqb_call *call, int index, const place *at, const sprqb_type *type) {
    int value;
    sprq_error error;
    if (sprqb_find_member(type, "name", take_text(call, index, at), &value, &error) != SPRQ_OK)
        call_fail(call, "%s: %s", place_push(call->L, at), error.message);
    return value;
}

static size_t take_list_length(sprqb_call *call, int index, const place *at) {
    lua_State *L = call->L;
    size_t count = lua_rawlen(L, index);
    lua_rawgeti(L, index, 0);
    bool from_zero = !lua_isnil(L, -1);
    if (from_zero || (count == 0 && lua_next(L, index)))
        call_fail(call, "%s must be a list, numbered from 1", place_push(L, at));
    lua_pop(L, count != 0); /* lua_next has taken the nil */
    return count;
}

static void take_list(sprqb_call *call, int index, const place *at, const sprqb_type *item,
                      uint8_t *items, size_t count) {
    int top = lua_gettop(call->L);
    for (place inner = {at, NULL, 1}; inner.item <= count; inner.item++, items += item->size) {
        lua_rawgeti(call->L, index, (int)inner.item);
        take(call, top + 1, &inner, item, items);
        lua_settop(call->L, top);
    }
}

/* A list is copied. An array is shared, and so is a string of items that C only reads. */
static void *take_items(sprqb_call *call, int index, const place *at, const sprqb_type *item,
                        bool writable, size_t *count) {
    if (lua_istable(call->L, index)) {
        *count = take_list_length(call, index, at);
        void *items = sprqb_scratch(call, item, *count);
        take_list(call, index, at, item, items, *count);
        return items;
    }
    call_anchor_index(call, index);
    const buffer *array = buffer_test(call, index);
    if (array && array->item == item) {
        *count = array->count;
        return array->data;
    }
    if (lua_type(call->L, index) != LUA_TSTRING || writable || !is_any_bytes(item))
        call_refuse(call, index, at,
                    lua_pushfstring(call->L, "a list or array of %s", short_name(item->name)));
    size_t size;
    const char *bytes = lua_tolstring(call->L, index, &size);
    if (size % item->size != 0)
        call_fail(call, "%s has %zu bytes, which is not a whole number of %s",
                  place_push(call->L, at), size, short_name(item->name));
    *count = size / item->size;
    return (void *)bytes;
}

static sprq_buffer take_memory(sprqb_call *call, int index, const place *at, bool writable) {
    static const char *const palettes[] = {"colours", "palette", "shades", NULL};
    sprq_buffer memory;
    const buffer *array = buffer_test(call, index);
    if (array && (!writable || is_number(array->item))) {
        memory = (sprq_buffer){array->data, array->count * array->item->size};
    } else if (!writable && lua_type(call->L, index) == LUA_TSTRING) {
        memory.data = (void *)lua_tolstring(call->L, index, &memory.size);
    } else if (!writable && lua_istable(call->L, index) && is_among(at->name, palettes)) {
        memory.data = take_items(call, index, at, &sprqb_sprq_rgba, false, &memory.size);
        memory.size *= sizeof(sprq_rgba);
    } else {
        call_refuse(call, index, at, writable ? "a buffer" : "a string or a buffer");
    }
    if (memory.size == 0)
        return (sprq_buffer){NULL, 0};
    uintptr_t start = (uintptr_t)memory.data, input = (uintptr_t)call->input.data;
    if (writable && start < input + call->input.size && input < start + memory.size)
        call_fail(call, "%s overlaps the input", place_push(call->L, at));
    call_anchor_index(call, index);
    return memory;
}

static sprq_rgba take_hex_colour(sprqb_call *call, int index, const place *at) {
    const char *text = take_text(call, index, at);
    size_t length = strlen(text);
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        call_fail(call, "%s must be #rrggbb or #rrggbbaa, not \"%.80s\"", place_push(call->L, at),
                  text);
    unsigned long code = strtoul(text + 1, NULL, 16);
    if (length == 7)
        code = code << 8 | 0xFF;
    return (sprq_rgba){(uint8_t)(code >> 24), (uint8_t)(code >> 16), (uint8_t)(code >> 8),
                       (uint8_t)code};
}

/* The field that the key at `index` names or numbers. */
static const sprqb_field *take_key(sprqb_call *call, int index, const place *at,
                                   const sprqb_type *type) {
    lua_State *L = call->L;
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *name = lua_tostring(L, index);
        for (const sprqb_field *field = type->fields; field < type->fields + type->count; field++)
            if (name[0] == field->name[0] && strcmp(name, field->name) == 0 &&
                field->type->kind != SPRQB_USER)
                return field;
        sprqi_names fields = {type->fields, (size_t)type->count, sizeof *type->fields};
        sprq_error error;
        int row;
        if (sprqi_name_find(fields, "field", name, &row, &error) != SPRQ_OK)
            call_fail(call, "%s: %s", place_push(L, at), error.message);
    }
    double number = lua_tonumber(L, index);
    if (type->plain && number >= 1 && number <= type->count && number == (int)number)
        return &type->fields[(int)number - 1];
    const char *key = value_describe(L, index);
    call_fail(call, "%s has a key that is not a field: %s", place_push(L, at), key);
}

static void take_field(sprqb_call *call, int index, const place *at, const sprqb_type *type,
                       const sprqb_field *field, uint8_t *record) {
    void *value = record + field->offset;
    if (field->count_offset) {
        *(void **)value = take_items(call, index, at, field->type, field->writable,
                                     (size_t *)(record + field->count_offset));
    } else if (type->kind == SPRQB_IMAGE && field->type->kind == SPRQB_BUFFER) {
        bool constant = lua_type(call->L, index) == LUA_TSTRING;
        call->constant_pixels |= constant;
        *(sprq_buffer *)value = take_memory(call, index, at, !constant);
    } else if (type == &sprqb_sprq_stage_sprite &&
               field->offset == offsetof(sprq_stage_sprite, blend) &&
               lua_type(call->L, index) == LUA_TSTRING) { /* an enum kept in a byte */
        integer_store(field->type, value, take_enum(call, index, at, &sprqb_sprq_blend));
    } else {
        take(call, index, at, field->type, value);
    }
}

/* Sets the fields that a table has, and leaves the rest. */
static void take_fields(sprqb_call *call, int index, const place *at, const sprqb_type *type,
                        uint8_t *record) {
    lua_State *L = call->L;
    if (!lua_istable(L, index))
        call_refuse(call, index, at, "a table");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, key)) {
        const sprqb_field *field = take_key(call, key, at, type);
        take_field(call, key + 1, &(place){at, field->name, 0}, type, field, record);
    }
}

static void take_default(const sprqb_type *type, void *value) {
    memset(value, 0, type->size);
    sprqb_set_size(type, value);
}

static void take_record(sprqb_call *call, int index, const place *at, const sprqb_type *type,
                        uint8_t *record) {
    take_default(type, record);
    if (type == &sprqb_sprq_rgba) {
        bool is_hex = lua_type(call->L, index) == LUA_TSTRING;
        *(sprq_rgba *)record = is_hex ? take_hex_colour(call, index, at) : (sprq_rgba){.a = 255};
        if (is_hex)
            return;
    }
    take_fields(call, index, at, type, record);
    for (int i = 0; type->sized && i < type->count; i++)
        if (type->fields[i].type->kind == SPRQB_USER)
            *(void **)(record + type->fields[i].offset) = callback_closure(call);
}

static void take(sprqb_call *call, int index, const place *at, const sprqb_type *type,
                 void *value) {
    sprq_buffer memory;
    switch (type->kind) {
    case SPRQB_BOOL:
        if (!lua_isboolean(call->L, index))
            call_refuse(call, index, at, "true or false");
        *(bool *)value = lua_toboolean(call->L, index);
        break;
    case SPRQB_SIGNED:
    case SPRQB_UNSIGNED:
        integer_store(type, value, take_integer(call, index, at, type));
        break;
    case SPRQB_FLOAT:
        take_float(call, index, at, type, value);
        break;
    case SPRQB_ENUM:
        integer_store(type, value, take_enum(call, index, at, type));
        break;
    case SPRQB_STRING:
        *(const char **)value = take_text(call, index, at);
        call_anchor_index(call, index);
        break;
    case SPRQB_BYTES:
        memory = take_memory(call, index, at, false);
        *(sprq_bytes *)value = (sprq_bytes){memory.data, memory.size};
        if (!at->outer)
            call->input = *(sprq_bytes *)value;
        break;
    case SPRQB_BLOB: /* in a record that a call gave earlier */
        memory = take_memory(call, index, at, false);
        *(sprq_blob *)value = (sprq_blob){memory.data, memory.size};
        break;
    case SPRQB_BUFFER:
        *(sprq_buffer *)value = take_memory(call, index, at, true);
        break;
    case SPRQB_RECORD:
    case SPRQB_IMAGE:
        take_record(call, index, at, type, value);
        break;
    case SPRQB_HANDLE:
        *(void **)value = handle_take(call, index, at, type);
        break;
    case SPRQB_CALLBACK:
        if (!lua_isfunction(call->L, index))
            call_refuse(call, index, at, "a function");
        callback_take(call, index, type, value);
        break;
    default:
        call_fail(call, "%s cannot be set", place_push(call->L, at));
    }
}

static bool sprqb_take(sprqb_call *call, int index, const char *name, const sprqb_type *type,
                       void *value) {
    if (type->kind == SPRQB_USER)
        *(void **)value = callback_closure(call);
    else if (lua_isnil(call->L, index) && is_optional(name, type))
        take_default(type, value);
    else
        take(call, index, &(place){.name = name}, type, value);
    return true;
}

static bool sprqb_take_handle(sprqb_call *call, int index, const char *name, const sprqb_type *type,
                              bool is_const, void **pointer) {
    (void)is_const;
    *pointer = handle_take(call, index, &(place){.name = name}, type);
    return true;
}

static bool sprqb_take_array(sprqb_call *call, int index, const char *name, const sprqb_type *item,
                             bool writable, void **items, size_t *count) {
    *items = NULL;
    *count = 0;
    if (lua_isnil(call->L, index) && is_optional(name, item))
        return true;
    *items = take_items(call, index, &(place){.name = name}, item, writable, count);
    call->took_records |= item->kind == SPRQB_RECORD && !lua_istable(call->L, index);
    if (writable && lua_istable(call->L, index)) {
        call->shared.index = index;
        call->shared.item = item;
        call->shared.items = *items;
        call->shared.count = *count;
    }
    return true;
}
