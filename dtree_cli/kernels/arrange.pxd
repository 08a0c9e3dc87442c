cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.nodes cimport Nodes

cpdef Nodes arranged(Nodes source, const int[::1] n_values)
@cython.locals(is_reached="unsigned char[::1]", n_reached=Py_ssize_t, has_all=bint)
cdef Py_ssize_t _n_reached(Nodes source, const int[::1] n_values) except -1
cpdef int copy_subtree(
    Nodes source, Py_ssize_t root, Nodes target, Py_ssize_t node, const int[::1] n_values
) except -1 nogil
cdef int _copy_node(
    Nodes source, Py_ssize_t old, Nodes target, Py_ssize_t node, const int[::1] n_values
) except -1 nogil
cdef int _copy_with_empty_branches(
    Nodes source, Py_ssize_t old, Nodes target, Py_ssize_t node, Py_ssize_t n_values
) except -1 nogil
