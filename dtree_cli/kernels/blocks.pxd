cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.lists cimport Lists

cdef double ROWS_FOR_A_ROOT, NO_BOUND
cdef Py_ssize_t ROWS_FOR_A_CLASS, FEWEST_ROWS, MOST_BLOCKS

@cython.final
cdef class Blocks:
    cdef Lists lists
    cdef Census census
    cdef Measure measure
    cdef Py_ssize_t n_blocks
    cdef long long[::1] edge
    cdef double[::1] total, left, left_weight, impurity, bound, term, sums
    cdef int[::1] counts

    @cython.locals(length=Py_ssize_t)
    cdef void divide(self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t last, double weight) noexcept nogil
    cdef bint is_one_run(self, Py_ssize_t block) noexcept nogil
    cdef Py_ssize_t _edge_near(self, Py_ssize_t start, Py_ssize_t wanted, Py_ssize_t last) noexcept nogil
    @cython.locals(step=Py_ssize_t)
    cdef Py_ssize_t _first_above(self, long long rank, Py_ssize_t low, Py_ssize_t high) noexcept nogil
    cdef long long _rank(self, Py_ssize_t position) noexcept nogil
    cdef Py_ssize_t _label(self, Py_ssize_t position) noexcept nogil
    cdef void _begin(self) noexcept nogil
    cdef void _count(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(is_gini=bint)
    cdef void _close(self, Py_ssize_t stop, double weight) noexcept nogil
    @cython.locals(is_inside=bint)
    cdef double _entropy_bound(self, Py_ssize_t block, double weight) noexcept nogil
    cdef double _gini_bound(self, Py_ssize_t block, double weight) noexcept nogil
    cdef double _error_bound(self, Py_ssize_t block, double weight) noexcept nogil
