/* C's values to Python's. */
#ifndef SPRQB_PYTHON_GIVE_H
#define SPRQB_PYTHON_GIVE_H

#include "python/call.h"

static PyObject *make_field(sprqb_call *call, const sprqb_field *field, const char *record);

/* Takes over `memory`. */
static PyObject *make_view(Memory *memory, Handle *owner, sprq_buffer buffer) {
    if (!memory)
        return NULL;
    PyBuffer_FillInfo(&memory->view, (PyObject *)owner, buffer.data, (Py_ssize_t)buffer.size, 0, 0);
    PyObject *view = PyMemoryView_FromObject((PyObject *)memory);
    Py_DECREF(memory);
    return view;
}

/* Makes a named tuple. `first`, if it is not NULL, is its first field. */
static PyObject *make_record(sprqb_call *call, const sprqb_type *type, const char *record,
                             PyObject *first) {
    PyTypeObject *class = (PyTypeObject *)counterpart(type, false);
    PyObject *made = class ? class->tp_alloc(class, type->count) : NULL;
#if PY_VERSION_HEX >= 0x030E0000
    if (made)
        ((PyTupleObject *)made)->ob_hash = -1;
#endif
    for (int i = 0; made && i < type->count; i++) {
        PyObject *field =
            !i && first ? Py_NewRef(first) : make_field(call, &type->fields[i], record);
        PyTuple_SET_ITEM(made, i, field);
        if (!field)
            Py_CLEAR(made);
    }
    return made;
}

static PyObject *make_handle(PyTypeObject *class, const sprqb_type *type, void *pointer,
                             Handle *owner) {
    Handle *handle = class ? (Handle *)class->tp_alloc(class, 0) : NULL;
    if (handle) {
        handle->pointer = pointer;
        handle->type = type;
        handle->owner = (Handle *)Py_XNewRef(owner);
        handle->is_owner = class == &handle_type;
    }
    return (PyObject *)handle;
}

static PyObject *make_value(sprqb_call *call, const sprqb_type *type, const void *value) {
    const sprq_bytes *range = value;
    switch (type->kind) {
    case SPRQB_SIGNED:
        return PyLong_FromLongLong(sprqb_load(type, value));
    case SPRQB_UNSIGNED:
        return PyLong_FromUnsignedLongLong((uint64_t)sprqb_load(type, value));
    case SPRQB_FLOAT:
        return PyFloat_FromDouble(sprqb_load_float(type, value));
    case SPRQB_BOOL:
        return PyBool_FromLong(SPRQB_AT(bool, value));
    case SPRQB_ENUM:
        if (sprqb_member(type, value) < 0)
            return PyLong_FromLongLong(sprqb_load(type, value));
        return PySequence_GetItem(counterpart(type, false), sprqb_member(type, value));
    case SPRQB_STRING:
        return SPRQB_AT(char *, value) ? decode_text(SPRQB_AT(char *, value)) : Py_NewRef(Py_None);
    case SPRQB_TEXT:
        return decode_text(value);
    case SPRQB_BYTES:
    case SPRQB_BLOB:
        return PyBytes_FromStringAndSize(range->data, (Py_ssize_t)range->size);
    case SPRQB_BUFFER:
        return PyByteArray_FromStringAndSize(range->data, (Py_ssize_t)range->size);
    case SPRQB_RECORD:
        if (type == &sprqb_sprq_image && !range->data)
            Py_RETURN_NONE;
        return make_record(call, type, value, NULL);
    default:
        if (type->kind != SPRQB_HANDLE || !SPRQB_AT(void *, value))
            Py_RETURN_NONE;
        return make_handle((PyTypeObject *)counterpart(type, false), type, SPRQB_AT(void *, value),
                           call->owner);
    }
}

/* A type with no dtype makes a list. */
static PyObject *make_array(sprqb_call *call, const sprqb_type *type, const char *items,
                            size_t count) {
    PyObject *dtype = counterpart(type, true);
    if (!dtype)
        return NULL;
    if (dtype != Py_None)
        return PyObject_CallMethod(
            support, "array_from", "NO",
            PyByteArray_FromStringAndSize(items, (Py_ssize_t)(count * type->size)), dtype);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = make_value(call, type, items + i * type->size);
        PyList_SET_ITEM(list, i, item);
        if (!item)
            Py_CLEAR(list);
    }
    if (list && sprqb_is_named_value(type))
        Py_SETREF(list, PyObject_CallOneArg((PyObject *)&PyDict_Type, list));
    return list;
}

static PyObject *make_field(sprqb_call *call, const sprqb_field *field, const char *record) {
    const char *value = record + field->offset;
    if (field->count_offset)
        return make_array(call, field->type, SPRQB_AT(char *, value),
                          SPRQB_AT(size_t, record + field->count_offset));
    if (field->pointed && !(value = SPRQB_AT(char *, value)))
        Py_RETURN_NONE;
    return make_value(call, field->type, value);
}

/* The pixels are not copied: they are released with the last view of them. */
static PyObject *adopt_image(sprqb_call *call, sprq_image *image) {
    Memory *memory = memory_new();
    if (memory)
        memory->image = *image;
    else
        sprq_image_free(image);
    PyObject *pixels = hold(call, make_view(memory, NULL, image->pixels));
    return pixels ? make_record(call, &sprqb_sprq_image, (char *)image, pixels) : NULL;
}

static PyObject *adopt(sprqb_call *call, const sprqb_type *type, void *value) {
    if (type == &sprqb_sprq_image)
        return adopt_image(call, value);
    if (type->kind == SPRQB_HANDLE) {
        PyObject *owner = make_handle(&handle_type, type, SPRQB_AT(void *, value), NULL);
        if (!owner || (call->owner && !hold(call, Py_NewRef(call->owner))))
            return NULL;
        Py_XSETREF(call->owner, (Handle *)owner);
        return make_value(call, type, value);
    }
    PyObject *made = make_value(call, type, value);
    if (type->release)
        type->release(value);
    return made;
}

static inline bool add_result(sprqb_call *call, PyObject *result) {
    if (result)
        call->results[call->result_count++] = result;
    return result;
}

/* What is not `owned` belongs to the call's handle: a buffer is shared, and the rest copied. */
SPRQI_INLINE bool sprqb_give(sprqb_call *call, const sprqb_field *field, void *value, bool owned) {
    if (field->type->kind <= SPRQB_UNSIGNED && field->type->size < 8 && !field->pointed)
        return add_result(call, PyLong_FromLongLong(sprqb_load(field->type, value)));
    if (field->type->kind == SPRQB_BUFFER)
        return add_result(call, make_view(memory_new(), call->owner, SPRQB_AT(sprq_buffer, value)));
    return add_result(call,
                      owned ? adopt(call, field->type, value) : make_field(call, field, value));
}

static bool sprqb_give_array(sprqb_call *call, const sprqb_type *type, const void *items,
                             size_t count) {
    return add_result(call, make_array(call, type, items, count));
}

/* An array takes over the memory that C filled. */
static bool sprqb_give_filled(sprqb_call *call, const sprqb_type *type, const void *items,
                              size_t count) {
    PyObject *dtype = counterpart(type, true);
    if (dtype == Py_None)
        return sprqb_give_array(call, type, items, count);
    return dtype &&
           add_result(call, PyObject_CallMethod(support, "array_from", "OO", call->filled, dtype));
}

#endif
