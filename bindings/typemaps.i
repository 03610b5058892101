/* The typemaps of every language. They convert nothing themselves, but call these, which each
 * language defines. Those that return bool give false once they have noted an error. `input` is
 * SWIG's $input, and `name` is the parameter's.
 *
 *   sprqb_call, SPRQB_NEW_CALL     the state of one call, and its initialiser
 *   bool  sprqb_take(call, input, name, type, void *value)          a value of any kind
 *   bool  sprqb_take_handle(call, input, name, type, bool is_const, void **handle)
 *   bool  sprqb_take_array(call, input, name, type, bool writable, void **items, size_t *count)
 *   void *sprqb_scratch(call, type, size_t count)   zeroed items that last the call, or NULL
 *   bool  sprqb_enter(call, function_name, flags)   just before C runs; flags as in binding.h
 *   bool  sprqb_leave(call)                         just after; false if a callback failed
 *   void  sprqb_raise(call, const sprq_error *)
 *   bool  sprqb_give(call, type, void *value, sprqb_ownership)      adds a result
 *   bool  sprqb_give_array(call, type, const void *items, size_t count)
 *   void  sprqb_abandon(call)                       tidies up before SWIG_fail
 *   SPRQB_RETURN(call)                              tidies up and hands SWIG the results
 */

%{
#define SPRQB_CHECK(condition) if (!(condition)) { sprqb_abandon(&_global_call); SWIG_fail; }
#define SPRQB_FIRST_CAPACITY 256
%}

/* Every wrapper has one `out` typemap, so that is where the call's state is declared. */
%define SPRQB_RESULT(TYPE, CODE...)
%typemap(out) TYPE (sprqb_call _global_call = SPRQB_NEW_CALL) { CODE }
%typemap(ret) TYPE { SPRQB_RETURN(&_global_call); }
%enddef

/* A value goes in by itself or through a const pointer, and out through any other pointer. */
%define SPRQB_VALUE(TYPE, ABOUT)
%typemap(in) TYPE { SPRQB_CHECK(sprqb_take(&_global_call, $input, "$1_name", &ABOUT, &$1)) }
%typemap(in) const TYPE * (TYPE value) {
    SPRQB_CHECK(sprqb_take(&_global_call, $input, "$1_name", &ABOUT, &value))
    $1 = &value;
}
%typemap(argout) const TYPE * ""
%typemap(in, numinputs=0) TYPE * (TYPE value) {
    memset(&value, 0, sizeof value);
    sprqb_set_size(&ABOUT, &value);
    $1 = &value;
}
%typemap(argout) TYPE * { SPRQB_CHECK(sprqb_give(&_global_call, &ABOUT, $1, SPRQB_OWNED)) }
SPRQB_RESULT(TYPE, SPRQB_CHECK(sprqb_give(&_global_call, &ABOUT, &$1, SPRQB_LENT)))
SPRQB_RESULT(const TYPE *, SPRQB_CHECK(sprqb_give(&_global_call, &ABOUT, $1, SPRQB_LENT)))
%enddef

%define SPRQB_HANDLE(TYPE, ABOUT)
%typemap(in) TYPE * (void *handle) {
    SPRQB_CHECK(sprqb_take_handle(&_global_call, $input, "$1_name", &ABOUT, false, &handle))
    $1 = handle;
}
%typemap(in) const TYPE * (void *handle) {
    SPRQB_CHECK(sprqb_take_handle(&_global_call, $input, "$1_name", &ABOUT, true, &handle))
    $1 = handle;
}
%typemap(in, numinputs=0) TYPE ** (TYPE *handle = NULL) "$1 = &handle;"
%typemap(argout) TYPE ** { SPRQB_CHECK(sprqb_give(&_global_call, &ABOUT, $1, SPRQB_OWNED)) }
SPRQB_RESULT(TYPE *, SPRQB_CHECK(sprqb_give(&_global_call, &ABOUT, &$1, SPRQB_LENT)))
%enddef

/* Arrays. IN is read, SHARED is changed in place, and OUT takes a count and gives that many. */
%define SPRQB_ARRAY(TYPE, WRITABLE, PARAMETERS...)
%typemap(in) (PARAMETERS) (void *items) {
    SPRQB_CHECK(sprqb_take_array(&_global_call, $input, "$1_name", &sprqb_##TYPE, WRITABLE, &items,
                                 &$2))
    $1 = items;
}
%typemap(argout) (PARAMETERS) ""
%enddef

%define SPRQB_ARRAY_IN(TYPE, NAME, COUNT)
SPRQB_ARRAY(TYPE, false, const TYPE *NAME, size_t COUNT)
%enddef

%define SPRQB_ARRAY_SHARED(TYPE, NAME, COUNT)
SPRQB_ARRAY(TYPE, true, TYPE *NAME, size_t COUNT)
%enddef

%define SPRQB_ARRAY_OUT(TYPE, NAME, COUNT)
%typemap(in) (TYPE *NAME, size_t COUNT) {
    SPRQB_CHECK(sprqb_take(&_global_call, $input, "$2_name", &sprqb_size_t, &$2))
    SPRQB_CHECK($1 = sprqb_scratch(&_global_call, &sprqb_##TYPE, $2))
}
%typemap(argout) (TYPE *NAME, size_t COUNT) {
    SPRQB_CHECK(sprqb_give_array(&_global_call, &sprqb_##TYPE, $1, $2))
}
%enddef

/* FOUND gives as many as there are: a call that had too little room is made again with enough. */
%define SPRQB_ARRAY_FOUND(TYPE, NAME, CAPACITY)
%typemap(in, numinputs=0) (TYPE *NAME, size_t CAPACITY, size_t *count) (size_t found = 0) {
    $3 = &found;
}
%typemap(check, noblock=1) (TYPE *NAME, size_t CAPACITY, size_t *count) {
    $2 = SPRQB_FIRST_CAPACITY;
with_room:
    SPRQB_CHECK($1 = sprqb_scratch(&_global_call, &sprqb_##TYPE, $2))
%#undef SPRQB_RETRY
%#define SPRQB_RETRY SPRQB_GROW($2, *$3)
}
%typemap(argout, noblock=1) (TYPE *NAME, size_t CAPACITY, size_t *count) {
%#undef SPRQB_RETRY
%#define SPRQB_RETRY
    SPRQB_CHECK(sprqb_give_array(&_global_call, &sprqb_##TYPE, $1, *$3))
}
%enddef
%{
#define SPRQB_GROW(capacity, count) if (count > capacity) { capacity = count; goto with_room; }
#define SPRQB_RETRY
%}

%define SPRQB_CALL(FUNCTION, FLAGS)
%exception FUNCTION {
    SPRQB_CHECK(sprqb_enter(&_global_call, "$name", FLAGS))
    $action
    SPRQB_CHECK(sprqb_leave(&_global_call))
    SPRQB_RETRY
}
%enddef
SPRQB_CALL(, 0)

%include "sprq_types.i"

SPRQB_RESULT(void, )
SPRQB_RESULT(const char *, SPRQB_CHECK(sprqb_give(&_global_call, &sprqb_string, &$1, SPRQB_LENT)))
SPRQB_RESULT(sprq_status,
    if ($1 != SPRQ_OK)
        sprqb_raise(&_global_call, &_global_error);
    SPRQB_CHECK($1 == SPRQ_OK))
%typemap(in, numinputs=0) sprq_error * (sprq_error _global_error) "$1 = &_global_error;"

%typemap(in) const char * {
    SPRQB_CHECK(sprqb_take(&_global_call, $input, "$1_name", &sprqb_string, &$1))
}
%typemap(freearg) const char * ""
%typemap(in, numinputs=0) const char ** (char *text = NULL) "$1 = &text;"
%typemap(argout) const char ** {
    SPRQB_CHECK(sprqb_give(&_global_call, &sprqb_string, $1, SPRQB_LENT))
}

/* By `check` every callback has been taken. SPRQB_NO_INPUT is whatever `input` the language likes. */
%typemap(in, numinputs=0) void *user ""
%typemap(check) void *user {
    SPRQB_CHECK(sprqb_take(&_global_call, SPRQB_NO_INPUT, "user", &sprqb_user, &$1))
}
