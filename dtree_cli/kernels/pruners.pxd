cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.nodes cimport Nodes

cdef double COLLAPSE_SLACK

@cython.final
cdef class Cutter:
    cdef Nodes nodes
    cdef double negligible
    cdef bint is_recording
    cdef unsigned char[::1] is_reached
    cdef readonly list steps

    @cython.locals(errors="double[::1]", reason=int)
    cpdef void collapse(self)
    @cython.locals(errors="double[::1]", leaves="double[::1]", reason=int)
    cpdef void pessimistic(self)
    @cython.locals(reason=int)
    cpdef void pre_prune(self, double[::1] wrong)
    cpdef void reduced_error(self, double[::1] wrong, bint cuts_on_tie)
    @cython.locals(class_weight="double[::1]", n_branches=Py_ssize_t, reason=int)
    cpdef void chi_square(self, double level, Py_ssize_t n_labels)
    cdef bint _is_open(self, Py_ssize_t node) noexcept
    cdef void _decide(self, Py_ssize_t node, int reason, double a, double b, double c, double d, double e)
    @cython.locals(sums="double[::1]")
    cdef double[::1] _sum_over_leaves(self, double per_error, double per_leaf)
    cdef double _sum_over_children(self, double[::1] figures, Py_ssize_t node) noexcept

@cython.locals(power=double)
cpdef double chi_square_tail(double statistic, Py_ssize_t freedom)
