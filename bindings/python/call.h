/* One call of a C function: what it holds on to, who else may use its handle, and how it ends. */
#ifndef SPRQB_PYTHON_CALL_H
#define SPRQB_PYTHON_CALL_H

#include "python/objects.h"

enum { MOST_RESULTS = 4, MOST_HELD = 8 };

typedef struct sprqb_call {
    const char *function;
    int flags;
    bool writes_handle, read_only_image;
    Owner *owner;        /* Of the first handle, or of the one that was made. */
    PyObject *callbacks; /* A dict by type id, which is C's `user`. */
    PyObject *raised;    /* By a callback. */
    PyThreadState *thread;
    /* With `function`, these say what an earlier call kept that this one replaces. */
    int number;
    const char *name;
    size_t size;
    int held_count, result_count;
    PyObject *held[MOST_HELD]; /* All that C's arguments point into. */
    PyObject *results[MOST_RESULTS];
} sprqb_call;

/* Not all of it at once, which compilers do with a slow string instruction. */
static inline sprqb_call new_call(void) {
    sprqb_call call;
    call.read_only_image = false;
    call.owner = NULL;
    call.callbacks = call.raised = NULL;
    call.number = call.held_count = call.result_count = 0;
    call.name = NULL;
    call.size = 0;
    return call;
}
#define SPRQB_NEW_CALL new_call()

static bool raise_status(sprq_status status, PyObject *message) {
    if (message)
        Py_XDECREF(PyObject_CallMethod(support, "raise_error", "iN", (int)status, message));
    return false;
}

#define REFUSE(...) raise_status(SPRQ_ERROR_ARGUMENT, PyUnicode_FromFormat(__VA_ARGS__))

static bool refuse_type(const char *name, const char *expected, PyObject *input) {
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %s", name, expected, Py_TYPE(input)->tp_name);
    return false;
}

static PyObject *decode_text(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

static void sprqb_raise(sprqb_call *Py_UNUSED(call), const sprq_error *error) {
    raise_status(error->status, decode_text(error->message));
}

/* Makes a tuple that takes over the references, or leaves them alone and gives NULL. */
static PyObject *pack(PyObject *const *objects, int *count) {
    PyObject *tuple = PyTuple_New(*count);
    for (; tuple && *count > 0; --*count)
        PyTuple_SET_ITEM(tuple, *count - 1, objects[*count - 1]);
    return tuple;
}

static inline void release_all(PyObject *const *objects, int count) {
    for (int i = 0; i < count; i++)
        Py_DECREF(objects[i]);
}

/* Takes over a new reference until the call ends, and returns it. NULL passes through. */
static PyObject *hold(sprqb_call *call, PyObject *object) {
    if (object && call->held_count == MOST_HELD) {
        PyObject *earlier = pack(call->held, &call->held_count);
        if (earlier)
            call->held[call->held_count++] = earlier;
        else
            Py_CLEAR(object);
    }
    if (object)
        call->held[call->held_count++] = object;
    return object;
}

static void *sprqb_scratch(sprqb_call *call, const sprqb_type *type, size_t count) {
    if (count > (size_t)INT32_MAX / type->size) {
        raise_status(SPRQ_ERROR_LIMIT, PyUnicode_FromFormat("%zu items are too many", count));
        return NULL;
    }
    size_t size = count * type->size;
    PyObject *room = hold(call, PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size));
    return room ? memset(PyByteArray_AS_STRING(room), 0, size) : NULL;
}

static bool may_share(const sprqb_call *call) {
    if (call->owner->reentrant_thread == PyThread_get_thread_ident() &&
        !(call->flags & SPRQB_DRAWS))
        return true;
    if (!call->owner->writers && !call->writes_handle)
        return true;
    PyErr_SetString(PyExc_RuntimeError, "the object is in use by a call that has not returned");
    return false;
}

static inline bool sprqb_enter(sprqb_call *call, const char *function, int flags) {
    Owner *owner = call->owner;
    call->function = function;
    call->flags = flags;
    if (flags & SPRQB_DRAWS && call->read_only_image) {
        PyErr_SetString(PyExc_TypeError,
                        "to be drawn in, an image must be a writable sprq.Image, or a writable "
                        "array of RGBA or indices with no gaps in a row");
        return false;
    }
    if (owner) {
        if ((owner->readers || owner->writers) && !may_share(call))
            return false;
        ++*(call->writes_handle ? &owner->writers : &owner->readers);
        if (flags & SPRQB_REENTRANT)
            owner->reentrant_thread = PyThread_get_thread_ident();
    }
    if (flags & SPRQB_LONG)
        call->thread = PyEval_SaveThread();
    return true;
}

static void set_exception_aside(sprqb_call *call) {
    PyObject *type, *traceback;
    PyErr_Fetch(&type, &call->raised, &traceback);
    PyErr_NormalizeException(&type, &call->raised, &traceback);
    if (traceback)
        PyException_SetTraceback(call->raised, traceback);
    Py_XDECREF(traceback);
    Py_DECREF(type);
}

/* A callback's exception waits until the results have been taken, so that none of them leaks. */
static inline bool sprqb_leave(sprqb_call *call) {
    Owner *owner = call->owner;
    if (call->flags & SPRQB_LONG)
        PyEval_RestoreThread(call->thread);
    if (owner) {
        --*(call->writes_handle ? &owner->writers : &owner->readers);
        if (call->flags & SPRQB_REENTRANT)
            owner->reentrant_thread = 0;
    }
    if (PyErr_Occurred())
        set_exception_aside(call);
    return true;
}

static void sprqb_abandon(sprqb_call *call) {
    if (call->raised)
        PyErr_SetObject((PyObject *)Py_TYPE(call->raised), call->raised);
    Py_XDECREF(call->raised);
    release_all(call->results, call->result_count);
    Py_XDECREF(call->owner);
    release_all(call->held, call->held_count);
}

/* C points into what is held, so if this fails it is never released. */
static bool keep(sprqb_call *call) {
    PyObject *held = pack(call->held, &call->held_count), *key = NULL;
    call->held_count = 0;
    if (held && (call->owner->kept || (call->owner->kept = PyDict_New())))
        key = Py_BuildValue("(siyn)", call->function, call->number, call->name, call->size);
    bool kept = key && PyDict_SetItem(call->owner->kept, key, held) == 0;
    Py_XDECREF(key);
    if (kept)
        Py_DECREF(held);
    return kept;
}

static inline PyObject *sprqb_finish(sprqb_call *call) {
    PyObject *result = NULL;
    if (!(call->flags & SPRQB_KEEPS && !keep(call)) && !call->raised)
        result = call->result_count == 0   ? Py_NewRef(Py_None)
                 : call->result_count == 1 ? call->results[0]
                                           : pack(call->results, &call->result_count);
    if (!result) {
        sprqb_abandon(call);
        return NULL;
    }
    Py_XDECREF(call->owner);
    release_all(call->held, call->held_count);
    return result;
}

#endif
