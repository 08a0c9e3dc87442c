cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.census cimport Census

@cython.final
cdef class Nodes:
    cdef readonly Py_ssize_t size, routes_size, classes_size, most_nodes
    cdef public int[::1] test, attribute, cut, gap_code, gap_branch, first_child, n_children
    cdef public int[::1] first_route, n_routes, first_class, n_classes, label, reason, origin, test_origin
    cdef public int[::1] route_value, route_branch, class_label
    cdef public double[::1] threshold, weight, estimate, firm_estimate, class_weight, firm_weight

    cpdef Py_ssize_t add_leaves(self, Py_ssize_t n) except -1 nogil
    cpdef void make_leaf(self, Py_ssize_t node, int reason) noexcept nogil
    cdef void start_routes(self, Py_ssize_t node) noexcept nogil
    cdef int add_route(self, Py_ssize_t node, int value, int branch) except -1 nogil
    @cython.locals(branch=int)
    cdef void route_gaps(self, Py_ssize_t node) noexcept nogil
    cdef int start_classes(self, Py_ssize_t node, Py_ssize_t most) except -1 nogil
    @cython.locals(cell=Py_ssize_t)
    cdef int set_classes(self, Py_ssize_t node, Census census) except -1 nogil
    cdef double errors(self, Py_ssize_t node) noexcept nogil
    cdef void copy_test(self, Py_ssize_t node, Nodes source, Py_ssize_t old) noexcept nogil
    cdef int copy_rows(self, Py_ssize_t node, Nodes source, Py_ssize_t old) except -1 nogil
    @cython.locals(n=Py_ssize_t)
    cdef int _enlarge(self, Py_ssize_t n_nodes, Py_ssize_t n_routes, Py_ssize_t n_classes) except -1 with gil
