/* Python's values to C's, with every check that C cannot make for itself. */
#ifndef SPRQB_PYTHON_TAKE_H
#define SPRQB_PYTHON_TAKE_H

#include "python/callbacks.h"
#include "python/take_memory.h"

static bool take_value(sprqb_call *call, PyObject *input, const char *name, const sprqb_type *type,
                       void *value);

static inline bool take_integer(PyObject *input, const char *name, const sprqb_type *type,
                                void *value) {
    int overflow = 0, bits = 8 * (int)type->size;
    long long number;
    if (PyLong_Check(input) || PyIndex_Check(input)) {
        number = PyLong_AsLongLongAndOverflow(input, &overflow);
    } else if (PyNumber_Check(input)) {
        double fraction = PyFloat_AsDouble(input);
        overflow = !(fraction > -1e15 && fraction < 1e15);
        number = overflow ? 0 : (long long)fraction - (fraction < (double)(long long)fraction);
        if ((double)number != fraction && !sprqb_may_round(type, name))
            return REFUSE("%s must be an integer, not %S", name, input);
    } else {
        return refuse_type(name, "an integer", input);
    }
    if (number == -1 && PyErr_Occurred())
        return false;
    long long most = LLONG_MAX >> (64 - Py_MIN(bits + (type->kind == SPRQB_UNSIGNED), 64));
    long long least = type->kind == SPRQB_SIGNED ? -most - 1 : 0;
    if (overflow || number < least || number > most)
        return REFUSE("%s must be from %lld to %lld, not %S", name, least, most, input);
    if (bits == 8)
        *(uint8_t *)value = (uint8_t)number;
    else if (bits == 16)
        *(uint16_t *)value = (uint16_t)number;
    else if (bits == 32)
        *(uint32_t *)value = (uint32_t)number;
    else
        *(size_t *)value = (size_t)number;
    return true;
}

static bool take_bool(PyObject *input, const char *name, bool *value) {
    if (!PyBool_Check(input) && !PyNumber_Check(input))
        return refuse_type(name, "true or false", input);
    int truth = PyObject_IsTrue(input);
    *value = truth > 0;
    return truth >= 0;
}

static bool take_float(PyObject *input, const char *name, size_t size, void *value) {
    if (!PyNumber_Check(input))
        return refuse_type(name, "a number", input);
    double number = PyFloat_AsDouble(input);
    if (size == sizeof(float))
        *(float *)value = (float)number;
    else
        *(double *)value = number;
    return number != -1 || !PyErr_Occurred();
}

static bool take_enum(PyObject *input, const char *name, const sprqb_type *type, int *value) {
    if (!PyUnicode_Check(input))
        return refuse_type(name, "a name or a member of its enum", input);
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(input, &length);
    if (!text)
        return false;
    sprq_error error;
    const char *typed = strlen(text) == (size_t)length ? text : "\\0";
    return sprqb_find_member(type, name, typed, value, &error) == SPRQ_OK ||
           raise_status(error.status, decode_text(error.message));
}

static bool take_string(sprqb_call *call, PyObject *input, const char *name, const char **value) {
    *value = NULL;
    if (input == Py_None)
        return true;
    PyObject *bytes = hold(call, PyObject_CallMethod(support, "as_string", "Os", input, name));
    return bytes && (*value = PyBytes_AsString(bytes));
}

static inline Handle *open_handle(PyObject *input, const char *name, const sprqb_type *type) {
    Handle *handle = (Handle *)input;
    bool is_handle = PyObject_TypeCheck(input, shared_handle_type);
    if (is_handle && (!handle->owner || !handle->owner->pointer))
        REFUSE("the %s is closed", Py_TYPE(input)->tp_name);
    else if (is_handle && handle->type_id == type->id)
        return handle;
    else if (counterpart(type))
        refuse_type(name, ((PyTypeObject *)counterpart(type))->tp_name, input);
    return NULL;
}

static inline bool sprqb_take_handle(sprqb_call *call, PyObject *input, const char *name,
                                     const sprqb_type *type, bool is_const, void **pointer) {
    Handle *handle = open_handle(input, name, type);
    if (!handle)
        return false;
    *pointer = handle->pointer;
    call->owner = (Owner *)Py_NewRef(handle->owner);
    call->writes_handle = !is_const;
    return true;
}

static bool take_handle_field(sprqb_call *call, PyObject *input, const char *name,
                              const sprqb_type *type, void **pointer) {
    Handle *handle = open_handle(input, name, type);
    if (handle)
        *pointer = handle->pointer;
    return handle && hold(call, Py_NewRef(handle->owner));
}

static bool take_callback(sprqb_call *call, PyObject *input, const char *name,
                          const sprqb_type *type, void *value) {
    memset(value, 0, type->size);
    if (input == Py_None)
        return true;
    if (!PyCallable_Check(input))
        return refuse_type(name, "callable", input);
    if (!call->callbacks && !(call->callbacks = hold(call, PyDict_New())))
        return false;
    PyObject *key = hold(call, PyLong_FromLong(type->id));
    return key && PyDict_SetItem(call->callbacks, key, input) == 0 && store_trampoline(type, value);
}

/* Borrows the items of a sequence. They are a tuple, since code that runs meanwhile could change a
 * list. */
static PyObject *take_items(sprqb_call *call, PyObject *input, const char *name) {
    if (PyTuple_Check(input))
        return input;
    if (PySequence_Check(input) && !PyUnicode_Check(input) && !PyBytes_Check(input))
        return hold(call, PySequence_Tuple(input));
    refuse_type(name, "a sequence", input);
    return NULL;
}

static bool sprqb_take_array(sprqb_call *call, PyObject *input, const char *name,
                             const sprqb_type *type, bool writable, void **items, size_t *count) {
    PyObject *dtype = dtype_of(type);
    if (!dtype)
        return false;
    bool listed = PyList_Check(input) || PyTuple_Check(input);
    if (dtype != Py_None && (!listed || writable || type->kind != SPRQB_RECORD))
        return take_plain_array(call, input, name, type, writable, items, count);
    PyObject *tuple = take_items(call, input, name);
    *count = tuple ? (size_t)PyTuple_GET_SIZE(tuple) : 0;
    if (!tuple || !(*items = sprqb_scratch(call, type, *count)))
        return false;
    for (size_t i = 0; i < *count; i++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, i);
        if (item == Py_None)
            return refuse_type(name, "a list of values", item);
        if (!take_value(call, item, name, type, (char *)*items + i * type->size))
            return false;
    }
    return true;
}

static bool take_field(sprqb_call *call, PyObject *input, const sprqb_field *field, char *record) {
    void *value = record + field->offset;
    if (field->count_offset)
        return sprqb_take_array(call, input, field->name, field->type, field->writable, value,
                                (size_t *)(record + field->count_offset));
    if (field->names && PyUnicode_Check(input)) {
        int number;
        bool taken = take_enum(input, field->name, field->names, &number);
        *(uint8_t *)value = taken ? (uint8_t)number : 0;
        return taken;
    }
    return take_value(call, input, field->name, field->type, value);
}

/* Fills a zeroed record's fields from `first` on. None, and fields past the last, stay zero. */
static bool take_fields(sprqb_call *call, PyObject *tuple, const char *name, const sprqb_type *type,
                        int first, char *record) {
    Py_ssize_t next = first, count = PyTuple_GET_SIZE(tuple);
    for (const sprqb_field *field = type->fields + first; field < type->fields + type->count;
         field++) {
        if (field->type->kind == SPRQB_USER) {
            *(void **)(record + field->offset) = call->callbacks;
            continue;
        }
        PyObject *input = next < count ? PyTuple_GET_ITEM(tuple, next) : Py_None;
        next++;
        if (input != Py_None && !take_field(call, input, field, record))
            return false;
    }
    return count <= next || REFUSE("%s has %zd fields, not %zd", name, next, count);
}

static bool take_record(sprqb_call *call, PyObject *input, const char *name, const sprqb_type *type,
                        void *record) {
    memset(record, 0, type->size);
    sprqb_set_size(type, record);
    if (input == Py_None)
        return true;
    if (!PyTuple_CheckExact(input) && !PyList_CheckExact(input)) {
        PyTypeObject *class = (PyTypeObject *)counterpart(type);
        if (!class)
            return false;
        if (PyTuple_Check(input) ? !PyObject_TypeCheck(input, class) : !PySequence_Check(input))
            return refuse_type(name, class->tp_name, input);
    }
    PyObject *tuple = take_items(call, input, name);
    if (tuple && type == &sprqb_sprq_rgba) {
        if (PyTuple_GET_SIZE(tuple) < 3)
            return REFUSE("%s needs red, green and blue", name);
        ((sprq_rgba *)record)->a = UINT8_MAX;
    }
    return tuple && take_fields(call, tuple, name, type, 0, record);
}

/* An array that lies as an image does is shared. _support makes a sprq.Image of any other picture.
 */
static bool take_image(sprqb_call *call, PyObject *input, const char *name, sprq_image *image) {
    PyTypeObject *class = (PyTypeObject *)counterpart(&sprqb_sprq_image);
    if (!class)
        return false;
    if (PyObject_CheckBuffer(input)) {
        Py_buffer *view = export_buffer(call, input, PyBUF_RECORDS_RO);
        if (!view)
            return false;
        call->read_only_image |= view->readonly;
        if (view_as_image(view, image))
            return true;
    }
    if (!PyObject_TypeCheck(input, class)) {
        call->read_only_image = true;
        input = hold(call, PyObject_CallMethod(support, "as_image", "Os", input, name));
    }
    if (!input)
        return false;
    if (!PyTuple_Check(input) || PyTuple_GET_SIZE(input) == 0)
        return refuse_type(name, "a picture", input);
    *image = (sprq_image){0};
    bool read_only;
    if (!take_memory(call, PyTuple_GET_ITEM(input, 0), "pixels", &image->pixels, &read_only))
        return false;
    call->read_only_image |= read_only;
    return take_fields(call, input, name, &sprqb_sprq_image, 1, (char *)image);
}

static bool take_blob(sprqb_call *call, PyObject *input, const char *name, sprq_blob *blob) {
    sprq_bytes bytes;
    bool taken = take_bytes(call, input, name, &bytes);
    *blob = (sprq_blob){(uint8_t *)bytes.data, bytes.size};
    return taken;
}

static bool take_value(sprqb_call *call, PyObject *input, const char *name, const sprqb_type *type,
                       void *value) {
    switch (type->kind) {
    case SPRQB_BOOL:
        return take_bool(input, name, value);
    case SPRQB_SIGNED:
    case SPRQB_UNSIGNED:
        return take_integer(input, name, type, value);
    case SPRQB_FLOAT:
        return take_float(input, name, type->size, value);
    case SPRQB_ENUM:
        return take_enum(input, name, type, value);
    case SPRQB_STRING:
        return take_string(call, input, name, value);
    case SPRQB_BYTES:
        return take_bytes(call, input, name, value);
    case SPRQB_BUFFER:
        return take_buffer(call, input, name, value);
    case SPRQB_BLOB:
        return take_blob(call, input, name, value);
    case SPRQB_RECORD:
        return take_record(call, input, name, type, value);
    case SPRQB_IMAGE:
        return take_image(call, input, name, value);
    case SPRQB_HANDLE:
        return take_handle_field(call, input, name, type, value);
    case SPRQB_CALLBACK:
        return take_callback(call, input, name, type, value);
    case SPRQB_USER:
        *(void **)value = call->callbacks;
        return true;
    default:
        PyErr_Format(PyExc_SystemError, "%s cannot be an argument", type->name);
        return false;
    }
}

/* `type` is a constant, so the compiler keeps one branch of this. */
static inline Py_ALWAYS_INLINE bool sprqb_take(sprqb_call *call, PyObject *input, const char *name,
                                               const sprqb_type *type, void *value) {
    bool integer = type->kind == SPRQB_SIGNED || type->kind == SPRQB_UNSIGNED;
    if (!(integer ? take_integer(input, name, type, value)
                  : take_value(call, input, name, type, value)))
        return false;
    if (type == &sprqb_string)
        call->name = *(const char **)value;
    if (type == &sprqb_int && !call->name)
        call->number = *(const int *)value;
    return true;
}

#endif
