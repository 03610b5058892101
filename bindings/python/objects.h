/* The Python objects that hold C's memory, and the module sprq._support, which C calls on. */
#ifndef SPRQB_PYTHON_OBJECTS_H
#define SPRQB_PYTHON_OBJECTS_H

/* Memory that stays put: an export of some object's buffer, or an image that C allocated. */
typedef struct Memory {
    PyObject ob_base;
    Py_buffer view;
    sprq_image image;
} Memory;

/* A script's handle refers to an owner, a hidden one that destroys the C object. So do calls and
 * whatever is lent, so that closing a handle never pulls anything from under them. */
typedef struct Handle {
    PyObject ob_base;
    void *pointer;
    const sprqb_type *type;
    struct Handle *owner; /* NULL when closed */
    bool is_owner;
    PyObject *kept; /* a dict of what C points into, or NULL */
    int readers, writers;
    unsigned long reentrant_thread; /* which may use it during a call, or 0 */
} Handle;

static PyObject *support;

static void memory_dealloc(PyObject *self) {
    PyBuffer_Release(&((Memory *)self)->view);
    sprq_image_free(&((Memory *)self)->image);
    PyObject_Free(self);
}

static int memory_export(PyObject *self, Py_buffer *view, int flags) {
    const Py_buffer *own = &((Memory *)self)->view;
    return PyBuffer_FillInfo(view, self, own->buf, own->len, 0, flags);
}

static PyTypeObject memory_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq.Memory",
    .tp_basicsize = sizeof(Memory),
    .tp_dealloc = memory_dealloc,
    .tp_as_buffer = &(PyBufferProcs){.bf_getbuffer = memory_export},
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
static void handle_finalize(PyObject *self) {
    Handle *handle = (Handle *)self;
    PyObject *type, *value, *traceback;
    void *pointer = handle->pointer;
    if (!handle->is_owner)
        return;
    handle->pointer = NULL;
    PyErr_Fetch(&type, &value, &traceback);
    handle->type->release(pointer);
    if (PyErr_Occurred())
        PyErr_WriteUnraisable(NULL);
    PyErr_Restore(type, value, traceback);
}

static int handle_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((Handle *)self)->owner);
    Py_VISIT(((Handle *)self)->kept);
    return 0;
}

static void handle_dealloc(PyObject *self) {
    if (PyObject_CallFinalizerFromDealloc(self) < 0)
        return;
    PyObject_GC_UnTrack(self);
    Py_CLEAR(((Handle *)self)->owner);
    Py_CLEAR(((Handle *)self)->kept);
    Py_TYPE(self)->tp_free(self);
}

static PyTypeObject handle_type;

/* Makes a handle stand for the same C object as another, or closes it if there is no other. */
static PyObject *handle_become(PyObject *self, PyObject *other) {
    if (other && !PyObject_TypeCheck(other, &handle_type))
        return PyErr_Format(PyExc_TypeError, "expected a handle");
    Handle *handle = (Handle *)self, from = other ? *(Handle *)other : (Handle){.owner = NULL};
    handle->pointer = from.pointer;
    handle->type = from.type;
    Py_XSETREF(handle->owner, (Handle *)Py_XNewRef(from.owner));
    Py_RETURN_NONE;
}

static PyTypeObject handle_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq._core.Handle",
    .tp_basicsize = sizeof(Handle),
    .tp_flags = Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_dealloc = handle_dealloc,
    .tp_finalize = handle_finalize,
    .tp_traverse = handle_traverse,
    .tp_methods =
        (PyMethodDef[]){
            {"close", handle_become, METH_NOARGS,
             "Releases the object now, or when the last thing that depends on it goes."},
            {"_become", handle_become, METH_O, NULL},
            {0}},
};

/* Borrows what _support says stands for a C type: its class or its members, or else its dtype. */
static PyObject *counterpart(const sprqb_type *type, bool dtype) {
    static PyObject *known[SPRQB_ID_COUNT][2];
    PyObject **slot = &known[type->id][dtype];
    if (!*slot)
        *slot = PyObject_CallMethod(support, dtype ? "dtype_of" : "class_of", "s", type->name);
    return *slot;
}

#endif
