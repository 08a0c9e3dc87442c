cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.blocks cimport Blocks
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Logs, Measure
from dtree_cli.kernels.lists cimport Lists

cdef double NEVER

@cython.final
cdef class Sweep:
    cdef Lists lists
    cdef Census census
    cdef Measure measure
    cdef Blocks blocks
    cdef const double[::1] n_log_n, rise
    cdef double[::1] known, total, left, term, ceiling
    cdef int[::1] total_count, left_count
    cdef Py_ssize_t start, position, settled, n_rows, first, last, stop, next_block
    cdef double weight, left_weight, left_sum, right_sum, ceiling_sum, scale, impurity

    cdef void open(
        self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first, Py_ssize_t last, double weight
    ) noexcept nogil
    cdef void rewind(self) noexcept nogil
    cdef bint advance(self, double bar) noexcept nogil
    @cython.locals(n_left=int, n_total=int)
    cdef void _enter(self, Py_ssize_t block, Py_ssize_t end) noexcept nogil
    cdef bint _advance_to(self, Py_ssize_t end, double bar) noexcept nogil
    cdef bint _ends_run(self, Py_ssize_t position) noexcept nogil
    cdef bint _advance_counts(self, Py_ssize_t end, double bar) noexcept nogil
    @cython.locals(found=bint)
    cdef bint _advance_weights(self, Py_ssize_t end, double bar) noexcept nogil
    @cython.locals(count=Py_ssize_t)
    cdef double _above(self, double weight) noexcept nogil
    @cython.locals(count=Py_ssize_t)
    cdef double _below(self, double weight) noexcept nogil
    cdef void _settle(self) noexcept nogil
    cdef void _settle_class(self, Py_ssize_t label) noexcept nogil
    @cython.locals(found=bint)
    cdef bint _advance_gini(self, Py_ssize_t end, double bar) noexcept nogil
    @cython.locals(was_largest=bint)
    cdef bint _advance_error(self, Py_ssize_t end, double bar) noexcept nogil
    cdef bint _is_under(self, double bar, double left_weight, double left_sum, double right_sum) noexcept nogil
