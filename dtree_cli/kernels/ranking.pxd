cimport cython
from dtree_cli.kernels cimport codes, order
from dtree_cli.kernels.matrix cimport Matrix

cdef Py_ssize_t DIGIT_BITS, N_DIGITS, FEW_ROWS

@cython.final
cdef class Ranker:
    cdef Matrix matrix
    cdef long long[::1] keys
    cdef int[::1] rows, starts
    cdef double[::1] levels
    cdef Py_ssize_t n_known, n_levels
    cdef double lowest, highest

    cpdef void rank(self, Py_ssize_t attribute, const double[::1] numbers, const long long[::1] bits)
    @cython.locals(whole=int)
    cdef bint _has_few_whole_numbers(self, const double[::1] numbers) noexcept nogil
    @cython.locals(span=Py_ssize_t, offset=Py_ssize_t)
    cdef void _rank_by_table(self, Py_ssize_t first, const double[::1] numbers) noexcept nogil
    @cython.locals(n_known=Py_ssize_t)
    cdef void _sort(self, const double[::1] numbers, const long long[::1] bits) noexcept nogil
    cdef void _make_keys(self, const long long[::1] bits) noexcept nogil
    cdef Py_ssize_t _sort_keys(self) noexcept nogil
    cdef void _finish_run(self, Py_ssize_t start, Py_ssize_t end, const double[::1] numbers) noexcept nogil
    @cython.locals(rank=Py_ssize_t)
    cdef void _rank_in_order(self, Py_ssize_t first, const double[::1] numbers) noexcept nogil
    cdef Py_ssize_t _most_close_ranks(self) noexcept nogil

@cython.locals(one=cython.longlong)
cdef long long _sortable(long long bits) noexcept nogil
