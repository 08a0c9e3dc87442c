cimport cython

@cython.locals(gap=Py_ssize_t)
cdef void sort_by(int[::1] items, Py_ssize_t start, Py_ssize_t end, const double[::1] keys) noexcept nogil
