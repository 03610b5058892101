/* Lua's half of sprq.i. The module is sprq_core, which sprq.lua loads and completes. */

%{
#include "lua/call.h"

#include "lua/call.inc"
#include "lua/give.inc"
#include "lua/take.inc"
#include "lua/buffer.inc"
#include "lua/handle.inc"
#include "lua/callback.inc"
#include "lua/module.inc"

/* Each wrapper starts with this. Arguments that are left out become nil. */
#undef SWIG_check_num_args
#define SWIG_check_num_args(name, least, most) call_begin(&_global_call, L, name, most);

#define SPRQB_NEW_CALL {0}
#define SPRQB_NO_INPUT 0
#define SPRQB_RETURN(call) SWIG_arg = call_end(call)
%}

%init %{
module_open(L, swig_SwigModule_methods);
%}
