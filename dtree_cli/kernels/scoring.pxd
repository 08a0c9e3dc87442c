cimport cython
from dtree_cli.kernels cimport codes

@cython.final
cdef class Scorecard:
    cdef const int[::1] labels
    cdef const double[::1] weights
    cdef Py_ssize_t n_classes
    cdef readonly double[::1] confusion, unclassified
    cdef readonly double weight, right, wrong, unlabelled

    cpdef void count(self, const int[::1] rows, const int[::1] predicted)

@cython.final
cdef class Distances:
    cdef const int[::1] labels
    cdef const double[::1] weights
    cdef Py_ssize_t n_classes
    cdef readonly double absolute, squared

    @cython.locals(absolute=double, squared=double, distance=double)
    cpdef void add(
        self,
        const int[::1] rows,
        const int[::1] predicted,
        const double[::1] probabilities,
        Py_ssize_t width,
        Py_ssize_t stride,
    )

cpdef void add_class_weights(
    const int[::1] rows, const int[::1] labels, const double[::1] weights, double[::1] totals
)
