/* The Python objects that hold C's memory, and the module sprq._support, which C calls back. */
#ifndef SPRQB_PYTHON_OBJECTS_H
#define SPRQB_PYTHON_OBJECTS_H

#include <Python.h>

/* Memory that stays put: an export of some object's buffer, or an image that C allocated. */
typedef struct Memory {
    PyObject ob_base;
    Py_buffer view;
    sprq_image image;
} Memory;

/* What destroys a C handle. Calls, borrowed handles and lent memory refer to this, so that closing
 * a Handle never pulls anything from under them. */
typedef struct Owner {
    PyObject ob_base;
    void *pointer;
    void (*release)(void *pointer);
    PyObject *kept; /* What C points into, or NULL. */
    int readers, writers;
    unsigned long reentrant_thread; /* Which may use it during a call, or 0. */
} Owner;

typedef struct Handle {
    PyObject ob_base;
    void *pointer;
    int type_id;
    Owner *owner; /* NULL when closed. */
} Handle;

static PyObject *support;
static PyTypeObject *shared_handle_type; /* The core's, in both extensions. */

static void memory_dealloc(Memory *memory) {
    PyBuffer_Release(&memory->view);
    sprq_image_free(&memory->image);
    PyObject_Free(memory);
}

static int memory_export(Memory *memory, Py_buffer *view, int flags) {
    return PyBuffer_FillInfo(view, (PyObject *)memory, memory->view.buf, memory->view.len, 0,
                             flags);
}

static PyBufferProcs memory_buffer = {.bf_getbuffer = (getbufferproc)memory_export};

static PyTypeObject memory_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq.Memory",
    .tp_basicsize = sizeof(Memory),
    .tp_dealloc = (destructor)memory_dealloc,
    .tp_as_buffer = &memory_buffer,
};

static Memory *memory_new(void) {
    Memory *memory = PyObject_New(Memory, &memory_type);
    if (memory) {
        memory->view.obj = NULL;
        memory->image = (sprq_image){0};
    }
    return memory;
}

/* This runs before the collector clears anything, as destroying may call a kept callback. */
static void owner_finalize(Owner *owner) {
    PyObject *type, *value, *traceback;
    void *pointer = owner->pointer;
    owner->pointer = NULL;
    PyErr_Fetch(&type, &value, &traceback);
    owner->release(pointer);
    if (PyErr_Occurred())
        PyErr_WriteUnraisable(NULL);
    PyErr_Restore(type, value, traceback);
}

static int owner_traverse(Owner *owner, visitproc visit, void *arg) {
    Py_VISIT(owner->kept);
    return 0;
}

static void owner_dealloc(Owner *owner) {
    if (PyObject_CallFinalizerFromDealloc((PyObject *)owner) < 0)
        return;
    PyObject_GC_UnTrack(owner);
    Py_CLEAR(owner->kept);
    PyObject_GC_Del(owner);
}

static PyTypeObject owner_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq.Owner",
    .tp_basicsize = sizeof(Owner),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = (destructor)owner_dealloc,
    .tp_finalize = (destructor)owner_finalize,
    .tp_traverse = (traverseproc)owner_traverse,
};

static int handle_traverse(Handle *handle, visitproc visit, void *arg) {
    Py_VISIT(handle->owner);
    return 0;
}

static void handle_dealloc(Handle *handle) {
    PyObject_GC_UnTrack(handle);
    Py_CLEAR(handle->owner);
    Py_TYPE(handle)->tp_free(handle);
}

static PyObject *handle_close(Handle *handle, PyObject *Py_UNUSED(none)) {
    Py_CLEAR(handle->owner);
    Py_RETURN_NONE;
}

static PyObject *handle_become(Handle *handle, PyObject *other) {
    if (!PyObject_TypeCheck(other, shared_handle_type))
        return PyErr_Format(PyExc_TypeError, "expected a handle");
    handle->pointer = ((Handle *)other)->pointer;
    handle->type_id = ((Handle *)other)->type_id;
    Py_XSETREF(handle->owner, (Owner *)Py_XNewRef(((Handle *)other)->owner));
    Py_RETURN_NONE;
}

static PyMethodDef handle_methods[] = {
    {"close", (PyCFunction)handle_close, METH_NOARGS,
     "Releases the object now, or when the last thing that depends on it goes."},
    {"_become", (PyCFunction)handle_become, METH_O, "Stands for the same C object as another."},
    {NULL, NULL, 0, NULL},
};

static PyTypeObject handle_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq._core.Handle",
    .tp_basicsize = sizeof(Handle),
    .tp_flags = Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_dealloc = (destructor)handle_dealloc,
    .tp_traverse = (traverseproc)handle_traverse,
    .tp_methods = handle_methods,
};

static PyObject *handle_class(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    return PyType_Ready(&handle_type) < 0 ? NULL : Py_NewRef(&handle_type);
}

static PyObject *set_support(PyObject *Py_UNUSED(self), PyObject *args) {
    if (!PyArg_ParseTuple(args, "OO!", &support, &PyType_Type, &shared_handle_type))
        return NULL;
    Py_INCREF(support);
    if (PyType_Ready(&memory_type) < 0 || PyType_Ready(&owner_type) < 0)
        return NULL;
    Py_RETURN_NONE;
}

/* Borrows what stands for a C type: its class, or an enum's members in order. */
static PyObject *counterpart(const sprqb_type *type) {
    static PyObject *known[SPRQB_ID_COUNT];
    if (!known[type->id])
        known[type->id] = PyObject_CallMethod(support, "counterpart", "s", type->name);
    return known[type->id];
}

/* Borrows the dtype of an array of a plain type. */
static PyObject *dtype_of(const sprqb_type *type) {
    static PyObject *known[SPRQB_ID_COUNT];
    if (!known[type->id])
        known[type->id] = PyObject_CallMethod(support, "dtype_of", "s", type->name);
    return known[type->id];
}

#endif
