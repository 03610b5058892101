/* C's values to Python's. */
#ifndef SPRQB_PYTHON_GIVE_H
#define SPRQB_PYTHON_GIVE_H

#include "python/call.h"

static PyObject *make_value(sprqb_call *call, const sprqb_type *type, const void *value);

static PyObject *make_bytes(const void *data, size_t size) {
    return PyBytes_FromStringAndSize(data, (Py_ssize_t)size);
}

static PyObject *make_unsigned(size_t size, const void *value) {
    return PyLong_FromUnsignedLongLong(size == 1   ? *(const uint8_t *)value
                                       : size == 2 ? *(const uint16_t *)value
                                       : size == 4 ? *(const uint32_t *)value
                                                   : *(const uint64_t *)value);
}

static PyObject *make_enum(const sprqb_type *type, int value) {
    PyObject *members = counterpart(type);
    for (int i = 0; members && i < type->count; i++)
        if (type->members[i].value == value)
            return PySequence_GetItem(members, i);
    return members ? PyLong_FromLong(value) : NULL;
}

/* Takes over `memory`. */
static PyObject *make_view(Memory *memory, PyObject *owner, sprq_buffer buffer) {
    if (!memory)
        return NULL;
    PyBuffer_FillInfo(&memory->view, owner, buffer.data, (Py_ssize_t)buffer.size, 0, PyBUF_SIMPLE);
    PyObject *view = PyMemoryView_FromObject((PyObject *)memory);
    Py_DECREF(memory);
    return view;
}

/* A type with no dtype makes a list. */
static PyObject *make_array(sprqb_call *call, const sprqb_type *type, const char *items,
                            size_t count) {
    PyObject *dtype = dtype_of(type);
    if (!dtype)
        return NULL;
    if (dtype != Py_None)
        return PyObject_CallMethod(
            support, "array_from", "NO",
            PyByteArray_FromStringAndSize(items, (Py_ssize_t)(count * type->size)), dtype);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = make_value(call, type, items + i * type->size);
        if (item)
            PyList_SET_ITEM(list, i, item);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *make_field(sprqb_call *call, const sprqb_field *field, const char *record) {
    if (!field->count_offset)
        return make_value(call, field->type, record + field->offset);
    return make_array(call, field->type, *(char *const *)(record + field->offset),
                      *(const size_t *)(record + field->count_offset));
}

/* Makes a named tuple. `first`, if it is not NULL, is taken over as the first field. */
static PyObject *make_record(sprqb_call *call, const sprqb_type *type, const void *record,
                             PyObject *first) {
    PyTypeObject *class = (PyTypeObject *)counterpart(type);
    PyObject *made = class ? class->tp_alloc(class, type->count) : NULL;
    if (!made) {
        Py_XDECREF(first);
        return NULL;
    }
#if PY_VERSION_HEX >= 0x030E0000
    ((PyTupleObject *)made)->ob_hash = -1;
#endif
    for (int i = 0; made && i < type->count; i++) {
        PyObject *field = i == 0 && first ? first : make_field(call, &type->fields[i], record);
        if (field)
            PyTuple_SET_ITEM(made, i, field);
        else
            Py_CLEAR(made);
    }
    return made;
}

/* The pixels are not copied: they are released with the last view of them. */
static PyObject *adopt_image(sprqb_call *call, sprq_image *image) {
    Memory *memory = memory_new();
    if (!memory) {
        sprq_image_free(image);
        return NULL;
    }
    memory->image = *image;
    PyObject *pixels = make_view(memory, NULL, image->pixels);
    return pixels ? make_record(call, &sprqb_sprq_image, image, pixels) : NULL;
}

static PyObject *make_handle(sprqb_call *call, const sprqb_type *type, void *pointer) {
    if (!pointer)
        Py_RETURN_NONE;
    PyTypeObject *class = (PyTypeObject *)counterpart(type);
    Handle *handle = class ? (Handle *)class->tp_alloc(class, 0) : NULL;
    if (handle) {
        handle->pointer = pointer;
        handle->type_id = type->id;
        handle->owner = (Owner *)Py_NewRef(call->owner);
    }
    return (PyObject *)handle;
}

static PyObject *adopt_handle(sprqb_call *call, const sprqb_type *type, void *pointer) {
    Owner *owner = (Owner *)owner_type.tp_alloc(&owner_type, 0);
    if (!owner) {
        type->release(pointer);
        return NULL;
    }
    owner->pointer = pointer;
    owner->release = type->release;
    Py_XSETREF(call->owner, owner);
    return make_handle(call, type, pointer);
}

static PyObject *make_value(sprqb_call *call, const sprqb_type *type, const void *value) {
    switch (type->kind) {
    case SPRQB_BOOL:
        return PyBool_FromLong(*(const bool *)value);
    case SPRQB_SIGNED:
        return PyLong_FromLong(type->size == 2 ? *(const int16_t *)value : *(const int32_t *)value);
    case SPRQB_UNSIGNED:
        return make_unsigned(type->size, value);
    case SPRQB_FLOAT:
        return PyFloat_FromDouble(type->size == 4 ? *(const float *)value : *(const double *)value);
    case SPRQB_ENUM:
        return make_enum(type, *(const int *)value);
    case SPRQB_STRING:
        return *(char *const *)value ? decode_text(*(char *const *)value) : Py_NewRef(Py_None);
    case SPRQB_TEXT:
        return decode_text(value);
    case SPRQB_BYTES:
        return make_bytes(((const sprq_bytes *)value)->data, ((const sprq_bytes *)value)->size);
    case SPRQB_BLOB:
        return make_bytes(((const sprq_blob *)value)->data, ((const sprq_blob *)value)->size);
    case SPRQB_BUFFER:
        return make_view(memory_new(), (PyObject *)call->owner, *(const sprq_buffer *)value);
    case SPRQB_RECORD:
        return make_record(call, type, value, NULL);
    case SPRQB_HANDLE:
        return make_handle(call, type, *(void *const *)value);
    default:
        return PyErr_Format(PyExc_SystemError, "%s cannot be a result", type->name);
    }
}

static PyObject *adopt_value(sprqb_call *call, const sprqb_type *type, void *value) {
    if (type->kind == SPRQB_HANDLE)
        return adopt_handle(call, type, *(void **)value);
    if (type->kind == SPRQB_IMAGE)
        return adopt_image(call, value);
    PyObject *made = make_value(call, type, value);
    if (type->kind == SPRQB_BLOB)
        sprq_blob_free(value);
    else if (type->release)
        type->release(value);
    return made;
}

static inline bool add_result(sprqb_call *call, PyObject *result) {
    if (result)
        call->results[call->result_count++] = result;
    return result;
}

static inline bool sprqb_give(sprqb_call *call, const sprqb_type *type, void *value,
                              sprqb_ownership ownership) {
    return add_result(call, ownership == SPRQB_OWNED ? adopt_value(call, type, value)
                                                     : make_value(call, type, value));
}

static inline bool sprqb_give_array(sprqb_call *call, const sprqb_type *type, const void *items,
                                    size_t count) {
    return add_result(call, make_array(call, type, items, count));
}

#endif
