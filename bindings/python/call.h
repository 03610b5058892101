/* One call of a C function: what it holds on to, who else may use its handle, and how it ends. */
#ifndef SPRQB_PYTHON_CALL_H
#define SPRQB_PYTHON_CALL_H

#include "python/objects.h"

typedef PyObject *sprqb_value;

typedef struct sprqb_call {
    const char *function;
    Handle *owner; /* of the first handle, or of the one that was made */
    bool writes_handle;
    int result_count;
    PyObject *held, *more; /* what C's arguments point into: the first, and a list of the rest */
    PyObject *callbacks;   /* a dict by type id, which is C's `user` */
    PyObject *raised;      /* by a callback */
    PyObject *scratch;     /* the bytearray of the last sprqb_scratch, which is held */
    PyObject *filled;      /* the one for a FILLED parameter */
    PyThreadState *thread;
    sprqb_notes notes;
    PyObject *results[8];
} sprqb_call;

/* Not all of it at once, which compilers do with a slow string instruction. */
SPRQI_INLINE sprqb_call new_call(void) {
    sprqb_call call;
    call.owner = NULL;
    call.held = call.more = call.callbacks = call.raised = call.scratch = call.filled = NULL;
    call.result_count = call.notes.number = 0;
    call.notes.text = NULL;
    call.notes.input = (sprq_bytes){NULL, 0};
    return call;
}

#define SPRQB_NEW_CALL new_call()
#define SPRQB_RETURN(call) resultobj = finish(call)
#define sprqb_is_nothing(call, input) ((input) == Py_None)
#define sprqb_user(call) ((call)->callbacks)

/* When this thread's long call next takes the GIL to report progress; 0 until it first does. */
static _Thread_local double next_report;

static PyObject *decode_text(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

static bool raise_status(sprq_status status, PyObject *message) {
    if (message)
        Py_XDECREF(PyObject_CallMethod(support, "raise_error", "iN", (int)status, message));
    return false;
}

static bool sprqb_raise(sprqb_call *Py_UNUSED(call), const sprq_error *error) {
    return raise_status(error->status, decode_text(error->message));
}

/* Takes over a new reference until the call ends, and returns it. NULL passes through. */
static PyObject *hold(sprqb_call *call, PyObject *object) {
    if (!call->held)
        return call->held = object;
    bool held = object && (call->more || (call->more = PyList_New(0))) &&
                PyList_Append(call->more, object) == 0;
    Py_XDECREF(object);
    return held ? object : NULL;
}

static void *sprqb_scratch(sprqb_call *call, const sprqb_type *type, size_t count) {
    if (count > (size_t)INT32_MAX / type->size) {
        raise_status(SPRQ_ERROR_LIMIT, PyUnicode_FromFormat("%zu items are too many", count));
        return NULL;
    }
    size_t size = count * type->size;
    call->scratch = hold(call, PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size));
    return call->scratch ? memset(PyByteArray_AS_STRING(call->scratch), 0, size) : NULL;
}

SPRQI_INLINE bool sprqb_enter(sprqb_call *call, const char *function, int flags) {
    Handle *owner = call->owner;
    call->function = function;
    call->notes.flags = flags;
    if (owner) {
        if ((owner->writers || (owner->readers && call->writes_handle)) &&
            (owner->reentrant_thread != PyThread_get_thread_ident() || flags & SPRQB_DRAWS)) {
            PyErr_SetString(PyExc_RuntimeError,
                            "the object is in use by a call that has not returned");
            return false;
        }
        ++*(call->writes_handle ? &owner->writers : &owner->readers);
        if (flags & SPRQB_REENTRANT)
            owner->reentrant_thread = PyThread_get_thread_ident();
    }
    if (flags & SPRQB_SLOW) {
        next_report = 0;
        call->thread = PyEval_SaveThread();
    }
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
SPRQI_INLINE void sprqb_leave(sprqb_call *call) {
    if (call->notes.flags & SPRQB_SLOW)
        PyEval_RestoreThread(call->thread);
    if (call->owner) {
        --*(call->writes_handle ? &call->owner->writers : &call->owner->readers);
        if (call->notes.flags & SPRQB_REENTRANT)
            call->owner->reentrant_thread = 0;
    }
    if (PyErr_Occurred())
        set_exception_aside(call);
}

static void sprqb_abandon(sprqb_call *call) {
    if (call->raised)
        PyErr_SetObject((PyObject *)Py_TYPE(call->raised), call->raised);
    Py_XDECREF(call->raised);
    while (call->result_count > 0)
        Py_DECREF(call->results[--call->result_count]);
    Py_XDECREF(call->owner);
    Py_XDECREF(call->held);
    Py_XDECREF(call->more);
}

/* C points into what is held, so if this fails it is never released. */
static bool keep(sprqb_call *call) {
    PyObject **kept = &call->owner->kept;
    PyObject *key = Py_BuildValue("(siyn)", call->function, call->notes.number, call->notes.text,
                                  call->notes.input.size);
    PyObject *held =
        PyTuple_Pack(2, call->held ? call->held : Py_None, call->more ? call->more : Py_None);
    if (!key || !held || !(*kept || (*kept = PyDict_New())) || PyDict_SetItem(*kept, key, held) < 0)
        call->held = call->more = NULL;
    Py_XDECREF(key);
    Py_XDECREF(held);
    return !PyErr_Occurred();
}

static PyObject *finish_slowly(sprqb_call *call) {
    int count = call->result_count;
    PyObject *result = NULL;
    if ((!(call->notes.flags & SPRQB_KEEPS) || keep(call)) && !call->raised)
        result = count > 1 ? PyTuple_New(count) : Py_NewRef(count ? call->results[0] : Py_None);
    for (int i = 0; result && count > 1 && i < count; i++)
        PyTuple_SET_ITEM(result, i, Py_NewRef(call->results[i]));
    sprqb_abandon(call);
    return result;
}

SPRQI_INLINE PyObject *finish(sprqb_call *call) {
    if (call->result_count > 1 || call->raised || call->more || call->notes.flags & SPRQB_KEEPS)
        return finish_slowly(call);
    Py_XDECREF(call->owner);
    Py_XDECREF(call->held);
    return call->result_count ? call->results[0] : Py_NewRef(Py_None);
}

#endif
