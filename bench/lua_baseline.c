/* The C side of bench/lua.lua. It makes the same calls on the script's own handles and pixels, so
 * that the binding is the only difference. Each function takes the number of runs last. */
#include "harness.h"
#include "sprq/io/scene.h"
#include "sprq/stage.h"

#include <lauxlib.h>
#include <stdio.h>
#include <time.h>

/* Argument 1 is what tostring says of a handle. */
static void *handle_of(lua_State *L) {
    void *handle = NULL;
    luaL_argcheck(L, sscanf(luaL_checkstring(L, 1), "%*s (%p)", &handle) == 1, 1, "not a handle");
    return handle;
}

/* Arguments 2 to 4 are the pixels, width and height. */
static sprq_image image_of(lua_State *L) {
    int width = (int)lua_tointeger(L, 3), height = (int)lua_tointeger(L, 4);
    return (sprq_image){.pixels = {lua_touserdata(L, 2), (size_t)width * (size_t)height * 4},
                        .width = width,
                        .height = height};
}

static int scene_draw(lua_State *L) {
    sprq_scene *scene = handle_of(L);
    sprq_image image = image_of(L);
    for (lua_Integer runs = lua_tointeger(L, -1); runs > 0; runs--)
        luaL_argcheck(L, sprq_scene_draw(scene, &image, false, NULL) == SPRQ_OK, 2, "refused");
    return 0;
}

static int stage_draw(lua_State *L) {
    sprq_stage *stage = handle_of(L);
    sprq_image image = image_of(L);
    for (lua_Integer runs = lua_tointeger(L, -1); runs > 0; runs--)
        luaL_argcheck(L, sprq_stage_draw(stage, &image, NULL) == SPRQ_OK, 2, "refused");
    return 0;
}

static int stage_scroll(lua_State *L) {
    sprq_stage *stage = handle_of(L);
    for (lua_Integer runs = lua_tointeger(L, -1); runs > 0; runs--)
        luaL_argcheck(L, sprq_stage_scroll(stage, 0, 3, 4, NULL) == SPRQ_OK, 1, "refused");
    return 0;
}

static int yardstick(lua_State *L) {
    for (lua_Integer runs = lua_tointeger(L, -1); runs > 0; runs--)
        bench_yardstick(NULL);
    return 0;
}

static int thread_ns(lua_State *L) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    lua_pushnumber(L, (double)now.tv_sec * 1e9 + (double)now.tv_nsec);
    return 1;
}

int luaopen_baseline(lua_State *L);
int luaopen_baseline(lua_State *L) {
    static const luaL_Reg functions[] = {{"scene_draw", scene_draw},
                                         {"stage_draw", stage_draw},
                                         {"stage_scroll", stage_scroll},
                                         {"yardstick", yardstick},
                                         {"thread_ns", thread_ns}};
    lua_newtable(L);
    for (size_t i = 0; i < SPRQI_COUNT(functions); i++) {
        lua_pushcfunction(L, functions[i].func);
        lua_setfield(L, -2, functions[i].name);
    }
    return 1;
}
