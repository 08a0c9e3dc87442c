cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.lists cimport Lists
from dtree_cli.kernels.matrix cimport Matrix

cdef Py_ssize_t STRETCH, MOST_SAMPLES

@cython.final
cdef class Neighbours:
    cdef Matrix matrix
    cdef Lists lists
    cdef Py_ssize_t first_level, close_ranks
    cdef int[::1] doubtful

    cdef void open(self, Py_ssize_t attribute, bint like_j48) noexcept nogil
    cdef long long rank(self, Py_ssize_t position) noexcept nogil
    cdef bint is_cut(self, Py_ssize_t position) noexcept nogil
    cdef bint has_cut(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.locals(n_cuts=Py_ssize_t)
    cdef Py_ssize_t count_cuts(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    cdef Py_ssize_t fewest_cuts(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.locals(n_steps=Py_ssize_t)
    cdef Py_ssize_t _count_steps(
        self, Py_ssize_t position, Py_ssize_t stop, Py_ssize_t stride, Py_ssize_t too_short
    ) noexcept nogil
    @cython.locals(n_cuts=Py_ssize_t, n_doubtful=Py_ssize_t)
    cdef Py_ssize_t _count_apart(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil
    cdef bint _are_apart(self, Py_ssize_t position) noexcept nogil
