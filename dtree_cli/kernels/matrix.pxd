cimport cython
from dtree_cli.kernels cimport codes

@cython.final
cdef class Matrix:
    cdef readonly Py_ssize_t n_rows, n_attributes, n_classes, n_numeric, n_packed, most_values, n_levels
    cdef const int[::1] labels
    cdef const double[::1] weights
    cdef readonly int[::1] cells, n_values
    cdef readonly unsigned char[::1] has_gaps
    cdef int[::1] place, numeric_attribute, first_slot, close_ranks
    cdef unsigned char[::1] is_numeric, packed
    cdef double[::1] levels
    cdef long long[::1] first_cell, first_level
    cdef double closeness

    cdef void _declare(self, Py_ssize_t attribute, Py_ssize_t n_values)
    @cython.locals(lowest=int)
    cpdef void put_values(self, Py_ssize_t attribute, const int[::1] column, Py_ssize_t start, Py_ssize_t end)
    cdef void put(self, Py_ssize_t attribute, Py_ssize_t row, int code) noexcept nogil
    cdef int code(self, Py_ssize_t attribute, Py_ssize_t row) noexcept nogil
    @cython.locals(twin=Matrix)
    cpdef Matrix twin(self)
    cpdef double level(self, Py_ssize_t attribute, Py_ssize_t rank) noexcept nogil
