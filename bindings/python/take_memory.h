/* Python's buffers to C's memory. Each is exported until the call ends, or for as long as it is
 * kept, so it can be neither freed nor resized meanwhile. */
#ifndef SPRQB_PYTHON_TAKE_MEMORY_H
#define SPRQB_PYTHON_TAKE_MEMORY_H

#include "python/give.h"

static Py_buffer *export_buffer(sprqb_call *call, PyObject *input, int flags) {
    Memory *memory = (Memory *)hold(call, (PyObject *)memory_new());
    return memory && PyObject_GetBuffer(input, &memory->view, flags) == 0 ? &memory->view : NULL;
}

static bool has_format(const Py_buffer *view, const char *codes) {
    const char *format = view->format ? view->format : "B";
    format += *format && strchr("@=<>", *format);
    return format[0] && !format[1] && strchr(codes, format[0]);
}

/* A sprq._support.Fresh asks for new bytes of its size, as a result. C must fill them all. */
static bool take_fresh(sprqb_call *call, PyObject *input, sprq_buffer *buffer) {
    Py_ssize_t size = PyLong_AsSsize_t(input);
    PyObject *bytes = size < 0 ? NULL : PyBytes_FromStringAndSize(NULL, size);
    if (bytes)
        *buffer = (sprq_buffer){PyBytes_AS_STRING(bytes), (size_t)size};
    return add_result(call, bytes);
}

static bool take_memory(sprqb_call *call, PyObject *input, const char *name, sprq_buffer *buffer,
                        bool *read_only) {
    *buffer = (sprq_buffer){NULL, 0};
    *read_only = input != Py_None;
    if (input == Py_None)
        return true;
    if (PyBytes_CheckExact(input)) {
        *buffer = (sprq_buffer){PyBytes_AS_STRING(input), (size_t)PyBytes_GET_SIZE(input)};
        return hold(call, Py_NewRef(input));
    }
    if (!PyObject_CheckBuffer(input))
        return refuse_type(name, "bytes or another buffer", input);
    Py_buffer *view = export_buffer(call, input, PyBUF_RECORDS_RO);
    if (!view)
        return false;
    if (!has_format(view, "BbcH")) {
        PyErr_Format(PyExc_TypeError, "%s must hold uint8 or uint16, not items of format '%s'",
                     name, view->format);
        return false;
    }
    if (!PyBuffer_IsContiguous(view, 'C'))
        return REFUSE("%s must be contiguous; numpy.ascontiguousarray makes a copy that is", name);
    *buffer = (sprq_buffer){view->buf, (size_t)view->len};
    *read_only = view->readonly;
    return true;
}

static bool take_bytes(sprqb_call *call, PyObject *input, const char *name, sprq_bytes *bytes) {
    sprq_buffer buffer;
    bool read_only, taken = take_memory(call, input, name, &buffer, &read_only);
    *bytes = (sprq_bytes){buffer.data, buffer.size};
    call->size += buffer.size;
    return taken;
}

static bool take_buffer(sprqb_call *call, PyObject *input, const char *name, sprq_buffer *buffer) {
    if (PyLong_Check(input) && (PyObject *)Py_TYPE(input) == counterpart(&sprqb_sprq_buffer))
        return take_fresh(call, input, buffer);
    bool read_only;
    if (!take_memory(call, input, name, buffer, &read_only))
        return false;
    return !read_only || refuse_type(name, "writable, like a bytearray", input);
}

/* Says whether an array is an image as it lies: bytes of RGBA or indices, or words of codes. */
static bool view_as_image(const Py_buffer *view, sprq_image *image) {
    bool bytes = has_format(view, "B"), rgba = view->ndim == 3;
    if (view->ndim < 2 || view->ndim > 3 || !view->strides || !view->len)
        return false;
    if (rgba ? !bytes || view->shape[2] != 4 || view->strides[2] != 1
             : !bytes && strcmp(view->format, "H") != 0)
        return false;
    Py_ssize_t height = view->shape[0], width = view->shape[1], pixel = rgba ? 4 : view->itemsize;
    if (width > INT_MAX / 4 || height > INT_MAX || view->strides[1] != pixel ||
        view->strides[0] < width * pixel)
        return false;
    *image = (sprq_image){
        .pixels = {view->buf, (size_t)((height - 1) * view->strides[0] + width * pixel)},
        .width = (int)width,
        .height = (int)height,
        .format = rgba    ? SPRQ_PIXEL_RGBA32
                  : bytes ? SPRQ_PIXEL_INDEX8
                          : SPRQ_PIXEL_NATIVE16,
        .pitch = (size_t)view->strides[0],
    };
    return true;
}

/* Says whether an array has a type's dtype, or -1. Reading its format, comparing records' dtypes
 * and a recarray's own lookup of attributes each take longer than most calls, so all are avoided.
 */
static int has_dtype(PyObject *array, const sprqb_type *type, PyObject *dtype) {
    static PyObject *attribute, *last_equal[SPRQB_ID_COUNT];
    if (!attribute && !(attribute = PyUnicode_InternFromString("dtype")))
        return -1;
    PyObject *own = PyObject_GenericGetAttr(array, attribute);
    if (!own) {
        PyErr_Clear();
        return 0;
    }
    int same = own == last_equal[type->id] ? 1 : PyObject_RichCompareBool(own, dtype, Py_EQ);
    if (same > 0)
        Py_XSETREF(last_equal[type->id], own);
    else
        Py_DECREF(own);
    return same;
}

/* Shares an array that is laid out as C's is, and otherwise has _support check and copy it. */
static bool take_plain_array(sprqb_call *call, PyObject *input, const char *name,
                             const sprqb_type *type, bool writable, void **items, size_t *count) {
    PyObject *dtype = dtype_of(type);
    int same = dtype ? has_dtype(input, type, dtype) : -1;
    Py_buffer *view = same > 0 ? export_buffer(call, input, PyBUF_STRIDES) : NULL;
    if (same && !view)
        return false;
    size_t alignment = Py_MIN(type->size & -type->size, sizeof(uint32_t));
    if (!view || !PyBuffer_IsContiguous(view, 'C') || (uintptr_t)view->buf % alignment ||
        (writable && view->readonly)) {
        if (writable)
            return refuse_type(name, "a writable, contiguous array like sprq.array's", input);
        input = hold(call, PyObject_CallMethod(support, "as_array", "OOs", input, dtype, name));
        if (!input || !(view = export_buffer(call, input, PyBUF_SIMPLE)))
            return false;
    }
    *items = view->buf;
    *count = (size_t)view->len / type->size;
    return true;
}

#endif
