cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.agenda cimport Agenda
from dtree_cli.kernels.grow cimport Grower
from dtree_cli.kernels.thresholds cimport Thresholds

cpdef void open_root(Grower grower, Py_ssize_t n_rows, bint searches)

@cython.final
cdef class Sorter:
    cdef Grower grower
    cdef int[::1] starts
    cdef Thresholds thresholds

    @cython.locals(grower=Grower)
    cpdef void sort(self, Py_ssize_t place)

@cython.locals(agenda=Agenda, other=Grower, waiting=Py_ssize_t, lowest=Py_ssize_t)
@cython.locals(first=Py_ssize_t, last=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
cpdef Grower give_away(Grower grower, Py_ssize_t fewest_rows)
