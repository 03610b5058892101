/* The extension sprq._core: SWIG's wrappers, callbacks, and the few things that are not the API's.
 *
 * It has its own entry. SWIG's would make its types for pointers, which no wrapper uses, and which
 * in some versions warn on import, and crash if warnings are errors. */
#define SWIGEXPORT
#define PY_SSIZE_T_CLEAN
#include "wrapper.c"

#include "asset/snapshot.h"
#include "io/file/record.h"

#include <time.h>

static bool run_callable(PyObject *callable, const sprqb_type *type, void *const *values) {
    sprqb_call call = new_call();
    PyObject *arguments[8], *answer = NULL;
    size_t count = 0;
    for (int i = 1; i < type->count && count < 8 && !PyErr_Occurred(); i++) {
        const sprqb_field *field = &type->fields[i];
        if (field->type->kind != SPRQB_HANDLE && is_for_script(field))
            arguments[count++] =
                field->holds == &sprqb_text
                    ? PyUnicode_FromOrdinal((int)sprqb_load(field->type, values[i]))
                    : make_field(&call, field, values[i]);
    }
    if (!PyErr_Occurred())
        answer = PyObject_Vectorcall(callable, arguments, count, NULL);
    bool *consent = values[0]; /* which only False withdraws, or else any truth gives */
    if (answer && type->fields->type == &sprqb_bool)
        *consent = *consent ? answer != Py_False : PyObject_IsTrue(answer) > 0;
    else if (answer)
        take_answer(&call, answer, type, values);
    Py_XDECREF(answer);
    while (count > 0)
        Py_XDECREF(arguments[--count]);
    sprqb_abandon(&call);
    return !PyErr_Occurred();
}

/* Waiting for the GIL can take 5 ms, so progress is passed on only so often. */
static bool is_time_to_report(bool wanted, double done) {
    struct timespec clock;
    timespec_get(&clock, TIME_UTC);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9, interval = 0.04;
    bool first = next_report == 0, due = now >= next_report || now < next_report - interval;
    if (due)
        next_report = now + interval;
    return wanted ? due || done >= 1 : due && !first;
}

/* An exception stays set until the C function returns, and no callback runs while one is. */
static bool sprqb_call_back(void *user, const sprqb_type *type, void *const *values) {
    bool is_progress = type == &sprqb_sprq_progress;
    if (is_progress && !is_time_to_report(user, SPRQB_AT(double, values[1])))
        return true;
    PyGILState_STATE state = PyGILState_Ensure();
    bool ran = !PyErr_Occurred() && (!is_progress || PyErr_CheckSignals() == 0);
    PyObject *key = ran && user ? PyLong_FromLong(type->id) : NULL;
    PyObject *callable = key ? PyDict_GetItem(user, key) : NULL;
    Py_XDECREF(key);
    ran = ran && (!callable || run_callable(callable, type, values));
    PyGILState_Release(state);
    return ran;
}

/* A method that goes straight to its wrapper when it is given every argument by position, which
 * saves a Python frame. Any other call goes to the Python function that it stands for. */
typedef struct Method {
    PyObject ob_base;
    vectorcallfunc vectorcall;
    PyObject *dict, *function;
    PyCFunction wrapper;
    Py_ssize_t count;
} Method;

static PyObject *method_call(PyObject *self, PyObject *const *given, size_t count,
                             PyObject *names) {
    Method *method = (Method *)self;
    if (names || PyVectorcall_NARGS(count) != method->count)
        return PyObject_Vectorcall(method->function, given, count, names);
    PyObject *arguments = PyTuple_New(method->count);
    for (Py_ssize_t i = 0; arguments && i < method->count; i++)
        PyTuple_SET_ITEM(arguments, i, Py_NewRef(given[i]));
    PyObject *result = arguments ? method->wrapper(NULL, arguments) : NULL;
    Py_XDECREF(arguments);
    return result;
}

static PyObject *method_bind(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(class)) {
    return instance ? PyMethod_New(self, instance) : Py_NewRef(self);
}

/* Method(function, wrapper, count), for two or more arguments. It lasts as long as the process. */
static PyObject *method_new(PyTypeObject *class, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *function, *wrapper;
    Method *method = (Method *)class->tp_alloc(class, 0);
    if (!method ||
        !PyArg_ParseTuple(args, "OO!n", &function, &PyCFunction_Type, &wrapper, &method->count))
        return NULL;
    method->vectorcall = method_call;
    method->function = Py_NewRef(function);
    method->wrapper = PyCFunction_GetFunction(wrapper);
    return (PyObject *)method;
}

static PyTypeObject method_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "sprq._core.Method",
    .tp_basicsize = sizeof(Method),
    .tp_flags = Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(Method, vectorcall),
    .tp_dictoffset = offsetof(Method, dict),
    .tp_new = method_new,
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = method_bind,
    .tp_getset = (PyGetSetDef[]){{.name = "__dict__", .get = PyObject_GenericGetDict}, {0}},
};

/* make_array(type, items) converts a list as a call would. */
static PyObject *array_of(PyObject *Py_UNUSED(self), PyObject *args) {
    const char *name;
    PyObject *input;
    if (!PyArg_ParseTuple(args, "sO", &name, &input))
        return NULL;
    const sprqb_type *const *type = sprqb_types;
    while (type[1] && strcmp((*type)->name, name) != 0)
        type++;
    sprqb_call call = new_call();
    void *items;
    size_t count;
    bool taken = sprqb_take_array(&call, input, &(sprqb_field){.name = "items", .type = *type},
                                  &items, &count);
    PyObject *array = taken ? make_array(&call, *type, items, count) : NULL;
    sprqb_abandon(&call);
    return array;
}

/* snapshot(is_art, handle) gives bytes, and snapshot(is_art, bytes) a handle or None. */
static PyObject *snapshot(PyObject *Py_UNUSED(self), PyObject *args) {
    int is_art;
    PyObject *input, *made = NULL;
    if (!PyArg_ParseTuple(args, "pO", &is_art, &input))
        return NULL;
    sprqb_field field = {.name = "self", .type = is_art ? &sprqb_sprq_art : &sprqb_sprq_sheet};
    sprqb_call call = new_call();
    sprqi_snapshot shot = {.failed = false};
    void *object = NULL;
    if (PyBytes_Check(input))
        shot.unread = (sprq_bytes){PyBytes_AS_STRING(input), (size_t)PyBytes_GET_SIZE(input)};
    else if (!sprqb_take(&call, input, &field, &object))
        return NULL;
    object =
        is_art ? (void *)sprqi_snapshot_art(&shot, object) : sprqi_snapshot_sheet(&shot, object);
    if (shot.unread.data)
        made = hold(&call, adopt(&call, field.type, &object));
    else
        made =
            hold(&call, shot.bytes.failed ? PyErr_NoMemory()
                                          : PyBytes_FromStringAndSize((char *)shot.bytes.data,
                                                                      (Py_ssize_t)shot.bytes.size));
    sprqi_free(shot.bytes.data);
    made = made && shot.failed ? Py_NewRef(Py_None) : Py_XNewRef(made);
    sprqb_abandon(&call);
    return made;
}

/* write_picture(path, content), both bytes, writes a file that Pillow made as the library would. */
static PyObject *write_picture(PyObject *Py_UNUSED(self), PyObject *args) {
    sprq_file file;
    sprq_error error;
    if (!PyArg_ParseTuple(args, "yy#", &file.path, &file.content.data, &file.content.size))
        return NULL;
    if (!(sprqb_flags_file_write & SPRQB_ABSENT) &&
        sprqi_files_write_as(SPRQI_FILE_PICTURE, &file, 1, &error) != SPRQ_OK) {
        sprqb_raise(NULL, &error);
        return NULL;
    }
    Py_RETURN_NONE;
}

static PyObject *set_support(PyObject *Py_UNUSED(self), PyObject *module) {
    Py_XSETREF(support, Py_NewRef(module));
    Py_RETURN_NONE;
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef own[] = {{"make_array", array_of, METH_VARARGS, NULL},
                                {"snapshot", snapshot, METH_VARARGS, NULL},
                                {"write_picture", write_picture, METH_VARARGS, NULL},
                                {"set_support", set_support, METH_O, NULL},
                                {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "sprq._core", .m_size = -1,
                                     .m_methods = SwigMethods};
    PyObject *module = PyModule_Create(&definition);
    bool made =
        module && PyModule_AddFunctions(module, own) == 0 && PyType_Ready(&memory_type) == 0 &&
        PyModule_AddType(module, &handle_type) == 0 &&
        PyModule_AddType(module, &method_type) == 0 &&
        PyModule_AddStringConstant(module, "NEEDS_IO", SPRQB_NEEDS_IO) == 0 &&
        PyModule_AddIntConstant(module, "HAS_IO", !(sprqb_flags_file_read & SPRQB_ABSENT)) == 0;
    for (const sprqb_constant *constant = sprqb_constants; made && constant->name; constant++)
        made =
            PyModule_AddObject(module, constant->name, PyLong_FromLongLong(constant->value)) == 0;
    if (!made)
        Py_CLEAR(module);
    return module;
}
