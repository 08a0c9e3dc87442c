cimport cython
from dtree_cli.kernels cimport codes, order

cdef double SCATTER

@cython.final
cdef class Curves:
    cdef const int[::1] labels
    cdef const double[::1] weights
    cdef Py_ssize_t n_classes, n_groups
    cdef double weight
    cdef int[::1] group_label, slots, ranked, first
    cdef double[::1] probability, positive, negative

    cpdef void add(
        self, const int[::1] rows, const double[::1] probabilities, Py_ssize_t width, bint takes_unlabelled
    )
    cdef Py_ssize_t _group(self, Py_ssize_t label, double probability) noexcept nogil
    @cython.locals(key=cython.longlong, mask=cython.longlong)
    cdef Py_ssize_t _slot(self, Py_ssize_t label, double probability) noexcept nogil
    cdef int _enlarge(self) except -1 with gil
    @cython.locals(rest=double, label=Py_ssize_t, group=Py_ssize_t, i=Py_ssize_t)
    cpdef void rank(self)
    @cython.locals(positives="double[::1]", negatives="double[::1]", n_steps=Py_ssize_t, end=Py_ssize_t)
    cpdef tuple steps(self, Py_ssize_t label)

@cython.locals(last=Py_ssize_t, pairs=double, precise=double)
cpdef tuple areas(const double[::1] positives, const double[::1] negatives)
