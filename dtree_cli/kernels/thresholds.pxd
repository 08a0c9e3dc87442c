cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Logs, Measure
from dtree_cli.kernels.lists cimport Lists
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.neighbours cimport Neighbours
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
    cdef Neighbours neighbours
    cdef double[::1] gap_classes
    cdef Py_ssize_t attribute, start, end, first, last, best
    cdef double known, before, covered, best_gain, best_left

    cdef void search(self, Py_ssize_t attribute, double to_beat, bint is_thorough) noexcept nogil
    @cython.locals(all_end=Py_ssize_t)
    cdef void _open(self, Py_ssize_t attribute) noexcept nogil
    cdef void _set_gaps_aside(self, Py_ssize_t all_end) noexcept nogil
    cdef void _fill_with_median(self, Py_ssize_t all_end) noexcept nogil
    cdef void _find_range(self) noexcept nogil
    cdef double _floor(self, double to_beat) noexcept nogil
    cdef bint _find_best(self, double floor) noexcept nogil
    cdef double _cost(self, Py_ssize_t n_cuts) noexcept nogil
    cdef void _enter(self, bint is_thorough) noexcept nogil
    cdef long long _rank(self, Py_ssize_t position) noexcept nogil
    cdef double _weight(self, Py_ssize_t position) noexcept nogil
    cdef void _note(self, double gain) noexcept with gil
    cpdef double midpoint(self, Py_ssize_t attribute, Py_ssize_t lower, Py_ssize_t upper) noexcept nogil
    cdef Py_ssize_t write_test(self, Py_ssize_t attribute, Nodes nodes, Py_ssize_t node) noexcept nogil
