cimport cython
from dtree_cli.kernels cimport codes

@cython.final
cdef class Router:
    cdef const int[::1] test, attribute, gap_branch, label, first_child, first_route, first_class
    cdef const int[::1] route_value, route_branch, class_label, columns
    cdef const double[::1] threshold, weight, class_weight
    cdef Py_ssize_t stride, n_classes
    cdef double[::1] block, shares, waiting_share
    cdef public int vote_tie
    cdef public double negligible, smoothing
    cdef readonly Py_ssize_t n_visits
    cdef readonly int[::1] visited, visited_branch
    cdef readonly double[::1] visited_share
    cdef int[::1] reached, moving, visited_from, waiting, waiting_from

    cpdef void load_numbers(self, Py_ssize_t attribute, const double[::1] numbers, const int[::1] rows)
    cpdef void load_values(self, Py_ssize_t attribute, const int[::1] values, const int[::1] rows)
    cpdef void predict(self, int[::1] labels, double[::1] probabilities)
    cpdef void count_wrong(
        self, const int[::1] rows, const int[::1] labels, const double[::1] weights, double[::1] wrong
    )
    @cython.locals(branch=Py_ssize_t, node=Py_ssize_t, parent=Py_ssize_t)
    cpdef void visit(self, Py_ssize_t i) noexcept nogil
    @cython.locals(i=Py_ssize_t, node=Py_ssize_t, n_left=Py_ssize_t)
    cdef void _find_leaves(self, Py_ssize_t n_moving) noexcept nogil
    @cython.locals(value=int)
    cdef inline Py_ssize_t _branch(self, Py_ssize_t node, Py_ssize_t i) noexcept nogil
    @cython.locals(is_empty=bint)
    cdef void _add_up_leaves(self, Py_ssize_t i, Py_ssize_t only_leaf) noexcept nogil
    cdef void _add_classes(self, Py_ssize_t node, double share) noexcept nogil
    @cython.locals(best=Py_ssize_t, is_favoured=bint)
    cdef Py_ssize_t _most_probable(self) noexcept nogil

cpdef tuple weigh_hits(
    const int[::1] predicted, const int[::1] rows, const int[::1] labels, const double[::1] weights
)
