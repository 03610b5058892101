/* Python's side of take.h. A buffer is exported until the call ends, or for as long as it is kept,
 * so it can be neither freed nor resized meanwhile. */
#ifndef SPRQB_PYTHON_TAKE_H
#define SPRQB_PYTHON_TAKE_H

#include "python/give.h"

#include "../take.h"

#define PLACE(at) place_text(at, 0, (char[200]){0})

static bool refuse(sprqb_call *Py_UNUSED(call), PyObject *input, const sprqb_place *at,
                   const char *wanted) {
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_TypeError) &&
        !PyErr_ExceptionMatches(PyExc_OverflowError))
        return false;
    PyErr_Clear();
    if (at->field->type->kind <= SPRQB_FLOAT && PyNumber_Check(input) && !PySequence_Check(input))
        return raise_status(SPRQ_ERROR_ARGUMENT, PyUnicode_FromFormat("%s must be %s, not %S",
                                                                      PLACE(at), wanted, input));
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %s", PLACE(at), wanted,
                 Py_TYPE(input)->tp_name);
    return false;
}

static bool complain(sprqb_call *Py_UNUSED(call), const sprqb_place *at, const char *fault) {
    return raise_status(SPRQ_ERROR_ARGUMENT, PyUnicode_FromFormat("%s%s", PLACE(at), fault));
}

/* Has _support make something that C can take of an argument, or refuse it. */
static PyObject *convert(TAKING, const char *how) {
    return hold(call,
                PyObject_CallMethod(support, how, "Oss", input, at->field->type->name, PLACE(at)));
}

static inline bool read_number(sprqb_call *Py_UNUSED(call), PyObject *input, double *number) {
    *number = PyLong_Check(input) ? PyLong_AsDouble(input) : PyFloat_AsDouble(input);
    return *number != -1 || !PyErr_Occurred();
}

static bool is_text(sprqb_call *Py_UNUSED(call), PyObject *input) {
    return PyUnicode_Check(input);
}

static const char *read_text(TAKING, size_t *length) {
    if (at->field->type->kind != SPRQB_STRING)
        return PyUnicode_AsUTF8AndSize(input, (Py_ssize_t *)length);
    PyObject *bytes = convert(call, input, at, "as_string");
    char *text = NULL;
    return bytes && PyBytes_AsStringAndSize(bytes, &text, (Py_ssize_t *)length) == 0 ? text : NULL;
}

static bool take_bool(TAKING, bool *value) {
    if (!PyBool_Check(input) && !PyNumber_Check(input))
        return refuse(call, input, at, "true or false");
    int truth = PyObject_IsTrue(input);
    *value = truth > 0;
    return truth >= 0;
}

static Py_buffer *export_buffer(sprqb_call *call, PyObject *input, int flags) {
    Memory *memory = (Memory *)hold(call, (PyObject *)memory_new());
    return memory && PyObject_GetBuffer(input, &memory->view, flags) == 0 ? &memory->view : NULL;
}

static bool has_format(const Py_buffer *view, const char *codes) {
    const char *format = view->format ? view->format : "B";
    format += *format && strchr("@=<>", *format);
    return format[0] && !format[1] && strchr(codes, format[0]);
}

static bool take_memory(TAKING, bool writable, sprq_buffer *memory) {
    /* A Fresh asks for new bytes of its size, as a result. C must fill them all. */
    bool fresh = writable && !at->outer && PyLong_Check(input) &&
                 (PyObject *)Py_TYPE(input) == counterpart(&sprqb_sprq_buffer, false);
    if (fresh &&
        !add_result(call, input = PyBytes_FromStringAndSize(NULL, PyLong_AsSsize_t(input))))
        return false;
    if (fresh || (PyBytes_CheckExact(input) && !writable)) {
        *memory = (sprq_buffer){PyBytes_AS_STRING(input), (size_t)PyBytes_GET_SIZE(input)};
        return hold(call, Py_NewRef(input));
    }
    Py_buffer *view = export_buffer(call, input, PyBUF_RECORDS_RO);
    if (!view || !has_format(view, "BbcH"))
        return refuse(call, input, at, "bytes, or another buffer of uint8 or uint16");
    if (writable && view->readonly)
        return refuse(call, input, at, "writable, like a bytearray");
    *memory = (sprq_buffer){view->buf, (size_t)view->len};
    return PyBuffer_IsContiguous(view, 'C') ||
           complain(call, at, " must be contiguous; numpy.ascontiguousarray makes a copy that is");
}

/* Gives an array's dtype as a new reference, or NULL with no error. */
static PyObject *dtype_of(PyObject *input) {
    static PyObject *name;
    name = name ? name : PyUnicode_InternFromString("dtype");
    PyObject *dtype = name ? PyObject_GenericGetAttr(input, name) : NULL;
    if (!dtype)
        PyErr_Clear();
    return dtype;
}

static bool is_list(sprqb_call *call, PyObject *input) {
    return PyList_Check(input) || PyTuple_Check(input) ||
           (!PyBytes_Check(input) && hold(call, dtype_of(input)));
}

/* Shares an array that is laid out as C's is. Reading its format or comparing records' dtypes each
 * take longer than most calls, so the last dtype that was right is remembered. */
static Py_buffer *share_array(TAKING, PyObject *dtype) {
    static PyObject *last_equal[SPRQB_ID_COUNT];
    const sprqb_type *type = at->field->type;
    PyObject *own = dtype_of(input), **last = &last_equal[type->id];
    bool same = own && (own == *last || PyObject_RichCompareBool(own, dtype, Py_EQ) > 0);
    if (same)
        Py_XSETREF(*last, Py_NewRef(own));
    Py_XDECREF(own);
    Py_buffer *view = same ? export_buffer(call, input, PyBUF_STRIDES) : NULL;
    bool fits = view && PyBuffer_IsContiguous(view, 'C') &&
                !(at->field->writable && view->readonly) &&
                (uintptr_t)view->buf % Py_MIN(type->size & -type->size, sizeof(uint32_t)) == 0;
    return fits ? view : NULL;
}

/* Such a list is read here in a fraction of the time that numpy takes. */
static bool holds_only_ints(PyObject *list) {
    Py_ssize_t left = PySequence_Fast_GET_SIZE(list);
    while (left > 0 && PyLong_CheckExact(PySequence_Fast_GET_ITEM(list, left - 1)))
        left--;
    return left == 0;
}

static bool take_items(TAKING, void **items, size_t *count) {
    const sprqb_type *type = at->field->type;
    PyObject *dtype = counterpart(type, true);
    if (PyDict_Check(input) && sprqb_is_named_value(type) &&
        !(input = hold(call, PyDict_Items(input))))
        return false;
    bool listed = PyList_Check(input) || PyTuple_Check(input);
    bool item_by_item =
        listed && !at->field->writable &&
        (type->kind == SPRQB_RECORD || (type->kind <= SPRQB_UNSIGNED && holds_only_ints(input)));
    if (dtype && dtype != Py_None && !item_by_item) {
        Py_buffer *view = listed ? NULL : share_array(call, input, at, dtype);
        if (!view && (at->field->writable || PyErr_Occurred()))
            return refuse(call, input, at, "a writable, contiguous array like sprq.array's");
        if (!view && (input = convert(call, input, at, "as_array")))
            view = export_buffer(call, input, PyBUF_SIMPLE);
        *items = view ? view->buf : NULL;
        *count = view ? (size_t)view->len / type->size : 0;
        return view;
    }
    if (!dtype || !PySequence_Check(input) || PyUnicode_Check(input) || PyBytes_Check(input))
        return refuse(call, input, at, "a list");
    PyObject *tuple = hold(call, PySequence_Tuple(input)); /* other code could change a list */
    if (!tuple || !(*items = sprqb_scratch(call, type, *count = (size_t)PyTuple_GET_SIZE(tuple))))
        return false;
    for (sprqb_place item = {.outer = at, .field = at->field, .item = 1}; item.item <= *count;
         item.item++)
        if (!take_value(call, PyTuple_GET_ITEM(tuple, item.item - 1), &item,
                        (char *)*items + (item.item - 1) * type->size))
            return false;
    return true;
}

static bool sprqb_take_room(sprqb_call *call, PyObject *input, const sprqb_type *type, void **items,
                            size_t *count) {
    if (!sprqb_take_count(call, input, type, items, count))
        return false;
    call->filled = call->scratch;
    return true;
}

/* Says whether an array is an image as it lies: bytes of RGBA or indices, or words of codes. */
static bool view_as_image(const Py_buffer *view, sprq_image *image) {
    bool bytes = has_format(view, "B"), rgba = view->ndim == 3;
    if (view->ndim < 2 || view->ndim > 3 || !view->strides || !view->len ||
        (rgba ? !bytes || view->shape[2] != 4 || view->strides[2] != 1
              : !bytes && strcmp(view->format, "H") != 0))
        return false;
    Py_ssize_t height = view->shape[0], width = view->shape[1], pixel = rgba ? 4 : view->itemsize;
    *image = (sprq_image){
        .pixels = {view->buf, (size_t)((height - 1) * view->strides[0] + width * pixel)},
        .width = (int)width,
        .height = (int)height,
        .format = rgba    ? SPRQ_PIXEL_RGBA32
                  : bytes ? SPRQ_PIXEL_INDEX8
                          : SPRQ_PIXEL_NATIVE16,
        .pitch = (size_t)view->strides[0],
    };
    return width <= INT_MAX / 4 && height <= INT_MAX && view->strides[1] == pixel &&
           view->strides[0] >= width * pixel;
}

/* None leaves a field alone, as does a tuple that is too short. */
static bool take_record(TAKING, void *record) {
    const sprqb_type *type = at->field->type;
    bool is_image = type == &sprqb_sprq_image, drawn = is_image && at->field->writable;
    if (is_image && PyObject_CheckBuffer(input)) {
        Py_buffer *view = export_buffer(call, input, PyBUF_RECORDS_RO);
        if (!view || (!(drawn && view->readonly) && view_as_image(view, record)))
            return view;
        sprqb_start(type, record);
    }
    PyTypeObject *class = (PyTypeObject *)counterpart(type, false);
    if (!class)
        return false;
    if ((is_image || !PyTuple_CheckExact(input)) && !PyObject_TypeCheck(input, class)) {
        if (drawn)
            return refuse(
                call, input, at,
                "a sprq.Image or a writable array of RGBA or indices, with no gaps in a row");
        if (!(input = convert(call, input, at, "as_record")))
            return false;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(input);
    if (count > type->count)
        return complain(call, at, " has too many fields");
    if (type == &sprqb_sprq_rgba && count < 3)
        return complain(call, at, " needs red, green and blue");
    /* The fields of a descriptor are keywords, so messages name them alone. */
    sprqb_place inner = {.outer = type->sized ? NULL : at, .field = type->fields};
    for (Py_ssize_t i = 0; i < count; i++, inner.field++) {
        PyObject *given = PyTuple_GET_ITEM(input, i);
        if ((given != Py_None || inner.field->type == &sprqb_sprq_progress) &&
            !take_field(call, given, &inner, record))
            return false;
    }
    return true;
}

static inline bool take_handle(TAKING, void **pointer) {
    Handle *handle = (Handle *)input;
    bool is_handle = PyObject_TypeCheck(input, &handle_type);
    if (is_handle && (!handle->owner || !handle->owner->pointer))
        return raise_status(SPRQ_ERROR_ARGUMENT,
                            PyUnicode_FromFormat("the %s is closed", Py_TYPE(input)->tp_name));
    if (!is_handle || handle->type != at->field->type) {
        PyObject *class = counterpart(at->field->type, false);
        return class && refuse(call, input, at, ((PyTypeObject *)class)->tp_name);
    }
    *pointer = handle->pointer;
    if (call->owner || at->field->offset)
        return hold(call, Py_NewRef(handle->owner));
    call->owner = (Handle *)Py_NewRef(handle->owner);
    call->writes_handle = !at->field->read_only;
    return true;
}

/* A long call always has a sprq_progress, which is where Ctrl-C stops it. */
static bool take_callback(TAKING, void *value) {
    const sprqb_type *type = at->field->type;
    sprqb_start(type, value);
    if (input != Py_None || type == &sprqb_sprq_progress)
        memcpy(value, type->initial, type->size);
    if (input == Py_None)
        return true;
    if (!PyCallable_Check(input))
        return refuse(call, input, at, "callable");
    if (!call->callbacks && !(call->callbacks = hold(call, PyDict_New())))
        return false;
    PyObject *key = hold(call, PyLong_FromLong(type->id));
    return key && PyDict_SetItem(call->callbacks, key, input) == 0;
}

#endif
