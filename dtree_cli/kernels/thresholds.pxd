cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes, ranking
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Logs, Measure
from dtree_cli.kernels.lists cimport Lists
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.sweep cimport Sweep

cdef double SIDE_SHARE, LARGEST_SMALL_SIDE, ENDLESS

@cython.final
cdef class Thresholds:
    cdef Matrix matrix
    cdef Lists lists
    cdef Candidates candidates
    cdef Rules rules
    cdef Measure measure
    cdef Census census
    cdef Sweep sweep
    cdef double[::1] known_classes, gap_classes
    cdef Py_ssize_t attribute, close_ranks, start, end, first, last, best
    cdef double known, gathered, before, covered, best_gain, best_left

    cdef void search(self, Py_ssize_t attribute) noexcept nogil
    @cython.locals(all_end=Py_ssize_t)
    cdef void _open(self, Py_ssize_t attribute) noexcept nogil
    cdef void _set_gaps_aside(self, Py_ssize_t all_end) noexcept nogil
    cdef void _fill_with_median(self, Py_ssize_t all_end) noexcept nogil
    cdef void _find_range(self) noexcept nogil
    cdef void _find_best(self) noexcept nogil
    @cython.locals(enough=Py_ssize_t)
    cdef void _enter(self) noexcept nogil
    @cython.locals(n_cuts=Py_ssize_t)
    cdef Py_ssize_t _count_cuts(self, Py_ssize_t enough) noexcept nogil
    cdef bint _is_cut(self, Py_ssize_t position) noexcept nogil
    cdef long long _rank(self, Py_ssize_t position) noexcept nogil
    cdef double _weight(self, Py_ssize_t position) noexcept nogil
    cdef void _note(self, double gain) noexcept with gil
    cpdef double midpoint(self, Py_ssize_t attribute, Py_ssize_t lower, Py_ssize_t upper) noexcept nogil
    cdef Py_ssize_t write_test(self, Py_ssize_t attribute, Nodes nodes, Py_ssize_t node) noexcept nogil
