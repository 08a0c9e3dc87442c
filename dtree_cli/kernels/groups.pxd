cimport cython
from dtree_cli.kernels cimport codes, order
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.tally cimport Tally

cdef Py_ssize_t ALWAYS_ALL_GROUPINGS, MOST_FOR_ALL_GROUPINGS, MOST_NOTED_VALUES

@cython.final
cdef class Groups:
    cdef Tally tally
    cdef Candidates candidates
    cdef Rules rules
    cdef Measure measure
    cdef Census census
    cdef int[::1] slots, ranked
    cdef double[::1] keys, both, left
    cdef unsigned char[::1] is_left, is_best_left
    cdef Py_ssize_t attribute, n_members, best_member
    cdef double known, before, best_gain, best_left, best_score
    cdef bint is_found

    cdef void search(self, Py_ssize_t attribute, Py_ssize_t n_slots, double known, double before) noexcept nogil
    cdef int branch(self, Py_ssize_t member) noexcept nogil
    cdef bint _is_order_exact(self) noexcept nogil
    cdef void _try_each_value(self) noexcept nogil
    cdef void _try_every_grouping(self) noexcept nogil
    cdef void _try_in_order_of(self, Py_ssize_t place) noexcept nogil
    cdef void _empty_left(self) noexcept nogil
    cdef void _move(self, Py_ssize_t member, double sign) noexcept nogil
    cdef bint _is_best(self, Py_ssize_t single) noexcept nogil
    cdef double _split_info(self, double left) noexcept nogil
    cdef void _note(self, Py_ssize_t single, double remaining, double gain, double score) noexcept with gil
