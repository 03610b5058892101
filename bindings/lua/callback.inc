/* Lua functions as C's callbacks. They run in the coroutine that is calling the library, protected,
 * so that an error never jumps over C. After one, the rest of that call's callbacks are skipped. */

typedef struct typed {
    const sprqb_type *type;
    void *value;
} typed;

typedef struct invocation {
    const sprqb_call *outer;
    typed result; /* It is left alone if the function returns nil. */
    const typed *arguments;
} invocation;

static closure *callback_closure(sprqb_call *call) {
    if (!call->closure) {
        call_anchor_table(call);
        call->closure = lua_newuserdata(call->L, sizeof(closure));
        *call->closure = (closure){.call = call};
        call_anchor(call);
    }
    return call->closure;
}

/* Its arguments are an invocation, the function and the outer call's handle. Bytes that the
 * function returns go to the invocation's sprq_buffer, which then has their size even if they did
 * not fit. */
static int callback_protected(lua_State *L) {
    const invocation *job = lua_touserdata(L, 1);
    sprqb_call call = {.handle_index = 3};
    call_begin(&call, L, job->outer->name, 3);
    lua_pushvalue(L, 2);
    int count = 0;
    for (; job->arguments[count].type; count++)
        give(&call, job->arguments[count].type, job->arguments[count].value);
    lua_call(L, count, 1);
    const place at = {.name = "the callback's result"};
    if (!job->result.type || lua_isnil(L, -1))
        return 0;
    if (job->result.type->kind != SPRQB_BUFFER) {
        take(&call, lua_gettop(L), &at, job->result.type, job->result.value);
        return 0;
    }
    sprq_buffer *room = job->result.value, bytes = take_memory(&call, lua_gettop(L), &at, false);
    if (bytes.size > 0 && bytes.size <= room->size)
        memcpy(room->data, bytes.data, bytes.size);
    *room = (sprq_buffer){NULL, bytes.size};
    return 0;
}

static void callback_push_function(const closure *user, sprqb_call *call, const sprqb_type *type) {
    lua_State *L = call->L;
    if (user->keeper) {
        lua_getuservalue(L, call->handle_index);
        lua_getfield(L, -1, user->key); /* which exists, so nothing is allocated */
        lua_remove(L, -2);
    } else {
        lua_pushvalue(L, call_anchor_table(call));
    }
    lua_pushlightuserdata(L, (void *)type);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

/* Says whether the function ran to its end. `arguments` ends with one that has no type. */
static bool callback_run(const closure *user, const sprqb_type *type, typed result,
                         const typed *arguments) {
    sprqb_call *call = user->keeper ? user->keeper->call : user->call;
    lua_State *L = call->L;
    if (call->failed)
        return false;
    invocation job = {call, result, arguments};
    if (call->handle)
        call->handle->owner->in_callback = true;
    registry_push(L, &callback_mark); /* making it here could run a finalizer that raises */
    lua_pushlightuserdata(L, &job);
    callback_push_function(user, call, type);
    lua_pushvalue(L, call->handle ? call->handle_index : 1);
    call->failed = lua_pcall(L, 3, 0, 0) != 0;
    if (call->handle)
        call->handle->owner->in_callback = false;
    if (call->failed)
        lua_replace(L, call->arguments + SLOT_ERROR);
    return !call->failed;
}

#define AS(type, variable) ((typed){&sprqb_##type, (void *)&(variable)})
#define NOTHING ((typed){NULL, NULL})
#define RUN(type, result, ...)                                                                     \
    callback_run(user, &sprqb_##type, result, (const typed[]){__VA_ARGS__, NOTHING})

static bool run_sprite_filter(int slot, int x, int y, void *user) {
    bool hidden = false;
    RUN(sprq_sprite_filter, AS(bool, hidden), AS(int, slot), AS(int, x), AS(int, y));
    return hidden;
}

static uint8_t run_bus_reader(unsigned address, void *user) {
    uint8_t byte = 0xFF;
    RUN(sprq_bus_reader, AS(uint8_t, byte), AS(unsigned, address));
    return byte;
}

static void run_stage_callback(sprq_stage *stage, int line, void *user) {
    RUN(sprq_stage_callback, NOTHING, AS(sprq_stage, stage), AS(int, line));
}

static void run_tile_observer(const sprq_tile_transfer *transfer, void *user) {
    RUN(sprq_tile_observer, NOTHING, AS(sprq_tile_transfer, *transfer));
}

static int run_text_encoder(uint32_t character, void *user) {
    int byte = SPRQ_TEXT_CANNOT_ENCODE;
    RUN(sprq_text_encoder, AS(int, byte), AS(uint32_t, character));
    return byte;
}

static void run_mod_reporter(sprq_status status, const char *message, void *user) {
    RUN(sprq_mod_reporter, NOTHING, AS(sprq_status, status), AS(string, message));
}

static int run_save_getter(sprq_buffer record, void *user) {
    sprq_buffer state = record;
    RUN(sprq_save_getter, AS(sprq_buffer, state), NOTHING);
    return !state.data && state.size <= record.size ? (int)state.size : -1;
}

static bool run_save_setter(sprq_bytes record, void *user) {
    bool accepted = true;
    return RUN(sprq_save_setter, AS(bool, accepted), AS(sprq_bytes, record)) && accepted;
}

static bool run_progress(double done, void *user) {
    bool go_on = true;
    return RUN(sprq_progress, AS(bool, go_on), AS(double, done)) && go_on;
}

#ifdef SPRQB_IO
static sprq_status run_machine_restorer(sprq_bytes machine, void *user, sprq_error *error) {
    bool restored = true;
    if (RUN(sprq_machine_restorer, AS(bool, restored), AS(sprq_bytes, machine)) && restored)
        return SPRQ_OK;
    if (error)
        *error = (sprq_error){SPRQ_ERROR_DATA, "the machine was not restored"};
    return SPRQ_ERROR_DATA;
}
#endif

static void callback_take(sprqb_call *call, int index, const sprqb_type *type, void *value) {
#define CALLBACK(name)                                                                             \
    case SPRQB_ID_sprq_##name:                                                                     \
        *(sprq_##name *)value = run_##name;                                                        \
        break
    switch (type->id) {
        CALLBACK(sprite_filter);
        CALLBACK(bus_reader);
        CALLBACK(stage_callback);
        CALLBACK(tile_observer);
        CALLBACK(text_encoder);
        CALLBACK(mod_reporter);
        CALLBACK(progress);
        CALLBACK(save_getter);
        CALLBACK(save_setter);
#ifdef SPRQB_IO
        CALLBACK(machine_restorer);
#endif
    default:
        call_fail(call, "%s cannot be written in Lua", type->name);
    }
    int table = call_anchor_table(call);
    lua_pushlightuserdata(call->L, (void *)type);
    lua_pushvalue(call->L, index);
    lua_rawset(call->L, table);
}
