/* A method that goes straight to its wrapper when it is given every argument by position, which
 * saves a Python frame. Any other call goes to the Python function that it stands for. */
#ifndef SPRQB_PYTHON_DIRECT_H
#define SPRQB_PYTHON_DIRECT_H

#include <Python.h>

#include <stddef.h>

typedef struct Direct {
    PyObject ob_base;
    vectorcallfunc vectorcall;
    PyObject *dict; /* For the function's name, signature and docstring. */
    PyObject *function;
    PyCFunction wrapper;
    Py_ssize_t count;
} Direct;

static PyObject *direct_call(PyObject *self, PyObject *const *given, size_t flagged_count,
                             PyObject *keywords) {
    Direct *direct = (Direct *)self;
    if (keywords || PyVectorcall_NARGS(flagged_count) != direct->count)
        return PyObject_Vectorcall(direct->function, given, flagged_count, keywords);
    PyObject *arguments = PyTuple_New(direct->count);
    if (!arguments)
        return NULL;
    for (Py_ssize_t i = 0; i < direct->count; i++)
        PyTuple_SET_ITEM(arguments, i, Py_NewRef(given[i]));
    PyObject *result = direct->wrapper(NULL, arguments);
    Py_DECREF(arguments);
    return result;
}

static PyObject *direct_bind(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(class)) {
    return instance ? PyMethod_New(self, instance) : Py_NewRef(self);
}

static void direct_dealloc(Direct *direct) {
    Py_XDECREF(direct->dict);
    Py_DECREF(direct->function);
    PyObject_Free(direct);
}

static PyGetSetDef direct_attributes[] = {
    {"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyTypeObject direct_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq.Method",
    .tp_basicsize = sizeof(Direct),
    .tp_flags = Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(Direct, vectorcall),
    .tp_dictoffset = offsetof(Direct, dict),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = direct_bind,
    .tp_dealloc = (destructor)direct_dealloc,
    .tp_getset = direct_attributes,
};

/* direct_method(function, wrapper, count), for a wrapper of two or more arguments. */
static PyObject *direct_method(PyObject *Py_UNUSED(self), PyObject *args) {
    PyObject *function, *wrapper;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(args, "OO!n", &function, &PyCFunction_Type, &wrapper, &count) ||
        PyType_Ready(&direct_type) < 0)
        return NULL;
    Direct *direct = (Direct *)direct_type.tp_alloc(&direct_type, 0);
    if (direct) {
        direct->vectorcall = direct_call;
        direct->function = Py_NewRef(function);
        direct->wrapper = PyCFunction_GetFunction(wrapper);
        direct->count = count;
    }
    return (PyObject *)direct;
}

#endif
