cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.matrix cimport Matrix

@cython.final
cdef class Stack:
    cdef long long[::1] entries
    cdef readonly double[::1] weights
    cdef Py_ssize_t most_rows

    @cython.locals(label=cython.longlong)
    cpdef void load(self, Matrix matrix, const int[::1] rows)
    cdef void copy(self, Stack source, Py_ssize_t start, Py_ssize_t end, Py_ssize_t to) noexcept nogil
    cdef int reserve(self, Py_ssize_t n) except -1 nogil
    cdef int _enlarge(self, Py_ssize_t n) except -1 with gil
    @cython.locals(rows="int[::1]")
    cpdef int[::1] rows(self, Py_ssize_t start, Py_ssize_t end)
