cimport cython
from dtree_cli.kernels cimport codes, order
from dtree_cli.kernels.stack cimport Stack

@cython.final
cdef class Census:
    cdef Stack stack
    cdef readonly Py_ssize_t start, end
    cdef Py_ssize_t n_classes
    cdef readonly int[::1] labels, place, counts
    cdef double[::1] weights, sums, keys
    cdef double weight, largest
    cdef bint is_counted

    cdef void take(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef double _count(self) noexcept nogil
    cdef double _add_weights(self) noexcept nogil
    @cython.locals(n_classes=Py_ssize_t, label=Py_ssize_t)
    cdef void _list_classes(self) noexcept nogil
