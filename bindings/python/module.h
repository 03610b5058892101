/* The extension's entry. SWIG's own would also make its types for pointers, which no wrapper uses,
 * and which in some versions warn on import, and crash if warnings are errors. */
PyMODINIT_FUNC SPRQB_INIT(void) {
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = SPRQB_NAME, .m_size = -1,
                                 .m_methods = SwigMethods};
    return PyModule_Create(&module);
}
