/* The typemaps of every language. describe.py runs SWIG on this, with a functions.i in which each
 * parameter is named for its role:
 *
 *   VALUE, IN      an argument, which C takes by value or through a pointer
 *   UPDATED        a record that starts as its getter gives it, so fields left out are kept
 *   ARRAY          an argument with a count, which C reads or changes in place
 *   OUT            a result
 *   FILLED         an argument that says how many results C is to give, or in Lua an array for them
 *   FOUND          as many results as there are, with a capacity and a count
 *   LENGTH         the count of the array that the function returns
 *   USER, ERROR    supplied by the binding
 */
%module swig

%{
#include "sprq_types.h"

#define CALL (&_global_call)
#define CHECK(condition) if (!(condition)) { sprqb_abandon(CALL); SWIG_fail; }
%}

#if defined(SWIGPYTHON)
%{
#include "python/take.h"
%}
#else
%{
#include "lua/take.h"
%}
#endif

%rename("%(strip:[sprq_])s") "";

/* SWIG's own conversions neither name the argument at fault nor agree between the languages. */
%clear bool, int, unsigned, float, double, size_t, char *, const char *;

#define ABOUT (&sprqb_of_$symname[$argnum])

%typemap(in) SWIGTYPE VALUE, SWIGTYPE *VALUE { CHECK(sprqb_take(CALL, $input, ABOUT, &$1)) }
%typemap(in) SWIGTYPE *IN ($*1_ltype value) {
    CHECK(sprqb_take(CALL, $input, ABOUT, &value))
    $1 = ABOUT->optional && sprqb_is_nothing(CALL, $input) ? NULL : &value;
}

%define UPDATE(POINTER)
    sprqb_start(ABOUT->type, POINTER);
    CHECK(sprqb_enter(CALL, "$symname", 0))
    sprqb_get_$symname(POINTER);
    sprqb_leave(CALL);
    CHECK(sprqb_update(CALL, $input, ABOUT, POINTER))
%enddef
%typemap(in) SWIGTYPE UPDATED { UPDATE(&$1) }
%typemap(in) SWIGTYPE *UPDATED ($*1_ltype value) { $1 = &value; UPDATE($1) }

%typemap(in, numinputs=0) SWIGTYPE *OUT ($*1_ltype value) {
    sprqb_start(ABOUT->type, $1 = &value);
}
%typemap(argout) SWIGTYPE *OUT { CHECK(sprqb_give(CALL, ABOUT, $1, true)) }

/* SWIGTYPE does not match several parameters, so functions.i uses this for each type. */
%define ARRAYS_OF(POINTER)
%typemap(in) (POINTER ARRAY, size_t COUNT) {
    CHECK(sprqb_take_array(CALL, $input, ABOUT, (void **)&$1, &$2))
}

%typemap(in) (POINTER FILLED, size_t COUNT) {
    CHECK(sprqb_take_room(CALL, $input, ABOUT->type, (void **)&$1, &$2))
}
%typemap(argout) (POINTER FILLED, size_t COUNT) {
    CHECK(sprqb_give_filled(CALL, ABOUT->type, $1, $2))
}

%typemap(in, numinputs=0) (POINTER FOUND, size_t COUNT, size_t *COUNT) ""
%typemap(check) (POINTER FOUND, size_t COUNT, size_t *COUNT) {
    CALL->notes.found =
        (sprqb_found){.type = ABOUT->type, .items = (void **)&$1, .capacity = &$2};
    $3 = &CALL->notes.found.count;
}
%typemap(argout) (POINTER FOUND, size_t COUNT, size_t *COUNT) {
    CHECK(sprqb_give_array(CALL, ABOUT->type, $1, *$3))
}
%enddef

%typemap(in, numinputs=0) size_t *LENGTH (size_t length = 0) "$1 = &length;"
%typemap(argout) size_t *LENGTH {
    CHECK(sprqb_give_array(CALL, sprqb_of_$symname->type, result, result ? *$1 : 0))
}

/* By `check`, every callback has been taken. */
%typemap(in, numinputs=0) void *USER ""
%typemap(check) void *USER { $1 = sprqb_user(CALL); }
%typemap(in, numinputs=0) sprq_error *ERROR (sprq_error _global_error) "$1 = &_global_error;"

/* Every wrapper has one `out` typemap, so that is where the call's state is declared. */
%define RESULT(TYPE, CODE...)
%typemap(out) TYPE (sprqb_call _global_call = SPRQB_NEW_CALL) { CODE }
%typemap(ret) TYPE { SPRQB_RETURN(CALL); }
%enddef
RESULT(void, )
RESULT(sprq_status, CHECK($1 == SPRQ_OK || sprqb_raise(CALL, &_global_error)))
RESULT(SWIGTYPE, CHECK(sprqb_give(CALL, sprqb_of_$symname, &$1, false)))
RESULT(SWIGTYPE *,
    CHECK(sprqb_flags_$symname & SPRQB_LENGTH || sprqb_give(CALL, sprqb_of_$symname, &$1, false)))

/* A call that finds more than it had room for is made again. */
%exception {
    if (sprqb_flags_$symname & SPRQB_ABSENT) {
        sprqb_raise(CALL, &(sprq_error){.status = SPRQ_ERROR_UNSUPPORTED,
                                        .message = "$name" SPRQB_NEEDS_IO});
        CHECK(false)
    } else do {
        CHECK(!(sprqb_flags_$symname & SPRQB_FOUND) || sprqb_make_room(CALL))
        CHECK(sprqb_enter(CALL, "$symname", sprqb_flags_$symname))
        $action
        sprqb_leave(CALL);
    } while (sprqb_flags_$symname & SPRQB_FOUND &&
             CALL->notes.found.count > *CALL->notes.found.capacity);
}

%include "functions.i"
