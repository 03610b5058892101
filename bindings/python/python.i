/* Python's side of typemaps.i. The package's Python layer is the only caller of these modules. */

%{
#include "python/direct.h"
#include "python/take.h"

#define SPRQB_NO_INPUT Py_None
#define SPRQB_RETURN(call) resultobj = sprqb_finish(call)
%}

%native(direct_method) PyObject *direct_method(PyObject *self, PyObject *args);
%native(handle_class) PyObject *handle_class(PyObject *self, PyObject *args);
%native(set_support) PyObject *set_support(PyObject *self, PyObject *args);
