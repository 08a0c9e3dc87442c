cimport cython
from dtree_cli.kernels cimport codes, order
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.matrix cimport Matrix

cdef Py_ssize_t N_TOTALS

@cython.final
cdef class Tally:
    cdef Matrix matrix
    cdef Census census
    cdef Measure measure
    cdef double[::1] table, keys
    cdef Py_ssize_t packed_end, fetched, first, stride, n_slots, weights, logs, impurities
    cdef bint is_packed
    cdef readonly int[::1] slot_values, slot_of

    @cython.locals(stride=Py_ssize_t)
    cdef int count_packed(self) except -1 nogil
    @cython.locals(fetched=Py_ssize_t)
    cdef void _fetch(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int open(self, Py_ssize_t attribute, bint in_order) except -1 nogil
    cdef Py_ssize_t value(self, Py_ssize_t slot) noexcept nogil
    cdef void merge(self, Py_ssize_t slot, Py_ssize_t into) noexcept nogil
    cdef int _count_alone(self, Py_ssize_t attribute, bint in_order) except -1 nogil
    cdef void _list_values(self, Py_ssize_t column, Py_ssize_t gap, bint in_order) noexcept nogil
    cdef Py_ssize_t _clear(self, Py_ssize_t first, Py_ssize_t stride) except -1 nogil
    cdef int _enlarge(self, Py_ssize_t n) except -1 with gil
