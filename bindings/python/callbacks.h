/* C's callbacks to Python's callables. `user` is a dict of them by type id.
 *
 * An exception stays set until the C function returns, and no callback runs while one is.
 */
#ifndef SPRQB_PYTHON_CALLBACKS_H
#define SPRQB_PYTHON_CALLBACKS_H

#include "python/give.h"

/* Calls a callable with arguments as Py_BuildValue makes them, and with the GIL, which a long call
 * has released. Gives what `read` makes of the answer, or -1 after an exception. */
static int call_back(void *user, int type_id, int (*read)(PyObject *answer, void *context),
                     void *context, const char *format, ...) {
    PyGILState_STATE state = PyGILState_Ensure();
    int result = -1;
    if (!PyErr_Occurred()) {
        va_list values;
        va_start(values, format);
        PyObject *arguments = Py_VaBuildValue(format, values);
        va_end(values);
        PyObject *key = arguments ? PyLong_FromLong(type_id) : NULL;
        PyObject *answer = key ? PyObject_CallObject(PyDict_GetItem(user, key), arguments) : NULL;
        if (answer)
            result = read(answer, context);
        Py_XDECREF(answer);
        Py_XDECREF(key);
        Py_XDECREF(arguments);
    }
    PyGILState_Release(state);
    return result;
}

static int read_truth(PyObject *answer, void *Py_UNUSED(context)) {
    return PyObject_IsTrue(answer);
}

static int read_consent(PyObject *answer, void *Py_UNUSED(context)) {
    return answer != Py_False;
}

static int read_byte(PyObject *answer, void *Py_UNUSED(context)) {
    long value = PyLong_AsLong(answer);
    if (value >= 0 && value <= UINT8_MAX)
        return (int)value;
    if (!PyErr_Occurred())
        REFUSE("a callback returned %ld, which is not a byte", value);
    return -1;
}

static int read_code(PyObject *answer, void *context) {
    return answer == Py_None ? SPRQ_TEXT_CANNOT_ENCODE : read_byte(answer, context);
}

static int read_record(PyObject *answer, void *context) {
    const sprq_buffer *record = context;
    Py_buffer view;
    if (PyObject_GetBuffer(answer, &view, PyBUF_SIMPLE) < 0)
        return -1;
    int size = (size_t)view.len <= record->size ? (int)view.len : -1;
    if (size > 0)
        memcpy(record->data, view.buf, (size_t)size);
    PyBuffer_Release(&view);
    return size;
}

/* Converters for "O&". */

static PyObject *status_argument(void *status) {
    return make_value(NULL, &sprqb_sprq_status, status);
}

static PyObject *text_argument(void *text) {
    return decode_text(text);
}

static PyObject *bytes_argument(void *bytes) {
    return make_value(NULL, &sprqb_sprq_bytes, bytes);
}

static PyObject *transfer_argument(void *transfer) {
    return make_value(NULL, &sprqb_sprq_tile_transfer, transfer);
}

static bool filter_sprite(int slot, int x, int y, void *user) {
    return call_back(user, SPRQB_ID_sprq_sprite_filter, read_truth, NULL, "(iii)", slot, x, y) > 0;
}

static void report(sprq_status status, const char *message, void *user) {
    call_back(user, SPRQB_ID_sprq_mod_reporter, read_consent, NULL, "(O&O&)", status_argument,
              &status, text_argument, message);
}

static int get_record(sprq_buffer record, void *user) {
    return call_back(user, SPRQB_ID_sprq_save_getter, read_record, &record, "()");
}

static bool set_record(sprq_bytes record, void *user) {
    return call_back(user, SPRQB_ID_sprq_save_setter, read_consent, NULL, "(O&)", bytes_argument,
                     &record) > 0;
}

static int encode_character(uint32_t character, void *user) {
    int code = call_back(user, SPRQB_ID_sprq_text_encoder, read_code, NULL, "(C)", (int)character);
    return code < 0 ? SPRQ_TEXT_CANNOT_ENCODE : code;
}

static void observe_transfer(const sprq_tile_transfer *transfer, void *user) {
    call_back(user, SPRQB_ID_sprq_tile_observer, read_consent, NULL, "(O&)", transfer_argument,
              transfer);
}

static uint8_t read_bus(unsigned address, void *user) {
    return (uint8_t)call_back(user, SPRQB_ID_sprq_bus_reader, read_byte, NULL, "(I)", address);
}

static void before_line(sprq_stage *Py_UNUSED(stage), int line, void *user) {
    call_back(user, SPRQB_ID_sprq_stage_callback, read_consent, NULL, "(i)", line);
}

static bool report_progress(double done, void *user) {
    return call_back(user, SPRQB_ID_sprq_progress, read_consent, NULL, "(d)", done) > 0;
}

#ifdef SPRQB_IO
static sprq_status restore_machine(sprq_bytes machine, void *user, sprq_error *error) {
    if (call_back(user, SPRQB_ID_sprq_machine_restorer, read_consent, NULL, "(O&)", bytes_argument,
                  &machine) > 0)
        return SPRQ_OK;
    if (error)
        *error = (sprq_error){SPRQ_ERROR_DATA, "the machine's state was refused"};
    return SPRQ_ERROR_DATA;
}
#endif

/* Stores the C function that stands for callables of a type. */
static bool store_trampoline(const sprqb_type *type, void *value) {
#define TRAMPOLINE(type, function)                                                                 \
    case SPRQB_ID_##type:                                                                          \
        *(type *)value = function;                                                                 \
        return true

    switch (type->id) {
        TRAMPOLINE(sprq_bus_reader, read_bus);
        TRAMPOLINE(sprq_mod_reporter, report);
        TRAMPOLINE(sprq_progress, report_progress);
        TRAMPOLINE(sprq_save_getter, get_record);
        TRAMPOLINE(sprq_save_setter, set_record);
        TRAMPOLINE(sprq_sprite_filter, filter_sprite);
        TRAMPOLINE(sprq_stage_callback, before_line);
        TRAMPOLINE(sprq_text_encoder, encode_character);
        TRAMPOLINE(sprq_tile_observer, observe_transfer);
#ifdef SPRQB_IO
        TRAMPOLINE(sprq_machine_restorer, restore_machine);
#endif
    default:
        PyErr_Format(PyExc_SystemError, "%s has no trampoline", type->name);
        return false;
    }
}

#endif
