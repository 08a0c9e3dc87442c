cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.nodes cimport Nodes

@cython.final
cdef class Links:
    cdef Nodes nodes
    cdef readonly double[::1] alpha, added_risk, added_wrong
    cdef readonly int[::1] saved_leaves
    cdef readonly unsigned char[::1] is_step
    cdef readonly double leaf_risk, leaf_wrong
    cdef int[::1] left, right
    cdef readonly double same

    @cython.locals(below=Py_ssize_t)
    cdef void _weigh_all(self, const double[::1] risk, const double[::1] wrong) noexcept
    cdef void _absorb(self, Py_ssize_t node, Py_ssize_t below) noexcept
    cdef double _strength(self, Py_ssize_t node) noexcept
    @cython.locals(top=Py_ssize_t, last=Py_ssize_t)
    cdef Py_ssize_t _merge(self, Py_ssize_t one, Py_ssize_t other) noexcept
    cpdef void cut(self, double alpha)
