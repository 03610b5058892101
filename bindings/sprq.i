/* The public headers, for every language. Run describe.py first, then SWIG with -DSPRQB_CORE,
 * -DSPRQB_IO or both, and with -module; compile the wrapper with the same definitions.
 *
 * A function's parameters are read by convention, as typemaps.i lays out. This file holds what the
 * declarations cannot say. Functions lose their "sprq_", and give their outputs in order.
 */

%{
#include "sprq_types.h"
%}

#if defined(SWIGPYTHON)
%include "python/python.i"
#elif defined(SWIGLUA)
%include "lua/lua.i"
#endif

%include "typemaps.i"

%rename("%(strip:[sprq_])s", %$isfunction) "";
%rename("$ignore", %$not %$isfunction) "";

/* Left out: patterns of function names. */
#define SPRQB_LEAVE_OUT(PATTERN) %rename("$ignore", regextarget=1) PATTERN;

/* The bindings call these themselves. */
SPRQB_LEAVE_OUT("_destroy$")
SPRQB_LEAVE_OUT("_free$")
/* Scripts pass the names. */
SPRQB_LEAVE_OUT("_from_name$")

/* Structs that scripts never see. */
#define SPRQB_HIDE(TYPE)
SPRQB_HIDE(sprq_error)
SPRQB_HIDE(sprq_level)
SPRQB_HIDE(sprq_tile_mods_cursor)

/* The names of array parameters that are read and changed, where the rule would say output. */
#define SPRQB_IN_PLACE(NAME)
SPRQB_IN_PLACE(objects)
SPRQB_IN_PLACE(sprites)

/* This scene is an input, though not const. */
%typemap(in) (sprq_sonic_scene *scene, sprq_sprite_table *table)
    (sprq_sonic_scene scene, sprq_sprite_table table) {
    SPRQB_CHECK(sprqb_take(&_global_call, $input, "scene", &sprqb_sprq_sonic_scene, &scene))
    $1 = &scene;
    $2 = &table;
}
%typemap(argout) (sprq_sonic_scene *scene, sprq_sprite_table *table) {
    SPRQB_CHECK(sprqb_give(&_global_call, &sprqb_sprq_sprite_table, $2, SPRQB_OWNED))
}

/* The objects are the result, and their count the last parameter. */
SPRQB_RESULT(const uint32_t *sprq_queue_objects,
    SPRQB_CHECK(sprqb_give_array(&_global_call, &sprqb_uint32_t, $1, $1 ? *arg3 : 0)))
%typemap(argout) (int number, size_t *count) ""

#define SPRQ_API
%include "sprq_headers.i"
