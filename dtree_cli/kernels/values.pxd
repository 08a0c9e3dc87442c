cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.groups cimport Groups
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.tally cimport Tally

@cython.final
cdef class Values:
    cdef Matrix matrix
    cdef Candidates candidates
    cdef Rules rules
    cdef Measure measure
    cdef Census census
    cdef Tally tally
    cdef Groups groups
    cdef Py_ssize_t n_slots
    cdef double known, before

    @cython.locals(is_multiway=bint, n_branches=Py_ssize_t, n_large=Py_ssize_t)
    cdef int search(self, Py_ssize_t attribute, double to_beat) except -1 nogil
    cdef Py_ssize_t write_test(self, Py_ssize_t attribute, Nodes nodes, Py_ssize_t node) except -1 nogil
    @cython.locals(gap_slot=Py_ssize_t)
    cdef int _open(self, Py_ssize_t attribute, bint in_order) except -1 nogil
    cdef Py_ssize_t _most_common_slot(self) noexcept nogil
    cdef void _find_known_classes(self) noexcept nogil
    cdef double _gain_as_weka_id3(self) noexcept nogil

cdef double _weka_log2(double weight) noexcept nogil
