cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.rules cimport Rules

@cython.final
cdef class Candidates:
    cdef readonly Rules rules
    cdef readonly Measure measure
    cdef readonly Census census
    cdef double impurity
    cdef readonly int[::1] standing, gap_code, lower, upper, n_cuts
    cdef readonly unsigned char[::1] has_test, is_averaged
    cdef readonly double[::1] raw_gain, cost, gain, split_info, score, smallest_side
    cdef public bint is_thorough
    cdef public Py_ssize_t most_tried
    cdef public list tried

    cdef void start_node(self) noexcept nogil
    cdef void rule_out(self, Py_ssize_t attribute, int standing) noexcept nogil
    cdef void enter(self, Py_ssize_t attribute, double raw_gain, double cost, double split_info) noexcept nogil
    cdef double score_of(self, double gain, double split_info) noexcept nogil
