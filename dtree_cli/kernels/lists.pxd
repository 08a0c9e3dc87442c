cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.divide cimport Divider
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.stack cimport Stack

@cython.final
cdef class Lists:
    cdef readonly Py_ssize_t n_lists, capacity
    cdef long long[::1] entries

    cdef void lend(self, Lists other, Py_ssize_t start)
    cdef Py_ssize_t spare(self, Py_ssize_t start) noexcept nogil
    @cython.locals(rank=cython.longlong)
    cdef void sort(
        self, Py_ssize_t place, Matrix matrix, Stack stack, Py_ssize_t n_rows, int[::1] starts
    ) noexcept nogil
    cdef void put_ranks(self, Py_ssize_t place, Py_ssize_t start, Py_ssize_t end, Divider divider) noexcept nogil
    cdef int partition(self, Divider divider, Py_ssize_t end) except -1 nogil
    cdef void _two_ways(self, Py_ssize_t start, Divider divider) noexcept nogil
    cdef void _many_ways(self, Py_ssize_t first, Divider divider, Py_ssize_t end) noexcept nogil
    cdef void _share(self, long long entry, Py_ssize_t shared, Divider divider) noexcept nogil
    cdef void copy_node(self, Lists source, Py_ssize_t start, Py_ssize_t end, Py_ssize_t to) noexcept nogil
    cdef void copy_entries(self, Lists source, Py_ssize_t start, Py_ssize_t end, Py_ssize_t to) noexcept nogil
    @cython.locals(larger=Lists)
    cdef int _enlarge(self, Py_ssize_t needed, Py_ssize_t used) except -1 with gil
